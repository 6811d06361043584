//! The journal's lines: a header, then a line for each change. `docs/web.md` says what users can rely on.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Deal, DealNumber};
use crate::history::session::{GameKind, Outcome};
use crate::history::storage::{Drill, Findings, Log};
use crate::history::summary::{GameId, Help, Marks, Summary};
use crate::table::Bot;

const FORMAT: &str = "blackjack-journal";
pub(super) const VERSION: u64 = 2;

/// The header line. It starts a file, and is written again where a later version continues an older file.
pub(super) fn header() -> String {
    format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION}}}\n")
}

/// The version that a line names, if it is a header.
pub(super) fn read_header(line: &[u8]) -> Option<u64> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u64,
    }
    if !line.starts_with(b"{") {
        return None;
    }
    let header: Header = serde_json::from_slice(line).ok()?;
    (header.format == FORMAT).then_some(header.version)
}

/// Everything that one transaction wrote.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct JournalLine {
    pub(super) games: Vec<GameEdit>,
    pub(super) findings: Vec<Findings>,
    pub(super) drills: Vec<Drill>,
}

impl JournalLine {
    pub(super) fn is_empty(&self) -> bool {
        self.games.is_empty() && self.has_only_games()
    }

    /// The lowest version of the format that can hold this line.
    pub(super) fn lowest_version(&self) -> u64 {
        if self.has_only_games() { 1 } else { 2 }
    }

    fn has_only_games(&self) -> bool {
        self.findings.is_empty() && self.drills.is_empty()
    }

    /// The line as JSON, with its line end. A line that holds only games is written as just the list of games.
    pub(super) fn write(&self) -> String {
        let json = if self.has_only_games() { serde_json::to_string(&self.games) } else { serde_json::to_string(self) };
        json.expect("a change is plain data") + "\n"
    }

    /// Reads a line in either of the forms that [`Self::write`] gives. Returns `None` if the line is damaged.
    pub(super) fn read(line: &[u8]) -> Option<Self> {
        if line.starts_with(b"[") {
            Some(Self { games: serde_json::from_slice(line).ok()?, ..Self::default() })
        } else {
            serde_json::from_slice(line).ok()
        }
    }
}

/// A game's whole summary, and what is new in its log.
#[derive(Serialize, Deserialize)]
pub(super) struct GameEdit {
    id: GameId,
    #[serde(default, skip_serializing_if = "is_default")]
    bots: Option<Bot>,
    deal: DealNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    deck: Vec<Card>,
    #[serde(flatten, skip_serializing_if = "is_default")]
    marks: Marks,
    #[serde(default, skip_serializing_if = "is_default")]
    coached: bool,
    /// Only a helped game has this field.
    #[serde(default, skip_serializing_if = "is_default")]
    before_help: Option<Standing>,
    #[serde(default, skip_serializing_if = "is_default")]
    finished: bool,
    standing: Standing,
    moves: usize,
    new_moves: String,
    new_cards: String,
    /// This time and the next are in microseconds since 1970.
    started: i64,
    played: i64,
}

/// The score, the rounds settled and the rounds won.
type Standing = [i64; 3];

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl GameEdit {
    pub(super) fn new(id: GameId, game: &Summary, more: &Log) -> Self {
        let standing = |Outcome { score, rounds, won, .. }| [score, rounds, won];
        Self {
            id,
            bots: game.kind.bots(),
            deal: game.deal.number(),
            deck: game.deal.stack().to_vec(),
            marks: game.marks.clone(),
            coached: game.is_coached(),
            before_help: game.help.map(|help| standing(help.before)),
            finished: game.outcome.finished,
            standing: standing(game.outcome),
            moves: game.moves,
            new_moves: more.moves.clone(),
            new_cards: more.cards.clone(),
            started: game.started.as_microsecond(),
            played: game.played.as_microsecond(),
        }
    }

    /// Returns the game's ID, its summary and the new part of its log, or `None` if the edit has an impossible value.
    pub(super) fn into_parts(self) -> Option<(GameId, Summary, Log)> {
        let outcome = |finished, [score, rounds, won]: Standing| Outcome { finished, score, rounds, won };
        let summary = Summary {
            kind: GameKind::with_bots(self.bots),
            deal: Deal::stacked(self.deal, self.deck).ok()?,
            started: Timestamp::from_microsecond(self.started).ok()?,
            played: Timestamp::from_microsecond(self.played).ok()?,
            marks: self.marks,
            help: self.before_help.map(|before| Help { before: outcome(false, before), coached: self.coached }),
            moves: self.moves,
            outcome: outcome(self.finished, self.standing),
        };
        let more = Log { moves: self.new_moves, cards: self.new_cards };
        let has_valid_id = (1..=u32::MAX.into()).contains(&self.id);
        has_valid_id.then_some((self.id, summary, more))
    }
}
