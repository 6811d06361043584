//! What the checker reports on mock solitaire programs. `mutation.rs` has many more of them.

use rayon::prelude::*;

use super::solitaire_bugs::SolitaireBug::{self, *};
use super::solitaire_mock::MockSolitaire;
use super::solitaire_styles::{Asking, Layout, PLAIN, SolitaireStyle, styles};
use super::*;
use crate::check::Regex;

fn default_options() -> CheckOptions {
    options(GameName::Solitaire)
}

fn in_games(games: usize) -> CheckOptions {
    CheckOptions { games: Some(games), ..default_options() }
}

fn check_style(style: SolitaireStyle, options: &CheckOptions) -> CheckReport {
    check_mock(MockSolitaire::new(style, None), options, 0)
}

fn check_bug(bug: SolitaireBug, options: &CheckOptions) -> CheckReport {
    check_mock(MockSolitaire::new(PLAIN, Some(bug)), options, 1)
}

#[test]
fn a_right_program_passes_in_every_style_with_a_note_where_it_departs_from_the_handout() {
    let reports: Vec<_> =
        Vec::from_iter(styles()).into_par_iter().map(|s| check_style(s, &default_options())).collect();
    for report in &reports {
        assert_passes(report);
        assert_eq!(report.decks, Some(report.games));
    }
    assert_eq!(reports[0].notes, [""; 0]);
    assert!(reports[5].notes.concat().contains("more than one question for a move"), "{:?}", reports[5].notes);
    assert!(reports[7].notes.concat().contains("discards with '0'"), "{:?}", reports[7].notes);
    assert!(reports[10].notes.concat().contains("read as French"), "{:?}", reports[10].notes);
}

#[test]
fn a_question_that_names_a_key_is_no_pause() {
    for question in ["Press a number key to place it: ", "Press a key from 1 to 20: ", "Press 1-20 and Enter to go: "] {
        // An empty line would end this program.
        let mock =
            MockSolitaire::new(SolitaireStyle { asking: Asking::Number(question), ..PLAIN }, Some(CrashesOnALetter));
        assert_has_no_fault(&check_mock(mock, &in_games(2), 0));
    }
}

#[test]
fn a_word_for_a_discard_is_found_in_the_text_above_the_question() {
    let asking = Asking::NumberOrWord { question: "Where? ", discard: "bin" };
    let style = SolitaireStyle { asking, deal_text: "Type bin to throw it away.\nCard: {}\n", ..PLAIN };
    assert_has_no_fault(&check_style(style, &in_games(3)));
}

#[test]
fn a_message_may_have_the_last_words_of_a_usual_line() {
    let style = SolitaireStyle { deal_text: "Fill the grid, and it is game over.\nCard: {}\n", ..PLAIN };
    assert_has_no_fault(&check_style(style, &in_games(3)));
}

#[test]
fn a_running_score_does_not_hide_a_wrong_final_score() {
    let ending = ["Counting\n", "Score so far: {}\nYou finished with 1{} points\n", "Bye\n"];
    let style = SolitaireStyle { deal_text: "Score so far: 0\nCard: {}\n", ending, ..PLAIN };
    assert_breaks(&check_style(style, &in_games(3)), "score", "scored this board 1");
}

#[test]
fn discard_spots_that_are_shown_must_show_their_cards() {
    let layout: Layout = (None, |spots| format!("{}\nDiscards: 17 18 19 20\n", spots[..16].join(" ")));
    assert_breaks(
        &check_style(SolitaireStyle { layout, ..PLAIN }, &in_games(3)),
        "board",
        "discard spots did not show",
    );
    let layout: Layout = (None, |spots| {
        let is_full = spots[..16].iter().all(|spot| spot.parse::<u8>().is_err());
        format!("{}\n{}\n", spots[..16].join(" "), if is_full { String::new() } else { spots[16..].join(" ") })
    });
    assert_has_no_fault(&check_style(SolitaireStyle { layout, ..PLAIN }, &in_games(3)));
}

#[test]
fn a_card_in_the_rules_before_the_game_is_not_dealt() {
    let opening = &[("A blackjack is AS + KD.\nWhat is your name? ", "")];
    let mock = MockSolitaire::new(SolitaireStyle { opening, ..PLAIN }, Some(NeverShowsBoard));
    assert_breaks(&check_mock(mock, &in_games(12), 0), "board", "At the start, the program showed no board.");
}

