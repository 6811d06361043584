//! A review as text.

mod solitaire;
mod table;

use anstyle::Style;
use blackjack::learning::advice::Grade;
use blackjack::learning::review::Review;

use super::look::{BAD, GOOD, Look, NOTE, PLAIN};

/// The whole review, or in solitaire the one move that is `shown`. `command` is what asks for this review.
pub fn lines(look: Look, review: &Review, shown: Option<usize>, command: &str) -> Vec<String> {
    match (review, shown) {
        (Review::Solitaire(review), Some(number)) => solitaire::one_move(look, review, number, command),
        (Review::Solitaire(review), None) if look.drawn => solitaire::one_screen(look, review, command),
        (Review::Solitaire(review), None) => solitaire::in_full(look, review),
        (Review::Table(review), _) => table::lines(look, review),
    }
}

fn graded(look: Look, grade: Grade) -> String {
    let style: Style = match grade {
        Grade::Best => GOOD,
        Grade::Good => PLAIN,
        Grade::Inaccuracy => NOTE,
        Grade::Mistake | Grade::Blunder => BAD,
    };
    look.paint(style, grade)
}
