use rayon::prelude::*;

use super::table_mock::{Bug, Style, Table};
use super::*;
use crate::check::transcript;
use crate::table::Bot;

fn usual() -> Options {
    options(GameName::Table)
}

#[test]
fn a_right_program_passes_and_every_case_is_seen() {
    (0..4).into_par_iter().for_each(|seed| {
        let report = check(Table(Style::Course, None), &usual(), seed);
        assert_passes(&report);
        assert_eq!((&report.unseen[..], &report.notes[..]), (&[][..], &[][..]), "seed {seed}");
        assert!((48..120).contains(&report.games), "seed {seed}: {} games", report.games);
    });
}

#[test]
fn totals_go_unchecked_where_no_cards_are_shown() {
    let report = check(Table(Style::Bare, None), &usual(), 0);
    assert_passes(&report);
    assert!(report.games < 120, "more games would show no cards either");
    assert!(report.unseen.len() == 3 && report.unseen.iter().all(|case| case.starts_with("cards with")), "{report:#?}");
}

#[test]
fn as_many_games_are_played_as_asked_for_and_as_time_allows() {
    let played = |options| {
        let report = check(Table(Style::Course, None), &options, 0);
        (report.games, report.rounds)
    };
    // The eighth game is of one round.
    assert_eq!(played(Options { games: Some(7), ..usual() }), (7, Some(175)));
    assert_eq!(played(Options { games: Some(8), ..usual() }), (8, Some(176)));
    assert_eq!(played(Options { budget: Duration::ZERO, ..usual() }), (1, Some(1)));
}

#[test]
fn games_go_on_past_48_for_a_case_that_can_still_come() {
    let report = check(Table(Style::Course, None), &Options { bots: Some(Bot::LowRisk), ..usual() }, 0);
    assert!((49..120).contains(&report.games), "{} games", report.games);
    let needs_other_bots = |case: &String| case.contains("high-risk") || case.contains("random");
    assert!(report.unseen.iter().all(needs_other_bots), "{report:#?}");
}

#[test]
fn each_bug_is_named_and_breaks_no_other_rule() {
    let bugs = [
        (Bug::AcesAreEleven, "total", "as 22, but that is 12"),
        (Bug::TakesAnyBet, "bet", "took a bet of"),
        (Bug::RefusesAHundred, "bet", "would not take a bet of 100"),
        (Bug::BetsOneMore, "bet", "5 was typed, but Player1 bet 6"),
        (Bug::LowRiskBetsFiftyOne, "bet", "bet 51"),
        (Bug::LowRiskNeverBetsFifty, "bet", "never bet 50"),
        (Bug::LowRiskHitsSeventeen, "bot", "hit on 17, where it should hold"),
        (Bug::HighRiskHitsSoftNineteen, "bot", "hit on 19"),
        (Bug::RandomMostlyHits, "bot", "decisions"),
        (Bug::AlwaysHighestBidder, "dealer", "always hunts the highest bidder"),
        (Bug::NeverSwitchesBack, "dealer", "never switches back"),
        (Bug::SwitchesAtThree, "dealer", "only at 3"),
        (Bug::SwitchesAtOne, "dealer", "at 1 net win"),
        (Bug::SwitchesLate, "dealer", "before the last round"),
        (Bug::CountsOnlyWins, "dealer", "by rounds won"),
        (Bug::PlaysAsInACasino, "dealer", "always hits below 17"),
        (Bug::TiesGoLater, "dealer", "later seat"),
        (Bug::BetTiesGoLater, "dealer", "the highest bidder, who"),
        (Bug::HitsWhenLevel, "dealer", "when it is level"),
        (Bug::ChasesBust, "dealer", "against a bust target"),
        (Bug::ChasesBlackjack, "dealer", "chases a blackjack"),
        (Bug::LongerTwentyOneIsBlackjack, "dealer", "longer 21 for a blackjack"),
        (Bug::TieWins, "result", "won, but"),
        (Bug::BothBustWins, "result", "won, but"),
        (Bug::BothBlackjackWins, "result", "won, but"),
        (Bug::BlackjackTiesTwentyOne, "result", "lost, but"),
        (Bug::PaysDouble, "result", "but the program says"),
        (Bug::SummarySwapped, "summary", "the program says"),
        (Bug::NeverStops, "summary", "went on"),
        (Bug::NoSummary, "summary", "does not say so"),
        (Bug::CrashesInRoundNine, "crash", "exit status 1"),
    ];
    let reports = bugs.into_par_iter().map(|(bug, rule, words)| {
        println!("{bug:?}");
        // Most bugs show in the first few games, which keeps the test quick.
        let is_rare = matches!(
            bug,
            Bug::LowRiskNeverBetsFifty | Bug::BetTiesGoLater | Bug::BothBlackjackWins | Bug::BlackjackTiesTwentyOne
        );
        let report = check(Table(Style::Course, Some(bug)), &Options { games: (!is_rare).then_some(9), ..usual() }, 1);
        assert_breaks(&report, rule, words);
        format!("# {bug:?}\n{}", faults_in(&report))
    });
    insta::assert_snapshot!("table", reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn results_in_other_words_are_unread() {
    let report = check(Table(Style::Reworded, None), &usual(), 0);
    assert_unread(&report, "blackjack table");
    assert!(report.unread.unwrap().text.iter().any(|line| line.starts_with("Bot2: ")));
    assert_unread(&check(Table(Style::Course, Some(Bug::SummaryInOtherWords)), &usual(), 0), "blackjack table");
}

#[test]
fn a_transcript_is_judged_with_or_without_what_was_typed() {
    let saved = |bug, games| transcript_of(Table(Style::Course, bug), GameName::Table, games);
    let right = transcript(&saved(None, 3), &usual());
    assert_passes(&right);
    assert_passes(&transcript(&without_answers(&saved(None, 9)), &usual()));
    assert_eq!((right.games, right.rounds), (3, Some(75)));
    assert_breaks(&transcript(&without_answers(&saved(Some(Bug::TieWins), 3)), &usual()), "result", "won, but");

    let typed = saved(Some(Bug::LowRiskHitsSeventeen), 1);
    assert_breaks(&transcript(&typed, &usual()), "bot", "hit on 17");
    assert_breaks(&transcript(&without_answers(&typed), &usual()), "bot", "hit on 17");
    let one_round = without_answers(typed.split_inclusive("play again?\n").next().unwrap());
    assert!(transcript(&one_round, &usual()).notes[0].contains("--bots"));
    assert_breaks(
        &transcript(&without_answers(&typed), &Options { bots: Some(Bot::LowRisk), ..usual() }),
        "bot",
        "hit on 17",
    );
}

#[test]
fn a_transcript_that_is_cut_short_is_never_a_fault_and_mid_round_no_pass() {
    let whole = transcript_of(Table(Style::Course, None), GameName::Table, 1);
    let ends: Vec<_> = whole.match_indices('\n').map(|(end, _)| end).collect();
    for &end in ends[..120].iter().chain(&ends[ends.len() - 20..]) {
        let (text, last_line) = (&whole[..end], whole[..end].lines().last().unwrap_or_default());
        let may_pass =
            ["again?", "> yes", "> no", "Bot2 won", "Bot2 lost"].iter().any(|words| last_line.contains(words));
        let verdict = transcript(text, &usual()).verdict();
        assert!(verdict == Verdict::Unread || (verdict == Verdict::Pass && may_pass), "{text}");
    }
}
