//! Reading code as tokens, where macros hide nothing.

use proc_macro2::{Spacing, TokenStream, TokenTree};

/// Calls `see` with each token at any depth, and with those before and after it in its brackets.
pub fn each(tokens: TokenStream, see: &mut impl FnMut(&[TokenTree], &TokenTree, &[TokenTree])) {
    let tokens = Vec::from_iter(tokens);
    for (at, token) in tokens.iter().enumerate() {
        see(&tokens[..at], token, &tokens[at + 1..]);
        if let TokenTree::Group(group) = token {
            each(group.stream(), see);
        }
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
