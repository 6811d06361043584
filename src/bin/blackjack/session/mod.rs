//! A person's game, as the terminal and the browser both play it: an engine, the bots, and a record.

pub mod deals;
pub mod portable;
mod record;
mod table;

use anyhow::{Context, Result, bail, ensure};
use blackjack::cards::{Card, Deal, DealError};
use blackjack::{quote, solitaire};

pub use self::record::{Kind, Outcome, Record, Step};
pub use self::table::Table;

pub enum Engine {
    Solitaire(solitaire::Game),
    Table(Table),
}

pub struct Session {
    engine: Engine,
    record: Record,
}

impl Session {
    pub fn new(kind: Kind, deal: Deal) -> Result<Self, DealError> {
        let engine = match kind {
            Kind::Solitaire => Engine::Solitaire(solitaire::Game::new(&deal)?),
            Kind::Table(bots) => Engine::Table(Table::new(&deal, bots)),
        };
        let mut record = Record::new(kind, deal);
        if let Engine::Solitaire(game) = &engine {
            record.cards.extend(game.dealt());
        }
        Ok(Self { engine, record })
    }

    /// Plays a kept game again, and checks each move and card on the way.
    pub fn replay(kind: Kind, deal: Deal, moves: impl Iterator<Item: AsRef<str>>, cards: &[Card]) -> Result<Self> {
        let mut session = Self::new(kind, deal).context("deck")?;
        for (word, number) in moves.zip(1u64..) {
            let applied = Step::parse(kind, word.as_ref()).and_then(|step| {
                session.table().map_or(Ok(()), |table| table.check_bot(step))?;
                session.apply(step)
            });
            applied.with_context(|| format!("move {number}, {}", quote(word.as_ref())))?;
        }
        ensure!(!session.table().is_some_and(Table::is_bots_turn), "the moves end in the middle of a bot's turn");
        let dealt = &session.record.cards;
        if let Some(((listed, dealt), number)) = cards.iter().zip(dealt).zip(1u64..).find(|((a, b), _)| a != b) {
            bail!("card {number} is listed as {listed}, but this deal gives {dealt}");
        }
        ensure!(cards.len() == dealt.len(), "{} cards are listed, but the moves deal {}", cards.len(), dealt.len());
        Ok(session)
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Notes that the coach had a hand in the game, and whether it now comments on every move.
    pub fn set_help(&mut self, helped: bool, coached: bool) {
        self.record.helped |= helped || coached;
        self.record.coached = coached;
    }

    /// Makes the person's move, then the bots' if it is their turn. A refused move changes nothing.
    pub fn play(&mut self, step: Step) -> Result<()> {
        self.apply(step)?;
        while let Some(choice) = self.table().and_then(Table::bots_move) {
            self.apply(Step::Play(choice))?;
        }
        Ok(())
    }

    /// Makes one move, whoever's it is.
    pub fn apply(&mut self, step: Step) -> Result<()> {
        let Record { moves, cards, outcome, .. } = &mut self.record;
        *outcome = match (&mut self.engine, step) {
            (Engine::Solitaire(game), Step::Place(spot)) => {
                game.apply(spot)?;
                cards.extend(&game.dealt()[cards.len()..]);
                Outcome { finished: game.board().is_full(), score: game.board().score().into(), ..Outcome::default() }
            }
            (Engine::Solitaire(_), _) => bail!("a solitaire move is a spot"),
            (Engine::Table(table), _) => table.apply(step, cards).map(|()| table.outcome())?,
        };
        moves.push(step);
        Ok(())
    }

    fn table(&self) -> Option<&Table> {
        if let Engine::Table(table) = &self.engine { Some(table) } else { None }
    }
}
