//! A text of Rust, its syntax, and edits to it.

use anyhow::{anyhow, bail, ensure, Result};
use proc_macro2::{Span, TokenStream, TokenTree};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// How deep brackets may nest. Parsing takes stack for each.
const DEEPEST_BRACKETS: usize = 2000;

/// Bytes of a text, and what replaces them.
pub type Edit = (Range<usize>, String);

pub fn insert_after(span: Span, text: impl Into<String>) -> Edit {
    let end = span.byte_range().end;
    (end..end, text.into())
}

pub struct Code {
    pub path: PathBuf,
    text: String,
    pub file: syn::File,
}

impl Code {
    pub fn decode(path: &Path, source: &[u8]) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(source);
        if malformed {
            let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
            bail!("{}:{line}: found bytes that are not text; expected UTF-8", path.display());
        }
        // The compiler does the same to CRLF, in strings too.
        let mut text = text.replace(if text.contains('\n') { "\r\n" } else { "\r" }, "\n");
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.drain(..text.find('\n').unwrap_or(text.len()));
        }
        Self::parse(path, text)
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            let at = place(path, error.span());
            anyhow!("{at}: found an unmatched bracket, quote or comment, or a character that Rust does not allow")
        })?;
        check_nesting(path, tokens.clone(), 0)?;
        let file =
            syn::parse2(tokens).map_err(|error| match error.span().byte_range().is_empty() {
                true => anyhow!("{}:{}: {error}", path.display(), text.trim_end().lines().count()),
                false => anyhow!("{}: {error}", place(path, error.span())),
            })?;
        Ok(Self { path: path.to_owned(), text, file })
    }

    pub fn place(&self, span: Span) -> String {
        place(&self.path, span)
    }

    /// The text, after `edits` that do not overlap.
    pub fn spliced(&self, mut edits: Vec<Edit>) -> String {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut done) = (String::new(), 0);
        for (range, new) in &edits {
            text.extend([&self.text[done..range.start], new]);
            done = range.end;
        }
        text + &self.text[done..]
    }

    pub fn edited(&self, edits: Vec<Edit>) -> Result<Self> {
        Self::parse(&self.path, self.spliced(edits))
    }
}

fn place(path: &Path, span: Span) -> String {
    format!("{}:{}", path.display(), span.start().line)
}

fn check_nesting(path: &Path, tokens: TokenStream, depth: usize) -> Result<()> {
    tokens.into_iter().try_for_each(|token| {
        let TokenTree::Group(group) = token else { return Ok(()) };
        ensure!(
            depth < DEEPEST_BRACKETS,
            "{}: brackets nest too deeply; expected at most {DEEPEST_BRACKETS} levels",
            place(path, group.span())
        );
        check_nesting(path, group.stream(), depth + 1)
    })
}
