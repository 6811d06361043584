//! The checker against mock table programs, correct and with each bug.

use rayon::prelude::*;

use super::table_mock::{MockTable, TableBug, TableStyle};
use super::*;
use crate::table::Bot;

fn default_options() -> CheckOptions {
    options(GameName::Table)
}

#[test]
fn a_right_program_passes_and_every_case_is_seen() {
    (0..4).into_par_iter().for_each(|seed| {
        let report = check_mock(MockTable::new(TableStyle::Course, None), &default_options(), seed);
        assert_passes(&report);
        assert_eq!((&report.unseen[..], &report.notes[..]), (&[][..], &[][..]), "seed {seed}");
        assert!((48..120).contains(&report.games), "seed {seed}: {} games", report.games);
    });
}

#[test]
fn totals_go_unchecked_where_no_cards_are_shown() {
    let report = check_mock(MockTable::new(TableStyle::Bare, None), &default_options(), 0);
    assert_passes(&report);
    assert!(report.games < 120, "more games would show no cards either");
    assert_eq!(report.unseen.len(), 3, "{report:#?}");
    assert!(report.unseen.iter().all(|case| case.starts_with("cards with")), "{report:#?}");
}

#[test]
fn as_many_games_are_played_as_asked_for_and_as_time_allows() {
    let played = |options| {
        let report = check_mock(MockTable::new(TableStyle::Course, None), &options, 0);
        (report.games, report.rounds)
    };
    // The eighth game is of one round.
    assert_eq!(played(CheckOptions { games: Some(7), ..default_options() }), (7, Some(175)));
    assert_eq!(played(CheckOptions { games: Some(8), ..default_options() }), (8, Some(176)));
    assert_eq!(played(CheckOptions { budget: Duration::ZERO, ..default_options() }), (1, Some(1)));
}

#[test]
fn games_go_on_past_48_for_a_case_that_can_still_come() {
    let report = check_mock(
        MockTable::new(TableStyle::Course, None),
        &CheckOptions { bots: Some(Bot::LowRisk), ..default_options() },
        0,
    );
    assert!((49..120).contains(&report.games), "{} games", report.games);
    let needs_other_bots = |case: &String| case.contains("high-risk") || case.contains("random");
    assert!(report.unseen.iter().all(needs_other_bots), "{report:#?}");
}

