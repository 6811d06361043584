//! The review of a table game.

use maud::{Markup, html};

use super::moves::{Moves, verdict};
use crate::learning::advice::table::{ESTIMATES, name};
use crate::learning::lessons::Lesson;
use crate::learning::review::table::{Review, ReviewedMove};
use crate::site::links::{LearnRoute, Route};
use crate::site::pages::chart::{self, Lines, Stop};
use crate::site::pages::parts::figure;
use crate::site::pages::table::question;
use crate::site::pages::{GamePage, cards};
use crate::wording::{count, signed};

/// In a longer game, each part of the chart that can be clicked stands for several rounds.
const MOST_STOPS: usize = 40;

pub fn content(page: &GamePage<'_>, review: &Review, number: Option<usize>) -> Option<Markup> {
    let moves = Moves::new(page, review.moves.len(), review.costliest(), number)?;
    let this = &review.moves[moves.shown];
    let rounds: Vec<_> = review.moves.chunk_by(|a, b| a.round == b.round).collect();
    let description = "Your balance, and the same plus what your mistakes cost";
    let lines = Lines { description, along: "round", first: 0, series: &balances(&rounds, review.score) };
    Some(html! {
        .review {
            (moves.costliest(|index| {
                let each = &review.moves[index];
                (html! { "Round " (each.round) ", " (name(each.played)) }, format!("cost {:.1}", each.cost), each.grade)
            }))
            .felt.shown data-reveal { (moves.stepper()) (position(this)) }
            .panel.comment data-announce {
                (verdict(name(this.played), name(this.best), format!("{:.1} chips", this.cost), this.grade))
                " " p .aside {
                    (this.hint.after_verdict(this.played, this.grade))
                    @if let Some(lesson) = this.pattern.map(Lesson::on) {
                        " " a href=(page.link_to(Route::Learn(LearnRoute::Lesson(lesson)))) { "The lesson on this" }
                    }
                }
            }
            section .panel.overview {
                .figures.small {
                    (figure(signed(review.score), "balance"))
                    (figure(format!("{:.1}", review.lost_in_bets), "given away in bets"))
                    (figure(format!("{:.1}", review.lost_in_play), "given away in play"))
                }
                p .aside { (ESTIMATES) }
                (chart::lines(&lines, &stops(&moves, &rounds, &review.moves)))
                (moves.list(|index| (html! { (name(review.moves[index].played)) }, review.moves[index].grade)))
            }
        }
    })
}

fn balances(rounds: &[&[ReviewedMove]], last: i64) -> [(String, Vec<f64>); 2] {
    let actual: Vec<_> = rounds.iter().map(|round| round[0].balance).chain([last]).map(|chips| chips as f64).collect();
    let (mut restored, mut given_away) = (actual.clone(), 0.0);
    for (balance, round) in restored.iter_mut().skip(1).zip(rounds) {
        given_away += round.iter().map(|each| each.cost).sum::<f64>();
        *balance += given_away;
    }
    [("Your balance".into(), actual), ("Plus what your mistakes cost".into(), restored)]
}

/// Each leads to the costliest move of its rounds.
fn stops(moves: &Moves<'_>, rounds: &[&[ReviewedMove]], all: &[ReviewedMove]) -> Vec<Stop> {
    let (mut stops, mut first_round, mut first_move) = (Vec::new(), 0, 0);
    for rounds in rounds.chunks(rounds.len().div_ceil(MOST_STOPS)) {
        let span = first_round..first_round + rounds.len();
        let inside = first_move..first_move + rounds.iter().map(|round| round.len()).sum::<usize>();
        let costliest = inside.clone().rev().max_by(|&a, &b| all[a].cost.total_cmp(&all[b].cost)).unwrap_or(first_move);
        (first_round, first_move) = (span.end, inside.end);
        stops.push(moves.stop(span, inside, costliest));
    }
    stops
}

fn position(this: &ReviewedMove) -> Markup {
    html! {
        section .seat.alone {
            h2 { "Round " (this.round) @if !this.hand.is_empty() { " " small { "· " (count(this.position.unseen().total(), "unseen card")) } } }
            (question::hand(&this.position))
            @if this.hand.is_empty() { (cards::unseen(this.position.unseen())) }
            .status { span .pill data-played { "played: " (name(this.played)) } span .pill.won data-best { "best: " (name(this.best_shown())) } }
            (question::net_wins(&this.position))
        }
    }
}
