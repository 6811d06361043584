use blackjack::cards::{Deal, DealNumber};
use blackjack::history::scores::Scores;
use blackjack::history::{GameKind, GameStore, HelpKind, Session, Snapshot, ranking};
use blackjack::table::Bot;

use super::host::*;
use crate::support::cards;

const TABLE: GameKind = GameKind::Table(Bot::HighRisk);

/// Whether all of it counts, how many rounds do, whether help would be its first, and whether that would unrank it.
fn marks(game: &Snapshot) -> (bool, i64, bool, bool) {
    let game = &game.summary;
    (ranking::is_ranked(game), ranking::ranked_rounds(game), ranking::is_first_help(game), ranking::help_unranks(game))
}

fn helped(store: &mut GameStore, game: &Snapshot) -> Snapshot {
    store.mark_helped(game.key, game.summary.moves, HelpKind::Once).unwrap()
}

#[test]
fn solitaire_counts_once_it_is_finished_without_help() {
    let mut store = Host::new().store();
    let begun = begin(&mut store, GameKind::Solitaire, 1);
    assert_eq!(marks(&begun), (false, 0, true, true));
    assert_eq!(marks(&play_on(&mut store, begun, 0)), (true, 0, false, false));

    let begun = begin(&mut store, GameKind::Solitaire, 2);
    let hinted = helped(&mut store, &begun);
    assert_eq!(marks(&hinted), (false, 0, false, false));
    assert_eq!(marks(&play_on(&mut store, hinted, 0)), (false, 0, false, false));
}

#[test]
fn a_table_game_counts_from_its_first_round_until_it_is_helped() {
    let mut store = Host::new().store();
    let begun = begin(&mut store, TABLE, 1);
    assert_eq!(marks(&begun), (false, 0, true, true));
    let played = play_on(&mut store, begun, 2);
    assert_eq!(marks(&played), (true, 2, true, true));
    let next = play(&mut store, &played, "next");
    assert_eq!(marks(&helped(&mut store, &next)), (false, 2, false, false));
}

#[test]
fn a_finished_table_game_is_no_solitaire_score() {
    let mut store = Host::new().store();
    let begun = begin(&mut store, TABLE, 1);
    let played = play_on(&mut store, begun, 1);
    assert_eq!(marks(&play(&mut store, &played, "end")), (true, 1, false, false));
    assert_eq!(Scores::read(&mut store).unwrap().games, 0);
}

#[test]
fn a_stacked_deck_and_a_second_try_never_count() {
    let mut store = Host::new().store();
    let number = DealNumber::from(1);
    for kind in [GameKind::Solitaire, TABLE] {
        play_one_move(&mut store, kind, number);
        for deal in [Deal::from(number), Deal::stacked(number, cards("5C 6D")).unwrap()] {
            let begun = store.begin(Session::new(kind, deal).unwrap(), None).unwrap();
            assert_eq!(marks(&begun), (false, 0, true, false));
            assert_eq!(marks(&play_on(&mut store, begun, 2)), (false, 0, kind == TABLE, false));
        }
    }
}
