//! Practice and progress.

use blackjack::cards::{Card, Dice};
use blackjack::history::storage::{Filter, Findings};
use blackjack::history::{GameKey, GameStore, HelpKind, Kind, Storage};
use blackjack::learning::advice::solitaire::Advice;
use blackjack::learning::advice::{Grade, Pattern};
use blackjack::learning::lessons::Lesson;
use blackjack::learning::next_exercise;
use blackjack::learning::practice::{Exercise, Puzzle, Question, Rerun, Source, Topic};
use blackjack::learning::progress;
use blackjack::learning::review::{Pool, Review, Reviewer, Step};
use blackjack::solitaire::{Game, Position, Spot};
use blackjack::table::{self, Bot};
use blackjack::wording::GameName::{self, Solitaire, Table};
use jiff::SignedDuration;

use crate::history::host::*;

const ANY: Topic = Topic::Game(Solitaire);

/// Reviews the games that have had none, and returns what their mistakes cost, the latest first.
fn review_all(store: &mut GameStore) -> Vec<f64> {
    let ids = GameName::ALL.map(|game| progress::unreviewed_games(store, game, usize::MAX).unwrap()).concat();
    let review = |key: GameKey| {
        let game = store.whole_game(key).unwrap().clone();
        let mut step = Step::More(Reviewer::new(game.session()).without_expert());
        while let Step::More(reviewer) = step {
            step = reviewer.step(Pool::SINGLE);
        }
        let Step::Done(review) = &step else { unreachable!() };
        let _ = progress::save_review(store, key, game.summary(), review);
        match review {
            Review::Solitaire(review) => review.mistakes,
            Review::Table(review) => review.lost_in_bets + review.lost_in_play,
        }
    };
    ids.into_iter().map(GameKey::Id).map(review).collect()
}

fn values(position: &Position) -> Vec<u8> {
    Spot::grid().map(|spot| position.board().card(spot).map_or(0, Card::value)).collect()
}

fn move_values(position: Position) -> Vec<f64> {
    Advice::of(position).analysis().moves().iter().map(|rated| rated.value()).collect()
}

#[test]
fn own_mistakes_come_first_the_latest_games_costliest_first_and_each_once() {
    let host = Host::new();
    let mut store = host.store();
    assert_eq!(next_exercise::from_own_games::<Position>(&mut store, ANY), None);
    finish_solitaire(&mut store, 1);
    finish_solitaire(&mut store, 2);
    let unfinished = begin(&mut store, Kind::Solitaire, 3);
    play(&mut store, &unfinished, "1 2 3 4");
    review_all(&mut store);
    let (games, mut served) = (host.stored(), Vec::new());
    // Each comes from another run of the program.
    while let Some(exercise) = next_exercise::from_own_games::<Position>(&mut host.store(), ANY) {
        let Source::Game(id, number) = exercise.source else { panic!("{exercise:?}") };
        let (advice, played) = (Advice::of(exercise.position), Spot::new(number as u8).unwrap());
        assert_eq!((advice.pattern(played), exercise.position.moves().next()), (Some(exercise.pattern), Some(played)));
        assert_eq!(
            next_exercise::from_own_games::<Position>(&mut host.store(), Topic::Pattern(exercise.pattern)),
            Some(exercise)
        );
        served.push((id, advice.cost(played)));
        progress::save_answer(&mut host.store(), &exercise, true);
    }
    assert!(served.len() > 10 && served.is_sorted_by(|a, b| a > b) && served.iter().all(|each| each.1 >= 0.75));
    assert_eq!((served[0].0, served[served.len() - 1].0), (2, 1));
    assert_eq!(host.stored(), games, "no game is touched");
}

