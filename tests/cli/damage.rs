//! Damage to the database costs only what is damaged.

use std::collections::BTreeSet;
use std::fs;

use blackjack::cards::{DealNumber, Dice};
use blackjack::solitaire::{Game, Spot};
use rayon::prelude::*;
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::pages::{PAGE_SIZE, games_by_page, page_mut, root_page};
use crate::server::Server;
use crate::support::{ARCHIVE, Run, SPOTS_IN_ORDER, User, VERSION_1_DATABASE, words};

impl User {
    /// A user who has imported the five games of [`ARCHIVE`].
    pub fn with_five_games() -> Self {
        let user = Self::new();
        user.run(&words("import -"), ARCHIVE).ok();
        user
    }

    pub fn run_sql(&self, sql: &str) {
        Connection::open(self.database()).unwrap().execute_batch(sql).unwrap();
    }

    /// Overwrites the top page of this table or index with zeros.
    pub fn zero_root_page(&self, name: &str) {
        let page = root_page(&self.database(), name);
        let mut bytes = fs::read(self.database()).unwrap();
        page_mut(&mut bytes, page).fill(0);
        fs::write(self.database(), bytes).unwrap();
    }

    /// The contents of the damaged files that have been kept.
    fn kept_files(&self) -> Vec<Vec<u8>> {
        self.files().into_iter().filter(|(name, _)| name.contains(".damaged-")).map(|(_, bytes)| bytes).collect()
    }
}

/// Asserts that a command worked, and said one line about the damage, with `news` in it. Returns its output.
#[track_caller]
fn assert_one_warning(run: Run, news: &str) -> String {
    assert_eq!(run.status, Some(0), "{run:?}");
    assert_eq!(run.err.lines().count(), 1, "{}", run.err);
    assert!(run.err.contains(news), "{}", run.err);
    run.out
}

/// An archive with a finished game of solitaire on each deal from 1 to `games`.
fn large_archive(games: u32) -> String {
    let spots: Vec<_> = Spot::grid().collect();
    let record = |deal: u32| {
        let mut game = Game::from(DealNumber::from(deal));
        for &spot in &spots {
            game.apply(spot).unwrap();
        }
        json!({
            "format": "blackjack-record", "version": 1, "game": "solitaire", "deal": deal, "helped": false,
            "finished": true, "score": game.board().score(), "moves": spots, "cards": game.dealt(),
            "started": jiff::Timestamp::from_second(1_700_000_000 + i64::from(deal)).unwrap(),
        })
    };
    json!({ "format": "blackjack-archive", "version": 1, "games": Vec::from_iter((1..=games).map(record)) }).to_string()
}

#[test]
fn damage_to_any_one_page_costs_only_the_games_on_it_or_behind_it() {
    let user = User::new();
    user.run(&words("import -"), large_archive(150)).ok();
    // Games that are played have a row for each move, and so lie across the borders of pages.
    user.run(&words("table --deal 1 --bots LR"), format!("{}no", "1 hold yes ".repeat(60) + "1 hold ")).ok();
    user.run(&words("solitaire --deal 999"), SPOTS_IN_ORDER).ok();
    // The games are exported in the order in which they began, which here is the order of their IDs.
    let games = user.run(&words("export --all"), "").json()["games"].as_array().unwrap().clone();
    let file = fs::read(user.database()).unwrap();
    let games_by_page = games_by_page(&user.database());
    assert!(games_by_page.values().filter(|games| games.len() < 100).count() >= 8, "the games must fill many pages");

    // Every game is behind the first page, which lists the tables.
    (2..=file.len() / PAGE_SIZE).into_par_iter().for_each(|number| {
        let mut dice = Dice::from_seed(number as u64);
        let mut bytes = file.clone();
        match dice.between(0..=1) {
            0 => page_mut(&mut bytes, number).fill(0),
            _ => page_mut(&mut bytes, number).fill_with(|| dice.between(0..=255) as u8),
        }
        let user = User::with_database(&bytes);
        let archive = assert_one_warning(user.run(&words("export --all"), ""), "was damaged");
        let rescued = serde_json::from_str::<Value>(&archive).unwrap()["games"].as_array().unwrap().clone();
        let lost: BTreeSet<_> =
            (1..).zip(&games).filter(|(_, game)| !rescued.contains(game)).map(|(id, _)| id).collect();
        assert_eq!(lost, games_by_page.get(&number).cloned().unwrap_or_default(), "page {number}");
        assert!(user.kept_files() == [bytes], "page {number}");
        // A game that has lost only its later moves is made whole again by the backup.
        user.run(
            &words("import -"),
            json!({ "format": "blackjack-archive", "version": 1, "games": games }).to_string(),
        )
        .ok();
        assert_eq!(user.history().len(), games.len(), "page {number}");
    });
}

#[test]
fn after_damage_to_an_index_every_game_is_listed_and_play_is_saved() {
    let user = User::with_five_games();
    let games = user.history();
    user.zero_root_page("games_by_deal");
    assert_one_warning(user.run(&words("solitaire --deal 8"), SPOTS_IN_ORDER), "every game was recovered");
    let listed = user.history();
    assert_eq!(listed.len(), 6);
    assert!(games.iter().all(|game| listed.contains(game)));
}

