//! Finds the types whose `==`, `Debug`, iterators and the like a program cannot be using.
//!
//! No name shows that such a trait is used. But it cannot be if a type is *confined*: each value
//! can be followed through the program, and only ever has the type's own methods called on it.

use super::graph::Graph;
use super::outline::{Id, Kind};
use super::usage::{self, Interface};
use crate::bundle::mentions::Macros;
use crate::bundle::tokens::name;
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{DeriveInput, Expr, ExprMethodCall, ImplItemFn, Path, ReturnType, Type};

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
        let DeriveInput { attrs, .. } = syn::parse2(outline[id].tokens.clone()).ok()?;
        if !outline[id].public || attrs.iter().any(|attr| attr.path().is_ident("derive")) {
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
            let (mut body, mut types) = (Named::default(), Named::default());
            body.visit_block(&block);
            if from_traits.iter().any(|&method| body.own_calls.contains(method)) {
                leaks.push(member);
            }
            // What takes or gives another value of the type may bring in one that is not followed.
            sig.inputs.iter().skip(1).for_each(|input| types.visit_fn_arg(input));
            types.visit_return_type(&sig.output);
            let has_another = types.segments.contains("Self") || types.segments.contains(name);
            match (sig.receiver(), &sig.output) {
                (None, ReturnType::Type(_, made)) if is_self(made) => {
                    interface.makers.push(sig.ident.to_string());
                }
                (Some(_), _) if !has_another => interface.methods.push(sig.ident.to_string()),
                _ => {}
            }
        }
        Some(Self { impls, leaks, calls: usage::calls(&interface, program, macros)? })
    }
}

fn is_self(written: &Type) -> bool {
    matches!(written, Type::Path(written) if written.path.is_ident("Self"))
}

/// What some part of a method names.
#[derive(Default)]
struct Named {
    /// Of all its paths.
    segments: BTreeSet<String>,
    /// What it calls on `self` or `Self`.
    own_calls: BTreeSet<String>,
}

impl Visit<'_> for Named {
    fn visit_path(&mut self, path: &Path) {
        let segments: Vec<_> = path.segments.iter().map(|segment| name(&segment.ident)).collect();
        if let Some((first, rest)) = segments.split_first() {
            self.own_calls.extend(rest.first().filter(|_| first == "Self").cloned());
        }
        self.segments.extend(segments);
        visit::visit_path(self, path);
    }

    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        if matches!(&*call.receiver, Expr::Path(receiver) if receiver.path.is_ident("self")) {
            self.own_calls.insert(name(&call.method));
        }
        visit::visit_expr_method_call(self, call);
    }
}
