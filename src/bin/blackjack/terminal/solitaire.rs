//! Plays solitaire in the terminal: a real game, or the rest of a past game once more.

use std::time::Duration;

use anyhow::Result;

use blackjack::history::{RecordedMove, captions};
use blackjack::learning::advice::{self, solitaire::Advice};
use blackjack::learning::practice::Rerun;
use blackjack::solitaire::{Board, Position, Spot};
use blackjack::wording;

use super::board;
use super::console::Console;
use super::game::TerminalGame;
use super::look::{BAD, NOTE, STRONG};
use super::placing::{self, PlacingChoice};
use blackjack::text::output::escape_controls;

const GOAL: &str = "Get each row and column close to 21 without going over. Type help for more.";
const PAUSE_BEFORE_SCORING: Duration = Duration::from_millis(400);

/// Shows the board and asks for a spot, card after card, until the grid is full or the player quits.
pub fn play(game: &mut TerminalGame) -> Result<()> {
    let repeat_note = if game.snapshot.summary.marks.repeat { " (played before, so not ranked)" } else { "" };
    let to_beat = game.snapshot.summary.marks.challenge.as_ref().map(|challenge| format!(", to beat: {challenge}"));
    let to_beat = to_beat.unwrap_or_default();
    let title = format!("Blackjack Solitaire, {}{repeat_note}{to_beat}", captions::deal(&game.snapshot.summary.deal));
    // A remark is shown below the board: first the goal, and later the coach's comment on the last move.
    let mut remark = None;
    if game.console.look.can_draw {
        remark = Some(GOAL.to_owned());
    } else {
        game.console.print_lines([&title, GOAL])?;
    }
    while let Some(state) = game.solitaire_state() {
        let Some(position) = state.position() else {
            show_scoring_screen(&mut game.console, &title, state.board(), remark.as_deref())?;
            game.console.print_line(wording::final_score_comment(state.board().score()))?;
            game.print_comparison()?;
            game.print_next_steps()?;
            return print_final_score(&mut game.console, state.board());
        };
        placing::show_position(&mut game.console, &title, &position, remark.as_deref())?;
        let Some(spot) = choose_spot(game, &title, position)? else { break };
        game.play_move(RecordedMove::Place(spot))?;
        remark = advice::comment_if_coached(&game.snapshot);
    }
    game.print_next_steps()
}

/// Asks the player for a spot, and returns `None` if they quit. If they ask the coach first, the game is marked as
/// helped and the advice is shown.
fn choose_spot(game: &mut TerminalGame, title: &str, position: Position) -> Result<Option<Spot>> {
    loop {
        // Clearing the screen has erased the saver's warning, so it is repeated at every question.
        if game.console.look.can_draw
            && let Some(error) = game.storage_error()
        {
            game.console.print_paragraph(BAD, &escape_controls(&format!("Not saving: {error}.")))?;
        }
        match placing::ask_where_to_place(&mut game.console, title, &position)? {
            PlacingChoice::Play(spot) => return Ok(Some(spot)),
            PlacingChoice::AskCoach(spot) => {
                game.mark_helped()?;
                placing::show_advice(&mut game.console, title, &Advice::of(position), spot)?;
            }
            PlacingChoice::Quit => return Ok(None),
        }
    }
}

/// Lets the player play a past game again from move `first_move`. The coach comments on every move, and nothing is
/// saved.
pub fn play_rerun(console: &mut Console, mut rerun: Rerun, first_move: usize) -> Result<()> {
    let title = format!("Trying again from move {first_move}");
    let mut remark = Rerun::INTRODUCTION.to_owned();
    while let Some(position) = rerun.position() {
        placing::show_position(console, &title, &position, Some(&remark))?;
        let advice = Advice::of(position);
        let spot = loop {
            match placing::ask_where_to_place(console, &title, &position)? {
                PlacingChoice::Play(spot) => break spot,
                PlacingChoice::AskCoach(spot) => placing::show_advice(console, &title, &advice, spot)?,
                PlacingChoice::Quit => return Ok(()),
            }
        };
        rerun = rerun.play(spot)?;
        remark = advice.comment(spot);
    }
    show_scoring_screen(console, &title, &rerun.board(), Some(&remark))?;
    print_final_score(console, &rerun.board())
}

/// Starts a new screen that shows any `remark` on the last move, and then the full grid with the points of each hand.
fn show_scoring_screen(console: &mut Console, title: &str, board: &Board, remark: Option<&str>) -> Result<()> {
    placing::start_screen(console, title)?;
    if !console.look.can_draw {
        console.print_lines(board::plain_board(board))?;
    }
    let is_narrow = console.look.narrow_width.is_some();
    // A narrow screen has room only for the remark's first sentence, which is the coach's verdict.
    let remark = if is_narrow { remark.and_then(|text| text.split_inclusive(". ").next()) } else { remark };
    if let Some(remark) = remark {
        console.print_paragraph(NOTE, remark)?;
    }
    console.print_line(if is_narrow {
        "Scoring the nine hands..."
    } else {
        "The grid is full. Scoring the nine hands..."
    })?;
    console.pause(PAUSE_BEFORE_SCORING);
    Ok(console.print_lines(board::final_board(console.look, board))?)
}

/// Prints the last two lines of a game, which scripts rely on: the final score and "Game over."
fn print_final_score(console: &mut Console, board: &Board) -> Result<()> {
    console.print_line(console.look.paint(STRONG, format!("Final score: {}", board.score())))?;
    Ok(console.print_line("Game over.")?)
}
