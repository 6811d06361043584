//! Making exercises, by watching simple players until one is about to go wrong in the wanted way.

use super::is_clear;
use crate::cards::Dice;
use crate::coach::solitaire::quick_analysis;
use crate::history::deals;
use crate::learning::advice::Grade;
use crate::learning::advice::Pattern;
use crate::learning::advice::solitaire::Advice;
use crate::learning::lessons::card;
use crate::learning::practice::{Exercise, Source, Topic};
use crate::solitaire::by_heart::{self, HandShape};
use crate::solitaire::{ByHeart, Game, Greedy, Position, Spot, Strategy};

/// A new exercise. It takes some tens of milliseconds, or for the rarest pattern some hundreds.
pub(super) fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Position> {
    let topic = topic.narrowed(dice);
    // The search ends: at least one game in a hundred suits each topic, which a test checks.
    loop {
        if let Some(exercise) = positions_of_a_game(dice).iter().find_map(|position| as_exercise(position, topic)) {
            return exercise;
        }
    }
}

/// In a random order. The moves are a mixture of two players', for boards like a learner's.
fn positions_of_a_game(dice: &mut Dice) -> Vec<Position> {
    let (mut game, mut positions) = (Game::from(deals::fresh(dice)), Vec::new());
    while let Some(position) = game.position() {
        let player: &mut dyn Strategy = if dice.fraction() < 0.3 { &mut Greedy } else { &mut ByHeart };
        game.apply(player.choose(&position, dice)).expect("both players make legal moves");
        positions.insert(dice.between(0..=positions.len() as u16).into(), position);
    }
    positions
}

fn as_exercise(position: &Position, topic: Topic) -> Option<Exercise<Position>> {
    // With few moves left there is little to think about.
    if position.moves().count() < 4 {
        return None;
    }
    // The network alone rules most positions out, far sooner than the coach.
    trap(&Advice::from_analysis(*position, quick_analysis(position)), topic)?;
    Some(Exercise { position: *position, pattern: trap(&Advice::of(*position), topic)?, source: Source::Generated })
}

/// A mistake that the position invites, if it is clear and suits the topic.
fn trap(advice: &Advice, topic: Topic) -> Option<Pattern> {
    if !is_clear(advice.analysis()) {
        return None;
    }
    let mistakes = tempting_moves(advice).filter(|&spot| advice.grade(spot) >= Grade::Mistake);
    mistakes.filter_map(|spot| advice.pattern(spot)).find(|&pattern| match topic {
        Topic::Game(_) => true,
        Topic::Pattern(wanted) => pattern == wanted,
        Topic::Lesson(lesson, _) => {
            lesson.is_shown_by(advice.position(), card::choice(advice.position()), pattern) && card_agrees(advice)
        }
    })
}

/// Whether every move that the card rates highest is good, so that its sums never back a wrong answer.
fn card_agrees(advice: &Advice) -> bool {
    let (position, choice) = (advice.position(), card::choice(advice.position()));
    let gain = |spot| by_heart::gain(position, spot, HandShape::worth);
    position.moves().filter(|&spot| gain(spot) == gain(choice)).all(|spot| advice.grade(spot).is_good())
}

/// What `greedy` plays, and the best of the wrong moves.
fn tempting_moves(advice: &Advice) -> impl Iterator<Item = Spot> {
    let mut moves = advice.analysis().moves().iter().map(|rated| rated.spot());
    let runner_up = moves.find(|&spot| !advice.grade(spot).is_good());
    runner_up.into_iter().chain([Greedy.choose(advice.position(), &mut Dice::from_seed(0))])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learning::lessons::Lesson;
    use crate::wording::GameName;

    #[test]
    fn every_topic_is_soon_found() {
        let (lessons, mut dice) =
            (Lesson::of(GameName::Solitaire).map(|lesson| Topic::Lesson(lesson, 1)), Dice::from_seed(1));
        for topic in Pattern::of(GameName::Solitaire).map(Topic::Pattern).chain(lessons) {
            let positions = (0..300).flat_map(|_| positions_of_a_game(&mut dice));
            assert_eq!(positions.filter_map(|position| as_exercise(&position, topic)).take(3).count(), 3, "{topic:?}");
        }
    }
}
