//! One run of a program, as questions and answers, in either game.

use super::CheckOptions;
use super::program::{IsComplete, Launcher, MAX_OUTPUT_MIB, Program, ProgramExit, ProgramReply, ProgramState};
use super::report::UnreadReason;
use super::stopping::{EarlyEnd, NO_CRASH, NO_HANG};
use super::tally::{Requirement, Tally, Violation};
use super::text::{answer_to_opening_question, excerpt, is_not_blank, is_pause, is_surely_a_pause};

/// What shells, Java, Python and Node.js say when they cannot find or load the program that they are to run.
const START_ERRORS: [&str; 11] = [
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
/// How many questions before a game the checker answers by guessing.
const MAX_OPENING_QUESTIONS: usize = 5;
const MAX_PAUSES_IN_A_ROW: usize = 20;

/// The checker's conversation with one run of a program.
pub(super) struct Dialogue<'a> {
    program: Box<dyn Program + 'a>,
    options: &'a CheckOptions,
    /// Everything that the program printed, with each of the checker's answers after `> `.
    transcript: String,
    answer_count: usize,
    /// The number, from 1, of the first answer that was only a guess at what the question wants.
    first_guess_number: Option<usize>,
}

impl<'a> Dialogue<'a> {
    /// Starts the program, and answers its opening questions until `has_begun` finds the start of the game in a reply.
    /// Returns the dialogue and that reply.
    ///
    /// If the game never begins, the error's message ends with `what_is_missing`, and `advise` makes its advice from
    /// the transcript.
    pub(super) fn start(
        launcher: &'a mut dyn Launcher,
        options: &'a CheckOptions,
        has_begun: IsComplete<'_>,
        what_is_missing: &str,
        advise: &dyn Fn(&str) -> String,
    ) -> Result<(Self, String), EarlyEnd> {
        let program = launcher.start().map_err(|error| {
            let message = format!("The command could not be started: {error}.");
            EarlyEnd::Unread(UnreadReason::new(message, Vec::new(), START_ADVICE))
        })?;
        let mut dialogue =
            Self { program, options, transcript: String::new(), answer_count: 0, first_guess_number: None };
        for answer in &options.first_answers {
            let reply = dialogue.read_reply(&is_not_blank);
            dialogue.expect_started(reply, what_is_missing)?;
            dialogue.type_line(answer);
        }
        for _ in 0..MAX_OPENING_QUESTIONS {
            let reply =
                dialogue.read_past_pauses(&|text| has_begun(text) || answer_to_opening_question(text).is_some());
            let text = dialogue.expect_started(reply, what_is_missing)?;
            // A question is looked for first, because the rules that are printed above it may name cards.
            match answer_to_opening_question(&text) {
                Some(answer) => dialogue.type_guess(answer),
                None if has_begun(&text) => return Ok((dialogue, text)),
                None => break,
            }
        }
        let message = format!("The program waits for an answer, but {what_is_missing}.");
        Err(dialogue.end_as_unread(message, &advise(&dialogue.transcript)))
    }

    /// The text of a reply that comes before the game, if the program now waits for an answer. A command that started
    /// no program, or that ended without an error, is unread and not a crash.
    fn expect_started(&self, reply: ProgramReply, what_is_missing: &str) -> Result<String, EarlyEnd> {
        let has_start_error = || START_ERRORS.iter().any(|error| self.transcript.contains(error));
        let message = match &reply.state {
            ProgramState::Exited(exit) if exit.could_not_start || has_start_error() => {
                format!("The command did not start a program ({}).", exit.status)
            }
            ProgramState::Exited(exit) if exit.is_success && !self.last_answer_was_first_guess() => {
                format!("The command ended, and {what_is_missing}.")
            }
            _ => return self.expect_waiting(reply),
        };
        Err(self.end_as_unread(message, START_ADVICE))
    }

    /// Types `line`, and waits for the program's reply. `is_complete` says whether a reply has all that is expected.
    pub(super) fn answer(&mut self, line: &str, is_complete: IsComplete<'_>) -> ProgramReply {
        self.type_line(line);
        self.read_past_pauses(is_complete)
    }

    /// Waits for the program's next real question, and presses Enter whenever it asks only for that. The reply has all
    /// the text up to that question.
    fn read_past_pauses(&mut self, is_complete: IsComplete<'_>) -> ProgramReply {
        let mut text = String::new();
        let mut pauses = 0;
        loop {
            let reply = self.read_reply(&|more| is_pause(more) || is_complete(&format!("{text}{more}")));
            text += &reply.text;
            if reply.state != ProgramState::Waiting || !is_pause(&reply.text) || pauses == MAX_PAUSES_IN_A_ROW {
                return ProgramReply { text, state: reply.state };
            }
            if is_surely_a_pause(&reply.text) {
                self.type_line("");
            } else {
                self.type_guess("");
            }
            text.push('\n');
            pauses += 1;
        }
    }

