//! The result of a finished game, as a few lines of text to send to a friend. The text reveals no card.

use super::links::{Links, Route};
use crate::history::{Challenge, Engine, SavedGame, captions};
use crate::learning::review::Review;
use crate::solitaire::{Board, Line};

/// The text that the Share button copies: the game's result, and a link or a command to play the same deal.
///
/// With a challenge in `reply_to`, the text answers it, over the same number of rounds. With a `review`, solitaire's
/// text also has the accuracy and the expert's score. Returns `None` if the game has no result, or if nobody else can
/// be dealt the same cards.
pub fn result_text(
    links: &Links,
    game: &SavedGame,
    reply_to: Option<&Challenge>,
    review: Option<&Review>,
) -> Option<String> {
    let summary = game.summary();
    let command = captions::command(summary)?;
    let own = Challenge::of_game(game.session(), reply_to.and_then(Challenge::rounds))?;

    let mut text_lines = vec![captions::share(summary, &captions::deal_or_date(&summary.deal))];
    let answered = reply_to.filter(|challenge| challenge.rounds() == own.rounds());
    if let Some(challenge) = answered {
        text_lines.push(format!("Your score was {challenge}, and mine is {own}."));
    }
    if let Some(Review::Solitaire(review)) = review
        && let Some(expert_score) = review.expert_score
    {
        text_lines.push(format!("Accuracy {:.0}%. The expert scores {expert_score}.", review.accuracy));
    }
    if let Engine::Solitaire(solitaire) = game.session().engine() {
        let (rows, columns) = Line::ALL.into_iter().partition::<Vec<_>, _>(|line| line.is_row());
        text_lines.push(squares_and_points("Rows", solitaire.board(), &rows));
        text_lines.push(squares_and_points("Columns", solitaire.board(), &columns));
    }
    let start_page = Route::start_page(summary.kind, Some(summary.deal.number()));
    text_lines.push(match links.shareable(start_page, &own) {
        Some(link) if answered.is_some() => format!("See both games: {link}"),
        Some(link) => format!("Beat it on the same cards: {link}"),
        None => format!("Play the same cards with: {command}"),
    });
    Some(text_lines.join("\n"))
}

/// One line of a shared result, such as `⬜🟥🟥🟥⬜ Columns: 1 0 0 0 1`.
///
/// Each hand gets a coloured square, and also its points for people who cannot see the colours.
fn squares_and_points(label: &str, board: &Board, lines: &[Line]) -> String {
    let mut squares = String::new();
    let mut numbers = Vec::new();
    for &line in lines {
        let points = board.line(line).points();
        squares.push(coloured_square(points));
        numbers.push(points.to_string());
    }
    format!("{squares} {label}: {}", numbers.join(" "))
}

/// The emoji that stands for a solitaire hand worth this many points.
fn coloured_square(points: u8) -> char {
    match points {
        0 => '🟥',     // bust
        1 => '⬜',     // 16 or less
        2..=5 => '🟨', // 17 to 20
        6..=7 => '🟩', // 21
        _ => '🟦',     // blackjack
    }
}
