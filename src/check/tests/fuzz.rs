//! Damaged text may get any verdict, but no panic, and no report that is unsafe for a terminal.

use rayon::prelude::*;

use super::solitaire_mock::{STYLES, Solitaire};
use super::table_mock::{self, Table};
use super::*;
use crate::cards::parse_cards;
use crate::check::transcript;
use crate::notation::grid::read_grid;

const SCRAPS: [&str; 20] = [
    "\n",
    "\r",
    " ",
    "-",
    "=",
    "0",
    "-7",
    "99999999999999999999",
    "2147483647",
    "AS",
    "♠",
    "🂮",
    "é",
    "牌",
    "\x1b[2J",
    "\u{202e}",
    " of ",
    "Row ",
    "Round 1: Player1 is playing\n",
    "Round 1: Dealer #1 HIT\n",
];

fn damaged(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.between(1..=12) {
        let boundary = |near: usize| (0..=near).rfind(|&at| text.is_char_boundary(at)).unwrap();
        let at = boundary((dice.fraction() * text.len() as f64) as usize);
        let end = boundary(at + usize::from(dice.pick(&[0u8, 1, 3, 40, 200]).unwrap()));
        let doubled = text[at..end].repeat(2);
        let scrap = dice.pick(&SCRAPS).unwrap();
        text.replace_range(at..end, dice.pick(&["", scrap, scrap, &doubled]).unwrap());
    }
    text
}

/// Another mock, with some of its replies damaged.
struct Garbled<'a>(Box<dyn Program + 'a>, Dice);

impl Program for Garbled<'_> {
    fn listen(&mut self, is_whole: IsWhole<'_>) -> Reply {
        let Reply { text, state } = self.0.listen(is_whole);
        Reply {
            text: if self.1.fraction() < 0.05 {
                crate::check::text::plain(damaged(&text, &mut self.1).as_bytes())
            } else {
                text
            },
            state,
        }
    }

    fn say(&mut self, line: &str) {
        self.0.say(line);
    }
}

struct Garbling<M>(Mocked<M>);

impl<M: Mock> Launcher for Garbling<M> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        let dice = Dice::from_seed(self.0.seed);
        Ok(Box::new(Garbled(self.0.start()?, dice)))
    }
}

fn assert_is_safe(report: &Report) {
    let texts = report.faults.iter().flat_map(|fault| fault.example.iter().chain([&fault.message]));
    let texts = texts.chain(report.unread.iter().flat_map(|unread| unread.text.iter().chain([&unread.message])));
    assert!(texts.flat_map(|text| text.chars()).all(|c| !c.is_control() && c != '\u{202e}'), "{report:?}");
    assert!(report.games > 0 || report.verdict() != Verdict::Pass);
}

#[test]
fn damaged_transcripts_are_survived() {
    let solitaire =
        STYLES.map(|style| (GameName::Solitaire, transcript_of(Solitaire(style, None), GameName::Solitaire, 2)));
    let table = transcript_of(Table(table_mock::Style::Course, None), GameName::Table, 1);
    let samples: Vec<_> =
        solitaire.into_iter().chain([(GameName::Table, table[..3000].to_owned()), (GameName::Table, table)]).collect();
    (0..900).into_par_iter().for_each(|seed| {
        let (game, text) = &samples[seed % samples.len()];
        assert_is_safe(&transcript(&damaged(text, &mut Dice::from_seed(seed as u64)), &options(*game)));
    });
}

#[test]
fn damaged_replies_are_survived() {
    fn garbled(mock: impl Mock, game: GameName, seed: u64) -> Report {
        let mut launcher = Garbling(Mocked::new(mock, seed));
        crate::check::play(&mut launcher, &Options { games: Some(4), ..options(game) })
    }
    (0..300).into_par_iter().for_each(|seed| {
        assert_is_safe(&garbled(Solitaire(STYLES[seed as usize % STYLES.len()], None), GameName::Solitaire, seed));
        assert_is_safe(&garbled(Table(table_mock::Style::Course, None), GameName::Table, seed));
    });
}

const CARDS: &str = "KS 2C 3C 5C AS AH 2D 4D 4H KH 7C 7D 7H 10C 7S 4S";

/// A card with a character lost, doubled or replaced. It may by chance be another card.
fn mistyped(card: &str, dice: &mut Dice) -> String {
    let (at, mut text) = (usize::from(dice.between(0..=card.len() as u16 - 1)), card.to_owned());
    text.replace_range(at..=at, dice.pick(&["", "Z", "V", "W", &card[at..=at].repeat(2)]).unwrap());
    text
}

#[test]
fn one_mistyped_card_never_moves_or_loses_another() {
    let layouts = [
        "_ _ _ _ _/_ _ _ _ _/_ _ _/_ _ _/9D 9S 9H",
        "_ _ _ _ _     9D/_ _ _ _ _     9S/- _ _ _ -/- _ _ _ -/Score: 67",
        "_/_ _ _ _ _ _ _ _ _ _ _ _ _ _ _",
    ];
    for seed in 0..2000 {
        let mut dice = Dice::from_seed(seed);
        let mut cards: Vec<_> = CARDS.split(' ').map(str::to_owned).collect();
        let index = usize::from(dice.between(0..=15));
        cards[index] = mistyped(&cards[index], &mut dice);
        let layout = dice.pick(&layouts).unwrap().replace('/', "\n");
        let text = cards.iter().fold(layout, |text, card| text.replacen('_', card, 1));
        let as_typed: Vec<_> = cards.iter().map(|card| card.parse::<Card>().ok()).collect();
        assert!(read_grid(&text).ok().is_none_or(|read| read.grid[..] == as_typed), "{text}");
        assert!(parse_cards(&text).ok().is_none_or(|read| read.into_iter().map(Some).take(16).eq(as_typed)), "{text}");
    }
}

#[test]
fn damaged_boards_are_survived() {
    let board = "Row 1: KS 2C 3C 5C AS\nRow 2: AH 2D 4D 4H KH    9D\nRow 3: - 7C 7D 7H -\nRow 4: 14:[10C] 15:[ ] 16:[4S]\nScore: 67";
    for seed in 0..2000 {
        let text = damaged(board, &mut Dice::from_seed(seed));
        let errors = [
            read_grid(&text).err().map(|error| error.to_string()),
            parse_cards(&text).err().map(|error| error.to_string()),
        ];
        assert!(errors.iter().flatten().all(|error| !error.contains(char::is_control)), "{errors:?}");
    }
}
