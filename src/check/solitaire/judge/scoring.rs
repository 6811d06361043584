//! Judging the final scores that a program printed.

use regex_lite::Regex;

use super::causes::{self, ScoredBoard};
use super::{grid_lines, grid_of};
use crate::check::report::{Picture, Rule, UnreadReason};
use crate::check::solitaire::coverage::Coverage;
use crate::check::solitaire::read::final_score::{Ending, PrintedNumber, ScoreReading, read_scores};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::text::excerpt;
use crate::solitaire::{Board, Line};
use crate::wording::{capitalized, count, line_total};

const SCORE_IS_RIGHT: Requirement = Requirement::new(
    Rule::Score,
    "game",
    "Each of the four rows and five columns scores 10 for a blackjack, 7 for any other 21, \
     5, 4, 3 and 2 for 20 to 17, 1 for less and 0 for more.",
);
const SCORE_IS_SHOWN: Requirement = Requirement::new(Rule::Score, "game", "After the 16th card the score is shown.");

/// The checker plays on until a wrong score has come this often, so that its cause can be told.
const WRONG_SCORES_WANTED: usize = 5;

/// Records a violation in the tally, and is told whether that came after a try at a taken spot.
pub(in crate::check) type RecordViolation<'a> = &'a mut dyn FnMut(&mut Tally, Requirement, Violation, bool);

/// A game whose grid was filled.
pub(in crate::check) struct FinishedGame {
    pub(in crate::check) board: Board,
    /// The program's own last board, if that is wrong. A score that fits it is no second fault.
    pub(in crate::check) shown_board: Option<Board>,
    pub(in crate::check) ending: Ending,
    pub(in crate::check) is_after_try: bool,
    /// Whether the program did not crash in the middle of its ending.
    pub(in crate::check) is_whole: bool,
    /// Whether the program may have had more to print, so that a missing score is no fault.
    pub(in crate::check) may_have_more: bool,
}

impl FinishedGame {
    fn is_scored_rightly(&self, score: &PrintedNumber) -> bool {
        [Some(self.board), self.shown_board].iter().flatten().any(|board| f64::from(board.score()) == score.value)
    }
}

/// The finished games of one program, each with what it says of its score.
pub(in crate::check) struct FinishedGames {
    pattern: Option<Regex>,
    games: Vec<FinishedGame>,
    readings: Vec<ScoreReading>,
}

impl FinishedGames {
    pub(in crate::check) const fn new(pattern: Option<Regex>) -> Self {
        Self { pattern, games: Vec::new(), readings: Vec::new() }
    }

    /// Adds a game. All scores are read again, because each game tells more about the program's wording.
    pub(super) fn add(&mut self, game: FinishedGame) {
        self.extend([game]);
    }

    pub(in crate::check) fn extend(&mut self, games: impl IntoIterator<Item = FinishedGame>) {
        self.games.extend(games);
        let endings: Vec<_> = self.games.iter().map(|game| &game.ending).collect();
        self.readings = read_scores(&endings, self.pattern.as_ref());
    }

