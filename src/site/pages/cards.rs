//! Playing cards, drawn in SVG.

use maud::{Markup, html};

use crate::cards::{Card, Suit, Unseen};
use crate::wording::{count, rank_name, unseen_counts};

/// The name and the SVG outline of each suit and each picture, in a box of 100 by 100.
const SHAPES: [(&str, &str); 7] = [
    (
        "hearts",
        "M50 94C30 72 4 54 4 31 4 16 15 7 28 7c10 0 18 6 22 16C54 13 62 7 72 7c13 0 24 9 24 24 0 23-26 41-46 63Z",
    ),
    ("diamonds", "M50 2Q67 28 89 50 67 72 50 98 33 72 11 50 33 28 50 2Z"),
    (
        "spades",
        "M50 2C34 22 6 38 6 59c0 13 10 21 21 21 8 0 15-4 19-10-1 12-5 20-13 27h34c-8-7-12-15-13-27 4 6 11 10 19 10 11 0 21-8 21-21C94 38 66 22 50 2Z",
    ),
    (
        "clubs",
        "M50 3a22 22 0 0 0-16 37A22 22 0 1 0 46 69c-1 13-5 21-13 28h34c-8-7-12-15-13-28A22 22 0 1 0 66 40 22 22 0 0 0 50 3Z",
    ),
    ("K", "M12 76 4 26l26 22L50 14l20 34 26-22-8 50ZM12 82h76v10H12Z"),
    ("Q", "M18 78 8 40l18 16 3-28 13 24 8-30 8 30 13-24 3 28 18-16-10 38ZM18 83h64v8H18ZM50 6l6 7-6 7-6-7Z"),
    ("J", "M50 10 84 22v30c0 20-16 33-34 42C32 85 16 72 16 52V22Zm0 14-6 16v36h12V40Z"),
];

/// A hidden SVG element that defines the suits and the pictures once, for every card on the page to refer to.
pub fn shape_definitions() -> Markup {
    html! {
        svg .visually-hidden aria-hidden="true" {
            @for (name, outline) in SHAPES {
                symbol id={ "shape-" (name) } viewBox="0 0 100 100" {
                    // The jack's outline has a hole in it.
                    path d=(outline) fill-rule=[(name == "J").then_some("evenodd")] {}
                }
            }
        }
    }
}

fn suit_name(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => "clubs",
        Suit::Diamonds => "diamonds",
        Suit::Hearts => "hearts",
        Suit::Spades => "spades",
    }
}

/// A card's name in words, such as `king of hearts`.
pub fn full_name(card: Card) -> String {
    format!("{} of {}", rank_name(card), suit_name(card.suit()))
}

/// Draws the face of a card.
pub fn face(card: Card) -> Markup {
    face_animated_if(false, card)
}

/// Draws the face of a card. If `is_animated`, the card arrives with a short motion, as if it were being dealt.
pub fn face_animated_if(is_animated: bool, card: Card) -> Markup {
    let suit = suit_name(card.suit());
    let is_picture = matches!(card.rank(), "J" | "Q" | "K");
    html! {
        svg .card.red[card.suit().is_red()].fresh[is_animated] viewBox="0 0 100 136" role="img"
            aria-label=(full_name(card)) {
            rect .paper x="0.5" y="0.5" width="99" height="135" rx="9" {}
            text x="9" y="38" { (card.rank()) }
            use href={ "#shape-" (suit) } x="63" y="10" width="29" height="29" {}
            @if is_picture {
                rect .court x="9" y="49" width="82" height="78" rx="5" {}
                use href={ "#shape-" (card.rank()) } x="20" y="57" width="60" height="60" {}
            } @else {
                use href={ "#shape-" (suit) } x="18" y="56" width="64" height="64" {}
            }
        }
    }
}

/// Draws a fan of cards with a caption, as an illustration. `cards` names them, as in `AS KH`.
pub fn example_hand(cards: &str, caption: &str) -> Markup {
    html! {
        figure .fan {
            div { @for card in cards.split(' ').flat_map(str::parse) { (face(card)) } }
            figcaption { (caption) }
        }
    }
}

/// A panel that shows how many cards of each value have not been seen yet.
pub fn unseen_cards_panel(unseen: Unseen) -> Markup {
    html! {
        section .counts {
            h2 { (count(unseen.total(), "unseen card")) }
            dl {
                @for (value, cards_left) in unseen_counts(unseen) {
                    div .gone[cards_left == 0] { dt { (value) } dd { (cards_left) } }
                }
            }
        }
    }
}

/// Draws each card as just its rank and suit, small enough to fit in a line of text.
pub fn small_cards(cards: &[Card]) -> Markup {
    html! {
        @for &card in cards {
            span .mini.red[card.suit().is_red()] role="img" aria-label=(full_name(card)) {
                (card.rank())
                svg viewBox="0 0 100 100" { use href={ "#shape-" (suit_name(card.suit())) } {} }
            }
        }
    }
}
