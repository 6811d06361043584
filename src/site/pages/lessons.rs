//! The lessons, and the card that they teach.

use maud::{Markup, html};

use super::Page;
use super::parts::solitaire_button;
use crate::play::advice::solitaire::Pattern;
use crate::play::lessons::card::{self, Row};
use crate::play::lessons::{self, Lesson};
use crate::play::practice::Topic;
use crate::play::wording::capitalized;
use crate::site::links::{LearnRoute, Links, Route};

pub fn contents(links: &Links) -> Page {
    let to = |route| links.to(Route::Learn(route));
    let content = html! {
        header .title { h1 { "Learn solitaire" } }
        .split {
            section .panel {
                h2 { "Lessons" }
                p { (lessons::promise()) }
                .actions { a .button.primary href=(to(LearnRoute::Lesson(Lesson::FIRST))) { "Start the first lesson" } }
                ol .choices { @for lesson in Lesson::all() { li { a href=(to(LearnRoute::Lesson(lesson))) { (lesson.title()) } } } }
            }
            section .panel {
                h2 { "Practice" }
                p { "Your own past mistakes come first, then new positions. One that you miss comes back until you know it." }
                .actions { a .button.primary href=(to(LearnRoute::Practice(Topic::Anything))) { "Practise" } }
                h3 { "Or work on one mistake" }
                ul .choices {
                    @for pattern in Pattern::ALL {
                        li { a href=(to(LearnRoute::Practice(Topic::Pattern(pattern)))) { (capitalized(pattern.description())) } }
                    }
                }
            }
        }
        section .panel { h2 { "The card" } (whole_card()) }
    };
    Page::new("Learn", content)
}

pub fn lesson(links: &Links, lesson: Lesson) -> Page {
    let to = |route| links.to(Route::Learn(route));
    let content = html! {
        section .panel.lesson {
            h1 { (lesson.heading()) }
            p { (lesson.idea()) }
            @if !lesson.rows().is_empty() { h2 { "What a hand is worth, by its total with aces as 1" } (worths(&lesson.rows())) }
            p { (lesson.example()) }
            p .warning { (lesson.cost_of_ignoring()) }
            .actions {
                a .button.primary href=(to(LearnRoute::Practice(Topic::Lesson(lesson, 1)))) { "Try some positions" }
                @match lesson.next() {
                    Some(next) => a .button href=(to(LearnRoute::Lesson(next))) { "Next lesson" },
                    None => (solitaire_button(links, "Play a game", "button", false)),
                }
            }
            p .links { a href=(to(LearnRoute::Lessons)) { "All lessons, and the whole card" } }
        }
    };
    Page::new(&lesson.heading(), content)
}

pub(super) fn whole_card() -> Markup {
    html! { ol .steps { @for step in card::steps() { li { (step) } } } (worths(&card::rows())) }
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
