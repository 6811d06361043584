//! The database file, and all that can be wrong with it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;

use rusqlite::Connection;
use rusqlite::config::DbConfig;

use crate::server::{ANY_PORT, Server, location};
use crate::support::{IN_ORDER, Run, User, eventually, words};

const VERSION_1: &[u8] = include_bytes!("../fixtures/version-1.db");

impl User {
    pub fn with_database(bytes: &[u8]) -> Self {
        let user = Self::new();
        fs::write(user.database(), bytes).unwrap();
        user
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let files = fs::read_dir(self.folder()).unwrap().map(Result::unwrap);
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect()
    }

    /// The games in a copy of the one file.
    fn games_in_a_copy(&self) -> Vec<serde_json::Value> {
        Self::with_database(&fs::read(self.database()).unwrap()).history()
    }

    /// Runs `sql` as a program that then crashes, and so leaves it in the log.
    fn crash_after(&self, sql: &str) {
        let connection = Connection::open(self.database()).unwrap();
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
        connection.execute_batch(sql).unwrap();
    }

    fn lock(&self) -> Connection {
        let connection = Connection::open(self.database()).unwrap();
        connection.execute_batch("BEGIN IMMEDIATE").unwrap();
        connection
    }
}

impl Server {
    /// Starts solitaire, and places this many cards.
    fn play(&self, deal: u32, cards: usize) {
        let game = location(&self.send("POST /games", &format!("deal={deal}"))).to_owned();
        for at in 0..cards {
            location(&self.send(&format!("POST {game}/move"), &format!("at={at}&move={}", at + 1)));
        }
    }
}

#[track_caller]
fn assert_played_with_one_warning(run: Run, cause: &str) {
    assert!(run.status == Some(0) && run.out.ends_with("Game over.\n"), "{run:?}");
    assert!(run.err.lines().count() == 1 && run.err.contains("games.db") && run.err.contains(cause), "{}", run.err);
}

#[track_caller]
fn assert_refused_and_untouched(user: &User, cause: &str) {
    let before = user.files();
    assert_played_with_one_warning(user.run(&["solitaire"], IN_ORDER), cause);
    for command in ["history", "scores", "review", "export --all", "import -"] {
        user.run(&words(command), crate::transfer::ARCHIVE).fails(1, cause);
    }
    let server = Server::start(user, ANY_PORT);
    server.play(1, 16);
    for address in ["/", "/history", "/games/1"] {
        assert!(server.send(&format!("GET {address}"), "").contains(cause), "{address}");
    }
    drop(server);
    // The terminal's game has been set aside.
    let (aside, after): (BTreeMap<_, _>, _) = user.files().into_iter().partition(|file| file.0.starts_with("unsaved-"));
    assert!(after == before && aside.len() == 1, "{cause}: {:?}", user.files().keys());
    aside.keys().for_each(|name| fs::remove_file(user.folder().join(name)).unwrap());
}

#[test]
fn a_database_that_cannot_be_used_is_left_untouched() {
    let patched = |at: usize, bytes: &[u8]| [&VERSION_1[..at], bytes, &VERSION_1[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (b"not a database".to_vec(), "damaged"),
        (b"?".to_vec(), "damaged"),
        (VERSION_1[..10_000].to_vec(), "damaged"),
        (patched(VERSION_1.len() - 4096, &[0xff; 100]), "damaged"),
        (patched(60, &2u32.to_be_bytes()), "damaged"),
        (patched(60, &99u32.to_be_bytes()), "newer version"),
        (patched(68, b"else"), "another program"),
    ] {
        assert_refused_and_untouched(&User::with_database(&bytes), cause);
    }
}

#[test]
fn so_is_its_log() {
    let newer = User::with_database(VERSION_1);
    newer.crash_after("PRAGMA user_version = 99");
    assert_eq!(newer.files().len(), 3);
    assert_refused_and_untouched(&newer, "newer version");
    fs::remove_file(newer.folder().join("games.db-shm")).unwrap();
    assert_refused_and_untouched(&newer, "newer version");

    let damaged = User::with_database(VERSION_1);
    damaged.crash_after("UPDATE games SET coached = 1");
    fs::write(damaged.database(), [&VERSION_1[..VERSION_1.len() - 4096], &[0xff; 4096]].concat()).unwrap();
    assert_refused_and_untouched(&damaged, "damaged");
    fs::remove_file(damaged.database()).unwrap();
    assert_refused_and_untouched(&damaged, "-wal file beside it");
}

#[test]
fn a_large_damaged_database_gets_the_same_message() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), IN_ORDER).ok();
    let connection = Connection::open(user.database()).unwrap();
    connection.execute_batch("INSERT INTO steps VALUES (1, 99, hex(zeroblob(5000000)), '')").unwrap();
    let page: u32 =
        connection.query_row("SELECT rootpage FROM sqlite_schema WHERE name = 'games'", [], |row| row.get(0)).unwrap();
    drop(connection);
    let mut bytes = fs::read(user.database()).unwrap();
    bytes[(page as usize - 1) * 4096..][..4096].fill(0xff);
    assert_refused_and_untouched(&User::with_database(&bytes), "it is damaged, and was left untouched");
}

