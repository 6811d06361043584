//! The cases that a check of the table sets out to see.

use std::fmt;

use super::COURSE_BOTS;
use crate::cards::Hand;
use crate::table::Bot;
use crate::table::bots::HitRule;
use crate::table::settlement::{Finish, SettlementRule};

/// A situation that a program may get wrong, and that the check therefore wants to see. `Display` describes each case.
/// A case about the dealer counts only in a round where getting it wrong would show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TableCase {
    SoftHand,
    AceAsOne,
    SeveralAces,
    LowestAndHighestBet(Bot),
    HighestHit(Bot),
    LowestHold(Bot),
    HighestBidder,
    PersonTiesInBet,
    BotsTieInBet,
    SwitchToTopWinner,
    TieInNetWins,
    NewTopWinner,
    SwitchBack,
    BustTarget,
    HitAgainstBlackjack,
    HoldAgainstBlackjack,
    ChaseOfLonger21,
    LevelWithTarget,
    Settled(SettlementRule),
    BothBust,
    BothBlackjack,
    BlackjackAgainstLonger21,
    Longer21AgainstBlackjack,
    Summary,
}

impl TableCase {
    /// The cases that can be seen only if the program shows its cards.
    const ABOUT_CARDS: [Self; 3] = [Self::SoftHand, Self::AceAsOne, Self::SeveralAces];

    /// Every case, in the order in which a report lists them.
    fn all() -> Vec<Self> {
        let mut cases = Vec::from(Self::ABOUT_CARDS);
        cases.extend(COURSE_BOTS.map(Self::LowestAndHighestBet));
        for bot in COURSE_BOTS {
            if bot.habit().is_some_and(|habit| matches!(habit.hit_rule, HitRule::Below(_))) {
                cases.extend([Self::HighestHit(bot), Self::LowestHold(bot)]);
            }
        }
        cases.extend([
            Self::HighestBidder,
            Self::PersonTiesInBet,
            Self::BotsTieInBet,
            Self::SwitchToTopWinner,
            Self::TieInNetWins,
            Self::NewTopWinner,
            Self::SwitchBack,
            Self::BustTarget,
            Self::HitAgainstBlackjack,
            Self::HoldAgainstBlackjack,
            Self::ChaseOfLonger21,
            Self::LevelWithTarget,
            Self::Settled(SettlementRule::DealerBust),
            Self::Settled(SettlementRule::Higher),
            Self::Settled(SettlementRule::Tie),
            Self::Settled(SettlementRule::Lower),
            Self::BothBust,
            Self::BothBlackjack,
            Self::BlackjackAgainstLonger21,
            Self::Longer21AgainstBlackjack,
            Self::Summary,
        ]);
        cases
    }

    /// The bots' strategy that this case needs, or with which it comes up most often. `None` means that any will do.
    pub(super) const fn best_bots(self) -> Option<Bot> {
        match self {
            Self::LowestAndHighestBet(bot) | Self::HighestHit(bot) | Self::LowestHold(bot) => Some(bot),
            Self::PersonTiesInBet | Self::BotsTieInBet | Self::TieInNetWins | Self::NewTopWinner => Some(Bot::LowRisk),
            _ => None,
        }
    }
}

