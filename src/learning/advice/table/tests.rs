//! Checks the table coach's sentences against the rules, the analysis and rounds played on the engine.

use std::num::NonZeroU64;

use rayon::prelude::*;

use super::judgement::Idea;
use super::*;
use crate::cards::{DealNumber, Dice};
use crate::roster;
use crate::table::{Bet, Bot, Game, Seat, by_heart};

/// The first seat's positions in a game beside `bots`, in which a third of that seat's moves are random.
fn sample_positions(deal: u32, bots: Bot, rounds: u64) -> Vec<Position> {
    let mut game = Game::new(&DealNumber::from(deal).into(), [None, Some(bots), Some(bots)]).with_length(rounds);
    let mut dice = Dice::from_seed(deal.into());
    let mut positions = Vec::new();
    for _ in 0..rounds {
        while let Some(position) = game.position().filter(|position| position.seat() == Seat::Player1) {
            let random_move = dice.pick(&position.moves()).unwrap();
            game.apply(if dice.fraction() < 0.33 { random_move } else { by_heart::choice(&position) }).unwrap();
            positions.push(position);
        }
        roster::play_bots(&mut game, bots);
        game.next_round().unwrap();
    }
    positions
}

#[test]
fn every_reason_is_two_sentences_that_agree_with_the_rules_and_survive_saving() {
    let positions = [Bot::Random, Bot::LowRisk, Bot::HighRisk].map(|bots| sample_positions(1, bots, 20)).concat();
    positions.par_iter().for_each(|position| {
        let analysis = analyze(position);
        let taught = by_heart::choice(position);
        for played in position.moves() {
            let judgement = Judgement::of(position, &analysis, played);
            let reason = judgement.reason();
            assert_eq!(reason.matches('.').count(), 2, "{reason}");
            assert!(played != taught || judgement.pattern().is_none(), "the taught move is said to break a rule");
            if let Some(pattern) = judgement.pattern() {
                assert!(reason.contains(&format!("({})", pattern.rule())), "{reason}");
            }
            let departs = reason.contains("exception") || reason.contains("better still");
            assert!(departs || Grade::of_chips(analysis.cost(taught)).is_good(), "{reason}");
            let win_chance = |choice| analysis.rating_of(choice).unwrap().outlook().win_chance();
            match judgement.idea {
                Idea::StayBehind => assert!(win_chance(judgement.advised()) < win_chance(taught), "{reason}"),
                Idea::TakeTheLead => assert!(win_chance(judgement.advised()) > win_chance(taught), "{reason}"),
                Idea::BetterChance | Idea::Hunted => {
                    assert!(judgement.advised_wins >= judgement.taught_wins, "{reason}")
                }
                _ => {}
            }
            assert!((judgement.cost - analysis.cost(played)).abs() < 1e-9);
            assert_eq!(Judgement::from_word(position, played, &judgement.to_word()), Some(judgement));
        }
    });
}

#[test]
fn the_chances_behind_a_reason_are_those_of_rounds_played_on_the_engine() {
    let all = [Bot::Random, Bot::LowRisk, Bot::HighRisk].map(|bots| sample_positions(1, bots, 16)).concat();
    let with_hands: Vec<_> =
        all.into_iter().filter(|position| position.player_to_move().bet().is_some()).step_by(3).collect();
    assert!(with_hands.len() > 15);
    with_hands.par_iter().for_each(assert_outlook_of_holding_matches_play);
}

/// Holds in `position` in many rounds, and checks that the player wins, and is hunted, as often as the coach says.
fn assert_outlook_of_holding_matches_play(position: &Position) {
    const ROUNDS: u32 = 10_000;
    let mut wins = 0.0;
    let mut times_hunted = 0.0;
    for number in 0..ROUNDS {
        let mut game = Game::from_position(position, number.into());
        game.apply_without_events(Move::Hold).unwrap();
        roster::play_bots(&mut game, position.player(Seat::Bot1).strategy().unwrap());
        wins += f64::from(game.standing(Seat::Player1).last_round() > 0);
        times_hunted += f64::from(game.target() == Some(Seat::Player1));
    }
    let outlook = analyze(position).rating_of(Move::Hold).unwrap().outlook();
    assert!((outlook.win_chance() - wins / f64::from(ROUNDS)).abs() < 0.02, "{position:?}");
    assert!((outlook.chance_of_being_target() - times_hunted / f64::from(ROUNDS)).abs() < 0.02, "{position:?}");
}

/// The coach's judgement of its own best move, in the position with this `code`.
fn judge_best(code: &str, rounds_left: u64) -> Judgement {
    let position = Position::from_code(code).unwrap().with_rounds_left(NonZeroU64::new(rounds_left));
    let analysis = analyze(&position);
    Judgement::of(&position, &analysis, analysis.best().choice())
}

#[test]
fn plain_cases_get_their_idea() {
    let bet = |chips| Move::Bet(Bet::clamped(chips));
    for (code, best, idea) in [
        ("HR_2.0.0_4.4.4.4.4.4.4.4.4.14_1.KH.QH", Move::Hit, Idea::Rule),
        ("HR_2.0.0_4.4.4.4.4.4.4.4.3.14_1.5H.6H", Move::Hold, Idea::StayBehind),
        ("LR_2.0.0_4.4.4.4.4.4.4.4.4.14_1.KH.QH", Move::Hold, Idea::TakeTheLead),
        ("LR_-4.-4.-4_4.4.4.3.4.4.4.4.4.15_100.KH.4H", Move::Hit, Idea::Hunted),
        ("LR_-4.2.0_4.4.4.4.4.0.0.0.0.0_100.KH.5H", Move::Hit, Idea::BetterChance),
        ("LR_-8.-8.-8_0.0.0.0.0.0.0.0.0.2", bet(100), Idea::GoodOdds),
        ("LR_-4.2.0_0.0.0.0.0.0.0.0.0.12", bet(1), Idea::BadOdds),
    ] {
        let judgement = judge_best(code, 0);
        assert_eq!((judgement.best, judgement.idea), (best, idea), "{code}: {}", judgement.reason());
    }
}

#[test]
fn the_last_round_is_played_to_win() {
    for (hand, best) in [("KH.QH", Move::Hold), ("5H.4H", Move::Hit)] {
        let judgement = judge_best(&format!("HR_2.0.0_4.4.4.4.4.4.4.4.4.14_1.{hand}"), 1);
        assert_eq!(judgement.best, best);
        let other = if best == Move::Hit { Move::Hold } else { Move::Hit };
        let position = &judgement.position;
        assert_eq!(Judgement::of(position, &analyze(position), other).reason(), judgement.reason());
        assert!(judgement.reason().starts_with("Play to win at the end of a game"), "{}", judgement.reason());
    }
}

#[test]
fn a_top_winner_loses_on_purpose_only_if_enough_rounds_are_left_to_come_down() {
    let code = "HR_8.0.0_4.4.4.4.4.4.4.4.4.14_1.KH.QH";
    assert_eq!(judge_best(code, 4).best, Move::Hold);
    assert_eq!(judge_best(code, 40).best, Move::Hit);
}
