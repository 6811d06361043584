//! Reading a grid that a person has typed, or copied from some program.

use super::card_list::{NotationError, parse_card_lines};
use super::printed_board::{Grid, Label, find_boards, first_ambiguous_row};
use super::spelling::ParseCardError;
use super::title::may_hold_a_card;
use super::words::{Meaning, Word, lines, words};
use crate::cards::Card;
use crate::solitaire::{GRID_SPOTS, Line, ROWS, Spot};
use crate::text::quote;

/// The number of cards on each line, if a grid is written column by column.
const COLUMN_LENGTHS: [usize; 5] = [2, 4, 4, 4, 2];
/// The number of cards on each line, if a grid is written from its bottom row up.
const ROW_LENGTHS_FROM_BOTTOM: [usize; ROWS] = [3, 3, 5, 5];

/// A line of the input with its line number, which counts from 1.
type NumberedLine<'a> = (usize, &'a str);

/// Why text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error(transparent)]
    BadWord(#[from] NotationError),
    #[error("a full grid has 16 cards, but the input has {0}")]
    WrongCardCount(usize),
    #[error(
        "line {0} has more cards than {1} can hold, and it is not clear which cards are discards. \
         Put more spaces between the row and the discards, or put the discards on a separate line"
    )]
    AmbiguousRow(usize, Line),
    #[error("the lines look like columns, or like rows in reverse order. Write one row on each line, top row first")]
    WrongOrientation,
    #[error("the input has more than one full board; give just one")]
    SeveralBoards,
    #[error("the input has {0} cards besides the grid, but at most 4 can be discards")]
    TooManyOtherCards(usize),
    #[error("the input is not a list of cards ({0}). It is also not a board, which has rows of 5, 5, 3 and 3 spots")]
    NoRows(NotationError),
    #[error("{0} is not a spot and a card. Write a spot from 1 to 16, then =, then the card, as in 1=KH")]
    NotAPair(String),
    #[error("spot {0}: {1}")]
    BadCardInPair(Spot, ParseCardError),
    #[error("spot {0} is given twice")]
    SpotTwice(Spot),
}

/// The grid that was read from some text, and the other cards in that text.
#[derive(Default)]
pub struct ParsedGrid {
    pub grid: Grid,
    /// The cards that the text names outside the grid: discards, or the card to play.
    pub others: Vec<Card>,
}

/// Reads spots 1 to 16 from a printed board, from a list in order, or from pairs such as `1=KH 6=AS`.
/// A free spot is written as its own number, or as a mark such as `.`.
///
/// # Errors
/// When the text has none of those forms, or could mean more than one grid.
pub fn read_grid(text: &str) -> Result<ParsedGrid, GridError> {
    let grid = match &find_boards(text)[..] {
        [] => read_list_or_pairs(text)?,
        [earlier @ .., last] => {
            // The text may show earlier stages of the same game, but no other finished game.
            if earlier.iter().any(|board| is_full(&board.grid) && board.grid != last.grid) {
                return Err(GridError::SeveralBoards);
            }
            last.grid
        }
    };
    let others = cards_outside_grid(text, &grid);
    let cards_to_play = if is_full(&grid) { 0 } else { 1 };
    if others.len() > Spot::discards().count() + cards_to_play {
        return Err(GridError::TooManyOtherCards(others.len()));
    }
    Ok(ParsedGrid { grid, others })
}

fn is_full(grid: &Grid) -> bool {
    !grid.contains(&None)
}

/// The cards that `text` names and `grid` does not hold, each once, in the order of an unshuffled deck. A word such as
/// `as` counts as a card only in capitals.
fn cards_outside_grid(text: &str, grid: &Grid) -> Vec<Card> {
    let may_be_english = |word: &Word<'_>| word.is_ambiguous_card() && word.text.contains(char::is_lowercase);
    let named: Vec<_> =
        lines(text).flat_map(words).filter(|word| !may_be_english(word)).filter_map(|word| word.card()).collect();
    Card::all().filter(|&card| named.contains(&card) && !grid.contains(&Some(card))).collect()
}

