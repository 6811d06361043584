//! The page of a finished table game.

use maud::{Markup, html};

use super::player_name;
use crate::history::Session;
use crate::site::pages::chart::{LineChart, Series};
use crate::site::pages::game::{FinishedGame, GameContext};
use crate::site::pages::layout::Page;
use crate::site::pages::widgets::statistic;
use crate::table::{Game, Seat};
use crate::wording::{capitalized, count, signed};

/// The page of a finished table game: a chart of the balances, the person's result, and every player's totals.
///
/// After a friend's challenge, the chart and the figures compare the person with the friend.
pub fn page(context: &GameContext<'_>, game: &Game, finished: &FinishedGame) -> Page {
    let summary = &context.game.summary;
    let own_game = finished.own.session();
    let own_standing = game.standing(Seat::Player1);
    let own_balance = signed(own_standing.chips());
    let rounds = count(summary.outcome.rounds, "round");
    let series = match &finished.friends_game {
        Some(friends_game) => {
            let shared_rounds = own_game.balances().len().min(friends_game.balances().len());
            let series_of =
                |name, game: &Session| balance_series(name, &game.balances()[..shared_rounds], Seat::Player1);
            vec![series_of("You", own_game), series_of("Your friend", friends_game)]
        }
        None => Seat::ALL.map(|seat| balance_series(&capitalized(player_name(seat)), own_game.balances(), seat)).into(),
    };
    let chart = LineChart {
        description: "Each player's balance after each round",
        x_unit: "round",
        first_x: 0,
        series: &series,
    };
    let compared = context.challenge.and_then(|challenge| Some((challenge, challenge.score_to_compare(own_game)?)));
    context.main_page(html! {
        section .panel.balances {
            h2 { "Balances, round by round" }
            @if summary.has_decisions() { (chart.render(&[])) } @else { p { "No round was played." } }
        }
        section .panel.result {
            @if let Some((challenge, own_score)) = compared {
                .figures.three {
                    (statistic(signed(own_score), "you"))
                    (statistic(signed(challenge.score()), "your friend"))
                    (statistic(context.expert_score(), "the expert"))
                }
            } @else {
                .figures {
                    (statistic(own_balance.clone(), "your balance"))
                    (statistic(own_standing.won(), &format!("of {rounds} won")))
                }
            }
            p .visually-hidden data-announce { "Game over. Your balance is " (own_balance) " after " (rounds) "." }
            (context.score_comparison())
            (context.finished_game_actions())
            (standings_table(game))
        }
    })
}

/// A chart's line of the balance in `seat`. `balances` has the three seats' chips at the start and after each round.
fn balance_series(name: &str, balances: &[[i64; 3]], seat: Seat) -> Series {
    Series { name: name.into(), values: balances.iter().map(|round| round[seat.index()] as f64).collect() }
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
