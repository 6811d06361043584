//! The review of a table game, as text.

use blackjack::learning::advice::Grade;
use blackjack::learning::advice::table::{cost_in_chips, move_name};
use blackjack::learning::review::table::{ReviewedMove, TableReview};
use blackjack::wording::{count, signed};

use super::coloured_grade;
use crate::terminal::look::{Look, STRONG};
use crate::terminal::{lessons, table_screen};

/// The width in characters of the "Hand" column.
const HAND_WIDTH: usize = 21;
/// How many moves the short form of a review lists.
const MOVES_ON_ONE_SCREEN: usize = 10;

/// The long form of a review, for a file or a pager: every move, an explanation of the costliest, and the totals.
pub fn full_review(look: Look, review: &TableReview) -> Vec<String> {
    let mut lines = vec![String::new()];
    lines.extend(move_table(look, review.moves.iter()));
    for index in review.costliest_indexes() {
        lines.push(String::new());
        lines.extend(explanation(look, &review.moves[index]));
    }
    lines.push(String::new());
    lines.push(totals(look, review));
    if review.moves.iter().any(|reviewed| reviewed.pattern.is_some()) {
        lines.push("To work on your mistakes: blackjack practice table".into());
    }
    lines
}

/// The short form of a review: the costliest moves in the order of play, an explanation of the worst, and the totals.
/// Together with the title and the shell's next prompt, it fits on 24 lines.
pub fn one_screen_review(look: Look, review: &TableReview, command: &str) -> Vec<String> {
    let mut listed: Vec<_> = review.moves.iter().filter(|reviewed| reviewed.grade != Grade::Best).collect();
    listed.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    listed.truncate(MOVES_ON_ONE_SCREEN);
    listed.sort_by_key(|reviewed| reviewed.number);

    let mut lines = vec![totals(look, review)];
    let moves = count(review.moves.len() as u64, "move");
    if listed.is_empty() {
        lines.push(format!("None of your {moves} gave anything away."));
    } else {
        lines.push(format!("The costliest of your {moves}:"));
        lines.extend(move_table(look, listed.into_iter()));
    }
    let worst = review.costliest_indexes().first().map(|&index| &review.moves[index]);
    lines.extend(worst.into_iter().flat_map(|worst| explanation(look, worst)));
    lines.push(format!("Any move: {command} --move {}", worst.map_or(1, |worst| worst.number)));
    lines
}

/// The lines about the move with this `number`, counting from 1, with the cards that were left. There are no lines if
/// there is no such move.
pub fn move_details(look: Look, review: &TableReview, number: usize) -> Vec<String> {
    let Some(reviewed) = review.moves.iter().find(|reviewed| reviewed.number == number) else { return Vec::new() };
    let mut lines = explanation(look, reviewed);
    lines.push(String::new());
    lines.extend(table_screen::unseen_cards_lines(reviewed.judgement.position.unseen()));
    lines
}

/// The line with the balance, and the chips that mistakes gave away.
fn totals(look: Look, review: &TableReview) -> String {
    let TableReview { lost_in_bets, lost_in_play, .. } = review;
    let balance = format!("{} after {}", signed(review.score), count(review.rounds, "round"));
    look.paint(STRONG, format!("Balance {balance}. Given away: {lost_in_bets:.1} in bets, {lost_in_play:.1} in play."))
}

/// A heading, and a line for each move: its number and round, the hand, the move played, the best move, the cost and
/// the grade.
fn move_table<'a>(look: Look, moves: impl Iterator<Item = &'a ReviewedMove>) -> Vec<String> {
    let mut lines = vec![look.paint(STRONG, "Move Round  Hand                  Played    Best        Cost  Grade")];
    for reviewed in moves {
        let ReviewedMove { number, round, .. } = reviewed;
        let cards = look.padded_cards(&reviewed.hand, HAND_WIDTH);
        let played = move_name(reviewed.played);
        let best = move_name(reviewed.best_to_show());
        let cost = if reviewed.grade == Grade::Best { String::new() } else { format!("{:.1}", reviewed.cost) };
        let grade = coloured_grade(look, reviewed.grade);
        lines.push(format!("{number:>4}{round:>6}  {cards} {played:<10}{best:<10}{cost:>6}  {grade}"));
    }
    lines
}

/// The lines that explain a move: its cost, the position, the coach's reason, and the lesson on a broken rule.
fn explanation(look: Look, reviewed: &ReviewedMove) -> Vec<String> {
    let position = &reviewed.judgement.position;
    let verdict = match reviewed.grade {
        Grade::Best => "was as good as any move".into(),
        _ => format!("cost {}; {} was best", cost_in_chips(reviewed.cost), move_name(reviewed.best)),
    };
    let title =
        format!("Move {}, in round {}: {} {verdict}", reviewed.number, reviewed.round, move_name(reviewed.played));
    let mut facts = vec![table_screen::net_wins_sentence(position)];
    facts.extend(table_screen::user_hand_sentence(position));
    let mut lines = vec![look.paint(STRONG, title), facts.join(" "), reviewed.reason.clone()];
    if let Some(pattern) = reviewed.pattern {
        lines.push(format!("The lesson on this: {}", lessons::command_for(pattern.rule())));
    }
    lines
}
