//! The review of a table game, as text.

use blackjack::learning::advice::Grade;
use blackjack::learning::advice::table::{ESTIMATES_NOTE, move_name};
use blackjack::learning::lessons::Lesson;
use blackjack::learning::review::table::{ReviewedMove, TableReview};
use blackjack::wording::{capitalized, count, signed};

use super::coloured_grade;
use crate::terminal::look::{Look, STRONG};
use crate::terminal::table_screen;

/// The width in characters of the "Hand" column.
const HAND_WIDTH: usize = 21;

/// The lines of a table game's review: a row for every move, an explanation of the costliest moves, and the totals.
pub fn full_review(look: Look, review: &TableReview) -> Vec<String> {
    let heading = "Round  Hand                  Played     Best         Cost  Grade";
    let mut lines = vec![String::new(), look.paint(STRONG, heading)];
    lines.extend(review.moves.iter().map(|reviewed| move_row(look, reviewed)));
    for index in review.costliest_indexes() {
        lines.push(String::new());
        lines.extend(mistake_explanation(look, &review.moves[index]));
    }
    let TableReview { lost_in_bets, lost_in_play, .. } = review;
    lines.push(String::new());
    lines.push(format!("Balance: {} after {}", signed(review.score), count(review.rounds, "round")));
    lines.push(look.paint(STRONG, format!("Chips given away: {lost_in_bets:.1} in bets, {lost_in_play:.1} in play")));
    lines.push(ESTIMATES_NOTE.into());
    lines.push("To work on your mistakes: blackjack practice table".into());
    lines
}

/// The line for one move: its round, the hand, the move played, the best move, the cost and the grade.
fn move_row(look: Look, reviewed: &ReviewedMove) -> String {
    let cards = look.padded_cards(&reviewed.hand, HAND_WIDTH);
    let played = move_name(reviewed.played);
    let best = move_name(reviewed.best_to_show());
    let cost = if reviewed.grade == Grade::Best { String::new() } else { format!("{:.1}", reviewed.cost) };
    let grade = coloured_grade(look, reviewed.grade);
    format!("{:>5}  {cards} {played:<11}{best:<11}{cost:>6}  {grade}", reviewed.round)
}

/// The lines that explain a costly move: its cost, the position, the coach's hint, and any lesson that covers it.
fn mistake_explanation(look: Look, reviewed: &ReviewedMove) -> Vec<String> {
    let title = format!("In round {}, {} cost {:.1} chips", reviewed.round, move_name(reviewed.played), reviewed.cost);
    let cards_left = count(reviewed.position.unseen().total(), "card");
    let mut lines = vec![look.paint(STRONG, title)];
    lines.push(format!("{} {cards_left} left in the deck.", table_screen::net_wins_sentence(&reviewed.position)));
    if let Some(hand) = table_screen::user_hand_sentence(&reviewed.position) {
        lines.push(hand);
    }
    lines.extend(reviewed.hint.lines().iter().map(capitalized));
    if let Some(pattern) = reviewed.pattern {
        lines.push(format!("The lesson on this: blackjack learn {}", Lesson::for_pattern(pattern)));
    }
    lines
}
