//! `analyze --explain`, `practice`, `learn`, trying again, and progress.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::analyze;
use crate::support::{SPOTS_IN_ORDER, User, run, words};

#[test]
fn explain_adds_hands_and_reasons_and_changes_nothing_else() {
    for position in [analyze::solitaire_position(), analyze::table_position()] {
        let mut explained = run(&words("analyze --explain --json"), position.to_string()).json();
        for rated_move in explained["moves"].as_array_mut().unwrap() {
            let fields = rated_move.as_object_mut().unwrap();
            assert!(fields.remove("reason").unwrap().as_str().unwrap().ends_with('.'));
            if position["game"] == "solitaire" {
                let hands: [f64; 9] = serde_json::from_value(fields.remove("hands").unwrap()).unwrap();
                assert!((hands.iter().sum::<f64>() - fields["value"].as_f64().unwrap()).abs() < 1e-6);
                assert_eq!(hands[4], 10.0, "the finished blackjack is the first column");
                fields.remove("pattern").unwrap();
            }
        }
        assert_eq!(explained, run(&words("analyze --json"), position.to_string()).json());
    }
    assert!(run(&words("analyze --card 2C --explain"), "").ok().contains("A 2 on spot 1 ends column 1's chance"));
}

#[test]
fn the_coach_says_why_and_piped_words_after_hint_are_still_moves() {
    let user = User::new();
    let out = user.run(&words("solitaire --deal 5 --coach"), "11 2 d 1 hint 9 why quit").ok();
    assert!(out.contains("(blunder); spot 7 was best. A 2 on spot 1 ends column 1's chance of a blackjack: "), "{out}");
    assert!(out.contains("Points to expect after "), "{out}");
    assert!(out.contains("'why' is not a spot"), "{out}");
    assert_eq!(user.export()["moves"], json!([11, 2, 17, 1, 9]));
}

#[test]
fn a_review_says_when_a_hand_must_bust() {
    let user = User::new();
    user.run(&["solitaire", "--deck", "KH 9D 2C"], "2 7 11 quit").ok();
    assert!(user.run(&["review"], "").ok().contains("dooms column 2, which is on 21 with 1 spot still to fill"));
}

