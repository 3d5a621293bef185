//! Notes on what was read rightly, but may not be what was meant. Nothing here changes a number.

mod filters;
mod slurm;
mod times;

pub use filters::IdleTests;
pub use slurm::{note_cut_names, JobSteps};
pub use times::{note_signs, note_times, Signs};