#[test]
fn a_missed_position_comes_back_in_disguise_at_growing_intervals() {
    let (host, first) = (Host::new(), Position::generate(ANY, &mut Dice::from_seed(1)));
    // Waits until it is due, and gives it with the whole hours that took.
    let next = || {
        let due = |hours| {
            host.clock.advance(SignedDuration::from_mins(if hours == 0 { 3 } else { 60 }));
            Some((hours, next_exercise::from_own_games::<Position>(&mut host.store(), ANY)?))
        };
        assert_eq!(next_exercise::from_own_games::<Position>(&mut host.store(), ANY), None);
        (0..2000).find_map(due)
    };
    progress::save_answer(&mut host.store(), &first, true);
    assert_eq!(next(), None, "a new position that is solved at once is not kept");
    progress::save_answer(&mut host.store(), &first, false);
    let mut waits = Vec::new();
    while let Some((hours, again)) = next() {
        assert_eq!((again.source, again.pattern), (Source::Again, first.pattern));
        assert_eq!(move_values(again.position), move_values(first.position));
        assert_ne!(again.position, first.position);
        waits.push(hours);
        // The third answer is wrong, and each is sent twice.
        (0..2).for_each(|_| progress::save_answer(&mut host.store(), &again, waits.len() != 3));
    }
    assert_eq!(waits, [0, 18, 66, 0, 18, 66, 234, 714]);
}

#[test]
fn a_position_comes_back_mirrored() {
    let (host, mut dice) = (Host::new(), Dice::from_seed(2));
    let first = std::iter::repeat_with(|| Position::generate(ANY, &mut dice))
        .find(|exercise| exercise.position.moves().count() < 8)
        .unwrap();
    progress::save_answer(&mut host.store(), &first, false);
    host.clock.advance(SignedDuration::from_mins(3));
    let looks: Vec<_> = (0..20)
        .map(|_| values(&next_exercise::from_own_games::<Position>(&mut host.store(), ANY).unwrap().position))
        .collect();
    assert!(looks.iter().filter(|&look| *look != values(&first.position)).count() >= 17);
}

#[test]
fn a_generated_positions_trap_loses_points_when_both_moves_are_played_out() {
    let mean_after = |position: &Position, spot| {
        let scores = (0..600).map(|shuffle| {
            let mut game = blackjack::solitaire::Game::from_position(position, shuffle.into());
            game.apply(spot).unwrap();
            f64::from(game.play_out(&mut *blackjack::roster::solitaire_strategy("fast").unwrap()).unwrap())
        });
        scores.sum::<f64>() / 600.0
    };
    let (lessons, mut dice) = (Lesson::of(Solitaire).map(|lesson| Topic::Lesson(lesson, 1)), Dice::from_seed(3));
    for topic in Pattern::of(Solitaire).map(Topic::Pattern).chain(lessons) {
        let Exercise { position, pattern, .. } = Position::generate(topic, &mut dice);
        assert!(!matches!(topic, Topic::Pattern(wanted) if wanted != pattern));
        let advice = Advice::of(position);
        let trap = position
            .moves()
            .find(|&spot| advice.grade(spot) >= Grade::Mistake && advice.pattern(spot) == Some(pattern));
        let loss = mean_after(&position, position.question(topic).right_move()) - mean_after(&position, trap.unwrap());
        assert!(loss > 0.3, "{topic:?} loses {loss} in {position:?}");
    }
}

#[test]
fn skill_is_what_the_reviews_of_games_without_help_add_up_to() {
    let host = Host::new();
    let mut store = host.store();
    for deal in 0..5 {
        let game = begin(&mut store, Kind::Solitaire, deal);
        let game = if deal == 0 { store.mark_helped(game.key, 0, HelpKind::Once).unwrap() } else { game };
        play_on(&mut store, game, 0);
        host.clock.advance(SignedDuration::from_hours(24));
    }
    assert!(progress::skill(&mut store, Solitaire).unwrap().is_none());
    assert_eq!(progress::unreviewed_games(&mut store, Solitaire, 2).unwrap(), [5, 4]);
    let lost = review_all(&mut store);

    let skill = progress::skill(&mut host.store(), Solitaire).unwrap().unwrap();
    assert!(
        skill.lost.len() == 4 && skill.lost.iter().rev().zip(&lost).all(|(kept, lost)| (kept - lost).abs() < 0.006)
    );
    let stretches: Vec<_> = skill.stretches.iter().map(|each| format!("{} {}", each.games, each.until)).collect();
    assert_eq!(stretches, ["1 2026-12-26", "3 2026-12-29"]);
    let mean = lost[..4].iter().sum::<f64>() / 4.0;
    assert!(
        skill.in_words().contains(&format!("{mean:.1} points a game in your last 4 games")),
        "{}",
        skill.in_words()
    );
    assert!(skill.habits.len() == 3 && skill.habits.is_sorted_by(|a, b| a.1 >= b.1));
    assert!((mean / 2.0..mean).contains(&skill.habits.iter().map(|habit| habit.1).sum()));
    assert_eq!(progress::unreviewed_games(&mut host.store(), Solitaire, usize::MAX).unwrap(), [0; 0]);
}

