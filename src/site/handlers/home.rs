//! The front page.

use jiff::civil::Date;

use crate::history::daily::DailyScores;
use crate::history::storage::Filter;
use crate::history::{GameKind, GameStore, deals, lookup};
use crate::site::http::Response;
use crate::site::pages::daily::{DailyData, Today};
use crate::site::pages::home::{self, HomeData};
use crate::site::pages::saving::GAMES_WORTH_KEEPING;
use crate::site::{Site, share};

/// How many unfinished games the front page lists, apart from today's deal.
const MAX_UNFINISHED_GAMES: usize = 3;

impl Site {
    /// Answers with the front page: today's deal, the person's streaks and the latest unfinished games.
    ///
    /// The page works even if the storage cannot be read, so that games can still be started.
    pub(super) fn show_home(&self) -> Response {
        let mut store = self.store.lock();
        let date = store.clock().today();
        // Two extra games are read: one may be today's game, and the other shows whether there are more.
        let mut unfinished = lookup::latest(&mut store, &Filter::unfinished(), MAX_UNFINISHED_GAMES + 2);
        let begun_today = lookup::unfinished_on_deal(&mut store, GameKind::Solitaire, &deals::of_day(date).into());
        let scores = DailyScores::read(&mut store);
        let today = match (scores.game_of(date), begun_today) {
            (Some(entry), _) => {
                let game = store.whole_game(entry.key).ok();
                let share_text = game.and_then(|game| share::result_text(&self.links, game, None, None));
                Today::Finished { key: entry.key, score: entry.summary.outcome.score, share_text }
            }
            (None, Some(entry)) => {
                unfinished.retain(|game| game.key != entry.key);
                Today::Begun
            }
            (None, None) => Today::NotBegun,
        };
        let has_more_unfinished = unfinished.len() > MAX_UNFINISHED_GAMES;
        unfinished.truncate(MAX_UNFINISHED_GAMES);
        let day_to_catch_up = day_to_catch_up(&mut store, &scores, date);
        let finished_games = lookup::finished_games_up_to(&mut store, GAMES_WORTH_KEEPING);
        drop(store);

        let daily = DailyData { date, today, scores, day_to_catch_up };
        self.page_response(home::page(
            &self.links,
            &HomeData { daily, unfinished, has_more_unfinished, finished_games },
        ))
    }
}

/// The day before `today`, if the person has missed it but can still finish its game and so keep a streak.
fn day_to_catch_up(store: &mut GameStore, scores: &DailyScores, today: Date) -> Option<Date> {
    let yesterday = today.yesterday().ok()?;
    if scores.has_finished(yesterday) || scores.streak(yesterday) == 0 {
        return None;
    }
    let begun = lookup::unfinished_on_deal(store, GameKind::Solitaire, &deals::of_day(yesterday).into());
    let can_count = deals::is_open(yesterday, &**store.clock()) || begun.is_some_and(|game| game.summary.marks.daily);
    can_count.then_some(yesterday)
}
