//! One run of exercises.

use anyhow::Result;
use blackjack::history::GameStore;
use blackjack::learning::next_exercise;
use blackjack::learning::practice::{Exercise, Topic};
use blackjack::learning::progress;
use blackjack::wording::GameName;
use blackjack::wording::count;
use blackjack::{solitaire, table};

use super::drilled::Drilled;
use crate::terminal::{Console, InputEnded};

pub struct Sitting {
    store: GameStore,
    topic: Topic,
    has_warned: bool,
}

impl Sitting {
    pub fn new(store: GameStore, topic: Topic) -> Self {
        Self { store, topic, has_warned: false }
    }

    pub const fn topic(&self) -> Topic {
        self.topic
    }

    pub fn next<P: Drilled>(&mut self) -> Exercise<P> {
        next_exercise::from_own_games(&mut self.store, self.topic)
            .unwrap_or_else(|| P::generate(self.topic, &mut self.store.fresh_dice()))
    }

    pub fn note(&mut self, exercise: &Exercise<impl Drilled>, is_right: bool) {
        progress::save_answer(&mut self.store, exercise, is_right);
        let _ = self.store.flush();
    }

    pub fn warn_of_trouble(&mut self) {
        if let Some(trouble) = self.store.storage_error().filter(|_| !self.has_warned) {
            crate::text::tell(&format!("warning: {trouble}. Your answers will not be remembered next time."));
            self.has_warned = true;
        }
    }

    /// Sets up to `most` exercises. Returns whether the player stayed for them all.
    pub fn converse(&mut self, console: &mut Console, most: usize) -> Result<bool> {
        match self.topic.game() {
            GameName::Solitaire => self.set::<solitaire::Position>(console, most),
            GameName::Table => self.set::<table::Position>(console, most),
        }
    }

    fn set<P: Drilled>(&mut self, console: &mut Console, most: usize) -> Result<bool> {
        let (mut answers, mut stayed) = (Vec::new(), true);
        while stayed && answers.len() < most {
            if let Topic::Lesson(_, nth) = &mut self.topic {
                *nth = answers.len() + 1;
            }
            let (exercise, topic) = (self.next(), self.topic);
            let solved = P::converse(console, topic, &exercise, |is_right| {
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
}
