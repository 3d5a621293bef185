//! What each part of the library refers to.

use super::outline::{Id, Kind, Outline};
use crate::bundle::mentions::Mentions;
use crate::bundle::tokens::name;
use std::collections::{BTreeSet, HashMap};
use syn::visit::{self, Visit};
use syn::{ItemImpl, Path, TypePath};

#[derive(Clone, Default)]
pub struct Links {
    /// The parts without which this one does not compile.
    pub needs: Vec<Id>,
    /// The names of the members that it may call.
    pub calls: BTreeSet<String>,
    /// For an `impl`, the library's types and traits in the type and the trait that it is for.
    pub subjects: Vec<Id>,
    /// For an `impl`, those in its bounds.
    pub bounds: Vec<Id>,
    /// For a type or trait, the `impl`s of which it is a subject.
    pub impls: Vec<Id>,
    /// The parts that code sees by seeing this one, beyond its needs.
    shows: Vec<Id>,
}

pub struct Graph<'a> {
    pub outline: &'a Outline,
    pub links: Vec<Links>,
    members: HashMap<&'a str, Vec<Id>>,
}

impl<'a> Graph<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        let links = vec![Links::default(); outline.parts.len()];
        let mut graph = Self { outline, links, members: HashMap::new() };
        let traits = traits_in_scope(outline);
        for (id, part) in outline.parts.iter().enumerate() {
            graph.link(id, &traits[outline.scope(id)]);
            if let (Kind::Member, Some(name)) = (&part.kind, &part.name) {
                graph.members.entry(name).or_default().push(id);
            }
            if !matches!(outline[part.parent].kind, Kind::Module) || graph.comes_with_module(id) {
                graph.links[part.parent].shows.push(id);
            }
            if let Kind::Impl(block) = &part.kind {
                graph.link_impl(id, block);
            }
        }
        graph
    }

    fn link(&mut self, id: Id, traits: &[(Id, Id)]) {
        let (outline, module) = (self.outline, self.outline.scope(id));
        let links = &mut self.links[id];
        links.needs.push(outline[id].parent);
        let mentions = match &outline[id].kind {
            // The code that calls a macro needs what the macro mentions.
            Kind::Module | Kind::Macro => return,
            Kind::Import { path } => {
                Mentions { paths: [path.clone()].into(), ..Mentions::default() }
            }
            _ => Mentions::of(&outline[id].tokens, &outline.macros),
        };
        for path in &mentions.paths {
            let route = outline.resolve(module, path);
            links.needs.extend(route.steps);
            // A glob, or a `use` inside a function, may take anything from the module that it names.
            let open = match outline[id].kind {
                Kind::Import { .. } => outline[id].name.is_none(),
                _ => path.len() > 1,
            };
            let modules =
                route.ends.iter().filter(|&&end| open && matches!(outline[end].kind, Kind::Module));
            links.needs.extend(modules.flat_map(|&end| &outline[end].children));
        }
        let is_among = |id: Id, names: &BTreeSet<String>| {
            outline[id].name.as_ref().is_some_and(|name| names.contains(name))
        };
        if !mentions.macros.is_empty() {
            let macros =
                (0..outline.parts.len()).filter(|&id| matches!(outline[id].kind, Kind::Macro));
            links.needs.extend(macros.filter(|&id| is_among(id, &mentions.macros)));
        }
        // A trait's method is called without naming the trait.
        for &(neighbour, declarer) in traits {
            if outline[declarer].children.iter().any(|&member| is_among(member, &mentions.members))
            {
                links.needs.push(neighbour);
            }
        }
        links.calls = mentions.members;
    }

    fn link_impl(&mut self, id: Id, block: &ItemImpl) {
        let (outline, module) = (self.outline, self.outline[id].parent);
        let named = |visit: &dyn Fn(&mut Named)| {
            let mut named = Named { outline, module, found: Vec::new() };
            visit(&mut named);
            named.found
        };
        let mut subjects = named(&|named| named.visit_type(&block.self_ty));
        subjects.extend(named(&|named| {
            block.trait_.iter().for_each(|(path, _)| named.visit_path(path))
        }));
        self.links[subjects.first().map_or(module, |&owner| owner)].shows.push(id);
        subjects.iter().for_each(|&subject| self.links[subject].impls.push(id));
        self.links[id].subjects = subjects;
        self.links[id].bounds = named(&|named| named.visit_generics(&block.generics));
    }

    /// Whether code may depend on `id` without naming it: a glob, what may be a trait of `std`, or
    /// the call of a macro.
    pub fn comes_with_module(&self, id: Id) -> bool {
        match (&self.outline[id].kind, &self.outline[id].name) {
            (Kind::Import { .. } | Kind::Other, None) => true,
            (Kind::Import { .. }, Some(name)) => {
                !name.starts_with(char::is_lowercase) && self.outline.meaning(id).ends.is_empty()
            }
            _ => false,
        }
    }

    pub fn members_named(&self, name: &str) -> &[Id] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    /// For each part, whether some chain of mentions leads from `id` to it.
    pub fn seen_from(&self, id: Id) -> Vec<bool> {
        let (mut seen, mut waiting) = (vec![false; self.links.len()], vec![id]);
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut seen[id], true) {
                waiting.extend(self.links[id].needs.iter().chain(&self.links[id].shows));
            }
        }
        seen
    }
}

/// For each module, its traits and imports of traits, each with the trait that it stands for.
fn traits_in_scope(outline: &Outline) -> Vec<Vec<(Id, Id)>> {
    let mut traits = vec![Vec::new(); outline.parts.len()];
    for (id, part) in outline.parts.iter().enumerate() {
        let ends = outline.meaning(id).ends.into_iter();
        let named = ends.filter(|&end| matches!(outline[end].kind, Kind::Trait));
        traits[part.parent].extend(named.map(|end| (id, end)));
    }
    traits
}

/// Collects the library's types and traits that some syntax names, outermost first.
struct Named<'a> {
    outline: &'a Outline,
    module: Id,
    found: Vec<Id>,
}

impl Visit<'_> for Named<'_> {
    fn visit_path(&mut self, path: &Path) {
        let segments: Vec<_> = path.segments.iter().map(|segment| name(&segment.ident)).collect();
        for end in self.outline.resolve(self.module, &segments).ends {
            match &self.outline[end].kind {
                Kind::Type | Kind::Trait => self.found.push(end),
                Kind::Alias(meaning) => {
                    let module = std::mem::replace(&mut self.module, self.outline[end].parent);
                    self.visit_type(meaning);
                    self.module = module;
                }
                _ => {}
            }
        }
        visit::visit_path(self, path);
    }

    /// `<A as B>::C` may be a type that needs neither `A` nor `B`.
    fn visit_type_path(&mut self, path: &TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }
}
