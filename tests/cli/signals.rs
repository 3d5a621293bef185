//! What a signal does to `stress`.

use crate::{success, text};
use rustix::process::{kill_process, test_kill_process, Pid, Signal};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, thread};

const SIGNALS: [Signal; 4] = [Signal::INT, Signal::TERM, Signal::QUIT, Signal::HUP];

/// Starts `stress street` in `folder`, on the shell script `program`, whose `$0` is the binary.
fn start(folder: &Path, ignored: &[Signal], options: &str, program: &str) -> Child {
    // The tests may have been started with a signal ignored. One that has a handler is not inherited.
    for signal in SIGNALS {
        let always = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(signal.as_raw(), always).unwrap();
    }
    let traps: String = ignored.iter().map(|it| format!("trap '' {};", it.as_raw())).collect();
    let script =
        format!(r#"ulimit -c 0; {traps} exec "$0" stress street {options} -- sh -c "$1" "$0""#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_rangefold"), program]).current_dir(folder);
    shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Waits for a program to write its number to the file `pid`.
fn program_in(folder: &Path) -> Pid {
    eventually(|| Pid::from_raw(fs::read_to_string(folder.join("pid")).ok()?.trim().parse().ok()?))
}

#[track_caller]
fn eventually<T>(mut find: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(started.elapsed() < Duration::from_secs(20), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn assert_dies_of(signal: Signal, stress: Child) {
    let output = stress.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal.as_raw()), "{output:?}");
    assert_eq!((text(&output.stdout), text(&output.stderr)), ("", ""));
}

#[test]
fn a_signal_kills_the_program_and_then_stress() {
    let hang = "echo $$ > pid; exec sleep 60";
    let hang_while_shrinking = format!("if [ -e failed ]; then {hang}; fi; touch failed");
    for program in [hang, &hang_while_shrinking] {
        for signal in SIGNALS {
            let folder = tempfile::tempdir().unwrap();
            let stress = start(folder.path(), &[], "--timeout 60", program);
            let program = program_in(folder.path());
            kill_process(Pid::from_child(&stress), signal).unwrap();
            assert_dies_of(signal, stress);
            assert!(test_kill_process(program).is_err(), "{signal:?}");
        }
    }
}

#[test]
fn a_signal_between_two_runs_kills_stress_too() {
    // The first input is tiny, and the second takes many seconds to make.
    let (folder, program) = (tempfile::tempdir().unwrap(), r#"echo $$ > pid; "$0" solve street"#);
    let stress = start(folder.path(), &[], "--runs 2 --ops 30000000", program);
    let first = program_in(folder.path());
    eventually(|| test_kill_process(first).err());
    thread::sleep(Duration::from_millis(50));
    kill_process(Pid::from_child(&stress), Signal::INT).unwrap();
    assert_dies_of(Signal::INT, stress);
}

#[test]
fn a_signal_that_was_ignored_stays_so_and_the_others_do_not() {
    let folder = tempfile::tempdir().unwrap();
    for ignored in SIGNALS {
        for sent in SIGNALS {
            // The program inherits what is ignored, so it survives its own signal too.
            let program = format!(r#"kill -{} $PPID $$; "$0" solve street"#, sent.as_raw());
            let stress = start(folder.path(), &[ignored], "--runs 2 --ops 9", &program);
            if sent == ignored {
                assert_eq!(success(stress.wait_with_output().unwrap()), "");
            } else {
                assert_dies_of(sent, stress);
            }
        }
    }
}
