//! The page of a table game.

mod controls;
pub(super) mod exercise;
pub mod finished;
mod scenes;
mod seats;

use maud::{Markup, html};

use self::scenes::{RoundScenes, Scene};
use self::seats::SeatsView;
use super::cards;
use super::game::GameContext;
use super::layout::Page;
use crate::cards::Unseen;
use crate::coach::table::Analysis;
use crate::history::Decision;
use crate::learning::advice;
use crate::table::{Action, Actor, Event, Game, Move, Seat, Waiting};
use crate::wording::{self, capitalized, count};

/// The player whose moves come from the browser. The other two players are bots.
const PERSON: Actor = Actor::Player(Seat::Player1);

/// The page of an unfinished table game: the seats, a message, and the buttons.
///
/// The message is the `hint` if there is one. Otherwise it is the coach's `comment`, if any, and what is happening.
pub fn page(context: &GameContext<'_>, game: &Game, hint: Option<&Analysis>, comment: Option<String>) -> Page {
    let scenes = RoundScenes::new(game);
    let just_held = matches!(context.game.last_decision, Some(Decision::Table(_, Move::Hold)));
    let seats = SeatsView {
        game,
        scenes: &scenes,
        bots: context.game.summary.kind.bots(),
        person_has_new_cards: hint.is_none() && !just_held,
    };
    context.main_page(html! {
        .felt.table {
            (seats.dealer_seat())
            @for seat in Seat::ALL { (seats.player_seat(seat)) }
            // The focus starts here, so that Tab goes to the buttons.
            .message tabindex="-1" data-focus {
                @if let (Some(position), Some(analysis)) = (game.position(), hint) {
                    .advice data-announce {
                        @for sentence in advice::table::hint(&position, analysis).short_lines() { p { (sentence) } " " }
                    }
                } @else {
                    @if let Some(text) = comment.or_else(|| score_comparison_if_due(context, game)) {
                        .advice data-announce { p { (text) } }
                    }
                    (scenes.draw_each(|scene| scene_caption(context, game, scene)))
                }
            }
            (controls::button_rows(context, game, &scenes, hint))
        }
        @if let Some(position) = game.position() { (unseen_cards_dialog(position.unseen())) }
    })
}

/// The dialog that shows how many cards of each value are left in the deck.
fn unseen_cards_dialog(unseen: Unseen) -> Markup {
    html! {
        dialog #deck-sheet .panel aria-label="The deck" {
            (cards::unseen_cards_panel(unseen))
            p { "Pictures are among the tens. When the deck runs out, the cards of earlier rounds are shuffled." }
            form .actions method="dialog" { button .button autofocus { "Close" } }
        }
    }
}

/// Compares the person's balance with the score to beat, if they have played exactly as many rounds as that score took
/// and are about to bet again. At any other time, returns `None`.
fn score_comparison_if_due(context: &GameContext<'_>, game: &Game) -> Option<String> {
    let challenge = context.challenge?;
    let is_due = game.waiting() == Waiting::Bet(Seat::Player1) && has_played_challenge_rounds(context);
    is_due.then(|| challenge.describe_comparison(Some(context.game.summary.outcome.score)))
}

/// Whether the person has played exactly as many rounds as their challenge has.
fn has_played_challenge_rounds(context: &GameContext<'_>) -> bool {
    context.challenge_rounds().map(i64::from) == Some(context.game.summary.outcome.rounds)
}

/// What the page calls the player in a seat: `you` for the person, and a name such as `Bot1` for a bot.
fn player_name(seat: Seat) -> String {
    if Actor::from(seat) == PERSON { "you".into() } else { seat.to_string() }
}

/// The text for one scene: what the person must do, what has just happened, or the results of the round.
fn scene_caption(context: &GameContext<'_>, game: &Game, scene: &Scene) -> Markup {
    if scene.is_settled() {
        return html! { ul .results data-announce { @for seat in Seat::ALL { li { (round_result(game, seat)) } " " } } };
    }
    let own_hand = game.hand(PERSON);
    html! {
        p .caption data-announce {
            small {
                "Round " (game.round())
                @if let Some(rounds) = context.challenge_rounds().filter(|&rounds| u64::from(rounds) >= game.round()) {
                    " of " (rounds)
                }
                @if game.events().contains(&Event::Shuffled) { " · the deck ran out, and was shuffled" }
                @if let Some(position) = game.position() {
                    " · "
                    button #deck .link data-opens="deck-sheet" aria-keyshortcuts="D" {
                        (count(position.unseen().total(), "card")) " left"
                    }
                }
            }
            " "
            @match game.waiting() {
                Waiting::Bet(_) => "Place your bet.",
                Waiting::Action(_) => {
                    @let card_names = own_hand.cards().iter().map(|&card| cards::full_name(card)).collect::<Vec<_>>();
                    span .visually-hidden { "Your cards: " (card_names.join(", ")) ". " }
                    "You have " (wording::hand_total(&own_hand)) ". Hit or hold?"
                }
                Waiting::NextRound => (describe_scene(game, scene)),
            }
        }
    }
}

/// One sentence about what happens in a scene, such as `Bot1 hits, and has 18.` A settled scene gives no text.
fn describe_scene(game: &Game, scene: &Scene) -> String {
    let Some(actor) = scene.turn else { return String::new() };
    if let Some(Event::Targeted(seat, _)) = scene.last_event {
        return format!("The dealer hunts {}.", player_name(seat));
    }
    let state = scene.seat(actor);
    let total =
        if state.hand.is_bust() { format!("{}: bust", state.hand.total()) } else { wording::hand_total(&state.hand) };
    let (who, bet) = match actor {
        Actor::Dealer => ("The dealer".into(), None),
        Actor::Player(seat) => (actor.to_string(), game.bet(seat)),
    };
    match (state.last_action, bet) {
        (Some(Action::Hold), _) if actor == PERSON => format!("You hold on {total}."),
        _ if actor == PERSON => format!("You have {total}."),
        (Some(Action::Hold), _) => format!("{who} holds on {total}."),
        (Some(Action::Hit), _) => format!("{who} hits, and has {total}."),
        (None, Some(bet)) => format!("{who} bets {bet}, and has {total}."),
        (None, None) => format!("{who} has {total}."),
    }
}

/// Says how many chips a player won or lost in the round that has just been settled, and why.
fn round_result(game: &Game, seat: Seat) -> Markup {
    let chips = game.standing(seat).last_round();
    html! {
        strong { (capitalized(player_name(seat))) (if chips > 0 { " won " } else { " lost " }) (chips.abs()) } ": "
        (wording::why_settled(&game.hand(seat.into()), &game.hand(Actor::Dealer))) "."
    }
}
