//! What every page has around it.

use maud::{DOCTYPE, Markup, html};

use super::cards;
use crate::site::Hosting;
use crate::site::assets::{Asset, ICON, MODULES, SCRIPT, STYLES};
use crate::site::links::{LearnRoute, Links, Listing, Route};

pub struct Page {
    title: String,
    notice: Option<String>,
    /// What a game puts in the bar at the top, beside the site's links.
    bar: Option<Markup>,
    content: Markup,
}

impl Page {
    pub(super) fn new(title: &str, content: Markup) -> Self {
        Self { title: title.into(), notice: None, bar: None, content }
    }

    /// A page that fills the window, and does not scroll if it can help it.
    pub(super) fn screen(title: &str, bar: Markup, content: Markup) -> Self {
        Self { bar: Some(bar), ..Self::new(title, content) }
    }

    pub fn with_notice(self, notice: impl ToString) -> Self {
        Self { notice: Some(notice.to_string()), ..self }
    }
}

/// `saving` is what is wrong with saving games, if anything is.
pub fn frame(links: &Links, page: Page, saving: Option<String>) -> Markup {
    if links.hosting != Hosting::Program {
        // The shell has the rest, and a phone would only have to parse it again after each move.
        return html! { (DOCTYPE) (title(&page)) (body(links, page, saving)) };
    }
    let asset = |asset| links.to(Route::Asset(asset));
    document(links, page, saving, html! { (shared_files(asset)) script type="module" src=(asset(SCRIPT)) {} })
}

pub(super) fn document(links: &Links, page: Page, saving: Option<String>, head: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                (title(&page))
                (head)
                link rel="icon" href=(links.to(Route::Asset(ICON)));
            }
            body { (cards::sprites()) (body(links, page, saving)) }
        }
    }
}

/// The styles and scripts that both hostings have.
pub(super) fn shared_files(address: impl Fn(Asset) -> String) -> Markup {
    html! {
        @for &sheet in STYLES { link rel="stylesheet" href=(address(sheet)); }
        @for &module in MODULES { link rel="modulepreload" href=(address(module)); }
    }
}

fn title(page: &Page) -> Markup {
    html! { title { (page.title) " · Blackjack" } }
}

fn body(links: &Links, page: Page, saving: Option<String>) -> Markup {
    html! {
        // These outlast a swap of the page, so that a screen reader hears them change.
        p #saving role="alert" data-address=(links.to(Route::Saving)) { (saving.unwrap_or_default()) }
        p #notice role="alert" { (page.notice.unwrap_or_default()) }
        p #announcer .visually-hidden role="status" {}
        #page .screen[page.bar.is_some()] {
            header .bar {
                a .brand href=(links.to(Route::Home)) {
                    img src=(links.to(Route::Asset(ICON))) alt="" width="26" height="26";
                    span .visually-hidden[page.bar.is_some()] { "Blackjack" }
                }
                (page.bar.unwrap_or_default())
                nav aria-label="Site" {
                    a href=(links.to(Route::OfferSolitaire(None))) { "Solitaire" }
                    a href=(links.to(Route::OfferTable(None, None))) { "Table" }
                    a href=(links.to(Route::Learn(LearnRoute::Lessons))) { "Learn" }
                    a href=(links.to(Route::History(Listing::default()))) { "History" }
                }
            }
            main tabindex="-1" { (page.content) }
        }
    }
}
