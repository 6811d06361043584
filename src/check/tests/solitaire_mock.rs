//! A solitaire program, in several styles and with any one bug.

use super::{Mock, MockConsole, ProgramState, WELCOME, exited_with, shuffled_deck, total};
use crate::cards::{Card, Dice};
use crate::wording::rank_name;

/// The wording and layout of a mock solitaire program.
#[derive(Clone, Copy)]
pub(super) struct SolitaireStyle {
    /// The questions before the game.
    pub(super) opening: &'static [&'static str],
    pub(super) spell_card: fn(Card) -> String,
    /// The text that deals a card, with `{}` for the card.
    pub(super) deal_text: &'static str,
    /// The question that asks for a spot.
    pub(super) question: &'static str,
    /// The reply to a move that is not allowed.
    pub(super) refusal: &'static str,
    /// Draws the board from the labels of its 20 spots.
    pub(super) board: fn(&[String]) -> String,
    /// The label of a free spot. With `None` a free spot shows its number.
    pub(super) free_spot: Option<&'static str>,
    pub(super) shows_last_board: bool,
    /// What the mock takes for a discard, in place of 17 to 20.
    pub(super) discard_word: Option<&'static str>,
    /// Whether the mock waits for the Enter key after each move.
    pub(super) pauses: bool,
    /// The text that ends a game with this score.
    pub(super) ending: fn(u8) -> String,
}

/// The four rows of the grid and then the discards, as lines of text, from the labels of the 20 `spots`.
fn rows(spots: &[String]) -> [String; 5] {
    [0..5, 5..10, 10..13, 13..16, 16..20].map(|row| spots[row].iter().map(|spot| format!("{spot:<3} ")).collect())
}

pub(super) const PLAIN: SolitaireStyle = SolitaireStyle {
    opening: &[],
    spell_card: |card| card.to_string(),
    deal_text: "Your card: {}\n",
    question: "Pick a spot from 1 to 20:\n",
    refusal: "That one is taken, as you can see.\n",
    board: |spots| {
        let [a, b, c, d, discards] = rows(spots);
        format!("{a}\n{b}\n    {c}\n    {d}\nDiscards: {discards}\n")
    },
    free_spot: None,
    shows_last_board: true,
    discard_word: None,
    pauses: false,
    ending: |score| format!("All 16 spots are filled.\nYour final score is {score}.\n"),
};

