//! Tests of the pages, with no server. `tests/browser` covers what scripts and styles do with them.

use blackjack::cards::Deal;
use blackjack::history::{GameKey, GameKind, HelpKind, Session, Storage};
use blackjack::learning::review::TaskRunner;
use blackjack::site::{Body, Hosting, Method, Request, Site};
use blackjack::table::Bot;
use jiff::SignedDuration;

use crate::history::host::*;
use crate::support::cards;

/// Sends requests straight to a site, and follows redirects as a browser does.
pub struct Browser {
    site: Site,
}

/// Where a request ended after any redirects, and what came back.
pub struct Visit {
    pub address: String,
    pub body: String,
}

impl Browser {
    /// A browser on a new run of `blackjack web`.
    pub fn on(host: &Host) -> Self {
        Self { site: Site::new(host.store().into(), Hosting::Program, TaskRunner::ONE_AT_A_TIME) }
    }

    pub fn on_static_site(host: &Host) -> Self {
        let hosting = Hosting::Static { home: "https://example.com/games/".into() };
        Self { site: Site::new(host.store().into(), hosting, TaskRunner::ONE_AT_A_TIME) }
    }

    /// Sends a request to `address`, which has no slash at the start, and follows any redirects.
    pub fn send(&self, method: Method, address: &str, body: &str) -> Visit {
        let response =
            self.site.respond(Request { method, address: &format!("/{address}"), body: &mut body.as_bytes() });
        if let Some(next) = response.header("location") {
            return self.send(Method::Get, next.trim_start_matches('/'), "");
        }
        let body = match response.body {
            Body::Whole(text) => text,
            Body::Pieces(pieces) => pieces.map(Result::unwrap).collect(),
        };
        Visit { address: address.into(), body }
    }

    /// Returns the page at `address`.
    pub fn get(&self, address: &str) -> String {
        self.send(Method::Get, address, "").body
    }

    /// Posts a form, and returns the address that the site redirects to.
    pub fn post(&self, address: &str, form: &str) -> String {
        self.send(Method::Post, address, form).address
    }

    /// Works until no review is wanted, and returns how many steps that took.
    pub fn finish_reviews(&self) -> usize {
        let mut steps = 0;
        while self.site.work() {
            steps += 1;
        }
        steps
    }
}

/// A computer with four saved games. Games 1 and 3 are solitaire, and 2 and 4 are table games. Only 1 and 2 are finished.
fn host_with_four_games() -> Host {
    let host = Host::new();
    let mut store = host.store();
    finish_solitaire(&mut store, 1);
    let table = begin(&mut store, GameKind::Table(Bot::LowRisk), 2);
    let table = play_on(&mut store, table, 1);
    play(&mut store, &table, "end");
    store_empty_game(&host, GameKind::Solitaire, 3);
    store_empty_game(&host, GameKind::Table(Bot::Random), 4);
    host
}

/// One address for each kind of page, error pages included.
const PAGES: [&str; 18] = [
    "",
    "solitaire?deal=1",
    "table",
    "history",
    "games/1",
    "games/2",
    "games/3",
    "games/4",
    "games/1/review",
    "games/2/review",
    "games/3/review",
    "games/1/again?move=3",
    "learn",
    "learn/3",
    "practice",
    "practice?lesson=2",
    "games/99",
    "nowhere",
];

#[test]
fn every_link_of_the_static_site_is_a_query_or_one_of_its_files() {
    let browser = Browser::on_static_site(&host_with_four_games());
    let before_reviews = PAGES.map(|address| browser.get(address));
    browser.finish_reviews();
    let after_reviews = PAGES.map(|address| browser.get(address));
    for page in before_reviews.into_iter().chain(after_reviews) {
        let mut links = Vec::new();
        for attribute in ["href", "src", "action", "data-load", "data-upload", "data-address"] {
            links.extend(page.split(&format!(" {attribute}=\"")).skip(1));
        }
        assert!(links.len() > 5, "{page}");
        for link in links {
            assert!(["?", "icon.svg", "#"].iter().any(|start| link.starts_with(start)), "{page}");
        }
    }
}

