//! The pages of exercises, for both games.

use maud::{Markup, html};

use super::layout::Page;
use super::position::{PositionView, coach_message, coach_message_with_legend};
use super::table::exercise::TableExerciseView;
use super::widgets::{self, practice_form, shortcut_label};
use super::{cards, rules};
use crate::learning::lessons::Lesson;
use crate::learning::practice::table::prompt;
use crate::learning::practice::{Attempt, Exercise, ExerciseSource, PracticePosition, Question, Topic};
use crate::learning::review::ReviewProgress;
use crate::site::links::{LearnRoute, Links, PracticeState, Route};
use crate::solitaire::{Position, Spot};
use crate::table::{self, Move};
use crate::wording::capitalized;

/// The page with a progress bar that shows while the latest games are searched for mistakes to practise.
pub fn waiting_page(links: &Links, topic: Topic, progress: ReviewProgress) -> Page {
    let address = links.to(Route::Learn(LearnRoute::NextExercise(topic)));
    let panel = widgets::progress_panel("The coach is looking for your mistakes", "Games reviewed", progress, &address);
    exercise_page(links, topic, None, panel)
}

/// The page of a solitaire exercise: the question, or the coach's response to the person's `attempt`.
pub fn solitaire_page(links: &Links, topic: Topic, exercise: Exercise<Position>, attempt: Attempt<Spot>) -> Page {
    let position = &exercise.position;
    let state = PracticeState::SolitaireExercise(topic, exercise, attempt);
    let form = |class: &str, fields| practice_form(links, state, class, fields);
    let show_answer_button = form("bare", widgets::hint_button("Show"));

    let (Attempt::Answered(spot) | Attempt::Revealed(spot)) = attempt else {
        let prompt = format!("Where does the {} go?", cards::full_name(position.card()));
        let message = coach_message([prompt, introduction(topic, exercise.source)]);
        let content = PositionView::new(position, &form).render(show_answer_button, message);
        return exercise_page(links, topic, None, content);
    };

    let question = position.question(topic);
    let view = PositionView { discussed_spot: Some(spot), ..PositionView::new(position, &form) };
    let was_shown = attempt == Attempt::Revealed(spot);
    let sentences = if was_shown { question.opinion(spot) } else { question.response(spot) };
    if !was_shown && !question.is_right(spot) {
        return exercise_page(links, topic, None, view.render(show_answer_button, coach_message(sentences)));
    }

    let advice = question.advice();
    let message = if advice.is_some() { coach_message_with_legend(sentences, spot) } else { coach_message(sentences) };
    let content = PositionView { advice, ..view }.render(next_button(links, topic), message);
    exercise_page(links, topic, Some(Lesson::for_pattern(exercise.pattern)), content)
}

/// The page of a table exercise: the question, or the coach's response to the person's `attempt`.
pub fn table_page(links: &Links, topic: Topic, exercise: Exercise<table::Position>, attempt: Attempt<Move>) -> Page {
    let position = exercise.position;
    let state = PracticeState::TableExercise(topic, exercise, attempt);
    let form = |class: &str, fields| practice_form(links, state, class, fields);
    let (sentences, is_solved) = match attempt {
        Attempt::Unanswered => ([prompt(&position).into(), introduction(topic, exercise.source)], false),
        Attempt::Answered(answer) => {
            let question = position.question(topic);
            (question.response(answer), question.is_right(answer))
        }
        Attempt::Revealed(answer) => (position.question(topic).opinion(answer), true),
    };
    let bet_in_field = match attempt {
        Attempt::Answered(Move::Bet(bet)) | Attempt::Revealed(Move::Bet(bet)) => Some(bet),
        _ => None,
    };
    let view = TableExerciseView {
        position: &position,
        form: &form,
        bet_in_field,
        extra_button: if is_solved { next_button(links, topic) } else { form("bare", widgets::hint_button("Show")) },
        message: coach_message(sentences),
        is_solved,
    };
    let related_lesson = is_solved.then(|| Lesson::for_pattern(exercise.pattern));
    exercise_page(links, topic, related_lesson, view.render())
}

/// The sentence under a new question. It says where the exercise comes from, or in a lesson where to find the strategy.
fn introduction(topic: Topic, source: ExerciseSource) -> String {
    match topic {
        Topic::Lesson(..) => "The strategy card is under Rules.".into(),
        _ => source.describe(topic.game()),
    }
}

/// The button that leads to the next exercise. After a lesson's last exercise, it leads to the next lesson.
fn next_button(links: &Links, topic: Topic) -> Markup {
    let next = match topic {
        Topic::Lesson(lesson, Lesson::POSITIONS) => lesson.next().map_or(LearnRoute::Lessons, LearnRoute::Lesson),
        Topic::Lesson(lesson, nth) => LearnRoute::NextExercise(Topic::Lesson(lesson, nth + 1)),
        _ => LearnRoute::NextExercise(topic),
    };
    let is_exercise = matches!(next, LearnRoute::NextExercise(_));
    html! {
        a #onward .button.primary href=(links.to(Route::Learn(next))) data-swap[is_exercise] aria-keyshortcuts="N" {
            "Next" (shortcut_label("N"))
        }
    }
}

/// Wraps an exercise's `content` in a full-screen page, with a title, a link to the lessons and the rules dialog.
///
/// `related_lesson` teaches the exercise's idea. It is `None` until the exercise is solved, as it would be a clue.
fn exercise_page(links: &Links, topic: Topic, related_lesson: Option<Lesson>, content: Markup) -> Page {
    let (title, subtitle) = match topic {
        Topic::Game(_) => ("Practice".into(), "Not ranked".into()),
        Topic::Pattern(pattern) => ("Practice".into(), capitalized(pattern.description())),
        Topic::Lesson(lesson, nth) => (format!("Lesson {lesson}"), format!("Position {nth} of {}", Lesson::POSITIONS)),
    };
    let (lesson_route, lesson_label) = match (topic, related_lesson) {
        (Topic::Lesson(lesson, _), _) | (_, Some(lesson)) => (LearnRoute::Lesson(lesson), "The lesson"),
        _ => (LearnRoute::Lessons, "Lessons"),
    };
    let top_bar = html! {
        .heading { h1 { (title) } p { (subtitle) } }
        a href=(links.to(Route::Learn(lesson_route))) { (lesson_label) }
        (rules::open_dialog_button())
    };
    Page::full_screen(&title, top_bar, html! { (content) (rules::dialog(topic.game())) })
}
