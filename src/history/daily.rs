//! The person's results in the daily solitaire: the streaks, and the spread of the scores.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::storage::Filter;
use super::store::GameStore;
use super::summary::ListEntry;
use super::{deals, lookup};
use crate::wording::GameName;

/// The game of each day on which the person finished the daily solitaire, with or without help.
pub struct DailyScores(BTreeMap<Date, ListEntry>);

impl DailyScores {
    /// Finds the finished daily games. If a day has several, the first counts.
    pub fn read(store: &mut GameStore) -> Self {
        let finished_dailies = Filter { daily: Some(true), ..Filter::finished(GameName::Solitaire) };
        let mut days: BTreeMap<Date, ListEntry> = BTreeMap::new();
        for game in lookup::latest(store, &finished_dailies, usize::MAX) {
            if let Some(day) = deals::day_of(&game.summary.deal)
                && days.get(&day).is_none_or(|other| game.summary.started < other.summary.started)
            {
                days.insert(day, game);
            }
        }
        Self(days)
    }

    /// The game that counts for `day`.
    pub fn game_of(&self, day: Date) -> Option<&ListEntry> {
        self.0.get(&day)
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
        self.0.values().map(|game| game.summary.outcome.score)
    }

    /// How many finished days in a row end with `last_day`. It is 0 if that day is not finished.
    fn days_in_a_row_until(&self, last_day: Date) -> u32 {
        let backwards = std::iter::successors(Some(last_day), |day| day.yesterday().ok());
        backwards.take_while(|&day| self.has_finished(day)).count() as u32
    }
}
