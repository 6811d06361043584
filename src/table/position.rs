//! What a table player can see.

use serde::{Deserialize, Serialize};

use super::settlement::TURN_ENDS_AT;
use super::{Bet, Bot, Move, Seat, dealer};
use crate::cards::{Card, Deal, Hand, Unseen};

/// Why the parts of a position do not fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// This is not a seat's number.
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
}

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
    /// A seat with these parts. [`Position::new`] checks them.
    pub const fn new(strategy: Option<Bot>, net_wins: i64, bet: Option<Bet>, hand: Hand) -> Self {
        Self { strategy, net_wins, bet, hand }
    }

    /// What it plays; `None` for a person or an outside bot.
    pub const fn strategy(&self) -> Option<Bot> {
        self.strategy
    }

    /// Rounds won less rounds lost, before this round.
    pub const fn net_wins(&self) -> i64 {
        self.net_wins
    }

    /// Its bet in this round, once it is made.
    pub const fn bet(&self) -> Option<Bet> {
        self.bet
    }

    /// Its cards in this round.
    pub const fn hand(&self) -> &Hand {
        &self.hand
    }

    fn check(&self, seat: Seat, to_move: Seat) -> Result<(), PositionError> {
        let cards = self.hand.cards();
        let started = self.bet.is_some() || !cards.is_empty();
        let ended = |count: usize| Hand::of(cards[..count].iter().copied()).total() >= TURN_ENDS_AT;
        if seat > to_move && started {
            Err(PositionError::Early(seat))
        } else if (seat < to_move || started) && (self.bet.is_none() || cards.len() < 2) {
            Err(PositionError::Incomplete(seat))
        } else if seat == to_move && ended(cards.len()) {
            Err(PositionError::TurnOver(seat))
        } else if (2..cards.len()).any(ended) {
            Err(PositionError::Overdrawn(seat))
        } else {
            Ok(())
        }
    }
}

/// A seat's turn to bet, or to hit or hold. It holds nothing about the order of the deck.
///
/// With serde it takes the form given in `docs/positions.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Position {
    seat: Seat,
    unseen: Unseen,
    players: [Player; 3],
}

impl Position {
    /// The position with `seat` to move. `unseen` counts the cards left, from aces to ten-valued;
    /// `None` is a full deck less the hands shown. Cards may repeat, as they do in a stacked deck.
    ///
    /// # Errors
    /// When no game could reach these bets and hands, or more cards are unseen than any deck holds.
    pub fn new(seat: Seat, players: [Player; 3], unseen: Option<[u16; 10]>) -> Result<Self, PositionError> {
        Seat::ALL.iter().zip(&players).try_for_each(|(&each, player)| player.check(each, seat))?;
        let unseen = unseen
            .map_or_else(|| Unseen::without(players.iter().flat_map(|player| player.hand.cards()).copied()), Unseen);
        if unseen.total() > MAX_UNSEEN {
            return Err(PositionError::TooManyUnseen);
        }
        Ok(Self { seat, unseen, players })
    }

    pub(crate) const fn unchecked(seat: Seat, players: [Player; 3], unseen: Unseen) -> Self {
        Self { seat, unseen, players }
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
    pub(crate) const fn mover(&self) -> &Player {
        self.player(self.seat)
    }

    /// The cards left in the deck.
    pub const fn unseen(&self) -> Unseen {
        self.unseen
    }

    /// The dealer's target, if that is the top winner and so known before the bets.
    pub fn top_winner(&self) -> Option<Seat> {
        dealer::top_winner(self.net_wins())
    }

    /// Every legal move: the hundred bets, or hit and hold.
    pub fn moves(&self) -> Vec<Move> {
        match self.mover().bet {
            None => Bet::all().map(Move::Bet).collect(),
            Some(_) => vec![Move::Hit, Move::Hold],
        }
    }

    fn net_wins(&self) -> [i64; 3] {
        self.players.each_ref().map(Player::net_wins)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename = "table")]
struct Written {
    seat: u64,
    unseen: Option<Vec<u16>>,
    players: Vec<WrittenPlayer>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a player")]
struct WrittenPlayer {
    strategy: Option<Bot>,
    net_wins: i64,
    bet: Option<Bet>,
    #[serde(default)]
    hand: Vec<Card>,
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
        Self { seat: position.seat.index() as u64, unseen, players: players.into() }
    }
}

impl TryFrom<Written> for Position {
    type Error = PositionError;

    fn try_from(Written { seat, unseen, players }: Written) -> Result<Self, Self::Error> {
        let to_move =
            Seat::ALL.into_iter().find(|each| each.index() as u64 == seat).ok_or(PositionError::Seat(seat))?;
        let written: [_; 3] = players.try_into().map_err(|players: Vec<_>| PositionError::Players(players.len()))?;
        let [first, second, third] = Seat::ALL.map(|seat| {
            let WrittenPlayer { strategy, net_wins, bet, hand } = &written[seat.index()];
            Ok(Player::new(*strategy, *net_wins, *bet, Hand::new(hand).ok_or(PositionError::Overdrawn(seat))?))
        });
        let unseen =
            unseen.map(|counts| counts.try_into().map_err(|counts: Vec<_>| PositionError::UnseenCounts(counts.len())));
        Self::new(to_move, [first?, second?, third?], unseen.transpose()?)
    }
}
