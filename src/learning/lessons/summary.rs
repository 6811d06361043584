//! The one-page summary of solitaire's `by-heart` strategy. Users see the summary under the name "the card".
//!
//! The strategy gives each hand a small whole number, the hand's "worth", and plays where the worths gain most.

use crate::learning::advice::solitaire::move_name;
use crate::solitaire::by_heart::{
    self, DISCARD_PRICE, HandShape, LOST_WORTH, OUTER_ACE_WORTH, OUTER_OTHER_WORTH, OUTER_TEN_WORTH, SOFT_WORTH, WORTHS,
};
use crate::solitaire::{Position, Spot};
use crate::wording::{capitalized, count, signed};

/// One row of the summary's table: a kind of hand, and what each case of that kind is worth.
pub struct SummaryRow {
    /// The kind of hand, such as `2 spots left`.
    pub heading: String,
    /// Each case with its worth, such as `("4-9", "9")`.
    pub worths: Vec<(String, String)>,
}

/// A kind of hand that has its own row in the summary.
#[derive(Clone, Copy)]
pub(super) enum HandKind {
    Finished,
    /// A hand that must go over 21.
    Lost,
    /// An outer column that holds one card.
    Outer,
    /// A hand with an ace that can still count 11.
    Soft,
    /// Any other hand with this many free spots.
    SpotsLeft(usize),
}

impl HandKind {
    /// All the kinds, in the order of the summary. The first kind that fits a hand gives the hand's worth.
    const ALL: [Self; 9] = [
        Self::Finished,
        Self::Lost,
        Self::Outer,
        Self::Soft,
        Self::SpotsLeft(1),
        Self::SpotsLeft(2),
        Self::SpotsLeft(3),
        Self::SpotsLeft(4),
        Self::SpotsLeft(5),
    ];

    /// The summary's row for this kind of hand, made from the numbers that the strategy plays by.
    pub(super) fn row(self) -> SummaryRow {
        let case = |label: &str, worth: i8| (label.to_owned(), worth.to_string());
        let row = |title: &str, worths| SummaryRow { heading: title.to_owned(), worths };
        match self {
            Self::Finished => row("Finished", vec![("as it scores".into(), "twice its points".into())]),
            Self::Lost => row("Lost", vec![case("total plus spots left is over 21", LOST_WORTH)]),
            Self::Outer => row(
                "Outer, 1 card",
                vec![case("ace", OUTER_ACE_WORTH), case("ten", OUTER_TEN_WORTH), case("other", OUTER_OTHER_WORTH)],
            ),
            Self::Soft => {
                row("With an ace", vec![case("total, with aces as 1, plus spots left is under 12", SOFT_WORTH)])
            }
            Self::SpotsLeft(spots) => {
                let ranges = WORTHS[spots - 1];
                let mut cases = Vec::new();
                for (index, &(lowest_total, worth)) in ranges.iter().enumerate() {
                    let highest_total = ranges.get(index + 1).map(|&(next_lowest, _)| next_lowest - 1);
                    cases.push(case(&range_label(lowest_total, highest_total), worth));
                }
                row(&format!("{} left", count(spots as u8, "spot")), cases)
            }
        }
    }
}

/// The label for a range of hand totals, such as `4-9`, `11`, `18+` or `empty`. `None` means no upper limit.
fn range_label(lowest: u8, highest: Option<u8>) -> String {
    match (lowest, highest) {
        // A total of 1 is an ace, which has its own row.
        (0, None | Some(1)) => "empty".into(),
        (_, None) => format!("{lowest}+"),
        (_, Some(highest)) if highest == lowest => lowest.to_string(),
        (_, Some(highest)) => format!("{lowest}-{highest}"),
    }
}

/// All the rows of the summary's table of worths, in the order in which to read them.
pub fn rows() -> Vec<SummaryRow> {
    HandKind::ALL.into_iter().map(HandKind::row).collect()
}

/// The three instructions that say how to choose a move with the table of worths.
pub fn steps() -> [String; 3] {
    [
        "A hand's worth is given by the first line that fits it. Until it is finished, count every ace as 1.".into(),
        "Put the card where its row and column together gain most, or lose least. In a tie, take the higher number."
            .into(),
        format!(
            "If even that loses more than {DISCARD_PRICE}, discard. For the last discard, more than {}.",
            DISCARD_PRICE + 1
        ),
    ]
}

/// The move that a player makes by following the summary.
pub fn recommended_move(position: &Position) -> Spot {
    by_heart::choice(position, HandShape::worth)
}

/// Two sentences: the first names the summary's move, and the second shows the summary's calculation for `spot`.
pub fn opinion(position: &Position, spot: Spot) -> [String; 2] {
    [
        format!("The card says: {}.", move_name(recommended_move(position))),
        format!("{}.", capitalized(describe_calculation(position, spot))),
    ]
}

/// The verdict on a right answer in a lesson, and the summary's calculation for that answer.
pub fn response_to_right_answer(position: &Position, answer: Spot) -> [String; 2] {
    let recommended = recommended_move(position);
    let mut explanation = format!("By the card, {}.", describe_calculation(position, answer));
    let is_recommended = answer == recommended || (answer.is_discard() && recommended.is_discard());
    if !is_recommended {
        explanation += &format!(" Its own choice, {}, is right too.", move_name(recommended));
    }
    ["Right.".into(), explanation]
}

/// The verdict on a wrong answer in a lesson, and an explanation that does not give away the right move.
pub fn response_to_wrong_answer(position: &Position, answer: Spot) -> [String; 2] {
    let explanation = if answer.is_discard() {
        // The calculation for a discard would name the best spot.
        "By the card, some spot loses no more than a discard costs.".into()
    } else {
        format!("By the card, {}.", describe_calculation(position, answer))
    };
    ["Another move does better. Try again.".into(), explanation]
}

/// Shows how the summary rates playing on `spot`, as in `spot 9 takes row 2 from 8 to 6 and column 4 from 9 to 7: -4`.
/// A discard is compared with the best grid spot.
fn describe_calculation(position: &Position, spot: Spot) -> String {
    let Some(lines) = spot.lines() else {
        let (best, gain) = by_heart::best_spot(position, HandShape::worth);
        let price = by_heart::next_discard_and_price(position).map_or(0, |(_, price)| price);
        return format!(
            "a discard costs {price}, and the grid offers no better than {} (spot {best})",
            signed(gain.into())
        );
    };
    let [row, column] = lines.map(|line| {
        let [before, after] = HandShape::before_and_after(position, line).map(HandShape::worth);
        format!("{line} from {before} to {after}")
    });
    let gain = by_heart::gain(position, spot, HandShape::worth).unwrap_or_default();
    format!("spot {spot} takes {row} and {column}: {}", signed(gain.into()))
}
