//! Games that meet after an import: nothing is listed twice, nothing better is displaced, and two devices agree.

use blackjack::history::import::import;
use blackjack::history::scores::Scores;
use blackjack::history::storage::Filter;
use blackjack::history::{GameKey, GameKind, HelpKind, files, lookup};
use blackjack::learning::lessons::POSITIONS_PER_RULE;
use blackjack::learning::practice::{PracticePosition, Topic};
use blackjack::learning::rules::Rule;
use blackjack::learning::{next_exercise, progress};
use blackjack::solitaire::Position;
use blackjack::table::Bot;
use blackjack::wording::GameName;
use jiff::SignedDuration;
use proptest::prelude::*;

use super::host::*;
use crate::support::repeatable_config;

/// Imports everything that `from` has into `to`.
fn send(from: &Host, to: &Host) {
    import(&mut to.store(), export(&mut from.store()).as_bytes()).unwrap();
}

fn host_at(moment: &str) -> Host {
    let host = Host::new();
    host.clock.set(moment);
    host
}

/// The start of each ranked game of solitaire, as a date.
fn ranked_dates(host: &Host) -> Vec<String> {
    let best = Scores::read(&mut host.store()).unwrap().best;
    best.iter().map(|game| game.summary.started.to_string()[..10].to_owned()).collect()
}

#[test]
fn a_try_without_a_decision_is_not_saved_and_is_no_first_try() {
    let host = Host::new();
    let mut store = host.store();
    begin(&mut store, GameKind::Solitaire, 5);
    let table = begin(&mut store, GameKind::Table(Bot::LowRisk), 5);
    play(&mut store, &table, "end");
    assert_eq!(host.stored(), []);
    assert_eq!(store.unsaved_games(), 0);
    assert!(export(&mut store).contains("\"games\":[\n]"));
    assert!(!finish_solitaire(&mut store, 5).summary.marks.repeat);
}

#[test]
fn a_hint_before_the_first_move_is_saved() {
    let host = Host::new();
    let mut store = host.store();
    let game = begin(&mut store, GameKind::Solitaire, 5);
    assert_eq!(store.mark_helped(game.key, 0, HelpKind::Once).unwrap().key, GameKey::Id(1));
    assert!(finish_solitaire(&mut host.store(), 5).summary.marks.repeat);
}

#[test]
fn a_game_that_was_opened_first_but_played_second_is_the_repeat() {
    let host = Host::new();
    let mut store = host.store();
    let waiting = begin(&mut store, GameKind::Solitaire, 5);
    finish_solitaire(&mut host.store(), 5);
    assert!(play(&mut store, &waiting, "1").summary.marks.repeat);
}

#[test]
fn an_empty_game_of_an_old_release_displaces_nothing_and_is_never_the_latest() {
    let old = host_at("2026-12-24T09:00Z");
    store_empty_game(&old, GameKind::Solitaire, 5);
    let new = Host::new();
    finish_solitaire(&mut new.store(), 5);
    send(&old, &new);
    assert_eq!(ranked_dates(&new), ["2026-12-25"]);
    assert_eq!(new.stored().len(), 1);

    store_empty_game(&new, GameKind::Solitaire, 6);
    assert_eq!(lookup::game_or_latest(&mut new.store(), None).unwrap().key, GameKey::Id(1));
    assert!(!finish_solitaire(&mut new.store(), 6).summary.marks.repeat);
}

#[test]
fn neither_an_abandoned_try_nor_a_wrong_clock_displaces_a_finished_game() {
    for (moment, moves) in [("2026-12-24T09:00Z", 3), ("1970-01-01T00:01Z", 16), ("2099-01-01T09:00Z", 16)] {
        let other = host_at(moment);
        let mut store = other.store();
        let game = begin(&mut store, GameKind::Solitaire, 5);
        play(&mut store, &game, &(1..=moves).map(|spot| format!("{spot} ")).collect::<String>());
        let here = Host::new();
        finish_solitaire(&mut here.store(), 5);
        for _ in 0..2 {
            send(&other, &here);
            assert_eq!(ranked_dates(&here), ["2026-12-25"], "{moment}");
        }
    }
}

#[test]
fn a_game_from_the_future_or_an_imported_record_is_not_the_latest() {
    let future = host_at("2099-01-01T09:00Z");
    finish_solitaire(&mut future.store(), 1);
    play_one_move(&mut future.store(), GameKind::Solitaire, 2);
    let friend = Host::new();
    let friends_game = play_one_move(&mut friend.store(), GameKind::Solitaire, 3);
    let record = files::write_record(friend.store().whole_game(friends_game.key).unwrap());

    let here = Host::new();
    let mut store = here.store();
    finish_solitaire(&mut store, 4);
    let own = play_one_move(&mut store, GameKind::Solitaire, 5);
    send(&future, &here);
    import(&mut store, record.as_bytes()).unwrap();
    assert_eq!(lookup::game_or_latest(&mut store, None).unwrap().key, own.key);
    assert_eq!(lookup::game_to_resume(&mut store, None).unwrap().key, own.key);
    let listed = lookup::latest(&mut store, &Filter::default(), 9);
    assert_eq!(listed.iter().map(|game| game.summary.deal.number().get()).collect::<Vec<_>>(), [3, 5, 4, 2, 1]);
}

