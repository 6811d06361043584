//! Judging saved games of solitaire. What was typed may be missing, so everything is read from the boards.

use super::aim::Aim;
use super::dealing::DealReader;
use super::{END, Finished, NO_REPEATS, TAKEN_SPOT, final_score, picture, scoring};
use crate::cards::Card;
use crate::check::ledger::{Breach, Ledger, unseen};
use crate::check::text::excerpt;
use crate::check::{Options, Report, Rule, Unread, WHOLE_GAME_ADVICE};
use crate::notation::printed_board::{Grid, Printed, boards_in};
use crate::notation::words::{lines, words};
use crate::solitaire::{Board, Spot};

pub(in crate::check) fn judge(text: &str, options: &Options) -> Report {
    let (lines, boards): (Vec<_>, _) = (lines(text).collect(), boards_in(text));
    let games: Vec<_> = boards.chunk_by(|before, after| !is_new_game(&before.grid, &after.grid)).collect();
    let scores_first = scores_first(&lines, &boards);
    let (mut ledger, mut finished, mut start) = (Ledger::default(), Vec::new(), 0);
    for (index, &boards) in games.iter().enumerate() {
        let end = games.get(index + 1).map_or(lines.len(), |next| next[0].lines[0] - 1);
        let saved = Saved { boards, lines: &lines, start, end, scores_first, options };
        finished.extend(saved.judge(&mut ledger));
        start = boards.last().map_or(start, Printed::last_line);
    }
    if games.is_empty() {
        let message = "No board was found: four rows of 5, 5, 3 and 3 spots.".into();
        ledger.give_up(Unread {
            message,
            text: excerpt(text),
            advice: "Let the checker play the program, with --exec.".into(),
        });
    }
    let mut aim = Aim::default();
    finished.iter().for_each(|game| aim.note(&game.board));
    let beyond_a_transcript = unseen([
        ("how a taken spot is refused", ledger.breaches_of(Rule::TakenSpot) == 0),
        ("whether the deck is whole and shuffled", true),
    ]);
    let judged = scoring::judge(&finished, options, &mut ledger);
    ledger.report(judged, None, [aim.unseen_hands(), beyond_a_transcript].concat())
}

/// Whether the program gives its score before its last board, and not after.
fn scores_first(lines: &[&str], boards: &[Printed]) -> bool {
    let Some((last, earlier)) = boards.split_last() else { return false };
    let has_score = |lines: Option<&[&str]>| final_score::is_named_in(&lines.unwrap_or_default().join("\n"));
    let before = earlier.last().map_or(0, Printed::last_line)..last.lines[0];
    !has_score(lines.get(last.last_line()..)) && has_score(lines.get(before))
}

fn mentions(line: &str, card: Card) -> bool {
    words(line).iter().any(|word| word.card() == Some(card))
}

/// The card that is on one more spot.
fn gained(before: &Printed, after: &Printed) -> Option<Card> {
    after.grid.into_iter().zip(before.grid).find_map(|(after, before)| after.filter(|_| before.is_none()))
}

fn cards_on(grid: &Grid) -> usize {
    grid.iter().flatten().count()
}

/// One move changes one spot at most.
fn is_new_game(before: &Grid, after: &Grid) -> bool {
    before.iter().zip(after).filter(|(before, after)| before.is_some() && before != after).count() > 1
}

/// One game of a transcript.
struct Saved<'a> {
    boards: &'a [Printed],
    /// The whole transcript. The game lies within `start..end`, from the last board before it to the first one after.
    lines: &'a [&'a str],
    start: usize,
    end: usize,
    scores_first: bool,
    options: &'a Options,
}

