//! Finds the types whose `==`, `Debug`, iterators and the like a program cannot be using.
//!
//! No name shows that such a trait is used. But it cannot be if a type is *confined*: each value
//! can be followed through the program, and only ever has the type's own methods called on it.

use super::graph::Graph;
use super::outline::{Id, Kind};
use super::usage::{self, Interface};
use crate::bundle::mentions::Macros;
use quote::{quote, ToTokens};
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
    pub fn new(graph: &Graph, id: Id, program: &syn::File, macros: &Macros) -> Option<Self> {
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
        let mut interface = Interface { name, makers: Vec::new(), methods: Vec::new() };
        for member in own {
            let ImplItemFn { sig, block, .. } = syn::parse2(outline[member].tokens.clone()).ok()?;
            let body = block.to_token_stream().to_string();
            // What takes or gives another value of the type may bring in one that is not followed.
            let (others, output) = (sig.inputs.iter().skip(1), &sig.output);
            let types = quote!(#(#others)* #output).to_string();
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
                    interface.makers.push(sig.ident.to_string());
                }
                (Some(_), _) if !types.contains("Self") && !types.contains(name) => {
                    interface.methods.push(sig.ident.to_string());
                }
                _ => {}
            }
        }
        Some(Self { impls, leaks, calls: usage::calls(&interface, program, macros)? })
    }
}
