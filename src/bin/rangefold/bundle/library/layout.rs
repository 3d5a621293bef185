//! Takes white space out of printed code, since judges limit a file's bytes.
//!
//! No comment is inside the code, and a string goes on to another line only after a backslash.

use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ExprTuple;

const LONGEST_LINE: usize = 120;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Usual,
    /// Only the spaces that keep tokens apart, and statements share lines.
    Tight,
}

/// `code` is indented by fours, and the result by tabs.
pub fn condense(code: &str, spacing: Spacing) -> Result<String> {
    let mut spare: Vec<_> =
        (0..code.len()).map(|at| spacing == Spacing::Tight && is_spare_space(code, at)).collect();
    review(syn::parse_str(code)?, code, &mut spare);
    let code: String = code.char_indices().filter(|&(at, _)| !spare[at]).map(|(_, c)| c).collect();
    let lines = code.lines().map(|line| {
        let text = line.trim_start_matches(' ');
        Line { depth: (line.len() - text.len()) / 4, text: text.to_owned() }
    });
    let mut lines = fold_blocks(lines.collect(), spacing);
    if spacing == Spacing::Tight {
        // Where statements share lines, a deeper indent would no longer show their nesting.
        lines.iter_mut().for_each(|line| line.depth = line.depth.min(2));
    }
    let lines = fill(lines, spacing);
    Ok(lines.iter().map(|line| format!("{}{}\n", "\t".repeat(line.depth), line.text)).collect())
}

fn is_spare_space(code: &str, at: usize) -> bool {
    code.as_bytes()[at] == b' '
        && !code[..at].ends_with([' ', '\n'])
        && may_touch(&code[..at], &code[at + 1..])
}

/// Whether the tokens at the end of `left` and the start of `right` stay two with no space between.
fn may_touch(left: &str, right: &str) -> bool {
    let bracket = |c| "()[]{},;".contains(c);
    let operator = |c| "+-*/%^!&|=<>:?@".contains(c);
    left.ends_with(bracket)
        || right.starts_with(bracket)
        || (right.starts_with('&') && !left.ends_with('&'))
        // `1.. = x` is not `1..=x`.
        || left.ends_with(operator) != right.starts_with(operator) && !left.ends_with("..")
}

/// Mends which bytes of `code` are `spare`: none of a literal, but the comma after a list.
fn review(tokens: TokenStream, code: &str, spare: &mut [bool]) {
    for token in tokens {
        let bytes = token.span().byte_range();
        match token {
            TokenTree::Literal(_) => spare[bytes].fill(false),
            TokenTree::Group(group) => {
                review(group.stream(), code, spare);
                let inside = code[..bytes.end - 1].trim_end();
                if inside.ends_with(',')
                    && code[inside.len()..].starts_with('\n')
                    && !may_be_single(&group, code)
                {
                    spare[inside.len() - 1] = true;
                }
            }
            _ => {}
        }
    }
}

/// Whether `group` may be a tuple of one, which needs its comma.
fn may_be_single(group: &Group, code: &str) -> bool {
    let before = &code[..group.span().byte_range().start];
    let is_call = before.ends_with(|c: char| c.is_alphanumeric() || c == '>');
    let is_longer = || {
        syn::parse2::<ExprTuple>(group.to_token_stream()).is_ok_and(|tuple| tuple.elems.len() > 1)
    };
    group.delimiter() == Delimiter::Parenthesis && !is_call && !is_longer()
}

#[derive(Clone)]
struct Line {
    depth: usize,
    text: String,
}

impl Line {
    /// This line and `next` as one, if they fit.
    fn join(&self, next: &Self, spacing: Spacing) -> Option<Self> {
        let (left, right) = (&self.text[..], &next.text[..]);
        let touch = match spacing {
            Spacing::Usual => left.ends_with(['(', '[', '<']) || right.starts_with([')', ']', '>']),
            Spacing::Tight => may_touch(left, right),
        };
        let chained = right.starts_with('.') && !right.starts_with("..");
        let text = [left, right].join(if touch || chained { "" } else { " " });
        let fits = self.depth + text.chars().count() <= LONGEST_LINE && !left.ends_with('\\');
        fits.then_some(Self { text, ..*self })
    }
}

/// Puts each pair of brackets on one line if all that they hold fits, innermost first.
fn fold_blocks(mut lines: Vec<Line>, spacing: Spacing) -> Vec<Line> {
    for start in (0..lines.len()).rev() {
        while lines[start].text.ends_with(['(', '[', '{', '<']) {
            let (head, rest) = (&lines[start], &lines[start + 1..]);
            let Some(inside @ 1..) = rest.iter().position(|line| line.depth <= head.depth) else {
                break;
            };
            let whole = rest[..=inside]
                .iter()
                .try_fold(head.clone(), |line, next| line.join(next, spacing));
            let Some(whole) = whole else { break };
            lines.splice(start..=start + inside + 1, [whole]);
        }
    }
    lines
}

/// Fills the lines of lists and chains. Each item, and each method of several lines, starts its own.
fn fill(lines: Vec<Line>, spacing: Spacing) -> Vec<Line> {
    let mut filled: Vec<Line> = Vec::new();
    for line in lines {
        let last = filled.last_mut().filter(|last| goes_on(last, &line, spacing));
        match last.and_then(|last| Some((last.join(&line, spacing)?, last))) {
            Some((joined, last)) => *last = joined,
            None => filled.push(line),
        }
    }
    filled
}

fn goes_on(last: &Line, next: &Line, spacing: Spacing) -> bool {
    if last.text.is_empty() || last.text.starts_with(['#', '/']) {
        return false;
    }
    let closes = next.text.starts_with('}');
    match spacing {
        Spacing::Usual => !last.text.ends_with([';', '{', '}']) && !closes,
        Spacing::Tight => {
            let is_function = |line: &Line| line.text.trim_start_matches("pub ").starts_with("fn ");
            let is_whole = |line: &Line| is_function(line) && line.text.ends_with([';', '}']);
            closes || (next.depth > 0 && (!is_function(next) || (is_whole(last) && is_whole(next))))
        }
    }
}
