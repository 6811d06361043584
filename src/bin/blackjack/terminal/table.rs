//! Plays a table game in the terminal.

use anyhow::Result;

use blackjack::cards::Deal;
use blackjack::coach;
use blackjack::history::{RecordedMove, captions};
use blackjack::learning::advice;
use blackjack::table::{Action, Bet, Bot, Game, Move, TOP_WINNER_FROM, Waiting};
use blackjack::wording::GameName;

use super::console::{Console, UserReply, parse_yes_or_no};
use super::game::{ChangedElsewhereError, TerminalGame};
use super::look::{NOTE, STRONG};
use super::narrator::Narrator;
use super::{lessons, table_screen};

/// What the player can type during a table game, apart from `hint`, `help` and `quit`.
enum TableInput {
    Move(RecordedMove),
    /// The word `deck`, which shows the cards that are left.
    ShowDeck,
    /// The word `card`, which shows the summary of the lessons' strategy.
    ShowSummary,
}

/// The text that `help` prints in a table game: the rules, and the words that can be typed.
fn help_text() -> String {
    format!(
        "\
Bet {} to {} chips, then get closer to 21 than the dealer without going over.
Pictures count 10 and an ace 1 or 11. A tie loses, and so does going over.
The dealer only tries to beat one player: the highest bidder or, while someone
has {TOP_WINNER_FROM} or more net wins (rounds won less rounds lost), the top winner. Ties go to
the earlier seat. So a result also counts later, by changing whom it hunts.
Type a strategy's code, a number of chips, hit (h) or hold (s), or yes (y) or
no (n), as asked. You can always type hint, help or quit.
A hint counts as help, so the rounds from then on are not ranked.
Type deck in your turn to see the cards left, and card for a winning strategy.",
        Bet::MIN,
        Bet::MAX,
    )
}

/// Prints the title of a table game, and a line that says who the user is and what the goal is.
pub fn greet(console: &mut Console, deal: &Deal) -> Result<()> {
    console.print_line(console.look.paint(STRONG, format!("Blackjack Table, {}", captions::deal(deal))))?;
    Ok(console.print_line("You are Player1. Beat the dealer without going over 21. Type help for more.")?)
}

/// Warns that this table game will show the cards of a daily solitaire.
pub fn warn_of_daily_spoiler(console: &mut Console) -> Result<()> {
    Ok(console
        .print_paragraph(NOTE, &format!("Warning: {} Type quit to leave them unseen.", captions::SPOILS_DAILY))?)
}

/// Asks which strategy the two bots should play. Returns `None` if the player quits instead.
pub fn choose_bots(console: &mut Console) -> Result<Option<Bot>> {
    if console.is_interactive() {
        print_bot_descriptions(console)?;
    }
    loop {
        match console.ask(&bot_question(), &help_text(), |word| Ok(word.parse()?))? {
            UserReply::Answer(bots) => return Ok(Some(bots)),
            UserReply::Hint => {
                print_bot_descriptions(console)?;
                console.print_line("High-risk bots are the easiest to hide behind: their big bets draw the dealer.")?;
            }
            UserReply::Quit => return Ok(None),
        }
    }
}

/// The question that asks for the bots' strategy and lists the choices. The course protocol fixes its words.
fn bot_question() -> String {
    let choices: Vec<_> =
        Bot::ALL.iter().map(|bot| format!("{} ({})", bot.name().replace('-', " "), bot.code())).collect();
    format!("Choose Bot strategy: {}", choices.join(" - "))
}

/// Prints a line for each bot strategy, with its code, its name and how it plays.
fn print_bot_descriptions(console: &mut Console) -> Result<()> {
    Ok(console.print_lines(Bot::ALL.iter().map(|bot| format!("  {:<3}{bot:<11}{}", bot.code(), bot.description())))?)
}

