//! Handles interrupts, which are requests to stop the program: Ctrl-C, `kill`, and the closing of its terminal.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
#[cfg(unix)]
use std::{io::IsTerminal, thread, time::Duration};

use anyhow::Result;
#[cfg(unix)]
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGTERM},
    iterator::Signals,
    low_level::{emulate_default_handler, raise},
};

/// Makes an interrupt run `clean_up` and then end the program, as the signal would have done. A second interrupt
/// ends the program at once.
#[cfg(unix)]
pub fn on_interrupt(clean_up: impl Fn() + Send + 'static) -> Result<()> {
    let mut signals = catch_stop_signals()?;
    thread::Builder::new().spawn(move || {
        let mut arriving = signals.forever();
        let Some(first) = arriving.next() else { return };
        thread::spawn(move || {
            clean_up();
            let _ = emulate_default_handler(first);
        });
        if let Some(second) = arriving.next() {
            let _ = emulate_default_handler(second);
        }
    })?;
    Ok(())
}

/// Makes an interrupt run `clean_up` and then end the program.
#[cfg(windows)]
pub fn on_interrupt(clean_up: impl Fn() + Send + 'static) -> Result<()> {
    /// The exit status that shells give a program that Ctrl-C has ended.
    const INTERRUPTED_STATUS: i32 = 130;

    Ok(ctrlc::set_handler(move || {
        clean_up();
        std::process::exit(INTERRUPTED_STATUS);
    })?)
}

/// Flags that interrupts set. A long job watches them, and stops by itself.
#[derive(Clone, Default)]
pub struct InterruptFlags {
    /// Whether the program has been interrupted at least once.
    pub once: Arc<AtomicBool>,
    /// Whether the program has been interrupted at least twice.
    pub twice: Arc<AtomicBool>,
}

impl InterruptFlags {
    /// Makes every later interrupt set the returned flags, instead of ending the program.
    pub fn listen() -> Result<Self> {
        let flags = Self::default();
        let handler_flags = flags.clone();
        #[cfg(unix)]
        {
            let mut signals = catch_stop_signals()?;
            thread::Builder::new().spawn(move || {
                for _ in signals.forever() {
                    handler_flags.record_interrupt();
                }
            })?;
        }
        #[cfg(windows)]
        ctrlc::set_handler(move || handler_flags.record_interrupt())?;
        Ok(flags)
    }

    /// Sets `once` at the first interrupt, and `twice` at any later one.
    fn record_interrupt(&self) {
        let was_interrupted_before = self.once.swap(true, Ordering::Relaxed);
        self.twice.store(was_interrupted_before, Ordering::Relaxed);
    }
}

/// Starts catching the signals of Ctrl-C and `kill`. The hang-up signal of a closed terminal is caught too, unless
/// the user wants it ignored, as with `nohup`.
#[cfg(unix)]
fn catch_stop_signals() -> io::Result<Signals> {
    let stops_on_hang_up = match hang_up_is_ignored() {
        Some(is_ignored) => !is_ignored,
        None if io::stdout().is_terminal() || io::stderr().is_terminal() => true,
        None => {
            // No output goes to a terminal, which is how `nohup` leaves a program. It may also be a plain
            // redirection, so a handler that does nothing makes sure that a hang-up does not kill the program.
            signal_hook::flag::register(SIGHUP, Arc::default())?;
            false
        }
    };
    if stops_on_hang_up { Signals::new([SIGINT, SIGTERM, SIGHUP]) } else { Signals::new([SIGINT, SIGTERM]) }
}

/// Whether this process ignores the hang-up signal. Only Linux tells, so on other systems the answer is `None`.
#[cfg(unix)]
fn hang_up_is_ignored() -> Option<bool> {
    /// The hang-up signal is the lowest bit in the mask of ignored signals.
    const HANG_UP_BIT: u64 = 1;

    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask_in_hex = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u64::from_str_radix(mask_in_hex.trim(), 16).ok()?;
    Some(mask & HANG_UP_BIT != 0)
}

/// Sends this program the signal of Ctrl-C, after the line editor has read Ctrl-C as an ordinary key.
///
/// The signal normally ends the program. If it does not, this returns an error for the caller to stop with.
pub fn raise_ctrl_c() -> io::Error {
    #[cfg(unix)]
    if raise(SIGINT).is_ok() {
        // Another thread cleans up and then ends the program, and it needs time for that.
        const CLEAN_UP_TIMEOUT: Duration = Duration::from_secs(5);
        thread::sleep(CLEAN_UP_TIMEOUT);
    }
    io::Error::other("stopped by Ctrl-C")
}
