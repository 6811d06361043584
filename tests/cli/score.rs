use serde_json::json;

use crate::support::{BOARD, SPOTS_IN_ORDER, run, utf16};

#[test]
fn json_has_the_total_and_nine_hands() {
    let score = run(&["score", BOARD, "--json"], "").json();
    assert_eq!(score["total"], json!(26));
    assert_eq!(score["hands"].as_array().unwrap().len(), 9);
    let column = json!({
        "name": "column 1", "spots": [1, 6], "cards": ["AS", "KS"], "total": 21,
        "blackjack": true, "bust": false, "points": 10,
    });
    assert_eq!(score["hands"][4], column);
}

#[test]
fn boards_are_read_as_people_save_them() {
    let sheet = "My board;;;;\r\n\"a♠\";kh;TH;QD;10♦\r\nKS;2D;AH;3C;9S\r\n\r\n;5C;7D;8H;\r\n;10C;7S;4S;\r\n";
    let files =
        [format!("\u{feff}{sheet}").into_bytes(), utf16(sheet, u16::to_le_bytes), utf16(sheet, u16::to_be_bytes)];
    for file in files {
        assert!(run(&["score"], file).ok().ends_with("Final score: 26\n"));
    }
}

#[test]
fn our_own_boards_are_read_back() {
    let scored = run(&["score", BOARD], "").ok();
    let whole_game = run(&["solitaire", "--deck", BOARD], SPOTS_IN_ORDER).ok();
    for printed in [&scored, &whole_game, &scored.replace("KH", "\x1b[31mKH\x1b[0m")] {
        assert_eq!(run(&["score"], printed.as_str()).ok(), scored);
    }
}

#[test]
fn the_error_for_a_bad_board_says_what_is_wrong() {
    run(&["score"], "KH 3D\n4S 11H").fails(1, "line 2, word 2: '11H' is not a card");
    run(&["score"], BOARD.replace("QD", ".")).fails(1, "spot 4 is free");
    run(&["score", "KH 3D"], "").fails(1, "16 cards, but the input has 2");
    run(&["score", &BOARD.replace("4S", "KH")], "").fails(1, "KH appears twice");
    run(&["score"], " ".repeat(2 << 20)).fails(1, "limit of 1 MiB");
}