#[test]
fn every_page_warns_while_games_cannot_be_saved_and_stops_afterwards() {
    let host = host_with_four_games();
    let browser = Browser::on(&host);
    host.fail(Failing::Writes);
    browser.post("games/3/move", "at=0&move=5");
    browser.post("games/3/hint", "at=1");
    assert!(browser.get("history").contains("1 card placed <small>deal 3, unfinished, helped, not saved"));
    for (failing, cause) in [(Failing::Writes, "locked by another program"), (Failing::Everything, "it is damaged")] {
        host.fail(failing);
        for address in PAGES.into_iter().chain(["saving"]) {
            let page = browser.get(address);
            assert!(page.contains("not being saved"), "{address}: {page}");
            assert!(page.contains(cause), "{address}: {page}");
        }
    }
    assert!(!browser.get("games/99").contains("no such game"));
    assert!(browser.get("export?unsaved").contains("\"moves\":[5]"));
    host.fail(Failing::Nothing);
    for address in PAGES {
        assert!(!browser.get(address).contains("not being saved"), "{address}");
    }
    assert!(host.stored()[2].0.is_helped());
    assert_eq!(host.stored_moves()[2], "5");
}

#[test]
fn a_game_started_while_saving_fails_is_saved_once_and_its_address_redirects() {
    let host = Host::new();
    let browser = Browser::on(&host);
    host.fail(Failing::Writes);
    let address = browser.post("games/new-1/move", "at=0&move=4");
    assert_eq!(browser.post("games", "deal=1"), address);
    host.fail(Failing::Nothing);
    assert_eq!(browser.post(&format!("{address}/move"), "at=1&move=5"), "games/1");
    assert_eq!(host.stored_moves(), ["4 5"]);
    assert!(Browser::on(&host).get(&address).contains("it is in the history"));
}

#[test]
fn a_front_page_left_open_since_yesterday_starts_todays_deal() {
    let host = Host::new();
    let browser = Browser::on(&host);
    let page = browser.get("");
    assert!(page.contains("name=\"daily\">Play today’s deal"));
    assert!(!page.contains("20261225"));
    host.clock.advance(SignedDuration::from_hours(24));
    let address = browser.post("games", "daily=");
    browser.post(&format!("{address}/move"), "at=0&move=1");
    let (game, _) = &host.stored()[0];
    assert_eq!(game.deal.number().get(), 20261226);
    assert!(game.marks.daily);
}

#[test]
fn the_front_page_offers_the_daily_and_other_unfinished_games() {
    let browser = Browser::on(&host_with_four_games());
    let daily_game = browser.post("games", "daily=");
    browser.post(&format!("{daily_game}/move"), "at=0&move=1");
    let page = browser.get("");
    assert!(page.contains("Continue today’s deal"), "{page}");
    assert_eq!(page.matches(">Resume<").count(), 2, "{page}");
}

#[test]
fn a_repeated_deal_gets_a_warning_and_pressing_play_twice_starts_one_game() {
    let browser = Browser::on(&host_with_four_games());
    for (start_page, form) in [("solitaire?deal=1", "deal=1"), ("table?deal=2", "deal=2&bots=low-risk")] {
        assert!(browser.get(start_page).contains("before, so this game is not ranked"));
        let address = browser.post("games", form);
        assert_eq!(browser.post("games", form), address);
        let address = browser.post(&format!("{address}/move"), "at=0&move=1");
        assert_eq!(browser.post("games", form), address);
        assert!(browser.get(start_page).contains("this continues it"));
    }
}

#[test]
fn a_table_on_todays_deal_warns_until_the_first_bet() {
    let browser = Browser::on(&Host::new());
    let warns = |address| browser.get(address).contains("cards of a daily solitaire");
    let game = "games/new-20261225-random";
    assert_eq!(browser.post("games", "deal=20261225&bots=random"), game);
    assert_eq!(["table?deal=20261225", game, "table?deal=20261223"].map(warns), [true, true, false]);
    browser.post(&format!("{game}/move"), "at=0&move=1");
    assert!(!warns("games/1"));
}

