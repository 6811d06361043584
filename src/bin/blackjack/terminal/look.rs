//! How much decoration standard output can take.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal};

use anstyle::{AnsiColor, Style};
use blackjack::cards::{Card, Suit};
use blackjack::text::locale;

use crate::text::in_ascii;

// Only colours that read on both light and dark themes, and each only beside a word or a symbol.
pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTE: Style = AnsiColor::Magenta.on_default();

#[derive(Clone, Copy)]
pub struct Look {
    /// Whether to draw cards and move the cursor, rather than print plain lines.
    pub drawn: bool,
    colour: bool,
    unicode: bool,
    /// The terminal's width, if it is less than the usual screens need.
    pub narrow: Option<usize>,
}

/// The width that the usual screens are made for.
pub const COLUMNS: usize = 80;

impl Look {
    pub fn detect() -> Self {
        let drawn = io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        let width = drawn.then(terminal_size::terminal_size).flatten().map(|(width, _)| usize::from(width.0));
        let is_forced = env::var_os("CLICOLOR_FORCE").is_some_and(|value| !value.is_empty() && value != "0");
        Self {
            drawn,
            colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && (drawn || is_forced),
            unicode: drawn && locale::is_utf8().unwrap_or(cfg!(windows)),
            narrow: width.filter(|&width| width < COLUMNS),
        }
    }

    /// `text`, with escapes for the characters that the output cannot show.
    pub fn legible(self, text: &str) -> String {
        if self.unicode || text.is_ascii() { text.to_owned() } else { in_ascii(text) }
    }

    /// Another program's drawing, with its boxes and suits in ASCII if the output cannot show them.
    pub fn picture(self, text: &str) -> String {
        let plain = |c| match c {
            _ if self.unicode => c,
            '─' | '━' | '═' => '-',
            '│' | '┃' | '║' => '|',
            '\u{2500}'..='\u{257f}' => '+',
            '♣' | '♧' => 'C',
            '♦' | '♢' => 'D',
            '♥' | '♡' => 'H',
            '♠' | '♤' => 'S',
            _ => c,
        };
        text.chars().map(plain).collect()
    }

    #[cfg(test)]
    pub const DRAWN: Self = Self { drawn: true, colour: false, unicode: true, narrow: None };

    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// `text` in the colour of `card`'s suit.
    pub fn suited(self, card: Card, text: impl Display) -> String {
        self.paint(if card.suit().is_red() { BAD.bold() } else { STRONG }, text)
    }

    /// The cards, padded to `width` columns.
    pub fn cards(self, cards: &[Card], width: usize) -> String {
        let names: Vec<_> = cards.iter().map(|&card| self.suited(card, card)).collect();
        let used = cards.iter().map(|card| card.to_string().len() + 1).sum::<usize>().saturating_sub(1);
        names.join(" ") + &" ".repeat(width.saturating_sub(used))
    }

    pub fn suit(self, suit: Suit) -> char {
        let (symbol, letter) = match suit {
            Suit::Clubs => ('♣', 'C'),
            Suit::Diamonds => ('♦', 'D'),
            Suit::Hearts => ('♥', 'H'),
            Suit::Spades => ('♠', 'S'),
        };
        if self.unicode { symbol } else { letter }
    }

    /// The corners of a card's place around `label`, which is six columns wide.
    pub fn cornered(self, label: String) -> Vec<String> {
        let (top, bottom) = if self.unicode { ("┌    ┐", "└    ┘") } else { (".    .", "'    '") };
        vec![self.paint(FAINT, top), label, self.paint(FAINT, bottom)]
    }

    /// A card's outline around `faces`, which are each four columns wide.
    pub fn framed(self, faces: &[String]) -> Vec<String> {
        let (top, side, bottom) =
            if self.unicode { ("╭────╮", '│', "╰────╯") } else { (".----.", '|', "'----'") };
        let middle = faces.iter().map(|face| format!("{side}{face}{side}"));
        [top.to_owned()].into_iter().chain(middle).chain([bottom.to_owned()]).collect()
    }
}

/// Pictures joined left to right, as high as the first. Only the last may be lower.
pub fn side_by_side(pictures: &[Vec<String>]) -> Vec<String> {
    let height = pictures.first().map_or(0, Vec::len);
    (0..height)
        .map(|row| pictures.iter().filter_map(|picture| picture.get(row)).map(String::as_str).collect())
        .collect()
}
