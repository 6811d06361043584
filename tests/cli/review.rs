//! The `review` command, on saved games and on exported records.

use serde_json::{Value, json};

use crate::support::{Run, SOLITAIRE_RECORD, SPOTS_IN_ORDER, TABLE_RECORD, User, run, utf16, words};

/// Runs `review --json` on a file with these contents.
fn review_file(file: impl Into<Vec<u8>>) -> Run {
    run(&words("review --json --file -"), file)
}

/// The number in the field of `review` that has this `name`.
fn number_in(review: &Value, name: &str) -> f64 {
    review[name].as_f64().unwrap()
}

#[test]
fn a_solitaire_review_finds_mistakes_and_is_the_same_from_a_file() {
    let user = User::new();
    user.run(&words("solitaire --deal 6"), format!("20 {SPOTS_IN_ORDER}")).ok();
    let review = user.run(&words("review --json"), "").json();
    assert!(number_in(&review, "mistakes") > 10.0);
    assert!(number_in(&review, "accuracy") < 70.0);
    assert_eq!(review_file(user.export().to_string()).json(), review);
    assert_eq!(user.history()[0]["helped"], false);

    let text = user.run(&["review"], "").ok();
    assert_eq!(text.matches("> was best\n").count(), 3, "{text}");
    assert!(text.ends_with(&format!("The expert scores {} on this deal.\n", review["expert_score"])));
}

#[test]
fn a_game_with_no_move_is_neither_reviewed_nor_marked() {
    let user = User::new();
    let mut unplayed: Value = serde_json::from_str(SOLITAIRE_RECORD).unwrap();
    for (name, value) in
        [("moves", json!([])), ("cards", json!(["3H"])), ("score", json!(0)), ("finished", json!(false))]
    {
        unplayed[name] = value;
    }
    user.run(&words("import -"), unplayed.to_string()).ok();
    assert!(user.run(&["review"], "").ok().starts_with("Game 1 has no moves to review."));
    assert_eq!(user.history()[0]["helped"], false);
}

/// The average is counted here card by card, with no help from the coach.
#[test]
fn the_luck_of_the_last_card_is_its_points_minus_those_of_an_average_card() {
    let user = User::new();
    // The last card goes under a king, in a row that is bust already.
    let deck = "2C 3C 4C 5C KS  KH QH JH 6D  7C 7D 7H  8C 8D 8H  2D 2H 2S 3D  AS";
    user.run(&["solitaire", "--deck", deck], "1 2 3 4 5  6 7 8 9  11 12 13  14 15 16  d d d d  10").ok();
    let review = user.run(&words("review --json"), "").json();
    // How many are left of the aces, tens, nines, eights, sevens and all lower cards, and what each would score.
    let left = [(4, 10), (12, 5), (4, 4), (1, 3), (1, 2), (11, 1)];
    let average = f64::from(left.iter().map(|(cards, points)| cards * points).sum::<u32>()) / 33.0;
    assert!((number_in(&review["moves"][19], "luck") - (10.0 - average)).abs() < 1e-6, "{}", review["moves"][19]);
}

/// The last card is a 2, which scores 1 under the king. The player places it although a discard is still free.
#[test]
fn a_late_mistake_costs_what_the_average_card_would_have_gained() {
    let user = User::new();
    let deck = "2C 3C 4C 5C KS  KH QH JH 6D  7C 7D 7H  8C 8D 8H  2D 2H 3D  2S";
    user.run(&["solitaire", "--deck", deck], "1 2 3 4 5  6 7 8 9  11 12 13  14 15 16  d d d  10").ok();
    let last = &user.run(&words("review --json"), "").json()["moves"][18];
    let average = f64::from(4 * 10 + 12 * 5 + 4 * 4 + 3 + 2 + 11) / 33.0;
    assert!((number_in(last, "cost") - (average - 1.0)).abs() < 1e-6, "{last}");
    assert_eq!(last["best"], json!(20));
    assert_eq!(last["grade"], json!("blunder"));
}

#[test]
fn the_review_finds_no_mistake_in_a_game_that_followed_every_hint() {
    let user = User::new();
    let best = regex_lite::Regex::new(r"Best: (?:spot )?(\w+)\.").unwrap();
    let mut printed = user.run(&words("solitaire --deal 6"), "hint quit").ok();
    while !printed.contains("Game over.") {
        printed = user.run(&["resume"], format!("{} hint quit", &best.captures(&printed).unwrap()[1])).ok();
    }
    let review = user.run(&words("review --json"), "").json();
    assert_eq!(["mistakes", "accuracy"].map(|name| number_in(&review, name)), [0.0, 100.0]);
}

