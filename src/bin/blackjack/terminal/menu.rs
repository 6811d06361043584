//! The menu that `blackjack` opens with.

use anyhow::{Context, Result};
use blackjack::text::quote;

use super::console::{Console, Reply};
use super::look::STRONG;

/// Each choice: a word for it, what it is, and the command line that it stands for.
const CHOICES: [(&str, &str, &str); 9] = [
    ("solitaire", "place 16 cards to make nine blackjack hands", "solitaire"),
    ("table", "you and two bots against a dealer who hunts one player", "table"),
    ("daily", "today's solitaire deal, the same for everyone", "solitaire --daily"),
    ("resume", "carry on with your last unfinished game", "resume"),
    ("scores", "your high scores, progress and daily streak", "scores"),
    ("web", "play in the browser", "web"),
    ("learn", "six short lessons in solitaire", "learn 1"),
    ("tactics", "four short lessons in beating the dealer", "learn table"),
    ("practice", "your own past mistakes, and new positions to solve", "practice"),
];

const HELP: &str = "Type a number or a name from the list, or quit. `blackjack --help` lists every command.";

/// The command line that the player chose, or `None` if they quit.
pub fn choose(console: &mut Console) -> Result<Option<&'static str>> {
    let look = console.look;
    console.say(look.paint(STRONG, "Blackjack"))?;
    for (number, (name, about, _)) in (1..).zip(CHOICES) {
        console.say(format!("  {number}  {}{about}", look.paint(STRONG, format!("{name:<11}"))))?;
    }
    let parse = |word: &str| {
        let chosen =
            (1..).zip(CHOICES).find(|(n, (name, ..))| word.parse() == Ok(*n) || word.eq_ignore_ascii_case(name));
        chosen.map(|(_, (.., line))| line).with_context(|| format!("{} is not on the menu", quote(word)))
    };
    loop {
        match console.ask(&format!("What would you like? (1 to {}, or quit)", CHOICES.len()), HELP, parse)? {
            Reply::Answer(line) => return Ok(Some(line)),
            Reply::Hint => console.say("Solitaire takes about two minutes, and is the place to start.")?,
            Reply::Quit => return Ok(None),
        }
    }
}
