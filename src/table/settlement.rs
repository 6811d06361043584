//! Who wins, and the running account.

use super::Bet;
use crate::cards::{Hand, Total};

/// The total at which a turn ends with no decision.
pub(crate) const TURN_ENDS_AT: u8 = 21;

/// How a hand ended, ranked so that all five settlement rules are one comparison: bust is lowest,
/// blackjack is highest, and a tie goes to the dealer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Finish(pub(crate) u8);

impl Finish {
    pub(crate) const BUST: Self = Self(0);
    pub(crate) const BLACKJACK: Self = Self(22);
    pub(crate) const COUNT: usize = 23;
    /// From the lowest.
    pub(crate) const ALL: [Self; Self::COUNT] = {
        let (mut all, mut index) = ([Self::BUST; Self::COUNT], 0);
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    #[inline]
    pub(crate) const fn new(total: Total, cards: usize) -> Self {
        Self((total.value() + total.is_blackjack(cards) as u8) * !total.is_bust() as u8)
    }

    pub(crate) fn of(hand: &Hand) -> Self {
        Self::new(hand.sum(), hand.cards().len())
    }

    #[inline]
    pub(crate) const fn beats(self, dealer: Self) -> bool {
        self.0 > dealer.0
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The rule that settles a hand against the dealer's. The first that fits applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    PlayerBust,
    DealerBlackjack,
    PlayerBlackjack,
    DealerBust,
    Higher,
    Tie,
    Lower,
}

impl Ruling {
    pub(crate) fn of(player: Finish, dealer: Finish) -> Self {
        match (player, dealer) {
            (Finish::BUST, _) => Self::PlayerBust,
            (_, Finish::BLACKJACK) => Self::DealerBlackjack,
            (Finish::BLACKJACK, _) => Self::PlayerBlackjack,
            (_, Finish::BUST) => Self::DealerBust,
            _ if player.beats(dealer) => Self::Higher,
            _ if player == dealer => Self::Tie,
            _ => Self::Lower,
        }
    }
}

/// One player's results over the rounds settled so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    rounds: u64,
    net_wins: i64,
    chips: i64,
    last_round: i64,
}

impl Standing {
    /// Rounds won.
    pub const fn won(&self) -> u64 {
        self.rounds.saturating_add_signed(self.net_wins) / 2
    }

    /// Rounds lost.
    pub const fn lost(&self) -> u64 {
        self.rounds - self.won()
    }

    /// Rounds won less rounds lost.
    pub const fn net_wins(&self) -> i64 {
        self.net_wins
    }

    /// The balance, which may be negative.
    pub const fn chips(&self) -> i64 {
        self.chips
    }

    /// The chips won, or as a negative number lost, in the latest settled round; 0 before the first.
    pub const fn last_round(&self) -> i64 {
        self.last_round
    }

    /// The shortest record with these net wins, or with as many as leave room to count on.
    pub(super) fn from_net_wins(net_wins: i64) -> Self {
        let net_wins = net_wins.clamp(i64::MIN / 2, i64::MAX / 2);
        Self { rounds: net_wins.unsigned_abs(), net_wins, ..Self::default() }
    }

    #[inline]
    pub(super) fn settle(&mut self, bet: Bet, won: bool) {
        let sign = 2 * i64::from(won) - 1;
        self.rounds += 1;
        self.net_wins += sign;
        self.last_round = sign * i64::from(bet.chips());
        self.chips += self.last_round;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ruling_that_is_told_is_the_first_rule_that_fits() {
        let (bust, blackjack) = (Finish::BUST, Finish::BLACKJACK);
        for (player, dealer, ruling) in [
            (bust, bust, Ruling::PlayerBust),
            (bust, blackjack, Ruling::PlayerBust),
            (blackjack, blackjack, Ruling::DealerBlackjack),
            (blackjack, bust, Ruling::PlayerBlackjack),
            (Finish(4), bust, Ruling::DealerBust),
            (Finish(19), Finish(18), Ruling::Higher),
            (Finish(18), Finish(18), Ruling::Tie),
            (Finish(17), Finish(18), Ruling::Lower),
        ] {
            assert_eq!(Ruling::of(player, dealer), ruling);
        }
    }
}