#[test]
fn a_page_says_that_rounds_stay_in_the_scores_only_if_they_are_saved() {
    for (failing, is_said) in [(Failing::Nothing, true), (Failing::Everything, false)] {
        let host = Host::new();
        host.fail(failing);
        let mut store = host.store();
        let game = begin(&mut store, GameKind::Table(Bot::LowRisk), 1);
        let game = play_on(&mut store, game, 2);
        let game = play(&mut store, &game, "next");
        let browser = Browser { site: Site::new(store.into(), Hosting::Program, TaskRunner::ONE_AT_A_TIME) };
        for address in [format!("games/{}", game.key), format!("games/{}/review", game.key)] {
            assert_eq!(browser.get(&address).contains("stay in your scores"), is_said, "{address}");
        }
    }
}

#[test]
fn the_history_page_goes_on_with_a_long_review_where_the_last_visit_stopped() {
    let host = Host::new();
    let mut store = host.store();
    let game = begin(&mut store, GameKind::Table(Bot::LowRisk), 1);
    let game = play_on(&mut store, game, 20);
    play(&mut store, &game, "end");
    let is_reviewed_in_one_visit = || {
        let browser = Browser::on(&host);
        browser.get("skill/table");
        browser.finish_reviews();
        browser.get("skill/table").contains("Mistakes cost you")
    };
    assert_eq!([(); 2].map(|()| is_reviewed_in_one_visit()), [false, true]);
}

#[test]
fn a_coached_game_has_comments() {
    let host = host_with_four_games();
    let browser = Browser::on(&host);
    for id in [3, 4] {
        host.store().mark_helped(GameKey::Id(id), 0, HelpKind::EveryMove).unwrap();
        assert!(browser.get(&browser.post(&format!("games/{id}/move"), "at=0&move=1")).contains("Coach: "));
    }
    assert!(!browser.get("games/1").contains("Coach: "));
}

#[test]
fn every_review_finishes_even_if_the_queue_cannot_hold_them_all() {
    let host = Host::new();
    let mut store = host.store();
    let browser = Browser::on(&host);
    let mut waiting: Vec<_> = (1..=40).collect();
    for &id in &waiting {
        let game = begin(&mut store, GameKind::Solitaire, id);
        let game = play(&mut store, &game, "1");
        store.mark_helped(game.key, 1, HelpKind::Once).unwrap();
    }
    for _ in 0..10 {
        let mut still_waiting = Vec::new();
        for id in waiting {
            if !browser.get(&format!("games/{id}/review")).contains("Move 1 of 1") {
                still_waiting.push(id);
            }
        }
        waiting = still_waiting;
        browser.finish_reviews();
        host.clock.advance(SignedDuration::from_secs(1));
    }
    assert_eq!(waiting, [0; 0]);
}

#[test]
fn a_review_explains_the_arrows_only_while_the_board_has_open_hands() {
    let host = host_with_four_games();
    let browser = Browser::on(&host);
    browser.get("games/1/review");
    browser.finish_reviews();
    assert!(browser.get("games/1/review?move=1").contains("a hand can expect"));
    let last_move = browser.get("games/1/review?move=16");
    assert!(last_move.contains("Move 16 of 16") && !last_move.contains("a hand can expect"));
}

#[test]
fn a_review_stops_when_nobody_waits_and_goes_on_where_it_was() {
    let host = host_with_four_games();
    let uninterrupted = Browser::on(&host);
    let browser = Browser::on(&host);
    uninterrupted.get("games/1/review");
    let steps = uninterrupted.finish_reviews();

    browser.get("games/1/review");
    for _ in 0..3 {
        assert!(browser.site.work());
    }
    host.clock.advance(SignedDuration::from_secs(5));
    assert_eq!(browser.finish_reviews(), 0);
    assert!(browser.get("games/1/review").contains("<progress value=\"3\" max=\"16\""));
    assert_eq!(browser.finish_reviews(), steps - 3);
    assert_eq!(browser.get("games/1/review"), uninterrupted.get("games/1/review"));
}

