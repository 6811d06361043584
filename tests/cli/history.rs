use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{BOARD, IN_ORDER, Run, User, words};

impl User {
    pub fn history(&self) -> Vec<Value> {
        self.run(&words("history --json"), "").json().as_array().unwrap().clone()
    }

    pub fn export(&self) -> Value {
        self.run(&["export"], "").json()
    }

    /// Starts a game, gives it `answers`, and waits until it has asked `questions` questions.
    fn sit_down(&self, args: &str, answers: &str, questions: usize) -> Child {
        let mut command = self.command(&words(args));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{answers}").unwrap();
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.filter(|line| line.as_ref().unwrap().starts_with("Where does")).nth(questions - 1).is_some());
        child
    }
}

#[test]
fn a_killed_game_resumes_where_it_stopped() {
    let (user, unbroken) = (User::new(), User::new());
    let mut child = user.sit_down("solitaire --deal 4", "1 2 3", 4);
    child.kill().and_then(|()| child.wait()).unwrap();
    user.run(&["resume"], "4 5 quit").ok();
    assert!(user.run(&["resume"], &IN_ORDER[10..]).ok().ends_with("Game over.\n"));
    unbroken.run(&words("solitaire --deal 4"), IN_ORDER).ok();
    assert_eq!((user.export(), user.history().len()), (unbroken.export(), 1));
    user.run(&["resume"], "").fails(1, "no unfinished game");
    user.run(&words("resume 1"), "").fails(1, "game 1 is over");
    user.run(&words("resume 9"), "").fails(1, "there is no game 9");
}

#[test]
fn a_table_game_stopped_at_every_question_is_the_same_game() {
    let answers = words("10 hit hold yes 20 hold yes 30 hold yes 5 hit hold yes 1 hold yes 7 hold no");
    for bots in ["random", "expert"] {
        let (user, unbroken) = (User::new(), User::new());
        let start = ["table", "--deal", "8", "--bots", bots];
        user.run(&start, "quit").ok();
        for answer in &answers {
            user.run(&["resume"], format!("{answer} quit")).ok();
        }
        unbroken.run(&start, answers.join(" ")).ok();
        assert_eq!((user.export(), &user.export()["finished"]), (unbroken.export(), &json!(true)));
    }
}

#[test]
fn a_game_resumed_in_two_places_cannot_fork() {
    let user = User::new();
    user.run(&words("solitaire --deal 4"), "1 quit").ok();
    let mut slower = user.sit_down("resume", "", 1);
    user.run(&["resume"], &IN_ORDER[2..]).ok();
    writeln!(slower.stdin.as_mut().unwrap(), "16").unwrap();
    let refused = Run::from(slower.wait_with_output().unwrap()).fails(1, "carried on somewhere else");
    assert_eq!(refused.out, "", "no further card is shown");
    assert_eq!((&user.export()["moves"], user.history().len()), (&json!((1..=16).collect::<Vec<_>>()), 1));
}

#[test]
fn eight_games_at_once_are_each_recorded_once() {
    let user = User::new();
    std::thread::scope(|scope| {
        for deal in 0..8 {
            let user = &user;
            scope.spawn(move || user.run(&["solitaire", "--deal", &deal.to_string()], IN_ORDER).ok());
        }
    });
    let mut games: Vec<_> =
        user.history().iter().map(|game| (game["deal"].as_u64(), game["finished"].as_bool())).collect();
    games.sort();
    assert_eq!(games, (0..8).map(|deal| (Some(deal), Some(true))).collect::<Vec<_>>());
}

