//! Makes the library of the program's own package a module of the program.

use super::code::{insert_after, Code, Edit};
use super::exports::Exports;
use super::manifest::Manifest;
use super::modules::{self, Files};
use super::paths;
use crate::bundle::tokens::{self, is_punct, is_word, starts_with_separator};
use anyhow::{Context, Result};
use proc_macro2::{Delimiter, TokenTree};
use quote::ToTokens;
use std::path::PathBuf;
use syn::spanned::Spanned;

pub struct OwnLibrary {
    name: String,
    path: PathBuf,
    source: Vec<u8>,
}

impl OwnLibrary {
    /// The library that `manifest` describes, if the program names it.
    pub fn used_by(program: &Code, manifest: &Manifest, files: Files) -> Result<Option<Self>> {
        let name = manifest.setting("lib", "name").or(manifest.setting("package", "name"));
        let Some(name) = name.map(|name| name.replace('-', "_")) else { return Ok(None) };
        // A module of that name hides the library.
        let is_named = paths::to_module(&program.file, &name).is_ok_and(|edits| !edits.is_empty());
        if !is_named || name == "rangefold" {
            return Ok(None);
        }
        let path = manifest.folder.join(manifest.setting("lib", "path").unwrap_or("src/lib.rs"));
        let source = modules::read(&path, files)
            .with_context(|| format!("{}: cannot read the file", path.display()))?;
        Ok(source.map(|source| Self { name, path, source }))
    }

    pub fn append_to(self, program: Code, files: Files) -> Result<Code> {
        let (name, root) = (&self.name, Code::decode(&self.path, &self.source)?);
        let library = modules::inline(root.edited(without_crate_attributes(&root))?, files)?;
        let library = library.edited(nest(&library.file, name))?;
        let exports = Exports::of(&library);

        let program = program.edited(exports.in_place_of_macro_use(&program.file, name))?;
        let program_text = program.spliced(paths::to_module(&program.file, name)?);
        let library_text = library.spliced(exports.edits.clone());
        let text = format!(
            "{}\n\n#[allow(warnings, unused)]\nmod {name} {{\n{}\n{}}}\n",
            program_text.trim_end(),
            library_text.trim(),
            exports.imports(),
        );
        Code::parse(&program.path, text)
    }
}

/// They mean nothing on a module, or may include a README. The lines keep their numbers.
fn without_crate_attributes(root: &Code) -> Vec<Edit> {
    let unwanted = root.file.attrs.iter().filter(|attr| !attr.path().is_ident("allow"));
    let blank = |span: proc_macro2::Span| {
        (span.byte_range(), "\n".repeat(span.end().line - span.start().line))
    };
    unwanted.map(|attr| blank(attr.span())).collect()
}

/// Has `crate` mean the module `name`, in paths and in visibilities.
fn nest(library: &syn::File, name: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    tokens::each(library.to_token_stream(), &mut |before, token, after| match token {
        TokenTree::Ident(word) if word == "crate" && !is_word(before.last(), "extern") => {
            let is_path = starts_with_separator(after) || is_word(after.first(), "as");
            if is_path || is_punct(before.last(), '$') {
                edits.push(insert_after(word.span(), format!("::{name}")));
            }
        }
        TokenTree::Group(limit)
            if is_word(before.last(), "pub") && limit.delimiter() == Delimiter::Parenthesis =>
        {
            if matches!(&Vec::from_iter(limit.stream())[..], [only] if is_word(Some(only), "crate"))
            {
                edits.push((limit.span().byte_range(), format!("(in crate::{name})")));
            }
        }
        // A macro that is not exported goes no further.
        TokenTree::Ident(word) if word == "pub" && is_word(after.first(), "use") => {
            edits.push(insert_after(word.span(), "(crate)"));
        }
        _ => {}
    });
    edits
}
