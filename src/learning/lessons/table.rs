//! What the table game's lessons say.

use super::{Example, LessonText, RuleExplanation};
use crate::table::by_heart::{self, TableRule};
use crate::table::{Bet, Move, Position};

/// The chips a round that a player wins beside low-risk bots by following the rules.
pub(super) const AVERAGE_WIN: f64 = 4.0;
/// The chips a round that a player loses beside low-risk bots by playing as those bots do.
pub(super) const LOW_RISK_AVERAGE_LOSS: f64 = 3.7;

pub(super) const LESSONS: [LessonText; 3] = [
    LessonText {
        title: "Bet by whom the dealer hunts",
        rule_numbers: 1..=3,
        introduction: "The dealer tries to beat only one player. That player usually loses, and the other two often win. \
                       Your net wins are rounds won minus rounds lost. Once anyone has 2 or more, the player with most is \
                       the top winner, and the dealer hunts that player. A tie goes to the earlier seat, and you are \
                       first. While nobody is top winner, the dealer hunts the highest bidder: the player who bets most.",
    },
    LessonText {
        title: "Hold early",
        rule_numbers: 4..=4,
        introduction: "Unless you are losing on purpose by rule 2, play your hand to win. A total is soft while an ace \
                       counts 11, and otherwise hard. No card can bust a soft hand, so it can aim higher.",
    },
    LessonText {
        title: "Count the last cards",
        rule_numbers: 5..=5,
        introduction: "The game shows which cards are left, and the last few can be far from average. This rule then \
                       takes the place of rule 4, but rule 2 still comes first.",
    },
];

/// What a lesson says about one rule.
pub(super) struct RuleText {
    why: &'static str,
    /// A way to ignore the rule while following all the others. The words follow "compared with".
    bad_habit: &'static str,
    /// How many chips a round the bad habit loses beside low-risk bots.
    pub(super) worth: f64,
    /// The code of the example's position.
    position: &'static str,
    tempting: Move,
}

pub(super) fn text_of(rule: TableRule) -> RuleText {
    match rule {
        TableRule::BetMaximum => RuleText {
            why: "The dealer hunts that bot whatever you bet, so you will probably win, and a high bet is safe.",
            bad_habit: "betting only 20",
            worth: 2.3,
            position: "LR_0.2.-2_3.4.2.3.3.4.3.2.3.12",
            tempting: Move::Bet(Bet::clamped(10)),
        },
        TableRule::LoseOnPurpose => RuleText {
            why: "A bust costs you one chip, lowers your net wins, and makes the dealer hold at once, so that a bot is \
                  likely to win and take your place.",
            bad_habit: "playing that chip to win",
            worth: 1.2,
            position: "LR_2.0.0_4.4.4.4.4.4.4.4.3.15_1.KH.9H",
            tempting: Move::Hold,
        },
        TableRule::BetModestly => RuleText {
            why: "The bots bet after you, and one of them usually bets more than this, so the dealer hunts that bot.",
            bad_habit: "betting 100",
            worth: 25.2,
            position: "LR_0.0.0_4.4.4.4.4.4.4.4.4.16",
            tempting: Move::Bet(Bet::clamped(60)),
        },
        TableRule::HoldEarly => RuleText {
            why: "A bust always loses, but a low total still wins whenever the dealer busts or stops lower.",
            bad_habit: "hitting up to 17, as in a casino",
            worth: 3.9,
            position: "LR_0.0.2_4.4.4.4.3.4.4.4.4.15_100.10H.5C",
            tempting: Move::Hit,
        },
        TableRule::CountCards => RuleText {
            why: "When you know that the next card is likely to be small, a hit improves your total at little risk.",
            bad_habit: "using rule 4 alone",
            worth: 0.2,
            position: "LR_-2.0.2_0.0.1.2.2.1.0.0.0.1_100.10H.5C",
            tempting: Move::Hold,
        },
    }
}

/// The example, the reason and the worth of `rule`. The example's right move is the one that the rules make.
pub(super) fn explain(rule: TableRule) -> RuleExplanation {
    let RuleText { why, bad_habit, worth, position, tempting } = text_of(rule);
    let position = Position::from_code(position).expect("a test builds every example");
    RuleExplanation {
        example: Example::Table { position, tempting, right: by_heart::choice(&position) },
        why,
        worth: format!("Beside low-risk bots this rule is worth {worth:.1} chips a round, compared with {bad_habit}."),
    }
}
