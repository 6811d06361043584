//! What a table program says happened in a game. Nothing is judged here.

use super::protocol::{PERSON, PrintedLine, PrintedResult, ProtocolLine, WinsAndLosses};
use crate::cards::{Card, Hand, Total};
use crate::check::text::without_repeats;
use crate::notation::words::{lines, words};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Action, Actor, Bet, Bot, Seat};

/// How many cards a turn starts with.
const FIRST_CARDS: usize = 2;

/// What a program printed in one game.
pub(super) struct GameLog {
    /// The bots' strategy, if it is known.
    pub(super) bots: Option<Bot>,
    pub(super) has_asked_for_bots: bool,
    pub(super) rounds: Vec<RoundLog>,
    /// Each seat's line of the final summary, if it was printed.
    pub(super) summary: [Option<WinsAndLosses>; 3],
    /// What was printed since the last `Do you want to play again?`.
    pub(super) text_after_last_round: String,
    /// Whether the checker played this game, and so knows what was typed.
    pub(super) is_live: bool,
    /// Whose turn it is.
    current_actor: Option<Actor>,
    /// Whether the program has asked for the bots' strategy, and no turn has started since.
    is_choosing_bots: bool,
    /// The bet that was typed for a round whose first line has not come yet.
    early_bet: Option<i64>,
}

impl GameLog {
    pub(super) const fn of_transcript(bots: Option<Bot>) -> Self {
        Self {
            bots,
            has_asked_for_bots: false,
            rounds: Vec::new(),
            summary: [None; 3],
            text_after_last_round: String::new(),
            is_live: false,
            current_actor: None,
            is_choosing_bots: false,
            early_bet: None,
        }
    }

    pub(super) fn of_live_game(bots: Option<Bot>) -> Self {
        Self { is_live: true, ..Self::of_transcript(bots) }
    }

    pub(super) fn note_typed_bet(&mut self, chips: &str) {
        match self.rounds.last_mut().filter(|round| !round.is_over) {
            Some(round) => round.typed_bet = chips.parse().ok(),
            None => self.early_bet = chips.parse().ok(),
        }
    }

    pub(super) fn note_typed_action(&mut self, action: Action) {
        if let Some(round) = self.rounds.last_mut() {
            round.typed_actions.push(action);
        }
    }

    /// Adds every line of the program's output `text` to the log.
    pub(super) fn read_text(&mut self, text: &str) {
        for line in lines(text) {
            self.read_line(line);
        }
    }

    /// Adds one line of the program's output to the log, and to the round that is under way.
    pub(super) fn read_line(&mut self, text: &str) {
        let line = PrintedLine::read(text);
        push_line(&mut self.text_after_last_round, text);
        match line.meaning {
            ProtocolLine::AskBots => self.is_choosing_bots = true,
            ProtocolLine::AskPlayAgain => {
                self.text_after_last_round.clear();
                self.summary = [None; 3];
            }
            ProtocolLine::Summary(seat, record) => keep_best(&mut self.summary[seat.index()], record, line),
            ProtocolLine::TurnStart(actor) => self.start_turn(actor, line),
            // A transcript may show the strategy that was typed.
            ProtocolLine::Other if self.is_choosing_bots && !self.is_live => {
                if let Ok(bots) = text.trim_start_matches(['>', ' ']).trim().parse() {
                    self.bots = Some(bots);
                }
            }
            _ => {}
        }
        if let Some(round) = self.rounds.last_mut()
            && !round.is_over
            && let Some(actor) = self.current_actor
        {
            round.add_line(text, line, actor);
        }
    }

    /// Starts the turn of `actor`, unless the `line` that says so cannot be about a new turn. The turns come in order.
    fn start_turn(&mut self, actor: Actor, line: PrintedLine) {
        let round_in_play = self.rounds.last().filter(|round| !round.is_over);
        match (round_in_play, self.current_actor) {
            (Some(round), Some(current)) if line.round == Some(round.printed_number) => {
                let is_next = actor.index() == current.index() + 1 && round.turn(current).is_over();
                if actor.index() <= current.index() || !(line.is_exact || is_next) {
                    return;
                }
            }
            _ if actor == PERSON && (round_in_play.is_none() || line.is_exact) => {
                let printed_number = line.round.unwrap_or_default();
                let right_number = self.rounds.last().map_or(printed_number, |round| round.right_number + 1);
                let typed_bet = self.early_bet.take();
                self.rounds.push(RoundLog { printed_number, right_number, typed_bet, ..RoundLog::default() });
            }
            _ => return,
        }
        self.current_actor = Some(actor);
        self.is_choosing_bots = false;
        if let Some(round) = self.rounds.last_mut() {
            round.card_lines.clear();
        }
    }
}

/// Stores the `value` that `line` gives. A line with more words than the protocol's never replaces an earlier value.
fn keep_best<T>(stored: &mut Option<T>, value: T, line: PrintedLine) {
    if line.is_exact || stored.is_none() {
        *stored = Some(value);
    }
}

