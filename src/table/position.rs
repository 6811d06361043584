//! What a table player can see.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::settlement::TURN_ENDS_AT;
use super::{Bet, Bot, Move, Seat, dealer};
use crate::cards::{Card, Deal, Hand, Unseen};

/// Why the parts of a position do not fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// This number was given as the seat, but is not 0, 1 or 2.
    #[error("the seat is 0, 1 or 2, not {0}")]
    Seat(u64),
    /// This many players were given.
    #[error("a table has 3 players, but {0} were given")]
    Players(usize),
    /// This many counts of unseen cards were given.
    #[error("unseen has 10 counts, from aces to ten-valued cards, but {0} were given")]
    UnseenCounts(usize),
    /// There are more unseen cards than any deck holds.
    #[error("at most {MAX_UNSEEN} cards can be unseen")]
    TooManyUnseen,
    /// This seat should have a bet and two or more cards.
    #[error("{0} needs both a bet and at least two cards")]
    Incomplete(Seat),
    /// This seat comes after the one to move, but has a bet or cards.
    #[error("{0} has not had its turn, so it has no bet and no cards yet")]
    Early(Seat),
    /// This seat drew a card after its turn had ended.
    #[error("{0} has a card drawn after reaching 21 or going bust")]
    Overdrawn(Seat),
    /// The seat to move has nothing to decide.
    #[error("{0} has reached 21 or gone bust, so there is no move to make")]
    TurnOver(Seat),
    /// No rounds are left, so there is no move to make.
    #[error("rounds_left counts this round, so it is at least 1")]
    NoRoundsLeft,
}

/// The size of the largest deck: the most stacked cards, and then the 52 others.
const MAX_UNSEEN: u32 = Deal::MAX_STACKED as u32 + 52;

/// One seat as everyone sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    strategy: Option<Bot>,
    net_wins: i64,
    bet: Option<Bet>,
    hand: Hand,
}

impl Player {
    /// Makes a player without any check. [`Position::new`] checks that the bet and the hand are possible.
    pub const fn new(strategy: Option<Bot>, net_wins: i64, bet: Option<Bet>, hand: Hand) -> Self {
        Self { strategy, net_wins, bet, hand }
    }

    /// The bot that this player is, or `None` for a person or an outside bot.
    pub const fn strategy(&self) -> Option<Bot> {
        self.strategy
    }

    /// Rounds won minus rounds lost, before this round.
    pub const fn net_wins(&self) -> i64 {
        self.net_wins
    }

    /// The player's bet in this round, once it is made.
    pub const fn bet(&self) -> Option<Bet> {
        self.bet
    }

    /// The player's cards in this round.
    pub const fn hand(&self) -> &Hand {
        &self.hand
    }

    /// Checks that a real game could give this bet and hand to the player in `seat`, when it is the turn of `to_move`.
    fn check_bet_and_hand(&self, seat: Seat, to_move: Seat) -> Result<(), PositionError> {
        let cards = self.hand.cards();
        let has_started = self.bet.is_some() || !cards.is_empty();
        let has_bet_and_two_cards = self.bet.is_some() && cards.len() >= 2;
        let turn_ends_after = |count: usize| Hand::from_dealt(cards[..count].iter().copied()).total() >= TURN_ENDS_AT;
        if seat > to_move && has_started {
            Err(PositionError::Early(seat))
        } else if (seat < to_move || has_started) && !has_bet_and_two_cards {
            Err(PositionError::Incomplete(seat))
        } else if seat == to_move && turn_ends_after(cards.len()) {
            Err(PositionError::TurnOver(seat))
        } else if (2..cards.len()).any(turn_ends_after) {
            Err(PositionError::Overdrawn(seat))
        } else {
            Ok(())
        }
    }
}

/// A seat's turn to bet, or to hit or hold. It holds nothing about the order of the deck.
///
/// Serde reads and writes a position in the form given in `docs/positions.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Position {
    seat: Seat,
    unseen: Unseen,
    players: [Player; 3],
    rounds_left: Option<NonZeroU64>,
}

impl Position {
    /// The position with `seat` to move. `unseen` counts the cards left, from aces to ten-valued;
    /// `None` is a full deck less the hands shown. Cards may repeat, as they do in a stacked deck.
    ///
    /// # Errors
    /// When no game could reach these bets and hands, or more cards are unseen than any deck holds.
    pub fn new(seat: Seat, players: [Player; 3], unseen: Option<[u16; 10]>) -> Result<Self, PositionError> {
        for (player_seat, player) in Seat::ALL.into_iter().zip(&players) {
            player.check_bet_and_hand(player_seat, seat)?;
        }
        let unseen = match unseen {
            Some(counts) => Unseen(counts),
            None => Unseen::full_deck_without(players.iter().flat_map(|player| player.hand.cards()).copied()),
        };
        if unseen.total() > MAX_UNSEEN {
            return Err(PositionError::TooManyUnseen);
        }
        Ok(Self::unchecked(seat, players, unseen))
    }

