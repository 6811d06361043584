//! An exercise.

use maud::{Markup, html};

use super::parts::{self, key, sandbox_form};
use super::placing::{self, Placing};
use super::table::question::{self, Asking};
use super::{Page, cards, rules};
use crate::learning::lessons::Lesson;
use crate::learning::practice::table::prompt;
use crate::learning::practice::{Attempt, Exercise, Puzzle, Question, Source, Topic};
use crate::learning::review::Progress;
use crate::site::links::{LearnRoute, Links, Route, Sandbox};
use crate::solitaire::{Position, Spot};
use crate::table::{self, Move};
use crate::wording::capitalized;

pub fn waiting(links: &Links, topic: Topic, progress: Progress) -> Page {
    let address = links.to(Route::Learn(LearnRoute::Practice(topic)));
    screen(
        links,
        topic,
        None,
        parts::waiting("The coach is looking for your mistakes", "Games reviewed", progress, &address),
    )
}

pub fn page(links: &Links, topic: Topic, exercise: Exercise<Position>, attempt: Attempt<Spot>) -> Page {
    let (position, here) = (&exercise.position, Sandbox::Exercise(topic, exercise, attempt));
    let form = |class: &str, fields| sandbox_form(links, here, class, fields);
    let show_me = form("bare", parts::hint_button("Show"));
    let (Attempt::Answered(spot) | Attempt::Shown(spot)) = attempt else {
        let question = format!("Where does the {} go?", cards::name(position.card()));
        let felt =
            Placing::plain(position, &form).felt(show_me, placing::advice([question, about(topic, exercise.source)]));
        return screen(links, topic, None, felt);
    };
    let (question, placing) =
        (position.question(topic), Placing { discussed: Some(spot), ..Placing::plain(position, &form) });
    let words = if attempt == Attempt::Shown(spot) { question.opinion(spot) } else { question.response(spot) };
    if attempt == Attempt::Answered(spot) && !question.is_right(spot) {
        return screen(links, topic, None, placing.felt(show_me, placing::advice(words)));
    }
    let felt = match question.advice() {
        None => placing.felt(onward(links, topic), placing::advice(words)),
        advice => Placing { advice, ..placing }.felt(onward(links, topic), placing::advice_with_forecast(words, spot)),
    };
    screen(links, topic, Some(Lesson::on(exercise.pattern)), felt)
}

pub fn table_page(links: &Links, topic: Topic, exercise: Exercise<table::Position>, attempt: Attempt<Move>) -> Page {
    let (position, here) = (exercise.position, Sandbox::TableExercise(topic, exercise, attempt));
    let form = |class: &str, fields| sandbox_form(links, here, class, fields);
    let (words, is_solved, answer) = match attempt {
        Attempt::Fresh => ([prompt(&position).into(), about(topic, exercise.source)], false, None),
        Attempt::Answered(answer) => {
            let question = position.question(topic);
            (question.response(answer), question.is_right(answer), Some(answer))
        }
        Attempt::Shown(answer) => (position.question(topic).opinion(answer), true, Some(answer)),
    };
    let asking = Asking {
        form: &form,
        offered: if let Some(Move::Bet(bet)) = answer { Some(bet) } else { None },
        aside: if is_solved { onward(links, topic) } else { form("bare", parts::hint_button("Show")) },
        message: placing::advice(words),
        is_solved,
    };
    screen(links, topic, is_solved.then(|| Lesson::on(exercise.pattern)), question::felt(&position, asking))
}

fn about(topic: Topic, source: Source) -> String {
    if let Topic::Lesson(..) = topic {
        "The strategy card is under Rules.".into()
    } else {
        source.in_words(topic.game())
    }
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
        Topic::Game(_) => ("Practice".into(), "Not ranked".into(), solved),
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
    Page::screen(&title, bar, html! { (content) (rules::sheet(topic.game())) })
}
