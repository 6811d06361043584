//! The list of lessons, and the page of one lesson.

use maud::{Markup, html};

use super::layout::Page;
use super::strategy;
use super::widgets::{DealChoice, start_solitaire_button};
use crate::learning::advice::Pattern;
use crate::learning::lessons::{self, Lesson};
use crate::learning::practice::Topic;
use crate::site::links::{LearnRoute, Links, Route};
use crate::wording::{GameName, capitalized};

/// The page that lists the lessons and the exercises of both games, with the summary of each game's strategy.
pub fn list_page(links: &Links, done: &[Lesson]) -> Page {
    let content = html! {
        header .title { h1 { "Learn" } span { a href="#table" { "Skip to the table's lessons" } } }
        (lessons_and_practice(links, GameName::Solitaire, done))
        section .panel { h2 { "The solitaire card" } (strategy::summary(GameName::Solitaire)) }
        (lessons_and_practice(links, GameName::Table, done))
        section .panel { h2 { "The table card" } (strategy::summary(GameName::Table)) }
    };
    Page::new("Learn", content)
}

/// Two panels for one game: links to its lessons, and links to its exercises.
fn lessons_and_practice(links: &Links, game: GameName, done: &[Lesson]) -> Markup {
    let lesson_address = |lesson| links.to(Route::Learn(LearnRoute::Lesson(lesson)));
    let practice_address = |topic| links.to(Route::Learn(LearnRoute::NextExercise(topic)));
    let first_lesson = Lesson::first(game);
    let game_name = capitalized(game.to_string());
    html! {
        .split id=(game) {
            section .panel {
                h2 { (game_name) " lessons" }
                p { (lessons::introduction(game)) }
                .actions { a .button.primary href=(lesson_address(first_lesson)) { "Start lesson " (first_lesson) } }
                ol .choices start=(first_lesson) {
                    @for lesson in Lesson::of_game(game) {
                        li {
                            a href=(lesson_address(lesson)) {
                                (lesson.title())
                                @if done.contains(&lesson) { " (done)" }
                            }
                        }
                    }
                }
            }
            section .panel {
                h2 { (game_name) " practice" }
                p {
                    "Your own past mistakes come first, then new positions. \
                     One that you miss comes back until you know it."
                }
                .actions { a .button.primary href=(practice_address(Topic::Game(game))) { "Practise " (game) } }
                h3 { "Or work on one mistake" }
                ul .choices {
                    @for pattern in Pattern::of_game(game) {
                        li {
                            a href=(practice_address(Topic::Pattern(pattern))) { (capitalized(pattern.description())) }
                        }
                    }
                }
            }
        }
    }
}

/// The page of one lesson, with links to its exercises and to the next lesson. The last lesson offers a game instead.
pub fn lesson_page(links: &Links, lesson: Lesson) -> Page {
    let address = |route| links.to(Route::Learn(route));
    let first_exercise = LearnRoute::NextExercise(Topic::Lesson(lesson, 1));
    let rows = lesson.summary_rows();
    let content = html! {
        section .panel.lesson {
            h1 { (lesson.heading()) }
            p { (lesson.idea()) }
            @if !rows.is_empty() {
                h2 { "What a hand is worth, by its total with aces as 1" }
                (strategy::hand_values(&rows))
            }
            @if let Some(rule) = lesson.summary_rule() { p { strong { (rule) } } }
            p { (lesson.example()) }
            p .warning { (lesson.cost_of_ignoring()) }
            .actions {
                a .button.primary href=(address(first_exercise)) { "Try some positions" }
                @if let Some(next) = lesson.next() {
                    a .button href=(address(LearnRoute::Lesson(next))) { "Next lesson" }
                } @else if lesson.game() == GameName::Table {
                    a .button href=(links.to(Route::TableStartPage(None, None))) { "Play a game" }
                } @else {
                    (start_solitaire_button(links, "Play a game", "button", DealChoice::Random))
                }
            }
            p .links { a href=(address(LearnRoute::Lessons)) { "All lessons, and the whole card" } }
        }
    };
    Page::new(&lesson.heading(), content)
}
