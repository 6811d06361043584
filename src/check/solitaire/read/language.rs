//! The names that cards have in other languages, and translating them into the usual ones.
//!
//! A letter means different things in different languages: `C` is clubs in English, and hearts in French. So a program
//! is read in one language at a time.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::iter::repeat;

use super::output::Output;
use crate::cards::Card;
use crate::check::program::{IsComplete, Launcher, Program, ProgramReply};

/// The names of the cards in one language. The names of one rank or suit have spaces between them.
struct Language {
    name: &'static str,
    /// The ace, the jack, the queen and the king.
    pictures: [&'static str; 4],
    /// Clubs, diamonds, hearts and spades.
    suits: [&'static str; 4],
    /// Whether the suit comes first where only a space stands between it and the rank.
    is_suit_first: bool,
}

const fn language(name: &'static str, pictures: [&'static str; 4], suits: [&'static str; 4]) -> Language {
    Language { name, pictures, suits, is_suit_first: false }
}

const LANGUAGES: [Language; 8] = [
    Language {
        is_suit_first: true,
        ..language(
            "German",
            ["Ass As", "Bube B", "Dame D", "König Koenig"],
            ["Kreuz Kr", "Karo Ka", "Herz He H", "Pik Pi P"],
        )
    },
    Language {
        is_suit_first: true,
        ..language(
            "Dutch",
            ["Aas", "Boer B", "Vrouw V", "Heer Koning H"],
            ["Klaveren Klaver K", "Ruiten R", "Harten H", "Schoppen S"],
        )
    },
    language(
        "French",
        ["As", "Valet V", "Dame D", "Roi R"],
        ["Trèfle Trefle T", "Carreau Ca K", "Cœur Coeur Co C", "Pique P"],
    ),
    language(
        "Spanish",
        ["As", "Jota Sota", "Reina Dama", "Rey R"],
        ["Tréboles Treboles T", "Diamantes D", "Corazones C", "Picas P"],
    ),
    language("Portuguese", ["Ás As", "Valete V", "Dama D", "Rei R"], ["Paus P", "Ouros O", "Copas C", "Espadas E"]),
    language("Italian", ["Asso", "Fante F", "Donna Regina D", "Re R"], ["Fiori F", "Quadri Q", "Cuori C", "Picche P"]),
    language(
        "Russian",
        ["Туз Т", "Валет В", "Дама Д", "Король К"],
        ["Треф Трефы Крести Т", "Бубен Бубны Буби Б", "Червей Черви Червы Ч", "Пик Пики П"],
    ),
    language("Chinese", [""; 4], ["梅花 草花", "方块 方片", "红桃 红心", "黑桃"]),
];

/// What may stand between a rank and a suit.
const JOINERS: [&str; 10] = ["", "-", "/", "_", " de ", " De ", " DE ", " di ", " van ", " "];
/// The English ranks, in the order of [`Language::pictures`], and the suits' symbols. Every language has these too.
const PICTURE_LETTERS: [&str; 4] = ["A", "J", "Q", "K"];
const SUIT_SYMBOLS: [&str; 4] = ["♣ ♧", "♦ ♢", "♥ ♡", "♠ ♤"];

/// Each way of writing a rank or a suit, with its usual name.
type Names = Vec<(String, String)>;

/// Translates the cards of one language.
pub(in crate::check) struct Translator {
    pub(in crate::check) language: &'static str,
    ranks: Names,
    suits: Names,
    is_suit_first: bool,
}

impl Translator {
    fn new(language: &Language) -> Self {
        let names_for = |names: [&str; 4], usual: [&str; 4]| {
            let mut all = Names::new();
            for (name, usual) in
                names.iter().zip(usual).flat_map(|(names, usual)| names.split_whitespace().zip(repeat(usual)))
            {
                // A small letter by itself is more often a word.
                let small = (name.chars().count() > 2).then(|| name.to_lowercase());
                all.extend(
                    [name.into(), name.to_uppercase()].into_iter().chain(small).map(|name| (name, usual.into())),
                );
            }
            all
        };
        let numbers = (2..=10).map(|number| (number.to_string(), number.to_string()));
        let pictures = [language.pictures, PICTURE_LETTERS].map(|names| names_for(names, PICTURE_LETTERS));
        let suits = [language.suits, SUIT_SYMBOLS].map(|names| names_for(names, ["C", "D", "H", "S"]));
        Self {
            language: language.name,
            ranks: numbers.chain(pictures.concat()).collect(),
            suits: suits.concat(),
            is_suit_first: language.is_suit_first,
        }
    }

    /// The `text` with each card in its usual spelling.
    pub(in crate::check) fn translate(&self, text: &str) -> String {
        let mut translated = String::new();
        let mut rest = text;
        while let Some(next) = rest.chars().next() {
            let (piece, length) = match (!translated.ends_with(is_in_a_word)).then(|| self.card_at(rest)).flatten() {
                Some((card, length)) => (card.to_string(), length),
                None => (next.to_string(), next.len_utf8()),
            };
            translated += &piece;
            rest = &rest[length..];
        }
        translated
    }

    /// The card that `text` starts with, and the length of its name.
    fn card_at(&self, text: &str) -> Option<(Card, usize)> {
        for (firsts, seconds, is_suit_first) in [(&self.ranks, &self.suits, false), (&self.suits, &self.ranks, true)] {
            for (first, after_first) in strip_names(firsts, text) {
                let joiners = JOINERS.iter().filter(|&&joiner| joiner != " " || is_suit_first == self.is_suit_first);
                let after_joiners = joiners.filter_map(|joiner| after_first.strip_prefix(joiner));
                let mut endings = after_joiners.flat_map(|after_joiner| strip_names(seconds, after_joiner));
                if let Some((second, rest)) = endings.find(|(_, rest)| !rest.starts_with(is_in_a_word)) {
                    return Some((format!("{first}{second}").parse().ok()?, text.len() - rest.len()));
                }
            }
        }
        None
    }
}

/// Chinese has no spaces between its words, so a card may stand right beside one of its characters.
fn is_in_a_word(c: char) -> bool {
    c.is_alphanumeric() && c < '\u{3040}'
}

/// For each of the `names` that `text` starts with, the usual name and the text after it.
fn strip_names<'a>(names: &'a Names, text: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    names.iter().filter_map(move |(name, usual)| Some((usual.as_str(), text.strip_prefix(name.as_str())?)))
}

/// The first of what a program has printed, from which its language is guessed.
#[derive(Default)]
pub(in crate::check) struct OutputSample(RefCell<String>);

impl OutputSample {
    const MAX_BYTES: usize = 40_000;

