//! The cases that a check of the table sets out to see.

use std::fmt;

use super::COURSE_BOTS;
use crate::cards::Hand;
use crate::check::report::Rule;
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
    AceLowered,
    LowestAndHighestBet(Bot),
    HighestHit(Bot),
    LowestHold(Bot),
    ManyCoinTosses,
    NoUsualDealerMistake,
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
    TypedHit,
    TypedHold,
}

impl TableCase {
    /// The cases that can be seen only if the program shows its cards.
    const ABOUT_CARDS: [Self; 3] = [Self::SoftHand, Self::AceAsOne, Self::SeveralAces];

    /// Every case, in the order in which a report lists them.
    fn all() -> Vec<Self> {
        let mut cases = Vec::from(Self::ABOUT_CARDS);
        cases.push(Self::AceLowered);
        cases.extend(COURSE_BOTS.map(Self::LowestAndHighestBet));
        for bot in COURSE_BOTS {
            if bot.habit().is_some_and(|habit| matches!(habit.hit_rule, HitRule::Below(_))) {
                cases.extend([Self::HighestHit(bot), Self::LowestHold(bot)]);
            }
        }
        cases.extend([
            Self::ManyCoinTosses,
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
            Self::NoUsualDealerMistake,
            Self::Settled(SettlementRule::DealerBust),
            Self::Settled(SettlementRule::Higher),
            Self::Settled(SettlementRule::Tie),
            Self::Settled(SettlementRule::Lower),
            Self::BothBust,
            Self::BothBlackjack,
            Self::BlackjackAgainstLonger21,
            Self::Longer21AgainstBlackjack,
            Self::Summary,
            Self::TypedHit,
            Self::TypedHold,
        ]);
        cases
    }

    /// The rule that cannot pass without this case.
    pub(super) const fn rule(self) -> Rule {
        match self {
            Self::SoftHand | Self::AceAsOne | Self::SeveralAces | Self::AceLowered => Rule::Total,
            Self::LowestAndHighestBet(_) => Rule::Bet,
            Self::HighestHit(_) | Self::LowestHold(_) | Self::ManyCoinTosses => Rule::Bot,
            Self::Settled(_)
            | Self::BothBust
            | Self::BothBlackjack
            | Self::BlackjackAgainstLonger21
            | Self::Longer21AgainstBlackjack => Rule::Result,
            Self::Summary => Rule::Summary,
            Self::TypedHit | Self::TypedHold => Rule::Input,
            _ => Rule::Dealer,
        }
    }

    /// The bots' strategy that this case is about, if it is about one.
    const fn needed_bots(self) -> Option<Bot> {
        match self {
            Self::LowestAndHighestBet(bot) | Self::HighestHit(bot) | Self::LowestHold(bot) => Some(bot),
            Self::ManyCoinTosses => Some(Bot::Random),
            _ => None,
        }
    }

    /// The bots' strategy that this case needs, or with which it comes up most often. `None` means that any will do.
    pub(super) const fn best_bots(self) -> Option<Bot> {
        match self {
            Self::PersonTiesInBet | Self::BotsTieInBet | Self::TieInNetWins | Self::NewTopWinner => Some(Bot::LowRisk),
            _ => self.needed_bots(),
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
            Self::AceLowered => "a hit that turns an ace from 11 to 1",
            Self::ManyCoinTosses => "enough moves of random bots to tell that they are even",
            Self::NoUsualDealerMistake => "a round that rules out each usual mistake of a dealer",
            Self::TypedHit => "a typed hit",
            Self::TypedHold => "a typed hold",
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
    /// Whether the program shows the cards of its hands.
    pub(super) shows_cards: bool,
    /// The one strategy that the program's bots have, if the user has said so.
    pub(super) only_bots: Option<Bot>,
}

impl SeenCases {
    /// Records that `case` has come up.
    pub(super) fn add(&mut self, case: TableCase) {
        if !self.seen.contains(&case) {
            self.seen.push(case);
        }
    }

    /// Records which cases about aces a `hand` fits, whose cards the program has shown.
    pub(super) fn add_hand(&mut self, hand: &Hand) {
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

    /// The cases that apply to the program, and have not come up.
    pub(super) fn unseen(&self) -> impl Iterator<Item = TableCase> {
        let applies = |case: &TableCase| match (case.needed_bots(), self.only_bots) {
            (Some(needed), Some(only)) => needed == only,
            _ => self.shows_cards || !TableCase::ABOUT_CARDS.contains(case),
        };
        TableCase::all().into_iter().filter(applies).filter(|case| !self.seen.contains(case))
    }
}
