//! Tests of the checker against mock programs. The mocks run on threads, and share no rules with the checker.

mod causes;
mod dialogue;
mod fuzz;
mod mutation;
mod questions;
mod solitaire;
mod solitaire_bugs;
mod solitaire_mock;
mod solitaire_styles;
mod solitaire_transcripts;
mod table;
mod table_bugs;
mod table_mock;
mod table_styles;
mod table_transcripts;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::program::{IsComplete, Launcher, Program, ProgramExit, ProgramReply, ProgramState};
use super::report::{CheckReport, Rule, RuleFault, RuleResult, Verdict};
use super::{CheckOptions, check_program, check_transcript};
use crate::cards::{Card, Dice};
use crate::wording::GameName;

/// A mock's screen and keyboard.
struct MockConsole {
    printed: String,
    replies: Sender<ProgramReply>,
    answers: Receiver<String>,
}

impl MockConsole {
    fn print(&mut self, text: impl AsRef<str>) {
        self.printed += text.as_ref();
    }

    fn print_line(&mut self, text: impl AsRef<str>) {
        self.print(format!("{}\n", text.as_ref()));
    }

    /// Prints `question`, and waits for the checker's answer. Fails if the checker has gone.
    fn ask(&mut self, question: &str) -> Result<String, ProgramState> {
        self.print(question);
        self.send_reply(ProgramState::Waiting);
        self.answers.recv().map_err(|_| ProgramState::Stopped)
    }

    /// Sends the checker what was printed since the last reply, with the mock's `state`.
    fn send_reply(&mut self, state: ProgramState) {
        self.replies.send(ProgramReply { text: std::mem::take(&mut self.printed), state }).ok();
    }
}

/// The state of a mock that has exited with this status.
fn exited_with(status: u8) -> ProgramState {
    ProgramState::Exited(ProgramExit {
        status: format!("exit status {status}"),
        is_success: status == 0,
        could_not_start: false,
    })
}

/// A program for the checker to play, written as a Rust function.
trait Mock: Clone + Send + 'static {
    /// Plays one game. `Ok` is a clean exit, and an error is the state in which the program ends instead.
    fn run(&self, console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState>;
}

/// A mock that is just one short function.
#[derive(Clone, Copy)]
struct ScriptMock(fn(&mut MockConsole, &mut Dice) -> Result<(), ProgramState>);

impl Mock for ScriptMock {
    fn run(&self, console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState> {
        self.0(console, dice)
    }
}

/// Starts a mock on a new thread for each game.
struct MockLauncher<M> {
    mock: M,
    seed: u64,
    /// Whether the mock's seed is the time in seconds, which here changes only when the checker waits for that.
    is_seeded_by_clock: bool,
    /// Everything that was printed, and typed after `> `.
    transcript: String,
}

impl<M> MockLauncher<M> {
    /// A launcher for `mock`. Each game takes the next seed, so the seeds of different launchers are set far apart.
    const fn new(mock: M, seed: u64) -> Self {
        Self { mock, seed: seed << 20, is_seeded_by_clock: false, transcript: String::new() }
    }
}

/// The checker's end of a mock that is running.
struct RunningMock<'a> {
    replies: Receiver<ProgramReply>,
    answers: Sender<String>,
    transcript: &'a mut String,
}

impl<M: Mock> Launcher for MockLauncher<M> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        let (reply_sender, replies) = mpsc::channel();
        let (answers, answer_receiver) = mpsc::channel();
        self.seed += u64::from(!self.is_seeded_by_clock);
        let mock = self.mock.clone();
        let mut dice = Dice::from_seed(self.seed);
        std::thread::spawn(move || {
            let mut console = MockConsole { printed: String::new(), replies: reply_sender, answers: answer_receiver };
            let end = mock.run(&mut console, &mut dice).err().unwrap_or(exited_with(0));
            console.send_reply(end);
        });
        Ok(Box::new(RunningMock { replies, answers, transcript: &mut self.transcript }))
    }

    fn wait_for_next_second(&mut self) {
        self.seed += 1;
    }
}

impl Program for RunningMock<'_> {
    fn read_reply(&mut self, _: IsComplete<'_>) -> ProgramReply {
        let reply = self.replies.recv().unwrap_or(ProgramReply { text: String::new(), state: exited_with(1) });
        *self.transcript += &reply.text;
        reply
    }

    fn send_line(&mut self, line: &str) {
        *self.transcript += &format!("> {line}\n");
        self.answers.send(line.into()).ok();
    }
}

