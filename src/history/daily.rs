//! The person's results in the daily solitaire: the streaks, and the spread of the scores.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::deals;
use super::storage::{Filter, Order, StorageError};
use super::store::GameStore;
use crate::wording::GameName;

/// The score of each day on which the person finished the daily solitaire, with or without help.
#[derive(Default)]
pub struct DailyScores(BTreeMap<Date, i64>);

impl DailyScores {
    /// Reads the stored daily games. If a day has several, the first counts.
    pub fn read(store: &mut GameStore) -> Result<Self, StorageError> {
        let finished_dailies = Filter { daily: Some(true), ..Filter::finished(GameName::Solitaire) };
        store.read(|reader| {
            let mut scores = BTreeMap::new();
            for id in reader.find(&finished_dailies, Order::FirstStarted, usize::MAX)? {
                if let Some(game) = reader.summary(id)?
                    && let Some(day) = deals::day_of(&game.deal)
                {
                    scores.entry(day).or_insert(game.outcome.score);
                }
            }
            Ok(Self(scores))
        })
    }

    /// The days in a row up to `today`. While today's game is not finished, they are the days up to yesterday.
    pub fn streak(&self, today: Date) -> u32 {
        let days_before = today.yesterday().map_or(0, |yesterday| self.days_in_a_row_until(yesterday));
        days_before + u32::from(self.has_finished(today))
    }

    /// The most days in a row up to `today`. A game that was played early counts from its own day on.
    pub fn longest_streak(&self, today: Date) -> u32 {
        let days = self.0.range(..=today).map(|(&day, _)| day);
        let is_last_of_streak = |day: &Date| *day == today || day.tomorrow().is_ok_and(|next| !self.has_finished(next));
        days.filter(is_last_of_streak).map(|day| self.days_in_a_row_until(day)).max().unwrap_or(0)
    }

    pub fn has_finished(&self, day: Date) -> bool {
        self.0.contains_key(&day)
    }

    /// Every day's score, the earliest first.
    pub fn scores(&self) -> impl Iterator<Item = i64> {
        self.0.values().copied()
    }

    /// How many finished days in a row end with `last_day`. It is 0 if that day is not finished.
    fn days_in_a_row_until(&self, last_day: Date) -> u32 {
        let backwards = std::iter::successors(Some(last_day), |day| day.yesterday().ok());
        backwards.take_while(|&day| self.has_finished(day)).count() as u32
    }
}
