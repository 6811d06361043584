//! Cutting a line into pieces, which is the step before finding out what each piece means.

use std::ops::Range;

/// The characters that programs print in a spot with no card, as in `--` or `.`.
pub(super) const BLANK_MARKS: [char; 6] = ['-', '_', '.', '*', '·', '•'];
/// The most marks that make one blank. A longer run is a ruled line.
const MAX_BLANK_LENGTH: usize = 3;

/// The part that a character plays when a line is cut into pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CharKind {
    /// White space, punctuation or a line of a box.
    Separator,
    /// One of [`BLANK_MARKS`].
    Mark,
    /// A letter, a digit or any other character that can be part of a word.
    Letter,
    /// A character that is a piece by itself: a Unicode playing card, or a character of Chinese, Japanese or Korean.
    WholeWord,
}

impl CharKind {
    /// Classifies `c` as a separator, a mark for a blank, part of a word, or a word by itself.
    fn of(c: char) -> Self {
        match c {
            _ if BLANK_MARKS.contains(&c) => Self::Mark,
            _ if c.is_whitespace() || c.is_ascii_punctuation() => Self::Separator,
            '‘' | '’' | '“' | '”' | '«' | '»' | '–' | '—' => Self::Separator,
            // The byte-order mark, the zero-width space, and the end-of-file mark of DOS.
            '\u{feff}' | '\u{200b}' | '\u{1a}' => Self::Separator,
            // Box drawing.
            '\u{2500}'..='\u{259f}' => Self::Separator,
            // The punctuation of Chinese and Japanese.
            '\u{3001}'..='\u{303f}' | '\u{ff01}'..='\u{ff0f}' | '\u{ff1a}'..='\u{ff1f}' => Self::Separator,
            '\u{3040}'..='\u{d7ff}' | '\u{1f0a0}'..='\u{1f0ff}' => Self::WholeWord,
            _ => Self::Letter,
        }
    }
}

/// The byte ranges of the pieces of `line`, from left to right. A piece is a run of letters and digits, a blank such as
/// `--`, or the spaces inside `[ ]`.
pub(super) fn pieces(line: &str) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    for (kind, span) in runs_of_one_kind(line) {
        let is_piece = match kind {
            CharKind::Separator => false,
            CharKind::Mark => is_blank(line, span.clone()),
            CharKind::Letter | CharKind::WholeWord => true,
        };
        if is_piece {
            pieces.push(span);
        }
    }
    pieces.extend(spaces_in_empty_brackets(line));
    pieces.sort_by_key(|piece| piece.start);
    pieces
}

/// Cuts `line` wherever the kind of character changes, and returns the kind and the byte range of each run. A character
/// that is a whole word is a run by itself.
fn runs_of_one_kind(line: &str) -> Vec<(CharKind, Range<usize>)> {
    let mut runs: Vec<(CharKind, Range<usize>)> = Vec::new();
    for (start, c) in line.char_indices() {
        let kind = CharKind::of(c);
        let end = start + c.len_utf8();
        match runs.last_mut() {
            Some((last_kind, span)) if *last_kind == kind && kind != CharKind::WholeWord => span.end = end,
            _ => runs.push((kind, start..end)),
        }
    }
    runs
}

/// Whether the run of marks at `span` in `line` stands for a spot with no card. The run must be short, repeat one mark,
/// and stand alone. The marks in `KH.`, `1-20` and `+---+` do not stand alone.
fn is_blank(line: &str, span: Range<usize>) -> bool {
    let sets_apart = |c: char| CharKind::of(c) == CharKind::Separator && c != '+';
    let before = line[..span.start].chars().next_back();
    let after = line[span.end..].chars().next();
    let marks: Vec<_> = line[span].chars().collect();
    marks.len() <= MAX_BLANK_LENGTH
        && marks.iter().all(|&mark| mark == marks[0])
        && before.is_none_or(sets_apart)
        && after.is_none_or(sets_apart)
}

/// The byte range of the spaces inside each `[ ]` of `line`.
fn spaces_in_empty_brackets(line: &str) -> impl Iterator<Item = Range<usize>> {
    line.match_indices('[').filter_map(|(bracket, _)| {
        let start = bracket + 1;
        let after_spaces = line[start..].trim_start_matches(' ');
        let end = line.len() - after_spaces.len();
        (end > start && after_spaces.starts_with(']')).then_some(start..end)
    })
}
