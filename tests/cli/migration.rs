//! Bringing an old database up to date.

use rusqlite::Connection;

use crate::support::{ARCHIVE, User, words};

#[test]
fn version_3_opens_with_its_findings_and_drills() {
    let user = User::with_database(include_bytes!("../fixtures/version-3.db"));
    let archive = user.run(&words("export --all"), "").json();
    assert_eq!(archive["games"], serde_json::from_str::<serde_json::Value>(ARCHIVE).unwrap()["games"]);
    assert_eq!(archive["drills"].as_array().unwrap().len(), 1);
    let rows = "SELECT (SELECT count(*) FROM findings WHERE coach = 1), (SELECT count(*) FROM drills)";
    let counts = Connection::open(user.database()).unwrap().query_row(rows, [], |row| <(i64, i64)>::try_from(row));
    assert_eq!(counts, Ok((2, 1)));
    assert_eq!(user.run(&words("practice --json"), "").json()["source"], "again");
}

#[test]
fn version_4_and_an_archive_with_practice_open_whole() {
    let archive = include_str!("../fixtures/archive-1-with-practice.json");
    let importer = User::new();
    importer.run(&words("import -"), archive).ok();
    for user in [User::with_database(include_bytes!("../fixtures/version-4.db")), importer] {
        assert_eq!(user.run(&words("export --all"), "").ok(), archive);
        assert_eq!(user.run(&words("practice --json"), "").json()["source"], "again");
    }
}

#[test]
fn version_5_opens_whole_and_the_terminal_keeps_its_challenges() {
    let user = User::with_database(include_bytes!("../fixtures/version-5.db"));
    assert_eq!(user.run(&words("export --all"), "").ok(), include_str!("../fixtures/archive-1-with-challenges.json"));
    let solitaire = user.run(&words("resume 4"), "2 3 4 5 6 7 8 9 10 11 12 13 14 15 16").ok();
    assert!(solitaire.contains("deal 6, to beat: 47 points"), "{solitaire}");
    assert!(solitaire.contains("The score to beat was 47 points. You fell"), "{solitaire}");
    let table = user.run(&words("resume 3"), "hold no").ok();
    assert!(table.contains(" in 3 rounds, and you left sooner."), "{table}");
}

#[cfg(unix)]
mod killed {
    use std::fs;
    use std::process::Command;

    use super::*;
    use crate::support::{PROGRAM, VERSION_1_DATABASE};

    /// Runs `history` with files limited to this many `blocks`, and returns whether the program was killed. The system
    /// kills it in the write that passes the limit.
    fn history_is_killed(user: &User, blocks: usize) -> bool {
        let script = format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" history");
        let mut command = Command::new("sh");
        command.args(["-c", &script, PROGRAM]).env("BLACKJACK_DATA_DIR", user.folder());
        command.output().unwrap().status.code().is_none()
    }

    /// The schema version of the user's database. It is read from a copy, because opening a database repairs it.
    fn schema_version(user: &User) -> i64 {
        let copy = User::new();
        for file in fs::read_dir(user.folder()).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.folder().join(file.file_name())).unwrap();
        }
        Connection::open(copy.database()).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn a_migration_from_version_1_that_is_killed_at_any_point_loses_nothing() {
        let large = User::with_database(VERSION_1_DATABASE);
        let add_games = "
            WITH RECURSIVE copies(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies WHERE n < 3000)
            INSERT INTO games (deal, deck, started, played, daily, repeated) SELECT n, '', n, n, 0, 0 FROM copies";
        Connection::open(large.database()).unwrap().execute_batch(add_games).unwrap();
        let old_database = fs::read(large.database()).unwrap();
        let games = large.history();

        let mut versions_left = Vec::new();
        for blocks in (70..1000).step_by(45) {
            let user = User::with_database(&old_database);
            if history_is_killed(&user, blocks) {
                versions_left.push(schema_version(&user));
            }
            assert!(user.history() == games, "killed at {blocks} blocks");
        }
        versions_left.dedup();
        assert_eq!(versions_left, [1, 5], "it was killed both before and after the commit, and never between");
    }
}
