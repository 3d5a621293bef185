use crate::kit::PROBLEMS;
use crate::{failure, run, rustc, success, text};
use std::path::Path;
use std::process::Output;

fn stress(problem: &str, options: &[&str], command: &[&str]) -> Output {
    run(&[&["stress", problem], options, &["--"], command].concat(), "")
}

/// The report of a run that must find a failure, and shrink it to a small valid input.
#[track_caller]
fn report(problem: &str, output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(text(&output.stdout).lines().count() <= 1 + 6, "{output:?}");
    success(run(&["check", problem], &output.stdout));
    text(&output.stderr).to_owned()
}

#[test]
fn each_planted_bug_is_caught_and_shrunk() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("contestant");
    rustc(
        &["--edition", "2021", "-C", "overflow-checks=off"],
        Path::new("examples/contestant.rs"),
        &program,
    );
    let program = program.to_str().unwrap();
    for (problem, bug, verdict) in [
        ("street", "max-from-zero", "answer 1 is the first that differs: expected -1, found 0"),
        ("street", "flags-ignored", "wrong answer"),
        ("variance", "overflow", "wrong answer"),
        ("variance", "divide-by-zero", "crash"),
        ("planting", "subtracted-twice", "wrong answer"),
        ("planting", "top-off-by-one", "wrong answer"),
    ] {
        let report = report(problem, stress(problem, &[], &[program, problem, bug]));
        assert!(report.contains(verdict) && report.contains("of seed 1 failed"), "{report}");
    }
}

#[test]
fn a_correct_program_passes() {
    for problem in PROBLEMS {
        assert_eq!(
            success(stress(
                problem,
                &["--runs", "40", "--size", "100000", "--ops", "2000"],
                &[env!("CARGO_BIN_EXE_rangefold"), "solve", problem]
            )),
            ""
        );
    }
}

#[test]
#[cfg(unix)]
fn inputs_grow_to_the_limits_given_and_no_further() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("inputs");
    let script = r#"tee -a "$1" | "$0" solve street"#;
    let command = ["sh", "-c", script, env!("CARGO_BIN_EXE_rangefold"), log.to_str().unwrap()];
    success(stress("street", &["--runs", "30", "--size", "3", "--ops", "20"], &command));
    let inputs = std::fs::read_to_string(log).unwrap();
    // Only a header has two numbers.
    let headers: Vec<(u64, u64)> = inputs
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter_map(|(size, ops)| Some((size.parse().ok()?, ops.parse().ok()?)))
        .collect();
    assert!(headers.iter().all(|&(size, ops)| size <= 3 && ops <= 20), "{headers:?}");
    assert_eq!((headers.len(), headers.last()), (30, Some(&(3, 20))));
}

#[test]
#[cfg(unix)]
fn output_may_start_with_a_byte_order_mark() {
    let script = r#"printf '\357\273\277'; "$0" solve street"#;
    let command = ["sh", "-c", script, env!("CARGO_BIN_EXE_rangefold")];
    success(stress("street", &["--runs", "3", "--ops", "9"], &command));
}

#[test]
fn a_missing_program_is_an_error() {
    assert!(failure(stress("street", &[], &["./no such program"])).contains("cannot run"));
}

#[test]
#[cfg(unix)]
fn a_flood_is_cut_off() {
    assert!(report("planting", stress("planting", &[], &["yes"])).contains("too much output"));
}

#[test]
#[cfg(unix)]
fn a_hang_is_killed_with_its_children() {
    // Each child would leave a file if it outlived its parent.
    let folder = tempfile::tempdir().unwrap();
    let command =
        ["sh", "-c", "(sleep 1; touch \"$0/survivor\") & wait", folder.path().to_str().unwrap()];
    assert!(report("street", stress("street", &["--timeout", "0.1"], &command)).contains("timeout"));
    std::thread::sleep(std::time::Duration::from_millis(1200));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
