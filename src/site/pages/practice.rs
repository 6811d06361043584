//! An exercise.

use maud::{Markup, html};

use super::parts::{self, key, sandbox_form};
use super::placing::{self, Placing};
use super::{Page, cards, rules};
use crate::play::GameName;
use crate::play::advice::solitaire::Advice;
use crate::play::lessons::{Lesson, card};
use crate::play::practice::{self, Exercise, Topic};
use crate::play::review::Progress;
use crate::play::wording::capitalized;
use crate::site::links::{Attempt, LearnRoute, Links, Route, Sandbox};

pub fn waiting(links: &Links, topic: Topic, progress: Progress) -> Page {
    let address = links.to(Route::Learn(LearnRoute::Practice(topic)));
    screen(
        links,
        topic,
        None,
        parts::waiting("The coach is looking for your mistakes", "Games reviewed", progress, &address),
    )
}

pub fn page(links: &Links, topic: Topic, exercise: Exercise, attempt: Attempt) -> Page {
    let (position, here) = (&exercise.position, Sandbox::Exercise(topic, exercise, attempt));
    let form = |class: &str, fields| sandbox_form(links, here, class, fields);
    let show_me = form("bare", parts::hint_button("Show"));
    let (Attempt::Answered(spot) | Attempt::Shown(spot)) = attempt else {
        let about =
            if let Topic::Lesson(..) = topic { "The card is under Rules.".into() } else { exercise.source.in_words() };
        let question = format!("Where does the {} go?", cards::name(position.card()));
        let felt = Placing::plain(position, &form).felt(show_me, placing::advice([question, about]));
        return screen(links, topic, None, felt);
    };
    let (advice, placing) =
        (Advice::of(*position), Placing { discussed: Some(spot), ..Placing::plain(position, &form) });
    if attempt == Attempt::Answered(spot) && !advice.grade(spot).is_good() {
        return screen(
            links,
            topic,
            None,
            placing.felt(show_me, placing::advice(practice::response(topic, &advice, spot))),
        );
    }
    let words = match (attempt, topic) {
        (Attempt::Shown(_), Topic::Lesson(..)) => card::opinion(position, spot),
        (Attempt::Shown(_), _) => advice.opinion(spot),
        _ => practice::response(topic, &advice, spot),
    };
    let felt = match topic {
        // Worths and forecasts side by side would be taken for one another.
        Topic::Lesson(..) => placing.felt(onward(links, topic), placing::advice(words)),
        _ => Placing { advice: Some(&advice), ..placing }
            .felt(onward(links, topic), placing::advice_with_forecast(words, spot)),
    };
    screen(links, topic, Some(Lesson::on(exercise.pattern)), felt)
}

/// Leads to the next position, or after a lesson's last to the next lesson.
fn onward(links: &Links, topic: Topic) -> Markup {
    let next = match topic {
        Topic::Lesson(lesson, Lesson::POSITIONS) => lesson.next().map_or(LearnRoute::Lessons, LearnRoute::Lesson),
        Topic::Lesson(lesson, nth) => LearnRoute::Practice(Topic::Lesson(lesson, nth + 1)),
        _ => LearnRoute::Practice(topic),
    };
    let is_position = matches!(next, LearnRoute::Practice(_));
    html! { a #onward .button.primary href=(links.to(Route::Learn(next))) data-swap[is_position] aria-keyshortcuts="N" { "Next" (key("N")) } }
}

/// `solved` is the lesson that teaches the exercise's idea, once that can be told.
fn screen(links: &Links, topic: Topic, solved: Option<Lesson>, content: Markup) -> Page {
    let (title, about, lesson) = match topic {
        Topic::Anything => ("Practice".into(), "Not ranked".into(), solved),
        Topic::Pattern(pattern) => ("Practice".into(), capitalized(pattern.description()), solved),
        Topic::Lesson(lesson, nth) => {
            (format!("Lesson {lesson}"), format!("Position {nth} of {}", Lesson::POSITIONS), Some(lesson))
        }
    };
    let bar = html! {
        .heading { h1 { (title) } p { (about) } }
        a href=(links.to(Route::Learn(lesson.map_or(LearnRoute::Lessons, LearnRoute::Lesson)))) { @if lesson.is_some() { "The lesson" } @else { "Lessons" } }
        (rules::button())
    };
    Page::screen(&title, bar, html! { (content) (rules::sheet(GameName::Solitaire)) })
}
