//! Valuing every move of a position, on the precise odds.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::outcome::{PerOutcome, Role};
use super::outlook::Outlook;
use super::plan;
use super::study::Study;
use crate::coach::order::sort_highest_first;
use crate::table::{Action, Bet, Move, Position};

/// An analysis does not stop before this many. With fewer, the rarer finishes have too few to choose an action by.
const FEWEST_PLAYOUTS: f32 = 2500.0;

/// How many standard errors a sampled figure is taken to be within: it is no further out, on a given side, 9 times in 10.
/// With this and the rough variances below, under 1 grade in 100 differs from the full analysis's (`lab table-review`).
const STANDARD_ERRORS: f64 = 1.25;

/// A move and what it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RatedMove {
    #[serde(rename = "move")]
    choice: Move,
    value: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    win: Option<f64>,
    #[serde(skip)]
    outlook: Outlook,
    /// Of the value that one playout gives.
    #[serde(skip)]
    variance: f64,
}

impl RatedMove {
    /// The bet, or hit or hold.
    pub const fn choice(&self) -> Move {
        self.choice
    }

    /// In chips: this round's expected result, plus what the move does to later rounds.
    pub const fn value(&self) -> f64 {
        self.value
    }

    /// For hit and hold, the chance of winning this round by that move and playing on to win it.
    pub const fn win(&self) -> Option<f64> {
        self.win
    }

    pub(crate) const fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// About the variance of the difference between what one playout gives each of two moves.
    fn variance_against(&self, other: &Self) -> f64 {
        let (Move::Bet(bet), Move::Bet(other_bet)) = (self.choice, other.choice) else {
            return self.variance + other.variance;
        };
        // Two bets are valued on the same playouts. Most of those go the same way, and differ only in the chips.
        let extra_chips = f64::from(bet.chips().abs_diff(other_bet.chips()));
        extra_chips.powi(2) + self.outlook.difference(&other.outlook) * 2.0 * self.variance.min(other.variance)
    }
}

/// What the coach makes of a position. It serialises as `analyze --json` prints it.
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
    #[serde(skip)]
    playing_to_win: (Outlook, f64),
    #[serde(skip)]
    playouts: f64,
}

impl Analysis {
    /// Every legal move, best first. Of equal moves the lower bet, or holding, comes first.
    pub fn moves(&self) -> &[RatedMove] {
        &self.moves
    }

    /// The first of [`Self::moves`].
    pub fn best(&self) -> RatedMove {
        self.moves[0]
    }

    /// How `choice` is rated; `None` if it is not legal.
    pub fn rating_of(&self, choice: Move) -> Option<RatedMove> {
        self.moves.iter().find(|rated| rated.choice == choice).copied()
    }

    /// Whether there are chances of winning, and both were computed with no approximation.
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

    /// The outlook of the round that [`Self::best_chance`] is about, and its value.
    pub(crate) const fn playing_to_win(&self) -> (Outlook, f64) {
        self.playing_to_win
    }

    /// The chips by which `choice` falls short of the best move.
    #[doc(hidden)]
    pub fn cost(&self, choice: Move) -> f64 {
        self.rating_of(choice).map_or(0.0, |rated| self.best().value - rated.value)
    }

    /// Where [`Self::cost`] is likely to end up with more playouts.
    pub(crate) fn cost_range(&self, choice: Move) -> RangeInclusive<f64> {
        let Some(played) = self.rating_of(choice) else { return 0.0..=0.0 };
        let most_gained = |errors: f64| {
            let others = self.moves.iter().filter(|other| other.choice != choice);
            let gains = others.map(|other| {
                other.value - played.value + errors * (played.variance_against(other) / self.playouts).sqrt()
            });
            gains.fold(0.0, f64::max)
        };
        most_gained(-STANDARD_ERRORS)..=most_gained(STANDARD_ERRORS)
    }

    /// The most that the standard error of a chance of winning can be.
    pub(crate) fn error_of_chances(&self) -> f64 {
        if self.exact { 0.0 } else { 0.5 / self.playouts.sqrt() }
    }
}

