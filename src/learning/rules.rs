//! The words of the rules that the `by-heart` players follow. Lessons, hints, reviews and practice all take a rule's
//! number and sentence from here, so that a learner meets each idea in one form.

use std::fmt;

use strum::VariantArray;

use crate::solitaire::by_heart::SolitaireRule;
use crate::table::by_heart::{ByHeartNumbers, FEW_CARDS, SOFT_TOTAL_TO_HOLD, TOTALS_TO_COUNT, TableRule};
use crate::table::{Bet, Bot};
use crate::wording::GameName;

/// One rule of a strategy that the lessons teach. It is written as in `rule 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule(pub(super) GameRule);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameRule {
    Solitaire(SolitaireRule),
    Table(TableRule),
}

impl Rule {
    pub(super) const fn of_solitaire(rule: SolitaireRule) -> Self {
        Self(GameRule::Solitaire(rule))
    }

    pub(super) const fn of_table(rule: TableRule) -> Self {
        Self(GameRule::Table(rule))
    }

    /// The rules of `game`, in order.
    pub fn of_game(game: GameName) -> Vec<Self> {
        match game {
            GameName::Solitaire => SolitaireRule::VARIANTS.iter().copied().map(Self::of_solitaire).collect(),
            GameName::Table => TableRule::VARIANTS.iter().copied().map(Self::of_table).collect(),
        }
    }

    /// The rule of `game` that has this number, if there is one.
    pub fn numbered(game: GameName, number: usize) -> Option<Self> {
        Self::of_game(game).into_iter().find(|rule| rule.number() == number)
    }

    pub const fn game(self) -> GameName {
        match self.0 {
            GameRule::Solitaire(_) => GameName::Solitaire,
            GameRule::Table(_) => GameName::Table,
        }
    }

    /// The rule's number among the rules of its game, counted from 1.
    pub const fn number(self) -> usize {
        match self.0 {
            GameRule::Solitaire(rule) => rule as usize + 1,
            GameRule::Table(rule) => rule as usize + 1,
        }
    }

    /// The next rule of the same game, or `None` after the last.
    pub fn next(self) -> Option<Self> {
        Self::numbered(self.game(), self.number() + 1)
    }

    /// The rule's number and sentence, as in `Rule 2: Finish a hand on 21.`
    pub fn heading(self) -> String {
        format!("Rule {}: {}.", self.number(), self.instruction())
    }

    /// The rule as one sentence, without its full stop.
    pub fn instruction(self) -> String {
        match self.0 {
            GameRule::Solitaire(rule) => solitaire_instruction(rule).into(),
            GameRule::Table(rule) => table_instruction(rule),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rule {}", self.number())
    }
}

const fn solitaire_instruction(rule: SolitaireRule) -> &'static str {
    match rule {
        SolitaireRule::GoForBlackjack => "Start or finish a blackjack in an outer column",
        SolitaireRule::FinishOn21 => "Finish a hand on 21",
        SolitaireRule::DoNotFinishLow => "Do not finish a hand under 19 or over 21",
        SolitaireRule::MediumCardInShortRow => "Put a 5 to 9 in a short row, but not as its last card",
        SolitaireRule::SmallCardInMiddleColumn => "Put an ace or a 2 to 6 in a middle column",
        SolitaireRule::DoNotDoom => "Do not doom a hand",
        SolitaireRule::DoNotLeave20 => "Do not leave a column on 20 with one free spot",
        SolitaireRule::AimFor11 => "Leave a hand on 11 with one free spot",
        SolitaireRule::FinishOn20 => "Finish a hand on 20",
        SolitaireRule::Discard => "Discard a card that no earlier rule has placed",
    }
}

/// The sentence of a table rule, with the numbers that the strategy plays by.
fn table_instruction(rule: TableRule) -> String {
    let [random, low_risk, high_risk] =
        [Bot::Random, Bot::LowRisk, Bot::HighRisk].map(Some).map(ByHeartNumbers::for_bots);
    match rule {
        TableRule::BetMaximum => format!("While a bot is top winner, bet {}", Bet::MAX),
        TableRule::LoseOnPurpose => {
            format!("While you are top winner, bet {}, and keep hitting to lose that chip on purpose", Bet::MIN)
        }
        TableRule::BetModestly => format!(
            "While nobody is top winner, bet {} ({} beside random bots, {} beside high-risk bots)",
            low_risk.modest_bet, random.modest_bet, high_risk.modest_bet
        ),
        TableRule::HoldEarly => format!(
            "Hit until you have a hard {} ({} beside random bots) or a soft {SOFT_TOTAL_TO_HOLD}, and then hold",
            low_risk.hard_total_to_hold, random.hard_total_to_hold
        ),
        TableRule::CountCards => format!(
            "On a hard {} to {} with 1 to {FEW_CARDS} cards left, hit only if under a third of them would bust you",
            TOTALS_TO_COUNT.start(),
            TOTALS_TO_COUNT.end()
        ),
    }
}

/// The paragraph that says how to use the rules of `game`. It comes before them.
pub const fn how_to_use(game: GameName) -> &'static str {
    match game {
        GameName::Solitaire => {
            "Your moves are the free spots and a discard. Go down the rules. Each rule crosses out the moves that do not \
             fit it. Skip a rule if no move would remain. A discard fits every \"Do not\" rule. Of the moves that remain, \
             take the lowest spot number."
        }
        GameName::Table => {
            "Rules 1 to 3 choose your bet. Rules 4 and 5 play your hand, unless you are losing on purpose. Where rule 5 \
             applies, it replaces rule 4."
        }
    }
}

/// The paragraph that defines the words in the rules of `game`. It comes after them.
pub const fn definitions(game: GameName) -> &'static str {
    match game {
        GameName::Solitaire => {
            "The outer columns have 2 spots, the short rows 3 and the middle columns 4. An ace or a ten starts a \
             blackjack. An ace counts 1 until its hand is finished. A hand is doomed if its total plus its free spots \
             is over 21. The rules ignore a hand that is doomed already."
        }
        GameName::Table => {
            "Net wins are rounds won minus rounds lost. The top winner has the most net wins, and at least 2. A tie goes \
             to the earlier seat, and you are first. The dealer hunts (tries to beat) the top winner, or else \
             the highest bidder: the player who bets most. A total is soft while an ace counts 11, and otherwise hard."
        }
    }
}
