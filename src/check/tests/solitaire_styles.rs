//! The wordings and layouts that a mock solitaire program can have. None of them breaks a rule.

use crate::cards::{Card, Dice};
use crate::wording::rank_name;

/// The wording and layout of a mock solitaire program.
#[derive(Clone, Copy)]
pub(super) struct SolitaireStyle {
    /// The questions before the game, each with the answer that it needs. An empty answer means that any will do.
    pub(super) opening: &'static [(&'static str, &'static str)],
    pub(super) spelling: Spelling,
    /// The text that deals a card, with `{}` for the card.
    pub(super) deal_text: &'static str,
    pub(super) asking: Asking,
    /// The reply to a move that is not allowed.
    pub(super) refusal: &'static str,
    pub(super) layout: Layout,
    /// A question after each move, with the answer that it needs. One with the word `discard` comes only after those.
    pub(super) after_move: Option<(&'static str, &'static str)>,
    /// The message that scoring begins, the text with `{}` for the score, and the message that the game is done.
    pub(super) ending: [&'static str; 3],
}

/// How a card is written when it is dealt, and how it is written on the board.
pub(super) type Spelling = [fn(Card) -> String; 2];

/// The label of a free spot, where `None` means its number, and how the board is drawn from the labels of its 20 spots.
pub(super) type Layout = (Option<&'static str>, fn(&[String]) -> String);

/// How a program asks for a move.
#[derive(Clone, Copy)]
pub(super) enum Asking {
    /// One question, which takes 1 to 20.
    Number(&'static str),
    /// One question, which takes 1 to 16, or the word for a discard.
    NumberOrWord { question: &'static str, discard: &'static str },
    /// A question that takes the word to `play` or to `discard`, and then a question for the `spot`.
    TwoQuestions { first: &'static str, play: &'static str, discard: &'static str, spot: &'static str },
}

fn code(card: Card) -> String {
    card.to_string()
}

fn suit_symbol(card: Card) -> char {
    ['♣', '♦', '♥', '♠'][card.suit() as usize]
}

fn with_symbol(card: Card) -> String {
    format!("{}{}", card.rank(), suit_symbol(card))
}

fn suit_first(card: Card) -> String {
    format!("{}{}", suit_symbol(card), card.rank())
}

fn numbered_pictures(card: Card) -> String {
    code(card).replace('J', "11").replace('Q', "12").replace('K', "13").replace('A', "1")
}

fn drawn(card: Card) -> String {
    format!("\n+-----+\n|{0:<5}|\n|  {1}  |\n|{0:>5}|\n+-----+\n", card.rank(), suit_symbol(card))
}

const SPELLINGS: [Spelling; 11] = [
    [code, code],
    [|card| format!("{} of {:?}", rank_name(card), card.suit()), code],
    [suit_first, suit_first],
    [|card| format!("('{}', '{:?}')", card.rank(), card.suit()), code],
    [numbered_pictures, numbered_pictures],
    [drawn, with_symbol],
    [|card| code(card).replace('A', "\u{410}"); 2],
    [|card| code(card).replace("10", "T").to_lowercase(); 2],
    [|card| format!("[{}]", code(card)); 2],
    [|card| format!("{} {:?} ({card})", rank_name(card), card.suit()).to_uppercase(), code],
    [|card| with_symbol(card).replace('J', "V").replace('Q', "D").replace('K', "R"); 2],
];

const DEAL_TEXTS: [&str; 8] = [
    "Your card: {}\n",
    "You drew the {}. ",
    "Новая карта — {}\n",
    "PLACE AS MANY AS YOU CAN\nNow: {}\n",
    "Next up\n{}\n",
    "{} is the card to play.\n",
    "Carta actual => {}\n",
    "当前的牌：{}\n",
];

const ASKINGS: [Asking; 11] = [
    Asking::Number("Pick a spot from 1 to 20:\n"),
    Asking::Number("Where to? "),
    Asking::Number("Куда её положить (1-20)? "),
    Asking::NumberOrWord { question: "Spot, or 'd' to discard: ", discard: "d" },
    Asking::Number("The QH counts 10. Its number?\n"),
    Asking::TwoQuestions { first: "Play or discard (p/d)? ", play: "p", discard: "d", spot: "Which spot? " },
    Asking::Number("Choose a slot (e.g. 3, as for KH) and press Enter: "),
    Asking::NumberOrWord { question: "Feld 1-16, 0 zum Ablegen: ", discard: "0" },
    Asking::NumberOrWord { question: "Type 1 to 16, or 17 to throw it away\n", discard: "17" },
    Asking::TwoQuestions { first: "1) Jugar\n2) Descartar\nElige: ", play: "1", discard: "2", spot: "Casilla: " },
    Asking::Number("> "),
];

const REFUSALS: [&str; 5] = [
    "That one is taken, as you can see.\n",
    "Место занято.\n",
    "ERROR\n",
    "Invalid position! Please try again.\n",
    "这个位置已经有牌了\n",
];

/// The four rows of the grid and then the discards, as lines of text, from the labels of the 20 `spots`.
fn rows(spots: &[String]) -> [String; 5] {
    [0..5, 5..10, 10..13, 13..16, 16..20].map(|row| spots[row].iter().map(|spot| format!("{spot:<3} ")).collect())
}

fn ruled_rows(spots: &[String]) -> String {
    let row = |row: &[String]| format!("+----+----+\n| {} |\n", row.join(" | "));
    [&spots[0..5], &spots[5..10], &spots[10..13], &spots[13..16]].map(row).concat()
}

const LAYOUTS: [Layout; 10] = [
    (None, |spots| {
        let [a, b, c, d, discards] = rows(spots);
        format!("{a}\n{b}\n    {c}\n    {d}\nDiscards: {discards}\n")
    }),
    (None, |spots| {
        let [a, b, c, d, _] = rows(spots);
        let [top, bottom] = [&spots[16..18], &spots[18..]].map(|pair| pair.join(" "));
        format!("{a}\n\n{b}      {top}\n\n    {c}          {bottom}\n\n    {d}\n")
    }),
    (None, |spots| rows(spots).join("\n") + "\n"),
    (Some("null"), |spots| rows(spots).join("\n") + "\n"),
    (Some("--"), ruled_rows),
    (Some("  "), |spots| {
        let numbered: Vec<_> = (1..).zip(spots).map(|(number, spot)| format!("{number}:[{spot}]")).collect();
        rows(&numbered).join("\n") + "\n"
    }),
    (None, |spots| spots.join("\n\n") + "\n"),
    (None, |spots| format!("Thrown away: {}\n{}", spots[16..].join(", "), ruled_rows(spots))),
    (None, |spots| (1..5).zip(rows(spots)).map(|(number, row)| format!("Row {number}: {row}\n")).collect()),
    (None, |spots| [0..5, 5..10, 10..13, 13..16].map(|row| format!("{:?}\n", &spots[row])).concat()),
];

const OPENINGS: [&[(&str, &str)]; 5] = [
    &[],
    &[("A blackjack is AS + KD.\nWhat is your name? ", ""), ("Ready (y/n)? ", "y")],
    &[("1. New game\n2. Rules\n3. Quit\nYour choice: ", "1")],
    &[("Pulsa Intro para empezar\n", "")],
    &[],
];

const AFTER_MOVES: [Option<(&str, &str)>; 5] = [
    None,
    Some(("Press Enter to go on...", "")),
    Some(("Are you sure? (y/n) ", "y")),
    None,
    Some(("Really discard? [j/n] ", "j")),
];

const ENDINGS: [[&str; 3]; 10] = [
    ["All 16 spots are filled.\n", "Your final score is {}.\n", "Game over.\n"],
    ["Time to count! ", "You made {} points out of 67, where 30 points win. ", "Goodbye!\n"],
    ["Считаем очки...\n", "Итог игры: {}\n", "Игра окончена.\n"],
    ["Scoring\n", "Hand 1 points: 7\nHand 2 points: 0\nHand 3 points: 5\nTotal:\n{}\n", "The end\n"],
    ["Calculating...\n", "Score: {}\nHigh score: 66\n", "Thanks for playing\n"],
    ["Lasketaan kädet\n", "Tulos: {}\nTavoite: 30\n", "Peli on ohi\n"],
    ["=== SCORING ===\n", "{}/67\n", "=== DONE ===\n"],
    ["开始计分\n", "你的得分是{}\n", "游戏结束\n"],
    ["Let us add up the 9 hands.\n", "*** {} pts ***\n", "That was game 1 of 1.\n"],
    ["Auswertung beginnt\n", "Endpunktzahl = {}.0\n", "Spiel beendet\n"],
];

/// The style that takes the entry with this index from each list, where a short list starts again.
const fn style_at(index: usize) -> SolitaireStyle {
    SolitaireStyle {
        opening: OPENINGS[index % OPENINGS.len()],
        spelling: SPELLINGS[index % SPELLINGS.len()],
        deal_text: DEAL_TEXTS[index % DEAL_TEXTS.len()],
        asking: ASKINGS[index % ASKINGS.len()],
        refusal: REFUSALS[index % REFUSALS.len()],
        layout: LAYOUTS[index % LAYOUTS.len()],
        after_move: AFTER_MOVES[index % AFTER_MOVES.len()],
        ending: ENDINGS[index % ENDINGS.len()],
    }
}

/// The style of the handout.
pub(super) const PLAIN: SolitaireStyle = style_at(0);

/// Styles that together have every entry of every list.
pub(super) fn styles() -> impl Iterator<Item = SolitaireStyle> {
    (0..ASKINGS.len()).map(style_at)
}

/// A style whose parts are each picked at random.
pub(super) fn random_style(dice: &mut Dice) -> SolitaireStyle {
    SolitaireStyle {
        opening: dice.pick(&OPENINGS).unwrap(),
        spelling: dice.pick(&SPELLINGS).unwrap(),
        deal_text: dice.pick(&DEAL_TEXTS).unwrap(),
        asking: dice.pick(&ASKINGS).unwrap(),
        refusal: dice.pick(&REFUSALS).unwrap(),
        layout: dice.pick(&LAYOUTS).unwrap(),
        after_move: dice.pick(&AFTER_MOVES).unwrap(),
        ending: dice.pick(&ENDINGS).unwrap(),
    }
}
