//! The tests that every [`Storage`] must pass. They are in the library so that each front end can run
//! [`ALL`] of them on its own storage, in a browser too.

use std::cmp::Reverse;

use jiff::Timestamp;

use super::{Drill, Filter, Findings, Log, Order, Storage, StorageError, Totals};
use crate::cards::{Card, Deal, DealNumber, Dice};
use crate::history::challenge::Challenge;
use crate::history::session::{GameKind, Outcome};
use crate::history::summary::{GameId, Help, Marks, Summary};
use crate::table::Bot;
use crate::wording::GameName;

/// A test, which is given an empty storage.
pub type Test = fn(&mut dyn Storage) -> Result<(), StorageError>;

pub const ALL: &[Test] = &[
    an_empty_storage_has_nothing,
    a_game_reads_back_as_it_was_added,
    updates_extend_the_log_of_one_game,
    a_dropped_change_leaves_nothing,
    finding_agrees_with_the_filter_in_every_order,
    findings_are_stored_by_coach_and_game,
    a_drill_is_stored_by_its_position,
    a_lesson_is_stored_once,
    a_deleted_game_is_gone_and_its_id_is_not_used_again,
];

fn an_empty_storage_has_nothing(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let reader = storage.read()?;
    assert_eq!(reader.find(&Filter::default(), Order::LastPlayed, usize::MAX)?, [0; 0]);
    assert_eq!(reader.totals(&Filter::default())?, Totals::default());
    assert_eq!(reader.summary(1)?, None);
    assert_eq!(reader.log(1)?, Log::default());
    Ok(())
}

fn a_game_reads_back_as_it_was_added(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let games = add_varied_games(storage, 50)?;
    assert!(games[0].0 > 0, "IDs are positive");
    assert!(games.is_sorted_by(|a, b| a.0 < b.0), "IDs count up");
    let reader = storage.read()?;
    for (id, summary) in games {
        assert_eq!((reader.summary(id)?, reader.log(id)?), (Some(summary), log("1 2", "KH 3D 7S")));
    }
    Ok(())
}

fn updates_extend_the_log_of_one_game(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let games = add_varied_games(storage, 2)?;
    let (id, first) = &games[0];
    let mut dice = Dice::from_seed(2);
    // Some moves deal no card, and some updates change only marks.
    for (moves, more) in [(3, log("hit", "AS")), (5, log("hold next", "")), (5, log("", "")), (6, log("9", "2C 2D"))] {
        let Summary { kind, deal, started, .. } = first.clone();
        let later = Summary { kind, deal, started, moves, ..any_summary(&mut dice) };
        let mut writer = storage.write()?;
        writer.update(*id, &later, &more)?;
        writer.commit()?;
        assert_eq!(storage.read()?.summary(*id)?, Some(later));
    }
    let reader = storage.read()?;
    assert_eq!(reader.log(*id)?, log("1 2 hit hold next 9", "KH 3D 7S AS 2C 2D"));
    assert_eq!(reader.summary(games[1].0)?.as_ref(), Some(&games[1].1));
    assert_eq!(reader.log(games[1].0)?, log("1 2", "KH 3D 7S"));
    Ok(())
}

fn a_dropped_change_leaves_nothing(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let (id, before) = add_varied_games(storage, 1)?.remove(0);
    let after = Summary { moves: 3, ..before.clone() };
    let mut writer = storage.write()?;
    writer.update(id, &after, &log("3", "AS"))?;
    let added = writer.add(&after, &log("4 5 6", ""))?;
    assert_eq!(writer.find(&Filter::default(), Order::FirstStarted, 9)?, [id, added], "a change sees itself");
    assert_eq!(writer.summary(id)?, Some(after));
    drop(writer);
    let reader = storage.read()?;
    assert_eq!(reader.find(&Filter::default(), Order::FirstStarted, 9)?, [id]);
    assert_eq!((reader.summary(id)?, reader.log(id)?), (Some(before), log("1 2", "KH 3D 7S")));
    Ok(())
}

