//! The small files in `cases/`, which have the shapes that real programs export.

use super::split;
use crate::{failure, feed, rangefold, success, text};

const FOLDER: &str = "tests/cli/profile/cases";

/// Each row has a file, options, and then an output column and its values, or what a message must say.
fn check(table: &str) {
    let table = std::fs::read_to_string(format!("{FOLDER}/{table}")).unwrap();
    assert!(table.lines().count() > 1);
    for case in table.lines().skip(1) {
        let [file, options, look_at, expected] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let output =
            feed(rangefold(&["profile", file]).args(split(options)).current_dir(FOLDER), "");
        match look_at {
            "error" => assert!(failure(output).contains(expected), "{case}"),
            "note" => assert!(
                output.status.success() && text(&output.stderr).contains(expected),
                "{case}: {output:?}"
            ),
            column => {
                let output = success(output);
                let mut rows = output.lines().map(|row| row.split(',').collect::<Vec<_>>());
                let index = rows.next().unwrap().iter().position(|name| *name == column).unwrap();
                let found: Vec<_> = rows.map(|row| row[index]).collect();
                // The tables round a float to twelve places.
                let is_near = |(a, b): (&&str, &str)| {
                    *a == b || a.parse().is_ok_and(|a: f64| format!("{a:.12}") == b)
                };
                let is_whole = found.len() == expected.split(' ').count();
                assert!(
                    is_whole && found.iter().zip(expected.split(' ')).all(is_near),
                    "{case}: {found:?}"
                );
            }
        }
    }
}

#[test]
fn exports_are_read_rightly_or_the_cause_is_named() {
    check("cases.tsv");
}

#[test]
fn an_analysts_questions_are_answered() {
    check("questions.tsv");
}

#[test]
fn a_trap_is_avoided_or_named() {
    check("traps.tsv");
}

#[test]
fn the_defaults_give_the_right_figure_or_refuse() {
    check("defaults.tsv");
}
