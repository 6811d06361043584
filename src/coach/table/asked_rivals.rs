//! Playouts beside bots that have no fixed habit, such as the expert.
//!
//! Such a bot reacts to the bets and hands on the table, so a playout has to build a real position and ask the bot for
//! each move. Asking takes as long as a hundred playouts, so an answer is cached and reused in similar positions.

use rustc_hash::FxHashMap;

use super::outcome::Role;
use super::players::strategy_of;
use super::playout_deck::PlayoutDeck;
use super::playouts::{OutcomeCounts, RestOfRound, play_dealer};
use super::rivals::ASSUMED_BOT;
use super::shoe::{CardValue, Pile, Shoe};
use super::turn::TurnStage;
use crate::cards::{Card, Dice, Hand, Total};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, Bot, Move, Player, Position, Seat, Strategy, dealer};

/// With fewer cards than this left, the deck may run out in this round, so exactly which cards are left can change a
/// bot's answer.
const NEAR_END_OF_DECK: usize = 12;
/// An answer is reused this many times, plus once for each time in a row that the bot has given it. A lower number
/// would be slower, and no more accurate in `lab odds --bots expert`.
const BASE_REUSES: u32 = 2;

/// The main facts about the table during a playout. Two positions with the same outline count as similar.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TableOutline {
    /// Each seat's bet once it is made, indexed by seat.
    bets: [Option<Bet>; 3],
    /// How each seat's hand ended once its turn is over, indexed by seat.
    finishes: [Option<Finish>; 3],
    /// The total of the hand that is being played.
    total: Total,
}

/// What must be the same for a bot's answer to be reused.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct AnswerKey {
    outline: TableOutline,
    /// The cards left in the deck, if there are fewer than [`NEAR_END_OF_DECK`].
    last_cards: Option<Pile>,
}

/// A move that a bot chose, to be reused in similar positions.
#[derive(Clone, Copy)]
struct CachedAnswer {
    choice: Move,
    /// How many times in a row the bot has given this answer when it was really asked.
    given_in_a_row: u32,
    /// How many more times the answer may be used before the bot is asked again.
    uses_left: u32,
}

/// Whether a bot with no fixed habit plays after the mover in this round, so that playouts must ask it for its moves.
pub(super) fn must_ask_a_bot(position: &Position) -> bool {
    seats_after_mover(position).filter_map(|seat| position.player(seat).strategy()).any(Bot::is_played_by_coach)
}

/// The seats that play after the mover in this round, in order.
fn seats_after_mover(position: &Position) -> impl Iterator<Item = Seat> + use<> {
    Seat::ALL.into_iter().skip(position.seat().index() + 1)
}

/// Plays the rest of the round by asking each rival's strategy for its moves.
pub(super) struct AskedRivals {
    /// The position that is being analysed, from which every playout starts.
    position: Position,
    /// The shoe at `position`.
    shoe: Shoe,
    mover_bet: Bet,
    /// Each seat's strategy, indexed by seat.
    strategies: [Box<dyn Strategy>; 3],
    dice: Dice,
    answers: FxHashMap<AnswerKey, CachedAnswer>,
}

/// A playout that is in progress.
struct Playout<'a> {
    outline: TableOutline,
    /// The stage at which the mover's turn ended.
    stage: &'a TurnStage,
    /// How many of the playout's cards had been dealt when each seat's turn began, indexed by seat.
    dealt_before_turn: [usize; 3],
}

impl AskedRivals {
    /// Prepares playouts from `position` in which the mover bets `mover_bet`.
    pub(super) fn new(position: &Position, mover_bet: Bet) -> Self {
        Self {
            position: *position,
            shoe: Shoe::of(position),
            mover_bet,
            strategies: Seat::ALL.map(|seat| strategy_of(position.player(seat).strategy().unwrap_or(ASSUMED_BOT))),
            dice: Dice::from_seed(0),
            answers: FxHashMap::default(),
        }
    }

    /// Plays the whole turn of the rival in `seat`, and records its bet and its finished hand in `playout`.
    fn play_turn(&mut self, seat: Seat, playout: &mut Playout<'_>, deck: &mut PlayoutDeck) {
        playout.dealt_before_turn[seat.index()] = deck.dealt;
        playout.outline.total = Total::default();
        let bet = if let Move::Bet(bet) = self.next_move(seat, playout, deck) { bet } else { Bet::MIN };
        playout.outline.bets[seat.index()] = Some(bet);
        let finish = deck.deal_hand_while(|deck, total, _| {
            playout.outline.total = total;
            total.value() < TURN_ENDS_AT && self.next_move(seat, playout, deck) == Move::Hit
        });
        playout.outline.finishes[seat.index()] = Some(finish);
    }

