//! The conversation of a solitaire game.

use anyhow::{Context, Result};
use blackjack::coach::solitaire::analyze;
use blackjack::solitaire::{Board, Position, Spot};

use super::board;
use super::console::{Console, Reply};
use super::look::{NOTE, STRONG};
use super::sitting::Sitting;
use crate::session::Step;
use crate::{advice, wording};

const HELP: &str = "\
Fill the 16 spots to make nine blackjack hands: four rows and five columns.
Pictures count 10 and an ace 1 or 11. Up to four cards may be discarded.
Points: two-card 21 = 10, other 21 = 7, 20 = 5, 19 = 4, 18 = 3, 17 = 2,
16 or less = 1, over 21 = 0. A score of 30 wins. A placed card never moves.
Type a spot's number, d to discard, hint, help or quit.";

pub fn play(sitting: &mut Sitting) -> Result<()> {
    let repeat = if sitting.game.is_repeat() { " (played before, so not ranked)" } else { "" };
    let title = format!("Blackjack Solitaire, {}{repeat}", wording::deal(&sitting.record().deal));
    let goal = "Get each row and column close to 21 without going over. Type help for more.";
    if !sitting.console.look.drawn {
        sitting.console.say_all([&title, goal])?;
    }
    // A drawn game clears the screen at every move, which would wipe a warning away unread.
    let opening = sitting
        .keeper
        .trouble()
        .map_or(goal.to_owned(), |trouble| format!("Not saving: {}.", crate::text::printable(trouble)));
    let mut remark = sitting.console.look.drawn.then_some(opening);
    while let Some(game) = sitting.solitaire() {
        start_screen(&mut sitting.console, &title)?;
        let Some(position) = game.position() else { return finish(sitting, game.board(), remark) };
        sitting.console.say_all(board::in_play(sitting.console.look, &position))?;
        remark.map_or(Ok(()), |remark| sitting.console.explain(NOTE, &remark))?;
        let Some(spot) = choose(sitting, &position)? else { break };
        sitting.make(Step::Place(spot))?;
        remark = sitting.record().coached.then(|| advice::solitaire::comment(&analyze(&position), spot));
    }
    sitting.farewell()
}

/// The player's spot, or `None` if they quit.
fn choose(sitting: &mut Sitting, position: &Position) -> Result<Option<Spot>> {
    let discard = if position.board().free_discard().is_some() { ", or d to discard" } else { "" };
    let question = format!("Where does {} go? (a free spot{discard})", position.card());
    loop {
        match sitting.console.ask(&question, HELP, |word| free_spot(position, word))? {
            Reply::Answer(spot) => return Ok(Some(spot)),
            Reply::Hint => sitting.hint(&advice::solitaire::hint(position, &analyze(position)))?,
            Reply::Quit => return Ok(None),
        }
    }
}

fn finish(sitting: &mut Sitting, board: &Board, remark: Option<String>) -> Result<()> {
    let (look, console) = (sitting.console.look, &mut sitting.console);
    if !look.drawn {
        console.say_all(board::plain(board))?;
    }
    remark.map_or(Ok(()), |remark| console.explain(NOTE, &remark))?;
    console.say("The grid is full. Scoring the nine hands...")?;
    console.pause(400);
    console.say_all(board::scored(look, board))?;
    console.say(wording::verdict(board.score()))?;
    sitting.farewell()?;
    Ok(sitting.console.say_all([look.paint(STRONG, format!("Final score: {}", board.score())), "Game over.".into()])?)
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
