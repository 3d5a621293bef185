//! Settles the library's `cfg`s, and drops the attributes that a judge has no use for.
//!
//! It works on tokens, so that it sees into macros.

use crate::bundle::tokens::{is_punct, is_word};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{
    Arm, Error, Expr, Field, FieldValue, Meta, MetaList, Result, Stmt, Token, TraitItem, Variant,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// The core alone.
    Plain,
    /// The core and its kernels.
    Tuned,
}

enum Condition {
    Known(bool),
    /// What is left for the judge's compiler to decide.
    Open(TokenStream),
}

impl Form {
    pub fn new(tuned: bool) -> Self {
        if tuned {
            Self::Tuned
        } else {
            Self::Plain
        }
    }

    pub(super) fn configure(self, tokens: TokenStream) -> Result<TokenStream> {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let (mut rest, mut kept) = (&tokens[..], TokenStream::new());
        // These wait, since a later one may remove the thing that they are on.
        let mut attributes = TokenStream::new();
        while let [token, after @ ..] = rest {
            rest = after;
            let inner = is_punct(after.first(), '!');
            match (token, &after[usize::from(inner)..]) {
                (_, [TokenTree::Group(body), after @ ..])
                    if is_punct(Some(token), '#') && body.delimiter() == Delimiter::Bracket =>
                {
                    rest = after;
                    match (self.attribute(body.stream())?, inner) {
                        (Some(bodies), true) => kept.extend(quote!(#(#![#bodies])*)),
                        (Some(bodies), false) => attributes.extend(quote!(#(#[#bodies])*)),
                        (None, true) => break,
                        (None, false) => (attributes, rest) = (TokenStream::new(), skip_one(rest)?),
                    }
                    continue;
                }
                _ => kept.extend(std::mem::take(&mut attributes)),
            }
            match (token, after) {
                (_, [_, TokenTree::Group(test), after @ ..])
                    if inner && is_word(Some(token), "cfg") =>
                {
                    rest = after;
                    kept.extend(match self.condition(&syn::parse2(test.stream())?)? {
                        Condition::Known(holds) => quote!(#holds),
                        Condition::Open(test) => quote!(cfg!(#test)),
                    });
                }
                (TokenTree::Group(group), _) => {
                    Group::new(group.delimiter(), self.configure(group.stream())?)
                        .to_tokens(&mut kept);
                }
                _ => token.to_tokens(&mut kept),
            }
        }
        Ok(kept)
    }

    /// What becomes of the attribute `#[body]`; `None` if it removes the thing that it is on.
    fn attribute(self, body: TokenStream) -> Result<Option<Vec<TokenStream>>> {
        let name = body.clone().into_iter().next().map(|name| name.to_string()).unwrap_or_default();
        Ok(Some(match &name[..] {
            "cfg" => match self.condition(&syn::parse2::<MetaList>(body)?.parse_args()?)? {
                Condition::Known(true) => Vec::new(),
                Condition::Known(false) => return Ok(None),
                Condition::Open(test) => vec![quote!(cfg(#test))],
            },
            "cfg_attr" => {
                let list: MetaList = syn::parse2(body)?;
                let parts = arguments(&list)?;
                let (test, parts) =
                    parts.split_first().ok_or(Error::new_spanned(list, "no test"))?;
                match self.condition(test)? {
                    Condition::Known(false) => Vec::new(),
                    Condition::Known(true) => {
                        let each = parts.iter().map(|part| self.attribute(part.to_token_stream()));
                        return Ok(each
                            .collect::<Result<Option<Vec<_>>>>()?
                            .map(|all| all.concat()));
                    }
                    Condition::Open(test) => vec![quote!(cfg_attr(#test, #(#parts),*))],
                }
            }
            "doc" | "allow" | "expect" | "warn" | "deny" | "must_use" | "rustfmt" => Vec::new(),
            // In one crate the compiler inlines well enough unasked. A kernel has to ask.
            "inline" | "cold" | "track_caller" if self != Self::Tuned => Vec::new(),
            _ => vec![body],
        }))
    }

    fn condition(self, test: &Meta) -> Result<Condition> {
        let name = test.path().require_ident()?;
        let Meta::List(list) = test else {
            return Ok(match &name.to_string()[..] {
                "test" | "doc" | "doctest" | "feature" => Condition::Known(false),
                "rangefold_plain" => Condition::Known(self != Self::Tuned),
                "target_arch" | "target_os" if self != Self::Tuned => Condition::Known(false),
                _ => Condition::Open(test.to_token_stream()),
            });
        };
        // `not` is taken as "not all" of its one part.
        let (decisive, negated, mut open) = (name == "any", name == "not", Vec::new());
        for part in arguments(list)? {
            match self.condition(&part)? {
                Condition::Known(holds) if holds == decisive => {
                    return Ok(Condition::Known(holds != negated))
                }
                Condition::Known(_) => {}
                Condition::Open(part) => open.push(part),
            }
        }
        Ok(match &open[..] {
            [] => Condition::Known(decisive == negated),
            [only] if !negated => Condition::Open(only.clone()),
            _ => Condition::Open(quote!(#name(#(#open),*))),
        })
    }
}

fn arguments(list: &MetaList) -> Result<Vec<Meta>> {
    Ok(list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)?.into_iter().collect())
}

/// What follows the item, statement, arm, field, variant or element that starts `tokens`.
fn skip_one(tokens: &[TokenTree]) -> Result<&[TokenTree]> {
    fn listed<T>(input: ParseStream, parse: fn(ParseStream) -> Result<T>) -> Result<()> {
        parse(input)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        Ok(())
    }
    let kinds: [fn(ParseStream) -> Result<()>; 8] = [
        |input| input.parse::<Arm>().map(drop),
        // Before expressions, which would read `if a {} *b` as a product. A block may be an element.
        |input| input.parse::<Stmt>().and_then(|_| input.parse::<Option<Token![,]>>()).map(drop),
        |input| listed(input, Expr::parse),
        |input| input.parse::<TraitItem>().map(drop),
        |input| listed(input, Field::parse_named),
        |input| listed(input, FieldValue::parse),
        |input| listed(input, Variant::parse),
        |input| listed(input, Field::parse_unnamed),
    ];
    let code = without_dollars(tokens.iter().cloned());
    let left = kinds.iter().find_map(|kind| {
        let parser = |input: ParseStream| kind(input).and_then(|()| input.parse::<TokenStream>());
        Some(parser.parse2(code.clone()).ok()?.into_iter().count())
    });
    let left =
        left.ok_or_else(|| Error::new_spanned(tokens.first(), "cannot tell what the cfg is on"))?;
    let last = (0..tokens.len()).rev().filter(|&at| !is_punct(tokens.get(at), '$')).nth(left);
    Ok(&tokens[last.map_or(0, |last| last + 1)..])
}

/// Lets the body of a macro parse, with each `$name` as a name.
pub(super) fn without_dollars(tokens: impl IntoIterator<Item = TokenTree>) -> TokenStream {
    let kept = tokens.into_iter().filter(|token| !is_punct(Some(token), '$'));
    kept.map(|token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), without_dollars(group.stream())).into()
        }
        token => token,
    })
    .collect()
}
