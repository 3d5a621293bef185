//! The library's files, as built into this program.

use super::configure::Form;
use crate::bundle::tokens::name;
use anyhow::{anyhow, Context, Result};
use include_dir::{include_dir, Dir};
use std::path::Path;
use syn::Item;

/// Only the files that `lib.rs` leads to are read. A change to one rebuilds the binary.
static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

/// The items of `lib.rs`, with every module's file inlined.
pub fn items(form: Form) -> Result<Vec<Item>> {
    let mut items = read(Path::new("lib.rs"), form)?;
    inline(&mut items, Path::new(""), form)?;
    Ok(items)
}

fn inline(items: &mut [Item], folder: &Path, form: Form) -> Result<()> {
    for item in items {
        let Item::Mod(module) = item else { continue };
        let folder = folder.join(name(&module.ident));
        let mut inner = match module.content.take() {
            Some((_, items)) => items,
            None if SOURCE.contains(folder.join("mod.rs")) => read(&folder.join("mod.rs"), form)?,
            None => read(&folder.with_extension("rs"), form)?,
        };
        inline(&mut inner, &folder, form)?;
        module.content = Some((Default::default(), inner));
    }
    Ok(())
}

fn read(path: &Path, form: Form) -> Result<Vec<Item>> {
    let text = SOURCE.get_file(path).and_then(|file| file.contents_utf8());
    let text = text.with_context(|| format!("the library has no {}", path.display()))?;
    let file = syn::parse_str(&text.replace("\r\n", "\n"))
        .and_then(|tokens| syn::parse2::<syn::File>(form.configure(tokens)?));
    file.map(|file| file.items).map_err(|error| {
        anyhow!("the library's {}:{}: {error}", path.display(), error.span().start().line)
    })
}