#[test]
fn findings_of_another_coach_are_not_used_and_this_ones_are_pinned() {
    let mut host = Host::new();
    finish_solitaire(&mut host.store(), 1);
    let mut writer = host.write().unwrap();
    writer.put_findings(&Findings { game: 1, coach: 0, lost: 1, mistakes: String::new() }).unwrap();
    writer.commit().unwrap();
    assert_eq!(review_all(&mut host.store()).len(), 1);
    // If these change, raise `COACH_VERSION`, so that kept findings are worked out again.
    let (_, findings) = host.read().unwrap().findings(1, &Filter::default()).unwrap().remove(0);
    let patterns: Vec<_> = findings.mistakes.split(' ').map(|word| word.split('/').nth(1).unwrap()).collect();
    assert_eq!(
        (findings.lost / 10, patterns.join(" ").as_str()),
        (
            358,
            "outer-spot missed-discard doomed-hand no-room no-room doomed-hand outer-spot doomed-hand needed-card doomed-hand doomed-hand doomed-hand"
        )
    );
}

#[test]
fn a_table_games_findings_are_pinned_too() {
    let mut host = Host::new();
    let mut store = host.store();
    let game = begin(&mut store, Kind::Table(Bot::HighRisk), 1);
    let game = play_on(&mut store, game, 8);
    play(&mut store, &game, "end");
    review_all(&mut store);
    // If these change, raise `COACH_VERSION`.
    let (_, findings) = host.read().unwrap().findings(1, &Filter::default()).unwrap().remove(0);
    let patterns: Vec<_> = findings.mistakes.split(' ').filter_map(|word| word.split('/').nth(1)).collect();
    assert_eq!(
        (findings.lost / 100, patterns.join(" ").as_str()),
        (72, "hunted-bet hunted-bet hunted-bet high-bid low-bid low-bid costly-win costly-win costly-win")
    );
}

#[test]
fn practice_and_progress_go_on_while_nothing_can_be_written() {
    let host = Host::new();
    let mut store = host.store();
    finish_solitaire(&mut store, 1);
    host.fail(Failing::Writes);
    review_all(&mut store);
    assert!(
        progress::skill(&mut store, Solitaire).unwrap().is_some()
            && progress::unreviewed_games(&mut store, Solitaire, 9).unwrap().is_empty()
    );
    let first = next_exercise::from_own_games::<Position>(&mut store, ANY).unwrap();
    progress::save_answer(&mut store, &first, false);
    let second = next_exercise::from_own_games::<Position>(&mut store, ANY).unwrap();
    assert!(store.storage_error().is_some() && second != first);
    host.fail(Failing::Nothing);
    store.retry();
    assert_eq!((store.storage_error(), host.clone().read().unwrap().drills().unwrap().len()), (None, 1));
    assert!(progress::skill(&mut host.store(), Solitaire).unwrap().is_some());
}

