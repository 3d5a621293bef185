//! The user's program as one text. Edits are spliced in, so its comments and layout stay.

use super::paths::{self, Edit};
use crate::streams::tell;
use anyhow::{anyhow, bail, ensure, Context, Result};
use proc_macro2::{Span, TokenStream};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, ItemMod, Lit, Macro};

/// Modules nest deeper than this only if a `#[path]` leads in a circle.
const DEEPEST: usize = 64;

type Files<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

pub struct Program {
    pub text: String,
    pub file: syn::File,
}

impl Program {
    /// `source` is what `path` holds, and `files` reads its modules.
    pub fn new(path: &Path, source: &[u8], files: Files) -> Result<Self> {
        let text = inline(path, source, folder_of(path), files, 0)?.trim_end().to_owned() + "\n";
        let file = syn::parse_str(&text)?;
        let edits = paths::to_bundled_library(&file).with_context(|| path.display().to_string())?;
        Ok(Self { text: splice(text, edits), file })
    }
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}

fn place(path: &Path, span: Span) -> String {
    format!("{}:{}", path.display(), span.start().line)
}

fn splice(mut text: String, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(range, &new);
    }
    text
}

/// The text of a file, with that of its modules, which are in `folder`.
fn inline(
    path: &Path,
    source: &[u8],
    folder: PathBuf,
    files: Files,
    depth: usize,
) -> Result<String> {
    let (mut text, file) = parse(path, source)?;
    // Spans count from the end of a `#!` line.
    text.drain(..file.shebang.as_ref().map_or(0, String::len));
    let base = folder_of(path);
    let mut inliner = Inliner { path, files, depth, folder, base, edits: Vec::new() };
    inliner.visit_file(&file);
    Ok(splice(text, inliner.edits.into_iter().collect::<Result<_>>()?))
}

fn parse(path: &Path, source: &[u8]) -> Result<(String, syn::File)> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(source);
    if malformed {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        bail!("{}:{line}: found bytes that are not text; expected UTF-8", path.display());
    }
    // The compiler does the same, in strings too.
    let text = text.replace("\r\n", "\n");
    let file = syn::parse_file(&text).map_err(|error| {
        let at = place(path, error.span());
        if text.parse::<TokenStream>().is_err() {
            anyhow!("{at}: found an unmatched bracket, quote or comment, or a character that Rust does not allow")
        } else if error.span().byte_range().is_empty() {
            anyhow!("{}:{}: {error}", path.display(), text.trim_end().lines().count())
        } else {
            anyhow!("{at}: {error}")
        }
    })?;
    Ok((text, file))
}

struct Inliner<'a> {
    path: &'a Path,
    files: Files<'a>,
    depth: usize,
    /// Where the file of a `mod` is looked for, and where a `#[path]` starts from.
    folder: PathBuf,
    base: PathBuf,
    edits: Vec<Result<Edit>>,
}

impl Inliner<'_> {
    /// The block that replaces the `;` of `module`. A module under a `cfg` need not have a file.
    fn body(&self, module: &ItemMod) -> Result<Option<String>> {
        let (name, at) = (module.ident.unraw().to_string(), place(self.path, module.ident.span()));
        ensure!(self.depth < DEEPEST, "{at}: module {name} contains itself");
        let own = self.folder.join(&name);
        let candidates = match explicit_path(module) {
            Some(path) => vec![(self.base.join(&path), folder_of(&self.base.join(&path)))],
            None => vec![(own.with_extension("rs"), own.clone()), (own.join("mod.rs"), own)],
        };
        let mut found = Vec::new();
        for (path, folder) in &candidates {
            match (self.files)(path) {
                Ok(source) => found.push((path, source, folder.clone())),
                Err(error)
                    if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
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
                let text = inline(path, &source, folder, self.files, self.depth + 1)?;
                Ok(Some(format!(" {{\n{}\n}}", text.trim_end())))
            }
            None if module.attrs.iter().any(|attr| attr.path().is_ident("cfg")) => Ok(None),
            None => bail!("{at}: module {name} has no file; expected {}", names.join(" or ")),
        }
    }
}

impl Visit<'_> for Inliner<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if let Some(semicolon) = module.semi {
            let body = self.body(module).transpose();
            self.edits.extend(body.map(|body| Ok((semicolon.span.byte_range(), body?))));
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

    fn visit_macro(&mut self, call: &Macro) {
        if ["include", "include_str", "include_bytes"].iter().any(|name| call.path.is_ident(name)) {
            let at = place(self.path, call.path.span());
            tell(format_args!(
                "warning: {at}: the included file is not bundled, so a judge will not find it"
            ));
        }
    }
}

fn explicit_path(module: &ItemMod) -> Option<String> {
    let attr = module.attrs.iter().find(|attr| attr.path().is_ident("path"))?;
    match &attr.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
        _ => None,
    }
}
