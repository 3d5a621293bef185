//! The library as a list of the smallest parts that can be left out.

use super::expand::expand;
use crate::bundle::mentions::Macros;
use crate::bundle::tokens::name;
use proc_macro2::TokenStream;
use quote::{quote, ToTokens};
use std::ops::Index;
use syn::{
    Ident, ImplItem, Item, ItemImpl, ItemMacro, ItemMod, ItemTrait, ItemUse, TraitItem, Type,
    UseTree, Visibility,
};

pub type Id = usize;
pub const ROOT: Id = 0;

pub enum Kind {
    Module,
    /// One name of a `use`. A glob has none, and its path is that of the module.
    Import {
        path: Vec<String>,
    },
    /// A struct, enum or union.
    Type,
    Trait,
    Alias(Box<Type>),
    /// With no members.
    Impl(Box<ItemImpl>),
    /// A part of a trait or an `impl`. Only functions and constants have names.
    Member,
    Macro,
    /// Any other item. The call of a macro that was not expanded has no name.
    Other,
}

pub struct Part {
    pub kind: Kind,
    pub name: Option<String>,
    pub public: bool,
    /// Its code, less that of its children; for an import, what comes before `use`.
    pub tokens: TokenStream,
    pub parent: Id,
    pub children: Vec<Id>,
}

impl Part {
    fn new(
        kind: Kind,
        ident: Option<&Ident>,
        visibility: &Visibility,
        code: impl ToTokens,
    ) -> Self {
        let (name, public) = (ident.map(name), matches!(visibility, Visibility::Public(_)));
        Self {
            kind,
            name,
            public,
            tokens: code.into_token_stream(),
            parent: ROOT,
            children: Vec::new(),
        }
    }
}

pub struct Outline {
    pub parts: Vec<Part>,
    pub macros: Macros,
}

impl Index<Id> for Outline {
    type Output = Part;

    fn index(&self, id: Id) -> &Part {
        &self.parts[id]
    }
}

impl Outline {
    pub fn new(items: Vec<Item>) -> Self {
        let root = Part::new(Kind::Module, None, &Visibility::Inherited, quote!());
        let mut outline = Self { parts: vec![root], macros: Macros::new() };
        outline.add_macros(&items);
        outline.add_items(ROOT, items);
        outline
    }

    /// The module in which the code of `id` looks names up.
    pub fn scope(&self, id: Id) -> Id {
        match self[self[id].parent].kind {
            Kind::Module => self[id].parent,
            _ => self.scope(self[id].parent),
        }
    }

    fn add_macros(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Mod(ItemMod { content: Some((_, items)), .. }) => self.add_macros(items),
                Item::Macro(ItemMacro { ident: Some(ident), mac, .. }) => {
                    self.macros.entry(name(ident)).or_default().push(mac.tokens.clone());
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, parent: Id, part: Part) -> Id {
        let id = self.parts.len();
        self.parts.push(Part { parent, ..part });
        self.parts[parent].children.push(id);
        id
    }

    fn add_items(&mut self, module: Id, items: Vec<Item>) {
        for item in items {
            match item {
                Item::Mod(ItemMod { attrs, vis, ident, content, .. }) => {
                    let header = quote!(#(#attrs)* #vis mod #ident);
                    let id = self.add(module, Part::new(Kind::Module, Some(&ident), &vis, header));
                    self.add_items(id, content.unwrap_or_default().1);
                }
                Item::Use(import) => self.add_imports(module, &import, &import.tree, Vec::new()),
                Item::Trait(block) => self.add_trait(module, block),
                Item::Impl(block) => self.add_impl(module, block),
                Item::Macro(ItemMacro { ref attrs, ident: None, ref mac, .. })
                    if attrs.is_empty() =>
                {
                    match expand(mac, &self.macros) {
                        Some(items) => self.add_items(module, items),
                        None => self.add_whole(module, &item),
                    }
                }
                _ => self.add_whole(module, &item),
            }
        }
    }

    fn add_whole(&mut self, module: Id, item: &Item) {
        let (kind, ident, visibility) = match item {
            Item::Struct(item) => (Kind::Type, Some(&item.ident), &item.vis),
            Item::Enum(item) => (Kind::Type, Some(&item.ident), &item.vis),
            Item::Union(item) => (Kind::Type, Some(&item.ident), &item.vis),
            Item::Type(item) => (Kind::Alias(item.ty.clone()), Some(&item.ident), &item.vis),
            Item::Fn(item) => (Kind::Other, Some(&item.sig.ident), &item.vis),
            Item::Const(item) => (Kind::Other, Some(&item.ident), &item.vis),
            Item::Static(item) => (Kind::Other, Some(&item.ident), &item.vis),
            Item::Macro(ItemMacro { ident: Some(ident), .. }) => {
                (Kind::Macro, Some(ident), &Visibility::Inherited)
            }
            _ => (Kind::Other, None, &Visibility::Inherited),
        };
        self.add(module, Part::new(kind, ident.filter(|&ident| ident != "_"), visibility, item));
    }

    fn add_imports(&mut self, module: Id, import: &ItemUse, tree: &UseTree, mut path: Vec<String>) {
        let (last, renamed) = match tree {
            UseTree::Path(step) => {
                path.push(name(&step.ident));
                return self.add_imports(module, import, &step.tree, path);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.add_imports(module, import, tree, path.clone()));
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(&leaf.rename)),
            UseTree::Glob(_) => (None, None),
        };
        path.extend(last.filter(|&last| last != "self").map(name));
        let name = renamed.map(name).or(last.and(path.last().cloned()));
        let ItemUse { attrs, vis, .. } = import;
        let part = Part::new(Kind::Import { path }, None, vis, quote!(#(#attrs)* #vis));
        self.add(module, Part { name, ..part });
    }

    fn add_trait(&mut self, module: Id, mut block: ItemTrait) {
        let members = std::mem::take(&mut block.items);
        let id = self
            .add(module, Part::new(Kind::Trait, Some(&block.ident), &block.vis, header(&block)));
        for member in &members {
            let ident = match member {
                TraitItem::Fn(member) => Some(&member.sig.ident),
                TraitItem::Const(member) => Some(&member.ident),
                _ => None,
            };
            self.add(id, Part::new(Kind::Member, ident, &block.vis, member));
        }
    }

    fn add_impl(&mut self, module: Id, mut block: ItemImpl) {
        let members = std::mem::take(&mut block.items);
        let header = header(&block);
        let id = self
            .add(module, Part::new(Kind::Impl(block.into()), None, &Visibility::Inherited, header));
        self.add_impl_members(id, &members);
    }

    fn add_impl_members(&mut self, block: Id, members: &[ImplItem]) {
        for member in members {
            let (ident, visibility) = match member {
                ImplItem::Fn(member) => (Some(&member.sig.ident), &member.vis),
                ImplItem::Const(member) => (Some(&member.ident), &member.vis),
                ImplItem::Macro(call) if call.attrs.is_empty() => {
                    match expand(&call.mac, &self.macros) {
                        Some(members) => {
                            self.add_impl_members(block, &members);
                            continue;
                        }
                        None => (None, &Visibility::Inherited),
                    }
                }
                _ => (None, &Visibility::Inherited),
            };
            self.add(block, Part::new(Kind::Member, ident, visibility, member));
        }
    }
}

/// All of `block` but its braces.
fn header(block: &impl ToTokens) -> TokenStream {
    let mut tokens: Vec<_> = block.to_token_stream().into_iter().collect();
    tokens.pop();
    tokens.into_iter().collect()
}
