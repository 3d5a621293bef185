//! Lets a signal end `stress` as it would any command, but only once the user's program is killed.
//!
//! That program has its own process group, which the terminal's Ctrl-C does not reach.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::Arc;

pub struct Signals {
    /// While it is set, a signal ends this process at once.
    immediate: Arc<AtomicBool>,
    /// The last signal to come, or 0.
    caught: Arc<AtomicUsize>,
}

impl Signals {
    pub fn new() -> io::Result<Self> {
        let signals = Self { immediate: Arc::new(AtomicBool::new(true)), caught: Arc::default() };
        // Elsewhere the program shares the console, and gets its Ctrl-C.
        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
            use signal_hook::flag;
            for signal in [SIGINT, SIGTERM, SIGQUIT, SIGHUP] {
                if !is_ignored(signal) {
                    flag::register_usize(signal, Arc::clone(&signals.caught), signal as usize)?;
                    flag::register_conditional_default(signal, Arc::clone(&signals.immediate))?;
                }
            }
        }
        Ok(signals)
    }

    /// A signal that comes during `work` is [`pending`](Self::pending), and takes effect after it.
    pub fn put_off_during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.immediate.store(false, SeqCst);
        let outcome = work();
        self.immediate.store(true, SeqCst);
        #[cfg(unix)]
        if let Some(signal) = self.pending() {
            // It returns only for a signal that it does not know.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        outcome
    }

    pub fn pending(&self) -> Option<c_int> {
        Some(self.caught.load(SeqCst) as c_int).filter(|&signal| signal != 0)
    }
}

/// Safe Rust cannot ask the system. But a shell inherits an ignored signal, and may not trap it.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    let script = format!("trap 'exit 1' {signal}; kill -{signal} $$; exit 0");
    let shell = std::process::Command::new("/bin/sh").args(["-c", &script]).env_clear().output();
    shell.is_ok_and(|shell| shell.status.success())
}
