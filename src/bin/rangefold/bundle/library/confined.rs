//! Finds the types whose `==`, `Debug`, iterators and the like a program cannot be using.
//!
//! No name shows that such a trait is used. But it cannot be if a type is *confined*: each value is
//! made by `let x = Type::new(..);`, and `x` only ever has the type's own methods called on it.

use super::graph::Graph;
use super::outline::{Id, Kind};
use crate::bundle::mentions::{is_punct, is_word, starts_with_separator};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{ImplItemFn, ReturnType};

const OPTIONAL: [&str; 8] =
    ["Clone", "Debug", "Default", "Eq", "Extend", "FromIterator", "IntoIterator", "PartialEq"];

pub struct Confined {
    /// Its own `impl`s, and those of standard traits.
    pub impls: Vec<Id>,
    /// The parts of the library that let a value out, or may use one of the traits.
    pub leaks: Vec<Id>,
    /// The functions and methods that the program calls on the type.
    pub calls: Vec<String>,
}

impl Confined {
    /// Whether `program` confines `id`, a type that has no standard traits but optional ones.
    pub fn new(graph: &Graph, id: Id, program: &TokenStream) -> Option<Self> {
        let (outline, mut impls) = (graph.outline, graph.links[id].impls.clone());
        impls.retain(|&block| graph.links[block].subjects == [id]);
        let name = outline[id].name.as_ref().filter(|_| matches!(outline[id].kind, Kind::Type))?;
        if !outline[id].public || outline[id].tokens.to_string().contains("derive") {
            return None;
        }
        let (mut own, mut from_traits) = (Vec::new(), Vec::new());
        for &block in &impls {
            let Kind::Impl(header) = &outline[block].kind else { return None };
            match header.trait_.as_ref().and_then(|(path, _)| path.segments.last()) {
                None => own.extend(&outline[block].children),
                Some(last) if OPTIONAL.iter().any(|name| last.ident == name) => {
                    from_traits
                        .extend(outline[block].children.iter().flat_map(|&id| &outline[id].name));
                }
                Some(_) => return None,
            }
        }

        let is_outside = |part: &Id| {
            *part != id && !impls.contains(part) && !impls.contains(&outline[*part].parent)
        };
        let mut leaks: Vec<_> = (0..outline.parts.len())
            .filter(|&part| {
                !matches!(outline[part].kind, Kind::Import { .. })
                    && graph.links[part].needs.contains(&id)
            })
            .filter(is_outside)
            .collect();
        let mut uses = Uses { name, makers: Vec::new(), methods: Vec::new() };
        for member in own {
            let ImplItemFn { sig, block, .. } = syn::parse2(outline[member].tokens.clone()).ok()?;
            let (output, body) =
                (sig.output.to_token_stream().to_string(), block.to_token_stream().to_string());
            let calls = |method: &&String| {
                body.contains(&format!("self . {method} "))
                    || body.contains(&format!("Self :: {method} "))
            };
            if from_traits.iter().any(calls) {
                leaks.push(member);
            }
            match (sig.receiver(), &sig.output) {
                (None, ReturnType::Type(_, made))
                    if made.to_token_stream().to_string() == "Self" =>
                {
                    uses.makers.push(sig.ident.to_string());
                }
                (Some(_), _) if !output.contains("Self") && !output.contains(name) => {
                    uses.methods.push(sig.ident.to_string());
                }
                _ => {}
            }
        }
        Some(Self { impls, leaks, calls: uses.calls(program)? })
    }
}

/// What a program may do with a type.
struct Uses<'a> {
    name: &'a str,
    makers: Vec<String>,
    methods: Vec<String>,
}

impl Uses<'_> {
    /// All that `program` calls on the type, unless it does something else with it.
    fn calls(&self, program: &TokenStream) -> Option<Vec<String>> {
        let (mut variables, mut calls) = (Vec::new(), Vec::new());
        let only_made = all(program.clone(), &mut |before, token, after| {
            !is_word(Some(token), self.name)
                || self.variable(before, after).is_some_and(|variable| {
                    variables.push(variable);
                    calls.push(after[2].to_string());
                    true
                })
        });
        let only_called = all(program.clone(), &mut |before, token, after| match (token, after) {
            (TokenTree::Literal(text), _) => variables
                .iter()
                .all(|variable| !text.to_string().contains(&format!("{{{variable}"))),
            _ if !variables.iter().any(|variable| is_word(Some(token), variable)) => true,
            (_, [dot, method, ..]) if is_punct(Some(dot), '.') => {
                calls.push(method.to_string());
                self.methods.contains(&method.to_string())
            }
            _ => declares(before),
        });
        (only_made && only_called).then_some(calls)
    }

    /// The `x` of `let x = path::Type::maker(..);`, given the tokens on each side of `Type`.
    fn variable(&self, mut before: &[TokenTree], after: &[TokenTree]) -> Option<String> {
        let [_, _, maker, TokenTree::Group(_), end, ..] = after else { return None };
        let made = starts_with_separator(after)
            && self.makers.contains(&maker.to_string())
            && is_punct(Some(end), ';');
        while let [outer @ .., TokenTree::Ident(_), _, last] = before {
            if !is_punct(Some(last), ':') {
                break;
            }
            before = outer;
        }
        let [start @ .., TokenTree::Ident(variable), equals] = before else { return None };
        (made && declares(start) && is_punct(Some(equals), '=')).then(|| variable.to_string())
    }
}

/// Whether `tokens` end in `let` or `let mut`.
fn declares(tokens: &[TokenTree]) -> bool {
    is_word(tokens.iter().rfind(|token| !is_word(Some(token), "mut")), "let")
}

type Test<'a> = &'a mut dyn FnMut(&[TokenTree], &TokenTree, &[TokenTree]) -> bool;

/// Whether each token, given with those before and after it, passes `test`. An import that renames
/// nothing is skipped.
fn all(tokens: TokenStream, test: Test) -> bool {
    let tokens = Vec::from_iter(tokens);
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        let statement = || after.iter().take_while(|token| !is_punct(Some(token), ';'));
        let renames =
            || statement().any(|token| token.to_string().split(' ').any(|word| word == "as"));
        match token {
            _ if is_word(Some(token), "use") && !is_punct(after.first(), '<') && !renames() => {
                at += statement().count()
            }
            TokenTree::Group(group) if !all(group.stream(), test) => return false,
            _ if !test(before, token, after) => return false,
            _ => {}
        }
        at += 1;
    }
    true
}