    pub(super) fn len(&self) -> usize {
        self.games.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub(super) fn with_readings(&self) -> impl Iterator<Item = (&FinishedGame, &ScoreReading)> {
        self.games.iter().zip(&self.readings)
    }

    /// The games whose score was found, each with that score.
    fn with_scores(&self) -> impl Iterator<Item = (&FinishedGame, &PrintedNumber)> {
        self.with_readings().filter_map(|(game, reading)| match reading {
            ScoreReading::Found(score) => Some((game, score)),
            ScoreReading::Missing | ScoreReading::Unclear => None,
        })
    }

    pub(super) fn rightly_scored_hands(&self) -> Coverage {
        let right = self.with_scores().filter(|(game, score)| f64::from(game.board.score()) == score.value);
        Coverage::of(right.map(|(game, _)| &game.board))
    }

    fn judged_hands(&self) -> Coverage {
        Coverage::of(self.with_scores().map(|(game, _)| game.shown_board.as_ref().unwrap_or(&game.board)))
    }

    /// Whether more games may show a needed hand, or show the cause of a rare wrong score.
    pub(super) fn wants_more(&self) -> bool {
        let is_wrong =
            |(game, score): &(&FinishedGame, &PrintedNumber)| !game.is_after_try && !game.is_scored_rightly(score);
        match self.with_scores().filter(is_wrong).count() {
            0 => self.with_scores().next().is_some() && !self.judged_hands().is_complete(),
            wrong => wrong < WRONG_SCORES_WANTED,
        }
    }

    /// Records in `tally` whether each score is right, the likely cause of the wrong ones, and the hands that never
    /// came. Returns how many games could be judged.
    pub(in crate::check) fn judge(&self, tally: &mut Tally, record: RecordViolation<'_>) -> usize {
        let mut judged = 0;
        for (game, reading) in self.with_readings() {
            let last_lines = || excerpt(&game.ending.lines.join("\n"));
            match reading {
                ScoreReading::Found(score) if game.is_scored_rightly(score) => tally.record_obeyed(&SCORE_IS_RIGHT),
                ScoreReading::Found(score) => {
                    record(tally, SCORE_IS_RIGHT, wrong_score(game, score), game.is_after_try)
                }
                ScoreReading::Missing if !game.may_have_more => {
                    let message = "The grid was full, but the program printed no score.".into();
                    record(tally, SCORE_IS_SHOWN, Violation::new(message, last_lines(), 0), false);
                }
                ScoreReading::Missing | ScoreReading::Unclear => {
                    tally.mark_unread(self.why_unread(last_lines()));
                    tally.add_limit(Rule::Score, "The final score could not be found in every game.");
                    continue;
                }
            }
            judged += 1;
        }
        // The games with a try are left out if there are others, because a try may have spoilt their boards.
        let has_plain_games = self.games.iter().any(|game| !game.is_after_try);
        let trusted = self.with_scores().filter(|(game, _)| !(game.is_after_try && has_plain_games));
        let boards: Vec<_> = trusted
            .map(|(game, score)| ScoredBoard { board: game.shown_board.unwrap_or(game.board), score: score.value })
            .collect();
        if let Some(cause) = causes::find_cause(&boards) {
            tally.set_cause(&SCORE_IS_RIGHT, cause);
        }
        for case in self.judged_hands().missing_cases() {
            tally.add_unseen(Rule::Score, case);
        }
        judged
    }

    fn why_unread(&self, last_lines: Vec<String>) -> UnreadReason {
        let (message, advice) = match self.pattern {
            Some(_) => ("--score-pattern found no number.", "Change it so that its first group is the final score."),
            None => (
                "The game ended, but no number is surely the final score.",
                "Point at it with --score-pattern, as in --score-pattern \"You made (\\d+)\".",
            ),
        };
        UnreadReason::new(message, last_lines, advice)
    }
}

/// The violation of a `game` that printed a wrong `score`. Its example shows the board and every hand's points.
fn wrong_score(game: &FinishedGame, score: &PrintedNumber) -> Violation {
    let board = &game.board;
    let mut example = grid_lines(board);
    example.push(String::new());
    for line in Line::ALL {
        let name = capitalized(line);
        let hand = board.line(line);
        let points = count(hand.points(), "point");
        example.push(format!("{name:<9} {:<19} {:>9}: {points}", hand.hand(), line_total(&hand)));
    }
    example.push(String::new());
    let printed = game.ending.lines.get(score.line).map_or("", |line| line.trim());
    example.extend(excerpt(&format!("It printed: {printed}")));
    Violation::new(
        format!("The program scored this board {}, but the right score is {}.", score.value, board.score()),
        example,
        (score.value - f64::from(board.score())).abs() as usize,
    )
    .with_picture(Picture::Score { grid: grid_of(board), printed: score.value })
}