impl Saved<'_> {
    fn text(&self, from: usize, to: usize) -> String {
        self.lines.get(from..to).unwrap_or_default().join("\n")
    }

    fn judge(&self, ledger: &mut Ledger) -> Option<Finished> {
        for pair in self.boards.windows(2) {
            ledger.judge(&TAKEN_SPOT, overwriting(&pair[0].grid, &pair[1].grid));
        }
        let last = self.boards.last()?;
        let repeated = Card::first_repeat(last.grid.into_iter().flatten()).map(|card| {
            let example = excerpt(&self.text(last.lines[0] - 1, last.last_line()));
            Breach { message: format!("{card} is on the board twice."), example, size: 0 }
        });
        ledger.judge(&NO_REPEATS, repeated);
        let board = Board::new(last.grid, []).ok()?;
        if board.is_full() {
            return self.with_a_full_board(board, ledger);
        }
        let finished = self.with_the_last_card(board, last);
        if finished.is_none() {
            let message = format!("A game stops with {} of the 16 spots filled.", cards_on(&last.grid));
            let advice = WHOLE_GAME_ADVICE.into();
            ledger.give_up(Unread { message, text: excerpt(&self.text(self.start, self.end)), advice });
        }
        finished
    }

    fn with_a_full_board(&self, board: Board, ledger: &mut Ledger) -> Option<Finished> {
        let first_full = self.boards.iter().position(|printed| cards_on(&printed.grid) == 16)?;
        let (filled_at, last_line) = (self.boards[first_full].last_line(), self.boards.last()?.last_line());
        let ending = if self.scores_first {
            self.text(self.last_deal(first_full), last_line)
        } else {
            self.text(filled_at, self.end)
        };

        // A card after the game's last board is the next game's, unless there is none and no score either.
        let is_cut_off = self.end == self.lines.len() && !final_score::is_named_in(&ending);
        let played_on = self.text(filled_at, if is_cut_off { self.end } else { last_line });
        let is_new =
            |&card: &Card| !self.lines[self.start.min(filled_at)..filled_at].iter().any(|line| mentions(line, card));
        let next = self.reader().card_surely_dealt(&played_on, &board).filter(is_new);
        let message = |next| format!("The grid was full, but the program dealt {next} and asked on.");
        ledger.judge(&END, next.map(|next| Breach { message: message(next), example: excerpt(&played_on), size: 0 }));
        next.is_none().then(|| Finished::new(board, &ending, None))
    }

    /// The line that deals the card which the board with this index has gained. A score before it is only a running one.
    fn last_deal(&self, index: usize) -> usize {
        let Some([before, after]) = self.boards[..=index].last_chunk() else { return self.start };
        let deals = |&line: &usize| gained(before, after).is_some_and(|card| mentions(self.lines[line], card));
        (before.last_line()..after.lines[0]).find(deals).unwrap_or(before.last_line())
    }

    /// Some programs do not print the board again once it is full.
    fn with_the_last_card(&self, board: Board, last: &Printed) -> Option<Finished> {
        let free: Vec<_> = board.free_grid().collect();
        let (&[spot], reader) = (&free[..], self.reader()) else { return None };
        let dealt_on = |index: usize| Some((index, reader.card_surely_dealt(self.lines[index], &board)?));
        let (index, card) = (last.last_line()..self.end).rev().find_map(dealt_on)?;
        // Where the question has no line end, the score follows on its line.
        let ending = self.text(index, self.end);
        let is_new = board.cards().all(|placed| placed != card);
        let has_score = final_score::is_named_in(&ending) || self.options.score_pattern.is_some();
        (is_new && has_score).then_some(Finished::new(board.with(spot, card).ok()?, &ending, None))
    }

    /// One that has learnt, from the cards that each board gained, how the program deals.
    fn reader(&self) -> DealReader {
        let mut reader = DealReader::new(self.options.card_pattern.clone());
        for pair in self.boards.windows(2) {
            if let Some(card) = gained(&pair[0], &pair[1]) {
                reader.learn_from_first(&self.text(pair[0].last_line(), pair[1].last_line()), card);
            }
        }
        reader
    }
}

fn overwriting(before: &Grid, after: &Grid) -> Option<Breach> {
    let change =
        |spot: Spot| Some((spot, before[spot.index()]?, after[spot.index()]?)).filter(|(_, old, new)| old != new);
    let (spot, old, new) = Spot::grid().find_map(change)?;
    let example = Board::new(*before, []).map(|board| picture(&board)).unwrap_or_default();
    Some(Breach {
        message: format!("Spot {spot} held {old}, and the program put {new} there."),
        example,
        size: cards_on(before),
    })
}
