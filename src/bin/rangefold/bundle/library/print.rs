//! Prints the kept parts of the library as a module.

use super::outline::{Id, Kind, Outline, ROOT};
use crate::bundle::mentions::{
    ends_with_separator, is_punct, is_word, starts_with_separator, Macros,
};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{quote, ToTokens};
use std::collections::BTreeMap;

/// `shadowed` has the program's macros, which are in scope in all that follows them.
pub fn library(outline: &Outline, kept: &[bool], shadowed: &Macros) -> Result<String> {
    let body = Printer { outline, kept, shadowed }.module(ROOT)?;
    // A lint that the program denies by name is not among `warnings`. One that it forbids cannot be
    // allowed, so `unsafe_code` is named only if it has to be.
    let unsafe_code = if body.contains("unsafe ") { ", unsafe_code" } else { "" };
    Ok(format!(
        "\n// The parts of rangefold {} that this program uses. {}.\n\
         #[allow(warnings, unused, unreachable_pub{unsafe_code})]\n\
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

    /// Each module starts at the margin, as its file does.
    fn module(&self, module: Id) -> Result<String> {
        let imports = self.format(syn::parse_str(&self.imports(module))?)?;
        let mut text = String::new();
        for id in self.children(module) {
            let tokens = &self.outline[id].tokens;
            text += &match self.outline[id].kind {
                Kind::Import { .. } => continue,
                Kind::Module => {
                    let header = self.format(quote!(#tokens;))?;
                    format!(
                        "\n{} {{\n{}}}\n",
                        header.trim_end_matches([';', '\n']),
                        self.module(id)?
                    )
                }
                Kind::Trait | Kind::Impl(_) => {
                    let members = self.children(id).map(|member| &self.outline[member].tokens);
                    self.format(quote!(#tokens { #(#members)* }))?
                }
                _ => self.format(tokens.clone())?,
            };
        }
        // `use name;` finds a macro only after its definition.
        let has_macros =
            self.children(module).any(|id| matches!(self.outline[id].kind, Kind::Macro));
        Ok(if has_macros { text + &imports } else { imports + &text })
    }

    /// One `use` for each visibility and each place where the paths of `module`'s imports start.
    fn imports(&self, module: Id) -> String {
        let mut lists: BTreeMap<_, Vec<Vec<String>>> = BTreeMap::new();
        for part in self.children(module).map(|id| &self.outline[id]) {
            let Kind::Import { path } = &part.kind else { continue };
            let mut path = path.clone();
            match (&part.name, path.last_mut()) {
                (Some(name), Some(last)) if name == last => {}
                (Some(name), Some(last)) => *last = format!("{last} as {name}"),
                _ => path.push("*".to_owned()),
            }
            lists.entry((part.tokens.to_string(), path[0].clone())).or_default().push(path);
        }
        let statement = |((start, _), paths): (&(String, String), &Vec<Vec<String>>)| {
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
                // Plain `pub` is shorter than `pub(crate)`, but a macro cannot be exported with it.
                TokenTree::Group(group)
                    if is_word(before.last(), "pub")
                        && is_restriction(group)
                        && !is_word(after.first(), "use") => {}
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.relocate(group.stream()))
                        .to_tokens(&mut moved);
                }
                TokenTree::Ident(word) if word == "crate" && starts_with_separator(after) => {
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
fn is_restriction(group: &Group) -> bool {
    group.delimiter() == Delimiter::Parenthesis
        && matches!(syn::parse2(quote!(pub #group)), Ok(syn::Visibility::Restricted(_)))
}
