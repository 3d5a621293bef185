//! The names that some code may refer to. Tokens are read, not syntax, so macros hide nothing.

use super::tokens::{self, ends_with_separator, is_punct, is_word, name, starts_with_separator};
use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};

/// The rules of each `macro_rules`, by its name. Several may share one.
pub type Macros = BTreeMap<String, Vec<TokenStream>>;

#[derive(Default)]
pub struct Mentions {
    /// Each as its segments, up to any generic arguments. A local variable looks like one too.
    pub paths: BTreeSet<Vec<String>>,
    /// What may be a method, or an associated function or constant.
    pub members: BTreeSet<String>,
    /// Those of the given macros that are called.
    pub macros: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Within {
    Item,
    Brackets,
    /// The arguments of a macro, which can put a word to any use.
    Arguments,
}

impl Mentions {
    /// What a called macro mentions counts too, since its names are looked up where it is called.
    pub fn of(tokens: &TokenStream, macros: &Macros) -> Self {
        let mut mentions = Self::default();
        mentions.read(tokens.clone(), macros, Within::Item);
        mentions
    }

    pub fn words(&self) -> BTreeSet<String> {
        self.paths.iter().flatten().chain(&self.members).cloned().collect()
    }

    fn read(&mut self, tokens: TokenStream, macros: &Macros, within: Within) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            match token {
                TokenTree::Group(group) => {
                    let called = matches!(before, [.., TokenTree::Ident(name), bang]
                        if is_punct(Some(bang), '!') && macros.contains_key(&name.to_string()));
                    let inner = if called { Within::Arguments } else { Within::Brackets };
                    self.read(group.stream(), macros, inner.max(within));
                }
                TokenTree::Ident(word) => {
                    let word = name(word);
                    let rules = macros.get(&word).filter(|_| is_punct(after.first(), '!'));
                    if let Some(rules) = rules.filter(|_| self.macros.insert(word.clone())) {
                        rules
                            .iter()
                            .for_each(|rules| self.read(rules.clone(), macros, Within::Brackets));
                    }
                    self.word(before, word, after, within);
                }
                // A format string can name a constant.
                TokenTree::Literal(literal) => {
                    self.paths.extend(holes(literal).into_iter().map(|word| vec![word]));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn word(&mut self, before: &[TokenTree], word: String, after: &[TokenTree], within: Within) {
        let dotted = is_punct(before.last(), '.') && !is_punct(before.iter().nth_back(1), '.');
        let qualified = ends_with_separator(before);
        let defined = is_word(before.last(), "fn") || is_word(before.last(), "const");
        let labelled = is_punct(after.first(), ':') && !starts_with_separator(after);
        let field = match after.first() {
            Some(TokenTree::Group(group)) => group.delimiter() != Delimiter::Parenthesis,
            next => !starts_with_separator(after) && !is_punct(next, '$'),
        };
        // What an `impl` inside this code defines, its trait must declare.
        let implemented = defined && within > Within::Item;
        if qualified || (dotted && !field) || implemented || within == Within::Arguments {
            self.members.insert(word.clone());
        }
        if !qualified && !dotted && (!(defined || labelled) || within == Within::Arguments) {
            let segments = after.chunks(3).map_while(|next| match next {
                [_, _, TokenTree::Ident(segment)] if starts_with_separator(next) => {
                    Some(name(segment))
                }
                _ => None,
            });
            self.paths.insert([word].into_iter().chain(segments).collect());
        }
    }
}

/// The words between braces, which are names if `literal` is a format string.
pub fn holes(literal: &Literal) -> Vec<String> {
    let text = literal.to_string();
    let holes = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    holes
        .flat_map(|hole| hole.split([':', '$', '.', '<', '^', '>', ' ']))
        .map(String::from)
        .collect()
}

/// The macros that `code` defines, at any depth.
pub fn macros_in(code: TokenStream) -> Macros {
    let mut macros = Macros::new();
    tokens::each(code, &mut |before, token, _| {
        if let ([.., keyword, _, TokenTree::Ident(called)], TokenTree::Group(rules)) =
            (before, token)
        {
            if is_word(Some(keyword), "macro_rules") {
                macros.entry(name(called)).or_default().push(rules.stream());
            }
        }
    });
    macros
}
