//! The bugs that a mock solitaire program can have, and how it scores a board with each.

use super::{shuffled_deck, total};
use crate::cards::{Card, Dice};
use crate::check::report::Rule;

/// The spot numbers of the four rows and the five columns.
const HANDS: [&[usize]; 9] = [
    &[1, 2, 3, 4, 5],
    &[6, 7, 8, 9, 10],
    &[11, 12, 13],
    &[14, 15, 16],
    &[1, 6],
    &[2, 7, 11, 14],
    &[3, 8, 12, 15],
    &[4, 9, 13, 16],
    &[5, 10],
];
const COLUMNS_WITH_SHORT_ROWS_ON_THE_LEFT: [&[usize]; 5] =
    [&[1, 6, 11, 14], &[2, 7, 12, 15], &[3, 8, 13, 16], &[4, 9], &[5, 10]];

/// A bug. A spot is given by its number, and a hand by its index among the rows and then the columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SolitaireBug {
    Points {
        right: u8,
        wrong: u8,
    },
    Value {
        rank: &'static str,
        wrong: u8,
    },
    WrongSpotInHand {
        hand: usize,
        right: usize,
        wrong: usize,
    },
    SkipsHand(usize),
    NoBlackjackIn(usize),
    /// One kind of hand gets a point too many.
    RareHand {
        card_count: usize,
        total: u8,
        is_soft: bool,
    },
    ShortRowsOnTheLeft,
    LeftRowsAndBustIsOne,
    AcesAreOne,
    AcesAreEleven,
    OnlyOneAceLowered,
    AllAcesLowered,
    ThreeAcesAllOne,
    /// The mock prints the right score between these two texts, which spoil it.
    PrintsScoreAs(&'static str, &'static str),
    NoScore,

    Overwrites,
    OverwritesSpot(usize),
    LosesTheCard,
    ChecksOnlyOnce,
    FifthDiscard,
    RefusesFourthDiscard,
    RefusesSpot(usize),
    RefusesSilently,
    ExitsAtTakenSpot,
    CountsRefusals,

    EndsACardEarly,
    CountsDiscards,
    NeedsAllTwenty,
    NoScoringMessage,
    NoDoneMessage,

    DrawsWithReplacement,
    FixedSeed,
    BarelyShuffles,
    LacksCard(Card),
    LacksRank(&'static str),
    HasCardTwice(Card),

    NeverShowsBoard,
    NoFirstBoard,
    NoLastBoard,
    NoBoardAfterDiscard,
    ShowsSpotsSwapped(usize, usize),
    HidesCardOn(usize),
    ShowsBoardBeforeTheMove,

    CrashesOnCard(Card),
    Hangs,

    /// These two break no rule.
    CrashesOnALetter,
    LosesTheCardAtALetter,
}

use SolitaireBug::*;

impl SolitaireBug {
    /// One bug of each kind that breaks a rule, with that rule. Their details are picked at random.
    pub(super) fn one_of_each_kind(dice: &mut Dice) -> Vec<(Rule, Self)> {
        let card = shuffled_deck(dice).into_iter().find(|card| card.value() != 1).unwrap();
        let hand = usize::from(dice.between(0..=8));
        let spot = dice.pick(HANDS[hand]).unwrap();
        let other_spot = (spot + usize::from(dice.between(0..=14))) % 16 + 1;
        let points = dice.pick(&[0, 1, 2, 3, 4, 5, 7, 10]).unwrap();
        let (before, after) = dice.pick(&[("-", ""), ("", ".5"), ("1", "")]).unwrap();
        let score = [
            Points { right: points, wrong: if points > 0 && dice.fraction() < 0.5 { points - 1 } else { points + 1 } },
            Value { rank: card.rank(), wrong: card.value() + dice.pick(&[0, 2]).unwrap() - 1 },
            WrongSpotInHand { hand, right: spot, wrong: other_spot },
            SkipsHand(hand),
            NoBlackjackIn(dice.pick(&[4, 8]).unwrap()),
            random_rare_hand(dice),
            ShortRowsOnTheLeft,
            AcesAreOne,
            AcesAreEleven,
            OnlyOneAceLowered,
            AllAcesLowered,
            ThreeAcesAllOne,
            PrintsScoreAs(before, after),
            NoScore,
        ];
        let taken_spot = [
            Overwrites,
            OverwritesSpot(spot),
            LosesTheCard,
            ChecksOnlyOnce,
            FifthDiscard,
            RefusesFourthDiscard,
            RefusesSpot(spot),
            RefusesSilently,
            ExitsAtTakenSpot,
            CountsRefusals,
        ];
        let deck = [
            DrawsWithReplacement,
            FixedSeed,
            BarelyShuffles,
            LacksCard(card),
            LacksRank(card.rank()),
            HasCardTwice(card),
        ];
        let board = [
            NeverShowsBoard,
            NoFirstBoard,
            NoLastBoard,
            NoBoardAfterDiscard,
            ShowsSpotsSwapped(spot, other_spot),
            HidesCardOn(spot),
            ShowsBoardBeforeTheMove,
        ];
        let by_rule: [(Rule, &[Self]); 7] = [
            (Rule::Score, &score),
            (Rule::TakenSpot, &taken_spot),
            (Rule::End, &[EndsACardEarly, CountsDiscards, NeedsAllTwenty, NoScoringMessage, NoDoneMessage]),
            (Rule::Deck, &deck),
            (Rule::Board, &board),
            (Rule::Crash, &[CrashesOnCard(card)]),
            (Rule::Timeout, &[Hangs]),
        ];
        by_rule.iter().flat_map(|&(rule, bugs)| bugs.iter().map(move |&bug| (rule, bug))).collect()
    }
}

