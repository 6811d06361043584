//! The pages, and the frame that they share. Maud escapes everything that goes into them.

mod board;
mod cards;
mod chart;
pub mod history;
pub mod home;
pub mod review;
pub mod solitaire;
pub mod start;
pub mod summary;
pub mod table;

use maud::{DOCTYPE, Markup, html};

use crate::history::{GameId, KeptGame};
use crate::session::Kind;
use crate::wording::{self, capitalized};

/// What every page about one game needs to know of it.
pub struct Visit {
    id: GameId,
    pub moves: usize,
    pub finished: bool,
    pub helped: bool,
    kind: Kind,
    deal: String,
    /// The address that opens the same deal; `None` for a stacked deck.
    link: Option<String>,
    share: String,
    repeat: bool,
    notice: Option<String>,
}

impl Visit {
    pub fn of(id: GameId, game: &KeptGame, trouble: Option<String>, stale: bool) -> Self {
        let record = game.session().record();
        let bots = record.kind.bots().map(|bots| format!("&bots={bots}")).unwrap_or_default();
        let stale = stale
            .then(|| "This game had moved on in another tab or window, so nothing was played. Here it is now.".into());
        Self {
            id,
            moves: record.moves.len(),
            finished: record.outcome.finished,
            helped: record.helped,
            kind: record.kind,
            deal: capitalized(wording::deal(&record.deal)),
            link: record
                .deal
                .stack()
                .is_empty()
                .then(|| format!("/{}?deal={}{bots}", record.kind.name(), record.deal.number())),
            share: wording::share(record),
            repeat: game.is_repeat(),
            notice: stale.or_else(|| trouble.filter(|_| !game.is_saved()).map(not_saving)),
        }
    }

    fn url(&self, rest: &str) -> String {
        format!("/games/{}{rest}", self.id)
    }

    /// A form that acts on the game as this page shows it.
    fn form(&self, action: &str, class: &str, fields: Markup) -> Markup {
        html! {
            form class=(class) method="post" action=(self.url(action)) data-swap {
                input type="hidden" name="at" value=(self.moves);
                (fields)
            }
        }
    }

    fn hint_button(&self) -> Markup {
        self.form("/hint", "inline", html! {
            button #hint .button data-key="?" aria-keyshortcuts="?" title="A game with hints is not ranked" { "Hint " kbd aria-hidden="true" { "?" } }
        })
    }

    /// The buttons under a finished game.
    fn afterwards(&self) -> Markup {
        html! {
            .actions {
                a .button.primary href=(self.url("/review")) data-focus { "Review" }
                @match self.kind {
                    Kind::Solitaire => (start::button("New game", "button", None)),
                    Kind::Table(bots) => a .button href={ "/table?bots=" (bots) } { "New game" },
                }
            }
            p .links {
                @if let Some(link) = &self.link {
                    a href=(link) { "Link to this deal" }
                    button .link data-copy=(self.share) data-link=(link) { "Copy result" }
                }
                a href=(self.url("/record")) download={ "blackjack-" (self.id) ".json" } { "Export" }
            }
        }
    }

    fn page(&self, title: &str, content: Markup) -> Markup {
        frame(
            title,
            self.notice.clone(),
            html! {
                header .title {
                    h1 { (title) }
                    span { (self.deal) }
                    @if self.helped { span .tag { "helped" } }
                    @if self.repeat { span .tag { "played before" } }
                }
                (content)
            },
        )
    }
}

fn not_saving(trouble: String) -> String {
    format!("Games are not being saved: {trouble}.")
}

fn frame(title: &str, notice: Option<String>, content: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light dark";
                title { (title) " · Blackjack" }
                link rel="icon" href="/assets/icon.svg";
                @for sheet in ["base", "games", "pages"] { link rel="stylesheet" href={ "/assets/" (sheet) ".css" }; }
                script type="module" src="/assets/main.js" {}
            }
            body {
                (cards::sprites())
                nav .site aria-label="Site" {
                    a .brand href="/" { img src="/assets/icon.svg" alt="" width="26" height="26"; span { "Blackjack" } }
                    a href="/solitaire" { "Solitaire" }
                    a href="/table" { "Table" }
                    a href="/history" { "History" }
                }
                p #notice role="alert" { (notice.unwrap_or_default()) }
                main { (content) }
                p #announcer .unseen role="status" {}
            }
        }
    }
}

pub fn failure(title: &str, cause: &str) -> Markup {
    frame(
        title,
        None,
        html! {
            section .panel.narrow {
                h1 { (title) }
                p #cause { (capitalized(cause)) "." }
                a .button.primary href="/" { "Back to the games" }
            }
        },
    )
}

/// A large figure over its label.
fn figure(value: impl maud::Render, label: &str) -> Markup {
    html! { .figure { strong { (value) } " " span { (label) } } }
}
