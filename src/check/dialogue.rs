//! One run of a program, as questions and answers, and the ways in which any run can go wrong.

use std::time::Instant;

use super::ledger::{Breach, Demand, Ledger};
use super::program::{Exit, IsWhole, Launcher, MAX_OUTPUT_MIB, Program, Reply, State};
use super::text::{excerpt, is_pause, is_surely_a_pause, usual_first_answer};
use super::{Options, Rule, Unread};
use crate::wording::count;

const NO_CRASH: Demand = Demand::new(Rule::Crash, "game", "The program runs until the game is over.");
const NO_HANG: Demand =
    Demand::new(Rule::Timeout, "game", "After each answer the program asks its next question, or ends.");

/// What shells, Java, Python and Node.js say when they cannot find or load the program that they are to run.
const NOT_STARTED: [&str; 11] = [
    "No such file",
    "can't cd",
    "can't open file",
    "cannot open",
    "Could not find or load main class",
    "Unable to access jarfile",
    "Main method not found",
    "NoClassDefFoundError",
    "UnsupportedClassVersionError",
    "No module named",
    "Cannot find module",
];
const START_ADVICE: &str = "Compile the program first, if it needs that. The command given to --exec has to start the game when you type it in the program's folder.";
const MOST_FIRST_ANSWERS: usize = 5;
const MOST_PAUSES_IN_A_ROW: usize = 20;
/// A program that has crashed in this many games, and finished none, is not tried again.
const MOST_CRASHES: usize = 3;

/// Why a game was not played to its end.
pub(super) enum Halt {
    Broke(Demand, Breach),
    Unread(Unread),
    /// The checker tried something that the program need not allow.
    Abandoned,
}

impl Halt {
    /// Counts a game that ended in this way, or with `None` in the right one.
    pub(super) fn record(halt: Option<Self>, ledger: &mut Ledger) {
        let broken = if let Some(Self::Broke(demand, _)) = &halt { Some(demand.clone()) } else { None };
        for demand in [NO_CRASH, NO_HANG].into_iter().filter(|demand| Some(demand) != broken.as_ref()) {
            ledger.judge(&demand, None);
        }
        match halt {
            Some(Self::Broke(demand, breach)) => ledger.judge(&demand, Some(breach)),
            Some(Self::Unread(unread)) => ledger.give_up(unread),
            Some(Self::Abandoned) | None => {}
        }
    }
}

/// Whether it is worth starting another game, after `finished` of them.
pub(super) fn may_go_on(ledger: &mut Ledger, finished: usize, started: Instant, options: &Options) -> bool {
    if ledger.is_closed() || (finished == 0 && ledger.breaches_of(Rule::Crash) >= MOST_CRASHES) {
        return false;
    }
    let is_spent = started.elapsed() > options.budget;
    if is_spent {
        let (budget, games) = (options.budget.as_secs_f64(), count(finished as u64, "game"));
        ledger.note(format!("The time for this program, {budget} s, ran out after {games}. --budget allows more."));
    }
    !is_spent
}

pub(super) struct Dialogue<'a> {
    program: Box<dyn Program + 'a>,
    options: &'a Options,
    /// All that was printed, with each answer after `> `.
    log: String,
    answers: usize,
    /// Which answer was the first guess at what a question wants.
    first_guess: Option<usize>,
}

impl<'a> Dialogue<'a> {
    /// Starts the program, and answers its questions until it `has_begun` the game. Returns what it printed last.
    /// If it never does, `missing` says what was not seen, and `advise` is given its text.
    pub(super) fn open(
        launcher: &'a mut dyn Launcher,
        options: &'a Options,
        has_begun: IsWhole<'_>,
        missing: &str,
        advise: &dyn Fn(&str) -> String,
    ) -> Result<(Self, String), Halt> {
        let program = launcher.start().map_err(|error| {
            let (message, advice) = (format!("The command could not be started: {error}."), START_ADVICE.into());
            Halt::Unread(Unread { message, text: Vec::new(), advice })
        })?;
        let mut dialogue = Self { program, options, log: String::new(), answers: 0, first_guess: None };
        for answer in &options.first_answers {
            let reply = dialogue.hear(&|text| !text.trim().is_empty());
            dialogue.text_if_started(reply, missing)?;
            dialogue.say(answer);
        }
        for _ in 0..MOST_FIRST_ANSWERS {
            let reply = dialogue.listen(&|text| has_begun(text) || usual_first_answer(text).is_some());
            let text = dialogue.text_if_started(reply, missing)?;
            // The rules above a question may have cards in them.
            match usual_first_answer(&text) {
                Some(answer) => dialogue.guess(answer),
                None if has_begun(&text) => return Ok((dialogue, text)),
                None => break,
            }
        }
        Err(dialogue.unread(format!("The program waits for an answer, but {missing}."), &advise(&dialogue.log)))
    }

