//! Having the last word when the program is told to stop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Runs `last_words` on Ctrl-C and its kin, then ends the program as the signal would have. A second
/// signal does not wait for them.
#[cfg(unix)]
pub fn on_interrupt(last_words: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    let mut signals = signal_hook::iterator::Signals::new(stop_signals())?;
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

/// A flag that Ctrl-C and its kin set, for a long run that then stops by itself.
pub fn stop_flag() -> anyhow::Result<Arc<AtomicBool>> {
    let stop = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    for signal in stop_signals() {
        signal_hook::flag::register(signal, Arc::clone(&stop))?;
    }
    #[cfg(windows)]
    {
        let stop = Arc::clone(&stop);
        ctrlc::set_handler(move || stop.store(true, std::sync::atomic::Ordering::Relaxed))?;
    }
    Ok(stop)
}

/// A handler for the hang-up would undo `nohup`.
#[cfg(unix)]
fn stop_signals() -> impl Iterator<Item = std::ffi::c_int> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    static IS_UNDER_NOHUP: std::sync::LazyLock<bool> = std::sync::LazyLock::new(is_under_nohup);
    [SIGINT, SIGTERM].into_iter().chain((!*IS_UNDER_NOHUP).then_some(SIGHUP))
}

/// Linux lists the ignored signals, with the hang-up in the lowest bit. Elsewhere the sign is that `nohup` takes both
/// outputs off the terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{self, IsTerminal};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or_else(|| !io::stdout().is_terminal() && !io::stderr().is_terminal(), |signals| signals & 1 == 1)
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
