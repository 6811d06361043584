//! Trying spots that are taken.

use super::shown::Shown;
use super::{Game, on_grid};
use crate::check::Rule;
use crate::check::dialogue::Halt;
use crate::check::program::State;
use crate::check::solitaire::TAKEN_SPOT;
use crate::solitaire::Spot;

/// Two spots, each twice running, since a program may check with `if` where it needs `while`.
const TRIES_A_GAME: usize = 4;
/// Games that end at a taken spot show no score, and silence there is slow to be sure of.
const MOST_BAD_REFUSALS: usize = 3;

impl Game<'_> {
    pub(super) fn try_taken_spots(&mut self) -> Result<(), Halt> {
        let bad_refusals = self.ledger.breaches_of(Rule::TakenSpot) + self.known.silent_refusals;
        if !self.plan.tries_taken_spots || bad_refusals >= MOST_BAD_REFUSALS || on_grid(&self.board) < 2 {
            return Ok(());
        }
        let tries = self.known.tries_by_spot;
        let is_due = |&spot: &Spot| self.board.card(spot).is_some() && Some(&tries[spot.index()]) == tries.iter().min();
        if let Some(spot) = Spot::grid().find(is_due).filter(|_| self.taken_tries < TRIES_A_GAME) {
            self.known.tries_by_spot[spot.index()] += 1;
            for again in ["", " for the second time running"] {
                self.try_taken(&spot.to_string(), &format!("Spot {spot} was taken. When it was named{again}"))?;
            }
        }
        // Many programs only count their discards, so a discard spot is named twice only once all four are used.
        let is_time = self.discards() == 4 && on_grid(&self.board) == 15;
        let spot = Spot::discards().nth(self.known.fifth_discards % 4).filter(|_| is_time);
        if let Some(word) = spot.and_then(|spot| self.known.discard_word(spot)) {
            self.known.fifth_discards += 1;
            self.try_taken(&word, "All four discard spots were taken. When a fifth discard was tried")?;
        }
        Ok(())
    }

    fn try_taken(&mut self, word: &str, occasion: &str) -> Result<(), Halt> {
        self.taken_tries += 1;
        let (reply, card) = (self.dialogue.answer(word, &|text| !text.trim().is_empty()), self.in_hand.card);
        let broke = |deed: String| self.dialogue.broke(TAKEN_SPOT, format!("{occasion}, the program {deed}."));
        if let State::Exited(exit) = &reply.state {
            return Err(broke(format!("ended ({})", exit.status)));
        }
        let text = self.dialogue.text_if_waiting(reply)?;
        if let (Shown::Same, Shown::Other(spot, Some(new), Some(old))) =
            (&self.shown, Shown::in_reply(&text, &self.board))
        {
            return Err(broke(format!("replaced {old} with {new} on spot {spot}")));
        }
        let with_card = self.board.free_discard().map_or(self.board, |spot| self.with_card_on(spot));
        if let Some(next) =
            self.known.reader.card_surely_dealt(&text, &with_card).filter(|next| !self.dealt.contains(next))
        {
            return Err(broke(format!("went on to {next}, and did not ask for {card} again")));
        }
        if text.trim().is_empty() {
            self.known.silent_refusals += 1;
            self.ledger.note("The program refuses a taken spot without a word. It should say what is wrong.");
        }
        self.ledger.judge(&TAKEN_SPOT, None);
        Ok(())
    }
}
