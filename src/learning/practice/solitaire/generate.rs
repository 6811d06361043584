//! Makes solitaire exercises, by searching the games of simple players for a position that invites the wanted mistake.

use super::{check_known_rules, is_solved_by_rules};
use crate::cards::Dice;
use crate::coach::solitaire::quick_analysis;
use crate::history::deals;
use crate::learning::advice::solitaire::Advice;
use crate::learning::advice::{Grade, Pattern};
use crate::learning::practice::{Exercise, ExerciseSource, Topic};
use crate::solitaire::{ByHeart, Game, Greedy, Position, Strategy};

/// The share of moves that `greedy` makes in the searched games. `by-heart` makes the other moves.
const GREEDY_SHARE: f64 = 0.3;
/// A position with fewer legal moves than this gives too little to think about.
const MIN_LEGAL_MOVES: usize = 4;

/// Searches random games for an exercise on `topic`.
/// This takes tens of milliseconds, or hundreds for the rarest pattern.
pub(super) fn new_exercise(topic: Topic, dice: &mut Dice) -> Exercise<Position> {
    let topic = topic.narrow_at_random(dice);
    // The search ends, because at least one game in a hundred suits each topic. A test checks that.
    loop {
        for position in positions_of_random_game(dice) {
            if let Some(exercise) = as_exercise(&position, topic) {
                return exercise;
            }
        }
    }
}

/// Plays a game on a random deal, and returns its positions in a random order. Two simple players share the moves, so
/// that the boards look like a learner's boards.
fn positions_of_random_game(dice: &mut Dice) -> Vec<Position> {
    let mut game = Game::from(deals::fresh(dice));
    let mut positions = Vec::new();
    while let Some(position) = game.position() {
        let player: &mut dyn Strategy = if dice.fraction() < GREEDY_SHARE { &mut Greedy } else { &mut ByHeart };
        game.apply(player.choose(&position, dice)).expect("both players make legal moves");
        let random_index = dice.between(0..=positions.len() as u16);
        positions.insert(random_index.into(), position);
    }
    positions
}

/// Returns `position` as an exercise, if it has enough moves, and invites a mistake that
/// suits `topic`.
fn as_exercise(position: &Position, topic: Topic) -> Option<Exercise<Position>> {
    if position.moves().count() < MIN_LEGAL_MOVES {
        return None;
    }
    // The quick analysis rules out most positions, in far less time than the full analysis.
    find_trap(&Advice::from_analysis(*position, quick_analysis(position)), topic)?;
    let pattern = find_trap(&Advice::of(*position), topic)?;
    Some(Exercise { position: *position, pattern, source: ExerciseSource::Generated })
}

/// The pattern of a tempting mistake that suits `topic`. Returns `None` if the position has no such mistake, or if the
/// rules that the learner knows do not solve it.
fn find_trap(advice: &Advice, topic: Topic) -> Option<Pattern> {
    let position = advice.position();
    let known_rules = check_known_rules(position, topic);
    let is_taught = |spot| known_rules.broken_by(spot).is_none();
    let is_good = |spot| advice.grade(spot).is_good();
    let agrees_with_coach =
        is_solved_by_rules(advice) && position.moves().all(|spot| !is_taught(spot) || is_good(spot));
    let is_easy_to_guess = 2 * position.moves().filter(|&spot| is_good(spot)).count() > position.moves().count();
    if !agrees_with_coach || is_easy_to_guess {
        return None;
    }
    // A learner is likely to try the best move that is not good, or the move of `greedy`.
    let runner_up = advice.analysis().moves().iter().map(|rated| rated.spot()).find(|&spot| !is_good(spot));
    let tempting_moves = runner_up.into_iter().chain([Greedy.choose(position, &mut Dice::from_seed(0))]);
    let mistakes = tempting_moves.filter(|&spot| advice.grade(spot) >= Grade::Mistake);
    mistakes.filter_map(|spot| advice.pattern(spot)).find(|pattern| topic.patterns().contains(pattern))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::rules::Rule;
    use crate::wording::GameName;

    #[test]
    fn every_topic_has_three_exercises_in_300_games() {
        let lessons = Rule::of_game(GameName::Solitaire).into_iter().map(|rule| Topic::Lesson(rule, 1));
        let mut dice = Dice::from_seed(1);
        for topic in Pattern::of_game(GameName::Solitaire).map(Topic::Pattern).chain(lessons) {
            let positions = std::iter::repeat_with(|| positions_of_random_game(&mut dice)).take(300).flatten();
            assert_eq!(positions.filter_map(|position| as_exercise(&position, topic)).take(3).count(), 3, "{topic:?}");
        }
    }
}
