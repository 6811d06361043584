//! Playing one game with a solitaire program. This file makes the ordinary moves.

mod board_comparison;
mod ending;
mod taken_spots;

use self::board_comparison::BoardComparison;
pub(super) use self::taken_spots::TakenSpotTries;
use super::card_reader::CardMention;
use super::learned_wording::LearnedWording;
use super::move_chooser::MoveChooser;
use super::{BOARD_MISMATCH_ADVICE, CheckState, FREE_SPOT_IS_ACCEPTED, FinishedGame, GRID_SPOTS, NO_REPEATED_CARDS};
use crate::cards::Card;
use crate::check::CheckOptions;
use crate::check::dialogue::Dialogue;
use crate::check::program::{Launcher, ProgramState};
use crate::check::report::Rule;
use crate::check::stopping::EarlyEnd;
use crate::check::tally::Tally;
use crate::check::text::is_not_blank;
use crate::notation::printed_board::find_boards;
use crate::solitaire::{Board, Spot};

/// Once this many cards are on the grid, a refused move is the program's fault and not the checker's misreading.
const CARDS_BEFORE_BLAMING_A_REFUSAL: usize = 6;
/// This many cards go on the grid before anything else is tried, because the program's board then shows whether the
/// checker reads the cards correctly.
const CARDS_PLACED_FIRST: usize = 2;

/// What the checker sets out to try in one game.
#[derive(Clone, Copy)]
pub(super) struct GamePlan {
    /// How many cards to discard.
    discards: usize,
    /// Whether to try spots that are taken. Only every other game does, so that a fault there cannot hide other faults.
    tries_taken_spots: bool,
}

impl GamePlan {
    /// The plan for the game with this index. The plans repeat every six games.
    pub(super) const fn for_game(game_index: usize) -> Self {
        const DISCARDS: [usize; 6] = [0, 4, 4, 0, 2, 4];
        Self { discards: DISCARDS[game_index % DISCARDS.len()], tries_taken_spots: game_index % 2 == 1 }
    }
}

/// What came of playing one game.
pub(super) struct PlayedGame {
    /// The cards that the program dealt, in order, as far as the game went.
    pub(super) dealt: Vec<Card>,
    pub(super) result: Result<FinishedGame, EarlyEnd>,
}

/// Starts the program and plays one game by `plan`. What the game shows of the program is added to `state`.
pub(super) fn play(
    launcher: &mut dyn Launcher,
    options: &CheckOptions,
    plan: GamePlan,
    state: &mut CheckState,
) -> PlayedGame {
    let FirstDeal { dialogue, text, mention } = match start_program(launcher, options, &state.wording) {
        Ok(first_deal) => first_deal,
        Err(early_end) => return PlayedGame { dealt: Vec::new(), result: Err(early_end) },
    };
    let board_comparison = if state.wording.card_reader.has_several_cards(&text) {
        BoardComparison::FirstCardUnconfirmed(mention.card)
    } else {
        BoardComparison::NoBoard
    };
    let mut game = GameInPlay {
        dialogue,
        wording: &mut state.wording,
        tally: &mut state.tally,
        tries_in_all_games: &mut state.taken_spot_tries,
        plan,
        move_chooser: MoveChooser::new(&state.coverage),
        board: Board::default(),
        dealt: vec![mention.card],
        dealing_text: text,
        in_hand: mention,
        tries_in_this_game: 0,
        board_comparison,
    };
    let result = game.play_to_end().map_err(|early_end| game.excuse_if_misread(early_end));
    PlayedGame { dealt: game.dealt, result }
}

/// A program that has just started and dealt its first card.
struct FirstDeal<'a> {
    dialogue: Dialogue<'a>,
    /// The reply that dealt the card.
    text: String,
    mention: CardMention,
}

/// Starts the program, and answers its opening questions until it shows the first card to play.
fn start_program<'a>(
    launcher: &'a mut dyn Launcher,
    options: &'a CheckOptions,
    wording: &LearnedWording,
) -> Result<FirstDeal<'a>, EarlyEnd> {
    let first_card = |text: &str| wording.card_reader.card_to_play(text, &Board::default());
    let has_begun = |text: &str| first_card(text).is_some();
    let advise = |text: &str| {
        if text.contains("Choose Bot strategy") {
            return "This looks like the other game: use `blackjack check table`.".into();
        }
        let card_advice = wording.card_reader.advice_for_missing_card(text);
        format!("If it asks something before the game, give the answer with --answer. {card_advice}")
    };
    let (dialogue, text) = Dialogue::start(launcher, options, &has_begun, "it has shown no card to play", &advise)?;
    let mention = first_card(&text).ok_or(EarlyEnd::Abandoned)?;
    Ok(FirstDeal { dialogue, text, mention })
}