#[test]
fn reviewing_an_unfinished_game_is_help_and_shows_nothing_to_come() {
    let user = User::new();
    user.run(&["solitaire", "--deck", "KH 3D 7S QC"], "1 2 quit").ok();
    let text = user.run(&["review"], "").ok();
    assert!(text.contains("3D"), "{text}");
    assert!(!text.contains("QC"), "{text}");
    assert!(!text.contains("The expert scores"), "{text}");
    assert_eq!(user.history()[0]["helped"], true);
}

#[test]
fn a_table_review_separates_losses_in_bets_from_losses_in_play() {
    let user = User::new();
    user.run(&["table", "--bots", "LR", "--deck", "KH QH 5C"], "100 hit no").ok();
    let review = user.run(&words("review --json"), "").json();
    let [bet, hit] = &review["moves"].as_array().unwrap()[..] else { panic!("{review}") };
    assert_eq!([&review["lost_in_bets"], &review["lost_in_play"]], [&bet["cost"], &hit["cost"]]);
    assert_eq!([&hit["best"], &hit["grade"], &bet["grade"]], ["hold", "blunder", "blunder"]);
    assert!(user.run(&["review"], "").ok().contains("KH QH is 20, with a bet of 100."));
}

#[test]
fn a_table_move_has_one_cost_in_a_comment_a_review_and_an_analysis() {
    let user = User::new();
    let played = user.run(&["table", "--bots", "LR", "--deck", "KH 6C QD", "--coach"], "30 hit no").ok();
    let review = user.run(&words("review --json"), "").json();
    let hit = &review["moves"][1];
    let verdict = format!("hit cost {:.1} chips", number_in(hit, "cost"));
    assert!(played.contains(&verdict), "{played}");
    assert!(user.run(&words("review --move 2"), "").ok().contains(&format!("Move 2, in round 1: {verdict}")));
    let moves = &run(&["analyze", "--json", "--explain", "--bet", "30", "--hand", "KH 6C"], "").json()["moves"];
    assert!((number_in(&moves[0], "value") - number_in(&moves[1], "value") - number_in(hit, "cost")).abs() < 1e-6);
    assert_eq!(moves[1]["reason"], hit["reason"]);

    assert!(user.run(&words("review --all"), "").ok().starts_with("Reviewed 0 more games."), "the review is kept");
    user.run(&words("review --move 3"), "").fails(1, "this game has 2 moves");
    user.run(&words("review --try 1"), "").fails(1, "--try works only for solitaire");
}

#[test]
fn version_1_records_open_as_windows_editors_save_them() {
    for record in [SOLITAIRE_RECORD, TABLE_RECORD] {
        let value: Value = serde_json::from_str(record).unwrap();
        let edited = format!("{value:#}\n").replace('\n', "\r\n");
        for file in [format!("\u{feff}{edited}").into_bytes(), utf16(&edited, u16::to_le_bytes)] {
            assert_eq!(number_in(&review_file(file).json(), "score"), number_in(&value, "score"));
        }
    }
}

#[test]
fn a_false_record_is_refused_and_the_wrong_field_is_named() {
    for (record, field, value, cause) in [
        (SOLITAIRE_RECORD, "/score", json!(67), "\"score\" is 67, but the moves give"),
        (SOLITAIRE_RECORD, "/moves/4", json!(1), "move 5, '1': spot 1 is taken"),
        (SOLITAIRE_RECORD, "/moves/2", json!([3]), "move 3, '[3]'"),
        (SOLITAIRE_RECORD, "/cards/1", json!("AS"), "card 2 is listed as AS"),
        (SOLITAIRE_RECORD, "/cards/1", json!("ZZ"), "cards[1]: 'ZZ'"),
        (SOLITAIRE_RECORD, "/deal", json!(2), "card 1 is listed"),
        (SOLITAIRE_RECORD, "/finished", json!(false), "\"finished\" is false"),
        (SOLITAIRE_RECORD, "/version", json!(2), "Update blackjack"),
        (SOLITAIRE_RECORD, "/format", json!("other"), "not a game record"),
        (TABLE_RECORD, "/moves/0", json!("hit"), "move 1, 'hit': Player1 has to bet"),
        (TABLE_RECORD, "/bots", json!("high-risk"), "the high-risk bot would play"),
    ] {
        let mut record: Value = serde_json::from_str(record).unwrap();
        *record.pointer_mut(field).unwrap() = value;
        review_file(record.to_string()).fails(1, cause);
    }
    review_file(format!("{SOLITAIRE_RECORD}{SOLITAIRE_RECORD}")).fails(1, "more text after the first JSON value");
    run(&words("review --file missing.json"), "").fails(1, "missing.json");
}
