//! Saving, resuming, listing and ranking games.

use std::fs;
use std::io::Write;

use serde_json::{Value, json};

use crate::support::{BOARD, Run, SOLITAIRE_RECORD, SPOTS_IN_ORDER, TABLE_RECORD, User, VERSION_1_DATABASE, words};

#[test]
fn a_killed_game_resumes_where_it_stopped() {
    let user = User::new();
    let uninterrupted = User::new();
    let mut child = user.start_solitaire("solitaire --deal 4", "1 2 3", 4);
    child.kill().unwrap();
    child.wait().unwrap();
    user.run(&["resume"], "4 5 quit").ok();
    assert!(user.run(&["resume"], SPOTS_IN_ORDER.strip_prefix("1 2 3 4 5 ").unwrap()).ok().ends_with("Game over.\n"));
    uninterrupted.run(&words("solitaire --deal 4"), SPOTS_IN_ORDER).ok();
    assert_eq!(user.export(), uninterrupted.export());
    assert_eq!(user.history().len(), 1);
    user.run(&["resume"], "").fails(1, "no unfinished game");
    user.run(&words("resume 1"), "").fails(1, "game 1 is over");
    user.run(&words("resume 9"), "").fails(1, "there is no game 9");
}

#[test]
fn a_table_game_stopped_at_every_question_is_the_same_game() {
    let answers = words("10 hit hold yes 20 hold yes 30 hold yes 5 hit hold yes 1 hold yes 7 hold no");
    for bots in ["random", "expert"] {
        let user = User::new();
        let uninterrupted = User::new();
        let start = ["table", "--deal", "8", "--bots", bots];
        user.run(&start, format!("{} quit", answers[0])).ok();
        for answer in &answers[1..] {
            user.run(&["resume"], format!("{answer} quit")).ok();
        }
        uninterrupted.run(&start, answers.join(" ")).ok();
        assert_eq!(user.export(), uninterrupted.export());
        assert_eq!(user.export()["finished"], json!(true));
    }
}

#[test]
fn a_game_resumed_in_two_places_accepts_only_the_first_move() {
    let user = User::new();
    user.run(&words("solitaire --deal 4"), "1 quit").ok();
    let mut slower = user.start_solitaire("resume", "", 1);
    user.run(&["resume"], SPOTS_IN_ORDER.strip_prefix("1 ").unwrap()).ok();
    writeln!(slower.stdin.as_mut().unwrap(), "16").unwrap();
    let refused = Run::from(slower.wait_with_output().unwrap()).fails(1, "continued in another window or program");
    assert_eq!(refused.out, "", "no further card is shown");
    assert_eq!(user.export()["moves"], json!((1..=16).collect::<Vec<_>>()));
    assert_eq!(user.history().len(), 1);
}

#[test]
fn eight_games_at_once_are_each_recorded_once() {
    let user = User::new();
    std::thread::scope(|scope| {
        for deal in 0..8 {
            let user = &user;
            scope.spawn(move || user.run(&["solitaire", "--deal", &deal.to_string()], SPOTS_IN_ORDER).ok());
        }
    });
    let mut games: Vec<_> =
        user.history().iter().map(|game| (game["deal"].as_u64(), game["finished"].as_bool())).collect();
    games.sort();
    assert_eq!(games, (0..8).map(|deal| (Some(deal), Some(true))).collect::<Vec<_>>());
}

#[test]
fn only_first_tries_without_help_are_ranked() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), SPOTS_IN_ORDER).ok();
    user.run(&words("solitaire --deal 1"), SPOTS_IN_ORDER).ok();
    user.run(&words("solitaire --deal 2"), format!("hint {SPOTS_IN_ORDER}")).ok();
    user.run(&words("solitaire --deal 3 --coach"), "1 quit").ok();
    user.run(&["solitaire", "--deck", BOARD], SPOTS_IN_ORDER).ok();
    user.run(&words("solitaire --deal 5 --no-save"), SPOTS_IN_ORDER).ok();
    user.run(&words("table --deal 1 --bots HR"), "10 hold quit").ok();
    let marks =
        |game: &Value| ["ranked", "repeat", "helped", "stacked"].into_iter().filter(|&m| game[m] == true).collect();
    let history = user.history();
    assert_eq!(
        history.iter().rev().map(marks).collect::<Vec<String>>(),
        ["ranked", "repeat", "helped", "helped", "stacked", "ranked"]
    );

    let scores = user.run(&["scores"], "").ok();
    assert!(scores.contains(&format!("Average: {}.0 over 1 game,", history[5]["score"])), "{scores}");
    assert!(scores.contains("high-risk       1       1"), "{scores}");
    assert!(scores.contains("Daily streak: 0 days"), "{scores}");
    user.run(&words("solitaire --daily"), SPOTS_IN_ORDER).ok();
    assert!(user.run(&["scores"], "").ok().contains("Daily streak: 1 day\n"));
    assert_eq!(user.run(&["history"], "").ok().lines().count(), 8);
}