/// Values every move. Chances of winning are exact when the mover is sure to be the target and the
/// deck is sure to last the round, as one of 30 cards is. Otherwise they are within 0.005, or 0.02 when an
/// expert is still to play. A person or an outside bot is taken to play as `low-risk` does.
pub fn analyze(position: &Position) -> Analysis {
    analyze_until(position, &[], |_| false)
}

/// Tries each of these `shares` of the playouts in turn, and stops at an analysis that `is_enough`. The last resort is all
/// of them, from the start, which gives just what [`analyze`] does.
pub(crate) fn analyze_until(position: &Position, shares: &[f32], is_enough: impl Fn(&Analysis) -> bool) -> Analysis {
    let study = Study::of(position);
    let (analysis_at, all) = (|playouts| Analysis::of(position, &study, playouts), study.full_playouts());
    let early = shares.iter().map(|share| share * all).filter(|&playouts| playouts >= FEWEST_PLAYOUTS);
    early.map(analysis_at).find(is_enough).unwrap_or_else(|| analysis_at(all))
}

impl Analysis {
    fn of(position: &Position, study: &Study<'_>, playouts: f32) -> Self {
        let (sampling, future_worth) = (study.sample(playouts), plan::future_worth(position));
        let to_win = |bet, first| sampling.outlooks([bet], PerOutcome::default(), first)[0];
        let exact = study.exact_win(Action::Hit).is_some();
        let rated = |choice, bet: Bet, outlook: Outlook, win| {
            let variance = outlook.variance(if exact { 0.0 } else { bet.chips().into() }, &future_worth);
            RatedMove { choice, value: rounded(outlook.value(bet, &future_worth), 4), win, outlook, variance }
        };
        let mut moves: Vec<_> = match position.mover().bet() {
            Some(bet) => Vec::from([Action::Hold, Action::Hit].map(|first| {
                let win = study.exact_win(first).unwrap_or_else(|| rounded(to_win(bet, first).win(), 6));
                rated(first.into(), bet, sampling.outlooks([bet], future_worth, first)[0], Some(win))
            })),
            None => {
                let outlooks = Bet::ALL.into_iter().zip(sampling.outlooks(Bet::ALL, future_worth, Action::Hit));
                outlooks.map(|(bet, outlook)| rated(Move::Bet(bet), bet, outlook, None)).collect()
            }
        };
        sort_highest_first(&mut moves, |rated| rated.value);

        let best = moves[0];
        let bet = if let Move::Bet(bet) = best.choice { bet } else { position.mover().bet().unwrap_or(Bet::MIN) };
        let surest = moves.iter().fold(best, |surest, &next| if next.win > surest.win { next } else { surest });
        let outlook_to_win = to_win(bet, if surest.choice == Move::Hold { Action::Hold } else { Action::Hit });
        let mut target_chances = [0.0; 3];
        for (role, seat) in Role::seats(position.seat()) {
            target_chances[seat.index()] = rounded(best.outlook.targets[role].into(), 4);
        }
        Self {
            moves,
            exact,
            target_chances,
            best_chance: surest.win.unwrap_or_else(|| rounded(outlook_to_win.win(), 6)),
            cost_of_winning: cost_of_winning(&future_worth),
            playing_to_win: (outlook_to_win, outlook_to_win.value(bet, &future_worth)),
            playouts: playouts.into(),
        }
    }
}

/// How much more a loss is worth later than a win, on average over the four ways that the rivals can fare.
fn cost_of_winning(future_worth: &PerOutcome) -> f64 {
    let differences = future_worth.iter().map(|(outcome, worth)| -f32::from(outcome.gain(Role::Mover)) * worth);
    f64::from(differences.sum::<f32>() / 4.0)
}

/// Rounding away the noise of floats lets equal moves be equal. Adding 0 turns -0 into 0.
fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (number * scale).round() / scale + 0.0
}
