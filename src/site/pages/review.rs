//! A game's review, a move at a time.

use crate::solitaire::Spot;
use crate::table::Seat;
use maud::{Markup, html};

use super::parts::figure;
use super::table::name as seat_name;
use super::{GamePage, Page, board, cards, chart};
use crate::play::advice::{self, Grade};
use crate::play::review::{Progress, Review, solitaire, table};
use crate::play::wording::{self, capitalized, count, signed};
use crate::site::links::{Action, GameRoute};

/// How many moves are listed to either side of the one shown.
const LISTED: usize = 20;

pub fn confirm(page: &GamePage<'_>) -> Page {
    page.titled(
        "Review",
        html! {
            section .panel.narrow {
                h2 { "This game is not finished" }
                p { "A review now counts as help. " (wording::cost_of_help(&page.game.summary)) }
                .actions {
                    a .button.primary href=(page.link(GameRoute::Board)) { "Carry on playing" }
                    (page.form(Action::Review, "inline", html! { button .button { "Review anyway" } }))
                }
            }
        },
    )
}

pub fn waiting(page: &GamePage<'_>, Progress { done, all }: Progress) -> Page {
    page.titled(
        "Review",
        html! {
            section .panel.narrow data-poll {
                h2 { "The coach is going through your game" }
                progress value=(done) max=(all) aria-label="Moves reviewed" {}
                p { a href=(page.link(GameRoute::Review(None))) { "Refresh" } }
            }
        },
    )
}

/// The review at move `number`, from 1, or the nearest that there is.
pub fn page(page: &GamePage<'_>, review: &Review, number: Option<usize>) -> Page {
    let nearest = |moves: usize| moves.checked_sub(1).map(|last| number.unwrap_or(0).saturating_sub(1).min(last));
    let content = match review {
        Review::Solitaire(review) => nearest(review.moves.len()).map(|index| solitaire_move(page, review, index)),
        Review::Table(review) => nearest(review.moves.len()).map(|index| table_move(page, review, index)),
    };
    page.titled("Review", content.unwrap_or_else(|| html! {
        section .panel.narrow { p { "No move has been made yet." } a .button.primary href=(page.link(GameRoute::Board)) { "Carry on playing" } }
    }))
}

fn link(page: &GamePage<'_>, index: usize) -> String {
    page.link(GameRoute::Review(Some(index + 1)))
}

fn stepper(page: &GamePage<'_>, index: usize, moves: usize) -> Markup {
    let step = |id: &str, key: &str, label: &str, sign: &str, to: usize| {
        html! {
            a .button id=(id) href=(link(page, to)) data-swap data-key=(key) aria-label=(label) aria-disabled=[(to == index).then_some("true")] { (sign) }
        }
    };
    html! {
        nav .stepper aria-label="Moves" {
            (step("previous", "ArrowLeft", "Previous move", "←", index.saturating_sub(1)))
            span { "Move " (index + 1) " of " (moves) }
            (step("following", "ArrowRight", "Next move", "→", (index + 1).min(moves - 1)))
        }
    }
}

fn verdict(played: String, best: String, cost: String, grade: Grade) -> Markup {
    html! {
        p {
            span .grade data-grade=(grade) { (capitalized(grade)) } " " (capitalized(played))
            @if grade == Grade::Best { " gave nothing away." } @else { " cost " (cost) ". Best was " strong { (best) } "." }
        }
    }
}

/// The moves around `index`, each with its grade in signs as chess books give them.
fn move_list(page: &GamePage<'_>, index: usize, moves: impl Iterator<Item = (Markup, Grade)>) -> Markup {
    let sign = |grade| match grade {
        Grade::Best | Grade::Good => "",
        Grade::Inaccuracy => "?!",
        Grade::Mistake => "?",
        Grade::Blunder => "??",
    };
    html! {
        ol .moves {
            @for (each, (label, grade)) in moves.enumerate().skip(index.saturating_sub(LISTED)).take(2 * LISTED + 1) {
                li {
                    a id={ "move-" (each + 1) } href=(link(page, each)) data-swap data-grade=(grade) title=(grade) aria-current=[(each == index).then_some("step")] {
                        (label) b aria-hidden="true" { (sign(grade)) } span .unseen { ", " (grade) }
                    }
                }
            }
        }
    }
}

