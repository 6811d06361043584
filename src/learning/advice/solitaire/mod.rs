//! Advice on solitaire moves. `docs/learning.md` says how the reason for a move is found.

mod benefit;
mod cause;
mod effect;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use self::cause::MistakeCause;
use super::{Grade, Pattern};
use crate::coach::solitaire::forecast::{ExpectedHandPoints, forecast_hands, value_without_card};
use crate::coach::solitaire::{Analysis, analyze};
use crate::solitaire::{Position, Spot};
use crate::wording::capitalized;

/// Points are shown with one decimal place, so two forecasts that differ by less than this may look the same.
const MIN_VISIBLE_POINTS: f64 = 0.1;
/// How many moves [`Advice::describe_top_moves`] lists.
const TOP_MOVES: usize = 3;
/// The grid has 16 spots, and there are 4 discard spots.
const SPOT_COUNT: usize = 20;

/// The words for playing on `spot`, such as `spot 7` or `discard`.
pub fn move_name(spot: Spot) -> String {
    if spot.is_discard() { "discard".into() } else { format!("spot {spot}") }
}

/// The words for the time after playing on `spot`, such as `after spot 7` or `after a discard`.
pub fn after_move_phrase(spot: Spot) -> String {
    if spot.is_discard() { "after a discard".into() } else { format!("after spot {spot}") }
}

/// The coach's analysis of a solitaire position, with sentences that explain it. Every spot that is passed to a method
/// must be free.
#[derive(Clone, Debug)]
pub struct Advice {
    position: Position,
    analysis: Analysis,
    /// The forecast after playing on each spot. A forecast is worked out when it is first needed.
    forecasts: [OnceLock<Box<ExpectedHandPoints>>; SPOT_COUNT],
    baseline: OnceLock<Baseline>,
}

/// What the board could expect if the card in hand could be put aside for free. Gains and harms are measured from here.
#[derive(Clone, Debug)]
struct Baseline {
    /// The expected final score.
    value: f64,
    /// The expected final points of each hand.
    hands: ExpectedHandPoints,
}

impl Advice {
    /// Asks the coach to analyze `position`, which takes some milliseconds.
    pub fn of(position: Position) -> Self {
        Self::from_analysis(position, analyze(&position))
    }

    /// Advice that explains an existing analysis of `position`.
    pub(in crate::learning) fn from_analysis(position: Position, analysis: Analysis) -> Self {
        Self { position, analysis, forecasts: Default::default(), baseline: OnceLock::new() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// The move with the highest expected final score.
    pub fn best(&self) -> Spot {
        self.analysis.best().spot()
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

    /// The kind of mistake that playing on `spot` is. Returns `None` for a good move, or if no pattern fits.
    pub fn pattern(&self, spot: Spot) -> Option<Pattern> {
        self.mistake_cause(spot)?.pattern()
    }

    /// Says what is wrong with playing on `spot`, without naming the best move. Returns `None` for a good move.
    pub fn objection(&self, spot: Spot) -> Option<String> {
        self.mistake_cause(spot).map(|cause| cause.describe(self, spot))
    }

    /// Explains the value of playing on `spot`. For a good move, the text says what the move does. For a worse move, it
    /// says what is wrong, and what the best move does instead.
    pub fn reason(&self, spot: Spot) -> String {
        match self.mistake_cause(spot) {
            Some(cause) => {
                let best_instead = benefit::describe_best_instead(self, spot, cause.line_that_needs_card());
                format!("{} {best_instead}", cause.describe(self, spot))
            }
            None => benefit::describe_good_move(self, spot, &capitalized(move_name(spot))),
        }
    }

    /// A sentence that lists the three best moves, each with its expected final score.
    pub fn describe_top_moves(&self) -> String {
        let top_moves = self.analysis.moves().iter().take(TOP_MOVES);
        let values: Vec<_> =
            top_moves.map(|rated| format!("{} = {:.2}", move_name(rated.spot()), rated.value())).collect();
        let exact = if self.analysis.is_exact() { " (exact)" } else { "" };
        format!("Expected final score{exact}: {}.", values.join(", "))
    }

    /// Two sentences: the first names the best move, and the second gives the reason for it.
    pub fn hint(&self) -> [String; 2] {
        [format!("Best: {}.", move_name(self.best())), benefit::describe_good_move(self, self.best(), "It")]
    }

    /// Two texts about a move that has not been played yet: how `spot` compares with the best move, and why.
    pub fn opinion(&self, spot: Spot) -> [String; 2] {
        let subject = capitalized(move_name(spot));
        let verdict = match self.grade(spot) {
            Grade::Best if self.has_single_best_move() => format!("{subject} is best."),
            Grade::Best => format!("{subject} is one of the best moves."),
            grade => {
                format!("{subject} would cost {:.2} ({grade}); {} is best.", self.cost(spot), move_name(self.best()))
            }
        };
        [verdict, self.reason(spot)]
    }

    /// What the coach says after `spot` was played: the cost, the reason, and the score to expect if the game goes on.
    pub fn comment(&self, spot: Spot) -> String {
        let verdict = match self.grade(spot) {
            Grade::Best => format!("{} was best, and cost nothing", move_name(spot)),
            grade => format!(
                "{} cost {:.2} ({grade}); {} was best",
                move_name(spot),
                self.cost(spot),
                move_name(self.best())
            ),
        };
        let is_over = self.position.after(spot).is_ok_and(|board| board.is_full());
        let expectation = if is_over { String::new() } else { format!(" Now expect {:.1}.", self.value(spot)) };
        format!("Coach: {verdict}. {}{expectation}", self.reason(spot))
    }

    /// Whether only one move has the grade `Best`.
    fn has_single_best_move(&self) -> bool {
        self.analysis.moves().get(1).is_none_or(|second| self.grade(second.spot()) != Grade::Best)
    }

    /// The main reason why `spot` is worse than the best move. Returns `None` for a good move.
    fn mistake_cause(&self, spot: Spot) -> Option<MistakeCause> {
        if self.grade(spot).is_good() { None } else { Some(MistakeCause::find(self, spot)) }
    }

    /// What the board could expect if the card in hand could be put aside for free. The result is cached.
    fn baseline(&self) -> &Baseline {
        self.baseline.get_or_init(|| {
            // To put the card aside for free is at least as good as to discard it.
            let value_of_discard = self.position.board().free_discard().map_or(0.0, |spot| self.value(spot));
            let value = value_without_card(&self.position).max(value_of_discard);
            Baseline { value, hands: forecast_hands(self.position.board(), self.position.unseen(), value) }
        })
    }

    /// How many points playing on `spot` loses, compared with putting the card aside for free. For a discard spot, the
    /// result is what a discard is worth.
    fn harm(&self, spot: Spot) -> f64 {
        self.baseline().value - self.value(spot)
    }
}
