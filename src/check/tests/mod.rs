//! The checker against mock programs, which run on threads and have the rules written out afresh.

mod causes;
mod dialogue;
mod fuzz;
mod questions;
mod rounds;
mod saved_solitaire;
mod scores;
mod solitaire;
mod solitaire_mock;
mod table;
mod table_mock;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::program::{Exit, IsWhole, Launcher, Program, Reply, State};
use super::{Options, Report, Verdict};
use crate::cards::{Card, Dice};
use crate::wording::GameName;

/// A mock's screen and keyboard.
struct Console {
    printed: String,
    replies: Sender<Reply>,
    answers: Receiver<String>,
}

impl Console {
    fn print(&mut self, text: impl AsRef<str>) {
        self.printed += text.as_ref();
    }

    fn line(&mut self, text: impl AsRef<str>) {
        self.print(format!("{}\n", text.as_ref()));
    }

    fn read(&mut self) -> Result<String, State> {
        self.send(State::Waiting);
        self.answers.recv().map_err(|_| State::Stopped)
    }

    fn send(&mut self, state: State) {
        self.replies.send(Reply { text: std::mem::take(&mut self.printed), state }).ok();
    }
}

fn exit(is_clean: bool) -> State {
    State::Exited(Exit { status: format!("exit status {}", u8::from(!is_clean)), is_clean, was_refused: false })
}

trait Mock: Clone + Send + 'static {
    fn run(&self, console: &mut Console, dice: &mut Dice) -> Result<(), State>;
}

/// A program of a few lines.
#[derive(Clone, Copy)]
struct Script(fn(&mut Console, &mut Dice) -> Result<(), State>);

impl Mock for Script {
    fn run(&self, console: &mut Console, dice: &mut Dice) -> Result<(), State> {
        self.0(console, dice)
    }
}

struct Mocked<M> {
    mock: M,
    seed: u64,
    /// Everything that was printed, and typed after `> `.
    transcript: String,
}

impl<M> Mocked<M> {
    /// Each start takes the next seed, so those of different runs are set far apart.
    const fn new(mock: M, seed: u64) -> Self {
        Self { mock, seed: seed << 20, transcript: String::new() }
    }
}

struct Running<'a> {
    replies: Receiver<Reply>,
    answers: Sender<String>,
    transcript: &'a mut String,
}

impl<M: Mock> Launcher for Mocked<M> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        let ((reply, replies), (answers, answered)) = (mpsc::channel(), mpsc::channel());
        self.seed += 1;
        let (mock, mut dice) = (self.mock.clone(), Dice::from_seed(self.seed));
        std::thread::spawn(move || {
            let mut console = Console { printed: String::new(), replies: reply, answers: answered };
            let end = mock.run(&mut console, &mut dice).err().unwrap_or(exit(true));
            console.send(end);
        });
        Ok(Box::new(Running { replies, answers, transcript: &mut self.transcript }))
    }
}

impl Program for Running<'_> {
    fn listen(&mut self, _: IsWhole<'_>) -> Reply {
        let reply = self.replies.recv().unwrap();
        *self.transcript += &reply.text;
        reply
    }

    fn say(&mut self, line: &str) {
        *self.transcript += &format!("> {line}\n");
        self.answers.send(line.into()).unwrap();
    }
}

pub(super) fn options(game: GameName) -> Options {
    Options {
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

fn check(mock: impl Mock, options: &Options, seed: u64) -> Report {
    super::play(&mut Mocked::new(mock, seed), options)
}

/// Of the first `games` that the checker plays.
fn transcript_of(mock: impl Mock, game: GameName, games: usize) -> String {
    let mut launcher = Mocked::new(mock, 0);
    super::play(&mut launcher, &Options { games: Some(games), ..options(game) });
    let starts: Vec<_> = launcher.transcript.match_indices(WELCOME).map(|(at, _)| at).collect();
    launcher.transcript[..starts.get(games).copied().unwrap_or(launcher.transcript.len())].to_owned()
}

/// Every mock's first line.
const WELCOME: &str = "*** 21 ***";

fn without_answers(transcript: &str) -> String {
    regex_lite::Regex::new("> .*\n").unwrap().replace_all(transcript, "").into_owned()
}

fn shuffled(dice: &mut Dice) -> Vec<Card> {
    let mut cards: Vec<_> = Card::all().collect();
    (1..52).for_each(|last| cards.swap(last.into(), dice.between(0..=last).into()));
    cards
}

/// The best total, found by trying each ace both ways.
fn total(cards: &[Card]) -> u8 {
    let with_card = |sums: Vec<u8>, card: &Card| {
        let values: &[u8] = if card.value() == 1 { &[1, 11] } else { &[card.value()] };
        sums.iter().flat_map(|sum| values.iter().map(move |value| sum + value)).collect()
    };
    let sums = cards.iter().fold(vec![0], with_card);
    sums.iter().copied().filter(|&sum| sum <= 21).max().unwrap_or(sums[0])
}

/// All that a report says of its faults, for a snapshot.
fn faults_in(report: &Report) -> String {
    let lines = |fault: &super::Fault| {
        let heading = format!("{}, {}: {}", fault.rule, fault.frequency().unwrap_or("in all".into()), fault.message);
        let example = fault.example.iter().map(|line| format!("  | {line}").trim_end().to_owned());
        [heading, format!("  Rule: {}", fault.demand)]
            .into_iter()
            .chain(fault.cause.clone())
            .chain(example)
            .collect::<Vec<_>>()
    };
    report.faults.iter().flat_map(lines).map(|line| line + "\n").collect()
}

#[track_caller]
fn assert_passes(report: &Report) {
    assert_eq!(report.verdict(), Verdict::Pass, "{report:#?}");
}

/// That just this rule is broken, and that these words are in a fault's message or cause.
#[track_caller]
fn assert_breaks(report: &Report, rule: &str, words: &str) {
    let has_words = |fault: &super::Fault| {
        fault.message.contains(words) || fault.cause.as_ref().is_some_and(|cause| cause.contains(words))
    };
    assert!(
        report.faults.iter().all(|fault| fault.rule.to_string() == rule) && report.faults.iter().any(has_words),
        "wanted {rule} and {words:?}: {report:#?}"
    );
}

#[track_caller]
fn assert_unread(report: &Report, advice: &str) {
    assert!(
        report.verdict() == Verdict::Unread && report.unread.as_ref().unwrap().advice.contains(advice),
        "{report:#?}"
    );
}
