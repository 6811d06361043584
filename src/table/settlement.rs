//! Who wins a round, and each player's results so far.

use super::Bet;
use crate::cards::{Hand, Total};

/// A turn ends by itself when the hand reaches this total or more.
pub(crate) const TURN_ENDS_AT: u8 = 21;

/// How a hand ended, as one number: 0 for a bust, 22 for a blackjack, and otherwise its total. A player wins exactly
/// when their number is higher than the dealer's, so one comparison covers all the rules of settlement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Finish(pub(crate) u8);

impl Finish {
    pub(crate) const BUST: Self = Self(0);
    pub(crate) const BLACKJACK: Self = Self(22);
    /// How many different finishes there are, from 0 to 22.
    pub(crate) const COUNT: usize = 23;
    /// Every finish, from the lowest.
    pub(crate) const ALL: [Self; Self::COUNT] = {
        let mut all = [Self::BUST; Self::COUNT];
        let mut index = 0;
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    /// The finish of a hand that ends with this total and `card_count` cards.
    #[inline]
    pub(crate) const fn new(total: Total, card_count: usize) -> Self {
        // Arithmetic on the two conditions is faster than branches, which the processor could not predict.
        let unless_bust = total.value() + total.is_blackjack(card_count) as u8;
        Self(unless_bust * !total.is_bust() as u8)
    }

    /// The finish of `hand`, if it takes no more cards.
    pub(crate) fn of(hand: &Hand) -> Self {
        Self::new(hand.running_total(), hand.cards().len())
    }

    /// Whether a player with this finish wins against the dealer's finish. A tie goes to the dealer.
    #[inline]
    pub(crate) const fn beats(self, dealer: Self) -> bool {
        self.0 > dealer.0
    }

    /// The finish's index in [`Self::ALL`].
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The rules that decide whether a player's hand beats the dealer's. The first rule that fits applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SettlementRule {
    PlayerBust,
    DealerBlackjack,
    PlayerBlackjack,
    DealerBust,
    /// The player's total is higher than the dealer's.
    Higher,
    Tie,
    /// The player's total is lower than the dealer's.
    Lower,
}

impl SettlementRule {
    /// The rule that decides between the player's finish and the dealer's.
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
        // Rounds are wins plus losses, and net wins are wins minus losses, so their sum is twice the wins.
        self.rounds.saturating_add_signed(self.net_wins) / 2
    }

    /// Rounds lost.
    pub const fn lost(&self) -> u64 {
        self.rounds - self.won()
    }

    /// Rounds won minus rounds lost.
    pub const fn net_wins(&self) -> i64 {
        self.net_wins
    }

    /// The balance, which may be negative.
    pub const fn chips(&self) -> i64 {
        self.chips
    }

    /// The chips won in the latest settled round, which are negative for a loss and 0 before the first round.
    pub const fn last_round(&self) -> i64 {
        self.last_round
    }

    /// The standing with the fewest rounds that has these net wins, and no chips. Huge net wins are limited to half the
    /// range of `i64`, so that later rounds cannot overflow.
    pub(super) fn from_net_wins(net_wins: i64) -> Self {
        let net_wins = net_wins.clamp(i64::MIN / 2, i64::MAX / 2);
        Self { rounds: net_wins.unsigned_abs(), net_wins, ..Self::default() }
    }

    /// Adds the result of one round, in which the player won or lost `bet`.
    #[inline]
    pub(super) fn settle(&mut self, bet: Bet, won: bool) {
        // The sign is 1 for a win and -1 for a loss, worked out without a branch.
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
    fn a_hand_is_settled_by_the_first_rule_that_fits() {
        let bust = Finish::BUST;
        let blackjack = Finish::BLACKJACK;
        for (player, dealer, ruling) in [
            (bust, bust, SettlementRule::PlayerBust),
            (bust, blackjack, SettlementRule::PlayerBust),
            (blackjack, blackjack, SettlementRule::DealerBlackjack),
            (blackjack, bust, SettlementRule::PlayerBlackjack),
            (Finish(4), bust, SettlementRule::DealerBust),
            (Finish(19), Finish(18), SettlementRule::Higher),
            (Finish(18), Finish(18), SettlementRule::Tie),
            (Finish(17), Finish(18), SettlementRule::Lower),
        ] {
            assert_eq!(SettlementRule::of(player, dealer), ruling);
        }
    }
}
