//! The library's own source, cut down to what a program uses.
//!
//! Each file is configured for the form, and taken apart into an outline of items. Those that the
//! program reaches are printed.

mod configure;
mod confined;
mod expand;
mod graph;
mod layout;
mod outline;
mod print;
mod reach;
mod resolve;
mod source;

pub use configure::Form;

use super::mentions::{collect_macros, Macros};
use super::Program;
use anyhow::Result;
use layout::Spacing;
use outline::Outline;

/// The bytes that a strict judge takes.
const LIMIT: usize = 50_000;

/// The text that follows the program's: `mod rangefold`. A plain one is tightly spaced if the
/// two would otherwise reach [`LIMIT`].
pub fn used_by(program: &Program, form: Form) -> Result<String> {
    let mut macros = Macros::new();
    collect_macros(program.tokens.clone(), &mut macros);
    let outline = Outline::new(source::items(form)?);
    let kept = reach::from_program(&outline, &program.tokens, &macros);
    let code = print::library(&outline, &kept, &macros)?;
    let usual = layout::condense(&code, Spacing::Usual)?;
    if form == Form::Plain && program.text.len() + usual.len() >= LIMIT {
        return layout::condense(&code, Spacing::Tight);
    }
    Ok(usual)
}
