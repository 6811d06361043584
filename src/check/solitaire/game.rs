//! Playing one game of a solitaire program.

use super::aim::{Aim, Chooser};
use super::dealing::{DealReader, Mention};
use super::{END, FREE_SPOT, Finished, NO_REPEATS, TAKEN_SPOT, scores};
use crate::cards::Card;
use crate::check::dialogue::{Dialogue, Halt};
use crate::check::findings::{Findings, unseen};
use crate::check::program::{Exit, Launcher, Reply, State};
use crate::check::{Options, Rule};
use crate::play::wording::count;
use crate::solitaire::rows::boards_in;
use crate::solitaire::{Board, Spot};

const NO_CARD: (&str, &str) = (
    "it has shown no card to play",
    "If it asks something before the game, give the answer with --answer. If a card is there, point at it with --card-pattern.",
);
const CARD_ADVICE: &str = "Point at the card to play with --card-pattern, as in --card-pattern \"You drew (\\S+)\".";

/// What programs that do not take 17 to 20 take instead.
const DISCARD_WORDS: [&str; 3] = ["17", "discard", "d"];
/// Each is tried twice running, since a program may check with `if` where it needs `while`.
const TAKEN_SPOTS_A_GAME: usize = 2;
/// Games that end at a taken spot show no score, and silence there is slow to be sure of.
const MOST_BAD_REFUSALS: usize = 3;
/// After this many moves on a board that agrees with ours, a refusal is no misunderstanding.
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

/// What earlier games have shown of the program.
pub(super) struct Acquaintance {
    deals: DealReader,
    /// The ways of discarding that it has not refused, with the next to try last. `None` is a spot from 17 to 20.
    discard_words: Vec<Option<String>>,
    tries_by_spot: [usize; 16],
    fifth_discards: usize,
    silent_refusals: usize,
}

impl Acquaintance {
    pub(super) fn new(options: &Options) -> Self {
        let usual = || DISCARD_WORDS.iter().rev().map(|&word| Some(word.into())).chain([None]).collect();
        Self {
            deals: DealReader::new(options.card_pattern.clone()),
            discard_words: options.discard_word.clone().map_or_else(usual, |word| vec![Some(word)]),
            tries_by_spot: [0; 16],
            fifth_discards: 0,
            silent_refusals: 0,
        }
    }

    pub(super) fn unseen(&self) -> Vec<String> {
        unseen([("a taken spot", self.tries_by_spot == [0; 16]), ("a fifth discard", self.fifth_discards == 0)])
    }

    fn discard_word(&self, spot: Spot) -> Option<String> {
        Some(self.discard_words.last()?.clone().unwrap_or(spot.to_string()))
    }
}

/// The cards that were dealt, and how the game went.
pub(super) fn play(
    launcher: &mut dyn Launcher,
    options: &Options,
    plan: Plan,
    aim: &Aim,
    known: &mut Acquaintance,
    findings: &mut Findings,
) -> (Vec<Card>, Result<Finished, Halt>) {
    let (dialogue, question, in_hand) = match open(launcher, options, known) {
        Ok(opened) => opened,
        Err(halt) => return (Vec::new(), Err(halt)),
    };
    let (board, dealt, chooser) = (Board::default(), vec![in_hand.card], aim.chooser());
    let mut game = Game {
        dialogue,
        known,
        findings,
        plan,
        chooser,
        board,
        dealt,
        question,
        in_hand,
        refusals: 0,
        shown: Shown::Nothing,
    };
    let outcome = game.play().map_err(|halt| game.unless_lost(halt));
    (game.dealt, outcome)
}

fn open<'a>(
    launcher: &'a mut dyn Launcher,
    options: &'a Options,
    known: &Acquaintance,
) -> Result<(Dialogue<'a>, String, Mention), Halt> {
    let first_card = |text: &str| known.deals.card_to_play(text, &Board::default());
    let (dialogue, question) = Dialogue::open(launcher, options, &|text| first_card(text).is_some(), NO_CARD)?;
    let card = first_card(&question).ok_or(Halt::Abandoned)?;
    Ok((dialogue, question, card))
}