/// Plays rounds until the player stops, and then prints the game's summary. The summary is printed after most errors
/// too, such as the end of input.
pub fn play(game: &mut TerminalGame) -> Result<()> {
    if game.snapshot.summary.marks.repeat {
        game.console.print_line("This deal has been played before, so the game is not ranked.")?;
    }
    if let Some(challenge) = &game.snapshot.summary.marks.challenge {
        game.console.print_line(format!("The score to beat is {challenge}."))?;
    }
    let result = play_rounds(game);
    // If another program has carried the game on, a summary of our copy would be out of date.
    let is_out_of_date = result.as_ref().is_err_and(|error| error.is::<ChangedElsewhereError>());
    if !is_out_of_date && let Some(state) = game.table_state() {
        game.console.print_lines(table_screen::game_summary(game.console.look, &state))?;
        game.print_comparison()?;
        game.print_next_steps()?;
    }
    result
}

/// Prints what has happened, asks the player, and acts on the answer, until the game is finished or the player quits.
fn play_rounds(game: &mut TerminalGame) -> Result<()> {
    let mut narrator = Narrator::default();
    while !game.snapshot.summary.outcome.finished
        && let Some(state) = game.table_state()
    {
        narrator.print_new_events(&mut game.console, &state)?;
        match game.console.ask(next_question(&state), &help_text(), |word| parse_input(&state, word))? {
            UserReply::Answer(TableInput::Move(choice)) => {
                game.play_move(choice)?;
                if let Some(comment) = advice::comment_if_coached(&game.snapshot) {
                    game.console.print_paragraph(NOTE, &comment)?;
                }
            }
            UserReply::Answer(TableInput::ShowDeck) => {
                if let Some(position) = state.position() {
                    game.console.print_lines(table_screen::unseen_cards_lines(position.unseen()))?;
                }
            }
            UserReply::Answer(TableInput::ShowSummary) => {
                game.console.print_paragraphs(lessons::summary(GameName::Table))?
            }
            UserReply::Hint => give_hint(game, &state)?,
            UserReply::Quit => break,
        }
    }
    Ok(())
}

/// The question that asks for what the game is waiting for: a bet, a hit or hold, or whether to play another round.
fn next_question(state: &Game) -> &'static str {
    match state.waiting() {
        Waiting::Bet(_) => "How much do you want to bet?",
        Waiting::Action(_) => "Decide your action (hit or hold)",
        Waiting::NextRound => "Do you want to play again?",
    }
}

/// Parses a typed word as `deck`, `card`, or the kind of move that the game is waiting for. The word `deck` is
/// accepted only in the player's turn.
fn parse_input(state: &Game, word: &str) -> Result<TableInput> {
    if word.eq_ignore_ascii_case("deck") && state.position().is_some() {
        return Ok(TableInput::ShowDeck);
    }
    if word.eq_ignore_ascii_case("card") {
        return Ok(TableInput::ShowSummary);
    }
    let choice = match state.waiting() {
        Waiting::Bet(_) => RecordedMove::Play(Move::Bet(word.parse()?)),
        Waiting::Action(_) => RecordedMove::Play(word.parse::<Action>()?.into()),
        Waiting::NextRound if parse_yes_or_no(word)? => RecordedMove::NextRound,
        Waiting::NextRound => RecordedMove::End,
    };
    Ok(TableInput::Move(choice))
}

/// In the player's turn, marks the game as helped and prints the coach's hint. Between rounds it only encourages the
/// player, which does not count as help.
fn give_hint(game: &mut TerminalGame, state: &Game) -> Result<()> {
    let Some(position) = state.position() else {
        return Ok(game
            .console
            .print_line("Played well, the game favours you. Type yes, and ask again at the bet.")?);
    };
    game.mark_helped()?;
    let hint = advice::table::hint(&position, &coach::table::analyze(&position));
    Ok(game.console.print_paragraph(NOTE, &hint.lines().join("\n"))?)
}
