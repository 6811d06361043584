//! Telling a bot's author what went wrong.

use std::fmt;
use std::time::Duration;

use crate::cards::DealNumber;
use crate::text::escape;

/// The longest reply, in bytes.
pub(super) const MAX_REPLY: usize = 4096;
const REPLY_SHOWN: usize = 200;
const STDERR_LINES_SHOWN: usize = 12;

/// What an outside bot did wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Its command could not be run, for this reason.
    #[error("could not be started ({0})")]
    CannotStart(String),
    /// It ended, or closed its output, in this way.
    #[error("exited before answering ({0})")]
    Exited(String),
    /// Its reply was not a legal move, for this reason.
    #[error("gave an illegal answer: {0}")]
    Illegal(String),
    /// It did not finish a line in this time.
    #[error("timed out after {0:?}; does it end each answer with a newline and flush its output?")]
    TimedOut(Duration),
    /// Its reply went on and on.
    #[error("wrote a line that is too long (over {MAX_REPLY} bytes)")]
    EndlessLine,
    /// It answered twice, or before it was asked.
    #[error("wrote a line that it was not asked for; write one line for each question, and all else to standard error")]
    Unasked,
}

/// An outside bot's fault. It is displayed with the deal, the position, the reply and the tail of
/// the bot's standard error, all safe for a terminal.
#[derive(Clone, Debug)]
pub struct BotFailure {
    pub(super) command: String,
    pub(super) fault: Fault,
    pub(super) deal: DealNumber,
    pub(super) question: String,
    pub(super) reply: Vec<u8>,
    pub(super) had_answered: bool,
    pub(super) told: Option<String>,
    pub(super) stderr: Vec<u8>,
}

impl BotFailure {
    /// What the bot did.
    pub const fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The deal in which it did so.
    pub const fn deal(&self) -> DealNumber {
        self.deal
    }
}

impl fmt::Display for BotFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "the bot `{}` {}", escape(&self.command), self.fault)?;
        match self.fault {
            Fault::TimedOut(_) if !self.had_answered && self.reply.is_empty() => {
                writeln!(f, "  This was its first answer. If it is slow to start up, raise --timeout.")?;
            }
            Fault::TimedOut(_) if self.reply.is_empty() => {
                writeln!(f, "  If it needs longer to think, raise --timeout.")?
            }
            Fault::Unasked | Fault::Exited(_) if self.told.is_some() => {
                writeln!(f, "  With --results, a line that has \"tell\" has no \"ask\", and takes no answer.")?;
            }
            _ => {}
        }
        writeln!(f, "  deal:     {}", self.deal)?;
        self.told.iter().try_for_each(|told| writeln!(f, "  told:     {told}"))?;
        writeln!(f, "  position: {}", self.question)?;
        let shown = String::from_utf8_lossy(&self.reply[..self.reply.len().min(REPLY_SHOWN)]);
        match shown.trim_end() {
            _ if self.reply.is_empty() => writeln!(f, "  reply:    (none)")?,
            "" => writeln!(f, "  reply:    (a blank line)")?,
            text => {
                writeln!(f, "  reply:    {}{}", escape(text), if self.reply.len() > REPLY_SHOWN { "..." } else { "" })?
            }
        }
        f.write_str(&stderr_tail(&self.stderr))
    }
}

pub(super) fn stderr_tail(stderr: &[u8]) -> String {
    let lines: Vec<_> = String::from_utf8_lossy(stderr).lines().map(escape).collect();
    match &lines[lines.len().saturating_sub(STDERR_LINES_SHOWN)..] {
        [] => "  stderr:   (empty)".into(),
        tail => format!("  stderr:   {}", tail.join("\n            ")),
    }
}

impl std::error::Error for BotFailure {}
