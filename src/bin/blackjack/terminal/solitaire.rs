//! The conversation of a solitaire game.

use anyhow::{Context, Result};
use blackjack::coach::solitaire::analyze;
use blackjack::solitaire::{Position, Spot};

use super::board;
use super::console::{Console, Reply};
use super::look::{NOTE, STRONG};
use crate::session::SolitaireSession;
use crate::{advice, wording};

const HELP: &str = "\
Fill the 16 spots to make nine blackjack hands: four rows and five columns.
Pictures count 10 and an ace 1 or 11. Up to four cards may be discarded.
Points: two-card 21 = 10, other 21 = 7, 20 = 5, 19 = 4, 18 = 3, 17 = 2,
16 or less = 1, over 21 = 0. A score of 30 wins. A placed card never moves.
Type a spot's number, d to discard, hint, help or quit.";

pub fn play(console: &mut Console, mut session: SolitaireSession, coached: bool) -> Result<()> {
    let title = format!("Blackjack Solitaire, {}", wording::deal(session.deal()));
    let goal = "Get each row and column close to 21 without going over. Type help for more.";
    if !console.look.drawn {
        console.say_all([&title, goal])?;
    }
    let mut remark = console.look.drawn.then(|| goal.to_owned());
    while let Some(position) = session.game().position() {
        start_screen(console, &title)?;
        console.say_all(board::in_play(console.look, &position))?;
        remark.take().map_or(Ok(()), |remark| console.explain(NOTE, &remark))?;
        let question = format!(
            "Where does {} go? (a free spot{})",
            position.card(),
            match position.board().free_discard() {
                Some(_) => ", or d to discard",
                None => "",
            }
        );
        let spot = loop {
            match console.ask(&question, HELP, |word| free_spot(&position, word))? {
                Reply::Answer(spot) => break spot,
                Reply::Hint => {
                    console.explain(NOTE, &advice::solitaire::hint(&position, &analyze(&position)).join("\n"))?
                }
                Reply::Quit => return Ok(()),
            }
        };
        session.place(spot)?;
        remark = coached.then(|| advice::solitaire::comment(&analyze(&position), spot));
    }

    let board = session.game().board();
    start_screen(console, &title)?;
    if !console.look.drawn {
        console.say_all(board::plain(board))?;
    }
    remark.map_or(Ok(()), |remark| console.explain(NOTE, &remark))?;
    console.say("The grid is full. Scoring the nine hands...")?;
    console.pause(400);
    console.say_all(board::scored(console.look, board))?;
    console.say(wording::verdict(board.score()))?;
    console.say(console.look.paint(STRONG, format!("Final score: {}", board.score())))?;
    Ok(console.say("Game over.")?)
}

fn start_screen(console: &mut Console, title: &str) -> Result<()> {
    console.clear()?;
    if console.look.drawn {
        console.say(console.look.paint(STRONG, title))?;
    }
    Ok(())
}

fn free_spot(position: &Position, word: &str) -> Result<Spot> {
    if word.eq_ignore_ascii_case("d") || word.eq_ignore_ascii_case("discard") {
        return position.board().free_discard().context("all four discards are used, so choose a spot on the grid");
    }
    let spot = word.parse()?;
    position.after(spot)?;
    Ok(spot)
}
