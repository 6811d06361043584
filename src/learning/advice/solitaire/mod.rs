//! Solitaire advice. `docs/learning.md` says how a reason is found.

mod effect;
mod fault;
mod merit;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use self::fault::Fault;
use super::{Grade, Pattern};
use crate::coach::solitaire::forecast::{Forecast, forecast, value_without_card};
use crate::coach::solitaire::{Analysis, analyze};
use crate::solitaire::{Position, Spot};
use crate::wording::capitalized;

/// Two forecasts that differ by less than this may be the same to one decimal place.
const UNNOTICED: f64 = 0.1;

/// As in `spot 7` and `discard`.
pub fn name(spot: Spot) -> String {
    if spot.is_discard() { "discard".into() } else { format!("spot {spot}") }
}

/// As in `after spot 7` and `after a discard`.
pub fn after(spot: Spot) -> String {
    if spot.is_discard() { "after a discard".into() } else { format!("after spot {spot}") }
}

/// The coach's view of a position. Each spot that it is asked about must be free.
#[derive(Clone, Debug)]
pub struct Advice {
    position: Position,
    analysis: Analysis,
    /// These are worked out when first needed.
    forecasts: [OnceLock<Box<Forecast>>; 20],
    baseline: OnceLock<Baseline>,
}

/// How the board would stand if the card in hand could be put aside for nothing.
#[derive(Clone, Debug)]
struct Baseline {
    value: f64,
    hands: Forecast,
}

impl Advice {
    /// It takes some milliseconds.
    pub fn of(position: Position) -> Self {
        Self::from_analysis(position, analyze(&position))
    }

    pub(in crate::learning) fn from_analysis(position: Position, analysis: Analysis) -> Self {
        Self { position, analysis, forecasts: Default::default(), baseline: OnceLock::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn best(&self) -> Spot {
        self.analysis.best().spot()
    }

    /// The expected final score after playing on `spot`. The caller refuses a taken spot: here it would cost nothing.
    pub fn value(&self, spot: Spot) -> f64 {
        self.analysis.value_of(spot).unwrap_or(self.analysis.best().value())
    }

    /// The points by which `spot` falls short of the best move.
    pub fn cost(&self, spot: Spot) -> f64 {
        self.analysis.best().value() - self.value(spot)
    }

    pub fn grade(&self, spot: Spot) -> Grade {
        Grade::of_points(self.cost(spot))
    }

    /// The expected final points of the nine hands after playing on `spot`. They add up to its value.
    pub fn hands(&self, spot: Spot) -> [f64; 9] {
        **self.forecasts[spot.index()].get_or_init(|| {
            let board = self.position.after(spot).unwrap_or(*self.position.board());
            forecast(&board, self.position.unseen(), self.value(spot)).into()
        })
    }

    /// The kind of mistake that `spot` is, if it is one and has a name.
    pub fn pattern(&self, spot: Spot) -> Option<Pattern> {
        self.fault(spot)?.pattern()
    }

    /// What is wrong with `spot`, without giving the best move away. `None` for a good move.
    pub fn objection(&self, spot: Spot) -> Option<String> {
        self.fault(spot).map(|fault| fault.in_words(self, spot))
    }

    /// Why `spot` is worth what it is: what a good move does, or how a worse one differs from the best.
    pub fn reason(&self, spot: Spot) -> String {
        match self.fault(spot) {
            Some(fault) => {
                format!("{} {}", fault.in_words(self, spot), merit::of_best(self, spot, fault.helped_line()))
            }
            None => merit::of(self, spot, &capitalized(name(spot))),
        }
    }

    /// The best few moves with their values.
    pub fn leaders(&self) -> String {
        let few = self.analysis.moves().iter().take(3);
        let few: Vec<_> = few.map(|rated| format!("{} = {:.2}", name(rated.spot()), rated.value())).collect();
        format!("Expected final score{}: {}.", if self.analysis.is_exact() { " (exact)" } else { "" }, few.join(", "))
    }

    /// The best move, and the reason for it.
    pub fn hint(&self) -> [String; 2] {
        [format!("Best: {}.", name(self.best())), merit::of(self, self.best(), "It")]
    }

    /// How `spot` compares with the best move, before it is played, and why.
    pub fn opinion(&self, spot: Spot) -> [String; 2] {
        let played = capitalized(name(spot));
        let verdict = match self.grade(spot) {
            Grade::Best => {
                format!("{played} is {}.", if self.has_one_best() { "best" } else { "one of the best moves" })
            }
            grade => format!("{played} would cost {:.2} ({grade}); {} is best.", self.cost(spot), name(self.best())),
        };
        [verdict, self.reason(spot)]
    }

    /// What the coach says after a move.
    pub fn comment(&self, spot: Spot) -> String {
        let verdict = match self.grade(spot) {
            Grade::Best => format!("{} was best, and cost nothing", name(spot)),
            grade => format!("{} cost {:.2} ({grade}); {} was best", name(spot), self.cost(spot), name(self.best())),
        };
        let is_over = self.position.after(spot).is_ok_and(|board| board.is_full());
        let outlook = if is_over { String::new() } else { format!(" Now expect {:.1}.", self.value(spot)) };
        format!("Coach: {verdict}. {}{outlook}", self.reason(spot))
    }

    fn has_one_best(&self) -> bool {
        self.analysis.moves().get(1).is_none_or(|second| self.grade(second.spot()) != Grade::Best)
    }

    fn fault(&self, spot: Spot) -> Option<Fault> {
        (!self.grade(spot).is_good()).then(|| Fault::find(self, spot))
    }

    fn baseline(&self) -> &Baseline {
        self.baseline.get_or_init(|| {
            // To put the card aside for nothing is at least as good as to discard it.
            let discarded = self.position.board().free_discard().map_or(0.0, |spot| self.value(spot));
            let value = value_without_card(&self.position).max(discarded);
            Baseline { value, hands: forecast(self.position.board(), self.position.unseen(), value) }
        })
    }

    /// The points that playing on `spot` loses against the baseline. For a discard, that is its worth.
    fn harm(&self, spot: Spot) -> f64 {
        self.baseline().value - self.value(spot)
    }
}
