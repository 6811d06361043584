//! What an outside bot did wrong, and the message that explains it to the bot's author.

use std::fmt;
use std::time::Duration;

use crate::cards::DealNumber;
use crate::text::escape;

/// The longest line that a bot may give as an answer.
pub(super) const MAX_REPLY_BYTES: usize = 4096;
const MAX_REPLY_BYTES_SHOWN: usize = 200;
const MAX_STDERR_LINES_SHOWN: usize = 12;

/// What an outside bot did wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The bot's command could not be run. The text gives the reason.
    #[error("could not be started ({0})")]
    CannotStart(String),
    /// The bot exited, or closed its output, before it answered. The text says how.
    #[error("exited before answering ({0})")]
    Exited(String),
    /// The bot's reply was not a legal move. The text gives the reason.
    #[error("gave an illegal answer: {0}")]
    Illegal(String),
    /// The bot did not finish a line within this timeout.
    #[error("timed out after {0:?}. Check that it ends each answer with a newline and flushes its output")]
    TimedOut(Duration),
    /// The bot's reply was longer than the limit for one line.
    #[error("wrote a line that is too long (over {MAX_REPLY_BYTES} bytes)")]
    EndlessLine,
    /// The bot answered twice, or before it was asked.
    #[error(
        "wrote a line that it was not asked for. It must write one line for each question, and send all other output \
         to standard error"
    )]
    Unasked,
}

/// An outside bot's fault. It is displayed with the deal, the position, the reply and the tail of
/// the bot's standard error, all safe for a terminal.
#[derive(Clone, Debug)]
pub struct BotFailure {
    pub(super) command: String,
    pub(super) fault: Fault,
    pub(super) deal: DealNumber,
    /// The last question that the bot was sent, as JSON.
    pub(super) question: String,
    /// The bot's reply to the question, and any output that followed the reply.
    pub(super) reply: Vec<u8>,
    /// Whether the bot had written at least one whole answer in this run.
    pub(super) had_answered: bool,
    /// The last result that the bot was sent, as JSON, unless the bot has given a legal answer since then.
    pub(super) last_result: Option<String>,
    /// The end of what the bot wrote to standard error.
    pub(super) stderr: Vec<u8>,
}

impl BotFailure {
    /// What the bot did wrong.
    pub const fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The deal that the bot was playing when it failed.
    pub const fn deal(&self) -> DealNumber {
        self.deal
    }

    /// A sentence of advice for the bot's author, if the failure has a likely cause.
    fn advice(&self) -> Option<&'static str> {
        match self.fault {
            Fault::TimedOut(_) if self.reply.is_empty() && !self.had_answered => {
                Some("This was its first answer. If it is slow to start up, raise --timeout.")
            }
            Fault::TimedOut(_) if self.reply.is_empty() => Some("If it needs longer to think, raise --timeout."),
            Fault::Unasked | Fault::Exited(_) if self.last_result.is_some() => {
                Some("With --results, a line that has \"tell\" is not a question. The bot must not answer it.")
            }
            _ => None,
        }
    }
}

impl fmt::Display for BotFailure {
    /// Writes the error message: a line that names the bot and its fault, and indented lines with the details.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "the bot `{}` {}", escape(&self.command), self.fault)?;
        if let Some(advice) = self.advice() {
            writeln!(f, "  {advice}")?;
        }
        writeln!(f, "  deal:     {}", self.deal)?;
        if let Some(result) = &self.last_result {
            writeln!(f, "  told:     {result}")?;
        }
        writeln!(f, "  position: {}", self.question)?;
        writeln!(f, "  reply:    {}", format_reply(&self.reply))?;
        f.write_str(&format_stderr_tail(&self.stderr))
    }
}

impl std::error::Error for BotFailure {}

/// Formats a bot's reply for an error message. A long reply is cut short, and control characters are escaped.
fn format_reply(reply: &[u8]) -> String {
    if reply.is_empty() {
        return "(none)".into();
    }
    let start = String::from_utf8_lossy(&reply[..reply.len().min(MAX_REPLY_BYTES_SHOWN)]);
    match start.trim_end() {
        "" => "(a blank line)".into(),
        text if reply.len() > MAX_REPLY_BYTES_SHOWN => format!("{}...", escape(text)),
        text => escape(text),
    }
}

/// Formats the last lines of a bot's standard error as the `stderr:` part of a message. Control characters are escaped.
pub(super) fn format_stderr_tail(stderr: &[u8]) -> String {
    let lines: Vec<_> = String::from_utf8_lossy(stderr).lines().map(escape).collect();
    let first_shown = lines.len().saturating_sub(MAX_STDERR_LINES_SHOWN);
    match &lines[first_shown..] {
        [] => "  stderr:   (empty)".into(),
        tail => format!("  stderr:   {}", tail.join("\n            ")),
    }
}