fn finding_agrees_with_the_filter_in_every_order(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let mut games = add_varied_games(storage, 250)?;
    let mut dice = Dice::from_seed(3);
    let mut writer = storage.write()?;
    for _ in 0..50 {
        let without_moves = Summary { moves: 0, ..any_summary(&mut dice) };
        games.push((writer.add(&without_moves, &Log::default())?, without_moves));
    }
    writer.commit()?;
    let reader = storage.read()?;
    for _ in 0..400 {
        let filter = any_filter(&mut dice);
        let limit = pick(&mut dice, &[0, 1, 7, usize::MAX]);
        let mut matching: Vec<_> = games.iter().filter(|(_, game)| filter.matches(game)).collect();
        for order in [Order::FirstStarted, Order::LastPlayed, Order::HighestScore] {
            match order {
                Order::FirstStarted => matching.sort_by_key(|(id, game)| (game.started, game.played, *id)),
                Order::LastPlayed => matching.sort_by_key(|(id, game)| Reverse((game.played, *id))),
                Order::HighestScore => matching.sort_by_key(|(id, game)| (-game.outcome.score, *id)),
            }
            let expected: Vec<_> = matching.iter().take(limit).map(|(id, _)| *id).collect();
            assert_eq!(reader.find(&filter, order, limit)?, expected, "{order:?} {filter:?}");
        }
        let sum = |part: fn(Outcome) -> i64| matching.iter().map(|(_, game)| part(game.outcome_before_help())).sum();
        let expected =
            Totals { games: sum(|_| 1), score: sum(|o| o.score), rounds: sum(|o| o.rounds), won: sum(|o| o.won) };
        assert_eq!(reader.totals(&filter)?, expected, "{filter:?}");
        let counted =
            reader.score_counts(&filter)?.into_iter().rev().flat_map(|(score, games)| (0..games).map(move |_| score));
        assert!(counted.eq(matching.iter().map(|(_, game)| game.outcome.score)), "{filter:?}");
    }
    Ok(())
}

fn findings_are_stored_by_coach_and_game(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let games = add_varied_games(storage, 40)?;
    let mut dice = Dice::from_seed(4);
    let findings = |game, coach, lost| Findings { game, coach, lost, mistakes: format!("of game {game}") };
    for (coach, lost, is_committed) in [(1, 5, true), (1, 7, true), (2, 8, true), (1, 9, false)] {
        let mut writer = storage.write()?;
        for &(id, _) in games.iter().step_by(2) {
            writer.put_findings(&findings(id, coach, lost))?;
        }
        assert_eq!(writer.findings(coach, &Filter::default())?[0].1.lost, lost, "a change sees itself");
        if is_committed {
            writer.commit()?;
        }
    }
    let reader = storage.read()?;
    for filter in (0..50).map(|_| any_filter(&mut dice)).chain([Filter::default()]) {
        let reviewed = games.iter().step_by(2).filter(|(_, game)| filter.matches(game));
        let mut found = reader.findings(1, &filter)?;
        found.sort_by_key(|(_, findings)| findings.game);
        assert_eq!(found, reviewed.map(|(id, game)| (game.played, findings(*id, 1, 7))).collect::<Vec<_>>());
    }
    assert_eq!(reader.findings(3, &Filter::default())?, []);
    Ok(())
}

fn a_drill_is_stored_by_its_position(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let drill = |position: &str, streak, due| Drill { position: position.into(), pattern: "p".into(), streak, due };
    let soon = Timestamp::from_microsecond(1_798_156_800_000_001).ok();
    for (drill, is_committed) in [
        (drill("a", 0, soon), true),
        (drill("b", 0, soon), true),
        (drill("a", 6, None), true),
        (drill("b", 1, None), false),
    ] {
        let mut writer = storage.write()?;
        writer.put_drill(&drill)?;
        assert!(writer.drills()?.contains(&drill), "a change sees itself");
        if is_committed {
            writer.commit()?;
        }
    }
    let mut drills = storage.read()?.drills()?;
    drills.sort_by(|a, b| a.position.cmp(&b.position));
    assert_eq!(drills, [drill("a", 6, None), drill("b", 0, soon)]);
    Ok(())
}

fn a_lesson_is_stored_once(storage: &mut dyn Storage) -> Result<(), StorageError> {
    for (name, is_committed) in [("a", true), ("a", true), ("b", false)] {
        let mut writer = storage.write()?;
        writer.put_lesson_done(name)?;
        if is_committed {
            writer.commit()?;
        }
    }
    assert_eq!(storage.read()?.lessons_done()?, ["a"]);
    Ok(())
}

