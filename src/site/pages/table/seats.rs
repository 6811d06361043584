//! The seats of the dealer and the players.

use maud::{Markup, html};

use super::scenes::{RoundScenes, Scene, SeatState};
use super::{PERSON, player_name};
use crate::site::pages::cards;
use crate::table::{Action, Actor, Bot, Game, Seat};
use crate::wording::{self, Tense, capitalized, signed};

/// How many cards a hand starts with.
const FIRST_CARDS: usize = 2;

/// Draws the seats at the table, in every scene of the current round.
pub struct SeatsView<'a> {
    pub game: &'a Game,
    pub scenes: &'a RoundScenes,
    /// The strategy of the two bots.
    pub bots: Option<Bot>,
    /// Whether the person's newest cards have just been dealt, and so should be animated.
    pub person_has_new_cards: bool,
}

impl SeatsView<'_> {
    /// Draws the dealer's seat: the hand, its total, and whom the dealer hunts.
    pub fn dealer_seat(&self) -> Markup {
        html! {
            section .seat.dealer aria-label="Dealer" {
                (self.turn_marker(Actor::Dealer))
                h2 { "Dealer" }
                (self.hand_cards(Actor::Dealer))
                .status { (self.hand_total(Actor::Dealer)) }
                .plan { (self.scenes.draw_each(|scene| self.dealer_plan(scene))) }
            }
        }
    }

    /// Draws a player's seat: the name, the hand, the bet and the balance, and a mark if the dealer hunts this player.
    pub fn player_seat(&self, seat: Seat) -> Markup {
        let actor = Actor::from(seat);
        let is_person = actor == PERSON;
        let name = capitalized(player_name(seat));
        let target_marker = |scene: &Scene| html! { @if scene.target == Some(seat) { span .target { "Target" } } };
        html! {
            section .seat.you[is_person].bot[!is_person] aria-label=(name) {
                (self.turn_marker(actor))
                h2 { (name) @if let Some(bots) = self.bots.filter(|_| !is_person) { " " small { (bots) } } }
                (self.scenes.draw_each(target_marker))
                (self.hand_cards(actor))
                .status { (self.scenes.draw_each(|scene| self.bet_or_result(scene, seat))) (self.hand_total(actor)) }
                .account { (self.scenes.draw_each(|scene| self.balance_and_net_wins(scene, seat))) }
            }
        }
    }

    /// Says whom the dealer hunts in this scene, and why. From the dealer's turn on, it also says how the dealer plays.
    fn dealer_plan(&self, scene: &Scene) -> Markup {
        let game = self.game;
        match scene.target {
            Some(seat) if scene.is_settled() => html! {
                strong { "Hunted " (player_name(seat)) } ", " (wording::why_targeted(game, seat, Tense::Past)) ". "
                (wording::dealer_plan(game, seat, Tense::Past))
            },
            Some(seat) => html! {
                strong { "Hunts " (player_name(seat)) } ", " (wording::why_targeted(game, seat, Tense::Present)) "."
                @if scene.turn == Some(Actor::Dealer) { " " (wording::dealer_plan(game, seat, Tense::Present)) }
            },
            None => html! { "Will hunt the " (game.hunt()) "." },
        }
    }

    /// The label that marks a seat in the scenes in which it is `actor`'s turn.
    fn turn_marker(&self, actor: Actor) -> Markup {
        let label = if actor == PERSON { "Your turn" } else { "Playing" };
        self.scenes.draw_each(|scene| html! { @if scene.turn == Some(actor) { .turn { span { (label) } } } })
    }

    /// Draws the cards of `actor`'s hand. Each card is visible from the scene in which it is dealt.
    fn hand_cards(&self, actor: Actor) -> Markup {
        let hand = self.game.hand(actor);
        let card_count = hand.cards().len();
        let draw_card = |scene: &Scene, index: usize| {
            let is_dealt = index < scene.seat(actor).hand.cards().len();
            // The person saw their earlier cards on the page before this one, so only the newest are animated.
            let is_newest = card_count == FIRST_CARDS || index + 1 == card_count;
            let is_animated = actor != PERSON || (self.person_has_new_cards && is_newest);
            html! { @if is_dealt { (cards::face_animated_if(is_animated, hand.cards()[index])) } }
        };
        html! {
            .hand { @for index in 0..card_count { (self.scenes.draw_each(|scene| draw_card(scene, index))) } }
        }
    }

    /// Draws the total of `actor`'s hand in each scene, with `hit` or `held` beside it while the round goes on.
    fn hand_total(&self, actor: Actor) -> Markup {
        self.scenes.draw_each(|scene| {
            let SeatState { hand, last_action } = scene.seat(actor);
            let shown_action = if hand.is_bust() || scene.is_settled() { None } else { last_action };
            html! {
                @if !hand.cards().is_empty() {
                    span .pill.bust[hand.is_bust()] { (wording::hand_total(&hand)) }
                    @match shown_action {
                        Some(Action::Hit) => span .deed { "hit" },
                        Some(Action::Hold) => span .deed { "held" },
                        None => {}
                    }
                }
            }
        })
    }

    /// Draws a player's bet once they have cards, or the chips that they won or lost once the round is settled.
    fn bet_or_result(&self, scene: &Scene, seat: Seat) -> Markup {
        let chips_won = self.game.standing(seat).last_round();
        let has_cards = !scene.seat(seat.into()).hand.cards().is_empty();
        html! {
            @if scene.is_settled() {
                span .pill.won[chips_won > 0].lost[chips_won < 0] {
                    (if chips_won > 0 { "Won " } else { "Lost " }) (chips_won.abs())
                }
            } @else if let Some(bet) = self.game.bet(seat).filter(|_| has_cards) {
                span .chip role="img" aria-label={ "Bet " (bet) } { (bet) }
            }
        }
    }

    /// Draws a player's balance and net wins. They include this round only in the scene in which it is settled.
    fn balance_and_net_wins(&self, scene: &Scene, seat: Seat) -> Markup {
        let standing = self.game.standing(seat);
        let (balance, net_wins) = if scene.is_settled() {
            (standing.chips(), standing.net_wins())
        } else {
            wording::chips_and_net_wins_before_round(self.game, seat)
        };
        html! {
            dl {
                div { dt { "Balance" } dd { (signed(balance)) } }
                div { dt { "Net wins" } dd { (signed(net_wins)) } }
            }
        }
    }
}
