//! Rewriting the unusual ways in which programs show a card, so that the usual reader of cards can read them.

use std::ops::Range;

use crate::cards::Card;
use crate::notation::words::{Meaning, lines, words};

/// Numbers that stand for a picture card or an ace.
const RANK_NUMBERS: [(&str, &str); 4] = [("11", "J"), ("12", "Q"), ("13", "K"), ("14", "A")];
/// Cyrillic and Greek letters that look like a Latin rank or suit.
const FOREIGN_LETTERS: [(&str, &str); 7] = [
    ("\u{410}", "A"),
    ("\u{391}", "A"),
    ("\u{41a}", "K"),
    ("\u{39a}", "K"),
    ("\u{421}", "C"),
    ("\u{41d}", "H"),
    ("\u{397}", "H"),
];
/// The characters that make the left and right edge of a drawn card.
const CARD_EDGES: [char; 4] = ['|', '│', '║', '┃'];
/// In a drawn card, the suit is at most this many lines below the rank, and this many columns to its right.
const MAX_LINES_APART: usize = 3;
const MAX_COLUMNS_APART: usize = 7;
/// Looking for drawn cards is slow, and a longer text than this is a flood.
const MAX_BYTES_WITH_DRAWN_CARDS: usize = 50_000;

/// The `text` with each card in a spelling that `notation` reads.
pub(super) fn with_usual_cards(text: &str) -> String {
    let mut lines: Vec<_> = lines(text).map(respell_words).collect();
    if text.contains(CARD_EDGES) && text.len() <= MAX_BYTES_WITH_DRAWN_CARDS {
        join_drawn_cards(&mut lines);
    }
    lines.join("\n") + if text.ends_with('\n') { "\n" } else { "" }
}

/// The `line` with words such as `13D`, or an ace in Cyrillic, replaced by the card's usual name.
fn respell_words(line: &str) -> String {
    let mut respelled = String::new();
    let mut copied_up_to = 0;
    let could_be_card = |text: &str| (2..=4).contains(&text.chars().count()) && !text.chars().all(is_foreign_letter);
    for word in words(line).iter().filter(|word| word.meaning == Meaning::Other && could_be_card(word.text)) {
        let replacements = RANK_NUMBERS.iter().chain(&FOREIGN_LETTERS);
        let usual = replacements.fold(word.text.to_owned(), |text, (from, to)| text.replace(from, to));
        if let Ok(card) = usual.parse::<Card>() {
            respelled += &format!("{}{card}", &line[copied_up_to..word.span.start]);
            copied_up_to = word.span.end;
        }
    }
    respelled + &line[copied_up_to..]
}

fn is_foreign_letter(c: char) -> bool {
    c.is_alphabetic() && !c.is_ascii()
}

/// A rank or a suit that stands by itself between the edges of a drawn card.
struct CardPart {
    line: usize,
    column: usize,
    span: Range<usize>,
    text: String,
}

/// Replaces the top rank of each drawn card by the card's name, and erases the rest of that card.
fn join_drawn_cards(lines: &mut [String]) {
    let mut parts = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.contains(CARD_EDGES)) {
        for word in words(line).iter().filter(|word| word.card().is_none()) {
            let column = line[..word.span.start].chars().count();
            parts.push(CardPart { line: index, column, span: word.span.clone(), text: word.text.into() });
        }
    }
    let mut replacements: Vec<Option<String>> = vec![None; parts.len()];
    for (rank_index, rank) in parts.iter().enumerate() {
        let nearby = || {
            let below = parts.iter().enumerate().skip(rank_index + 1);
            let near = below.take_while(|(_, part)| part.line <= rank.line + 2 * MAX_LINES_APART);
            near.filter(|(_, part)| (rank.column..=rank.column + MAX_COLUMNS_APART).contains(&part.column))
        };
        let card_with = |(index, suit): (usize, &CardPart)| {
            let is_free = replacements[index].is_none() && suit.line <= rank.line + MAX_LINES_APART;
            let is_suit = format!("K {}", suit.text).parse::<Card>().is_ok();
            let card: Card = format!("{} {}", rank.text, suit.text).parse().ok()?;
            (is_free && is_suit).then_some((card, suit.line, index))
        };
        // The suit must be the very next thing, or else a free spot's number would take the suit of a card below it.
        let found = nearby().next().and_then(card_with).filter(|_| replacements[rank_index].is_none());
        let Some((card, suit_line, suit_index)) = found else { continue };
        replacements[rank_index] = Some(card.to_string());
        let last_line = 2 * suit_line - rank.line;
        for (index, part) in nearby().filter(|(_, part)| part.line <= last_line.max(suit_line + 1)) {
            if part.text == rank.text || part.text == parts[suit_index].text {
                replacements[index] = Some(" ".into());
            }
        }
    }
    for (part, replacement) in parts.iter().zip(replacements).rev() {
        if let Some(replacement) = replacement {
            lines[part.line].replace_range(part.span.clone(), &replacement);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards_in(text: &str) -> String {
        let usual = with_usual_cards(text);
        let cards = usual.lines().flat_map(words).filter_map(|word| word.card());
        cards.map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn numbered_pictures_and_foreign_letters_are_cards_but_words_are_not() {
        assert_eq!(cards_in("13D 11♥ S12 14c 1H 15H 111"), "KD JH QS AC AH");
        assert_eq!(cards_in("\u{410}H 10\u{421} НА ТС"), "AH 10C");
    }

    #[test]
    fn a_card_that_is_drawn_over_several_lines_is_one_card() {
        assert_eq!(cards_in("+-----+\n|10   |\n|  ♥  |\n|   10|\n+-----+\n"), "10H");
        assert_eq!(cards_in("│K    │ │7    │\n│     │ │♣   ♣│\n│  S  │ │♣   ♣│\n│    K│ │    7│\n"), "KS 7C");
        assert_eq!(cards_in("| 1   |\n|     |\n+-----+\n|Q    |\n|  D  |\n"), "QD");
        assert_eq!(cards_in("| 1 | 2 | KH |\n| 6 | 7 | 8 |\n"), "KH");
    }
}
