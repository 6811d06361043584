//! The journal's lines: a header, then a line for each change. `docs/formats.md` says what users can rely on.

use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Deal, DealNumber};
use crate::history::session::{GameKind, Outcome};
use crate::history::storage::{Drill, Findings, Log};
use crate::history::summary::{GameId, Help, Marks, Summary};
use crate::table::Bot;

const FORMAT: &str = "blackjack-journal";
pub(super) const VERSION: u64 = 4;

/// The header line. It starts a file, and is written again where a later version continues an older file.
pub(super) fn header(version: u64) -> String {
    format!("{{\"format\":\"{FORMAT}\",\"version\":{version}}}\n")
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
    // The fields from here on are new in version 3.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) lessons_done: Vec<String>,
    /// The games to remove, after the edits in `games`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) deleted: Vec<GameId>,
    /// After everything has been deleted, the highest ID that a game has had.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) last_id: Option<u32>,
    /// How many damaged lines the person has been told about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) reported_damage: usize,
}

impl JournalLine {
    pub(super) fn is_empty(&self) -> bool {
        self.games.is_empty() && self.lowest_version() == 1
    }

    /// The lowest version of the format that can hold this line.
    pub(super) fn lowest_version(&self) -> u64 {
        if self.games.iter().any(|game| game.marks.challenge.is_some()) {
            4
        } else if !self.lessons_done.is_empty()
            || !self.deleted.is_empty()
            || self.last_id.is_some()
            || self.reported_damage > 0
        {
            3
        } else if !self.findings.is_empty() || !self.drills.is_empty() {
            2
        } else {
            1
        }
    }

    /// The line as JSON, with its line end. A line that version 1 can hold is written as just its list of games.
    pub(super) fn write(&self) -> String {
        let json =
            if self.lowest_version() == 1 { serde_json::to_string(&self.games) } else { serde_json::to_string(self) };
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

    /// The games and drills that can still be read in a damaged line. One line may hold a whole import.
    pub(super) fn rescue(line: &[u8]) -> Self {
        Self { games: objects_in(line, b"{\"id\":"), drills: objects_in(line, b"{\"position\":"), ..Self::default() }
    }
}

/// Reads every whole JSON object in `line` that begins with the bytes `start`. The objects must not be nested.
fn objects_in<T: DeserializeOwned>(line: &[u8], start: &[u8]) -> Vec<T> {
    let mut objects = Vec::new();
    for piece in line.split_inclusive(|&byte| byte == b'}') {
        if let Some(index) = piece.windows(start.len()).rposition(|window| window == start) {
            objects.extend(serde_json::from_slice(&piece[index..]).ok());
        }
    }
    objects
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