/// The options of a check with no flags, and a time budget that no test reaches.
pub(super) fn options(game: GameName) -> CheckOptions {
    CheckOptions {
        game,
        games: None,
        timeout: Duration::from_secs(10),
        budget: Duration::from_secs(3600),
        first_answers: Vec::new(),
        card_pattern: None,
        score_pattern: None,
        discard_word: None,
        bots: None,
    }
}

/// Checks `mock`, whose random numbers come from `seed`.
fn check_mock(mock: impl Mock, options: &CheckOptions, seed: u64) -> CheckReport {
    check_program(&mut MockLauncher::new(mock, seed), options)
}

/// What `mock` prints and the checker types in a check of so many `games`, without the checker's trial runs.
fn transcript_of(mock: impl Mock, game: GameName, games: usize) -> String {
    let runs_of_check = |games| {
        let mut launcher = MockLauncher::new(mock.clone(), 0);
        check_program(&mut launcher, &CheckOptions { games: Some(games), ..options(game) });
        launcher.transcript.split(WELCOME).skip(1).map(|run| format!("{WELCOME}{run}")).collect::<Vec<_>>()
    };
    runs_of_check(games)[runs_of_check(0).len()..][..games].concat()
}

/// Every mock's first line.
const WELCOME: &str = "*** 21 ***";

/// The `transcript` without the lines that the checker typed.
fn without_answers(transcript: &str) -> String {
    regex_lite::Regex::new("> .*\n").unwrap().replace_all(transcript, "").into_owned()
}

fn shuffled_deck(dice: &mut Dice) -> Vec<Card> {
    let mut cards: Vec<_> = Card::all().collect();
    for last in 1..52 {
        cards.swap(last.into(), dice.between(0..=last).into());
    }
    cards
}

/// The best blackjack total of `cards`, found by trying each ace as 1 and as 11.
fn total(cards: &[Card]) -> u8 {
    let with_card = |sums: Vec<u8>, card: &Card| {
        let values: &[u8] = if card.value() == 1 { &[1, 11] } else { &[card.value()] };
        sums.iter().flat_map(|sum| values.iter().map(move |value| sum + value)).collect()
    };
    let sums = cards.iter().fold(vec![0], with_card);
    sums.iter().copied().filter(|&sum| sum <= 21).max().unwrap_or(sums[0])
}

/// Everything that a report says of its faults, as text for a snapshot.
fn describe_faults(report: &CheckReport) -> String {
    let mut lines = Vec::new();
    for fault in &report.faults {
        lines.push(format!("{}, {}: {}", fault.rule, fault.frequency().unwrap_or("in all".into()), fault.message));
        lines.push(format!("  Rule: {}", fault.requirement));
        if let Some(cause) = &fault.cause {
            lines.push(cause.clone());
        }
        lines.extend(fault.example.iter().map(|line| format!("  | {line}").trim_end().to_owned()));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

#[track_caller]
fn assert_passes(report: &CheckReport) {
    assert_eq!(report.verdict(), Verdict::Pass, "{report:#?}");
}

/// Asserts that the program was followed and broke no rule, but that this was too little for a pass.
#[track_caller]
fn assert_has_no_fault(report: &CheckReport) {
    assert_eq!(report.verdict(), Verdict::Incomplete, "{report:#?}");
}

/// Asserts that `rule` is the only rule broken, and that `words` are in a fault's message or cause.
#[track_caller]
fn assert_breaks(report: &CheckReport, rule: &str, words: &str) {
    let has_words = |fault: &RuleFault| {
        fault.message.contains(words) || fault.cause.as_ref().is_some_and(|cause| cause.contains(words))
    };
    assert!(report.faults.iter().all(|fault| fault.rule.to_string() == rule), "wanted only {rule}: {report:#?}");
    assert!(report.faults.iter().any(has_words), "wanted {rule} and {words:?}: {report:#?}");
}

/// Asserts that the verdict is unread, and that the report's advice contains `advice`.
#[track_caller]
fn assert_unread(report: &CheckReport, advice: &str) {
    assert_eq!(report.verdict(), Verdict::Unread, "{report:#?}");
    assert!(report.unread.as_ref().unwrap().advice.contains(advice), "{report:#?}");
}