#[test]
fn a_record_and_then_an_archive_with_the_same_game_give_one_ranked_game() {
    let source = Host::new();
    let game = finish_solitaire(&mut source.store(), 5);
    let record = files::write_record(source.store().whole_game(game.key).unwrap());
    let here = host_at("2026-12-28T09:00Z");
    import(&mut here.store(), record.as_bytes()).unwrap();
    send(&here, &source);
    send(&source, &here);
    assert_eq!(source.stored().len(), 1);
    assert_eq!(here.stored(), source.stored());
    assert_eq!(ranked_dates(&here), ["2026-12-25"]);
}

#[test]
fn an_archive_carries_the_practice_schedule_and_the_completed_lessons() {
    let topic = Topic::Game(GameName::Solitaire);
    let rule = Rule::of_game(GameName::Table)[1];
    let laptop = Host::new();
    let mut store = laptop.store();
    let exercise = Position::generate(topic, &mut store.fresh_dice());
    progress::save_answer(&mut store, &exercise, false);
    progress::save_solved(&mut store, Topic::Lesson(rule, POSITIONS_PER_RULE));

    let desktop = host_at("2026-12-25T10:00Z");
    send(&laptop, &desktop);
    let is_due = |host: &Host| next_exercise::from_own_games::<Position>(&mut host.store(), topic).is_some();
    assert!(is_due(&desktop));
    assert_eq!(progress::rules_done(&mut desktop.store(), GameName::Table), [rule]);

    progress::save_answer(&mut desktop.store(), &exercise, true);
    send(&laptop, &desktop);
    assert!(!is_due(&desktop), "an older archive must not undo the later answer");
    send(&desktop, &laptop);
    assert_eq!(export(&mut laptop.store()), export(&mut desktop.store()));
}

/// Something that happens on one of two devices.
#[derive(Clone, Debug)]
enum Step {
    Begin(GameKind, u32),
    /// Makes up to this many moves in one of the games. Each move takes the free spot with this index.
    Play(prop::sample::Index, usize, usize),
    Hint(prop::sample::Index),
    SendRecord(prop::sample::Index),
    SendArchive,
}

fn step() -> impl Strategy<Value = Step> {
    let kinds =
        vec![GameKind::Solitaire, GameKind::Solitaire, GameKind::Table(Bot::LowRisk), GameKind::Table(Bot::Random)];
    let game = any::<prop::sample::Index>;
    prop_oneof![
        2 => (prop::sample::select(kinds), 0..2u32).prop_map(|(kind, deal)| Step::Begin(kind, deal)),
        5 => (game(), 1..18usize, 0..2usize).prop_map(|(game, moves, spot)| Step::Play(game, moves, spot)),
        1 => game().prop_map(Step::Hint),
        1 => game().prop_map(Step::SendRecord),
        2 => Just(Step::SendArchive),
    ]
}

fn take_step(here: &Host, there: &Host, step: &Step) {
    let mut store = here.store();
    let games = lookup::latest(&mut store, &Filter::default(), usize::MAX);
    match *step {
        Step::Begin(kind, deal) => _ = play_one_move(&mut store, kind, deal),
        Step::SendArchive => send(here, there),
        _ if games.is_empty() => {}
        Step::Play(index, moves, spot) => {
            let mut game = store.game(index.get(&games).key).unwrap();
            for _ in 0..moves {
                let Some(choice) = nth_move(&game, spot) else { break };
                game = store.play(game.ticket, game.summary.moves, choice).unwrap();
            }
        }
        Step::Hint(index) => {
            let game = index.get(&games);
            store.mark_helped(game.key, game.summary.moves, HelpKind::Once).unwrap();
        }
        Step::SendRecord(index) => {
            let record = files::write_record(store.whole_game(index.get(&games).key).unwrap());
            import(&mut there.store(), record.as_bytes()).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(repeatable_config(300))]

    #[test]
    fn two_devices_agree_after_one_exchange(
        steps in prop::collection::vec((any::<bool>(), step()), 0..25),
        is_one_after_the_other: bool,
    ) {
        let laptop = Host::new();
        let desktop = host_at("2026-12-25T09:00:01Z");
        for (is_on_laptop, step) in &steps {
            if *is_on_laptop { take_step(&laptop, &desktop, step) } else { take_step(&desktop, &laptop, step) }
            for host in [&laptop, &desktop] {
                host.clock.advance(SignedDuration::from_mins(1));
            }
        }
        let desktops_before = export(&mut desktop.store());
        send(&laptop, &desktop);
        let from_desktop = if is_one_after_the_other { export(&mut desktop.store()) } else { desktops_before };
        import(&mut laptop.store(), from_desktop.as_bytes()).unwrap();

        let agreed = export(&mut laptop.store());
        prop_assert_eq!(&agreed, &export(&mut desktop.store()));
        send(&desktop, &laptop);
        prop_assert_eq!(&agreed, &export(&mut laptop.store()), "a second import changes nothing");
    }
}
