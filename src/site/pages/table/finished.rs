//! The page of a finished table game.

use maud::{Markup, html};

use super::player_name;
use crate::site::pages::chart::{LineChart, Series};
use crate::site::pages::game::GameContext;
use crate::site::pages::layout::Page;
use crate::site::pages::widgets::statistic;
use crate::table::{Game, Seat};
use crate::wording::{capitalized, count, signed};

/// The page of a finished table game: a chart of the balances, the person's result, and every player's totals.
///
/// `balances` has the three players' chips at the start, and then after each round.
pub fn page(context: &GameContext<'_>, game: &Game, balances: &[[i64; 3]]) -> Page {
    let summary = &context.game.summary;
    let own_standing = game.standing(Seat::Player1);
    let own_balance = signed(own_standing.chips());
    let rounds = count(summary.outcome.rounds, "round");
    let own_balance_after = |rounds: usize| Some(balances.get(rounds)?[Seat::Player1.index()]);
    context.main_page(html! {
        section .panel.balances {
            h2 { "Balances, round by round" }
            @if summary.has_decisions() { (balance_chart(balances)) } @else { p { "No round was played." } }
        }
        section .panel.result {
            .figures {
                (statistic(own_balance.clone(), "your balance"))
                (statistic(own_standing.won(), &format!("of {rounds} won")))
            }
            p .visually-hidden data-announce { "Game over. Your balance is " (own_balance) " after " (rounds) "." }
            (context.score_comparison(own_balance_after))
            (context.finished_game_actions())
            (standings_table(game))
        }
    })
}

/// A line chart of each player's balance after each round.
fn balance_chart(balances: &[[i64; 3]]) -> Markup {
    let series = Seat::ALL.map(|seat| Series {
        name: capitalized(player_name(seat)),
        values: balances.iter().map(|round| round[seat.index()] as f64).collect(),
    });
    LineChart { description: "Each player's balance after each round", x_unit: "round", first_x: 0, series: &series }
        .render(&[])
}

/// A table of each player's rounds won and lost, net wins and balance.
fn standings_table(game: &Game) -> Markup {
    html! {
        table {
            thead {
                tr {
                    th { "Player" }
                    @for heading in ["Won", "Lost", "Net wins", "Balance"] { th .number { (heading) } }
                }
            }
            tbody {
                @for seat in Seat::ALL {
                    @let standing = game.standing(seat);
                    tr {
                        th scope="row" { (capitalized(player_name(seat))) }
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