#[test]
fn a_paused_review_waits_until_it_is_asked_for_again() {
    let browser = Browser::on(&host_with_four_games());
    browser.get("games/1/review");
    browser.site.pause_reviews();
    assert_eq!(browser.finish_reviews(), 0);
    browser.get("games/1/review");
    assert!(browser.finish_reviews() > 16);
}

#[test]
fn a_shared_result_shows_the_hands_and_no_card() {
    let host = host_with_four_games();
    let browser = Browser::on_static_site(&host);
    browser.get("games/1/share");
    browser.finish_reviews();
    let expected = [
        "Blackjack Solitaire, deal 1: 2 points",
        "Accuracy 38%. The expert scores 33.",
        "🟥🟥🟥🟥 Rows: 0 0 0 0",
        "⬜🟥🟥🟥⬜ Columns: 1 0 0 0 1",
        "Beat it on the same cards: https://example.com/games/?deal=1&moves=3df85a8dc614b2fcab30c4743bb824c5&beat=2",
    ];
    assert_eq!(browser.get("games/1/share"), expected.join("\n"));
    assert!(browser.get("games/3/share").contains("Only the result of a finished deal"));
    assert!(Browser::on(&host).get("games/2/share").ends_with("with: blackjack table --deal 2 --bots low-risk"));
}

#[test]
fn a_result_is_compared_with_the_score_to_beat() {
    let host = host_with_four_games();
    let browser = Browser::on(&host);
    let games = host.stored();
    let points = games[0].0.outcome.score;
    let balance = games[1].0.outcome.score;
    for (address, verdict) in [
        (format!("games/1?beat={}", points - 1), "You beat it by 1 point!"),
        (format!("games/1?beat={points}"), "You matched it."),
        (format!("games/1?beat={}", points + 2), "You fell 2 points short."),
        (format!("games/2?beat={}&rounds=1", balance + 5), "by then, so you fell 5 chips short."),
        ("games/2?beat=5&rounds=2".into(), "was +5 in 2 rounds, and you left sooner."),
        ("?deal=7&beat=68".into(), "cut short or changed: its score to beat is impossible"),
        ("?game=table&deal=1&beat=-201&rounds=2".into(), "or play the deal without a score to beat"),
        ("?game=table&deal=1&beat=0&rounds=0".into(), "or play the deal without a score to beat"),
        ("?deal=7&beat=6.".into(), "The score to beat: <strong>6 points"),
        ("?deal=1&beat=6".into(), "You fell 4 points short."),
        ("?game=table&deal=1&beat=5".into(), "is impossible in this game"),
        ("games/4?beat=5&rounds=2".into(), "play 2 more rounds first"),
    ] {
        assert!(browser.get(&address).contains(verdict), "{address}");
    }
    browser.post("games?beat=100&rounds=1", "deal=2&bots=low-risk");
    let table_game = browser.post("games/new-2-low-risk/move?beat=100&rounds=1", "at=0&move=30");
    for (at, word) in [(1, "hold"), (6, "next")] {
        assert!(!browser.get(&table_game).contains("by then"));
        browser.post("games/5/move", &format!("at={at}&move={word}"));
    }
    assert!(browser.get(&table_game).contains("You had -30 by then, so you fell 130 chips short."));
    // A table score is ignored in solitaire, and a solitaire score is ignored at the table.
    for address in ["games/3?beat=5&rounds=1", "games/2?beat=5"] {
        let page = browser.get(address);
        assert!(!page.contains("to beat:"), "{address}");
        assert!(!page.contains("score to beat"), "{address}");
    }
}

