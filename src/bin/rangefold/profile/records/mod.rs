//! From bytes to records: the cells that matter of each row of a file.

mod batch;
mod bed;
mod columns;
mod compression;
mod dialect;
mod filter;
mod foreign;
mod layout;
mod names;
mod parts;
mod quotes;
mod reader;
mod record;
mod sample;
mod sniff;
mod split;
mod text;

pub use batch::{Batch, Origin, Row};
pub use columns::{Role, Wanted};
pub use filter::Filtered;
pub use layout::{Layout, ENCODING, NOT_UTF8};
pub use names::SEPARATOR;
pub use parts::Parts;
pub use split::Findings;

use super::notes::Notes;
use super::options::{Options, Test};
use crate::streams::Source;
use anyhow::{Context, Result};
use compression::Stream;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use quotes::Quotes;
use split::Splitter;
use std::path::Path;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

/// A file whose layout is known, and whose rows are yet to be read.
pub struct File {
    pub name: String,
    pub layout: Layout,
    /// Unless every line is to count.
    pub parts: Option<Parts>,
    quotes: Option<Quotes>,
    text: Stream,
    tests: Vec<Test>,
}

impl File {
    pub fn open(
        path: &Path,
        wanted: &Wanted,
        options: &Options,
        progress: &ProgressBar,
    ) -> Result<Self> {
        let Source { name, bytes } = Source::open(path)?;
        show_reading(progress, path)?;
        let found = text::open(Box::new(progress.wrap_read(bytes)), options.encoding)
            .and_then(|(head, text)| Ok((sniff::layout(&head, &name, wanted, options)?, text)));
        let (layout, text) = found.with_context(|| name.clone())?;
        let (parts, quotes) = (Parts::new(&layout), Quotes::new(&name, options));
        Ok(Self {
            name,
            layout,
            parts,
            quotes,
            text,
            tests: options.tests[..wanted.tested.len()].to_vec(),
        })
    }

    /// Gives `take` all the rows.
    pub fn read(
        self,
        notes: &mut Notes,
        mut take: impl FnMut(&Batch) -> Result<()>,
    ) -> Result<Findings> {
        // One thread splits the text while this one interprets it. On an error it is left behind,
        // since it may be waiting on a pipe.
        let (Self { name, layout, parts, quotes, text, tests }, (sender, batches)) =
            (self, sync_channel(4));
        let splitter = std::thread::spawn(move || {
            Splitter::new(layout, text, tests, parts, quotes)
                .run(|batch| sender.send(batch).is_ok())
        });
        batches.iter().try_for_each(|batch| take(&batch))?;
        let outcome = splitter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(outcome.context(name.clone())?.finish(&name, notes))
    }
}

/// Only an input that may take long gets a progress line.
fn show_reading(progress: &ProgressBar, path: &Path) -> Result<()> {
    const LONG: u64 = 16 << 20;
    let len = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let template = match len {
        Some(..=LONG) => return Ok(()),
        Some(_) => "{msg} {wide_bar} {bytes}/{total_bytes}",
        None => "{msg} {spinner} {bytes}",
    };
    progress.set_style(ProgressStyle::with_template(template)?);
    progress.set_length(len.unwrap_or_default());
    progress.set_position(0);
    progress.set_message("reading");
    progress.set_draw_target(ProgressDrawTarget::stderr());
    progress.enable_steady_tick(Duration::from_millis(200));
    Ok(())
}
