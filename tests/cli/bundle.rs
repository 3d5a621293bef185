//! `bundle` and `export`.

use crate::kit::{shapes, PROBLEMS};
use crate::{failure, feed, rangefold, run, rustc, success, text, utf16};
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

/// Compiles `source` with no warnings, and returns a function from its input to its output.
fn compile(source: &str, edition: &str) -> impl Fn(&str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bundled.rs");
    fs::write(&path, source).unwrap();
    rustc(&["--edition", edition, "-D", "warnings"], &path, &folder.path().join("bundled"));
    move |input| {
        let mut program = Command::new(folder.path().join("bundled"));
        success(feed(program.stdin(Stdio::piped()).stdout(Stdio::piped()), input))
    }
}

/// Bundles `main.rs` in a folder of `files`.
fn bundle(files: &[(&str, &[u8])]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    feed(rangefold(&["bundle", "main.rs"]).current_dir(&folder), "")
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
    assert!(source.contains("fn apply_sinking") && source.contains("fn copy_from"));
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
        "Sink",
        "SparseTree",
        "Moments",
        "mod simd",
        "mod problems",
    ] {
        assert!(!reading.contains(absent), "{absent}");
    }
}

#[test]
fn a_tree_that_is_only_called_loses_its_standard_traits() {
    let bundled = |more: &str| {
        let program = format!(
            "use rangefold::{{int::Sum, DenseTree, SparseTree}};
             fn main() {{ let mut a = DenseTree::new(Sum, 1, 0); let b = SparseTree::new(Sum, 1, 0); {more} }}
             fn takes(_: u8, tree: &mut DenseTree<Sum>) {{ tree.set(0, 2) }}"
        );
        success(run(&["bundle", "-"], program))
    };
    // Each lets both trees escape, in different ways.
    for more in [
        "a == a; b.clone();",
        "a.resize(2, 0); b.append(Default::default());",
        r#"f(&mut a); print!("{b:?}");"#,
        "takes(0, &mut Default::default()); let c: SparseTree<Sum>;",
        "let c = Default::default(); takes(0, c); trait Any { fn len(self) {} } b.len();",
        "let c = takes; macro_rules! first { ($b:ident $($c:tt)*) => { $b == $b } } first!(b.len());",
    ] {
        let source = bundled(more);
        assert!(source.contains("PartialEq for DenseTree"), "{more}");
        assert!(source.contains("PartialEq for SparseTree"), "{more}");
    }

    // Every method must compile without those traits, but `resize`, which is seen to call `extend`.
    let mut calls = String::new();
    for (tree, file) in
        [("a", "methods"), ("a", "dense"), ("b", "methods"), ("b", "sparse"), ("b", "edits")]
    {
        let library = fs::read_to_string(format!("src/tree/{file}.rs")).unwrap();
        for signature in library.split("pub fn ").skip(1).flat_map(|rest| rest.split('{').next()) {
            let name = signature.split(['(', '<']).next().unwrap();
            if signature.contains("self") && !signature.contains("Self") && name != "resize" {
                calls += &format!("{tree}.{name}();");
            }
        }
    }
    let source = bundled(&format!("takes(0, &mut a); b.len(); #[cfg(any())] {{ {calls} }}"));
    assert!(source.contains("fn rsearch") && !source.contains("PartialEq for"));
    assert_eq!(compile(&source, "2021")(""), "");
}

#[test]
fn files_may_be_saved_as_on_windows() {
    let (main, module) = ("// é\nmod a;\nfn main() {}\n", "use rangefold::Run;\n");
    let clean = success(bundle(&[("main.rs", main.as_bytes()), ("a.rs", module.as_bytes())]));
    assert!(clean.starts_with("// é\nmod a {\nuse crate::rangefold::Run;\n}\nfn main() {}\n"));
    let marked = format!("\u{feff}{}", main.replace('\n', "\r\n"));
    let wide = utf16(module, u16::to_le_bytes);
    assert_eq!(success(bundle(&[("main.rs", marked.as_bytes()), ("a.rs", &wide)])), clean);
}

#[test]
fn a_fault_gets_its_file_line_and_cause() {
    for (module, message) in [
        (&b"\nfn f() { let = 1; }"[..], "a.rs:2: expected one of"),
        (b"\n\nstruct S\n\n", "a.rs:3: unexpected end of input"),
        (b"\nfn f() {\n", "a.rs:2: found an unmatched bracket"),
        (b"\n// \xd6\xd0\n", "a.rs:2: found bytes that are not text"),
        (
            b"\nmod absent;",
            "a.rs:2: module absent has no file; expected a/absent.rs or a/absent/mod.rs",
        ),
        (b"mod twice;", "a.rs:1: module twice is in both a/twice.rs and a/twice/mod.rs"),
        (b"#[path = \"a.rs\"] mod again;", "a.rs:1: module again contains itself"),
    ] {
        let files = [
            ("main.rs", &b"mod a;"[..]),
            ("a.rs", module),
            ("a/twice.rs", b""),
            ("a/twice/mod.rs", b""),
        ];
        let error = failure(bundle(&files)).replace('\\', "/");
        assert!(error.starts_with(&format!("error: {message}")), "{error}");
    }
    assert!(failure(bundle(&[])).starts_with("error: main.rs: cannot open"));
    assert!(
        failure(bundle(&[("main.rs", b"mod rangefold {}")])).contains("named rangefold already")
    );
    let included = bundle(&[("main.rs", b"\nconst A: &str = include_str!(\"a\");")]);
    assert!(text(&included.stderr).starts_with("warning: main.rs:2: the included file"));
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
fn each_tuned_export_answers_as_solve_does() {
    for problem in PROBLEMS {
        let source = success(run(&["export", problem, "--tuned"], ""));
        assert_answers_as_solve_does(problem, compile(&source, "2024"));
    }
}
