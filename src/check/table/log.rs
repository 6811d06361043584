//! What a table program says happened in a game. Nothing is judged here.

use super::protocol::{PERSON, PrintedResult, ProtocolLine, WinsAndLosses};
use crate::cards::{Card, Hand, Total};
use crate::notation::words::{lines, words};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Action, Actor, Bet, Bot, Seat};

/// How many cards a turn starts with.
const FIRST_CARDS: usize = 2;

/// What a program printed in one game.
pub(super) struct GameLog {
    /// The bots' strategy, if it is known.
    pub(super) bots: Option<Bot>,
    pub(super) rounds: Vec<RoundLog>,
    /// Each seat's line of the final summary, if it was printed.
    pub(super) summary: [Option<WinsAndLosses>; 3],
    /// What was printed since the last `Do you want to play again?`.
    pub(super) text_after_last_round: String,
    /// Whose turn it is.
    current_actor: Option<Actor>,
    /// The cards on the latest line that had two or more. They wait for the total that follows them.
    cards_before_total: Vec<Card>,
    /// Whether the program has asked for the bots' strategy, and no turn has started since.
    is_choosing_bots: bool,
}

impl GameLog {
    pub(super) const fn new(bots: Option<Bot>) -> Self {
        Self {
            bots,
            rounds: Vec::new(),
            summary: [None; 3],
            text_after_last_round: String::new(),
            current_actor: None,
            cards_before_total: Vec::new(),
            is_choosing_bots: false,
        }
    }

    /// Adds every line of the program's output `text` to the log.
    pub(super) fn read_text(&mut self, text: &str) {
        for line in lines(text) {
            self.read_line(line);
        }
    }

    /// Adds one line of the program's output to the log, and to the round that is under way.
    pub(super) fn read_line(&mut self, line: &str) {
        let meaning = ProtocolLine::parse(line);
        push_line(&mut self.text_after_last_round, line);
        match meaning {
            ProtocolLine::AskBots => self.is_choosing_bots = true,
            ProtocolLine::AskPlayAgain => self.text_after_last_round.clear(),
            ProtocolLine::Summary(seat, record) => self.summary[seat.index()] = Some(record),
            ProtocolLine::TurnStart { actor, .. } => {
                if actor == PERSON {
                    self.rounds.push(RoundLog::default());
                }
                self.current_actor = Some(actor);
                self.is_choosing_bots = false;
                self.cards_before_total.clear();
            }
            // A transcript may show the strategy that was typed.
            ProtocolLine::Other if self.is_choosing_bots => {
                if let Ok(bots) = line.trim_start_matches(['>', ' ']).trim().parse() {
                    self.bots = Some(bots);
                }
            }
            ProtocolLine::Other => {
                let cards: Vec<_> = words(line).iter().filter_map(|word| word.card()).collect();
                if cards.len() >= FIRST_CARDS {
                    self.cards_before_total = cards;
                }
            }
            _ => {}
        }
        if let Some(round) = self.rounds.last_mut()
            && !round.is_over
            && let Some(actor) = self.current_actor
        {
            round.add_line(line, meaning, actor, &mut self.cards_before_total);
        }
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
    /// What was printed after the round's last total, which is where the results belong.
    pub(super) text_after_play: String,
    /// Everything that was printed in the round.
    pub(super) text: String,
}

impl RoundLog {
    /// Adds a `line` with this `meaning` that was printed in the turn of `current_actor`. A bet, total or decision of
    /// another actor is ignored, and so is a repeated total. A new total uses up `cards_before_total`.
    fn add_line(
        &mut self,
        line: &str,
        meaning: ProtocolLine,
        current_actor: Actor,
        cards_before_total: &mut Vec<Card>,
    ) {
        push_line(&mut self.text, line);
        push_line(&mut self.text_after_play, line);
        let turn = &mut self.turns[current_actor.index()];
        match meaning {
            ProtocolLine::Bet(actor, chips) if actor == current_actor && turn.stages.is_empty() => {
                turn.bet = Some(chips)
            }
            ProtocolLine::Total(actor, total) if actor == current_actor && turn.stages.len() <= turn.hits => {
                turn.add_stage(total, cards_before_total);
                cards_before_total.clear();
                self.text_after_play.clear();
            }
            ProtocolLine::Decision(actor, Action::Hit) if actor == current_actor => turn.hits += 1,
            ProtocolLine::Decision(actor, Action::Hold) if actor == current_actor => turn.has_held = true,
            ProtocolLine::Result(seat, result) => self.results[seat.index()] = Some(result),
            ProtocolLine::AskPlayAgain => self.is_over = true,
            _ => {}
        }
    }

    pub(super) const fn turn(&self, actor: Actor) -> &TurnLog {
        &self.turns[actor.index()]
    }

    /// Whether the round was played to its results, or the program has gone on without them.
    pub(super) fn is_settled(&self) -> bool {
        self.is_over || self.results.iter().all(Option::is_some)
    }

    /// The first actor whose turn lacks its bet, or a total after the first cards or after a hit.
    pub(super) fn first_incomplete_turn(&self) -> Option<Actor> {
        let is_complete = |actor| {
            let turn = self.turn(actor);
            turn.stages.len() == turn.hits + 1 && (actor == Actor::Dealer || turn.bet.is_some())
        };
        Actor::ALL.into_iter().find(|&actor| !is_complete(actor))
    }

    /// The three seats' bets, or `None` if any of them is not a legal bet.
    pub(super) fn legal_bets(&self) -> Option<[Bet; 3]> {
        let [first, second, third] =
            Seat::ALL.map(|seat| Bet::new(self.turn(seat.into()).chips_bet().try_into().ok()?));
        Some([first?, second?, third?])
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
    /// Adds the hand's next stage, with its printed `total`. The `cards` that were printed before the total count as
    /// the hand only if there is the right number of them, and they include the cards of the stage before.
    fn add_stage(&mut self, total: i64, cards: &[Card]) {
        let previous_hand = self.stages.last().and_then(|stage| stage.hand);
        let has_previous_cards = previous_hand.is_none_or(|hand| hand.cards().iter().all(|card| cards.contains(card)));
        let is_this_hand = cards.len() == self.stages.len() + FIRST_CARDS && has_previous_cards;
        let hand = if is_this_hand { Hand::new(cards) } else { None };
        self.stages.push(HandStage { total, hand });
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
        if let Some(hand) = self.stages.last().and_then(|stage| stage.hand) {
            text += &format!(" ({hand})");
        }
        if self.finish() == Finish::BLACKJACK {
            text += ", a blackjack";
        }
        text
    }
}
