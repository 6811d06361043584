//! A solitaire program, in several styles and with any one bug.

use super::{Console, Mock, State, WELCOME, exit, shuffled, total};
use crate::cards::{Card, Dice};
use crate::wording::rank_name;

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Questions before the game.
    pub(super) opening: &'static [&'static str],
    pub(super) spell: fn(Card) -> String,
    /// `{}` is the card.
    pub(super) deals: &'static str,
    pub(super) asks: &'static str,
    pub(super) refuses: &'static str,
    pub(super) board: fn(&[String]) -> String,
    pub(super) free_spot: Option<&'static str>,
    pub(super) shows_last_board: bool,
    pub(super) discard_word: Option<&'static str>,
    pub(super) pauses: bool,
    pub(super) ends: fn(u8) -> String,
}

fn rows(spots: &[String]) -> [String; 5] {
    [0..5, 5..10, 10..13, 13..16, 16..20].map(|row| spots[row].iter().map(|spot| format!("{spot:<3} ")).collect())
}

pub(super) const PLAIN: Style = Style {
    opening: &[],
    spell: |card| card.to_string(),
    deals: "Your card: {}\n",
    asks: "Pick a spot from 1 to 20:\n",
    refuses: "That one is taken, as you can see.\n",
    board: |spots| {
        let [a, b, c, d, discards] = rows(spots);
        format!("{a}\n{b}\n    {c}\n    {d}\nDiscards: {discards}\n")
    },
    free_spot: None,
    shows_last_board: true,
    discard_word: None,
    pauses: false,
    ends: |score| format!("All 16 spots are filled.\nYour final score is {score}.\n"),
};

