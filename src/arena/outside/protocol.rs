//! The conversation with an outside bot: each question is a line of JSON, and each answer is a line with a move.

use std::mem;
use std::time::Duration;

use serde::Serialize;

use super::process::BotProcess;
use crate::arena::bot_failure::{BotFailure, Fault};
use crate::arena::error::Error;
use crate::arena::player::{GameAbort, RunContext};
use crate::cards::DealNumber;

/// How long to wait for more output after an illegal answer. More output shows that the line was not meant as an
/// answer.
const SECOND_LINE_TIMEOUT: Duration = Duration::from_secs(1);

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A question for a bot. As JSON, it has all the fields of the position, and then `ask` and `legal`.
#[derive(Serialize)]
pub(in crate::arena) struct BotQuestion<P, M> {
    #[serde(flatten)]
    pub(in crate::arena) position: P,
    /// The kind of move that is wanted: `spot`, `bet` or `action`.
    pub(in crate::arena) ask: &'static str,
    /// The legal moves.
    pub(in crate::arena) legal: M,
}

/// One worker thread's conversation with an outside bot.
pub(in crate::arena) struct OutsideBot {
    command: String,
    /// The bot's process is `None` before the first question, and after the bot has failed.
    pub(super) process: Option<BotProcess>,
    /// The deal of the last question, for the error message if the bot fails.
    deal: DealNumber,
    /// The last question, as JSON.
    question: String,
    /// The last result that was sent, as JSON. A legal answer clears it, because the bot has then coped with the
    /// result.
    last_result: Option<String>,
}

impl OutsideBot {
    /// A bot whose shell `command` has not been started yet. The first question starts it.
    pub(super) fn new(command: &str) -> Self {
        Self {
            command: command.to_owned(),
            process: None,
            deal: DealNumber::default(),
            question: String::new(),
            last_result: None,
        }
    }

    /// Sends `question` to the bot, waits for its answer, and returns what `accept_answer` makes of that answer.
    /// If the bot breaks the protocol, or `accept_answer` rejects the answer, the bot is killed and the game is
    /// aborted.
    pub(in crate::arena) fn ask<T>(
        &mut self,
        deal: DealNumber,
        context: RunContext<'_>,
        question: BotQuestion<impl Serialize, impl Serialize>,
        accept_answer: impl FnOnce(&str) -> Result<T, Box<dyn std::error::Error>>,
    ) -> Result<T, GameAbort> {
        if !self.extra_output(Duration::ZERO).is_empty() {
            return Err(self.kill_for_fault(Fault::Unasked, Vec::new()));
        }
        self.question = serde_json::to_string(&question).expect("positions serialise");
        self.deal = deal;
        let reply = match self.send_question_and_read_reply(context) {
            Ok(reply) => reply,
            Err(_) if context.is_stopped() => return Err(GameAbort::RunStopped),
            Err(fault) => return Err(self.kill_for_fault(fault, Vec::new())),
        };
        match accept_answer(&normalize_answer(&reply)) {
            Ok(accepted) => {
                self.last_result = None;
                Ok(accepted)
            }
            Err(reason) => {
                let has_written_more = !self.extra_output(SECOND_LINE_TIMEOUT).is_empty();
                let fault = if has_written_more { Fault::Unasked } else { Fault::Illegal(reason.to_string()) };
                Err(self.kill_for_fault(fault, reply))
            }
        }
    }

    /// Sends the bot the result of a round or a game, which takes no answer. Nothing is sent, and `make_message` is
    /// not called, unless the run tells results and the bot is running.
    pub(in crate::arena) fn tell_result(
        &mut self,
        context: RunContext<'_>,
        make_message: impl FnOnce() -> serde_json::Value,
    ) {
        if context.bot_settings.tell_results
            && let Some(process) = &self.process
        {
            let message = make_message().to_string();
            process.send_line(&message);
            self.last_result = Some(message);
        }
    }

    /// Starts the bot if it is not running yet, sends it the current question, and waits for one line in reply.
    fn send_question_and_read_reply(&mut self, context: RunContext<'_>) -> Result<Vec<u8>, Fault> {
        let process = match &mut self.process {
            Some(process) => process,
            None => {
                let started = BotProcess::start(&self.command, context.bot_settings.monitor.show_stderr_line);
                self.process.insert(started.map_err(|error| Fault::CannotStart(error.to_string()))?)
            }
        };
        process.send_line(&self.question);
        process.read_line(context)
    }

    /// The output that the bot has written beyond its answers. If there is none yet, waits up to `timeout` for some.
    /// A bot that is not running has none.
    fn extra_output(&mut self, timeout: Duration) -> &[u8] {
        match &mut self.process {
            Some(process) => process.extra_output(timeout),
            None => &[],
        }
    }

    /// Kills the bot, and returns the error that reports `fault`. The error shows `reply` and any output after it.
    fn kill_for_fault(&mut self, fault: Fault, mut reply: Vec<u8>) -> GameAbort {
        reply.extend(self.extra_output(Duration::ZERO));
        let had_answered = self.process.as_ref().is_some_and(BotProcess::has_answered);
        let stderr = match self.process.take() {
            Some(process) => process.kill_and_read_stderr(),
            None => Vec::new(),
        };
        let failure = BotFailure {
            command: self.command.clone(),
            fault,
            deal: self.deal,
            question: mem::take(&mut self.question),
            reply,
            had_answered,
            last_result: self.last_result.take(),
            stderr,
        };
        GameAbort::PlayerFailed(Error::Bot(Box::new(failure)))
    }
}

/// Turns a line from a bot into the plain text of a move, without spaces or quotes around it and without a final `.0`.
/// JSON libraries put quotes around `hit`, and numeric libraries write 12 as `12.0`.
pub(super) fn normalize_answer(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line);
    let answer = text.trim().trim_matches(['"', BYTE_ORDER_MARK]);
    match answer.split_once('.') {
        Some((whole_part, decimals)) if decimals.bytes().all(|digit| digit == b'0') => whole_part.to_owned(),
        _ => answer.to_owned(),
    }
}
