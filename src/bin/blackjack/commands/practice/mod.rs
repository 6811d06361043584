//! `practice` and `learn`.

mod drilled;
mod json;
mod sitting;

use anyhow::Result;
use blackjack::learning::advice::Pattern;
use blackjack::learning::lessons::Lesson;
use blackjack::learning::lessons::table::card as table_card;
use blackjack::learning::practice::Topic;
use blackjack::learning::progress::LATEST_GAMES;
use blackjack::wording::GameName;
use blackjack::wording::count;
use blackjack::{solitaire, table};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::sitting::Sitting;
use super::backlog;
use crate::host::{self, Purpose};
use crate::terminal::{Console, lessons};

/// The words that name a topic: each game, then each pattern.
pub fn topic_parser() -> impl TypedValueParser<Value = Topic> {
    let names = ["solitaire", "table"].into_iter().chain(Pattern::all().map(Pattern::name));
    PossibleValuesParser::new(names).try_map(|name| name.parse().map(Topic::Game).or(name.parse().map(Topic::Pattern)))
}

pub fn practice(topic: Topic, json: bool) -> Result<()> {
    let mut store = host::open_store(Purpose::Terminal)?;
    // Without the person's games there are still new positions, and the warning says why.
    let _ = backlog::briefly(&mut store, topic.game(), LATEST_GAMES);
    let mut sitting = Sitting::new(store, topic);
    match (json, topic.game()) {
        (true, GameName::Solitaire) => json::serve::<solitaire::Position>(sitting),
        (true, GameName::Table) => json::serve::<table::Position>(sitting),
        (false, game) => {
            let mut console = Console::new();
            sitting.converse(&mut console, usize::MAX)?;
            Ok(console
                .say_all((game == GameName::Solitaire).then_some("For the table game: blackjack practice table"))?)
        }
    }
}

pub fn learn(lesson: Option<Lesson>, card: bool) -> Result<()> {
    let mut console = Console::new();
    let first = match (lesson, card) {
        (Some(lesson), false) => lesson,
        (Some(lesson), true) if lesson.game() == GameName::Table => return Ok(console.explain_all(table_card())?),
        (_, true) => return Ok(console.explain_all(lessons::whole_card(console.look))?),
        (None, false) => return Ok(console.explain_all(lessons::contents(console.look))?),
    };
    for lesson in std::iter::successors(Some(first), |lesson| lesson.next()) {
        if !teach(&mut console, lesson)? {
            return Ok(console.say("All the lessons: blackjack learn")?);
        }
    }
    Ok(console.say(format!("That was the last {} lesson. In a game, type card to see the card.", first.game()))?)
}

/// Returns whether the player stayed to the end, and wants any next lesson.
fn teach(console: &mut Console, lesson: Lesson) -> Result<bool> {
    console.clear()?;
    console.explain_all(lessons::lesson(console.look, lesson))?;
    if !console.wait(&format!("{} to try", count(Lesson::POSITIONS as u64, "position")))? {
        return Ok(false);
    }
    let mut sitting = Sitting::new(host::open_store(Purpose::Terminal)?, Topic::Lesson(lesson, 1));
    if !sitting.converse(console, Lesson::POSITIONS)? {
        return Ok(false);
    }
    lesson.next().map_or(Ok(true), |next| console.wait(&format!("lesson {next}")))
}
