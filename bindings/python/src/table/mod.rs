//! The table's first seat as an episode.

pub mod observation;

use std::fmt;

use blackjack::cards::{DealNumber, Dice, Hand};
use blackjack::coach;
use blackjack::roster::{self, TablePlayer};
use blackjack::table::{Actor, Bet, Bot, Game, Move, Position, Seat, Waiting};
use pyo3::PyResult;

use crate::episode::{ActionNumber, Effort, Episode};
use crate::value_error;

/// An observation's `f32` holds every count up to here exactly.
pub const MAX_ROUNDS: u32 = 1_000_000;

const AGENT: Seat = Seat::Player1;
const HOLD: ActionNumber = 0;
const HIT: ActionNumber = 1;

const fn action_of(choice: Move) -> ActionNumber {
    match choice {
        Move::Hold => HOLD,
        Move::Hit => HIT,
        Move::Bet(bet) => HIT + bet.chips(),
    }
}

pub fn move_of(action: ActionNumber) -> Option<Move> {
    match action {
        HOLD => Some(Move::Hold),
        HIT => Some(Move::Hit),
        _ => Bet::new(action - HIT).map(Move::Bet),
    }
}

#[derive(Clone)]
pub struct Table {
    game: Game,
    bots: Bot,
    rounds: u32,
    /// Everyone's cards in the last round, if those are being kept.
    last_hands: Option<[Hand; 4]>,
}

impl Table {
    pub fn new(deal: DealNumber, bots: Bot, rounds: u32) -> Self {
        Self { game: Game::new(&deal.into(), [None, Some(bots), Some(bots)]), bots, rounds, last_hands: None }
    }

    /// A game with `rounds` to go, this one included.
    pub fn at(position: &Position, rounds: u32, number: DealNumber) -> PyResult<Self> {
        let [bots, others] = [Seat::Bot1, Seat::Bot2].map(|seat| position.player(seat).strategy());
        let Some(bots) = bots.filter(|_| position.seat() == AGENT && bots == others) else {
            return Err(value_error("seat 0 must be to move, beside two bots of one strategy"));
        };
        let table = Self { game: Game::from_position(position, number), bots, rounds, last_hands: None };
        observation::check_fits(&table).map(|()| table)
    }

    /// Counts the round in play.
    fn rounds_left(&self) -> u32 {
        self.rounds + 1 - self.game.round() as u32
    }

    /// After the last round the engine waits for another bet, which is not the agent's to make.
    fn to_decide(&self) -> Option<Position> {
        self.game.position().filter(|_| !self.is_over())
    }
}

impl Episode for Table {
    fn restart(&mut self, deal: DealNumber) {
        *self = Self::new(deal, self.bots, self.rounds);
    }

    fn play(&mut self, action: ActionNumber) -> Option<i64> {
        self.game.apply_without_events(move_of(action).filter(|_| !self.is_over())?).ok()?;
        if self.game.waiting() == Waiting::Action(AGENT) {
            return Some(0);
        }
        roster::play_bots(&mut self.game, self.bots);
        if let Some(hands) = &mut self.last_hands {
            *hands = Actor::ALL.map(|actor| self.game.hand(actor));
        }
        self.game.next_round().ok()?;
        Some(self.game.standing(AGENT).last_round())
    }

    fn is_over(&self) -> bool {
        self.rounds_left() == 0
    }

    fn score(&self) -> i64 {
        self.game.standing(AGENT).chips()
    }

    fn observe(&self, observation: &mut [f32], mask: &mut [bool]) {
        observation::write(self, observation);
        let (hold_and_hit, bets) = mask.split_at_mut(usize::from(HIT) + 1);
        match self.game.waiting() {
            _ if self.is_over() => {}
            Waiting::Action(_) => hold_and_hit.fill(true),
            _ => bets.fill(true),
        }
    }

    fn position(&self) -> serde_json::Value {
        serde_json::json!(self.to_decide())
    }

    fn copy(&self) -> Box<dyn Episode> {
        Box::new(self.clone())
    }

    fn reshuffled(&self, number: DealNumber) -> Box<dyn Episode> {
        Box::new(Self { game: self.game.reshuffled(number), ..*self })
    }

    fn rate(&self, effort: Effort, values: &mut [f64]) -> bool {
        let Some(position) = self.to_decide() else { return false };
        let mut note = |choice, value| values[usize::from(action_of(choice))] = value;
        match effort {
            Effort::Quick => {
                coach::table::quick_values(&position).into_iter().for_each(|(choice, value)| note(choice, value));
                false
            }
            Effort::Thorough => {
                let analysis = coach::table::analyze(&position);
                analysis.moves().iter().for_each(|rated| note(rated.choice(), rated.value()));
                // Only chances of winning are ever exact at the table, and values never.
                false
            }
        }
    }

    fn keep_story(&mut self) {
        self.last_hands.get_or_insert_default();
    }

    fn consult(&self, player: &str, dice: &mut Dice) -> Option<ActionNumber> {
        Some(action_of(self.to_decide()?.consult(&mut *TablePlayer::named(player)?.strategy(), dice)))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(hands) = self.last_hands.filter(|hands| !hands[0].cards().is_empty()) {
            let told = Actor::ALL.iter().zip(hands).map(|(actor, hand)| format!("{actor} {hand} ({})", hand.total()));
            writeln!(f, "Round {}: {}", self.game.round() - 1, told.collect::<Vec<_>>().join(", "))?;
        }
        for seat in Seat::ALL {
            let standing = self.game.standing(seat);
            let (chips, last, net_wins) = (standing.chips(), standing.last_round(), standing.net_wins());
            writeln!(f, "{seat:<8} balance {chips:>6}   last round {last:>+4}   net wins {net_wins:>+3}")?;
        }
        if self.is_over() {
            return write!(f, "Final balance: {}", self.score());
        }
        write!(f, "Round {} of {}, beside {} bots. ", self.game.round(), self.rounds, self.bots)?;
        match self.game.target_before_bets() {
            Some(seat) => writeln!(f, "The dealer hunts {seat}, the {}.", self.game.hunt())?,
            None => writeln!(f, "The dealer hunts the {}.", self.game.hunt())?,
        }
        let hand = self.game.hand(AGENT.into());
        match self.game.bet(AGENT) {
            Some(bet) => write!(f, "{AGENT} bet {bet} and has {hand} ({}): hit or hold?", hand.total()),
            None => write!(f, "{AGENT} is to bet."),
        }
    }
}
