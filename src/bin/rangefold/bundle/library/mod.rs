//! The library's own source, cut down to what a program uses.
//!
//! Each file is configured for the form, and taken apart into an outline of items. Those that the
//! program reaches are printed, less the branches that their constants rule out.

mod configure;
mod confined;
mod constants;
mod expand;
mod graph;
mod layout;
mod outline;
mod print;
mod reach;
mod resolve;
mod source;
mod usage;

pub use configure::Form;

use super::mentions::{collect_macros, Macros, Mentions};
use super::Program;
use anyhow::Result;
use constants::Constants;
use layout::Spacing;
use outline::Outline;
use quote::ToTokens;

/// The bytes that a strict judge takes.
const STRICT_LIMIT: usize = 50_000;
/// The bytes that many judges take.
const COMMON_LIMIT: usize = 65_536;

/// The text that follows the program's: `mod rangefold`. A plain one gives up its spaces, and then
/// its shortcuts, for the two to fit a judge's limit.
pub fn used_by(program: &Program, form: Form) -> Result<String> {
    let fits = |library: &str, limit| program.text.len() + library.len() < limit;
    let code = pruned(&program.file, form)?;
    let usual = layout::condense(&code, Spacing::Usual)?;
    if form == Form::Tuned || fits(&usual, STRICT_LIMIT) {
        return Ok(usual);
    }
    let tight = layout::condense(&code, Spacing::Tight)?;
    if fits(&tight, COMMON_LIMIT) {
        return Ok(tight);
    }
    let short = layout::condense(&pruned(&program.file, Form::Short)?, Spacing::Tight)?;
    if !fits(&short, COMMON_LIMIT) {
        return Ok(tight);
    }
    eprintln!("warning: to fit {COMMON_LIMIT} bytes the trees are slower; --tuned keeps them fast");
    Ok(short)
}

fn pruned(program: &syn::File, form: Form) -> Result<String> {
    let (tokens, mut macros) = (program.to_token_stream(), Macros::new());
    collect_macros(tokens.clone(), &mut macros);
    let mut outline = Outline::new(source::items(form)?);
    let kept = reach::from_program(&outline, program, &macros);
    Constants::new(&outline, &kept, &Mentions::of(&tokens, &macros).words()).apply(&mut outline);
    print::library(&outline, &reach::from_program(&outline, program, &macros), &macros)
}
