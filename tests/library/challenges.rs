//! A friend's challenge: its link, its proof, and how it stays with a game.

use blackjack::cards::DealNumber;
use blackjack::history::daily::DailyScores;
use blackjack::history::{Challenge, ChallengeError, Engine, GameKey, GameKind, RecordedMove, Session};
use blackjack::learning::advice::solitaire::Advice;
use blackjack::learning::comparison::{FirstDifference, NoDifference, expert_balance};
use blackjack::site::Method;
use blackjack::table::{Bot, Waiting};

use crate::history::host::*;
use crate::site::Browser;

/// A finished game of solitaire with these `first_moves`, and then the free grid spots in order.
fn solitaire(deal: u32, first_moves: &str) -> Session {
    let mut game = Session::new(GameKind::Solitaire, DealNumber::from(deal).into()).unwrap();
    for word in first_moves.split(' ').map(String::from).chain((1..=16).map(|spot| spot.to_string())) {
        // A spot that is taken is refused.
        let _ = game.play(RecordedMove::parse(GameKind::Solitaire, &word).unwrap());
    }
    game
}

/// A finished table game in which the person makes this `bet` and holds, in every round.
fn table(bots: Bot, deal: u32, bet: u8, rounds: usize) -> Session {
    let kind = GameKind::Table(bots);
    let mut game = Session::new(kind, DealNumber::from(deal).into()).unwrap();
    for word in (vec![format!("{bet} hold"); rounds].join(" next ") + " end").split(' ') {
        // A blackjack ends the turn, so that holding is refused.
        let _ = game.play(RecordedMove::parse(kind, word).unwrap());
    }
    game
}

fn query_of(game: &Session) -> String {
    Challenge::of_game(game, None).unwrap().to_query()
}

fn replay(query: &str, game: &Session) -> Result<Option<Session>, ChallengeError> {
    let Some(challenge) = Challenge::from_query(query)? else { return Ok(None) };
    challenge.replay(game.record().kind, &game.record().deal)
}

/// Posts each of the `words` as a move in the game at `address`, and returns the address of the last page.
fn play_in_browser(browser: &Browser, mut address: String, words: &str) -> String {
    for word in words.split(' ') {
        let page = browser.get(&address);
        let field = |start: &str| page.split(start).nth(1).unwrap().split('"').next().unwrap().replace("&amp;", "&");
        let (path, query) = address.split_once('?').unwrap_or((&address, ""));
        address =
            browser.post(&format!("{path}/move?{query}"), &format!("at={}&move={word}", field("name=\"at\" value=\"")));
    }
    address
}

fn sample_games() -> Vec<Session> {
    let mut games = vec![solitaire(1, "17 5 20"), solitaire(20261225, "16")];
    games.extend(Bot::ALL.iter().map(|&bots| table(bots, 9, 30, 6)));
    games
}

#[test]
fn a_link_replays_to_the_senders_game() {
    for game in sample_games() {
        for query in [query_of(&game), query_of(&game) + ").", query_of(&game) + "&utm_source=chat"] {
            assert_eq!(replay(&query, &game).unwrap().unwrap().record(), game.record(), "{query}");
        }
    }
}

#[test]
fn a_link_that_is_cut_short_or_has_another_score_is_refused() {
    for game in sample_games() {
        let query = query_of(&game);
        for length in 1..query.len() {
            assert!(replay(&format!("deal=1&{}", &query[..length]), &game).is_err(), "{}", &query[..length]);
        }
        let score = game.record().outcome.score;
        let edited = query.replace(&format!("beat={score}"), &format!("beat={}", score + 1));
        assert_eq!(replay(&edited, &game).err(), Some(ChallengeError::WrongMoves));
    }
}

