//! Reading a grid that a person has typed, or copied from some program.

use super::card_list::{NotationError, cards_on, may_hold_a_card};
use super::printed_board::{Grid, Label, boards_in, first_ambiguous_row};
use super::spelling::ParseCardError;
use super::words::{Meaning, Word, lines, words};
use crate::cards::Card;
use crate::solitaire::{Line, Spot};
use crate::text::quote;

/// Why text is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    #[error(transparent)]
    Word(#[from] NotationError),
    #[error("a full grid has 16 cards, but the input has {0}")]
    Count(usize),
    #[error(
        "line {0} has more cards than {1}, and nothing shows which are discards; \
         set those apart with a wider gap, or put them on a line of their own"
    )]
    AmbiguousRow(usize, Line),
    #[error("the lines look like columns, or like rows from the bottom; give the rows from the top")]
    Turned,
    #[error("the input has more than one full board; give just one")]
    SeveralBoards,
    #[error("the input has {0} cards besides the grid, but at most 4 can be discards")]
    Surplus(usize),
    #[error("the input is no list of cards ({0}), and no four of its lines are rows of 5, 5, 3 and 3")]
    NoRows(NotationError),
    #[error("{0} is not like 1=KH, with a spot from 1 to 16")]
    NotAPair(String),
    #[error("spot {0}: {1}")]
    OnSpot(Spot, ParseCardError),
    #[error("spot {0} is given twice")]
    SpotTwice(Spot),
}

/// A grid, and the other cards in its text: discards, or the card to play.
#[derive(Default)]
pub struct Read {
    pub grid: Grid,
    pub others: Vec<Card>,
}

/// Reads spots 1 to 16 from a printed board, from a list in order, or from pairs such as `1=KH 6=AS`.
/// A free spot is its own number, or a mark such as `.`.
///
/// # Errors
/// When the text is none of those, or could mean more than one grid.
pub fn read_grid(text: &str) -> Result<Read, GridError> {
    let grid = match &boards_in(text)[..] {
        [] => listed_grid(text)?,
        // The text may show earlier stages of the game too.
        [earlier @ .., last] if earlier.iter().all(|other| other.grid.contains(&None) || other.grid == last.grid) => {
            last.grid
        }
        _ => return Err(GridError::SeveralBoards),
    };
    let mentioned =
        lines(text).flat_map(words).filter(|word| !word.is_homonym() || !word.text.contains(char::is_lowercase));
    let mentioned: Vec<_> = mentioned.filter_map(|word| word.card()).collect();
    let others: Vec<_> = Card::all().filter(|&card| mentioned.contains(&card) && !grid.contains(&Some(card))).collect();
    let in_hand = usize::from(grid.contains(&None));
    if others.len() > Spot::discards().count() + in_hand {
        return Err(GridError::Surplus(others.len()));
    }
    Ok(Read { grid, others })
}

fn listed_grid(text: &str) -> Result<Grid, GridError> {
    let is_about_discards = |line: &str| words(line).first().and_then(Label::of) == Some(Label::Discards);
    let has_cards = |&(_, line): &(usize, &str)| may_hold_a_card(line) && !is_about_discards(line);
    let all_lines = (1..).zip(lines(text));
    let mut card_lines: Vec<_> = all_lines.clone().filter(has_cards).collect();
    // With no cards beside it, a line is no title but a mistake.
    if card_lines.is_empty() {
        card_lines.extend(all_lines);
    }
    let listed = cards_on(card_lines.iter().copied());
    if let Some(grid) = listed.as_ref().ok().and_then(|cards| <[Card; 16]>::try_from(&cards[..]).ok()) {
        let shape: Vec<_> =
            card_lines.iter().map(|(_, line)| words(line).iter().filter_map(Word::card).count()).collect();
        return if matches!(shape[..], [2, 4, 4, 4, 2] | [3, 3, 5, 5]) {
            Err(GridError::Turned)
        } else {
            Ok(grid.map(Some))
        };
    }
    let cells: Vec<_> = card_lines.iter().flat_map(|(_, line)| words(line)).collect();
    if let Some(grid) = with_free_spots(&cells) {
        return Ok(grid);
    }
    if let Some((line, row)) = first_ambiguous_row(text) {
        return Err(GridError::AmbiguousRow(line, row));
    }
    match listed {
        Ok(cards) => Err(GridError::Count(cards.len())),
        Err(error) => match first_mistyped_card(&card_lines) {
            Some(mistyped) => Err(mistyped.into()),
            None if card_lines.iter().any(|(_, line)| line.contains('=')) => from_pairs(&cells),
            None if card_lines.len() >= 4 => Err(GridError::NoRows(error)),
            None => Err(error.into()),
        },
    }
}

fn with_free_spots(cells: &[Word<'_>]) -> Option<Grid> {
    let on_spot = |(cell, number): (&Word<'_>, u64)| match cell.meaning {
        Meaning::Card(card) => Some(Some(card)),
        free => (free == Meaning::Blank || free == Meaning::Number(number)).then_some(None),
    };
    cells.iter().zip(1..).map(on_spot).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn from_pairs(cells: &[Word<'_>]) -> Result<Grid, GridError> {
    let mut grid = Grid::default();
    for pair in cells.chunks(2) {
        let spot = pair[0].text.parse::<Spot>().ok().filter(|spot| !spot.is_discard());
        let (Some(spot), Some(card)) = (spot, pair.get(1)) else {
            let words: Vec<_> = pair.iter().map(|word| word.text).collect();
            return Err(GridError::NotAPair(quote(&words.join("="))));
        };
        let card = card.text.parse().map_err(|cause| GridError::OnSpot(spot, cause))?;
        if grid[spot.index()].replace(card).is_some() {
            return Err(GridError::SpotTwice(spot));
        }
    }
    Ok(grid)
}

fn first_mistyped_card(lines: &[(usize, &str)]) -> Option<NotationError> {
    lines.iter().find_map(|&(line, text)| {
        let (number, word) = (1..).zip(words(text)).find(|(_, word)| word.is_like_a_card())?;
        Some(NotationError::at(line, number, word.text))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: &str = "KS 2C 3C 5C AS AH 2D 4D 4H KH 7C 7D 7H 10C 7S 4S";

    /// A slash stands for a line end.
    fn read(text: &str) -> String {
        match read_grid(&text.replace('/', "\n")) {
            Ok(Read { grid, .. }) => grid.map(|card| card.map_or(".".into(), |card| card.to_string())).join(" "),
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
            (format!("Row 1: {}", rows.replace(" 7H", "")), "no four of its lines"),
            (format!("{}/9D 9S 9H", rows.replace("4S", "4X")), "line 4, word 3: '4X' is not a card"),
            (rows.replace("7C 7D 7H", "11 7D 7H 9D"), "line 3 has more cards than row 3"),
            (rows.replace("10C 7S 4S", "4S  10C 10S 9D"), "line 4 has more cards than row 4"),
            ("KS AH/2C 2D 7C 10C/3C 4D 7D 7S/5C 4H 7H 4S/AS KH".into(), "look like columns"),
            ("1=KH 1=AS".into(), "spot 1 is given twice"),
            ("17=KH".into(), "'17=KH' is not like 1=KH"),
        ] {
            assert!(read(&text).contains(reason), "{text}: {}", read(&text));
        }
    }
}
