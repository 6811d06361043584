//! Judging saved games of solitaire. What was typed may be missing, so everything is read from the boards.

use super::aim::Aim;
use super::dealing::DealReader;
use super::{END, Finished, NO_REPEATS, TAKEN_SPOT, picture, scores};
use crate::cards::Card;
use crate::cards::words::lines;
use crate::check::findings::{Breach, Findings};
use crate::check::text::excerpt;
use crate::check::{Options, Report, Unread};
use crate::solitaire::rows::{Grid, Printed, boards_in};
use crate::solitaire::{Board, Spot};

const NOT_IN_A_TRANSCRIPT: [&str; 2] = ["how a taken spot is refused", "whether the deck is whole and shuffled"];

pub(in crate::check) fn judge(text: &str, options: &Options) -> Report {
    let (lines, boards): (Vec<_>, _) = (lines(text).collect(), boards_in(text));
    let games: Vec<_> = boards.chunk_by(|before, after| !is_new_game(&before.grid, &after.grid)).collect();
    let (mut findings, mut finished) = (Findings::default(), Vec::new());
    for (index, boards) in games.iter().enumerate() {
        let end = games.get(index + 1).map_or(lines.len(), |next| next[0].lines[0] - 1);
        finished.extend(Saved { boards, lines: &lines[..end] }.judge(options, &mut findings));
    }
    if games.is_empty() {
        let message = "No board was found: four rows of 5, 5, 3 and 3 spots.".into();
        findings.give_up(Unread {
            message,
            text: excerpt(text),
            advice: "Let the checker play the program, with --exec.".into(),
        });
    }
    let mut aim = Aim::default();
    finished.iter().for_each(|game| aim.note(&game.board));
    let unseen = aim.unseen_hands().into_iter().chain(NOT_IN_A_TRANSCRIPT.map(String::from)).collect();
    let judged = scores::judge(&finished, options, &mut findings);
    findings.report(judged, None, unseen)
}

fn cards_on(grid: &Grid) -> usize {
    grid.iter().flatten().count()
}

/// One move changes one spot at most.
fn is_new_game(before: &Grid, after: &Grid) -> bool {
    before.iter().zip(after).filter(|(before, after)| before.is_some() && before != after).count() > 1
}

/// One game: its boards, and the transcript up to its end.
struct Saved<'a> {
    boards: &'a [Printed],
    lines: &'a [&'a str],
}

impl Saved<'_> {
    fn text_after(&self, board: &Printed) -> String {
        self.lines.get(board.last_line()..).unwrap_or_default().join("\n")
    }

    fn judge(&self, options: &Options, findings: &mut Findings) -> Option<Finished> {
        for pair in self.boards.windows(2) {
            findings.judge(&TAKEN_SPOT, overwriting(&pair[0].grid, &pair[1].grid));
        }
        let last = self.boards.last()?;
        let repeated = Card::first_repeat(last.grid.into_iter().flatten());
        let example = || excerpt(&self.lines[..last.last_line().min(self.lines.len())].join("\n"));
        findings.judge(
            &NO_REPEATS,
            repeated.map(|card| Breach {
                message: format!("{card} is on the board twice."),
                example: example(),
                size: 0,
            }),
        );
        let board = Board::new(last.grid, []).ok()?;

        let finished = if board.is_full() {
            self.after_a_full_board(board, options, findings)
        } else {
            self.with_the_last_card(board, options)
        };
        if finished.is_none() && findings.breaches_of(crate::check::Rule::End) == 0 {
            let message = format!("A game stops with {} of the 16 spots filled.", cards_on(&last.grid));
            let advice =
                "Save a game that is played to its end, or let the checker play the program, with --exec.".into();
            findings.give_up(Unread { message, text: excerpt(&self.lines.join("\n")), advice });
        }
        finished
    }

    fn after_a_full_board(&self, board: Board, options: &Options, findings: &mut Findings) -> Option<Finished> {
        let first_full = self.boards.iter().position(|printed| cards_on(&printed.grid) == 16)?;
        let after = self.text_after(&self.boards[first_full]);
        let is_unseen = |card: &Card| {
            !self.lines[..self.boards[first_full].last_line().min(self.lines.len())]
                .iter()
                .any(|line| mentions(line, *card))
        };
        let next = self.reader(options).card_surely_dealt(&after, &board).filter(is_unseen);
        let is_played_on = next.is_some() && (first_full + 1 < self.boards.len() || !scores::is_named_in(&after));
        let message = |next| format!("The grid was full, but the program dealt {next} and asked on.");
        findings.judge(
            &END,
            next.filter(|_| is_played_on).map(|next| Breach {
                message: message(next),
                example: excerpt(&after),
                size: 0,
            }),
        );
        // The score may come before the last board.
        let ending = match first_full.checked_sub(1) {
            _ if scores::is_named_in(&after) => after,
            Some(before) => self.text_after(&self.boards[before]),
            None => self.lines.join("\n"),
        };
        (!is_played_on).then_some(Finished { board, ending, mismatch: None })
    }

    /// Some programs do not print the board again once it is full.
    fn with_the_last_card(&self, board: Board, options: &Options) -> Option<Finished> {
        let free: Vec<_> = Spot::grid().filter(|&spot| board.card(spot).is_none()).collect();
        let (&[spot], after) = (&free[..], self.text_after(self.boards.last()?)) else { return None };
        let reader = self.reader(options);
        let lines: Vec<_> = lines(&after).collect();
        let (index, card) = lines
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, line)| Some((index, reader.card_surely_dealt(line, &board)?)))?;
        let is_new = board.cards().all(|placed| placed != card);
        // Where the question has no line end, the score follows on its line.
        let ending = lines[index..].join("\n");
        let has_score = scores::is_named_in(&ending) || options.score_pattern.is_some();
        (is_new && has_score).then_some(Finished { board: board.with(spot, card).ok()?, ending, mismatch: None })
    }

    /// One that has learnt, from the cards that each board gained, how the program deals.
    fn reader(&self, options: &Options) -> DealReader {
        let mut reader = DealReader::new(options.card_pattern.clone());
        for pair in self.boards.windows(2) {
            let gained = pair[1]
                .grid
                .into_iter()
                .zip(pair[0].grid)
                .find_map(|(after, before)| after.filter(|_| before.is_none()));
            let between = self.lines.get(pair[0].last_line()..pair[1].last_line()).unwrap_or_default().join("\n");
            gained.inspect(|&card| reader.learn_from_first(&between, card));
        }
        reader
    }
}

fn mentions(line: &str, card: Card) -> bool {
    crate::cards::words::words(line).iter().any(|word| word.card() == Some(card))
}

fn overwriting(before: &Grid, after: &Grid) -> Option<Breach> {
    let (spot, (old, new)) = Spot::grid()
        .zip(before.iter().zip(after))
        .find(|(_, (old, new))| old.is_some() && new.is_some() && old != new)?;
    let example = Board::new(*before, []).map(|board| picture(&board)).unwrap_or_default();
    Some(Breach {
        message: format!("Spot {spot} held {}, and the program put {} there.", (*old)?, (*new)?),
        example,
        size: cards_on(before),
    })
}
