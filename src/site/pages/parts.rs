//! Small things that several pages show.

use maud::{Markup, Render, html};

use crate::learning::review::Progress;
use crate::site::links::{Links, Route, Sandbox};

/// A large figure over its label.
pub fn figure(value: impl Render, label: &str) -> Markup {
    html! { .figure { strong { (value) } " " span { (label) } } }
}

/// A button that starts solitaire, on today's deal or a fresh one.
pub fn solitaire_button(links: &Links, label: &str, class: &str, daily: bool) -> Markup {
    html! {
        form .inline method="post" action=(links.to(Route::Start)) {
            button class=(class) name=[daily.then_some("daily")] { (label) }
        }
    }
}

/// A form that acts on a board that is no game's.
pub fn sandbox_form(links: &Links, sandbox: Sandbox, class: &str, fields: Markup) -> Markup {
    html! { form class=(class) method="post" action=(links.to(Route::SandboxMove(sandbox))) data-swap { (fields) } }
}

/// The script asks for the page again until this has gone. `address` does that without a script.
pub fn waiting(heading: &str, what: &str, Progress { done, all }: Progress, address: &str) -> Markup {
    html! {
        section .panel.narrow data-poll {
            h2 { (heading) }
            progress value=(done) max=(all.max(1)) aria-label=(what) {}
            noscript { a href=(address) { "Refresh" } }
        }
    }
}

/// It sends the form that it is in.
pub fn hint_button(label: &str) -> Markup {
    html! { button #hint .button aria-keyshortcuts="?" { (label) (key("?")) } }
}

/// The key that works a control. The control's `aria-keyshortcuts` says the same.
pub fn key(name: &str) -> Markup {
    html! { kbd aria-hidden="true" data-label=(name) {} }
}

/// A question before a step that cannot be taken back. The focus starts on staying as one is.
pub fn confirmation(id: &str, question: &str, why: &str, stay: &str, go_ahead: Markup) -> Markup {
    html! {
        dialog .panel id=(id) aria-labelledby={ (id) "-title" } {
            h2 id={ (id) "-title" } { (question) }
            p { (why) }
            .actions {
                form method="dialog" { button .button autofocus { (stay) } }
                (go_ahead)
            }
        }
    }
}

/// The button that says yes to a [`confirmation`], with the move that it makes, if any.
pub fn yes_button(label: &str, choice: Option<&str>) -> Markup {
    html! { button .button.primary name=[choice.map(|_| "move")] value=[choice] aria-keyshortcuts="Y" { (label) (key("Y")) } }
}
