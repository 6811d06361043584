//! `practice` and `learn`.

mod json;
mod sitting;

use anyhow::Result;
use blackjack::play::LATEST_GAMES;
use blackjack::play::advice::solitaire::Pattern;
use blackjack::play::lessons::Lesson;
use blackjack::play::practice::Topic;
use blackjack::play::wording::count;

use self::sitting::Sitting;
use super::catch_up;
use crate::host::{self, Purpose};
use crate::terminal::{Console, lessons};

pub fn practice(pattern: Option<Pattern>, json: bool) -> Result<()> {
    let mut keeper = host::keeper(Purpose::Terminal)?;
    // Without the person's games there are still new positions, and the warning says why.
    let _ = catch_up::briefly(&mut keeper, LATEST_GAMES);
    let mut sitting = Sitting::new(keeper, pattern.map_or(Topic::Anything, Topic::Pattern));
    if json { json::serve(sitting) } else { sitting.converse(&mut Console::new(), usize::MAX).map(drop) }
}

pub fn learn(lesson: Option<Lesson>, card: bool) -> Result<()> {
    let mut console = Console::new();
    let Some(first) = lesson else {
        return Ok(console.explain_all(if card { lessons::whole_card } else { lessons::contents }(console.look))?);
    };
    for lesson in std::iter::successors(Some(first), |lesson| lesson.next()) {
        console.clear()?;
        console.explain_all(lessons::lesson(console.look, lesson))?;
        let goes_on = console.wait(&format!("{} to try", count(Lesson::POSITIONS as u64, "position")))?
            && Sitting::new(host::keeper(Purpose::Terminal)?, Topic::Lesson(lesson, 1))
                .converse(&mut console, Lesson::POSITIONS)?
            && lesson.next().map_or(Ok(true), |next| console.wait(&format!("lesson {next}")))?;
        if !goes_on {
            return Ok(console.say("All the lessons: blackjack learn")?);
        }
    }
    Ok(console.say("That was the last lesson. In any game, type card to see the card.")?)
}