#[test]
fn each_bug_breaks_only_its_rule_and_gets_its_smallest_example() {
    let bugs = SolitaireBug::one_of_each_kind(&mut Dice::from_seed(0));
    let reports = bugs.into_par_iter().map(|(rule, bug)| {
        // The other bugs show in the first few games, which keeps the test quick.
        let is_rare = matches!(rule, Rule::Score | Rule::Deck);
        let report = check_bug(bug, &if is_rare { default_options() } else { in_games(16) });
        assert_breaks(&report, &rule.to_string(), "");
        format!("# {bug:?}\n{}", describe_faults(&report))
    });
    insta::assert_snapshot!("solitaire", reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_bug_that_needs_three_aces_is_always_found_with_its_cause() {
    (0..12).into_par_iter().for_each(|seed| {
        let report = check_mock(MockSolitaire::new(PLAIN, Some(ThreeAcesAllOne)), &default_options(), seed);
        assert_breaks(&report, "score", "With three aces, none counts 11");
    });
}

#[test]
fn two_mistakes_are_named_together_and_an_unknown_one_by_its_hand() {
    let two = check_bug(LeftRowsAndBustIsOne, &default_options());
    assert_breaks(&two, "score", "A bust hand gets 1 point, and should get 0. The short rows are counted under");
    let unknown = check_bug(RareHand { card_count: 4, total: 19, is_soft: false }, &default_options());
    assert_breaks(&unknown, "score", "should get 4 points, but seems to get 5.");
}

#[test]
fn a_rule_that_a_fault_keeps_from_being_tried_is_not_checked_and_says_why() {
    let report = check_bug(EndsACardEarly, &default_options());
    assert_eq!((report.rules[&Rule::End], report.rules[&Rule::Score]), (RuleResult::Fail, RuleResult::NotChecked));
    let score = report.not_checked.iter().find(|unchecked| unchecked.rule == Rule::Score).unwrap();
    assert_eq!(score.blocked_by, Some(Rule::End));
    assert_eq!(report.rules[&Rule::Board], RuleResult::Pass);
}

#[test]
fn a_check_that_is_cut_short_is_incomplete_and_says_why() {
    for (options, reason) in [
        (in_games(2), "--games ended the check after 2 games."),
        (CheckOptions { budget: Duration::ZERO, ..default_options() }, "The --budget of 0 s ran out after 1 game."),
    ] {
        let report = check_style(PLAIN, &options);
        assert_has_no_fault(&report);
        assert!(report.headline().contains(reason), "{report:#?}");
    }
}

#[test]
fn a_shuffle_that_is_seeded_by_the_clock_gets_time_for_enough_decks() {
    let check_with = |bug| {
        let mut launcher =
            MockLauncher { is_seeded_by_clock: true, ..MockLauncher::new(MockSolitaire::new(PLAIN, bug), 0) };
        check_program(&mut launcher, &default_options())
    };
    let right = check_with(None);
    assert_passes(&right);
    assert!(right.decks < Some(right.games) && right.notes[0].contains("seeded with the time"), "{right:#?}");
    assert_breaks(&check_with(Some(ThreeAcesAllOne)), "score", "scored this board");
}

#[test]
fn what_the_rules_do_not_demand_is_a_note() {
    for (bug, note) in [
        (CrashesOnALetter, "The program ends when it is given `z` for a spot. The handout allows that."),
        (LosesTheCardAtALetter, "The program deals another card when it is given `z` for a spot."),
    ] {
        let report = check_bug(bug, &in_games(2));
        assert_has_no_fault(&report);
        assert_eq!(report.notes[0], note);
    }
}

#[test]
fn an_odd_program_is_followed_once_it_gets_the_flag_that_is_advised() {
    let pattern = |text| Regex::new(text).ok();
    let few = in_games(10);
    let oddities = [
        (
            SolitaireStyle { opening: &[("Password: ", "sesame")], ..PLAIN },
            "--answer",
            CheckOptions { first_answers: vec!["sesame".into()], ..few.clone() },
        ),
        (
            SolitaireStyle { deal_text: "Yours is x{}x\n", ..PLAIN },
            "--card-pattern",
            CheckOptions { card_pattern: pattern(r"is x(\w+)x"), ..few.clone() },
        ),
        (
            SolitaireStyle { ending: ["Lasketaan\n", "Tulos: {}\nAika: 1{}\n", "Loppu\n"], ..PLAIN },
            "--score-pattern",
            CheckOptions { score_pattern: pattern(r"Tulos: (\d+)"), ..few.clone() },
        ),
        (
            SolitaireStyle { asking: Asking::NumberOrWord { question: "Where? ", discard: "bin" }, ..PLAIN },
            "--discard",
            CheckOptions { discard_word: Some("bin".into()), ..few.clone() },
        ),
    ];
    for (style, flag, options) in oddities {
        let report = check_style(style, &few);
        let advice = report.unread.as_ref().map_or(report.headline(), |unread| unread.advice.clone());
        assert!(advice.contains(flag), "{report:#?}");
        assert_has_no_fault(&check_style(style, &options));
    }
    assert_unread(&check_style(PLAIN, &CheckOptions { score_pattern: pattern(r"Points: (\d+)"), ..few }), "Change it");
}

#[test]
fn a_transcript_is_judged_with_or_without_what_was_typed() {
    let reports_for = |style, bug, games| {
        let typed = transcript_of(MockSolitaire::new(style, bug), GameName::Solitaire, games);
        [check_transcript(&typed, &default_options()), check_transcript(&without_answers(&typed), &default_options())]
    };
    for (index, style) in styles().enumerate() {
        for report in reports_for(style, None, 6) {
            // Some layouts can be read only when the checker knows the moves.
            let may_be_unread = [3, 5, 6, 9, 10].contains(&index);
            assert!(report.faults.is_empty() && (report.games == 6 || may_be_unread), "style {index}: {report:#?}");
        }
    }
    for report in reports_for(PLAIN, Some(ShortRowsOnTheLeft), 12) {
        assert_breaks(&report, "score", "under columns 1 to 3");
    }
    for report in reports_for(PLAIN, Some(Overwrites), 6) {
        assert_breaks(&report, "taken-spot", "and the program put");
    }
    for report in reports_for(PLAIN, Some(NeedsAllTwenty), 1) {
        assert_breaks(&report, "end", "asked on");
    }
}

#[test]
fn a_transcript_that_stops_before_its_score_is_unread() {
    let whole = transcript_of(MockSolitaire::new(PLAIN, None), GameName::Solitaire, 1);
    let before_score = whole.split("Your final score").next().unwrap();
    for (end, _) in before_score.match_indices('\n') {
        assert_eq!(check_transcript(&whole[..end], &default_options()).verdict(), Verdict::Unread, "{}", &whole[..end]);
    }
}
