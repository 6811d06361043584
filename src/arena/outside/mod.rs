//! Bots in other programs: the protocol of `docs/bots.md`.

mod failure;
mod process;

use std::time::Duration;

use serde::Serialize;

pub use self::failure::{BotFailure, Fault};
use self::process::Process;
use super::contender::{Contender, Halt, Limits};
use super::{Error, Score};
use crate::cards::DealNumber;
use crate::quote::escape;
use crate::table::Move;

/// How long to listen for a second line after an illegal answer, which would show that the first was none.
const ECHO_OF_A_MISTAKE: Duration = Duration::from_secs(1);
/// The same after the last answer of a run.
const ECHO_OF_THE_LAST_ANSWER: Duration = Duration::from_millis(100);
/// A bot that takes longer than this to exit is said to be waited for. None gets less.
const PROMPT_EXIT: Duration = Duration::from_secs(1);
/// The most time to exit in after Ctrl-C, however long the timeout.
const EXIT_WHEN_STOPPED: Duration = Duration::from_secs(10);

/// How a run treats all of its outside bots.
pub(super) struct BotSettings {
    pub(super) timeout: Duration,
    pub(super) results: bool,
    pub(super) log: Option<fn(&str)>,
    pub(super) warn: Box<dyn Fn(&str) + Sync>,
}

impl Default for BotSettings {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(10), results: false, log: None, warn: Box::new(|_| ()) }
    }
}

/// How a bot plays a deal of the game `G`.
pub(super) type Play<G> = fn(&G, &mut OutsideBot, DealNumber, Limits<'_>) -> Result<Score, Halt>;

pub(super) fn contender<G: 'static>(command: &str, play: Play<G>) -> Box<dyn Contender<G>> {
    let (command, deal, question) = (command.to_owned(), DealNumber::default(), String::new());
    Box::new((OutsideBot { command, process: None, deal, question }, play))
}

impl<G> Contender<G> for (OutsideBot, Play<G>) {
    fn play(&mut self, rules: &G, deal: DealNumber, limits: Limits<'_>) -> Result<Score, Halt> {
        let (bot, play) = self;
        play(rules, bot, deal, limits)
    }

    fn finish(&mut self, limits: Limits<'_>) -> Result<(), Halt> {
        self.0.finish(limits)
    }
}

/// One worker's connection to a bot. The process starts at the first question.
pub(super) struct OutsideBot {
    command: String,
    process: Option<Process>,
    /// Of the latest question, for the message if something goes wrong.
    deal: DealNumber,
    question: String,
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
            return Err(self.fail(Fault::Unasked, Vec::new(), limits));
        }
        self.question = serde_json::to_string(&Question { position, ask, legal }).expect("positions serialise");
        self.deal = deal;
        let reply = match self.exchange(limits) {
            Ok(reply) => reply,
            Err(fault) => return Err(limits.check().err().unwrap_or_else(|| self.fail(fault, Vec::new(), limits))),
        };
        accept(&as_move(&reply)).map_err(|why| {
            let is_out_of_step = !self.surplus(ECHO_OF_A_MISTAKE).is_empty();
            self.fail(if is_out_of_step { Fault::Unasked } else { Fault::Illegal(why.to_string()) }, reply, limits)
        })
    }

    /// Sends a result, which needs no answer, if results were asked for.
    pub(super) fn tell(&self, limits: Limits<'_>, result: impl FnOnce() -> serde_json::Value) {
        if let Some(process) = self.process.as_ref().filter(|_| limits.bots.results) {
            process.send(&result().to_string());
        }
    }

    /// Ends the bot's input, and gives it time to save what it has learned.
    fn finish(&mut self, limits: Limits<'_>) -> Result<(), Halt> {
        // In a stopped run, a line may be the answer that nobody waited for. Other words are a bot's farewell.
        if limits.check().is_ok() && as_move(self.surplus(ECHO_OF_THE_LAST_ANSWER)).parse::<Move>().is_ok() {
            return Err(self.fail(Fault::Unasked, Vec::new(), limits));
        }
        let Some(mut process) = self.process.take() else { return Ok(()) };
        process.close_input();
        let (name, timeout) = (escape(&self.command), limits.bots.timeout.max(PROMPT_EXIT));
        let allowed = || if limits.is_interrupted() { timeout.min(EXIT_WHEN_STOPPED) } else { timeout };
        let mut exit = process.exit_while(|waited| waited < PROMPT_EXIT);
        if exit.is_none() && allowed() > PROMPT_EXIT {
            (limits.bots.warn)(&format!("Waiting up to {:?} for the bot `{name}` to exit.", allowed()));
            exit = process.exit_while(|waited| PROMPT_EXIT + waited < allowed());
        }
        if exit.is_none() {
            (limits.bots.warn)(&format!(
                "The bot `{name}` was killed, {:?} after its input ended. If it needs longer to save, raise --timeout.",
                allowed()
            ));
        }
        process.kill();
        Ok(())
    }

    fn exchange(&mut self, limits: Limits<'_>) -> Result<Vec<u8>, Fault> {
        let start = || Process::start(&self.command, limits.bots.log).map_err(|e| Fault::CannotStart(e.to_string()));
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
    fn fail(&mut self, fault: Fault, mut reply: Vec<u8>, limits: Limits<'_>) -> Halt {
        reply.extend(self.surplus(Duration::ZERO));
        Halt::Failed(Error::Bot(Box::new(BotFailure {
            command: self.command.clone(),
            fault,
            deal: self.deal,
            question: std::mem::take(&mut self.question),
            reply,
            had_answered: self.process.as_ref().is_some_and(Process::has_answered),
            was_told_results: limits.bots.results,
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
