//! Moving games between computers with `export` and `import`.

use serde_json::Value;

use crate::server::Server;
use crate::support::{ARCHIVE, User, VERSION_1_DATABASE, utf16, words};

#[test]
fn a_version_1_archive_opens_whole_however_it_was_saved() {
    let edited = format!("{:#}", serde_json::from_str::<Value>(ARCHIVE).unwrap()).replace('\n', "\r\n");
    for file in [ARCHIVE.into(), format!("\u{feff}{edited}\u{1a}").into_bytes(), utf16(ARCHIVE, u16::to_le_bytes)] {
        let user = User::new();
        assert_eq!(user.run(&words("import -"), file.clone()).ok(), "Imported 5 new games.\n");
        assert_eq!(user.run(&words("import -"), file).ok(), "Imported 0 new games. Already here: 5 games.\n");
        assert_eq!(user.run(&words("export --all"), "").ok(), ARCHIVE);
    }
}

#[test]
fn a_version_2_database_opens_whole() {
    let user = User::with_database(include_bytes!("../fixtures/version-2.db"));
    assert_eq!(user.run(&words("export --all"), "").ok(), ARCHIVE);
}

#[test]
fn a_bad_file_is_named_and_changes_nothing() {
    let user = User::with_database(VERSION_1_DATABASE);
    user.run(&words("import -"), &ARCHIVE[..ARCHIVE.len() - 20])
        .fails(1, "nothing was imported: standard input: the file is incomplete");
    user.run(&words("import -"), "").fails(1, "the file is empty");
    user.run(&words("import -"), "[]").fails(1, "this file is a JSON list");
    user.run(&words("review --file -"), ARCHIVE).fails(1, "run `blackjack import`");
    user.run(&words("export --all games.json"), "").fails(2, "put --output before the file's name");
    user.run(&words("import missing.json"), "").fails(1, "missing.json");
    user.run(&["import", user.database().to_str().unwrap()], "").fails(1, "this file is a database");
    user.run(&words("import -"), "GIF89a").fails(1, "this file is not an export");
    assert!(std::fs::read(user.database()).unwrap() == VERSION_1_DATABASE);
}

#[test]
fn a_damaged_game_does_not_spoil_the_backup_of_the_others() {
    let user = User::new();
    user.run(&words("import -"), ARCHIVE).ok();
    rusqlite::Connection::open(user.database())
        .unwrap()
        .execute_batch("UPDATE games SET deal = 8 WHERE id = 2; UPDATE steps SET moves = 'ZZ' WHERE game = 4")
        .unwrap();
    let export =
        user.run(&words("export --all"), "").fails(1, "left out 2 damaged games. The first damaged game has ID 2");
    let imported = User::new().run(&words("import -"), export.out).ok();
    assert_eq!(imported, "Imported 3 new games. Damaged, and so not in the file: 2 games.\n");
}

#[test]
fn the_server_imports_a_file_far_larger_than_a_form() {
    let user = User::new();
    let server = Server::start(&user);
    let reply = server.send("POST /history", &format!("{}{ARCHIVE}", " ".repeat(3 << 20)));
    assert!(reply.contains("Imported 5 new games."), "{reply}");
    assert!(server.send("GET /export", "").contains(ARCHIVE));
}

#[test]
fn a_drill_from_a_wrong_clock_loses_to_a_true_one_in_either_order() {
    let archive = |due: &str| {
        let drill = serde_json::json!({ "position": "p", "pattern": "outer-spot", "streak": 1, "due": due });
        serde_json::json!({ "format": "blackjack-archive", "version": 1, "games": [], "drills": [drill] }).to_string()
    };
    let true_date = "2025-01-01T00:00:00Z";
    for dates in [[true_date, "2999-01-01T00:00:00Z"], ["2999-01-01T00:00:00Z", true_date]] {
        let user = User::new();
        for date in dates {
            user.run(&words("import -"), archive(date)).ok();
        }
        assert_eq!(user.run(&words("export --all"), "").json()["drills"][0]["due"], true_date);
    }
}
