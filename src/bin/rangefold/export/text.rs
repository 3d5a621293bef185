//! Writes items with no more white space than the compiler needs.

use super::items::{is, Item};
use proc_macro2::{Delimiter, Spacing, TokenTree};

/// A line ends after each item that has a body.
pub fn compact(items: &[Item]) -> String {
    let mut text = String::new();
    for item in items {
        // In a program `pub` means the same as `pub(crate)`, except on the import of a macro.
        let is_restricted = is(item.prefix.iter().nth_back(1), "pub") && item.keyword() != "use";
        let prefix = &item.prefix[..item.prefix.len() - usize::from(is_restricted)];
        write(prefix.iter().chain(&item.head).cloned(), &mut text);
        if let Some(members) = &item.members {
            text += &format!("{{\n{}}}", compact(members));
        }
        if !text.ends_with(';') {
            text.push('\n');
        }
    }
    text
}

fn write(tokens: impl IntoIterator<Item = TokenTree>, text: &mut String) {
    /// Pairs of marks that would read as one if they touched.
    const FUSED: &str = "&& || << >> <- -> => == <= >= != += -= *= /= %= ^= &= |= :: .. // /* .=";
    let mut before: Option<TokenTree> = None;
    for token in tokens {
        let apart = match (&before, &token) {
            (
                Some(TokenTree::Ident(_) | TokenTree::Literal(_)),
                TokenTree::Ident(_) | TokenTree::Literal(_),
            ) => true,
            (Some(TokenTree::Ident(_)), TokenTree::Punct(mark)) => {
                matches!(mark.as_char(), '\'' | '#')
            }
            (Some(TokenTree::Literal(_)), TokenTree::Punct(mark)) => {
                mark.as_char() == '.' && mark.spacing() == Spacing::Alone
            }
            (Some(TokenTree::Punct(a)), TokenTree::Punct(b)) => {
                a.spacing() == Spacing::Alone && FUSED.contains(&format!("{a}{b}"))
            }
            _ => false,
        };
        if apart {
            text.push(' ');
        }
        if let TokenTree::Group(group) = &token {
            let [open, close] = match group.delimiter() {
                Delimiter::Brace => ['{', '}'],
                Delimiter::Bracket => ['[', ']'],
                Delimiter::Parenthesis | Delimiter::None => ['(', ')'],
            };
            text.push(open);
            write(group.stream(), text);
            if group.delimiter() != Delimiter::Parenthesis && text.ends_with(',') {
                text.pop();
            }
            text.push(close);
        } else {
            *text += &token.to_string();
        }
        before = Some(token);
    }
}