#[test]
fn a_changed_digit_never_gives_another_score() {
    for game in [solitaire(1, "17 5 20"), table(Bot::Random, 9, 30, 3)] {
        let query = query_of(&game);
        let mut refused = 0;
        let code = "moves=".len()..query.find('&').unwrap();
        for index in code.clone() {
            for digit in "0123456789abcdef".chars().filter(|&digit| !query[index..].starts_with(digit)) {
                match replay(&format!("{}{digit}{}", &query[..index], &query[index + 1..]), &game) {
                    Ok(other) => assert_eq!(other.unwrap().record().outcome.score, game.record().outcome.score),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(refused * 100 >= 99 * 15 * code.len(), "{refused}");
    }
}

#[test]
fn a_very_long_game_is_shared_by_its_score_alone() {
    let game = table(Bot::LowRisk, 3, 1, 800);
    assert!(!Challenge::of_game(&game, None).unwrap().has_moves());
    assert!(Challenge::of_game(&game, Some(750)).unwrap().has_moves());
}

#[test]
fn a_challenge_outlasts_a_restart_and_a_backup_and_shows_no_move_before_the_end() {
    let friends = solitaire(5, "1 2 17");
    let host = Host::new();
    let address = Browser::on(&host).post(&format!("games?{}", query_of(&friends)), "deal=5");
    // The game has no move yet, so only its address can bring the challenge to a new run of the program.
    assert_eq!(play_in_browser(&Browser::on(&host), address, "1 2 3"), "games/1");

    let other_host = Host::new();
    let browser = Browser::on(&other_host);
    browser.send(Method::Post, "history", &Browser::on(&host).get("export"));
    browser.post("games/1/review", "at=3");
    browser.finish_reviews();
    for address in ["games/1", "games/1/review", "games/1/difference", "games/1/expert", "games/1/share", ""] {
        let page = browser.get(address);
        assert!(!page.contains("parted"), "{address}");
        assert!(!page.contains("Your friend"), "{address}");
    }
    assert!(browser.get("games/1").contains(&format!("to beat: {} point", friends.record().outcome.score)));

    play_in_browser(&browser, "games/1".into(), "4 5 6 7 8 9 10 11 12 13 14 15 16");
    assert!(browser.get("games/1").contains("<section aria-label=\"Your friend\">"));
    assert!(browser.get("games/1").contains("games/1/review?move=3"));
    assert!(
        browser
            .get("games/1/difference")
            .starts_with("You parted ways at move 3: you chose spot 3, and your friend discard")
    );
}

#[test]
fn a_link_to_a_finished_deal_shows_both_games_and_replaces_a_challenge_only_when_asked() {
    let host = Host::new();
    let browser = Browser::on(&host);
    play_in_browser(&browser, browser.post("games", "deal=5"), "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
    let saved_query = || host.stored().remove(0).0.marks.challenge.map(|challenge| challenge.to_query());
    assert!(browser.get(&format!("?deal=5&{}", query_of(&solitaire(5, "1")))).contains("your own link"));
    assert_eq!(saved_query(), None);

    let [first, second] = ["7", "8"].map(|first_move| query_of(&solitaire(5, first_move)));
    for query in [&first, &second] {
        assert!(browser.get(&format!("?deal=5&{query}")).contains("<section aria-label=\"Your friend\">"));
        assert_eq!(saved_query().as_ref(), Some(&first));
    }
    browser.post(&format!("games/1/challenge?{second}"), "at=16");
    assert_eq!(saved_query(), Some(second));
}

#[test]
fn a_table_challenge_tells_the_coach_its_length_and_the_reply_has_the_same_rounds() {
    let query = query_of(&table(Bot::HighRisk, 2, 30, 2));
    let host = Host::new();
    let browser = Browser::on(&host);
    let address = browser.post(&format!("games?{query}"), "deal=2&bots=high-risk");
    let address = play_in_browser(&browser, address, "10 hold next");
    let Engine::Table(game) = host.store().game(GameKey::Id(1)).unwrap().engine else { panic!() };
    assert!(matches!(game.waiting(), Waiting::Bet(_)));
    assert_eq!(game.position().unwrap().rounds_left().map(u64::from), Some(1));

    let address = play_in_browser(&browser, address, "10 hold");
    assert!(browser.get(&address).contains("Finish and compare"));
    play_in_browser(&browser, address, "next 10 hold end");
    assert!(Browser::on_static_site(&host).get("games/1/share").contains("Beat it on the same cards"));
    let reply = Browser::on_static_site(&host).get("games/1/reply");
    let own_query = query_of(&table(Bot::HighRisk, 2, 10, 2));
    assert!(
        reply.ends_with(&format!(
            "See both games: https://example.com/games/?game=table&deal=2&bots=high-risk&{own_query}"
        )),
        "{reply}"
    );
}

#[test]
fn a_challenge_that_comes_after_its_last_round_does_not_change_how_the_game_is_judged() {
    let host = Host::new();
    let browser = Browser::on(&host);
    play_in_browser(&browser, browser.post("games", "deal=2&bots=high-risk"), "10 hold next 10 hold next");
    browser.post(&format!("games?{}", query_of(&table(Bot::HighRisk, 2, 30, 2))), "deal=2&bots=high-risk");
    let marks = host.stored().remove(0).0.marks;
    assert!(marks.challenge.is_some());
    assert_eq!(marks.planned_rounds, None);
}

#[test]
fn an_old_page_does_not_replace_a_newer_challenge() {
    let host = Host::new();
    let browser = Browser::on(&host);
    play_in_browser(&browser, browser.post("games?beat=20", "deal=5"), "1 2");
    browser.post("games/1/move?beat=10", "at=0&move=3");
    assert!(browser.get("games/1").contains("to beat: 20 points"));
}

#[test]
fn two_devices_agree_on_the_challenge_after_one_exchange() {
    let hosts = [Host::new(), Host::new()];
    finish_solitaire(&mut hosts[0].store(), 5);
    let [first, second] = [&hosts[0], &hosts[1]].map(Browser::on);
    second.send(Method::Post, "history", &first.get("export"));
    let proved = query_of(&solitaire(5, "7"));
    first.post("games/1/challenge?beat=60", "at=16");
    second.post(&format!("games/1/challenge?{proved}"), "at=16");
    second.send(Method::Post, "history", &first.get("export"));
    first.send(Method::Post, "history", &second.get("export"));
    for host in hosts {
        assert_eq!(host.stored().remove(0).0.marks.challenge.unwrap().to_query(), proved);
    }
}

#[test]
fn games_without_a_different_move_say_why() {
    let find = |own: &Session, friends: &Session| FirstDifference::find(own, friends).err();
    let game = table(Bot::LowRisk, 2, 10, 3);
    assert_eq!(find(&game, &game), Some(NoDifference::SameMoves));
    assert_eq!(find(&table(Bot::LowRisk, 2, 10, 2), &game), Some(NoDifference::OneLeftSooner));
    // Other bots stand in for expert bots that have drawn other cards.
    assert_eq!(find(&table(Bot::HighRisk, 2, 10, 3), &game), Some(NoDifference::BotsDiffered));
}

#[test]
fn the_coach_says_who_was_right() {
    let describe =
        |own, friends| FirstDifference::find(&solitaire(1, own), &solitaire(1, friends)).map(|found| found.describe());
    assert_eq!(describe("17", "18"), Err(NoDifference::SameMoves), "all discards are the same move");
    assert_eq!(
        describe("1", "5").unwrap(),
        "You parted ways at move 1: you chose spot 1, and your friend spot 5. \
         Neither was the best move, and both cost the same."
    );
    let advice = Advice::of(solitaire(1, "1").solitaire_position(1).unwrap());
    let best = advice.best().to_string();
    let margin = format!("right, by {:.2} points on average.", advice.cost("1".parse().unwrap()));
    assert!(describe(&best, "1").unwrap().ends_with(&format!("You were {margin}")));
    assert!(describe("1", &best).unwrap().ends_with(&format!("Your friend was {margin}")));
}

#[test]
fn the_experts_balance_is_that_of_the_simulator() {
    let simulation = blackjack::arena::Simulation::table(Bot::HighRisk, 20).built_in("expert").unwrap().games(1);
    let chips_a_round = simulation.run().unwrap().players()[0].result().mean();
    assert_eq!(expert_balance(&table(Bot::HighRisk, 1, 1, 1), 20), Some((chips_a_round * 20.0).round() as i64));
}

#[test]
fn an_archive_with_a_false_challenge_is_refused() {
    let archive = include_str!("../fixtures/archive-1-with-challenges.json").replacen("beat=15", "beat=16", 1);
    let page = Browser::on(&Host::new()).send(Method::Post, "history", &archive).body;
    assert!(page.contains("its moves do not lead to its score"), "{page}");
}

#[test]
fn yesterdays_deal_is_offered_while_it_can_still_keep_a_streak() {
    let host = Host::new();
    finish_solitaire(&mut host.store(), 20261225);
    let browser = Browser::on(&host);
    for (moment, is_offered) in
        [("2026-12-26T22:00Z", false), ("2026-12-26T23:30Z", true), ("2026-12-27T12:00Z", false)]
    {
        host.clock.set(moment);
        assert_eq!(browser.get("").contains("keep your streak of 1 day"), is_offered, "{moment}");
    }
}

#[test]
fn a_deal_that_was_begun_or_finished_early_can_still_count_on_its_day() {
    let host = Host::new();
    host.clock.set("2026-12-20T12:00Z");
    finish_solitaire(&mut host.store(), 20261225);
    let browser = Browser::on(&host);
    let begun_early = play_in_browser(&browser, browser.post("games", "deal=20261226"), "1");

    host.clock.set("2026-12-25T12:00Z");
    assert!(browser.get("").contains("Play today’s deal"));
    finish_solitaire(&mut host.store(), 20261225);
    host.clock.set("2026-12-26T12:00Z");
    assert!(browser.get("").contains("Continue today’s deal"));
    play_in_browser(&browser, begun_early, "2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
    assert_eq!(DailyScores::read(&mut host.store()).streak(jiff::civil::date(2026, 12, 26)), 2);
}
