//! Small pieces of HTML that several pages use.

use maud::{Markup, Render, html};

use crate::cards::DealNumber;
use crate::learning::review::ReviewProgress;
use crate::site::links::{Links, PracticeState, Route};

/// A function that takes a CSS class and some fields, and wraps the fields in a form that posts a move.
///
/// With it, the same board can post to a saved game or to a practice position.
pub type MoveForm<'a> = &'a dyn Fn(&str, Markup) -> Markup;

/// Which deal a new game of solitaire gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DealChoice {
    /// The daily deal of the moment at which the button is pressed.
    Daily,
    Random,
    Number(DealNumber),
}

/// A large number with a small label under it.
pub fn statistic(value: impl Render, label: &str) -> Markup {
    html! { .figure { strong { (value) } " " span { (label) } } }
}

/// A button with the CSS class `class` that starts a game of solitaire at once.
pub fn start_solitaire_button(links: &Links, label: &str, class: &str, deal: DealChoice) -> Markup {
    let (field_name, number) = match deal {
        DealChoice::Daily => (Some("daily"), None),
        DealChoice::Random => (None, None),
        DealChoice::Number(number) => (Some("deal"), Some(number)),
    };
    html! {
        form .inline method="post" action=(links.to(Route::StartGame)) {
            button class=(class) name=[field_name] value=[number] { (label) }
        }
    }
}

/// The button that shares a result or replies to a friend, and a dialog for when one tap on it cannot do that.
///
/// The dialog starts with `text`. The script replaces that with the fuller text from `address` once it is ready.
pub fn share_button(label: &str, class: &str, address: &str, text: &str) -> Markup {
    html! {
        button #share class=(class) { span { (label) } }
        dialog #share-sheet .panel aria-labelledby="share-title" {
            h2 #share-title { "Your result" }
            p #shared data-load=(address) data-failing=(text) { (text) }
            form .actions method="dialog" {
                button .button autofocus { "Close" }
                button #share-now .button.primary type="button" { "Share" }
            }
        }
    }
}

/// Wraps `fields` in a form that posts a move to an exercise or a rerun.
pub fn practice_form(links: &Links, state: PracticeState, class: &str, fields: Markup) -> Markup {
    html! {
        form class=(class) method="post" action=(links.to(Route::PracticeMove(state))) data-swap { (fields) }
    }
}

/// A panel with a progress bar. The script asks for the page again until the panel is gone.
///
/// A browser without JavaScript gets a link to `refresh_address` instead.
pub fn progress_panel(heading: &str, bar_label: &str, progress: ReviewProgress, refresh_address: &str) -> Markup {
    html! {
        section .panel.narrow data-poll {
            h2 { (heading) }
            progress value=(progress.done) max=(progress.total.max(1)) aria-label=(bar_label) {}
            noscript { a href=(refresh_address) { "Refresh" } }
        }
    }
}

/// A button with the shortcut `?` that submits the form around it, to ask for a hint or an answer.
pub fn hint_button(label: &str) -> Markup {
    html! { button #hint .button aria-keyshortcuts="?" { (label) (shortcut_label("?")) } }
}

/// The small label on a button that shows its keyboard shortcut.
///
/// Screen readers skip the label, because the button's `aria-keyshortcuts` tells them the key.
pub fn shortcut_label(key: &str) -> Markup {
    html! { kbd aria-hidden="true" data-label=(key) {} }
}

/// A dialog that asks before a step that cannot be undone. The cancel button has the focus at first.
pub fn confirm_dialog(id: &str, question: &str, explanation: &str, cancel_label: &str, confirm_form: Markup) -> Markup {
    html! {
        dialog .panel id=(id) aria-labelledby={ (id) "-title" } {
            h2 id={ (id) "-title" } { (question) }
            p { (explanation) }
            .actions {
                form method="dialog" { button .button autofocus { (cancel_label) } }
                (confirm_form)
            }
        }
    }
}

/// The button that says yes in a [`confirm_dialog`]. It posts `move_word` as the move, if one is given.
pub fn confirm_button(label: &str, move_word: Option<&str>) -> Markup {
    let field_name = move_word.is_some().then_some("move");
    html! {
        button .button.primary name=[field_name] value=[move_word] aria-keyshortcuts="Y" {
            (label) (shortcut_label("Y"))
        }
    }
}
