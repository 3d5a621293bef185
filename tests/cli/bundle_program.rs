//! What `bundle` makes of the user's own files.

use crate::bundle::compile;
use crate::{failure, feed, rangefold, run, success, text, utf16};
use std::fs;
use std::process::Output;

/// Bundles `main` from `inside` a folder of `files`.
fn bundle_from(inside: &str, main: &str, files: &[(&str, &[u8])]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    feed(rangefold(&["bundle", main]).current_dir(folder.path().join(inside)), "")
}

fn bundle(files: &[(&str, &[u8])]) -> Output {
    bundle_from("", "main.rs", files)
}

#[test]
fn a_program_keeps_its_own_methods_and_may_deny_any_lint() {
    let program = r#"
        #![deny(rust_2018_idioms, unused_qualifications, clippy::all)]
        #![cfg_attr(all(), forbid(unsafe_code, dead_code))]
        use rangefold::{calendar::Calendar, modular, monoid, DenseTree};
        trait Own: Sized {
            fn remaining(&self) -> u8 { 1 }
            fn then(self) -> u8 { 2 }
        }
        impl<T> Own for T {}
        fn main() {
            let mut rooms = Calendar::new(0..9, 1);
            rooms.reserve(0..2, 1).unwrap();
            let affine = modular::Affine { mul: 1, add: 1 };
            DenseTree::new(modular::Sum::new(7), 2, 0).update(.., affine);
            let sum = DenseTree::new(monoid(0, |a: &u8, b| a + b), 3, 1).fold(..);
            print!("{} {} {sum}", rooms.remaining(), affine.then());
        }"#;
    for flags in [&["bundle", "-"][..], &["bundle", "-", "--tuned"]] {
        assert_eq!(compile(&success(run(flags, program)), "2021")(""), "1 2 3");
    }
}

