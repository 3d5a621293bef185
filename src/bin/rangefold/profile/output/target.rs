//! The file that a plot goes to.

use anyhow::{ensure, Context, Result};
use same_file::Handle;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn check_plot_path<'a>(plot: &Path, inputs: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    // Opening anything but a plain file could wait for ever.
    if let Some(target) = plot.is_file().then(|| Handle::from_path(plot).ok()).flatten() {
        for input in inputs.filter(|input| input.is_file() || *input == Path::new("-")) {
            let input =
                if input == Path::new("-") { Handle::stdin() } else { Handle::from_path(input) };
            ensure!(
                !input.is_ok_and(|input| input == target),
                "{}: the plot would replace an input",
                plot.display()
            );
        }
    }
    let is_svg = plot.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    ensure!(is_svg, "{}: a plot is SVG, so its name must end in .svg", plot.display());
    Ok(())
}

/// Replaces the file that `path` leads to only once all of `svg` is written, and keeps its permissions.
pub fn save(svg: &str, path: &Path) -> Result<()> {
    replace(svg, path).with_context(|| format!("{}: cannot write the plot", path.display()))
}

fn replace(svg: &str, path: &Path) -> io::Result<()> {
    let old = match path.metadata() {
        // A device or a pipe is written to, never replaced.
        Ok(old) if !old.is_file() => return std::fs::write(path, svg),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        old => old.ok(),
    };
    let folder = |path: &Path| path.parent().unwrap_or(path).to_owned();
    let mut path = path.to_owned();
    while let Ok(target) = path.read_link() {
        path = folder(&path).join(target);
    }
    // The crate's own ways to create and to write would name the temporary file in their errors.
    let mut file =
        tempfile::Builder::new().make_in(folder(&path), |path| File::create_new(path))?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file_mut().write_all(svg.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
