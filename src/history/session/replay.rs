//! Playing a written game again, and checking each move and card on the way.

use super::{Kind, RecordedMove, Refusal, ReplayError, Session};
use crate::cards::{Card, Deal};
use crate::text::quote;

/// Takes moves one at a time, so that a false list is refused at its first false move.
pub struct Replay(Session);

impl Replay {
    pub fn new(kind: Kind, deal: Deal) -> Result<Self, ReplayError> {
        Session::new(kind, deal).map(Self).map_err(ReplayError::Deck)
    }

    pub fn push(&mut self, word: &str) -> Result<(), ReplayError> {
        let number = self.0.record.moves.len() + 1;
        self.apply(word).map_err(|refusal| ReplayError::Move { number, word: quote(word), refusal })
    }

    fn apply(&mut self, word: &str) -> Result<(), Refusal> {
        let written = RecordedMove::parse(self.0.record.kind, word)?;
        // The expert may improve from one version to the next, so its moves are taken as written.
        if let Some(bots) = self.0.record.kind.bots().filter(|bots| !bots.is_played_by_coach())
            && let Some(choice) = self.0.bots_move().filter(|&choice| written != RecordedMove::Play(choice))
        {
            return Err(Refusal::NotTheBots(bots, choice));
        }
        self.0.apply(written)
    }

    /// The game, if `cards` are the cards that its moves dealt.
    pub fn finish(self, cards: &[Card]) -> Result<Session, ReplayError> {
        let dealt = &self.0.record.cards;
        if self.0.is_bots_turn() {
            return Err(ReplayError::MidTurn);
        }
        if let Some(index) = cards.iter().zip(dealt).position(|(listed, dealt)| listed != dealt) {
            return Err(ReplayError::Card { number: index + 1, listed: cards[index], dealt: dealt[index] });
        }
        if cards.len() != dealt.len() {
            return Err(ReplayError::CardCount { listed: cards.len(), dealt: dealt.len() });
        }
        Ok(self.0)
    }
}