/// Whatever comes of a letter or of a number that is no spot is only noted.
pub(super) fn try_nonsense(
    launcher: &mut dyn Launcher,
    options: &Options,
    known: &Acquaintance,
    findings: &mut Findings,
) {
    for word in ["z", "21"] {
        let Ok((mut dialogue, _, first)) = open(launcher, options, known) else { return };
        let reply = dialogue.try_nonsense(word, "a spot", findings).unwrap_or_default();
        if known.deals.card_surely_dealt(&reply, &Board::default()).is_some_and(|next| next != first.card) {
            findings.note(format!("The program deals another card when it is given `{word}` for a spot."));
        }
    }
}

/// How the last board that the program printed compares with ours.
enum Shown {
    Nothing,
    Same,
    /// In words.
    Other(String),
}

impl Shown {
    fn in_reply(text: &str, board: &Board) -> Self {
        let Some(printed) = boards_in(text).pop() else { return Self::Nothing };
        let name = |card: Option<Card>| card.map_or("nothing".into(), |card| card.to_string());
        match Spot::grid().zip(printed.grid).find(|&(spot, card)| card != board.card(spot)) {
            Some((spot, card)) => Self::Other(format!(
                "The program's board has {} on spot {spot}, which should hold {}.",
                name(card),
                name(board.card(spot))
            )),
            None => Self::Same,
        }
    }
}

struct Game<'a> {
    dialogue: Dialogue<'a>,
    known: &'a mut Acquaintance,
    findings: &'a mut Findings,
    plan: Plan,
    chooser: Chooser<'a>,
    board: Board,
    dealt: Vec<Card>,
    /// The reply that dealt the card in hand.
    question: String,
    in_hand: Mention,
    /// How many taken spots have been tried.
    refusals: usize,
    shown: Shown,
}

