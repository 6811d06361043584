//! A table game's page.

mod controls;
pub(super) mod question;
mod seats;
mod story;
pub mod summary;

use maud::{Markup, html};

use self::seats::Seats;
use self::story::{PERSON, Scene, Story};
use super::{GamePage, Page, cards};
use crate::cards::Unseen;
use crate::coach::table::Analysis;
use crate::history::Decision;
use crate::learning::advice;
use crate::table::{Action, Actor, Event, Game, Move, Seat, Waiting};
use crate::wording::{self, capitalized, count};

pub fn page(page: &GamePage<'_>, game: &Game, hint: Option<&Analysis>, comment: Option<String>) -> Page {
    let story = Story::of(game);
    let just_dealt = hint.is_none() && !matches!(page.game.last_decision, Some(Decision::Table(_, Move::Hold)));
    let seats = Seats { game, story: &story, bots: page.game.summary.kind.bots(), just_dealt };
    page.playing(html! {
        .felt.table {
            (seats.dealer())
            @for seat in Seat::ALL { (seats.player(seat)) }
            // Tab goes from here to the controls.
            .message tabindex="-1" data-focus {
                @if let (Some(position), Some(analysis)) = (game.position(), hint) {
                    .advice data-announce { @for line in advice::table::hint(&position, analysis).in_brief() { p { (line) } " " } }
                } @else {
                    @if let Some(comment) = comment.or_else(|| verdict(page, game)) { .advice data-announce { p { (comment) } } }
                    (story.part(|scene| caption(game, scene)))
                }
            }
            (controls::controls(page, game, &story, hint))
        }
        @if let Some(position) = game.position() { (deck(position.unseen())) }
    })
}

fn deck(unseen: Unseen) -> Markup {
    html! {
        dialog #deck-sheet .panel aria-label="The deck" {
            (cards::unseen(unseen))
            p { "Pictures are among the tens. When the deck runs out, the cards of earlier rounds are shuffled." }
            form .actions method="dialog" { button .button autofocus { "Close" } }
        }
    }
}

/// How the game compares with the score to beat, at the first bet after as many rounds.
fn verdict(page: &GamePage<'_>, game: &Game) -> Option<String> {
    let (challenge, outcome) = (page.challenge?, page.game.summary.outcome);
    let is_due =
        game.waiting() == Waiting::Bet(Seat::Player1) && usize::try_from(outcome.rounds) == Ok(challenge.rounds());
    is_due.then(|| challenge.verdict(Some(outcome.score)))
}

/// As in `you` and `Bot1`.
pub(super) fn name(seat: Seat) -> String {
    if Actor::from(seat) == PERSON { "you".into() } else { seat.to_string() }
}

/// What has just happened, or what the person is to do.
fn caption(game: &Game, scene: &Scene) -> Markup {
    if scene.is_settled() {
        return html! { ul .results data-announce { @for seat in Seat::ALL { li { (result(game, seat)) } " " } } };
    }
    let mine = game.hand(PERSON);
    html! {
        p .caption data-announce {
            small {
                "Round " (game.round()) @if game.events().contains(&Event::Shuffled) { " · the deck ran out, and was shuffled" }
                @if let Some(position) = game.position() {
                    " · " button #deck .link data-opens="deck-sheet" aria-keyshortcuts="D" { (count(position.unseen().total(), "card")) " left" }
                }
            } " "
            @match game.waiting() {
                Waiting::Bet(_) => "Place your bet.",
                Waiting::Action(_) => {
                    span .visually-hidden { "Your cards: " (mine.cards().iter().map(|&card| cards::name(card)).collect::<Vec<_>>().join(", ")) ". " }
                    "You have " (wording::total(&mine)) ". Hit or hold?"
                }
                Waiting::NextRound => (narration(game, scene)),
            }
        }
    }
}

fn narration(game: &Game, scene: &Scene) -> String {
    let Some(actor) = scene.turn else { return String::new() };
    let hand = scene.seat(actor).hand;
    let total = if hand.is_bust() { format!("{}: bust", hand.total()) } else { wording::total(&hand) };
    let who = if actor == Actor::Dealer { "The dealer".into() } else { actor.to_string() };
    let bet = if let Actor::Player(seat) = actor { game.bet(seat) } else { None };
    match (scene.event, scene.seat(actor).action, bet) {
        (Some(Event::Targeted(seat, _)), ..) => format!("The dealer hunts {}.", name(seat)),
        (_, Some(Action::Hold), _) if actor == PERSON => format!("You hold on {total}."),
        _ if actor == PERSON => format!("You have {total}."),
        (_, Some(Action::Hold), _) => format!("{who} holds on {total}."),
        (_, Some(Action::Hit), _) => format!("{who} hits, and has {total}."),
        (_, None, Some(bet)) => format!("{who} bets {bet}, and has {total}."),
        (_, None, None) => format!("{who} has {total}."),
    }
}

fn result(game: &Game, seat: Seat) -> Markup {
    let chips = game.standing(seat).last_round();
    html! {
        strong { (capitalized(name(seat))) (if chips > 0 { " won " } else { " lost " }) (chips.abs()) } ": "
        (wording::why_settled(&game.hand(seat.into()), &game.hand(Actor::Dealer))) "."
    }
}
