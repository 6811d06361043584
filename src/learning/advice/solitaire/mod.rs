//! Advice on solitaire moves. A move's reason comes from `by_rule` if a rule explains it, and otherwise from
//! `exception`.

mod by_rule;
mod effect;
mod exception;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use super::{Grade, Pattern};
use crate::coach::solitaire::forecast::{ExpectedHandPoints, forecast_hands};
use crate::coach::solitaire::{Analysis, analyze};
use crate::solitaire::by_heart::{RuleCheck, SolitaireRule};
use crate::solitaire::{ALL_SPOTS, Position, Spot};
use crate::wording::capitalized;

/// How many moves [`Advice::describe_top_moves`] lists.
const TOP_MOVES: usize = 3;

/// The words for playing on `spot`, such as `spot 7` or `discard`.
pub fn move_name(spot: Spot) -> String {
    if spot.is_discard() { "discard".into() } else { format!("spot {spot}") }
}

/// The words for the time after playing on `spot`, such as `after spot 7` or `after a discard`.
pub fn after_move_phrase(spot: Spot) -> String {
    if spot.is_discard() { "after a discard".into() } else { format!("after spot {spot}") }
}

/// The words that tell a player to play on `spot`: `play spot 7` or `discard`.
fn move_command(spot: Spot) -> String {
    if spot.is_discard() { "discard".into() } else { format!("play spot {spot}") }
}

/// Writes what a move costs, as in `1.25 points`.
pub fn cost_in_points(cost: f64) -> String {
    format!("{cost:.2} points")
}

/// The coach's analysis of a solitaire position, with sentences that explain it. Every spot that is passed to a method
/// must be free.
#[derive(Clone)]
pub struct Advice {
    position: Position,
    analysis: Analysis,
    rules: RuleCheck,
    /// The forecast after playing on each spot. A forecast is worked out when it is first needed.
    forecasts: [OnceLock<Box<ExpectedHandPoints>>; ALL_SPOTS],
}

impl Advice {
    /// Asks the coach to analyze `position`, which takes some milliseconds.
    pub fn of(position: Position) -> Self {
        Self::from_analysis(position, analyze(&position))
    }

