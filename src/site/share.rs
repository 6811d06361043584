//! A finished game as a few lines to pass on. They give away no card.

use super::challenge::Challenge;
use super::links::{Links, Route};
use crate::history::{Engine, Snapshot, captions};
use crate::learning::review::Review;
use crate::solitaire::{Board, Line};

/// `None` for a game that nobody else can be dealt, or that has no result. Until there is a `review`,
/// solitaire's text does without the expert's score and the accuracy.
pub fn text(links: &Links, game: &Snapshot, review: Option<&Review>) -> Option<String> {
    let summary = &game.summary;
    let (command, challenge) = (captions::command(summary)?, Challenge::set_by(summary)?);
    let mut lines = vec![captions::share(summary)];
    if let Some(Review::Solitaire(review)) = review
        && let Some(expert) = review.expert_score
    {
        lines.push(format!("Accuracy {:.0}%. The expert scores {expert}.", review.accuracy));
    }
    if let Engine::Solitaire(solitaire) = &game.engine {
        let (rows, columns) = Line::ALL.into_iter().partition::<Vec<_>, _>(|line| line.is_row());
        lines.extend([hands("Rows", solitaire.board(), &rows), hands("Columns", solitaire.board(), &columns)]);
    }
    let offer = Route::offer(summary.kind, Some(summary.deal.number()));
    lines.push(match links.for_others(offer, challenge) {
        Some(link) => format!("Beat it on the same cards: {link}"),
        None => format!("Play the same cards with: {command}"),
    });
    Some(lines.join("\n"))
}

/// A square for each hand, and then its points for those who cannot see the colours.
fn hands(name: &str, board: &Board, lines: &[Line]) -> String {
    let points = || lines.iter().map(|&line| board.line(line).points());
    let figures: Vec<_> = points().map(|points| points.to_string()).collect();
    format!("{} {name}: {}", points().map(square).collect::<String>(), figures.join(" "))
}

/// Bust, 16 or less, 17 to 20, 21, and blackjack.
fn square(points: u8) -> char {
    match points {
        0 => '🟥',
        1 => '⬜',
        2..=5 => '🟨',
        6..=7 => '🟩',
        _ => '🟦',
    }
}