impl Game<'_> {
    fn play(&mut self) -> Result<Finished, Halt> {
        loop {
            self.known.deals.learn(&self.in_hand);
            self.try_taken_spots()?;
            let (spot, is_useful) = self.chooser.best_spot(&self.board, self.in_hand.card).ok_or(Halt::Abandoned)?;
            let is_last = self.on_grid() == 15;
            // The first cards go on the grid, where the program's board shows whether they were read rightly.
            let may_discard = self.on_grid() >= 2 && self.discards() < self.plan.discards;
            if may_discard && (is_last || !is_useful) && self.discard()? {
                continue;
            }
            if is_last {
                return self.finish(spot);
            }
            self.place(spot)?;
        }
    }

    fn on_grid(&self) -> usize {
        Spot::grid().filter_map(|spot| self.board.card(spot)).count()
    }

    fn discards(&self) -> usize {
        self.board.cards().count() - self.on_grid()
    }

    fn with_card_on(&self, spot: Spot) -> Board {
        self.board.with(spot, self.in_hand.card).unwrap_or(self.board)
    }

    fn place(&mut self, spot: Spot) -> Result<(), Halt> {
        let (after, deals) = (self.with_card_on(spot), &self.known.deals);
        let reply = self.dialogue.answer(&spot.to_string(), &|text| deals.card_to_play(text, &after).is_some());
        let text = self.question(reply, &after)?;
        self.believe_the_board(&text, spot);
        let after = self.with_card_on(spot);
        let next = self.known.deals.card_to_play(&text, &after).filter(|next| next.card != self.in_hand.card);
        if next.is_none() && !matches!(Shown::in_reply(&text, &after), Shown::Same) {
            return Err(self.refused(spot, self.on_grid() >= MOVES_TO_BE_SURE && self.is_asked_again(&text)));
        }
        self.go_on(after, text)
    }

    /// Where a reply had several new cards, the board that follows shows which of them was dealt.
    fn believe_the_board(&mut self, text: &str, spot: Spot) {
        let shown = boards_in(text).pop().and_then(|printed| printed.grid[spot.index()]);
        if let Some(card) = shown.filter(|card| !self.dealt.contains(card))
            && self.known.deals.correct(&self.question, &self.in_hand, card)
        {
            self.in_hand.card = card;
            self.dealt.pop();
            self.dealt.push(card);
        }
    }

    fn is_asked_again(&self, text: &str) -> bool {
        self.known.deals.card_surely_dealt(text, &self.board) == Some(self.in_hand.card)
    }

    fn refused(&self, spot: Spot, is_sure: bool) -> Halt {
        let card = self.in_hand.card;
        if self.findings.breaches_of(Rule::Deck) > 0 {
            // It may have dealt the same card twice running.
            return Halt::Abandoned;
        } else if is_sure {
            return self
                .dialogue
                .broke(FREE_SPOT, format!("Spot {spot} was free, but the program would not put {card} there."));
        }
        self.dialogue
            .unread(format!("After {card} was played on spot {spot}, the program showed no new card."), CARD_ADVICE)
    }

    /// Takes up the next card, after a move that has made the board `after`.
    fn go_on(&mut self, after: Board, text: String) -> Result<(), Halt> {
        self.findings.judge(&FREE_SPOT, None);
        self.board = after;
        self.compare_boards(&text);
        let Some(next) = self.known.deals.card_to_play(&text, &self.board) else {
            return Err(self
                .dialogue
                .unread("The program waits for an answer, but has shown no new card.".into(), CARD_ADVICE));
        };
        if let Some(earlier) = self.dealt.iter().position(|&card| card == next.card) {
            let (first, again) = (earlier + 1, self.dealt.len() + 1);
            return Err(self
                .dialogue
                .broke(NO_REPEATS, format!("{} was dealt as card {first}, and again as card {again}.", next.card)));
        }
        self.dealt.push(next.card);
        (self.question, self.in_hand) = (text, next);
        Ok(())
    }

    fn compare_boards(&mut self, text: &str) {
        match Shown::in_reply(text, &self.board) {
            Shown::Nothing => {}
            shown => self.shown = shown,
        }
    }

    /// Returns false if the program takes no discards.
    fn discard(&mut self) -> Result<bool, Halt> {
        let Some(spot) = self.board.free_discard() else { return Ok(false) };
        let (after, card) = (self.with_card_on(spot), self.in_hand.card);
        while let Some(word) = self.known.discard_word(spot) {
            let (is_by_spot, is_first) = (word == spot.to_string(), self.discards() == 0);
            let deals = &self.known.deals;
            // A refusal may say anything.
            let is_whole =
                |text: &str| deals.card_to_play(text, &after).is_some() || (is_first && !text.trim().is_empty());
            let reply = self.dialogue.answer(&word, &is_whole);
            if is_first && !is_by_spot && !matches!(reply.state, State::Waiting | State::Stopped) {
                self.known.discard_words.pop();
                return Err(Halt::Abandoned);
            }
            let text = self.question(reply, &after)?;
            if self.known.deals.card_to_play(&text, &after).is_some_and(|next| next.card != card) {
                return self.go_on(after, text).map(|()| true);
            }
            if self.discards() >= 2 {
                return Err(self.refused(spot, true));
            }
            self.known.discard_words.pop();
        }
        self.findings.note("No discard could be made. If the program takes a word for that, name it with --discard.");
        Ok(false)
    }

    fn try_taken_spots(&mut self) -> Result<(), Halt> {
        let bad_refusals = self.findings.breaches_of(Rule::TakenSpot) + self.known.silent_refusals;
        if !self.plan.tries_taken_spots || bad_refusals >= MOST_BAD_REFUSALS || self.on_grid() < 2 {
            return Ok(());
        }
        let tries = self.known.tries_by_spot;
        let is_due = |&spot: &Spot| self.board.card(spot).is_some() && Some(&tries[spot.index()]) == tries.iter().min();
        if let Some(spot) = Spot::grid().find(is_due).filter(|_| self.refusals < 2 * TAKEN_SPOTS_A_GAME) {
            self.known.tries_by_spot[spot.index()] += 1;
            for occasion in ["", ", for the second time running,"] {
                self.try_taken(&spot.to_string(), &format!("Spot {spot} was taken. Given it{occasion}"))?;
            }
        }
        // Many programs only count their discards, so one discard spot can be named twice until all four are used.
        let spot = Spot::discards()
            .nth(self.known.fifth_discards % 4)
            .filter(|_| self.discards() == 4 && self.on_grid() == 15);
        if let Some(word) = spot.and_then(|spot| self.known.discard_word(spot)) {
            self.known.fifth_discards += 1;
            self.try_taken(&word, "All four discards were used. Given a fifth,")?;
        }
        Ok(())
    }

    fn try_taken(&mut self, word: &str, occasion: &str) -> Result<(), Halt> {
        self.refusals += 1;
        let (reply, card) = (self.dialogue.answer(word, &|text| !text.trim().is_empty()), self.in_hand.card);
        let broke = |deed: String| self.dialogue.broke(TAKEN_SPOT, format!("{occasion} the program {deed}."));
        if let State::Exited(exit) = &reply.state {
            return Err(broke(format!("ended ({})", exit.status)));
        }
        let text = self.dialogue.question(reply)?;
        let with_card = self.board.free_discard().map_or(self.board, |spot| self.with_card_on(spot));
        if let Some(next) =
            self.known.deals.card_surely_dealt(&text, &with_card).filter(|next| !self.dealt.contains(next))
        {
            return Err(broke(format!("went on to {next}, and did not ask for {card} again")));
        }
        if let (Shown::Same, Shown::Other(_)) = (&self.shown, Shown::in_reply(&text, &self.board)) {
            return Err(broke("changed the board".into()));
        }
        if text.trim().is_empty() {
            self.known.silent_refusals += 1;
            self.findings.note("The program refuses a taken spot without a word. It should say what is wrong.");
        }
        self.findings.judge(&TAKEN_SPOT, None);
        Ok(())
    }

    /// The text of a reply to a move that does not fill the grid, and makes the board `after`.
    fn question(&self, reply: Reply, after: &Board) -> Result<String, Halt> {
        match &reply.state {
            State::Exited(exit) => Err(self.ended_early(exit, after)),
            _ => self.dialogue.question(reply),
        }
    }

    fn ended_early(&self, exit: &Exit, after: &Board) -> Halt {
        let (cards, on_grid) = (after.cards().count(), Spot::grid().filter_map(|spot| after.card(spot)).count());
        let ended = format!("The program ended ({}) with {} on the grid.", exit.status, count(on_grid as u64, "card"));
        let counts_refusals = self.refusals > 0 && (on_grid + self.refusals == 16 || cards + self.refusals == 16);
        let is_unknown_so_far = |rule| self.findings.breaches_of(rule) == 0;
        // A crash may be the scoring of a grid that is not full.
        let is_due_to_refusals = if exit.is_clean {
            self.refusals > 0 && is_unknown_so_far(Rule::End)
        } else {
            counts_refusals && is_unknown_so_far(Rule::Crash)
        };
        let (demand, remark) = match () {
            // It may be either, which the games that have only one of them will tell.
            () if cards == 16 && counts_refusals => return Halt::Abandoned,
            () if cards == 16 => (END, " That was the 16th card dealt, but discards do not count."),
            () if is_due_to_refusals => (TAKEN_SPOT, " It seems to count a try at a taken spot as a move."),
            () if exit.is_clean => (END, ""),
            () => return self.dialogue.crashed(exit),
        };
        self.dialogue.broke(demand, ended + remark)
    }

    fn finish(&mut self, spot: Spot) -> Result<Finished, Halt> {
        let (after, deals) = (self.with_card_on(spot), &self.known.deals);
        let next_card = |text: &str| deals.card_surely_dealt(text, &after).filter(|next| !self.dealt.contains(next));
        let reply =
            self.dialogue.answer(&spot.to_string(), &|text| next_card(text).is_some() || scores::is_named_in(text));
        let (next_card, ending) = (next_card(&reply.text), reply.text.clone());
        self.board = after;
        self.compare_boards(&ending);
        match (&reply.state, next_card) {
            (State::Exited(exit), _) if exit.is_clean => {}
            (State::Exited(exit), _)
                if scores::is_named_in(&ending) && !ending.contains("Exception") && !ending.contains("Traceback") =>
            {
                self.findings.note(format!("The program ends a finished game with {}.", exit.status));
            }
            (State::Waiting, Some(next)) => {
                let left = count(4 - self.discards() as u64, "discard");
                return Err(self.dialogue.broke(
                    END,
                    format!("The grid was full, with {left} left, but the program dealt {next} and asked on."),
                ));
            }
            (State::Waiting, None) => {
                self.findings.note("The program waits for an answer after the game. It should exit.")
            }
            _ => drop(self.dialogue.question(reply)?),
        }
        let mismatch = if let Shown::Other(mismatch) = &self.shown { Some(mismatch.clone()) } else { None };
        Ok(Finished { board: self.board, ending, mismatch })
    }

    /// A program whose board differs from ours may have been misread, so it is not blamed for what follows from the cards.
    fn unless_lost(&self, halt: Halt) -> Halt {
        match (&halt, &self.shown) {
            (Halt::Broke(demand, _), Shown::Other(mismatch)) if !matches!(demand.rule, Rule::Crash | Rule::Timeout) => {
                self.dialogue.unread(mismatch.clone(), scores::MISMATCH_ADVICE)
            }
            _ => halt,
        }
    }
}
