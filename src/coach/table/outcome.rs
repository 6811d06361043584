//! The coach's names for the three players, and the eight ways in which a round can end.
//!
//! Each player either wins or loses against the dealer, which gives 2 x 2 x 2 outcomes.

use enum_map::{Enum, EnumMap};

use crate::table::Seat;
use crate::table::settlement::Finish;

/// A player, as seen from the seat to move. The mover is in that seat, and the rivals are the other two in order of
/// play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub(crate) enum Role {
    Mover,
    FirstRival,
    SecondRival,
}

/// An array indexed by [`Role`].
pub(crate) type PerRole<T> = EnumMap<Role, T>;

impl Role {
    pub(crate) const RIVALS: [Self; 2] = [Self::FirstRival, Self::SecondRival];

    /// The seat that has each role when it is the turn of `mover`.
    pub(crate) fn seats(mover: Seat) -> PerRole<Seat> {
        let mut seats = Seat::ALL;
        seats[..=mover.index()].rotate_right(1);
        PerRole::from_array(seats)
    }
}

/// Which players win a round. There are no draws: a player who does not win loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub(crate) struct RoundOutcome {
    pub(crate) mover_wins: bool,
    pub(crate) first_rival_wins: bool,
    pub(crate) second_rival_wins: bool,
}

/// A number for each [`RoundOutcome`], such as its chance or its value in chips.
pub(crate) type PerOutcome = EnumMap<RoundOutcome, f32>;

/// The chance of each outcome once the mover's turn is over, indexed by the dealer's target and then by outcome.
///
/// The chances for one target add up to 1, except where the bots' bets were really played. Then the chances for all
/// three targets together add up to 1.
pub(crate) type Odds = PerRole<PerOutcome>;

impl RoundOutcome {
    /// Decides who wins, by comparing each player's finished hand with the dealer's.
    #[inline]
    pub(super) fn settle(hands: PerRole<Finish>, dealer: Finish) -> Self {
        Self {
            mover_wins: hands[Role::Mover].beats(dealer),
            first_rival_wins: hands[Role::FirstRival].beats(dealer),
            second_rival_wins: hands[Role::SecondRival].beats(dealer),
        }
    }

    #[inline]
    pub(crate) const fn is_won_by(self, role: Role) -> bool {
        match role {
            Role::Mover => self.mover_wins,
            Role::FirstRival => self.first_rival_wins,
            Role::SecondRival => self.second_rival_wins,
        }
    }

    /// Returns 1 if `role` wins and -1 if it loses. That is both the change in its net wins and its gain on each chip
    /// bet.
    #[inline]
    pub(crate) const fn gain(self, role: Role) -> i8 {
        if self.is_won_by(role) { 1 } else { -1 }
    }
}

/// The expected value: the sum, over all outcomes, of each outcome's chance times its value.
#[inline]
pub(super) fn expected_value(chances: &PerOutcome, values: &PerOutcome) -> f32 {
    chances.values().zip(values.values()).map(|(chance, value)| chance * value).sum()
}
