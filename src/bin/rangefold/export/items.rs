//! Reads source as a tree of items, without its comments, tests, optional features or AVX-512.

use anyhow::{anyhow, Result};
use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};

/// A module, trait or `impl` has members, and `head` is what comes before them. Any other item is
/// all head.
pub struct Item {
    /// Its attributes and visibility.
    pub prefix: Vec<TokenTree>,
    pub head: Vec<TokenTree>,
    pub members: Option<Vec<Item>>,
}

impl Item {
    /// `fn`, `struct`, `impl`, a macro's name and so on, with its place in `head`.
    fn keyword_at(&self) -> (usize, String) {
        let place = usize::from(
            is(self.head.first(), "unsafe")
                || is(self.head.first(), "const") && is(self.head.get(1), "fn"),
        );
        (place, self.head.get(place).map(TokenTree::to_string).unwrap_or_default())
    }

    pub fn keyword(&self) -> String {
        self.keyword_at().1
    }

    /// What it defines, if it defines one thing.
    pub fn name(&self) -> Option<String> {
        let (place, keyword) = self.keyword_at();
        match &keyword[..] {
            "fn" | "struct" | "enum" | "trait" | "type" | "const" | "static" | "mod" => {
                self.head.get(place + 1)
            }
            "macro_rules" => self.head.get(place + 2),
            _ => None,
        }
        .map(TokenTree::to_string)
    }
}

pub fn is(token: Option<&TokenTree>, text: &str) -> bool {
    match token {
        Some(TokenTree::Ident(word)) => word == text,
        Some(TokenTree::Punct(mark)) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

pub fn group(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<TokenStream> {
    match token {
        Some(TokenTree::Group(group)) if group.delimiter() == delimiter => Some(group.stream()),
        _ => None,
    }
}

/// The names that `literal` would capture if it were a format string.
pub fn formatted_names(literal: &Literal) -> Vec<String> {
    let text = literal.to_string();
    text.split('{')
        .skip(1)
        .filter_map(|rest| rest.split(['}', ':']).next())
        .map(str::to_owned)
        .collect()
}

/// The items of `text`, with each module that `source` has, by its path, read in its place.
pub fn parse(
    text: &str,
    folder: &str,
    source: &dyn Fn(&str) -> Option<&'static str>,
) -> Result<Vec<Item>> {
    let tokens =
        text.parse().map_err(|error| anyhow!("cannot read the library's source: {error}"))?;
    let (mut items, mut left_out) = (Vec::new(), Vec::new());
    for mut item in split(stripped(tokens)) {
        if let (Some(name), "mod", None) = (item.name(), &item.keyword()[..], &item.members) {
            let Some(text) =
                source(&format!("{folder}{name}")).or(source(&format!("{folder}{name}/mod")))
            else {
                left_out.push(name);
                continue;
            };
            item.head.pop();
            item.members = Some(parse(text, &format!("{folder}{name}/"), source)?);
        }
        items.push(item);
    }
    items.retain(|item| {
        item.keyword() != "use" || !left_out.iter().any(|module| is(item.head.get(1), module))
    });
    Ok(items)
}

/// How many of `tokens` the first item, statement, match arm or list entry takes.
fn first_len(tokens: &[TokenTree]) -> usize {
    let start = prefix_len(tokens);
    let starts_with = |words: &[&str]| words.iter().any(|word| is(tokens.get(start), word));
    let runs_to_semicolon =
        starts_with(&["use", "static", "type", "const"]) && !is(tokens.get(start + 1), "fn");
    let may_hold_commas =
        runs_to_semicolon || starts_with(&["fn", "const", "impl", "struct", "enum", "trait", "if"]);
    let is_last = |token| {
        is(token, ";")
            || !may_hold_commas && is(token, ",")
            || !runs_to_semicolon && group(token, Delimiter::Brace).is_some()
    };
    tokens
        .iter()
        .skip(start)
        .map(Some)
        .position(is_last)
        .map_or(tokens.len(), |last| start + last + 1)
}

fn prefix_len(tokens: &[TokenTree]) -> usize {
    let attributes = 2 * tokens.chunks(2).take_while(|pair| is(pair.first(), "#")).count();
    let is_public = is(tokens.get(attributes), "pub");
    attributes
        + usize::from(is_public)
        + usize::from(
            is_public && group(tokens.get(attributes + 1), Delimiter::Parenthesis).is_some(),
        )
}

fn split(tokens: Vec<TokenTree>) -> Vec<Item> {
    let (mut rest, mut items) = (&tokens[..], Vec::new());
    while let Some(tokens) = rest.split_off(..first_len(rest)).filter(|tokens| !tokens.is_empty()) {
        let (prefix, head) = tokens.split_at(prefix_len(tokens));
        let mut item = Item { prefix: prefix.to_vec(), head: head.to_vec(), members: None };
        if let ("mod" | "trait" | "impl", Some(body)) =
            (&item.keyword()[..], group(head.last(), Delimiter::Brace))
        {
            item.head.pop();
            item.members = Some(split(body.into_iter().collect()));
        }
        items.push(item);
    }
    items
}

fn stripped(stream: TokenStream) -> Vec<TokenTree> {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let (mut rest, mut kept) = (&tokens[..], Vec::new());
    while let Some(first) = rest.first() {
        let attribute_len = 2 + usize::from(is(rest.get(1), "!"));
        let attribute = group(rest.get(attribute_len - 1), Delimiter::Bracket)
            .filter(|_| is(Some(first), "#"))
            .map(|inside| inside.to_string().replace(' ', ""));
        let starts_with = |starts: &[&str]| {
            attribute
                .as_ref()
                .is_some_and(|text| starts.iter().any(|start| text.starts_with(start)))
        };
        let is_avx512 =
            || rest[..first_len(rest)].iter().any(|token| token.to_string().contains("Avx512"));
        let skipped = if starts_with(&["doc", "allow", "cfg_attr", "non_exhaustive"]) {
            attribute_len
        } else if starts_with(&["cfg(test", "cfg(feature"])
            || starts_with(&["cfg(target_arch"]) && is_avx512()
        {
            first_len(rest)
        } else {
            kept.push(match first {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), stripped(group.stream()).into_iter().collect())
                        .into()
                }
                other => other.clone(),
            });
            1
        };
        rest = &rest[skipped..];
    }
    kept
}
