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
    assert!(
        run(&words("analyze --card 2C --explain"), "")
            .ok()
            .contains("in a middle column (rule 5). On spot 1 this 2 ends")
    );
}

#[test]
fn the_coach_says_why_and_piped_words_after_hint_are_still_moves() {
    let user = User::new();
    let out = user.run(&words("solitaire --deal 5 --coach"), "11 2 d 1 hint 9 why quit").ok();
    assert!(out.contains("(blunder); spot 7 was best. Put an ace or a 2 to 6 in a middle column (rule 5). "), "{out}");
    assert!(out.contains("Points to expect after "), "{out}");
    assert!(out.contains("'why' is not a spot"), "{out}");
    assert_eq!(user.export()["moves"], json!([11, 2, 17, 1, 9]));
}

#[test]
fn a_review_says_when_a_hand_must_bust() {
    let user = User::new();
    user.run(&["solitaire", "--deck", "KH 9D 2C"], "2 7 11 quit").ok();
    assert!(user.run(&["review"], "").ok().contains("dooms column 2, which is then on 21 with 1 spot to fill"));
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
fn the_card_has_at_most_ten_rules_and_220_words() {
    let card = run(&words("learn --card"), "").ok();
    assert!(card.split_whitespace().count() <= 220, "{card}");
    assert!(!card.contains("11. "), "{card}");
    insta::assert_snapshot!(card + &run(&words("learn table --card"), "").ok());
}

#[test]
fn a_lesson_shows_a_board_and_asks_and_the_next_run_goes_on_from_there() {
    let user = User::new();
    assert!(user.run(&["learn"], "").ok().contains("   4  Take 20, or discard\nStart with: blackjack learn solitaire"));
    let first_screen = user.run(&words("learn 2"), "quit").ok();
    insta::assert_snapshot!(first_screen.split_inclusive("points a game.").next().unwrap());

    let every_move = format!("{SPOTS_IN_ORDER} d ");
    let out = user.run(&words("learn 4"), every_move.repeat(6)).ok();
    assert_eq!(out.matches("\nRight").count(), 6 + 2, "three answers and a count for each of two rules: {out}");
    assert!(out.contains("Lesson 4 is done. With rules 1 to 10 you average"), "{out}");
    assert!(user.run(&["learn"], "").ok().contains("Take 20, or discard (done)\nGo on with"));

    user.run(&words("learn table"), "100 100 100 quit").ok();
    assert!(user.run(&["learn"], "").ok().contains("Bet by whom the dealer hunts (begun)"));
    assert!(user.run(&words("learn table"), "quit").ok().contains("Rule 2: While you are top winner"));
    assert!(run(&words("learn table --rule 5"), "quit").ok().ends_with("later: blackjack learn table --rule 5\n"));
    run(&words("learn --rule 11"), "").fails(2, "solitaire has no rule 11: use 1 to 10");
    run(&words("learn 11"), "").fails(2, "use 1 to 7");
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
    assert_eq!(commands.len(), 1);
    assert!(scores.contains("Finish 5 more games without help to see whether you are improving."), "{scores}");
    assert!(scores.contains("Work next on rule "), "{scores}");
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
    assert!(out.contains("Lesson 5: Bet by whom the dealer hunts"), "{out}");
    assert!(out.contains("Rule 2: "), "{out}");
    assert!(out.contains("Try again. While a bot is top winner, bet 100 (rule 1). "), "{out}");
    assert!(out.contains("The answer: bet 100."), "{out}");
    assert!(out.contains("Right at the first try: 1 of 3 positions."), "{out}");
    let summary = run(&words("learn table --card"), "").ok();
    assert!(summary.contains("Hit until you have a hard 13"));
    assert!(run(&words("table --bots R"), "card quit").ok().contains(&summary));
}
