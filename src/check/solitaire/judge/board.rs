//! Judging the board that a program shows at the start, and after each move.

use super::{grid_lines, grid_of};
use crate::cards::Card;
use crate::check::report::{Picture, Rule};
use crate::check::solitaire::play::game::{GameLog, Move};
use crate::check::solitaire::read::output::Output;
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::text::{excerpt, fixed_words};
use crate::notation::printed_board::Grid;
use crate::notation::words::{Meaning, lines, words};
use crate::solitaire::{Board, GRID_SPOTS, Spot};

const BOARD_IS_SHOWN: Requirement =
    Requirement::new(Rule::Board, "game", "The board is shown at the start, and after each move.");
const BOARD_IS_RIGHT: Requirement =
    Requirement::new(Rule::Board, "game", "The board shows each card on the spot that was named for it.");

/// A word that is longer than this is part of a sentence, and not a spot of a board.
const MAX_CELL_BYTES: usize = 2;

/// What some output shows of the right board.
enum Sight {
    /// The output has the right board, with or without the numbers of its free spots.
    Right {
        has_numbers: bool,
    },
    Wrong(Grid),
    Missing,
    /// The output has something like a board, which the checker cannot read.
    Unreadable,
}

impl Sight {
    /// Looks for `board` in `output`. In any layout, a board names its spots from 1 to 16 in the order of reading.
    fn of(output: &Output, board: &Board) -> Self {
        let right = grid_of(board);
        if names_in_order(output, cells_of(&right)) {
            return Self::Right { has_numbers: true };
        }
        let printed = output.grids();
        let cards = || right.into_iter().flatten().map(Meaning::Card);
        let has_cards_in_order = cards().next().is_some() && names_in_order(output, cards());
        match printed.last() {
            _ if printed.contains(&right) => Self::Right { has_numbers: false },
            // Where free spots are blank, a blank that is missed moves the cards, so only their order is sure.
            Some(last) if has_cards_in_order && !names_in_order(output, cells_of(last)) => Self::Unreadable,
            Some(&last) => Self::Wrong(last),
            None if !looks_like_a_board(&output.text) => Self::Missing,
            None if has_cards_in_order => Self::Right { has_numbers: false },
            None => Self::Unreadable,
        }
    }
}

/// Each spot of `grid` as its card or its number.
fn cells_of(grid: &Grid) -> impl Iterator<Item = Meaning> {
    (1..).zip(*grid).map(|(number, card)| card.map_or(Meaning::Number(number), Meaning::Card))
}

/// Whether `output` has all these `cells` in this order, with anything between them.
fn names_in_order(output: &Output, mut cells: impl Iterator<Item = Meaning>) -> bool {
    let mut printed = output.cells.iter();
    cells.all(|cell| printed.any(|&other| other == cell))
}

/// Whether `text` has about as many boxes, cards or short words outside sentences as a board has spots.
fn looks_like_a_board(text: &str) -> bool {
    let cell_count = |line: &str| {
        let words = words(line);
        let may_be_cell = |text: &str| text.len() <= MAX_CELL_BYTES || text.contains(|c: char| c.is_ascii_digit());
        let cells = words.iter().filter(|word| word.meaning != Meaning::Other || may_be_cell(word.text)).count();
        let boxes = line.matches(['|', '│', '║', '[']).count();
        if words.len() - cells > 1 { boxes } else { cells.max(boxes) }
    };
    lines(text).map(cell_count).sum::<usize>() >= GRID_SPOTS
}

/// Whether the empty board in `text` has the spots 17 to 20. Many programs only count their discards.
fn has_discard_spots(text: &str) -> bool {
    const MAX_LABEL_WORDS: usize = 2;
    /// A longer line is a list of the free spots.
    const MAX_ROW_WORDS: usize = 12;
    let rows = lines(text)
        .map(words)
        .filter(|words| words.len() <= MAX_ROW_WORDS && fixed_words(words).len() <= MAX_LABEL_WORDS);
    let cells: Vec<_> = rows.flatten().map(|word| word.meaning).collect();
    (17..=20).all(|number| cells.contains(&Meaning::Number(number)))
}

/// What the boards of one game have shown.
#[derive(Default)]
pub(super) struct BoardFindings {
    /// At most one violation of each requirement, and whether it came after a try at a taken spot.
    pub(super) violations: Vec<(Requirement, Violation, bool)>,
    /// Whether a board had a card on a wrong spot, or a card that was never dealt.
    pub(super) has_wrong_card: bool,
    /// The program's last board, if that is full and differs from the right one.
    pub(super) last_wrong_board: Option<Board>,
}

