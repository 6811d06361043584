//! Giving a value to every move of a table position, from the odds that playouts find.
//!
//! A move's value is the chips that it earns in this round plus its effect on later rounds. The playouts have a fixed
//! seed, so a hint, a review and an exercise all get the same values for one position.

use serde::Serialize;

use super::outcome::{PerOutcome, Role};
use super::outlook::Outlook;
use super::plan;
use super::replies::MeasuredOdds;
use super::sampler::SampledRound;
use crate::coach::order::sort_highest_first;
use crate::table::{Action, Bet, Move, Position};

/// How many decimal places are given for a move's value.
const VALUE_DECIMALS: i32 = 4;
/// How many decimal places are given for a chance of being the target.
const TARGET_CHANCE_DECIMALS: i32 = 4;
/// How many decimal places are given for a sampled chance of winning.
const WIN_CHANCE_DECIMALS: i32 = 6;

/// A move at the table and its value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RatedMove {
    #[serde(rename = "move")]
    choice: Move,
    value: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<f64>,
    #[serde(skip)]
    outlook: Outlook,
}

impl RatedMove {
    /// The move itself: a bet, hit or hold.
    pub const fn choice(&self) -> Move {
        self.choice
    }

    /// The move's value in chips: this round's expected result, plus the move's effect on later rounds.
    pub const fn value(&self) -> f64 {
        self.value
    }

    /// For hit and hold, the chance of winning this round by making this move and then playing to win. `None` for a
    /// bet.
    pub const fn win(&self) -> Option<f64> {
        self.win
    }

    /// How the round is likely to go after this move.
    pub(crate) const fn outlook(&self) -> Outlook {
        self.outlook
    }
}

/// The coach's values for all the moves of a position. Serialising an analysis gives the output of `analyze --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Analysis {
    moves: Vec<RatedMove>,
    exact: bool,
    #[serde(skip)]
    target_chances: [f64; 3],
    #[serde(skip)]
    best_chance: f64,
    #[serde(skip)]
    cost_of_winning: f64,
}

impl Analysis {
    /// Every legal move, best first. Of equal moves the lower bet, or holding, comes first.
    pub fn moves(&self) -> &[RatedMove] {
        &self.moves
    }

    /// The move with the highest value, which is the first of [`Self::moves`].
    pub fn best(&self) -> RatedMove {
        self.moves[0]
    }

    /// The rating of the move `choice`, or `None` if that move is not legal.
    pub fn rating_of(&self, choice: Move) -> Option<RatedMove> {
        self.moves.iter().find(|rated| rated.choice == choice).copied()
    }

    /// Whether the moves are hit and hold, and the chances of winning for both were computed with no approximation.
    pub const fn is_exact(&self) -> bool {
        self.exact
    }

    /// Each seat's chance of being the dealer's target, after the bet made or the best one.
    pub const fn target_chances(&self) -> [f64; 3] {
        self.target_chances
    }

    /// The chance of winning this round by playing only to win it, after the bet made or the best one.
    pub const fn best_chance(&self) -> f64 {
        self.best_chance
    }

    /// How many chips worse a win is than a loss for later rounds. When that is more than twice the
    /// bet, it pays to lose on purpose.
    pub const fn cost_of_winning(&self) -> f64 {
        self.cost_of_winning
    }

    /// How many chips less `choice` is worth than the best move. A move that is not legal costs 0.
    #[doc(hidden)]
    pub fn cost(&self, choice: Move) -> f64 {
        self.rating_of(choice).map_or(0.0, |rated| self.best().value - rated.value)
    }
}

