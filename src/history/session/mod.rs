//! A person's game: an engine, the bots, and a record.

mod error;
mod record;
mod replay;

pub use self::error::{Refusal, ReplayError};
pub use self::record::{Kind, Outcome, Record, RecordedMove};
pub(super) use self::replay::Replay;
use crate::cards::{Deal, DealError};
use crate::solitaire::Spot;
use crate::table::{Move, Seat, Waiting};
use crate::{roster, solitaire, table};

#[derive(Clone, Debug)]
pub enum Engine {
    Solitaire(solitaire::Game),
    Table(table::Game),
}

/// A move that the coach can judge, with what the person saw when making it.
#[derive(Clone, Copy, Debug)]
pub enum Decision {
    Solitaire(solitaire::Position, Spot),
    Table(table::Position, Move),
}

#[derive(Clone, Debug)]
pub struct Session {
    engine: Engine,
    record: Record,
    /// At the table, everyone's balance at the start and after each round.
    balances: Vec<[i64; 3]>,
    last_decision: Option<Decision>,
}

impl Session {
    pub fn new(kind: Kind, deal: Deal) -> Result<Self, DealError> {
        let (engine, cards) = match kind {
            Kind::Solitaire => {
                let game = solitaire::Game::new(&deal)?;
                let first_card = game.dealt().to_vec();
                (Engine::Solitaire(game), first_card)
            }
            Kind::Table(bots) => (Engine::Table(table::Game::new(&deal, [None, Some(bots), Some(bots)])), Vec::new()),
        };
        let record = Record { kind, deal, moves: Vec::new(), cards, outcome: Outcome::default() };
        Ok(Self { engine, record, balances: vec![[0; 3]], last_decision: None })
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn balances(&self) -> &[[i64; 3]] {
        &self.balances
    }

    /// The person's latest move, unless that only started a round or left the table.
    pub fn last_decision(&self) -> Option<Decision> {
        self.last_decision
    }

    /// Each of the person's decisions so far, by playing the game again. A review numbers them from 1.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> {
        let mut replay = Self::new(self.record.kind, self.record.deal.clone()).ok();
        self.record.moves.iter().filter_map(move |&choice| {
            let replay = replay.as_mut()?;
            let decision = replay.as_decision(choice);
            replay.apply(choice).ok().and(decision)
        })
    }

    /// What the person saw before move `number`, from 1, if this is solitaire and has had that move.
    pub fn solitaire_position(&self, number: usize) -> Option<solitaire::Position> {
        let Decision::Solitaire(position, _) = self.decisions().nth(number.checked_sub(1)?)? else { return None };
        Some(position)
    }

    /// How the table game stood after its first `rounds` rounds, if it has had that many.
    pub(super) fn outcome_after(&self, rounds: usize) -> Option<Outcome> {
        let balances = self.balances.get(..=rounds)?;
        let mine = |balances: &[i64; 3]| balances[Seat::Player1.index()];
        let won = balances.windows(2).filter(|pair| mine(&pair[1]) > mine(&pair[0])).count();
        Some(Outcome { finished: false, score: mine(&balances[rounds]), rounds: rounds as i64, won: won as i64 })
    }

    /// Makes the person's move, then the bots' if it is their turn. A refused move changes nothing.
    pub fn play(&mut self, choice: RecordedMove) -> Result<(), Refusal> {
        self.apply(choice)?;
        while let Some(choice) = self.bots_move() {
            self.apply(RecordedMove::Play(choice))?;
        }
        Ok(())
    }

    /// Makes one move, whoever's it is.
    pub(crate) fn apply(&mut self, choice: RecordedMove) -> Result<(), Refusal> {
        if self.record.outcome.finished {
            return Err(Refusal::GameOver);
        }
        let decision = if self.is_bots_turn() { self.last_decision } else { self.as_decision(choice) };
        let Record { moves, cards, outcome, .. } = &mut self.record;
        match (&mut self.engine, choice) {
            (Engine::Solitaire(game), RecordedMove::Place(spot)) => {
                game.apply(spot)?;
                cards.extend(&game.dealt()[cards.len()..]);
                // Scoring all nine lines after each move would slow down the replay of a large archive.
                let new_points = spot.lines().into_iter().flatten().map(|line| game.board().line(line).points());
                outcome.score += i64::from(new_points.sum::<u8>());
                outcome.finished = game.board().is_full();
            }
            (Engine::Table(game), RecordedMove::Play(choice)) => {
                let shown = game.on_table().len();
                game.apply_without_events(choice)?;
                cards.extend(&game.on_table()[shown..]);
                if game.waiting() == Waiting::NextRound {
                    let mine = game.standing(Seat::Player1);
                    (outcome.score, outcome.rounds, outcome.won) =
                        (mine.chips(), outcome.rounds + 1, mine.won() as i64);
                    self.balances.push(Seat::ALL.map(|seat| game.standing(seat).chips()));
                }
            }
            (Engine::Table(game), RecordedMove::NextRound) => game.next_round()?,
            (Engine::Table(game), RecordedMove::End) => match game.waiting() {
                Waiting::NextRound | Waiting::Bet(Seat::Player1) => outcome.finished = true,
                waiting => return Err(Refusal::Table(waiting.into())),
            },
            _ => return Err(Refusal::OtherGame),
        }
        moves.push(choice);
        self.last_decision = decision;
        Ok(())
    }

    /// `choice` as the person's decision in the position now; `None` if it is no such thing.
    pub(crate) fn as_decision(&self, choice: RecordedMove) -> Option<Decision> {
        match (&self.engine, choice) {
            (Engine::Solitaire(game), RecordedMove::Place(spot)) => Some(Decision::Solitaire(game.position()?, spot)),
            (Engine::Table(game), RecordedMove::Play(choice)) if !self.is_bots_turn() => {
                Some(Decision::Table(game.position()?, choice))
            }
            _ => None,
        }
    }

    fn is_bots_turn(&self) -> bool {
        let Engine::Table(game) = &self.engine else { return false };
        matches!(game.waiting(), Waiting::Bet(seat) | Waiting::Action(seat) if seat != Seat::Player1)
    }

    fn bots_move(&self) -> Option<Move> {
        match (&self.engine, self.record.kind) {
            (Engine::Table(game), Kind::Table(bots)) if self.is_bots_turn() => {
                game.consult(&mut *roster::table_strategy(bots))
            }
            _ => None,
        }
    }
}
