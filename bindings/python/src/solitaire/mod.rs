//! Solitaire as an episode.

pub mod afterstates;
pub mod observation;

use std::fmt;

use blackjack::cards::{DealNumber, Dice};
use blackjack::solitaire::{Board, Game, Position, Spot};
use blackjack::{coach, roster};

use self::observation::Observation;
use crate::episode::{ActionNumber, Effort, Episode};

/// The actions below this are the grid's spots.
const DISCARD: ActionNumber = 16;

fn action_of(spot: Spot) -> ActionNumber {
    (spot.number() - 1).min(DISCARD)
}

/// The spot may be taken.
pub fn spot_of(action: ActionNumber, board: &Board) -> Option<Spot> {
    match action {
        ..DISCARD => Spot::new(action + 1),
        DISCARD => board.free_discard(),
        _ => None,
    }
}

#[derive(Clone)]
pub struct Solitaire {
    game: Game,
    /// Kept up move by move, which is several times quicker than reading it off the board.
    observation: Observation,
}

impl Solitaire {
    pub fn new(game: Game) -> Self {
        Self { observation: Observation::of(game.board(), game.position().map(|position| position.card())), game }
    }

    pub fn at(position: &Position, number: DealNumber) -> Self {
        Self::new(Game::from_position(position, number))
    }
}

impl Episode for Solitaire {
    fn restart(&mut self, deal: DealNumber) {
        *self = Self::new(deal.into());
    }

    fn play(&mut self, action: ActionNumber) -> Option<i64> {
        let spot = spot_of(action, self.game.board())?;
        self.game.apply(spot).ok()?;
        let points = self.observation.place(self.game.board(), spot);
        if let Some(position) = self.game.position() {
            self.observation.turn_up(position.card());
        }
        Some(points.into())
    }

    fn is_over(&self) -> bool {
        self.game.position().is_none()
    }

    fn score(&self) -> i64 {
        self.game.board().score().into()
    }

    fn observe(&self, observation: &mut [f32], mask: &mut [bool]) {
        self.observation.write(observation);
        if !self.is_over() {
            self.observation.write_mask(mask);
        }
    }

    fn position(&self) -> serde_json::Value {
        serde_json::json!(self.game.position())
    }

    fn copy(&self) -> Box<dyn Episode> {
        Box::new(self.clone())
    }

    fn reshuffled(&self, number: DealNumber) -> Box<dyn Episode> {
        Box::new(self.game.position().map_or_else(|| self.clone(), |position| Self::at(&position, number)))
    }

    fn rate(&self, effort: Effort, values: &mut [f64]) -> bool {
        let Some(position) = self.game.position() else { return false };
        let mut note = |spot, value| values[usize::from(action_of(spot))] = value;
        match effort {
            Effort::Quick => {
                coach::solitaire::quick_values(&position).for_each(|(spot, value)| note(spot, value));
                false
            }
            Effort::Thorough => {
                let analysis = coach::solitaire::analyze(&position);
                analysis.moves().iter().for_each(|rated| note(rated.spot(), rated.value()));
                analysis.is_exact()
            }
        }
    }

    fn consult(&self, player: &str, dice: &mut Dice) -> Option<ActionNumber> {
        Some(action_of(roster::solitaire_strategy(player)?.choose(&self.game.position()?, dice)))
    }
}

impl fmt::Display for Solitaire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.game.board())?;
        match self.game.position() {
            Some(position) => write!(f, "Points so far: {}. To place: {}", self.score(), position.card()),
            None => write!(f, "Final score: {}", self.score()),
        }
    }
}
