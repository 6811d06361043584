//! What a mock table program can print beside the course's lines. The course's tests allow all of it.

use crate::cards::{Card, Dice};
use crate::wording::rank_name;

/// The wording of a mock table program. In its texts, `ROUND` stands for the round's number.
#[derive(Clone, Copy)]
pub(super) struct TableStyle {
    /// A question before the game, which takes any answer.
    pub(super) opening: Option<&'static str>,
    /// How a card of a hand is written. With `None`, no cards are shown.
    pub(super) spell_card: Option<SpellCard>,
    /// What follows each question.
    pub(super) question_end: &'static str,
    /// A question after each turn, which takes the Enter key.
    pub(super) pause: Option<&'static str>,
    /// A text before the dealer's cards, with `NAME`, `TOTAL` and `CARDS` for those of its target.
    pub(super) about_target: &'static str,
    /// A text for each seat before the results, with `NAME`, `TOTAL`, `CARDS`, `BET`, `WON` and `LOST` for its own.
    pub(super) about_seat: &'static str,
}

type SpellCard = fn(Card) -> String;

const OPENINGS: [Option<&str>; 3] = [None, None, Some("What is your name? ")];
const SPELLINGS: [Option<SpellCard>; 4] = [
    Some(|card| format!("{} {:?}  -  ", rank_name(card), card.suit()).to_uppercase()),
    Some(|card| format!("[{card}] ")),
    Some(|card| format!("{} of {:?}, ", rank_name(card), card.suit())),
    None,
];
const QUESTION_ENDS: [&str; 3] = ["\n", " ", "\n> "];
const PAUSES: [Option<&str>; 3] =
    [Some("Press Enter key to continue...\n"), None, Some("Weiter mit der Eingabetaste\n")];
const ABOUT_TARGET: [&str; 6] = [
    "",
    "The dealer is after NAME: CARDS\n",
    "Round ROUND: Dealer targets NAME\n",
    "Round ROUND: NAME is playing against the dealer\n",
    "Target: NAME's score is: TOTAL\n",
    "(debug) NAME TOTAL\n",
];
const ABOUT_SEAT: [&str; 6] = [
    "",
    "Round ROUND: NAME's score is: TOTAL\n",
    "So far NAME won WON times and lost LOST times\n",
    "NAME bet BET on CARDS\n",
    "NAME | TOTAL | BET\n",
    "NAME won WON of ROUND rounds\n",
];

/// The style that takes the entry with this index from each list, where a short list starts again.
const fn style_at(index: usize) -> TableStyle {
    TableStyle {
        opening: OPENINGS[index % OPENINGS.len()],
        spell_card: SPELLINGS[index % SPELLINGS.len()],
        question_end: QUESTION_ENDS[index % QUESTION_ENDS.len()],
        pause: PAUSES[index % PAUSES.len()],
        about_target: ABOUT_TARGET[index % ABOUT_TARGET.len()],
        about_seat: ABOUT_SEAT[index % ABOUT_SEAT.len()],
    }
}

/// The style of the course's starter code.
pub(super) const COURSE: TableStyle = style_at(0);

/// Styles that together have every entry of every list.
pub(super) fn styles() -> impl Iterator<Item = TableStyle> {
    (0..ABOUT_SEAT.len()).map(style_at)
}

/// A style whose parts are each picked at random.
pub(super) fn random_style(dice: &mut Dice) -> TableStyle {
    TableStyle {
        opening: dice.pick(&OPENINGS).unwrap(),
        spell_card: dice.pick(&SPELLINGS).unwrap(),
        question_end: dice.pick(&QUESTION_ENDS).unwrap(),
        pause: dice.pick(&PAUSES).unwrap(),
        about_target: dice.pick(&ABOUT_TARGET).unwrap(),
        about_seat: dice.pick(&ABOUT_SEAT).unwrap(),
    }
}