    /// Remembers `text`, and passes it on unchanged.
    pub(in crate::check) fn add(&self, text: &str) -> String {
        let mut sample = self.0.borrow_mut();
        if sample.len() + text.len() < Self::MAX_BYTES {
            *sample += &format!("{text}\n");
        }
        text.into()
    }

    /// The translators that find more different cards in the sample than there are in English, the best first.
    pub(in crate::check) fn likely_translators(&self) -> Vec<Translator> {
        let sample = self.0.borrow();
        let card_count =
            |text: &str| HashSet::<Card>::from_iter(Output::read(text).mentions.iter().map(|m| m.card)).len();
        let with_count = |translator: Translator| (card_count(&translator.translate(&sample)), translator);
        let mut translators: Vec<_> = LANGUAGES.iter().map(Translator::new).map(with_count).collect();
        translators.sort_by_key(|&(count, _)| Reverse(count));
        let in_english = card_count(&sample);
        translators.into_iter().filter(|&(count, _)| count > in_english).map(|(_, translator)| translator).collect()
    }
}

/// A launcher or a program whose output goes through a function before the checker reads it.
pub(in crate::check) struct Rewritten<'a, T>(pub(in crate::check) T, pub(in crate::check) &'a dyn Fn(&str) -> String);

impl Launcher for Rewritten<'_, &mut (dyn Launcher + '_)> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        Ok(Box::new(Rewritten(self.0.start()?, self.1)))
    }

    fn wait_for_next_second(&mut self) {
        self.0.wait_for_next_second();
    }
}

impl Program for Rewritten<'_, Box<dyn Program + '_>> {
    fn read_reply(&mut self, is_complete: IsComplete<'_>) -> ProgramReply {
        let reply = self.0.read_reply(&|text| is_complete(&self.1(text)));
        ProgramReply { text: self.1(&reply.text), ..reply }
    }

    fn send_line(&mut self, line: &str) {
        self.0.send_line(line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_are_translated_and_other_words_are_left_alone() {
        for (name, text, translated) in [
            ("German", "4 Herz 5 Kreuz-B PIK ASS Herzlich 3", "4 5H JC AS Herzlich 3"),
            ("Dutch", "HH V♠ Ruiten boer", "KH QS JD"),
            ("French", "V♠ 10C 11 Roi de trèfle, 20 cartes", "JS 10H 11 KC, 20 cartes"),
            ("Portuguese", "5/E DO de 1 a 20, 7 e 8", "5S QD de 1 a 20, 7 e 8"),
            ("Russian", "Дама пик, 10Т ТТ", "QS, 10C AC"),
            ("Chinese", "你的牌是红桃K。", "你的牌是KH。"),
        ] {
            let language = LANGUAGES.iter().find(|language| language.name == name).unwrap();
            assert_eq!(Translator::new(language).translate(text), translated);
        }
    }
}
