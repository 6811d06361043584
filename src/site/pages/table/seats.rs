//! The dealer's place and the players'.

use maud::{Markup, html};

use super::name;
use super::story::{PERSON, Scene, Story};
use crate::site::pages::cards;
use crate::table::{Action, Actor, Bot, Game, Seat};
use crate::wording::{self, Tense, capitalized, signed};

pub struct Seats<'a> {
    pub game: &'a Game,
    pub story: &'a Story,
    pub bots: Option<Bot>,
    /// Whether the person's newest cards have just been dealt.
    pub just_dealt: bool,
}

impl Seats<'_> {
    pub fn dealer(&self) -> Markup {
        let plan = |scene: &Scene| match scene.target {
            Some(seat) if scene.is_settled() => html! {
                strong { "Hunted " (name(seat)) } ", " (wording::why_targeted(self.game, seat, Tense::Past)) ". "
                (wording::dealer_plan(self.game, seat, Tense::Past))
            },
            Some(seat) => html! {
                strong { "Hunts " (name(seat)) } ", " (wording::why_targeted(self.game, seat, Tense::Present)) "."
                @if scene.turn == Some(Actor::Dealer) { " " (wording::dealer_plan(self.game, seat, Tense::Present)) }
            },
            None => html! { "Will hunt the " (self.game.hunt()) "." },
        };
        html! {
            section .seat.dealer aria-label="Dealer" {
                (self.turn_mark(Actor::Dealer))
                h2 { "Dealer" }
                (self.hand(Actor::Dealer))
                .status { (self.total(Actor::Dealer)) }
                .plan { (self.story.part(plan)) }
            }
        }
    }

    pub fn player(&self, seat: Seat) -> Markup {
        let is_person = Actor::from(seat) == PERSON;
        html! {
            section .seat.you[is_person].bot[!is_person] aria-label=(capitalized(name(seat))) {
                (self.turn_mark(seat.into()))
                h2 { (capitalized(name(seat))) @if let Some(bots) = self.bots.filter(|_| !is_person) { " " small { (bots) } } }
                (self.story.part(|scene| html! { @if scene.target == Some(seat) { span .target { "Target" } } }))
                (self.hand(seat.into()))
                .status { (self.story.part(|scene| self.bet(scene, seat))) (self.total(seat.into())) }
                .account { (self.story.part(|scene| self.account(scene, seat))) }
            }
        }
    }

    fn turn_mark(&self, actor: Actor) -> Markup {
        let label = if actor == PERSON { "Your turn" } else { "Playing" };
        self.story.part(|scene| html! { @if scene.turn == Some(actor) { .turn { span { (label) } } } })
    }

    fn hand(&self, actor: Actor) -> Markup {
        let hand = self.game.hand(actor);
        let cards = hand.cards();
        let is_fresh = |index| actor != PERSON || (self.just_dealt && (cards.len() == 2 || index + 1 == cards.len()));
        html! {
            .hand {
                @for (index, &card) in cards.iter().enumerate() {
                    (self.story.part(|scene| html! { @if index < scene.seat(actor).hand.cards().len() { (cards::face(card, is_fresh(index))) } }))
                }
            }
        }
    }

    /// The total, with what was done to it.
    fn total(&self, actor: Actor) -> Markup {
        self.story.part(|scene| {
            let (hand, action) = (scene.seat(actor).hand, scene.seat(actor).action);
            html! {
                @if !hand.cards().is_empty() {
                    span .pill.bust[hand.is_bust()] { (wording::total(&hand)) }
                    @match action.filter(|_| !hand.is_bust() && !scene.is_settled()) {
                        Some(Action::Hit) => span .deed { "hit" },
                        Some(Action::Hold) => span .deed { "held" },
                        None => {}
                    }
                }
            }
        })
    }

    /// The bet, or what came of it.
    fn bet(&self, scene: &Scene, seat: Seat) -> Markup {
        let won = self.game.standing(seat).last_round();
        html! {
            @if scene.is_settled() {
                span .pill.won[won > 0].lost[won < 0] { (if won > 0 { "Won " } else { "Lost " }) (won.abs()) }
            } @else if let Some(bet) = self.game.bet(seat).filter(|_| !scene.seat(seat.into()).hand.cards().is_empty()) {
                span .chip role="img" aria-label={ "Bet " (bet) } { (bet) }
            }
        }
    }

    fn account(&self, scene: &Scene, seat: Seat) -> Markup {
        let standing = self.game.standing(seat);
        let (balance, net_wins) = if scene.is_settled() {
            (standing.chips(), standing.net_wins())
        } else {
            wording::standing_at_start(self.game, seat)
        };
        html! { dl { div { dt { "Balance" } dd { (signed(balance)) } } div { dt { "Net wins" } dd { (signed(net_wins)) } } } }
    }
}