/// Gives the program a letter, and in another run a number that is no spot. A bad reaction is a note and never a fault.
pub(super) fn try_invalid_spots(
    launcher: &mut dyn Launcher,
    options: &CheckOptions,
    wording: &LearnedWording,
    tally: &mut Tally,
) {
    for answer in ["z", "21"] {
        let Ok(mut first_deal) = start_program(launcher, options, wording) else { return };
        let reply = first_deal.dialogue.try_invalid_answer(answer, "a spot", tally).unwrap_or_default();
        let next_card = wording.card_reader.card_surely_dealt(&reply, &Board::default());
        if next_card.is_some_and(|card| card != first_deal.mention.card) {
            tally.add_note(format!("The program deals another card when it is given `{answer}` for a spot."));
        }
    }
}

/// A game that the checker is playing with a program.
struct GameInPlay<'a> {
    dialogue: Dialogue<'a>,
    wording: &'a mut LearnedWording,
    tally: &'a mut Tally,
    tries_in_all_games: &'a mut TakenSpotTries,
    plan: GamePlan,
    move_chooser: MoveChooser<'a>,
    /// The board as the checker believes it to be.
    board: Board,
    /// The cards dealt so far, ending with the card in hand.
    dealt: Vec<Card>,
    /// The reply that dealt the card in hand.
    dealing_text: String,
    in_hand: CardMention,
    /// How many times a taken spot has been tried in this game.
    tries_in_this_game: usize,
    /// How the last board that the program printed compares with `board`.
    board_comparison: BoardComparison,
}

/// What came of trying to discard the card in hand.
#[derive(PartialEq, Eq)]
enum DiscardOutcome {
    Discarded,
    /// No discard spot is free, or the program has refused every discard method.
    Impossible,
}

/// How many cards are on the grid of `board`. Discards do not count.
fn cards_on_grid(board: &Board) -> usize {
    Spot::grid().filter_map(|spot| board.card(spot)).count()
}

