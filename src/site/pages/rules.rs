//! The rules of each game, in brief.

use maud::{Markup, html};

use super::strategy;
use super::widgets::shortcut_label;
use crate::cards::DealNumber;
use crate::solitaire::{BEST_SCORE, WINNING_SCORE};
use crate::table::Bet;
use crate::table::dealer::TOP_WINNER_FROM;
use crate::wording::{self, GameName};

/// The rule for counting cards, which both games share. The word `soft` follows it.
const COUNTING_RULE: &str =
    "Pictures count 10. An ace counts 11, or 1 if that would pass 21; a hand whose ace is 11 is ";

/// The keys to press, and what they do.
type Shortcut = (&'static str, &'static str);

const REVIEW_SHORTCUT: Shortcut = ("← →", "step through a review");
const SOLITAIRE_SHORTCUTS: &[Shortcut] =
    &[("1 to 20, then Enter", "place the card"), ("D", "discard"), ("?", "hint"), REVIEW_SHORTCUT];
const TABLE_SHORTCUTS: &[Shortcut] = &[
    ("A number, then Enter", "bet that"),
    ("B", "bet the amount shown"),
    ("H", "hit"),
    ("S", "hold"),
    ("Enter", "skip ahead"),
    ("N", "next round"),
    ("F", "finish"),
    ("D", "the cards left"),
    ("?", "hint"),
    REVIEW_SHORTCUT,
];

/// The rules of solitaire, as a heading, a short list, and the points for each hand.
pub fn solitaire_rules() -> Markup {
    html! {
        h2 { "Solitaire: nine hands from 16 cards" }
        ul {
            li {
                "Place each card on the grid, for good, or in one of four discard spots. \
                 Every row and column is a hand."
            }
            li { (COUNTING_RULE) dfn { "soft" } "." }
            li { "Over 21 is " dfn { "bust" } ". A hand that can no longer avoid that is " dfn { "doomed" } "." }
            li { "A " dfn { "blackjack" } " is 21 from two cards, so only the two outer columns can make one." }
            li { (WINNING_SCORE) " points is a win, and " (BEST_SCORE) " is perfect." }
        }
        (points_list())
    }
}

/// Lists how many points each total of a solitaire hand scores.
pub fn points_list() -> Markup {
    html! {
        dl .points aria-label="Points for each hand" {
            @for (hand, points) in wording::named_point_table() { div { dt { (hand) } dd { (points) } } }
        }
    }
}

/// The rules of the table game, as a heading and a short list.
pub fn table_rules() -> Markup {
    html! {
        h2 { "Table: a dealer who hunts one player" }
        ul {
            li {
                "Bet " (Bet::MIN) " to " (Bet::MAX) " chips, then " dfn { "hit" } " for another card or " dfn { "hold" }
                ". You win your bet if you beat the dealer's total or the dealer goes over 21. A tie loses."
            }
            li { "Your " dfn { "balance" } " starts at 0, and may go below it. The game lasts until you finish it." }
            li { (COUNTING_RULE) dfn { "soft" } "." }
            li { "Over 21 is " dfn { "bust" } ", and loses even if the dealer is bust too." }
            li {
                "A " dfn { "blackjack" } " is 21 from two cards. \
                 Yours beats any other hand, but the dealer's beats everything, even yours."
            }
            li {
                "The dealer tries to beat only its " dfn { "target" } ": the highest bidder or, while someone has "
                (TOP_WINNER_FROM) " or more " dfn { "net wins" } " (rounds won less rounds lost), the top winner. \
                 Stay out of its sight, and the odds are with you."
            }
        }
    }
}

/// The Rules button, which opens the [`dialog`].
pub fn open_dialog_button() -> Markup {
    html! { button #rules .button data-opens="rules-sheet" aria-keyshortcuts="R" { "Rules" (shortcut_label("R")) } }
}

/// The dialog with a game's rules, the summary of its strategy, its keyboard shortcuts, and the person's preferences.
pub fn dialog(game: GameName, deal: Option<DealNumber>) -> Markup {
    let (rules, shortcuts) = match game {
        GameName::Solitaire => (solitaire_rules(), SOLITAIRE_SHORTCUTS),
        GameName::Table => (table_rules(), TABLE_SHORTCUTS),
    };
    html! {
        dialog #rules-sheet .panel aria-label="Rules" {
            form .close method="dialog" { button .button autofocus { "Close" } }
            (rules)
            // The top bar names a daily deal by its date, so its number is here.
            @if let Some(number) = deal { p { "This game is deal " (number) "." } }
            details { summary { "Summary of the lessons" } (strategy::summary(game)) }
            h3 { "Keys" }
            dl .keys { @for (keys, effect) in shortcuts { div { dt { (keys) } dd { (effect) } } } }
            label { input type="checkbox" data-preference="keys"; " Single keys work as shortcuts" }
            @if game == GameName::Solitaire {
                label { input type="checkbox" data-preference="tips"; " Tips until I have finished a game" }
            }
        }
    }
}
