//! The checker against mock solitaire programs, in several styles and with each bug.

use rayon::prelude::*;

use super::solitaire_mock::{MockSolitaire, PLAIN, STYLES, SolitaireBug, SolitaireStyle};
use super::*;
use crate::check::Regex;

fn default_options() -> CheckOptions {
    options(GameName::Solitaire)
}

#[test]
fn a_right_program_passes_in_every_style_and_every_case_is_seen() {
    (0..2 * STYLES.len()).into_par_iter().for_each(|run| {
        let report = check_mock(MockSolitaire::new(STYLES[run % STYLES.len()], None), &default_options(), run as u64);
        assert_passes(&report);
        assert_eq!((report.games, &report.unseen[..], &report.notes[..]), (60, &[][..], &[][..]), "run {run}");
    });
}

#[test]
fn a_question_that_names_a_key_is_no_pause() {
    for question in
        ["Press a number key to place it: ", "Press a key from 1 to 20: ", "Press 1-20 and Enter to place it: "]
    {
        // An empty line would end this program.
        assert_passes(&check_mock(
            MockSolitaire::new(SolitaireStyle { question, ..PLAIN }, Some(SolitaireBug::CrashesOnALetter)),
            &default_options(),
            0,
        ));
    }
}

/// Bugs, each with the rule that it breaks and some words of its message or cause.
const BUGS: [(SolitaireBug, &str, &str); 18] = [
    (SolitaireBug::ShortRowsOnTheLeft, "score", "under columns 1 to 3"),
    (SolitaireBug::BlackjackIsSeven, "score", "A blackjack gets 7 points, and should get 10."),
    (SolitaireBug::EighteenIsFour, "score", "A total of 18 gets 4 points, and should get 3."),
    (SolitaireBug::AcesAreOne, "score", "always counts 1"),
    (SolitaireBug::TwoAcesAndATen, "score", "The program scored this board"),
    (SolitaireBug::LeftRowsAndBustIsOne, "score", "under 2 to 4. A bust hand gets 1 point"),
    (SolitaireBug::Overwrites, "taken-spot", "was taken. When it was named,"),
    (SolitaireBug::ChecksOnlyOnce, "taken-spot", "second time running"),
    (SolitaireBug::OverwritesSpotTwelve, "taken-spot", "Spot 12 was taken"),
    (SolitaireBug::FifthDiscard, "taken-spot", "a fifth discard"),
    (SolitaireBug::CountsRefusals, "taken-spot", "count a try at a taken spot"),
    (SolitaireBug::CountsDiscards, "end", "discards do not count"),
    (SolitaireBug::NeedsAllTwenty, "end", "asked on"),
    (SolitaireBug::DrawsWithReplacement, "deck", "and again as card"),
    (SolitaireBug::BarelyShuffles, "deck", "same place"),
    (SolitaireBug::NoKings, "deck", "never dealt KC, KD, KH and KS"),
    (SolitaireBug::CrashesOnAnEarlyAce, "crash", "exit status 1"),
    (SolitaireBug::Hangs, "timeout", "in 10 s"),
];

/// Checks a mock that has this `style` and `bug`. Most bugs show in the first few games, so only those are played.
fn check_with_bug(style: SolitaireStyle, bug: SolitaireBug) -> CheckReport {
    let is_rare = matches!(bug, SolitaireBug::TwoAcesAndATen);
    check_mock(
        MockSolitaire::new(style, Some(bug)),
        &CheckOptions { games: (!is_rare).then_some(16), ..default_options() },
        1,
    )
}

