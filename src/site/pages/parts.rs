//! Small things that several pages show.

use maud::{Markup, Render, html};

use crate::site::links::{Links, Route};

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
