//! Having the last word when the program is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Runs `last_words` on Ctrl-C and its kin, then ends the program as the signal would have. A second
/// signal does not wait for them.
#[cfg(unix)]
pub fn on_interrupt(last_words: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    let mut signals = stop_signals()?;
    std::thread::Builder::new().spawn(move || {
        let (mut signals, end) = (signals.forever(), signal_hook::low_level::emulate_default_handler);
        let Some(signal) = signals.next() else { return };
        std::thread::spawn(move || {
            last_words();
            end(signal)
        });
        signals.next().map(end);
    })?;
    Ok(())
}

#[cfg(windows)]
pub fn on_interrupt(last_words: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || {
        last_words();
        std::process::exit(130);
    })?)
}

/// Flags that Ctrl-C and its kin set, for a long run that then stops by itself.
#[derive(Clone, Default)]
pub struct Interrupts {
    pub once: Arc<AtomicBool>,
    pub twice: Arc<AtomicBool>,
}

impl Interrupts {
    pub fn listen() -> anyhow::Result<Self> {
        let interrupts = Self::default();
        let Self { once, twice } = interrupts.clone();
        let count = move || twice.store(once.swap(true, Ordering::Relaxed), Ordering::Relaxed);
        #[cfg(unix)]
        {
            let mut signals = stop_signals()?;
            std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| count()))?;
        }
        #[cfg(windows)]
        ctrlc::set_handler(count)?;
        Ok(interrupts)
    }
}

/// Ctrl-C, `kill`, and the hang-up unless that is meant to be ignored.
#[cfg(unix)]
fn stop_signals() -> std::io::Result<signal_hook::iterator::Signals> {
    use std::io::{self, IsTerminal};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let heeds_hang_up = match hang_up_is_ignored() {
        Some(is_ignored) => !is_ignored,
        None if io::stdout().is_terminal() || io::stderr().is_terminal() => true,
        // That is how `nohup` leaves things. In case it was only a redirection, the hang-up must not kill us either.
        None => signal_hook::flag::register(SIGHUP, Arc::default()).map(|_| false)?,
    };
    signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(heeds_hang_up.then_some(SIGHUP)))
}

/// Only Linux tells, in the lowest bit of its list of ignored signals.
#[cfg(unix)]
fn hang_up_is_ignored() -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u64::from_str_radix(ignored.trim(), 16).ok()? & 1 == 1)
}

/// Acts on a Ctrl-C that was read as a key. It returns, with an error to end on, only if no signal ends the program.
pub fn pass_on() -> std::io::Error {
    #[cfg(unix)]
    if signal_hook::low_level::raise(signal_hook::consts::SIGINT).is_ok() {
        // The last words are said on another thread.
        std::thread::sleep(std::time::Duration::from_secs(5));
    }
    std::io::Error::other("stopped by Ctrl-C")
}