#[test]
fn practice_in_json_serves_a_past_mistake_and_judges_each_try() {
    let user = User::new();
    user.run(&words("solitaire --deal 6"), SPOTS_IN_ORDER).ok();
    let history = user.history();
    let mut child =
        user.command(&words("practice --json")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    // Sends an answer, or an empty line for `null`, and reads the next line of output.
    let mut reply = |answer: &Value| {
        writeln!(input, "{}", if answer.is_null() { String::new() } else { answer.to_string() }).unwrap();
        serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()
    };
    let first = reply(&Value::Null);
    assert_eq!(first["source"], "game");
    assert_eq!(first["id"], 1);
    assert!(reply(&json!(99))["error"].as_str().unwrap().contains("not a spot"));
    let wrong = reply(&first["number"]);
    assert_eq!(wrong["right"], false);
    assert!(wrong["cost"].as_f64().unwrap() > 2.0);
    assert!(wrong["reason"].is_string());
    let best = &run(&words("analyze --json"), first.to_string()).json()["moves"][0]["move"];
    assert_eq!(reply(best)["right"], true);
    assert_ne!(reply(&Value::Null)["number"], first["number"]);
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_eq!(user.history(), history);
}

#[test]
fn practice_works_on_the_first_day_and_with_an_unusable_database() {
    let user = User::new();
    assert_eq!(user.run(&words("practice unused-dump --json"), "").json()["pattern"], "unused-dump");
    assert!(user.run(&["practice"], "").ok().contains("A new position."));
    assert!(!user.database().exists());
    user.run(&words("practice luck"), "").fails(2, "outer-spot");
    user.make_foreign_database();
    let run = user.run(&["practice"], format!("hint {SPOTS_IN_ORDER} d")).fails(0, "Your answers are not being saved");
    assert!(run.out.contains("Right: "), "{run:?}");
    assert_eq!(run.err.lines().count(), 1, "{run:?}");
}

#[test]
fn a_lesson_gives_its_idea_its_cost_and_three_positions() {
    assert!(run(&["learn"], "").ok().contains("6  Know the price of a discard"));
    insta::assert_snapshot!(run(&words("learn --card"), "").ok());
    let out = run(&words("learn 6"), format!("{SPOTS_IN_ORDER} d ").repeat(4)).ok();
    assert!(out.contains("points a game."), "{out}");
    assert!(out.contains("That was the last solitaire lesson"), "{out}");
    assert_eq!(out.matches("Right. By the card, ").count(), 3);
    run(&words("learn 11"), "").fails(2, "use 1 to 10");
}

#[test]
fn trying_again_plays_to_the_end_and_saves_nothing() {
    let user = User::new();
    user.run(&words("solitaire --deal 6"), SPOTS_IN_ORDER).ok();
    let before = user.run(&words("export --all"), "").ok();
    let card = user.export()["cards"][13].clone();
    let out = user.run(&words("review --try 14"), "hint d 16 15 14").ok();
    assert!(out.contains(&format!("Where does {} go?", card.as_str().unwrap())));
    assert!(out.ends_with("Game over.\n"));
    assert_eq!(out.matches("Coach: ").count(), 4);
    assert_eq!(user.run(&words("export --all"), "").ok(), before);

    user.run(&words("solitaire --deal 7"), "1 2 quit").ok();
    for args in ["review --try 3", "review --move 0"] {
        user.run(&words(args), "").fails(1, "this game has 2 moves");
    }
    assert_eq!(user.history()[0]["helped"], false);
    assert!(user.run(&words("review --move 2"), "").ok().contains("Rows 1 to 4"));
}

#[test]
#[cfg(unix)]
fn reviewing_all_fails_if_nothing_can_be_saved() {
    let user = User::new();
    user.run(&words("solitaire --deal 6"), SPOTS_IN_ORDER).ok();
    crate::support::run_command(user.command_with_ulimit("-f 0", &words("review --all")), "").fails(1, "cannot write");
    assert!(user.run(&["scores"], "").ok().contains("Mistakes cost you"));
}

#[test]
fn scores_show_skill_and_lead_to_practice() {
    let user = User::new();
    assert!(user.run(&["scores"], "").ok().contains("Finish a game without help"));
    user.run(&words("solitaire --deal 6"), SPOTS_IN_ORDER).ok();
    assert!(user.run(&words("review --all"), "").ok().starts_with("Reviewed 1 more game."));
    assert!(user.run(&words("review --all"), "").ok().starts_with("Reviewed 0 more games."));
    let scores = user.run(&["scores"], "").ok();
    let review = user.run(&words("review --json"), "").json();
    assert!(
        scores.contains(&format!("Mistakes cost you {:.1} points", review["mistakes"].as_f64().unwrap())),
        "{scores}"
    );
    let commands: Vec<_> = scores.lines().filter_map(|line| line.split_once("blackjack practice ")).collect();
    assert_eq!(commands.len(), 3);
    for (_, pattern) in commands {
        assert_eq!(user.run(&["practice", pattern, "--json"], "").json()["pattern"], pattern);
    }
}

#[test]
fn table_mistakes_reach_scores_and_practice() {
    let user = User::new();
    user.run(&["table", "--bots", "HR", "--deck", "KH 9C"], "100 hold no").ok();
    let scores = user.run(&["scores"], "").ok();
    assert!(scores.contains("chips a round in your last game"), "{scores}");
    assert!(scores.contains("practice high-bid"), "{scores}");
    let out = user.run(&words("practice table --json"), "hit\n100\n55\n").ok();
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&lines[0]["game"], &lines[0]["pattern"], &lines[0]["source"]], ["table", "high-bid", "game"]);
    assert!(lines[1]["error"].as_str().unwrap().contains("not a bet"));
    assert_eq!(lines[2]["right"], false);
    assert!(lines[2]["cost"].as_f64().unwrap() > 10.0);
    assert_eq!(lines[3]["right"], true);
    assert_eq!(lines[4]["source"], "new");
}

#[test]
fn the_tables_lessons_are_answered_by_its_summary() {
    let out = run(&words("learn table"), "1 100 100 hint 100 quit").ok();
    assert!(out.contains("Lesson 7: Bet high while a bot is hunted"), "{out}");
    assert!(out.contains("Lesson 8: "), "{out}");
    assert!(out.contains("That is betting too little while a bot is hunted."));
    assert!(out.contains("The card says: bet 100."));
    assert!(out.contains("Right at the first try: 1 of 3 positions."), "{out}");
    let summary = run(&words("learn table --card"), "").ok();
    assert!(summary.contains("hold from a hard 13"));
    assert!(run(&words("table --bots R"), "card quit").ok().contains(&summary));
}
