//! The database file, and all that can be wrong with it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Write};

use rusqlite::Connection;
use rusqlite::config::DbConfig;
#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};

use crate::server::Server;
use crate::support::{ARCHIVE, Run, SPOTS_IN_ORDER, User, VERSION_1_DATABASE, run_command, wait_until, words};

/// Where SQLite's file header has the version of our schema.
const USER_VERSION_OFFSET: usize = 60;

impl User {
    /// The name and contents of every file in the user's data folder, apart from the server's key.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let files = fs::read_dir(self.folder()).unwrap().map(Result::unwrap);
        let files = files.filter(|file| file.file_name() != "web-key");
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect()
    }

    /// The games in a copy of the database file alone.
    fn games_in_a_copy(&self) -> Vec<serde_json::Value> {
        Self::with_database(&fs::read(self.database()).unwrap()).history()
    }

    /// Runs `sql` like release 1.1 just before a crash, so that the change stays in the write-ahead log.
    pub fn crash_after(&self, sql: &str) {
        let connection = Connection::open(self.database()).unwrap();
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
        connection.execute_batch(sql).unwrap();
    }

    /// Stops other programs from writing to the database, until the returned connection is dropped.
    fn lock_database(&self) -> Connection {
        let connection = Connection::open(self.database()).unwrap();
        connection.execute_batch("BEGIN IMMEDIATE").unwrap();
        connection
    }
}

/// The version 1 database, with `patch` written over the bytes at `offset`.
fn patched_database(offset: usize, patch: &[u8]) -> Vec<u8> {
    let mut bytes = VERSION_1_DATABASE.to_vec();
    bytes[offset..][..patch.len()].copy_from_slice(patch);
    bytes
}

/// Asserts that a game was played to its end, with one line of warning that names the database and the `cause`.
#[track_caller]
fn assert_played_with_one_warning(run: Run, cause: &str) {
    assert_eq!(run.status, Some(0), "{run:?}");
    assert!(run.out.ends_with("Game over.\n"), "{run:?}");
    assert_eq!(run.err.lines().count(), 1, "{}", run.err);
    assert!(run.err.contains("games.db"), "{}", run.err);
    assert!(run.err.contains(cause), "{}", run.err);
}

/// Asserts that a game was played to its end, and that the program then failed and named the `cause`.
#[track_caller]
fn assert_played_but_lost(run: Run, cause: &str) {
    let run = run.fails(1, "error: 1 game could not be saved: ");
    assert!(run.out.ends_with("Game over.\n"), "{run:?}");
    assert!(run.err.lines().last().unwrap().contains(cause), "{run:?}");
}

/// Asserts that the commands and the server all report `cause` and leave the user's files as they are, while games
/// can still be played.
#[track_caller]
fn assert_refused_and_untouched(user: &User, cause: &str) {
    let files_before = user.files();
    assert_played_with_one_warning(user.run(&["solitaire"], SPOTS_IN_ORDER), cause);
    for command in ["history", "scores", "review", "export --all", "import -"] {
        user.run(&words(command), ARCHIVE).fails(1, cause);
    }
    let server = Server::start(user);
    server.play_solitaire(1, 16);
    for address in ["/", "/history", "/games/1"] {
        assert!(server.send(&format!("GET {address}"), "").contains(cause), "{address}");
    }
    drop(server);
    // The only new file is the rescue file that holds the terminal's game.
    let rescue_files: Vec<_> = user.files().into_keys().filter(|name| name.starts_with("unsaved-")).collect();
    assert_eq!(rescue_files.len(), 1, "{cause}: {:?}", user.files().keys());
    fs::remove_file(user.folder().join(&rescue_files[0])).unwrap();
    assert!(user.files() == files_before, "{cause}: {:?}", user.files().keys());
}

#[test]
fn a_newer_or_foreign_database_is_left_untouched() {
    let newer = User::with_database(&patched_database(USER_VERSION_OFFSET, &99u32.to_be_bytes()));
    assert_refused_and_untouched(&newer, "newer version");
    let foreign = User::new();
    foreign.make_foreign_database();
    assert_refused_and_untouched(&foreign, "another program");
}

#[test]
fn the_log_of_a_newer_database_is_left_untouched() {
    let newer = User::with_database(VERSION_1_DATABASE);
    newer.crash_after("PRAGMA user_version = 99");
    assert_eq!(newer.files().len(), 3);
    assert_refused_and_untouched(&newer, "newer version");
    fs::remove_file(newer.folder().join("games.db-shm")).unwrap();
    assert_refused_and_untouched(&newer, "newer version");
}

