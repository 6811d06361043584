//! Checking that a game ends when its grid is full, and no sooner or later.

use super::{GameInPlay, cards_on_grid};
use crate::check::program::{ProgramExit, ProgramReply, ProgramState};
use crate::check::report::Rule;
use crate::check::solitaire::final_score::mentions_a_score;
use crate::check::solitaire::{DISCARD_SPOTS, ENDS_WHEN_GRID_IS_FULL, FinishedGame, GRID_SPOTS, TAKEN_SPOT_IS_REFUSED};
use crate::check::stopping::EarlyEnd;
use crate::solitaire::{Board, Spot};
use crate::wording::count;

impl GameInPlay<'_> {
    /// The text of the reply to a move that leaves the grid of `after` unfilled. The game ends early unless the program
    /// now waits for an answer.
    pub(super) fn expect_game_to_go_on(&self, reply: ProgramReply, after: &Board) -> Result<String, EarlyEnd> {
        match &reply.state {
            ProgramState::Exited(exit) => Err(self.explain_early_exit(exit, after)),
            _ => self.dialogue.expect_waiting(reply),
        }
    }

    /// Decides which requirement a program broke by exiting before the grid of `board` was full. A program that counts
    /// discards or refused tries as moves stops early, and may then crash in scoring a grid that is not full.
    fn explain_early_exit(&self, exit: &ProgramExit, board: &Board) -> EarlyEnd {
        let all_cards = board.cards().count();
        let grid_cards = cards_on_grid(board);
        let tries = self.tries_in_this_game;
        let may_count_discards = all_cards == GRID_SPOTS;
        let may_count_tries = tries > 0 && (grid_cards + tries == GRID_SPOTS || all_cards + tries == GRID_SPOTS);
        // The tries are not blamed if an earlier game ended in the same way for another reason.
        let is_due_to_tries = if exit.is_success {
            tries > 0 && self.tally.violation_count(Rule::End) == 0
        } else {
            may_count_tries && self.tally.violation_count(Rule::Crash) == 0
        };

        let ended =
            format!("The program ended ({}) with {} on the grid.", exit.status, count(grid_cards as u64, "card"));
        if may_count_discards && may_count_tries {
            // The games that have only discards or only tries will show which mistake it is.
            EarlyEnd::Abandoned
        } else if may_count_discards {
            let message = format!("{ended} That was the 16th card dealt, but discards do not count.");
            self.dialogue.end_with_violation(ENDS_WHEN_GRID_IS_FULL, message)
        } else if is_due_to_tries {
            let message = format!("{ended} It seems to count a try at a taken spot as a move.");
            self.dialogue.end_with_violation(TAKEN_SPOT_IS_REFUSED, message)
        } else if exit.is_success && !self.dialogue.last_answer_was_first_guess() {
            self.dialogue.end_with_violation(ENDS_WHEN_GRID_IS_FULL, ended)
        } else {
            self.dialogue.end_after_early_exit(exit)
        }
    }

    /// Puts the card in hand on `spot`, the last free spot of the grid, and checks that the program then ends the game.
    pub(super) fn place_last_card(&mut self, spot: Spot) -> Result<FinishedGame, EarlyEnd> {
        let board = self.board_with_card_on(spot);
        let reader = &self.wording.card_reader;
        let new_card_in = |text: &str| reader.card_surely_dealt(text, &board).filter(|card| !self.dealt.contains(card));
        let is_complete = |text: &str| new_card_in(text).is_some() || mentions_a_score(text);
        let reply = self.dialogue.answer(&spot.to_string(), &is_complete);
        self.board_comparison.update(&reply.text, &board);
        if reply.state == ProgramState::Waiting
            && let Some(card) = new_card_in(&reply.text)
        {
            let left = count((DISCARD_SPOTS - self.discards_made()) as u64, "discard");
            let message = format!("The grid was full, with {left} left, but the program dealt {card} and asked on.");
            return Err(self.dialogue.end_with_violation(ENDS_WHEN_GRID_IS_FULL, message));
        }
        let has_score = mentions_a_score(&reply.text);
        let ending = self.dialogue.expect_game_over(reply, has_score, self.tally)?;
        Ok(FinishedGame::new(board, &ending, self.board_comparison.doubt()))
    }
}
