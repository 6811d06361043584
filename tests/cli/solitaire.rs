//! Solitaire, played through a pipe.

use crate::support::{BOARD, SPOTS_IN_ORDER, run};

#[test]
fn a_whole_game() {
    let out = run(&["solitaire", "--deal", "1"], format!("help D discard\n\n{SPOTS_IN_ORDER}")).ok();
    insta::assert_snapshot!(out);
}

#[test]
fn the_last_two_lines_are_fixed() {
    assert!(run(&["solitaire", "--deck", BOARD], SPOTS_IN_ORDER).ok().ends_with("\nFinal score: 26\nGame over.\n"));
}

#[test]
fn each_mistake_gets_one_line_and_the_same_question() {
    let mut input = b"1 d d d d\nabc 0 21 1 d 17 \xff\x1b[2J\n".to_vec();
    input.extend(b"2 ".repeat(10_000_000));
    input.extend(b"\nquit\n");
    let out = run(&["solitaire", "--deck", BOARD], input).ok();
    let question = "Where does KS go? (a free spot)\n";
    let replies: Vec<_> = out.split(question).skip(1).take(8).collect();
    assert_eq!(
        replies,
        [
            "'abc' is not a spot: spots are numbered 1 to 20.\n",
            "'0' is not a spot: spots are numbered 1 to 20.\n",
            "'21' is not a spot: spots are numbered 1 to 20.\n",
            "Spot 1 is taken by AS.\n",
            "All four discards are used, so choose a spot on the grid.\n",
            "Spot 17 is taken by KH.\n",
            "'\\u{fffd}\\u{1b}[2J' is not a spot: spots are numbered 1 to 20.\n",
            "The line starting '2 2 2 2 2 2 2 2 2 2 2 2 ...' is longer than the limit of 1 MiB.\n",
        ]
    );
    assert_eq!(out.matches(question).count(), 9);
}

#[test]
fn input_that_ends_is_a_failure() {
    run(&["solitaire"], "").fails(1, "the input ended");
    run(&["solitaire"], "1 2 3").fails(1, "the input ended");
}

#[test]
fn the_daily_deal_is_the_local_date() {
    let today = || format!("deal {}", jiff::ZonedDateTime::now().strftime("%Y%m%d"));
    let before = today();
    let out = run(&["solitaire", "--daily"], "quit").ok();
    assert!(out.contains(&before) || out.contains(&today()), "{out}");
}

#[test]
fn a_hand_that_must_go_bust_is_marked() {
    let out = run(&["solitaire", "--deck", "KH 9D 2C"], "2 7 11 quit").ok();
    assert!(out.contains("column 2: 19;"), "{out}");
    assert!(out.contains("column 2: 21, doomed to bust;"), "{out}");
}

#[test]
fn nothing_that_is_shown_depends_on_the_cards_to_come() {
    let shown = |to_come: &str, answers| {
        let deck = format!("KH 3D 7S AC {to_come}");
        run(&["solitaire", "--coach", "--shuffle", "1", "--deck", &deck], answers).ok()
    };
    let tens = "KS QS JS 10S";
    let twos = "2S 2H 2D 2C";
    assert_eq!(shown(tens, "hint 1 hint 2 3 hint quit"), shown(twos, "hint 1 hint 2 3 hint quit"));
    assert_ne!(shown(tens, "1 2 3 4 quit"), shown(twos, "1 2 3 4 quit"));
}
