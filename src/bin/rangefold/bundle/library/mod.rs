//! The library's own source, cut down to what a program uses.
//!
//! Each file is configured for the form, and taken apart into an outline of items. Those that the
//! program reaches are printed, less the branches that their constants rule out.

mod configure;
mod constants;
mod expand;
mod graph;
mod layout;
mod outline;
mod print;
mod reach;
mod resolve;
mod source;

pub use configure::Form;

use super::mentions::{macros_in, Mentions};
use super::Program;
use anyhow::Result;
use constants::Constants;
use layout::Spacing;
use outline::Outline;
use quote::ToTokens;

/// The bytes that a strict judge takes.
const STRICT_LIMIT: usize = 50_000;

/// The text that follows the program's: `mod rangefold`. A plain one gives up its spaces, for the
/// two to fit a judge's limit.
pub fn used_by(program: &Program, form: Form) -> Result<String> {
    let code = pruned(&program.file, form)?;
    let usual = layout::condense(&code, Spacing::Usual)?;
    if form == Form::Tuned || program.text.len() + usual.len() < STRICT_LIMIT {
        return Ok(usual);
    }
    layout::condense(&code, Spacing::Tight)
}

fn pruned(program: &syn::File, form: Form) -> Result<String> {
    let tokens = program.to_token_stream();
    let macros = macros_in(tokens.clone());
    let words = Mentions::of(&tokens, &macros).words();
    let mut outline = Outline::new(source::items(form)?);
    // The form settles some constants, and what is left out after that settles more.
    let mut kept = vec![true; outline.parts.len()];
    for _ in 0..2 {
        Constants::new(&outline, &kept, &words).apply(&mut outline);
        kept = reach::from_program(&outline, program, &macros);
    }
    print::library(&outline, &kept, &macros)
}
