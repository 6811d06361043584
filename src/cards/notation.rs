//! Reading lists of cards as people type and save them.

use super::{Card, ParseCardError};

/// A word in a list that is not a card, and where it stands.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, word {word}: {cause}")]
pub struct NotationError {
    line: usize,
    word: usize,
    cause: ParseCardError,
}

/// Reads a list of cards.
///
/// White space, commas, semicolons, bars, brackets and quotes separate cards. Blank lines, a
/// byte-order mark and title lines above the cards are skipped.
///
/// ```
/// let cards = blackjack::cards::parse_cards("My board\n\"KH\"; th, 3♦")?;
/// assert_eq!(format!("{cards:?}"), "[KH, 10H, 3D]");
/// # Ok::<(), blackjack::cards::NotationError>(())
/// ```
///
/// # Errors
/// At the first word that is not a card.
pub fn parse_cards(text: &str) -> Result<Vec<Card>, NotationError> {
    let lines = || text.lines().flat_map(|line| line.split('\r')).zip(1..);
    // With no cards below it, a line is no title but a mistake.
    let titles = lines().position(|(line, _)| !is_title(line)).unwrap_or(0);
    let mut cards = Vec::new();
    for (text, line) in lines().skip(titles) {
        for (text, word) in words(text).zip(1..) {
            cards.push(text.parse().map_err(|cause| NotationError { line, word, cause })?);
        }
    }
    Ok(cards)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;|[]\"'`‘’“”\u{feff}\u{200b}\u{1a}".contains(c);
    line.split(separates).filter(|word| !word.is_empty())
}

/// A title has no card in it, and is more than mistyped cards, which must be reported.
fn is_title(line: &str) -> bool {
    let is_english = |word| matches!(word, "as" | "As" | "ah" | "Ah" | "ad" | "Ad");
    let has_card = words(line).any(|word| !is_english(word) && word.parse::<Card>().is_ok());
    words(line).next().is_none() || !(has_card || words(line).all(looks_like_a_card))
}

fn looks_like_a_card(word: &str) -> bool {
    let upper = word.to_ascii_uppercase();
    let ranked = upper.starts_with(|c: char| c.is_ascii_digit() || "ATJQK".contains(c));
    let suited = upper.ends_with(['C', 'D', 'H', 'S', '♣', '♦', '♥', '♠']);
    let numbered = word.ends_with(|c: char| c.is_ascii_digit());
    match word.chars().count() {
        2 => (suited && upper != "ID") || (ranked && !numbered),
        3 => (ranked && suited) || (word.starts_with('1') && !numbered),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        match parse_cards(text) {
            Ok(cards) => format!("{cards:?}"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn separators_quotes_and_titles_change_nothing() {
        for text in [
            "KH 10D AS",
            "\u{feff}kh,td;\tas\r\n",
            "\n\n\"KH\",\"10D\"\n\n'AS'",
            "KH\r10D\rAS",
            "Board 1\nKH 10D AS",
            "My board as dealt\n\nSaved on Monday,,\nKH\u{a0}10D AS",
            "1st game\nTo score\nAs dealt\nID\nKH 10D AS",
            "1,2,3\nKH,10D,AS",
            "[\"KH\", \"10D\", \"AS\"]",
        ] {
            assert_eq!(read(text), "[KH, 10D, AS]", "{text:?}");
        }
    }

    #[test]
    fn an_error_names_the_word_and_its_place() {
        assert!(read("Title\r\nKH 3D\r\n4S 1H").starts_with("line 3, word 2: '1H' is not a card"));
        assert!(read("hello").starts_with("line 1, word 1: 'hello'"));
    }

    #[test]
    fn a_mistyped_first_card_is_not_taken_for_a_title() {
        for text in ["KHH\n9C", "KH, 3 D, 4 S\n9C", "1H\nKH", "KX\nKH", "11H\nKH", "KH oops\n3D", "oops KH 3D\n4S"] {
            assert!(read(text).starts_with("line 1"), "{text:?}");
        }
    }
}
