//! The review of a solitaire game, as text.

use blackjack::learning::advice::Grade;
use blackjack::learning::advice::solitaire::{cost_in_points, move_name};
use blackjack::learning::review::solitaire::{ReviewedMove, ScoreBreakdown, SolitaireReview};
use blackjack::solitaire::Spot;
use blackjack::wording::signed_decimal;

use super::coloured_grade;
use crate::terminal::look::{Look, STRONG};
use crate::terminal::{board, move_values};

/// How many moves the left half of the short table lists. The other moves go in the right half.
const MOVES_PER_HALF: usize = 10;
/// The width in characters of the longest name of a card, with a space after it.
const CARD_WIDTH: usize = 4;
/// The width in characters of a diagram's grid, with the gap after it.
const GRID_WIDTH: usize = 28;
/// The width in characters of the reason beside a diagram's grid.
const REASON_WIDTH: usize = 50;

/// The long form of a review, for a file or a pager: every move's figures, diagrams of the costliest moves, the
/// reasons for the other moves, and the totals.
pub fn full_review(look: Look, review: &SolitaireReview) -> Vec<String> {
    let mut lines = vec![String::new(), "Move  Card    Luck  Played   Best       Cost  Expect  Grade".into()];
    for reviewed in &review.moves {
        let ReviewedMove { number, cost, value, grade, .. } = reviewed;
        let card = look.padded_cards(&[reviewed.card], CARD_WIDTH);
        let luck = signed_decimal(reviewed.luck, 2);
        let played = move_name(reviewed.played);
        let best = move_name(reviewed.best_to_show());
        lines.push(format!("{number:>4}  {card} {luck:>7}  {played:<9}{best:<9}{cost:>6.2}{value:>8.2}  {grade}"));
    }
    let costliest = review.costliest_indexes();
    for &index in &costliest {
        lines.push(String::new());
        lines.extend(move_diagram(look, &review.moves[index]));
    }
    lines.push(String::new());
    for reviewed in &review.moves {
        let has_diagram = costliest.contains(&(reviewed.number - 1));
        if !has_diagram {
            lines.push(format!("Move {}: {}", reviewed.number, reviewed.reason));
        }
    }
    lines.push(String::new());
    lines.push(score_breakdown(look, review));
    lines.push(format!("Accuracy: {:.0}%", review.accuracy));
    if let Some(sentence) = expert_score_sentence(review) {
        lines.push(sentence);
    }
    lines
}

/// The short form of a review: a table of all moves, a diagram of the costliest move, and the totals. Together with
/// the title and the shell's next prompt, it fits on 24 lines.
pub fn one_screen_review(look: Look, review: &SolitaireReview, command: &str) -> Vec<String> {
    let mut lines = short_move_table(look, &review.moves);
    let worst = review.costliest_indexes().first().map(|&index| &review.moves[index]);
    if let Some(worst) = worst {
        lines.extend(move_diagram(look, worst));
    }
    lines.push(score_breakdown(look, review));
    lines.push(format!("Accuracy: {:.0}%. {}", review.accuracy, expert_score_sentence(review).unwrap_or_default()));
    if let Some(ReviewedMove { number, .. }) = worst {
        lines.push(format!("Any move: {command} --move {number}. Play it again: --try {number}."));
    }
    lines
}

/// A table of the moves in two halves side by side, with the first ten moves on the left.
fn short_move_table(look: Look, moves: &[ReviewedMove]) -> Vec<String> {
    const HEADING: &str = "Move Card Spot Best   Cost Grade     ";
    let (left, right) = moves.split_at(moves.len().min(MOVES_PER_HALF));
    let heading = if right.is_empty() { HEADING.to_owned() } else { format!("{HEADING}   {HEADING}") };
    let mut lines = vec![look.paint(STRONG, heading)];
    for (row, left_move) in left.iter().enumerate() {
        let mut line = short_move_row(look, left_move) + "   ";
        if let Some(right_move) = right.get(row) {
            line += &short_move_row(look, right_move);
        }
        lines.push(line);
    }
    lines
}

