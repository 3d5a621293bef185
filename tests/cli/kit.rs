//! `gen`, `check`, `--explain` and `completions`.

use crate::{failure, run, success, text};

pub const PROBLEMS: [&str; 3] = ["street", "variance", "planting"];

pub fn shapes(problem: &str) -> Vec<String> {
    let help = success(run(&["gen", "--help"], ""));
    let list = help.split_once(&format!("Shapes of {problem}:\n")).unwrap().1;
    list.lines().map_while(|line| Some(line.split_whitespace().next()?.to_owned())).collect()
}

#[test]
fn every_generated_input_is_valid_at_its_own_limits() {
    for problem in PROBLEMS {
        for shape in shapes(problem) {
            for (size, ops) in [
                ("1", "1"),
                ("1", "9"),
                ("2", "2"),
                ("7", "60"),
                ("3000", "3000"),
                ("1000000", "20000"),
            ] {
                let input = success(run(
                    &["gen", problem, "--shape", &shape, "--size", size, "--ops", ops],
                    "",
                ));
                assert_eq!((input.lines().count() - 1).to_string(), ops);
                success(run(&["check", problem, "--size", size, "--ops", ops], input));
            }
            // A variance over so long a range takes seconds. With an operation missing none is
            // worked out, and any fault in the first would be reported before that.
            let size = "1000000000000000000";
            let input = success(run(
                &["gen", problem, "--shape", &shape, "--size", size, "--ops", "1"],
                "",
            ));
            let message =
                failure(run(&["check", problem, "--size", size], input.replacen("1\n", "2\n", 1)));
            assert!(message.ends_with(":3: the input ends before operation 2 of 2"), "{message}");
        }
    }
    assert_eq!(run(&["gen", "street", "--shape", "deep"], "").status.code(), Some(2));
}

/// These bytes are promised for every release: a change here is a fault in `gen`, not in the test.
#[test]
fn the_same_arguments_print_the_same_bytes() {
    let hashes = PROBLEMS.map(|problem| {
        let inputs = shapes(problem).into_iter().map(|shape| {
            success(run(&["gen", problem, "--shape", &shape, "--seed", "7", "--ops", "500"], ""))
        });
        inputs
            .flat_map(String::into_bytes)
            .fold(0u64, |hash, byte| hash.wrapping_mul(1_099_511_628_211) ^ u64::from(byte))
    });
    assert_eq!(
        hashes,
        [6_134_629_218_813_158_500, 17_398_629_877_251_552_067, 8_978_482_019_026_787_530]
    );
}

#[test]
fn check_names_the_first_line_at_fault() {
    for (problem, input, line, cause) in [
        ("street", "", 1, "empty"),
        ("street", "100001 1\n2 1 1\n", 1, "n is 100001; expected 1 to 100000"),
        ("street", "5 100001\n", 1, "the operation count is 100001"),
        ("street", "5 0\n", 1, "the operation count is 0"),
        ("street", "5 1 2 1 1\n", 1, "expected a header"),
        ("street", "\u{feff}5 1\n2 1 1\n", 1, "byte-order mark"),
        ("street", "5 1\r\n2 1 1\r\n", 1, "found a CR"),
        ("street", "5 1\n2 1 1", 2, "must end in a newline"),
        ("street", "5 1\n2  1 1\n", 2, "single spaces"),
        ("street", "5 1\n2 1 1 \n", 2, "single spaces"),
        ("street", "5 1\n2 01 1\n", 2, "found \"01\""),
        ("street", "5 1\n1 1 -0\n", 2, "found \"-0\""),
        ("street", "5 2\n2 1 1 2 1 1\n", 2, "takes 2 numbers"),
        ("street", "5 2\n\n2 1 1\n", 2, "blank"),
        ("street", "5 2\n2 1 1\n", 3, "ends before operation 2"),
        ("street", "5 1\n2 1 1\n\n", 3, "expected the input to end"),
        ("street", "5 1\n1 1 1000000001\n", 2, "val is 1000000001"),
        ("street", "5 2\n2 1 6\nx\n", 2, "position 6 is outside"),
        ("variance", "5 1\n1 1 2 998244353\n", 2, "a is 998244353"),
        ("variance", "5 1\n3 1 2\n", 2, "unknown operation 3"),
        ("planting", "3\n1 1 2 1\n2 2\n2 3\n", 4, "already pruned"),
        ("planting", "1\n1 1 1000000000000000000 1\n", 2, "labels would pass"),
    ] {
        let message = failure(run(&["check", problem], input));
        assert!(
            message.starts_with(&format!("error: <stdin>:{line}: ")) && message.contains(cause),
            "{message}"
        );
        assert_eq!(run(&["check", problem, "--kattis"], input).status.code(), Some(43));
    }
    for problem in PROBLEMS {
        let output = run(&["check", problem, &format!("samples/{problem}-1.in"), "--kattis"], "");
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(42), ""));
    }
    success(run(&["check", "street", "--size", "100001"], "100001 1\n2 1 1\n"));
}

#[test]
fn explain_gives_each_answers_reason() {
    let explain = |problem, input: &str| success(run(&["solve", problem, "--explain"], input));
    assert_eq!(
        explain("street", "5 4\r\n3 2 5 10 1 3 5 2 1 5 2 1 2"),
        "-5 # position 3: the largest flagged energy in 1..5\n10 # position 2: the largest energy, with no flag in 1..2\n"
    );
    assert_eq!(
        explain("street", "3 2 1 3 0 2 1 3"),
        "0 # position 3: the largest flagged energy in 1..3\n"
    );
    assert_eq!(explain("variance", "4 2 1 2 4 1 2 1 3"), "388206138 # length 3, sum 2, sum of squares 2 (mod 998244353); values [0, 1, 1]; exactly 13/18\n");
    assert!(explain("variance", "2 2 1 1 1 -4 2 1 2").ends_with("values [-4, 0]; exactly 4\n"));
    for input in ["13 1 2 1 13", "2 2 1 1 1 1000000 2 1 2", "2 2 1 1 1 998244354 2 1 2"] {
        assert!(explain("variance", input).ends_with("(mod 998244353)\n"));
    }
    assert!(explain("planting", "3 1 1 3 1 1 2 2 1 3").starts_with("2 # depth 2 is the shallowest"));
    assert!(failure(run(&["solve", "planting", "--explain"], "1\n2 1\n"))
        .starts_with("error: <stdin>:2: "));
}

#[test]
fn check_reports_on_each_of_several_files() {
    let check =
        |more: &[&str]| run(&[&["check", "street", "samples/street-1.in"], more].concat(), "");
    success(check(&["samples/street-1.in"]));
    let output = check(&["samples/planting-1.in", "absent.in", "-", "samples/street-1.in"]);
    let places: Vec<_> =
        text(&output.stderr).lines().flat_map(|line| line.split(' ').nth(1)).collect();
    assert_eq!(places, ["samples/planting-1.in:1:", "absent.in:", "<stdin>:1:"]);
    assert_eq!(output.status.code(), Some(1));
    for (other, status) in [("samples/street-1.in", 42), ("-", 43), ("absent.in", 1)] {
        assert_eq!(check(&[other, "--kattis"]).status.code(), Some(status));
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(success(run(&["completions", shell], "")).contains("date-order"));
    }
}
