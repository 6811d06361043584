//! Playing one game of a solitaire program: here its moves, and in the files beside this its taken spots and its end.

mod ending;
mod shown;
mod taken;

use self::shown::Shown;
use super::acquaintance::{Acquaintance, Discarding};
use super::aim::{Aim, Chooser};
use super::dealing::Mention;
use super::{FREE_SPOT, Finished, MISMATCH_ADVICE, NO_REPEATS};
use crate::cards::Card;
use crate::check::dialogue::{Dialogue, Halt};
use crate::check::ledger::Ledger;
use crate::check::program::{Launcher, State};
use crate::check::{Options, Rule};
use crate::notation::printed_board::boards_in;
use crate::solitaire::{Board, Spot};

/// After this many moves, a refusal is no misunderstanding.
const MOVES_TO_BE_SURE: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    discards: usize,
    /// Every other game does without, so that a fault there cannot hide the rest.
    tries_taken_spots: bool,
}

impl Plan {
    pub(super) const fn for_game(number: usize) -> Self {
        Self { discards: [0, 4, 4, 0, 2, 4][number % 6], tries_taken_spots: number % 2 == 1 }
    }
}

/// The cards that were dealt, and how the game went.
pub(super) fn play(
    launcher: &mut dyn Launcher,
    options: &Options,
    plan: Plan,
    aim: &Aim,
    known: &mut Acquaintance,
    ledger: &mut Ledger,
) -> (Vec<Card>, Result<Finished, Halt>) {
    let (dialogue, dealing, in_hand) = match open(launcher, options, known) {
        Ok(opened) => opened,
        Err(halt) => return (Vec::new(), Err(halt)),
    };
    let (board, dealt, chooser) = (Board::default(), vec![in_hand.card], aim.chooser());
    let shown = if known.reader.is_a_guess(&dealing) { Shown::Unconfirmed(in_hand.card) } else { Shown::Nothing };
    let mut game =
        Game { dialogue, known, ledger, plan, chooser, board, dealt, dealing, in_hand, taken_tries: 0, shown };
    let outcome = game.play().map_err(|halt| game.unless_lost(halt));
    (game.dealt, outcome)
}

fn open<'a>(
    launcher: &'a mut dyn Launcher,
    options: &'a Options,
    known: &Acquaintance,
) -> Result<(Dialogue<'a>, String, Mention), Halt> {
    let first_card = |text: &str| known.reader.card_to_play(text, &Board::default());
    let advise = |text: &str| {
        if text.contains("Choose Bot strategy") {
            return "This looks like the other game: use `blackjack check table`.".into();
        }
        format!("If it asks something before the game, give the answer with --answer. {}", known.reader.advice(text))
    };
    let has_begun = |text: &str| first_card(text).is_some();
    let (dialogue, text) = Dialogue::open(launcher, options, &has_begun, "it has shown no card to play", &advise)?;
    let card = first_card(&text).ok_or(Halt::Abandoned)?;
    Ok((dialogue, text, card))
}

/// Whatever comes of a letter or of a number that is no spot is only noted.
pub(super) fn try_nonsense(launcher: &mut dyn Launcher, options: &Options, known: &Acquaintance, ledger: &mut Ledger) {
    for word in ["z", "21"] {
        let Ok((mut dialogue, _, first)) = open(launcher, options, known) else { return };
        let reply = dialogue.try_nonsense(word, "a spot", ledger).unwrap_or_default();
        if known.reader.card_surely_dealt(&reply, &Board::default()).is_some_and(|next| next != first.card) {
            ledger.note(format!("The program deals another card when it is given `{word}` for a spot."));
        }
    }
}

struct Game<'a> {
    dialogue: Dialogue<'a>,
    known: &'a mut Acquaintance,
    ledger: &'a mut Ledger,
    plan: Plan,
    chooser: Chooser<'a>,
    board: Board,
    dealt: Vec<Card>,
    /// The reply that dealt the card in hand.
    dealing: String,
    in_hand: Mention,
    /// How many times a taken spot has been tried.
    taken_tries: usize,
    shown: Shown,
}

fn on_grid(board: &Board) -> usize {
    Spot::grid().filter_map(|spot| board.card(spot)).count()
}

