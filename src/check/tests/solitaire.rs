use rayon::prelude::*;

use super::solitaire_mock::{Bug, PLAIN, STYLES, Solitaire, Style};
use super::*;
use crate::check::{Regex, transcript};

fn usual() -> Options {
    options(GameName::Solitaire)
}

#[test]
fn a_right_program_passes_in_every_style_and_every_case_is_seen() {
    (0..2 * STYLES.len()).into_par_iter().for_each(|run| {
        let report = check(Solitaire(STYLES[run % STYLES.len()], None), &usual(), run as u64);
        assert_passes(&report);
        assert_eq!((report.games, &report.unseen[..], &report.notes[..]), (60, &[][..], &[][..]), "run {run}");
    });
}

#[test]
fn a_question_that_names_a_key_is_no_pause() {
    for asks in ["Press a number key to place it: ", "Press a key from 1 to 20: ", "Press 1-20 and Enter to place it: "]
    {
        // An empty line would end this program.
        assert_passes(&check(Solitaire(Style { asks, ..PLAIN }, Some(Bug::CrashesOnALetter)), &usual(), 0));
    }
}

/// Each with the rule that it breaks, and words of its message or cause.
const BUGS: [(Bug, &str, &str); 18] = [
    (Bug::ShortRowsOnTheLeft, "score", "under columns 1 to 3"),
    (Bug::BlackjackIsSeven, "score", "A blackjack gets 7 points, and should get 10."),
    (Bug::EighteenIsFour, "score", "A total of 18 gets 4 points, and should get 3."),
    (Bug::AcesAreOne, "score", "always counts 1"),
    (Bug::TwoAcesAndATen, "score", "The program scored this board"),
    (Bug::LeftRowsAndBustIsOne, "score", "under 2 to 4. A bust hand gets 1 point"),
    (Bug::Overwrites, "taken-spot", "was taken. When it was named,"),
    (Bug::ChecksOnlyOnce, "taken-spot", "second time running"),
    (Bug::OverwritesSpotTwelve, "taken-spot", "Spot 12 was taken"),
    (Bug::FifthDiscard, "taken-spot", "a fifth discard"),
    (Bug::CountsRefusals, "taken-spot", "count a try at a taken spot"),
    (Bug::CountsDiscards, "end", "discards do not count"),
    (Bug::NeedsAllTwenty, "end", "asked on"),
    (Bug::DrawsWithReplacement, "deck", "and again as card"),
    (Bug::BarelyShuffles, "deck", "same place"),
    (Bug::NoKings, "deck", "never dealt KC, KD, KH and KS"),
    (Bug::CrashesOnAnEarlyAce, "crash", "exit status 1"),
    (Bug::Hangs, "timeout", "in 10 s"),
];

/// Most bugs show in the first few games, which keeps the tests quick.
fn with_bug(style: Style, bug: Bug) -> Report {
    let is_rare = matches!(bug, Bug::TwoAcesAndATen);
    check(Solitaire(style, Some(bug)), &Options { games: (!is_rare).then_some(16), ..usual() }, 1)
}

#[test]
fn each_bug_gets_its_smallest_example() {
    let reports = BUGS.into_par_iter().map(|(bug, ..)| format!("# {bug:?}\n{}", faults_in(&with_bug(PLAIN, bug))));
    insta::assert_snapshot!("solitaire", reports.collect::<Vec<_>>().join("\n"));
}

#[test]
fn each_bug_is_named_in_every_style() {
    let runs: Vec<_> = BUGS.iter().flat_map(|&bug| (0..STYLES.len()).map(move |style| (bug, style))).collect();
    runs.into_par_iter().for_each(|((bug, rule, words), style)| {
        println!("{bug:?} in style {style}");
        assert_breaks(&with_bug(STYLES[style], bug), rule, words);
    });
}

#[test]
fn a_lost_card_and_a_refused_free_spot_are_faults_too() {
    assert_breaks(&check(Solitaire(PLAIN, Some(Bug::LosesTheCard)), &usual(), 0), "taken-spot", "did not ask for");
    assert_breaks(
        &check(Solitaire(PLAIN, Some(Bug::RefusesSpotTwenty)), &usual(), 0),
        "taken-spot",
        "With 3 of the 4 discards used",
    );
    assert_breaks(&with_bug(PLAIN, Bug::RefusesTheEighthCard), "taken-spot", "was free, but the program would not put");
}

#[test]
fn a_game_that_ends_at_the_wrong_time_says_how_far_it_had_come() {
    let first_game = |bug| check(Solitaire(PLAIN, Some(bug)), &Options { games: Some(1), ..usual() }, 0);
    let early = first_game(Bug::EndsACardEarly);
    assert_eq!(early.faults[0].message, "The program ended (exit status 0) with 15 cards on the grid.");
    assert_breaks(&with_bug(PLAIN, Bug::EndsACardEarly), "end", "with 15 cards on the grid");
    assert_breaks(&first_game(Bug::NeedsAllTwenty), "end", "with 4 discards left");
}

#[test]
fn aimed_moves_find_a_bug_that_needs_two_aces_and_ten() {
    (0..20).into_par_iter().for_each(|seed| {
        assert_breaks(
            &check(Solitaire(PLAIN, Some(Bug::TwoAcesAndATen)), &usual(), seed),
            "score",
            "scored this board",
        );
    });
}

