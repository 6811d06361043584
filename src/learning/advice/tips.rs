//! Tips that teach a newcomer the rules of solitaire. Each tip is shown when the board first has an example of it.

use crate::solitaire::scoring::BLACKJACK_POINTS;
use crate::solitaire::{Board, Game, Line, Position, Spot};
use crate::wording::{LineState, capitalized, count};

/// One rule of solitaire, explained with the board in front of the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tip {
    pub text: String,
    /// The spots that the text is about.
    pub spots: Vec<Spot>,
}

impl Tip {
    /// A tip that points at all the spots of a row or a column.
    fn about_line(line: Line, text: String) -> Self {
        Self { text, spots: line.spots().collect() }
    }
}

/// Returns a tip if the position has an example of the tip's rule.
type TipMaker = fn(&Position) -> Option<Tip>;

/// All the tips. If several tips fit a position, the first one in this list is shown.
const TIP_MAKERS: [TipMaker; 7] = [goal_tip, doomed_tip, blackjack_tip, row_tip, column_tip, discard_tip, soft_tip];

/// After this many moves, discards are explained even if no card has needed one.
const MAX_MOVES_BEFORE_DISCARD_TIP: usize = 6;

/// The tip for the card in hand, if there is one. No tip is shown twice in a game.
///
/// Nothing records which tips were shown, so this function replays the game to find that out.
pub fn for_game(game: &Game) -> Option<Tip> {
    let mut board = Board::default();
    let mut unused_makers = TIP_MAKERS.to_vec();
    for &card in game.dealt() {
        let position = Position::new(board, card).ok()?;
        let tip = take_first_tip(&mut unused_makers, &position);
        match all_spots().find(|&spot| game.board().card(spot) == Some(card)) {
            Some(spot) => board = position.after(spot).ok()?,
            // The only dealt card that is not on the board is the card in hand.
            None => return tip,
        }
    }
    None
}

/// Returns the first tip that fits `position`, and removes the tip's maker from `makers`.
fn take_first_tip(makers: &mut Vec<TipMaker>, position: &Position) -> Option<Tip> {
    let (index, tip) = makers.iter().enumerate().find_map(|(index, make)| Some((index, make(position)?)))?;
    makers.remove(index);
    Some(tip)
}

/// The spots of the grid, and then the discard spots.
fn all_spots() -> impl Iterator<Item = Spot> {
    Spot::grid().chain(Spot::discards())
}

/// Explains the goal of the game. This tip fits every position, so it is shown with the first card.
fn goal_tip(_: &Position) -> Option<Tip> {
    let text = "Choose a spot for the card; it stays there. Fill the grid so that every row and column comes close \
                to 21 without going over.";
    Some(Tip { text: text.into(), spots: Vec::new() })
}

/// Explains blackjacks, if the card in hand can start or complete one in an outer column.
fn blackjack_tip(position: &Position) -> Option<Tip> {
    let mut spots = Vec::new();
    for column in Line::ALL.into_iter().filter(|line| line.len() == 2) {
        let hand = position.board().line(column);
        let total = hand.hand().running_total().with(position.card().value());
        let completes_blackjack = hand.free() > 0 && total.is_blackjack(2);
        let starts_blackjack = hand.free() == 2 && matches!(total.hard, 1 | 10);
        if completes_blackjack || starts_blackjack {
            spots.extend(column.spots());
        }
    }
    if spots.is_empty() {
        return None;
    }
    let text = format!(
        "The two outer columns have only two spots. An ace with a ten or a picture there is a blackjack: {}, the \
         most for any hand.",
        count(BLACKJACK_POINTS, "point")
    );
    Some(Tip { text, spots })
}

/// The rows and columns that hold at least one card.
fn started_lines(board: &Board) -> impl Iterator<Item = Line> {
    Line::ALL.into_iter().filter(|&line| !board.line(line).hand().cards().is_empty())
}

/// Explains that a row is a hand, once a row holds a card.
fn row_tip(position: &Position) -> Option<Tip> {
    let row = started_lines(position.board()).find(|line| line.is_row())?;
    let text =
        format!("Each row is a hand, with its total on its right. {} takes {} cards.", capitalized(row), row.len());
    Some(Tip::about_line(row, text))
}

/// Explains that a column is a hand, once a column holds a card.
fn column_tip(position: &Position) -> Option<Tip> {
    let column = started_lines(position.board()).find(|line| !line.is_row())?;
    let text = "Each column is a hand too, with its total below. So every card counts twice: across and down.";
    Some(Tip::about_line(column, text.into()))
}

/// Explains discards, if one is left, and either the card in hand could ruin a hand or several moves have been made.
fn discard_tip(position: &Position) -> Option<Tip> {
    let board = position.board();
    let spots: Vec<_> = board.free_discards().collect();
    let moves_made = all_spots().filter(|&spot| board.card(spot).is_some()).count();
    let is_time =
        moves_made >= MAX_MOVES_BEFORE_DISCARD_TIP || position.moves().any(|spot| leaves_ruined_hand(position, spot));
    if spots.is_empty() || !is_time {
        return None;
    }
    let text = format!(
        "A card that fits nowhere can be discarded, and then counts in no hand. You have {} left.",
        count(spots.len() as u8, "discard")
    );
    Some(Tip { text, spots })
}

/// Whether the row or the column through `spot` is bust or doomed after the card in hand is put there.
fn leaves_ruined_hand(position: &Position, spot: Spot) -> bool {
    let Some(lines) = spot.lines() else { return false };
    let Ok(board) = position.after(spot) else { return false };
    lines.iter().any(|&line| matches!(LineState::of(&board, line), LineState::Bust | LineState::Doomed))
}

/// Explains doomed hands, once the board has a hand that must go over 21.
fn doomed_tip(position: &Position) -> Option<Tip> {
    let line = Line::ALL.into_iter().find(|&line| position.board().is_doomed(line))?;
    let text = format!(
        "{} is doomed: whatever fills it goes over 21, for no points. Its spots still count in the hands that cross it.",
        capitalized(line)
    );
    Some(Tip::about_line(line, text))
}

/// Explains soft hands, once an unfinished hand has an ace that counts 11.
fn soft_tip(position: &Position) -> Option<Tip> {
    let mut hands = Line::ALL.into_iter().map(|line| position.board().line(line));
    let line = hands.find(|hand| hand.hand().is_soft() && hand.free() > 0)?.line();
    let text = format!(
        "{} is soft: its ace counts 11 for now, and becomes 1 if the hand would go over 21.",
        capitalized(line)
    );
    Some(Tip::about_line(line, text))
}
