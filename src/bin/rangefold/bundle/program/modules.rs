//! Puts the file of each module in place of its `mod name;`.

use super::code::{Code, Edit};
use super::strays;
use anyhow::{bail, ensure, Result};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, ItemMod, Lit};

/// Modules nest deeper than this only if a `#[path]` leads in a circle.
const DEEPEST: usize = 64;

pub type Files<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

/// `root` is the first file of a crate.
pub fn inline(root: Code, files: Files) -> Result<Code> {
    Code::parse(&root.path, with_modules(&root, folder_of(&root.path), files, 0)?)
}

/// What `path` holds, if there is such a file.
pub fn read(path: &Path, files: Files) -> io::Result<Option<Vec<u8>>> {
    match files(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}

/// The text of `code`, with that of its modules, which are in `folder`.
fn with_modules(code: &Code, folder: PathBuf, files: Files, depth: usize) -> Result<String> {
    let base = folder_of(&code.path);
    let mut inliner = Inliner { code, files, depth, folder, base, edits: Ok(Vec::new()) };
    inliner.visit_file(&code.file);
    let edits = inliner.edits?;
    strays::warn_of(code);
    Ok(code.spliced(edits))
}

struct Inliner<'a> {
    code: &'a Code,
    files: Files<'a>,
    depth: usize,
    /// Where the file of a `mod` is looked for, and where a `#[path]` starts from.
    folder: PathBuf,
    base: PathBuf,
    /// The first error ends the work.
    edits: Result<Vec<Edit>>,
}

impl Inliner<'_> {
    /// The block that replaces the `;` of `module`. A module under a `cfg` need not have a file.
    fn body(&self, module: &ItemMod) -> Result<Option<String>> {
        let (name, at) = (module.ident.unraw().to_string(), self.code.place(module.ident.span()));
        ensure!(self.depth < DEEPEST, "{at}: module {name} contains itself");
        let own = self.folder.join(&name);
        let candidates = match explicit_path(module) {
            Some(path) => vec![(self.base.join(&path), folder_of(&self.base.join(&path)))],
            None => vec![(own.with_extension("rs"), own.clone()), (own.join("mod.rs"), own)],
        };
        let mut found = Vec::new();
        for (path, folder) in &candidates {
            match read(path, self.files) {
                Ok(source) => found.extend(source.map(|source| (path, source, folder.clone()))),
                Err(error) => bail!("{at}: cannot read {}: {error}", path.display()),
            }
        }
        let names: Vec<_> = candidates.iter().map(|(path, _)| path.display().to_string()).collect();
        ensure!(
            found.len() < 2,
            "{at}: module {name} is in both {}; expected one",
            names.join(" and ")
        );
        match found.pop() {
            Some((path, source, folder)) => {
                let code = Code::decode(path, &source)?;
                let text = with_modules(&code, folder, self.files, self.depth + 1)?;
                Ok(Some(format!(" {{\n{}\n}}", text.trim_end())))
            }
            None if module.attrs.iter().any(|attr| attr.path().is_ident("cfg")) => Ok(None),
            None => bail!("{at}: module {name} has no file; expected {}", names.join(" or ")),
        }
    }
}

impl Visit<'_> for Inliner<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if self.edits.is_err() || module.attrs.iter().any(|attr| strays::may_set_path(&attr.meta)) {
            return;
        }
        if let Some(semicolon) = module.semi {
            match (self.body(module), &mut self.edits) {
                (Ok(Some(body)), Ok(edits)) => edits.push((semicolon.span.byte_range(), body)),
                (Err(error), edits) => *edits = Err(error),
                _ => {}
            }
            return;
        }
        let inner = match explicit_path(module) {
            Some(path) => self.base.join(path),
            None => self.folder.join(module.ident.unraw().to_string()),
        };
        let outer = (self.folder.clone(), self.base.clone());
        (self.folder, self.base) = (inner.clone(), inner);
        visit::visit_item_mod(self, module);
        (self.folder, self.base) = outer;
    }
}

fn explicit_path(module: &ItemMod) -> Option<String> {
    let attr = module.attrs.iter().find(|attr| attr.path().is_ident("path"))?;
    match &attr.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}
