//! A strategy of ten rules, which a person can play from memory. The lessons teach it.
//!
//! The player starts with all the legal moves, and goes through the rules in order. Each rule crosses out the moves
//! that do not fit it, unless no move would be left. Of the moves that remain, the lowest spot is played.
//!
//! The list comes from a random search over short rules, which charged for each further word. After a change, run
//! `cargo test --lib lessons -- --ignored` to measure the numbers in the lessons again.

use arrayvec::ArrayVec;
use strum::VariantArray;

use super::{ALL_SPOTS, GRID_SPOTS, Line, Position, Spot, Strategy};
use crate::cards::{Dice, Total};

/// The rules, in the order in which they are used. `learning/rules.rs` has the sentence for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub(crate) enum SolitaireRule {
    GoForBlackjack,
    FinishOn21,
    DoNotFinishLow,
    MediumCardInShortRow,
    SmallCardInMiddleColumn,
    DoNotDoom,
    DoNotLeave20,
    AimFor11,
    FinishOn20,
    Discard,
}

impl SolitaireRule {
    /// Whether the rule says what not to do. A move fits such a rule if none of its hands is what the rule is about.
    pub(crate) const fn is_warning(self) -> bool {
        matches!(self, Self::DoNotFinishLow | Self::DoNotDoom | Self::DoNotLeave20)
    }

    /// Whether `hand` is what this rule asks for, or for a warning what it warns of.
    fn is_about(self, hand: HandAfterMove) -> bool {
        const OUTER_COLUMN: usize = 2;
        const SHORT_ROW: usize = 3;
        const MIDDLE_COLUMN: usize = 4;

        let HandAfterMove { line, free_spots, total, card_value } = hand;
        let final_total = (free_spots == 0).then_some(total.value());
        match self {
            Self::GoForBlackjack => {
                let starts_one = free_spots == 1 && matches!(card_value, 1 | 10);
                line.len() == OUTER_COLUMN && (starts_one || final_total == Some(21))
            }
            Self::FinishOn21 => final_total == Some(21),
            Self::DoNotFinishLow => matches!(final_total, Some(..19 | 22..)),
            Self::MediumCardInShortRow => matches!(card_value, 5..=9) && line.len() == SHORT_ROW && free_spots > 0,
            Self::SmallCardInMiddleColumn => card_value <= 6 && line.len() == MIDDLE_COLUMN,
            Self::DoNotDoom => is_doomed(total, free_spots),
            Self::DoNotLeave20 => !line.is_row() && free_spots == 1 && total.hard == 20,
            Self::AimFor11 => free_spots == 1 && total.hard == 11,
            Self::FinishOn20 => final_total == Some(20),
            Self::Discard => false,
        }
    }
}

/// Whether a hand must end over 21, even if aces fill all its free spots.
fn is_doomed(total: Total, free_spots: usize) -> bool {
    usize::from(total.hard) + free_spots > 21
}

/// A row or column as it would be with the card in it.
#[derive(Clone, Copy)]
struct HandAfterMove {
    line: Line,
    free_spots: usize,
    total: Total,
    card_value: u8,
}

impl HandAfterMove {
    /// Returns `None` if `line` is full, or is doomed already. The rules ignore such a hand.
    fn of(position: &Position, line: Line) -> Option<Self> {
        let before = position.board().line(line);
        let total_before = before.hand().running_total();
        if before.free() == 0 || is_doomed(total_before, before.free()) {
            return None;
        }
        let card_value = position.card().value();
        Some(Self { line, free_spots: before.free() - 1, total: total_before.with(card_value), card_value })
    }
}

/// What the rules say about each move of one position.
#[derive(Clone)]
pub(crate) struct RuleCheck {
    /// Each hand with the card in it, in the order of [`Line::ALL`].
    hands: [Option<HandAfterMove>; 9],
    /// The moves that no rule has crossed out, lowest first. There is always at least one.
    allowed: ArrayVec<Spot, ALL_SPOTS>,
    /// The rule that crossed out each move, indexed by spot.
    broken_rules: [Option<SolitaireRule>; ALL_SPOTS],
}

impl RuleCheck {
    /// Goes through all the rules.
    pub(crate) fn of(position: &Position) -> Self {
        Self::with_rules(position, SolitaireRule::VARIANTS)
    }

    /// Goes through only these `rules`, as a person does who has not learnt the others yet.
    pub(crate) fn with_rules(position: &Position, rules: &[SolitaireRule]) -> Self {
        let hands = Line::ALL.map(|line| HandAfterMove::of(position, line));
        let mut check = Self { hands, allowed: position.moves().collect(), broken_rules: [None; ALL_SPOTS] };
        for &rule in rules {
            let (fitting, others): (ArrayVec<_, ALL_SPOTS>, ArrayVec<_, ALL_SPOTS>) =
                check.allowed.iter().copied().partition(|&spot| check.fits(rule, spot));
            if !fitting.is_empty() {
                check.allowed = fitting;
                for spot in others {
                    check.broken_rules[spot.index()] = Some(rule);
                }
            }
        }
        check
    }

    /// The move that the strategy makes.
    pub(crate) fn choice(&self) -> Spot {
        self.allowed[0]
    }

    /// The rule that crosses out playing on `spot`, or `None` if the rules allow that move.
    pub(crate) fn broken_by(&self, spot: Spot) -> Option<SolitaireRule> {
        // A position offers only the first free discard spot, but any of them may be played.
        let same_moves = if spot.is_discard() {
            &self.broken_rules[GRID_SPOTS..]
        } else {
            &self.broken_rules[spot.index()..=spot.index()]
        };
        same_moves.iter().flatten().next().copied()
    }

    /// Whether playing on `spot` fits `rule`, whatever the other rules say.
    pub(crate) fn fits(&self, rule: SolitaireRule, spot: Spot) -> bool {
        if rule == SolitaireRule::Discard {
            return spot.is_discard();
        }
        self.line_for(rule, spot).is_some() != rule.is_warning()
    }

    /// The row or column through `spot` that `rule` is about, if there is one.
    pub(crate) fn line_for(&self, rule: SolitaireRule, spot: Spot) -> Option<Line> {
        spot.lines()?.into_iter().find(|line| self.hands[line.index()].is_some_and(|hand| rule.is_about(hand)))
    }
}

/// The solitaire strategy that plays exactly what the lessons teach.
pub(crate) struct ByHeart;

impl Strategy for ByHeart {
    fn choose(&mut self, position: &Position, _: &mut Dice) -> Spot {
        RuleCheck::of(position).choice()
    }
}
