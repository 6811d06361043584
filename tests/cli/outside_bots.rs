//! Mock bots are shell one-liners, so that the tests need nothing installed.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::support::{Run, User, eventually, run, words};

/// Answers with the first legal move.
const FIRST_LEGAL: &str = r#"while read -r line; do move=${line##*\[}; move=${move%%,*}; echo "${move%%]*}"; done"#;

fn simulate(game: &str, bot: &str, more: &str) -> Run {
    run(&[&["simulate", game, "--exec", bot][..], &words(more)].concat(), "")
}

/// A bot that starts a child, notes its process id, and then does `then`.
fn bot_with_child(user: &User, then: &str) -> String {
    format!("sleep 600 & echo $! > '{}/child'; {then}", user.folder().display())
}

fn child_of(user: &User) -> Option<String> {
    std::fs::read_to_string(user.folder().join("child")).ok().filter(|pid| pid.ends_with('\n'))
}

fn assert_child_ends(user: &User) {
    let pid = Pid::from_raw(child_of(user).unwrap().trim().parse().unwrap()).unwrap();
    // In a container, nobody may be there to reap an orphan.
    let is_zombie = || std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    eventually(|| test_kill_process(pid).is_err() || is_zombie());
}

#[test]
fn a_bot_plays_both_games_in_the_order_given() {
    let report = simulate("solitaire", FIRST_LEGAL, "--player random --games 1 --seed 5 --json").json();
    let in_order = run(&words("solitaire --deal 5"), crate::support::IN_ORDER).ok();
    assert!(in_order.contains(&format!("Final score: {}\n", report["players"][0]["mean"].as_f64().unwrap())));
    assert_eq!(report["players"][1]["name"], "random");

    let report = simulate("table", FIRST_LEGAL, "--games 4 --rounds 20 --json").json();
    let (mean, win_rate) = (&report["players"][0]["mean"], &report["players"][0]["win_rate"]);
    assert!((mean.as_f64().unwrap() - (2.0 * win_rate.as_f64().unwrap() - 1.0)).abs() < 1e-9, "every bet is 1");
}

#[test]
fn a_bot_is_sent_only_what_it_can_see() {
    let user = User::new();
    let log = user.folder().join("log");
    let bot = format!("tee '{}' | {FIRST_LEGAL}", log.display());
    simulate("table", &bot, "--games 1 --rounds 1 --seed 0").ok();
    insta::assert_snapshot!(std::fs::read_to_string(log).unwrap());
}

#[test]
fn a_bot_may_write_a_lot_to_standard_error() {
    simulate("solitaire", &format!("head -c 5000000 /dev/zero >&2; {FIRST_LEGAL}"), "--games 2").ok();
}

#[test]
fn each_fault_is_named_with_the_deal_and_the_position() {
    for (bot, timeout, expected) in [
        ("no-such-program-here", "60", ["could not be started", "not found"]),
        ("read -r line; echo oops >&2; exit 3", "60", ["exited before answering (exit status: 3)", "stderr:   oops"]),
        ("yes 1", "60", ["illegal answer: spot 1 is taken", "reply:    1\n"]),
        (r"printf '\033[2J\n'; cat", "60", ["is not a spot", r"reply:    \u{1b}[2J"]),
        ("cat /dev/zero", "60", ["too long", "..."]),
        ("sleep 600", "0.2", ["timed out after 200ms", "flush"]),
        ("printf 12; sleep 600", "1", ["newline", "reply:    12\n"]),
        ("while :; do printf ' '; sleep 0.05; done", "0.3", ["timed out", "flush"]),
    ] {
        let mut run = simulate("solitaire", bot, &format!("--seed 77 --timeout {timeout}"));
        for part in expected.into_iter().chain(["deal:     77", r#"position: {"game":"solitaire""#]) {
            run = run.fails(1, part);
        }
        assert_eq!(run.out, "");
    }
    simulate("table", "yes 5", "--seed 0").fails(1, "Player1 has to hit or hold");
}

#[test]
fn no_child_outlives_the_run() {
    for (then, status) in [(FIRST_LEGAL, 0), ("echo 0; wait", 1), ("exit 1", 1)] {
        let user = User::new();
        assert_eq!(simulate("solitaire", &bot_with_child(&user, then), "--games 1").status, Some(status));
        assert_child_ends(&user);
    }
}

#[test]
fn an_interrupt_reports_what_finished() {
    let user = User::new();
    let two_games_then_hang = format!(
        "for n in $(seq 33); do read -r line; echo $(((n - 1) % 16 + 1)); done; read -r line; {}",
        bot_with_child(&user, "wait")
    );
    let mut command = user.command(&["simulate", "solitaire", "--threads", "1", "--exec", &two_games_then_hang]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| child_of(&user).is_some());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let out = Run::from(child.wait_with_output().unwrap()).ok();
    assert!(out.starts_with("Solitaire: 2 games, deals 1 to 2") && out.ends_with("--seed 3 --games 9998\n"), "{out}");
    assert_child_ends(&user);
}

#[test]
fn a_command_in_a_csv_header_stays_text() {
    let user = User::new();
    let file = user.folder().join("games.csv");
    simulate("solitaire", &format!("=1 2>&-; {FIRST_LEGAL}"), &format!("--games 1 --csv {}", file.display())).ok();
    assert!(std::fs::read_to_string(file).unwrap().starts_with("deal,\"'=1"));
}