#[test]
fn each_bug_gets_its_smallest_example() {
    let reports =
        BUGS.into_par_iter().map(|(bug, ..)| format!("# {bug:?}\n{}", describe_faults(&check_with_bug(PLAIN, bug))));
    insta::assert_snapshot!("solitaire", reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn each_bug_is_named_in_every_style() {
    let runs: Vec<_> = BUGS.iter().flat_map(|&bug| (0..STYLES.len()).map(move |style| (bug, style))).collect();
    runs.into_par_iter().for_each(|((bug, rule, words), style)| {
        println!("{bug:?} in style {style}");
        assert_breaks(&check_with_bug(STYLES[style], bug), rule, words);
    });
}

#[test]
fn a_lost_card_and_a_refused_free_spot_are_faults_too() {
    assert_breaks(
        &check_mock(MockSolitaire::new(PLAIN, Some(SolitaireBug::LosesTheCard)), &default_options(), 0),
        "taken-spot",
        "did not ask for",
    );
    assert_breaks(
        &check_mock(MockSolitaire::new(PLAIN, Some(SolitaireBug::RefusesSpotTwenty)), &default_options(), 0),
        "taken-spot",
        "With 3 of the 4 discards used",
    );
    assert_breaks(
        &check_with_bug(PLAIN, SolitaireBug::RefusesTheEighthCard),
        "taken-spot",
        "was free, but the program would not put",
    );
}

#[test]
fn a_game_that_ends_at_the_wrong_time_says_how_far_it_had_come() {
    let first_game = |bug| {
        check_mock(MockSolitaire::new(PLAIN, Some(bug)), &CheckOptions { games: Some(1), ..default_options() }, 0)
    };
    let early = first_game(SolitaireBug::EndsACardEarly);
    assert_eq!(early.faults[0].message, "The program ended (exit status 0) with 15 cards on the grid.");
    assert_breaks(&check_with_bug(PLAIN, SolitaireBug::EndsACardEarly), "end", "with 15 cards on the grid");
    assert_breaks(&first_game(SolitaireBug::NeedsAllTwenty), "end", "with 4 discards left");
}

#[test]
fn aimed_moves_find_a_bug_that_needs_two_aces_and_ten() {
    (0..20).into_par_iter().for_each(|seed| {
        assert_breaks(
            &check_mock(MockSolitaire::new(PLAIN, Some(SolitaireBug::TwoAcesAndATen)), &default_options(), seed),
            "score",
            "scored this board",
        );
    });
}

#[test]
fn no_cause_is_named_unless_it_explains_every_game() {
    let report =
        check_mock(MockSolitaire::new(PLAIN, Some(SolitaireBug::NoBlackjackOnTheRight)), &default_options(), 0);
    assert_breaks(&report, "score", "scored this board");
    assert_eq!(report.faults[0].cause, None);
}

#[test]
fn one_deal_over_and_over_is_a_fault_even_in_two_quick_games() {
    let report = check_mock(
        MockSolitaire::new(PLAIN, Some(SolitaireBug::NeverShuffles)),
        &CheckOptions { games: Some(2), ..default_options() },
        0,
    );
    assert_breaks(&report, "deck", "All 3 games dealt the same cards");
}

#[test]
fn what_the_rules_do_not_demand_is_a_note() {
    let report = check_mock(MockSolitaire::new(PLAIN, Some(SolitaireBug::CrashesOnALetter)), &default_options(), 0);
    assert_passes(&report);
    assert!(report.notes[0].contains("ends when it is given `z`"), "{report:#?}");
    let loses_a_card = check_with_bug(PLAIN, SolitaireBug::LosesTheCardAtALetter);
    assert_passes(&loses_a_card);
    assert_eq!(loses_a_card.notes, ["The program deals another card when it is given `z` for a spot."]);
    let few = check_mock(MockSolitaire::new(PLAIN, None), &CheckOptions { games: Some(1), ..default_options() }, 0);
    for case in ["all four discards", "a taken spot", "21 from five cards"] {
        assert!(few.unseen.contains(&case.to_string()), "{case}: {few:#?}");
    }
}

#[test]
fn a_board_that_differs_from_ours_is_unread_and_never_a_wrong_score() {
    assert_unread(
        &check_mock(MockSolitaire::new(PLAIN, Some(SolitaireBug::SwapsTwoSpots)), &default_options(), 0),
        "numbers its spots",
    );
}

#[test]
fn an_odd_program_is_unread_until_it_gets_the_flag_that_is_advised() {
    let pattern = |text| Regex::new(text).ok();
    let oddities = [
        (
            SolitaireStyle { opening: &["1) play 2) leave\n"], ..PLAIN },
            "--answer",
            CheckOptions { first_answers: vec!["1".into()], ..default_options() },
        ),
        (
            SolitaireStyle { deal_text: "Yours is x{}x\n", ..PLAIN },
            "--card-pattern",
            CheckOptions { card_pattern: pattern(r"is x(\w+)x"), ..default_options() },
        ),
        (
            SolitaireStyle { ending: |score| format!("~{score}x\n"), ..PLAIN },
            "--score-pattern",
            CheckOptions { score_pattern: pattern(r"~(\d+)"), ..default_options() },
        ),
    ];
    for (style, flag, options) in oddities {
        assert_unread(&check_mock(MockSolitaire::new(style, None), &default_options(), 0), flag);
        assert_passes(&check_mock(MockSolitaire::new(style, None), &options, 0));
    }
    let misses = CheckOptions { score_pattern: pattern(r"Points: (\d+)"), games: Some(1), ..default_options() };
    assert_unread(&check_mock(MockSolitaire::new(PLAIN, None), &misses, 0), "Change it");
    let bins = MockSolitaire::new(SolitaireStyle { discard_word: Some("bin"), ..PLAIN }, None);
    assert_unread(&check_mock(bins, &default_options(), 0), "--discard");
    assert!(
        check_mock(bins, &CheckOptions { discard_word: Some("bin".into()), ..default_options() }, 0).unseen.is_empty()
    );
}

#[test]
fn a_program_that_takes_17_for_every_discard_is_followed() {
    let report = check_mock(
        MockSolitaire::new(SolitaireStyle { discard_word: Some("17"), ..PLAIN }, None),
        &CheckOptions { games: Some(6), ..default_options() },
        0,
    );
    assert_passes(&report);
    assert!(!report.unseen.iter().any(|case| case.contains("discard")), "{report:#?}");
}

#[test]
fn each_way_of_giving_the_score_is_read() {
    let endings: [fn(u8) -> String; 4] = [
        |score| format!("Final score: {} + {} = {score}\n", score / 3, score - score / 3),
        |score| format!("Final scores: [0, 5, 7]\nTotal score: {score}\n"),
        |score| {
            format!(
                "Hand one score: 7\nHand two score: 5\nHand six score: {}\nHand ten score: 0\nTotal: {score}pts\n",
                score % 8
            )
        },
        |score| format!("{score}/67\n"),
    ];
    endings.into_par_iter().for_each(|ending| {
        let style = SolitaireStyle { ending, ..PLAIN };
        let few = CheckOptions { games: Some(12), ..default_options() };
        assert_passes(&check_mock(MockSolitaire::new(style, None), &few, 0));
        assert_breaks(
            &check_mock(MockSolitaire::new(style, Some(SolitaireBug::ShortRowsOnTheLeft)), &few, 0),
            "score",
            "under columns 1 to 3",
        );
    });
}

#[test]
fn boards_and_scores_alone_are_paired_in_either_order() {
    let boards = [
        "KS 2C 3C 5C AS\nAH 2D 4D 4H KH\n7C 7D 7H\n10C 7S 4S\n",
        "AS KH 10H QD 10D\nKS 2D AH 3C 9S\n5C 7D 8H\n10C 7S 4S\n",
    ];
    let scores = ["Final score: 67\n", "Final score: 26\n"];
    for parts in [[boards[0], scores[0], boards[1], scores[1]], [scores[0], boards[0], scores[1], boards[1]]] {
        assert_passes(&check_transcript(&parts.concat(), &default_options()));
        assert_breaks(
            &check_transcript(&parts.concat().replace("26", "27"), &default_options()),
            "score",
            "27, but it scores 26",
        );
    }
}

#[test]
fn a_transcript_is_judged_with_or_without_what_was_typed() {
    let reports_for = |style, bug, games| {
        let typed = transcript_of(MockSolitaire::new(style, bug), GameName::Solitaire, games);
        [check_transcript(&typed, &default_options()), check_transcript(&without_answers(&typed), &default_options())]
    };
    for &style in &STYLES[..STYLES.len() - 1] {
        for games in [1, 6] {
            for report in reports_for(style, None, games) {
                assert_passes(&report);
                assert_eq!(report.games, games);
            }
        }
        for report in reports_for(style, Some(SolitaireBug::ShortRowsOnTheLeft), 12) {
            assert_breaks(&report, "score", "under columns 1 to 3");
        }
    }
    for report in reports_for(PLAIN, Some(SolitaireBug::Overwrites), 2) {
        assert_breaks(&report, "taken-spot", "and the program put");
    }
    for report in reports_for(PLAIN, Some(SolitaireBug::NeedsAllTwenty), 1) {
        assert_breaks(&report, "end", "asked on");
    }
}

#[test]
fn a_transcript_that_is_cut_short_is_never_a_pass_or_a_fault() {
    for style in [STYLES[0], STYLES[1]] {
        let whole = transcript_of(MockSolitaire::new(style, None), GameName::Solitaire, 1);
        for (end, _) in whole.trim_end().match_indices('\n') {
            assert_eq!(
                check_transcript(&whole[..end], &default_options()).verdict(),
                Verdict::Unread,
                "{}",
                &whole[..end]
            );
        }
    }
}