    /// Makes a position without the checks of [`Self::new`], for parts that come from real play.
    pub(crate) const fn unchecked(seat: Seat, players: [Player; 3], unseen: Unseen) -> Self {
        Self { seat, unseen, players, rounds_left: None }
    }

    /// The same position in a game that ends after this many more `rounds`, counting this round. `None` means that the
    /// game has no fixed length.
    #[must_use]
    pub const fn with_rounds_left(self, rounds: Option<NonZeroU64>) -> Self {
        Self { rounds_left: rounds, ..self }
    }

    /// The same position as round number `round` of a game that has this `length`, if it has one. A round after the
    /// game should have ended has no fixed number of rounds left.
    pub(crate) fn in_round(self, round: u64, length: Option<u64>) -> Self {
        self.with_rounds_left(length.and_then(|length| NonZeroU64::new(length.saturating_sub(round - 1))))
    }

    /// How many rounds are left, counting this one. Only a game of fixed length has this number.
    pub const fn rounds_left(&self) -> Option<NonZeroU64> {
        self.rounds_left
    }

    /// Whose turn it is.
    pub const fn seat(&self) -> Seat {
        self.seat
    }

    /// One of the three players.
    pub const fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    /// The player whose turn it is.
    pub(crate) const fn player_to_move(&self) -> &Player {
        self.player(self.seat)
    }

    /// The cards left in the deck.
    pub const fn unseen(&self) -> Unseen {
        self.unseen
    }

    /// The seat with the most net wins, if it has enough to be the dealer's target. Otherwise the bets decide the
    /// target, and this returns `None`.
    pub fn top_winner(&self) -> Option<Seat> {
        dealer::top_winner(self.net_wins())
    }

    /// Each seat's net wins.
    pub(crate) fn net_wins(&self) -> [i64; 3] {
        self.players.each_ref().map(Player::net_wins)
    }

    /// Every legal move: the hundred bets, or hit and hold.
    pub fn moves(&self) -> Vec<Move> {
        match self.player_to_move().bet {
            None => Bet::all().map(Move::Bet).collect(),
            Some(_) => vec![Move::Hit, Move::Hold],
        }
    }
}

/// A table position as it is written in JSON, not yet checked against the rules.
#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename = "table")]
struct Written {
    seat: u64,
    unseen: Option<Vec<u16>>,
    players: Vec<WrittenPlayer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds_left: Option<u64>,
}

/// One player of a table position as it is written in JSON.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a player")]
struct WrittenPlayer {
    strategy: Option<Bot>,
    net_wins: i64,
    bet: Option<Bet>,
    #[serde(default)]
    hand: Vec<Card>,
}

impl WrittenPlayer {
    /// Converts the JSON form to a [`Player`]. The error names `seat` if there are more cards than a hand can hold.
    fn to_player(&self, seat: Seat) -> Result<Player, PositionError> {
        let hand = Hand::new(&self.hand).ok_or(PositionError::Overdrawn(seat))?;
        Ok(Player::new(self.strategy, self.net_wins, self.bet, hand))
    }
}

impl From<Position> for Written {
    fn from(position: Position) -> Self {
        let players = position.players.map(|Player { strategy, net_wins, bet, hand }| WrittenPlayer {
            strategy,
            net_wins,
            bet,
            hand: hand.cards().to_vec(),
        });
        let unseen = Some(position.unseen.counts().to_vec());
        let rounds_left = position.rounds_left.map(NonZeroU64::get);
        Self { seat: position.seat.index() as u64, unseen, players: players.into(), rounds_left }
    }
}

impl TryFrom<Written> for Position {
    type Error = PositionError;

    fn try_from(Written { seat, unseen, players, rounds_left }: Written) -> Result<Self, Self::Error> {
        let to_move = Seat::ALL.into_iter().find(|each| each.index() as u64 == seat);
        let to_move = to_move.ok_or(PositionError::Seat(seat))?;
        let [first, second, third] = &players[..] else {
            return Err(PositionError::Players(players.len()));
        };
        let players = [first.to_player(Seat::Player1)?, second.to_player(Seat::Bot1)?, third.to_player(Seat::Bot2)?];
        let unseen = match unseen {
            Some(counts) => Some(counts[..].try_into().map_err(|_| PositionError::UnseenCounts(counts.len()))?),
            None => None,
        };
        if rounds_left == Some(0) {
            return Err(PositionError::NoRoundsLeft);
        }
        Ok(Self::new(to_move, players, unseen)?.with_rounds_left(rounds_left.and_then(NonZeroU64::new)))
    }
}
