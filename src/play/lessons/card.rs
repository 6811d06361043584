//! The `by-heart` strategy as a card to read.

use crate::play::advice::solitaire::name;
use crate::play::wording::{count, signed};
use crate::solitaire::Position;
use crate::solitaire::by_heart::{
    self, DISCARD_PRICE, LOST, OUTER_ACE, OUTER_OTHER, OUTER_TEN, SOFT, SOFT_UP_TO, Standing, WORTHS,
};

/// One kind of hand, and the worth of each case of it.
pub struct Row {
    pub hands: String,
    pub worths: Vec<(String, String)>,
}

/// The parts of the card that a lesson can show.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Finished,
    Lost,
    Outer,
    Soft,
    SpotsLeft(usize),
}

impl Part {
    /// In the order to read them: the first that fits a hand gives its worth.
    pub(super) const ALL: &[Self] = &[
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

    pub(super) fn row(self) -> Row {
        let case = |case: &str, worth: i8| (case.to_owned(), worth.to_string());
        let (hands, worths) = match self {
            Self::Finished => ("Finished".into(), vec![("any total".into(), "twice its points".into())]),
            Self::Lost => ("Lost".into(), vec![case("total plus spots left is over 21", LOST)]),
            Self::Outer => (
                "Outer, 1 card".into(),
                vec![case("ace", OUTER_ACE), case("ten", OUTER_TEN), case("other", OUTER_OTHER)],
            ),
            Self::Soft => ("With an ace".into(), vec![case(&format!("{SOFT_UP_TO} or less, with aces as 1"), SOFT)]),
            Self::SpotsLeft(left) => {
                let bands = WORTHS[left - 1];
                let ends = bands.iter().skip(1).map(|next| Some(next.0 - 1)).chain([None]);
                let cases = bands.iter().zip(ends).map(|(&(from, worth), to)| case(&totals(from, to), worth));
                (format!("{} left", count(left as u8, "spot")), cases.collect())
            }
        };
        Row { hands, worths }
    }
}

fn totals(from: u8, to: Option<u8>) -> String {
    match (from, to) {
        // A total of 1 is an ace, which has its own row.
        (0, None | Some(1)) => "empty".into(),
        (_, None) => format!("{from}+"),
        (_, Some(to)) if to == from => from.to_string(),
        (_, Some(to)) => format!("{from}-{to}"),
    }
}

pub fn rows() -> Vec<Row> {
    Part::ALL.iter().map(|part| part.row()).collect()
}

/// How to use the rows.
pub fn steps() -> [String; 3] {
    [
        "A hand's worth is given by the first line that fits it. Count every ace as 1.".into(),
        "Put the card where its row and column together gain most, or lose least. In a tie, take the higher spot."
            .into(),
        format!(
            "If even that loses more than {DISCARD_PRICE}, discard. For the last discard, more than {}.",
            DISCARD_PRICE + 1
        ),
    ]
}

/// The sum that the card makes of a position.
pub fn sum(position: &Position) -> String {
    let (spot, gain) = by_heart::best_spot(position, Standing::worth);
    let changes = spot.lines().into_iter().flatten().map(|line| {
        let [before, after] = Standing::before_and_after(position, line).map(Standing::worth);
        format!("{line} from {before} to {after}")
    });
    let (changes, gain) = (changes.collect::<Vec<_>>().join(" and "), signed(gain.into()));
    let discard = if by_heart::choice(position, Standing::worth).is_discard() { ", so discard" } else { "" };
    format!("By the card, {} is the best spot. It takes {changes}: {gain}{discard}.", name(spot))
}