    /// Waits for one reply from the program, and adds it to the transcript.
    fn read_reply(&mut self, is_complete: IsComplete<'_>) -> ProgramReply {
        let reply = self.program.read_reply(is_complete);
        self.transcript += &reply.text;
        reply
    }

    /// Sends `line` to the program, and adds it to the transcript.
    fn type_line(&mut self, line: &str) {
        self.transcript += &format!("\n> {line}\n");
        self.answer_count += 1;
        self.program.send_line(line);
    }

    /// Sends an answer that may not be what the question wants, and remembers which answer was the first such guess.
    fn type_guess(&mut self, line: &str) {
        self.type_line(line);
        if self.first_guess_number.is_none() {
            self.first_guess_number = Some(self.answer_count);
        }
    }

    /// Whether the latest answer was this run's first guess. A program that ends just then is not blamed.
    pub(super) fn last_answer_was_first_guess(&self) -> bool {
        self.first_guess_number == Some(self.answer_count)
    }

    /// The text of `reply` if the program now waits for an answer. In any other state the game ends early.
    pub(super) fn expect_waiting(&self, reply: ProgramReply) -> Result<String, EarlyEnd> {
        match reply.state {
            ProgramState::Waiting => Ok(reply.text),
            ProgramState::Exited(exit) => Err(self.end_after_early_exit(&exit)),
            ProgramState::TimedOut => {
                let seconds = self.options.timeout.as_secs_f64();
                let message =
                    format!("The program neither asked nor ended in {seconds} s. If it is only slow, raise --timeout.");
                Err(self.end_with_violation(NO_HANG, message))
            }
            ProgramState::TooMuchOutput => {
                let message = format!("The program printed over {MAX_OUTPUT_MIB} MiB in one game.");
                Err(self.end_with_violation(NO_HANG, message))
            }
            ProgramState::Stopped => {
                Err(self.end_as_unread("The check was stopped before it was done.".into(), "Run it again."))
            }
        }
    }

    /// How a game counts when the program exits in the middle of it: as a crash, or as unread if the checker had just
    /// guessed an answer.
    pub(super) fn end_after_early_exit(&self, exit: &ProgramExit) -> EarlyEnd {
        if self.last_answer_was_first_guess() {
            let message = format!("The program ended ({}) after an answer that the checker had to guess.", exit.status);
            let advice = "If that question comes before the game, give its answer with --answer.";
            return self.end_as_unread(message, advice);
        }
        self.end_with_violation(NO_CRASH, format!("The program ended ({}) before the game did.", exit.status))
    }

    /// The text of the reply that should end the game. A program that goes on waiting only gets a note in `tally`. So
    /// does one that exits with an error status, if it `has_result` and printed no exception.
    pub(super) fn expect_game_over(
        &self,
        reply: ProgramReply,
        has_result: bool,
        tally: &mut Tally,
    ) -> Result<String, EarlyEnd> {
        let has_thrown = ["Exception", "Traceback"].iter().any(|word| reply.text.contains(word));
        match &reply.state {
            ProgramState::Exited(exit) if exit.is_success => {}
            ProgramState::Exited(exit) if has_result && !has_thrown => {
                tally.add_note(format!("The program ends a finished game with {}.", exit.status));
            }
            ProgramState::Waiting => tally.add_note("The program waits for an answer after the game. It should exit."),
            _ => return self.expect_waiting(reply),
        }
        Ok(reply.text)
    }

    /// A violation whose example is the last lines of this conversation.
    pub(super) fn violation(&self, message: String) -> Violation {
        Violation { message, example: excerpt(&self.transcript), size: self.answer_count }
    }

    /// The early end of a game in which the program has just broken `requirement`.
    pub(super) fn end_with_violation(&self, requirement: Requirement, message: String) -> EarlyEnd {
        EarlyEnd::Violated(requirement, self.violation(message))
    }

    /// The early end of a game that the checker cannot follow, with the last lines of this conversation.
    pub(super) fn end_as_unread(&self, message: String, advice: &str) -> EarlyEnd {
        EarlyEnd::Unread(UnreadReason::new(message, excerpt(&self.transcript), advice))
    }

    /// Types the invalid `answer` where the program asks for `asked_for`, such as `a bet`. Returns the reply if the
    /// program goes on to ask again. If it ends or hangs instead, that is noted in `tally`.
    pub(super) fn try_invalid_answer(&mut self, answer: &str, asked_for: &str, tally: &mut Tally) -> Option<String> {
        let reply = self.answer(answer, &is_not_blank);
        let reaction = match reply.state {
            ProgramState::Waiting => return Some(reply.text),
            ProgramState::Stopped => return None,
            ProgramState::Exited(_) => "ends",
            ProgramState::TimedOut | ProgramState::TooMuchOutput => "never asks again",
        };
        tally.add_note(format!(
            "The program {reaction} when it is given `{answer}` for {asked_for}. The rules do not demand more."
        ));
        None
    }
}
