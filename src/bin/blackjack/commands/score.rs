//! `score`: the nine hands of a full grid.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use blackjack::cards::parse_cards;
use blackjack::solitaire::{Board, Line};
use serde_json::json;

use crate::input::{self, MEBIBYTE};
use crate::terminal::{Console, board};
use blackjack::play::wording;

pub fn run(words: &[String], json: bool) -> Result<()> {
    let text = if words.is_empty() {
        if io::stdin().is_terminal() {
            crate::text::tell("Type the 16 cards row by row, as in KH 3D 10S, then press Ctrl-D.");
        }
        input::read_all(io::stdin(), MEBIBYTE)?
    } else {
        words.join(" ")
    };
    let cards = parse_cards(&text)?;
    ensure!(cards.len() == 16, "a full grid has 16 cards, but the input has {}", cards.len());
    let board = Board::new(cards.into_iter().map(Some), [])?;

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