    /// Advice that explains an existing analysis of `position`.
    pub(in crate::learning) fn from_analysis(position: Position, analysis: Analysis) -> Self {
        Self { position, analysis, rules: RuleCheck::of(&position), forecasts: Default::default() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The move with the highest expected final score. Of equal moves, it is the first, or the one that the rules make.
    pub fn best(&self) -> Spot {
        if self.cost(self.taught_move()) == 0.0 { self.taught_move() } else { self.analysis.best().spot() }
    }

    /// The move that the rules of the lessons make.
    pub fn taught_move(&self) -> Spot {
        self.rules.choice()
    }

    /// Whether no rule of the lessons crosses out playing on `spot`.
    pub fn is_allowed_by_rules(&self, spot: Spot) -> bool {
        self.rules.broken_by(spot).is_none()
    }

    /// The expected final score after playing on `spot`. A spot that is not free gets the best move's value, so the
    /// caller must refuse such a spot first.
    pub fn value(&self, spot: Spot) -> f64 {
        self.analysis.value_of(spot).unwrap_or(self.analysis.best().value())
    }

    /// How many points lower the expected final score is after `spot` than after the best move.
    pub fn cost(&self, spot: Spot) -> f64 {
        self.analysis.best().value() - self.value(spot)
    }

    /// The grade of playing on `spot`, from best to blunder.
    pub fn grade(&self, spot: Spot) -> Grade {
        Grade::of_points(self.cost(spot))
    }

    /// The expected final points of each of the nine hands after playing on `spot`. Their sum is the move's value.
    pub fn hand_forecasts(&self, spot: Spot) -> [f64; 9] {
        **self.forecasts[spot.index()].get_or_init(|| {
            let board = self.position.after(spot).unwrap_or(*self.position.board());
            Box::new(forecast_hands(&board, self.position.unseen(), self.value(spot)))
        })
    }

    /// The way in which playing on `spot` breaks a rule. Returns `None` for a good move, and where no rule explains
    /// why the best move is better.
    pub fn pattern(&self, spot: Spot) -> Option<Pattern> {
        by_rule::BrokenRule::find(self, spot).map(|broken| broken.pattern(self))
    }

    /// Two sentences: what to do in this position, and why. For a good move they are about that move. For a worse
    /// move, they say what to do instead.
    pub fn reason(&self, spot: Spot) -> String {
        let taught = self.taught_move();
        let best_allowed = self.moves_best_first().find(|&other| self.is_allowed_by_rules(other)).unwrap_or(taught);
        if let Some(broken) = by_rule::BrokenRule::find(self, spot) {
            broken.explain(self)
        } else if !self.grade(spot).is_good() {
            exception::explain(self, self.best(), spot)
        } else if !self.is_allowed_by_rules(spot) && self.grade(best_allowed).is_good() {
            by_rule::explain_equal_move(self, spot, best_allowed)
        } else if self.grade(taught).is_good() {
            by_rule::explain_allowed_move(self, spot)
        } else {
            exception::explain(self, spot, taught)
        }
    }

    /// The reason for playing on `spot`. A good move is explained by `rule`, if that rule crosses out other moves.
    pub(in crate::learning) fn reason_by(&self, rule: SolitaireRule, spot: Spot) -> String {
        let by_rule = self.grade(spot).is_good().then(|| by_rule::explain_by(self, rule, spot));
        by_rule.flatten().unwrap_or_else(|| self.reason(spot))
    }

    /// A sentence that lists the three best moves, each with its expected final score.
    pub fn describe_top_moves(&self) -> String {
        let top_moves = self.analysis.moves().iter().take(TOP_MOVES);
        let values: Vec<_> =
            top_moves.map(|rated| format!("{} = {:.2}", move_name(rated.spot()), rated.value())).collect();
        let exact = if self.analysis.is_exact() { " (exact)" } else { "" };
        format!("Expected final score{exact}: {}.", values.join(", "))
    }

    /// Two texts: the first names the best move, and the second gives the reason for it.
    pub fn hint(&self) -> [String; 2] {
        [format!("Best: {}.", move_name(self.best())), self.reason(self.best())]
    }

    /// Two texts about a move that has not been played yet: how `spot` compares with the best move, and why.
    pub fn opinion(&self, spot: Spot) -> [String; 2] {
        let subject = capitalized(move_name(spot));
        let verdict = match self.grade(spot) {
            Grade::Best if self.has_single_best_move() => format!("{subject} is best."),
            Grade::Best => format!("{subject} is one of the best moves."),
            _ => format!("{subject} would cost {}; {} is best.", self.cost_and_grade(spot), move_name(self.best())),
        };
        [verdict, self.reason(spot)]
    }

    /// What the coach says after `spot` was played: the cost, and the reason.
    pub fn comment(&self, spot: Spot) -> String {
        let played = move_name(spot);
        let verdict = match self.grade(spot) {
            Grade::Best => format!("{played} was best"),
            _ => format!("{played} cost {}; {} was best", self.cost_and_grade(spot), move_name(self.best())),
        };
        format!("Coach: {verdict}. {}", self.reason(spot))
    }

    /// The cost and the grade of playing on `spot`, as in `1.25 points (mistake)`.
    fn cost_and_grade(&self, spot: Spot) -> String {
        format!("{} ({})", cost_in_points(self.cost(spot)), self.grade(spot))
    }

    /// Whether only one move has the grade `Best`.
    fn has_single_best_move(&self) -> bool {
        self.analysis.moves().get(1).is_none_or(|second| self.grade(second.spot()) != Grade::Best)
    }

    /// The legal moves, best first.
    fn moves_best_first(&self) -> impl Iterator<Item = Spot> {
        self.analysis.moves().iter().map(|rated| rated.spot())
    }
}