impl Game<'_> {
    fn play(&mut self) -> Result<Finished, Halt> {
        loop {
            self.known.reader.learn(&self.in_hand);
            self.try_taken_spots()?;
            let (spot, is_useful) = self.chooser.best_spot(&self.board, self.in_hand.card).ok_or(Halt::Abandoned)?;
            let is_last = on_grid(&self.board) == 15;
            // The first cards go on the grid, where the program's board shows whether they were read rightly.
            let may_discard = on_grid(&self.board) >= 2 && self.discards() < self.plan.discards;
            if may_discard && (is_last || !is_useful) && self.discard()? {
                continue;
            }
            if is_last {
                return self.finish(spot);
            }
            self.place(spot)?;
        }
    }

    fn discards(&self) -> usize {
        self.board.cards().count() - on_grid(&self.board)
    }

    fn with_card_on(&self, spot: Spot) -> Board {
        self.board.with(spot, self.in_hand.card).unwrap_or(self.board)
    }

    fn place(&mut self, spot: Spot) -> Result<(), Halt> {
        let (after, reader) = (self.with_card_on(spot), &self.known.reader);
        let reply = self.dialogue.answer(&spot.to_string(), &|text| reader.card_to_play(text, &after).is_some());
        let text = self.text_if_going_on(reply, &after)?;
        self.believe_the_board(&text, spot);

        let (after, card, reader) = (self.with_card_on(spot), self.in_hand.card, &self.known.reader);
        let has_another_card = reader.card_to_play(&text, &after).is_some_and(|next| next.card != card);
        if has_another_card || Shown::in_reply(&text, &after) == Shown::Same {
            return self.go_on(after, text);
        }
        if on_grid(&self.board) >= MOVES_TO_BE_SURE && reader.card_surely_dealt(&text, &self.board) == Some(card) {
            return Err(self.refused(format!("Spot {spot} was free, but the program would not put {card} there.")));
        }
        Err(self.without_a_card(&text))
    }

    /// Where a reply had several new cards, the board that follows shows which of them was dealt.
    fn believe_the_board(&mut self, text: &str, spot: Spot) {
        let shown = boards_in(text).pop().and_then(|printed| printed.grid[spot.index()]);
        if let Some(card) = shown.filter(|card| !self.dealt.contains(card))
            && self.known.reader.correct(&self.dealing, &self.in_hand, card)
        {
            self.in_hand.card = card;
            self.dealt.pop();
            self.dealt.push(card);
        }
    }

    /// Returns false if the program takes no discards.
    fn discard(&mut self) -> Result<bool, Halt> {
        let Some(spot) = self.board.free_discard() else { return Ok(false) };
        let (after, card) = (self.with_card_on(spot), self.in_hand.card);
        while let Some(word) = self.known.discard_word(spot) {
            let (reader, is_a_trial) = (&self.known.reader, !self.known.has_discarded);
            // A refusal may say anything.
            let is_whole =
                |text: &str| reader.card_to_play(text, &after).is_some() || (is_a_trial && !text.trim().is_empty());
            let reply = self.dialogue.answer(&word, &is_whole);
            let is_a_word = matches!(self.known.discarding(), Some(Discarding::Word(_)));
            if is_a_trial && is_a_word && !matches!(reply.state, State::Waiting | State::Stopped) {
                self.known.discard_otherwise(0);
                return Err(Halt::Abandoned);
            }
            let text = self.text_if_going_on(reply, &after)?;
            if self.known.reader.card_to_play(&text, &after).is_some_and(|next| next.card != card) {
                self.known.has_discarded = true;
                return self.go_on(after, text).map(|()| true);
            }
            if self.may_repeat_cards() || !self.known.discard_otherwise(self.discards()) {
                let used = self.discards();
                return Err(
                    self.refused(format!("With {used} of the 4 discards used, the program would not discard {card}."))
                );
            }
        }
        Ok(false)
    }

    /// Takes up the next card, after a move that has made the board `after`.
    fn go_on(&mut self, after: Board, text: String) -> Result<(), Halt> {
        self.ledger.judge(&FREE_SPOT, None);
        self.board = after;
        self.shown.update(&text, &after);
        let next = self.known.reader.card_to_play(&text, &after).ok_or_else(|| self.without_a_card(&text))?;
        if let Some(earlier) = self.dealt.iter().position(|&card| card == next.card) {
            let message =
                format!("{} was dealt as card {}, and again as card {}.", next.card, earlier + 1, self.dealt.len() + 1);
            return Err(self.dialogue.broke(NO_REPEATS, message));
        }
        self.dealt.push(next.card);
        (self.dealing, self.in_hand) = (text, next);
        Ok(())
    }

    /// The same card twice running then looks just like a move that is refused.
    fn may_repeat_cards(&self) -> bool {
        self.ledger.breaches_of(Rule::Deck) > 0
    }

    fn refused(&self, message: String) -> Halt {
        if self.may_repeat_cards() { Halt::Abandoned } else { self.dialogue.broke(FREE_SPOT, message) }
    }

    fn without_a_card(&self, text: &str) -> Halt {
        if self.may_repeat_cards() {
            return Halt::Abandoned;
        }
        let first =
            if self.dealt.len() == 1 { "If the game had not begun, answer its question with --answer. " } else { "" };
        let advice = format!("{first}{}", self.known.reader.advice(text));
        self.dialogue.unread("The program waits for an answer, but has shown no new card.".into(), &advice)
    }

    /// A program whose board differs from ours may have been misread, so it is not blamed for what follows from the cards.
    fn unless_lost(&self, halt: Halt) -> Halt {
        match (&halt, self.shown.doubt()) {
            (Halt::Broke(demand, _), Some(doubt)) if !matches!(demand.rule, Rule::Crash | Rule::Timeout) => {
                self.dialogue.unread(doubt, MISMATCH_ADVICE)
            }
            _ => halt,
        }
    }
}
