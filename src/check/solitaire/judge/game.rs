//! Judging one game's log: its moves one by one, and then how it ended.

use super::board::BoardFindings;
use super::scoring::FinishedGame;
use super::taken_spots::FREE_SPOT_IS_ACCEPTED;
use super::{DISCARD_SPOTS, NO_REPEATED_CARDS, SolitaireJudge};
use crate::cards::Card;
use crate::check::dialogue::{WAITS_AFTER_THE_GAME, has_uncaught_error, note_on_failing_exit};
use crate::check::program::{ProgramExit, ProgramState};
use crate::check::report::{Rule, RuleFault};
use crate::check::solitaire::play::game::{GameEnd, GameLog, Move, Step};
use crate::check::solitaire::read::final_score::Ending;
use crate::check::stopping::{EarlyEnd, record_game_end};
use crate::check::tally::{Requirement, Violation};
use crate::notation::printed_board::find_boards;
use crate::solitaire::{Board, GRID_SPOTS};
use crate::wording::count;

pub(in crate::check) const ENDS_WHEN_GRID_IS_FULL: Requirement = Requirement::new(
    Rule::End,
    "game",
    "The game ends the moment the 16th grid spot is filled, whether or not discards are left.",
);
const CARD_IS_SHOWN: Requirement =
    Requirement::new(Rule::Deck, RuleFault::WHOLE_PROGRAM, "Each card is shown before the player names its spot.");

/// This many runs with the very same output cannot have dealt a card that the checker merely failed to read.
const RUNS_TO_BE_SURE_OF_NO_CARD: usize = 5;

fn grid_count(board: &Board) -> usize {
    GRID_SPOTS - board.free_grid_spots().count()
}

fn discard_count(board: &Board) -> usize {
    DISCARD_SPOTS - board.free_discards().count()
}

impl SolitaireJudge {
    pub(in crate::check) fn judge_game(&mut self, log: &GameLog<'_>) {
        self.games += 1;
        self.deals.add(&log.dealt);
        self.has_played_past_16th_card |= log.dealt.len() > GRID_SPOTS;
        self.usual_lines.learn(log);
        let board = log.steps.last().map_or(Board::default(), |step| step.board);
        let is_after_try = log.steps.iter().any(|step| matches!(step.action, Move::TryTaken(_)));
        let failed_a_try = self.taken_spots.judge_tries(log, &self.usual_lines, &self.wording, &mut self.tally);
        self.judge_cards(log, is_after_try);

        let boards = self.boards.judge_game(log, &mut self.tally);
        for (requirement, violation, is_after_try) in boards.violations.iter().cloned() {
            self.taken_spots.record(requirement, violation, is_after_try, &mut self.tally);
        }

        let finished_before = self.finished.len();
        let early_end = match log.steps.last() {
            _ if failed_a_try => None,
            Some(last) if board.is_full() && log.end != GameEnd::Refused => {
                self.judge_ending(log, last, &boards, is_after_try)
            }
            last => self.judge_early_end(log, last),
        };
        self.record_end(early_end, &boards, is_after_try);
        if self.finished.len() > finished_before {
            self.games_by_discards[discard_count(&board)].finished += 1;
        } else if !is_after_try {
            self.count_unfinished_game(&log.end, discard_count(&board));
        }
    }

    /// Records why a game ended early, or that it did not. Some reasons wait until all the games have been played.
    fn record_end(&mut self, early_end: Option<EarlyEnd>, boards: &BoardFindings, is_after_try: bool) {
        match early_end {
            // Once the program's board differs from the right one, its game is another game.
            Some(EarlyEnd::Violated(requirement, _)) if boards.has_wrong_card && requirement.rule != Rule::Timeout => {}
            Some(EarlyEnd::Violated(requirement, violation)) if requirement == FREE_SPOT_IS_ACCEPTED => {
                self.refusals.push(*violation);
            }
            Some(EarlyEnd::Violated(requirement, violation)) if is_after_try => {
                self.taken_spots.record(requirement, *violation, true, &mut self.tally);
            }
            early_end => record_game_end(early_end, &mut self.tally),
        }
    }

    fn count_unfinished_game(&mut self, end: &GameEnd, discards: usize) {
        // If a discard was refused, every larger number of discards would fail as well.
        let most_discards = if *end == GameEnd::Refused && discards > 0 { DISCARD_SPOTS } else { discards };
        for counts in &mut self.games_by_discards[discards..=most_discards] {
            counts.unfinished += 1;
        }
    }

    fn judge_cards(&mut self, log: &GameLog<'_>, is_after_try: bool) {
        let Some(card) = Card::first_repeat(log.dealt.iter().copied()) else {
            if log.dealt.len() > 1 {
                self.tally.record_obeyed(&NO_REPEATED_CARDS);
            }
            return;
        };
        let places: Vec<_> =
            (1..).zip(&log.dealt).filter(|&(_, &other)| other == card).map(|(place, _)| place).collect();
        let message = format!("{card} was dealt as card {}, and again as card {}.", places[0], places[1]);
        let cards: Vec<_> = log.dealt[..places[1]].iter().map(Card::to_string).collect();
        let violation = Violation::new(message, vec![cards.join(" ")], places[1]);
        self.taken_spots.record(NO_REPEATED_CARDS, violation, is_after_try, &mut self.tally);
    }

