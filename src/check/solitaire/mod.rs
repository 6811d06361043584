//! Checking a solitaire program.

mod card_reader;
mod causes;
mod coverage;
mod deck;
mod final_score;
mod game;
mod learned_wording;
mod move_chooser;
mod scoring;
mod transcript;

use std::time::Instant;

use self::coverage::Coverage;
use self::deck::SeenDeals;
use self::game::{GamePlan, TakenSpotTries};
use self::learned_wording::LearnedWording;
pub(super) use self::transcript::check_transcript;
use super::CheckOptions;
use super::program::Launcher;
use super::report::{CheckReport, Rule};
use super::stopping::{may_start_another_game, record_game_end};
use super::tally::{Requirement, Tally};
use crate::solitaire::Board;

/// In this many games, the checker's moves make each case of [`coverage`] come up several times.
const DEFAULT_GAMES: usize = 60;

const GRID_SPOTS: usize = 16;
const GRID_ROWS: usize = 4;
const DISCARD_SPOTS: usize = 4;

const TAKEN_SPOT_IS_REFUSED: Requirement = Requirement::new(
    Rule::TakenSpot,
    "attempt",
    "A spot that is taken gets an error, and the same card is asked for again.",
);
const FREE_SPOT_IS_ACCEPTED: Requirement =
    Requirement::new(Rule::TakenSpot, "move", "Any free spot can be played, and up to four cards can be discarded.");
const ENDS_WHEN_GRID_IS_FULL: Requirement = Requirement::new(
    Rule::End,
    "game",
    "The game ends the moment the 16th grid spot is filled, whether or not discards are left.",
);
const NO_REPEATED_CARDS: Requirement =
    Requirement::new(Rule::Deck, "game", "The cards come from one deck, so none is dealt twice.");

/// The advice for a program whose printed board differs from the checker's board.
const BOARD_MISMATCH_ADVICE: &str = "Check that the program numbers its spots as the rules do, and puts each card where it is told. \
     If it does, answer any question before the game with --answer, or point at the card to play with --card-pattern.";

/// A game that the checker followed to its end.
struct FinishedGame {
    board: Board,
    /// What the program printed after the last move.
    ending: String,
    /// A reason to think that the checker misread the game, if there is one.
    doubt: Option<String>,
}

impl FinishedGame {
    /// Every game's ending stays in memory until all the games are played, so its length is limited.
    const MAX_ENDING_BYTES: usize = 16 * 1024;

    /// A finished game that holds only the last [`Self::MAX_ENDING_BYTES`] of `ending`.
    fn new(board: Board, ending: &str, doubt: Option<String>) -> Self {
        let earliest_start = ending.len().saturating_sub(Self::MAX_ENDING_BYTES);
        // The cut must not fall inside a character.
        let tail = (earliest_start..ending.len()).find_map(|start| ending.get(start..));
        Self { board, ending: tail.unwrap_or_default().into(), doubt }
    }
}

/// What the checker carries from one game of a program to the next.
struct CheckState {
    tally: Tally,
    wording: LearnedWording,
    coverage: Coverage,
    taken_spot_tries: TakenSpotTries,
}

/// Plays many games of solitaire with the program that `launcher` starts, and reports on them.
pub(super) fn check_program(launcher: &mut dyn Launcher, options: &CheckOptions) -> CheckReport {
    let mut state = CheckState {
        tally: Tally::default(),
        wording: LearnedWording::new(options),
        coverage: Coverage::default(),
        taken_spot_tries: TakenSpotTries::default(),
    };
    let mut finished_games = Vec::new();
    let mut deals = SeenDeals::default();
    let check_started = Instant::now();
    for game_index in 0.. {
        if game_index >= options.games.unwrap_or(DEFAULT_GAMES) {
            if !deals.needs_game_with_new_seed(check_started, options) {
                break;
            }
            deals.wait_for_new_seed();
        }
        if game_index > 0 && !may_start_another_game(&mut state.tally, finished_games.len(), check_started, options) {
            break;
        }
        let played = game::play(launcher, options, GamePlan::for_game(game_index), &mut state);
        deals.add(played.dealt, check_started);
        match played.result {
            Ok(game) => {
                state.coverage.add_board(&game.board);
                finished_games.push(game);
                state.tally.record_obeyed(&ENDS_WHEN_GRID_IS_FULL);
                state.tally.record_obeyed(&NO_REPEATED_CARDS);
                record_game_end(None, &mut state.tally);
            }
            Err(early_end) => record_game_end(Some(early_end), &mut state.tally),
        }
    }

    let CheckState { mut tally, wording, coverage, taken_spot_tries } = state;
    if !finished_games.is_empty() && !tally.is_unread_or_hung() {
        game::try_invalid_spots(launcher, options, &wording, &mut tally);
    }
    let unseen_in_deck = deals.judge(&mut tally);
    let judged_games = scoring::judge_scores(&finished_games, options, &mut tally);
    wording.mark_unread_if_no_discard_worked(&mut tally);
    let unseen = [coverage.unseen_hands(), coverage.unseen_discards(), taken_spot_tries.unseen(), unseen_in_deck];
    tally.into_report(judged_games, None, unseen.concat())
}

/// The four rows of the board's grid as lines of text, for an example in a report.
fn grid_lines(board: &Board) -> Vec<String> {
    board.to_string().lines().take(GRID_ROWS).map(Into::into).collect()
}