/// Reads a grid from text that holds no printed board: a list of the 16 spots in order, or pairs such as `1=KH`. If the
/// text is neither, the error names the likeliest mistake.
fn read_list_or_pairs(text: &str) -> Result<Grid, GridError> {
    let card_lines = lines_with_grid_cards(text);
    let card_list = parse_card_lines(card_lines.iter().copied());
    if let Ok(cards) = &card_list
        && let Ok(cards) = <[Card; GRID_SPOTS]>::try_from(&cards[..])
    {
        if has_wrong_orientation(&card_lines) {
            return Err(GridError::WrongOrientation);
        }
        return Ok(cards.map(Some));
    }

    let all_words: Vec<_> = card_lines.iter().flat_map(|(_, line)| words(line)).collect();
    if let Some(grid) = read_list_with_free_spots(&all_words) {
        return Ok(grid);
    }
    if let Some((line_number, row)) = first_ambiguous_row(text) {
        return Err(GridError::AmbiguousRow(line_number, row));
    }
    let list_error = match card_list {
        Ok(cards) => return Err(GridError::WrongCardCount(cards.len())),
        Err(error) => error,
    };
    if let Some(mistyped) = first_mistyped_card(&card_lines) {
        Err(mistyped.into())
    } else if card_lines.iter().any(|(_, line)| line.contains('=')) {
        read_pairs(&all_words)
    } else if card_lines.len() >= ROWS {
        Err(GridError::NoRows(list_error))
    } else {
        Err(list_error.into())
    }
}

/// The lines of `text` that may hold cards and are not labelled as discards. If there are none, all lines are returned,
/// so that the first word is reported as a mistake.
fn lines_with_grid_cards(text: &str) -> Vec<NumberedLine<'_>> {
    let is_about_discards = |line: &str| words(line).first().and_then(Label::of) == Some(Label::Discards);
    let all_lines = (1..).zip(lines(text));
    let card_lines: Vec<_> =
        all_lines.clone().filter(|&(_, line)| may_hold_a_card(line) && !is_about_discards(line)).collect();
    if card_lines.is_empty() { all_lines.collect() } else { card_lines }
}

