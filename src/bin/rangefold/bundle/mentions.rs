//! The names that some code may refer to. Tokens are read, not syntax, so macros hide nothing.

use proc_macro2::{Delimiter, Literal, Spacing, TokenStream, TokenTree};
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

/// Finds the macros that `tokens` define, at any depth.
pub fn collect_macros(tokens: TokenStream, macros: &mut Macros) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if let [.., keyword, _, TokenTree::Ident(called)] = &tokens[..at] {
            if is_word(Some(keyword), "macro_rules") {
                macros.entry(name(called)).or_default().push(group.stream());
            }
        }
        collect_macros(group.stream(), macros);
    }
}

pub fn name(ident: &syn::Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_punct(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

/// Whether `tokens` start with `::`.
pub fn starts_with_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == Spacing::Joint && is_punct(Some(second), ':'))
}

pub fn ends_with_separator(tokens: &[TokenTree]) -> bool {
    starts_with_separator(&tokens[tokens.len().saturating_sub(2)..])
}
