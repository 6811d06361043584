//! Reads the coach's sentences back, and checks them against the board and the rules.

use regex_lite::{Captures, Regex};

use super::*;
use crate::cards::{Card, Deal, DealNumber, Dice, parse_cards};
use crate::coach::solitaire::{Fast, quick_analysis};
use crate::lab;
use crate::learning::rules::Rule;
use crate::solitaire::{Board, Game, Line};
use crate::wording::GameName;

/// Advice on every position of some games, in which `random_share` of the moves are random. All but the last positions
/// of a game get only the quick analysis, to keep the tests fast.
fn sample_advice(games: u32, random_share: f64) -> Vec<Advice> {
    let mut dice = Dice::from_seed(1);
    let mut all = Vec::new();
    for deal in 0..games {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            let noise = if dice.fraction() < random_share { 100.0 } else { 0.0 };
            game.apply(lab::noisy_move(&position, noise, &mut dice)).unwrap();
            let is_late = position.moves().count() < 5;
            all.push(if is_late {
                Advice::of(position)
            } else {
                Advice::from_analysis(position, quick_analysis(&position))
            });
        }
    }
    all
}

/// A hand that a sentence names, as it is after the move that the sentence is about.
struct NamedHand<'a> {
    before: Board,
    after: Board,
    line: Line,
    parts: Captures<'a>,
}

impl NamedHand<'_> {
    fn number(&self, name: &str) -> usize {
        self.parts[name].parse().unwrap()
    }

    /// The sum of the hand's cards, with aces as 1.
    fn sum(&self) -> usize {
        self.after.line(self.line).hand().cards().iter().map(|card| usize::from(card.value())).sum()
    }

    fn free(&self) -> usize {
        self.after.line(self.line).free()
    }

    fn points(&self) -> usize {
        self.after.line(self.line).points().into()
    }

    /// The hand's total with each card that is not on the board.
    fn next_totals(&self) -> Vec<usize> {
        let total = self.after.line(self.line).hand().running_total();
        let unseen = Card::all().filter(|&card| self.after.cards().all(|placed| placed != card));
        unseen.map(|card| total.with(card.value()).value().into()).collect()
    }

    /// Whether `<n> of the <all> unseen cards` is the number of those that give a total for which `is_counted` is true.
    fn counts_cards(&self, is_counted: impl Fn(usize) -> bool) -> bool {
        let totals = self.next_totals();
        totals.len() == self.number("all")
            && totals.into_iter().filter(|&total| is_counted(total)).count() == self.number("n")
    }
}

fn line_named(name: &str) -> Line {
    Line::ALL.into_iter().find(|line| line.to_string().eq_ignore_ascii_case(name)).unwrap()
}

