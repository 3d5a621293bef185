//! What `bundle` and `export` make of the library.

use crate::kit::{shapes, PROBLEMS};
use crate::{feed, run, rustc, success, text};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Compiles `source` with no warnings, and returns a function from its input to its output.
pub fn compile(source: &str, edition: &str) -> impl Fn(&str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bundled.rs");
    fs::write(&path, source).unwrap();
    rustc(&["--edition", edition, "-D", "warnings"], &path, &folder.path().join("bundled"));
    move |input| {
        let mut program = Command::new(folder.path().join("bundled"));
        success(feed(program.stdin(Stdio::piped()).stdout(Stdio::piped()), input))
    }
}

#[track_caller]
fn assert_plain(source: &str) {
    let library = source.split_once("\nmod rangefold").unwrap().1;
    for line in library.lines() {
        let banned = ["//", "arch", "extern", "env::", "test", "#[cfg"];
        let line = line.replace("search", "").replace("Search", "").replace("greatest", "");
        assert!(!banned.iter().any(|word| line.contains(word)), "{line}");
    }
    assert_eq!(library.lines().find(|line| line.chars().count() > 120), None);
}

#[test]
fn a_program_may_name_the_library_in_any_way() {
    let plain = success(run(&["bundle", "tests/cli/program/main.rs"], ""));
    assert_plain(&plain);
    assert!(plain
        .contains("\n    let   rangefold = r::SparseTree::new(r::int::Sum, 1 << 40, 1); // Laid"));
    assert_eq!(compile(&plain, "2024")(""), "rangefold::ran\n");
}

#[test]
fn the_tuned_form_adds_avx2_alone() {
    let tuned = success(run(&["bundle", "tests/cli/program/main.rs", "--tuned"], ""));
    assert!(tuned.len() < 400_000 && tuned.contains("_mm256_") && !tuned.contains("_mm512_"));
    assert_eq!(compile(&tuned, "2021")(""), "rangefold::ran\n");
}

#[test]
fn bundled_examples_give_their_answers() {
    for (example, input, answers) in [
        ("range_add_range_min", "3 3  4 1 7  1 0 3  0 1 2 9  1 0 3", "1\n4\n"),
        ("range_affine_range_sum_large_array", "1000000000 2  0 5 9 2 3  1 0 7", "6\n"),
        ("range_kth_smallest", "5 2  3 9 1 9 4  0 5 2  1 4 0", "4\n1\n"),
    ] {
        let source = success(run(&["bundle", &format!("examples/{example}.rs")], ""));
        assert_eq!(compile(&source, "2021")(input), answers);
    }
}

#[test]
fn a_program_of_both_trees_and_four_algebras_gives_its_answers() {
    let source = success(run(&["bundle", "tests/cli/program/contest.rs"], ""));
    assert_plain(&source);
    let (input, answers) = contest_case(3000, 6000);
    assert_eq!(compile(&source, "2024")(&input), answers);
}

/// An input of `contest.rs`, and its answers, found with arrays.
fn contest_case(len: usize, operations: usize) -> (String, String) {
    const MODULUS: i64 = 998_244_353;
    let mut random = fastrand::Rng::with_seed(1);
    let mut heights: Vec<_> = (0..len).map(|_| random.i64(0..3)).collect();
    let (mut stock, mut prices, mut lamps) = (heights.clone(), vec![1; len], vec![false; len]);
    let (mut input, mut answers) = (format!("{len} {operations}"), Vec::new());
    input.extend(heights.iter().map(|height| format!(" {height}")));
    for _ in 0..operations {
        let (kind, l, x) = (random.u8(0..7), random.usize(0..len), random.i64(0..9));
        let longest = if random.u8(0..50) == 0 { len } else { 30 };
        let r = random.usize(l + 1..=len.min(l + longest));
        input += &format!(" {kind} {l} {r} {x}");
        match kind {
            0 => heights[l..r].iter_mut().chain(&mut stock[l..r]).for_each(|value| *value += x),
            1 => {
                heights[l] = x;
                stock[l..r].fill(x);
            }
            2 => prices[l..r].iter_mut().for_each(|price| *price = (*price * x + 1) % MODULUS),
            3 => lamps[l..r].iter_mut().for_each(|lit| *lit ^= true),
            4 => answers.extend([
                *heights[l..r].iter().min().unwrap(),
                heights.iter().position(|&height| height > x).map_or(-1, |at| at as i64),
                stock[l..r].iter().sum(),
            ]),
            5 => answers.push(prices[l..r].iter().sum::<i64>() % MODULUS),
            _ => answers.push(stock[l]),
        }
    }
    answers.insert(0, lamps.split(|lit| !lit).map(<[_]>::len).max().unwrap() as i64);
    (input, answers.iter().map(|answer| format!("{answer}\n")).collect())
}

