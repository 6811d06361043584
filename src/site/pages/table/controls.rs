//! The buttons of a table game.
//!
//! They have two rows, and turns alternate between them: Bet is below, Hit and Hold above, Skip
//! below, Next round above. So a second tap never finds a new button that plays.

use maud::{Markup, html};

use super::story::Story;
use crate::coach::table::Analysis;
use crate::history::Outcome;
use crate::site::links::Action;
use crate::site::pages::GamePage;
use crate::site::pages::parts::{confirmation, key, yes_button};
use crate::table::{Bet, Game, Move, Seat, Waiting};
use crate::wording::{count, signed};

const CHIPS: [u8; 5] = [1, 5, 10, 25, 50];
const FIRST_BET: i64 = 10;

pub fn controls(page: &GamePage<'_>, game: &Game, story: &Story, hint: Option<&Analysis>) -> Markup {
    let finish = html! { button #finish .button data-opens="ask-finish" aria-keyshortcuts="F" { "Finish" (key("F")) } };
    let no_finish = html! { button .button disabled { "Finish" (key("F")) } };
    let (upper, lower) = match game.waiting() {
        Waiting::Bet(_) => (chips(), html! { (finish) (page.hint_button()) (bet(page, game, hint)) }),
        Waiting::Action(_) => (
            page.form(Action::Move, "bare", html! { (plays("hit", "Hit", "H")) (plays("hold", "Hold", "S")) }),
            html! { (no_finish) (page.hint_button()) },
        ),
        Waiting::NextRound => (
            story.part(|scene| html! { @if scene.is_settled() { (page.form(Action::Move, "bare", plays("next", "Next round", "N"))) } }),
            story.part(|scene| html! {
                @if scene.is_settled() { (finish) } @else { (no_finish) button #skip .button { "Skip ahead" (key("Enter")) } }
            }),
        ),
    };
    html! {
        .controls {
            .row.upper { (upper) }
            .row.lower { (lower) }
        }
        (confirmation("ask-finish", "Finish this game?", &ending(page), "Keep playing", page.form(Action::Move, "bare", yes_button("Finish game", Some("end")))))
    }
}

/// What finishing now would mean.
fn ending(page: &GamePage<'_>) -> String {
    let Outcome { score, rounds, .. } = page.game.summary.outcome;
    let ending = format!("It ends at {} after {}, and cannot be carried on.", signed(score), count(rounds, "round"));
    match page.challenge.map_or(0, |challenge| (challenge.rounds() as u64).saturating_sub(rounds.unsigned_abs())) {
        0 => ending,
        lacking => {
            format!("{ending} To compare it with the score to beat, play {} first.", count(lacking, "more round"))
        }
    }
}

pub(super) fn plays(word: &str, label: &str, shortcut: &str) -> Markup {
    html! { button .button.primary id=(word) name="move" value=(word) aria-keyshortcuts=(shortcut) { (label) (key(shortcut)) } }
}

pub(super) fn chips() -> Markup {
    html! {
        .chips role="group" aria-label="Add chips to the bet" {
            @for chips in CHIPS { button .chip data-chips=(chips) aria-label={ "Add " (count(chips, "chip")) } { (chips) } }
            button .link data-chips="0" { "Clear" }
        }
    }
}

/// The field offers the coach's bet after a hint, and otherwise the last one.
fn bet(page: &GamePage<'_>, game: &Game, hint: Option<&Analysis>) -> Markup {
    let offered = match hint.map(|analysis| analysis.best().choice()) {
        Some(Move::Bet(bet)) => bet,
        _ if game.round() == 1 => Bet::clamped(FIRST_BET),
        _ => Bet::clamped(game.standing(Seat::Player1).last_round().abs()),
    };
    page.form(Action::Move, "bet", bet_field(Some(offered)))
}

pub(super) fn bet_field(offered: Option<Bet>) -> Markup {
    html! {
        input #entry name="move" type="number" inputmode="numeric" min=(Bet::MIN) max=(Bet::MAX) value=[offered] placeholder={ (Bet::MIN) " to " (Bet::MAX) } required aria-label="Your bet, in chips"
            title={ "A bet is a whole number from " (Bet::MIN) " to " (Bet::MAX) "." };
        button #deal .button.primary aria-keyshortcuts="B" { "Bet" (key("B")) }
    }
}
