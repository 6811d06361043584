//! An exercise.

use maud::{Markup, html};

use super::parts::{key, sandbox_form};
use super::placing::{self, Placing};
use super::{Page, cards, rules};
use crate::play::GameName;
use crate::play::advice::solitaire::Advice;
use crate::play::lessons::{Lesson, card};
use crate::play::practice::{self, Exercise, Topic};
use crate::play::review::Progress;
use crate::play::wording::capitalized;
use crate::site::links::{Attempt, LearnRoute, Links, Route, Sandbox};

pub fn waiting(links: &Links, topic: Topic, Progress { done, all }: Progress) -> Page {
    let content = html! {
        section .panel.narrow data-poll {
            h2 { "The coach is looking for your mistakes" }
            progress value=(done) max=(all) aria-label="Games reviewed" {}
            noscript { a href=(links.to(Route::Learn(LearnRoute::Practice(topic)))) { "Refresh" } }
        }
    };
    screen(links, topic, None, content)
}

pub fn page(links: &Links, topic: Topic, exercise: Exercise, attempt: Attempt) -> Page {
    let (position, here) = (&exercise.position, Sandbox::Exercise(topic, exercise, attempt));
    let form = |class: &str, fields| sandbox_form(links, here, class, fields);
    let show_me = form("bare", html! { button #hint .button aria-keyshortcuts="?" { "Show" (key("?")) } });
    let (Attempt::Answered(spot) | Attempt::Shown(spot)) = attempt else {
        let question = format!("Where does the {} go?", cards::name(position.card()));
        let felt =
            Placing::plain(position, &form).felt(show_me, placing::advice([question, exercise.source.in_words()]));
        return screen(links, topic, None, felt);
    };
    let (advice, placing) =
        (Advice::of(*position), Placing { discussed: Some(spot), ..Placing::plain(position, &form) });
    let words = if attempt == Attempt::Shown(spot) { advice.opinion(spot) } else { practice::response(&advice, spot) };
    if attempt == Attempt::Answered(spot) && !advice.grade(spot).is_good() {
        return screen(links, topic, None, placing.felt(show_me, placing::advice(words)));
    }
    let next = links.to(Route::Learn(LearnRoute::Practice(topic)));
    let next = html! { a #onward .button.primary href=(next) data-swap aria-keyshortcuts="N" { "Next" (key("N")) } };
    let felt = match topic {
        // Worths and forecasts side by side would be taken for one another.
        Topic::Lesson(_) => {
            let [verdict, reason] = words;
            placing.felt(
                next,
                placing::advice([verdict, if advice.grade(spot).is_good() { card::sum(position) } else { reason }]),
            )
        }
        _ => Placing { advice: Some(&advice), ..placing }.felt(next, placing::advice_with_forecast(words, spot)),
    };
    screen(links, topic, Some(Lesson::on(exercise.pattern)), felt)
}

/// `solved` is the lesson that teaches the exercise's idea, once that can be told.
fn screen(links: &Links, topic: Topic, solved: Option<Lesson>, content: Markup) -> Page {
    let link = |route, label: &str| html! { a href=(links.to(Route::Learn(route))) { (label) } };
    let to_lesson = |lesson| link(LearnRoute::Lesson(lesson), &format!("Lesson {lesson}"));
    let (title, about, onward) = match topic {
        Topic::Anything => ("Practice".into(), "Not ranked".into(), solved.map(to_lesson)),
        Topic::Pattern(pattern) => ("Practice".into(), capitalized(pattern.description()), solved.map(to_lesson)),
        Topic::Lesson(lesson) => {
            let next = lesson.next().map(|next| link(LearnRoute::Lesson(next), "Next lesson"));
            (format!("Lesson {lesson}"), lesson.title().into(), solved.and(next))
        }
    };
    let bar = html! {
        .heading { h1 { (title) } p { (about) } }
        (onward.unwrap_or_else(|| link(LearnRoute::Lessons, "Lessons")))
        (rules::button())
    };
    Page::screen(&title, bar, html! { (content) (rules::sheet(GameName::Solitaire)) })
}
