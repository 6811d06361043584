//! Checking a transcript of solitaire games. What was typed may be missing, so everything is read from the boards.

use super::judge::scoring::{FinishedGame, FinishedGames};
use super::judge::{ENDS_WHEN_GRID_IS_FULL, NO_REPEATED_CARDS, TAKEN_SPOT_IS_REFUSED, grid_lines};
use super::read::card_reader::CardReader;
use super::read::final_score::Ending;
use super::read::output::Output;
use crate::cards::Card;
use crate::check::report::{CheckReport, Rule, UnreadReason};
use crate::check::tally::{Tally, Violation};
use crate::check::text::excerpt;
use crate::check::{CheckOptions, LOOKS_LIKE_THE_TABLE, WHOLE_GAME_ADVICE};
use crate::notation::printed_board::{Grid, PrintedBoard, find_boards};
use crate::notation::words::{lines, words};
use crate::solitaire::{Board, GRID_SPOTS, Spot};
use crate::wording::GameName;

/// Splits what a solitaire program printed into games, and reports on them.
pub(in crate::check) fn check_transcript(text: &str, options: &CheckOptions) -> CheckReport {
    let text = &Output::read(text).text;
    let lines: Vec<_> = lines(text).collect();
    let all_boards = find_boards(text);
    let boards_by_game: Vec<_> = all_boards.chunk_by(|before, after| !is_new_game(&before.grid, &after.grid)).collect();
    let score_comes_first = score_comes_before_last_board(&lines, &all_boards);

    let mut tally = Tally::default();
    let mut finished_games = Vec::new();
    let mut start = 0;
    for (index, &boards) in boards_by_game.iter().enumerate() {
        let end = boards_by_game.get(index + 1).map_or(lines.len(), |next_boards| first_line_index(&next_boards[0]));
        let game = TranscriptGame { boards, lines: &lines, start, end, score_comes_first, options };
        finished_games.extend(game.judge(&mut tally));
        start = boards.last().map_or(start, PrintedBoard::last_line);
    }
    if boards_by_game.is_empty() {
        tally.mark_unread(UnreadReason::new(
            "No board was found: four rows of 5, 5, 3 and 3 spots.",
            excerpt(text),
            if text.contains("Player1 is playing") {
                LOOKS_LIKE_THE_TABLE
            } else {
                "Let the checker play the program."
            },
        ));
    }

    for &rule in Rule::of_game(GameName::Solitaire).iter().filter(|&&rule| rule != Rule::Score) {
        tally.add_limit(rule, "A transcript cannot show this in full. Let the checker play the program.");
    }
    let mut games = FinishedGames::new(options.score_pattern.clone());
    games.extend(finished_games);
    let mut record = |tally: &mut Tally, requirement, violation, _| tally.record_violation(&requirement, violation);
    let judged_games = games.judge(&mut tally, &mut record);
    tally.into_report(GameName::Solitaire, judged_games)
}

fn mentions_a_score(text: &str) -> bool {
    Ending::read(text, 0).mentions_a_score()
}

/// A game with this full `board` and this `ending`. A transcript may have been cut off before its score.
fn finished_game(board: Board, ending: &str) -> FinishedGame {
    let ending = Ending::read(ending, 0);
    FinishedGame { board, shown_board: None, ending, is_after_try: false, is_whole: true, may_have_more: true }
}

/// The index, from 0, of the line on which a printed board starts. A board's own line numbers count from 1, so the
/// number of its last line is also the index of the line after it.
fn first_line_index(board: &PrintedBoard) -> usize {
    board.lines[0] - 1
}

/// Whether the program prints its score before its last board, and not after it.
fn score_comes_before_last_board(lines: &[&str], boards: &[PrintedBoard]) -> bool {
    let Some((last, earlier)) = boards.split_last() else { return false };
    let has_score = |lines: Option<&[&str]>| mentions_a_score(&lines.unwrap_or_default().join("\n"));
    let before_last_board = earlier.last().map_or(0, PrintedBoard::last_line)..last.lines[0];
    !has_score(lines.get(last.last_line()..)) && has_score(lines.get(before_last_board))
}

fn line_names_card(line: &str, card: Card) -> bool {
    words(line).iter().any(|word| word.card() == Some(card))
}

/// The first card of `after` that is on a spot which was free in `before`.
fn added_card(before: &PrintedBoard, after: &PrintedBoard) -> Option<Card> {
    before.grid.into_iter().zip(after.grid).find_map(|(old, new)| if old.is_none() { new } else { None })
}

fn card_count(grid: &Grid) -> usize {
    grid.iter().flatten().count()
}

/// Whether the grid `after` belongs to another game than `before`. One move changes at most one taken spot.
fn is_new_game(before: &Grid, after: &Grid) -> bool {
    before.iter().zip(after).filter(|(old, new)| old.is_some() && old != new).count() > 1
}

/// One game of a transcript.
struct TranscriptGame<'a> {
    /// The boards that were printed in this game.
    boards: &'a [PrintedBoard],
    /// The lines of the whole transcript.
    lines: &'a [&'a str],
    /// The index of the line after the previous game's last board.
    start: usize,
    /// The index of the line on which the next game's first board starts, or the number of lines in the last game.
    end: usize,
    /// Whether the program prints its score before its last board.
    score_comes_first: bool,
    options: &'a CheckOptions,
}

