//! The cases that a check of the table sets out to see.

use std::fmt;

use super::BOTS;
use crate::cards::Hand;
use crate::table::Bot;
use crate::table::bots::Hitting;
use crate::table::settlement::{Finish, Ruling};

/// A case about the dealer counts only in a round where getting it wrong would show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    SoftHand,
    LoweredAce,
    SeveralAces,
    LowestAndHighestBet(Bot),
    LastHit(Bot),
    FirstHold(Bot),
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
    Settled(Ruling),
    BothBust,
    BothBlackjack,
    BlackjackAgainstLonger21,
    Longer21AgainstBlackjack,
    Summary,
}

impl Case {
    const OF_CARDS: [Self; 3] = [Self::SoftHand, Self::LoweredAce, Self::SeveralAces];

    fn all() -> impl Iterator<Item = Self> {
        use Case::*;
        let with_limits =
            BOTS.into_iter().filter(|&bot| matches!(bot.habit().map(|habit| habit.hitting), Some(Hitting::Below(_))));
        let of_bots =
            BOTS.map(LowestAndHighestBet).into_iter().chain(with_limits.flat_map(|bot| [LastHit(bot), FirstHold(bot)]));
        let of_targets =
            [HighestBidder, PersonTiesInBet, BotsTieInBet, SwitchToTopWinner, TieInNetWins, NewTopWinner, SwitchBack];
        let of_chases = [BustTarget, HitAgainstBlackjack, HoldAgainstBlackjack, ChaseOfLonger21, LevelWithTarget];
        let rulings = [Ruling::DealerBust, Ruling::Higher, Ruling::Tie, Ruling::Lower].map(Settled);
        let of_results = [BothBust, BothBlackjack, BlackjackAgainstLonger21, Longer21AgainstBlackjack, Summary];
        Self::OF_CARDS.into_iter().chain(of_bots).chain(of_targets).chain(of_chases).chain(rulings).chain(of_results)
    }

    /// Those that it needs, or comes most often beside.
    pub(super) const fn bots(self) -> Option<Bot> {
        match self {
            Self::LowestAndHighestBet(bot) | Self::LastHit(bot) | Self::FirstHold(bot) => Some(bot),
            Self::PersonTiesInBet | Self::BotsTieInBet | Self::TieInNetWins | Self::NewTopWinner => Some(Bot::LowRisk),
            _ => None,
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::LowestAndHighestBet(bot) => return write!(f, "the lowest and the highest bet of a {bot} bot"),
            Self::LastHit(bot) => return write!(f, "the highest total that a {bot} bot hits"),
            Self::FirstHold(bot) => return write!(f, "the lowest total that a {bot} bot holds"),
            Self::SoftHand => "cards with an ace as 11",
            Self::LoweredAce => "cards with an ace as 1",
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
            Self::Settled(Ruling::DealerBust) => "a bust dealer",
            Self::Settled(Ruling::Higher) => "a player above the dealer",
            Self::Settled(Ruling::Tie) => "a player level with the dealer",
            Self::Settled(_) => "a player below the dealer",
            Self::BothBust => "a player and the dealer both bust",
            Self::BothBlackjack => "a player and the dealer both with blackjack",
            Self::BlackjackAgainstLonger21 => "a player's blackjack against a longer 21",
            Self::Longer21AgainstBlackjack => "a player's longer 21 against a blackjack",
            Self::Summary => "the summary",
        })
    }
}

#[derive(Default)]
pub(super) struct Cases {
    seen: Vec<Case>,
    shows_cards: bool,
    /// Those that some game was known to have.
    bots: Vec<Bot>,
}

impl Cases {
    pub(super) fn note(&mut self, case: Case) {
        self.note_if(true, case);
    }

    pub(super) fn note_if(&mut self, has_come: bool, case: Case) {
        if has_come && !self.seen.contains(&case) {
            self.seen.push(case);
        }
    }

    pub(super) fn note_bots(&mut self, bots: Bot) {
        self.bots.push(bots);
    }

    pub(super) fn note_hand(&mut self, hand: &Hand) {
        let aces = hand.cards().iter().filter(|card| card.value() == 1).count();
        self.shows_cards = true;
        self.note_if(hand.is_soft(), Case::SoftHand);
        self.note_if(aces > 0 && !hand.is_soft(), Case::LoweredAce);
        self.note_if(aces > 1 && hand.cards().len() > 2, Case::SeveralAces);
    }

    pub(super) fn note_showdown(&mut self, player: Finish, dealer: Finish) {
        const LONGER_21: Finish = Finish(21);
        self.note(match (player, dealer) {
            (Finish::BUST, Finish::BUST) => Case::BothBust,
            (Finish::BLACKJACK, Finish::BLACKJACK) => Case::BothBlackjack,
            (Finish::BLACKJACK, LONGER_21) => Case::BlackjackAgainstLonger21,
            (LONGER_21, Finish::BLACKJACK) => Case::Longer21AgainstBlackjack,
            _ => Case::Settled(Ruling::of(player, dealer)),
        });
    }

    pub(super) fn unseen(&self) -> impl Iterator<Item = Case> {
        Case::all().filter(|case| !self.seen.contains(case))
    }

    /// No number of games helps with a program that shows no cards, or whose bots are fixed.
    pub(super) fn can_come(&self, case: Case) -> bool {
        match case {
            Case::LowestAndHighestBet(bot) | Case::LastHit(bot) | Case::FirstHold(bot) => self.bots.contains(&bot),
            _ => self.shows_cards || !Case::OF_CARDS.contains(&case),
        }
    }
}
