//! The table game's state machine.

use std::fmt;

use super::dealer::{self, DealerStrategy};
use super::settlement::{Finish, TURN_ENDS_AT};
use super::{Action, Actor, Bet, Bot, Event, Hunt, Move, Player, Position, Seat, Standing, Strategy, View};
use crate::cards::{Card, Deal, DealDice, DealNumber, Deck, Dice, Hand, Total, Unseen};

/// What a game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// This seat's bet.
    Bet(Seat),
    /// This seat's hit or hold.
    Action(Seat),
    /// The round is settled, and its cards are still on the table: see [`Game::next_round`].
    NextRound,
}

/// Why a move cannot be made now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// This seat has yet to bet.
    #[error("{0} has to bet")]
    BetExpected(Seat),
    /// This seat has bet, and holds cards.
    #[error("{0} has to hit or hold")]
    ActionExpected(Seat),
    /// The round is settled.
    #[error("the round is over")]
    RoundOver,
}

impl From<Waiting> for MoveError {
    fn from(waiting: Waiting) -> Self {
        match waiting {
            Waiting::Bet(seat) => Self::BetExpected(seat),
            Waiting::Action(seat) => Self::ActionExpected(seat),
            Waiting::NextRound => Self::RoundOver,
        }
    }
}

/// A game in play: [`Self::waiting`] says what it needs, and [`Self::apply`] answers. The dealer
/// plays by itself after the last seat.
#[derive(Clone)]
pub struct Game {
    dice: DealDice,
    deck: Deck,
    strategies: [Option<Bot>; 3],
    dealer: &'static dyn DealerStrategy,
    standings: [Standing; 3],
    round: u64,
    waiting: Waiting,
    /// A seat's entry is stale until it has bet.
    bets: [Bet; 3],
    /// How many of the cards on the table each hand has. Hands are dealt one after another.
    hand_sizes: [usize; 4],
    finishes: [Finish; 3],
    /// The total of the hand in play.
    total: Total,
    /// Stale until the round is settled.
    target: Seat,
}

impl Game {
    /// Shuffles and starts round 1. `strategies` is what the seats are known to play, with `None`
    /// for a person or an outside bot; it is shown in positions and makes no move.
    pub fn new(deal: &Deal, strategies: [Option<Bot>; 3]) -> Self {
        Self {
            dice: DealDice::of(deal.number()),
            deck: Deck::new(deal),
            strategies,
            dealer: dealer::strategy_for([0; 3]),
            standings: [Standing::default(); 3],
            round: 1,
            waiting: Waiting::Bet(Seat::Player1),
            bets: [Bet::MIN; 3],
            hand_sizes: [0; 4],
            finishes: [Finish::BUST; 3],
            total: Total::default(),
            target: Seat::Player1,
        }
    }

    /// A game that has reached `position`, with the unseen cards shuffled by `number`. A position tells nothing of
    /// earlier rounds but the net wins, so this is round 1, every balance is 0, and the rounds won and lost are the
    /// fewest that give those net wins. What [`Self::reshuffled`] says of the cards holds here too.
    pub fn from_position(position: &Position, number: DealNumber) -> Self {
        let (seat, players) = (position.seat(), Seat::ALL.map(|seat| position.player(seat)));
        let on_table: Vec<_> = players.iter().flat_map(|player| player.hand().cards()).copied().collect();
        let [first, second, third] = players.map(|player| player.hand().cards().len());
        Self {
            dice: DealDice::of_reshuffle(number),
            deck: Deck::resumed(&on_table, position.unseen(), number),
            strategies: players.map(Player::strategy),
            dealer: dealer::strategy_for(players.map(Player::net_wins)),
            standings: players.map(|player| Standing::from_net_wins(player.net_wins())),
            round: 1,
            waiting: if position.mover().bet().is_some() { Waiting::Action(seat) } else { Waiting::Bet(seat) },
            bets: players.map(|player| player.bet().unwrap_or(Bet::MIN)),
            hand_sizes: [first, second, third, 0],
            finishes: players.map(|player| Finish::of(player.hand())),
            total: position.mover().hand().sum(),
            target: Seat::Player1,
        }
    }

    /// The same game, with the cards to come and the bots' dice taken from `number`. Playing on from several numbers
    /// is a fair way to look ahead.
    ///
    /// The cards to come keep their values, but not their suits or which of the ten-valued ranks they are. Unlike a
    /// deal's, their order for a given number may change between releases.
    #[must_use]
    pub fn reshuffled(&self, number: DealNumber) -> Self {
        Self { dice: DealDice::of_reshuffle(number), deck: self.deck.reshuffled(number), ..*self }
    }

