//! One run of a program, as questions and answers, in either game.

use super::CheckOptions;
use super::program::{IsComplete, Launcher, MAX_OUTPUT_MIB, Program, ProgramExit, ProgramReply, ProgramState};
use super::report::UnreadReason;
use super::start_error::explain_start_error;
use super::stopping::{EarlyEnd, NO_CRASH, NO_HANG};
use super::tally::{Requirement, Violation};
use super::text::{excerpt, is_not_blank};

/// The checker's conversation with one run of a program.
pub(super) struct Dialogue<'a> {
    program: Box<dyn Program + 'a>,
    /// Everything that the program printed, with each of the checker's answers after `> `.
    transcript: String,
    answer_count: usize,
}

impl<'a> Dialogue<'a> {
    /// Starts the program, and types the user's `--answer`s. Returns the dialogue, and the program's first reply after
    /// those. Fails if the command started no program, which is not the program's fault.
    pub(super) fn start(
        launcher: &'a mut dyn Launcher,
        options: &CheckOptions,
        is_complete: IsComplete<'_>,
    ) -> Result<(Self, ProgramReply), UnreadReason> {
        let program = launcher.start().map_err(|error| {
            UnreadReason::new(format!("The command could not be started: {error}."), Vec::new(), "Check its folder.")
        })?;
        let mut dialogue = Self { program, transcript: String::new(), answer_count: 0 };
        let mut earlier_text = String::new();
        for answer in &options.first_answers {
            let reply = dialogue.read_reply(&is_not_blank);
            if reply.state != ProgramState::Waiting {
                return dialogue.unless_start_error(reply);
            }
            earlier_text += &format!("{}\n", reply.text);
            dialogue.type_line(answer);
        }
        let reply = dialogue.read_reply(is_complete);
        dialogue.unless_start_error(ProgramReply { text: earlier_text + &reply.text, state: reply.state })
    }

    /// Passes the first `reply` on, unless it shows that the command started no program.
    fn unless_start_error(self, reply: ProgramReply) -> Result<(Self, ProgramReply), UnreadReason> {
        if let ProgramState::Exited(exit) = &reply.state
            && let Some(reason) = explain_start_error(exit, &self.transcript)
        {
            return Err(reason);
        }
        Ok((self, reply))
    }

    /// Types `line`, and waits for the program's reply. `is_complete` says whether a reply has all that is expected.
    pub(super) fn answer(&mut self, line: &str, is_complete: IsComplete<'_>) -> ProgramReply {
        self.type_line(line);
        self.read_reply(is_complete)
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

    pub(super) const fn has_answered(&self) -> bool {
        self.answer_count > 0
    }

    /// Everything that has been printed and typed so far.
    pub(super) fn transcript(&self) -> &str {
        &self.transcript
    }

    /// How the game counts if the program is in this `state` when it should be waiting for an answer. Returns `None` if
    /// it is waiting.
    pub(super) fn early_end(&self, state: &ProgramState) -> Option<EarlyEnd> {
        Some(match state {
            ProgramState::Waiting => return None,
            ProgramState::Exited(exit) => {
                let last_reply = self.transcript.rsplit("\n> ").next().unwrap_or_default();
                let error = excerpt(last_reply.lines().find(|line| names_an_error(line)).unwrap_or_default());
                let error = error.first().map_or(String::new(), |error| format!(" It printed: {}", error.trim()));
                self.end_with_violation(
                    NO_CRASH,
                    format!("The program ended ({}) before the game did.{error}", exit.status),
                )
            }
            ProgramState::TimedOut(limit) => {
                let seconds = limit.as_secs_f64();
                let message = format!("The program neither asked nor ended in {seconds} s of its own time.");
                self.end_with_violation(NO_HANG, message)
            }
            ProgramState::TooMuchOutput => {
                self.end_with_violation(NO_HANG, format!("The program printed over {MAX_OUTPUT_MIB} MiB in one game."))
            }
            ProgramState::OverLimit(limit) => {
                self.end_with_violation(NO_HANG, format!("The program used more than {limit}, and was stopped."))
            }
            ProgramState::Starved => {
                let message = "This computer is too busy to give the program its time.";
                let reason = UnreadReason::new(message, Vec::new(), "Run the check again, with a smaller --jobs.");
                EarlyEnd::Unread(UnreadReason { is_temporary: true, ..reason })
            }
            ProgramState::Silent => {
                let message = "The program prints nothing more. It may hang, or wait without asking.".into();
                self.end_as_unread(message, "Play it yourself, to see which.")
            }
            ProgramState::Stopped => {
                self.end_as_unread("The check was stopped before it was done.".into(), "Run it again.")
            }
        })
    }

    /// A violation whose example is the last lines of this conversation.
    pub(super) fn violation(&self, message: String) -> Violation {
        Violation::new(message, excerpt(&self.transcript), self.answer_count)
    }

    /// The early end of a game in which the program has just broken `requirement`.
    pub(super) fn end_with_violation(&self, requirement: Requirement, message: String) -> EarlyEnd {
        EarlyEnd::Violated(requirement, Box::new(self.violation(message)))
    }

    /// The early end of a game that the checker cannot follow, with the last lines of this conversation.
    pub(super) fn end_as_unread(&self, message: String, advice: &str) -> EarlyEnd {
        EarlyEnd::Unread(UnreadReason::new(message, excerpt(&self.transcript), advice))
    }
}

/// The note for a program that is in this `state` after the invalid `answer`, which was given for `asked_for`, such as
/// `a bet`. Returns `None` if the program goes on. The handouts do not demand that it does.
pub(super) fn note_on_invalid_answer(state: &ProgramState, answer: &str, asked_for: &str) -> Option<String> {
    let reaction = match state {
        ProgramState::Waiting | ProgramState::Stopped | ProgramState::Starved => return None,
        ProgramState::Exited(_) => "ends",
        _ => "never asks again",
    };
    Some(format!("The program {reaction} when it is given `{answer}` for {asked_for}. The handout allows that."))
}

/// The note for a program that waits for an answer when its game is over.
pub(super) const WAITS_AFTER_THE_GAME: &str = "The program waits for an answer after the game. It should exit.";

/// The note for a program that has finished its game, but whose `exit` status says that it failed.
pub(super) fn note_on_failing_exit(exit: &ProgramExit) -> String {
    format!("The program ends a finished game with {}.", exit.status)
}

/// Whether `text` has the report of an error that nothing caught, as Java, Python or Node.js prints it.
pub(super) fn has_uncaught_error(text: &str) -> bool {
    text.contains("Traceback") || names_an_error(text)
}

fn names_an_error(text: &str) -> bool {
    text.contains("Exception") || text.contains("Error:")
}