/// Values every move. Chances of winning are exact when the mover is sure to be the target and the
/// deck is sure to last the round, as one of 30 cards is. Otherwise they are within 0.005, or 0.02 when an
/// expert is still to play. A person or an outside bot is taken to play as `low-risk` does.
pub fn analyze(position: &Position) -> Analysis {
    let future_values = plan::future_values(position);
    let (moves, best_chance, exact) = match position.player_to_move().bet() {
        None => {
            let (moves, best_chance) = rate_bets(position, future_values);
            (moves, best_chance, false)
        }
        Some(bet) => {
            let round = SampledRound::of(position);
            let moves = rate_actions(&round, bet, future_values);
            let best_chance = moves.iter().filter_map(RatedMove::win).fold(0.0, f64::max);
            (moves, best_chance, round.exact_win_chance(Action::Hold).is_some())
        }
    };
    let mut target_chances = [0.0; 3];
    for (role, seat) in Role::seats(position.seat()) {
        target_chances[seat.index()] = rounded(moves[0].outlook.target_chances[role].into(), TARGET_CHANCE_DECIMALS);
    }
    Analysis { moves, exact, target_chances, best_chance, cost_of_winning: cost_of_winning(&future_values) }
}

/// Rates all the bets, best first. Also returns the chance of winning the round by making the best bet, and then
/// playing only to win.
fn rate_bets(position: &Position, future_values: PerOutcome) -> (Vec<RatedMove>, f64) {
    let outlooks_of: Box<dyn Fn(PerOutcome) -> [Outlook; Bet::COUNT]> = match MeasuredOdds::of(position) {
        Some(measured) => Box::new(move |future_values| Bet::ALL.map(|bet| measured.outlook(bet, future_values))),
        None => {
            let round = SampledRound::of(position);
            // After a bet the mover is dealt a card, which counts as a hit.
            Box::new(move |future_values| round.outlooks(Bet::ALL, future_values, Action::Hit))
        }
    };
    let mut bets: Vec<_> = Bet::ALL.into_iter().zip(outlooks_of(future_values)).collect();
    sort_highest_first(&mut bets, |(bet, outlook)| value_of(outlook, *bet, &future_values));
    let (best_bet, _) = bets[0];
    let best_chance = outlooks_of(PerOutcome::default())[best_bet.index()].win_chance();
    let rate = |(bet, outlook)| RatedMove {
        choice: Move::Bet(bet),
        value: value_of(&outlook, bet, &future_values),
        win: None,
        outlook,
    };
    (bets.into_iter().map(rate).collect(), rounded(best_chance, WIN_CHANCE_DECIMALS))
}

/// Rates holding and hitting after this `bet`, best first.
fn rate_actions(round: &SampledRound, bet: Bet, future_values: PerOutcome) -> Vec<RatedMove> {
    let rate = |action: Action| {
        let [playing_to_win] = round.outlooks([bet], PerOutcome::default(), action);
        let win = round.exact_win_chance(action).unwrap_or(rounded(playing_to_win.win_chance(), WIN_CHANCE_DECIMALS));
        let [outlook] = round.outlooks([bet], future_values, action);
        RatedMove { choice: action.into(), value: value_of(&outlook, bet, &future_values), win: Some(win), outlook }
    };
    let mut moves = vec![rate(Action::Hold), rate(Action::Hit)];
    sort_highest_first(&mut moves, RatedMove::value);
    moves
}

/// The value of a move that has this `outlook`, rounded.
fn value_of(outlook: &Outlook, bet: Bet, future_values: &PerOutcome) -> f64 {
    rounded(outlook.value(bet, future_values), VALUE_DECIMALS)
}

/// How many chips better the mover's later rounds are after a loss in this round than after a win. The difference is
/// averaged over the four combinations of the rivals' results.
fn cost_of_winning(future_values: &PerOutcome) -> f64 {
    let signed_values = future_values.iter().map(|(outcome, value)| -f32::from(outcome.gain(Role::Mover)) * value);
    f64::from(signed_values.sum::<f32>() / 4.0)
}

/// Rounds `number` to this many decimal places. That removes floating-point noise, so that equal moves compare as
/// equal.
fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    // Adding 0 turns -0 into 0.
    (number * scale).round() / scale + 0.0
}
