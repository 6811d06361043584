//! The HTML that every page has around its content.

use std::fmt::Display;

use maud::{DOCTYPE, Markup, html};

use super::cards;
use crate::site::assets::{Asset, ICON, MAIN_SCRIPT, MODULES, STYLES};
use crate::site::hosting::Hosting;
use crate::site::links::{HistoryQuery, LearnRoute, Links, Route};

/// A page's own parts, before [`render`] puts the site's layout around them.
pub struct Page {
    title: String,
    /// A message to show above the page.
    notice: Option<String>,
    /// What a full-screen page adds to the bar at the top, beside the site's links. Other pages have `None`.
    top_bar: Option<Markup>,
    content: Markup,
}

impl Page {
    /// An ordinary page, which scrolls.
    pub(super) fn new(title: &str, content: Markup) -> Self {
        Self { title: title.into(), notice: None, top_bar: None, content }
    }

    /// A page that fills the window and scrolls only if it must, as a game's page does.
    pub(super) fn full_screen(title: &str, top_bar: Markup, content: Markup) -> Self {
        Self { top_bar: Some(top_bar), ..Self::new(title, content) }
    }

    /// Adds a message to show above the page, after any earlier message.
    pub fn with_notice(self, notice: impl Display) -> Self {
        let earlier = self.notice.map(|earlier| earlier + " ").unwrap_or_default();
        Self { notice: Some(format!("{earlier}{notice}")), ..self }
    }
}

/// Turns a page into an HTML document. `saving_notice` says what is wrong with saving games, if anything is.
///
/// On the static site the document has only a title and a body. `index.html` already has the rest, and a phone would
/// have to parse it again after each move.
pub fn render(links: &Links, page: Page, saving_notice: Option<String>) -> Markup {
    match links.hosting {
        Hosting::Static { .. } => html! { (DOCTYPE) (title_element(&page)) (body_content(links, page, saving_notice)) },
        Hosting::Program => {
            let address = |asset| links.to(Route::Asset(asset));
            let head = html! { (asset_links(address)) script type="module" src=(address(MAIN_SCRIPT)) {} };
            full_document(links, page, saving_notice, head)
        }
    }
}

/// A complete HTML document for `page`, with `extra_head` added to its `<head>`.
pub(super) fn full_document(links: &Links, page: Page, saving_notice: Option<String>, extra_head: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                (title_element(&page))
                (extra_head)
                link rel="icon" href=(links.to(Route::Asset(ICON)));
            }
            body { (cards::shape_definitions()) (body_content(links, page, saving_notice)) }
        }
    }
}

/// The `<link>` elements that load the style sheets and the JavaScript modules that both hostings use.
pub(super) fn asset_links(address_of: impl Fn(Asset) -> String) -> Markup {
    html! {
        @for &style_sheet in STYLES { link rel="stylesheet" href=(address_of(style_sheet)); }
        @for &module in MODULES { link rel="modulepreload" href=(address_of(module)); }
    }
}

fn title_element(page: &Page) -> Markup {
    html! { title { (page.title) " · Blackjack" } }
}

/// The inside of `<body>`: the notices, the top bar with the site's links, and the page's content.
fn body_content(links: &Links, page: Page, saving_notice: Option<String>) -> Markup {
    let is_full_screen = page.top_bar.is_some();
    html! {
        // The script keeps these three elements when it updates the page, so that a screen reader hears them change.
        p #saving role="alert" data-address=(links.to(Route::SavingNotice)) { (saving_notice.unwrap_or_default()) }
        p #notice role="alert" { (page.notice.unwrap_or_default()) }
        p #announcer .visually-hidden role="status" {}
        #page .screen[is_full_screen] {
            header .bar {
                a .brand href=(links.to(Route::Home)) {
                    img src=(links.to(Route::Asset(ICON))) alt="" width="26" height="26";
                    span .visually-hidden[is_full_screen] { "Blackjack" }
                }
                // A game has no room for the warning about saving, so the style sheet shows this button instead.
                @if is_full_screen { button #not-saved { "Not saved: why?" } }
                (page.top_bar.unwrap_or_default())
                nav aria-label="Site" {
                    a href=(links.to(Route::SolitaireStartPage(None))) { "Solitaire" }
                    a href=(links.to(Route::TableStartPage(None, None))) { "Table" }
                    a href=(links.to(Route::Learn(LearnRoute::Lessons))) { "Learn" }
                    a href=(links.to(Route::History(HistoryQuery::default()))) { "History" }
                }
            }
            main tabindex="-1" { (page.content) }
        }
    }
}
