//! One run of a program, as questions and answers, and the ways in which any run can go wrong.

use std::time::Instant;

use super::findings::{Breach, Demand, Findings};
use super::program::{Exit, IsWhole, Launcher, MAX_OUTPUT_MIB, Program, Reply, State};
use super::text::{excerpt, is_pause, usual_first_answer};
use super::{Options, Rule, Unread};
use crate::play::wording::count;

const NO_CRASH: Demand = Demand::new(Rule::Crash, "game", "The program runs until the game is over.");
const NO_HANG: Demand =
    Demand::new(Rule::Timeout, "game", "After each answer the program asks its next question, or ends.");

/// What Java, Python and Node.js say when they cannot find the program that they are to run.
const NOT_FOUND: [&str; 5] = [
    "Could not find or load main class",
    "Unable to access jarfile",
    "Main method not found",
    "can't open file",
    "Cannot find module",
];
const MOST_FIRST_ANSWERS: usize = 4;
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
    pub(super) fn record(halt: Option<Self>, findings: &mut Findings) {
        let broken = if let Some(Self::Broke(demand, _)) = &halt { Some(demand.clone()) } else { None };
        for demand in [NO_CRASH, NO_HANG].into_iter().filter(|demand| Some(demand) != broken.as_ref()) {
            findings.judge(&demand, None);
        }
        match halt {
            Some(Self::Broke(demand, breach)) => findings.judge(&demand, Some(breach)),
            Some(Self::Unread(unread)) => findings.give_up(unread),
            Some(Self::Abandoned) | None => {}
        }
    }
}

/// Whether it is worth starting another game, after `finished` of them.
pub(super) fn may_go_on(findings: &mut Findings, finished: usize, started: Instant, options: &Options) -> bool {
    if findings.is_closed() || (finished == 0 && findings.breaches_of(Rule::Crash) >= MOST_CRASHES) {
        return false;
    }
    let is_spent = started.elapsed() > options.budget;
    if is_spent {
        let (budget, games) = (options.budget.as_secs_f64(), count(finished as u64, "game"));
        findings.note(format!("The time for this program, {budget} s, ran out after {games}. --budget allows more."));
    }
    !is_spent
}

pub(super) struct Dialogue<'a> {
    program: Box<dyn Program + 'a>,
    options: &'a Options,
    /// All that was printed, with each answer after `> `.
    log: String,
    answers: usize,
}

impl<'a> Dialogue<'a> {
    /// Starts the program, and answers its questions until it `has_begun` the game. Returns what it printed last.
    pub(super) fn open(
        launcher: &'a mut dyn Launcher,
        options: &'a Options,
        has_begun: IsWhole<'_>,
        (missing, advice): (&str, &str),
    ) -> Result<(Self, String), Halt> {
        let program = launcher.start().map_err(|error| {
            let (message, advice) = (format!("The command could not be started: {error}."), "Check the folder.".into());
            Halt::Unread(Unread { message, text: Vec::new(), advice })
        })?;
        let (mut dialogue, mut given) =
            (Self { program, options, log: String::new(), answers: 0 }, options.first_answers.iter());
        for _ in 0..=options.first_answers.len() + MOST_FIRST_ANSWERS {
            let own_answer = given.next().map(String::as_str);
            let is_whole = |text: &str| match own_answer {
                Some(_) => !text.trim().is_empty(),
                None => has_begun(text) || is_pause(text) || usual_first_answer(text).is_some(),
            };
            let reply = if own_answer.is_some() { dialogue.hear(&is_whole) } else { dialogue.listen(&is_whole) };
            if let State::Exited(exit) = &reply.state
                && let Some(halt) = dialogue.failed_to_start(exit, missing)
            {
                return Err(halt);
            }
            let text = dialogue.question(reply)?;
            if own_answer.is_none() && has_begun(&text) {
                return Ok((dialogue, text));
            }
            let Some(answer) = own_answer.or(usual_first_answer(&text)) else { break };
            dialogue.say(answer);
        }
        Err(dialogue.unread(format!("The program waits for an answer, but {missing}."), advice))
    }

    fn failed_to_start(&self, exit: &Exit, missing: &str) -> Option<Halt> {
        let is_not_found = exit.was_refused || NOT_FOUND.iter().any(|words| self.log.contains(words));
        let message = match () {
            () if is_not_found => format!("The command did not start a program ({}).", exit.status),
            () if exit.is_clean => format!("The command ended, and {missing}."),
            () => return None,
        };
        Some(
            self.unread(
                message,
                "Check that the command given to --exec starts the game when you type it in that folder.",
            ),
        )
    }

    /// Types a line, and waits for a reply that `is_whole`.
    pub(super) fn answer(&mut self, line: &str, is_whole: IsWhole<'_>) -> Reply {
        self.say(line);
        self.listen(is_whole)
    }

    /// Presses Enter whenever that is all that is asked.
    fn listen(&mut self, is_whole: IsWhole<'_>) -> Reply {
        let mut text = String::new();
        for pauses in 0.. {
            let reply = self.hear(&|more| is_pause(more) || is_whole(&format!("{text}{more}")));
            text += &reply.text;
            if reply.state != State::Waiting || !is_pause(&reply.text) || pauses == MOST_PAUSES_IN_A_ROW {
                return Reply { text, state: reply.state };
            }
            self.say("");
            text.push('\n');
        }
        unreachable!("the loop returns at the last pause")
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

    /// The text of a reply after which the program should be waiting.
    pub(super) fn question(&self, reply: Reply) -> Result<String, Halt> {
        Err(match reply.state {
            State::Waiting => return Ok(reply.text),
            State::Exited(exit) => self.crashed(&exit),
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

    pub(super) fn crashed(&self, exit: &Exit) -> Halt {
        self.broke(NO_CRASH, format!("The program ended ({}) before the game did.", exit.status))
    }

    /// A breach whose example is the end of the conversation.
    pub(super) fn broke(&self, demand: Demand, message: String) -> Halt {
        Halt::Broke(demand, Breach { message, example: excerpt(&self.log), size: self.answers })
    }

    pub(super) fn unread(&self, message: String, advice: &str) -> Halt {
        Halt::Unread(Unread { message, text: excerpt(&self.log), advice: advice.into() })
    }

    /// Types what is no answer to `question`, and notes it if the program does not ask again. Returns its reply if it does.
    pub(super) fn try_nonsense(&mut self, word: &str, question: &str, findings: &mut Findings) -> Option<String> {
        let Reply { text, state } = self.answer(word, &|text| !text.trim().is_empty());
        let outcome = match state {
            State::Waiting => return Some(text),
            State::Stopped => return None,
            State::Exited(_) => "ends",
            State::Hung | State::Flooded => "never asks again",
        };
        findings.note(format!(
            "The program {outcome} when it is given `{word}` for {question}. The rules do not demand more."
        ));
        None
    }
}
