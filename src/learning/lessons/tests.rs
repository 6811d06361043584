use rayon::prelude::*;

use super::solitaire::{AVERAGE, LESSONS};
use super::*;
use crate::cards::{DealNumber, Dice};
use crate::solitaire::by_heart::{HandShape, best_spot, choice, discard};
use crate::solitaire::{ByHeart, Game, Line, LineScore, Position, Spot, Strategy};

const GAMES: u32 = 40_000;
/// Three standard errors of a mean over that many games, and the rounding of a figure.
const TOLERANCE: f64 = 0.17;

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

/// The card, but with one worth for all the live hands that `ignored` picks.
fn blind_to(position: &Position, ignored: fn(HandShape) -> bool, worth: i8) -> Spot {
    let is_live = |hand: HandShape| hand.left > 0 && usize::from(hand.total.hard) + hand.left <= 21;
    choice(position, |hand| if is_live(hand) && ignored(hand) { worth } else { hand.worth() })
}

/// What each lesson says of ignoring it, as a player.
const IGNORING: [fn(&Position) -> Spot; 6] = [
    |position| choice(position, |hand| if hand.length % 2 == 1 { hand.worth() } else { 0 }),
    |position| blind_to(position, |hand| hand.length == 2, 9),
    |position| blind_to(position, |hand| hand.length > 2 && hand.left == 1, 8),
    |position| blind_to(position, |hand| hand.length > 2 && hand.left > 1, 8),
    |position| choice(position, |hand| if hand.worth() <= 1 { -20 } else { hand.worth() }),
    |position| match (best_spot(position, HandShape::worth), discard(position)) {
        ((_, ..0), Some((discard, _))) => discard,
        ((spot, _), _) => spot,
    },
];

#[test]
fn the_lessons_figures_are_what_play_gives() {
    let average = mean_score(|position| ByHeart.choose(position, &mut Dice::from_seed(0)));
    let costs = IGNORING.map(|ignoring| average - mean_score(ignoring));
    let mut figures = LESSONS.iter().map(|lesson| lesson.text.ignoring.1).zip(costs).chain([(AVERAGE, average)]);
    assert!(figures.all(|(said, found)| (said - found).abs() < TOLERANCE), "{average} {costs:?}");
}

/// Reads a hand's worth off the printed card, as a person would.
fn printed_worth(rows: &[Row], hand: &LineScore) -> i32 {
    let values = || hand.hand().cards().iter().map(|card| usize::from(card.value()));
    let (total, left) = (values().sum::<usize>(), hand.free());
    let number = |text: &str| text.parse::<usize>().unwrap();
    let fits = |hands: &str, case: &str| match (hands, case) {
        ("Finished", "as it scores") => left == 0,
        ("Lost", "total plus spots left is over 21") => total + left > 21,
        ("Outer, 1 card", _) => {
            (hand.line().len(), left) == (2, 1) && [(1, "ace"), (10, "ten"), (total, "other")].contains(&(total, case))
        }
        ("With an ace", "total, with aces as 1, plus spots left is under 12") => {
            values().any(|value| value == 1) && total + left < 12
        }
        _ if number(&hands[..1]) != left => false,
        (_, "empty") => total == 0,
        _ if case.ends_with('+') => total >= number(case.trim_end_matches('+')),
        _ => case.split_once('-').or(Some((case, case))).is_some_and(|(a, b)| (number(a)..=number(b)).contains(&total)),
    };
    let mut cases = rows.iter().flat_map(|row| row.worths.iter().filter(|(case, _)| fits(&row.hands, case)));
    match cases.next().unwrap().1.as_str() {
        "twice its points" => 2 * i32::from(hand.points()),
        worth => worth.parse().unwrap(),
    }
}

#[test]
fn the_player_does_exactly_what_the_printed_card_says() {
    let (rows, mut dice) = (card::rows(), Dice::from_seed(1));
    assert!(
        card::steps()[2].starts_with("If even that loses more than 3, discard. For the last discard, more than 4.")
    );
    for deal in 0..300 {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            let worth = |board: &crate::solitaire::Board| Line::ALL.map(|line| printed_worth(&rows, &board.line(line)));
            let gain = |spot| {
                worth(&position.after(spot).unwrap()).iter().sum::<i32>() - worth(position.board()).iter().sum::<i32>()
            };
            let (discards, spots): (Vec<_>, Vec<_>) = position.moves().partition(|spot| spot.is_discard());
            let (gain, spot) = spots.into_iter().map(|spot| (gain(spot), spot)).max().unwrap();
            let discard = discards.first().filter(|discard| -gain > if discard.number() == 20 { 4 } else { 3 });
            let choice = ByHeart.choose(&position, &mut dice);
            assert_eq!(choice, *discard.unwrap_or(&spot), "{position:?}");
            let [_, sum] = card::opinion(&position, choice);
            let gain = crate::wording::signed(gain.into());
            assert!(
                sum.ends_with(&if discard.is_some() {
                    format!(" {gain} (spot {spot}).")
                } else {
                    format!(": {gain}.")
                }),
                "{sum}"
            );
            let any = dice.pick(&position.moves().collect::<Vec<_>>()).unwrap();
            game.apply(if dice.fraction() < 0.3 { any } else { choice }).unwrap();
        }
    }
}

#[test]
fn each_example_is_a_good_move() {
    for lesson in &LESSONS {
        let position = lesson.example_position();
        let (choice, advice) = (card::choice(&position), crate::learning::advice::solitaire::Advice::of(position));
        assert!(advice.grade(choice).is_good(), "{} costs {}", lesson.worked_example(), advice.cost(choice));
    }
    insta::assert_snapshot!(Lesson::of(GameName::Solitaire).map(Lesson::example).collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_pattern_has_a_lesson() {
    for pattern in Pattern::all() {
        assert!(Lesson::on(pattern).text().patterns.contains(&pattern), "{pattern}");
    }
}
