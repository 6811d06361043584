//! Giving a value to every move of a table position, from the odds that playouts find.
//!
//! A move's value is the chips that it earns in this round plus its effect on later rounds. Playouts make each value a
//! little noisy. An analysis also estimates that noise, so that a hint or a review can stop early once its answer is
//! clear.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::outcome::{PerOutcome, Role};
use super::outlook::Outlook;
use super::plan;
use super::sampler::{Sampler, Trials};
use crate::coach::order::sort_highest_first;
use crate::table::{Action, Bet, Move, Position};

/// An analysis never stops early with fewer playouts than this. The rarer finishes would have too few to choose an
/// action.
const MIN_PLAYOUTS: f32 = 2500.0;

/// A sampled number is assumed to be within this many standard errors of the truth. On a given side, that holds 9 times
/// in
/// 10. With this margin, fewer than 1 grade in 100 differs from that of the full analysis (`lab table-review`).
const MARGIN_IN_STANDARD_ERRORS: f64 = 1.25;

/// The largest standard deviation that a result of 0 or 1, such as a loss or a win, can have.
const MAX_DEVIATION_OF_A_WIN: f64 = 0.5;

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
    /// The variance of the value that one playout gives this move.
    #[serde(skip)]
    variance: f64,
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

    /// Estimates the variance of the difference between this move's value and that of `other`, in one playout.
    fn variance_of_difference(&self, other: &Self) -> f64 {
        let (Move::Bet(bet), Move::Bet(other_bet)) = (self.choice, other.choice) else {
            return self.variance + other.variance;
        };
        // Two bets are valued on the same playouts. Most of those go the same way, and differ only in the chips.
        let extra_chips = f64::from(bet.chips().abs_diff(other_bet.chips()));
        let independent_share = self.outlook.independent_noise_share(&other.outlook);
        extra_chips.powi(2) + independent_share * 2.0 * self.variance.min(other.variance)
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
    /// The outlook and the value of playing only to win this round.
    #[serde(skip)]
    playing_to_win: (Outlook, f64),
    /// How many playouts each trial had.
    #[serde(skip)]
    playouts: f64,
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

    /// The outlook, and the value in chips, if the mover plays only to win this round.
    pub(crate) const fn playing_to_win(&self) -> (Outlook, f64) {
        self.playing_to_win
    }

    /// How many chips less `choice` is worth than the best move. A move that is not legal costs 0.
    #[doc(hidden)]
    pub fn cost(&self, choice: Move) -> f64 {
        self.rating_of(choice).map_or(0.0, |rated| self.best().value - rated.value)
    }

    /// The range in which the true [`Self::cost`] of `choice` probably lies, given the noise of the playouts.
    pub(crate) fn cost_range(&self, choice: Move) -> RangeInclusive<f64> {
        let Some(played) = self.rating_of(choice) else { return 0.0..=0.0 };
        // The cost of `choice` if every other move's lead over it were larger by this many standard errors.
        let cost_with_margin = |margin: f64| {
            let others = self.moves.iter().filter(|other| other.choice != choice);
            let leads = others.map(|other| {
                let standard_error = (played.variance_of_difference(other) / self.playouts).sqrt();
                other.value - played.value + margin * standard_error
            });
            leads.fold(0.0, f64::max)
        };
        cost_with_margin(-MARGIN_IN_STANDARD_ERRORS)..=cost_with_margin(MARGIN_IN_STANDARD_ERRORS)
    }

    /// An upper limit on the standard error of this analysis's chances of winning. It is 0 if they are exact.
    pub(crate) fn max_error_of_win_chances(&self) -> f64 {
        if self.exact { 0.0 } else { MAX_DEVIATION_OF_A_WIN / self.playouts.sqrt() }
    }
}

/// Values every move. Chances of winning are exact when the mover is sure to be the target and the
/// deck is sure to last the round, as one of 30 cards is. Otherwise they are within 0.005, or 0.02 when an
/// expert is still to play. A person or an outside bot is taken to play as `low-risk` does.
pub fn analyze(position: &Position) -> Analysis {
    analyze_until(position, &[], |_| false)
}