pub(super) const STYLES: [Style; 8] = [
    PLAIN,
    // Cards in words, discards beside the grid, and no line end after a question.
    Style {
        spell: |card| format!("{} of {:?}", rank_name(card), card.suit()),
        deals: "You drew the {}. ",
        asks: "Where to? ",
        board: |spots| {
            let [a, b, c, d, _] = rows(spots);
            format!(
                "{a}\n\n{b}      {} {}\n\n    {c}          {} {}\n\n    {d}\n",
                spots[16], spots[17], spots[18], spots[19]
            )
        },
        shows_last_board: false,
        ends: |score| {
            format!(
                "{} You made {score} points out of 67, where 30 points win.\n",
                if score < 15 { "Alas." } else { "Fine!" }
            )
        },
        ..PLAIN
    },
    // Another language, suits first, and colours.
    Style {
        spell: |card| format!("{}{}", ['♣', '♦', '♥', '♠'][card.suit() as usize], card.rank()),
        deals: "Новая карта — {}\n",
        asks: "Куда её положить (1-20)? ",
        refuses: "Место занято.\n",
        board: |spots| rows(spots).join("\n") + "\n",
        ends: |score| format!("Итог игры: {score}\n"),
        ..PLAIN
    },
    // Questions first, a word to discard, and nothing in a free spot.
    Style {
        opening: &["A blackjack is AS + KD.\nWhat is your name? ", "Ready (y/n)? "],
        discard_word: Some("d"),
        free_spot: Some("null"),
        ends: |score| {
            (1..=9).map(|hand| format!("Hand {hand} points: {}\n", hand % 4)).collect::<String>()
                + &format!("Total:\n{score}\n")
        },
        ..PLAIN
    },
    // An example card in every question, and pauses.
    Style {
        deals: "PLACE AS MANY AS YOU CAN\nNow: {}\n",
        asks: "The QH counts 10. Its number?\n",
        pauses: true,
        ends: |score| format!("Score: {score}\nHigh score: 66\nTime: {} seconds\n", score % 7),
        ..PLAIN
    },
    // A ruled board, and the card on a line of its own.
    Style {
        deals: "Next up\n{}\n",
        free_spot: Some("--"),
        board: |spots| {
            let row = |row: &[String]| format!("+----+----+\n| {} |\n", row.join(" | "));
            [&spots[0..5], &spots[5..10], &spots[10..13], &spots[13..16]].map(row).concat()
        },
        ..PLAIN
    },
    // Python's tuples, a number on every spot, and a question that mentions Enter.
    Style {
        spell: |card| format!("('{}', '{:?}')", card.rank(), card.suit()),
        asks: "Choose a slot (e.g. 3, as for KH) and press Enter: ",
        free_spot: Some("  "),
        board: |spots| {
            let numbered: Vec<_> = (1..).zip(spots).map(|(number, spot)| format!("{number}:[{spot}]")).collect();
            rows(&numbered).join("\n") + "\n"
        },
        ..PLAIN
    },
    // No board that can be read.
    Style { board: |spots| spots.join("\n\n") + "\n", ..PLAIN },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bug {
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

#[derive(Clone, Copy)]
pub(super) struct Solitaire(pub(super) Style, pub(super) Option<Bug>);

type Spots = [Option<Card>; 20];

impl Mock for Solitaire {
    fn run(&self, console: &mut Console, dice: &mut Dice) -> Result<(), State> {
        let (style, mut spots, mut moves) = (self.0, Spots::default(), 0);
        console.line(WELCOME);
        for question in style.opening {
            console.print(question);
            console.read()?;
        }
        let mut deck = self.deck(dice).into_iter();
        while !self.is_over(&spots, moves) {
            let card = deck.next().unwrap();
            if card.value() == 1 && moves < 3 && self.has(Bug::CrashesOnAnEarlyAce) {
                return Err(exit(false));
            }
            self.show(console, &spots);
            console.print(style.deals.replace("{}", &(style.spell)(card)));
            moves += self.place(console, &mut spots, card)?;
            if style.pauses {
                console.print("Press Enter to go on...");
                console.read()?;
            }
        }
        if style.shows_last_board {
            self.show(console, &spots);
        }
        console.print((style.ends)(self.score(&spots)));
        Ok(())
    }
}

impl Solitaire {
    fn has(&self, bug: Bug) -> bool {
        self.1 == Some(bug)
    }

    fn deck(&self, dice: &mut Dice) -> Vec<Card> {
        let mut in_order: Vec<_> = Card::all().collect();
        match self.1 {
            Some(Bug::DrawsWithReplacement) => (0..52).map(|_| shuffled(dice)[0]).collect(),
            Some(Bug::NeverShuffles) => in_order,
            Some(Bug::BarelyShuffles) => {
                (0..6).for_each(|_| in_order.swap(dice.between(0..=51).into(), dice.between(0..=51).into()));
                in_order
            }
            Some(Bug::NoKings) => shuffled(dice).into_iter().filter(|card| card.rank() != "K").collect(),
            _ => shuffled(dice),
        }
    }

    fn is_over(&self, spots: &Spots, moves: usize) -> bool {
        match self.1 {
            Some(Bug::CountsDiscards) => spots.iter().flatten().count() == 16,
            Some(Bug::NeedsAllTwenty) => !spots.contains(&None),
            Some(Bug::CountsRefusals) => moves >= 16,
            Some(Bug::EndsACardEarly) => spots[..16].iter().flatten().count() == 15,
            _ => !spots[..16].contains(&None),
        }
    }

    fn show(&self, console: &mut Console, spots: &Spots) {
        let free = |number: usize| self.0.free_spot.map_or(number.to_string(), str::to_owned);
        let labels: Vec<_> =
            (1..).zip(spots).map(|(number, spot)| spot.map_or(free(number), |card| card.to_string())).collect();
        console.print((self.0.board)(&labels));
    }

    /// Returns how many answers named a grid spot.
    fn place(&self, console: &mut Console, spots: &mut Spots, card: Card) -> Result<usize, State> {
        for tries in 1.. {
            console.print(self.0.asks);
            let answer = console.read()?;
            let index = match (answer.parse::<usize>(), self.0.discard_word) {
                _ if spots.iter().flatten().count() == 7 && self.has(Bug::Hangs) => return Err(State::Hung),
                (Ok(20), _) if self.has(Bug::RefusesSpotTwenty) => None,
                (Ok(1..=16), _) if spots[..16].iter().flatten().count() == 7 && self.has(Bug::RefusesTheEighthCard) => {
                    console.print(self.0.deals.replace("{}", &(self.0.spell)(card)));
                    None
                }
                (Ok(number @ 14..=15), _) if self.has(Bug::SwapsTwoSpots) => Some(28 - number),
                (Ok(number @ 1..=16), _) | (Ok(number @ 17..=20), None) => Some(number - 1),
                (_, Some(word)) if answer == word => Some((16..20).find(|&index| spots[index].is_none()).unwrap_or(19)),
                (Err(_), _) if self.has(Bug::CrashesOnALetter) => return Err(exit(false)),
                (Err(_), _) if self.has(Bug::LosesTheCardAtALetter) => break,
                _ => None,
            };
            let may_take = |index: usize| match self.1 {
                _ if spots[index].is_none() => true,
                Some(Bug::ChecksOnlyOnce) => tries > 1,
                Some(Bug::OverwritesSpotTwelve) => index == 11,
                Some(Bug::FifthDiscard) => index >= 16,
                bug => bug == Some(Bug::Overwrites),
            };
            if let Some(index) = index.filter(|&index| may_take(index)) {
                spots[index] = Some(card);
                return Ok(tries - usize::from(index >= 16));
            }
            console.print(self.0.refuses);
            if self.has(Bug::LosesTheCard) {
                break;
            }
        }
        Ok(0)
    }

    fn score(&self, spots: &Spots) -> u8 {
        let rows: [&[usize]; 4] = [&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10], &[11, 12, 13], &[14, 15, 16]];
        let columns: [&[usize]; 5] = match self.1 {
            Some(Bug::ShortRowsOnTheLeft | Bug::LeftRowsAndBustIsOne) => {
                [&[1, 6, 11, 14], &[2, 7, 12, 15], &[3, 8, 13, 16], &[4, 9], &[5, 10]]
            }
            _ => [&[1, 6], &[2, 7, 11, 14], &[3, 8, 12, 15], &[4, 9, 13, 16], &[5, 10]],
        };
        let points = |hand: &[usize]| {
            let cards: Vec<_> = hand.iter().filter_map(|number| spots[number - 1]).collect();
            let (hard, aces) =
                (cards.iter().map(|card| card.value()).sum(), cards.iter().filter(|card| card.value() == 1).count());
            match (if self.has(Bug::AcesAreOne) { hard } else { total(&cards) }, self.1) {
                (12, Some(Bug::TwoAcesAndATen)) if aces == 2 && hard == 12 => 0,
                (21, Some(Bug::BlackjackIsSeven)) => 7,
                (21, Some(Bug::NoBlackjackOnTheRight)) if hand == [5, 10] => 7,
                (21, _) if cards.len() == 2 => 10,
                (21, _) => 7,
                (18, Some(Bug::EighteenIsFour)) => 4,
                (22.., bug) => u8::from(bug == Some(Bug::LeftRowsAndBustIsOne)),
                (total, _) => total.saturating_sub(15).max(1),
            }
        };
        rows.into_iter().chain(columns).map(points).sum()
    }
}