#[test]
fn each_bug_is_named_and_breaks_no_other_rule() {
    let bugs = [
        (TableBug::AcesAreEleven, "total", "as 22, but that is 12"),
        (TableBug::TakesAnyBet, "bet", "took a bet of"),
        (TableBug::RefusesAHundred, "bet", "would not take a bet of 100"),
        (TableBug::BetsOneMore, "bet", "5 was typed, but Player1 bet 6"),
        (TableBug::LowRiskBetsFiftyOne, "bet", "bet 51"),
        (TableBug::LowRiskNeverBetsFifty, "bet", "never bet 50"),
        (TableBug::LowRiskHitsSeventeen, "bot", "hit on 17, where it should hold"),
        (TableBug::HighRiskHitsSoftNineteen, "bot", "hit on 19"),
        (TableBug::RandomMostlyHits, "bot", "decisions"),
        (TableBug::AlwaysHighestBidder, "dealer", "always hunts the highest bidder"),
        (TableBug::NeverSwitchesBack, "dealer", "never switches back"),
        (TableBug::SwitchesAtThree, "dealer", "only at 3"),
        (TableBug::SwitchesAtOne, "dealer", "at 1 net win"),
        (TableBug::SwitchesLate, "dealer", "before the last round"),
        (TableBug::CountsOnlyWins, "dealer", "by rounds won"),
        (TableBug::PlaysAsInACasino, "dealer", "always hits below 17"),
        (TableBug::TiesGoLater, "dealer", "later seat"),
        (TableBug::BetTiesGoLater, "dealer", "the highest bidder, who"),
        (TableBug::HitsWhenLevel, "dealer", "when it is level"),
        (TableBug::ChasesBust, "dealer", "against a bust target"),
        (TableBug::ChasesBlackjack, "dealer", "chases a blackjack"),
        (TableBug::LongerTwentyOneIsBlackjack, "dealer", "longer 21 for a blackjack"),
        (TableBug::TieWins, "result", "won, but"),
        (TableBug::BothBustWins, "result", "won, but"),
        (TableBug::BothBlackjackWins, "result", "won, but"),
        (TableBug::BlackjackTiesTwentyOne, "result", "lost, but"),
        (TableBug::PaysDouble, "result", "but the program says"),
        (TableBug::SummarySwapped, "summary", "the program says"),
        (TableBug::NeverStops, "summary", "went on"),
        (TableBug::NoSummary, "summary", "does not say so"),
        (TableBug::CrashesInRoundNine, "crash", "exit status 1"),
    ];
    let reports = bugs.into_par_iter().map(|(bug, rule, words)| {
        println!("{bug:?}");
        // Most bugs show in the first few games, which keeps the test quick.
        let is_rare = matches!(
            bug,
            TableBug::LowRiskNeverBetsFifty
                | TableBug::BetTiesGoLater
                | TableBug::BothBlackjackWins
                | TableBug::BlackjackTiesTwentyOne
        );
        let report = check_mock(
            MockTable::new(TableStyle::Course, Some(bug)),
            &CheckOptions { games: (!is_rare).then_some(9), ..default_options() },
            1,
        );
        assert_breaks(&report, rule, words);
        format!("# {bug:?}\n{}", describe_faults(&report))
    });
    insta::assert_snapshot!("table", reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn results_in_other_words_are_unread() {
    let report = check_mock(MockTable::new(TableStyle::Reworded, None), &default_options(), 0);
    assert_unread(&report, "blackjack table");
    assert!(report.unread.unwrap().text.iter().any(|line| line.starts_with("Bot2: ")));
    assert_unread(
        &check_mock(MockTable::new(TableStyle::Course, Some(TableBug::SummaryInOtherWords)), &default_options(), 0),
        "blackjack table",
    );
}

#[test]
fn a_transcript_is_judged_with_or_without_what_was_typed() {
    let printed = |bug, games| transcript_of(MockTable::new(TableStyle::Course, bug), GameName::Table, games);
    let right = check_transcript(&printed(None, 3), &default_options());
    assert_passes(&right);
    assert_passes(&check_transcript(&without_answers(&printed(None, 9)), &default_options()));
    assert_eq!((right.games, right.rounds), (3, Some(75)));
    assert_breaks(
        &check_transcript(&without_answers(&printed(Some(TableBug::TieWins), 3)), &default_options()),
        "result",
        "won, but",
    );

    let typed = printed(Some(TableBug::LowRiskHitsSeventeen), 1);
    assert_breaks(&check_transcript(&typed, &default_options()), "bot", "hit on 17");
    assert_breaks(&check_transcript(&without_answers(&typed), &default_options()), "bot", "hit on 17");
    let one_round = without_answers(typed.split_inclusive("play again?\n").next().unwrap());
    assert!(check_transcript(&one_round, &default_options()).notes[0].contains("--bots"));
    assert_breaks(
        &check_transcript(&without_answers(&typed), &CheckOptions { bots: Some(Bot::LowRisk), ..default_options() }),
        "bot",
        "hit on 17",
    );
}

#[test]
fn a_transcript_that_is_cut_short_is_never_a_fault_and_mid_round_no_pass() {
    let whole = transcript_of(MockTable::new(TableStyle::Course, None), GameName::Table, 1);
    let ends: Vec<_> = whole.match_indices('\n').map(|(end, _)| end).collect();
    for &end in ends[..120].iter().chain(&ends[ends.len() - 20..]) {
        let text = &whole[..end];
        let last_line = text.lines().last().unwrap_or_default();
        let may_pass =
            ["again?", "> yes", "> no", "Bot2 won", "Bot2 lost"].iter().any(|words| last_line.contains(words));
        let verdict = check_transcript(text, &default_options()).verdict();
        assert!(verdict == Verdict::Unread || (verdict == Verdict::Pass && may_pass), "{text}");
    }
}
