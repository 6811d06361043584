use rayon::prelude::*;

use super::solitaire::{AVERAGE_SCORE, LESSONS};
use super::*;
use crate::cards::{DealNumber, Dice};
use crate::learning::advice::solitaire::Advice;
use crate::solitaire::by_heart::{HandShape, best_spot, choice, next_discard_and_price};
use crate::solitaire::{Board, ByHeart, Game, Line, LineScore, Position, Spot, Strategy};
use crate::wording::signed;

const GAMES: u32 = 40_000;
/// Three standard errors of a mean over [`GAMES`] games, plus the rounding of a lesson's number.
const TOLERANCE: f64 = 0.17;

/// The average score, over [`GAMES`] deals, of a player who makes the moves of `choose`.
fn mean_score(choose: fn(&Position) -> Spot) -> f64 {
    let score = |deal| {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            game.apply(choose(&position)).unwrap();
        }
        u32::from(game.board().score())
    };
    f64::from((0..GAMES).into_par_iter().map(score).sum::<u32>()) / f64::from(GAMES)
}

/// The summary's move, if every hand that `is_ignored` picks had the same `worth`. Finished and lost hands keep theirs.
fn move_with_fixed_worth(position: &Position, is_ignored: fn(HandShape) -> bool, worth: i8) -> Spot {
    let is_live = |hand: HandShape| hand.free_spots > 0 && usize::from(hand.total.hard) + hand.free_spots <= 21;
    choice(position, |hand| if is_live(hand) && is_ignored(hand) { worth } else { hand.worth() })
}

/// For each lesson, a player who has the lesson's bad habit and otherwise follows the summary.
const PLAYERS_WITH_BAD_HABITS: [fn(&Position) -> Spot; 6] = [
    // Rows have 3 or 5 spots, and columns have 2 or 4.
    |position| choice(position, |hand| if hand.length % 2 == 1 { hand.worth() } else { 0 }),
    |position| move_with_fixed_worth(position, |hand| hand.length == 2, 9),
    |position| move_with_fixed_worth(position, |hand| hand.length > 2 && hand.free_spots == 1, 8),
    |position| move_with_fixed_worth(position, |hand| hand.length > 2 && hand.free_spots > 1, 8),
    |position| choice(position, |hand| if hand.worth() <= 1 { -20 } else { hand.worth() }),
    |position| {
        let (spot, gain) = best_spot(position, HandShape::worth);
        match next_discard_and_price(position) {
            Some((discard_spot, _)) if gain < 0 => discard_spot,
            _ => spot,
        }
    },
];

#[test]
#[ignore = "slow: plays 280,000 games to measure the lessons' numbers"]
fn the_lessons_numbers_match_simulated_games() {
    let average = mean_score(|position| ByHeart.choose(position, &mut Dice::from_seed(0)));
    assert!((AVERAGE_SCORE - average).abs() < TOLERANCE, "{average}");
    for (lesson, player) in LESSONS.iter().zip(PLAYERS_WITH_BAD_HABITS) {
        let cost = average - mean_score(player);
        assert!((lesson.text.bad_habit_cost - cost).abs() < TOLERANCE, "{}: {cost}", lesson.text.title);
    }
}

/// Whether `hand` fits the case with this `label`, in the summary's row with this `title`.
fn fits_printed_case(hand: &LineScore, title: &str, label: &str) -> bool {
    let values = || hand.hand().cards().iter().map(|card| usize::from(card.value()));
    let total: usize = values().sum();
    let spots_left = hand.free();
    let number = |text: &str| text.parse::<usize>().unwrap();
    match (title, label) {
        ("Finished", "as it scores") => spots_left == 0,
        ("Lost", "total plus spots left is over 21") => total + spots_left > 21,
        ("Outer, 1 card", _) => {
            let fits_card = [(1, "ace"), (10, "ten"), (total, "other")].contains(&(total, label));
            hand.line().len() == 2 && spots_left == 1 && fits_card
        }
        ("With an ace", "total, with aces as 1, plus spots left is under 12") => {
            values().any(|value| value == 1) && total + spots_left < 12
        }
        _ if number(&title[..1]) != spots_left => false,
        (_, "empty") => total == 0,
        _ if label.ends_with('+') => total >= number(label.trim_end_matches('+')),
        _ => {
            let (lowest, highest) = label.split_once('-').unwrap_or((label, label));
            (number(lowest)..=number(highest)).contains(&total)
        }
    }
}

/// Reads a hand's worth from the printed summary, as a person would.
fn printed_worth(rows: &[SummaryRow], hand: &LineScore) -> i32 {
    for row in rows {
        for (label, worth) in &row.worths {
            if fits_printed_case(hand, &row.heading, label) {
                return if worth == "twice its points" { 2 * i32::from(hand.points()) } else { worth.parse().unwrap() };
            }
        }
    }
    panic!("no row fits {hand:?}")
}

#[test]
fn the_player_does_exactly_what_the_printed_summary_says() {
    let rows = summary::rows();
    let mut dice = Dice::from_seed(1);
    assert!(
        summary::steps()[2].starts_with("If even that loses more than 3, discard. For the last discard, more than 4.")
    );
    let board_worth =
        |board: &Board| Line::ALL.iter().map(|&line| printed_worth(&rows, &board.line(line))).sum::<i32>();
    for deal in 0..300 {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            let gain_on = |spot| board_worth(&position.after(spot).unwrap()) - board_worth(position.board());
            let (discards, grid_spots): (Vec<_>, Vec<_>) = position.moves().partition(|spot| spot.is_discard());
            let (gain, spot) = grid_spots.into_iter().map(|spot| (gain_on(spot), spot)).max().unwrap();
            let price = |discard: &Spot| if discard.number() == 20 { 4 } else { 3 };
            let discard = discards.first().filter(|discard| -gain > price(discard));
            let chosen = ByHeart.choose(&position, &mut dice);
            assert_eq!(chosen, *discard.unwrap_or(&spot), "{position:?}");

            let [_, calculation] = summary::opinion(&position, chosen);
            let gain = signed(gain.into());
            let ending = if discard.is_some() { format!(" {gain} (spot {spot}).") } else { format!(": {gain}.") };
            assert!(calculation.ends_with(&ending), "{calculation}");

            let random_move = dice.pick(&position.moves().collect::<Vec<_>>()).unwrap();
            game.apply(if dice.fraction() < 0.3 { random_move } else { chosen }).unwrap();
        }
    }
}

#[test]
fn each_example_is_a_good_move() {
    for lesson in &LESSONS {
        let position = lesson.example_position();
        let recommended = summary::recommended_move(&position);
        let advice = Advice::of(position);
        assert!(advice.grade(recommended).is_good(), "{} costs {}", lesson.worked_example(), advice.cost(recommended));
    }
    insta::assert_snapshot!(Lesson::of_game(GameName::Solitaire).map(Lesson::example).collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_pattern_has_a_lesson() {
    for pattern in Pattern::all() {
        assert!(Lesson::for_pattern(pattern).text().patterns.contains(&pattern), "{pattern}");
    }
}
