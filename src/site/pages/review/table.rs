//! The review of a table game.

use maud::{Markup, html};

use super::navigation::{MoveLabel, MoveNavigation};
use super::{comparison_with_friend, lesson_link, move_verdict};
use crate::learning::advice::table::{cost_in_chips, move_name};
use crate::learning::review::table::{ReviewedMove, TableReview};
use crate::site::pages::cards;
use crate::site::pages::chart::{ChartLink, LineChart, Series};
use crate::site::pages::game::GameContext;
use crate::site::pages::table::exercise;
use crate::site::pages::widgets::statistic;
use crate::wording::{count, signed};

/// The chart has at most this many clickable strips. In a longer game, each strip stands for several rounds.
const MAX_CHART_LINKS: usize = 40;

/// The content of a table review's page at `move_number`. Returns `None` if the game has no moves.
pub fn content(context: &GameContext<'_>, review: &TableReview, move_number: Option<usize>) -> Option<Markup> {
    let navigation = MoveNavigation::new(context, review.moves.len(), review.costliest_indexes(), move_number)?;
    let shown_move = &review.moves[navigation.shown];
    let describe_costly_move = |index: usize| {
        let costly = &review.moves[index];
        let name = html! { "Round " (costly.round) ", " (move_name(costly.played)) };
        (MoveLabel { name, grade: costly.grade }, format!("cost {:.1}", costly.cost))
    };
    Some(html! {
        .review {
            (navigation.costliest_move_buttons(describe_costly_move))
            .felt.shown data-reveal { (navigation.previous_and_next_buttons()) (position_before_move(shown_move)) }
            (comment_panel(context, shown_move))
            (overview_panel(review, &navigation))
        }
    })
}

/// The coach's verdict on one table move and its reason, with a link to the lesson.
fn comment_panel(context: &GameContext<'_>, reviewed: &ReviewedMove) -> Markup {
    let cost = cost_in_chips(reviewed.cost);
    html! {
        .panel.comment data-announce {
            (comparison_with_friend(context, reviewed.number))
            (move_verdict(move_name(reviewed.played), move_name(reviewed.best), cost, reviewed.grade))
            " " p { (reviewed.reason) (lesson_link(context, reviewed.pattern)) }
        }
    }
}

/// The panel about the whole table game: the chips lost to mistakes, a chart of the balance, and the list of moves.
fn overview_panel(review: &TableReview, navigation: &MoveNavigation<'_>) -> Markup {
    let rounds: Vec<_> = review.moves.chunk_by(|a, b| a.round == b.round).collect();
    let chart = LineChart {
        description: "Your balance, and the same plus what your mistakes cost",
        x_unit: "round",
        first_x: 0,
        series: &balance_series(&rounds, review.score),
    };
    let label_of = |index: usize| {
        let reviewed = &review.moves[index];
        let starts_round = reviewed.hand.is_empty();
        let name = html! { @if starts_round { "Round " (reviewed.round) ": " } (move_name(reviewed.played)) };
        MoveLabel { name, grade: reviewed.grade }
    };
    html! {
        section .panel.overview {
            .figures.small {
                (statistic(signed(review.score), "balance"))
                (statistic(format!("{:.1}", review.lost_in_bets), "given away in bets"))
                (statistic(format!("{:.1}", review.lost_in_play), "given away in play"))
            }
            (chart.render(&chart_links(navigation, &rounds, &review.moves)))
            (navigation.move_list(label_of))
        }
    }
}

/// The two lines of the review's chart: the balance before each round and at the end, and that balance plus what the
/// mistakes had cost by then.
fn balance_series(rounds: &[&[ReviewedMove]], final_balance: i64) -> [Series; 2] {
    let mut actual = Vec::new();
    let mut without_mistakes = Vec::new();
    let mut cost_so_far = 0.0;
    for round in rounds {
        let balance = round[0].balance as f64;
        actual.push(balance);
        without_mistakes.push(balance + cost_so_far);
        cost_so_far += round.iter().map(|reviewed| reviewed.cost).sum::<f64>();
    }
    actual.push(final_balance as f64);
    without_mistakes.push(final_balance as f64 + cost_so_far);
    [
        Series { name: "Your balance".into(), values: actual },
        Series { name: "Plus what your mistakes cost".into(), values: without_mistakes },
    ]
}

/// Divides the chart into clickable strips of one or more rounds. Each strip leads to the costliest move of its rounds.
fn chart_links(navigation: &MoveNavigation<'_>, rounds: &[&[ReviewedMove]], moves: &[ReviewedMove]) -> Vec<ChartLink> {
    let mut links = Vec::new();
    let mut first_round = 0;
    let mut first_move = 0;
    for strip in rounds.chunks(rounds.len().div_ceil(MAX_CHART_LINKS)) {
        let end_round = first_round + strip.len();
        let end_move = first_move + strip.iter().map(|round| round.len()).sum::<usize>();
        // `max_by` returns the last of equal moves, so searching backwards finds the earliest.
        let costliest = (first_move..end_move).rev().max_by(|&a, &b| moves[a].cost.total_cmp(&moves[b].cost));
        links.push(navigation.chart_link(
            first_round..end_round,
            first_move..end_move,
            costliest.unwrap_or(first_move),
        ));
        first_round = end_round;
        first_move = end_move;
    }
    links
}

/// What the person knew before a reviewed table move, with the move played and the best move under it.
///
/// For a hit or a hold this shows the hand. For a bet it shows the unseen cards.
fn position_before_move(reviewed: &ReviewedMove) -> Markup {
    let position = &reviewed.judgement.position;
    let is_bet = reviewed.hand.is_empty();
    html! {
        section .seat.alone {
            h2 {
                "Round " (reviewed.round)
                @if !is_bet { " " small { "· " (count(position.unseen().total(), "unseen card")) } }
            }
            (exercise::own_hand_and_bet(position))
            @if is_bet { (cards::unseen_cards_panel(position.unseen())) }
            .status {
                span .pill data-played { "played: " (move_name(reviewed.played)) }
                span .pill.won data-best { "best: " (move_name(reviewed.best_to_show())) }
            }
            (exercise::net_wins_list(position))
        }
    }
}
