//! Random bytes and damaged copies of good input, through every parser. Each must end in an answer
//! or a refusal, never a panic, and must not pass control characters on.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::analyze;
use crate::support::{ARCHIVE, BOARD, Run, SOLITAIRE_RECORD, TABLE_RECORD, User, run, words};

/// Pieces of text that are likely to confuse a parser.
const AWKWARD_TEXTS: [&str; 12] =
    ["", "-", "0", "99999999999999999999", "1e400", "null", "\"", "[", ",", "\x1b[2J", "\u{2665}", "AS"];

/// Generates random bytes, or a copy of `valid` in which up to three short pieces are replaced.
fn damaged(valid: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let replacement = prop_oneof![
        3 => prop::sample::select(&AWKWARD_TEXTS[..]).prop_map(|text| text.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..3),
    ];
    let valid = valid.as_bytes().to_vec();
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, replacement), 1..4);
    let edited = edits.prop_map(move |edits| {
        let mut bytes = valid.clone();
        for (position, bytes_to_remove, replacement) in edits {
            let start = position.index(bytes.len() + 1);
            let end = bytes.len().min(start + bytes_to_remove);
            bytes.splice(start..end, replacement);
        }
        bytes
    });
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..200), 5 => edited]
}

/// Generates a damaged line of input for `analyze`, for either game.
fn damaged_position() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![damaged(&analyze::solitaire_position().to_string()), damaged(&analyze::table_position().to_string())]
}

/// Asserts that a run succeeded or ended with our own error message, and that it printed no control characters.
#[track_caller]
fn assert_handled(run: &Run) {
    if run.status != Some(0) {
        assert_eq!(run.status, Some(1), "{run:?}");
        assert!(run.err.starts_with("error: "), "{run:?}");
    }
    assert!(run.out.is_ascii(), "{run:?}");
    let is_control = |c: char| c.is_control() && c != '\n';
    assert!(!run.out.contains(is_control), "{run:?}");
    assert!(!run.err.contains(is_control), "{run:?}");
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(21),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn score_handles_damaged_cards(input in damaged(BOARD)) {
        assert_handled(&run(&["score"], input));
    }

    #[test]
    fn games_handle_damaged_answers(
        input in damaged("LR 10 hit hold yes 1 2 d hold no"),
        game in prop::sample::select(&["solitaire", "table"][..]),
    ) {
        assert_handled(&run(&[game, "--deal", "1", "--no-save"], input));
    }

    #[test]
    fn analyze_handles_damaged_positions(lines in prop::collection::vec(damaged_position(), 8)) {
        let run = run(&words("analyze --json"), lines.join(&b'\n'));
        assert_handled(&run);
        for answer in run.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
            prop_assert!(answer["error"].is_string() != answer["moves"].is_array());
        }
    }

    #[test]
    fn review_handles_damaged_records(input in prop_oneof![damaged(SOLITAIRE_RECORD), damaged(TABLE_RECORD)]) {
        assert_handled(&run(&words("review --file -"), input));
    }

    #[test]
    fn import_handles_damaged_archives(input in damaged(ARCHIVE)) {
        let user = User::new();
        let import = user.run(&words("import -"), input);
        assert_handled(&import);
        prop_assert_eq!(user.history().is_empty(), import.status == Some(1));
    }

    #[cfg(unix)]
    #[test]
    fn simulate_handles_damaged_bot_replies(
        replies in damaged("1\n2\nhit\n3\nhold\n"),
        game in prop::sample::select(&["solitaire", "table"][..]),
    ) {
        let octal: String = replies.iter().map(|byte| format!("\\{byte:03o}")).collect();
        let run = run(&["simulate", game, "--games", "1", "--exec", &format!("printf '{octal}'")], "");
        assert_handled(&run);
        prop_assert!(run.err.contains("deal:     1\n"));
    }
}

#[cfg(unix)]
#[test]
fn input_that_never_ends_is_refused() {
    for (args, cause) in [
        ("analyze", "longer than 64 MiB"),
        ("solitaire", "longer than 64 MiB"),
        ("score", "limit of 1 MiB"),
        ("review --file -", "limit of 64 MiB"),
        ("import -", "limit of 64 MiB"),
    ] {
        let zeros = std::fs::File::open("/dev/zero").unwrap();
        Run::from(User::new().command(&words(args)).stdin(zeros).output().unwrap()).fails(1, cause);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_false_record_is_refused_in_little_memory() {
    let moves = format!("\"moves\":[{}", "1,".repeat((32 << 20) - 1000));
    let record = SOLITAIRE_RECORD.replace("\"moves\":[", &moves);
    let command = User::new().command_with_ulimit("-d 400000", &words("review --file -"));
    crate::support::run_command(command, record).fails(1, "move 2, '1'");
}