#[test]
fn a_bad_row_gets_one_line_and_hides_no_other_game() {
    let damaged_user = || {
        let user = User::with_five_games();
        user.run_sql("UPDATE games SET bots = 'x' WHERE id = 2");
        user
    };
    for (command, expected) in [("history", "solitaire"), ("scores", "over 1 game"), ("review --all", "Reviewed 2")] {
        let user = damaged_user();
        let damaged_file = fs::read(user.database()).unwrap();
        let output =
            assert_one_warning(user.run(&words(command), ""), "4 games could be fully recovered, but game 2 could not");
        assert!(output.contains(expected), "{output}");
        assert_eq!(user.history().len(), 4);
        assert!(user.kept_files() == [damaged_file]);
    }
    let user = damaged_user();
    let page = Server::start(&user).send("GET /history", "");
    assert!(page.contains("recovered, but game 2 could not"), "{page}");
    assert!(page.contains("Export all games"));
    assert_eq!(page.matches(">Delete</a>").count(), 4);
}

#[test]
fn a_file_that_cannot_be_read_at_all_is_kept_and_play_is_saved() {
    for bytes in [b"not a database".to_vec(), VERSION_1_DATABASE[..100].to_vec()] {
        let user = User::with_database(&bytes);
        assert_one_warning(user.run(&["solitaire"], SPOTS_IN_ORDER), "no game could be fully recovered");
        assert_eq!(user.history().len(), 1);
        assert_eq!(user.kept_files(), [bytes]);
    }
}

#[test]
fn the_games_of_an_old_version_are_rescued_too() {
    let games = User::with_database(VERSION_1_DATABASE).history();
    let cut_short = VERSION_1_DATABASE[..VERSION_1_DATABASE.len() - PAGE_SIZE - 10].to_vec();
    let with_wrong_version = User::with_database(VERSION_1_DATABASE);
    with_wrong_version.run_sql("PRAGMA user_version = 2");
    for user in [User::with_database(&cut_short), with_wrong_version] {
        assert_one_warning(user.run(&["history"], ""), "every game was recovered");
        assert_eq!(user.history(), games);
    }
}

#[test]
fn a_file_too_large_to_check_at_the_start_is_rescued_when_a_query_meets_the_damage() {
    for command in ["history", "solitaire --deal 8"] {
        let user = User::with_five_games();
        user.run_sql("CREATE TABLE padding AS SELECT zeroblob(3000000)");
        user.zero_root_page("games_by_time");
        assert_one_warning(user.run(&words(command), "1 quit"), "every game was recovered");
        assert_eq!(user.history().len(), if command == "history" { 5 } else { 6 });
    }
}

#[test]
fn programs_that_meet_the_same_damage_rescue_it_once_and_lose_no_new_game() {
    let user = User::with_five_games();
    user.zero_root_page("games_by_deal");
    std::thread::scope(|scope| {
        for deal in 10..16 {
            let user = &user;
            scope.spawn(move || user.run(&["solitaire", "--deal", &deal.to_string()], SPOTS_IN_ORDER));
        }
    });
    assert_eq!(user.history().iter().filter(|game| game["finished"] == true).count(), 3 + 6);
    assert_eq!(user.kept_files().len(), 1);
}

#[test]
fn a_backup_repairs_a_game_that_fails_its_replay_or_has_a_wrong_summary() {
    for damage in
        ["steps SET moves = '0' WHERE game", "steps SET cards = 'XX' WHERE game", "games SET score = 99 WHERE id"]
    {
        let user = User::with_five_games();
        user.run_sql(&format!("UPDATE {damage} = 1"));
        let news = user.run(&words("import -"), ARCHIVE).ok();
        assert_eq!(news, "Imported 0 new games. Brought up to date: 1 game. Already here: 4 games.\n", "{damage}");
        assert_eq!(user.run(&words("export --all"), "").ok(), ARCHIVE);
    }
}

#[test]
fn the_site_says_which_games_an_export_left_out() {
    let user = User::with_five_games();
    user.run_sql("UPDATE steps SET cards = 'XX' WHERE game = 1");
    let server = Server::start(&user);
    server.send("GET /export", "");
    assert!(server.send("GET /history", "").contains("left out 1 damaged game. The first damaged game has ID 1"));
}

#[test]
fn a_changed_byte_in_the_header_is_damage_and_locks_nobody_out() {
    let file = fs::read(User::with_five_games().database()).unwrap();
    // These are the offsets of the schema's version and of the application's ID.
    for offset in [60, 68] {
        let mut bytes = file.clone();
        bytes[offset] ^= 1;
        let user = User::with_database(&bytes);
        assert_eq!(assert_one_warning(user.run(&words("export --all"), ""), "every game was recovered"), ARCHIVE);
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_never_claims_more_than_was_rescued() {
    let file = fs::read(User::with_five_games().database()).unwrap();
    for length in [4096, 4500, 5000, 6000, 8192, 9000, 12288] {
        let user = User::with_database(&file[..length]);
        let warning = user.run(&["history"], "").err;
        assert_eq!(warning.contains("every game was recovered"), user.history().len() == 5, "{length}: {warning}");
    }
}

#[test]
fn no_move_is_lost_while_another_program_rescues_the_file() {
    let user = User::new();
    user.run(&words("import -"), large_archive(1500)).ok();
    user.run_sql("CREATE TABLE padding AS SELECT zeroblob(3000000); UPDATE games SET bots = 'x' WHERE id = 2");
    std::thread::scope(|scope| {
        scope.spawn(|| assert_one_warning(user.run(&words("export --all"), ""), "recovered, but game 2 could not"));
        user.run(&words("table --deal 1 --bots LR"), "1 hold yes ".repeat(299) + "1 hold no").ok();
    });
    let games = user.history();
    assert_eq!(games[0]["rounds"], 300);
    assert_eq!(games.len(), 1500);
}
