//! Gives a library's exported macros the paths that they had, once it is a module.
//!
//! `#[macro_export]` would put them in the program's root, among its own names. So it goes, and each
//! macro is imported into a module of its own, where no function or module shares its name. That
//! module is handed up to the library's root.

use super::code::{insert_after, Code, Edit};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Ident, Item, ItemMacro, ItemMod};

pub struct Exports {
    /// To the library's text.
    pub edits: Vec<Edit>,
    macros: Vec<Exported>,
}

struct Exported {
    name: Ident,
    /// Its own, and those of the modules on the way to it.
    cfgs: String,
}

impl Exported {
    fn carrier(&self) -> String {
        format!("exported_macro_{}", self.name.unraw())
    }
}

impl Exports {
    pub fn of(library: &Code) -> Self {
        let mut edits = Vec::new();
        let macros = carry_up(&library.file.items, &mut edits);
        Self { edits, macros }
    }

    /// The last lines of the library's root.
    pub fn imports(&self) -> String {
        let import = |exported @ Exported { name, cfgs }: &Exported| {
            format!("{cfgs}pub(crate) use self::{}::{name};\n", exported.carrier())
        };
        self.macros.iter().map(import).collect()
    }

    /// Defines, before each `#[macro_use] extern crate` of `library`, the macros that it brought.
    pub fn in_place_of_macro_use(&self, program: &syn::File, library: &str) -> Vec<Edit> {
        let forward = |Exported { name, cfgs }: &Exported| {
            let rule = format!("($($all:tt)*) => {{ crate::{library}::{name}! {{ $($all)* }} }}");
            format!("{cfgs}#[allow(unused)]\nmacro_rules! {name} {{ {rule} }}\n")
        };
        let macro_use = |item: &Item| match item {
            Item::ExternCrate(import) if import.ident == library => {
                let attr = import.attrs.iter().find(|attr| attr.path().is_ident("macro_use"))?;
                Some((attr.span().byte_range(), self.macros.iter().map(forward).collect()))
            }
            _ => None,
        };
        program.items.iter().filter_map(macro_use).collect()
    }
}

/// The macros that `items` export at any depth, whose carriers `edits` then put among them.
fn carry_up(items: &[Item], edits: &mut Vec<Edit>) -> Vec<Exported> {
    let mut macros = Vec::new();
    for item in items {
        match item {
            Item::Macro(ItemMacro { attrs, ident: Some(name), .. }) => {
                let Some(export) = attrs.iter().find(|attr| attr.path().is_ident("macro_export"))
                else {
                    continue;
                };
                let exported = Exported { name: name.clone(), cfgs: cfgs_among(attrs) };
                let (cfgs, carrier) = (&exported.cfgs, exported.carrier());
                let module =
                    format!("\n{cfgs}pub(crate) mod {carrier} {{ pub(crate) use {name}; }}");
                edits.push((export.span().byte_range(), String::new()));
                edits.push(insert_after(item.span(), module));
                macros.push(exported);
            }
            Item::Mod(ItemMod { attrs, ident, content: Some((_, inner)), .. }) => {
                for mut exported in carry_up(inner, edits) {
                    exported.cfgs += &cfgs_among(attrs);
                    let (cfgs, carrier) = (&exported.cfgs, exported.carrier());
                    let import = format!("\n{cfgs}pub(crate) use self::{ident}::{carrier};");
                    edits.push(insert_after(item.span(), import));
                    macros.push(exported);
                }
            }
            _ => {}
        }
    }
    macros
}

fn cfgs_among(attrs: &[Attribute]) -> String {
    let cfgs = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
    cfgs.map(|attr| format!("#[{}] ", attr.meta.to_token_stream())).collect()
}