impl TranscriptGame<'_> {
    /// The transcript's lines with the indexes `from..to`, joined into one text.
    fn text_between(&self, from: usize, to: usize) -> String {
        self.lines.get(from..to).unwrap_or_default().join("\n")
    }

    /// Records in `tally` whether the game overwrote a spot, repeated a card or went on too long. Returns the game if
    /// it was played to its end, so that its score can be judged.
    fn judge(&self, tally: &mut Tally) -> Option<FinishedGame> {
        for pair in self.boards.windows(2) {
            tally.record(&TAKEN_SPOT_IS_REFUSED, overwrite_violation(&pair[0].grid, &pair[1].grid));
        }
        let last = self.boards.last()?;
        let repeat_violation = Card::first_repeat(last.grid.into_iter().flatten()).map(|card| {
            let example = excerpt(&self.text_between(first_line_index(last), last.last_line()));
            Violation::new(format!("{card} is on the board twice."), example, 0)
        });
        tally.record(&NO_REPEATED_CARDS, repeat_violation);

        let board = Board::new(last.grid, []).ok()?;
        if board.is_full() {
            return self.judge_end_after_full_board(board, tally);
        }
        let finished = self.complete_with_last_card(board, last);
        if finished.is_none() {
            let message = format!("A game stops with {} of the 16 spots filled.", card_count(&last.grid));
            let text = excerpt(&self.text_between(self.start, self.end));
            tally.mark_unread(UnreadReason::new(message, text, WHOLE_GAME_ADVICE));
        }
        finished
    }

    /// Records in `tally` whether the program stopped dealing once it had printed the full `board`. Returns the
    /// finished game if it did.
    fn judge_end_after_full_board(&self, board: Board, tally: &mut Tally) -> Option<FinishedGame> {
        let first_full_index = self.boards.iter().position(|printed| card_count(&printed.grid) == GRID_SPOTS)?;
        let after_full_board = self.boards[first_full_index].last_line();
        let after_last_board = self.boards.last()?.last_line();
        let ending = if self.score_comes_first {
            // A score that comes before the last card is dealt is only a running score.
            self.text_between(self.line_that_deals_for(first_full_index), after_last_board)
        } else {
            self.text_between(after_full_board, self.end)
        };

        // A card after the game's last board belongs to the next game, unless there is no next game and no score
        // either.
        let is_cut_off = self.end == self.lines.len() && !mentions_a_score(&ending);
        let later_text = self.text_between(after_full_board, if is_cut_off { self.end } else { after_last_board });
        let earlier_lines = &self.lines[self.start.min(after_full_board)..after_full_board];
        if let Some(card) =
            self.trained_card_reader().surely_new_card(&Output::read(&later_text), &Vec::from_iter(board.cards()))
            && !earlier_lines.iter().any(|line| line_names_card(line, card))
        {
            let message = format!("The grid was full, but the program dealt {card} and asked on.");
            let violation = Violation::new(message, excerpt(&later_text), 0);
            tally.record_violation(&ENDS_WHEN_GRID_IS_FULL, violation);
            return None;
        }
        tally.record_obeyed(&ENDS_WHEN_GRID_IS_FULL);
        Some(finished_game(board, &ending))
    }

    /// The index of the line that deals the card which is new on the board at `board_index`. If no line does, it is the
    /// index of the line after the board before.
    fn line_that_deals_for(&self, board_index: usize) -> usize {
        let Some([before, after]) = self.boards[..=board_index].last_chunk() else { return self.start };
        let Some(card) = added_card(before, after) else { return before.last_line() };
        let names_card = |&index: &usize| line_names_card(self.lines[index], card);
        (before.last_line()..after.lines[0]).find(names_card).unwrap_or(before.last_line())
    }

    /// Finishes a game whose `last` printed board has one free spot, by putting the last card dealt there. Some
    /// programs do not print the board again once it is full. Returns `None` unless that card is new and a score
    /// follows it.
    fn complete_with_last_card(&self, board: Board, last: &PrintedBoard) -> Option<FinishedGame> {
        let free_spots: Vec<_> = board.free_grid_spots().collect();
        let &[spot] = &free_spots[..] else { return None };
        let reader = self.trained_card_reader();
        let placed: Vec<_> = board.cards().collect();
        let card_dealt_on =
            |index: usize| Some((index, reader.surely_new_card(&Output::read(self.lines[index]), &placed)?));
        let (index, card) = (last.last_line()..self.end).rev().find_map(card_dealt_on)?;
        // The ending includes the line that deals the card, because the score follows there if the question has no line
        // end.
        let ending = self.text_between(index, self.end);
        let has_score = mentions_a_score(&ending) || self.options.score_pattern.is_some();
        if !has_score {
            return None;
        }
        Some(finished_game(board.with_card(spot, card).ok()?, &ending))
    }

    /// A card reader that has learned how the program deals, from the card that each board of this game adds.
    fn trained_card_reader(&self) -> CardReader {
        let mut turns = Vec::new();
        for pair in self.boards.windows(2) {
            if let Some(card) = added_card(&pair[0], &pair[1]) {
                turns.push((Output::read(&self.text_between(pair[0].last_line(), pair[1].lines[0])), card));
            }
        }
        let examples: Vec<_> = turns.iter().map(|(output, card)| (output, *card)).collect();
        CardReader::learn_from_known_cards(self.options.card_pattern.as_ref(), &examples)
    }
}

/// The violation if a spot that held one card in `before` holds another card in `after`.
fn overwrite_violation(before: &Grid, after: &Grid) -> Option<Violation> {
    for spot in Spot::grid() {
        if let Some(old) = before[spot.index()]
            && let Some(new) = after[spot.index()]
            && old != new
        {
            return Some(Violation::new(
                format!("Spot {spot} held {old}, and the program put {new} there."),
                Board::new(*before, []).map(|board| grid_lines(&board)).unwrap_or_default(),
                card_count(before),
            ));
        }
    }
    None
}
