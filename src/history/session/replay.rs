//! Playing a written game again, and checking each move and card on the way.

use super::{GameKind, RecordedMove, RefusedMove, ReplayError, Session};
use crate::cards::{Card, Deal};
use crate::text::quote;

/// A replay in progress. It takes one move at a time, so a wrong list of moves is refused at its first wrong move.
pub struct Replay {
    session: Session,
}

impl Replay {
    pub fn new(kind: GameKind, deal: Deal) -> Result<Self, ReplayError> {
        let session = Session::new(kind, deal).map_err(ReplayError::Deck)?;
        Ok(Self { session })
    }

    /// Replays a whole game whose `moves` and `cards` are words separated by spaces.
    pub fn of_words(kind: GameKind, deal: Deal, moves: &str, cards: &str) -> Result<Session, ReplayError> {
        let mut replay = Self::new(kind, deal)?;
        for word in moves.split_whitespace() {
            replay.push(word)?;
        }
        replay.finish(&cards.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?)
    }

    /// Plays the next written move. An error gives the move's number and its word.
    pub fn push(&mut self, word: &str) -> Result<(), ReplayError> {
        let number = self.session.record.moves.len() + 1;
        self.apply(word).map_err(|refusal| ReplayError::Move { number, word: quote(word), refusal })
    }

    /// Reads and plays one move. If it is a simple bot's turn, the move must be the one that this bot makes.
    fn apply(&mut self, word: &str) -> Result<(), RefusedMove> {
        let written = RecordedMove::parse(self.session.record.kind, word)?;
        // The expert may improve from one version to the next, so its moves are accepted as they are written.
        if let Some(bots) = self.session.record.kind.bots()
            && !bots.is_played_by_coach()
            && let Some(expected) = self.session.next_bot_move()
            && written != RecordedMove::Play(expected)
        {
            return Err(RefusedMove::WrongBotMove(bots, expected));
        }
        self.session.apply(written)
    }

    /// Ends the replay and returns the game. Fails if it is a bot's turn, or if the moves did not deal exactly `cards`.
    pub fn finish(self, cards: &[Card]) -> Result<Session, ReplayError> {
        let dealt = &self.session.record.cards;
        if self.session.is_bots_turn() {
            return Err(ReplayError::MidTurn);
        }
        if let Some(index) = cards.iter().zip(dealt).position(|(listed, dealt)| listed != dealt) {
            return Err(ReplayError::Card { number: index + 1, listed: cards[index], dealt: dealt[index] });
        }
        if cards.len() != dealt.len() {
            return Err(ReplayError::CardCount { listed: cards.len(), dealt: dealt.len() });
        }
        Ok(self.session)
    }
}
