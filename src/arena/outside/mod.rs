//! Bots in other programs: the protocol of `docs/bots.md`.

mod failure;
mod process;

use serde::Serialize;

pub use self::failure::{BotFailure, Fault};
use self::process::Process;
use super::Error;
use super::contender::{Halt, Limits};
use crate::cards::DealNumber;

/// One worker's connection to a bot. The process starts at the first question.
pub(super) struct OutsideBot {
    command: String,
    process: Option<Process>,
}

#[derive(Serialize)]
struct Question<P, M> {
    #[serde(flatten)]
    position: P,
    ask: &'static str,
    legal: M,
}

impl OutsideBot {
    pub(super) fn new(command: &str) -> Self {
        Self { command: command.to_owned(), process: None }
    }

    /// Sends a position, what is asked and the legal moves, and returns what `accept` makes of the reply.
    pub(super) fn ask<T>(
        &mut self,
        deal: DealNumber,
        limits: Limits<'_>,
        (position, ask, legal): (impl Serialize, &'static str, impl Serialize),
        accept: impl FnOnce(&str) -> Result<T, Box<dyn std::error::Error>>,
    ) -> Result<T, Halt> {
        let question = serde_json::to_string(&Question { position, ask, legal }).expect("positions serialise");
        let mut reply = Vec::new();
        let fault = match self.exchange(&question, limits, &mut reply) {
            // JSON libraries put quotes around "hit".
            Ok(()) => match accept(String::from_utf8_lossy(&reply).trim().trim_matches(['"', '\u{feff}'])) {
                Ok(choice) => return Ok(choice),
                Err(why) => Fault::Illegal(why.to_string()),
            },
            Err(fault) => limits.check().map(|()| fault)?,
        };
        let stderr = self.process.take().map(Process::kill).unwrap_or_default();
        let failure = BotFailure { command: self.command.clone(), fault, deal, question, reply, stderr };
        Err(Halt::Failed(Error::Bot(Box::new(failure))))
    }

    fn exchange(&mut self, question: &str, limits: Limits<'_>, reply: &mut Vec<u8>) -> Result<(), Fault> {
        let process = match &mut self.process {
            Some(process) => process,
            None => self.process.insert(Process::start(&self.command).map_err(|e| Fault::CannotStart(e.to_string()))?),
        };
        process.exchange(question, limits, reply)
    }
}
