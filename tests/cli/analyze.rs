//! The `analyze` command, and the coach's hints and comments during a game.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{BOARD, SPOTS_IN_ORDER, User, run, utf16, words};

/// A solitaire position as `analyze` reads it, with a field that it must ignore.
pub fn solitaire_position() -> Value {
    let mut grid = vec![Value::Null; 16];
    grid[0] = json!("KH");
    grid[5] = json!("AS");
    json!({ "game": "solitaire", "grid": grid, "discards": ["3D"], "card": "7H", "note": "ignored" })
}

/// A table position as `analyze` reads it, in which the player has 16 and must hit or hold.
pub fn table_position() -> Value {
    let bot = |net_wins| json!({ "strategy": "high-risk", "net_wins": net_wins, "bet": null, "hand": [] });
    let me = json!({ "strategy": null, "net_wins": 1, "bet": 40, "hand": ["10H", "6C"] });
    json!({ "game": "table", "seat": 0, "players": [me, bot(-1), bot(1)] })
}

#[test]
fn flags_and_json_give_the_same_answer() {
    let from_line =
        |position: Value| run(&words("analyze --json"), utf16(&format!("{position}\r\n"), u16::to_le_bytes)).json();
    let from_flags = |flags: &[&str]| run(&[&words("analyze --json")[..], flags].concat(), "").json();
    let answer = from_line(solitaire_position());
    assert_eq!(answer["moves"].as_array().unwrap().len(), 15);
    assert_eq!(answer["exact"], json!(false));
    for grid in ["1=KH 6=as", "KH . . . . / AS 7 8 9 10 / - - - / _ _ _"] {
        assert_eq!(from_flags(&["--grid", grid, "--discards", "3D", "--card", "7H"]), answer);
    }
    for hand in ["10H,6C", "Ten of Hearts\n6C", "H10\n(6♣)"] {
        let flags = [&words("--bots HR --net-wins 1,-1,1 --bet 40 --hand")[..], &[hand]].concat();
        assert_eq!(from_flags(&flags), from_line(table_position()));
    }
}

#[test]
fn whole_numbers_may_have_a_point() {
    let answer = |line: String| run(&words("analyze --json"), line).json();
    assert_eq!(
        answer(table_position().to_string().replace(":40", ":40.0").replace(":1,", ":1.0,")),
        answer(table_position().to_string())
    );
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let user = User::new();
    let mut child =
        user.command(&words("analyze --json")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for position in [solitaire_position(), table_position()] {
        writeln!(child.stdin.as_mut().unwrap(), "{position}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(r#"{"moves":[{"move":"#));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_impossible_position_gets_an_error_and_the_next_is_still_answered() {
    let cases = [
        (solitaire_position(), "/card", json!("KH"), "KH appears twice"),
        (solitaire_position(), "/grid/3", json!("1X"), "grid[3]: '1X' is not a card"),
        (solitaire_position(), "/grid", json!([null]), "16 spots, but 1"),
        (solitaire_position(), "/grid", json!(words(BOARD)), "the grid is full"),
        (solitaire_position(), "/discards", json!(words("2C 3C 4C 5C 6C")), "at most 4"),
        (solitaire_position(), "/game", json!("poker"), "\"solitaire\" or \"table\""),
        (table_position(), "/seat", json!(3), "0, 1 or 2"),
        (table_position(), "/seat", json!(2), "Bot1 needs both a bet"),
        (table_position(), "/players/0/bet", json!(2.5), "players[0].bet: '2.5' is not a bet"),
        (table_position(), "/players/0/bet", json!(null), "Player1 needs both"),
        (table_position(), "/players/0/hand", json!(["AS", "KS"]), "no move to make"),
        (table_position(), "/players/1/bet", json!(5), "Bot1 has not had its turn"),
        (table_position(), "/players/1/strategy", json!("b\u{f6}ld"), "not a strategy"),
        (table_position(), "/players", json!([]), "3 players"),
    ];
    let mut input = String::new();
    for (mut position, field, value, _) in cases.clone() {
        *position.pointer_mut(field).unwrap() = value;
        input += &format!("{position}\n\n");
    }
    input += &format!("{{oops\n{}\n{}", "[".repeat(2 << 20), table_position());
    let out = run(&words("analyze --json"), input).fails(1, "16 positions could not").out;
    let mut answers = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    for cause in cases.map(|case| case.3).into_iter().chain(["not valid JSON", "limit of 1 MiB"]) {
        let answer = answers.next().unwrap();
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer} should say {cause}");
    }
    assert!(answers.next().unwrap()["moves"][0]["win"].is_f64());
}

#[test]
fn the_solitaire_coach_gives_hints_and_comments() {
    let out = run(&["solitaire", "--deck", BOARD, "--coach"], SPOTS_IN_ORDER.replace("16", "hint 16")).ok();
    assert_eq!(out.matches("\nCoach: spot ").count(), 16);
    assert!(out.contains("Expected final score (exact): "), "{out}");
    assert!(out.contains("(blunder)"), "{out}");
    assert!(out.ends_with("\nFinal score: 26\nGame over.\n"));
}

#[test]
fn the_table_coach_says_why_to_lose_on_purpose() {
    let win = "AH KH KD 9D KC 9C KS QS ";
    let deck = format!("{win}{win} 10H 10S");
    let out =
        run(&["table", "--deck", &deck, "--bots", "HR", "--coach"], "100 hint y 100 y hint 1 hint hold quit").ok();
    assert!(out.contains("Best: bet 1.\nWhile you are top winner, bet 1 (rule 2). "), "{out}");
    let reason = "While you are top winner, keep hitting to lose your one chip (rule 2). A loss costs one chip";
    assert!(out.contains(&format!("Best: hit.\n{reason}")), "{out}");
    assert!(out.contains(&format!("hit was best. {reason}")), "{out}");
}

#[test]
fn rounds_left_makes_the_coach_play_the_last_round_to_win() {
    let flags = ["analyze", "--json", "--bots", "HR", "--net-wins", "2,0,0", "--bet", "1", "--hand", "KH QH"];
    assert_eq!(run(&flags, "").json()["moves"][0]["move"], "hit");
    let best = &run(&[&flags[..], &["--rounds-left", "1"]].concat(), "").json()["moves"][0];
    assert_eq!(best["move"], "hold");
    let chips_this_round = 2.0 * best["win"].as_f64().unwrap() - 1.0;
    assert!((best["value"].as_f64().unwrap() - chips_this_round).abs() < 0.001, "no later round counts: {best}");

    let mut position = table_position();
    position["rounds_left"] = 0.into();
    assert!(run(&["analyze", "--json"], position.to_string()).out.contains("so it is at least 1"));
}
