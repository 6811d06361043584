//! The links that lead from move to move, in the review of either game.

use std::ops::Range;

use maud::{Markup, html};

use crate::learning::advice::Grade;
use crate::site::links::GameRoute;
use crate::site::pages::chart::ChartLink;
use crate::site::pages::game::GameContext;

/// How many moves the list has on each side of the move that is shown.
const MOVES_ON_EACH_SIDE: usize = 20;

/// The symbols that chess books give to bad moves.
const GRADE_SYMBOLS: [(Grade, &str); 3] = [(Grade::Inaccuracy, "?!"), (Grade::Mistake, "?"), (Grade::Blunder, "??")];

/// How a link to a move looks.
pub struct MoveLabel {
    pub name: Markup,
    pub grade: Grade,
}

/// Knows which move of a review is shown, and draws the links to the other moves.
pub struct MoveNavigation<'a> {
    context: &'a GameContext<'a>,
    move_count: usize,
    /// The indexes of the costliest moves, the costliest first.
    costliest: Vec<usize>,
    /// The index of the move that is shown.
    pub shown: usize,
}

impl<'a> MoveNavigation<'a> {
    /// Chooses the move to show: the one nearest to `move_number`, counted from 1, or else the costliest, or else the
    /// first. Returns `None` if the game has no moves.
    pub fn new(
        context: &'a GameContext<'a>,
        move_count: usize,
        costliest: Vec<usize>,
        move_number: Option<usize>,
    ) -> Option<Self> {
        let last_index = move_count.checked_sub(1)?;
        let wanted_index = match move_number {
            Some(number) => number.saturating_sub(1),
            None => costliest.first().copied().unwrap_or(0),
        };
        Some(Self { context, move_count, costliest, shown: wanted_index.min(last_index) })
    }

    /// The address of the review at the move with this index.
    fn address(&self, index: usize) -> String {
        self.context.address(GameRoute::Review(Some(index + 1)))
    }

    /// A clickable strip of a chart over `x_range`, which leads to the move at `target_index`.
    ///
    /// The strip stands for the moves with the indexes `moves`, and is highlighted if one of them is shown.
    pub fn chart_link(&self, x_range: Range<usize>, moves: Range<usize>, target_index: usize) -> ChartLink {
        ChartLink { x_range, address: self.address(target_index), is_current: moves.contains(&self.shown) }
    }

    /// A button for each of the costliest moves. `describe` gives the label and the cost of the move at an index.
    pub fn costliest_move_buttons(&self, describe: impl Fn(usize) -> (MoveLabel, String)) -> Markup {
        html! {
            nav .costliest aria-label="Costliest moves" {
                h2 { @if self.costliest.is_empty() { "No move gave anything away" } @else { "Costliest moves" } }
                @for (rank, &index) in self.costliest.iter().enumerate() {
                    @let (label, cost) = describe(index);
                    a .button id={ "costly-" (rank) } href=(self.address(index)) data-swap data-grade=(label.grade)
                        aria-current=[(index == self.shown).then_some("step")] {
                        span { (label.name) } " " b { (cost) }
                    }
                }
            }
        }
    }

    /// The buttons for the previous and the next move, with "Move 3 of 16" between them.
    pub fn previous_and_next_buttons(&self) -> Markup {
        let button = |id: &str, shortcut: &str, label: &str, target_index: usize| {
            html! {
                a .button id=(id) href=(self.address(target_index)) data-swap aria-keyshortcuts=(shortcut)
                    aria-label=(label) aria-disabled=[(target_index == self.shown).then_some("true")] {}
            }
        };
        html! {
            nav .stepper aria-label="Moves in order" {
                (button("previous", "ArrowLeft", "Previous move", self.shown.saturating_sub(1)))
                span { "Move " (self.shown + 1) " of " (self.move_count) }
                (button("following", "ArrowRight", "Next move", (self.shown + 1).min(self.move_count - 1)))
            }
        }
    }

    /// A list of links to the moves around the one shown, with a symbol on each bad move and a legend of the symbols.
    pub fn move_list(&self, label_of: impl Fn(usize) -> MoveLabel) -> Markup {
        let first_index = self.shown.saturating_sub(MOVES_ON_EACH_SIDE);
        html! {
            ol .moves {
                @for index in (first_index..self.move_count).take(2 * MOVES_ON_EACH_SIDE + 1) {
                    @let label = label_of(index);
                    li {
                        a id={ "move-" (index + 1) } href=(self.address(index)) data-swap data-grade=(label.grade)
                            aria-current=[(index == self.shown).then_some("step")] {
                            (label.name)
                            @if let Some((_, symbol)) = GRADE_SYMBOLS.iter().find(|(grade, _)| *grade == label.grade) {
                                b aria-hidden="true" { (symbol) }
                            }
                            span .visually-hidden { ", " (label.grade) }
                        }
                    }
                }
            }
            p .legend {
                @for (grade, symbol) in GRADE_SYMBOLS { span data-grade=(grade) { b { (symbol) } " " (grade) } }
            }
        }
    }
}
