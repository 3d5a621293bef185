//! `rangefold._core`. The trees are whole classes, since a call of theirs is quicker than one of a
//! Python function. The calendar and the load get their conventions from the Python layer.

mod calendar;
mod integer;
mod load;
mod saved;
mod tree;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    const PICKLE_VERSION: u64 = crate::saved::VERSION;

    #[pymodule_export]
    use crate::calendar::{Calendar, Refusal};
    #[pymodule_export]
    use crate::load::{lanes, what_if, Profile};
    #[pymodule_export]
    use crate::saved::check_version;
    #[pymodule_export]
    use crate::tree::{DenseTree, SparseTree, Tree};
}
