//! The table game's state machine.

mod events;
mod strategy;
mod turns;

use std::fmt;
use std::num::NonZeroU64;

pub use self::strategy::{Strategy, View};
use super::dealer::{self, DealerStrategy};
use super::settlement::Finish;
use super::{Action, Actor, Bet, Bot, Event, Hunt, Move, Player, Position, Seat, Standing};
use crate::cards::{Card, Deal, DealDice, DealNumber, Deck, Hand, Total, Unseen};

/// What a game needs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// The game waits for this seat's bet.
    Bet(Seat),
    /// The game waits for this seat to hit or hold.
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

/// Makes the error for a move that is not what the game waits for.
impl From<Waiting> for MoveError {
    fn from(waiting: Waiting) -> Self {
        match waiting {
            Waiting::Bet(seat) => Self::BetExpected(seat),
            Waiting::Action(seat) => Self::ActionExpected(seat),
            Waiting::NextRound => Self::RoundOver,
        }
    }
}

/// A table game. [`Self::waiting`] says which move it needs, and [`Self::apply`] makes a move. The dealer plays by
/// itself after the last seat.
#[derive(Clone)]
pub struct Game {
    dice: DealDice,
    deck: Deck,
    /// The bot that each seat is known to be. Positions show this, but it makes no move.
    strategies: [Option<Bot>; 3],
    dealer: &'static dyn DealerStrategy,
    standings: [Standing; 3],
    round: u64,
    /// After how many rounds the first seat will leave, if that is known.
    length: Option<u64>,
    waiting: Waiting,
    /// Each seat's bet. Until a seat has bet in this round, its entry is left over from before and means nothing.
    bets: [Bet; 3],
    /// How many cards each seat, and then the dealer, holds. Hands are dealt one after another, so these sizes are
    /// enough to find each hand among the cards on the table.
    hand_sizes: [usize; 4],
    /// How each seat's hand ended. An entry means nothing until that seat's turn is over.
    finishes: [Finish; 3],
    /// The total of the hand that is being played.
    current_total: Total,
    /// The seat that the dealer tried to beat. The value means nothing until the round is settled.
    target: Seat,
}

impl Game {
    /// Shuffles and starts round 1.
    ///
    /// `strategies` says which bot each seat is known to be, with `None` for a person or an outside bot. Positions show
    /// this, but the caller still makes every seat's moves.
    pub fn new(deal: &Deal, strategies: [Option<Bot>; 3]) -> Self {
        Self {
            dice: DealDice::for_deal(deal.number()),
            deck: Deck::new(deal),
            strategies,
            dealer: dealer::strategy_for([0; 3]),
            standings: [Standing::default(); 3],
            round: 1,
            length: None,
            waiting: Waiting::Bet(Seat::Player1),
            bets: [Bet::MIN; 3],
            hand_sizes: [0; 4],
            finishes: [Finish::BUST; 3],
            current_total: Total::default(),
            target: Seat::Player1,
        }
    }

    /// The same game, in which the first seat means to leave after this many `rounds` in all. Until then, that seat's
    /// positions have [`Position::rounds_left`]. The other seats are not told, so the bots play as in any other game.
    #[must_use]
    pub const fn with_length(mut self, rounds: u64) -> Self {
        self.length = Some(rounds);
        self
    }

    /// Makes a game that has reached `position`, with the unseen cards shuffled by `number` as in [`Self::reshuffled`].
    ///
    /// A position holds nothing of earlier rounds but the net wins. So the game is in round 1, every balance is 0, and
    /// the rounds won and lost are the fewest that give those net wins.
    pub fn from_position(position: &Position, number: DealNumber) -> Self {
        let seat = position.seat();
        let players = Seat::ALL.map(|seat| position.player(seat));
        let on_table: Vec<_> = players.iter().flat_map(|player| player.hand().cards()).copied().collect();
        let [first, second, third] = players.map(|player| player.hand().cards().len());
        Self {
            dice: DealDice::for_reshuffle(number),
            deck: Deck::partly_dealt(&on_table, position.unseen(), number),
            strategies: players.map(Player::strategy),
            dealer: dealer::strategy_for(players.map(Player::net_wins)),
            standings: players.map(|player| Standing::from_net_wins(player.net_wins())),
            round: 1,
            length: position.rounds_left().map(NonZeroU64::get),
            waiting: if position.player_to_move().bet().is_some() { Waiting::Action(seat) } else { Waiting::Bet(seat) },
            bets: players.map(|player| player.bet().unwrap_or(Bet::MIN)),
            hand_sizes: [first, second, third, 0],
            finishes: players.map(|player| Finish::of(player.hand())),
            current_total: position.player_to_move().hand().running_total(),
            target: Seat::Player1,
        }
    }

