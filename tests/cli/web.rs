//! The server, without a browser. `tests/browser` covers the page.

use crate::server::{Server, location};
use crate::support::{User, wait_until};

#[test]
fn other_sites_are_refused() {
    let user = User::new();
    let server = Server::start(&user);
    let with_origin = |origin: &str| format!("{}\r\nOrigin: {origin}", server.owners_headers());
    for headers in [
        "Host: example.invalid".into(),
        "Host: localhost.example.invalid".into(),
        with_origin("null"),
        with_origin("http://127.0.0.1:1"),
    ] {
        assert!(server.send_with_headers("POST /games", &headers, "deal=1").starts_with("HTTP/1.1 403"), "{headers}");
    }
    assert!(user.history().is_empty());
    assert_eq!(
        location(&server.send_with_headers("POST /games", &with_origin(&format!("http://{}", server.host)), "deal=1")),
        "/games/new-1"
    );
    assert!(server.send("GET /", "").contains("content-security-policy: default-src 'none'; script-src 'self';"));
}

#[test]
fn a_malformed_request_gets_a_clear_refusal() {
    let user = User::new();
    let server = Server::start(&user);
    server.send("POST /games/new-1/move", "at=0&move=5");
    for (request, body, status, cause) in [
        ("GET /nowhere", "", 404, "no such page"),
        ("GET /games/99", "", 404, "no such game"),
        ("GET /games/one", "", 400, "is not a game's ID"),
        ("GET /games/1/expert", "", 400, "not over"),
        ("GET /games/1/record", "", 400, "not over"),
        ("GET /solitaire?deal=%3Cb%3E", "", 400, "'&lt;b&gt;' is not a deal number"),
        ("GET /table?bots=smart", "", 400, "not a strategy"),
        ("GET /history?skip=x", "", 400, "should be a whole number"),
        ("GET /games/1/move", "", 405, "does not take that kind"),
        ("POST /history", "{}", 422, "Nothing was imported"),
        ("POST /games/1/move", "move=1", 422, "Missing field `at`"),
        ("POST /games/1/move", "at=1&move=5", 422, "Spot 5 is taken"),
        ("POST /games/1/move", "at=1&move=hit", 422, "is not a spot"),
        ("POST /games/1/move", &"x".repeat(17_000), 413, "limit"),
    ] {
        let reply = server.send(request, body);
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{request}: {reply}");
        assert!(reply.contains(cause), "{request}: {reply}");
        assert!(reply.contains("Back to the games"), "{request} gets our own page");
    }
    assert_eq!(location(&server.send("POST /games/1/move", "at=0&move=6")), "/games/1?stale");
    assert_eq!(user.export()["moves"], serde_json::json!([5]));
}

#[test]
fn no_page_reveals_cards_to_come_or_gives_help_without_marking_the_game() {
    let pages = |deck: &str| {
        let user = User::new();
        user.run(&["solitaire", "--deck", deck, "--shuffle", "1"], "1 quit").ok();
        let server = Server::start(&user);
        let page = |path| server.send(&format!("GET /games/1{path}"), "").split_once("\r\n\r\n").unwrap().1.to_owned();
        let unhelped = ["?hint=1", "/review"].map(page);
        assert!(!unhelped[0].contains("data-heat"));
        assert!(unhelped[1].contains("counts as help"));
        assert_eq!(location(&server.send("POST /games/1/hint", "at=1")), "/games/1?hint=1");
        assert!(page("?hint=1").contains("data-heat"));
        assert_eq!(user.history()[0]["helped"], true);
        wait_until(|| page("/review").contains("Move 1 of 1"));
        ["", "?hint=1", "/review", "/expert", "/record"].map(page)
    };
    assert!(pages("KH 3D AS AC") == pages("KH 3D 9H 7C"));
}

#[test]
fn games_are_played_even_when_they_cannot_be_saved() {
    let user = User::with_five_games();
    user.run_sql("PRAGMA user_version = 99");
    let server = Server::start(&user);
    let game = location(&server.send("POST /games/new-1/move", "at=0&move=5")).to_owned();
    let page = server.send(&format!("GET {game}"), "");
    assert!(page.contains("Spot 5, 3 of hearts"));
    assert!(page.contains("Games are not being saved"));
}

#[test]
fn a_game_without_a_move_is_not_saved_but_its_address_outlives_the_server() {
    let user = User::new();
    let address = location(&Server::start(&user).send("POST /games", "deal=1")).to_owned();
    let server = Server::start(&user);
    assert!(server.send(&format!("GET {address}"), "").contains("Deal 1"));
    assert!(user.history().is_empty());
    let first_move = || server.send(&format!("POST {address}/move"), "at=0&move=5");
    assert_eq!(location(&first_move()), "/games/1");
    assert_eq!(location(&first_move()), "/games/1?stale");
    assert_eq!(user.history().len(), 1);
}

#[test]
fn the_front_page_lists_the_points() {
    let user = User::new();
    let page = Server::start(&user).send("GET /", "");
    let points: Vec<_> = page.split("<dd>").skip(1).map(|rest| rest.split_once('<').unwrap().0).collect();
    assert_eq!(points, ["10", "7", "5", "4", "3", "2", "1", "0"]);
}

#[test]
fn a_taken_port_is_an_error_only_if_it_was_asked_for() {
    let user = User::new();
    let first = Server::start_with_args(&user, "web --no-open");
    let second = Server::start_with_args(&user, "web --no-open");
    assert_ne!(first.host, second.host);
    user.run(&["web", "--no-open", "--port", first.host.split(':').next_back().unwrap()], "").fails(1, "cannot listen");
}