#[test]
fn games_that_a_crash_left_in_the_log_are_found() {
    let user = User::with_database(VERSION_1);
    user.crash_after("UPDATE games SET helped = 1");
    assert!(user.history().iter().all(|game| game["helped"] == true));
    assert_eq!((user.games_in_a_copy(), user.files().len()), (user.history(), 1));
}

#[test]
fn the_one_file_holds_each_game_as_soon_as_it_is_finished() {
    let user = User::new();
    let server = Server::start(&user, ANY_PORT);
    for games in 1..=3 {
        server.play(games, 16);
        assert_eq!(user.games_in_a_copy().iter().filter(|game| game["finished"] == true).count(), games as usize);
    }
}

#[cfg(unix)]
#[test]
fn the_one_file_holds_every_move_after_an_interrupt() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM] {
        let user = User::new();
        let (mut server, mut terminal) =
            (Server::start(&user, ANY_PORT), user.sit_down("solitaire --deal 2", "1 2 3", 4));
        server.play(1, 5);
        // Waiting would close its input, which ends a game too.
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
    let server = Server::start(&user, ANY_PORT);
    server.play(1, 1);
    let lock = user.lock();
    server.send("POST /games/1/hint", "at=1");
    server.play(2, 16);
    let page = server.send("GET /history", "");
    assert!(page.contains("locked by another program. Waiting in memory until they can be: 2 games"), "{page}");
    drop(lock);
    eventually(|| user.history().len() == 2);
    let history = user.history();
    assert!(history[0]["finished"] == true && history[1]["helped"] == true);
    assert!(!server.send("GET /", "").contains("not being saved"));
}

#[test]
fn games_are_saved_once_a_damaged_database_has_been_moved_away() {
    let user = User::with_database(b"not a database");
    let server = Server::start(&user, ANY_PORT);
    server.play(1, 16);
    user.run(&words("solitaire --deal 2"), IN_ORDER);
    fs::remove_file(user.database()).unwrap();
    eventually(|| user.history().len() == 2);
}

#[cfg(unix)]
#[test]
fn a_game_in_play_outlives_the_moving_of_its_database() {
    let (user, elsewhere) = (User::new(), User::new());
    let server = Server::start(&user, ANY_PORT);
    server.play(1, 16);
    server.play(2, 3);
    fs::rename(user.database(), elsewhere.database()).unwrap();
    assert_eq!(location(&server.send("POST /games/2/move", "at=3&move=9")), "/games/1");
    assert_eq!(user.export()["moves"], serde_json::json!([1, 2, 3, 9]));
    assert_eq!((elsewhere.history().len(), &elsewhere.export()["moves"]), (2, &serde_json::json!([1, 2, 3])));
}

#[test]
fn a_terminal_waits_for_a_lock_before_it_ends() {
    let user = User::new();
    let mut game = user.sit_down("solitaire --deal 1", "", 1);
    let lock = user.lock();
    writeln!(game.stdin.take().unwrap(), "{IN_ORDER}").unwrap();
    let mut messages =
        std::io::BufRead::lines(std::io::BufReader::new(game.stderr.take().unwrap())).map(Result::unwrap);
    assert!(messages.any(|message| message.starts_with("Waiting up to 10 seconds")));
    drop(lock);
    assert_eq!(messages.collect::<Vec<_>>(), ["Saving works again, and every move has been saved."]);
    assert!(game.wait().unwrap().success() && user.games_in_a_copy()[0]["finished"] == true);
}

