//! Prints the kept parts of the library as a module.
//!
//! The items of the core all go in that module itself, where they need no imports, and no `pub` for
//! the rest of the library to see them.

use super::outline::{Id, Kind, Outline, Part, ROOT};
use crate::bundle::mentions::Macros;
use crate::bundle::tokens::{ends_with_separator, is_punct, is_word, starts_with_separator};
use anyhow::Result;
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use std::collections::{BTreeMap, BTreeSet};
use syn::{VisRestricted, Visibility};

const CORE: [&str; 2] = ["algebra", "tree"];

/// `shadowed` has the program's macros, which are in scope in all that follows them.
pub fn library(outline: &Outline, kept: &[bool], shadowed: &Macros) -> Result<String> {
    let body = Printer { outline, kept, shadowed }.module(ROOT)?;
    Ok(format!(
        "\n// The parts of rangefold {} that this program uses. {}.\n\
         #[allow(warnings, unused)]\n\
         mod rangefold {{\n{body}}}\n",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
    ))
}

struct Printer<'a> {
    outline: &'a Outline,
    kept: &'a [bool],
    shadowed: &'a Macros,
}

impl Printer<'_> {
    fn children(&self, id: Id) -> impl Iterator<Item = Id> + '_ {
        self.outline[id].children.iter().copied().filter(|&id| self.kept[id])
    }

    /// Whether `id` is a module whose items go in the root.
    fn is_merged(&self, id: Id) -> bool {
        let Part { kind: Kind::Module, name: Some(name), public: false, parent, .. } =
            &self.outline[id]
        else {
            return false;
        };
        self.is_merged(*parent) || (*parent == ROOT && CORE.contains(&&name[..]))
    }

    fn is_moved(&self, id: Id) -> bool {
        self.is_merged(self.outline[id].parent)
    }

    fn items(&self, module: Id) -> Vec<Id> {
        let merged = |id| if self.is_merged(id) { self.items(id) } else { vec![id] };
        self.children(module).flat_map(merged).collect()
    }

    /// Each module starts at the margin, as its file does.
    fn module(&self, module: Id) -> Result<String> {
        let (mut macros, mut text) = (String::new(), String::new());
        let items = self.items(module);
        for &id in &items {
            let tokens = self.code(id);
            match self.outline[id].kind {
                Kind::Import { .. } => {}
                Kind::Macro => macros += &self.format(tokens)?,
                Kind::Module => {
                    let header = self.format(quote!(#tokens;))?;
                    let header = header.trim_end_matches([';', '\n']);
                    text += &format!("\n{header} {{\n{}}}\n", self.module(id)?);
                }
                Kind::Trait | Kind::Impl(_) => {
                    let members = self.children(id).map(|member| self.code(member));
                    text += &self.format(quote!(#tokens { #(#members)* }))?;
                }
                _ => text += &self.format(tokens)?,
            }
        }
        // A macro is found only after its definition.
        Ok(macros + &self.format(syn::parse_str(&self.imports(&items))?)? + &text)
    }

    /// The code of `id`, as visible as it needs to be.
    fn code(&self, id: Id) -> TokenStream {
        let (outline, part) = (self.outline, &self.outline[id]);
        let exports =
            |&export: &Id| outline[export].public && outline.meaning(export).ends.contains(&id);
        let is_hidden = self.is_moved(id) && !outline[ROOT].children.iter().any(exports);
        let tokens = self.restrict(part.tokens.clone(), id);
        tokens.into_iter().filter(|token| !(is_hidden && is_word(Some(token), "pub"))).collect()
    }

    /// Keeps each `pub(crate)` and the like in the code of `id` from reaching the program, where a
    /// method of ours would be chosen over one of its traits'.
    fn restrict(&self, tokens: TokenStream, id: Id) -> TokenStream {
        let (mut tokens, mut changed) = (tokens.into_iter().peekable(), TokenStream::new());
        let module = self.outline.scope(id);
        while let Some(token) = tokens.next() {
            let is_pub = is_word(Some(&token), "pub");
            let limit = tokens.peek().filter(|_| is_pub).and_then(restriction);
            match (token, limit) {
                (_, Some(limit)) => {
                    tokens.next();
                    changed.extend(match limit.path.is_ident("crate") {
                        _ if module == ROOT || self.is_merged(module) => quote!(),
                        true if self.outline[module].parent == ROOT => quote!(pub(super)),
                        true => quote!(pub(in crate::rangefold)),
                        false => quote!(#limit),
                    });
                }
                (TokenTree::Group(group), _) => {
                    Group::new(group.delimiter(), self.restrict(group.stream(), id))
                        .to_tokens(&mut changed);
                }
                (token, _) => token.to_tokens(&mut changed),
            }
        }
        changed
    }

    /// Where the import `id` now finds what it names, unless that needs no import any more.
    fn source(&self, id: Id) -> Option<Vec<String>> {
        let Part { kind: Kind::Import { path }, parent, .. } = &self.outline[id] else {
            return None;
        };
        let ends = self.outline.meaning(id).ends;
        match ends.into_iter().find(|&end| self.is_moved(end) || self.is_merged(end)) {
            None => Some(path.clone()),
            Some(_) if *parent == ROOT || self.is_moved(id) => None,
            Some(end) if self.is_merged(end) => Some(vec!["crate".to_owned()]),
            Some(end) => Some(vec!["crate".to_owned(), self.outline[end].name.clone()?]),
        }
    }

    /// One `use` for each visibility and each place where the paths of the imports in `items` start.
    fn imports(&self, items: &[Id]) -> String {
        let mut lists: BTreeMap<_, BTreeSet<Vec<String>>> = BTreeMap::new();
        for &id in items {
            let (part, Some(mut path)) = (&self.outline[id], self.source(id)) else { continue };
            match (&part.name, path.last_mut()) {
                (Some(name), Some(last)) if name == last => {}
                (Some(name), Some(last)) => *last = format!("{last} as {name}"),
                _ => path.push("*".to_owned()),
            }
            let start = self.restrict(part.tokens.clone(), id).to_string();
            lists.entry((start, path[0].clone())).or_default().insert(path);
        }
        let statement = |((start, _), paths): (&(String, String), &BTreeSet<Vec<String>>)| {
            format!("{start} use {};", use_tree(paths.iter().map(Vec::as_slice)))
        };
        lists.iter().map(statement).collect()
    }

    fn format(&self, items: TokenStream) -> Result<String> {
        Ok(prettyplease::unparse(&syn::parse2(self.relocate(items))?))
    }

    /// Suits code that was a crate to being a module of the program.
    fn relocate(&self, tokens: TokenStream) -> TokenStream {
        let (tokens, mut moved) = (Vec::from_iter(tokens), TokenStream::new());
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            match token {
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.relocate(group.stream()))
                        .to_tokens(&mut moved);
                }
                TokenTree::Ident(word)
                    if word == "crate"
                        && !is_word(after.get(2), "rangefold")
                        && (starts_with_separator(after) || is_word(after.first(), "as")) =>
                {
                    moved.extend(quote!(crate::rangefold));
                }
                TokenTree::Ident(word)
                    if is_punct(after.first(), '!') && !ends_with_separator(before) =>
                {
                    let name = word.to_string();
                    let is_call = matches!(after.get(1), Some(TokenTree::Group(_)));
                    if is_call
                        && self.shadowed.contains_key(&name)
                        && !self.outline.macros.contains_key(&name)
                    {
                        moved.extend(quote!(std::));
                    }
                    word.to_tokens(&mut moved);
                }
                _ => token.to_tokens(&mut moved),
            }
        }
        moved
    }
}

/// Writes `paths` with the starts that they share written once.
fn use_tree<'a>(paths: impl IntoIterator<Item = &'a [String]>) -> String {
    let (mut parts, mut longer) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for path in paths {
        match path {
            [first, rest @ ..] if !rest.is_empty() => longer.entry(first).or_default().push(rest),
            _ => parts.push(path.concat()),
        }
    }
    parts.extend(longer.into_iter().map(|(first, rests)| format!("{first}::{}", use_tree(rests))));
    match &parts[..] {
        [only] => only.clone(),
        _ => format!("{{{}}}", parts.join(",")),
    }
}

/// Tells the `(crate)` of `pub(crate)` from the type of a public field.
fn restriction(token: &TokenTree) -> Option<VisRestricted> {
    match syn::parse2(quote!(pub #token)) {
        Ok(Visibility::Restricted(limit)) => Some(limit),
        _ => None,
    }
}