type IsTrue = fn(&NamedHand<'_>) -> bool;

/// Everything that a reason can say about what a card does to a hand, each with a test of whether it is true.
const CLAIMS: [(&str, IsTrue); 11] = [
    ("finishes <line> on <total>, for \\d points?, (and|but) <n> of the <all> unseen cards would do better", |hand| {
        let total = hand.before.line(hand.line).hand().running_total();
        let unseen = Card::all().filter(|&card| hand.after.cards().all(|placed| placed != card));
        let totals = unseen.map(|card| usize::from(total.with(card.value()).value()));
        totals.filter(|total| (hand.number("total") + 1..=21).contains(total)).count() == hand.number("n")
    }),
    ("busts <line> on <sum>", |hand| hand.sum() == hand.number("sum") && hand.sum() > 21),
    ("dooms <line>, which is then on <sum>( or \\d+)? with <n> spots? to fill", |hand| {
        hand.after.is_doomed(hand.line) && hand.sum() == hand.number("sum") && hand.free() == hand.number("n")
    }),
    ("makes a blackjack in <line>, for 10 points", |hand| hand.points() == 10),
    ("finishes <line> on <total>, for <n> points?", |hand| {
        usize::from(hand.after.line(hand.line).hand().total()) == hand.number("total")
            && hand.points() == hand.number("n")
    }),
    ("starts a blackjack in <line>, which <n> of the <all> unseen cards completes?", |hand| {
        hand.line.len() == 2 && hand.counts_cards(|total| total == 21)
    }),
    ("leaves <line> on <sum>( or \\d+)?, where <n> of the <all> unseen cards makes? <total>", |hand| {
        hand.free() == 1 && hand.sum() == hand.number("sum") && hand.counts_cards(|total| total == hand.number("total"))
    }),
    ("leaves <line> on <sum>, where <n> of the <all> unseen cards busts? it", |hand| {
        hand.free() == 1 && hand.sum() == hand.number("sum") && hand.counts_cards(|total| total > 21)
    }),
    ("leaves <line> on <sum>( or \\d+)?, with <n> spots to fill, so average cards would bust it", |hand| {
        hand.free() == hand.number("n") && hand.sum() == hand.number("sum") && 2 * hand.sum() + 13 * hand.free() > 42
    }),
    ("ends <line>'s chance of a blackjack", |hand| {
        hand.line.len() == 2 && hand.points() < 10 && (hand.free() == 0 || !hand.next_totals().contains(&21))
    }),
    ("<line> scores nothing anyway", |hand| {
        hand.before.is_doomed(hand.line) || hand.before.line(hand.line).hand().is_bust()
    }),
];

#[test]
fn every_reason_is_two_sentences_whose_facts_are_true() {
    let regexes = CLAIMS.map(|(template, _)| {
        let with_numbers =
            Regex::new(r"<(n|all|sum|total)>").unwrap().replace_all(template, r"(?<$1>\d+)").into_owned();
        Regex::new(&with_numbers.replace("<line>", r"(?<line>(?i:row|column) \d)")).unwrap()
    });
    let spot_regex = Regex::new(r"spot (\d+)").unwrap();
    let mut times_seen = [0; CLAIMS.len()];
    for advice in sample_advice(40, 0.3) {
        for played in advice.position.moves() {
            let reason = advice.reason(played);
            let [what, why] = reason.split(". ").collect::<Vec<_>>()[..] else { panic!("{reason}") };
            assert_eq!(reason.matches('.').count(), 2, "a reason holds no cost: {reason}");
            for (index, (_, is_true)) in CLAIMS.iter().enumerate() {
                let Some(parts) = regexes[index].captures(why) else { continue };
                let spot = spot_regex.captures(why).or(spot_regex.captures(what)).unwrap()[1].parse::<Spot>().unwrap();
                let line = line_named(&parts["line"]);
                let after = advice.position.after(spot).unwrap();
                assert!(spot.lines().unwrap().contains(&line), "{reason}");
                assert!(
                    is_true(&NamedHand { before: *advice.position.board(), after, line, parts }),
                    "{reason}\n{after}"
                );
                times_seen[index] += 1;
            }
        }
    }
    assert!(!times_seen.contains(&0), "{times_seen:?}");
}

#[test]
fn a_reason_that_compares_two_hands_has_their_numbers_and_draws_the_right_lesson() {
    let need_regex = Regex::new(r"(?<line>(?i:row|column) \d) needs (?<room>\d+) from (?<free>\d) card").unwrap();
    let mut times_seen = [0, 0];
    for advice in sample_advice(40, 0.3) {
        for played in advice.position.moves() {
            let reason = advice.reason(played);
            let mut values_needed = Vec::new();
            for parts in need_regex.captures_iter(&reason) {
                let hand = advice.position.board().line(line_named(&parts["line"]));
                let room = 21 - hand.hand().running_total().hard;
                assert_eq!(parts["room"], room.to_string(), "{reason}");
                assert_eq!(parts["free"], hand.free().to_string(), "{reason}");
                values_needed.push(f64::from(room) / hand.free() as f64);
            }
            if reason.contains("needs the smaller cards") {
                assert!(values_needed[0] < values_needed[1], "{reason}");
                times_seen[0] += 1;
            } else if reason.contains("needs the bigger cards") {
                assert!(values_needed[0] > values_needed[1], "{reason}");
                times_seen[1] += 1;
            }
        }
    }
    assert!(!times_seen.contains(&0), "{times_seen:?}");
}

#[test]
fn a_reason_cites_a_rule_only_for_a_move_that_keeps_it_and_otherwise_says_that_it_departs() {
    for advice in sample_advice(40, 0.3) {
        for played in advice.position.moves() {
            let reason = advice.reason(played);
            let advised = if advice.grade(played).is_good() { played } else { advice.best() };
            let cited =
                Rule::of_game(GameName::Solitaire).into_iter().find(|rule| reason.starts_with(&rule.instruction()));
            if let Some(pattern) = advice.pattern(played) {
                assert_eq!(cited, Some(pattern.rule()), "{reason}");
                assert!(!advice.is_allowed_by_rules(played), "the taught move is said to break a rule: {reason}");
            }
            assert_eq!(reason.contains("exception"), !advice.is_allowed_by_rules(advised), "{reason}");
        }
    }
}

#[test]
fn forecasts_add_up_and_stay_within_what_a_hand_can_score() {
    for advice in sample_advice(25, 0.5) {
        for spot in advice.position.moves() {
            let forecasts = advice.hand_forecasts(spot);
            let board = advice.position.after(spot).unwrap();
            assert!(
                (forecasts.iter().sum::<f64>() - advice.value(spot)).abs() < 1e-6,
                "{spot} in {:?}",
                advice.position
            );
            for (line, points) in Line::ALL.into_iter().zip(forecasts) {
                let hand = board.line(line);
                if hand.free() == 0 || board.is_doomed(line) || hand.hand().is_bust() {
                    assert_eq!(points, f64::from(hand.points()));
                }
                let max_points = if line.len() == 2 { 10.0 } else { 7.0 };
                assert!((0.0..=max_points).contains(&points), "{points}");
            }
        }
    }
}

/// For each unfinished hand after playing on `spot`, how far its forecast is from its mean points in many playouts.
fn forecast_errors(advice: &Advice, spot: Spot) -> Vec<f64> {
    const PLAYOUTS: u32 = 1000;
    let mut sums = [0.0; 9];
    for shuffle in 0..PLAYOUTS {
        let mut game = Game::from_position(&advice.position, shuffle.into());
        game.apply(spot).unwrap();
        game.play_out(&mut Fast).unwrap();
        for line in Line::ALL {
            sums[line.index()] += f64::from(game.board().line(line).points());
        }
    }
    // A finished hand has no error, and would make the mean error look smaller than it is.
    let board = advice.position.after(spot).unwrap();
    let unfinished = Line::ALL.into_iter().filter(|&line| board.line(line).free() > 0);
    unfinished
        .map(|line| (advice.hand_forecasts(spot)[line.index()] - sums[line.index()] / f64::from(PLAYOUTS)).abs())
        .collect()
}

#[test]
fn forecasts_of_the_best_move_and_the_worst_agree_with_playouts() {
    let sample: Vec<_> = sample_advice(8, 0.3).into_iter().step_by(11).collect();
    let worst = |advice: &Advice| advice.analysis.moves().last().unwrap().spot();
    for choose in [Advice::best, worst] {
        let errors: Vec<f64> = sample.iter().flat_map(|advice| forecast_errors(advice, choose(advice))).collect();
        assert!(errors.iter().sum::<f64>() / (errors.len() as f64) < 0.25, "{errors:?}");
    }
}

/// Deals `cards` in order, plays the first ones on the spots with these numbers, and returns advice on the next card.
fn advice_after(cards: &str, spot_numbers: &[u8]) -> Advice {
    let mut game = Game::new(&Deal::stacked(0.into(), parse_cards(cards).unwrap()).unwrap()).unwrap();
    for &number in spot_numbers {
        game.apply(Spot::new(number).unwrap()).unwrap();
    }
    Advice::of(game.position().unwrap())
}

#[test]
fn plain_cases_get_their_pattern() {
    for (cards, earlier, played, pattern) in [
        ("AC", &[][..], 12, Pattern::OuterSpot),
        ("2C", &[], 1, Pattern::SmallCard),
        ("3C", &[], 17, Pattern::WastedDiscard),
        ("9H 7D 5C", &[11, 12], 9, Pattern::NeededCard),
        ("AH 2D 3S", &[11, 12], 13, Pattern::LowHand),
        ("9H 2C 8D", &[2, 3], 7, Pattern::NoRoom),
        ("9H 7D KC", &[11, 14], 2, Pattern::OuterSpot),
    ] {
        assert_eq!(advice_after(cards, earlier).pattern(Spot::new(played).unwrap()), Some(pattern), "{cards}");
    }
}

#[test]
fn of_equal_moves_a_hint_names_the_one_that_the_rules_make() {
    assert_eq!(
        advice_after("AS", &[]).hint().join(" "),
        "Best: spot 1. Start or finish a blackjack in an outer column (rule 1). \
         On spot 1 this ace starts a blackjack in column 1, which 16 of the 51 unseen cards complete."
    );
}