    /// What is needed next.
    pub const fn waiting(&self) -> Waiting {
        self.waiting
    }

    /// The number of the round on the table, from 1.
    pub const fn round(&self) -> u64 {
        self.round
    }

    /// A player's results so far.
    pub const fn standing(&self, seat: Seat) -> Standing {
        self.standings[seat.index()]
    }

    /// A player's bet in this round, once it is made.
    pub fn bet(&self, seat: Seat) -> Option<Bet> {
        (self.hand_sizes[seat.index()] > 0).then_some(self.bets[seat.index()])
    }

    /// Someone's cards in this round.
    pub fn hand(&self, actor: Actor) -> Hand {
        let start: usize = self.hand_sizes[..actor.index()].iter().sum();
        Hand::of(self.on_table()[start..start + self.hand_sizes[actor.index()]].iter().copied())
    }

    /// Every card of this round, in the order dealt.
    pub fn on_table(&self) -> &[Card] {
        self.deck.on_table()
    }

    /// The cards left in the deck.
    #[doc(hidden)]
    pub fn unseen(&self) -> Unseen {
        self.deck.unseen()
    }

    /// The dealer's strategy in this round.
    pub fn hunt(&self) -> Hunt {
        self.dealer.hunt()
    }

    /// Whom the dealer hunts in this round, once no bet can change that.
    pub fn target(&self) -> Option<Seat> {
        if self.waiting == Waiting::NextRound {
            return Some(self.target);
        }
        self.dealer.sure_target(Seat::ALL.map(|seat| self.bet(seat)), self.net_wins())
    }

    /// [`Self::target`], if it was known before anyone bet.
    #[doc(hidden)]
    pub fn target_before_bets(&self) -> Option<Seat> {
        self.dealer.sure_target([None; 3], self.net_wins()).and_then(|_| self.target())
    }

    /// The total that the dealer drew to, once the round is settled; 0 against a bust target.
    pub fn dealer_held_on(&self) -> Option<u8> {
        (self.waiting == Waiting::NextRound).then(|| dealer::holds_on(self.finishes[self.target.index()]))
    }

    /// What the seat to move sees, or `None` between rounds.
    pub fn position(&self) -> Option<Position> {
        match self.waiting {
            Waiting::Bet(seat) | Waiting::Action(seat) => Some(self.position_of(seat)),
            Waiting::NextRound => None,
        }
    }

    /// The move that `strategy` would make now, or `None` between rounds.
    pub fn consult(&self, strategy: &mut dyn Strategy) -> Option<Move> {
        match self.waiting {
            Waiting::Bet(seat) => Some(Move::Bet(self.ask_bet(seat, strategy))),
            Waiting::Action(seat) => Some(self.ask_action(seat, strategy).into()),
            Waiting::NextRound => None,
        }
    }

    /// Makes the move for the seat whose turn it is, and returns what came of it.
    ///
    /// # Errors
    /// When the game is waiting for something else. Nothing changes then.
    pub fn apply(&mut self, choice: Move) -> Result<Vec<Event>, MoveError> {
        let told = self.events().len();
        self.apply_without_events(choice)?;
        Ok(self.events().split_off(told))
    }

    /// [`Self::apply`] for searches: the events cost far more than the move.
    ///
    /// # Errors
    /// When the game is waiting for something else. Nothing changes then.
    #[inline]
    pub fn apply_without_events(&mut self, choice: Move) -> Result<(), MoveError> {
        match (self.waiting, choice) {
            (Waiting::Bet(seat), Move::Bet(bet)) => self.open(seat, bet),
            (Waiting::Action(seat), Move::Hit) => self.act(seat, Action::Hit),
            (Waiting::Action(seat), Move::Hold) => self.act(seat, Action::Hold),
            (waiting, _) => return Err(waiting.into()),
        }
        Ok(())
    }

    /// Clears the table and starts the next round, with the dealer's strategy chosen afresh.
    ///
    /// # Errors
    /// When this round is not over.
    #[inline]
    pub fn next_round(&mut self) -> Result<(), MoveError> {
        if self.waiting != Waiting::NextRound {
            return Err(self.waiting.into());
        }
        self.deck.clear_table();
        self.dealer = dealer::strategy_for(self.net_wins());
        (self.round, self.hand_sizes, self.waiting) = (self.round + 1, [0; 4], Waiting::Bet(Seat::Player1));
        Ok(())
    }

