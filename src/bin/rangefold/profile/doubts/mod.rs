//! Notes on what was read rightly, but may not be what was meant. Nothing here changes a number.

mod filters;
mod slurm;

pub use filters::IdleTests;
pub use slurm::note_cut_names;
