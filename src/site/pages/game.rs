//! What the pages about one game have in common.

use maud::{Markup, html};

use super::Page;
use super::parts::solitaire_button;
use crate::play::wording::{self, capitalized};
use crate::play::{Kind, Snapshot};
use crate::site::links::{Action, GameRoute, Links, Route};

pub struct GamePage<'a> {
    links: &'a Links,
    pub(super) game: &'a Snapshot,
}

impl<'a> GamePage<'a> {
    pub fn new(links: &'a Links, game: &'a Snapshot) -> Self {
        Self { links, game }
    }

    pub(super) fn link(&self, part: GameRoute) -> String {
        self.links.to(Route::Game(self.game.key, part))
    }

    /// A form that acts on the game as this page shows it.
    pub(super) fn form(&self, action: Action, class: &str, fields: Markup) -> Markup {
        html! {
            form class=(class) method="post" action=(self.links.to(Route::Act(self.game.key, action))) data-swap {
                input type="hidden" name="at" value=(self.game.summary.moves);
                (fields)
            }
        }
    }

    pub(super) fn hint_button(&self) -> Markup {
        self.form(Action::Hint, "inline", html! {
            button #hint .button data-key="?" aria-keyshortcuts="?" title="A game with hints is not ranked" { "Hint " kbd aria-hidden="true" { "?" } }
        })
    }

    /// The buttons under a finished game.
    pub(super) fn afterwards(&self) -> Markup {
        let (summary, deal) = (&self.game.summary, Some(self.game.summary.deal.number()));
        let offer = |deal| match summary.kind {
            Kind::Solitaire => self.links.to(Route::OfferSolitaire(deal)),
            Kind::Table(bots) => self.links.to(Route::OfferTable(deal, Some(bots))),
        };
        html! {
            .actions {
                a .button.primary href=(self.link(GameRoute::Review(None))) data-focus { "Review" }
                @match summary.kind {
                    Kind::Solitaire => (solitaire_button(self.links, "New game", "button", false)),
                    Kind::Table(_) => a .button href=(offer(None)) { "New game" },
                }
            }
            p .links {
                @if !summary.is_stacked() {
                    a href=(offer(deal)) { "Link to this deal" }
                    button .link data-copy=(wording::share(summary)) data-link=(offer(deal)) { "Copy result" }
                }
                a href=(self.link(GameRoute::Record)) download { "Export" }
            }
        }
    }

    pub(super) fn titled(&self, title: &str, content: Markup) -> Page {
        let summary = &self.game.summary;
        let content = html! {
            header .title {
                h1 { (title) }
                span { (capitalized(wording::deal(&summary.deal))) }
                @if summary.is_helped() { span .tag { "helped" } }
                @if summary.repeat { span .tag { "played before, so not ranked" } }
            }
            (content)
        };
        Page::new(title, content)
    }
}
