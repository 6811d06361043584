//! Checking that a program refuses a spot that is taken, and a fifth discard.

use super::board_comparison::BoardComparison;
use super::{CARDS_PLACED_FIRST, GameInPlay, cards_on_grid};
use crate::check::program::ProgramState;
use crate::check::report::Rule;
use crate::check::solitaire::{DISCARD_SPOTS, GRID_SPOTS, TAKEN_SPOT_IS_REFUSED};
use crate::check::stopping::EarlyEnd;
use crate::check::text::is_not_blank;
use crate::solitaire::Spot;

/// A game tries two taken spots, each twice in a row, since a program may check with `if` where it needs `while`.
const MAX_GRID_TRIES_PER_GAME: usize = 4;
/// After this many wrong or silent refusals no more taken spots are tried. A game that ends at a taken spot shows no
/// score, and it takes long to be sure that a program is silent.
const MAX_BAD_REFUSALS: usize = 3;

/// The taken spots that have been tried in all the games of one program.
#[derive(Default)]
pub(in crate::check::solitaire) struct TakenSpotTries {
    /// How often each grid spot has been chosen for a try while it was taken.
    by_grid_spot: [usize; GRID_SPOTS],
    fifth_discards: usize,
    /// How often the program refused a taken spot without printing anything.
    silent_refusals: usize,
}

impl TakenSpotTries {
    /// The names of the kinds of try that were never made, for the report.
    pub(in crate::check::solitaire) fn unseen(&self) -> Vec<String> {
        let mut unseen = Vec::new();
        if self.by_grid_spot == [0; GRID_SPOTS] {
            unseen.push("a taken spot".into());
        }
        if self.fifth_discards == 0 {
            unseen.push("a fifth discard".into());
        }
        unseen
    }

    /// Whether no other grid spot has been tried less often than `spot`.
    fn is_least_tried(&self, spot: Spot) -> bool {
        self.by_grid_spot.iter().all(|&tries| tries >= self.by_grid_spot[spot.index()])
    }
}

impl GameInPlay<'_> {
    /// Before a move, tries a taken grid spot and a fifth discard, if the game's plan and the board allow them.
    pub(super) fn try_taken_spots(&mut self) -> Result<(), EarlyEnd> {
        let bad_refusals = self.tally.violation_count(Rule::TakenSpot) + self.tries_in_all_games.silent_refusals;
        let is_too_early = cards_on_grid(&self.board) < CARDS_PLACED_FIRST;
        if !self.plan.tries_taken_spots || bad_refusals >= MAX_BAD_REFUSALS || is_too_early {
            return Ok(());
        }
        self.try_taken_grid_spot()?;
        self.try_fifth_discard()
    }

    /// Names a taken grid spot twice in a row, if one of the least tried spots is taken and this game has tries left.
    fn try_taken_grid_spot(&mut self) -> Result<(), EarlyEnd> {
        if self.tries_in_this_game >= MAX_GRID_TRIES_PER_GAME {
            return Ok(());
        }
        let is_due = |&spot: &Spot| self.board.card(spot).is_some() && self.tries_in_all_games.is_least_tried(spot);
        let Some(spot) = Spot::grid().find(is_due) else { return Ok(()) };
        self.tries_in_all_games.by_grid_spot[spot.index()] += 1;
        for again in ["", " for the second time running"] {
            self.expect_refusal(&spot.to_string(), &format!("Spot {spot} was taken. When it was named{again}"))?;
        }
        Ok(())
    }

    /// Tries one more discard just before the last move, if all four discards are used. Many programs only count their
    /// discards, so a taken discard spot is not tried any sooner.
    fn try_fifth_discard(&mut self) -> Result<(), EarlyEnd> {
        if self.discards_made() != DISCARD_SPOTS || !self.has_one_grid_spot_left() {
            return Ok(());
        }
        let spot = Spot::discards().nth(self.tries_in_all_games.fifth_discards % DISCARD_SPOTS);
        let Some(answer) = spot.and_then(|spot| self.wording.discard_answer(spot)) else { return Ok(()) };
        self.tries_in_all_games.fifth_discards += 1;
        self.expect_refusal(&answer, "All four discard spots were taken. When a fifth discard was tried")
    }

    /// Types an `answer` that names a taken spot. It is a violation if the program exits, overwrites a card or deals a
    /// new card. The violation's message starts with `situation`.
    fn expect_refusal(&mut self, answer: &str, situation: &str) -> Result<(), EarlyEnd> {
        self.tries_in_this_game += 1;
        let reply = self.dialogue.answer(answer, &is_not_blank);
        let violation = |reaction: String| {
            self.dialogue.end_with_violation(TAKEN_SPOT_IS_REFUSED, format!("{situation}, the program {reaction}."))
        };
        if let ProgramState::Exited(exit) = &reply.state {
            return Err(violation(format!("ended ({})", exit.status)));
        }
        let text = self.dialogue.expect_waiting(reply)?;
        if self.board_comparison == BoardComparison::Same
            && let BoardComparison::Different { spot, printed: Some(new), expected: Some(old) } =
                BoardComparison::of_reply(&text, &self.board)
        {
            return Err(violation(format!("replaced {old} with {new} on spot {spot}")));
        }
        // With the card in hand on the board, the reader prefers a new card to that one if the reply names both.
        let board = self.board.free_discard().map_or(self.board, |spot| self.board_with_card_on(spot));
        if let Some(next) = self.wording.card_reader.card_surely_dealt(&text, &board)
            && !self.dealt.contains(&next)
        {
            return Err(violation(format!("went on to {next}, and did not ask for {} again", self.in_hand.card)));
        }
        if text.trim().is_empty() {
            self.tries_in_all_games.silent_refusals += 1;
            self.tally.add_note("The program refuses a taken spot without a word. It should say what is wrong.");
        }
        self.tally.record_obeyed(&TAKEN_SPOT_IS_REFUSED);
        Ok(())
    }
}