/// Judges the boards of one program, over all its games.
#[derive(Default)]
pub(super) struct BoardJudge {
    /// For each number of free grid spots, whether a right board was seen, and whether an unreadable one was.
    was_right: [bool; GRID_SPOTS + 1],
    was_unreadable: [bool; GRID_SPOTS + 1],
}

impl BoardJudge {
    /// Looks for the board at the start of a game, and after each of its moves that the program survived.
    pub(super) fn judge_game(&mut self, log: &GameLog<'_>, tally: &mut Tally) -> BoardFindings {
        let mut findings = BoardFindings::default();
        let empty = Board::default();
        let mut moments = vec![("At the start".to_owned(), &log.opening, &empty, false)];
        let mut is_after_try = false;
        for step in &log.steps {
            let when = match step.action {
                Move::Place(_) if step.board.is_full() => format!("After the last card, {}", step.card),
                Move::Place(spot) => format!("After {} was put on spot {spot}", step.card),
                Move::Discard(_) => format!("After {} was discarded", step.card),
                Move::TryTaken(_) => {
                    is_after_try = true;
                    continue;
                }
            };
            moments.push((when, &step.reply, &step.board, is_after_try));
        }
        if !log.has_whole_ending() {
            moments.pop();
        }

        let shows_discards = has_discard_spots(&log.opening.text);
        for (size, (when, output, board, is_after_try)) in moments.iter().enumerate() {
            // The last board is often only the grid that is scored.
            let is_hidden =
                |card: &Card| shows_discards && !board.is_full() && !output.cells.contains(&Meaning::Card(*card));
            let hidden_discard = Spot::discards().filter_map(|spot| board.card(spot)).find(is_hidden);
            let mut picture = None;
            let (requirement, message, mut example) = match (Sight::of(output, board), hidden_discard) {
                (Sight::Right { .. }, Some(card)) => {
                    (BOARD_IS_RIGHT, format!("{when}, the discard spots did not show {card}."), Vec::new())
                }
                (Sight::Right { has_numbers }, None) => {
                    self.was_right[board.free_grid_spots().count()] = true;
                    if !has_numbers {
                        tally.add_note("The board does not show a free spot as its number, as the handout does.");
                    }
                    continue;
                }
                (Sight::Unreadable, _) => {
                    self.was_unreadable[board.free_grid_spots().count()] = true;
                    continue;
                }
                (Sight::Missing, _) => (BOARD_IS_SHOWN, format!("{when}, the program showed no board."), Vec::new()),
                (Sight::Wrong(grid), _) => {
                    let is_out_of_place =
                        |spot: Spot| grid[spot.index()].is_some_and(|card| Some(card) != board.card(spot));
                    findings.has_wrong_card |= Spot::grid().any(is_out_of_place);
                    picture = Some(Picture::Boards { shown: grid, right: grid_of(board) });
                    findings.last_wrong_board = Board::new(grid, []).ok().filter(Board::is_full);
                    let example = [vec!["The right board:".into()], grid_lines(board), vec!["It printed:".into()]];
                    (BOARD_IS_RIGHT, format!("{when}, {}", describe_difference(&grid, board)), example.concat())
                }
            };
            if findings.violations.iter().all(|(earlier, ..)| *earlier != requirement) {
                example.extend(excerpt(&output.text));
                findings.violations.push((requirement, Violation { message, example, size, picture }, *is_after_try));
            }
        }
        for requirement in [BOARD_IS_SHOWN, BOARD_IS_RIGHT] {
            if !moments.is_empty() && findings.violations.iter().all(|(violated, ..)| *violated != requirement) {
                tally.record_obeyed(&requirement);
            }
        }
        findings
    }

    /// Keeps the rule from passing if the boards at some point of the game could never be read. An empty board that has
    /// no numbers has nothing to read.
    pub(super) fn add_limit_if_unreadable(&self, tally: &mut Tally) {
        if (0..GRID_SPOTS).any(|free_spots| self.was_unreadable[free_spots] && !self.was_right[free_spots]) {
            tally.add_limit(Rule::Board, "The program prints something like a board, which the checker cannot read.");
        }
    }
}

/// Says what the `printed` grid has on the first spot where it differs from the `right` board.
fn describe_difference(printed: &Grid, right: &Board) -> String {
    let name = |card: Option<Card>| card.map_or("nothing".into(), |card| card.to_string());
    let difference = Spot::grid().find(|&spot| printed[spot.index()] != right.card(spot)).map(|spot| {
        format!("the board had {} on spot {spot}, in place of {}.", name(printed[spot.index()]), name(right.card(spot)))
    });
    difference.unwrap_or_default()
}