/// Analyses `position` with each of these `shares` of the usual playouts in turn, and returns the first analysis for
/// which `is_enough` returns true. If there is none, it starts again with all the playouts, and returns what
/// [`analyze`] would.
pub(crate) fn analyze_until(position: &Position, shares: &[f32], is_enough: impl Fn(&Analysis) -> bool) -> Analysis {
    let sampler = Sampler::new(position);
    let full_playouts = sampler.full_playouts();
    for share in shares {
        let playouts = share * full_playouts;
        if playouts >= MIN_PLAYOUTS {
            let analysis = analyze_with_playouts(position, &sampler, playouts);
            if is_enough(&analysis) {
                return analysis;
            }
        }
    }
    analyze_with_playouts(position, &sampler, full_playouts)
}

/// Analyses `position` with this many `playouts` in each of the sampler's trials.
fn analyze_with_playouts(position: &Position, sampler: &Sampler<'_>, playouts: f32) -> Analysis {
    let trials = sampler.run_trials(playouts);
    let future_values = plan::future_values(position);
    let mut moves = rate_moves(position, sampler, &trials, future_values);
    sort_highest_first(&mut moves, |rated| rated.value);

    let best = moves[0];
    let bet = if let Move::Bet(bet) = best.choice { bet } else { position.player_to_move().bet().unwrap_or(Bet::MIN) };
    let likeliest_to_win = moves.iter().fold(best, |so_far, &next| if next.win > so_far.win { next } else { so_far });
    // After a bet the mover is dealt a card, which counts as a hit.
    let first_action = if likeliest_to_win.choice == Move::Hold { Action::Hold } else { Action::Hit };
    let outlook_to_win = outlook_playing_to_win(&trials, bet, first_action);

    let mut target_chances = [0.0; 3];
    for (role, seat) in Role::seats(position.seat()) {
        target_chances[seat.index()] = rounded(best.outlook.target_chances[role].into(), TARGET_CHANCE_DECIMALS);
    }
    Analysis {
        moves,
        exact: sampler.is_exact(),
        target_chances,
        best_chance: likeliest_to_win.win.unwrap_or_else(|| rounded(outlook_to_win.win_chance(), WIN_CHANCE_DECIMALS)),
        cost_of_winning: cost_of_winning(&future_values),
        playing_to_win: (outlook_to_win, outlook_to_win.value(bet, &future_values)),
        playouts: playouts.into(),
    }
}

/// Rates every legal move from the results of the playouts: hold and then hit, or all the bets from the lowest.
fn rate_moves(
    position: &Position,
    sampler: &Sampler<'_>,
    trials: &Trials<'_>,
    future_values: PerOutcome,
) -> Vec<RatedMove> {
    let rate = |choice, bet: Bet, outlook: Outlook, win| {
        // If the chance of winning is exact, this round's chips add no noise.
        let noisy_chips = if sampler.is_exact() { 0.0 } else { bet.chips().into() };
        let variance = outlook.variance(noisy_chips, &future_values);
        let value = rounded(outlook.value(bet, &future_values), VALUE_DECIMALS);
        RatedMove { choice, value, win, outlook, variance }
    };
    let Some(bet) = position.player_to_move().bet() else {
        let outlooks = Bet::ALL.into_iter().zip(trials.outlooks(Bet::ALL, future_values, Action::Hit));
        return outlooks.map(|(bet, outlook)| rate(Move::Bet(bet), bet, outlook, None)).collect();
    };
    let rate_action = |action: Action| {
        let sampled_win_chance =
            || rounded(outlook_playing_to_win(trials, bet, action).win_chance(), WIN_CHANCE_DECIMALS);
        let win_chance = sampler.exact_win_chance(action).unwrap_or_else(sampled_win_chance);
        let [outlook] = trials.outlooks([bet], future_values, action);
        rate(action.into(), bet, outlook, Some(win_chance))
    };
    vec![rate_action(Action::Hold), rate_action(Action::Hit)]
}

/// The outlook if the mover starts with `first_action` and then plays only to win this round, ignoring later rounds.
fn outlook_playing_to_win(trials: &Trials<'_>, bet: Bet, first_action: Action) -> Outlook {
    let [outlook] = trials.outlooks([bet], PerOutcome::default(), first_action);
    outlook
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
