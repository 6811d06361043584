//! Who is at the table.

use std::fmt;

/// One of the three players, in order of play. A seat is displayed as the player's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Seat {
    /// The person, or the player under test.
    Player1,
    /// The second to play.
    Bot1,
    /// The last to play before the dealer.
    Bot2,
}

impl Seat {
    /// The seats in order of play.
    pub const ALL: [Self; 3] = [Self::Player1, Self::Bot1, Self::Bot2];

    /// The seat's index in [`Self::ALL`]: 0, 1 or 2.
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Player1", "Bot1", "Bot2"][self.index()])
    }
}

/// Anyone who holds cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Actor {
    /// One of the three players.
    Player(Seat),
    /// The dealer, who plays last.
    Dealer,
}

impl Actor {
    /// Everyone, in order of play.
    pub const ALL: [Self; 4] =
        [Self::Player(Seat::Player1), Self::Player(Seat::Bot1), Self::Player(Seat::Bot2), Self::Dealer];

    /// The actor's index in [`Self::ALL`]: 0 to 2 for the seats, and 3 for the dealer.
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Player(seat) => seat.index(),
            Self::Dealer => 3,
        }
    }
}

impl From<Seat> for Actor {
    fn from(seat: Seat) -> Self {
        Self::Player(seat)
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(seat) => seat.fmt(f),
            Self::Dealer => f.pad("Dealer"),
        }
    }
}
