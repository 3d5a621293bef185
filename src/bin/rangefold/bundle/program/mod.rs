//! The user's program as one text. Edits are spliced in, so its comments and layout stay.

mod code;
mod exports;
mod features;
mod lints;
mod manifest;
mod modules;
mod package;
mod paths;
mod strays;

use anyhow::{Context, Result};
use code::Code;
use manifest::Manifest;
use modules::Files;
use package::OwnLibrary;
use std::path::Path;

pub struct Program {
    pub text: String,
    /// As it was while it named the library as a crate.
    pub file: syn::File,
}

impl Program {
    /// `source` is what `path` holds, and `files` reads its modules and its package.
    pub fn new(path: &Path, source: &[u8], files: Files) -> Result<Self> {
        let mut code = modules::inline(Code::decode(path, source)?, files)?;
        let mut edits = Vec::new();
        if let Some(manifest) = Manifest::above(path, files)? {
            if let Some(library) = OwnLibrary::used_by(&code, &manifest, files)? {
                code = library.append_to(code, files)?;
            }
            edits = features::turn_on(&code, &manifest.default_features());
        }
        let paths = paths::to_module(&code.file, "rangefold");
        edits.extend(paths.with_context(|| path.display().to_string())?);
        edits.extend(lints::soften(&code.file));
        Ok(Self { text: code.spliced(edits).trim_end().to_owned() + "\n", file: code.file })
    }
}
