//! Cuts the names of types, constants, variables and fields short, which is what brings a file under a judge's limit.

use super::items::{formatted_names, group, is, Item};
use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenTree};
use std::collections::{BTreeSet, HashMap};

/// Names that the language or the standard library gives a meaning: none is cut, or made by cutting.
const RESERVED: &str =
    "self start end path ident expr tt Output Item Self Fn Ok Eq Ord Box Vec Err \
                        as do fn if in box dyn gen mod ref try use else";

#[derive(Default)]
struct Survey {
    words: BTreeSet<String>,
    /// What the source defines, other than functions and modules.
    defined: BTreeSet<String>,
    /// Names that also mean something which cannot be renamed with them.
    fixed: BTreeSet<String>,
}

pub fn names(items: &mut [Item]) {
    let mut survey = Survey::default();
    survey.items(items, false);
    for names in [&mut survey.words, &mut survey.fixed] {
        names.extend(RESERVED.split(' ').map(str::to_owned));
    }
    let mut short = HashMap::new();
    for name in survey.defined.difference(&survey.fixed) {
        let letters = name.replace('_', "");
        let mut prefixes = (1..letters.len()).map(|len| &letters[..len]);
        if let Some(prefix) = prefixes.find(|&prefix| survey.words.insert(prefix.to_owned())) {
            short.insert(name.clone(), prefix.to_owned());
        }
    }
    rename_items(items, &short);
}

fn follows_path(tokens: &[TokenTree], index: usize) -> bool {
    index >= 2 && is(tokens.get(index - 1), ":") && is(tokens.get(index - 2), ":")
}

impl Survey {
    fn items(&mut self, items: &[Item], are_methods: bool) {
        for item in items {
            let is_import = item.keyword() == "use";
            match &item.keyword()[..] {
                "struct" | "enum" | "trait" | "type" | "const" => self.defined.extend(item.name()),
                _ => self.fixed.extend(item.name().filter(|_| !are_methods)),
            }
            self.tokens(&item.head, is_import, false);
            self.items(item.members.as_deref().unwrap_or_default(), item.keyword() != "mod");
        }
    }

    fn tokens(&mut self, tokens: &[TokenTree], is_import: bool, nested: bool) {
        for (index, token) in tokens.iter().enumerate() {
            let before = tokens[..index].last();
            match token {
                TokenTree::Group(group) => {
                    self.tokens(&group.stream().into_iter().collect::<Vec<_>>(), is_import, true)
                }
                TokenTree::Literal(text) => self.fixed.extend(formatted_names(text)),
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    let is_lowercase = word.starts_with(char::is_lowercase);
                    let colon = matches!(tokens.get(index + 1), Some(TokenTree::Punct(mark)) if mark.as_char() == ':' && mark.spacing() == Spacing::Alone);
                    let names_macro = is(tokens.get(index + 1), "!")
                        && matches!(tokens.get(index + 2), Some(TokenTree::Group(_)));
                    if is_import && is_lowercase || names_macro || nested && is(before, "fn") {
                        self.fixed.insert(word.clone());
                    } else if is_lowercase && word != "mut" && (colon || is(before, "let")) {
                        self.defined.insert(word.clone());
                    }
                    self.words.insert(word);
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

fn rename_items(items: &mut [Item], short: &HashMap<String, String>) {
    for item in items {
        item.head = renamed(&item.head, short);
        rename_items(item.members.as_deref_mut().unwrap_or_default(), short);
    }
}

/// Methods are named apart from variables and fields, and keep their names.
fn renamed(tokens: &[TokenTree], short: &HashMap<String, String>) -> Vec<TokenTree> {
    let rename = |(index, token): (usize, &TokenTree)| {
        let (before, after) = (tokens[..index].last(), tokens.get(index + 1));
        let after_dot = is(before, ".") && !is(tokens[..index].iter().nth_back(1), ".");
        let starts_path = follows_path(tokens, index + 3);
        let is_function = is(before, "fn")
            || follows_path(tokens, index)
            || starts_path
            || after_dot && group(after, Delimiter::Parenthesis).is_some();
        match token {
            TokenTree::Group(group) => Group::new(
                group.delimiter(),
                renamed(&group.stream().into_iter().collect::<Vec<_>>(), short)
                    .into_iter()
                    .collect(),
            )
            .into(),
            TokenTree::Ident(word)
                if !is_function || word.to_string().starts_with(char::is_uppercase) =>
            {
                short
                    .get(&word.to_string())
                    .map_or(token.clone(), |short| Ident::new(short, word.span()).into())
            }
            _ => token.clone(),
        }
    };
    tokens.iter().enumerate().map(rename).collect()
}