/// One move's number, card, spot, best spot, cost and grade, padded to half the width of the short table.
fn short_move_row(look: Look, reviewed: &ReviewedMove) -> String {
    let short_name = |spot: Spot| if spot.is_discard() { "d".into() } else { spot.to_string() };
    let card = look.padded_cards(&[reviewed.card], CARD_WIDTH);
    let played = short_name(reviewed.played);
    let best = short_name(reviewed.best_to_show());
    let grade = coloured_grade(look, reviewed.grade);
    // `format!` would count the colour codes as text, so the grade is padded by hand to the longest grade's width.
    let padding = " ".repeat(Grade::Inaccuracy.to_string().len() - reviewed.grade.to_string().len());
    format!("{:>4} {card} {played:>4} {best:>4} {:>6.2} {grade}{padding}", reviewed.number, reviewed.cost)
}

/// The lines about the move with this `number`, counting from 1: its diagram, what each hand could expect after it
/// and after the best move, and the luck of its card. There are no lines if there is no such move.
pub fn move_details(look: Look, review: &SolitaireReview, number: usize, command: &str) -> Vec<String> {
    let Some(reviewed) = review.moves.iter().find(|reviewed| reviewed.number == number) else { return Vec::new() };
    let mut lines = move_diagram(look, reviewed);
    lines.push(String::new());
    lines.push(move_values::heading_with_hands());
    lines.push(move_values::row_with_hands(&reviewed.advice, reviewed.played));
    if reviewed.best_to_show() != reviewed.played {
        lines.push(move_values::row_with_hands(&reviewed.advice, reviewed.best));
    }
    lines.push(format!("\nThe luck of this card: {}.", signed_decimal(reviewed.luck, 2)));
    lines.push(format!("Play on from here with: {command} --try {number}"));
    lines
}

/// A title, the grid before a move, and the coach's reason. The grid marks the spot played with `[ ]` and the best
/// spot with `< >`. At a terminal the reason is beside the grid, and otherwise it is below.
fn move_diagram(look: Look, reviewed: &ReviewedMove) -> Vec<String> {
    let best = reviewed.best_to_show();
    let verdict = match reviewed.grade {
        Grade::Best => "was as good as any move".into(),
        _ => format!("cost {}; <{}> was best", cost_in_points(reviewed.cost), move_name(best)),
    };
    let title = format!("Move {}, {}: [{}] {verdict}", reviewed.number, reviewed.card, move_name(reviewed.played));
    let grid = board::marked_grid(reviewed.advice.position().board(), reviewed.played, best);

    let mut lines = vec![look.paint(STRONG, title)];
    if look.can_draw {
        let reason = textwrap::wrap(&reviewed.reason, REASON_WIDTH);
        for row in 0..grid.len().max(reason.len()) {
            let left = grid.get(row).map_or("", String::as_str);
            let right = reason.get(row).map_or("", AsRef::as_ref);
            lines.push(format!("{left:<GRID_WIDTH$}{right}"));
        }
    } else {
        lines.extend(grid);
        lines.push(reviewed.reason.clone());
    }
    lines
}

/// The line that explains the score as a sum: par, plus or minus luck, minus mistakes.
fn score_breakdown(look: Look, review: &SolitaireReview) -> String {
    let ScoreBreakdown { par, luck, mistakes, score } = review.score_breakdown(2);
    let result = if review.finished { format!("score {score}") } else { format!("expected score {score:.2}") };
    // Luck that rounds to 0.00 gets a plus sign.
    let sign = if luck <= -0.005 { '-' } else { '+' };
    look.paint(STRONG, format!("Par {par:.2} {sign} luck {:.2} - mistakes {mistakes:.2} = {result}", luck.abs()))
}

/// The sentence that gives the expert's score on the same deal, if the review has that score.
fn expert_score_sentence(review: &SolitaireReview) -> Option<String> {
    review.expert_score.map(|score| format!("The expert scores {score} on this deal."))
}
