//! The conversation of a table game.

use anyhow::{Result, bail};
use blackjack::cards::Deal;
use blackjack::coach::table::analyze;
use blackjack::quote;
use blackjack::table::{Action, Bot, Move, Waiting};

use super::console::{Console, Reply};
use super::look::{NOTE, STRONG};
use super::table_screen::{self, Narrator};
use crate::session::TableSession;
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
pub fn play(console: &mut Console, mut session: TableSession, coached: bool) -> Result<()> {
    let outcome = play_rounds(console, &mut session, coached);
    console.say_all(table_screen::summary(console.look, session.game()))?;
    outcome
}

fn play_rounds(console: &mut Console, session: &mut TableSession, coached: bool) -> Result<()> {
    let mut narrator = Narrator::default();
    loop {
        narrator.catch_up(console, session.game())?;
        let reply = match session.game().waiting() {
            Waiting::Bet(_) => {
                console.ask("How much do you want to bet?", HELP, |word| Ok(Answer::Move(Move::Bet(word.parse()?))))
            }
            Waiting::Action(_) => console
                .ask("Decide your action (hit or hold)", HELP, |word| Ok(Answer::Move(word.parse::<Action>()?.into()))),
            Waiting::NextRound => console.ask("Do you want to play again?", HELP, yes_or_no),
        };
        let position = session.game().position();
        match reply? {
            Reply::Answer(Answer::Move(choice)) => {
                session.play(choice)?;
                if let Some(position) = position.filter(|_| coached) {
                    console.explain(NOTE, &advice::table::comment(&analyze(&position), choice))?;
                }
            }
            Reply::Answer(Answer::Yes) => session.next_round()?,
            Reply::Answer(Answer::No) | Reply::Quit => return Ok(()),
            Reply::Hint => match position {
                Some(position) => {
                    console.explain(NOTE, &advice::table::hint(&position, &analyze(&position)).join("\n"))?
                }
                None => console.say("Played well, the game is in your favour. Type yes, and ask again at the bet.")?,
            },
        }
    }
}

enum Answer {
    Move(Move),
    Yes,
    No,
}

fn yes_or_no(word: &str) -> Result<Answer> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "y" => Ok(Answer::Yes),
        "no" | "n" => Ok(Answer::No),
        _ => bail!("{} is not an answer: use yes (y) or no (n)", quote(word)),
    }
}
