//! The command line itself: help, completions, exit statuses and colour.

use std::process::Stdio;

use crate::support::{Run, User, run};

#[test]
fn without_a_terminal_there_is_help_and_no_menu() {
    assert!(run(&[], "").ok().contains("Examples:"));
    assert_eq!(run(&["--version"], "").ok(), format!("blackjack {}\n", env!("CARGO_PKG_VERSION")));
    assert!(run(&["completions", "bash"], "").ok().contains("--daily"));
}

#[test]
fn bad_usage_is_status_two() {
    run(&["poker"], "").fails(2, "poker");
    run(&["solitaire", "--deal", "9007199254740992"], "").fails(2, "not a deal number");
    run(&["solitaire", "--deal", "-1"], "").fails(2, "not a deal number");
    run(&["solitaire", "--deal", "1", "--daily"], "").fails(2, "cannot be used with");
    run(&["solitaire", "--deck", "KH 3D KH"], "").fails(2, "KH is listed twice");
    run(&["analyze", "--card", "KH", "--grid", "1=AS\nDiscards: 4D"], "").fails(2, "4D is beside the grid");
    run(&["analyze", "--card", "KH", "--grid", "\"3=ZZ\""], "").fails(2, "--grid: spot 3: 'ZZ'");
    run(&["analyze", "--net-wins", "1,2"], "").fails(2, "three numbers");
    run(&["table", "--deck", "KH 3X"], "").fails(2, "word 2: '3X'");
    assert!(!run(&["table", "--bots", "\x1b]0;x\x07"], "").fails(2, "not a strategy").err.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in [&["solitaire"][..], &["table"], &["completions", "zsh"], &["--help"], &[]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(User::new().command(args).stdin(Stdio::null()).stdout(writer).output().unwrap());
        assert_eq!(run.status, Some(0), "{args:?}");
        assert_eq!(run.err.as_str(), "", "{args:?}");
    }
}

#[test]
fn completions_offer_the_names_of_bots_and_players() {
    let script = run(&["completions", "zsh"], "").ok();
    let offers = |flag: &str| {
        script
            .lines()
            .filter(|line| line.contains(flag))
            .map(|line| line.rsplit(':').next().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(offers("--bots="), [r"(random low-risk high-risk expert)' \"; 4]);
    assert_eq!(
        offers("--player="),
        [r"(random greedy by-heart fast expert)' \", r"(random low-risk high-risk expert by-heart)' \"]
    );
}

#[test]
fn colour_can_be_forced_through_a_pipe() {
    for game in [&["solitaire"][..], &["table", "--bots", "LR"]] {
        let is_coloured = |variables: &[(&str, &str)]| {
            let mut command = assert_cmd::Command::from_std(User::new().command(&[game, &["--no-save"]].concat()));
            let output =
                command.env_remove("NO_COLOR").envs(variables.iter().copied()).write_stdin("1 2 quit").output();
            output.unwrap().stdout.contains(&0x1b)
        };
        assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]), "{game:?}");
        assert!(!is_coloured(&[("CLICOLOR_FORCE", "0")]));
        assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    }
}
