//! Deleting one game, or everything.

use crate::server::{Server, location};
use crate::support::{SPOTS_IN_ORDER, User, words};

fn ids(user: &User) -> Vec<i64> {
    let mut ids: Vec<_> = user.history().iter().map(|game| game["id"].as_i64().unwrap()).collect();
    ids.sort();
    ids
}

#[test]
fn a_game_is_deleted_only_after_a_yes() {
    let user = User::with_five_games();
    let asked = user.run(&words("delete 2"), "no").ok();
    assert!(asked.contains("solitaire, deal 20261225, 10 points"), "{asked}");
    user.run(&words("delete 2"), "").fails(1, "nothing was deleted");
    user.run(&words("delete 9"), "yes").fails(1, "there is no game 9");
    user.run(&["delete"], "yes").fails(2, "required");
    assert_eq!(ids(&user), [1, 2, 3, 4, 5]);
    assert!(user.run(&words("delete 2"), "yes").ok().ends_with("Deleted game 2.\n"));
    user.run(&words("delete 5 --yes"), "").ok();
    user.run(&["solitaire"], SPOTS_IN_ORDER).ok();
    assert_eq!(ids(&user), [1, 3, 4, 6]);
}

#[test]
fn deleting_everything_leaves_no_trace_in_any_file() {
    let user = User::with_database(include_bytes!("../fixtures/version-4.db"));
    user.zero_root_page("games_by_deal");
    let has_trace = || user.files().values().any(|bytes| String::from_utf8_lossy(bytes).contains("5D 2C JS"));
    assert!(has_trace());
    assert_eq!(user.run(&words("delete --all"), "yes").status, Some(0));
    assert!(!has_trace());
    assert_eq!(user.run(&words("export --all"), "").ok(), User::new().run(&words("export --all"), "").ok());
}

#[test]
fn the_browser_asks_and_then_deletes() {
    let user = User::with_five_games();
    let server = Server::start(&user);
    let history = server.send("GET /history", "");
    for (address, question, ids_left) in
        [("/games/2/delete", "Delete this game?", &[1, 3, 4, 5][..]), ("/delete", "Delete everything?", &[])]
    {
        assert!(history.contains(&format!("href=\"{address}\"")));
        let games = user.history();
        assert!(server.send(&format!("GET {address}"), "").contains(question));
        assert_eq!(user.history(), games);
        assert_eq!(location(&server.send(&format!("POST {address}"), "")), "/history");
        assert_eq!(ids(&user), ids_left);
    }
}
