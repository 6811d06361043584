//! Each usual mistake in scoring is made here afresh, and the checker has to name it from boards and scores alone.

use rayon::prelude::*;

use super::*;

/// The spot numbers of each hand.
type Hands = &'static [&'static [usize]];

const ROWS: Hands = &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10], &[11, 12, 13], &[14, 15, 16]];
const COLUMNS: Hands = &[&[1, 6], &[2, 7, 11, 14], &[3, 8, 12, 15], &[4, 9, 13, 16], &[5, 10]];

/// A way of scoring a board, which may have mistakes.
#[derive(Clone, Copy)]
struct Scorer {
    rows: Hands,
    columns: Hands,
    total: fn(&[Card]) -> u8,
    /// The points that this scorer gives a hand, from the hand's right points.
    points: fn(u8) -> u8,
}

const RIGHT_SCORER: Scorer = Scorer { rows: ROWS, columns: COLUMNS, total, points: |right| right };

impl Scorer {
    fn score(&self, board: &[Card]) -> u8 {
        let points = |spots: &&[usize]| {
            let cards: Vec<_> = spots.iter().map(|spot| board[spot - 1]).collect();
            (self.points)(match (self.total)(&cards) {
                22.. => 0,
                21 if cards.len() == 2 => 10,
                21 => 7,
                total => total.saturating_sub(15).max(1),
            })
        };
        self.rows.iter().chain(self.columns).map(points).sum()
    }

    /// The cause that the checker names after this many random boards that were scored in this way.
    fn named_cause(&self, games: usize) -> Option<String> {
        let mut dice = Dice::from_seed(games as u64);
        let mut text = String::new();
        for _ in 0..games {
            // A short deck, so that aces often meet.
            let is_in_deck = |card: &Card| card.value() == 1 || (card.suit() as usize).is_multiple_of(2);
            let board: Vec<_> = shuffled_deck(&mut dice).into_iter().filter(is_in_deck).take(16).collect();
            let names: Vec<_> = board.iter().map(Card::to_string).collect();
            let rows = [0..5, 5..10, 10..13, 13..16].map(|row| names[row].join(" "));
            text += &format!("{}\nFinal score: {}\n", rows.join("\n"), self.score(&board));
        }
        let report = check_transcript(&text, &options(GameName::Solitaire));
        assert_breaks(&report, "score", "scored this board");
        report.faults[0].cause.clone()
    }
}

fn ace_count(cards: &[Card]) -> u8 {
    cards.iter().filter(|card| card.rank() == "A").count() as u8
}

/// The sum of `cards` with every ace counted as `ace`.
fn sum_with_aces_as(ace: u8, cards: &[Card]) -> u8 {
    cards.iter().map(|card| if card.rank() == "A" { ace } else { card.value() }).sum()
}

/// `sum` plus an ace, which counts 11 if that fits and otherwise 1.
fn with_one_more_ace(sum: u8) -> u8 {
    if sum <= 10 { sum + 11 } else { sum + 1 }
}

/// The `hard` total of `cards`, with one ace raised to 11 if there is one and that fits.
fn with_one_ace_raised(hard: u8, cards: &[Card]) -> u8 {
    if ace_count(cards) > 0 && hard <= 11 { hard + 10 } else { hard }
}

/// Asserts that the cause which the checker names for each scorer starts with the sentence beside it.
fn assert_causes(scorers: &[(Scorer, &str)]) {
    scorers.par_iter().for_each(|(scorer, sentence)| {
        let cause = scorer.named_cause(100).unwrap_or_default();
        assert!(cause.starts_with(sentence), "wanted {sentence:?}, got {cause:?}");
    });
}

#[test]
fn wrong_hands_are_named() {
    let on_the_right: Hands = &[&[1, 6], &[2, 7], &[3, 8, 11, 14], &[4, 9, 12, 15], &[5, 10, 13, 16]];
    assert_causes(&[
        (Scorer { columns: on_the_right, ..RIGHT_SCORER }, "The short rows are counted under columns 3 to 5;"),
        (Scorer { columns: &[], ..RIGHT_SCORER }, "The columns are not scored."),
        (Scorer { rows: &[], ..RIGHT_SCORER }, "The rows are not scored."),
        (Scorer { rows: &ROWS[..3], ..RIGHT_SCORER }, "The points of row 4 are left out."),
        (Scorer { columns: &COLUMNS[1..], ..RIGHT_SCORER }, "The points of column 1 are left out."),
    ]);
}

#[test]
fn wrong_counting_is_named() {
    let counting = |total| Scorer { total, ..RIGHT_SCORER };
    let in_order = |cards: &[Card]| {
        cards.iter().fold(0, |sum, card| if card.rank() == "A" { with_one_more_ace(sum) } else { sum + card.value() })
    };
    let aces_last =
        |cards: &[Card]| (0..ace_count(cards)).fold(sum_with_aces_as(0, cards), |sum, _| with_one_more_ace(sum));
    let one_lowered = |cards: &[Card]| match sum_with_aces_as(11, cards) {
        sum @ 22.. if ace_count(cards) > 0 => sum - 10,
        sum => sum,
    };
    let all_lowered = |cards: &[Card]| sum_with_aces_as(if sum_with_aces_as(11, cards) > 21 { 1 } else { 11 }, cards);
    let never_21 = |cards: &[Card]| if total(cards) == 21 { sum_with_aces_as(1, cards) } else { total(cards) };
    let ten_is_one = |cards: &[Card]| {
        with_one_ace_raised(cards.iter().map(|card| if card.rank() == "10" { 1 } else { card.value() }).sum(), cards)
    };
    let by_rank = |cards: &[Card]| {
        let value = |card: &Card| match card.rank() {
            "J" => 11,
            "Q" => 12,
            "K" => 13,
            _ => card.value(),
        };
        with_one_ace_raised(cards.iter().map(value).sum(), cards)
    };
    assert_causes(&[
        (counting(|cards| sum_with_aces_as(1, cards)), "An ace always counts 1,"),
        (counting(|cards| sum_with_aces_as(11, cards)), "An ace always counts 11,"),
        (counting(in_order), "An ace is made 11 if that fits the cards before it"),
        (counting(aces_last), "An ace is made 11 with no room left"),
        (counting(one_lowered), "Only one ace drops"),
        (counting(all_lowered), "All aces drop"),
        (counting(never_21), "An ace counts 11 only below 21"),
        (counting(ten_is_one), "A 10 counts 1"),
        (counting(by_rank), "Jacks, queens and kings"),
    ]);
}

#[test]
fn wrong_points_are_named() {
    let points = |points| Scorer { points, ..RIGHT_SCORER };
    assert_causes(&[
        (
            points(|right| if right == 7 { 6 } else { right }),
            "21 from three or more cards gets 6 points, and should get 7.",
        ),
        (points(|right| if right == 1 { 0 } else { right }), "A total of 16 or less gets 0 points, and should get 1."),
    ]);
}

#[test]
fn a_few_games_are_not_enough_to_name_a_mistake_or_a_pair() {
    let one = Scorer { rows: &[], ..RIGHT_SCORER };
    assert_eq!((one.named_cause(2), one.named_cause(3)), (None, Some("The rows are not scored.".into())));
    let two = Scorer { points: |right| if right == 1 { 20 } else { right }, ..one };
    assert_eq!(two.named_cause(3), None);
    assert!(
        two.named_cause(8)
            .is_some_and(|cause| cause.starts_with("The rows are not scored. A total of 16 or less gets 20"))
    );
}
