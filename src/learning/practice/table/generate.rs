//! Makes table exercises, by playing the `by-heart` strategy until a position invites the wanted mistake.

use std::ops::RangeInclusive;

use crate::cards::Dice;
use crate::coach::table::{analyze, quick_values};
use crate::history::deals;
use crate::learning::advice::Grade;
use crate::learning::advice::table::Judgement;
use crate::learning::practice::{Exercise, ExerciseSource, Topic};
use crate::learning::rules::Rule;
use crate::roster;
use crate::table::by_heart::{self, FunctionStrategy, TableRule};
use crate::table::{Bet, Bot, Game, Move, Position, Seat};

/// At most this many rounds are played before a new position, so that its net wins are like those in a person's game.
const MAX_EARLIER_ROUNDS: u16 = 12;
/// The totals at which "hit or hold?" is a real question.
/// No card can bust a lower total, and a higher total always holds.
const DOUBTFUL_TOTALS: RangeInclusive<u8> = 12..=18;

/// Searches random games for an exercise on `topic`. This takes tens of milliseconds.
pub(super) fn new_exercise(topic: Topic, dice: &mut Dice) -> Exercise<Position> {
    let topic = topic.narrow_at_random(dice);
    // The search ends, because at least one position in 500 suits each topic. A test checks that.
    loop {
        if let Some(exercise) = as_exercise(&random_position(dice), topic) {
            return exercise;
        }
    }
}

/// Plays a few rounds of a random game with the `by-heart` strategy, and returns a position of the next round: about
/// half of the time before the bet, and otherwise just after it.
fn random_position(dice: &mut Dice) -> Position {
    // Beside bots that have no fixed habit, the coach is slow.
    let bots_with_habits: Vec<_> = Bot::ALL.iter().copied().filter(|bot| !bot.is_played_by_coach()).collect();
    let bots = dice.pick(&bots_with_habits).unwrap_or(Bot::LowRisk);
    let mut game = Game::new(&deals::fresh(dice).into(), [None, Some(bots), Some(bots)]);
    for _ in 0..dice.between(0..=MAX_EARLIER_ROUNDS) {
        game.play_turn(Seat::Player1, &mut FunctionStrategy(by_heart::choice), None);
        roster::play_bots(&mut game, bots);
        game.next_round().expect("everyone has played");
    }
    let before_bet = game.position().expect("a round has begun");
    game.apply_without_events(by_heart::choice(&before_bet)).expect("the strategy makes legal moves");
    match game.position() {
        Some(after_bet) if after_bet.seat() == Seat::Player1 && dice.fraction() < 0.5 => after_bet,
        _ => before_bet,
    }
}

/// Returns `position` as an exercise, if the move of the rules is good there, and a tempting move is a mistake that
/// suits `topic`.
fn as_exercise(position: &Position, topic: Topic) -> Option<Exercise<Position>> {
    let rule = TableRule::for_position(position);
    let is_on_topic = topic.patterns().iter().any(|pattern| pattern.rule() == Rule::of_table(rule));
    if !is_on_topic || is_obvious(position, rule) || !looks_promising(position) {
        return None;
    }
    let analysis = analyze(position);
    let judgements = tempting_moves(position).into_iter().map(|choice| Judgement::of(position, &analysis, choice));
    let mut patterns = judgements.filter(Judgement::is_plain_mistake).filter_map(|mistake| mistake.pattern());
    let pattern = patterns.find(|pattern| topic.patterns().contains(pattern))?;
    Some(Exercise { position: *position, pattern, source: ExerciseSource::Generated })
}

/// Whether the position asks nothing about its `rule`: the total is too low or too high to doubt, or counting the cards
/// gives the same move as not counting them.
fn is_obvious(position: &Position, rule: TableRule) -> bool {
    match rule {
        TableRule::HoldEarly => !DOUBTFUL_TOTALS.contains(&position.player_to_move().hand().total()),
        TableRule::CountCards => by_heart::choice(position) == by_heart::choice_by_rule(position, TableRule::HoldEarly),
        _ => false,
    }
}

/// Whether the coach's quick values find the move of the rules good, and some other move a mistake. This rules out
/// most positions in far less time than an analysis.
fn looks_promising(position: &Position) -> bool {
    let values = quick_values(position);
    let best_value = values.iter().map(|&(_, value)| value).fold(f64::MIN, f64::max);
    let mut grades = values.iter().map(|&(choice, value)| (choice, Grade::of_chips(best_value - value)));
    let taught = by_heart::choice(position);
    grades.clone().any(|(choice, grade)| choice == taught && grade.is_good())
        && grades.any(|(_, grade)| grade >= Grade::Mistake)
}

/// The moves that a learner is likely to try: a few round bets, or both hit and hold.
fn tempting_moves(position: &Position) -> Vec<Move> {
    match position.player_to_move().bet() {
        None => [100, 50, 10, 1].map(|chips| Move::Bet(Bet::clamped(chips))).into(),
        Some(_) => position.moves(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::advice::Pattern;
    use crate::wording::GameName;

    #[test]
    fn every_pattern_has_three_exercises_in_1500_positions() {
        for pattern in Pattern::of_game(GameName::Table) {
            let mut dice = Dice::from_seed(1);
            let positions = std::iter::repeat_with(|| random_position(&mut dice)).take(1500);
            let exercises = positions.filter_map(|position| as_exercise(&position, Topic::Pattern(pattern)));
            assert_eq!(exercises.take(3).count(), 3, "{pattern}");
        }
    }
}
