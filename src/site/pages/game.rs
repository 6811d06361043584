//! What all the pages about one game have in common.

use maud::{Markup, html};

use super::layout::Page;
use super::rules;
use super::widgets::{self, DealChoice, confirm_button, confirm_dialog, shortcut_label, start_solitaire_button};
use crate::history::{GameKind, Snapshot, captions, ranking};
use crate::site::links::{GameAction, GameRoute, Links, Route};
use crate::site::score_to_beat::ScoreToBeat;
use crate::site::share;
use crate::wording::capitalized;

/// The game that a page is about, with what is needed to draw its links, forms and buttons.
pub struct GameContext<'a> {
    pub(super) links: &'a Links,
    pub game: &'a Snapshot,
    pub(super) to_beat: Option<ScoreToBeat>,
}

impl<'a> GameContext<'a> {
    /// Makes the context for `game`. A score to beat that comes from the other kind of game is dropped.
    pub fn new(links: &'a Links, game: &'a Snapshot, to_beat: Option<ScoreToBeat>) -> Self {
        Self { links, game, to_beat: to_beat.filter(|score| score.is_for(game.summary.kind)) }
    }

    /// How many rounds the table game must last to be compared with the score to beat, if there is such a score.
    pub fn challenge_rounds(&self) -> Option<u64> {
        self.to_beat.map(|score| score.rounds() as u64).filter(|&rounds| rounds > 0)
    }

    /// The address of another page about this game. The score to beat, if any, stays in the address.
    pub(super) fn address(&self, route: GameRoute) -> String {
        self.links.with_score(Route::Game(self.game.key, route), self.to_beat)
    }

    /// Wraps `fields` in a form that posts `action` to this game.
    ///
    /// The form also sends how many moves the page has seen, so that an out-of-date page changes nothing.
    pub(super) fn form(&self, action: GameAction, class: &str, fields: Markup) -> Markup {
        let address = self.links.with_score(Route::GameAction(self.game.key, action), self.to_beat);
        html! {
            form class=(class) method="post" action=(address) data-swap {
                input type="hidden" name="at" value=(self.game.summary.moves);
                (fields)
            }
        }
    }

    /// The Hint button. If a hint would stop the game from being ranked, the button first asks for confirmation.
    pub(super) fn hint_button(&self) -> Markup {
        let summary = &self.game.summary;
        if !ranking::help_unranks(summary) {
            return self.form(GameAction::Hint, "bare", widgets::hint_button("Hint"));
        }
        let explanation = format!("A hint counts as help. {}", captions::cost_of_help(self.game));
        let confirm_form = self.form(GameAction::Hint, "bare", confirm_button("Show the hint", None));
        html! {
            button #hint .button data-opens="ask-hint" aria-keyshortcuts="?" { "Hint" (shortcut_label("?")) }
            (confirm_dialog("ask-hint", "Take a hint?", &explanation, "Not now", confirm_form))
        }
    }

    /// A paragraph that compares a finished game with the score to beat. Without such a score, the markup is empty.
    ///
    /// `score_after_rounds` gives the person's score after a number of rounds, or `None` if they played fewer.
    pub(super) fn score_comparison(&self, score_after_rounds: impl FnOnce(usize) -> Option<i64>) -> Markup {
        html! {
            @if let Some(to_beat) = self.to_beat {
                p .challenge data-announce { (to_beat.describe_comparison(score_after_rounds(to_beat.rounds()))) }
            }
        }
    }

    /// The buttons and links under a finished game: review, share, new game, play the deal again, and export.
    pub(super) fn finished_game_actions(&self) -> Markup {
        let summary = &self.game.summary;
        let same_deal = Route::start_page(summary.kind, Some(summary.deal.number()));
        html! {
            .actions {
                @if summary.has_decisions() {
                    a .button.primary href=(self.address(GameRoute::Review(None))) { "Review" }
                }
                @if let Some(text) = share::result_text(self.links, self.game, None) { (self.share_button(&text)) }
                @if summary.kind == GameKind::Solitaire {
                    (start_solitaire_button(self.links, "New game", "button", DealChoice::Random))
                } @else {
                    a .button href=(self.links.to(Route::start_page(summary.kind, None))) { "New game" }
                }
            }
            p .links {
                @if !summary.is_stacked() {
                    a href=(self.links.with_score(same_deal, self.to_beat)) { "Play this deal again" }
                }
                a href=(self.address(GameRoute::Record)) download { "Export" }
            }
        }
    }

    /// The Share button, and a dialog with the result for when one tap on the button cannot share it.
    ///
    /// The dialog starts with `text`. The script replaces that with a fuller text once the review is ready.
    fn share_button(&self, text: &str) -> Markup {
        html! {
            button #share .button { "Share" }
            dialog #share-sheet .panel aria-labelledby="share-title" {
                h2 #share-title { "Your result" }
                p #shared data-load=(self.address(GameRoute::Share)) data-failing=(text) { (text) }
                form .actions method="dialog" {
                    button .button autofocus { "Close" }
                    button #share-now .button.primary type="button" { "Share" }
                }
            }
        }
    }

    /// Wraps `content` as the game's main page. During play, the top bar has a link to the review.
    pub(super) fn main_page(&self, content: Markup) -> Page {
        let summary = &self.game.summary;
        let review_link = html! {
            @if summary.has_decisions() && !summary.outcome.finished {
                a href=(self.address(GameRoute::Review(None))) { "Review" }
            }
        };
        self.full_screen_page(&capitalized(summary.kind.name()), review_link, content)
    }

    /// Wraps `content` as a page of the game's review. The top bar has a link back to the game.
    pub(super) fn review_page(&self, content: Markup) -> Page {
        self.full_screen_page("Review", html! { a href=(self.address(GameRoute::Board)) { "Game" } }, content)
    }

    /// Wraps `content` in a full-screen page. The top bar has the title, the game's deal, `link` and the Rules button.
    fn full_screen_page(&self, title: &str, link: Markup, content: Markup) -> Page {
        let summary = &self.game.summary;
        let top_bar = html! {
            .heading {
                h1 { (title) }
                p {
                    (capitalized(captions::deal(&summary.deal)))
                    @if summary.marks.repeat { " · repeat, not ranked" } @else if summary.is_helped() { " · helped" }
                    @if let Some(score) = self.to_beat { " · to beat: " (score) }
                }
            }
            (link)
            (rules::open_dialog_button())
        };
        Page::full_screen(title, top_bar, html! { (content) (rules::dialog(summary.kind.name())) })
    }
}