    /// Lets `strategy` finish the turn of `seat`, if it is that seat's turn.
    #[inline(always)]
    pub(crate) fn play_turn(&mut self, seat: Seat, strategy: &mut dyn Strategy, holds_on: Option<u8>) {
        if self.waiting == Waiting::Bet(seat) {
            let bet = self.ask_bet(seat, strategy);
            if let Some(limit) = holds_on {
                self.bets[seat.index()] = bet;
                let finish = self.deal_hand(seat.into(), limit.min(TURN_ENDS_AT));
                return self.end_turn(seat, finish);
            }
            self.open(seat, bet);
        }
        while self.waiting == Waiting::Action(seat) {
            self.act(seat, self.ask_action(seat, strategy));
        }
    }

    /// Lets `strategy` play the second and third seats. The built-in strategies remember nothing, so one can play both.
    #[inline(always)]
    pub(crate) fn play_bot_seats(&mut self, strategy: &mut dyn Strategy) {
        let holds_on = strategy.holds_on();
        self.play_turn(Seat::Bot1, strategy, holds_on);
        self.play_turn(Seat::Bot2, strategy, holds_on);
    }

    pub(super) fn position_of(&self, seat: Seat) -> Position {
        let players = Seat::ALL.map(|seat| {
            let (strategy, net_wins) = (self.strategies[seat.index()], self.standing(seat).net_wins());
            Player::new(strategy, net_wins, self.bet(seat), self.hand(seat.into()))
        });
        Position::unchecked(seat, players, self.unseen())
    }

    pub(super) fn shuffled_after(&self) -> Option<usize> {
        self.deck.shuffled_after()
    }

    #[inline]
    fn net_wins(&self) -> [i64; 3] {
        [0, 1, 2].map(|seat| self.standings[seat].net_wins())
    }

    #[inline]
    fn dice(&self, seat: Seat) -> Dice {
        let turn = (self.round - 1) * 3 + seat.index() as u64;
        self.dice.for_move(turn * 32 + self.hand_sizes[seat.index()] as u64)
    }

    #[inline]
    fn ask_bet(&self, seat: Seat, strategy: &mut dyn Strategy) -> Bet {
        strategy.bet(View::of_game(self, seat), &mut self.dice(seat))
    }

    #[inline]
    fn ask_action(&self, seat: Seat, strategy: &mut dyn Strategy) -> Action {
        strategy.action(View::of_game(self, seat), &mut self.dice(seat))
    }

    fn open(&mut self, seat: Seat, bet: Bet) {
        self.bets[seat.index()] = bet;
        self.deal_hand(seat.into(), 0);
        self.await_action(seat);
    }

    fn act(&mut self, seat: Seat, action: Action) {
        if action == Action::Hold {
            return self.end_turn(seat, Finish::new(self.total, self.hand_sizes[seat.index()]));
        }
        self.total = self.total.with(self.deck.draw().value());
        self.hand_sizes[seat.index()] += 1;
        self.await_action(seat);
    }

    fn await_action(&mut self, seat: Seat) {
        self.waiting = Waiting::Action(seat);
        if self.total.value() >= TURN_ENDS_AT {
            self.act(seat, Action::Hold);
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, seat: Seat, finish: Finish) {
        self.finishes[seat.index()] = finish;
        match Seat::ALL.get(seat.index() + 1) {
            Some(&next) => self.waiting = Waiting::Bet(next),
            None => self.play_dealer(),
        }
    }

    #[inline(always)]
    fn play_dealer(&mut self) {
        self.target = self.dealer.target(self.bets, self.net_wins());
        let dealer = self.deal_hand(Actor::Dealer, dealer::holds_on(self.finishes[self.target.index()]));
        for seat in 0..3 {
            self.standings[seat].settle(self.bets[seat], self.finishes[seat].beats(dealer));
        }
        self.waiting = Waiting::NextRound;
    }

    /// Deals two cards, then more while the total is below `limit`.
    #[inline(always)]
    fn deal_hand(&mut self, actor: Actor, limit: u8) -> Finish {
        let (mut total, mut size) = (Total::default(), 0);
        // The loop below deals what this leaves: long hands, and the deck's end.
        if let Some(cards) = self.deck.peek() {
            (total, size) = Total::of_first_cards(cards.map(Card::value), limit);
            self.deck.take(size);
        }
        while (size < 2) | (total.value() < limit) {
            (total, size) = (total.with(self.deck.draw().value()), size + 1);
        }
        (self.total, self.hand_sizes[actor.index()]) = (total, size);
        Finish::new(total, size)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("round", &self.round)
            .field("standings", &self.standings)
            .field("events", &self.events())
            .finish_non_exhaustive()
    }
}
