//! What the solitaire lessons say.

use super::{Example, LessonText, RuleExplanation};
use crate::cards::Card;
use crate::solitaire::by_heart::{RuleCheck, SolitaireRule};
use crate::solitaire::{Board, Position, Spot};

pub(super) const LESSONS: [LessonText; 4] = [
    LessonText {
        title: "Finish high",
        rule_numbers: 1..=3,
        introduction: "Every row and column is a hand, so each card goes into two hands. To finish a hand is to fill its \
                       last free spot. Your moves are the free spots and a discard. For each card, go down the rules. \
                       Each rule crosses out the moves that do not fit it. Skip a rule if no move would remain. A discard \
                       fits every \"Do not\" rule. Of the moves that remain, take the lowest spot number.",
    },
    LessonText {
        title: "Give each card its place",
        rule_numbers: 4..=5,
        introduction: "Most cards finish nothing, so they need a place where they bring 21 nearer. The two short rows \
                       have three spots each, and the three middle columns have four. These two rules do not use the \
                       long rows, but every rule that says \"a hand\" is about all nine hands.",
    },
    LessonText {
        title: "Count the free spots",
        rule_numbers: 6..=8,
        introduction: "Count an ace as 1 until its hand is finished. A hand is doomed if its total plus its free spots is \
                       over 21, because not even aces could save it. All the rules ignore a hand that is doomed already: \
                       a spot in it is judged by its other hand alone.",
    },
    LessonText {
        title: "Take 20, or discard",
        rule_numbers: 9..=10,
        introduction: "These two rules deal with the cards that no earlier rule has placed, which are mostly tens. You \
                       have four discards, and one that is left at the end earns nothing.",
    },
];

/// The average score of a player who knows the rules up to the end of each lesson.
pub(super) const SCORES_AFTER_LESSONS: [f64; LESSONS.len()] = [27.0, 35.7, 39.2, 40.6];

/// What a lesson says about one rule.
pub(super) struct RuleText {
    why: &'static str,
    /// How many points a game are lost by leaving out this rule, and following all the others.
    pub(super) worth: f64,
    /// The cards on the example's grid, each with the number of its spot.
    grid: &'static [(u8, &'static str)],
    /// The card to play in the example.
    card: &'static str,
    /// The number of the spot that is tempting in the example.
    tempting: u8,
}

pub(super) const fn text_of(rule: SolitaireRule) -> RuleText {
    match rule {
        SolitaireRule::GoForBlackjack => RuleText {
            why: "The two outer columns have just two spots, so an ace or a ten (or a picture) starts a blackjack in an \
                  empty one, and the other one finishes it for 10 points.",
            worth: 7.3,
            grid: &[(11, "4C"), (12, "6D")],
            card: "AH",
            tempting: 13,
        },
        SolitaireRule::FinishOn21 => RuleText {
            why: "A 21 scores 7 points and a 20 only 5, and the one card that makes it may not come again.",
            worth: 4.2,
            grid: &[(11, "9H"), (12, "7D")],
            card: "5C",
            tempting: 14,
        },
        SolitaireRule::DoNotFinishLow => RuleText {
            why: "A hand that ends on 18 or less scores at most 3 points, and a bust none, so wait for a better last card.",
            worth: 1.4,
            grid: &[(1, "AS"), (11, "7H"), (12, "6D")],
            card: "4C",
            tempting: 13,
        },
        SolitaireRule::MediumCardInShortRow => RuleText {
            why: "Three cards must average 7 to make 21, and in any longer hand such a card leaves too little room.",
            worth: 5.9,
            grid: &[(2, "3C"), (5, "KD")],
            card: "8H",
            tempting: 3,
        },
        SolitaireRule::SmallCardInMiddleColumn => RuleText {
            why: "Four cards must average about 5 to make 21, and in an outer column a small card would prevent a blackjack.",
            worth: 8.0,
            grid: &[(11, "7D"), (5, "QS")],
            card: "3H",
            tempting: 1,
        },
        SolitaireRule::DoNotDoom => RuleText {
            why: "A doomed hand scores nothing, so keep each hand's total plus its free spots at 21 or less.",
            worth: 2.6,
            grid: &[(1, "AS"), (11, "9C"), (14, "8D")],
            card: "4H",
            tempting: 2,
        },
        SolitaireRule::DoNotLeave20 => RuleText {
            why: "Only an ace can finish such a column, and the aces are needed for blackjacks.",
            worth: 0.2,
            grid: &[(1, "KS"), (5, "JD"), (11, "8C"), (14, "7D"), (12, "9H"), (15, "5S")],
            card: "5H",
            tempting: 2,
        },
        SolitaireRule::AimFor11 => RuleText {
            why: "A hand on 11 needs a ten to make 21, and tens are the most common cards.",
            worth: 0.2,
            grid: &[(1, "QH"), (2, "3C"), (6, "AS"), (11, "7D")],
            card: "4H",
            tempting: 3,
        },
        SolitaireRule::FinishOn20 => RuleText {
            why: "A 20 scores 5 points for sure, which is more than a hand usually gets by waiting for a 21.",
            worth: 0.3,
            grid: &[(1, "KD"), (6, "AS"), (7, "6S"), (8, "4H"), (11, "5H"), (12, "6C"), (14, "8C"), (15, "7C")],
            card: "5D",
            tempting: 4,
        },
        SolitaireRule::Discard => RuleText {
            why: "Such a card would only take room from two hands, and a discard harms none.",
            worth: 1.2,
            grid: &[(1, "QH"), (2, "3H"), (5, "AH"), (6, "AS"), (10, "KS"), (11, "7C")],
            card: "JH",
            tempting: 15,
        },
    }
}

/// The example, the reason and the worth of `rule`. The example's right move is the one that the rules make.
pub(super) fn explain(rule: SolitaireRule) -> RuleExplanation {
    const IS_TESTED: &str = "a test builds every example";
    let RuleText { why, worth, grid, card, tempting } = text_of(rule);
    let parse_card = |text: &str| text.parse::<Card>().expect(IS_TESTED);
    let card_on =
        |spot: Spot| grid.iter().find(|&&(number, _)| number == spot.number()).map(|&(_, card)| parse_card(card));
    let board = Board::new(Spot::grid().map(card_on), []).expect(IS_TESTED);
    let position = Position::new(board, parse_card(card)).expect(IS_TESTED);
    let tempting = Spot::new(tempting).expect(IS_TESTED);
    RuleExplanation {
        example: Example::Solitaire { position, tempting, right: RuleCheck::of(&position).choice() },
        why,
        worth: format!("This rule is worth {worth:.1} points a game."),
    }
}
