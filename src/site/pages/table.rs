//! A table game's page.
//!
//! The page holds the whole round. What a part says belongs to a span of beats, which the script
//! steps through; without the script, or after a reload, the last beat shows.

use crate::cards::Hand;
use crate::coach::table::Analysis;
use crate::table::{Actor, Bet, Event, Game, Hunt, Move, Seat, Waiting};
use maud::{Markup, html};

use super::{GamePage, Page, cards};
use crate::play::advice;
use crate::play::wording::{self, capitalized, count, signed};
use crate::site::links::Action;

const PERSON: Actor = Actor::Player(Seat::Player1);
const CHIPS: [u8; 5] = [1, 5, 10, 25, 50];

/// A beat is each deal to a bot or the dealer, the choice of target, and the settlement.
struct Beats(Vec<Event>);

impl Beats {
    fn of(game: &Game) -> Self {
        let is_beat = |event: &Event| match *event {
            Event::Dealt(actor, _) => actor != PERSON,
            event => matches!(event, Event::Targeted(..) | Event::Settled),
        };
        Self(game.events().into_iter().filter(is_beat).collect())
    }

    /// The first beat that `fits`, counting from 1.
    fn find(&self, fits: impl Fn(&Event) -> bool) -> Option<usize> {
        self.0.iter().position(fits).map(|index| index + 1)
    }

    /// The beat at which `actor` comes to hold `cards` cards.
    fn holding(&self, actor: Actor, cards: usize) -> Option<usize> {
        self.find(|event| matches!(event, Event::Dealt(who, hand) if *who == actor && hand.cards().len() >= cards))
    }

    fn targeted(&self) -> Option<usize> {
        self.find(|event| matches!(event, Event::Targeted(..)))
    }

    fn settled(&self) -> Option<usize> {
        self.find(|event| *event == Event::Settled)
    }
}

/// `content`, shown from one beat until another.
fn during(from: Option<usize>, until: Option<usize>, content: Markup) -> Markup {
    html! { .beat data-from=[from] data-until=[until] hidden[until.is_some()] { (content) } }
}

pub fn page(page: &GamePage<'_>, game: &Game, hint: Option<&Analysis>, comment: Option<String>) -> Page {
    let beats = Beats::of(game);
    let content = html! {
        .felt.table {
            p .round { "Round " (game.round()) @if game.events().contains(&Event::Shuffled) { small { "deck shuffled" } } }
            (dealer(game, &beats))
            @for seat in Seat::ALL { (player(page, game, &beats, seat, hint.is_none())) }
            .controls {
                (controls(page, game, &beats, hint))
                @if let (Some(position), Some(analysis)) = (game.position(), hint) {
                    .advice data-announce { @for line in advice::table::hint(&position, analysis) { p { (line) } " " } }
                } @else {
                    @if let Some(comment) = comment { .advice { p { (comment) } } }
                    p .unseen data-announce { (announcement(game)) }
                }
            }
        }
    };
    page.titled("Table", content)
}

fn hand(game: &Game, beats: &Beats, actor: Actor, moving: bool) -> Markup {
    let hand = game.hand(actor);
    let cards = hand.cards();
    html! {
        .hand {
            @for (&card, held) in cards.iter().zip(1..) {
                (during(beats.holding(actor, held), None, cards::face(card, moving && (actor != PERSON || cards.len() == 2 || held == cards.len()))))
            }
        }
        .score {
            @for held in (2..=cards.len()).filter(|&held| actor != PERSON || held == cards.len()) {
                @let so_far = Hand::new(&cards[..held]).unwrap_or_default();
                (during(beats.holding(actor, held), beats.holding(actor, held + 1), html! { span .pill.bust[so_far.is_bust()] { (wording::total(&so_far)) } }))
            }
        }
    }
}

fn dealer(game: &Game, beats: &Beats) -> Markup {
    let hunting = |seat| format!("Hunting {}: {}.", name(seat), wording::why_targeted(game, seat));
    let before = match game.target() {
        Some(seat) if game.hunt() == Hunt::TopWinner => hunting(seat),
        _ => format!("Will hunt the {}.", game.hunt()),
    };
    html! {
        section .seat.dealer aria-label="Dealer" {
            h2 { "Dealer" }
            (hand(game, beats, Actor::Dealer, true))
            .plan {
                (during(None, beats.targeted(), html! { (before) }))
                @if let (Some(seat), Some(_)) = (game.target(), beats.targeted()) {
                    (during(beats.targeted(), None, html! { strong { (hunting(seat)) } " " (wording::dealer_plan(game, seat)) }))
                }
            }
        }
    }
}