    /// Judges what the program did after the `last` move, which filled the grid. The score is judged later.
    fn judge_ending(
        &mut self,
        log: &GameLog<'_>,
        last: &Step,
        boards: &BoardFindings,
        is_after_try: bool,
    ) -> Option<EarlyEnd> {
        let mut ending = Ending::read(&last.reply.text, discard_count(&last.board));
        ending.mark_running_numbers(|line| self.usual_lines.has_line(line));
        let mut early_end = None;
        match &log.end {
            GameEnd::Ended(ProgramState::Exited(exit)) if exit.is_success => {}
            GameEnd::Ended(ProgramState::Exited(exit)) if ending.mentions_a_score() => {
                if has_uncaught_error(&last.reply.text) {
                    early_end = log.dialogue.early_end(&ProgramState::Exited(exit.clone()));
                } else {
                    self.tally.add_note(note_on_failing_exit(exit));
                }
            }
            GameEnd::Ended(state) => return log.dialogue.early_end(state),
            GameEnd::Waits => self.tally.add_note(WAITS_AFTER_THE_GAME),
            _ => {
                let left = count((DISCARD_SPOTS - discard_count(&last.board)) as u64, "discard");
                let message = format!("The grid was full, with {left} left, but the program asked for another move.");
                return Some(log.dialogue.end_with_violation(ENDS_WHEN_GRID_IS_FULL, message));
            }
        }
        self.tally.record_obeyed(&ENDS_WHEN_GRID_IS_FULL);
        self.finished.add(FinishedGame {
            board: last.board,
            shown_board: boards.last_wrong_board,
            ending,
            is_after_try,
            is_whole: early_end.is_none(),
            may_have_more: log.end == GameEnd::Waits,
        });
        early_end
    }

    /// How a game counts that stopped before its grid was full. It has no `last` move if it stopped at its start.
    fn judge_early_end(&mut self, log: &GameLog<'_>, last: Option<&Step>) -> Option<EarlyEnd> {
        let dialogue = &log.dialogue;
        match (&log.end, last) {
            (GameEnd::Ended(ProgramState::Exited(_)), None)
                if dialogue.has_answered() && !self.wording.leads_to_a_card =>
            {
                let message = "The program ended after a question that comes before the game.".into();
                Some(dialogue.end_as_unread(message, "Give the answer with --answer."))
            }
            (GameEnd::Ended(ProgramState::Exited(exit)), _) => self.explain_early_exit(log, exit, last),
            (GameEnd::Ended(state), _) => dialogue.early_end(state),
            (GameEnd::Refused, Some(Step { action: Move::Place(spot), card, .. })) => {
                let message = format!("Spot {spot} was free, but the program would not put {card} there.");
                Some(dialogue.end_with_violation(FREE_SPOT_IS_ACCEPTED, message))
            }
            (GameEnd::Refused, Some(Step { card, board, .. })) => {
                let message = match discard_count(board).saturating_sub(1) {
                    0 => format!("The program would not discard {card}. If it takes a word for that, use --discard."),
                    used => format!("With {used} of the 4 discards used, the program would not discard {card}."),
                };
                Some(dialogue.end_with_violation(FREE_SPOT_IS_ACCEPTED, message))
            }
            (GameEnd::Stuck, Some(_)) => {
                let message = "The program keeps asking a question that the checker cannot answer.".into();
                Some(dialogue.end_as_unread(message, "The handout has only one question, which asks for a spot."))
            }
            (_, Some(step)) => {
                let advice = self.wording.card_reader.advice_for_missing_card(&step.reply.text);
                Some(dialogue.end_as_unread("The program asks for a move, but shows no card.".into(), &advice))
            }
            (_, None) => self.judge_start_without_card(log),
        }
    }

    /// How a game counts in which the program waits for an answer, and no card to play has been found.
    fn judge_start_without_card(&mut self, log: &GameLog<'_>) -> Option<EarlyEnd> {
        let text = log.dialogue.transcript();
        let is_like_earlier_runs = self.cardless_runs.iter().all(|earlier| earlier == text);
        if is_like_earlier_runs && !find_boards(text).is_empty() {
            self.cardless_runs.push(text.into());
            let message = "The program shows its board, but deals no card: it prints the same in every run.".into();
            let is_sure = self.cardless_runs.len() >= RUNS_TO_BE_SURE_OF_NO_CARD;
            return is_sure.then(|| log.dialogue.end_with_violation(CARD_IS_SHOWN, message));
        }
        let card_advice = self.wording.card_reader.advice_for_missing_card(text);
        let advice = format!("If it asks something before the game, give the answer with --answer. {card_advice}");
        Some(log.dialogue.end_as_unread("The program waits for an answer, but has shown no card.".into(), &advice))
    }

    /// Decides which rule a program broke by exiting after its `last` move, before the grid was full. A program that
    /// counts discards as moves stops early, and may then crash in scoring a grid that is not full.
    fn explain_early_exit(&mut self, log: &GameLog<'_>, exit: &ProgramExit, last: Option<&Step>) -> Option<EarlyEnd> {
        let board = last.map_or(Board::default(), |step| step.board);
        let on_grid = count(grid_count(&board) as u64, "card");
        let mut message = format!("The program ended ({}) with {on_grid} on the grid.", exit.status);
        let is_after_16th_card = board.cards().count() == GRID_SPOTS;
        if is_after_16th_card {
            message += " That was the 16th card dealt, but discards do not count.";
        }
        if exit.is_success {
            Some(log.dialogue.end_with_violation(ENDS_WHEN_GRID_IS_FULL, message))
        } else if is_after_16th_card && !self.has_played_past_16th_card {
            self.crashes_after_16th_card.push(log.dialogue.violation(message));
            None
        } else {
            log.dialogue.early_end(&ProgramState::Exited(exit.clone()))
        }
    }
}