impl fmt::Display for TableCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::LowestAndHighestBet(bot) => return write!(f, "the lowest and the highest bet of a {bot} bot"),
            Self::HighestHit(bot) => return write!(f, "the highest total that a {bot} bot hits"),
            Self::LowestHold(bot) => return write!(f, "the lowest total that a {bot} bot holds"),
            Self::SoftHand => "cards with an ace as 11",
            Self::AceAsOne => "cards with an ace as 1",
            Self::SeveralAces => "cards with several aces",
            Self::HighestBidder => "a hunt of the highest bidder",
            Self::PersonTiesInBet => "Player1 tied for the highest bet",
            Self::BotsTieInBet => "the bots tied for the highest bet",
            Self::SwitchToTopWinner => "the switch to the top winner",
            Self::TieInNetWins => "a tie for top winner",
            Self::NewTopWinner => "one top winner overtaking another",
            Self::SwitchBack => "the switch back to the highest bidder",
            Self::BustTarget => "a bust target",
            Self::HitAgainstBlackjack => "the dealer below 17 against a blackjack",
            Self::HoldAgainstBlackjack => "the dealer on 17 against a blackjack",
            Self::ChaseOfLonger21 => "the dealer on 17 to 20 against a longer 21",
            Self::LevelWithTarget => "the dealer level with the target",
            Self::Settled(SettlementRule::DealerBust) => "a bust dealer",
            Self::Settled(SettlementRule::Higher) => "a player above the dealer",
            Self::Settled(SettlementRule::Tie) => "a player level with the dealer",
            Self::Settled(_) => "a player below the dealer",
            Self::BothBust => "a player and the dealer both bust",
            Self::BothBlackjack => "a player and the dealer both with blackjack",
            Self::BlackjackAgainstLonger21 => "a player's blackjack against a longer 21",
            Self::Longer21AgainstBlackjack => "a player's longer 21 against a blackjack",
            Self::Summary => "the summary",
        })
    }
}

/// The cases that have come up in one program's games.
#[derive(Default)]
pub(super) struct SeenCases {
    seen: Vec<TableCase>,
    /// Whether the program has shown the cards of any hand.
    shows_cards: bool,
    /// The strategies that the bots have had in some game.
    strategies: Vec<Bot>,
}

impl SeenCases {
    /// Records that `case` has come up.
    pub(super) fn add(&mut self, case: TableCase) {
        if !self.seen.contains(&case) {
            self.seen.push(case);
        }
    }

    /// Records that a game's bots had this strategy.
    pub(super) fn add_strategy(&mut self, bot: Bot) {
        self.strategies.push(bot);
    }

    /// Records that the program showed the cards of `hand`, and which cases about aces the hand fits.
    pub(super) fn add_hand(&mut self, hand: &Hand) {
        self.shows_cards = true;
        let aces = hand.cards().iter().filter(|card| card.value() == 1).count();
        if hand.is_soft() {
            self.add(TableCase::SoftHand);
        } else if aces > 0 {
            self.add(TableCase::AceAsOne);
        }
        if aces > 1 && hand.cards().len() > 2 {
            self.add(TableCase::SeveralAces);
        }
    }

    /// Records the case in which a player's hand and the dealer's hand end in these ways.
    pub(super) fn add_settlement(&mut self, player: Finish, dealer: Finish) {
        const LONGER_21: Finish = Finish(21);
        self.add(match (player, dealer) {
            (Finish::BUST, Finish::BUST) => TableCase::BothBust,
            (Finish::BLACKJACK, Finish::BLACKJACK) => TableCase::BothBlackjack,
            (Finish::BLACKJACK, LONGER_21) => TableCase::BlackjackAgainstLonger21,
            (LONGER_21, Finish::BLACKJACK) => TableCase::Longer21AgainstBlackjack,
            _ => TableCase::Settled(SettlementRule::of(player, dealer)),
        });
    }

    /// The cases that have not come up.
    pub(super) fn unseen(&self) -> impl Iterator<Item = TableCase> {
        TableCase::all().into_iter().filter(|case| !self.seen.contains(case))
    }

    /// Whether more games may show `case`. They cannot if the case needs cards that the program does not show, or bots
    /// that it has never had.
    pub(super) fn can_still_come(&self, case: TableCase) -> bool {
        match case {
            TableCase::LowestAndHighestBet(bot) | TableCase::HighestHit(bot) | TableCase::LowestHold(bot) => {
                self.strategies.contains(&bot)
            }
            _ => self.shows_cards || !TableCase::ABOUT_CARDS.contains(&case),
        }
    }
}