const LIBRARY: &str = r#"
    #![doc = include_str!("../README.md")]
    #![deny(dead_code)]
    pub mod total;
    pub use total::total;
    pub mod prelude { pub use crate::{twice, Tree}; }
    pub type Tree = rangefold::DenseTree<rangefold::int::Sum>;
    pub struct Secret;
    impl Secret { pub(crate) fn tell(&self) -> u8 { 0 } pub fn unused(&self) -> u8 { self.tell() } }
    #[macro_export]
    macro_rules! twice { ($value:expr) => { $crate::total!($value, $value) } }
    #[cfg(any())]
    mod absent { #[macro_export] macro_rules! twice { () => {} } }"#;

const TOTAL: &str = "
    pub fn total(tree: &crate::Tree) -> i128 { tree.fold(..).sum() }
    mod private {
        #[macro_export]
        macro_rules! total {
            ($($value:expr),*) => { $crate::total(&$crate::Tree::from_values(::rangefold::int::Sum, [$($value),*])) }
        }
    }";

#[test]
fn the_packages_own_library_is_inlined() {
    let imports = r#"
        use my_kit::{prelude::*, total, Secret};
        trait Own { fn tell(&self) -> u8 { 7 } }
        impl Own for Secret {}
        fn main() {
            let three = total(&Tree::new(rangefold::int::Sum, 3, 1));
            print!("{} {} {three} {} {}", twice!(2), total!(1, 5), my_kit::twice!(1), Secret.tell());
        }"#;
    let macro_use = r#"#[macro_use] extern crate my_kit; fn main() { print!("{}", twice!(4)); }"#;
    let bundle = |manifest: &str, inside, main| {
        let files = [
            ("Cargo.toml", manifest),
            ("src/lib.rs", LIBRARY),
            ("src/total.rs", TOTAL),
            ("src/main.rs", imports),
            ("src/bin/b.rs", macro_use),
            ("src/bin/alone.rs", "fn main() {}"),
        ];
        bundle_from(inside, main, &files.map(|(name, text)| (name, text.as_bytes())))
    };
    let package = "[package]\nname = 'my-kit'";
    let output = bundle(package, "", "src/main.rs");
    assert_eq!(text(&output.stderr), "");
    assert_eq!(compile(&success(output), "2021")(""), "4 6 3 2 7");
    let renamed = "package.name = 'other'\nlib = { name = 'my_kit', path = 'src/lib.rs' }";
    assert_eq!(compile(&success(bundle(renamed, "src/bin", "b.rs")), "2024")(""), "8");
    assert!(!success(bundle(package, "", "src/bin/alone.rs")).contains("my_kit"));
    assert!(failure(bundle("\n[package", "", "src/main.rs")).starts_with("error: Cargo.toml:2: "));
}

#[test]
fn default_features_are_on_as_they_are_for_cargo() {
    let manifest = r#"
        package = { name = "kit" }
        dependencies = { strong = { optional = true }, weak = { optional = true }, needed = "1" }
        target.any.build-dependencies = { far = { optional = true }, hidden = { optional = true } }
        [features]
        default = ["big", "strong/x", "weak?/x", "needed/x", "far/x", "hidden/x"]
        other = ["dep:hidden"]
        big = ["wide", "default"]
        wide = []
        needed = []"#;
    let library = r#"pub const SIZE: u8 = if cfg!(feature = "wide") { 9 } else { 1 };"#;
    let main = r#"
        #[cfg(feature = "big")] fn name() -> &'static str { "big" }
        #[cfg(not(any(test, feature = "big")))] fn name() -> &'static str { "small" }
        #[cfg_attr(all(feature = "default", feature = "wide"), derive(Debug))] struct Shown;
        fn main() {
            let crates = [cfg!(feature = "strong"), cfg!(feature = "weak"), cfg!(feature = "needed")];
            assert!(cfg!(feature = "far") && !cfg!(feature = "hidden"));
            print!("{} {} {:?} {crates:?} {feature}", name(), kit::SIZE, Shown, feature = "big");
        }"#;
    let bundled = |main: &str| {
        let files = [("Cargo.toml", manifest), ("src/lib.rs", library), ("src/main.rs", main)];
        bundle_from("", "src/main.rs", &files.map(|(name, text)| (name, text.as_bytes())))
    };
    assert_eq!(
        compile(&success(bundled(main)), "2021")(""),
        "big 9 Shown [true, false, false] big"
    );
    let open = bundled("macro_rules! on { ($name:literal) => { cfg!(feature = $name) } }");
    assert!(text(&open.stderr).contains("a default feature in it will be off"));
}

#[test]
fn what_is_left_outside_gets_a_warning_with_its_line() {
    for (code, cause) in [
        (r#"const A: &str = include_str!("a");"#, "the included file"),
        (r#"const A: &str = concat!(std::include_str!("a"));"#, "the included file"),
        (r#"#[doc = include_str!("a")] struct A;"#, "the included file"),
        (r#"const A: &str = env!("CARGO_PKG_NAME");"#, "this variable"),
        (r#"#[cfg_attr(unix, path = "b.rs")] mod a;"#, "a module whose path"),
        ("macro_rules! declare { ($name:ident) => { mod $name; } }", "a module that a macro"),
        ("either! { if unix { mod a; } }", "a module that a macro"),
    ] {
        let output =
            bundle(&[("main.rs", format!("fn main() {{}}\n{code}").as_bytes()), ("a.rs", b"")]);
        assert!(
            text(&output.stderr).starts_with(&format!("warning: main.rs:2: {cause}")),
            "{output:?}"
        );
        assert!(success(output).contains(code));
    }
}

#[test]
fn nesting_is_refused_past_its_limit_and_chains_are_not() {
    let nested = |depth| format!("\nconst A: u8 = {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert!(success(run(&["bundle", "-"], nested(2000))).starts_with(&nested(2000)));
    assert_eq!(
        failure(run(&["bundle", "-"], nested(2001))),
        "error: <stdin>:2: brackets nest too deeply; expected at most 2000 levels"
    );
    let chain = format!("const A: i32 = {}1{};", "- ".repeat(5000), " + 1".repeat(5000));
    assert!(success(run(&["bundle", "-"], &chain)).starts_with(&chain));
}

#[test]
fn files_may_have_any_line_ends_and_a_byte_order_mark() {
    let (main, module) = ("// é\nmod a;\nfn main() {}\n", "use rangefold::Run;\n");
    let clean = success(bundle(&[("main.rs", main.as_bytes()), ("a.rs", module.as_bytes())]));
    assert!(clean.starts_with("// é\nmod a {\nuse crate::rangefold::Run;\n}\nfn main() {}\n"));
    let marked = format!("\u{feff}{}", main.replace('\n', "\r\n"));
    let wide = utf16(module, u16::to_le_bytes);
    assert_eq!(success(bundle(&[("main.rs", marked.as_bytes()), ("a.rs", &wide)])), clean);
    let returns = main.replace('\n', "\r");
    assert_eq!(success(bundle(&[("main.rs", returns.as_bytes()), ("a.rs", &wide)])), clean);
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
        (
            b"#[path = \"a.rs\"] mod b; #[path = \"a.rs\"] mod c;",
            "a.rs:1: module b contains itself",
        ),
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
}
