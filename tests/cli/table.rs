use crate::support::run;

const DECK: &str = "2H 4C KH  AS KS  KD 5D QD  9C 5C 8C   5H 6H JH  9D 9H  10S 7S  AC QC";

#[test]
fn a_whole_game() {
    let input = "help lr 0 101 2.5 30 fold H stand maybe Y 1 hit no";
    insta::assert_snapshot!(run(&["table", "--deck", DECK, "--shuffle", "1"], input).ok());
}

#[test]
fn bots_named_by_flag_are_not_asked_for() {
    let out = run(&["table", "--bots", "HIGH-RISK"], "quit").ok();
    assert!(!out.contains("Choose Bot strategy") && out.contains("How much do you want to bet?\n"));
}

#[test]
fn the_summary_follows_quit_and_the_end_of_input() {
    let summary =
        "Player1 won 1 times and lost 0 times\nBot1 won 1 times and lost 0 times\nBot2 won 0 times and lost 1";
    assert!(run(&["table", "--deck", DECK], "LR 100 hit hold yes 5 quit").ok().contains(summary));
    assert!(run(&["table", "--deck", DECK], "LR 100 hit hold").fails(1, "the input ended").out.contains(summary));
}
