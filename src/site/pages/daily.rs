//! The front page's part about the daily solitaire.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use maud::{Markup, html};

use super::cards;
use super::widgets::{self, DealChoice, start_solitaire_button, statistic};
use crate::history::daily::DailyScores;
use crate::history::{GameKey, captions, deals};
use crate::site::links::{GameRoute, Links, Route};
use crate::solitaire::BEST_SCORE;
use crate::wording::count;

/// The ranges of scores that the spread has a bar for.
const SCORE_RANGES: [RangeInclusive<i64>; 5] = [0..=19, 20..=29, 30..=39, 40..=49, 50..=BEST_SCORE as i64];

/// How far the person is with today's game.
pub enum Today {
    NotBegun,
    Begun,
    Finished { key: GameKey, score: i64, share_text: Option<String> },
}

pub struct DailyData {
    pub date: Date,
    pub today: Today,
    pub scores: DailyScores,
    /// Yesterday, if the person has missed it but can still finish its game and so keep a streak.
    pub day_to_catch_up: Option<Date>,
}

/// Offers today's game. Once that is finished, it shows the result, the streaks and the spread of the daily scores.
///
/// The script loads the page again when the day changes.
pub fn section(links: &Links, data: &DailyData) -> Markup {
    let streak = data.scores.streak(data.date);
    html! {
        section #daily .felt.hero {
            div {
                p .date { (captions::day(data.date)) }
                h1 { "Today’s deal" }
                @if let Today::Finished { key, score, share_text } = &data.today {
                    p { "You scored " strong { (count(*score, "point")) } "." }
                    .actions {
                        @if let Some(text) = share_text {
                            (widgets::share_button("Share", "button primary", &links.to(Route::Game(*key, GameRoute::Share)), text))
                        }
                        a .button href=(links.to(Route::Game(*key, GameRoute::Board))) { "See your game" }
                    }
                    p .streak { "The next deal comes " span #countdown { "at midnight" } "." }
                } @else {
                    @let verb = if let Today::Begun = data.today { "Continue" } else { "Play" };
                    p { "One game of solitaire, with the same cards for everyone." }
                    (start_solitaire_button(links, &format!("{verb} today’s deal"), "button primary", DealChoice::Daily))
                    @if streak > 0 { p .streak { "Streak: " (count(streak, "day")) } }
                }
                @if let Some(day) = data.day_to_catch_up { (offer_to_catch_up(links, day, data.scores.streak(day))) }
            }
            @if let Today::Finished { score, .. } = data.today {
                .record {
                    .figures.small {
                        (statistic(streak, "day streak"))
                        (statistic(data.scores.longest_streak(data.date), "longest streak"))
                        (statistic(data.scores.scores().count(), "played"))
                    }
                    (spread_of_scores(&data.scores, score))
                }
            } @else {
                (cards::example_hand("KS 2D 3C 5H AS", "Five cards, and exactly 21"))
            }
        }
    }
}

/// Says that the game of the missed `day` still counts for the `streak`, with a button to play it.
fn offer_to_catch_up(links: &Links, day: Date, streak: u32) -> Markup {
    html! {
        p { "Yesterday’s deal still counts. Finish it to keep your streak of " (count(streak, "day")) "." }
        (start_solitaire_button(links, "Play yesterday’s deal", "button", DealChoice::Number(deals::of_day(day))))
    }
}

/// A bar for each range of daily scores. The range of `todays_score` stands out.
fn spread_of_scores(scores: &DailyScores, todays_score: i64) -> Markup {
    let games = SCORE_RANGES.map(|range| scores.scores().filter(|score| range.contains(score)).count());
    let most_games = games.into_iter().max().unwrap_or(0).max(1);
    html! {
        h2 { "Your daily scores" }
        dl .spread {
            @for (range, games) in SCORE_RANGES.iter().zip(games) {
                div .today[range.contains(&todays_score)] {
                    dt { (range.start()) " to " (range.end()) }
                    dd { progress value=(games) max=(most_games) aria-hidden="true" {} " " (games) }
                }
            }
        }
    }
}