/// Appends `line` and a line end to `text`.
fn push_line(text: &mut String, line: &str) {
    text.push_str(line);
    text.push('\n');
}

/// What a program printed in one round.
#[derive(Default)]
pub(super) struct RoundLog {
    /// The turns of the three seats and then the dealer.
    turns: [TurnLog; 4],
    /// Each seat's result, if it was printed.
    pub(super) results: [Option<PrintedResult>; 3],
    /// Whether the program has gone on to ask about another round.
    pub(super) is_over: bool,
    /// The round's number in the program's own lines, and the number that follows from the round before.
    printed_number: i64,
    pub(super) right_number: i64,
    /// What the checker typed, if it played the game.
    pub(super) typed_bet: Option<i64>,
    pub(super) typed_actions: Vec<Action>,
    /// Whether a seat was said both to have won and to have lost.
    pub(super) has_both_results: [bool; 3],
    /// Everything that was printed in the round.
    pub(super) text: String,
    /// The cards on each line that had any, since the last total.
    card_lines: Vec<Vec<Card>>,
}

impl RoundLog {
    /// Adds a `line` that was printed in the turn of `current_actor`. A bet, total or decision of another actor or
    /// round is ignored, and so is a repeated total.
    fn add_line(&mut self, text: &str, line: PrintedLine, current_actor: Actor) {
        push_line(&mut self.text, text);
        if matches!(line.meaning, ProtocolLine::Other | ProtocolLine::Total(..)) {
            self.add_cards(text, current_actor);
        }
        let is_own = |actor| actor == current_actor && line.round == Some(self.printed_number);
        let turn = &mut self.turns[current_actor.index()];
        match line.meaning {
            ProtocolLine::Bet(actor, chips) if actor == current_actor && turn.stages.is_empty() => {
                keep_best(&mut turn.bet, chips, line);
            }
            ProtocolLine::Total(actor, total) if is_own(actor) && turn.stages.len() <= turn.hits => {
                turn.add_stage(total, &self.card_lines);
                self.card_lines.clear();
            }
            ProtocolLine::Decision(actor, Action::Hit) if is_own(actor) && turn.stages.len() > turn.hits => {
                turn.hits += usize::from(!turn.has_held);
            }
            ProtocolLine::Decision(actor, Action::Hold) if is_own(actor) => turn.has_held = true,
            ProtocolLine::Result(seat, result) if line.round == Some(self.right_number) => {
                let stored = &mut self.results[seat.index()];
                self.has_both_results[seat.index()] |= line.is_exact && stored.is_some_and(|old| old.won != result.won);
                keep_best(stored, result, line);
            }
            ProtocolLine::AskPlayAgain => self.is_over = true,
            _ => {}
        }
    }

    /// Remembers the cards on a line of `text`, which may be the hand for the next total or for the last.
    fn add_cards(&mut self, text: &str, actor: Actor) {
        let words = words(text);
        let cards: Vec<_> = words.iter().filter_map(|word| word.card()).collect();
        let is_earlier_hand = |turn: &TurnLog| turn.last_hand().is_some_and(|hand| hand.cards() == cards);
        let may_be_a_word = cards.len() == 1 && words.iter().any(|word| word.is_ambiguous_card());
        if cards.is_empty() || may_be_a_word || self.turns.iter().any(is_earlier_hand) {
            return;
        }
        let turn = &mut self.turns[actor.index()];
        let is_for_last_total = cards.len() == turn.card_count() && turn.hits < turn.stages.len() && !turn.has_held;
        match turn.stages.last_mut() {
            Some(stage) if is_for_last_total && stage.hand.is_none() => stage.hand = Hand::new(&cards),
            _ => self.card_lines.push(cards),
        }
    }

    pub(super) const fn turn(&self, actor: Actor) -> &TurnLog {
        &self.turns[actor.index()]
    }

    /// Whether the round was played to its results, or the program has gone on without them.
    pub(super) fn is_settled(&self) -> bool {
        self.is_over || self.results.iter().all(Option::is_some)
    }

    /// The three seats' bets, as legal bets in the same order of size. The dealer's target depends only on that order.
    pub(super) fn ranked_bets(&self) -> [Bet; 3] {
        let chips = Seat::ALL.map(|seat| self.turn(seat.into()).chips_bet());
        chips.map(|own| Bet::clamped((1 + chips.iter().filter(|&&other| other < own).count() as u8).into()))
    }

    /// How each of the three seats' hands ended.
    pub(super) fn finishes(&self) -> [Finish; 3] {
        Seat::ALL.map(|seat| self.turn(seat.into()).finish())
    }

    /// How many cards were dealt in the round.
    pub(super) fn card_count(&self) -> usize {
        self.turns.iter().map(TurnLog::card_count).sum()
    }
}

