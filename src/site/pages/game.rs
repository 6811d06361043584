//! What the pages about one game have in common.

use maud::{Markup, html};

use super::parts::{confirmation, key, solitaire_button, yes_button};
use super::{Page, rules};
use crate::play::wording::{self, capitalized};
use crate::play::{Kind, Snapshot, ranking};
use crate::site::challenge::Challenge;
use crate::site::links::{Action, GameRoute, Links, Route};
use crate::site::share;

pub struct GamePage<'a> {
    links: &'a Links,
    pub game: &'a Snapshot,
    challenge: Option<Challenge>,
}

impl<'a> GamePage<'a> {
    pub fn new(links: &'a Links, game: &'a Snapshot, challenge: Option<Challenge>) -> Self {
        Self { links, game, challenge: challenge.filter(|challenge| challenge.suits(game.summary.kind)) }
    }

    pub(super) fn link(&self, part: GameRoute) -> String {
        self.links.carrying(self.challenge, Route::Game(self.game.key, part))
    }

    /// A form that acts on the game as this page shows it.
    pub(super) fn form(&self, action: Action, class: &str, fields: Markup) -> Markup {
        html! {
            form class=(class) method="post" action=(self.links.carrying(self.challenge, Route::Act(self.game.key, action))) data-swap {
                input type="hidden" name="at" value=(self.game.summary.moves);
                (fields)
            }
        }
    }

    /// It asks first if a hint would unrank the game, which only the first can.
    pub(super) fn hint_button(&self) -> Markup {
        let summary = &self.game.summary;
        if !ranking::help_unranks(summary) {
            return self.form(
                Action::Hint,
                "bare",
                html! { button #hint .button aria-keyshortcuts="?" { "Hint" (key("?")) } },
            );
        }
        let go_ahead = self.form(Action::Hint, "bare", yes_button("Show the hint", None));
        html! {
            button #hint .button data-opens="ask-hint" aria-keyshortcuts="?" { "Hint" (key("?")) }
            (confirmation("ask-hint", "Take a hint?", &format!("A hint counts as help. {}", wording::cost_of_help(summary)), "Not now", go_ahead))
        }
    }

    /// Whether there is anything to review. Leaving the table is a move, but no decision.
    pub(super) fn has_decisions(&self) -> bool {
        let summary = &self.game.summary;
        summary.moves > usize::from(summary.outcome.finished)
    }

    /// How a finished game compares with the score to beat, if there is one.
    pub(super) fn against_challenge(&self, balances: &[i64]) -> Markup {
        html! { @if let Some(challenge) = self.challenge { p .challenge data-announce { (challenge.verdict(&self.game.summary, balances)) } } }
    }

    /// The buttons under a finished game.
    pub(super) fn afterwards(&self) -> Markup {
        let summary = &self.game.summary;
        let offer = |deal| match summary.kind {
            Kind::Solitaire => self.links.to(Route::OfferSolitaire(deal)),
            Kind::Table(bots) => self.links.to(Route::OfferTable(deal, Some(bots))),
        };
        html! {
            .actions {
                @if self.has_decisions() { a .button.primary href=(self.link(GameRoute::Review(None))) { "Review" } }
                @if let Some(text) = share::text(self.links, self.game, None) { (self.share_button(&text)) }
                @match summary.kind {
                    Kind::Solitaire => (solitaire_button(self.links, "New game", "button", false)),
                    Kind::Table(_) => a .button href=(offer(None)) { "New game" },
                }
            }
            p .links {
                @if !summary.is_stacked() { a href=(offer(Some(summary.deal.number()))) { "Play this deal again" } }
                a href=(self.link(GameRoute::Record)) download { "Export" }
            }
        }
    }

    /// The dialog is for a browser that can neither share nor copy. Its text is replaced by a fuller one.
    fn share_button(&self, text: &str) -> Markup {
        html! {
            button #share .button { "Share" }
            dialog #share-sheet .panel aria-labelledby="share-title" {
                h2 #share-title { "Copy your result" }
                p #shared data-load=(self.link(GameRoute::Share)) data-failing=(text) { (text) }
                form method="dialog" { button .button autofocus { "Close" } }
            }
        }
    }

    /// The game itself, with a way to its review while it is unfinished.
    pub(super) fn playing(&self, content: Markup) -> Page {
        let summary = &self.game.summary;
        let has_review = self.has_decisions() && !summary.outcome.finished;
        let review = html! { @if has_review { a href=(self.link(GameRoute::Review(None))) { "Review" } } };
        self.screen(&capitalized(summary.kind.name()), review, content)
    }

    pub(super) fn reviewing(&self, content: Markup) -> Page {
        self.screen("Review", html! { a href=(self.link(GameRoute::Board)) { "Game" } }, content)
    }

    fn screen(&self, title: &str, link: Markup, content: Markup) -> Page {
        let summary = &self.game.summary;
        let bar = html! {
            .heading {
                h1 { (title) }
                p {
                    (capitalized(wording::deal(&summary.deal)))
                    @if summary.repeat { " · repeat, not ranked" } @else if summary.is_helped() { " · helped" }
                    @if let Some(challenge) = self.challenge { " · to beat: " (challenge) }
                }
            }
            (link)
            button #rules .button data-opens="rules-sheet" aria-keyshortcuts="R" { "Rules" (key("R")) }
        };
        Page::screen(title, bar, html! { (content) (rules::sheet(summary.kind.name())) })
    }
}
