//! What the checker reports on mock table programs. `mutation.rs` has many more of them.

use rayon::prelude::*;

use super::table_bugs::TableBug::{self, *};
use super::table_mock::MockTable;
use super::table_styles::{COURSE, TableStyle, styles};
use super::*;
use crate::table::Bot;

fn default_options() -> CheckOptions {
    options(GameName::Table)
}

#[test]
fn a_right_program_passes_whatever_else_it_prints() {
    Vec::from_iter(styles()).into_par_iter().for_each(|style| {
        let report = check_mock(MockTable::new(style, None), &default_options(), 0);
        assert_passes(&report);
        assert_eq!(report.notes.concat().contains("no cards were found"), style.spell_card.is_none(), "{report:#?}");
    });
}

#[test]
fn a_total_that_no_cards_can_give_is_a_fault_even_if_no_cards_are_shown() {
    let bare = MockTable::new(TableStyle { spell_card: None, ..COURSE }, Some(KingsAreThirteen));
    let report = check_mock(bare, &CheckOptions { games: Some(3), ..default_options() }, 0);
    assert_breaks(&report, "total", "from two cards, which make 4 to 21");
}

#[test]
fn as_many_games_are_played_as_asked_for_and_as_time_allows() {
    let played = |options| {
        let report = check_mock(MockTable::new(COURSE, None), &options, 0);
        assert_has_no_fault(&report);
        (report.games, report.rounds)
    };
    // The eighth game is of one round.
    assert_eq!(played(CheckOptions { games: Some(7), ..default_options() }), (7, Some(175)));
    assert_eq!(played(CheckOptions { games: Some(8), ..default_options() }), (8, Some(176)));
    assert_eq!(played(CheckOptions { budget: Duration::ZERO, ..default_options() }), (1, Some(1)));
}

#[test]
fn a_program_with_one_kind_of_bot_passes_if_the_user_names_that_kind() {
    let only_low_risk = CheckOptions { bots: Some(Bot::LowRisk), ..default_options() };
    assert_passes(&check_mock(MockTable::new(COURSE, Some(NeverAsksForBots)), &only_low_risk, 0));
    assert_has_no_fault(&check_mock(MockTable::new(COURSE, None), &only_low_risk, 0));
}

#[test]
fn each_bug_breaks_only_its_rule_and_gets_its_smallest_example() {
    let bugs = TableBug::one_of_each_kind(&mut Dice::from_seed(0));
    let reports = bugs.into_par_iter().map(|(rule, bug)| {
        // Most bugs show in the first few games, which keeps the test quick.
        let is_rare =
            matches!(bug, BetRange(..) | Coin(_) | BetTiesGoLater | BothBlackjackWins | BlackjackTiesTwentyOne);
        let options = CheckOptions { games: (!is_rare).then_some(9), ..default_options() };
        let report = check_mock(MockTable::new(COURSE, Some(bug)), &options, 1);
        assert_breaks(&report, &rule.to_string(), "");
        format!("# {bug:?}\n{}", describe_faults(&report))
    });
    insta::assert_snapshot!("table", reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_transcript_is_judged_with_or_without_what_was_typed() {
    let printed = |bug, games| transcript_of(MockTable::new(COURSE, bug), GameName::Table, games);
    let check = |text: &str| check_transcript(text, &default_options());
    let right = check(&printed(None, 3));
    assert_has_no_fault(&right);
    assert_eq!((right.games, right.rounds), (3, Some(75)));
    assert_has_no_fault(&check(&without_answers(&printed(None, 9))));
    assert_breaks(&check(&without_answers(&printed(Some(TieWins), 3))), "result", "won, but");

    let typed = printed(Some(HoldsOn("LR", 1)), 1);
    assert_breaks(&check(&typed), "bot", "hit on 17");
    assert_breaks(&check(&without_answers(&typed)), "bot", "hit on 17");
    let one_round = without_answers(typed.split_inclusive("play again?\n").next().unwrap());
    assert!(check(&one_round).notes[0].contains("--bots"));
}

#[test]
fn a_transcript_that_is_cut_short_is_never_a_fault_and_in_a_round_is_unread() {
    let whole = transcript_of(MockTable::new(COURSE, None), GameName::Table, 1);
    let ends: Vec<_> = whole.match_indices('\n').map(|(end, _)| end).collect();
    for &end in ends[..120].iter().chain(&ends[ends.len() - 20..]) {
        let text = &whole[..end];
        let last_line = text.lines().last().unwrap_or_default();
        let is_between_rounds = last_line.ends_with("again?") || last_line == "> yes" || text.contains("> no");
        let verdict = check_transcript(text, &default_options()).verdict();
        assert!(verdict == Verdict::Unread || (verdict == Verdict::Incomplete && is_between_rounds), "{text}");
    }
}
