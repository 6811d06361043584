//! Showing a solitaire position and asking where its card goes: in a game, in practice and when trying again.

use anyhow::{Context, Result};
use blackjack::learning::advice::solitaire::{Advice, after};
use blackjack::solitaire::{Line, Position, Spot, WINNING_SCORE};
use blackjack::wording;

use super::console::{Console, Reply};
use super::look::{NOTE, STRONG};
use super::{board, lessons};

/// What the player did about a card.
pub enum Turn {
    Play(Spot),
    /// They asked for the coach's view of this spot, or else of the best.
    Ask(Option<Spot>),
    Quit,
}

fn help(console: &Console) -> String {
    let points: Vec<_> = wording::points().iter().map(|(hand, points)| format!("{hand} = {points}")).collect();
    let (high, low) = points.split_at(points.len() - 2);
    let hint = if console.is_live() { "hint, why 9, card" } else { "hint, help" };
    format!(
        "Fill the 16 spots to make nine blackjack hands: four rows and five columns.\n\
         Pictures count 10 and an ace 1 or 11 (soft). A doomed hand must go over 21.\n\
         Points: {},\n\
         {}. A score of {WINNING_SCORE} wins. A placed card never moves.\n\
         Type a spot's number, d to discard (4 at most), {hint} or quit.",
        high.join(", "),
        low.join(", ")
    )
}

pub fn start_screen(console: &mut Console, title: &str) -> Result<()> {
    console.clear()?;
    if console.look.drawn {
        console.say(console.look.paint(STRONG, title))?;
    }
    Ok(())
}

/// A fresh screen with the position, and any remark below it.
pub fn show(console: &mut Console, title: &str, position: &Position, remark: Option<&str>) -> Result<()> {
    start_screen(console, title)?;
    console.say_all(board::in_play(console.look, position, None))?;
    Ok(remark.map_or(Ok(()), |remark| console.explain(NOTE, remark))?)
}

/// The coach's view of `spot`, or else its hint, with what each hand can expect after that move.
pub fn show_advice(console: &mut Console, title: &str, advice: &Advice, spot: Option<Spot>) -> Result<()> {
    let words = spot.map_or_else(|| advice.hint(), |spot| advice.opinion(spot)).join(" ");
    let spot = spot.unwrap_or(advice.best());
    let (hands, after) = (advice.hands(spot), after(spot));
    let forecast = if console.look.drawn {
        start_screen(console, title)?;
        console.say_all(board::in_play(console.look, advice.position(), Some(&hands)))?;
        format!("~ marks the points that a hand can expect {after}.")
    } else {
        let hands: Vec<_> = Line::ALL.iter().zip(hands).map(|(line, points)| format!("{line}: {points:.1}")).collect();
        format!("Points to expect {after}: {}.", hands.join("; "))
    };
    Ok(console.explain(NOTE, &[forecast, advice.leaders(), words].join("\n"))?)
}

/// What an answer can be. Only a person at a terminal can give the last two.
enum Word {
    Spot(Spot),
    Why,
    Card,
}

/// `title` is that of the screen, which is drawn again after a look at the lessons' card.
pub fn ask(console: &mut Console, title: &str, position: &Position) -> Result<Turn> {
    let discard = if position.board().free_discard().is_some() { ", or d to discard" } else { "" };
    let (question, is_live) = (format!("Where does {} go? (a free spot{discard})", position.card()), console.is_live());
    let parse = |word: &str| match word.to_ascii_lowercase().as_str() {
        "why" | "why?" if is_live => Ok(Word::Why),
        "card" if is_live => Ok(Word::Card),
        _ => free_spot(position, word).map(Word::Spot),
    };
    loop {
        match console.ask(&question, &help(console), parse)? {
            Reply::Answer(Word::Spot(spot)) => return Ok(Turn::Play(spot)),
            Reply::Quit => return Ok(Turn::Quit),
            Reply::Hint | Reply::Answer(Word::Why) => match spot_asked_about(position, &console.rest_of_typed_line()) {
                Ok(spot) => return Ok(Turn::Ask(spot)),
                Err(mistake) => console.correct(mistake)?,
            },
            Reply::Answer(Word::Card) => {
                console.clear()?;
                console.explain_all(lessons::whole_card(console.look))?;
                if !console.wait("the board")? {
                    return Ok(Turn::Quit);
                }
                show(console, title, position, None)?;
            }
        }
    }
}

/// The spot in the words after `hint` or `why`, as in `not spot 12?`.
fn spot_asked_about(position: &Position, words: &[String]) -> Result<Option<Spot>> {
    let is_filler = |word: &&str| ["", "not", "spot", "on"].iter().any(|filler| word.eq_ignore_ascii_case(filler));
    let mut words = words.iter().map(|word| word.trim_end_matches('?'));
    words.find(|word| !is_filler(word)).map(|word| free_spot(position, word)).transpose()
}

pub fn free_spot(position: &Position, word: &str) -> Result<Spot> {
    if word.eq_ignore_ascii_case("d") || word.eq_ignore_ascii_case("discard") {
        return position.board().free_discard().context("all four discards are used, so choose a spot on the grid");
    }
    let spot = word.parse()?;
    position.after(spot)?;
    Ok(spot)
}
