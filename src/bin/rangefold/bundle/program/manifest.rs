//! The `Cargo.toml` of the program's package.

use super::modules::Files;
use anyhow::{anyhow, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use toml::{Table, Value};

pub struct Manifest {
    pub folder: PathBuf,
    tables: Table,
}

impl Manifest {
    /// The nearest one above `program`.
    pub fn above(program: &Path, files: Files) -> Result<Option<Self>> {
        let mut folder = program.parent().unwrap_or(program).to_owned();
        for _ in std::path::absolute(program)?.ancestors().skip(1) {
            let path = folder.join("Cargo.toml");
            if let Ok(source) = files(&path) {
                let tables = toml::from_slice(&source).map_err(|error| {
                    let before = &source[..error.span().map_or(0, |span| span.start)];
                    let line = before.split(|&byte| byte == b'\n').count();
                    anyhow!("{}:{line}: {}", path.display(), error.message())
                })?;
                return Ok(Some(Self { folder, tables }));
            }
            match folder.file_name() {
                Some(_) => drop(folder.pop()),
                None => folder.push(".."),
            }
        }
        Ok(None)
    }

    pub fn setting(&self, table: &str, key: &str) -> Option<&str> {
        self.tables.get(table)?.get(key)?.as_str()
    }

    /// The features that `cargo build` turns on: `default`, and all that it leads to.
    pub fn default_features(&self) -> BTreeSet<&str> {
        let listed = |name: &str| self.tables.get("features")?.get(name)?.as_array();
        let (mut on, mut due) =
            (BTreeSet::new(), Vec::from_iter(listed("default").map(|_| "default")));
        while let Some(entry) = due.pop() {
            // `crate/feature` turns on an optional crate's own feature; `crate?/feature` does not.
            let name = match entry.split_once('/') {
                Some((name, _))
                    if self.is_optional(name) && (listed(name).is_some() || !self.hides(name)) =>
                {
                    name
                }
                Some(_) => continue,
                None => entry,
            };
            if on.insert(name) {
                due.extend(listed(name).into_iter().flatten().filter_map(Value::as_str));
            }
        }
        on
    }

    fn is_optional(&self, dependency: &str) -> bool {
        let targets = self.tables.get("target").and_then(Value::as_table).into_iter().flatten();
        let mut sections =
            targets.filter_map(|(_, target)| target.as_table()).chain([&self.tables]);
        sections.any(|section| {
            let optional =
                |kind: &str| section.get(kind)?.get(dependency)?.get("optional")?.as_bool();
            ["dependencies", "build-dependencies"].map(optional).contains(&Some(true))
        })
    }

    /// Whether `dep:` names the dependency, which then has no feature of its own name.
    fn hides(&self, dependency: &str) -> bool {
        let features = self.tables.get("features").and_then(Value::as_table).into_iter().flatten();
        let mut entries = features.filter_map(|(_, listed)| listed.as_array()).flatten();
        entries.any(|entry| {
            entry.as_str().and_then(|entry| entry.strip_prefix("dep:")) == Some(dependency)
        })
    }
}
