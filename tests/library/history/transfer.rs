use blackjack::cards::Deal;
use blackjack::history::import::{self, Imported};
use blackjack::history::lookup;
use blackjack::history::scores::Scores;
use blackjack::history::{GameKey, GameKind, HelpKind, Session, files};
use blackjack::table::Bot;
use jiff::SignedDuration;
use regex_lite::Regex;

use super::host::*;
use crate::support::cards;

fn import(host: &Host, file: &str) -> Imported {
    import::import(&mut host.store(), file.as_bytes()).unwrap()
}

/// A computer with every kind of game and mark.
fn host_with_varied_games() -> Host {
    let host = Host::new();
    let mut store = host.store();
    for deal in [20261225, 20261226, 20261226] {
        finish_solitaire(&mut store, deal);
        host.clock.advance(SignedDuration::from_hours(16));
    }
    let stacked = Deal::stacked(5.into(), cards("KH 3D")).unwrap();
    let coached = store.begin(Session::new(GameKind::Solitaire, stacked).unwrap(), Some(HelpKind::EveryMove)).unwrap();
    play(&mut store, &coached, "1");
    for &bots in Bot::ALL {
        let game = begin(&mut store, GameKind::Table(bots), 9);
        let game = play_on(&mut store, game, 3);
        store.mark_helped(game.key, game.summary.moves, HelpKind::Once).unwrap();
        let game = play_on(&mut store, game, 5);
        play(&mut store, &game, "end");
    }
    host
}

#[test]
fn dates_marks_and_streaks_survive_and_a_second_import_adds_nothing() {
    let old = host_with_varied_games();
    let new = Host::new();
    let file = export(&mut old.store());
    assert_eq!(import(&new, &file), Imported { added: 8, ..Imported::default() });
    assert_eq!(new.stored(), old.stored());
    assert_eq!(import(&new, &file), Imported { known: 8, ..Imported::default() });
    assert_eq!(export(&mut new.store()), file);
    new.clock.set("2026-12-27T12:00Z");
    assert_eq!(Scores::read(&mut new.store()).unwrap().streak, 2);
}

#[test]
fn an_archive_on_one_line_may_be_larger_than_the_limit_for_one_game() {
    let file = export(&mut host_with_varied_games().store()).replacen('\n', &" ".repeat(65 << 20), 1);
    assert_eq!(import(&Host::new(), &file.replace('\n', "")).added, 8);
}

#[test]
fn a_file_cut_anywhere_changes_nothing() {
    let file = export(&mut host_with_varied_games().store());
    let new = Host::new();
    let line_ends = file.trim_end().match_indices('\n').flat_map(|(at, _)| [at - 1, at, at + 1]);
    for length in line_ends.chain((1..file.len() - 1).step_by(37)) {
        let refusal = import::import(&mut new.store(), &file.as_bytes()[..length]).unwrap_err().to_string();
        assert!(refusal.contains("the file is incomplete"), "{length}: {refusal}");
        assert!(new.stored().is_empty(), "{length}: {refusal}");
    }
}

#[test]
fn a_false_game_is_named_and_keeps_the_others_out() {
    let file = export(&mut host_with_varied_games().store());
    let new = Host::new();
    for (true_text, false_text, cause) in [
        ("\"unaided_rounds\":3", "\"unaided_rounds\":6", "game 5 in the file: \"unaided_rounds\" is 6"),
        ("\"deal\":5,", "\"deal\":-5,", "game 4 in the file: deal: "),
        ("\"started\":\"2026-12-26", "\"started\":\"26/12/2026", "game 2 in the file: started: "),
        ("archive\",\"version\":1", "archive\",\"version\":2", "newer version of blackjack (format version 2)"),
        ("blackjack-archive", "recipes", "not an archive of games"),
        ("\"games\":[", "\"games\":[7,", "expected a game record"),
    ] {
        let refusal = import::import(&mut new.store(), file.replacen(true_text, false_text, 1).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert!(new.stored().is_empty(), "{refusal}");
    }
}

#[test]
fn a_game_carried_on_elsewhere_is_brought_up_to_date_and_one_that_parted_is_saved_twice() {
    let laptop = Host::new();
    let desktop = Host::new();
    let carry_on = |host: &Host, words| {
        let mut store = host.store();
        let game = lookup::game_to_resume(&mut store, Some(1)).unwrap();
        play(&mut store, &game, words);
        export(&mut store)
    };
    play_one_move(&mut laptop.store(), GameKind::Solitaire, 1);
    let early = export(&mut laptop.store());
    import(&desktop, &early);
    assert_eq!(import(&laptop, &carry_on(&desktop, "2")).extended, 1);
    assert_eq!((import(&laptop, &early).known, laptop.stored_moves()), (1, vec!["1 2".to_owned()]));

    let parted = carry_on(&desktop, "13");
    laptop.clock.advance(SignedDuration::from_hours(1));
    carry_on(&laptop, "3");
    assert_eq!([import(&laptop, &parted).added, import(&laptop, &parted).added], [1, 0]);
    import(&desktop, &export(&mut laptop.store()));
    assert_eq!(desktop.stored(), laptop.stored());
    assert_eq!(laptop.stored_moves(), ["1 2 13", "1 2 3"]);
    assert_eq!(laptop.stored().iter().map(|game| game.0.marks.repeat).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_deal_played_on_two_computers_is_ranked_once_in_whichever_direction() {
    let morning = Host::new();
    let evening = Host::new();
    evening.clock.set("2026-12-25T20:00Z");
    let [first, second] = [&morning, &evening].map(|host| {
        finish_solitaire(&mut host.store(), 20261225);
        export(&mut host.store())
    });
    assert_eq!(import(&morning, &second).other_tries, 1);
    import(&evening, &first);
    assert_eq!(morning.stored(), evening.stored());
    assert_eq!(morning.stored().iter().map(|game| game.0.marks.repeat).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_single_record_is_imported_once_and_is_nobodys_first_try() {
    let old = host_with_varied_games();
    let new = Host::new();
    let record = files::write_record(old.store().whole_game(GameKey::Id(1)).unwrap());
    assert_eq!(import(&new, &record), Imported { added: 1, undated: true, ..Imported::default() });
    assert_eq!([import(&new, &record).known, import(&old, &record).known], [1, 1]);
    assert_eq!(Scores::read(&mut new.store()).unwrap().games, 0);
    finish_solitaire(&mut new.store(), 20261225);
    assert_eq!(Scores::read(&mut new.store()).unwrap().games, 1);
}

#[test]
fn an_archive_that_went_through_a_numeric_library_gives_the_same_games() {
    let old = host_with_varied_games();
    let new = Host::new();
    // Such libraries write whole numbers with a decimal point, and fill every missing field with null.
    let whole_number = Regex::new(r#"([:\[,]-?\d+)([,\]}])"#).unwrap();
    let file = export(&mut old.store()).replace(r#""game":"solitaire""#, r#""game":"solitaire","bots":null"#);
    let file = whole_number.replace_all(&file, "${1}.0${2}");
    assert!(file.contains(r#""deal":9.0,"#), "{file}");
    assert_eq!(import(&new, &file), Imported { added: 8, ..Imported::default() });
    assert_eq!(new.stored(), old.stored());
}
