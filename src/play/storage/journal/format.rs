//! The journal's lines, as `docs/site.md` describes them: a header, then a list of edits for each change.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Deal, DealNumber};
use crate::play::session::{Kind, Outcome};
use crate::play::storage::Log;
use crate::play::summary::{GameId, Help, Summary};
use crate::table::Bot;

const FORMAT: &str = "blackjack-journal";
const VERSION: u64 = 1;

pub(super) fn header() -> String {
    format!("{{\"format\":\"{FORMAT}\",\"version\":{VERSION}}}\n")
}

/// Why a file with this first line must be left alone, if it must.
pub(super) fn check_header(line: &[u8]) -> Result<(), String> {
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u64,
    }
    match serde_json::from_slice::<Header>(line).ok().filter(|header| header.format == FORMAT) {
        Some(Header { version: VERSION, .. }) => Ok(()),
        Some(Header { version, .. }) => Err(format!("it has format version {version}, so update this site to read it")),
        None => Err("its file of games is damaged, or is another program's".into()),
    }
}

/// A game's whole summary, and what is new in its log.
#[derive(Serialize, Deserialize)]
pub(super) struct Edit {
    id: GameId,
    #[serde(default, skip_serializing_if = "is_default")]
    bots: Option<Bot>,
    deal: DealNumber,
    #[serde(default, skip_serializing_if = "is_default")]
    deck: Vec<Card>,
    #[serde(default, skip_serializing_if = "is_default")]
    daily: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    repeat: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    coached: bool,
    /// Present in a helped game.
    #[serde(default, skip_serializing_if = "is_default")]
    before_help: Option<Standing>,
    #[serde(default, skip_serializing_if = "is_default")]
    finished: bool,
    standing: Standing,
    moves: usize,
    new_moves: String,
    new_cards: String,
    /// In microseconds since 1970.
    started: i64,
    played: i64,
}

/// The score, the rounds settled and the rounds won.
type Standing = [i64; 3];

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Edit {
    pub(super) fn new(id: GameId, game: &Summary, more: &Log) -> Self {
        let standing = |Outcome { score, rounds, won, .. }| [score, rounds, won];
        Self {
            id,
            bots: game.kind.bots(),
            deal: game.deal.number(),
            deck: game.deal.stack().to_vec(),
            daily: game.daily,
            repeat: game.repeat,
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

    /// `None` if it holds what no game can.
    pub(super) fn into_parts(self) -> Option<(GameId, Summary, Log)> {
        let outcome = |finished, [score, rounds, won]: Standing| Outcome { finished, score, rounds, won };
        let summary = Summary {
            kind: Kind::beside(self.bots),
            deal: Deal::stacked(self.deal, self.deck).ok()?,
            started: Timestamp::from_microsecond(self.started).ok()?,
            played: Timestamp::from_microsecond(self.played).ok()?,
            daily: self.daily,
            repeat: self.repeat,
            help: self.before_help.map(|before| Help { before: outcome(false, before), coached: self.coached }),
            moves: self.moves,
            outcome: outcome(self.finished, self.standing),
        };
        let more = Log { moves: self.new_moves, cards: self.new_cards };
        (1..=u32::MAX.into()).contains(&self.id).then_some((self.id, summary, more))
    }
}

pub(super) fn write_change(edits: &[Edit]) -> String {
    serde_json::to_string(edits).expect("an edit is plain data") + "\n"
}

pub(super) fn read_change(line: &[u8]) -> Option<Vec<Edit>> {
    serde_json::from_slice(line).ok()
}