fn a_deleted_game_is_gone_and_its_id_is_not_used_again(storage: &mut dyn Storage) -> Result<(), StorageError> {
    let games = add_varied_games(storage, 2)?;
    let (last_id, _) = games[1];
    let mut writer = storage.write()?;
    writer.put_findings(&Findings { game: last_id, coach: 1, lost: 0, mistakes: String::new() })?;
    writer.put_lesson_done("a")?;
    writer.commit()?;
    // Each step is: whether to delete everything, whether to commit, and how many games are then left.
    for (everything, is_committed, games_left) in
        [(false, false, 2), (true, false, 2), (false, true, 1), (true, true, 0)]
    {
        let mut writer = storage.write()?;
        if everything {
            writer.delete_everything()?
        } else {
            writer.delete(last_id)?
        }
        if is_committed {
            writer.commit()?
        } else {
            drop(writer)
        }
        let reader = storage.read()?;
        assert_eq!(reader.totals(&Filter::default())?.games, games_left);
        assert_eq!(reader.log(last_id)? == Log::default(), games_left < 2);
        assert_eq!(reader.findings(1, &Filter::default())?.is_empty(), games_left < 2);
        assert_eq!(reader.lessons_done()?.is_empty(), games_left == 0);
        assert_eq!(reader.last_id()?, last_id);
    }
    assert_eq!(add_varied_games(storage, 1)?[0].0, last_id + 1);
    Ok(())
}

fn log(moves: &str, cards: &str) -> Log {
    Log { moves: moves.into(), cards: cards.into() }
}

/// Stores `count` random games, and returns the ID and the summary of each.
fn add_varied_games(storage: &mut dyn Storage, count: usize) -> Result<Vec<(GameId, Summary)>, StorageError> {
    let mut writer = storage.write()?;
    let mut dice = Dice::from_seed(1);
    let mut games = Vec::new();
    for _ in 0..count {
        let summary = any_summary(&mut dice);
        games.push((writer.add(&summary, &log("1 2", "KH 3D 7S"))?, summary));
    }
    writer.commit()?;
    Ok(games)
}

fn pick<T: Clone>(dice: &mut Dice, choices: &[T]) -> T {
    dice.pick(choices).expect("there is a choice")
}

/// A random summary. Each field has few possible values, so that ties and matches are common.
fn any_summary(dice: &mut Dice) -> Summary {
    let outcome = |dice: &mut Dice, finished| Outcome {
        finished,
        score: pick(dice, &[-5_000_000_000, 0, 29, 30, 67]),
        rounds: pick(dice, &[0, 1, 9]),
        won: pick(dice, &[0, 1]),
    };
    let [daily, repeat, helped, coached, finished] = [(); 5].map(|()| pick(dice, &[false, true]));
    let stack = Card::all().take(pick(dice, &[0, 0, 1, 40])).collect();
    let moment = |dice: &mut Dice| Timestamp::from_microsecond(pick(dice, &[-1, 1_798_156_800_000_001, 1 << 51]));
    Summary {
        kind: GameKind::with_bots(pick(dice, &[None, None, Some(Bot::Random), Some(Bot::HighRisk)])),
        deal: Deal::stacked(pick(dice, &[0.into(), 7.into(), DealNumber::MAX]), stack).expect("the stack is small"),
        started: moment(dice).expect("the moment is in range"),
        played: moment(dice).expect("the moment is in range"),
        marks: Marks {
            daily,
            repeat,
            challenge: Challenge::from_query(pick(dice, &["", "beat=47", "beat=-5&rounds=2&moves=00ff"]))
                .ok()
                .flatten(),
            planned_rounds: pick(dice, &[None, Some(2)]),
        },
        help: helped.then(|| Help { before: outcome(dice, false), coached }),
        moves: 2,
        outcome: outcome(dice, finished),
    }
}

/// A random filter, which sets only some of its conditions.
fn any_filter(dice: &mut Dice) -> Filter {
    let example = any_summary(dice);
    let [finished, daily, helped, stacked, repeat, has_round_before_help, is_own_try] =
        [(); 7].map(|()| pick(dice, &[None, None, None, None, Some(false), Some(true)]));
    Filter {
        game: pick(dice, &[None, None, Some(GameName::Solitaire), Some(GameName::Table)]),
        bots: pick(dice, &[None, None, example.kind.bots()]),
        deal: pick(dice, &[None, None, None, Some(example.deal)]),
        started: pick(dice, &[None, None, None, Some(example.started)]),
        played_until: pick(dice, &[None, None, None, Some(example.played)]),
        played_after: pick(dice, &[None, None, None, Some(example.started)]),
        is_own_try,
        finished,
        daily,
        helped,
        stacked,
        repeat,
        has_round_before_help,
    }
}