#[test]
fn a_log_whose_database_is_missing_is_set_aside() {
    let user = User::with_database(VERSION_1_DATABASE);
    user.crash_after("UPDATE games SET coached = 1");
    let log = user.files()["games.db-wal"].clone();
    fs::remove_file(user.database()).unwrap();
    user.run(&["solitaire"], SPOTS_IN_ORDER).ok();
    assert!(user.files().into_values().any(|bytes| bytes == log));
}

#[test]
fn games_that_a_crash_left_in_the_log_are_found() {
    let user = User::with_database(VERSION_1_DATABASE);
    user.crash_after("UPDATE games SET helped = 1");
    assert!(user.history().iter().all(|game| game["helped"] == true));
    assert_eq!(user.games_in_a_copy(), user.history());
    assert_eq!(user.files().len(), 1);
}

#[test]
fn the_database_file_alone_holds_each_move_as_soon_as_it_is_made() {
    let user = User::new();
    let server = Server::start(&user);
    for games in 1..=3 {
        server.play_solitaire(games, 1);
        assert_eq!(user.games_in_a_copy().len(), games as usize);
    }
}

#[cfg(unix)]
#[test]
fn the_database_file_alone_holds_every_move_after_an_interrupt() {
    for signal in [Signal::INT, Signal::TERM] {
        let user = User::new();
        let mut server = Server::start(&user);
        let mut terminal = user.start_solitaire("solitaire --deal 2", "1 2 3", 4);
        server.play_solitaire(1, 5);
        // `wait` would close the game's input, which also ends a game, so the input is kept open here.
        let _input = terminal.stdin.take();
        for child in [&mut terminal, &mut server.child] {
            kill_process(Pid::from_child(child), signal).unwrap();
            child.wait().unwrap();
        }
        assert_eq!(user.files().into_keys().collect::<Vec<_>>(), ["games.db"]);
        let moves = ["1", "2"].map(|id| user.run(&["export", id], "").json()["moves"].as_array().unwrap().len());
        assert_eq!(moves, [3, 5]);
    }
}

#[test]
fn the_server_saves_by_itself_once_a_lock_is_gone() {
    let user = User::new();
    let server = Server::start(&user);
    server.play_solitaire(1, 1);
    let lock = user.lock_database();
    server.send("POST /games/1/hint", "at=1");
    server.play_solitaire(2, 16);
    let page = server.send("GET /history", "");
    assert!(page.contains("locked by another program. Waiting in memory until they can be: 2 games"), "{page}");
    drop(lock);
    wait_until(|| user.history().len() == 2);
    let history = user.history();
    assert_eq!(history[0]["finished"], true);
    assert_eq!(history[1]["helped"], true);
    assert!(!server.send("GET /", "").contains("not being saved"));
}

#[test]
fn games_are_saved_once_a_foreign_database_has_been_moved_away() {
    let user = User::new();
    user.make_foreign_database();
    let server = Server::start(&user);
    server.play_solitaire(1, 16);
    user.run(&words("solitaire --deal 2"), SPOTS_IN_ORDER);
    fs::remove_file(user.database()).unwrap();
    wait_until(|| user.history().len() == 2);
}

#[cfg(unix)]
#[test]
fn a_game_in_play_is_saved_again_after_its_database_is_moved_away() {
    let user = User::new();
    let elsewhere = User::new();
    let server = Server::start(&user);
    server.play_solitaire(1, 16);
    server.play_solitaire(2, 3);
    fs::rename(user.database(), elsewhere.database()).unwrap();
    assert_eq!(crate::server::location(&server.send("POST /games/2/move", "at=3&move=9")), "/games/1");
    assert_eq!(user.export()["moves"], serde_json::json!([1, 2, 3, 9]));
    assert_eq!(elsewhere.history().len(), 2);
    assert_eq!(elsewhere.export()["moves"], serde_json::json!([1, 2, 3]));
}

#[test]
fn a_terminal_waits_for_a_lock_before_it_ends() {
    let user = User::new();
    let mut game = user.start_solitaire("solitaire --deal 1", "", 1);
    let lock = user.lock_database();
    writeln!(game.stdin.take().unwrap(), "{SPOTS_IN_ORDER}").unwrap();
    let mut messages = BufReader::new(game.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.any(|message| message.starts_with("Waiting up to 10 seconds")));
    drop(lock);
    assert_eq!(messages.collect::<Vec<_>>(), ["Saving works again, and every move has been saved."]);
    assert!(game.wait().unwrap().success());
    assert_eq!(user.games_in_a_copy()[0]["finished"], true);
}

