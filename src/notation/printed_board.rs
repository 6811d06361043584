//! Finding printed boards in text, by their shape: rows of five, five, three and three spots.

use super::words::{Meaning, Word, lines, words};
use crate::cards::Card;
use crate::solitaire::{Line, Spot};

/// Gaps that differ by no more than this are taken to be alike.
const SLACK: usize = 2;

/// What is on spots 1 to 16.
pub(crate) type Grid = [Option<Card>; 16];

/// What a line says of the words that follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    None,
    Row,
    Column,
    Discards,
}

impl Label {
    pub(super) fn of(word: &Word<'_>) -> Option<Self> {
        match word.text.to_ascii_lowercase().as_str() {
            "row" => Some(Self::Row),
            "column" | "col" => Some(Self::Column),
            "discard" | "discards" | "discarded" | "trash" | "waste" => Some(Self::Discards),
            _ => None,
        }
    }
}

/// A card, a number or a blank.
#[derive(Clone, Copy)]
struct Cell {
    meaning: Meaning,
    length: usize,
    /// How wide the gap is between it and the word before.
    gap: usize,
    /// Whether that gap ties it to the word, as in `11:KH`.
    is_attached: bool,
    /// Whether that gap ends a question, as in `Place 6D: KH`.
    follows_a_question: bool,
}

impl Cell {
    fn card(&self) -> Option<Card> {
        self.meaning.card()
    }

    fn is_number_of(&self, spot: Spot) -> bool {
        self.meaning == Meaning::Number(spot.number().into())
    }

    fn can_be_on(&self, spot: Spot) -> bool {
        !matches!(self.meaning, Meaning::Number(_)) || self.is_number_of(spot)
    }
}

/// What a line comes to, if it is taken for one row.
enum Reading {
    Cards(Vec<Option<Card>>),
    /// It has the row and more, and nothing shows which is which.
    Ambiguous,
}

/// A line that could be some row.
struct Candidate {
    /// From 1.
    line: usize,
    /// It may be an empty row, or a ruled line.
    is_all_blank: bool,
    as_row: [Option<Reading>; 4],
}

/// A board in some text.
#[derive(Clone, Copy)]
pub(crate) struct Printed {
    pub(crate) grid: Grid,
    /// Those of its rows, from 1.
    pub(crate) lines: [usize; 4],
}

impl Printed {
    pub(crate) const fn last_line(&self) -> usize {
        self.lines[3]
    }

    /// Rows that are further apart may be the first rows of four boards.
    fn is_evenly_spaced(&self) -> bool {
        let step = self.lines[1] - self.lines[0];
        step < self.lines.len() && self.lines.windows(2).all(|pair| pair[1] - pair[0] == step)
    }
}

/// Every board in `text`, in order.
pub(crate) fn boards_in(text: &str) -> Vec<Printed> {
    let mut boards = [boards_under(Label::None, text), boards_under(Label::Row, text)].concat();
    boards.sort_by_key(Printed::last_line);
    boards
}

/// A line of blanks is a ruled line if a board lies evenly around it, or a full one does. Otherwise it is an empty row.
fn boards_under(label: Label, text: &str) -> Vec<Printed> {
    let all = candidates(text, label);
    let not_blank: Vec<_> = all.iter().filter(|each| !each.is_all_blank).collect();
    let mut ruled = boards_among(&not_blank);
    ruled.retain(|board| board.is_evenly_spaced() || !board.grid.contains(&None));

    let is_in_a_board = |line| {
        let next_board = ruled.get(ruled.partition_point(|board| board.last_line() < line));
        next_board.is_some_and(|board| board.lines[0] <= line)
    };
    let stretches_left = all.split(|each| is_in_a_board(each.line));
    let with_empty_rows = stretches_left.flat_map(|stretch| boards_among(&Vec::from_iter(stretch))).collect();
    [with_empty_rows, ruled].concat()
}

/// The line, and the row, that keeps four lines from being read as a board by having too many cards.
pub(super) fn first_ambiguous_row(text: &str) -> Option<(usize, Line)> {
    let mut all = [Label::None, Label::Row].map(|label| candidates(text, label));
    all.iter_mut().for_each(|candidates| candidates.retain(|each| !each.is_all_blank));
    all.iter().flat_map(|candidates| candidates.windows(4)).find_map(|four| {
        let readings: Vec<_> = (0..4).map(|row| four[row].as_row[row].as_ref()).collect::<Option<_>>()?;
        let row = readings.iter().position(|reading| matches!(reading, Reading::Ambiguous))?;
        Some((four[row].line, Line::ALL[row]))
    })
}