#[test]
fn only_unaided_first_tries_are_ranked() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), IN_ORDER).ok();
    user.run(&words("solitaire --deal 1"), IN_ORDER).ok();
    user.run(&words("solitaire --deal 2"), format!("hint {IN_ORDER}")).ok();
    user.run(&words("solitaire --deal 3 --coach"), "quit").ok();
    user.run(&["solitaire", "--deck", BOARD], IN_ORDER).ok();
    user.run(&words("solitaire --deal 5 --no-save"), IN_ORDER).ok();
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
    assert!(scores.contains("high-risk       1       1") && scores.contains("Daily streak: 0 days"), "{scores}");
    user.run(&words("solitaire --daily"), IN_ORDER).ok();
    assert!(user.run(&["scores"], "").ok().contains("Daily streak: 1 day\n"));
    assert_eq!(user.run(&["history"], "").ok().lines().count(), 8);
}

#[test]
fn looking_creates_nothing() {
    let user = User::new();
    assert!(user.history().is_empty() && user.run(&["scores"], "").ok().contains("No ranked games"));
    user.run(&["review"], "").fails(1, "no game has been played");
    user.run(&words("solitaire --no-save"), IN_ORDER).ok();
    assert_eq!(fs::read_dir(user.folder()).unwrap().count(), 0);
}

#[track_caller]
fn assert_played_with_one_warning(run: Run, cause: &str) {
    assert!(run.status == Some(0) && run.out.ends_with("Game over.\n"), "{run:?}");
    assert!(run.err.lines().count() == 1 && run.err.contains("games.db") && run.err.contains(cause), "{}", run.err);
}

#[test]
fn a_database_that_cannot_be_used_is_left_untouched() {
    let sound = include_bytes!("../fixtures/version-1.db").to_vec();
    let patched = |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (b"not a database".to_vec(), "damaged"),
        (b"?".to_vec(), "damaged"),
        (sound[..10_000].to_vec(), "damaged"),
        (patched(sound.len() - 4096, &[0xff; 100]), "damaged"),
        (patched(60, &2u32.to_be_bytes()), "newer version"),
        (patched(68, b"else"), "another program"),
    ] {
        let user = User::new();
        let path = user.folder().join("games.db");
        fs::write(&path, &bytes).unwrap();
        assert_played_with_one_warning(user.run(&["solitaire"], IN_ORDER), cause);
        user.run(&["history"], "").fails(1, cause);
        assert!(fs::read(path).unwrap() == bytes, "{cause}");
    }
}

#[test]
fn a_folder_that_cannot_be_made_warns_once() {
    let user = User::new();
    fs::write(user.folder().join("file"), "").unwrap();
    let mut command = user.command(&["solitaire"]);
    command.env("BLACKJACK_DATA_DIR", user.folder().join("file/folder"));
    let output = assert_cmd::Command::from_std(command).write_stdin(IN_ORDER).output().unwrap();
    assert_played_with_one_warning(output.into(), "cannot use");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_warns_once_and_keeps_what_was_saved() {
    let user = User::new();
    user.run(&words("solitaire --deal 1"), IN_ORDER).ok();
    let mut command = assert_cmd::Command::new("sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 200; exec \"$0\" solitaire", env!("CARGO_BIN_EXE_blackjack")]);
    let output = command.env("BLACKJACK_DATA_DIR", user.folder()).write_stdin(IN_ORDER).output().unwrap();
    assert_played_with_one_warning(output.into(), "cannot write");
    assert!(user.run(&["resume"], IN_ORDER).ok().ends_with("Game over.\n"));
    assert_eq!(user.history().len(), 2);
}

#[test]
fn a_version_1_database_opens_whole() {
    let user = User::new();
    fs::write(user.folder().join("games.db"), include_bytes!("../fixtures/version-1.db")).unwrap();
    insta::assert_snapshot!(user.history().iter().map(|game| format!("{game}\n")).collect::<String>());
    for (id, record) in [
        ("1", include_str!("../fixtures/version-1-solitaire.json")),
        ("2", include_str!("../fixtures/version-1-table.json")),
    ] {
        assert_eq!(user.run(&["export", id], "").json(), serde_json::from_str::<Value>(record).unwrap());
    }
    assert!(user.run(&["resume"], IN_ORDER).ok().ends_with("Final score: 26\nGame over.\n"));
}
