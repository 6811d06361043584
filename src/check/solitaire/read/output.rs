//! A piece of a program's output, split into words once, for all that read it.

use super::spelling::with_usual_cards;
use crate::cards::Card;
use crate::check::text::fixed_words;
use crate::notation::printed_board::{Grid, find_boards};
use crate::notation::words::{Meaning, Word, lines, words};
use crate::solitaire::GRID_SPOTS;

/// How many words beside a card make its context.
const MAX_CONTEXT_WORDS: usize = 2;

/// What stands around a card on its line. A program deals every card in the same context.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::check) enum CardContext {
    /// The nearest words before the card, or if there are none the nearest words after it.
    Words(Vec<String>),
    /// The card has a line to itself.
    Alone,
    /// The card has only cards and numbers beside it, as in a row of the board.
    AmongCells,
}

/// One place where the output names a card.
#[derive(Clone, Debug)]
pub(in crate::check) struct CardMention {
    pub(in crate::check) card: Card,
    pub(in crate::check) context: CardContext,
    /// Whether the card's name may be an ordinary word here, as `as` may.
    pub(in crate::check) may_be_a_word: bool,
}

/// Some lines that a program has printed.
#[derive(Clone, Default)]
pub(in crate::check) struct Output {
    /// The lines, with every card in a usual spelling.
    pub(in crate::check) text: String,
    /// The cards and the numbers, in the order of reading.
    pub(in crate::check) cells: Vec<Meaning>,
    pub(in crate::check) mentions: Vec<CardMention>,
    /// The fixed words of each line that has any.
    pub(in crate::check) wording: Vec<Vec<String>>,
}

impl Output {
    pub(in crate::check) fn read(printed: &str) -> Self {
        let text = with_usual_cards(printed);
        let mut output = Self::default();
        for line in lines(&text) {
            let words = words(line);
            for (index, word) in words.iter().enumerate() {
                if matches!(word.meaning, Meaning::Card(_) | Meaning::Number(_)) {
                    output.cells.push(word.meaning);
                }
                // In `King of Hearts (KH)`, the second name adds nothing.
                let is_second_name = index > 0 && words[index - 1].meaning == word.meaning;
                if let Some(card) = word.card().filter(|_| !is_second_name) {
                    let stands_out = !word.text.contains(char::is_lowercase) && line.contains(char::is_lowercase);
                    let may_be_a_word = word.is_ambiguous_card() && !stands_out && words.len() > 1;
                    output.mentions.push(CardMention { card, context: context_of(&words, index), may_be_a_word });
                }
            }
            let wording = fixed_words(&words);
            if !wording.is_empty() {
                output.wording.push(wording);
            }
        }
        Self { text, ..output }
    }

    /// The grids of the boards in the output.
    pub(in crate::check) fn grids(&self) -> Vec<Grid> {
        let boards = find_boards(&self.text);
        if !boards.is_empty() {
            return boards.iter().map(|board| board.grid).collect();
        }
        self.cells.windows(GRID_SPOTS).filter_map(numbered_grid).collect()
    }

    /// Whether a board in the output has `card` on its grid.
    pub(in crate::check) fn has_on_grid(&self, card: Card) -> bool {
        self.grids().iter().any(|grid| grid.contains(&Some(card)))
    }

    /// Adds the output that came after this one.
    pub(in crate::check) fn append(&mut self, later: Self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.text += &later.text;
        self.cells.extend(later.cells);
        self.mentions.extend(later.mentions);
        self.wording.extend(later.wording);
    }
}

/// The grid that 16 `cells` in a row show in any layout, if at least half are the numbers of their own spots.
fn numbered_grid(cells: &[Meaning]) -> Option<Grid> {
    let mut grid = Grid::default();
    for ((spot, number), &cell) in grid.iter_mut().zip(1..).zip(cells) {
        match cell {
            Meaning::Card(card) => *spot = Some(card),
            _ if cell == Meaning::Number(number) => {}
            _ => return None,
        }
    }
    (2 * grid.iter().flatten().count() <= GRID_SPOTS).then_some(grid)
}

/// The context of the card at `index` among the `words` of its line.
fn context_of(words: &[Word<'_>], index: usize) -> CardContext {
    let is_no_card = |word: &&Word<'_>| word.card().is_none();
    let mut nearest = fixed_words(words[..index].iter().rev().take_while(is_no_card));
    if nearest.is_empty() {
        nearest = fixed_words(words[index + 1..].iter().take_while(is_no_card));
    }
    nearest.truncate(MAX_CONTEXT_WORDS);
    match words.len() {
        1 => CardContext::Alone,
        _ if nearest.is_empty() => CardContext::AmongCells,
        _ => CardContext::Words(nearest),
    }
}
