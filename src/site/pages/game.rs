//! What all the pages about one game have in common.

use maud::{Markup, html};

use super::layout::Page;
use super::widgets::{self, DealChoice, confirm_button, confirm_dialog, shortcut_label, start_solitaire_button};
use super::{rules, saving};
use crate::history::{Challenge, GameKey, GameKind, SavedGame, Session, Snapshot, captions, ranking};
use crate::learning::comparison::{FirstDifference, NoDifference};
use crate::learning::review::Review;
use crate::site::error::RequestError;
use crate::site::links::{GameAction, GameRoute, Links, Route};
use crate::site::share;
use crate::wording::capitalized;

/// The game that a page is about, with what is needed to draw its links, forms and buttons.
pub struct GameContext<'a> {
    pub(super) links: &'a Links,
    pub game: &'a Snapshot,
    /// The challenge that the page shows.
    pub challenge: Option<&'a Challenge>,
    /// The same challenge, if it is not saved with the game and so must stay in every address.
    unsaved_challenge: Option<&'a Challenge>,
    pub finished: Option<FinishedGame>,
}

/// What the pages know about a game only once it is finished.
pub struct FinishedGame {
    pub own: SavedGame,
    /// The friend's game, if the challenge has its moves.
    pub friends_game: Option<Session>,
    /// How many games the person has finished. Counting stops when there are enough to be worth a backup.
    pub finished_games: usize,
}

impl<'a> GameContext<'a> {
    /// Makes the context for `game`. A challenge `in_address` takes the place of the game's own.
    pub fn new(
        links: &'a Links,
        game: &'a Snapshot,
        in_address: Option<&'a Challenge>,
        finished: Option<FinishedGame>,
    ) -> Self {
        let with_game = game.summary.marks.challenge.as_ref();
        let challenge = in_address.or(with_game);
        let is_saved = challenge == with_game && !matches!(game.key, GameKey::New(..));
        Self { links, game, challenge, unsaved_challenge: challenge.filter(|_| !is_saved), finished }
    }

    pub fn finished_or_error(&self) -> Result<&FinishedGame, RequestError> {
        self.finished.as_ref().ok_or_else(|| RequestError::BadAddress("the game is not over".into()))
    }

    /// How many rounds the table game must last to be compared with the challenge, if there is one.
    pub fn challenge_rounds(&self) -> Option<u32> {
        self.challenge?.rounds()
    }

    /// The friend's game, once the person's own game is finished.
    pub(super) fn friends_game(&self) -> Option<&Session> {
        self.finished.as_ref()?.friends_game.as_ref()
    }

    /// The first move at which the finished game and the friend's game differ.
    pub fn first_difference(&self) -> Option<FirstDifference> {
        self.compare_moves()?.ok()
    }

    fn compare_moves(&self) -> Option<Result<FirstDifference, NoDifference>> {
        Some(FirstDifference::find(self.finished.as_ref()?.own.session(), self.friends_game()?))
    }

    /// The finished game's result as text for a friend, if it can be shared.
    pub fn share_text(&self, reply_to: Option<&Challenge>, review: Option<&Review>) -> Option<String> {
        share::result_text(self.links, &self.finished.as_ref()?.own, reply_to, review)
    }

    /// The address of another page about this game.
    pub(super) fn address(&self, route: GameRoute) -> String {
        self.links.with_challenge(Route::Game(self.game.key, route), self.unsaved_challenge)
    }

    /// Wraps `fields` in a form that posts `action` to this game.
    ///
    /// The form also sends how many moves the page has seen, so that an out-of-date page changes nothing.
    pub(super) fn form(&self, action: GameAction, class: &str, fields: Markup) -> Markup {
        let address = self.links.with_challenge(Route::GameAction(self.game.key, action), self.unsaved_challenge);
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

    /// The expert's score on the same deal. It takes a moment to work out, so the script loads it.
    pub(super) fn expert_score(&self) -> Markup {
        html! { span #expert data-load=(self.address(GameRoute::ExpertScore)) data-failing="?" { "…" } }
    }

    /// A sentence that compares a finished game with its challenge. Without a challenge, the markup is empty.
    pub(super) fn score_comparison(&self) -> Markup {
        let (Some(challenge), Some(finished)) = (self.challenge, &self.finished) else { return html! {} };
        let own_score = challenge.score_to_compare(finished.own.session());
        html! { p .challenge data-announce { (challenge.describe_comparison(own_score)) } }
    }

    /// Says where the finished game and the friend's game first differ, and who was right.
    fn difference_from_friend(&self) -> Markup {
        html! {
            @match self.compare_moves() {
                Some(Ok(difference)) => {
                    @let start = format!("You parted ways at move {}.", difference.number);
                    p { span #difference data-load=(self.address(GameRoute::FirstDifference)) data-failing=(start) { (start) } }
                }
                Some(Err(reason)) => p { (reason) },
                None => {}
            }
        }
    }

    /// The buttons and links under a finished game: review, share, new game, play the deal again, and export.
    ///
    /// What is loaded later comes below the buttons, so that they never move.
    pub(super) fn finished_game_actions(&self) -> Markup {
        let summary = &self.game.summary;
        let is_reply = self.challenge.is_some();
        let review = GameRoute::Review(self.first_difference().map(|difference| difference.number));
        // A game that ended before the challenge's last round can be played again to its full length.
        let unmet_challenge =
            self.challenge.filter(|_| self.challenge_rounds().map(i64::from) > Some(summary.outcome.rounds));
        let same_deal = Route::start_page(summary.kind, Some(summary.deal.number()));
        html! {
            .actions {
                @if summary.has_decisions() { a .button.primary[!is_reply] href=(self.address(review)) { "Review" } }
                @if let Some(text) = self.share_text(self.challenge, None) {
                    @if is_reply {
                        (widgets::share_button("Reply", "button primary", &self.address(GameRoute::Reply), &text))
                    } @else {
                        (widgets::share_button("Share", "button", &self.address(GameRoute::Share), &text))
                    }
                }
                @if summary.kind == GameKind::Solitaire {
                    (start_solitaire_button(self.links, "New game", "button", DealChoice::Random))
                } @else {
                    a .button href=(self.links.to(Route::start_page(summary.kind, None))) { "New game" }
                }
            }
            .links {
                @if self.unsaved_challenge.is_some() {
                    (self.form(GameAction::SaveChallenge, "bare", html! { button .link { "Save this comparison" } }))
                }
                @if !summary.is_stacked() {
                    a href=(self.links.with_challenge(same_deal, unmet_challenge)) { "Play this deal again" }
                }
                a href=(self.address(GameRoute::Record)) download { "Export" }
            }
            (saving::backup_invitation(self.links, self.finished.as_ref().map_or(0, |game| game.finished_games)))
            (self.difference_from_friend())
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
                    (capitalized(captions::deal_or_date(&summary.deal)))
                    @if summary.marks.repeat { " · repeat, not ranked" } @else if summary.is_helped() { " · helped" }
                    @if let Some(challenge) = self.challenge { " · " span .to-beat { "to beat: " (challenge) } }
                }
            }
            (link)
            (rules::open_dialog_button())
        };
        Page::full_screen(
            title,
            top_bar,
            html! { (content) (rules::dialog(summary.kind.name(), Some(summary.deal.number()))) },
        )
    }
}
