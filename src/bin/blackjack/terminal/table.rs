//! The conversation of a table game.

use anyhow::Result;
use blackjack::cards::Deal;
use blackjack::table::{Action, Bot, Move, Waiting};

use super::console::{Console, Reply, yes_or_no};
use super::game::{MovedOn, TerminalGame};
use super::look::{NOTE, STRONG};
use super::table_screen::{self, Narrator};
use blackjack::play::{RecordedMove, advice, captions, lessons};

const HELP: &str = "\
Bet 1 to 100 chips, then get closer to 21 than the dealer without going over.
Pictures count 10 and an ace 1 or 11. A tie loses, and so does going over.
The dealer only tries to beat one player: the highest bidder or, while someone
has 2 or more net wins (rounds won less rounds lost), the top winner. Ties go to
the earlier seat. So a result also counts later, by changing whom it hunts.
Type a strategy (R, LR, HR or E), a number of chips, hit (h) or hold (s), or
yes (y) or no (n), as asked. You can always type hint, help or quit.
Type deck in your turn to see the cards left, and card for a winning strategy.";

const CHOOSE_BOTS: &str = "Choose Bot strategy: random (R) - low risk (LR) - high risk (HR) - expert (E)";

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
        match console.ask(CHOOSE_BOTS, HELP, |word| Ok(word.parse()?))? {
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
    if terminal.shown.summary.repeat {
        terminal.console.say("This deal has been played before, so the game is not ranked.")?;
    }
    let ended = play_rounds(terminal);
    // A game that has moved on elsewhere has no summary here worth trusting.
    if let Some(game) = terminal.table().filter(|_| !ended.as_ref().is_err_and(|error| error.is::<MovedOn>())) {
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
        narrator.catch_up(&mut terminal.console, &game)?;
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
            "deck" | "cards" if game.position().is_some() => Ok(Typed::Deck),
            "card" => Ok(Typed::Card),
            _ => parse(word).map(Typed::Move),
        };
        match (terminal.console.ask(question, HELP, parse)?, game.position()) {
            (Reply::Answer(Typed::Deck), position) => {
                terminal.console.say_all(position.iter().flat_map(|position| table_screen::deck(position.unseen())))?
            }
            (Reply::Answer(Typed::Card), _) => terminal.console.explain_all(lessons::table::card())?,
            (Reply::Answer(Typed::Move(choice)), _) => {
                terminal.make(choice)?;
                terminal.shown.comment().map_or(Ok(()), |comment| terminal.console.explain(NOTE, &comment))?;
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
