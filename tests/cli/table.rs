//! The table game, played through a pipe.

use crate::support::{User, run};

/// The cards of two rounds, grouped by hand.
const DECK: &str = "2H 4C KH  AS KS  KD 5D QD  9C 5C 8C   5H 6H JH  9D 9H  10S 7S  AC QC";

#[test]
fn a_whole_game() {
    let input = "help lr 0 101 2.5 30 fold H stand maybe Y 1 hit no";
    insta::assert_snapshot!(run(&["table", "--deck", DECK, "--shuffle", "1"], input).ok());
}

#[test]
fn bots_named_by_flag_are_not_asked_for() {
    let out = run(&["table", "--bots", "HIGH-RISK"], "quit").ok();
    assert!(!out.contains("Choose Bot strategy"));
    assert!(out.contains("How much do you want to bet?\n"));
}

#[test]
fn a_strategy_can_be_typed_as_the_question_writes_it() {
    let play = |bots: &str| run(&["table", "--deal", "3"], format!("{bots} 10 hold no")).ok();
    assert_eq!(play("low risk"), play("LR"));
    assert_eq!(play("High Risk"), play("HR"));
}

#[test]
fn the_summary_follows_quit_and_the_end_of_input() {
    let summary =
        "Player1 won 1 times and lost 0 times\nBot1 won 1 times and lost 0 times\nBot2 won 0 times and lost 1";
    assert!(run(&["table", "--deck", DECK], "LR 100 hit hold yes 5 quit").ok().contains(summary));
    assert!(run(&["table", "--deck", DECK], "LR 100 hit hold").fails(1, "the input ended").out.contains(summary));
}

#[test]
fn the_cards_left_are_shown_on_request_and_that_does_not_count_as_help() {
    let user = User::new();
    let out = user.run(&["table", "--bots", "LR", "--deck", "KH AS  2C 3D"], "deck quit").ok();
    assert!(out.contains("52 cards left in the deck"), "{out}");
    let out = user.run(&["table", "--bots", "LR", "--deck", "KH 5S"], "10 DECK quit").ok();
    assert!(out.contains("\n    4    4    4    4    3    4    4    4    4   15\nDecide your action"), "{out}");
    assert_eq!(user.history()[0]["helped"], false);
}
