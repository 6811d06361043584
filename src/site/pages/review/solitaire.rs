//! The review of a solitaire game.

use maud::{Markup, html};

use super::moves::{Moves, verdict};
use crate::learning::advice::solitaire::name;
use crate::learning::lessons::Lesson;
use crate::learning::review::solitaire::{Review, ReviewedMove};
use crate::site::links::{GameRoute, LearnRoute, Route};
use crate::site::pages::board::{self, Emphasis};
use crate::site::pages::parts::figure;
use crate::site::pages::{GamePage, cards, chart};
use crate::solitaire::Spot;
use crate::wording::signed_decimal;

pub fn content(page: &GamePage<'_>, review: &Review, number: Option<usize>) -> Option<Markup> {
    let moves = Moves::new(page, review.moves.len(), review.costliest(), number)?;
    let (this, account) = (&review.moves[moves.shown], review.account(1));
    let turns: Vec<_> = review.moves.iter().map(|each| (each.luck, each.cost)).collect();
    let stops: Vec<_> = (0..turns.len()).map(|index| moves.stop(index..index + 1, index..index + 1, index)).collect();
    let card = |index: usize| cards::in_line(&[review.moves[index].card]);
    Some(html! {
        .review {
            (moves.costliest(|index| {
                let each = &review.moves[index];
                (html! { "Move " (each.number) ", " (card(index)) }, format!("cost {:.2}", each.cost), each.grade)
            }))
            .felt.shown data-reveal { (moves.stepper()) (board_after(this)) }
            .panel.comment data-announce {
                span .visually-hidden { "Move " (this.number) ", " (cards::name(this.card)) ". " }
                (verdict(name(this.played), name(this.best), format!("{:.2} points", this.cost), this.grade))
                " " p { (this.reason) " " span .aside { (board::forecast_legend(this.played)) } }
                p .links {
                    a #again href=(page.link_to(Route::Game(page.game.key, GameRoute::TryAgain(this.number)))) { "Try again from here" }
                    @if let Some(lesson) = this.pattern.map(Lesson::on) {
                        " " a href=(page.link_to(Route::Learn(LearnRoute::Lesson(lesson)))) { "The lesson on this" }
                    }
                }
            }
            section .panel.overview {
                .figures.small {
                    (figure(format!("{:.1}", account.par), "par"))
                    (figure(signed_decimal(account.luck, 1), "luck"))
                    (figure(signed_decimal(-account.mistakes, 1), "mistakes"))
                    @if review.finished { (figure(format!("= {}", account.score), "score")) } @else { (figure(format!("= {:.1}", account.score), "expected")) }
                }
                (chart::waterfall(review.par, &turns, &stops))
                p .aside {
                    "Par is what the expert averages. Your accuracy was " strong { (format!("{:.0}%", review.accuracy)) } ", where 100% is the best move every time."
                    @if let Some(score) = review.expert_score { " The expert scores " strong { (score) } " on this deal." }
                }
                (moves.list(|index| (card(index), review.moves[index].grade)))
            }
        }
    })
}

fn board_after(this: &ReviewedMove) -> Markup {
    let position = this.advice.position();
    let (board, best) = (position.after(this.played).unwrap_or(*position.board()), this.best_shown());
    let draw = |spot: Spot| {
        html! {
            .marked data-played[spot == this.played] data-best[spot == best] {
                (board::still(&board, spot, Emphasis::default()))
                @if spot == best { em { "best" } } @else if spot == this.played { em { "played" } }
            }
        }
    };
    html! { (board::grid(&board, None, Some(this.advice.hands(this.played)), draw)) (board::discards(html! { "Discards" }, draw)) }
}