#[test]
fn commands_that_save_nothing_create_no_files() {
    let user = User::new();
    assert!(user.history().is_empty());
    assert!(user.run(&["scores"], "").ok().contains("No ranked games"));
    user.run(&["review"], "").fails(1, "no game has been played");
    user.run(&words("solitaire --no-save"), SPOTS_IN_ORDER).ok();
    assert_eq!(fs::read_dir(user.folder()).unwrap().count(), 0);
}

#[test]
fn a_version_1_database_opens_whole() {
    let user = User::with_database(VERSION_1_DATABASE);
    insta::assert_snapshot!(user.history().iter().map(|game| format!("{game}\n")).collect::<String>());
    for (id, record) in [("1", SOLITAIRE_RECORD), ("2", TABLE_RECORD)] {
        assert_eq!(user.run(&["export", id], "").json(), serde_json::from_str::<Value>(record).unwrap());
    }
    assert!(user.run(&["resume"], SPOTS_IN_ORDER).ok().ends_with("Final score: 26\nGame over.\n"));
}

#[test]
fn a_review_cannot_take_back_a_lost_round() {
    let user = User::new();
    user.run(&words("table --deal 9 --bots HR"), "100 hit hit hit hit hit quit").ok();
    let scores = user.run(&["scores"], "").ok();
    assert!(scores.contains("high-risk       1       1       0      -100"), "{scores}");
    let review = user.run(&["review"], "").ok();
    assert!(review.contains("now counts as helped. The round already settled stays in your scores"), "{review}");
    user.run(&["resume"], "yes 50 hold no").ok();
    assert_eq!(user.run(&["scores"], "").ok(), scores);
    let game = &user.history()[0];
    assert_eq!([&game["ranked"], &game["rounds"], &game["ranked_rounds"]], [&json!(false), &json!(2), &json!(1)]);
}

#[test]
fn a_game_that_is_opened_and_left_is_not_saved_and_takes_over_no_command() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), SPOTS_IN_ORDER).ok();
    for (command, answers) in [("solitaire --deal 5", "quit"), ("solitaire --coach", "quit"), ("table", "LR quit")] {
        user.run(&words(command), answers).ok();
    }
    assert_eq!(user.history().len(), 1);
    assert_eq!(user.export()["deal"], 1);
    assert!(user.run(&["review"], "").ok().starts_with("Review of solitaire, deal 1"));
    user.run(&["resume"], "").fails(1, "no unfinished game");
}

#[test]
fn scores_says_how_many_unfinished_games_are_not_counted() {
    let user = User::new();
    for deal in ["1", "2", "3"] {
        user.run(&["solitaire", "--deal", deal], SPOTS_IN_ORDER.replace("16", "quit")).ok();
    }
    user.run(&["resume"], "16").ok();
    assert!(user.run(&["scores"], "").ok().contains("over 1 game, 0 won\nNot counted: 2 unfinished games\n"));
}

#[test]
fn the_daily_table_warns_before_it_shows_the_daily_solitaire() {
    let user = User::new();
    let warns = || user.run(&words("table --daily --bots LR"), "quit").ok().contains("cards of a daily solitaire");
    assert!(warns());
    user.run(&words("solitaire --daily"), SPOTS_IN_ORDER).ok();
    assert!(!warns());
}

#[test]
fn a_hint_before_the_first_move_of_a_coached_game_counts_as_a_try() {
    for (answers, is_ranked) in [("quit", true), ("hint quit", false)] {
        let user = User::new();
        user.run(&words("solitaire --deal 5 --coach"), answers).ok();
        user.run(&words("solitaire --deal 5"), SPOTS_IN_ORDER).ok();
        assert_eq!(user.history()[0]["ranked"], is_ranked, "{answers}");
    }
}