    /// The next move of the rival in `seat`. A cached answer from a similar position is used if it has uses left.
    /// Otherwise the rival's strategy is asked, and its answer is cached.
    fn next_move(&mut self, seat: Seat, playout: &Playout<'_>, deck: &PlayoutDeck) -> Move {
        let is_near_end = playout.stage.shoe.deck.len() < deck.dealt + NEAR_END_OF_DECK;
        let key = AnswerKey { outline: playout.outline, last_cards: is_near_end.then(|| deck.left_in_deck()) };
        let previous = match self.answers.get_mut(&key) {
            Some(answer) if answer.uses_left > 0 => {
                answer.uses_left -= 1;
                return answer.choice;
            }
            Some(used_up) => Some(*used_up),
            None => None,
        };
        let position = self.position_seen_by(seat, playout, deck);
        let choice = position.consult(&mut *self.strategies[seat.index()], &mut self.dice);
        let given_in_a_row = match previous {
            Some(previous) if previous.choice == choice => previous.given_in_a_row + 1,
            _ => 1,
        };
        self.answers.insert(key, CachedAnswer { choice, given_in_a_row, uses_left: BASE_REUSES + given_in_a_row });
        choice
    }

    /// Builds the position that the playout has reached, with the rival in the seat `asked` to move.
    fn position_seen_by(&self, asked: Seat, playout: &Playout<'_>, deck: &PlayoutDeck) -> Position {
        let original_hand = |seat| self.position.player(seat).hand().cards();
        let mut on_table: Vec<_> = Seat::ALL.into_iter().flat_map(original_hand).copied().collect();
        let mut players = Seat::ALL.map(|seat| *self.position.player(seat));
        for (seat, player) in Seat::ALL.into_iter().zip(&mut players) {
            let first_new_card = on_table.len();
            for value in self.cards_drawn_by(seat, asked, playout, deck) {
                on_table.push(card_with_value(value, &on_table));
            }
            let hand = Hand::from_dealt(original_hand(seat).iter().chain(&on_table[first_new_card..]).copied());
            *player = Player::new(player.strategy(), player.net_wins(), playout.outline.bets[seat.index()], hand);
        }
        // The mover's cards may be in an order that no turn allows, but only their total is read.
        Position::unchecked(asked, players, deck.unseen().into())
    }

    /// The cards that `seat` has drawn since the analysed position, now that the playout has reached the turn of
    /// `asked`.
    fn cards_drawn_by(&self, seat: Seat, asked: Seat, playout: &Playout<'_>, deck: &PlayoutDeck) -> Vec<CardValue> {
        let mover = self.position.seat();
        if seat == mover {
            return self.shoe.cards_drawn_until(&playout.stage.shoe).collect();
        }
        if seat < mover || seat > asked {
            return Vec::new();
        }
        let start = playout.dealt_before_turn[seat.index()];
        let end = if seat == asked { deck.dealt } else { playout.dealt_before_turn[seat.index() + 1] };
        deck.dealt_cards()[start..end].to_vec()
    }
}

/// Picks a playing card that has this value, and if possible one that is not `on_table` yet.
///
/// A playout deals only values, so suits have to be made up. A card that showed twice would be left out of the refill
/// only once.
fn card_with_value(value: CardValue, on_table: &[Card]) -> Card {
    let candidates = Card::all().filter(|card| card.value() == value.points());
    candidates.min_by_key(|card| on_table.contains(card)).expect("a deck has cards of every value")
}

impl RestOfRound for AskedRivals {
    /// Plays the later rivals' turns by asking them, plays the dealer's hand, and counts the outcome. The rivals' bets
    /// are played too, so the playout has just one target and is counted only under that one.
    fn play_once(&mut self, stage: &TurnStage, deck: &mut PlayoutDeck, counts: &mut OutcomeCounts) {
        let mover = self.position.seat();
        let players = Seat::ALL.map(|seat| *self.position.player(seat));
        let mut outline = TableOutline {
            bets: players.map(|player| player.bet()),
            finishes: players.map(|player| player.bet().map(|_| Finish::of(player.hand()))),
            total: Total::default(),
        };
        outline.bets[mover.index()] = Some(self.mover_bet);
        outline.finishes[mover.index()] = Some(stage.finish());
        let mut playout = Playout { outline, stage, dealt_before_turn: [0; 3] };
        for seat in seats_after_mover(&self.position) {
            self.play_turn(seat, &mut playout, deck);
        }

        let seats = Role::seats(mover);
        let net_wins = players.map(|player| player.net_wins());
        let target_seat = dealer::strategy_for(net_wins).sure_target(playout.outline.bets, net_wins);
        let target = Role::RIVALS.into_iter().find(|&role| Some(seats[role]) == target_seat).unwrap_or(Role::Mover);
        let hands = seats.map(|_, seat| playout.outline.finishes[seat.index()].unwrap_or(Finish::BUST));
        counts[target][play_dealer(deck, hands, target)] += 1;
    }
}
