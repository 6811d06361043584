//! The commands `practice` and `learn`.

mod json;

use anyhow::Result;
use blackjack::history::GameStore;
use blackjack::learning::advice::Pattern;
use blackjack::learning::lessons::{self, Lesson};
use blackjack::learning::practice::Topic;
use blackjack::learning::practice_loop::PracticeEnd;
use blackjack::learning::progress::{self, LATEST_GAMES};
use blackjack::wording::{GameName, count};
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

/// Runs `blackjack learn`. With `wants_summary`, prints the strategy summary of the lesson's game, or of solitaire.
/// Otherwise teaches from `lesson` on, or lists the lessons if none is given.
pub fn learn(lesson: Option<Lesson>, wants_summary: bool) -> Result<()> {
    let mut console = Console::new();
    if wants_summary {
        let lines = match lesson.map_or(GameName::Solitaire, Lesson::game) {
            GameName::Solitaire => terminal::lessons::solitaire_summary(console.look),
            GameName::Table => lessons::table::summary(),
        };
        return Ok(console.print_paragraphs(lines)?);
    }
    match lesson {
        Some(first) => teach_from(&mut console, first),
        None => {
            let done = progress::lessons_done(&mut host::open_store(Purpose::Terminal)?);
            Ok(console.print_paragraphs(terminal::lessons::contents(console.look, &done))?)
        }
    }
}

/// Teaches `first` and then the later lessons of the same game, until the last lesson is done or the user quits.
fn teach_from(console: &mut Console, first: Lesson) -> Result<()> {
    let mut lesson = first;
    while teach(console, lesson)? == PracticeEnd::Solved {
        let Some(next) = lesson.next() else {
            console.print_line(format!(
                "That was the last {} lesson. In a game, type card to see the card.",
                first.game()
            ))?;
            return Ok(());
        };
        if !console.ask_to_continue(&format!("lesson {next}"))? {
            break;
        }
        lesson = next;
    }
    Ok(console.print_line("All the lessons: blackjack learn")?)
}

/// Shows the text of one lesson, and then gives the lesson's exercises.
fn teach(console: &mut Console, lesson: Lesson) -> Result<PracticeEnd> {
    console.clear_screen()?;
    console.print_paragraphs(terminal::lessons::lesson_lines(console.look, lesson))?;
    if !console.ask_to_continue(&format!("{} to try", count(Lesson::POSITIONS as u64, "position")))? {
        return Ok(PracticeEnd::Quit);
    }
    let mut store = host::open_store(Purpose::Terminal)?;
    let end = terminal::practice::run(console, &mut store, Topic::Lesson(lesson, 1));
    Saver::close_store(store)?;
    end
}
