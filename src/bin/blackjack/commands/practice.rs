//! `practice` and `learn`.

use anyhow::Result;
use blackjack::play::advice::solitaire::{Advice, Pattern};
use blackjack::play::lessons::Lesson;
use blackjack::play::practice::{self, Exercise, Source, Topic};
use blackjack::play::wording::count;
use blackjack::play::{Keeper, LATEST_GAMES};
use serde_json::json;

use super::{catch_up, print_json};
use crate::host::{self, Purpose};
use crate::input::Lines;
use crate::terminal::{self, Console, InputEnded, lessons, placing};

/// One run of exercises.
struct Sitting {
    keeper: Keeper,
    topic: Topic,
    has_warned: bool,
}

impl Sitting {
    fn new(topic: Topic) -> Result<Self> {
        Ok(Self { keeper: host::keeper(Purpose::Terminal)?, topic, has_warned: false })
    }

    fn next(&mut self) -> Exercise {
        self.keeper
            .own_exercise(self.topic)
            .unwrap_or_else(|| practice::generate(self.topic, &mut self.keeper.fresh_dice()))
    }

    fn note(&mut self, exercise: &Exercise, is_right: bool) {
        self.keeper.note_answer(exercise, is_right);
        let _ = self.keeper.flush();
    }

    fn warn_of_trouble(&mut self) {
        if let Some(trouble) = self.keeper.trouble().filter(|_| !self.has_warned) {
            crate::text::tell(&format!("warning: {trouble}. Your answers will not be remembered next time."));
            self.has_warned = true;
        }
    }

    /// Sets up to `most` exercises. Returns whether the player stayed for them all.
    fn converse(&mut self, console: &mut Console, most: usize) -> Result<bool> {
        let (mut answers, mut stayed) = (Vec::new(), true);
        while stayed && answers.len() < most {
            if let Topic::Lesson(_, nth) = &mut self.topic {
                *nth = answers.len() + 1;
            }
            let (exercise, topic) = (self.next(), self.topic);
            let solved = terminal::practice::exercise(console, topic, &exercise, |is_right| {
                answers.push(is_right);
                self.note(&exercise, is_right);
            });
            self.warn_of_trouble();
            stayed = match solved {
                Ok(solved) => solved && (answers.len() == most || console.wait("the next position")?),
                Err(error) if error.is::<InputEnded>() => false,
                Err(error) => return Err(error),
            };
        }
        if !answers.is_empty() {
            let right = answers.iter().filter(|&&is_right| is_right).count();
            console.say(format!("Right at the first try: {right} of {}.", count(answers.len() as u64, "position")))?;
        }
        Ok(stayed)
    }

    /// A line for each exercise, and one for each answer, until the input ends.
    fn serve_json(&mut self) -> Result<()> {
        let mut lines = Lines::default();
        loop {
            let exercise = self.next();
            print_json(&as_json(&exercise)?)?;
            let (advice, mut is_first_try) = (Advice::of(exercise.position), true);
            loop {
                let Some(line) = lines.read()? else { return Ok(()) };
                let answer = match line.as_ref().map(|line| line.trim()) {
                    Ok("") => continue,
                    Ok(word) if word.eq_ignore_ascii_case("quit") => return Ok(()),
                    Ok(word) => placing::free_spot(&exercise.position, word).map_err(|mistake| mistake.to_string()),
                    Err(too_long) => Err(too_long.to_string()),
                };
                let spot = match answer {
                    Ok(spot) => spot,
                    Err(mistake) => {
                        print_json(&json!({ "error": mistake }))?;
                        continue;
                    }
                };
                let (grade, [_, reason]) = (advice.grade(spot), practice::response(self.topic, &advice, spot));
                if std::mem::take(&mut is_first_try) {
                    self.note(&exercise, grade.is_good());
                    self.warn_of_trouble();
                }
                print_json(
                    &json!({ "right": grade.is_good(), "cost": advice.cost(spot), "grade": grade, "reason": reason }),
                )?;
                if grade.is_good() {
                    break;
                }
            }
        }
    }
}

fn as_json(exercise: &Exercise) -> Result<serde_json::Value> {
    let mut line = serde_json::to_value(exercise.position)?;
    (line["legal"], line["pattern"]) = (json!(exercise.position.moves().collect::<Vec<_>>()), json!(exercise.pattern));
    match exercise.source {
        Source::Game(id, number) => {
            (line["source"], line["id"], line["number"]) = (json!("game"), json!(id), json!(number))
        }
        other => line["source"] = json!(other.to_string()),
    }
    Ok(line)
}

pub fn practice(pattern: Option<Pattern>, json: bool) -> Result<()> {
    let mut sitting = Sitting::new(pattern.map_or(Topic::Anything, Topic::Pattern))?;
    // Without the person's games there are still new positions, and the warning says why.
    let _ = catch_up::briefly(&mut sitting.keeper, LATEST_GAMES);
    if json { sitting.serve_json() } else { sitting.converse(&mut Console::new(), usize::MAX).map(drop) }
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
            && Sitting::new(Topic::Lesson(lesson, 1))?.converse(&mut console, Lesson::POSITIONS)?
            && lesson.next().map_or(Ok(true), |next| console.wait(&format!("lesson {next}")))?;
        if !goes_on {
            return Ok(console.say("All the lessons: blackjack learn")?);
        }
    }
    Ok(console.say("That was the last lesson. In any game, type card to see the card.")?)
}