#[cfg(unix)]
#[test]
fn games_still_locked_out_at_the_end_are_imported_by_the_next_run() {
    let user = User::new();
    let mut server = Server::start(&user);
    server.play_solitaire(1, 0);
    let lock = user.lock_database();
    server.play_solitaire(1, 16);
    server.play_solitaire(2, 3);
    kill_process(Pid::from_child(&server.child), Signal::TERM).unwrap();
    server.child.wait().unwrap();
    drop(lock);
    assert_eq!(user.history().iter().map(|game| game["finished"] == true).collect::<Vec<_>>(), [false, true]);
    assert_eq!(user.files().len(), 1);
}

#[test]
fn a_game_is_lost_with_an_error_if_its_folder_cannot_be_made() {
    let user = User::new();
    fs::write(user.folder().join("file"), "").unwrap();
    let mut command = user.command(&["solitaire"]);
    command.env("BLACKJACK_DATA_DIR", user.folder().join("file/folder"));
    assert_played_but_lost(run_command(command, SPOTS_IN_ORDER), "cannot use");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_loses_nothing_that_it_can_hold() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), SPOTS_IN_ORDER).ok();
    let play = |limit| run_command(user.command_with_ulimit(limit, &["solitaire"]), SPOTS_IN_ORDER);
    // There is room only for a rescue file.
    assert_played_with_one_warning(play("-f 1"), "cannot write");
    assert_eq!(user.history().iter().map(|game| game["finished"] == true).collect::<Vec<_>>(), [true; 2]);
    // There is no room at all.
    assert_played_but_lost(play("-f 0"), "cannot write");
    let practice = user.command_with_ulimit("-f 0", &words("practice --json"));
    run_command(practice, "hint\n1\n2\n3\n17").fails(1, "your practice could not be saved");
    assert_eq!(user.history().len(), 2);
}

#[cfg(unix)]
mod read_only {
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;

    use super::*;
    use crate::restricted::RestrictedUser;

    impl RestrictedUser {
        /// The output of four commands that only look at past games.
        fn look_at_past_games(&self) -> [String; 4] {
            let history = self.run("history --json", "").ok();
            // `scores` has only a moment for its reviews, which may be too little on a busy computer.
            let mut scores = String::new();
            wait_until(|| {
                scores = self.run("scores", "").ok();
                !scores.contains("Not reviewed yet")
            });
            [history, scores, self.run("export --all", "").ok(), self.run("review 2", "").ok()]
        }
    }

    fn chmod(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn past_games_can_be_looked_at_in_a_read_only_folder_in_any_version() {
        let account = RestrictedUser::with_version_1_database();
        // The first pass sees the old version, and ends by migrating it. The second pass sees the new version.
        for _ in 0..2 {
            chmod(account.user.folder(), 0o555);
            let files = account.user.files();
            let seen = account.look_at_past_games();
            assert_played_but_lost(account.run("solitaire", SPOTS_IN_ORDER), "read-only");
            assert!(account.user.files() == files);
            chmod(account.user.folder(), 0o755);
            assert_eq!(account.look_at_past_games(), seen);
        }
        account.run("solitaire", "1 quit").ok();
        chmod(account.user.folder(), 0o555);
        let review = account.run("review", "");
        chmod(account.user.folder(), 0o755);
        assert_eq!(review.status, Some(0), "{review:?}");
        assert!(review.err.contains("could not be marked as helped"), "{review:?}");
    }

    #[test]
    fn the_games_of_a_damaged_file_in_a_read_only_folder_can_be_exported() {
        let account = RestrictedUser::with_version_1_database();
        let archive = account.run("export --all", "").ok();
        account.user.zero_root_page("games_by_time");
        chmod(account.user.folder(), 0o555);
        let export = account.run("export --all", "");
        chmod(account.user.folder(), 0o755);
        assert_eq!(export.out, archive);
        assert!(export.err.contains("the file could not be replaced"), "{export:?}");
    }

    #[test]
    fn a_file_that_was_read_only_for_a_while_is_saved_to_again() {
        let account = RestrictedUser::with_version_1_database();
        chmod(&account.user.database(), 0o444);
        account.run("history", "").ok();
        assert_eq!(account.user.files().len(), 1);
        chmod(&account.user.database(), 0o644);
        account.run("solitaire", SPOTS_IN_ORDER).ok();
        assert_eq!(account.user.history().len(), 4);
    }
}
