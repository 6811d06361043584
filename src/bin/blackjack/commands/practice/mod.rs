//! The `practice` command.

mod json;

use anyhow::Result;
use blackjack::history::GameStore;
use blackjack::learning::advice::Pattern;
use blackjack::learning::practice::Topic;
use blackjack::learning::progress::LATEST_GAMES;
use blackjack::wording::GameName;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{backlog, pause_after_repair};
use crate::host::{self, Purpose, Saver};
use crate::terminal::{self, Console};

/// Reads the topic of `practice` from the command line. A topic is the name of a game or of a pattern of mistake.
pub fn topic_parser() -> impl TypedValueParser<Value = Topic> {
    let names = ["solitaire", "table"].into_iter().chain(Pattern::all().map(Pattern::name));
    PossibleValuesParser::new(names).try_map(|name| match name.parse() {
        Ok(game) => Ok(Topic::Game(game)),
        Err(_) => name.parse().map(Topic::Pattern),
    })
}

/// Runs `blackjack practice`: gives exercises on `topic` until the user quits, as text or as lines of JSON.
pub fn practice(topic: Topic, as_json: bool) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    // If the saved games cannot be reviewed, there are still new positions, and the practice loop warns the user.
    let _ = backlog::review_recent(&mut store, topic.game(), LATEST_GAMES);
    let practised = if as_json { json::run(&mut store, topic) } else { practise_in_text(&mut store, topic) };
    Saver::close_store(store)?;
    practised
}

/// Gives exercises on `topic` as text, until the user quits.
fn practise_in_text(store: &mut GameStore, topic: Topic) -> Result<()> {
    let mut console = Console::new();
    pause_after_repair(&mut console, store)?;
    terminal::practice::run(&mut console, store, topic)?;
    if topic.game() == GameName::Solitaire {
        console.print_line("For the table game: blackjack practice table")?;
    }
    Ok(())
}
