//! The mistakes that programs often make in scoring a board, and how a report describes each.

use std::fmt;

use strum::VariantArray;

use crate::cards::{Card, Suit};
use crate::solitaire::scoring::{HandCategory, point_table};
use crate::solitaire::{Line, Spot};
use crate::wording::{capitalized, count, rank_with_article};

/// The largest wrong number of points that is tried.
const MAX_WRONG_POINTS: u8 = 21;
/// The largest wrong value of a card that is tried.
const MAX_WRONG_VALUE: u8 = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mistake {
    Counting(Counting),
    /// One `row` of the table of points gives the `wrong` points in place of the `right` ones.
    Points {
        row: HandCategory,
        right: u8,
        wrong: u8,
    },
    /// The short rows start under the column with this index. The right index is 1.
    ShortRowsFrom(usize),
    OnlyRows,
    OnlyColumns,
    Without(Line),
    Twice(Line),
    /// The first line is scored with the cards of the second.
    CardsOf(Line, Line),
    /// A blackjack in this column counts as any other 21.
    NoBlackjackIn(Line),
    /// An ace and a 10 count as any other 21, as happens when a blackjack is told by the length of its text.
    NoBlackjackWithTen,
    /// The cards with the rank of this card have this value.
    Value(Card, u8),
    /// The hand of `line` lacks the `right` spot, or has the `wrong` one, or both.
    Spots {
        line: Line,
        right: Option<Spot>,
        wrong: Option<Spot>,
    },
}

/// A mistake in adding up a hand. The `Display` of [`Mistake`] describes each.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub(super) enum Counting {
    AcesAlwaysOne,
    AcesAlwaysEleven,
    NoRoomForOtherAces,
    OnlyOneAceLowered,
    AceFixedWhenAdded,
    AllAcesLowered,
    ThreeAcesAllOne,
    OnlyTwoAcesLowered,
    AceNeverMakes21,
    AceElevenOnlyFor21,
    AcesCarriedOver,
    FaceCardsByRank,
}

impl Mistake {
    /// The mistakes that change the cards of many hands at once.
    pub(super) const IN_MANY_HANDS: [Self; 4] =
        [Self::ShortRowsFrom(0), Self::ShortRowsFrom(2), Self::OnlyRows, Self::OnlyColumns];

    /// Every mistake that the checker can name, the most usual first.
    pub(super) fn all() -> Vec<Self> {
        let mut all: Vec<_> = Counting::VARIANTS.iter().copied().map(Self::Counting).collect();
        for (row, right) in point_table() {
            let wrong_points = (0..=MAX_WRONG_POINTS).filter(|&wrong| wrong != right);
            all.extend(wrong_points.map(|wrong| Self::Points { row, right, wrong }));
        }
        all.extend(Self::IN_MANY_HANDS);
        all.push(Self::NoBlackjackWithTen);
        for line in Line::ALL {
            all.extend([Self::Without(line), Self::Twice(line)]);
            all.extend(Line::ALL.into_iter().filter(|&other| other != line).map(|other| Self::CardsOf(line, other)));
            all.extend((line.len() == 2).then_some(Self::NoBlackjackIn(line)));
        }
        let is_one_of_its_rank = |card: &Card| card.suit() == Suit::Clubs && card.value() != 1;
        for card in Card::all().filter(is_one_of_its_rank) {
            let wrong_values = (0..=MAX_WRONG_VALUE).filter(|&value| value != card.value());
            all.extend(wrong_values.map(|value| Self::Value(card, value)));
        }
        for line in Line::ALL {
            for right in line.spots().map(Some).chain([None]) {
                let wrong_spots = Spot::grid().map(Some).chain([None]).filter(|&wrong| wrong != right);
                all.extend(wrong_spots.map(|wrong| Self::Spots { line, right, wrong }));
            }
        }
        all
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Counting(counting) => f.write_str(counting.sentence()),
            Self::Points { row, right, wrong } => {
                let hands = match row {
                    HandCategory::Blackjack => "A blackjack".into(),
                    HandCategory::Exactly(21) => "21 from three or more cards".into(),
                    HandCategory::Exactly(total) => format!("A total of {total}"),
                    HandCategory::AtMost(total) => format!("A total of {total} or less"),
                    HandCategory::Bust => "A bust hand".into(),
                };
                write!(f, "{hands} gets {}, and should get {right}.", count(wrong, "point"))
            }
            Self::ShortRowsFrom(index) => {
                let columns = format!("{} to {}", index + 1, index + 3);
                write!(f, "The short rows are counted under columns {columns}; they belong under 2 to 4.")
            }
            Self::OnlyRows => f.write_str("The columns are not scored."),
            Self::OnlyColumns => f.write_str("The rows are not scored."),
            Self::Without(line) => write!(f, "The points of {line} are left out."),
            Self::Twice(line) => write!(f, "The points of {line} are added twice."),
            Self::CardsOf(line, other) => write!(f, "{} is scored with the cards of {other}.", capitalized(line)),
            Self::NoBlackjackIn(line) => write!(f, "A blackjack in {line} gets only the points of any other 21."),
            Self::NoBlackjackWithTen => {
                f.write_str("An ace with a 10 is not taken for a blackjack, as one with a king is.")
            }
            Self::Value(card, value) => {
                write!(f, "{} counts {value}, and should count {}.", capitalized(rank_with_article(card)), card.value())
            }
            Self::Spots { line, right, wrong } => {
                write!(f, "{} is added up", capitalized(line))?;
                match (right, wrong) {
                    (Some(right), Some(wrong)) => write!(f, " with spot {wrong} in place of spot {right}."),
                    (Some(right), None) => write!(f, " without spot {right}."),
                    (None, Some(wrong)) => write!(f, " with spot {wrong} as well."),
                    (None, None) => f.write_str("."),
                }
            }
        }
    }
}

impl Counting {
    const fn sentence(self) -> &'static str {
        match self {
            Self::AcesAlwaysOne => "An ace always counts 1, though one should count 11 when that fits.",
            Self::AcesAlwaysEleven => "An ace always counts 11, though it should count 1 when 11 would bust.",
            Self::NoRoomForOtherAces => {
                "An ace is made 11 with no room left for the other aces, so A A 10 is bust where it should be 12."
            }
            Self::OnlyOneAceLowered => "Only one ace drops from 11 to 1, so A A 10 is bust where it should be 12.",
            Self::AceFixedWhenAdded => {
                "An ace is made 11 if that fits the cards before it, and stays 11 when later ones bust the hand."
            }
            Self::AllAcesLowered => "All aces drop to 1 together, so A A 8 is 10 where it should be 20.",
            Self::ThreeAcesAllOne => "With three aces, none counts 11, so A A A 6 is 9 where it should be 19.",
            Self::OnlyTwoAcesLowered => "Only two aces drop from 11 to 1, so A A A 9 is bust where it should be 12.",
            Self::AceNeverMakes21 => "An ace counts 11 only below 21, though it should also when that makes just 21.",
            Self::AceElevenOnlyFor21 => "An ace counts 11 only if that makes 21, so A 9 is 10 where it should be 20.",
            Self::AcesCarriedOver => "The count of aces is not set back to 0 for each row, so a later row uses it.",
            Self::FaceCardsByRank => "Jacks, queens and kings count 11, 12 and 13, though each should count 10.",
        }
    }
}