pub(super) const STYLES: [SolitaireStyle; 8] = [
    PLAIN,
    // Cards in words, discards beside the grid, and no line end after a question.
    SolitaireStyle {
        spell_card: |card| format!("{} of {:?}", rank_name(card), card.suit()),
        deal_text: "You drew the {}. ",
        question: "Where to? ",
        board: |spots| {
            let [a, b, c, d, _] = rows(spots);
            format!(
                "{a}\n\n{b}      {} {}\n\n    {c}          {} {}\n\n    {d}\n",
                spots[16], spots[17], spots[18], spots[19]
            )
        },
        shows_last_board: false,
        ending: |score| {
            format!(
                "{} You made {score} points out of 67, where 30 points win.\n",
                if score < 15 { "Alas." } else { "Fine!" }
            )
        },
        ..PLAIN
    },
    // Another language, and suits first.
    SolitaireStyle {
        spell_card: |card| format!("{}{}", ['♣', '♦', '♥', '♠'][card.suit() as usize], card.rank()),
        deal_text: "Новая карта — {}\n",
        question: "Куда её положить (1-20)? ",
        refusal: "Место занято.\n",
        board: |spots| rows(spots).join("\n") + "\n",
        ending: |score| format!("Итог игры: {score}\n"),
        ..PLAIN
    },
    // Questions first, a word to discard, and nothing in a free spot.
    SolitaireStyle {
        opening: &["A blackjack is AS + KD.\nWhat is your name? ", "Ready (y/n)? "],
        discard_word: Some("d"),
        free_spot: Some("null"),
        ending: |score| {
            (1..=9).map(|hand| format!("Hand {hand} points: {}\n", hand % 4)).collect::<String>()
                + &format!("Total:\n{score}\n")
        },
        ..PLAIN
    },
    // An example card in every question, and pauses.
    SolitaireStyle {
        deal_text: "PLACE AS MANY AS YOU CAN\nNow: {}\n",
        question: "The QH counts 10. Its number?\n",
        pauses: true,
        ending: |score| format!("Score: {score}\nHigh score: 66\nTime: {} seconds\n", score % 7),
        ..PLAIN
    },
    // A ruled board, and the card on a line of its own.
    SolitaireStyle {
        deal_text: "Next up\n{}\n",
        free_spot: Some("--"),
        board: |spots| {
            let row = |row: &[String]| format!("+----+----+\n| {} |\n", row.join(" | "));
            [&spots[0..5], &spots[5..10], &spots[10..13], &spots[13..16]].map(row).concat()
        },
        ..PLAIN
    },
    // Python's tuples, a number on every spot, and a question that mentions Enter.
    SolitaireStyle {
        spell_card: |card| format!("('{}', '{:?}')", card.rank(), card.suit()),
        question: "Choose a slot (e.g. 3, as for KH) and press Enter: ",
        free_spot: Some("  "),
        board: |spots| {
            let numbered: Vec<_> = (1..).zip(spots).map(|(number, spot)| format!("{number}:[{spot}]")).collect();
            rows(&numbered).join("\n") + "\n"
        },
        ..PLAIN
    },
    // No board that can be read.
    SolitaireStyle { board: |spots| spots.join("\n\n") + "\n", ..PLAIN },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SolitaireBug {
    ShortRowsOnTheLeft,
    BlackjackIsSeven,
    EighteenIsFour,
    AcesAreOne,
    TwoAcesAndATen,
    NoBlackjackOnTheRight,
    LeftRowsAndBustIsOne,
    Overwrites,
    LosesTheCard,
    ChecksOnlyOnce,
    OverwritesSpotTwelve,
    FifthDiscard,
    RefusesSpotTwenty,
    RefusesTheEighthCard,
    EndsACardEarly,
    LosesTheCardAtALetter,
    CountsRefusals,
    CountsDiscards,
    NeedsAllTwenty,
    DrawsWithReplacement,
    NeverShuffles,
    BarelyShuffles,
    NoKings,
    CrashesOnAnEarlyAce,
    Hangs,
    CrashesOnALetter,
    SwapsTwoSpots,
}

/// A mock solitaire program.
#[derive(Clone, Copy)]
pub(super) struct MockSolitaire {
    style: SolitaireStyle,
    bug: Option<SolitaireBug>,
}

type Spots = [Option<Card>; 20];

impl Mock for MockSolitaire {
    fn run(&self, console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState> {
        let style = self.style;
        let mut spots = Spots::default();
        let mut moves = 0;
        console.print_line(WELCOME);
        for question in style.opening {
            console.print(question);
            console.read_answer()?;
        }
        let mut deck = self.deck(dice).into_iter();
        while !self.is_over(&spots, moves) {
            let card = deck.next().unwrap();
            if card.value() == 1 && moves < 3 && self.has_bug(SolitaireBug::CrashesOnAnEarlyAce) {
                return Err(exited_with(1));
            }
            self.print_board(console, &spots);
            console.print(style.deal_text.replace("{}", &(style.spell_card)(card)));
            moves += self.ask_and_place(console, &mut spots, card)?;
            if style.pauses {
                console.print("Press Enter to go on...");
                console.read_answer()?;
            }
        }
        if style.shows_last_board {
            self.print_board(console, &spots);
        }
        console.print((style.ending)(self.score(&spots)));
        Ok(())
    }
}

impl MockSolitaire {
    pub(super) const fn new(style: SolitaireStyle, bug: Option<SolitaireBug>) -> Self {
        Self { style, bug }
    }

    fn has_bug(&self, bug: SolitaireBug) -> bool {
        self.bug == Some(bug)
    }

    /// The cards in the order in which the mock deals them, which a bug may spoil.
    fn deck(&self, dice: &mut Dice) -> Vec<Card> {
        let mut in_order: Vec<_> = Card::all().collect();
        match self.bug {
            Some(SolitaireBug::DrawsWithReplacement) => {
                let mut deck = Vec::new();
                for _ in 0..52 {
                    deck.push(shuffled_deck(dice)[0]);
                }
                deck
            }
            Some(SolitaireBug::NeverShuffles) => in_order,
            Some(SolitaireBug::BarelyShuffles) => {
                for _ in 0..6 {
                    in_order.swap(dice.between(0..=51).into(), dice.between(0..=51).into());
                }
                in_order
            }
            Some(SolitaireBug::NoKings) => shuffled_deck(dice).into_iter().filter(|card| card.rank() != "K").collect(),
            _ => shuffled_deck(dice),
        }
    }

    /// Whether the mock ends its game now. `moves` counts the answers so far, for the bug that counts refused ones.
    fn is_over(&self, spots: &Spots, moves: usize) -> bool {
        match self.bug {
            Some(SolitaireBug::CountsDiscards) => spots.iter().flatten().count() == 16,
            Some(SolitaireBug::NeedsAllTwenty) => !spots.contains(&None),
            Some(SolitaireBug::CountsRefusals) => moves >= 16,
            Some(SolitaireBug::EndsACardEarly) => spots[..16].iter().flatten().count() == 15,
            _ => !spots[..16].contains(&None),
        }
    }

    /// Prints the board in the mock's style.
    fn print_board(&self, console: &mut MockConsole, spots: &Spots) {
        let free = |number: usize| self.style.free_spot.map_or(number.to_string(), str::to_owned);
        let labels: Vec<_> =
            (1..).zip(spots).map(|(number, spot)| spot.map_or(free(number), |card| card.to_string())).collect();
        console.print((self.style.board)(&labels));
    }

    /// Asks for a spot until the mock accepts one, and puts `card` there. Returns the number of answers, not counting
    /// an accepted discard.
    fn ask_and_place(&self, console: &mut MockConsole, spots: &mut Spots, card: Card) -> Result<usize, ProgramState> {
        for tries in 1.. {
            console.print(self.style.question);
            let answer = console.read_answer()?;
            let index = match (answer.parse::<usize>(), self.style.discard_word) {
                _ if spots.iter().flatten().count() == 7 && self.has_bug(SolitaireBug::Hangs) => {
                    return Err(ProgramState::TimedOut);
                }
                (Ok(20), _) if self.has_bug(SolitaireBug::RefusesSpotTwenty) => None,
                (Ok(1..=16), _)
                    if spots[..16].iter().flatten().count() == 7
                        && self.has_bug(SolitaireBug::RefusesTheEighthCard) =>
                {
                    console.print(self.style.deal_text.replace("{}", &(self.style.spell_card)(card)));
                    None
                }
                (Ok(number @ 14..=15), _) if self.has_bug(SolitaireBug::SwapsTwoSpots) => Some(28 - number),
                (Ok(number @ 1..=16), _) | (Ok(number @ 17..=20), None) => Some(number - 1),
                (_, Some(word)) if answer == word => Some((16..20).find(|&index| spots[index].is_none()).unwrap_or(19)),
                (Err(_), _) if self.has_bug(SolitaireBug::CrashesOnALetter) => return Err(exited_with(1)),
                (Err(_), _) if self.has_bug(SolitaireBug::LosesTheCardAtALetter) => break,
                _ => None,
            };
            let may_take = |index: usize| match self.bug {
                _ if spots[index].is_none() => true,
                Some(SolitaireBug::ChecksOnlyOnce) => tries > 1,
                Some(SolitaireBug::OverwritesSpotTwelve) => index == 11,
                Some(SolitaireBug::FifthDiscard) => index >= 16,
                bug => bug == Some(SolitaireBug::Overwrites),
            };
            if let Some(index) = index.filter(|&index| may_take(index)) {
                spots[index] = Some(card);
                return Ok(tries - usize::from(index >= 16));
            }
            console.print(self.style.refusal);
            if self.has_bug(SolitaireBug::LosesTheCard) {
                break;
            }
        }
        Ok(0)
    }

    /// The score that the mock gives the board, which a bug may spoil.
    fn score(&self, spots: &Spots) -> u8 {
        let rows: [&[usize]; 4] = [&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10], &[11, 12, 13], &[14, 15, 16]];
        let columns: [&[usize]; 5] = match self.bug {
            Some(SolitaireBug::ShortRowsOnTheLeft | SolitaireBug::LeftRowsAndBustIsOne) => {
                [&[1, 6, 11, 14], &[2, 7, 12, 15], &[3, 8, 13, 16], &[4, 9], &[5, 10]]
            }
            _ => [&[1, 6], &[2, 7, 11, 14], &[3, 8, 12, 15], &[4, 9, 13, 16], &[5, 10]],
        };
        let points = |hand: &[usize]| {
            let cards: Vec<_> = hand.iter().filter_map(|number| spots[number - 1]).collect();
            let hard = cards.iter().map(|card| card.value()).sum();
            let aces = cards.iter().filter(|card| card.value() == 1).count();
            match (if self.has_bug(SolitaireBug::AcesAreOne) { hard } else { total(&cards) }, self.bug) {
                (12, Some(SolitaireBug::TwoAcesAndATen)) if aces == 2 && hard == 12 => 0,
                (21, Some(SolitaireBug::BlackjackIsSeven)) => 7,
                (21, Some(SolitaireBug::NoBlackjackOnTheRight)) if hand == [5, 10] => 7,
                (21, _) if cards.len() == 2 => 10,
                (21, _) => 7,
                (18, Some(SolitaireBug::EighteenIsFour)) => 4,
                (22.., bug) => u8::from(bug == Some(SolitaireBug::LeftRowsAndBustIsOne)),
                (total, _) => total.saturating_sub(15).max(1),
            }
        };
        rows.into_iter().chain(columns).map(points).sum()
    }
}
