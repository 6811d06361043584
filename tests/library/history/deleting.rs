use blackjack::history::storage::Filter;
use blackjack::history::{Error, GameKey, GameKind, lookup};

use super::host::*;

#[test]
fn a_deleted_game_is_gone_for_a_program_that_had_it_open() {
    let host = Host::new();
    let mut server = host.store();
    let game = play_one_move(&mut server, GameKind::Solitaire, 1);
    host.store().delete(game.key).unwrap();
    assert!(matches!(server.game(game.key), Err(Error::NoSuchGame(_))));
    assert!(matches!(server.delete(game.key), Err(Error::NoSuchGame(_))));
    server.retry();
    assert_eq!(host.stored(), []);
    assert_eq!(finish_solitaire(&mut server, 2).key, GameKey::Id(2));
}

#[test]
fn deleting_reaches_games_that_wait_to_be_saved() {
    let host = Host::new();
    let mut store = host.store();
    host.fail(Failing::Writes);
    let games = [1, 2].map(|deal| finish_solitaire(&mut store, deal));
    store.delete(games[0].key).unwrap();
    assert_eq!(store.unsaved_games(), 1);
    assert!(store.delete_everything().is_err());
    assert_eq!(store.unsaved_games(), 1, "a deletion that fails deletes nothing");
    host.fail(Failing::Nothing);
    store.delete_everything().unwrap();
    store.retry();
    assert!(lookup::latest(&mut store, &Filter::default(), 9).is_empty());
}
