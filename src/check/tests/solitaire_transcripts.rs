//! Solitaire transcripts written move by move, for layouts that the mock does not have.

use super::*;

/// Cards that score 67 when they are put on spots 1 to 16 in this order.
const BEST: &str = "KS 2C 3C 5C AS AH 2D 4D 4H KH 7C 7D 7H 10C 7S 4S";
/// Cards that score 26 when they are put on spots 1 to 16 in this order.
const FAIR: &str = "AS KH 10H QD 10D KS 2D AH 3C 9S 5C 7D 8H 10C 7S 4S";

/// A printed board with the first `placed` of `cards` on it.
fn board(cards: &str, placed: usize) -> String {
    let spots: Vec<_> = cards.split(' ').take(placed).chain(["--"; 16]).collect();
    [0..5, 5..10, 10..13, 13..16].map(|row| spots[row].join(" ") + "\n").concat()
}

/// The text of a game from its 14th card up to its last question, with `before` printed ahead of each card.
fn last_moves(cards: &str, before: &str) -> String {
    let dealt = cards.split(' ').enumerate().skip(13);
    dealt.map(|(placed, card)| format!("{}{before}You drew {card}\n", board(cards, placed))).collect()
}

/// Checks the solitaire transcript that is made by joining `parts`.
fn check_parts(parts: &[&str]) -> CheckReport {
    check_transcript(&parts.concat(), &options(GameName::Solitaire))
}

#[test]
fn a_score_before_the_last_board_is_not_the_running_one() {
    let with_score = |score| check_parts(&[&last_moves(BEST, "Score so far: 67\n"), score, &board(BEST, 16)]);
    assert_has_no_fault(&with_score("Score: 67\n"));
    assert_breaks(&with_score("Score: 60\n"), "score", "scored this board 60");
}

#[test]
fn boards_and_scores_alone_are_paired_in_either_order() {
    let (best, fair) = (board(BEST, 16), board(FAIR, 16));
    let scores = ["Final score: 67\n", "Final score: 26\n"];
    for parts in [[&best, scores[0], &fair, scores[1]], [scores[0], &best, scores[1], &fair]] {
        assert_has_no_fault(&check_parts(&parts));
        assert_breaks(&check_parts(&[&parts.concat().replace("26", "27")]), "score", "27, but the right score is 26");
    }
}

#[test]
fn the_score_is_read_without_regard_to_the_right_one() {
    let ending_with = |ending| check_parts(&[&board(FAIR, 16), ending]);
    assert_breaks(&ending_with("The hands add up to 26 points.\nYour score is 27\n"), "score", "this board 27,");
    assert_breaks(&ending_with("You made 27 points out of 67\n"), "score", "this board 27,");
    assert_unread(&ending_with("Tulos: 26\nAika: 27\n"), "--score-pattern");
}

#[test]
fn a_board_may_begin_on_the_line_of_the_question() {
    for ending in [": ", "? ", " > ", " at: ", " (1-20): "] {
        let dealt = FAIR.split(' ').enumerate();
        let moves: String =
            dealt.map(|(placed, card)| format!("{}Place {card}{ending}", board(FAIR, placed))).collect();
        assert_has_no_fault(&check_parts(&[&moves, &board(FAIR, 16), "Score: 26\n"]));
    }
}

#[test]
fn a_card_after_a_score_is_the_next_games() {
    let best = last_moves(BEST, "") + &board(BEST, 16);
    let two =
        check_parts(&[&best, "Score: 67\nYou drew 10H\n", &last_moves(FAIR, ""), &board(FAIR, 16), "Score: 26\n"]);
    assert_has_no_fault(&two);
    assert_eq!(two.games, 2);
    assert_has_no_fault(&check_parts(&[&best, "Score: 67\nYou drew 10H\n"]));
    assert_breaks(&check_parts(&[&best, "You drew 10H\n"]), "end", "dealt 10H and asked on");
}

#[test]
fn without_a_last_board_the_last_card_must_be_new_and_be_followed_by_a_score() {
    let moves = last_moves(BEST, "");
    assert_has_no_fault(&check_parts(&[&moves, "Score: 67\n"]));
    for report in [check_parts(&[&moves, "Bye\n"]), check_parts(&[&moves.replace("drew 4S", "drew KS"), "Score: 67\n"])]
    {
        assert_eq!(report.unread.unwrap().message, "A game stops with 15 of the 16 spots filled.");
    }
}

#[test]
fn a_game_that_is_cut_short_is_shown_without_the_next_ones_board() {
    let report = check_parts(&[&board(BEST, 13), "Starting again\n", &board(FAIR, 16), "Score: 26\n"]);
    assert_eq!(report.unread.unwrap().text.last().unwrap(), "Starting again");
}

#[test]
fn a_card_twice_on_the_board_is_shown_with_that_board() {
    let twice = board(&BEST.replace("4S", "KS"), 16);
    let report = check_parts(&["Welcome\n", &twice, "Score: 50\n"]);
    assert_breaks(&report, "deck", "KS is on the board twice.");
    assert_eq!(report.faults[0].example, twice.lines().collect::<Vec<_>>());
}

#[test]
fn an_overwritten_spot_is_no_new_game() {
    let ending = board(BEST, 16) + "Score: 67\n";
    let report = check_parts(&[&board(&BEST.replace("2C", "9D"), 15), &ending]);
    assert_breaks(&report, "taken-spot", "Spot 2 held 9D, and the program put 2C there.");
    assert_eq!(check_parts(&[&board(&BEST.replace("2C 3C", "3C 2C"), 16), "Score: 60\n", &ending]).games, 2);
}
