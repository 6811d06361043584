//! The conversation of a table game.

use anyhow::Result;
use blackjack::cards::Deal;
use blackjack::history::{RecordedMove, captions};
use blackjack::learning::{advice, lessons};
use blackjack::table::{Action, Bet, Bot, Move, TOP_WINNER_FROM, Waiting};

use super::console::{Console, Reply, yes_or_no};
use super::game::{ChangedElsewhere, TerminalGame};
use super::look::{NOTE, STRONG};
use super::table_screen::{self, Narrator};

fn help() -> String {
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

/// A line of the course protocol.
fn question_of_bots() -> String {
    let choices: Vec<_> =
        Bot::ALL.iter().map(|bot| format!("{} ({})", bot.name().replace('-', " "), bot.code())).collect();
    format!("Choose Bot strategy: {}", choices.join(" - "))
}

pub fn greet(console: &mut Console, deal: &Deal, spoils_daily: bool) -> Result<()> {
    console.say(console.look.paint(STRONG, format!("Blackjack Table, {}", captions::deal(deal))))?;
    console.say("You are Player1. Beat the dealer without going over 21. Type help for more.")?;
    if spoils_daily {
        console.explain(NOTE, &format!("Warning: {} Type quit to leave them unseen.", captions::SPOILS_DAILY))?;
    }
    Ok(())
}

/// Asks whom to play beside. `None` if the player quits instead.
pub fn choose_bots(console: &mut Console) -> Result<Option<Bot>> {
    let choices = || Bot::ALL.iter().map(|bot| format!("  {:<3}{bot:<11}{}", bot.code(), bot.description()));
    if console.is_live() {
        console.say_all(choices())?;
    }
    loop {
        match console.ask(&question_of_bots(), &help(), |word| Ok(word.parse()?))? {
            Reply::Answer(bots) => return Ok(Some(bots)),
            Reply::Hint => {
                console.say_all(choices())?;
                console.say("High-risk bots are the easiest to hide behind: their big bets draw the dealer.")?;
            }
            Reply::Quit => return Ok(None),
        }
    }
}

/// Plays until the player stops. However that happens, the summary is shown.
pub fn play(terminal: &mut TerminalGame) -> Result<()> {
    if terminal.shown.summary.marks.repeat {
        terminal.console.say("This deal has been played before, so the game is not ranked.")?;
    }
    let ended = play_rounds(terminal);
    // A game that has moved on elsewhere has no summary here worth trusting.
    if let Some(game) = terminal.table().filter(|_| !ended.as_ref().is_err_and(|error| error.is::<ChangedElsewhere>()))
    {
        terminal.console.say_all(table_screen::summary(terminal.console.look, &game))?;
        terminal.farewell()?;
    }
    ended
}

enum Typed {
    Move(RecordedMove),
    /// Asks for the cards that are left.
    Deck,
    /// Asks for the lessons' rules.
    Card,
}

fn play_rounds(terminal: &mut TerminalGame) -> Result<()> {
    let mut narrator = Narrator::default();
    while let Some(game) = terminal.table().filter(|_| !terminal.shown.summary.outcome.finished) {
        narrator.tell_new_events(&mut terminal.console, &game)?;
        let (question, parse): (_, fn(&str) -> Result<RecordedMove>) = match game.waiting() {
            Waiting::Bet(_) => {
                ("How much do you want to bet?", |word| Ok(RecordedMove::Play(Move::Bet(word.parse()?))))
            }
            Waiting::Action(_) => {
                ("Decide your action (hit or hold)", |word| Ok(RecordedMove::Play(word.parse::<Action>()?.into())))
            }
            Waiting::NextRound => ("Do you want to play again?", |word| {
                Ok(if yes_or_no(word)? { RecordedMove::NextRound } else { RecordedMove::End })
            }),
        };
        let parse = |word: &str| match word.to_ascii_lowercase().as_str() {
            "deck" if game.position().is_some() => Ok(Typed::Deck),
            "card" => Ok(Typed::Card),
            _ => parse(word).map(Typed::Move),
        };
        match (terminal.console.ask(question, &help(), parse)?, game.position()) {
            (Reply::Answer(Typed::Deck), position) => {
                terminal.console.say_all(position.iter().flat_map(|position| table_screen::deck(position.unseen())))?
            }
            (Reply::Answer(Typed::Card), _) => terminal.console.explain_all(lessons::table::card())?,
            (Reply::Answer(Typed::Move(choice)), _) => {
                terminal.make(choice)?;
                advice::comment_if_coached(&terminal.shown)
                    .map_or(Ok(()), |comment| terminal.console.explain(NOTE, &comment))?;
            }
            (Reply::Hint, Some(position)) => {
                terminal.mark_helped()?;
                let hint = advice::table::hint(&position, &advice::table::analysis_to_hint(&position));
                terminal.console.explain(NOTE, &hint.lines().join("\n"))?;
            }
            (Reply::Hint, None) => {
                terminal.console.say("Played well, the game favours you. Type yes, and ask again at the bet.")?
            }
            (Reply::Quit, _) => break,
        }
    }
    Ok(())
}
