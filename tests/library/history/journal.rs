//! The static site's storage. The shared suite covers the rest.

use blackjack::history::import;
use blackjack::history::lookup;
use blackjack::history::storage::Filter;
use blackjack::history::storage::journal::{Journal, JournalFile, MemoryFile};
use blackjack::history::{GameKey, GameKind, GameStore, Storage};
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
    import::import(&mut imported.store(), &include_bytes!("../../fixtures/archive-1.json")[..]).unwrap();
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
        play_one_move(&mut store_on(&file), GameKind::Solitaire, 2);
        let mut games = games_in(&mut Journal::new(file)).unwrap();
        games.sort_by_key(|game| game.0.deal.number());
        let moves: Vec<_> = games.iter().map(|game| game.1.moves.as_str()).collect();
        let expected: &[_] = match bytes[..length].iter().filter(|&&byte| byte == b'\n').count() {
            0 | 1 => &["1"],
            _ => &["1", "1"],
        };
        assert_eq!(moves, expected, "cut at {length}");
    }
}

#[test]
fn a_file_that_was_replaced_by_a_longer_one_is_read_afresh() {
    let mut file = MemoryFile::default();
    play_one_move(&mut store_on(&file), GameKind::Solitaire, 77);
    let mut journal = Journal::new(file.clone());
    assert_eq!(games_in(&mut journal).unwrap().len(), 1);
    file.write_from(0, VERSION_1).unwrap();
    assert_eq!(games_in(&mut journal), games_in(&mut Journal::new(file)));
}

#[test]
fn version_3_opens_whole() {
    let file = file_of(include_bytes!("../../fixtures/journal-3.jsonl"));
    let mut store = store_on(&file);
    assert_eq!(export(&mut store), include_str!("../../fixtures/archive-1-with-practice.json"));
    assert_eq!(store.take_repair(), None);
    assert_eq!(finish_solitaire(&mut store, 1).key, GameKey::Id(7), "game 6 has been deleted");
}

#[test]
fn version_4_opens_whole() {
    let mut store = store_on(&file_of(include_bytes!("../../fixtures/journal-4.jsonl")));
    assert_eq!(export(&mut store), include_str!("../../fixtures/archive-1-with-challenges.json"));
}

#[test]
fn a_newer_file_is_left_untouched() {
    let text = str::from_utf8(VERSION_1).unwrap();
    let newer_header = "{\"format\":\"blackjack-journal\",\"version\":9}\n";
    for contents in [text.replacen("\"version\":1", "\"version\":9", 1), format!("{text}{newer_header}")] {
        let mut file = file_of(contents.as_bytes());
        let mut store = store_on(&file);
        assert!(!play_one_move(&mut store, GameKind::Solitaire, 1).saved);
        assert!(store.storage_error().unwrap().to_string().contains("format version 9, so update"));
        assert_eq!(file.read_from(0).unwrap(), contents.as_bytes());
        assert!(games_in(&mut Journal::new(file)).is_err());
    }
}

#[test]
fn damage_is_told_once_and_stays_in_the_file_while_saving_goes_on() {
    let text = str::from_utf8(VERSION_1).unwrap();
    for (contents, readable) in [
        ("shopping list\n".into(), 0),
        (text.replacen("format", "\0\0", 1), 6),
        (text.replacen('\n', "\n\0\0\n", 1), 6),
        (format!("{text}[{{\"id\":1}}]\n"), 6),
        (format!("{}\0", text.trim_end()), 6),
    ] {
        let mut file = file_of(contents.as_bytes());
        let mut store = store_on(&file);
        store.save_or_check_writable();
        assert!(store.take_repair().unwrap().message.contains("were damaged"));
        assert!(finish_solitaire(&mut store, 1).saved);
        assert_eq!(store.take_repair(), None);
        assert!(file.read_from(0).unwrap().starts_with(contents.as_bytes()));

        let mut next_visit = Journal::new(file);
        assert_eq!(games_in(&mut next_visit).unwrap().len(), readable + 1);
        assert_eq!(next_visit.take_repair(), None);
    }
}

#[test]
fn a_damaged_byte_anywhere_costs_at_most_one_game() {
    let mut whole = MemoryFile::default();
    let mut store = store_on(&whole);
    // An import is one line with many games, and a game that is played has many lines.
    import::import(&mut store, &include_bytes!("../../fixtures/archive-1.json")[..]).unwrap();
    for deal in [1, 2] {
        let game = begin(&mut store, GameKind::Solitaire, deal);
        play(&mut store, &game, "1 2 3");
    }
    let games = games_in(&mut Journal::new(whole.clone())).unwrap();
    let bytes = whole.read_from(0).unwrap();
    for index in (0..bytes.len()).step_by(5) {
        let mut damaged = bytes.clone();
        damaged[index] = 0;
        let rescued = Host::new();
        let archive = export(&mut store_on(&file_of(&damaged)));
        assert_eq!(import::import(&mut rescued.store(), archive.as_bytes()).unwrap().left_out, 0, "byte {index}");
        let rescued = rescued.stored();
        assert!(games.iter().filter(|game| !rescued.contains(game)).count() <= 1, "byte {index}");
    }
}

#[test]
fn deleting_everything_leaves_no_game_in_the_file() {
    let mut file = file_of(VERSION_2);
    let mut other_tab = Journal::new(file.clone());
    assert_eq!(games_in(&mut other_tab).unwrap().len(), 6);
    store_on(&file).delete_everything().unwrap();
    assert!(file.read_from(0).unwrap().len() < 100);
    assert_eq!(games_in(&mut other_tab).unwrap(), []);
    assert_eq!(finish_solitaire(&mut store_on(&file), 1).key, GameKey::Id(7));
}
