//! Takes out the side of an `if` that a constant rules out, such as what only `Clamp` needs.

use super::configure::without_dollars;
use super::outline::{Kind, Outline};
use crate::bundle::tokens::{is_punct, is_word, name};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeSet, HashMap};
use syn::{BinOp, Expr, ExprBinary, ExprLit, ExprUnary, Lit, UnOp};

/// The value of each `bool` constant, if all that have its name come to the same.
pub struct Constants(HashMap<String, Option<bool>>);

impl Constants {
    /// Those of the `kept` parts, but for any that a program of these `words` may override.
    pub fn new(outline: &Outline, kept: &[bool], words: &BTreeSet<String>) -> Self {
        let mut constants = Self(HashMap::new());
        for (part, _) in outline.parts.iter().zip(kept).filter(|(_, &kept)| kept) {
            constants.read(part.tokens.clone());
            if let (Kind::Member, Some(name)) = (&part.kind, &part.name) {
                if part.public && words.contains(name) {
                    constants.0.insert(name.clone(), None);
                }
            }
        }
        constants
    }

    fn read(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for at in 0..tokens.len() {
            match &tokens[at..] {
                [TokenTree::Group(group), ..] => self.read(group.stream()),
                [keyword, TokenTree::Ident(constant), _, _, equals, rest @ ..]
                    if is_word(Some(keyword), "const") && is_punct(Some(equals), '=') =>
                {
                    let value = rest.iter().take_while(|token| !is_punct(Some(token), ';'));
                    let value = syn::parse2(value.cloned().collect()).ok().as_ref().and_then(truth);
                    let known = self.0.entry(name(constant)).or_insert(value);
                    *known = value.filter(|_| *known == value);
                }
                _ => {}
            }
        }
    }

    pub fn apply(&self, outline: &mut Outline) {
        let parts = outline.parts.iter_mut().map(|part| &mut part.tokens);
        for tokens in parts.chain(outline.macros.values_mut().flatten()) {
            *tokens = self.fold(&Vec::from_iter(tokens.clone()));
        }
    }

    /// Works on tokens, so that it sees into macros.
    fn fold(&self, mut tokens: &[TokenTree]) -> TokenStream {
        let mut folded = TokenStream::new();
        while let [token, rest @ ..] = tokens {
            let (token, rest) = self.decide(tokens).unwrap_or((token, rest));
            match token {
                TokenTree::Group(group) => {
                    let inside = self.fold(&Vec::from_iter(group.stream()));
                    Group::new(group.delimiter(), inside).to_tokens(&mut folded);
                }
                _ => token.to_tokens(&mut folded),
            }
            tokens = rest;
        }
        folded
    }

    /// If `tokens` start with `if known {..} else {..}`, the block that runs, and what follows both.
    fn decide<'a>(&self, tokens: &'a [TokenTree]) -> Option<(&'a TokenTree, &'a [TokenTree])> {
        let rest = tokens.get(1..).filter(|_| is_word(tokens.first(), "if"))?;
        let (test, blocks) = rest.split_at(rest.iter().position(is_block)?);
        let [then, keyword, otherwise, rest @ ..] = blocks else { return None };
        let holds = match syn::parse2(without_dollars(test.iter().cloned())).ok()? {
            // A lone name may be a variable or a parameter.
            Expr::Path(path) if test.len() > 1 => {
                (*self.0.get(&name(&path.path.segments.last()?.ident))?)?
            }
            test => truth(&test)?,
        };
        let is_whole = is_word(Some(keyword), "else") && is_block(otherwise);
        is_whole.then_some((if holds { then } else { otherwise }, rest))
    }
}

/// The value of `test`, if its literals settle it.
fn truth(test: &Expr) -> Option<bool> {
    match test {
        Expr::Lit(ExprLit { lit: Lit::Bool(literal), .. }) => Some(literal.value),
        Expr::Unary(ExprUnary { op: UnOp::Not(_), expr, .. }) => truth(expr).map(|holds| !holds),
        Expr::Binary(ExprBinary { left, op: BinOp::And(_), right, .. }) => {
            Some(truth(left)? && truth(right)?)
        }
        _ => None,
    }
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
