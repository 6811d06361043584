//! The cards, numbers and blanks on one line of a printed board, and the gaps between them.

use crate::cards::Card;
use crate::notation::words::{Meaning, Word};
use crate::solitaire::Spot;

/// Gaps whose widths differ by no more than this count as equally wide.
pub(super) const GAP_TOLERANCE: usize = 2;

/// A word such as `Row` or `Discards`, which says what the rest of its line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::notation) enum Label {
    /// The line has had no label so far.
    None,
    Row,
    Column,
    Discards,
}

impl Label {
    /// The label that `word` is, in any letter case, if it is one.
    pub(in crate::notation) fn of(word: &Word<'_>) -> Option<Self> {
        match word.text.to_ascii_lowercase().as_str() {
            "row" => Some(Self::Row),
            "column" | "col" => Some(Self::Column),
            "discard" | "discards" | "discarded" | "trash" | "waste" => Some(Self::Discards),
            _ => None,
        }
    }
}

/// A card, a number or a blank on a printed line, with facts about the gap before it.
#[derive(Clone, Copy)]
pub(super) struct PrintedCell {
    pub(super) meaning: Meaning,
    /// How many characters the cell has.
    pub(super) length: usize,
    /// The width of the gap between the word before and this cell.
    pub(super) gap_before: usize,
    /// Whether the gap ties this cell to the word before, as the colon of `11:KH` does.
    pub(super) is_attached: bool,
    /// Whether the gap ends a program's prompt, as the colon of `Place 6D: KH` does.
    pub(super) follows_a_prompt: bool,
}

impl PrintedCell {
    /// Makes the cell for `word`. `gap` is the text between the word before and this one.
    fn new(word: &Word<'_>, gap: &str) -> Self {
        Self {
            meaning: word.meaning,
            length: word.text.chars().count(),
            gap_before: gap.chars().map(width_in_gap).sum(),
            is_attached: gap.contains([':', '=']),
            follows_a_prompt: gap.contains([':', '?', '>']),
        }
    }

    /// The card that the cell shows, if any.
    pub(super) fn card(&self) -> Option<Card> {
        self.meaning.card()
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.meaning, Meaning::Number(_))
    }

    /// Whether the cell is the number of `spot`.
    pub(super) fn is_number_of(&self, spot: Spot) -> bool {
        self.meaning == Meaning::Number(spot.number().into())
    }

    /// Whether the cell could be what is printed on `spot`: a card, a blank, or that spot's own number.
    pub(super) fn can_be_on(&self, spot: Spot) -> bool {
        !self.is_number() || self.is_number_of(spot)
    }
}

/// How wide `c` counts when gaps are compared. A tab or a bar sets cells further apart than a space does.
const fn width_in_gap(c: char) -> usize {
    match c {
        ' ' => 1,
        '\t' => 4,
        _ => 2,
    }
}

/// Splits the `words` of `line` into groups of neighbouring cards, numbers and blanks. Any other word ends a group.
///
/// Only the cells under the `wanted` label are included, so a group may be empty. The number in `Row 1` is not a cell.
pub(super) fn cell_groups(line: &str, words: &[Word<'_>], wanted: Label) -> Vec<Vec<PrintedCell>> {
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut label = Label::None;
    let mut follows_row_label = false;
    let mut previous_end = 0;
    for word in words {
        let word_label = Label::of(word);
        let is_row_number = follows_row_label && matches!(word.meaning, Meaning::Number(_));
        if word.meaning == Meaning::Other {
            groups.push(group);
            group = Vec::new();
            label = word_label.unwrap_or(label);
        } else if label == wanted && !is_row_number {
            group.push(PrintedCell::new(word, &line[previous_end..word.span.start]));
        }
        follows_row_label = word_label == Some(Label::Row);
        previous_end = word.span.end;
    }
    groups.push(group);
    groups
}

/// The text between the two blanks of a line such as `- 7C 7D 7H -`, or `None` for a line of another shape.
///
/// Those blanks fill the corners beside a short row. They must not be read as free spots, even if a card between them
/// is mistyped.
pub(super) fn text_between_corners<'a>(line: &'a str, words: &[Word<'_>]) -> Option<&'a str> {
    let [left, _, _, _, right] = words else { return None };
    let gaps: Vec<_> = words.windows(2).map(|pair| pair[1].span.start - pair[0].span.end).collect();
    // With uneven gaps, the line may be a row that has free discard spots beside it.
    let has_even_gaps = spread(&gaps) <= GAP_TOLERANCE;
    let has_corners = left.meaning == Meaning::Blank && right.meaning == Meaning::Blank && has_even_gaps;
    has_corners.then(|| &line[left.span.end..right.span.start])
}

/// The largest of `sizes` minus the smallest, or 0 if there are none.
pub(super) fn spread(sizes: &[usize]) -> usize {
    sizes.iter().max().unwrap_or(&0) - sizes.iter().min().unwrap_or(&0)
}
