//! Random bytes and damaged copies of good input, through every parser. Each must end in an answer
//! or a refusal, never a panic, and must not pass control characters on.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{BOARD, Run, User, run, words};
use crate::{analyze, review, transfer};

const SPLINTERS: [&str; 12] =
    ["", "-", "0", "99999999999999999999", "1e400", "null", "\"", "[", ",", "\x1b[2J", "\u{2665}", "AS"];

/// Random bytes, or `valid` with up to three pieces replaced.
fn damaged(valid: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let splinter = prop_oneof![
        3 => prop::sample::select(&SPLINTERS[..]).prop_map(|text| text.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..3),
    ];
    let valid = valid.as_bytes().to_vec();
    let edited =
        prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, splinter), 1..4).prop_map(move |edits| {
            edits.into_iter().fold(valid.clone(), |bytes, (place, cut, splinter)| {
                let start = place.index(bytes.len() + 1);
                [&bytes[..start], &splinter, &bytes[bytes.len().min(start + cut)..]].concat()
            })
        });
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..200), 5 => edited]
}

#[track_caller]
fn assert_handled(run: &Run) {
    assert!(run.status == Some(0) || (run.status == Some(1) && run.err.starts_with("error: ")), "{run:?}");
    assert!(
        run.out.is_ascii() && !(run.out.clone() + &run.err).contains(|c: char| c.is_control() && c != '\n'),
        "{run:?}"
    );
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() })]

    #[test]
    fn cards(input in damaged(BOARD)) {
        assert_handled(&run(&["score"], input));
    }

    #[test]
    fn answers(input in damaged("LR 10 hit hold yes 1 2 d hold no"), game in prop::sample::select(&["solitaire", "table"][..])) {
        assert_handled(&run(&[game, "--deal", "1", "--no-save"], input));
    }

    #[test]
    fn positions(lines in prop::collection::vec(prop_oneof![damaged(&analyze::solitaire().to_string()), damaged(&analyze::table().to_string())], 8)) {
        let run = run(&words("analyze --json"), lines.join(&b'\n'));
        assert_handled(&run);
        for answer in run.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
            prop_assert!(answer["error"].is_string() != answer["moves"].is_array());
        }
    }

    #[test]
    fn records(input in prop_oneof![damaged(review::SOLITAIRE), damaged(review::TABLE)]) {
        assert_handled(&run(&words("review --file -"), input));
    }

    #[test]
    fn archives(input in damaged(transfer::ARCHIVE)) {
        let user = User::new();
        let import = user.run(&words("import -"), input);
        assert_handled(&import);
        prop_assert_eq!(user.history().is_empty(), import.status == Some(1));
    }

    #[cfg(unix)]
    #[test]
    fn bot_replies(replies in damaged("1\n2\nhit\n3\nhold\n"), game in prop::sample::select(&["solitaire", "table"][..])) {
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
        ("analyze", "no line end"),
        ("solitaire", "no line end"),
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
    let record = review::SOLITAIRE.replace("\"moves\":[", &moves);
    let command = User::new().limited("-d 400000", &words("review --file -"));
    Run::from(assert_cmd::Command::from_std(command).write_stdin(record).output().unwrap()).fails(1, "move 2, '1'");
}
