//! Solitaire as an [`Episode`].

pub mod afterstates;
pub mod observation;

use std::fmt;

use blackjack::cards::{DealNumber, Dice};
use blackjack::solitaire::{Board, Game, Line, Position, Spot, WINNING_SCORE};
use blackjack::{coach, roster};

use self::observation::SolitaireObservation;
use crate::episode::{Accuracy, ActionNumber, AnalysisDepth, Episode, Picture};

/// The action that discards the card. The actions below it, 0 to 15, are the grid's spots 1 to 16.
const DISCARD_ACTION: ActionNumber = 16;

/// The action that puts the card on `spot`. All four discard spots share one action.
fn action_for_spot(spot: Spot) -> ActionNumber {
    (spot.number() - 1).min(DISCARD_ACTION)
}

/// The spot that an action means: a grid spot, even if it is occupied, or a free discard spot of `board`.
pub fn spot_for_action(action: ActionNumber, board: &Board) -> Option<Spot> {
    match action {
        ..DISCARD_ACTION => Spot::new(action + 1),
        DISCARD_ACTION => board.free_discard(),
        _ => None,
    }
}

/// A game of solitaire that an agent plays.
#[derive(Clone)]
pub struct SolitaireEpisode {
    game: Game,
    /// The observation is updated at each move, which is several times quicker than computing it from the board.
    observation: SolitaireObservation,
}

impl SolitaireEpisode {
    pub fn new(game: Game) -> Self {
        let card_to_place = game.position().map(|position| position.card());
        let observation = SolitaireObservation::new(game.board(), card_to_place);
        Self { game, observation }
    }

    /// Makes a game that has reached `position`. The seed orders the unseen cards.
    pub fn from_position(position: &Position, seed: DealNumber) -> Self {
        Self::new(Game::from_position(position, seed))
    }
}

impl Episode for SolitaireEpisode {
    fn restart(&mut self, deal: DealNumber) {
        *self = Self::new(deal.into());
    }

    /// Places or discards the card, and turns up the next. Returns the points of the hands that the move finished, or
    /// `None` if the move is illegal.
    fn play(&mut self, action: ActionNumber) -> Option<i64> {
        let spot = spot_for_action(action, self.game.board())?;
        self.game.apply(spot).ok()?;
        self.observation.place_card(spot);
        let points = self.observation.points_of_full_lines(self.game.board(), spot);
        if let Some(position) = self.game.position() {
            self.observation.turn_up_card(position.card());
        }
        Some(points.into())
    }

    fn is_over(&self) -> bool {
        self.game.position().is_none()
    }

    fn score(&self) -> i64 {
        self.game.board().score().into()
    }

    fn wins(&self) -> u64 {
        (self.is_over() && self.game.board().score() >= WINNING_SCORE).into()
    }

    fn greatest_possible_loss(&self) -> i64 {
        0
    }

    fn luck_of_card(&self) -> Option<f64> {
        Some(coach::solitaire::luck_of_draw(&self.game.position()?))
    }

    fn picture(&self) -> Picture {
        let board = self.game.board();
        let cell = |spot: Spot| board.card(spot).map_or_else(|| spot.to_string(), |card| card.to_string());
        let mut rows = Vec::new();
        for line in Line::ALL.into_iter().filter(|line| line.is_row()) {
            // A short row starts in the second column.
            let gap = (line.spots().len() < 5).then(String::new);
            rows.push((String::new(), gap.into_iter().chain(line.spots().map(cell)).collect()));
        }
        rows.push(("Discards".into(), Spot::discards().map(cell).collect()));
        if let Some(position) = self.game.position() {
            rows.push(("To place".into(), vec![position.card().to_string()]));
        }
        (rows, format!("Points: {}", self.score()))
    }

    fn observe(&self, observation: &mut [f32], mask: &mut [bool]) {
        self.observation.write(observation);
        if !self.is_over() {
            self.observation.write_mask(mask);
        }
    }

    fn position_json(&self) -> serde_json::Value {
        serde_json::json!(self.game.position())
    }

    fn boxed_clone(&self) -> Box<dyn Episode> {
        Box::new(self.clone())
    }

    fn reshuffled(&self, seed: DealNumber) -> Box<dyn Episode> {
        match self.game.position() {
            Some(position) => Box::new(Self::from_position(&position, seed)),
            None => self.boxed_clone(),
        }
    }

    fn write_action_values(&self, depth: AnalysisDepth, values: &mut [f64]) -> Accuracy {
        let Some(position) = self.game.position() else { return Accuracy::Estimated };
        match depth {
            AnalysisDepth::Quick => {
                for (spot, value) in coach::solitaire::quick_values(&position) {
                    values[usize::from(action_for_spot(spot))] = value;
                }
                Accuracy::Estimated
            }
            AnalysisDepth::Thorough => {
                let analysis = coach::solitaire::analyze(&position);
                for rated in analysis.moves() {
                    values[usize::from(action_for_spot(rated.spot()))] = rated.value();
                }
                if analysis.is_exact() { Accuracy::Exact } else { Accuracy::Estimated }
            }
        }
    }

    fn built_in_player_action(&self, player: &str, dice: &mut Dice) -> Option<ActionNumber> {
        let mut strategy = roster::solitaire_strategy(player)?;
        let spot = strategy.choose(&self.game.position()?, dice);
        Some(action_for_spot(spot))
    }
}

impl fmt::Display for SolitaireEpisode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.game.board())?;
        match self.game.position() {
            Some(position) => write!(f, "Points so far: {}. To place: {}", self.score(), position.card()),
            None => write!(f, "Final score: {}", self.score()),
        }
    }
}
