use crate::{failure, feed, rangefold, run, success, text, utf16};
use std::fs;

const SAMPLES: [(&str, &str); 4] = [
    ("street", "samples/street-1"),
    ("variance", "samples/variance-1"),
    ("variance", "samples/variance-2"),
    ("planting", "samples/planting-1"),
];

fn sample(stem: &str, extension: &str) -> String {
    fs::read_to_string(format!("{stem}.{extension}")).unwrap()
}

#[test]
fn answers_the_samples_from_a_file_or_standard_input_on_every_path() {
    for (problem, stem) in SAMPLES {
        let (input, expected) = (sample(stem, "in"), sample(stem, "out"));
        assert_eq!(success(run(&["solve", problem, &format!("{stem}.in")], "")), expected);
        assert_eq!(success(run(&["solve", problem, "-"], &input)), expected);
        for path in ["portable", "avx2", "avx512"] {
            assert_eq!(
                success(feed(rangefold(&["solve", problem]).env("RANGEFOLD_SIMD", path), &input)),
                expected
            );
        }
    }
}

#[test]
fn reads_files_as_people_save_them() {
    let negative = ("street", "3 2\n3 1 3 -7\n2 1 2\n".to_owned(), "-7\n".to_owned());
    let samples = SAMPLES.map(|(problem, stem)| (problem, sample(stem, "in"), sample(stem, "out")));
    for (problem, clean, expected) in samples.into_iter().chain([negative]) {
        let replacements = [
            ("\n", "\r\n"),
            ("\n", "\r"),
            ("\n", "\n\n \n"),
            ("\n", " "),
            (" ", "\t"),
            (" ", "   "),
            (" ", "\u{a0}"),
            (" ", "\u{3000}"),
            ("-", "\u{2212}"),
            ("\n", "\n+"),
            ("\n", "\n000000000000000000000"),
        ];
        let mut forms =
            replacements.map(|(old, new)| clean.trim_end().replace(old, new).into_bytes()).to_vec();
        forms.extend(
            [
                format!("\u{feff}{clean}"),
                format!("\n\n{clean}\u{1a}"),
                format!("{}\u{1a}", clean.trim_end()),
            ]
            .map(String::into_bytes),
        );
        forms.extend([
            utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(&clean, u16::to_be_bytes),
        ]);
        for form in forms {
            assert_eq!(
                success(run(&["solve", problem], &form)),
                expected,
                "{}",
                form.escape_ascii()
            );
        }
    }
}

#[test]
fn names_the_line_and_the_cause() {
    let long_word = "9".repeat(40_000);
    for (problem, input, line, cause) in [
        ("street", "", 1, "the input is empty"),
        ("planting", " \n", 2, "the input is empty"),
        ("street", "5", 1, "ends inside the header"),
        ("street", "5 1\n2 one 2\n", 2, "expected an integer, found \"one\""),
        ("street", "5 1\r\r3 1 2 1.5\r", 3, "found \"1.5\""),
        ("street", "5 1\n2 \x1b[31m 2\n", 2, "found \"\\u{1b}[31m\""),
        ("street", "5\0 \x001\0", 1, "binary data or UTF-16; save it as UTF-8"),
        ("street", "5 1\n1 1 9223372036854775808\n", 2, "9223372036854775808 is too large"),
        ("street", &long_word, 1, "limit of 32 KiB"),
        ("street", "5 1\n4 1 2\n", 2, "unknown operation 4; expected 1, 2 or 3"),
        ("street", "5 1\r\n2 3 2\r\n", 2, "l is 3 and r is 2"),
        ("street", "5 1\n2 1 6\n", 2, "position 6 is outside 1..5"),
        ("street", "5 1\n1 0 6\n", 2, "position 0 is outside 1..5"),
        ("street", "5 1\n2 -1 3\n", 2, "l is -1"),
        (
            "street",
            "5 100000000\n2 1 5\n2 1",
            3,
            "ends before operation 2 of 100000000 is complete",
        ),
        ("street", "5 1\n2 1 5\n\n2 1 5\n", 4, "found 2 after the last operation"),
        ("street", "5 1\n2 1 5\nend\n", 3, "found \"end\""),
        ("street", "1000000000000000001 0", 1, "the limit is 10^18"),
        ("street", "5 100000001", 1, "the limit is 10^8"),
        ("street", "5 3\n3 1 2 9223372036854775807\n2 1 5\n3 2 3 1\n", 4, "would overflow"),
        ("street", "5 2\n3 1 2 -9223372036854775808\n1 1 0\n", 3, "would overflow"),
        ("variance", "5 1\n3 1 2\n", 2, "unknown operation 3; expected 1 or 2"),
        ("variance", "998244353 1\n2 1 998244353\n", 2, "the limit is 998244352, because"),
        ("planting", "1\n0\n", 2, "unknown operation 0"),
        ("planting", "1\n1 2 1 1\n", 2, "node 2 does not exist: that label has not been given out"),
        ("planting", "3\n1 1 2 1\n2 2\n2 3\n", 4, "node 3 does not exist: it was already pruned"),
        ("planting", "2\n3\n2 1\n", 3, "it is the root"),
        ("planting", "1\n1 1 0 1\n", 2, "l and k must each be at least 1"),
        ("planting", "1\n1 1 1 0\n", 2, "l and k must each be at least 1"),
        ("planting", "1\n1 1 1000000000 1000000000\n", 2, "the limit of 10^18"),
    ] {
        let message = failure(run(&["solve", problem], input));
        assert!(
            message.starts_with(&format!("error: <stdin>:{line}: ")) && message.contains(cause),
            "{message}"
        );
        assert!(!message.contains("P4970"), "{message}");
    }
}

#[test]
fn names_a_file_that_cannot_be_read() {
    assert!(failure(run(&["solve", "street", "absent.in"], ""))
        .starts_with("error: absent.in: cannot open"));
    assert!(failure(run(&["solve", "street", "samples"], "")).starts_with("error: samples:"));
    assert!(failure(run(&["solve", "planting", "samples/street-1.in"], ""))
        .starts_with("error: samples/street-1.in:1: "));
}

#[test]
fn recognises_the_other_street_problem() {
    for (size, value) in [(4, "7 "), (5, "2 "), (50_000, "900 ")] {
        let input = format!("{size} 2\n{}\n2 1 3\n", value.repeat(size));
        assert!(failure(run(&["solve", "street"], input)).contains("looks like Luogu P4970"));
    }
}

#[test]
fn wrong_arguments_exit_2() {
    for arguments in [&[][..], &["solve"], &["solve", "avenue"], &["solve", "street", "a", "b"]] {
        assert_eq!(run(arguments, "").status.code(), Some(2));
    }
}

#[test]
fn each_example_in_the_help_gives_the_answers_shown() {
    for problem in ["street", "variance", "planting"] {
        let help = success(run(&["solve", problem, "--help"], ""));
        let (input, rest) = help.split_once("printf '").unwrap().1.split_once('\'').unwrap();
        let shown = rest.lines().skip(1).map(str::trim).filter(|line| !line.is_empty());
        assert!(success(run(&["solve", problem], input.replace("\\n", "\n"))).lines().eq(shown));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = feed(
        rangefold(&["solve", "planting"]).stdout(writer),
        format!("100000{}", " 3".repeat(100_000)),
    );
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::create("/dev/full").unwrap();
    assert!(failure(feed(rangefold(&["solve", "planting"]).stdout(full), "1 3"))
        .contains("cannot write the output"));
}