/// A bug in one kind of hand from 16 to 22. Every kind that the cards allow is as likely, however rare it is in play.
fn random_rare_hand(dice: &mut Dice) -> SolitaireBug {
    loop {
        let card_count = usize::from(dice.between(2..=5));
        let total = dice.between(16..=22) as u8;
        let is_soft = dice.fraction() < 0.5;
        if total <= if is_soft { 21 } else { 10 * card_count as u8 } {
            return RareHand { card_count, total, is_soft };
        }
    }
}

/// The score that a program with this `bug` gives the cards on these `spots`.
pub(super) fn score(spots: &[Option<Card>], bug: Option<SolitaireBug>) -> u8 {
    let mut hands = HANDS.map(<[usize]>::to_vec);
    match bug {
        Some(ShortRowsOnTheLeft | LeftRowsAndBustIsOne) => {
            hands[4..].clone_from_slice(&COLUMNS_WITH_SHORT_ROWS_ON_THE_LEFT.map(<[usize]>::to_vec));
        }
        Some(WrongSpotInHand { hand, right, wrong }) => {
            hands[hand].retain(|&spot| spot != right);
            hands[hand].push(wrong);
        }
        _ => {}
    }
    let points_of = |(index, hand): (usize, &Vec<usize>)| {
        let cards: Vec<_> = hand.iter().filter_map(|number| spots[number - 1]).collect();
        points(index, &cards, bug)
    };
    hands.iter().enumerate().map(points_of).sum()
}

/// The points that a program with this `bug` gives the `cards` of the hand with this `index`.
fn points(index: usize, cards: &[Card], bug: Option<SolitaireBug>) -> u8 {
    let hard: u8 = cards.iter().map(|card| card.value()).sum();
    let aces = cards.iter().filter(|card| card.value() == 1).count() as u8;
    let with_elevens = hard + 10 * aces;
    let counted = match bug {
        Some(AcesAreOne) => hard,
        Some(AcesAreEleven) => with_elevens,
        Some(OnlyOneAceLowered) if with_elevens > 21 && aces > 0 => with_elevens - 10,
        Some(AllAcesLowered) if with_elevens > 21 => hard,
        Some(ThreeAcesAllOne) if aces >= 3 => hard,
        Some(Value { rank, wrong }) => {
            let hard = cards.iter().map(|card| if card.rank() == rank { wrong } else { card.value() }).sum();
            if aces > 0 && hard <= 11 { hard + 10 } else { hard }
        }
        _ => total(cards),
    };
    let right = match counted {
        22.. => 0,
        21 if cards.len() == 2 && bug != Some(NoBlackjackIn(index)) => 10,
        21 => 7,
        _ => counted.saturating_sub(15).max(1),
    };
    match bug {
        Some(SkipsHand(hand)) if hand == index => 0,
        Some(Points { right: changed, wrong }) if changed == right => wrong,
        Some(LeftRowsAndBustIsOne) => right.max(1),
        _ if bug == Some(RareHand { card_count: cards.len(), total: counted, is_soft: counted > hard }) => right + 1,
        _ => right,
    }
}