fn solitaire_move(page: &GamePage<'_>, review: &solitaire::Review, index: usize) -> Markup {
    let (this, name) = (&review.moves[index], advice::solitaire::name);
    let board = this.position.after(this.played).unwrap_or(*this.position.board());
    let draw = |spot: Spot| {
        html! {
            .marked data-played[spot == this.played] data-best[spot == this.best] {
                (board::still(&board, spot, false))
                @if spot == this.best { em { "best" } } @else if spot == this.played { em { "played" } }
            }
        }
    };
    let turns: Vec<_> = review.moves.iter().map(|each| (each.luck, each.cost)).collect();
    html! {
        .split {
            .felt.still {
                (stepper(page, index, review.moves.len()))
                (board::grid(&board, None, draw))
                (board::discards(draw))
            }
            section .panel {
                .comment data-announce {
                    span .unseen { "Move " (this.number) ", " (cards::name(this.card)) ". " }
                    (verdict(name(this.played), name(this.best), format!("{:.2} points", this.cost), this.grade))
                    " " p { (advice::solitaire::explanation(&this.position, this.best)) }
                }
                .figures.small {
                    (figure(format!("{:.1}", review.par), "par"))
                    (figure(format!("{:+.1}", review.luck), "luck"))
                    (figure(format!("-{:.1}", review.mistakes), "mistakes"))
                    @if review.finished { (figure(format!("= {}", review.score), "score")) } @else { (figure(format!("= {:.1}", review.score), "expected")) }
                }
                (chart::waterfall(review.par, &turns, index))
                p { "Accuracy " strong { (format!("{:.0}%", review.accuracy)) } "." @if let Some(score) = review.expert_score { " The expert scores " strong { (score) } " on this deal." } }
                (move_list(page, index, review.moves.iter().map(|each| (cards::in_line(&[each.card]), each.grade))))
            }
        }
    }
}

fn table_move(page: &GamePage<'_>, review: &table::Review, index: usize) -> Markup {
    let (this, name) = (&review.moves[index], advice::table::name);
    let me = this.position.player(Seat::Player1);
    let (mut actual, mut restored, mut given_away) = (Vec::new(), Vec::new(), 0.0);
    for round in review.moves.chunk_by(|a, b| a.round == b.round) {
        actual.push(round[0].balance as f64);
        restored.push(round[0].balance as f64 + given_away);
        given_away += round.iter().map(|each| each.cost).sum::<f64>();
    }
    actual.push(review.score as f64);
    restored.push(review.score as f64 + given_away);
    let series = [("Your balance".into(), actual), ("With mistakes given back".into(), restored)];
    html! {
        .split {
            .felt.still {
                (stepper(page, index, review.moves.len()))
                section .seat.alone {
                    h2 { "Round " (this.round) " " small { (count(this.position.unseen().total(), "card")) " in the deck" } }
                    .hand { @for &card in &this.hand { .beat { (cards::face(card, false)) } } }
                    .stake {
                        @if let Some(bet) = me.bet() { span .chip role="img" aria-label={ "Bet " (bet) } { (bet) } span .pill { (wording::total(me.hand())) } }
                        @else { span .pill { "your bet" } }
                    }
                    .choices { span .pill data-played { "played: " (name(this.played)) } span .pill.won data-best { "best: " (name(this.best)) } }
                    h3 { "Net wins" }
                    dl { @for seat in Seat::ALL { div { dt { (capitalized(seat_name(seat))) } dd { (signed(this.position.player(seat).net_wins())) } } } }
                }
            }
            section .panel {
                .comment data-announce {
                    (verdict(name(this.played), name(this.best), format!("{:.1} chips", this.cost), this.grade))
                    " " p { (this.hint.join(" ")) }
                }
                .figures.small {
                    (figure(signed(review.score), "balance"))
                    (figure(format!("{:.1}", review.lost_in_bets), "given away in bets"))
                    (figure(format!("{:.1}", review.lost_in_play), "given away in play"))
                }
                (chart::lines("Your balance, and what it would be with mistakes given back", "round", 0, &series))
                (move_list(page, index, review.moves.iter().map(|each| (html! { (each.played) }, each.grade))))
            }
        }
    }
}
