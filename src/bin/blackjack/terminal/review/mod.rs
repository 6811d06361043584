//! The text that `review` prints.

mod solitaire;
mod table;

use blackjack::learning::advice::Grade;
use blackjack::learning::review::Review;

use super::look::{BAD, GOOD, Look, NOTE, PLAIN};

/// The lines that show a review. They show only `move_to_show` if that is given, and otherwise a terminal
/// gets a short form that fits on one screen.
///
/// `command` is the command that prints this review. The text suggests flags to add to it.
pub fn review_lines(look: Look, review: &Review, move_to_show: Option<usize>, command: &str) -> Vec<String> {
    match (review, move_to_show) {
        (Review::Solitaire(review), Some(number)) => solitaire::move_details(look, review, number, command),
        (Review::Solitaire(review), None) if look.can_draw => solitaire::one_screen_review(look, review, command),
        (Review::Solitaire(review), None) => solitaire::full_review(look, review),
        (Review::Table(review), Some(number)) => table::move_details(look, review, number),
        (Review::Table(review), None) if look.can_draw => table::one_screen_review(look, review, command),
        (Review::Table(review), None) => table::full_review(look, review),
    }
}

/// The name of a grade in its colour, from green for the best move to red for a mistake or a blunder.
fn coloured_grade(look: Look, grade: Grade) -> String {
    let style = match grade {
        Grade::Best => GOOD,
        Grade::Good => PLAIN,
        Grade::Inaccuracy => NOTE,
        Grade::Mistake | Grade::Blunder => BAD,
    };
    look.paint(style, grade)
}
