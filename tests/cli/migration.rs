//! Bringing an old database up to date.

use rusqlite::Connection;

use crate::support::{User, words};

#[test]
fn version_3_opens_with_its_findings_and_drills() {
    let user = User::with_database(include_bytes!("../fixtures/version-3.db"));
    assert_eq!(user.run(&words("export --all"), "").ok(), include_str!("../fixtures/archive-1.json"));
    let rows = "SELECT (SELECT count(*) FROM findings WHERE coach = 1), (SELECT count(*) FROM drills)";
    let counts = Connection::open(user.database()).unwrap().query_row(rows, [], |row| <(i64, i64)>::try_from(row));
    assert_eq!(counts, Ok((2, 1)));
    assert_eq!(user.run(&words("practice --json"), "").json()["source"], "again");
}

/// A limit on the size of files kills the program in the write that passes it.
#[cfg(unix)]
#[test]
fn a_migration_from_version_1_that_is_killed_at_any_point_loses_nothing() {
    let large = User::with_database(include_bytes!("../fixtures/version-1.db"));
    let more = "WITH RECURSIVE copies(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies WHERE n < 3000)
                INSERT INTO games (deal, deck, started, played, daily, repeated) SELECT n, '', n, n, 0, 0 FROM copies";
    Connection::open(large.database()).unwrap().execute_batch(more).unwrap();
    let (old, games, mut versions_left) = (std::fs::read(large.database()).unwrap(), large.history(), Vec::new());
    for blocks in (70..1000).step_by(45) {
        let (user, script) =
            (User::with_database(&old), format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\" history"));
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_blackjack")]).env("BLACKJACK_DATA_DIR", user.folder());
        if command.output().unwrap().status.code().is_none() {
            let wreck = User::new();
            for file in std::fs::read_dir(user.folder()).unwrap().map(Result::unwrap) {
                std::fs::copy(file.path(), wreck.folder().join(file.file_name())).unwrap();
            }
            let version =
                Connection::open(wreck.database()).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0));
            versions_left.push(version.unwrap());
        }
        assert!(user.history() == games, "killed at {blocks} blocks");
    }
    versions_left.dedup();
    assert_eq!(versions_left as Vec<i64>, [1, 3], "it was killed both before and after the commit, and never between");
}
