//! Having the last word when the program is told to stop.

use std::sync::atomic::{AtomicBool, Ordering};

/// Runs `last_words` on Ctrl-C and its kin, then ends the program as the signal would have. A second
/// signal does not wait for them.
#[cfg(unix)]
pub fn on_interrupt(last_words: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    use std::io::{self, IsTerminal};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup` takes the terminal away and ignores the hang-up, which a handler would undo.
    let hang_up = io::stdout().is_terminal().then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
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

#[cfg(not(unix))]
pub fn on_interrupt(last_words: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || {
        last_words();
        std::process::exit(130);
    })?)
}

/// A flag that Ctrl-C and its kin set, for a long run that then stops by itself.
pub fn stop_flag() -> anyhow::Result<&'static AtomicBool> {
    static STOP: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed))?;
    Ok(&STOP)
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
