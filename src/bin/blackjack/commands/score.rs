//! `score`: the nine hands of a full grid.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};
use blackjack::notation::grid::read_grid;
use blackjack::solitaire::{Board, Line, Spot};
use serde_json::json;

use crate::input::{self, MEBIBYTE};
use crate::terminal::{Console, board};
use blackjack::wording;

pub fn run(words: &[String], json: bool) -> Result<()> {
    let text = if words.is_empty() {
        if io::stdin().is_terminal() {
            crate::text::tell("Type the 16 cards row by row, as in KH 3D 10S, then press Ctrl-D.");
        }
        input::read_all(io::stdin(), MEBIBYTE)?
    } else {
        words.join(" ")
    };
    // A board that is copied from a program's output may have its colours still in it.
    let board = Board::new(read_grid(&anstream::adapter::strip_str(&text).to_string())?.grid, [])?;
    if let Some(spot) = Spot::grid().find(|&spot| board.card(spot).is_none()) {
        bail!("a full grid has 16 cards, but spot {spot} is free");
    }

    if json {
        let hands = Line::ALL.map(|line| {
            let (score, spots) = (board.line(line), line.spots().collect::<Vec<_>>());
            let hand = score.hand();
            json!({
                "name": line.to_string(), "spots": spots, "cards": hand.cards(), "total": hand.total(),
                "blackjack": hand.is_blackjack(), "bust": hand.is_bust(), "points": score.points(),
            })
        });
        return super::print_json(&json!({ "total": board.score(), "hands": hands }));
    }
    let mut console = Console::new();
    console.say_all(board::scored(console.look, &board))?;
    Ok(console.say_all([wording::verdict(board.score()), format!("Final score: {}", board.score())])?)
}