/// Whether the numbers of cards on these lines show that a grid was written by columns, or from the bottom row up.
fn has_wrong_orientation(lines: &[NumberedLine<'_>]) -> bool {
    let lengths: Vec<_> = lines.iter().map(|(_, line)| words(line).iter().filter_map(Word::card).count()).collect();
    lengths == COLUMN_LENGTHS || lengths == ROW_LENGTHS_FROM_BOTTOM
}

/// Reads exactly 16 words as spots 1 to 16. Returns `None` unless each is a card, a blank or the number of its own
/// spot.
fn read_list_with_free_spots(words: &[Word<'_>]) -> Option<Grid> {
    let mut spots = Vec::new();
    for (spot_number, word) in (1..).zip(words) {
        match word.meaning {
            Meaning::Card(card) => spots.push(Some(card)),
            Meaning::Blank => spots.push(None),
            Meaning::Number(number) if number == spot_number => spots.push(None),
            Meaning::Number(_) | Meaning::Other => return None,
        }
    }
    spots.try_into().ok()
}

/// Reads the words two at a time, as a grid spot and its card, as in `1=KH 6=AS`. Spots that are not named stay free.
fn read_pairs(words: &[Word<'_>]) -> Result<Grid, GridError> {
    let mut grid = Grid::default();
    for pair in words.chunks(2) {
        let spot = pair[0].text.parse::<Spot>().ok().filter(|spot| !spot.is_discard());
        let (Some(spot), Some(card_word)) = (spot, pair.get(1)) else {
            let texts: Vec<_> = pair.iter().map(|word| word.text).collect();
            return Err(GridError::NotAPair(quote(&texts.join("="))));
        };
        let card = card_word.text.parse().map_err(|cause| GridError::BadCardInPair(spot, cause))?;
        if grid[spot.index()].is_some() {
            return Err(GridError::SpotTwice(spot));
        }
        grid[spot.index()] = Some(card);
    }
    Ok(grid)
}

/// The error for the first word on these lines that looks like a mistyped card, if there is one.
fn first_mistyped_card(lines: &[NumberedLine<'_>]) -> Option<NotationError> {
    lines.iter().find_map(|&(line_number, line)| {
        let (word_number, word) = (1..).zip(words(line)).find(|(_, word)| word.looks_like_mistyped_card())?;
        Some(NotationError::not_a_card(line_number, word_number, word.text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: &str = "KS 2C 3C 5C AS AH 2D 4D 4H KH 7C 7D 7H 10C 7S 4S";

    /// The 16 spots that are read from `text`, with a dot for a free one, or the error message. A slash in `text`
    /// stands for a line end.
    fn read(text: &str) -> String {
        match read_grid(&text.replace('/', "\n")) {
            Ok(ParsedGrid { grid, .. }) => grid.map(|card| card.map_or(".".into(), |card| card.to_string())).join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_full_board_is_read_whatever_stands_around_it() {
        for text in [
            "Row 1: KS 2C 3C 5C AS/Row 2: AH 2D 4D 4H KH/Row 3: 7C 7D 7H/Row 4: 10C 7S 4S/Column 1: KS AH",
            "+--+--+/|KS|2C|3C|5C|AS|/|--|--|--|--|--|/|AH|2D|4D|4H|KH|/--- --- ---/|  |7C|7D|7H|  |/|  |10C|7S|4S|  |",
            "KS 2C 3C 5C AS/AH 2D 4D 4H KH/- 7C 7D 7H -/- 10C 7S 4S -",
            "KS 2C 3C 5C AS/AH 2D 4D 4H KH/7C 7D 7H/10C 7S 4S/9D 9S 9H/Score: 67",
            "KS  2C  3C  5C  AS/AH  2D  4D  4H  KH      9D  18/    7C  7D  7H          9S  9H/    10C 7S  4S",
            "9D 9S    KS 2C 3C 5C AS/9H 9C    AH 2D 4D 4H KH/7C 7D 7H/10C 7S 4S",
            "KS 2C 3C 5C AS Discards: 9D 9S/AH 2D 4D 4H KH || 9H/7C 7D 7H/10C 7S 4S",
            "  1 2 3 4 5/1 | KS 2C 3C 5C AS/2 AH 2D 4D 4H KH/3 7C 7D 7H/4 10C 7S 4S",
            "1=KS 2=2C 3=3C 4=5C 5=AS/6=AH 7=2D 8=4D 9=4H 10=KH/11=7C 12=7D 13=7H/14=10C 15=7S 16=4S",
            "KS 2C 3C 5C/AS AH 2D 4D/4H KH 7C 7D/7H 10C 7S 4S",
            &format!("My board/{FULL}/Discards: 9D/Score: 67"),
        ] {
            assert_eq!(read(text), FULL, "{text}");
        }
    }

    #[test]
    fn free_spots_are_numbers_or_marks() {
        for text in [
            "1=KS 7=2D 13=7H",
            "KS . . . . 6 2D 8 9 10 - - 7H _ _ _",
            "KS 2 3 4 5    9D 9S/6 2D 8 9 10/11 12 7H/14 15 16",
            "KS null null null null/null 2D null null null/null null 7H/null null null/null null",
            "Where (1-20)? 1:[KS] 2:[ ] 3:[ ] 4:[ ] 5:[ ]/6: 7:2D 8: 9: 10:/11:[ ] 12: 13:[7H]/14 15 16",
            "KS - - - -/- 2D - - -/- - 7H/- - -      - -",
            "KS - - - -/- 2D - - -/- - - 7H -/- - - - -",
        ] {
            assert_eq!(read(text), "KS . . . . . 2D . . . . . 7H . . .", "{text}");
        }
    }

    #[test]
    fn the_first_rows_of_four_boards_make_no_board() {
        let board = |first_row| format!("{first_row}/- - - - -/- - -/- - -/");
        let game = ["KS - - - -", "KS 2C - - -", "KS 2C 3C - -", "KS 2C 3C - -"].map(board).concat();
        assert_eq!(read(&game), "KS 2C 3C . . . . . . . . . . . . .");
    }

    #[test]
    fn what_could_mean_two_things_is_refused_with_the_reason() {
        let rows = "KS 2C 3C 5C AS/AH 2D 4D 4H KH/7C 7D 7H/10C 7S 4S";
        for (text, reason) in [
            (rows.replace("KH", "KH 9D"), "line 2 has more cards than row 2"),
            (rows.replace("AS", "AX    9D"), "line 1, word 5: 'AX' is not a card"),
            (format!("{rows}/9D 9S 9H 9C 8D"), "5 cards besides the grid"),
            (format!("{rows}/{}", rows.replace("KS 2C", "2C KS")), "more than one full board"),
            (format!("Row 1: {}", rows.replace(" 7H", "")), "It is also not a board"),
            (format!("{}/9D 9S 9H", rows.replace("4S", "4X")), "line 4, word 3: '4X' is not a card"),
            (rows.replace("7C 7D 7H", "11 7D 7H 9D"), "line 3 has more cards than row 3"),
            (rows.replace("10C 7S 4S", "4S  10C 10S 9D"), "line 4 has more cards than row 4"),
            ("KS AH/2C 2D 7C 10C/3C 4D 7D 7S/5C 4H 7H 4S/AS KH".into(), "look like columns"),
            ("1=KH 1=AS".into(), "spot 1 is given twice"),
            ("17=KH".into(), "'17=KH' is not a spot and a card"),
        ] {
            assert!(read(&text).contains(reason), "{text}: {}", read(&text));
        }
    }
}