#[test]
fn trying_again_keeps_the_card_in_hand_and_deals_each_unseen_card_alike() {
    let mut game = Game::from(blackjack::cards::DealNumber::from(1));
    Spot::grid().take(6).for_each(|spot| game.apply(spot).unwrap());
    let (start, mut counts) = (game.position().unwrap(), std::collections::HashMap::new());
    for shuffle in 0..4500 {
        let mut rerun = Rerun::new(start, shuffle.into());
        assert_eq!(rerun.position(), Some(start));
        for spot in Spot::grid().skip(6) {
            rerun = rerun.play(spot).unwrap();
        }
        assert!(rerun.board().is_full() && rerun.play(Spot::new(17).unwrap()).is_err());
        *counts.entry(rerun.board().card(Spot::new(16).unwrap())).or_insert(0) += 1;
    }
    assert!(counts.len() == 45 && counts.values().all(|count| (60..140).contains(count)), "{counts:?}");
}

/// A finished table game in which every hand is held at once.
fn finish_table(store: &mut GameStore, deal: u32, bet: &str, rounds: i64) {
    let mut game = begin(store, Kind::Table(Bot::HighRisk), deal);
    while !game.summary.outcome.finished {
        let blackjack::history::Engine::Table(engine) = &game.engine else { unreachable!() };
        let word = match engine.waiting() {
            table::Waiting::Bet(_) if game.summary.outcome.rounds == rounds => "end",
            table::Waiting::Bet(_) => bet,
            table::Waiting::Action(_) => "hold",
            table::Waiting::NextRound => "next",
        };
        game = play(store, &game, word);
    }
}

#[test]
fn table_skill_is_chips_a_round_with_every_mistake_in_a_habit() {
    let host = Host::new();
    let mut store = host.store();
    for (deal, rounds) in [(1, 30), (2, 0), (3, 2)] {
        finish_table(&mut store, deal, "100", rounds);
    }
    let [short, _, long] = review_all(&mut store)[..] else { panic!("there are three games") };
    let skill = progress::skill(&mut host.store(), Table).unwrap().unwrap();
    assert!((skill.lost[0] - long / 30.0).abs() < 0.01 && (skill.lost[1] - short / 2.0).abs() < 0.01);
    assert_eq!(skill.lost.len(), 2, "a game of no rounds shows nothing");
    let lost = (long + short) / 32.0;
    assert!(skill.in_words().starts_with(&format!("Mistakes cost you {lost:.1} chips a round in your last 2 games")));
    let in_habits: f64 = skill.habits.iter().map(|habit| habit.1).sum();
    assert!(0.7 * lost < in_habits && in_habits < lost + 0.01, "{in_habits} of {lost}");
    assert!(skill.habits.iter().any(|habit| habit.0 == Pattern::HighBid), "{:?}", skill.habits);
    assert!(progress::skill(&mut host.store(), Solitaire).unwrap().is_none());
}

#[test]
fn table_mistakes_are_served_once_and_a_missed_one_comes_back() {
    let host = Host::new();
    let mut store = host.store();
    finish_table(&mut store, 1, "100", 30);
    review_all(&mut store);
    let decisions: Vec<_> = store.whole_game(GameKey::Id(1)).unwrap().session().decisions().collect();
    let (next, mut served) =
        (|| next_exercise::from_own_games::<table::Position>(&mut host.store(), Topic::Game(Table)), Vec::new());
    while let Some(exercise) = next() {
        let Source::Game(1, number) = exercise.source else { panic!("{exercise:?}") };
        let blackjack::history::Decision::Table(position, played) = decisions[number - 1] else { unreachable!() };
        let analysis = blackjack::coach::table::analyze(&position);
        assert!(analysis.best().value() - analysis.rating_of(played).unwrap().value() > 2.5);
        assert_eq!(position.key(), exercise.position.key());
        progress::save_answer(&mut host.store(), &exercise, !served.is_empty());
        served.push(exercise);
    }
    assert!((3..=16).contains(&served.len()), "{served:?}");
    host.clock.advance(SignedDuration::from_mins(3));
    assert_eq!(next(), Some(Exercise { source: Source::Again, ..served[0] }));
    assert_eq!(next_exercise::from_own_games::<Position>(&mut host.store(), ANY), None);
}
