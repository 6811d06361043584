//! Playing the turns of a round: bets, cards, the dealer's turn and the settlement.
//!
//! Simulations spend most of their time here. So the code stores only totals and hand sizes, avoids branches that
//! depend on the cards, and is inlined into the simulation's loop.

use super::strategy::{Strategy, View};
use super::{Game, Waiting};
use crate::cards::{Card, Dice, Total};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Action, Actor, Bet, Seat, dealer};

/// How many move indices each turn has for its random numbers. No hand has this many cards. It may never change.
const MOVES_PER_TURN: u64 = 32;

impl Game {
    /// Lets `strategy` finish the turn of `seat`. Nothing happens if it is not that seat's turn.
    ///
    /// `holds_on` is the result of [`Strategy::holds_on`], or `None`. If it is given, then a turn that starts with the
    /// bet is dealt up to that total in one step, without asking the strategy about each card.
    #[inline(always)]
    pub(crate) fn play_turn(&mut self, seat: Seat, strategy: &mut dyn Strategy, holds_on: Option<u8>) {
        if self.waiting == Waiting::Bet(seat) {
            let bet = self.ask_bet(seat, strategy);
            if let Some(limit) = holds_on {
                self.bets[seat.index()] = bet;
                let finish = self.deal_hand(seat.into(), limit.min(TURN_ENDS_AT));
                self.end_turn(seat, finish);
                return;
            }
            self.bet_and_deal(seat, bet);
        }
        while self.waiting == Waiting::Action(seat) {
            let action = self.ask_action(seat, strategy);
            self.apply_action(seat, action);
        }
    }

    /// Lets `strategy` play the second and third seats, if it is their turn. The built-in strategies remember nothing,
    /// so one can play both seats.
    #[inline(always)]
    pub(crate) fn play_bot_seats(&mut self, strategy: &mut dyn Strategy) {
        let holds_on = strategy.holds_on();
        self.play_turn(Seat::Bot1, strategy, holds_on);
        self.play_turn(Seat::Bot2, strategy, holds_on);
    }

    /// Asks `strategy` what it would bet in `seat`. The game does not change.
    #[inline]
    pub(super) fn ask_bet(&self, seat: Seat, strategy: &mut dyn Strategy) -> Bet {
        strategy.bet(View::of_game(self, seat), &mut self.dice_for_move(seat))
    }

    /// Asks `strategy` whether it would hit or hold in `seat`. The game does not change.
    #[inline]
    pub(super) fn ask_action(&self, seat: Seat, strategy: &mut dyn Strategy) -> Action {
        strategy.action(View::of_game(self, seat), &mut self.dice_for_move(seat))
    }

    /// The random numbers for the next move of `seat`. They depend only on the deal, the round, the seat and how many
    /// cards the seat holds.
    #[inline]
    fn dice_for_move(&self, seat: Seat) -> Dice {
        let turn = (self.round - 1) * Seat::ALL.len() as u64 + seat.index() as u64;
        self.dice.for_move(turn * MOVES_PER_TURN + self.hand_sizes[seat.index()] as u64)
    }

    /// Records the bet of `seat` and deals its first two cards. A blackjack ends the turn at once.
    pub(super) fn bet_and_deal(&mut self, seat: Seat, bet: Bet) {
        self.bets[seat.index()] = bet;
        // No total is below 0, so this deals exactly two cards.
        self.deal_hand(seat.into(), 0);
        self.wait_or_end_turn(seat);
    }

    /// Carries out a decision of `seat`: a hit deals one more card, and a hold ends the turn.
    pub(super) fn apply_action(&mut self, seat: Seat, action: Action) {
        match action {
            Action::Hold => {
                let finish = Finish::new(self.current_total, self.hand_sizes[seat.index()]);
                self.end_turn(seat, finish);
            }
            Action::Hit => {
                let card = self.deck.draw();
                self.current_total = self.current_total.with(card.value());
                self.hand_sizes[seat.index()] += 1;
                self.wait_or_end_turn(seat);
            }
        }
    }

    /// Makes the game wait for `seat` to hit or hold, or ends the turn if the hand has reached 21 or is bust.
    fn wait_or_end_turn(&mut self, seat: Seat) {
        self.waiting = Waiting::Action(seat);
        if self.current_total.value() >= TURN_ENDS_AT {
            self.apply_action(seat, Action::Hold);
        }
    }

    /// Records how the hand of `seat` ended, and passes the turn on. After the last seat, the dealer plays and the
    /// round is settled.
    #[inline(always)]
    fn end_turn(&mut self, seat: Seat, finish: Finish) {
        self.finishes[seat.index()] = finish;
        match Seat::ALL.get(seat.index() + 1) {
            Some(&next) => self.waiting = Waiting::Bet(next),
            None => self.play_dealer_and_settle(),
        }
    }

    /// Ends the round: the dealer chooses its target and draws its cards, and each seat wins or loses its bet.
    #[inline(always)]
    fn play_dealer_and_settle(&mut self) {
        self.target = self.dealer.target(self.bets, self.net_wins());
        let limit = dealer::holds_on(self.finishes[self.target.index()]);
        let dealer_finish = self.deal_hand(Actor::Dealer, limit);
        for index in 0..Seat::ALL.len() {
            let won = self.finishes[index].beats(dealer_finish);
            self.standings[index].settle(self.bets[index], won);
        }
        self.waiting = Waiting::NextRound;
    }

    /// Deals `actor` two cards, and then more while the total is below `limit`. Returns how the hand ends if it takes
    /// no further card.
    #[inline(always)]
    fn deal_hand(&mut self, actor: Actor, limit: u8) -> Finish {
        let mut total = Total::default();
        let mut size = 0;
        // Nearly every hand ends within five cards, and those can be dealt without a branch for each card.
        if let Some(next_five) = self.deck.peek() {
            (total, size) = Total::deal_up_to_five(next_five.map(Card::value), limit);
            self.deck.deal_peeked(size);
        }
        // This loop runs only for a longer hand, or near the end of the deck. `|` makes one branch where `||` makes
        // two.
        while (size < 2) | (total.value() < limit) {
            let card = self.deck.draw();
            total = total.with(card.value());
            size += 1;
        }
        self.current_total = total;
        self.hand_sizes[actor.index()] = size;
        Finish::new(total, size)
    }
}
