//! Makes table exercises, by playing the `by-heart` strategy until a position invites the wanted mistake.

use std::ops::RangeInclusive;

use crate::cards::Dice;
use crate::history::deals;
use crate::learning::advice::Pattern;
use crate::learning::advice::table::{analysis_to_grade, is_sure_mistake, mistake_pattern};
use crate::learning::practice::{Exercise, ExerciseSource, PracticePosition, Question, Topic};
use crate::roster;
use crate::table::by_heart::{self, ByHeartRule, FunctionStrategy};
use crate::table::{Bet, Bot, Game, Move, Position, Seat};

/// At most this many rounds are played before a new position, so that its net wins are like those in a person's game.
const MAX_EARLIER_ROUNDS: u16 = 12;
/// When fewer cards than this are left, the exact cards matter more than a lesson's rule.
const FEW_CARDS: u32 = 15;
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
    // Beside bots that have no fixed habit, the coach is slow and its values of bets are rough.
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

/// Returns `position` as an exercise, if it invites a sure mistake that suits `topic`. For a lesson, the coach must
/// also accept the summary's move.
fn as_exercise(position: &Position, topic: Topic) -> Option<Exercise<Position>> {
    if is_obvious(position) || !may_suit_topic(position, topic) {
        return None;
    }
    let summary_move = by_heart::choice(position);
    let analysis = analysis_to_grade(position, summary_move);
    let trap = tempting_moves(position)
        .into_iter()
        .filter(|&choice| is_sure_mistake(position, &analysis, choice))
        .filter_map(|choice| mistake_pattern(position, &analysis, choice))
        .find(|pattern| topic.patterns().contains(pattern))?;
    if topic.is_lesson() && !position.question(topic).is_right(summary_move) {
        return None;
    }
    Some(Exercise { position: *position, pattern: trap, source: ExerciseSource::Generated })
}

/// Whether the player wants to win with a hand so low or so high that nobody needs to be asked what to do.
fn is_obvious(position: &Position) -> bool {
    ByHeartRule::for_position(position) == ByHeartRule::HoldEarly
        && !DOUBTFUL_TOTALS.contains(&position.player_to_move().hand().total())
}

/// Whether `position` could be an exercise on `topic`. This quick check rules out most positions without the coach.
fn may_suit_topic(position: &Position, topic: Topic) -> bool {
    let rule = ByHeartRule::for_position(position);
    let must_bet = position.player_to_move().bet().is_none();
    let has_few_cards = position.unseen().total() < FEW_CARDS;
    match topic {
        Topic::Game(_) => true,
        Topic::Lesson(lesson, _) => lesson.table_rule() == Some(rule) && !has_few_cards,
        Topic::Pattern(Pattern::HuntedBet) => must_bet && rule == ByHeartRule::LoseOnPurpose,
        Topic::Pattern(Pattern::TimidBet) => rule == ByHeartRule::BetMaximum,
        Topic::Pattern(Pattern::HighBid | Pattern::LowBid) => rule == ByHeartRule::BetModestly,
        Topic::Pattern(Pattern::Miscount) => must_bet && rule != ByHeartRule::BetModestly && has_few_cards,
        Topic::Pattern(_) => !must_bet,
    }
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
    use rayon::prelude::*;

    use super::*;
    use crate::coach::table::analyze;
    use crate::learning::advice::Grade;
    use crate::learning::lessons::Lesson;
    use crate::wording::GameName;

    #[test]
    fn every_topic_is_soon_found_and_has_a_right_answer_and_a_wrong_one() {
        let lessons = Lesson::of_game(GameName::Table).map(|lesson| Topic::Lesson(lesson, 1));
        let topics: Vec<_> = Pattern::of_game(GameName::Table).map(Topic::Pattern).chain(lessons).collect();
        topics.into_par_iter().for_each(check_three_exercises);
    }

    /// Checks that 1,500 random positions hold three exercises on `topic`, and that the full analysis agrees with each.
    fn check_three_exercises(topic: Topic) {
        let mut dice = Dice::from_seed(1);
        let positions = std::iter::repeat_with(|| random_position(&mut dice)).take(1500);
        let found: Vec<_> = positions.filter_map(|position| as_exercise(&position, topic)).take(3).collect();
        assert_eq!(found.len(), 3, "{topic:?}");
        for Exercise { position, pattern, .. } in found {
            // The search stopped the coach early, so the check uses the full analysis.
            let full = analyze(&position);
            let solution = position.question(topic).right_move();
            assert!(Grade::of_chips(full.cost(solution)).is_good(), "{position:?}");
            let is_costly_trap =
                |choice: Move| mistake_pattern(&position, &full, choice) == Some(pattern) && full.cost(choice) > 2.0;
            assert!(position.moves().into_iter().any(is_costly_trap), "{position:?}");
        }
    }
}
