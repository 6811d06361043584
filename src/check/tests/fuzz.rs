//! Damaged text may get any verdict, but no panic, and no report that is unsafe for a terminal.

use rayon::prelude::*;

use super::solitaire_mock::MockSolitaire;
use super::solitaire_styles::{random_style, styles};
use super::table_mock::MockTable;
use super::table_styles::COURSE;
use super::*;
use crate::cards::parse_cards;
use crate::check::report::text::{ReportLine, full_report};
use crate::check::report::{CheckedProgram, Rubric};
use crate::notation::grid::read_grid;

/// Pieces of text that are likely to confuse a reader of cards, numbers or protocol lines.
const SCRAPS: [&str; 21] = [
    "| K |\n| ♥ |",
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

/// `text` with up to twelve random parts deleted, doubled or replaced by one of [`SCRAPS`].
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

/// A running mock, some of whose replies are damaged.
struct GarbledProgram<'a> {
    program: Box<dyn Program + 'a>,
    dice: Dice,
}

impl Program for GarbledProgram<'_> {
    fn read_reply(&mut self, is_complete: IsComplete<'_>) -> ProgramReply {
        let mut reply = self.program.read_reply(is_complete);
        if self.dice.fraction() < 0.05 {
            reply.text = crate::check::text::plain_text(damaged(&reply.text, &mut self.dice).as_bytes());
        }
        reply
    }

    fn send_line(&mut self, line: &str) {
        self.program.send_line(line);
    }
}

/// Starts a mock as a [`GarbledProgram`].
struct GarblingLauncher<M>(MockLauncher<M>);

impl<M: Mock> Launcher for GarblingLauncher<M> {
    fn start(&mut self) -> io::Result<Box<dyn Program + '_>> {
        let dice = Dice::from_seed(self.0.seed);
        Ok(Box::new(GarbledProgram { program: self.0.start()?, dice }))
    }

    fn wait_for_next_second(&mut self) {}
}

/// Asserts that `report` has no character that could control a terminal.
fn assert_is_safe(report: CheckReport) {
    let rubric = Rubric::parse("crash = 1", GameName::Table).unwrap();
    for line in full_report(&CheckedProgram::new(Default::default(), false, report, &rubric), &rubric) {
        let (ReportLine::Prose(_, text) | ReportLine::Verbatim(text)) = line;
        assert!(text.chars().all(|c| !c.is_control() && c != '\u{202e}'), "{text:?}");
    }
}

#[test]
fn damaged_transcripts_are_survived() {
    let solitaire = styles()
        .map(|style| (GameName::Solitaire, transcript_of(MockSolitaire::new(style, None), GameName::Solitaire, 2)));
    let table = transcript_of(MockTable::new(COURSE, None), GameName::Table, 1);
    let samples: Vec<_> =
        solitaire.chain([(GameName::Table, table[..3000].to_owned()), (GameName::Table, table)]).collect();
    (0..900).into_par_iter().for_each(|seed| {
        let (game, text) = &samples[seed % samples.len()];
        assert_is_safe(check_transcript(&damaged(text, &mut Dice::from_seed(seed as u64)), &options(*game)));
    });
}

#[test]
fn damaged_replies_are_survived() {
    fn check_garbled(mock: impl Mock, game: GameName, seed: u64) -> CheckReport {
        let mut launcher = GarblingLauncher(MockLauncher::new(mock, seed));
        check_program(&mut launcher, &CheckOptions { games: Some(4), ..options(game) })
    }
    (0..100).into_par_iter().for_each(|seed| {
        assert_is_safe(check_garbled(
            MockSolitaire::new(random_style(&mut Dice::from_seed(seed)), None),
            GameName::Solitaire,
            seed,
        ));
        assert_is_safe(check_garbled(MockTable::new(COURSE, None), GameName::Table, seed));
    });
}

const CARDS: &str = "KS 2C 3C 5C AS AH 2D 4D 4H KH 7C 7D 7H 10C 7S 4S";

/// The name of `card` with one character lost, doubled or replaced. The result may be the name of another card.
fn mistyped(card: &str, dice: &mut Dice) -> String {
    let index = usize::from(dice.between(0..=card.len() as u16 - 1));
    let doubled = card[index..=index].repeat(2);
    let mut text = card.to_owned();
    text.replace_range(index..=index, dice.pick(&["", "Z", "V", "W", "Q", "D", &doubled]).unwrap());
    text
}

/// A way of typing a board.
#[derive(Clone, Copy)]
struct BoardLayout {
    /// The text, with `_` for each card of the grid and `/` for a line end.
    template: &'static str,
    discards: &'static str,
    /// Whether the text holds nothing but the grid's cards and then the discards.
    is_card_list: bool,
}

const LAYOUTS: [BoardLayout; 3] = [
    BoardLayout { template: "_ _ _ _ _/_ _ _ _ _/_ _ _/_ _ _/9D 9S 9H", discards: "9D 9S 9H", is_card_list: true },
    BoardLayout {
        template: "_ _ _ _ _     9D/_ _ _ _ _     9S/- _ _ _ -/- _ _ _ -/Score: 67",
        discards: "9D 9S",
        is_card_list: false,
    },
    BoardLayout { template: "_/_ _ _ _ _ _ _ _ _ _ _ _ _ _ _", discards: "", is_card_list: true },
];

/// A typo that makes another card must change only that card. Any other typo must be refused, unless it
/// makes the number of its own spot.
#[test]
fn one_mistyped_card_never_moves_or_loses_another() {
    let mut boards_read = 0;
    for seed in 0..2000 {
        let mut dice = Dice::from_seed(seed);
        let mut names: Vec<_> = CARDS.split(' ').map(str::to_owned).collect();
        let index = usize::from(dice.between(0..=15));
        names[index] = mistyped(&names[index], &mut dice);
        let layout = dice.pick(&LAYOUTS).unwrap();
        let text = names.iter().fold(layout.template.replace('/', "\n"), |text, name| text.replacen('_', name, 1));

        if names[index].parse::<Card>().is_err() {
            // A printed board shows a free spot as its number.
            let is_free_spot = names[index] == (index + 1).to_string();
            if let Ok(read) = read_grid(&text) {
                assert!(is_free_spot, "{text}");
                assert_eq!(read.grid.to_vec(), Vec::from_iter(names.iter().map(|name| name.parse().ok())), "{text}");
            }
            assert!(parse_cards(&text).is_err(), "{text}");
            continue;
        }
        let grid: Vec<Card> = names.iter().map(|name| name.parse().unwrap()).collect();
        let discards: Vec<Card> = layout.discards.split_whitespace().map(|name| name.parse().unwrap()).collect();
        let read = read_grid(&text).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        assert_eq!(read.grid.into_iter().flatten().collect::<Vec<_>>(), grid, "{text}");
        let sorted_discards: Vec<_> = Card::all().filter(|card| discards.contains(card)).collect();
        assert_eq!(read.others, sorted_discards, "{text}");
        if layout.is_card_list {
            assert_eq!(parse_cards(&text).ok(), Some([grid, discards].concat()), "{text}");
        }
        boards_read += 1;
    }
    assert!((100..1900).contains(&boards_read), "both kinds of typo must be common, but {boards_read} made a card");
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