    /// A copy of the game in which `number` decides the order of the cards to come and the bots' random numbers.
    /// Playing on with several different numbers is a fair way to look ahead.
    ///
    /// The cards to come keep their values, but not their suits or which of the ten-valued ranks they are. Their order
    /// for a given number may change between releases, which the order of a deal never does.
    #[must_use]
    pub fn reshuffled(&self, number: DealNumber) -> Self {
        Self { dice: DealDice::for_reshuffle(number), deck: self.deck.reshuffled(number), ..*self }
    }

    /// What the game needs next.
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

    /// The cards of a player or of the dealer in this round.
    pub fn hand(&self, actor: Actor) -> Hand {
        let start: usize = self.hand_sizes[..actor.index()].iter().sum();
        let end = start + self.hand_sizes[actor.index()];
        Hand::from_dealt(self.on_table()[start..end].iter().copied())
    }

    /// Every card of this round, in the order dealt.
    pub fn on_table(&self) -> &[Card] {
        self.deck.on_table()
    }

    /// Counts the cards left in the deck, by value.
    #[doc(hidden)]
    pub fn unseen(&self) -> Unseen {
        self.deck.unseen()
    }

    /// The dealer's strategy in this round.
    pub fn hunt(&self) -> Hunt {
        self.dealer.hunt()
    }

    /// The seat that the dealer tries to beat in this round, or `None` while a bet can still change it.
    pub fn target(&self) -> Option<Seat> {
        if self.waiting == Waiting::NextRound {
            return Some(self.target);
        }
        self.dealer.sure_target(Seat::ALL.map(|seat| self.bet(seat)), self.net_wins())
    }

    /// The dealer's target, if it was known before anyone bet, as it is when there is a top winner.
    #[doc(hidden)]
    pub fn target_before_bets(&self) -> Option<Seat> {
        let needs_no_bets = self.dealer.sure_target([None; 3], self.net_wins()).is_some();
        if needs_no_bets { self.target() } else { None }
    }

    /// The total that the dealer had to reach before it held, or `None` until the round is settled. The total is 0 if
    /// the target was bust.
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

    /// Makes the move for the seat whose turn it is, and returns the events that it caused.
    ///
    /// # Errors
    /// When the game is waiting for something else. Nothing changes then.
    pub fn apply(&mut self, choice: Move) -> Result<Vec<Event>, MoveError> {
        let earlier_events = self.events().len();
        self.apply_without_events(choice)?;
        Ok(self.events().split_off(earlier_events))
    }

    /// Makes a move as [`Self::apply`] does, but returns no events. Use this in searches, because working out the
    /// events takes far longer than the move.
    ///
    /// # Errors
    /// When the game is waiting for something else. Nothing changes then.
    #[inline]
    pub fn apply_without_events(&mut self, choice: Move) -> Result<(), MoveError> {
        match (self.waiting, choice) {
            (Waiting::Bet(seat), Move::Bet(bet)) => self.bet_and_deal(seat, bet),
            (Waiting::Action(seat), Move::Hit) => self.apply_action(seat, Action::Hit),
            (Waiting::Action(seat), Move::Hold) => self.apply_action(seat, Action::Hold),
            (waiting, _) => return Err(waiting.into()),
        }
        Ok(())
    }

    /// Clears the table and starts the next round, with the dealer's strategy chosen again.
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
        self.round += 1;
        self.hand_sizes = [0; 4];
        self.waiting = Waiting::Bet(Seat::Player1);
        Ok(())
    }

    /// Builds the position that `seat` sees. It must be the turn of that seat.
    fn position_of(&self, seat: Seat) -> Position {
        let players = Seat::ALL.map(|seat| {
            let strategy = self.strategies[seat.index()];
            let net_wins = self.standing(seat).net_wins();
            Player::new(strategy, net_wins, self.bet(seat), self.hand(seat.into()))
        });
        let length = self.length.filter(|_| seat == Seat::Player1);
        Position::unchecked(seat, players, self.unseen()).in_round(self.round, length)
    }

    /// Each seat's rounds won minus its rounds lost.
    #[inline]
    fn net_wins(&self) -> [i64; 3] {
        [0, 1, 2].map(|seat| self.standings[seat].net_wins())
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