#[test]
fn no_cause_is_named_unless_it_explains_every_game() {
    let report = check(Solitaire(PLAIN, Some(Bug::NoBlackjackOnTheRight)), &usual(), 0);
    assert_breaks(&report, "score", "scored this board");
    assert_eq!(report.faults[0].cause, None);
}

#[test]
fn one_deal_over_and_over_is_a_fault_even_in_two_quick_games() {
    let report = check(Solitaire(PLAIN, Some(Bug::NeverShuffles)), &Options { games: Some(2), ..usual() }, 0);
    assert_breaks(&report, "deck", "All 3 games dealt the same cards");
}

#[test]
fn what_the_rules_do_not_demand_is_a_note() {
    let report = check(Solitaire(PLAIN, Some(Bug::CrashesOnALetter)), &usual(), 0);
    assert_passes(&report);
    assert!(report.notes[0].contains("ends when it is given `z`"), "{report:#?}");
    let loses_a_card = with_bug(PLAIN, Bug::LosesTheCardAtALetter);
    assert_passes(&loses_a_card);
    assert_eq!(loses_a_card.notes, ["The program deals another card when it is given `z` for a spot."]);
    let few = check(Solitaire(PLAIN, None), &Options { games: Some(1), ..usual() }, 0);
    assert!(
        ["all four discards", "a taken spot", "21 from five cards"]
            .iter()
            .all(|case| few.unseen.contains(&case.to_string())),
        "{few:#?}"
    );
}

#[test]
fn a_board_that_differs_from_ours_is_unread_and_never_a_wrong_score() {
    assert_unread(&check(Solitaire(PLAIN, Some(Bug::SwapsTwoSpots)), &usual(), 0), "numbers its spots");
}

#[test]
fn an_odd_program_is_unread_until_it_gets_the_flag_that_is_advised() {
    let pattern = |text| Regex::new(text).ok();
    let oddities = [
        (
            Style { opening: &["1) play 2) leave\n"], ..PLAIN },
            "--answer",
            Options { first_answers: vec!["1".into()], ..usual() },
        ),
        (
            Style { deals: "Yours is x{}x\n", ..PLAIN },
            "--card-pattern",
            Options { card_pattern: pattern(r"is x(\w+)x"), ..usual() },
        ),
        (
            Style { ends: |score| format!("~{score}x\n"), ..PLAIN },
            "--score-pattern",
            Options { score_pattern: pattern(r"~(\d+)"), ..usual() },
        ),
    ];
    for (style, flag, options) in oddities {
        assert_unread(&check(Solitaire(style, None), &usual(), 0), flag);
        assert_passes(&check(Solitaire(style, None), &options, 0));
    }
    let misses = Options { score_pattern: pattern(r"Points: (\d+)"), games: Some(1), ..usual() };
    assert_unread(&check(Solitaire(PLAIN, None), &misses, 0), "Change it");
    let bins = Solitaire(Style { discard_word: Some("bin"), ..PLAIN }, None);
    assert_unread(&check(bins, &usual(), 0), "--discard");
    assert!(check(bins, &Options { discard_word: Some("bin".into()), ..usual() }, 0).unseen.is_empty());
}

#[test]
fn a_program_that_takes_17_for_every_discard_is_followed() {
    let report =
        check(Solitaire(Style { discard_word: Some("17"), ..PLAIN }, None), &Options { games: Some(6), ..usual() }, 0);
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
    endings.into_par_iter().for_each(|ends| {
        let (style, few) = (Style { ends, ..PLAIN }, Options { games: Some(12), ..usual() });
        assert_passes(&check(Solitaire(style, None), &few, 0));
        assert_breaks(
            &check(Solitaire(style, Some(Bug::ShortRowsOnTheLeft)), &few, 0),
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
        assert_passes(&transcript(&parts.concat(), &usual()));
        assert_breaks(&transcript(&parts.concat().replace("26", "27"), &usual()), "score", "27, but it scores 26");
    }
}

#[test]
fn a_transcript_is_judged_with_or_without_what_was_typed() {
    let judged = |style, bug, games| {
        let typed = transcript_of(Solitaire(style, bug), GameName::Solitaire, games);
        [transcript(&typed, &usual()), transcript(&without_answers(&typed), &usual())]
    };
    for &style in &STYLES[..STYLES.len() - 1] {
        for (games, report) in
            [1, 6].into_iter().flat_map(|games| judged(style, None, games).map(|report| (games, report)))
        {
            assert_passes(&report);
            assert_eq!(report.games, games);
        }
        judged(style, Some(Bug::ShortRowsOnTheLeft), 12)
            .iter()
            .for_each(|report| assert_breaks(report, "score", "under columns 1 to 3"));
    }
    judged(PLAIN, Some(Bug::Overwrites), 2)
        .iter()
        .for_each(|report| assert_breaks(report, "taken-spot", "and the program put"));
    judged(PLAIN, Some(Bug::NeedsAllTwenty), 1).iter().for_each(|report| assert_breaks(report, "end", "asked on"));
}

#[test]
fn a_transcript_that_is_cut_short_is_never_a_pass_or_a_fault() {
    for style in [STYLES[0], STYLES[1]] {
        let whole = transcript_of(Solitaire(style, None), GameName::Solitaire, 1);
        for (end, _) in whole.trim_end().match_indices('\n') {
            assert_eq!(transcript(&whole[..end], &usual()).verdict(), Verdict::Unread, "{}", &whole[..end]);
        }
    }
}
