//! Checks of small tables that are written on one line.

use super::profile;
use crate::{failure, success, text};

/// Each case has options, a table whose rows end in `;`, and the values of `columns` in the output.
#[track_caller]
pub fn assert_gives(columns: &[&str], cases: &[(&str, &str, &str)]) {
    for (options, table, expected) in cases {
        let output = success(profile(options, table.replace("; ", "\n")));
        let mut rows = output.lines().map(|row| row.split(',').collect::<Vec<_>>());
        let header = rows.next().unwrap();
        let place = |name: &&str| header.iter().position(|other| other == name).unwrap();
        let found: Vec<_> =
            rows.flat_map(|row| columns.iter().map(move |name| row[place(name)])).collect();
        assert_eq!(found.join(" "), *expected, "{options} on {table}");
    }
}

#[track_caller]
pub fn assert_refused(cases: &[(&str, &str, &str)]) {
    for (options, table, expected) in cases {
        let error = failure(profile(options, table.replace("; ", "\n")));
        assert!(error.contains(expected), "{options} on {table}: {error}");
    }
}

/// An empty text stands for no note at all.
#[track_caller]
pub fn assert_noted(cases: &[(&str, &str, &str)]) {
    for (options, table, expected) in cases {
        let output = profile(options, table.replace("; ", "\n"));
        let notes = text(&output.stderr);
        assert!(output.status.success(), "{options} on {table}: {notes}");
        assert!(
            notes.contains(expected) && notes.is_empty() == expected.is_empty(),
            "{options} on {table}: {notes}"
        );
    }
}
