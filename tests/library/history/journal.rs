//! The static site's storage. The shared suite covers the rest.

use blackjack::history::lookup;
use blackjack::history::storage::Filter;
use blackjack::history::storage::journal::{Journal, JournalFile, MemoryFile};
use blackjack::history::transfer;
use blackjack::history::{GameKind, GameStore, Storage};
use blackjack::learning::practice::{PracticePosition, Topic};
use blackjack::learning::progress;
use blackjack::wording::GameName;

use super::host::*;

const VERSION_1: &[u8] = include_bytes!("../../fixtures/journal-1.jsonl");
const VERSION_2: &[u8] = include_bytes!("../../fixtures/journal-2.jsonl");

fn file_of(bytes: &[u8]) -> MemoryFile {
    let mut file = MemoryFile::default();
    file.write_from(0, bytes).unwrap();
    file
}

fn store_on(file: &MemoryFile) -> GameStore {
    GameStore::new(Box::new(Journal::new(file.clone())), Host::new().clock, 1)
}

#[test]
fn version_1_opens_whole_and_its_games_go_on() {
    let file = file_of(VERSION_1);
    let imported = Host::new();
    transfer::import(&mut imported.store(), &include_bytes!("../../fixtures/archive-1.json")[..]).unwrap();
    let games = games_in(&mut Journal::new(file.clone())).unwrap();
    assert_eq!(games[..5], imported.stored());
    // The last game was stored a move at a time.
    assert_eq!((games[5].1.moves.as_str(), games[5].0.is_helped()), ("7 17 1", true));

    let mut store = store_on(&file);
    let game = lookup::game_to_resume(&mut store, Some(6)).unwrap();
    play(&mut store, &game, "2");
    assert_eq!(games_in(&mut Journal::new(file.clone())).unwrap()[5].1.moves, "7 17 1 2");
    let text = || String::from_utf8(file.clone().read_from(0).unwrap()).unwrap();
    assert!(text().as_bytes().starts_with(VERSION_1));
    assert!(!text().contains("\"version\":2"));
    let exercise = blackjack::solitaire::Position::generate(Topic::Game(GameName::Solitaire), &mut store.fresh_dice());
    for _ in 0..2 {
        progress::save_answer(&mut store, &exercise, false);
    }
    assert_eq!(text().matches("\n{\"format\":\"blackjack-journal\",\"version\":2}\n{").count(), 1);
}

#[test]
fn version_2_opens_whole_even_where_it_goes_on_from_version_1() {
    let mut journal = Journal::new(file_of(VERSION_2));
    assert!(VERSION_2.starts_with(VERSION_1));
    assert_eq!(games_in(&mut journal), games_in(&mut Journal::new(file_of(VERSION_1))));
    let reader = journal.read().unwrap();
    assert_eq!(reader.findings(1, &Filter::default()).unwrap().len(), 2);
    assert_eq!(reader.drills().unwrap().iter().map(|drill| drill.due.is_some()).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_write_that_is_cut_short_anywhere_loses_only_itself() {
    let mut whole = MemoryFile::default();
    let mut store = store_on(&whole);
    let game = begin(&mut store, GameKind::Solitaire, 1);
    play(&mut store, &game, "1 2");
    let bytes = whole.read_from(0).unwrap();
    for length in 0..bytes.len() {
        let file = file_of(&bytes[..length]);
        begin(&mut store_on(&file), GameKind::Solitaire, 2);
        let mut games = games_in(&mut Journal::new(file)).unwrap();
        games.sort_by_key(|game| game.0.deal.number());
        let moves: Vec<_> = games.iter().map(|game| game.1.moves.as_str()).collect();
        let expected: &[_] = match bytes[..length].iter().filter(|&&byte| byte == b'\n').count() {
            0 | 1 => &[""],
            2 => &["", ""],
            _ => &["1", ""],
        };
        assert_eq!(moves, expected, "cut at {length}");
    }
}

#[test]
fn a_file_that_was_replaced_by_a_longer_one_is_read_afresh() {
    let mut file = MemoryFile::default();
    begin(&mut store_on(&file), GameKind::Solitaire, 77);
    let mut journal = Journal::new(file.clone());
    assert_eq!(games_in(&mut journal).unwrap().len(), 1);
    file.write_from(0, VERSION_1).unwrap();
    assert_eq!(games_in(&mut journal), games_in(&mut Journal::new(file)));
}

#[test]
fn a_newer_foreign_or_damaged_file_is_left_untouched() {
    let text = str::from_utf8(VERSION_1).unwrap();
    for (contents, cause, readable) in [
        (text.replacen("\"version\":1", "\"version\":9", 1), "format version 9, so update", None),
        (format!("{text}{{\"format\":\"blackjack-journal\",\"version\":9}}\n"), "format version 9, so update", None),
        ("shopping list\n".into(), "another program's", None),
        (format!("{text}[{{\"id\":1}}]\n"), "line 8 of its file of games is damaged", Some(6)),
        (text.replacen('\n', "\n\0\0\n", 1), "line 2 of its file of games is damaged", Some(6)),
    ] {
        let mut file = file_of(contents.as_bytes());
        let mut store = store_on(&file);
        assert!(!begin(&mut store, GameKind::Solitaire, 1).saved);
        assert!(store.storage_error().unwrap().to_string().contains(cause), "{:?}", store.storage_error());
        assert_eq!(file.read_from(0).unwrap(), contents.as_bytes());
        assert_eq!(games_in(&mut Journal::new(file)).ok().map(|games| games.len()), readable);
    }
}

#[test]
fn a_damaged_line_costs_only_its_own_game() {
    let mut whole = MemoryFile::default();
    let mut store = store_on(&whole);
    for (deal, moves) in [(1, ""), (2, "1 2"), (3, "5")] {
        let game = begin(&mut store, GameKind::Solitaire, deal);
        play(&mut store, &game, moves);
    }
    let games = games_in(&mut Journal::new(whole.clone())).unwrap();
    let text = whole.read_from(0).unwrap();
    let text = String::from_utf8(text).unwrap();
    for (line, its_game) in text.lines().skip(1).zip([0, 1, 1, 1, 2, 2]) {
        let file = file_of(text.replace(line, &line[..40]).as_bytes());
        let rescued = Host::new();
        let archive = export(&mut store_on(&file));
        transfer::import(&mut rescued.store(), archive.as_bytes()).unwrap();
        for (index, game) in games.iter().enumerate().filter(|&(index, _)| index != its_game) {
            assert!(rescued.stored().contains(game), "game {index}, without {line}");
        }
    }
}
