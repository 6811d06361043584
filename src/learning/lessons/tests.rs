use rayon::prelude::*;
use strum::VariantArray;

use super::*;
use crate::arena::Simulation;
use crate::cards::DealNumber;
use crate::coach::table::analyze;
use crate::learning::advice::Grade;
use crate::learning::advice::solitaire::Advice;
use crate::learning::advice::table::Judgement;
use crate::solitaire::Game;
use crate::solitaire::by_heart::{RuleCheck, SolitaireRule};
use crate::table::by_heart::{self, FunctionStrategy, TableRule};
use crate::table::{Bet, Bot, Position};

#[test]
fn in_each_example_the_right_move_is_good_and_the_tempting_one_breaks_the_rule() {
    let mut failures = Vec::new();
    for rule in GameName::ALL.into_iter().flat_map(Rule::of_game) {
        let (right_grade, tempting_grade, pattern) = match explain(rule).example {
            Example::Solitaire { position, tempting, right } => {
                let advice = Advice::of(position);
                let known_rules = &SolitaireRule::VARIANTS[..rule.number()];
                assert_eq!(RuleCheck::with_rules(&position, known_rules).choice(), right, "{rule} needs a later rule");
                (advice.grade(right), advice.grade(tempting), advice.pattern(tempting))
            }
            Example::Table { position, tempting, right } => {
                let judge = |choice| Judgement::of(&position, &analyze(&position), choice);
                (judge(right).grade(), judge(tempting).grade(), judge(tempting).pattern())
            }
        };
        if !right_grade.is_good()
            || tempting_grade < Grade::Mistake
            || pattern.map(|pattern| pattern.rule()) != Some(rule)
        {
            failures.push(format!("{rule:?}: right is {right_grade}, tempting is {tempting_grade} and {pattern:?}"));
        }
    }
    assert_eq!(failures, [""; 0]);
}

#[test]
fn the_lessons_teach_each_rule_once_and_in_order() {
    for game in GameName::ALL {
        assert_eq!(Lesson::of_game(game).flat_map(Lesson::rules).collect::<Vec<_>>(), Rule::of_game(game));
    }
}

/// The average score of a player who follows only these `rules`.
fn mean_score(rules: &[SolitaireRule]) -> f64 {
    const GAMES: u32 = 60_000;
    let score = |deal| {
        let mut game = Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            game.apply(RuleCheck::with_rules(&position, rules).choice()).unwrap();
        }
        u32::from(game.board().score())
    };
    f64::from((0..GAMES).into_par_iter().map(score).sum::<u32>()) / f64::from(GAMES)
}

/// About three standard errors of the measurements below, plus the rounding of a lesson's number.
const TOLERANCE: f64 = 0.17;

#[test]
#[ignore = "slow: plays 900,000 games to measure the lessons' numbers"]
fn the_solitaire_lessons_numbers_match_simulated_games() {
    let mut claimed = solitaire::SCORES_AFTER_LESSONS.to_vec();
    let rules_so_far = solitaire::LESSONS.iter().map(|lesson| &SolitaireRule::VARIANTS[..*lesson.rule_numbers.end()]);
    let mut measured: Vec<_> = rules_so_far.map(mean_score).collect();
    let average = mean_score(SolitaireRule::VARIANTS);
    for &rule in SolitaireRule::VARIANTS {
        let others: Vec<_> = SolitaireRule::VARIANTS.iter().copied().filter(|&other| other != rule).collect();
        claimed.push(solitaire::text_of(rule).worth);
        measured.push(average - mean_score(&others));
    }
    assert!(claimed.iter().zip(&measured).all(|(a, b)| (a - b).abs() < TOLERANCE), "{measured:?}");
}

/// The chips a round that a player wins beside low-risk bots by making the moves of `choose`.
fn chips_a_round(choose: fn(&Position) -> Move) -> f64 {
    let simulation = Simulation::table(Bot::LowRisk, 100).player("learner", move || Box::new(FunctionStrategy(choose)));
    simulation.games(30_000).run().unwrap().players()[0].result().mean()
}

/// For each rule, a player who has the bad habit that its lesson names, and otherwise follows the rules.
const PLAYERS_WITH_BAD_HABITS: [fn(&Position) -> Move; 5] = [
    |position| match TableRule::for_position(position) {
        TableRule::BetMaximum => Move::Bet(Bet::clamped(20)),
        _ => by_heart::choice(position),
    },
    |position| match (TableRule::for_position(position), by_heart::choice(position)) {
        (TableRule::LoseOnPurpose, Move::Hit) => by_heart::choice_by_rule(position, TableRule::HoldEarly),
        (_, taught) => taught,
    },
    |position| match TableRule::for_position(position) {
        TableRule::BetModestly => Move::Bet(Bet::MAX),
        _ => by_heart::choice(position),
    },
    |position| match TableRule::for_position(position) {
        TableRule::HoldEarly if position.player_to_move().hand().total() < 17 => Move::Hit,
        TableRule::HoldEarly => Move::Hold,
        _ => by_heart::choice(position),
    },
    |position| match TableRule::for_position(position) {
        TableRule::CountCards => by_heart::choice_by_rule(position, TableRule::HoldEarly),
        _ => by_heart::choice(position),
    },
];

#[test]
#[ignore = "slow: plays 21 million rounds to measure the lessons' numbers"]
fn the_table_lessons_numbers_match_simulated_games() {
    let average = chips_a_round(by_heart::choice);
    let low_risk = Simulation::table(Bot::LowRisk, 100).built_in("low-risk").unwrap().games(30_000);
    let low_risk_loss = -low_risk.run().unwrap().players()[0].result().mean();
    let mut claimed = vec![table::AVERAGE_WIN, table::LOW_RISK_AVERAGE_LOSS];
    let mut measured = vec![average, low_risk_loss];
    for (&rule, player) in TableRule::VARIANTS.iter().zip(PLAYERS_WITH_BAD_HABITS) {
        claimed.push(table::text_of(rule).worth);
        measured.push(average - chips_a_round(player));
    }
    assert!(claimed.iter().zip(&measured).all(|(a, b)| (a - b).abs() < TOLERANCE), "{measured:?}");
}
