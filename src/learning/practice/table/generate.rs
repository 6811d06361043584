//! Making exercises, by playing by heart until a position invites the wanted mistake.

use crate::cards::Dice;
use crate::history::deals;
use crate::learning::advice::Pattern;
use crate::learning::advice::table::{analysis_to_grade, is_sure_mistake, pattern};
use crate::learning::practice::{Exercise, Puzzle, Question, Source, Topic};
use crate::roster;
use crate::table::by_heart::{self, Following, Rule};
use crate::table::{Bet, Bot, Game, Move, Position, Seat};

/// New positions come from the first rounds of a game, whose net wins are like a person's.
const MOST_ROUNDS: u16 = 12;
/// With fewer cards left than this, which they are matters more than a lesson's rule.
const FEW_CARDS: u32 = 15;

/// A new exercise. It takes some tens of milliseconds.
pub(super) fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Position> {
    let topic = topic.narrowed(dice);
    // The search ends: at least one position in 500 suits each topic, which a test checks.
    loop {
        if let Some(exercise) = as_exercise(&any_position(dice), topic) {
            return exercise;
        }
    }
}

/// A bet, or a hand that has been bet on, in a game played by heart.
fn any_position(dice: &mut Dice) -> Position {
    // Beside the others, the coach is slow and its values of bets are rough.
    let with_habits: Vec<_> = Bot::ALL.iter().copied().filter(|bot| bot.has_habit()).collect();
    let bots = dice.pick(&with_habits).unwrap_or(Bot::LowRisk);
    let mut game = Game::new(&deals::fresh(dice).into(), [None, Some(bots), Some(bots)]);
    for _ in 0..dice.between(0..=MOST_ROUNDS) {
        game.play_turn(Seat::Player1, &mut Following(by_heart::choice), None);
        roster::play_bots(&mut game, bots);
        game.next_round().expect("everyone has played");
    }
    let before_bet = game.position().expect("a round has begun");
    game.apply_without_events(by_heart::choice(&before_bet)).expect("the card makes legal moves");
    let with_hand = game.position().filter(|position| position.seat() == Seat::Player1);
    with_hand.filter(|_| dice.fraction() < 0.5).unwrap_or(before_bet)
}

fn as_exercise(position: &Position, topic: Topic) -> Option<Exercise<Position>> {
    let (rule, by_the_card) = (Rule::at(position), by_heart::choice(position));
    // Nobody needs to be asked what to do with a hand that no card can bust, or one of 19 or more, unless it is
    // to be lost.
    let hand = position.mover().hand();
    let is_obvious = rule == Rule::HoldEarly && (hand.total() < 12 || hand.total() > 18);
    let may_suit = match topic {
        Topic::Lesson(lesson, _) => lesson.table_rule() == Some(rule) && position.unseen().total() >= FEW_CARDS,
        Topic::Pattern(pattern) => can_arise(pattern, position),
        Topic::Game(_) => true,
    };
    if is_obvious || !may_suit {
        return None;
    }
    let analysis = analysis_to_grade(position, by_the_card);
    let mistakes = tempting_moves(position).into_iter().filter(|&choice| is_sure_mistake(position, &analysis, choice));
    let trap = mistakes.filter_map(|choice| pattern(position, &analysis, choice)).find(|&trap| match topic {
        Topic::Pattern(wanted) => trap == wanted,
        _ => true,
    })?;
    let card_is_right = || position.question(topic).is_right(by_the_card);
    (!matches!(topic, Topic::Lesson(..)) || card_is_right()).then_some(Exercise {
        position: *position,
        pattern: trap,
        source: Source::Generated,
    })
}

/// Rules most positions out before the coach is asked.
fn can_arise(pattern: Pattern, position: &Position) -> bool {
    let (rule, is_bet) = (Rule::at(position), position.mover().bet().is_none());
    match pattern {
        Pattern::HuntedBet => is_bet && rule == Rule::LoseOnPurpose,
        Pattern::TimidBet => rule == Rule::BetAll,
        Pattern::HighBid | Pattern::LowBid => rule == Rule::BidQuietly,
        Pattern::Miscount => is_bet && rule != Rule::BidQuietly && position.unseen().total() < FEW_CARDS,
        _ => !is_bet,
    }
}

fn tempting_moves(position: &Position) -> Vec<Move> {
    match position.mover().bet() {
        None => [100, 50, 10, 1].map(|chips| Move::Bet(Bet::clamped(chips))).into(),
        Some(_) => position.moves(),
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::learning::advice::Grade;
    use crate::learning::lessons::Lesson;
    use crate::wording::GameName;

    #[test]
    fn every_topic_is_soon_found_and_has_a_right_answer_and_a_wrong_one() {
        let lessons = Lesson::of(GameName::Table).map(|lesson| Topic::Lesson(lesson, 1));
        let topics: Vec<_> = Pattern::of(GameName::Table).map(Topic::Pattern).chain(lessons).collect();
        topics.into_par_iter().for_each(|topic| {
            let mut dice = Dice::from_seed(1);
            let found: Vec<_> =
                (0..1500).filter_map(|_| as_exercise(&any_position(&mut dice), topic)).take(3).collect();
            assert_eq!(found.len(), 3, "{topic:?}");
            for Exercise { position, pattern: trap, .. } in found {
                // The search stopped the coach early, so this asks it in full.
                let full = crate::coach::table::analyze(&position);
                let is_trap = |&choice: &Move| pattern(&position, &full, choice) == Some(trap);
                assert!(Grade::of_chips(full.cost(position.question(topic).right_move())).is_good(), "{position:?}");
                assert!(
                    position.moves().into_iter().filter(is_trap).any(|choice| full.cost(choice) > 2.0),
                    "{position:?}"
                );
            }
        });
    }
}
