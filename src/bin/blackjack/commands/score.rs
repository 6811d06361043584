//! The `score` command, which scores the nine hands of a full solitaire grid.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use blackjack::notation::grid::read_grid;
use blackjack::solitaire::{Board, Line, Spot};
use blackjack::wording;

use super::print_json;
use crate::input::{self, MEBIBYTE};
use crate::terminal::{Console, board};
use crate::text::print_to_stderr;

#[derive(clap::Args)]
pub struct Args {
    /// The cards on spots 1 to 16 [default: read them from standard input]
    cards: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Runs the `score` command: reads a full grid, and prints the points of each hand and the final score.
pub fn run(args: &Args) -> Result<()> {
    let board = read_full_board(&args.cards)?;
    if args.json {
        let hands = Line::ALL.map(|line| hand_json(&board, line));
        return print_json(&json!({ "total": board.score(), "hands": hands }));
    }
    let mut console = Console::new();
    console.print_lines(board::final_board(console.look, &board))?;
    console.print_line(wording::final_score_comment(board.score()))?;
    Ok(console.print_line(format!("Final score: {}", board.score()))?)
}

/// Reads a board from the command's `arguments`, or from standard input if there are none. A free spot is an error.
fn read_full_board(arguments: &[String]) -> Result<Board> {
    let text = if arguments.is_empty() {
        if io::stdin().is_terminal() {
            print_to_stderr("Type the 16 cards row by row, as in KH 3D 10S, then press Ctrl-D.");
        }
        input::read_all(io::stdin(), MEBIBYTE)?
    } else {
        arguments.join(" ")
    };
    // A board that was copied from a program's output may still have colour codes in it.
    let without_colours = anstream::adapter::strip_str(&text).to_string();
    let board = Board::new(read_grid(&without_colours)?.grid, [])?;
    if let Some(spot) = Spot::grid().find(|&spot| board.card(spot).is_none()) {
        bail!("a full grid has 16 cards, but spot {spot} is free");
    }
    Ok(board)
}

/// The object that `score --json` prints for the hand in one row or column.
fn hand_json(board: &Board, line: Line) -> Value {
    let score = board.line(line);
    let hand = score.hand();
    json!({
        "name": line.to_string(),
        "spots": line.spots().collect::<Vec<_>>(),
        "cards": hand.cards(),
        "total": hand.total(),
        "blackjack": hand.is_blackjack(),
        "bust": hand.is_bust(),
        "points": score.points(),
    })
}
