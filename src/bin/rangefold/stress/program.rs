//! Runs the user's program once, and says how it failed.
//!
//! Its three streams are files, so nothing can deadlock, whatever it reads or leaves running.

use super::signals::Signals;
use anyhow::{ensure, Context, Result};
use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// On each of standard output and error. No right answer comes near it.
const MAX_OUTPUT: u64 = 64 << 20;
const ANSWERS_SHOWN: usize = 20;

enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
    Flooded,
}

pub struct Failure {
    ending: Ending,
    expected: Vec<String>,
    actual: Vec<String>,
    errors: String,
}

impl Failure {
    pub fn timed_out(&self) -> bool {
        matches!(self.ending, Ending::TimedOut(_))
    }

    pub fn describe(&self) -> Vec<String> {
        let list = |answers: &[String]| match answers.len() {
            0 => "nothing".to_owned(),
            1..=ANSWERS_SHOWN => answers.join(" "),
            _ => answers[..ANSWERS_SHOWN].join(" ") + " ...",
        };
        let verdict = match self.ending {
            Ending::Exited(status) if status.success() => "wrong answer".to_owned(),
            Ending::Exited(status) => format!("crash: {status}"),
            Ending::TimedOut(limit) => format!("timeout: still running after {limit:?}"),
            Ending::Flooded => format!("too much output: stopped after {} MB", MAX_OUTPUT >> 20),
        };
        let mut lines = vec![
            verdict,
            format!("expected: {}", list(&self.expected)),
            format!("actual:   {}", list(&self.actual)),
        ];
        if let Some(place) = (0..=self.expected.len())
            .find(|&place| self.expected.get(place) != self.actual.get(place))
        {
            let [expected, actual] = [&self.expected, &self.actual]
                .map(|answers| answers.get(place).map_or("nothing", String::as_str));
            lines.push(format!(
                "answer {} is the first that differs: expected {expected}, found {actual}",
                place + 1
            ));
        }
        lines.extend(
            self.errors
                .lines()
                .filter(|line| !line.is_empty())
                .take(5)
                .map(|line| format!("its standard error: {line}")),
        );
        lines
    }
}

pub struct Program {
    command: Vec<OsString>,
    signals: Signals,
}

impl Program {
    /// `command` is not empty.
    pub fn new(command: Vec<OsString>) -> Result<Self> {
        Ok(Self { command, signals: Signals::new().context("cannot watch for signals")? })
    }

    pub fn run(
        &self,
        input: &[u8],
        expected: Vec<i64>,
        timeout: Duration,
    ) -> Result<Option<Failure>> {
        let scratch = || tempfile::tempfile().context("cannot make a temporary file");
        let (mut stdin, stdout, stderr) = (scratch()?, scratch()?, scratch()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let ending = self.signals.put_off_during(|| {
            let mut child =
                command.spawn().with_context(|| format!("cannot run {:?}", self.command[0]))?;
            let ending = watch(&mut child, [&stdout, &stderr], timeout, &self.signals);
            kill_with_children(&mut child);
            ending
        })?;

        let expected: Vec<String> = expected.iter().map(i64::to_string).collect();
        // Enough to show what is wrong; no answer has so many characters.
        let shortened = |token: &str| token.chars().take(40).collect();
        let actual: Vec<String> = start_of(stdout, MAX_OUTPUT)?
            .split_whitespace()
            .take(expected.len() + ANSWERS_SHOWN + 1)
            .map(shortened)
            .collect();
        let passed =
            matches!(ending, Ending::Exited(status) if status.success()) && actual == expected;
        Ok((!passed).then_some(Failure {
            ending,
            expected,
            actual,
            errors: start_of(stderr, 1000)?,
        }))
    }
}

fn watch(
    child: &mut Child,
    outputs: [&File; 2],
    timeout: Duration,
    signals: &Signals,
) -> Result<Ending> {
    let started = Instant::now();
    loop {
        ensure!(signals.pending().is_none(), "interrupted");
        let status = child.try_wait()?;
        if outputs.iter().any(|file| file.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT)) {
            return Ok(Ending::Flooded);
        } else if let Some(status) = status {
            return Ok(Ending::Exited(status));
        } else if started.elapsed() > timeout {
            return Ok(Ending::TimedOut(timeout));
        }
        std::thread::sleep(
            (started.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)),
        );
    }
}

/// Each step fails only where nothing is left to kill.
fn kill_with_children(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    #[cfg(windows)]
    if let Ok(None) = child.try_wait() {
        let _ =
            Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output();
    }
    let _ = child.kill();
    let _ = child.wait();
}

fn start_of(mut file: File, len: u64) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(len).read_to_end(&mut bytes)?;
    // This heeds a byte-order mark.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
