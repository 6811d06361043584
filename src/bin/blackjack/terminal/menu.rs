//! The menu that `blackjack` shows when it is started without a command.

use anyhow::{Result, bail};

use blackjack::text::quote;

use super::console::{Console, UserReply};
use super::look::STRONG;

struct MenuItem {
    /// The word that chooses this item.
    name: &'static str,
    description: &'static str,
    /// The arguments of `blackjack` that this item stands for.
    arguments: &'static str,
}

const MENU: [MenuItem; 9] = [
    MenuItem { name: "solitaire", description: "place 16 cards to make nine blackjack hands", arguments: "solitaire" },
    MenuItem {
        name: "table",
        description: "you and two bots against a dealer who hunts one player",
        arguments: "table",
    },
    MenuItem {
        name: "daily",
        description: "today's solitaire deal, the same for everyone",
        arguments: "solitaire --daily",
    },
    MenuItem { name: "resume", description: "continue your last unfinished game", arguments: "resume" },
    MenuItem { name: "scores", description: "your high scores, progress and daily streak", arguments: "scores" },
    MenuItem { name: "web", description: "play in the browser", arguments: "web" },
    MenuItem { name: "learn", description: "four short lessons in solitaire", arguments: "learn solitaire" },
    MenuItem { name: "tactics", description: "three short lessons in beating the dealer", arguments: "learn table" },
    MenuItem {
        name: "practice",
        description: "your own past mistakes, and new positions to solve",
        arguments: "practice",
    },
];

const HELP: &str = "Type a number or a name from the list, or quit. `blackjack --help` lists every command.";

/// Shows the menu and asks for a choice. Returns the arguments of the chosen command, or `None` if the user quits.
pub fn choose_command(console: &mut Console) -> Result<Option<&'static str>> {
    let look = console.look;
    console.print_line(look.paint(STRONG, "Blackjack"))?;
    for (number, item) in (1..).zip(MENU) {
        let name = look.paint(STRONG, format!("{:<11}", item.name));
        console.print_line(format!("  {number}  {name}{}", item.description))?;
    }
    let question = format!("What would you like? (1 to {}, or quit)", MENU.len());
    loop {
        match console.ask(&question, HELP, find_item)? {
            UserReply::Answer(item) => return Ok(Some(item.arguments)),
            UserReply::Hint => console.print_line("Solitaire takes about two minutes, and is the place to start.")?,
            UserReply::Quit => return Ok(None),
        }
    }
}

/// The menu item whose number or name is `word`.
fn find_item(word: &str) -> Result<MenuItem> {
    for (number, item) in (1..).zip(MENU) {
        if word.parse() == Ok(number) || word.eq_ignore_ascii_case(item.name) {
            return Ok(item);
        }
    }
    bail!("{} is not on the menu", quote(word))
}
