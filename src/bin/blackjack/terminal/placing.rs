//! Shows a solitaire position and asks where its card goes. Games, practice and `review --try` all use this.

use anyhow::{Context, Result};

use blackjack::learning::advice::solitaire::{Advice, after_move_phrase};
use blackjack::solitaire::{Line, Position, Spot, WINNING_SCORE};
use blackjack::wording::{self, GameName};

use super::console::{Console, UserReply};
use super::look::{NOTE, STRONG};
use super::{board, lessons};

/// What the player chose to do when asked where a card goes.
pub enum PlacingChoice {
    /// The player puts the card on this spot.
    Play(Spot),
    /// The player wants the coach's opinion of this spot, or a hint if no spot is given.
    AskCoach(Option<Spot>),
    Quit,
}

/// What the player can type when asked where a card goes, apart from `hint`, `help` and `quit`.
enum PlacingInput {
    Spot(Spot),
    /// The word `why`, which asks the coach. Only a person at a terminal can use it.
    Why,
    /// The word `card`, which shows the summary of the lessons' strategy. Only a person at a terminal can use it.
    ShowSummary,
}

/// The text that `help` prints in solitaire: the rules, the points, and the words that can be typed at this console.
fn help_text(console: &Console) -> String {
    let points: Vec<_> =
        wording::named_point_table().iter().map(|(hand, points)| format!("{hand} = {points}")).collect();
    // The last two do not fit on the first line.
    let (first_line, second_line) = points.split_at(points.len() - 2);
    let commands = if console.is_interactive() { "hint, why 9, card" } else { "hint, help" };
    format!(
        "Fill the 16 spots to make nine blackjack hands: four rows and five columns.\n\
         Pictures count 10 and an ace 1 or 11 (soft). A doomed hand must go over 21.\n\
         Points: {},\n\
         {}. A score of {WINNING_SCORE} wins. A placed card never moves.\n\
         Type a spot's number, d to discard (4 at most), {commands} or quit.",
        first_line.join(", "),
        second_line.join(", ")
    )
}

/// Clears the screen and prints `title` at its top. Output that has no screen gets only an empty line.
pub fn start_screen(console: &mut Console, title: &str) -> Result<()> {
    console.clear_screen()?;
    if console.look.can_draw {
        console.print_line(console.look.paint(STRONG, title))?;
    }
    Ok(())
}

/// Starts a new screen that shows the position, with any `remark` below it.
pub fn show_position(console: &mut Console, title: &str, position: &Position, remark: Option<&str>) -> Result<()> {
    start_screen(console, title)?;
    console.print_lines(board::board_in_play(console.look, position, None))?;
    if let Some(remark) = remark {
        console.print_paragraph(NOTE, remark)?;
    }
    Ok(())
}

/// Shows the coach's opinion of `spot`, or its hint if no spot is given.
pub fn show_advice(console: &mut Console, title: &str, advice: &Advice, spot: Option<Spot>) -> Result<()> {
    let opinion = spot.map_or_else(|| advice.hint(), |spot| advice.opinion(spot));
    show_opinion(console, title, advice, spot.unwrap_or(advice.best()), opinion)
}

/// Shows an `opinion` of playing on `spot`, with the points that each hand can expect after that move. At a terminal,
/// the board is drawn again with those points on it.
pub fn show_opinion(
    console: &mut Console,
    title: &str,
    advice: &Advice,
    spot: Spot,
    opinion: [String; 2],
) -> Result<()> {
    let expected_points = advice.hand_forecasts(spot);
    let after_move = after_move_phrase(spot);
    let forecast = if console.look.can_draw {
        start_screen(console, title)?;
        console.print_lines(board::board_in_play(console.look, advice.position(), Some(&expected_points)))?;
        format!("~ marks the points that a hand can expect to end on, {after_move}.")
    } else {
        let hands: Vec<_> =
            Line::ALL.iter().zip(expected_points).map(|(line, points)| format!("{line}: {points:.1}")).collect();
        format!("Points to expect {after_move}: {}.", hands.join("; "))
    };
    Ok(console.print_paragraph(NOTE, &[forecast, advice.describe_top_moves(), opinion.join(" ")].join("\n"))?)
}

/// Asks where the card goes, until the player names a free spot, asks the coach or quits.
///
/// The player may look at the strategy's summary in between. The position is then shown again under `title`.
pub fn ask_where_to_place(console: &mut Console, title: &str, position: &Position) -> Result<PlacingChoice> {
    let or_discard = if position.board().free_discard().is_some() { ", or d to discard" } else { "" };
    let question = format!("Where does {} go? (a free spot{or_discard})", position.card());
    let is_interactive = console.is_interactive();
    let parse = |word: &str| match word.to_ascii_lowercase().as_str() {
        "why" | "why?" if is_interactive => Ok(PlacingInput::Why),
        "card" if is_interactive => Ok(PlacingInput::ShowSummary),
        _ => parse_free_spot(position, word).map(PlacingInput::Spot),
    };
    loop {
        match console.ask(&question, &help_text(console), parse)? {
            UserReply::Answer(PlacingInput::Spot(spot)) => return Ok(PlacingChoice::Play(spot)),
            UserReply::Quit => return Ok(PlacingChoice::Quit),
            UserReply::Hint | UserReply::Answer(PlacingInput::Why) => {
                let words = console.take_rest_of_line();
                match spot_asked_about(position, &words) {
                    Ok(spot) => return Ok(PlacingChoice::AskCoach(spot)),
                    Err(error) => console.print_input_error(error)?,
                }
            }
            UserReply::Answer(PlacingInput::ShowSummary) => {
                console.clear_screen()?;
                console.print_paragraphs(lessons::summary(GameName::Solitaire))?;
                if !console.ask_to_continue("the board")? {
                    return Ok(PlacingChoice::Quit);
                }
                show_position(console, title, position, None)?;
            }
        }
    }
}

/// Finds the spot in the `words` after `hint` or `why`, as in `why not spot 12?`. Returns `None` if they name no
/// spot, and an error if the first word that matters is not a free spot.
fn spot_asked_about(position: &Position, words: &[String]) -> Result<Option<Spot>> {
    const IGNORED_WORDS: [&str; 4] = ["", "not", "spot", "on"];
    for word in words {
        let word = word.trim_end_matches('?');
        if !IGNORED_WORDS.iter().any(|ignored| word.eq_ignore_ascii_case(ignored)) {
            return Ok(Some(parse_free_spot(position, word)?));
        }
    }
    Ok(None)
}

/// Parses the number of a spot, or `d` for the next free discard. It is an error if that spot is not free.
pub fn parse_free_spot(position: &Position, word: &str) -> Result<Spot> {
    if word.eq_ignore_ascii_case("d") || word.eq_ignore_ascii_case("discard") {
        return position.board().free_discard().context("all four discards are used, so choose a spot on the grid");
    }
    let spot = word.parse()?;
    // Trying the move gives the rules' own error for a spot that is taken.
    position.after(spot)?;
    Ok(spot)
}
