//! Finds out what standard output can show, and styles text to suit it.

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal};

use anstyle::{AnsiColor, Style};

use blackjack::cards::{Card, Suit};
use blackjack::text::locale;

use blackjack::text::output::escape_non_ascii;

// These colours can be read on both light and dark themes. A colour always goes with a word or a symbol that says
// the same, for people who cannot see it.
pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTE: Style = AnsiColor::Magenta.on_default();

/// The width in characters that the usual screens are made for.
pub const FULL_WIDTH: usize = 80;

/// How the output should look: whether it has drawn cards, colours and Unicode symbols, and how wide it may be.
#[derive(Clone, Copy)]
pub struct Look {
    /// Whether the output is a terminal on which to draw cards and clear the screen. If not, it gets plain lines.
    pub can_draw: bool,
    use_colour: bool,
    use_unicode: bool,
    /// The terminal's width if it is less than [`FULL_WIDTH`], and otherwise `None`.
    pub narrow_width: Option<usize>,
}

impl Look {
    /// Finds out what standard output can show, from the terminal, the locale and variables such as `NO_COLOR`.
    pub fn detect() -> Self {
        let can_draw = io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        let size = if can_draw { terminal_size::terminal_size() } else { None };
        let width = size.map(|(width, _height)| usize::from(width.0));
        let colour_is_forbidden = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let colour_is_forced = env::var_os("CLICOLOR_FORCE").is_some_and(|value| !value.is_empty() && value != "0");
        Self {
            can_draw,
            use_colour: !colour_is_forbidden && (can_draw || colour_is_forced),
            use_unicode: can_draw && locale::is_utf8().unwrap_or(cfg!(windows)),
            narrow_width: width.filter(|&width| width < FULL_WIDTH),
        }
    }

    /// Returns `text` with every character beyond ASCII escaped, unless the output can show Unicode.
    pub fn escape_unsupported(self, text: &str) -> String {
        if self.use_unicode || text.is_ascii() { text.to_owned() } else { escape_non_ascii(text) }
    }

    /// Replaces the box lines and suit symbols in another program's drawing by ASCII, unless the output can show them.
    pub fn simplify_drawing(self, text: &str) -> String {
        if self.use_unicode {
            return text.to_owned();
        }
        let to_ascii = |c| match c {
            '─' | '━' | '═' => '-',
            '│' | '┃' | '║' => '|',
            // The other characters for drawing boxes are mostly corners and crossings.
            '\u{2500}'..='\u{257f}' => '+',
            '♣' | '♧' => 'C',
            '♦' | '♢' => 'D',
            '♥' | '♡' => 'H',
            '♠' | '♤' => 'S',
            _ => c,
        };
        text.chars().map(to_ascii).collect()
    }

    /// Puts the terminal codes for `style` around `text`. If colours are off, the text is returned without them.
    pub fn paint(self, style: Style, text: impl Display) -> String {
        if self.use_colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Makes `text` bold, and also red if the suit of `card` is red.
    pub fn paint_as_suit(self, card: Card, text: impl Display) -> String {
        self.paint(if card.suit().is_red() { BAD.bold() } else { STRONG }, text)
    }

    /// The names of the cards in their suits' colours, followed by enough spaces to fill `width` characters.
    pub fn padded_cards(self, cards: &[Card], width: usize) -> String {
        let names: Vec<_> = cards.iter().map(|&card| self.paint_as_suit(card, card)).collect();
        // Colour codes take no room on the screen, so the width is counted without them.
        let letters: usize = cards.iter().map(|card| card.to_string().len()).sum();
        let gaps = cards.len().saturating_sub(1);
        names.join(" ") + &" ".repeat(width.saturating_sub(letters + gaps))
    }

    /// The symbol of a suit, such as ♥, or its first letter if the output cannot show Unicode.
    pub fn suit_symbol(self, suit: Suit) -> char {
        let (symbol, letter) = match suit {
            Suit::Clubs => ('♣', 'C'),
            Suit::Diamonds => ('♦', 'D'),
            Suit::Hearts => ('♥', 'H'),
            Suit::Spades => ('♠', 'S'),
        };
        if self.use_unicode { symbol } else { letter }
    }

    /// Draws a free spot as three lines: two faint corners, the `label`, and two more corners. The label must be six
    /// characters wide.
    pub fn between_corners(self, label: String) -> Vec<String> {
        let top = if self.use_unicode { "┌    ┐" } else { ".    ." };
        let bottom = if self.use_unicode { "└    ┘" } else { "'    '" };
        vec![self.paint(FAINT, top), label, self.paint(FAINT, bottom)]
    }

    /// Draws the outline of a playing card around `contents`. Each line of the contents must be four characters wide.
    pub fn in_card_frame(self, contents: &[String]) -> Vec<String> {
        let top = if self.use_unicode { "╭────╮" } else { ".----." };
        let side = if self.use_unicode { '│' } else { '|' };
        let bottom = if self.use_unicode { "╰────╯" } else { "'----'" };
        let mut lines = vec![top.to_owned()];
        lines.extend(contents.iter().map(|line| format!("{side}{line}{side}")));
        lines.push(bottom.to_owned());
        lines
    }
}

/// Joins pictures, which are lists of lines, from left to right. The result has as many lines as the first picture.
/// Only the last picture may have fewer, or the ones after it would move left.
pub fn side_by_side(pictures: &[Vec<String>]) -> Vec<String> {
    let height = pictures.first().map_or(0, Vec::len);
    let mut lines = vec![String::new(); height];
    for picture in pictures {
        for (line, part) in lines.iter_mut().zip(picture) {
            line.push_str(part);
        }
    }
    lines
}
