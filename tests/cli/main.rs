//! Drives the real binary.

mod bundle;
mod bundle_program;
mod kit;
mod profile;
#[cfg(unix)]
mod signals;
mod solve;
mod stress;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

fn rangefold(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rangefold"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // A command that fails early stops reading.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    feed(&mut rangefold(arguments), input)
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

/// The standard output of a run that must succeed.
#[track_caller]
fn success(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout).to_owned()
}

/// The one line on standard error of a run that must exit 1 and print nothing else.
#[track_caller]
fn failure(output: Output) -> String {
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""), "{output:?}");
    assert_eq!(text(&output.stderr).lines().count(), 1, "{output:?}");
    text(&output.stderr).trim_end().to_owned()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn rustc(flags: &[&str], source: &Path, output: &Path) {
    let compiled =
        Command::new("rustc").args(flags).arg(source).arg("-o").arg(output).output().unwrap();
    assert!(compiled.status.success(), "{}", text(&compiled.stderr));
}
