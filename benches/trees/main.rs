//! The trees beside their peers, as a Markdown table.
//!
//! `cargo bench --bench trees -- [WORD...] [--huge]` runs the rows whose names hold every word.
//! `--huge` adds the row in which the peer takes several gigabytes.

mod beats;
mod clamps;
mod dense;
mod ours;
mod own;
mod peers;
mod race;
mod sparse;

use race::{Pattern, Races};

fn main() {
    let races = &Races::from_arguments();
    for exponent in [3, 5, 7] {
        dense::min_max(races, &format!("10^{exponent}"), 10u64.pow(exponent), Pattern::Random);
    }
    dense::min_max(races, "10^5, amounts under 10^3", 100_000, Pattern::Gentle);
    dense::min_max(races, "10^5, short ranges", 100_000, Pattern::Short);
    dense::min_max(races, "10^5, ascending", 100_000, Pattern::Ascending);
    dense::sums(races);
    own::rows(races);
    clamps::rows(races);
    dense::methods(races);
    sparse::min_max(races, "10^5 operations", 100_000, Pattern::Random);
    if races.huge {
        sparse::min_max(races, "10^6 operations", 1_000_000, Pattern::Random);
    }
    sparse::min_max(races, "short ranges", 100_000, Pattern::Short);
    sparse::min_max(races, "ascending", 100_000, Pattern::Ascending);
    sparse::own(races);
    sparse::methods(races);
}