#[test]
fn the_history_page_exports_and_imports() {
    let old = host_with_four_games();
    let new = Host::new();
    let file = Browser::on(&old).get("export");
    assert!(Browser::on(&new).send(Method::Post, "history", &file).body.contains("Imported 4 new games."));
    assert_eq!(new.stored(), old.stored());
}

#[test]
fn the_history_is_filtered_and_says_when_there_are_no_older_games() {
    let browser = Browser::on(&host_with_four_games());
    let listed_deals = |query| {
        let page = browser.get(&format!("history{query}"));
        page.split("<small>deal ").skip(1).map(|rest| &rest[..1]).collect::<String>()
    };
    let queries = ["", "?game=table", "?unfinished", "?game=solitaire&unfinished", "?skip=3"];
    assert_eq!(queries.map(listed_deals), ["4321", "42", "43", "3", "1"]);
    assert!(browser.get("history?skip=100").contains("no games this far back"));
}

#[test]
fn only_a_first_game_has_tips() {
    let host = Host::new();
    let browser = Browser::on(&host);
    let game = browser.post("games", "deal=1");
    assert!(browser.get(&game).contains("No more tips"));
    finish_solitaire(&mut host.store(), 2);
    assert!(!browser.get(&game).contains("No more tips"));
}

#[test]
fn each_round_in_the_chart_of_a_table_review_links_to_its_costliest_move() {
    let host = Host::new();
    let mut store = host.store();
    // Hitting 20 after a small bet, and then a large bet with a blackjack.
    let deck = cards("KH QH 5C  10C 9C  10D 9D  10S 9S  AS KS");
    let session = Session::new(GameKind::Table(Bot::LowRisk), Deal::stacked(1.into(), deck).unwrap()).unwrap();
    let game = store.begin(session, None).unwrap();
    play(&mut store, &game, "9 hit next 100 end");
    let browser = Browser::on(&host);
    browser.get("games/1/review");
    browser.finish_reviews();
    let page = browser.get("games/1/review");
    let chart_links = page.split("<a class=\"stop").skip(1);
    let move_numbers = chart_links.map(|link| &link.split_once("move=").unwrap().1[..1]);
    assert_eq!(move_numbers.collect::<String>(), "23");
}

#[test]
fn only_the_first_try_at_an_exercise_counts() {
    let mut host = Host::new();
    let exercise = "practice/--------------------E?trap=outer-spot&from=new";
    let browser = Browser::on(&host);
    let mut drill_count = || host.read().unwrap().drills().unwrap().len();
    let right = browser.post(exercise, "move=2");
    assert!(browser.get(&right).contains("Right: spot 2"));
    let explored = browser.post(&right, "move=1");
    assert!(browser.get(&explored).contains("Spot 1 would cost"));
    assert_eq!(drill_count(), 0);
    let wrong = browser.post(exercise, "move=1");
    assert!(browser.get(&wrong).contains("Try again."));
    assert!(!browser.get(&wrong).contains("data-heat"));
    assert_eq!(drill_count(), 1);
}

#[test]
fn a_bad_practice_address_is_refused_with_the_reason() {
    let browser = Browser::on(&host_with_four_games());
    for (address, cause) in [
        ("practice/E-------------------E?trap=no-room&from=new", "whole position"),
        ("practice/ABCDEFGHIJKLMNOP----Q?trap=no-room&from=new", "whole position"),
        ("practice/A-------------------E?trap=no-room&from=new&answer=1", "whole position"),
        ("practice/\u{e9}------------------E?trap=no-room&from=new", "whole position"),
        ("practice/--------------------E", "whole position"),
        ("practice?pattern=%3Cb%3E", "&lt;b&gt;"),
        ("games/1/again/2/A-------------------E?shuffle=1&played=1", "whole position"),
        ("games/1/again?move=17", "no such move"),
        ("games/2/again?move=1", "no such move"),
        ("games/3/again?move=1", "This game is not finished"),
        ("learn/11", "no such lesson"),
    ] {
        assert!(browser.get(address).contains(cause), "{address}: {}", browser.get(address));
    }
}
