//! One game of a person: the game itself, its bots, and the record of all moves.

mod error;
mod record;
mod replay;

pub use self::error::{RefusedMove, ReplayError};
pub use self::record::{GameKind, Outcome, Record, RecordedMove};
pub(super) use self::replay::Replay;
use crate::cards::{Deal, DealError};
use crate::solitaire::Spot;
use crate::table::{Move, Seat, Waiting};
use crate::{roster, solitaire, table};

/// The state machine of either game.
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

/// A game in play. It applies the person's moves, lets the bots reply, and records every move and card.
#[derive(Clone, Debug)]
pub struct Session {
    engine: Engine,
    record: Record,
    /// At the table, everyone's balance at the start and after each round.
    balances: Vec<[i64; 3]>,
    last_decision: Option<Decision>,
    /// How many table rounds the person means to play, if they know.
    planned_rounds: Option<u32>,
}

impl Session {
    pub fn new(kind: GameKind, deal: Deal) -> Result<Self, DealError> {
        let engine = match kind {
            GameKind::Solitaire => Engine::Solitaire(solitaire::Game::new(&deal)?),
            GameKind::Table(bots) => Engine::Table(table::Game::new(&deal, [None, Some(bots), Some(bots)])),
        };
        // Solitaire deals its first card before the first move.
        let cards = if let Engine::Solitaire(game) = &engine { game.dealt().to_vec() } else { Vec::new() };
        let record = Record { kind, deal, moves: Vec::new(), cards, outcome: Outcome::default() };
        Ok(Self { engine, record, balances: vec![[0; 3]], last_decision: None, planned_rounds: None })
    }

    /// The same game before its first move.
    pub(crate) fn restarted(&self) -> Self {
        let mut start = Self::new(self.record.kind, self.record.deal.clone()).expect("this deal has been played");
        start.plan_rounds(self.planned_rounds);
        start
    }

    /// Makes the person's positions tell how many of these `rounds` are left, so that the coach plays to that end.
    pub(crate) fn plan_rounds(&mut self, rounds: Option<u32>) {
        let (Engine::Table(game), Some(length)) = (&mut self.engine, rounds.map(u64::from)) else { return };
        self.planned_rounds = rounds;
        *game = game.clone().with_length(length);
        if let Some(Decision::Table(position, _)) = &mut self.last_decision {
            *position = position.in_round(game.round(), Some(length));
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The three players' balances at the start and after each round.
    pub fn balances(&self) -> &[[i64; 3]] {
        &self.balances
    }

    /// The person's latest move. It is `None` if that move only started a round or left the table.
    pub fn last_decision(&self) -> Option<Decision> {
        self.last_decision
    }

    /// Each of the person's decisions so far, found by playing the game again. A review numbers them from 1.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> {
        let mut replay = self.restarted();
        let mut moves = self.record.moves.iter();
        std::iter::from_fn(move || {
            for &choice in moves.by_ref() {
                let decision = replay.as_decision(choice);
                replay.apply(choice).ok()?;
                if decision.is_some() {
                    return decision;
                }
            }
            None
        })
    }

    /// The position before move `number`, counted from 1. Returns `None` for a table game, or if there is no such move.
    pub fn solitaire_position(&self, number: usize) -> Option<solitaire::Position> {
        let Decision::Solitaire(position, _) = self.decisions().nth(number.checked_sub(1)?)? else { return None };
        Some(position)
    }

    /// How the table game stood after its first `rounds` rounds, if it has had that many.
    pub(super) fn outcome_after(&self, rounds: usize) -> Option<Outcome> {
        let balances = self.balances.get(..=rounds)?;
        let own = |balances: &[i64; 3]| balances[Seat::Player1.index()];
        let won = balances.windows(2).filter(|pair| own(&pair[1]) > own(&pair[0])).count();
        Some(Outcome { finished: false, score: own(&balances[rounds]), rounds: rounds as i64, won: won as i64 })
    }

    /// Makes the person's move, then the bots' if it is their turn. A refused move changes nothing.
    pub fn play(&mut self, choice: RecordedMove) -> Result<(), RefusedMove> {
        self.apply(choice)?;
        while let Some(choice) = self.next_bot_move() {
            self.apply(RecordedMove::Play(choice))?;
        }
        Ok(())
    }

    /// Makes one move, of the person or of a bot, and records it with the cards that it deals.
    pub(crate) fn apply(&mut self, choice: RecordedMove) -> Result<(), RefusedMove> {
        if self.record.outcome.finished {
            return Err(RefusedMove::GameOver);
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
                    let standing = game.standing(Seat::Player1);
                    outcome.score = standing.chips();
                    outcome.rounds += 1;
                    outcome.won = standing.won() as i64;
                    self.balances.push(Seat::ALL.map(|seat| game.standing(seat).chips()));
                }
            }
            (Engine::Table(game), RecordedMove::NextRound) => game.next_round()?,
            (Engine::Table(game), RecordedMove::End) => match game.waiting() {
                Waiting::NextRound | Waiting::Bet(Seat::Player1) => outcome.finished = true,
                waiting => return Err(RefusedMove::Table(waiting.into())),
            },
            _ => return Err(RefusedMove::OtherGame),
        }
        moves.push(choice);
        self.last_decision = decision;
        Ok(())
    }

    /// Pairs `choice` with the current position. Returns `None` unless it is the person's spot, bet, hit or hold.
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

    /// The move that the bot would make now, or `None` if it is not a bot's turn.
    fn next_bot_move(&self) -> Option<Move> {
        match (&self.engine, self.record.kind) {
            (Engine::Table(game), GameKind::Table(bots)) if self.is_bots_turn() => {
                game.consult(&mut *roster::table_strategy(bots))
            }
            _ => None,
        }
    }
}
