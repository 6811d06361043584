//! What the pages about one game have in common.

use maud::{Markup, html};

use super::parts::{self, confirmation, key, solitaire_button, yes_button};
use super::{Page, rules};
use crate::history::{Kind, Snapshot, captions, ranking};
use crate::site::challenge::Challenge;
use crate::site::links::{Action, GameRoute, Links, Route};
use crate::site::share;
use crate::wording::capitalized;

pub struct GamePage<'a> {
    links: &'a Links,
    pub game: &'a Snapshot,
    pub(super) challenge: Option<Challenge>,
}

impl<'a> GamePage<'a> {
    pub fn new(links: &'a Links, game: &'a Snapshot, challenge: Option<Challenge>) -> Self {
        Self { links, game, challenge: challenge.filter(|challenge| challenge.suits(game.summary.kind)) }
    }

    pub(super) fn link(&self, part: GameRoute) -> String {
        self.links.carrying(self.challenge, Route::Game(self.game.key, part))
    }

    pub(super) fn link_to(&self, route: Route) -> String {
        self.links.to(route)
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
            return self.form(Action::Hint, "bare", parts::hint_button("Hint"));
        }
        let go_ahead = self.form(Action::Hint, "bare", yes_button("Show the hint", None));
        html! {
            button #hint .button data-opens="ask-hint" aria-keyshortcuts="?" { "Hint" (key("?")) }
            (confirmation("ask-hint", "Take a hint?", &format!("A hint counts as help. {}", captions::cost_of_help(summary)), "Not now", go_ahead))
        }
    }

    /// How a finished game compares with the score to beat, if any. `mine` gives the score after so many rounds.
    pub(super) fn against_challenge(&self, mine: impl FnOnce(usize) -> Option<i64>) -> Markup {
        let verdict = self.challenge.map(|challenge| challenge.verdict(mine(challenge.rounds())));
        html! { @if let Some(verdict) = verdict { p .challenge data-announce { (verdict) } } }
    }

    /// The buttons under a finished game.
    pub(super) fn afterwards(&self) -> Markup {
        let summary = &self.game.summary;
        let again = self.links.carrying(self.challenge, Route::offer(summary.kind, Some(summary.deal.number())));
        html! {
            .actions {
                @if self.game.summary.has_decisions() { a .button.primary href=(self.link(GameRoute::Review(None))) { "Review" } }
                @if let Some(text) = share::text(self.links, self.game, None) { (self.share_button(&text)) }
                @match summary.kind {
                    Kind::Solitaire => (solitaire_button(self.links, "New game", "button", false)),
                    Kind::Table(_) => a .button href=(self.links.to(Route::offer(summary.kind, None))) { "New game" },
                }
            }
            p .links {
                @if !summary.is_stacked() { a href=(again) { "Play this deal again" } }
                a href=(self.link(GameRoute::Record)) download { "Export" }
            }
        }
    }

    /// `text` is replaced by a fuller one. The dialog is for when one tap on the button is not enough.
    fn share_button(&self, text: &str) -> Markup {
        html! {
            button #share .button { "Share" }
            dialog #share-sheet .panel aria-labelledby="share-title" {
                h2 #share-title { "Your result" }
                p #shared data-load=(self.link(GameRoute::Share)) data-failing=(text) { (text) }
                form .actions method="dialog" { button .button autofocus { "Close" } button #share-now .button.primary type="button" { "Share" } }
            }
        }
    }

    /// The game itself, with a way to its review while it is unfinished.
    pub(super) fn playing(&self, content: Markup) -> Page {
        let summary = &self.game.summary;
        let has_review = self.game.summary.has_decisions() && !summary.outcome.finished;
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
                    (capitalized(captions::deal(&summary.deal)))
                    @if summary.marks.repeat { " · repeat, not ranked" } @else if summary.is_helped() { " · helped" }
                    @if let Some(challenge) = self.challenge { " · to beat: " (challenge) }
                }
            }
            (link)
            (rules::button())
        };
        Page::screen(title, bar, html! { (content) (rules::sheet(summary.kind.name())) })
    }
}
