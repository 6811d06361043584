//! A finished table game's page.

use crate::table::{Game, Seat};
use maud::html;

use super::parts::figure;
use super::table::name;
use super::{GamePage, Page, chart};
use crate::play::wording::{capitalized, count, signed};

pub fn page(page: &GamePage<'_>, game: &Game, balances: &[[i64; 3]]) -> Page {
    let series = Seat::ALL
        .map(|seat| (capitalized(name(seat)), balances.iter().map(|round| round[seat.index()] as f64).collect()));
    let (mine, rounds) = (game.standing(Seat::Player1), count(game.round(), "round"));
    let content = html! {
        .split {
            section .panel {
                h2 { "Balances, round by round" }
                (chart::lines("Each player's balance after each round", "round", 0, &series))
            }
            section .panel.result {
                .figures { (figure(signed(mine.chips()), "chips")) (figure(mine.won(), &format!("of {rounds} won"))) }
                p .unseen data-announce { "Game over. Your balance is " (signed(mine.chips())) " after " (rounds) "." }
                (page.afterwards())
                table {
                    thead { tr { th { "Player" } @for heading in ["Won", "Lost", "Net wins", "Chips"] { th .number { (heading) } } } }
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
        }
    };
    page.titled("Table", content)
}
