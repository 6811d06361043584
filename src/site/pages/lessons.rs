//! The list of lessons, and the page on which a lesson teaches one rule.

use maud::{Markup, html};

use super::layout::Page;
use super::{board, cards, strategy, table};
use crate::learning::lessons::{self, Example, Lesson, POSITIONS_PER_RULE};
use crate::learning::practice::Topic;
use crate::learning::progress;
use crate::learning::rules::Rule;
use crate::site::links::{LearnRoute, Links, Route};
use crate::wording::{GameName, capitalized, count};

/// The page that lists the lessons and the summary of both games. `done` has the rules that the person has completed.
pub fn list_page(links: &Links, done: &[Rule]) -> Page {
    let content = html! {
        header .title { h1 { "Learn" } p .links { a href="#table" { "Skip to the table's lessons" } } }
        @for game in GameName::ALL {
            .split id=(game) {
                (lessons_panel(links, game, done))
                section .panel { h2 { "Summary of the " (game) " lessons" } (strategy::summary(game)) }
            }
        }
    };
    Page::new("Learn", content)
}

/// The panel with the links to the lessons of one game, and to its practice.
fn lessons_panel(links: &Links, game: GameName, done: &[Rule]) -> Markup {
    let address = |route| links.to(Route::Learn(route));
    let next_rule = progress::next_rule(game, done);
    let verb = if done.iter().any(|rule| rule.game() == game) { "Go on with" } else { "Start" };
    html! {
        section .panel {
            h2 { (capitalized(game)) " lessons" }
            p { (lessons::introduction(game)) }
            @if let Some(rule) = next_rule {
                .actions {
                    a .button.primary href=(address(LearnRoute::Rule(rule))) { (verb) " lesson " (Lesson::for_rule(rule)) }
                }
            }
            ol .choices start=(Lesson::first(game)) {
                @for lesson in Lesson::of_game(game) {
                    li {
                        a href=(address(LearnRoute::Rule(lesson.rules()[0]))) { (lesson.title()) (progress::mark(lesson, done)) }
                    }
                }
            }
            h3 { "Practice" }
            p { "Your own past mistakes come first, then new positions. One that you miss comes back until you know it." }
            .actions {
                a .button.primary[next_rule.is_none()] href=(address(LearnRoute::NextExercise(Topic::Game(game)))) {
                    "Practise " (game)
                }
            }
        }
    }
}

/// The page that teaches `rule`: its sentence, its example, why it works, what it is worth, and a link to its exercises.
/// The first rule of a lesson also has the lesson's introduction.
pub fn rule_page(links: &Links, rule: Rule) -> Page {
    let address = |route| links.to(Route::Learn(route));
    let lesson = Lesson::for_rule(rule);
    let explanation = lessons::explain(rule);
    let result = lesson.result_so_far().filter(|_| lesson.rules().last() == Some(&rule));
    let content = html! {
        section .panel.lesson {
            h1 { (lesson.heading()) }
            @if lesson.rules().first() == Some(&rule) { p { (lesson.introduction()) } }
            h2 { (rule.heading()) }
            figure { (example_picture(&explanation.example)) figcaption { (explanation.example.caption()) } }
            p { (explanation.why) }
            p .warning { (explanation.worth) @if let Some(result) = result { " " (result) } }
            .actions {
                a .button.primary href=(address(LearnRoute::NextExercise(Topic::Lesson(rule, 1)))) {
                    "Try " (count(POSITIONS_PER_RULE as u64, "position"))
                }
                @if let Some(next) = rule.next() { a .button href=(address(LearnRoute::Rule(next))) { "Next rule" } }
            }
            p .links { a href=(address(LearnRoute::Lessons)) { "All lessons, and their summary" } }
        }
    };
    Page::new(&lesson.heading(), content)
}

/// Draws the position of an example. On a solitaire board the tempting spot and the right one are marked.
fn example_picture(example: &Example) -> Markup {
    match *example {
        Example::Solitaire { position, tempting, right } => html! {
            .felt.example {
                (board::marked_board(position.board(), None, (tempting, "tempting"), (right, "right")))
                .in-hand { h2 { "To play" } (cards::face(position.card())) }
            }
        },
        Example::Table { position, .. } => html! {
            .felt.example-table {
                p { "Beside low-risk bots" }
                section .seat { (table::exercise::own_hand_and_bet(&position)) (table::exercise::net_wins_list(&position)) }
                (cards::unseen_cards_panel(position.unseen()))
            }
        },
    }
}