/// The core becomes one module, in which its names and its traits' methods must not clash.
#[test]
fn the_whole_library_compiles_as_a_bundle() {
    let (mut folders, mut words) = (vec![PathBuf::from("src")], BTreeSet::new());
    while let Some(path) = folders.pop() {
        if path.is_file() {
            let code = fs::read_to_string(path).unwrap();
            let all = code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            words
                .extend(all.filter(|word| word.starts_with(char::is_alphabetic)).map(String::from));
        } else if !path.ends_with("bin") {
            folders.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        }
    }
    words.retain(|word| !["rangefold", "include", "include_str"].contains(&&word[..]));
    let calls: String = words.iter().map(|word| format!("_::{word} ")).collect();
    let program = format!("#[cfg(any())] unused! {{ {calls} }} fn main() {{}}");
    let source = success(run(&["bundle", "-"], program));
    assert!(source.contains("fn sink") && source.contains("fn copy_from"));
    assert_eq!(compile(&source, "2021")(""), "");
}

#[test]
fn what_nothing_reaches_is_left_out() {
    let bundled = |call: &str| {
        let program = format!(
            "fn main() {{ rangefold::DenseTree::new(rangefold::int::MinMax, 1, 0).{call}; }}"
        );
        success(run(&["bundle", "-"], program))
    };
    let (reading, searching) = (bundled("fold(..)"), bundled("rsearch(.., |_| true)"));
    assert!(searching.contains("fn rsearch") && searching.contains("fn bisect"));
    for absent in [
        "fn rsearch",
        "fn bisect",
        "fn dense_kernel",
        "fn sink_into_leaf",
        "fn fold_between",
        "SparseTree",
        "Moments",
        "mod simd",
        "mod problems",
    ] {
        assert!(!reading.contains(absent), "{absent}");
    }
}

#[test]
fn a_program_of_one_tree_fits_a_judge() {
    let program = |tree: &str, algebra: &str, calls: &str| {
        let start =
            format!("use rangefold::*; fn main() {{ let mut tree = {tree}::new({algebra}, 9, 0);");
        format!(
            "{:<3000}",
            format!("{start} tree.update(..4, todo!()); tree.fold(..); {calls} }} //")
        ) + "."
    };
    let more =
        "tree.set(1, 2); tree.fill(2.., 3); tree.search(.., |_| true); tree.rsearch(.., |_| true);
                tree.push(1); tree.truncate(4); tree.iter(); let all = vec![tree.clone()];";
    for algebra in ["int::MinMax", "int::Sum", "int::Moments", "int::Clamp", "modular::Sum::new(7)"]
    {
        let sparse = (algebra != "int::Clamp").then(|| program("SparseTree", algebra, ""));
        for program in sparse.into_iter().chain([program("DenseTree", algebra, more)]) {
            let output = run(&["bundle", "-"], &program);
            assert_eq!(text(&output.stderr), "", "{program}");
            assert!(success(output).len() < 65_536);
        }
    }
}

#[test]
fn a_plain_bundle_that_is_too_long_for_a_judge_gets_a_warning() {
    let bundle = |padding: usize, flags: &[&str]| {
        let program = format!("fn main() {{}} //{}", "x".repeat(padding));
        run(&[&["bundle", "-"], flags].concat(), program)
    };
    let room = 65_535 - (bundle(60_000, &[]).stdout.len() - 60_000);
    assert_eq!(text(&bundle(room, &[]).stderr), "");
    assert_eq!(text(&bundle(room + 1, &["--tuned"]).stderr), "");
    let over = bundle(room + 1, &[]);
    let warning = "warning: the bundle has 65536 bytes, and many judges want fewer than 65536\n";
    assert_eq!(text(&over.stderr), warning);
    assert_eq!(success(over).len(), 65_536);
}

/// Inputs at the limits of `solve`, which are wider than the statement's.
fn extreme(problem: &str) -> &str {
    match problem {
        "street" => {
            "1000000000000000000 7  3 1 1000000000000000000 9223372036854775807  2 5 9  1 7 -1  2 1 9
             1 7 -1  3 1 1000000000000000000 -9223372036854775808  2 +1 01000000000000000000"
        }
        "variance" => {
            "1000000000000000000 4  1 2 999999999999999999 -9223372036854775808  2 1 3  2 7 7
             2 999999999999999990 1000000000000000000"
        }
        _ => "5  1 1 1 999999999999999997  3  1 2 2 1  2 2  3",
    }
}

fn assert_answers_as_solve_does(problem: &str, program: impl Fn(&str) -> String) {
    let generated = shapes(problem).into_iter().map(|shape| {
        success(run(&["gen", problem, "--shape", &shape, "--size", "100000", "--ops", "2000"], ""))
    });
    for input in generated.chain([extreme(problem).to_owned()]) {
        assert_eq!(program(&input), success(run(&["solve", problem], input)));
    }
}

#[test]
fn each_export_is_small_and_answers_as_solve_does() {
    for problem in PROBLEMS {
        let source = success(run(&["export", problem], ""));
        assert!(source.len() < 50_000, "{problem}: {} bytes", source.len());
        assert_plain(&source);
        assert_answers_as_solve_does(problem, compile(&source, "2021"));
    }
}

#[test]
fn each_tuned_export_fits_a_judge_and_answers_as_solve_does() {
    for problem in PROBLEMS {
        let source = success(run(&["export", problem, "--tuned"], ""));
        assert!(source.len() < 65_536, "{problem}: {} bytes", source.len());
        assert_answers_as_solve_does(problem, compile(&source, "2024"));
    }
}
