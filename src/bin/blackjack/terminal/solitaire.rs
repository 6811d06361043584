//! The conversation of a solitaire game.

use anyhow::{Context, Result};
use blackjack::coach::solitaire::analyze;
use blackjack::solitaire::{Board, Position, Spot, WINNING_SCORE};

use super::board;
use super::console::{Console, Reply};
use super::game::TerminalGame;
use super::look::{BAD, NOTE, STRONG};
use crate::text::printable;
use blackjack::play::{RecordedMove, advice, wording};

fn help() -> String {
    let points: Vec<_> = wording::points().iter().map(|(hand, points)| format!("{hand} = {points}")).collect();
    let (high, low) = points.split_at(points.len() - 2);
    format!(
        "Fill the 16 spots to make nine blackjack hands: four rows and five columns.\n\
         Pictures count 10 and an ace 1 or 11 (soft). A doomed hand must go over 21.\n\
         Points: {},\n\
         {}. A score of {WINNING_SCORE} wins. A placed card never moves.\n\
         Type a spot's number, d to discard (four times at most), hint, help or quit.",
        high.join(", "),
        low.join(", ")
    )
}

pub fn play(terminal: &mut TerminalGame) -> Result<()> {
    let repeat = if terminal.shown.summary.repeat { " (played before, so not ranked)" } else { "" };
    let title = format!("Blackjack Solitaire, {}{repeat}", wording::deal(&terminal.shown.summary.deal));
    let goal = "Get each row and column close to 21 without going over. Type help for more.";
    if !terminal.console.look.drawn {
        terminal.console.say_all([&title, goal])?;
    }
    let mut remark = terminal.console.look.drawn.then(|| goal.to_owned());
    while let Some(game) = terminal.solitaire() {
        start_screen(&mut terminal.console, &title)?;
        let Some(position) = game.position() else { return finish(terminal, game.board(), remark) };
        terminal.console.say_all(board::in_play(terminal.console.look, &position))?;
        remark.map_or(Ok(()), |remark| terminal.console.explain(NOTE, &remark))?;
        // A drawn game clears the screen at every move, which wipes the warning away.
        if let Some(trouble) = terminal.trouble().filter(|_| terminal.console.look.drawn) {
            terminal.console.explain(BAD, &printable(&format!("Not saving: {trouble}.")))?;
        }
        let Some(spot) = choose(terminal, &position)? else { break };
        terminal.make(RecordedMove::Place(spot))?;
        remark = terminal.shown.comment();
    }
    terminal.farewell()
}

/// The player's spot, or `None` if they quit.
fn choose(terminal: &mut TerminalGame, position: &Position) -> Result<Option<Spot>> {
    let discard = if position.board().free_discard().is_some() { ", or d to discard" } else { "" };
    let question = format!("Where does {} go? (a free spot{discard})", position.card());
    loop {
        match terminal.console.ask(&question, &help(), |word| free_spot(position, word))? {
            Reply::Answer(spot) => return Ok(Some(spot)),
            Reply::Hint => terminal.hint(&advice::solitaire::hint(position, &analyze(position)))?,
            Reply::Quit => return Ok(None),
        }
    }
}

fn finish(terminal: &mut TerminalGame, board: &Board, remark: Option<String>) -> Result<()> {
    let (look, console) = (terminal.console.look, &mut terminal.console);
    if !look.drawn {
        console.say_all(board::plain(board))?;
    }
    remark.map_or(Ok(()), |remark| console.explain(NOTE, &remark))?;
    console.say("The grid is full. Scoring the nine hands...")?;
    console.pause(400);
    console.say_all(board::scored(look, board))?;
    console.say(wording::verdict(board.score()))?;
    terminal.farewell()?;
    Ok(terminal
        .console
        .say_all([look.paint(STRONG, format!("Final score: {}", board.score())), "Game over.".into()])?)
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
