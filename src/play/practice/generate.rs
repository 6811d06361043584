//! Making exercises, by watching simple players until one is about to go wrong in the wanted way.

use super::{Exercise, Source, Topic, is_clear};
use crate::cards::Dice;
use crate::coach::solitaire::quick_analysis;
use crate::play::advice::Grade;
use crate::play::advice::solitaire::{Advice, Pattern};
use crate::play::deals;
use crate::solitaire::{ByHeart, Game, Greedy, Position, Spot, Strategy};

/// A new exercise. It takes some tens of milliseconds.
pub fn generate(topic: Topic, dice: &mut Dice) -> Exercise {
    let pattern = dice.pick(&topic.patterns()).expect("a topic has a pattern");
    // The search ends: each pattern suits at least one game in a hundred, which a test checks.
    loop {
        let found = positions_of_a_game(dice).into_iter().find(|position| suits(position, pattern, topic));
        if let Some(position) = found {
            return Exercise { position, pattern, source: Source::Generated };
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

fn suits(position: &Position, pattern: Pattern, topic: Topic) -> bool {
    // With few moves left there is little to think about.
    if position.moves().count() < 4 {
        return false;
    }
    // The network alone rules most positions out, a thousand times sooner than the coach.
    let quick = quick_analysis(position);
    let invites_mistake = |advice: Advice| {
        let is_solved_by_card = advice.grade(ByHeart.choose(position, &mut Dice::from_seed(0))).is_good();
        let is_trap = |spot| advice.grade(spot) >= Grade::Mistake && advice.pattern(spot) == Some(pattern);
        (is_solved_by_card || !matches!(topic, Topic::Lesson(_))) && tempting_moves(&advice).any(is_trap)
    };
    is_clear(&quick) && invites_mistake(Advice::from_analysis(*position, quick)) && {
        let advice = Advice::of(*position);
        is_clear(advice.analysis()) && invites_mistake(advice)
    }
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
    use crate::play::lessons::Lesson;

    #[test]
    fn every_pattern_is_soon_found_even_for_a_lesson() {
        let (topic, mut dice) = (Topic::Lesson(Lesson::FIRST), Dice::from_seed(1));
        for pattern in Pattern::ALL {
            let positions = (0..300).flat_map(|_| positions_of_a_game(&mut dice));
            assert_eq!(positions.filter(|position| suits(position, pattern, topic)).take(3).count(), 3, "{pattern}");
        }
    }
}
