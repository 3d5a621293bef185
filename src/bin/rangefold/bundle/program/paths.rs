//! Points the user's paths at a library's new place: no longer a crate, but a module of the root.

use super::code::{insert_after, Edit};
use crate::bundle::tokens::{ends_with_separator, is_punct, is_word, starts_with_separator};
use anyhow::{ensure, Result};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Item, UseTree};

pub fn to_module(file: &syn::File, library: &str) -> Result<Vec<Edit>> {
    let mut paths = Paths { library, names: vec![library.to_owned()], edits: Vec::new() };
    // At the root the module has the name already, and nothing else may take it.
    let mut rest = TokenStream::new();
    for item in &file.items {
        match item {
            Item::ExternCrate(import) if import.ident.unraw() == library => match &import.rename {
                Some((_, name)) if name.unraw() != library => paths.names.push(name.unraw().to_string()),
                _ => {
                    paths.edits.push((import.span().byte_range(), String::new()));
                    continue;
                }
            },
            Item::Use(import) => paths.unname(&import.tree, None),
            Item::Mod(module) => ensure!(
                module.ident.unraw() != library,
                "the program has a module named {library} already; expected one that is not yet bundled"
            ),
            _ => {}
        }
        item.to_tokens(&mut rest);
    }
    paths.redirect(rest, false);
    Ok(paths.edits)
}

struct Paths<'a> {
    library: &'a str,
    /// What the library is called in every module.
    names: Vec<String>,
    edits: Vec<Edit>,
}

impl Paths<'_> {
    /// Has `use rangefold` and `use rangefold::{self}` bind no name.
    fn unname(&mut self, tree: &UseTree, parent: Option<&Ident>) {
        match tree {
            UseTree::Path(path) if parent.is_none() => self.unname(&path.tree, Some(&path.ident)),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.unname(tree, parent)),
            UseTree::Name(name)
                if parent.filter(|_| name.ident == "self").unwrap_or(&name.ident)
                    == self.library =>
            {
                self.edits.push(insert_after(name.span(), " as _"));
            }
            _ => {}
        }
    }

    /// Works on tokens, so that it sees into macros. `listed` says that they are those of `use {..}`.
    fn redirect(&mut self, tokens: TokenStream, listed: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            let imported = listed || is_word(before.last(), "use");
            match token {
                TokenTree::Group(group) => self.redirect(
                    group.stream(),
                    group.delimiter() == Delimiter::Brace
                        && imported
                        && !ends_with_separator(before),
                ),
                TokenTree::Ident(name) if self.names.iter().any(|known| name.unraw() == known) => {
                    let (first, new) = match before {
                        [.., first, last]
                            if is_word(Some(first), "extern") && is_word(Some(last), "crate") =>
                        {
                            (first, "use crate::")
                        }
                        [outer @ .., first, _] if ends_with_separator(before) => {
                            if ends_a_segment(outer) {
                                continue;
                            }
                            (first, "crate::")
                        }
                        _ if is_punct(before.last(), '$') => continue,
                        _ if imported || starts_with_separator(after) => (token, "crate::"),
                        _ => continue,
                    };
                    let range = first.span().byte_range().start..name.span().byte_range().start;
                    self.edits.push((range, new.to_owned()));
                }
                _ => {}
            }
        }
    }
}

/// Whether a `::` after `tokens` goes on with a path, as after `crate` and not after `use`.
fn ends_a_segment(tokens: &[TokenTree]) -> bool {
    match tokens {
        [.., quote, _] if is_punct(Some(quote), '\'') => false,
        [.., TokenTree::Ident(word)] => {
            ["crate", "self", "super"].iter().any(|root| word == root)
                || syn::parse2::<Ident>(word.to_token_stream()).is_ok()
        }
        _ => false,
    }
}
