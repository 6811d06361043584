use blackjack::history::lookup;
use blackjack::history::storage::Filter;
use blackjack::history::{Error, GameKey, GameKind, HelpKind, StorageError};
use blackjack::table::Bot;
use proptest::prelude::*;

use super::host::*;
use crate::support::repeatable_config;

#[test]
fn a_game_played_under_a_lock_is_saved_afterwards_under_one_id() {
    let host = Host::new();
    let mut store = host.store();
    host.fail(Failing::Writes);
    let game = finish_solitaire(&mut store, 1);
    assert!(!game.saved);
    assert!(host.stored().is_empty());
    assert!(matches!(store.storage_error(), Some(StorageError::Locked(_))));
    assert_eq!(lookup::latest(&mut store, &Filter::default(), 9)[0].summary.moves, 16);
    host.fail(Failing::Nothing);
    store.retry();
    assert_eq!((store.storage_error(), host.stored().len()), (None, 1));
    assert_eq!(store.game(game.key).unwrap().key, GameKey::Id(1));
    assert_eq!(lookup::latest(&mut store, &Filter::default(), 9).len(), 1);
}

#[test]
fn a_move_on_a_game_that_has_moved_on_is_refused() {
    let host = Host::new();
    let mut here = host.store();
    let mut there = host.store();
    let game = play_one_move(&mut here, GameKind::Solitaire, 1);
    let same = there.game(game.key).unwrap();
    play(&mut there, &same, "3");
    assert!(matches!(
        here.play(game.ticket, 1, plain_move(&game).unwrap()),
        Err(Error::ChangedElsewhere(GameKey::Id(1)))
    ));
    assert_eq!(host.stored_moves(), ["1 3"]);
}

#[test]
fn moves_that_were_shown_are_kept_even_if_the_game_went_another_way_meanwhile() {
    let host = Host::new();
    let mut here = host.store();
    let mut there = host.store();
    let game = play_one_move(&mut here, GameKind::Solitaire, 1);
    host.fail(Failing::Writes);
    let game = play(&mut here, &game, "2");
    host.fail(Failing::Nothing);
    let same = there.game(game.key).unwrap();
    play(&mut there, &same, "3");
    assert_eq!(play(&mut here, &game, "4").key, GameKey::Id(2));
    assert_eq!(host.stored_moves(), ["1 3", "1 2 4"]);
    assert!(host.stored()[1].0.marks.repeat);
}

#[test]
fn pages_of_the_list_hold_each_game_once_while_some_wait() {
    let host = Host::new();
    let mut store = host.store();
    let games: Vec<_> = (1..=5).map(|deal| play_one_move(&mut store, GameKind::Solitaire, deal)).collect();
    host.fail(Failing::Writes);
    play(&mut store, &games[1], "2");
    play_one_move(&mut store, GameKind::Solitaire, 6);
    for size in 1..8 {
        let pages = (0..8).flat_map(|page| lookup::entries(&mut store, &Filter::default(), page * size, size).unwrap());
        assert_eq!(pages.map(|game| game.summary.deal.number().get()).collect::<Vec<_>>(), [6, 2, 5, 4, 3, 1]);
    }
}

#[derive(Clone, Debug)]
enum Action {
    Begin(GameKind, u32),
    Move(prop::sample::Index),
    Help(prop::sample::Index, HelpKind),
    Fail(Failing),
}

fn action() -> impl Strategy<Value = Action> {
    use Failing::*;
    let kind = prop::sample::select(vec![GameKind::Solitaire, GameKind::Table(Bot::LowRisk)]);
    let help = prop::sample::select(vec![HelpKind::Once, HelpKind::EveryMove]);
    prop_oneof![
        1 => (kind, 0..3u32).prop_map(|(kind, deal)| Action::Begin(kind, deal)),
        20 => any::<prop::sample::Index>().prop_map(Action::Move),
        1 => (any::<prop::sample::Index>(), help).prop_map(|(game, help)| Action::Help(game, help)),
        5 => prop::sample::select(vec![Nothing, Nothing, Writes, Commits, AfterCommits, Everything]).prop_map(Action::Fail),
    ]
}

/// Everything stored in the end but the times, when failures happen or not.
fn stored_after(actions: &[Action], with_failures: bool) -> Vec<String> {
    let host = Host::new();
    let mut store = host.store();
    let mut games = vec![begin(&mut store, GameKind::Solitaire, 0)];
    for action in actions {
        match *action {
            Action::Begin(kind, deal) => games.push(begin(&mut store, kind, deal)),
            Action::Move(game) => {
                let game = game.get_mut(&mut games);
                if let Some(choice) = plain_move(game) {
                    *game = store.play(game.ticket, game.summary.moves, choice).unwrap();
                }
            }
            Action::Help(game, help) => {
                let game = game.get(&games);
                store.mark_helped(game.ticket, game.summary.moves, help).unwrap();
            }
            Action::Fail(failing) => host.fail(if with_failures { failing } else { Failing::Nothing }),
        }
        assert!(store.unsaved_games() == 0 || store.storage_error().is_some(), "a game waits, and nobody is told why");
    }
    host.fail(Failing::Nothing);
    store.retry();
    assert_eq!((store.unsaved_games(), store.storage_error()), (0, None));
    let stored = host.stored().into_iter();
    stored
        .map(|(game, log)| format!("{:?}", (game.kind, game.deal, game.marks.repeat, game.help, game.outcome, log)))
        .collect()
}

proptest! {
    #![proptest_config(repeatable_config(300))]

    #[test]
    fn failing_storage_changes_nothing_in_the_end(actions in prop::collection::vec(action(), 0..150)) {
        prop_assert_eq!(stored_after(&actions, true), stored_after(&actions, false));
    }
}
