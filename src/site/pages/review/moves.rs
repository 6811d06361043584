//! Getting from move to move, in the review of either game.

use std::ops::Range;

use maud::{Markup, html};

use crate::learning::advice::Grade;
use crate::site::links::GameRoute;
use crate::site::pages::GamePage;
use crate::site::pages::chart::Stop;
use crate::wording::capitalized;

/// How many moves are listed to either side of the one shown.
const LISTED: usize = 20;

/// The signs that chess books give to bad moves.
const SIGNS: [(Grade, &str); 3] = [(Grade::Inaccuracy, "?!"), (Grade::Mistake, "?"), (Grade::Blunder, "??")];

pub struct Moves<'a> {
    page: &'a GamePage<'a>,
    count: usize,
    costliest: Vec<usize>,
    /// The place of the move that is shown.
    pub shown: usize,
}

impl<'a> Moves<'a> {
    /// `None` if there are no moves.
    pub fn new(page: &'a GamePage<'a>, count: usize, costliest: Vec<usize>, number: Option<usize>) -> Option<Self> {
        let wanted = number.map(|number| number.saturating_sub(1)).or(costliest.first().copied()).unwrap_or(0);
        Some(Self { page, count, costliest, shown: wanted.min(count.checked_sub(1)?) })
    }

    fn link(&self, index: usize) -> String {
        self.page.link(GameRoute::Review(Some(index + 1)))
    }

    /// The part of a chart over `span` that stands for `moves`, and leads to the one at `index`.
    pub fn stop(&self, span: Range<usize>, moves: Range<usize>, index: usize) -> Stop {
        Stop { span, link: self.link(index), current: moves.contains(&self.shown) }
    }

    /// `describe` gives a move's name, its cost and its grade.
    pub fn costliest(&self, describe: impl Fn(usize) -> (Markup, String, Grade)) -> Markup {
        html! {
            nav .costliest aria-label="Costliest moves" {
                h2 { @if self.costliest.is_empty() { "No move gave anything away" } @else { "Costliest moves" } }
                @for (rank, &index) in self.costliest.iter().enumerate() {
                    @let (name, cost, grade) = describe(index);
                    a .button id={ "costly-" (rank) } href=(self.link(index)) data-swap data-grade=(grade) aria-current=[(index == self.shown).then_some("step")] {
                        span { (name) } " " b { (cost) }
                    }
                }
            }
        }
    }

    pub fn stepper(&self) -> Markup {
        let step = |id: &str, key: &str, label: &str, to: usize| {
            html! {
                a .button id=(id) href=(self.link(to)) data-swap aria-keyshortcuts=(key) aria-label=(label) aria-disabled=[(to == self.shown).then_some("true")] {}
            }
        };
        html! {
            nav .stepper aria-label="Moves in order" {
                (step("previous", "ArrowLeft", "Previous move", self.shown.saturating_sub(1)))
                span { "Move " (self.shown + 1) " of " (self.count) }
                (step("following", "ArrowRight", "Next move", (self.shown + 1).min(self.count - 1)))
            }
        }
    }

    /// The moves around the one shown. `describe` gives a move's label and its grade.
    pub fn list(&self, describe: impl Fn(usize) -> (Markup, Grade)) -> Markup {
        let first = self.shown.saturating_sub(LISTED);
        html! {
            ol .moves {
                @for index in (first..self.count).take(2 * LISTED + 1) {
                    @let (label, grade) = describe(index);
                    li {
                        a id={ "move-" (index + 1) } href=(self.link(index)) data-swap data-grade=(grade) aria-current=[(index == self.shown).then_some("step")] {
                            (label)
                            @if let Some((_, sign)) = SIGNS.iter().find(|sign| sign.0 == grade) { b aria-hidden="true" { (sign) } }
                            span .visually-hidden { ", " (grade) }
                        }
                    }
                }
            }
            p .legend { @for (grade, sign) in SIGNS { span data-grade=(grade) { b { (sign) } " " (grade) } } }
        }
    }
}

pub fn verdict(played: String, best: String, cost: String, grade: Grade) -> Markup {
    html! {
        p {
            span .grade data-grade=(grade) { (capitalized(grade)) } " " (capitalized(played))
            @if grade == Grade::Best { " was as good as any move." } @else { " cost " (cost) ". Best was " strong { (best) } "." }
        }
    }
}