/// A hand as it stood after its first two cards, or after a hit.
pub(super) struct HandStage {
    /// The total that the program printed. Moves and results are judged by this total even if it is wrong, so that one
    /// fault is reported only once.
    pub(super) total: i64,
    /// The cards, if the program showed them.
    pub(super) hand: Option<Hand>,
}

/// A hit or a hold, with the total on which it was made.
#[derive(Clone, Copy)]
pub(super) struct LoggedMove {
    pub(super) total: i64,
    pub(super) action: Action,
}

impl LoggedMove {
    /// The move as a verb in the past: `hit` or `held`.
    pub(super) fn past_verb(self) -> &'static str {
        if self.action == Action::Hit { "hit" } else { "held" }
    }

    /// The verb for the move that was not made: `hold` for a hit, and `hit` for a hold.
    pub(super) fn opposite_verb(self) -> &'static str {
        if self.action == Action::Hit { "hold" } else { "hit" }
    }
}

/// The move on `total` of a player who hits below `limit`. Nobody hits on 21 or more.
pub(super) fn action_with_limit(total: i64, limit: u8) -> Action {
    if total < limit.min(TURN_ENDS_AT).into() { Action::Hit } else { Action::Hold }
}

/// What a program printed in one actor's turn.
#[derive(Default)]
pub(super) struct TurnLog {
    pub(super) bet: Option<i64>,
    /// The hand after its first two cards, and after each hit.
    pub(super) stages: Vec<HandStage>,
    /// How many hits the program announced.
    pub(super) hits: usize,
    /// Whether the program announced a hold.
    pub(super) has_held: bool,
}

impl TurnLog {
    /// Adds the hand's next stage, with its printed `total`. Its cards are the last of the `card_lines` that has the
    /// right number of cards, and all those of the stage before. The cards may also come one on a line.
    fn add_stage(&mut self, total: i64, card_lines: &[Vec<Card>]) {
        let earlier_cards = self.last_hand().map_or(Vec::new(), |hand| hand.cards().to_vec());
        let is_this_hand = |cards: &&Vec<Card>| {
            cards.len() == self.stages.len() + FIRST_CARDS && earlier_cards.iter().all(|card| cards.contains(card))
        };
        let single_cards = card_lines.iter().filter(|cards| cards.len() == 1).flatten();
        let one_by_one = without_repeats(earlier_cards.iter().chain(single_cards).copied());
        let hand = [&one_by_one].into_iter().chain(card_lines).rfind(is_this_hand).and_then(|cards| Hand::new(cards));
        self.stages.push(HandStage { total, hand });
    }

    pub(super) fn last_hand(&self) -> Option<Hand> {
        self.stages.last()?.hand
    }

    /// Whether the actor has held, or has reached 21 or more.
    fn is_over(&self) -> bool {
        self.has_held || self.last_total() >= TURN_ENDS_AT.into()
    }

    /// The printed bet, or 0 if none was printed.
    pub(super) fn chips_bet(&self) -> i64 {
        self.bet.unwrap_or(0)
    }

    /// The last total that was printed in the turn, or 0 if none was.
    pub(super) fn last_total(&self) -> i64 {
        self.stages.last().map_or(0, |stage| stage.total)
    }

    /// How many cards the hand has. The first stage has two, and each later stage adds one.
    fn card_count(&self) -> usize {
        self.stages.len() + 1
    }

    /// How the hand ended, going by the last printed total: bust, blackjack or that total.
    pub(super) fn finish(&self) -> Finish {
        let total = u8::try_from(self.last_total()).unwrap_or(u8::MAX).min(TURN_ENDS_AT + 1);
        Finish::new(Total { hard: total, has_ace: false }, self.card_count())
    }

    /// The move that was made on each total of the turn. The last total counts as a hold, even if the turn just ended.
    pub(super) fn moves(&self) -> impl Iterator<Item = LoggedMove> {
        self.stages.iter().enumerate().map(|(index, stage)| {
            let action = if index + 1 < self.stages.len() { Action::Hit } else { Action::Hold };
            LoggedMove { total: stage.total, action }
        })
    }

    /// The turn's first move that a player who hits below `limit` would not have made.
    pub(super) fn first_wrong_move(&self, limit: u8) -> Option<LoggedMove> {
        self.moves().find(|made| made.action != action_with_limit(made.total, limit))
    }

    /// The turn's totals and its final cards for a report, as in `12, then 19 (KH 2D 7S)`.
    pub(super) fn describe(&self) -> String {
        let totals: Vec<_> = self.stages.iter().map(|stage| stage.total.to_string()).collect();
        let mut text = totals.join(", then ");
        if let Some(hand) = self.last_hand() {
            text += &format!(" ({hand})");
        }
        if self.finish() == Finish::BLACKJACK {
            text += ", a blackjack";
        }
        text
    }
}