/// From the bottom up, so that a heading of `1 2 3 4 5` is not taken for an empty first row.
fn boards_among(mut candidates: &[&Candidate]) -> Vec<Printed> {
    let mut boards = Vec::new();
    while let Some(four) = candidates.last_chunk::<4>() {
        let cards = (0..4).flat_map(|row| match &four[row].as_row[row] {
            Some(Reading::Cards(cards)) => cards.as_slice(),
            _ => &[],
        });
        let grid = Grid::try_from(cards.copied().collect::<Vec<_>>()).ok();
        candidates = &candidates[..candidates.len() - if grid.is_some() { 4 } else { 1 }];
        boards.extend(grid.map(|grid| Printed { grid, lines: four.map(|each| each.line) }));
    }
    boards.reverse();
    boards
}

fn candidates(text: &str, label: Label) -> Vec<Candidate> {
    let candidate = |(line, text)| {
        let on_line = words(text);
        let runs = runs_of_cells(text, &on_line, label);
        let inner_runs = between_corners(text, &on_line).map(|inner| runs_of_cells(inner, &words(inner), label));
        let short_runs = inner_runs.as_ref().unwrap_or(&runs);
        let as_row = std::array::from_fn(|index| {
            let row = Line::ALL[index];
            if row.len() == 3 { short_runs } else { &runs }.iter().find_map(|cells| read_row(cells, row))
        });
        let is_all_blank = runs.iter().flatten().all(|cell| cell.meaning == Meaning::Blank);
        // A row with a mistyped card must not be passed over, or the discards below would take its place.
        let may_be_a_row = runs.iter().flatten().filter_map(Cell::card).count() >= 2;
        (may_be_a_row || as_row.iter().any(Option::is_some)).then_some(Candidate { line, is_all_blank, as_row })
    };
    (1..).zip(lines(text)).filter_map(candidate).collect()
}

/// The middle of a line such as `- 7C 7D 7H -`, whose ends are no free spots even if a card between them is mistyped.
fn between_corners<'a>(line: &'a str, words: &[Word<'_>]) -> Option<&'a str> {
    let [left, _, _, _, right] = words else { return None };
    let gaps: Vec<_> = words.windows(2).map(|pair| pair[1].place.start - pair[0].place.end).collect();
    // Otherwise it may be a row with free discards beside it.
    let is_one_group = spread(&gaps) <= SLACK;
    let has_corners = left.meaning == Meaning::Blank && right.meaning == Meaning::Blank && is_one_group;
    has_corners.then(|| &line[left.place.end..right.place.start])
}

/// The stretches of a line that are under this label and have no other word in them.
fn runs_of_cells(line: &str, words: &[Word<'_>], wanted: Label) -> Vec<Vec<Cell>> {
    let (mut runs, mut run) = (Vec::new(), Vec::new());
    let (mut label, mut is_after_row, mut end) = (Label::None, false, 0);
    for word in words {
        let is_rows_number = is_after_row && matches!(word.meaning, Meaning::Number(_));
        is_after_row = Label::of(word) == Some(Label::Row);
        if word.meaning == Meaning::Other {
            runs.push(std::mem::take(&mut run));
            label = Label::of(word).unwrap_or(label);
        } else if label == wanted && !is_rows_number {
            let gap = &line[end..word.place.start];
            run.push(Cell {
                meaning: word.meaning,
                length: word.text.chars().count(),
                gap: gap.chars().map(width).sum(),
                is_attached: gap.contains([':', '=']),
                follows_a_question: gap.contains([':', '?', '>']),
            });
        }
        end = word.place.end;
    }
    runs.push(run);
    runs
}

/// A tab or a bar sets things further apart than a space does.
const fn width(c: char) -> usize {
    match c {
        ' ' => 1,
        '\t' => 4,
        _ => 2,
    }
}

/// Picks a row out of `cells`, which may also hold discards, totals, or blanks for the board's corners.
fn read_row(cells: &[Cell], row: Line) -> Option<Reading> {
    if let Some(cards) = (0..cells.len()).find_map(|start| read_numbered_row(&cells[start..], row)) {
        return Some(Reading::Cards(cards));
    }
    let may_be_the_row = |stretch: &Stretch<'_>| {
        stretch.cells.iter().zip(row.spots()).all(|(cell, spot)| cell.can_be_on(spot)) && is_even(stretch.cells)
    };
    let stretches: Vec<_> = Stretch::all_in(cells, row.len()).filter(may_be_the_row).collect();
    if stretches.is_empty() {
        return None;
    }
    Some(match single_out(&stretches) {
        Some(stretch) => Reading::Cards(stretch.cells.iter().map(Cell::card).collect()),
        None => Reading::Ambiguous,
    })
}

/// As many cells as a row has, and their neighbours on the line.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    before: Option<&'a Cell>,
    cells: &'a [Cell],
    after: Option<&'a Cell>,
}

