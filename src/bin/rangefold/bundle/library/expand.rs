//! Expands a simple macro, so that the items it makes can be pruned and printed like any others.

use crate::bundle::mentions::Macros;
use crate::bundle::tokens::{is_punct, is_word};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::HashMap;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Expr, Ident, Lit, Macro, Path, Type};

type Bindings = HashMap<Ident, TokenStream>;

/// What `call` makes, if one macro has that name, and has one rule, with no repetitions.
pub fn expand<T: Parse>(call: &Macro, macros: &Macros) -> Option<Vec<T>> {
    let [rules] = &macros.get(&call.path.segments.last()?.ident.to_string())?[..] else {
        return None;
    };
    let rules: Vec<_> = rules.clone().into_iter().collect();
    let ([TokenTree::Group(pattern), _, _, TokenTree::Group(body)]
    | [TokenTree::Group(pattern), _, _, TokenTree::Group(body), _]) = &rules[..]
    else {
        return None;
    };
    let pattern: Vec<_> = pattern.stream().into_iter().collect();
    let bindings = call.parse_body_with(|input: ParseStream| bind(&pattern, input)).ok()?;
    let all = |input: ParseStream| {
        std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
    };
    all.parse2(substitute(body.stream(), &bindings)).ok()
}

fn bind(mut pattern: &[TokenTree], input: ParseStream) -> syn::Result<Bindings> {
    let mut bindings = Bindings::new();
    loop {
        pattern = match pattern {
            [] => return Ok(bindings),
            [dollar, TokenTree::Ident(name), _, kind, rest @ ..] if is_punct(Some(dollar), '$') => {
                bindings.insert(name.clone(), fragment(&kind.to_string(), input)?);
                rest
            }
            [token, rest @ ..] if input.parse::<TokenTree>()?.to_string() == token.to_string() => {
                rest
            }
            _ => return Err(input.error("not a simple pattern")),
        };
    }
}

fn fragment(kind: &str, input: ParseStream) -> syn::Result<TokenStream> {
    Ok(match kind {
        "ident" | "tt" => input.parse::<TokenTree>()?.into(),
        "literal" => input.parse::<Lit>()?.into_token_stream(),
        "path" => input.parse::<Path>()?.into_token_stream(),
        "ty" => input.parse::<Type>()?.into_token_stream(),
        // An invisible group keeps its precedence.
        "expr" => Group::new(Delimiter::None, input.parse::<Expr>()?.into_token_stream())
            .into_token_stream(),
        _ => return Err(input.error("not a simple fragment")),
    })
}

fn substitute(body: TokenStream, bindings: &Bindings) -> TokenStream {
    let (mut body, mut made) = (body.into_iter().peekable(), TokenStream::new());
    while let Some(token) = body.next() {
        match (&token, body.peek()) {
            (TokenTree::Group(group), _) => {
                Group::new(group.delimiter(), substitute(group.stream(), bindings))
                    .to_tokens(&mut made);
            }
            (_, next) if is_punct(Some(&token), '$') && is_word(next, "crate") => {}
            (_, Some(TokenTree::Ident(name)))
                if is_punct(Some(&token), '$') && bindings.contains_key(name) =>
            {
                bindings[name].to_tokens(&mut made);
                body.next();
            }
            _ => token.to_tokens(&mut made),
        }
    }
    made
}