impl GameInPlay<'_> {
    /// Places or discards each card that the program deals, until the grid is full or something goes wrong.
    fn play_to_end(&mut self) -> Result<FinishedGame, EarlyEnd> {
        loop {
            self.wording.card_reader.learn(&self.in_hand);
            self.try_taken_spots()?;
            let choice = self.move_chooser.best_spot(&self.board, self.in_hand.card).ok_or(EarlyEnd::Abandoned)?;
            let is_last_spot = self.has_one_grid_spot_left();
            let may_discard =
                cards_on_grid(&self.board) >= CARDS_PLACED_FIRST && self.discards_made() < self.plan.discards;
            if may_discard && (is_last_spot || !choice.is_useful()) {
                let outcome = self.discard()?;
                if outcome == DiscardOutcome::Discarded {
                    continue;
                }
            }
            if is_last_spot {
                return self.place_last_card(choice.spot);
            }
            self.place_card(choice.spot)?;
        }
    }

    fn has_one_grid_spot_left(&self) -> bool {
        cards_on_grid(&self.board) == GRID_SPOTS - 1
    }

    /// How many cards have been discarded in this game.
    fn discards_made(&self) -> usize {
        self.board.cards().count() - cards_on_grid(&self.board)
    }

    /// The board as it would be with the card in hand on `spot`.
    fn board_with_card_on(&self, spot: Spot) -> Board {
        self.board.with_card(spot, self.in_hand.card).unwrap_or(self.board)
    }

    /// Tells the program to put the card in hand on the free grid `spot`, which is not the last, and reads the next
    /// card. The game ends early if the program refuses the move or shows no new card.
    fn place_card(&mut self, spot: Spot) -> Result<(), EarlyEnd> {
        let after = self.board_with_card_on(spot);
        let reader = &self.wording.card_reader;
        let reply = self.dialogue.answer(&spot.to_string(), &|text| reader.card_to_play(text, &after).is_some());
        let text = self.expect_game_to_go_on(reply, &after)?;
        self.correct_card_in_hand(&text, spot);

        // The card in hand may have been corrected, so the board is made again.
        let after = self.board_with_card_on(spot);
        let card = self.in_hand.card;
        let reader = &self.wording.card_reader;
        let has_another_card = reader.card_to_play(&text, &after).is_some_and(|next| next.card != card);
        if has_another_card || BoardComparison::of_reply(&text, &after) == BoardComparison::Same {
            return self.accept_move(after, text);
        }
        let asks_for_same_card = reader.card_surely_dealt(&text, &self.board) == Some(card);
        if asks_for_same_card && cards_on_grid(&self.board) >= CARDS_BEFORE_BLAMING_A_REFUSAL {
            let message = format!("Spot {spot} was free, but the program would not put {card} there.");
            return Err(self.end_after_refused_move(message));
        }
        Err(self.end_without_new_card(&text))
    }

    /// Corrects the card in hand if the board in `text` shows that the program put another card on `spot`. That happens
    /// when the reply that dealt the card named several new cards, and the checker picked the wrong one.
    fn correct_card_in_hand(&mut self, text: &str, spot: Spot) {
        let shown_card = find_boards(text).pop().and_then(|printed| printed.grid[spot.index()]);
        let Some(card) = shown_card.filter(|card| !self.dealt.contains(card)) else { return };
        let reader = &mut self.wording.card_reader;
        let Some(right_mention) = reader.last_mention_of(card, &self.dealing_text) else { return };
        reader.learn_from_mistake(&self.in_hand, &right_mention);
        self.in_hand.card = card;
        self.dealt.pop();
        self.dealt.push(card);
    }

    /// Discards the card in hand and reads the next card. Until the program has accepted a discard, each discard method
    /// is tried in turn. The game ends early if the program refuses a discard that it should accept.
    fn discard(&mut self) -> Result<DiscardOutcome, EarlyEnd> {
        let Some(spot) = self.board.free_discard() else { return Ok(DiscardOutcome::Impossible) };
        let after = self.board_with_card_on(spot);
        let card = self.in_hand.card;
        while let Some(answer) = self.wording.discard_answer(spot) {
            let reader = &self.wording.card_reader;
            let is_trial = !self.wording.has_discarded;
            // A method on trial may be refused, and a refusal may say anything.
            let is_complete =
                |text: &str| reader.card_to_play(text, &after).is_some() || (is_trial && is_not_blank(text));
            let reply = self.dialogue.answer(&answer, &is_complete);
            // A program need not survive a word where it expects a number.
            let has_ended_or_hung = !matches!(reply.state, ProgramState::Waiting | ProgramState::Stopped);
            if is_trial && self.wording.discards_with_a_word() && has_ended_or_hung {
                self.wording.give_up_discard_method();
                return Err(EarlyEnd::Abandoned);
            }
            let text = self.expect_game_to_go_on(reply, &after)?;
            if self.wording.card_reader.card_to_play(&text, &after).is_some_and(|next| next.card != card) {
                self.wording.has_discarded = true;
                self.accept_move(after, text)?;
                return Ok(DiscardOutcome::Discarded);
            }
            let used = self.discards_made();
            if self.may_repeat_cards() || !self.wording.may_want_another_discard_method(used) {
                let message = format!("With {used} of the 4 discards used, the program would not discard {card}.");
                return Err(self.end_after_refused_move(message));
            }
            self.wording.give_up_discard_method();
        }
        Ok(DiscardOutcome::Impossible)
    }

    /// Records that the program accepted the move that gives the board `after`, and reads the next card from its reply
    /// `text`. The game ends early if there is no next card, or if that card was dealt before.
    fn accept_move(&mut self, after: Board, text: String) -> Result<(), EarlyEnd> {
        self.tally.record_obeyed(&FREE_SPOT_IS_ACCEPTED);
        self.board = after;
        self.board_comparison.update(&text, &after);
        let Some(next) = self.wording.card_reader.card_to_play(&text, &after) else {
            return Err(self.end_without_new_card(&text));
        };
        if let Some(earlier) = self.dealt.iter().position(|&card| card == next.card) {
            let message =
                format!("{} was dealt as card {}, and again as card {}.", next.card, earlier + 1, self.dealt.len() + 1);
            return Err(self.dialogue.end_with_violation(NO_REPEATED_CARDS, message));
        }
        self.dealt.push(next.card);
        self.dealing_text = text;
        self.in_hand = next;
        Ok(())
    }

    /// Whether the program is known to deal a card twice. The same card twice in a row looks just like a refused move.
    fn may_repeat_cards(&self) -> bool {
        self.tally.violation_count(Rule::Deck) > 0
    }

    /// How a game counts when the program seems to refuse a legal move: as a violation, unless the program may only
    /// have dealt the same card again.
    fn end_after_refused_move(&self, message: String) -> EarlyEnd {
        if self.may_repeat_cards() {
            return EarlyEnd::Abandoned;
        }
        self.dialogue.end_with_violation(FREE_SPOT_IS_ACCEPTED, message)
    }

    /// How a game counts when the reply `text` shows no new card: as unread, unless the program may only have dealt an
    /// old card again.
    fn end_without_new_card(&self, text: &str) -> EarlyEnd {
        if self.may_repeat_cards() {
            return EarlyEnd::Abandoned;
        }
        let opening_advice =
            if self.dealt.len() == 1 { "If the game had not begun, answer its question with --answer. " } else { "" };
        let advice = format!("{opening_advice}{}", self.wording.card_reader.advice_for_missing_card(text));
        self.dialogue.end_as_unread("The program waits for an answer, but has shown no new card.".into(), &advice)
    }

    /// Turns a violation into "unread" if the checker may have misread the program's cards. A crash or a timeout does
    /// not depend on the cards, so it stays a violation.
    fn excuse_if_misread(&self, early_end: EarlyEnd) -> EarlyEnd {
        if let EarlyEnd::Violated(requirement, _) = &early_end
            && !matches!(requirement.rule, Rule::Crash | Rule::Timeout)
            && let Some(doubt) = self.board_comparison.doubt()
        {
            return self.dialogue.end_as_unread(doubt, BOARD_MISMATCH_ADVICE);
        }
        early_end
    }
}
