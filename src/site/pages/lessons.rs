//! The lessons, and the card that they teach.

use maud::{Markup, html};

use super::Page;
use super::parts::solitaire_button;
use crate::learning::advice::Pattern;
use crate::learning::lessons::card::{self, Row};
use crate::learning::lessons::{self, Lesson};
use crate::learning::practice::Topic;
use crate::site::links::{LearnRoute, Links, Route};
use crate::wording::GameName;
use crate::wording::capitalized;

pub fn contents(links: &Links) -> Page {
    let content = html! {
        header .title { h1 { "Learn" } span { a href="#table" { "Skip to the table's lessons" } } }
        (course(links, GameName::Solitaire))
        section .panel { h2 { "The solitaire card" } (whole_card(GameName::Solitaire)) }
        (course(links, GameName::Table))
        section .panel { h2 { "The table card" } (whole_card(GameName::Table)) }
    };
    Page::new("Learn", content)
}

/// One game's lessons and practice.
fn course(links: &Links, game: GameName) -> Markup {
    let (to, first) = (|route| links.to(Route::Learn(route)), Lesson::first(game));
    let name = capitalized(game.to_string());
    html! {
        .split id=(game) {
            section .panel {
                h2 { (name) " lessons" }
                p { (lessons::promise(game)) }
                .actions { a .button.primary href=(to(LearnRoute::Lesson(first))) { "Start lesson " (first) } }
                ol .choices start=(first) { @for lesson in Lesson::of(game) { li { a href=(to(LearnRoute::Lesson(lesson))) { (lesson.title()) } } } }
            }
            section .panel {
                h2 { (name) " practice" }
                p { "Your own past mistakes come first, then new positions. One that you miss comes back until you know it." }
                .actions { a .button.primary href=(to(LearnRoute::Practice(Topic::Game(game)))) { "Practise " (game) } }
                h3 { "Or work on one mistake" }
                ul .choices {
                    @for pattern in Pattern::of(game) {
                        li { a href=(to(LearnRoute::Practice(Topic::Pattern(pattern)))) { (capitalized(pattern.description())) } }
                    }
                }
            }
        }
    }
}

pub fn lesson(links: &Links, lesson: Lesson) -> Page {
    let to = |route| links.to(Route::Learn(route));
    let content = html! {
        section .panel.lesson {
            h1 { (lesson.heading()) }
            p { (lesson.idea()) }
            @if !lesson.rows().is_empty() { h2 { "What a hand is worth, by its total with aces as 1" } (worths(&lesson.rows())) }
            @if let Some(rule) = lesson.rule() { p { strong { (rule) } } }
            p { (lesson.example()) }
            p .warning { (lesson.cost_of_ignoring()) }
            .actions {
                a .button.primary href=(to(LearnRoute::Practice(Topic::Lesson(lesson, 1)))) { "Try some positions" }
                @match lesson.next() {
                    Some(next) => a .button href=(to(LearnRoute::Lesson(next))) { "Next lesson" },
                    None if lesson.game() == GameName::Table => a .button href=(links.to(Route::OfferTable(None, None))) { "Play a game" },
                    None => (solitaire_button(links, "Play a game", "button", false)),
                }
            }
            p .links { a href=(to(LearnRoute::Lessons)) { "All lessons, and the whole card" } }
        }
    };
    Page::new(&lesson.heading(), content)
}

pub(super) fn whole_card(game: GameName) -> Markup {
    match game {
        GameName::Solitaire => {
            html! { ol .steps { @for step in card::steps() { li { (step) } } } (worths(&card::rows())) }
        }
        GameName::Table => html! { ul .steps { @for rule in lessons::table::card() { li { (rule) } } } },
    }
}

fn worths(rows: &[Row]) -> Markup {
    html! {
        .worths {
            @for row in rows {
                h3 { (row.hands) }
                dl { @for (case, worth) in &row.worths { div { dt { (case) } dd { (worth) } } } }
            }
        }
    }
}