/// As in `you` and `Bot1`.
pub(super) fn name(seat: Seat) -> String {
    if seat == Seat::Player1 { "you".into() } else { seat.to_string() }
}

fn player(page: &GamePage<'_>, game: &Game, beats: &Beats, seat: Seat, moving: bool) -> Markup {
    let (standing, settled) = (game.standing(seat), beats.settled());
    let account = |chips: i64, net_wins: i64| {
        html! {
            dl { div { dt { "Chips" } dd { (signed(chips)) } } div { dt { "Net wins" } dd { (signed(net_wins)) } } }
        }
    };
    let (won, known_from) = (standing.last_round(), beats.targeted().filter(|_| game.hunt() != Hunt::TopWinner));
    html! {
        section .seat.you[seat == Seat::Player1] aria-label=(capitalized(name(seat))) {
            @if game.target() == Some(seat) {
                (during(known_from, None, html! { .target { span { "◎ Target: " (game.hunt()) } } }))
            }
            h2 { (capitalized(name(seat))) " " small { @if seat == Seat::Player1 { (seat) } @else if let Some(bots) = page.game.summary.kind.bots() { (bots) } } }
            (hand(game, beats, seat.into(), moving))
            .stake {
                @if let Some(bet) = game.bet(seat) {
                    (during(beats.holding(seat.into(), 2), None, html! { span .chip role="img" aria-label={ "Bet " (bet) } { (bet) } }))
                }
                @if settled.is_some() {
                    (during(settled, None, html! { span .pill.won[won > 0].bust[won < 0] { (if won > 0 { "Won " } else { "Lost " }) (won.abs()) } }))
                }
            }
            @if settled.is_some() { (during(None, settled, account(standing.chips() - won, wording::net_wins_at_start(game, seat)))) }
            (during(settled, None, account(standing.chips(), standing.net_wins())))
        }
    }
}

fn controls(page: &GamePage<'_>, game: &Game, beats: &Beats, hint: Option<&Analysis>) -> Markup {
    let button = |id: &str, label: &str, key: &str, primary: bool| {
        html! {
            button .button.primary[primary] id=(id) name="move" value=(id) data-key=(key) aria-keyshortcuts=(key) data-focus[primary] {
                (label) " " kbd aria-hidden="true" { (key.to_uppercase()) }
            }
        }
    };
    match game.waiting() {
        Waiting::Bet(_) => {
            let offered = match hint.map(|analysis| analysis.best().choice()) {
                Some(Move::Bet(bet)) => bet,
                _ => Bet::clamped(if game.round() == 1 { 10 } else { game.standing(Seat::Player1).last_round().abs() }),
            };
            html! {
                .chips role="group" aria-label="Add chips to the bet" {
                    @for chips in CHIPS { button .chip data-chips=(chips) aria-label={ "Add " (count(chips, "chip")) } { (chips) } }
                    button .link data-chips="0" { "Clear" }
                }
                .actions {
                    (page.form(Action::Move, "inline", html! {
                        input #bet name="move" type="number" min=(Bet::MIN) max=(Bet::MAX) value=(offered) required aria-label="Your bet, in chips" data-digits;
                        button #deal .button.primary data-focus { "Bet and deal" }
                    }))
                    (page.hint_button())
                }
            }
        }
        Waiting::Action(_) => html! {
            .actions {
                (page.form(Action::Move, "inline", html! { (button("hit", "Hit", "h", true)) (button("hold", "Hold", "s", false)) }))
                (page.hint_button())
            }
        },
        Waiting::NextRound => html! {
            (during(None, beats.settled(), html! { button #skip .button data-skip data-focus { "Skip ahead" } }))
            (during(beats.settled(), None, page.form(Action::Move, "actions", html! {
                (button("next", "Next round", "n", true)) (button("end", "Finish game", "f", false))
            })))
        },
    }
}

fn announcement(game: &Game) -> String {
    let held = |actor| wording::total(&game.hand(actor));
    match game.waiting() {
        Waiting::Bet(_) => format!("Round {}. Place your bet.", game.round()),
        Waiting::Action(_) => {
            let names: Vec<_> = game.hand(PERSON).cards().iter().map(|&card| cards::name(card)).collect();
            format!("You have {}: {}. Hit or hold?", names.join(", "), held(PERSON))
        }
        Waiting::NextRound => {
            let results = Seat::ALL.map(|seat| {
                let chips = game.standing(seat).last_round();
                let verb = if chips > 0 { "won" } else { "lost" };
                format!("{} {verb} {} with {}.", capitalized(name(seat)), count(chips.abs(), "chip"), held(seat.into()))
            });
            format!("The dealer has {}. {}", held(Actor::Dealer), results.join(" "))
        }
    }
}
