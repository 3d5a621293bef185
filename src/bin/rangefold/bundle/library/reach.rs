//! Decides which parts of the library a program needs. In doubt, a part is kept.
//!
//! Paths are resolved, but types are not inferred. So a method is kept if its type is, and its name
//! is called by code that *sees* the type: that leads to it by some chain of mentions. Imports point
//! one way, so a walk that pushes to a `Vec` does not keep a tree's `push`.

use super::graph::Graph;
use super::outline::{Id, Kind, Outline, Part, ROOT};
use crate::bundle::mentions::{Macros, Mentions};
use quote::ToTokens;
use std::collections::BTreeSet;

/// For each part, whether it is needed. `macros` are the program's own.
pub fn from_program(outline: &Outline, program: &syn::File, macros: &Macros) -> Vec<bool> {
    let count = outline.parts.len();
    let graph = Graph::new(outline);
    // The program may rename, glob and export again, so any of its words may be any public name.
    let mentions = Mentions::of(&program.to_token_stream(), macros);
    let (words, members) = (mentions.words(), mentions.members);
    let (kept, called) = (vec![false; count], vec![false; count]);
    let mut reach = Reach { graph: &graph, members, kept, called };
    reach.keep_public(ROOT, &words);

    loop {
        let due: Vec<_> = (0..count).filter(|&id| !reach.kept[id] && reach.is_due(id)).collect();
        if due.is_empty() {
            return reach.kept;
        }
        due.into_iter().for_each(|id| reach.keep(id));
    }
}

struct Reach<'a> {
    graph: &'a Graph<'a>,
    /// The names of the members that the program may call.
    members: BTreeSet<String>,
    kept: Vec<bool>,
    /// The members that kept parts may call.
    called: Vec<bool>,
}

impl Reach<'_> {
    /// Keeps what `module` exports under one of `words`, and its traits, which a glob brings unnamed.
    fn keep_public(&mut self, module: Id, words: &BTreeSet<String>) {
        let outline = self.graph.outline;
        for &id in outline[module].children.iter().filter(|&&id| outline[id].public) {
            let named = outline[id].name.as_ref().is_none_or(|name| words.contains(name));
            for end in outline.meaning(id).ends {
                if named || matches!(outline[end].kind, Kind::Trait) {
                    self.keep(id);
                }
                if named && matches!(outline[end].kind, Kind::Module) {
                    self.keep_public(end, words);
                }
            }
        }
    }

    fn keep(&mut self, id: Id) {
        if std::mem::replace(&mut self.kept[id], true) {
            return;
        }
        let (graph, links) = (self.graph, &self.graph.links[id]);
        if !links.calls.is_empty() {
            let seen = graph.seen_from(id);
            for &member in links.calls.iter().flat_map(|name| graph.members_named(name)) {
                self.called[member] |= seen[member];
            }
        }
        links.needs.iter().for_each(|&need| self.keep(need));
    }

    /// Whether what an `impl` is for is kept, and some type may meet each of its bounds.
    fn applies(&self, block: Id) -> bool {
        let (outline, links) = (self.graph.outline, &self.graph.links);
        let is_for_kept_types = |&block: &Id| {
            links[block]
                .subjects
                .iter()
                .all(|&id| self.kept[id] || matches!(outline[id].kind, Kind::Trait))
        };
        let may_be_met = |&bound: &Id| {
            self.kept[bound]
                || matches!(outline[bound].kind, Kind::Type)
                || links[bound].impls.iter().any(is_for_kept_types)
        };
        links[block].subjects.iter().all(|&id| self.kept[id])
            && links[block].bounds.iter().all(may_be_met)
    }

    fn is_wanted(&self, member: Id) -> bool {
        let Part { name: Some(name), public, .. } = &self.graph.outline[member] else {
            return true;
        };
        self.called[member] || *public && self.members.contains(name)
    }

    /// Whether `id`, which nothing names by a path, is needed by what is kept so far.
    fn is_due(&self, id: Id) -> bool {
        let outline = self.graph.outline;
        let (part, parent) = (&outline[id], outline[id].parent);
        match (&part.kind, &outline[parent].kind) {
            (Kind::Impl(block), _) => block.trait_.is_some() && self.applies(id),
            (_, Kind::Module) => self.kept[parent] && self.graph.comes_with_module(id),
            (_, Kind::Impl(block)) if block.trait_.is_none() => {
                self.is_wanted(id) && self.applies(parent)
            }
            // It goes with its declaration, if the trait is the library's.
            (_, Kind::Impl(_)) => {
                let twins = part.name.iter().flat_map(|name| self.graph.members_named(name));
                let mut declared = twins.filter(|&&twin| {
                    self.graph.links[parent].subjects.contains(&outline[twin].parent)
                });
                self.kept[parent] && declared.all(|&twin| self.kept[twin])
            }
            _ => self.is_wanted(id) && self.kept[parent],
        }
    }
}
