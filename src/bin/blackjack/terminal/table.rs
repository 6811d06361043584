//! The conversation of a table game.

use anyhow::{Result, bail};
use blackjack::cards::Deal;
use blackjack::coach::table::analyze;
use blackjack::quote;
use blackjack::table::{Action, Bot, Move, Waiting};

use super::console::{Console, Reply};
use super::look::{NOTE, STRONG};
use super::sitting::Sitting;
use super::table_screen::{self, Narrator};
use crate::history::MovedOn;
use crate::session::Step;
use crate::{advice, wording};

const HELP: &str = "\
Stake 1 to 100 chips, then get closer to 21 than the dealer without going over.
Pictures count 10 and an ace 1 or 11. A tie loses, and so does going over.
The dealer only tries to beat one player: the highest bidder or, while someone
has 2 or more net wins, the top winner. The others have it easier.
Type a strategy (R, LR, HR or E), a number of chips, hit (h) or hold (s), or
yes (y) or no (n), as asked. You can always type hint, help or quit.";

const CHOOSE_BOTS: &str = "Choose Bot strategy: random (R) - low risk (LR) - high risk (HR) - expert (E)";

pub fn greet(console: &mut Console, deal: &Deal) -> Result<()> {
    console.say(console.look.paint(STRONG, format!("Blackjack Table, {}", wording::deal(deal))))?;
    Ok(console.say("You are Player1. Beat the dealer without going over 21. Type help for more.")?)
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
pub(super) fn play(sitting: &mut Sitting) -> Result<()> {
    if sitting.game.is_repeat() {
        sitting.console.say("This deal has been played before, so the game is not ranked.")?;
    }
    let outcome = play_rounds(sitting);
    // A game that has moved on elsewhere has no summary here worth trusting.
    if let Some(game) = sitting.table().filter(|_| !outcome.as_ref().is_err_and(|error| error.is::<MovedOn>())) {
        sitting.console.say_all(table_screen::summary(sitting.console.look, &game))?;
        sitting.farewell()?;
    }
    outcome
}

fn play_rounds(sitting: &mut Sitting) -> Result<()> {
    let mut narrator = Narrator::default();
    while let Some(game) = sitting.table().filter(|_| !sitting.record().outcome.finished) {
        narrator.catch_up(&mut sitting.console, &game)?;
        let (question, parse): (_, fn(&str) -> Result<Step>) = match game.waiting() {
            Waiting::Bet(_) => ("How much do you want to bet?", |word| Ok(Step::Play(Move::Bet(word.parse()?)))),
            Waiting::Action(_) => {
                ("Decide your action (hit or hold)", |word| Ok(Step::Play(word.parse::<Action>()?.into())))
            }
            Waiting::NextRound => ("Do you want to play again?", yes_or_no),
        };
        match (sitting.console.ask(question, HELP, parse)?, game.position()) {
            (Reply::Answer(step), position) => {
                sitting.make(step)?;
                if let (Step::Play(choice), Some(position), true) = (step, position, sitting.record().coached) {
                    sitting.console.explain(NOTE, &advice::table::comment(&analyze(&position), choice))?;
                }
            }
            (Reply::Hint, Some(position)) => sitting.hint(&advice::table::hint(&position, &analyze(&position)))?,
            (Reply::Hint, None) => {
                sitting.console.say("Played well, the game favours you. Type yes, and ask again at the bet.")?
            }
            (Reply::Quit, _) => break,
        }
    }
    Ok(())
}

fn yes_or_no(word: &str) -> Result<Step> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "y" => Ok(Step::NextRound),
        "no" | "n" => Ok(Step::End),
        _ => bail!("{} is not an answer: use yes (y) or no (n)", quote(word)),
    }
}
