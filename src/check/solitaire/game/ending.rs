//! The end of a game, at the right moment or a wrong one.

use super::{Game, on_grid};
use crate::check::Rule;
use crate::check::dialogue::Halt;
use crate::check::program::{Exit, Reply, State};
use crate::check::solitaire::{END, Finished, TAKEN_SPOT, final_score};
use crate::solitaire::{Board, Spot};
use crate::wording::count;

impl Game<'_> {
    /// The text of a reply to a move that does not fill the grid, and makes the board `after`.
    pub(super) fn text_if_going_on(&self, reply: Reply, after: &Board) -> Result<String, Halt> {
        match &reply.state {
            State::Exited(exit) => Err(self.ended_early(exit, after)),
            _ => self.dialogue.text_if_waiting(reply),
        }
    }

    /// A program that counts the wrong things stops early, and may then crash in scoring a grid that is not full.
    fn ended_early(&self, exit: &Exit, after: &Board) -> Halt {
        let (cards, on_grid) = (after.cards().count(), on_grid(after));
        let fits_discards = cards == 16;
        let fits_tries =
            self.taken_tries > 0 && [on_grid, cards].into_iter().any(|moves| moves + self.taken_tries == 16);
        let has_done_so_before = self.ledger.breaches_of(if exit.is_clean { Rule::End } else { Rule::Crash }) > 0;
        let is_due_to_tries = !has_done_so_before && if exit.is_clean { self.taken_tries > 0 } else { fits_tries };

        let ended = format!("The program ended ({}) with {} on the grid.", exit.status, count(on_grid as u64, "card"));
        if fits_discards && fits_tries {
            // The games that have only one of the two will tell.
            Halt::Abandoned
        } else if fits_discards {
            self.dialogue.broke(END, format!("{ended} That was the 16th card dealt, but discards do not count."))
        } else if is_due_to_tries {
            self.dialogue.broke(TAKEN_SPOT, format!("{ended} It seems to count a try at a taken spot as a move."))
        } else if exit.is_clean && !self.dialogue.has_just_guessed() {
            self.dialogue.broke(END, ended)
        } else {
            self.dialogue.ended_too_soon(exit)
        }
    }

    /// Fills the last `spot`.
    pub(super) fn finish(&mut self, spot: Spot) -> Result<Finished, Halt> {
        let (board, reader) = (self.with_card_on(spot), &self.known.reader);
        let next_card = |text: &str| reader.card_surely_dealt(text, &board).filter(|next| !self.dealt.contains(next));
        let is_whole = |text: &str| next_card(text).is_some() || final_score::is_named_in(text);
        let reply = self.dialogue.answer(&spot.to_string(), &is_whole);
        self.shown.update(&reply.text, &board);
        if let Some(next) = next_card(&reply.text).filter(|_| reply.state == State::Waiting) {
            let left = count(4 - self.discards() as u64, "discard");
            return Err(self.dialogue.broke(
                END,
                format!("The grid was full, with {left} left, but the program dealt {next} and asked on."),
            ));
        }
        let has_score = final_score::is_named_in(&reply.text);
        let ending = self.dialogue.text_of_ending(reply, has_score, self.ledger)?;
        Ok(Finished::new(board, &ending, self.shown.doubt()))
    }
}