    fn text_if_started(&self, reply: Reply, missing: &str) -> Result<String, Halt> {
        let message = match &reply.state {
            State::Exited(exit) if exit.was_refused || NOT_STARTED.iter().any(|words| self.log.contains(words)) => {
                format!("The command did not start a program ({}).", exit.status)
            }
            State::Exited(exit) if exit.is_clean && !self.has_just_guessed() => {
                format!("The command ended, and {missing}.")
            }
            _ => return self.text_if_waiting(reply),
        };
        Err(self.unread(message, START_ADVICE))
    }

    /// Types a line, and waits for a reply that `is_whole`.
    pub(super) fn answer(&mut self, line: &str, is_whole: IsWhole<'_>) -> Reply {
        self.say(line);
        self.listen(is_whole)
    }

    /// Presses Enter whenever that is all that is asked.
    fn listen(&mut self, is_whole: IsWhole<'_>) -> Reply {
        let (mut text, mut pauses) = (String::new(), 0);
        loop {
            let reply = self.hear(&|more| is_pause(more) || is_whole(&format!("{text}{more}")));
            text += &reply.text;
            if reply.state != State::Waiting || !is_pause(&reply.text) || pauses == MOST_PAUSES_IN_A_ROW {
                return Reply { text, state: reply.state };
            }
            if is_surely_a_pause(&reply.text) {
                self.say("")
            } else {
                self.guess("")
            }
            text.push('\n');
            pauses += 1;
        }
    }

    fn hear(&mut self, is_whole: IsWhole<'_>) -> Reply {
        let reply = self.program.listen(is_whole);
        self.log += &reply.text;
        reply
    }

    fn say(&mut self, line: &str) {
        self.log += &format!("\n> {line}\n");
        self.answers += 1;
        self.program.say(line);
    }

    fn guess(&mut self, line: &str) {
        self.say(line);
        self.first_guess.get_or_insert(self.answers);
    }

    /// Whether the last answer was the run's first guess.
    pub(super) fn has_just_guessed(&self) -> bool {
        self.first_guess == Some(self.answers)
    }

    /// The text of a reply after which the program should be waiting.
    pub(super) fn text_if_waiting(&self, reply: Reply) -> Result<String, Halt> {
        Err(match reply.state {
            State::Waiting => return Ok(reply.text),
            State::Exited(exit) => self.ended_too_soon(&exit),
            State::Hung => {
                let seconds = self.options.timeout.as_secs_f64();
                self.broke(
                    NO_HANG,
                    format!("The program neither asked nor ended in {seconds} s. If it is only slow, raise --timeout."),
                )
            }
            State::Flooded => {
                self.broke(NO_HANG, format!("The program printed over {MAX_OUTPUT_MIB} MiB in one game."))
            }
            State::Stopped => self.unread("The check was stopped before it was done.".into(), "Run it again."),
        })
    }

    pub(super) fn ended_too_soon(&self, exit: &Exit) -> Halt {
        if self.has_just_guessed() {
            let message = format!("The program ended ({}) after an answer that the checker had to guess.", exit.status);
            return self.unread(message, "If that question comes before the game, give its answer with --answer.");
        }
        self.broke(NO_CRASH, format!("The program ended ({}) before the game did.", exit.status))
    }

    /// The text of the reply that should end the game. How the program leaves matters little if it `has_result`.
    pub(super) fn text_of_ending(&self, reply: Reply, has_result: bool, ledger: &mut Ledger) -> Result<String, Halt> {
        let has_thrown = ["Exception", "Traceback"].iter().any(|word| reply.text.contains(word));
        match &reply.state {
            State::Exited(exit) if exit.is_clean => {}
            State::Exited(exit) if has_result && !has_thrown => {
                ledger.note(format!("The program ends a finished game with {}.", exit.status))
            }
            State::Waiting => ledger.note("The program waits for an answer after the game. It should exit."),
            _ => return self.text_if_waiting(reply),
        }
        Ok(reply.text)
    }

    /// One whose example is the end of the conversation.
    pub(super) fn breach(&self, message: String) -> Breach {
        Breach { message, example: excerpt(&self.log), size: self.answers }
    }

    pub(super) fn broke(&self, demand: Demand, message: String) -> Halt {
        Halt::Broke(demand, self.breach(message))
    }

    pub(super) fn unread(&self, message: String, advice: &str) -> Halt {
        Halt::Unread(Unread { message, text: excerpt(&self.log), advice: advice.into() })
    }

    /// Types what is no answer to `question`, and notes it if the program does not ask again. Returns its reply if it does.
    pub(super) fn try_nonsense(&mut self, word: &str, question: &str, ledger: &mut Ledger) -> Option<String> {
        let Reply { text, state } = self.answer(word, &|text| !text.trim().is_empty());
        let outcome = match state {
            State::Waiting => return Some(text),
            State::Stopped => return None,
            State::Exited(_) => "ends",
            State::Hung | State::Flooded => "never asks again",
        };
        ledger.note(format!(
            "The program {outcome} when it is given `{word}` for {question}. The rules do not demand more."
        ));
        None
    }
}
