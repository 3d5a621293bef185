//! What `sacct` prints that makes two names one.

use crate::profile::notes::Notes;
use rangefold::profile::front::quoted;

/// `names` group rows or tell them apart. Each comes with the width of its column.
pub fn note_cut_names<'a>(mut names: impl Iterator<Item = (&'a str, usize)>, notes: &mut Notes) {
    if let Some((name, _)) = names.find(|(name, width)| name.ends_with('+') && name.len() >= *width)
    {
        notes.add(format_args!(
            "the name {} fills its column and ends in +, so it may be several names cut short; for whole ones, run sacct with -P",
            quoted(name)
        ));
    }
}
