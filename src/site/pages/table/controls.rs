//! The buttons of a table game.
//!
//! The buttons have two rows, and the turns alternate between them: Bet is below, Hit and Hold are above, Skip is
//! below, and Next round is above. So an accidental second tap never lands on a new button that plays a move.

use maud::{Markup, html};

use super::has_played_challenge_rounds;
use super::scenes::{RoundScenes, Scene};
use crate::coach::table::Analysis;
use crate::history::Outcome;
use crate::site::links::GameAction;
use crate::site::pages::game::GameContext;
use crate::site::pages::widgets::{confirm_button, confirm_dialog, shortcut_label};
use crate::table::{Bet, Game, Move, Seat, Waiting};
use crate::wording::{count, signed};

/// The values of the chips that can be added to a bet.
const CHIP_VALUES: [u8; 5] = [1, 5, 10, 25, 50];
/// The bet that the field holds in the first round.
const DEFAULT_BET: i64 = 10;

/// The two rows of buttons for what the game is waiting for, and the dialog that confirms finishing the game.
pub fn button_rows(context: &GameContext<'_>, game: &Game, scenes: &RoundScenes, hint: Option<&Analysis>) -> Markup {
    let move_form = |class, fields| context.form(GameAction::Move, class, fields);
    let finish_button = html! {
        button #finish .button data-opens="ask-finish" aria-keyshortcuts="F" { "Finish" (shortcut_label("F")) }
    };
    let disabled_finish_button = html! { button .button disabled { "Finish" (shortcut_label("F")) } };
    let upper_row;
    let lower_row;
    match game.waiting() {
        Waiting::Bet(_) => {
            let bet_form = move_form("bet", bet_field_and_button(Some(suggested_bet(game, hint))));
            upper_row = chip_buttons();
            lower_row = html! { (finish_button) (context.hint_button()) (bet_form) };
        }
        Waiting::Action(_) => {
            upper_row = move_form("bare", hit_and_hold_buttons());
            lower_row = html! { (disabled_finish_button) (context.hint_button()) };
        }
        Waiting::NextRound => {
            upper_row = scenes.draw_each(|scene: &Scene| {
                html! {
                    @if scene.is_settled() {
                        @if has_played_challenge_rounds(context) {
                            button #compare .button.primary data-opens="ask-finish" { "Finish and compare" }
                        }
                        (move_form("bare", move_button("next", "Next round", "N")))
                    }
                }
            });
            lower_row = scenes.draw_each(|scene: &Scene| {
                html! {
                    @if scene.is_settled() {
                        (finish_button)
                    } @else {
                        (disabled_finish_button)
                        button #skip .button { "Skip ahead" (shortcut_label("Enter")) }
                    }
                }
            });
        }
    }
    let finish_form = move_form("bare", confirm_button("Finish game", Some("end")));
    html! {
        .controls {
            .row.upper { (upper_row) }
            .row.lower { (lower_row) }
        }
        (confirm_dialog("ask-finish", "Finish this game?", &finish_warning(context), "Keep playing", finish_form))
    }
}

/// Says what finishing the table game now would mean, and how many more rounds a score to beat needs.
fn finish_warning(context: &GameContext<'_>) -> String {
    let Outcome { score, rounds, .. } = context.game.summary.outcome;
    let warning = format!("It ends at {} after {}, and cannot be continued.", signed(score), count(rounds, "round"));
    let rounds_needed = u64::from(context.challenge_rounds().unwrap_or(0));
    let rounds_missing = rounds_needed.saturating_sub(rounds.unsigned_abs());
    if rounds_missing == 0 {
        return warning;
    }
    format!("{warning} To compare it with the score to beat, play {} first.", count(rounds_missing, "more round"))
}

/// A button that posts `move_word` as the move of the form around it.
fn move_button(move_word: &str, label: &str, shortcut: &str) -> Markup {
    html! {
        button .button.primary id=(move_word) name="move" value=(move_word) aria-keyshortcuts=(shortcut) {
            (label) (shortcut_label(shortcut))
        }
    }
}

pub(super) fn hit_and_hold_buttons() -> Markup {
    html! { (move_button("hit", "Hit", "H")) (move_button("hold", "Hold", "S")) }
}

/// The buttons that add chips to the number in the bet field, and the button that clears the field.
pub(super) fn chip_buttons() -> Markup {
    html! {
        .chips role="group" aria-label="Add chips to the bet" {
            @for value in CHIP_VALUES {
                button .chip data-chips=(value) aria-label={ "Add " (count(value, "chip")) } { (value) }
            }
            button .link data-chips="0" { "Clear" }
        }
    }
}

/// The bet to put in the field: the coach's bet after a hint, and otherwise the last round's bet or the default.
fn suggested_bet(game: &Game, hint: Option<&Analysis>) -> Bet {
    match hint.map(|analysis| analysis.best().choice()) {
        Some(Move::Bet(bet)) => bet,
        _ if game.round() == 1 => Bet::clamped(DEFAULT_BET),
        _ => Bet::clamped(game.standing(Seat::Player1).last_round().abs()),
    }
}

/// The field for typing a bet, which starts with `initial_bet`, and the Bet button.
pub(super) fn bet_field_and_button(initial_bet: Option<Bet>) -> Markup {
    html! {
        input #entry name="move" type="number" inputmode="numeric" min=(Bet::MIN) max=(Bet::MAX) value=[initial_bet]
            placeholder={ (Bet::MIN) " to " (Bet::MAX) } required aria-label="Your bet, in chips"
            title={ "A bet is a whole number from " (Bet::MIN) " to " (Bet::MAX) "." };
        button #deal .button.primary aria-keyshortcuts="B" { "Bet" (shortcut_label("B")) }
    }
}