#[cfg(unix)]
#[test]
fn games_still_locked_out_at_the_end_are_taken_in_by_the_next_run() {
    let user = User::new();
    let mut server = Server::start(&user, ANY_PORT);
    server.play(1, 0);
    let lock = user.lock();
    server.play(1, 16);
    server.play(2, 3);
    rustix::process::kill_process(rustix::process::Pid::from_child(&server.child), rustix::process::Signal::TERM)
        .unwrap();
    server.child.wait().unwrap();
    drop(lock);
    assert_eq!(user.history().iter().map(|game| game["finished"] == true).collect::<Vec<_>>(), [false, true]);
    assert_eq!(user.files().len(), 1);
}

#[test]
fn a_folder_that_cannot_be_made_warns_once() {
    let user = User::new();
    fs::write(user.folder().join("file"), "").unwrap();
    let mut command = user.command(&["solitaire"]);
    command.env("BLACKJACK_DATA_DIR", user.folder().join("file/folder"));
    let output = assert_cmd::Command::from_std(command).write_stdin(IN_ORDER).output().unwrap();
    assert_played_with_one_warning(output.into(), "cannot use");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_loses_nothing_that_it_can_hold() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), IN_ORDER).ok();
    let play = |limit| {
        let command = user.limited(limit, &["solitaire"]);
        Run::from(assert_cmd::Command::from_std(command).write_stdin(IN_ORDER).output().unwrap())
    };
    // Room for the database, but not for a whole game's log.
    let tight = play("-f 200");
    assert!(tight.err.contains("cannot write") && tight.err.ends_with("every move has been saved.\n"), "{tight:?}");
    // Room only to set the game aside.
    assert_played_with_one_warning(play("-f 1"), "cannot write");
    assert_eq!(user.history().iter().map(|game| game["finished"] == true).collect::<Vec<_>>(), [true; 3]);
}

#[cfg(unix)]
mod read_only {
    use std::os::unix::fs::{PermissionsExt, chown};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::Command;

    use super::*;

    /// Someone whom permissions stop. That is not so of root, who therefore plays as nobody.
    struct Account {
        user: User,
        programs: tempfile::TempDir,
        nobody: Option<u32>,
    }

    impl Account {
        fn with_version_1() -> Self {
            let (user, programs) = (User::with_database(VERSION_1), tempfile::tempdir().unwrap());
            let nobody = rustix::process::geteuid().is_root().then_some(65534);
            // A copy made by this process could still be open in another test's child, and so not run.
            assert!(
                Command::new("cp")
                    .arg(env!("CARGO_BIN_EXE_blackjack"))
                    .arg(programs.path())
                    .status()
                    .unwrap()
                    .success()
            );
            for path in [programs.path(), user.folder(), &user.database()] {
                chown(path, nobody, nobody).unwrap();
            }
            Self { user, programs, nobody }
        }

        fn run(&self, args: &str, input: &str) -> Run {
            let mut command = Command::new(self.programs.path().join("blackjack"));
            command.args(words(args)).env("BLACKJACK_DATA_DIR", self.user.folder());
            if let Some(nobody) = self.nobody {
                command.uid(nobody).gid(nobody);
            }
            assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap().into()
        }
    }

    fn chmod(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn past_games_can_be_looked_at_in_a_read_only_folder_in_any_version() {
        let account = Account::with_version_1();
        let look = || ["history --json", "scores", "export --all", "review 2"].map(|args| account.run(args, "").ok());
        for _old_then_migrated in 0..2 {
            chmod(account.user.folder(), 0o555);
            let (files, seen) = (account.user.files(), look());
            assert_played_with_one_warning(account.run("solitaire", IN_ORDER), "read-only");
            assert!(account.user.files() == files);
            chmod(account.user.folder(), 0o755);
            assert_eq!(look(), seen);
        }
        account.run("solitaire", "1 quit").ok();
        chmod(account.user.folder(), 0o555);
        let review = account.run("review", "");
        chmod(account.user.folder(), 0o755);
        assert!(review.status == Some(0) && review.err.contains("is not marked as helped"), "{review:?}");
    }

    #[test]
    fn a_file_that_was_read_only_for_a_while_is_saved_to_again() {
        let account = Account::with_version_1();
        chmod(&account.user.database(), 0o444);
        account.run("history", "").ok();
        assert_eq!(account.user.files().len(), 1);
        chmod(&account.user.database(), 0o644);
        // As another program would have left it.
        let index = account.user.folder().join("games.db-shm");
        fs::write(&index, [0; 32768]).and_then(|()| chown(&index, account.nobody, account.nobody)).unwrap();
        chmod(&index, 0o444);
        account.run("solitaire", IN_ORDER).ok();
        assert_eq!(account.user.history().len(), 4);
    }
}
