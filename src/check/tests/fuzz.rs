//! Damaged text may get any verdict, but no panic, and no report that is unsafe for a terminal.

use rayon::prelude::*;

use super::solitaire_mock::{STYLES, Solitaire};
use super::table_mock::{self, Table};
use super::*;
use crate::cards::parse_cards;
use crate::check::transcript;
use crate::solitaire::reading::read_grid;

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
        let at = text.floor_char_boundary((dice.fraction() * text.len() as f64) as usize);
        let end = text.floor_char_boundary(at + usize::from(dice.pick(&[0u8, 1, 3, 40, 200]).unwrap()));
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
        let mut launcher = Garbling(Mocked { mock, seed: seed << 20, transcript: String::new() });
        crate::check::play(&mut launcher, &Options { games: Some(4), ..options(game) })
    }
    (0..300).into_par_iter().for_each(|seed| {
        assert_is_safe(&garbled(Solitaire(STYLES[seed as usize % STYLES.len()], None), GameName::Solitaire, seed));
        assert_is_safe(&garbled(Table(table_mock::Style::Course, None), GameName::Table, seed));
    });
}

#[test]
fn a_damaged_board_is_never_read_as_cards_that_it_does_not_have() {
    let board = "Row 1: KS 2C 3C 5C AS\nRow 2: AH 2D 4D 4H KH    9D\nRow 3: - 7C 7D 7H -\nRow 4: 10C 7S 4S\nScore: 67";
    for seed in 0..3000 {
        let text = damaged(board, &mut Dice::from_seed(seed));
        let mentioned: Vec<_> = crate::cards::words::lines(&text)
            .flat_map(crate::cards::words::words)
            .filter_map(|word| word.card())
            .collect();
        if let Ok(grid) = read_grid(&text) {
            assert!(grid.iter().flatten().all(|card| mentioned.contains(card)), "{text}");
        }
        if let Ok(cards) = parse_cards(&text) {
            assert!(mentioned.ends_with(&cards), "{text}");
        }
    }
}
