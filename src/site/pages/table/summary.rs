//! A finished table game's page.

use maud::html;

use super::name;
use crate::site::pages::chart::{self, Lines};
use crate::site::pages::parts::figure;
use crate::site::pages::{GamePage, Page};
use crate::table::{Game, Seat};
use crate::wording::{capitalized, count, signed};

pub fn page(page: &GamePage<'_>, game: &Game, balances: &[[i64; 3]]) -> Page {
    let series = Seat::ALL
        .map(|seat| (capitalized(name(seat)), balances.iter().map(|round| round[seat.index()] as f64).collect()));
    let (mine, rounds) = (game.standing(Seat::Player1), count(page.game.summary.outcome.rounds, "round"));
    let lines =
        Lines { description: "Each player's balance after each round", along: "round", first: 0, series: &series };
    page.playing(html! {
        section .panel.balances {
            h2 { "Balances, round by round" }
            @if page.game.summary.has_decisions() { (chart::lines(&lines, &[])) } @else { p { "No round was played." } }
        }
        section .panel.result {
            .figures { (figure(signed(mine.chips()), "your balance")) (figure(mine.won(), &format!("of {rounds} won"))) }
            p .visually-hidden data-announce { "Game over. Your balance is " (signed(mine.chips())) " after " (rounds) "." }
            (page.against_challenge(|rounds| Some(balances.get(rounds)?[Seat::Player1.index()])))
            (page.afterwards())
            table {
                thead { tr { th { "Player" } @for heading in ["Won", "Lost", "Net wins", "Balance"] { th .number { (heading) } } } }
                tbody {
                    @for (seat, standing) in Seat::ALL.map(|seat| (seat, game.standing(seat))) {
                        tr {
                            th scope="row" { (capitalized(name(seat))) }
                            td .number { (standing.won()) }
                            td .number { (standing.lost()) }
                            td .number { (signed(standing.net_wins())) }
                            td .number { strong { (signed(standing.chips())) } }
                        }
                    }
                }
            }
        }
    })
}
