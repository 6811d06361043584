//! The bugs that a mock table program can have.

use crate::cards::Dice;
use crate::check::report::Rule;

/// A bug. A strategy is given by what is typed for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TableBug {
    AcesAreEleven,
    AcesAreOne,
    OnlyOneAceLowered,
    KingsAreThirteen,
    AsksOn21,

    TakesAnyBet,
    RefusesAHundred,
    /// The two ends of this strategy's range of bets are moved by so much.
    BetRange(&'static str, i16, i16),
    BetsOnlyTens,

    /// This strategy holds on a total that is higher by so much.
    HoldsOn(&'static str, i8),
    HitsSoftLimit(&'static str),
    /// The random bots hit with this chance.
    Coin(f64),
    NeverAsksForBots,
    IgnoresStrategy(&'static str),

    AlwaysHighestBidder,
    NeverSwitchesBack,
    SwitchesAt(i32),
    SwitchesLate,
    CountsOnlyWins,
    PlaysAsInACasino,
    TiesGoLater,
    BetTiesGoLater,
    NeverHunts(usize),
    HitsWhenLevel,
    ChasesBust,
    HoldsAgainstBlackjackOn(u8),
    LongerTwentyOneIsBlackjack,

    TieWins,
    BothBustWins,
    BothBlackjackWins,
    BlackjackTiesTwentyOne,
    DealerBustIsIgnored,
    PaysDouble,
    NoResultFor(usize),
    ResultsInOtherWords,

    SummarySwapped,
    SummaryMissesLastRound,
    NoSummary,
    SummaryInOtherWords,

    BetsOneMore,
    IgnoresTypedBet,
    IgnoresTypedAction,
    AlwaysHitsBelow(u8),
    NeverStops,
    NeverPlaysAgain,

    CrashesInRound(usize),
    HangsInRound(usize),
}

impl TableBug {
    /// One bug of each kind, with the rule that it breaks. Their details are picked at random.
    pub(super) fn one_of_each_kind(dice: &mut Dice) -> Vec<(Rule, Self)> {
        use TableBug::*;
        let any_bots = dice.pick(&["R", "LR", "HR"]).unwrap();
        let careful_bots = dice.pick(&["LR", "HR"]).unwrap();
        let (low, high) = dice.pick(&[(-1, 0), (1, 0), (0, -1), (0, 1)]).unwrap();
        let seat = usize::from(dice.between(0..=2));
        let round = usize::from(dice.between(2..=20));
        let bot = [
            HoldsOn(careful_bots, dice.pick(&[-1, 1]).unwrap()),
            HitsSoftLimit(careful_bots),
            Coin(dice.pick(&[0.0, 0.33, 0.4, 0.6, 0.67, 1.0]).unwrap()),
            NeverAsksForBots,
            IgnoresStrategy(any_bots),
        ];
        let dealer = [
            AlwaysHighestBidder,
            NeverSwitchesBack,
            SwitchesAt(dice.pick(&[1, 3]).unwrap()),
            SwitchesLate,
            CountsOnlyWins,
            PlaysAsInACasino,
            TiesGoLater,
            BetTiesGoLater,
            NeverHunts(seat),
            HitsWhenLevel,
            ChasesBust,
            HoldsAgainstBlackjackOn(dice.pick(&[16, 18, 21]).unwrap()),
            LongerTwentyOneIsBlackjack,
        ];
        let result = [
            TieWins,
            BothBustWins,
            BothBlackjackWins,
            BlackjackTiesTwentyOne,
            DealerBustIsIgnored,
            PaysDouble,
            NoResultFor(seat),
            ResultsInOtherWords,
        ];
        let hit_limit = dice.between(8..=12) as u8;
        let input =
            [BetsOneMore, IgnoresTypedBet, IgnoresTypedAction, AlwaysHitsBelow(hit_limit), NeverStops, NeverPlaysAgain];
        let by_rule: [(Rule, &[Self]); 9] = [
            (Rule::Total, &[AcesAreEleven, AcesAreOne, OnlyOneAceLowered, KingsAreThirteen, AsksOn21]),
            (Rule::Bet, &[TakesAnyBet, RefusesAHundred, BetRange(any_bots, low, high), BetsOnlyTens]),
            (Rule::Bot, &bot),
            (Rule::Dealer, &dealer),
            (Rule::Result, &result),
            (Rule::Summary, &[SummarySwapped, SummaryMissesLastRound, NoSummary, SummaryInOtherWords]),
            (Rule::Input, &input),
            (Rule::Crash, &[CrashesInRound(round)]),
            (Rule::Timeout, &[HangsInRound(round)]),
        ];
        by_rule.iter().flat_map(|&(rule, bugs)| bugs.iter().map(move |&bug| (rule, bug))).collect()
    }
}
