//! Bots in other programs: the protocol of `docs/bots.md`.

mod ending;
mod failure;
mod process;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;

pub use self::failure::{BotFailure, Fault};
use self::process::Process;
use super::contender::{Contender, Halt, Limits};
use super::{Error, Score};
use crate::cards::DealNumber;
use crate::process::stopwatch::Stopwatch;

/// After an illegal answer. A second line would show that the first was no answer at all.
const WAIT_FOR_A_SECOND_LINE: Duration = Duration::from_secs(1);

/// How a run treats all of its outside bots.
pub(super) struct BotSettings {
    pub(super) timeout: Duration,
    pub(super) results: bool,
    pub(super) watcher: Watcher,
}

/// The person who is watching a run.
#[doc(hidden)]
pub struct Watcher {
    /// Is shown each line of the bots' standard error.
    pub log: Option<fn(&str)>,
    /// Is told of a bot that does not end well.
    pub warn: Box<dyn Fn(&str) + Sync>,
    /// Once set, no bot is waited for.
    pub is_impatient: Arc<AtomicBool>,
}

impl Default for BotSettings {
    fn default() -> Self {
        let watcher = Watcher { log: None, warn: Box::new(|_| ()), is_impatient: Arc::default() };
        Self { timeout: Duration::from_secs(10), results: false, watcher }
    }
}

/// How a bot plays a deal of the game `G`.
pub(super) type Play<G> = fn(&G, &mut OutsideBot, DealNumber, Limits<'_>) -> Result<Score, Halt>;

pub(super) struct OutsideContender<G> {
    bot: OutsideBot,
    play: Play<G>,
}

impl<G> OutsideContender<G> {
    pub(super) fn new(command: &str, play: Play<G>) -> Self {
        let (command, deal, question) = (command.to_owned(), DealNumber::default(), String::new());
        Self { bot: OutsideBot { command, process: None, deal, question, told: None }, play }
    }
}

impl<G> Contender<G> for OutsideContender<G> {
    fn play(&mut self, rules: &G, deal: DealNumber, limits: Limits<'_>) -> Result<Score, Halt> {
        (self.play)(rules, &mut self.bot, deal, limits)
    }

    fn dismiss(&mut self) {
        self.bot.process.iter_mut().for_each(Process::close_input);
    }

    fn see_out(&mut self, waited: &mut Stopwatch, limits: Limits<'_>) {
        if let Some(process) = self.bot.process.take() {
            ending::see_out(&self.bot.command, process, waited, limits);
        }
    }
}

/// One worker's connection to a bot. The process starts at the first question.
pub(super) struct OutsideBot {
    command: String,
    process: Option<Process>,
    /// Of the latest question, for the message if something goes wrong.
    deal: DealNumber,
    question: String,
    /// The latest result, until the bot has shown by a legal answer that it coped.
    told: Option<String>,
}

#[derive(Serialize)]
struct Question<P, M> {
    #[serde(flatten)]
    position: P,
    ask: &'static str,
    legal: M,
}

impl OutsideBot {
    /// Sends a position, what is asked and the legal moves, and returns what `accept` makes of the reply.
    pub(super) fn ask<T>(
        &mut self,
        deal: DealNumber,
        limits: Limits<'_>,
        (position, ask, legal): (impl Serialize, &'static str, impl Serialize),
        accept: impl FnOnce(&str) -> Result<T, Box<dyn std::error::Error>>,
    ) -> Result<T, Halt> {
        if !self.surplus(Duration::ZERO).is_empty() {
            return Err(self.fail(Fault::Unasked, Vec::new()));
        }
        self.question = serde_json::to_string(&Question { position, ask, legal }).expect("positions serialise");
        self.deal = deal;
        let reply = match self.exchange(limits) {
            Ok(reply) => reply,
            Err(fault) => return Err(limits.check().err().unwrap_or_else(|| self.fail(fault, Vec::new()))),
        };
        let accepted = accept(&as_move(&reply)).map_err(|why| {
            let is_out_of_step = !self.surplus(WAIT_FOR_A_SECOND_LINE).is_empty();
            self.fail(if is_out_of_step { Fault::Unasked } else { Fault::Illegal(why.to_string()) }, reply)
        })?;
        self.told = None;
        Ok(accepted)
    }

    /// Sends a result, which needs no answer, if results were asked for.
    pub(super) fn tell(&mut self, limits: Limits<'_>, result: impl FnOnce() -> serde_json::Value) {
        if let Some(process) = self.process.as_ref().filter(|_| limits.bots.results) {
            process.send(self.told.insert(result().to_string()));
        }
    }

    fn exchange(&mut self, limits: Limits<'_>) -> Result<Vec<u8>, Fault> {
        let start =
            || Process::start(&self.command, limits.bots.watcher.log).map_err(|e| Fault::CannotStart(e.to_string()));
        let process = match &mut self.process {
            Some(process) => process,
            absent => absent.insert(start()?),
        };
        process.send(&self.question);
        process.read_answer(limits)
    }

    fn surplus(&mut self, within: Duration) -> &[u8] {
        self.process.as_mut().map_or(&[], |process| process.surplus(within))
    }

    /// Kills the bot. The message shows `reply` and whatever came after it.
    fn fail(&mut self, fault: Fault, mut reply: Vec<u8>) -> Halt {
        reply.extend(self.surplus(Duration::ZERO));
        Halt::Failed(Error::Bot(Box::new(BotFailure {
            command: self.command.clone(),
            fault,
            deal: self.deal,
            question: std::mem::take(&mut self.question),
            reply,
            had_answered: self.process.as_ref().is_some_and(Process::has_answered),
            told: self.told.take(),
            stderr: self.process.take().map(Process::kill).unwrap_or_default(),
        })))
    }
}

/// JSON libraries put quotes around "hit", and numeric ones write 12 as `12.0`.
fn as_move(reply: &[u8]) -> String {
    let text = String::from_utf8_lossy(reply);
    let word = text.trim().trim_matches(['"', '\u{feff}']);
    let whole = word.split_once('.').filter(|(_, decimals)| decimals.bytes().all(|digit| digit == b'0'));
    whole.map_or(word, |(whole, _)| whole).to_owned()
}
