//! The three players as the coach names them, and the eight ways in which a round can end for them.

use enum_map::{Enum, EnumMap};

use crate::table::Seat;
use crate::table::settlement::Finish;

/// A player, named from the seat to move. The rivals are the other two, in order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub(crate) enum Role {
    Mover,
    FirstRival,
    SecondRival,
}

pub(crate) type PerRole<T> = EnumMap<Role, T>;

impl Role {
    pub(crate) const RIVALS: [Self; 2] = [Self::FirstRival, Self::SecondRival];

    /// Who has each role when it is the turn of `mover`.
    pub(crate) fn seats(mover: Seat) -> PerRole<Seat> {
        let mut seats = Seat::ALL;
        seats[..=mover.index()].rotate_right(1);
        PerRole::from_array(seats)
    }
}

/// Who wins a round. Whoever does not, loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub(crate) struct Outcome {
    pub(crate) mover_wins: bool,
    pub(crate) first_rival_wins: bool,
    pub(crate) second_rival_wins: bool,
}

/// A number for each outcome: its chance, or its worth in chips.
pub(crate) type PerOutcome = EnumMap<Outcome, f32>;

/// The chances of the outcomes once the mover's turn is over, for each player whom the dealer may hunt.
/// Each target's add up to 1, except in playouts that choose the target themselves: see `study::Method`.
pub(super) type Odds = PerRole<PerOutcome>;

impl Outcome {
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

    /// 1 for a win and -1 for a loss: the change in a player's net wins, and the gain on each chip bet.
    #[inline]
    pub(crate) const fn gain(self, role: Role) -> i8 {
        if self.is_won_by(role) { 1 } else { -1 }
    }
}

/// The average of `worth` over outcomes that have these chances.
#[inline]
pub(super) fn expected(chances: &PerOutcome, worth: &PerOutcome) -> f32 {
    chances.values().zip(worth.values()).map(|(chance, worth)| chance * worth).sum()
}
