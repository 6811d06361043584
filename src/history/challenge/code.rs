//! A game's moves as a string of hexadecimal digits, for a link. Links are stored, so this format must never change.
//!
//! Each move is one byte: a spot's number, a bet, [`HIT`] or [`HOLD`]. The simple bots' moves are left out, because a
//! replay finds them again. The bytes are scrambled, so that a glance at a link gives away no move. That is no secret
//! code: anyone who reads this file can undo it.

use crate::cards::Deal;
use crate::history::session::{Engine, GameKind, RecordedMove, Session};
use crate::table::{Bot, Move, Waiting};

/// A longer game has no code, because chat programs cut or refuse very long links.
const MAX_MOVES: usize = 1500;
const HIT: u8 = 101;
const HOLD: u8 = 102;

/// Gives each byte a mask that depends on the deal and on all earlier moves. A changed digit or deal number then spoils
/// every later move too, and the replay fails.
struct Scrambler(u64);

impl Scrambler {
    fn new(deal: &Deal) -> Self {
        let mut scrambler = Self(deal.number().get());
        scrambler.mix_in(0);
        scrambler
    }

    fn mask(&self) -> u8 {
        self.0.to_be_bytes()[0]
    }

    fn mix_in(&mut self, plain_byte: u8) {
        // Multiplying by a large odd number carries every change up to the highest byte.
        self.0 = self.0.wrapping_add(u64::from(plain_byte) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

/// Whether `code` is pairs of hexadecimal digits, and within the limit.
pub(super) fn is_well_formed(code: &str) -> bool {
    code.len().is_multiple_of(2) && code.len() <= 2 * MAX_MOVES && code.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The code of `game`, or at the table of its first `rounds` rounds. Returns `None` if that has too many moves.
pub(super) fn write(game: &Session, rounds: Option<u32>) -> Option<String> {
    let record = game.record();
    let mut replay = game.restarted();
    let mut scrambler = Scrambler::new(&record.deal);
    let mut code = String::new();
    for &choice in &record.moves {
        if rounds.is_some_and(|rounds| replay.record().outcome.rounds == i64::from(rounds)) {
            break;
        }
        if let Some(byte) = byte_of(choice)
            && (has_bots_moves(record.kind) || replay.as_decision(choice).is_some())
        {
            code += &format!("{:02x}", byte ^ scrambler.mask());
            scrambler.mix_in(byte);
        }
        if code.len() > 2 * MAX_MOVES {
            return None;
        }
        replay.apply(choice).ok()?;
    }
    Some(code)
}

/// Plays the moves of a well-formed `code` on `deal`, and then leaves the table. Returns `None` if a move is refused.
pub(super) fn read(code: &str, kind: GameKind, deal: &Deal) -> Option<Session> {
    let mut game = Session::new(kind, deal.clone()).ok()?;
    let mut scrambler = Scrambler::new(deal);
    for start in (0..code.len()).step_by(2) {
        let byte = u8::from_str_radix(code.get(start..start + 2)?, 16).ok()? ^ scrambler.mask();
        scrambler.mix_in(byte);
        if matches!(game.engine(), Engine::Table(table) if table.waiting() == Waiting::NextRound) {
            game.apply(RecordedMove::NextRound).ok()?;
        }
        let choice = match (kind, byte) {
            (GameKind::Table(_), HIT) => RecordedMove::Play(Move::Hit),
            (GameKind::Table(_), HOLD) => RecordedMove::Play(Move::Hold),
            _ => RecordedMove::parse(kind, &byte.to_string()).ok()?,
        };
        if has_bots_moves(kind) { game.apply(choice) } else { game.play(choice) }.ok()?;
    }
    if kind != GameKind::Solitaire {
        game.apply(RecordedMove::End).ok()?;
    }
    Some(game)
}

/// Whether a code has the bots' moves too. The expert may play differently in the version that reads the code.
fn has_bots_moves(kind: GameKind) -> bool {
    kind.bots().is_some_and(Bot::is_played_by_coach)
}

/// The byte for a move. Starting a round and leaving the table need none.
fn byte_of(choice: RecordedMove) -> Option<u8> {
    match choice {
        RecordedMove::Place(spot) => Some(spot.number()),
        RecordedMove::Play(Move::Bet(bet)) => Some(bet.chips()),
        RecordedMove::Play(Move::Hit) => Some(HIT),
        RecordedMove::Play(Move::Hold) => Some(HOLD),
        RecordedMove::NextRound | RecordedMove::End => None,
    }
}
