//! Talking to `GameHost.java`, which plays many games of a Java program in one process.

use super::{ProgramExit, ProgramState};

pub(in crate::check) const SOURCE: &str = include_str!("GameHost.java");
pub(in crate::check) const CLASS_NAME: &str = "blackjack.check.GameHost";

/// The line that makes the host start the program anew.
pub(super) const START: &str = "\0start";

/// If `output` ends with a signal of the host, removes that, and returns the state of the program that it tells.
pub(super) fn take_signal(output: &mut Vec<u8>) -> Option<ProgramState> {
    let exited = |code: u8| {
        ProgramState::Exited(ProgramExit {
            status: format!("exit status {code}"),
            is_success: code == 0,
            could_not_start: false,
        })
    };
    let signals = [("\0waiting\n", ProgramState::Waiting), ("\0succeeded\n", exited(0)), ("\0failed\n", exited(1))];
    let (signal, state) = signals.into_iter().find(|(signal, _)| output.ends_with(signal.as_bytes()))?;
    output.truncate(output.len() - signal.len());
    Some(state)
}
