//! The pages of exercises, for both games.

use maud::{Markup, html};

use super::layout::Page;
use super::position::{PositionView, coach_message, coach_message_with_legend};
use super::table::exercise::TableExerciseView;
use super::widgets::{self, practice_form, shortcut_label};
use super::{cards, rules};
use crate::learning::lessons::POSITIONS_PER_RULE;
use crate::learning::practice::table::prompt;
use crate::learning::practice::{Attempt, Exercise, PracticePosition, Question, Topic};
use crate::learning::review::ReviewProgress;
use crate::learning::rules::Rule;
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
        let message = coach_message([prompt, topic.remark(exercise.source)]);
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

    let message = coach_message_with_legend(sentences, spot);
    let content = PositionView { advice: Some(question.advice()), ..view }.render(next_button(links, topic), message);
    exercise_page(links, topic, question.invites(exercise.pattern).then(|| exercise.pattern.rule()), content)
}

/// The page of a table exercise: the question, or the coach's response to the person's `attempt`.
pub fn table_page(links: &Links, topic: Topic, exercise: Exercise<table::Position>, attempt: Attempt<Move>) -> Page {
    let position = exercise.position;
    let state = PracticeState::TableExercise(topic, exercise, attempt);
    let form = |class: &str, fields| practice_form(links, state, class, fields);
    let question = (attempt != Attempt::Unanswered).then(|| position.question(topic));
    let (sentences, is_solved) = match (attempt, &question) {
        (Attempt::Answered(answer), Some(question)) => (question.response(answer), question.is_right(answer)),
        (Attempt::Revealed(answer), Some(question)) => (question.opinion(answer), true),
        _ => ([prompt(&position).into(), topic.remark(exercise.source)], false),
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
    let is_about_rule = is_solved && question.is_some_and(|question| question.invites(exercise.pattern));
    let related_rule = is_about_rule.then(|| exercise.pattern.rule());
    exercise_page(links, topic, related_rule, view.render())
}

/// The button that leads to the next exercise. After the last exercise on a rule, it leads to the next rule.
fn next_button(links: &Links, topic: Topic) -> Markup {
    let next = match (topic.for_next_exercise(), topic) {
        (Some(next_topic), _) => LearnRoute::NextExercise(next_topic),
        (None, Topic::Lesson(rule, _)) => rule.next().map_or(LearnRoute::Lessons, LearnRoute::Rule),
        (None, _) => LearnRoute::Lessons,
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
/// `related_rule` solves the exercise. It is `None` until the exercise is solved, as it would be a clue.
fn exercise_page(links: &Links, topic: Topic, related_rule: Option<Rule>, content: Markup) -> Page {
    let (title, subtitle) = match topic {
        Topic::Game(_) => ("Practice".into(), "Not ranked".into()),
        Topic::Pattern(pattern) => ("Practice".into(), capitalized(pattern.description())),
        Topic::Lesson(rule, nth) => (capitalized(rule), format!("Position {nth} of {POSITIONS_PER_RULE}")),
    };
    let (lesson_route, lesson_label) = match (topic, related_rule) {
        (Topic::Lesson(rule, _), _) | (_, Some(rule)) => (LearnRoute::Rule(rule), "The lesson"),
        _ => (LearnRoute::Lessons, "Lessons"),
    };
    let top_bar = html! {
        .heading { h1 { (title) } p { (subtitle) } }
        a href=(links.to(Route::Learn(lesson_route))) { (lesson_label) }
        (rules::open_dialog_button())
    };
    Page::full_screen(&title, top_bar, html! { (content) (rules::dialog(topic.game(), None)) })
}