impl<'a> Stretch<'a> {
    fn all_in(line: &'a [Cell], size: usize) -> impl Iterator<Item = Self> {
        let at = move |(start, cells)| Self { before: line[..start].last(), cells, after: line.get(start + size) };
        line.windows(size).enumerate().map(at)
    }

    fn is_set_apart(&self) -> bool {
        // Padding makes the gap after a 10 one narrower than the rest.
        let widest = self.cells[1..].iter().map(|cell| cell.gap).max().unwrap_or(0) + 1;
        (self.before.is_none() || self.cells[0].gap > widest) && self.after.is_none_or(|next| next.gap > widest)
    }

    fn has_corners(&self) -> bool {
        let is_blank = |cell: Option<&Cell>| cell.is_some_and(|cell| cell.meaning == Meaning::Blank);
        self.cells.len() == 3 && is_blank(self.before) && is_blank(self.after)
    }

    /// Where what was typed is not shown, the board begins on the question's line. A short row could be the discards.
    fn follows_a_question(&self) -> bool {
        self.cells.len() == 5 && self.cells[0].follows_a_question && self.after.is_none()
    }

    fn is_full(&self) -> bool {
        self.cells.iter().all(|cell| cell.card().is_some())
    }

    fn has_a_number(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell.meaning, Meaning::Number(_)))
    }
}

/// The stretch that is the row, by the first sign that just one of them shows.
fn single_out<'a>(stretches: &[Stretch<'a>]) -> Option<Stretch<'a>> {
    let only_one = |sign: fn(&Stretch<'a>) -> bool| {
        let mut showing = stretches.iter().copied().filter(sign);
        showing.next().filter(|_| showing.next().is_none())
    };
    // Where free spots are numbered, a full stretch may be the discards.
    let is_numbered = stretches.iter().any(Stretch::has_a_number);
    only_one(|_| true)
        .or_else(|| only_one(Stretch::is_set_apart))
        .or_else(|| only_one(Stretch::has_corners))
        .or_else(|| only_one(Stretch::follows_a_question))
        .or_else(|| only_one(Stretch::is_full).filter(|_| !is_numbered))
}

/// Whether padding explains how the gaps between these cells differ. If not, one of them is a discard.
fn is_even(cells: &[Cell]) -> bool {
    let lengths: Vec<_> = cells.iter().map(|cell| cell.length).collect();
    let gaps: Vec<_> = cells[1..].iter().map(|cell| cell.gap).collect();
    cells.iter().any(|cell| cell.card().is_none()) || spread(&gaps) <= spread(&lengths) + SLACK
}

fn spread(sizes: &[usize]) -> usize {
    sizes.iter().max().unwrap_or(&0) - sizes.iter().min().unwrap_or(&0)
}

/// A row such as `11:KH 12:-- 13:`, in which every spot has its number.
fn read_numbered_row(cells: &[Cell], row: Line) -> Option<Vec<Option<Card>>> {
    let mut rest = cells.iter().peekable();
    let mut on_spot = |spot| {
        rest.next().filter(|cell| cell.is_number_of(spot))?;
        Some(rest.next_if(|cell| !matches!(cell.meaning, Meaning::Number(_))))
    };
    let contents: Vec<_> = row.spots().map(&mut on_spot).collect::<Option<_>>()?;
    // Otherwise it is an empty row, with a discard beside it.
    let is_numbered = contents.iter().all(Option::is_some) || contents.iter().flatten().all(|cell| cell.is_attached);
    is_numbered.then(|| contents.into_iter().map(|cell| cell?.card()).collect())
}
