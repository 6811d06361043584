//! The rules of solitaire for a newcomer: one at a time, each when the board first shows it.

use crate::solitaire::scoring::BLACKJACK_POINTS;
use crate::solitaire::{Board, Game, Line, Position, Spot};
use crate::wording::{LineState, capitalized, count};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub text: String,
    /// The spots that it is about.
    pub spots: Vec<Spot>,
}

/// Each gives its tip if the position calls for it. Of several, the first is given.
const TOPICS: [fn(&Position) -> Option<Tip>; 7] = [goal, doomed, blackjack, row, column, discard, soft];

/// Discards are pointed out by this move, even if no card has called for one.
const DISCARDS_BY: usize = 6;

/// The tip for the card in hand. No topic comes up twice in a game.
pub fn for_game(game: &Game) -> Option<Tip> {
    let (mut board, mut topics) = (Board::default(), TOPICS.to_vec());
    for &card in game.dealt() {
        let position = Position::new(board, card).ok()?;
        let tip = topics.iter().enumerate().find_map(|(index, topic)| Some((index, topic(&position)?)));
        let Some(spot) = all_spots().find(|&spot| game.board().card(spot) == Some(card)) else {
            return tip.map(|(_, tip)| tip);
        };
        if let Some((index, _)) = tip {
            topics.remove(index);
        }
        board = position.after(spot).ok()?;
    }
    None
}

fn all_spots() -> impl Iterator<Item = Spot> {
    Spot::grid().chain(Spot::discards())
}

fn about(line: Line, text: String) -> Tip {
    Tip { text, spots: line.spots().collect() }
}

fn goal(_: &Position) -> Option<Tip> {
    let text = "Choose a spot for the card; it stays there. Fill the grid so that every row and column comes close \
                to 21 without going over.";
    Some(Tip { text: text.into(), spots: Vec::new() })
}

fn blackjack(position: &Position) -> Option<Tip> {
    let suits = |line: &Line| {
        let line = position.board().line(*line);
        let total = line.hand().sum().with(position.card().value());
        line.free() > 0 && (total.is_blackjack(2) || (line.free() == 2 && matches!(total.hard, 1 | 10)))
    };
    let spots: Vec<_> =
        Line::ALL.into_iter().filter(|line| line.len() == 2).filter(suits).flat_map(Line::spots).collect();
    let text = format!(
        "The two outer columns have only two spots. An ace with a ten or a picture there is a blackjack: {}, the \
         most for any hand.",
        count(BLACKJACK_POINTS, "point")
    );
    (!spots.is_empty()).then_some(Tip { text, spots })
}

fn started(position: &Position, across: bool) -> Option<Line> {
    Line::ALL
        .into_iter()
        .find(|&line| line.is_row() == across && !position.board().line(line).hand().cards().is_empty())
}

fn row(position: &Position) -> Option<Tip> {
    let line = started(position, true)?;
    let text =
        format!("Each row is a hand, with its total on its right. {} takes {} cards.", capitalized(line), line.len());
    Some(about(line, text))
}

fn column(position: &Position) -> Option<Tip> {
    let text = "Each column is a hand too, with its total below. So every card counts twice: across and down.";
    Some(about(started(position, false)?, text.into()))
}

fn discard(position: &Position) -> Option<Tip> {
    let board = position.board();
    let spots: Vec<_> = board.free_discards().collect();
    let spoils = |spot: Spot| {
        let lines = position.after(spot).ok().zip(spot.lines());
        lines.is_some_and(|(after, lines)| {
            lines.iter().any(|&line| matches!(LineState::of(&after, line), LineState::Bust | LineState::Doomed))
        })
    };
    let moves = all_spots().filter(|&spot| board.card(spot).is_some()).count();
    let text = format!(
        "A card that fits nowhere can be discarded, and then counts in no hand. You have {} left.",
        count(spots.len() as u8, "discard")
    );
    (!spots.is_empty() && (moves >= DISCARDS_BY || position.moves().any(spoils))).then_some(Tip { text, spots })
}

fn doomed(position: &Position) -> Option<Tip> {
    let line = Line::ALL.into_iter().find(|&line| position.board().is_doomed(line))?;
    let text = format!(
        "{} is doomed: whatever fills it goes over 21, for no points. Its spots still count in the hands that cross it.",
        capitalized(line)
    );
    Some(about(line, text))
}

fn soft(position: &Position) -> Option<Tip> {
    let mut lines = Line::ALL.into_iter().map(|line| position.board().line(line));
    let line = lines.find(|line| line.hand().is_soft() && line.free() > 0)?.line();
    let text = format!(
        "{} is soft: its ace counts 11 for now, and becomes 1 if the hand would go over 21.",
        capitalized(line)
    );
    Some(about(line, text))
}
