//! A backup always works: a copy of the database file, and the file of `export --output`.

use std::fs;

use rusqlite::Connection;

use crate::server::Server;
use crate::support::{ARCHIVE, SPOTS_IN_ORDER, User, VERSION_1_DATABASE, words};

impl User {
    /// A user with a copy of this user's files as a crash in the middle of a write would leave them. The write has
    /// already changed the database file, and only the journal can undo that.
    fn crashed_in_a_write(&self) -> Self {
        let connection = Connection::open(self.database()).unwrap();
        // With a tiny cache, SQLite has to write pages to the file before the commit.
        let write =
            "PRAGMA cache_size = 1; BEGIN; UPDATE games SET deal = 77; CREATE TABLE t AS SELECT zeroblob(200000)";
        let before = fs::read(self.database()).unwrap();
        connection.execute_batch(write).unwrap();
        let crashed = Self::new();
        for (name, bytes) in self.files() {
            fs::write(crashed.folder().join(name), bytes).unwrap();
        }
        assert!(crashed.files()["games.db"] != before);
        crashed
    }
}

#[test]
fn a_write_that_a_crash_cut_short_is_undone() {
    let user = User::with_five_games();
    assert_eq!(user.crashed_in_a_write().run(&words("export --all"), "").ok(), ARCHIVE);
}

#[test]
fn a_backup_that_is_copied_back_after_a_crash_opens_whole() {
    let user = User::with_five_games();
    let backup = fs::read(user.database()).unwrap();
    user.run(&words("solitaire --deal 8"), SPOTS_IN_ORDER).ok();
    let crashed = user.crashed_in_a_write();
    fs::write(crashed.database(), backup).unwrap();
    assert_eq!(crashed.run(&words("export --all"), "").ok(), ARCHIVE);
    assert_eq!(crashed.files().len(), 1);
}

#[test]
fn a_backup_that_is_copied_back_after_a_kill_at_any_moment_opens_whole() {
    let user = User::with_five_games();
    let backup = fs::read(user.database()).unwrap();
    for moves_seen in 1..12 {
        // The game runs on ahead of its output, so the kill usually lands in a write.
        let mut game = user.start_solitaire("solitaire", SPOTS_IN_ORDER, moves_seen);
        game.kill().unwrap();
        game.wait().unwrap();
        fs::write(user.database(), &backup).unwrap();
        assert_eq!(user.run(&words("export --all"), "").ok(), ARCHIVE);
    }
}

#[test]
fn a_backup_opens_whole_beside_the_log_that_an_old_release_left() {
    let games = User::with_database(VERSION_1_DATABASE).history();
    let user = User::with_database(VERSION_1_DATABASE);
    user.run_sql(
        "WITH RECURSIVE copies(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies WHERE n < 500)
         INSERT INTO games (deal, deck, started, played, daily, repeated) SELECT n, '', n, n, 0, 0 FROM copies",
    );
    user.crash_after("INSERT INTO games (deal, deck, started, played, daily, repeated) VALUES (1, '', 1, 1, 0, 0)");
    fs::write(user.database(), VERSION_1_DATABASE).unwrap();
    assert_eq!(user.history(), games);
}

#[test]
fn a_backup_can_be_copied_back_in_the_middle_of_a_game() {
    let user = User::with_five_games();
    let backup = fs::read(user.database()).unwrap();
    let server = Server::start(&user);
    server.play_solitaire(8, 3);
    fs::write(user.database(), backup).unwrap();
    server.send("POST /games/6/move", "at=3&move=9");
    assert_eq!(user.history().len(), 6);
    assert_eq!(user.run(&words("export 6"), "").json()["moves"], serde_json::json!([1, 2, 3, 9]));
}

/// A write-ahead log needs memory that programs share, which a network folder cannot give.
#[test]
fn no_file_uses_a_write_ahead_log_after_its_first_use() {
    for user in [User::with_five_games(), User::with_database(VERSION_1_DATABASE)] {
        user.history();
        let connection = Connection::open(user.database()).unwrap();
        assert_eq!(connection.query_row("PRAGMA journal_mode", [], |row| row.get::<_, String>(0)).unwrap(), "delete");
    }
}

#[test]
fn output_replaces_a_file_only_with_a_whole_archive() {
    let elsewhere = User::new();
    let path = elsewhere.folder().join("games.json");
    let export = |user: &User| user.run(&["export", "--all", "--output", path.to_str().unwrap()], "");
    fs::write(&path, "older").unwrap();
    assert_eq!(export(&User::with_five_games()).ok(), "");
    assert_eq!(fs::read_to_string(&path).unwrap(), ARCHIVE);

    let newer = User::with_five_games();
    newer.run_sql("PRAGMA user_version = 99");
    export(&newer).fails(1, "games.json is unchanged");
    assert_eq!(elsewhere.files().len(), 1);
    // The first damage is rescued, and the second is found only by a replay.
    for damage in ["bots = 'x'", "deal = 8"] {
        let damaged = User::with_five_games();
        damaged.run_sql(&format!("UPDATE games SET {damage} WHERE id = 2"));
        // The second try finds the rescue done.
        for _ in 0..2 {
            export(&damaged).fails(1, "games.json is unchanged, and the export is in");
        }
    }
    export(&User::new()).fails(1, "games that the new export does not have");
    User::with_five_games().run(&["export", "--output", path.to_str().unwrap()], "").fails(1, "add --all");
    assert_eq!(fs::read_to_string(&path).unwrap(), ARCHIVE);
    let partial = fs::read(elsewhere.folder().join("games.new-2.json")).unwrap();
    assert_eq!(User::new().run(&words("import -"), partial).ok(), "Imported 4 new games.\n");

    let played_on = User::with_five_games();
    played_on.run(&words("solitaire --deal 8"), "1 quit").ok();
    export(&played_on).ok();
    assert_eq!(User::new().run(&words("import -"), fs::read(&path).unwrap()).ok(), "Imported 6 new games.\n");
}

#[test]
fn output_takes_one_game_too_and_never_the_place_of_the_database() {
    let user = User::with_five_games();
    let path = user.folder().join("game.json");
    user.run(&["export", "2", "--output", path.to_str().unwrap()], "").ok();
    assert_eq!(fs::read_to_string(path).unwrap(), user.run(&words("export 2"), "").ok());
    user.run(&["export", "--output", user.database().to_str().unwrap()], "").fails(1, "where your games are saved");
    user.run(&words("export --output no/such/folder.json"), "").fails(1, "folder.json: its folder does not exist");
    assert_eq!(user.history().len(), 5);
}
