//! Which of the numbers that end a game is taken for its score.

use super::*;

/// Full boards, each with its right score.
const BOARDS: [(&str, u8); 3] = [
    ("AS KH 10H QD 10D\nKS 2D AH 3C 9S\n5C 7D 8H\n10C 7S 4S\n", 26),
    ("KS 2C 3C 5C AS\nAH 2D 4D 4H KH\n7C 7D 7H\n10C 7S 4S\n", 67),
    ("KS KH KD KC QS\nQH QD QC JS JH\nJD JC 10S\n10H 10D 10C\n", 10),
];

/// Checks a transcript of this many `games` that each close with `ending`. In the ending, `RIGHT` stands for the right
/// score, `WRONG` for one more, and `GAME` for 101 in the first game, 102 in the second, and so on.
fn check_ending(ending: &str, games: usize) -> CheckReport {
    let mut text = String::new();
    for (game_number, (board, score)) in (101..).zip(&BOARDS[..games]) {
        let ending = ending
            .replace("RIGHT", &score.to_string())
            .replace("WRONG", &(score + 1).to_string())
            .replace("GAME", &game_number.to_string());
        text += &format!("{board}{ending}\n");
    }
    check_transcript(&text, &options(GameName::Solitaire))
}

#[test]
fn a_number_that_says_it_is_the_score_is_taken_even_when_wrong() {
    for ending in [
        "Score: WRONG",
        "The score of the game: WRONG",
        "Your score is\nWRONG",
        "WRONG points",
        "WRONGpts",
        "WRONG out of 67",
        "WRONG/67",
        "Score: 20 + 7 = WRONG",
        "Best score: RIGHT\nFinal score: WRONG",
        "Final scores: 7\nScore: WRONG",
        "Final answer: RIGHT\nFinal result: WRONG",
        "Row points: 7\nRow points: 5\nScore: WRONG",
        "Final score: 7\nFinal score: 5\nScore: WRONG",
        "Top score: 1\nScore: WRONG\nLow score: 2",
        "North score: 66\nEast score: 66\nWest score: 66\nSouth score: 66\nTotal: WRONG",
    ] {
        assert_breaks(&check_ending(ending, 1), "score", "scored this board 27,");
    }
}

#[test]
fn of_several_scores_it_is_the_one_that_is_right_or_else_the_one_that_varies() {
    assert_passes(&check_ending("Got: RIGHT\nScore: WRONG", 3));
    assert_breaks(&check_ending("Score: GAME\nTop score: 30", 3), "score", "scored this board 102,");
    assert_breaks(&check_ending("Score: WRONG\nTime score: GAME", 3), "score", "scored this board 27,");
}

#[test]
fn a_number_with_no_such_word_is_taken_only_if_it_is_mostly_right_or_alone_in_changing() {
    assert_passes(&check_ending("Punkte: RIGHT\nSpiel: GAME", 1));
    assert_breaks(&check_ending("Punkte: WRONG\nZiel: 30", 3), "score", "scored this board 27,");
    for (ending, games) in [
        ("Punkte: WRONG", 2),
        ("Punkte: 26", 2),
        ("Punkte: 26", 3),
        ("Punkte: WRONG\nSpiel: GAME", 3),
        ("Hand: 1\nHand: WRONG", 3),
        ("Score: 1\nScore: WRONG", 1),
        ("WRONGth", 1),
        ("North score: 1\nEast score: 1\nWest score: 1\nSouth score: 1", 1),
    ] {
        assert_unread(&check_ending(ending, games), "--score-pattern");
    }
}
