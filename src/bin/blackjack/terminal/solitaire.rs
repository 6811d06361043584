//! The conversation of a solitaire game, real or tried again.

use anyhow::Result;
use blackjack::history::{RecordedMove, captions};
use blackjack::learning::advice;
use blackjack::learning::advice::solitaire::Advice;
use blackjack::learning::practice::Rerun;
use blackjack::solitaire::{Board, Position, Spot};
use blackjack::wording;

use super::board;
use super::console::Console;
use super::game::TerminalGame;
use super::look::{BAD, NOTE, STRONG};
use super::placing::{self, Turn};
use crate::text::printable;

pub fn play(terminal: &mut TerminalGame) -> Result<()> {
    let repeat = if terminal.shown.summary.marks.repeat { " (played before, so not ranked)" } else { "" };
    let title = format!("Blackjack Solitaire, {}{repeat}", captions::deal(&terminal.shown.summary.deal));
    let goal = "Get each row and column close to 21 without going over. Type help for more.";
    if !terminal.console.look.drawn {
        terminal.console.say_all([&title, goal])?;
    }
    let mut remark = terminal.console.look.drawn.then(|| goal.to_owned());
    while let Some(game) = terminal.solitaire() {
        let Some(position) = game.position() else {
            score(&mut terminal.console, &title, game.board(), remark)?;
            terminal.console.say(wording::verdict(game.board().score()))?;
            terminal.farewell()?;
            return end(&mut terminal.console, game.board());
        };
        placing::show(&mut terminal.console, &title, &position, remark.as_deref())?;
        let Some(spot) = choose(terminal, &title, position)? else { break };
        terminal.make(RecordedMove::Place(spot))?;
        remark = advice::comment_if_coached(&terminal.shown);
    }
    terminal.farewell()
}

/// The player's spot, or `None` if they quit.
fn choose(terminal: &mut TerminalGame, title: &str, position: Position) -> Result<Option<Spot>> {
    loop {
        // A drawn game clears the screen at every move, which wipes the warning away.
        if let Some(trouble) = terminal.storage_error().filter(|_| terminal.console.look.drawn) {
            terminal.console.explain(BAD, &printable(&format!("Not saving: {trouble}.")))?;
        }
        match placing::ask(&mut terminal.console, title, &position)? {
            Turn::Play(spot) => return Ok(Some(spot)),
            Turn::Ask(spot) => {
                terminal.mark_helped()?;
                placing::show_advice(&mut terminal.console, title, &Advice::of(position), spot)?;
            }
            Turn::Quit => return Ok(None),
        }
    }
}

/// Plays on from move `number` of a past game, with the coach's comments.
pub fn try_again(console: &mut Console, mut rerun: Rerun, number: usize) -> Result<()> {
    let title = format!("Trying again from move {number}");
    let mut remark = Some(Rerun::INTRODUCTION.to_owned());
    while let Some(position) = rerun.position() {
        placing::show(console, &title, &position, remark.as_deref())?;
        let advice = Advice::of(position);
        let spot = loop {
            match placing::ask(console, &title, &position)? {
                Turn::Play(spot) => break spot,
                Turn::Ask(spot) => placing::show_advice(console, &title, &advice, spot)?,
                Turn::Quit => return Ok(()),
            }
        };
        (rerun, remark) = (rerun.play(spot)?, Some(advice.comment(spot)));
    }
    score(console, &title, &rerun.board(), remark)?;
    end(console, &rerun.board())
}

fn score(console: &mut Console, title: &str, board: &Board, remark: Option<String>) -> Result<()> {
    placing::start_screen(console, title)?;
    if !console.look.drawn {
        console.say_all(board::plain(board))?;
    }
    // A narrow screen has room for the remark's verdict, but not for its reason.
    let is_narrow = console.look.narrow.is_some();
    let remark =
        remark.as_deref().and_then(|remark| if is_narrow { remark.split_inclusive(". ").next() } else { Some(remark) });
    remark.map_or(Ok(()), |remark| console.explain(NOTE, remark))?;
    console.say(if is_narrow { "Scoring the nine hands..." } else { "The grid is full. Scoring the nine hands..." })?;
    console.pause(400);
    Ok(console.say_all(board::scored(console.look, board))?)
}

fn end(console: &mut Console, board: &Board) -> Result<()> {
    Ok(console.say_all([console.look.paint(STRONG, format!("Final score: {}", board.score())), "Game over.".into()])?)
}
