//! Mock bots are shell one-liners, so that the tests need nothing installed.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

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
    let faults = [
        ("no-such-program-here", "60", ["could not be started", "not found"]),
        ("read -r line; echo oops >&2; exit 3", "60", ["exited before answering (exit status: 3)", "stderr:   oops"]),
        ("while read -r line; do echo 1; done", "60", ["illegal answer: spot 1 is taken", "reply:    1\n"]),
        ("read -r line; echo 1.5; sleep 600", "60", ["illegal answer", "'1.5' is not a spot"]),
        ("read -r line; printf '%4097s\\n' 1; sleep 600", "60", ["too long", "over 4096 bytes"]),
        (r"printf '\033[2J\n'; sleep 600", "60", ["is not a spot", r"reply:    \u{1b}[2J"]),
        ("cat /dev/zero", "60", ["too long", "..."]),
        ("sleep 600", "0.2", ["timed out after 200ms", "slow to start up, raise --timeout"]),
        ("read -r line; echo 1; sleep 600", "1", ["flush", "longer to think, raise --timeout"]),
        ("printf 12; sleep 600", "1", ["newline", "reply:    12\n"]),
        ("while :; do printf ' '; sleep 0.05; done", "0.3", ["timed out", "flush"]),
    ];
    let check = |(bot, timeout, expected): (&str, &str, [&str; 2])| {
        let mut run = simulate("solitaire", bot, &format!("--seed 77 --timeout {timeout}"));
        for part in expected.into_iter().chain(["deal:     77", r#"position: {"game":"solitaire""#]) {
            run = run.fails(1, part);
        }
        assert_eq!(run.out, "");
    };
    // Side by side, since most of these bots are waited for.
    std::thread::scope(|scope| faults.into_iter().for_each(|fault| _ = scope.spawn(move || check(fault))));
    simulate("table", "while read -r line; do echo 5; done", "--seed 0").fails(1, "Player1 has to hit or hold");
}

#[test]
fn no_child_outlives_the_run() {
    for (then, status) in [(FIRST_LEGAL, 0), ("read -r line; echo 0; wait", 1), ("exit 1", 1)] {
        let user = User::new();
        assert_eq!(simulate("solitaire", &bot_with_child(&user, then), "--games 1").status, Some(status));
        assert_child_ends(&user);
    }
}

/// A run whose bot plays two games of solitaire, and then does `then`.
fn stalled(user: &User, runner: &[&str], then: &str, more: &str) -> Child {
    let two_games = "for n in $(seq 32); do read -r line; echo $(((n - 1) % 16 + 1)); done; read -r line";
    let bot = format!("[ -e child ] || {{ {two_games}; {}; }}; {FIRST_LEGAL}", bot_with_child(user, then));
    let mut command = Command::new("env");
    command.args(runner).arg(env!("CARGO_BIN_EXE_blackjack")).current_dir(user.folder());
    command.args(["simulate", "solitaire", "--threads", "1", "--exec", &bot]).args(words(more));
    let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| child_of(user).is_some());
    child
}

/// For [`stalled`]: the bot goes on once the file `go` exists.
const AWAIT_GO: &str = "until [ -e go ]; do sleep 0.02; done; echo 1";

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn finished(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

fn deals_in_csv(user: &User) -> Vec<String> {
    let text = std::fs::read_to_string(user.folder().join("games.csv")).unwrap_or_default();
    text.lines().map(|row| row.split(',').next().unwrap().to_owned()).collect()
}

#[test]
fn an_interrupted_run_reports_what_finished_and_its_advice_completes_the_file() {
    let (user, until_the_end) = (User::new(), "read -r line");
    let child = stalled(&user, &[], until_the_end, "--games 5 --csv games.csv");
    signal(&child, Signal::INT);
    let out = finished(child).ok();
    assert!(out.starts_with("Solitaire: 2 games, deals 1 to 2"), "{out}");
    assert_child_ends(&user);

    let advice = out.trim_end().rsplit_once("use ").unwrap().1;
    assert_eq!(advice, "--seed 3 --games 3 --append");
    finished(stalled(&user, &[], until_the_end, &format!("--games 5 --csv games.csv {advice}"))).ok();
    assert_eq!(deals_in_csv(&user), ["deal", "1", "2", "3", "4", "5"]);
}

#[test]
fn rows_reach_the_file_while_a_bot_stalls() {
    let user = User::new();
    let child = stalled(&user, &[], AWAIT_GO, "--games 3 --timeout 600 --csv games.csv");
    eventually(|| deals_in_csv(&user) == ["deal", "1", "2"]);
    std::fs::write(user.folder().join("go"), "").unwrap();
    finished(child).ok();
}

#[test]
fn a_run_that_finishes_no_game_leaves_the_file_alone() {
    let user = User::new();
    let file = user.folder().join("games.csv");
    std::fs::write(&file, "deal,greedy\n1,40").unwrap();
    simulate("solitaire", "no-such-program-here", &format!("--csv {}", file.display())).fails(1, "not found");
    let append = |player| {
        run(
            &words(&format!(
                "simulate solitaire --player {player} --seed 2 --games 1 --append --csv {}",
                file.display()
            )),
            "",
        )
    };
    append("random").fails(1, "its header is not `deal,random`");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "deal,greedy\n1,40");
    append("greedy").ok();
    append("greedy").fails(1, "it has deal 2 already; to go on after its last, use --seed 3");
    assert_eq!(deals_in_csv(&user), ["deal", "1", "2"]);
    std::fs::write(&file, "\u{feff}deal,greedy\r\n2.0,40.0\r\nTotal,40\r\n").unwrap();
    append("greedy").fails(1, "it has deal 2 already");
}

#[test]
fn a_suspended_run_carries_on() {
    let user = User::new();
    let child = stalled(&user, &[], AWAIT_GO, "--games 3 --timeout 3");
    signal(&child, Signal::STOP);
    std::thread::sleep(Duration::from_millis(3200));
    signal(&child, Signal::CONT);
    std::fs::write(user.folder().join("go"), "").unwrap();
    assert!(finished(child).ok().starts_with("Solitaire: 3 games"));
}

#[test]
fn a_run_under_nohup_outlives_the_terminal() {
    let user = User::new();
    let child = stalled(&user, &["nohup"], AWAIT_GO, "--games 3");
    signal(&child, Signal::HUP);
    std::fs::write(user.folder().join("go"), "").unwrap();
    assert!(finished(child).ok().starts_with("Solitaire: 3 games"));
}

#[test]
fn a_bot_has_time_to_save_and_is_not_killed_in_silence() {
    let user = User::new();
    let saved = user.folder().join("saved");
    let slow = format!("{FIRST_LEGAL}; echo Goodbye; sleep 2; touch '{}'", saved.display());
    simulate("solitaire", &slow, "--games 1 --timeout 60").fails(0, "Waiting up to 60s for the bot");
    assert!(saved.exists());
    let never = simulate("solitaire", &format!("{FIRST_LEGAL}; sleep 600"), "--games 2 --threads 2 --timeout 2");
    assert_eq!(never.err.matches("was killed, 2s after its input ended").count(), 1, "{never:?}");
    assert!(never.status == Some(0) && never.out.starts_with("Solitaire: 2 games"));
}

#[test]
fn a_bot_that_fails_to_save_is_reported() {
    let run = simulate("solitaire", &format!("{FIRST_LEGAL}; echo disk full >&2; exit 3"), "--games 1");
    assert!(run.err.ends_with("failed after its last answer (exit status: 3).\n  stderr:   disk full\n"), "{run:?}");
    assert!(run.status == Some(0) && run.out.starts_with("Solitaire: 1 game"));
}

#[test]
fn a_bot_that_never_answered_is_not_said_to_have() {
    // Deal 1 starts with 3H. Its copy of the bot fails once the other has been asked.
    let bot =
        "if head -n 1 | grep -q 3H; then until [ -e second ]; do sleep 0.01; done; else touch second; cat; fi; exit 2";
    let user = User::new();
    let mut command = user.command(&["simulate", "solitaire", "--threads", "2", "--exec", bot]);
    let run = Run::from(command.current_dir(user.folder()).output().unwrap());
    assert!(!run.fails(1, "exited before answering").err.contains("its last answer"));
}

#[test]
fn all_bots_are_dismissed_together_and_a_second_interrupt_ends_the_wait() {
    let user = User::new();
    let bot = format!("{FIRST_LEGAL}; echo >> dismissed; sleep 600");
    let mut command = user.command(&["simulate", "solitaire", "--exec", &bot, "--exec", &bot]);
    command.args(words("--games 30 --threads 3 --timeout 600")).current_dir(user.folder());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually(|| std::fs::read(user.folder().join("dismissed")).is_ok_and(|marks| marks.len() == 6));
    eventually(|| {
        signal(&child, Signal::INT);
        child.try_wait().unwrap().is_some()
    });
    let run = finished(child);
    assert!(run.out.starts_with("Solitaire: 30 games") && !run.err.contains("raise --timeout"), "{run:?}");
}

#[test]
fn a_line_that_was_not_asked_for_is_named() {
    let twice = FIRST_LEGAL.replace("; done", "; echo 16; done");
    for bot in [&twice, &format!("echo Ready; {FIRST_LEGAL}"), "seq 16; cat", "yes 1"] {
        simulate("solitaire", bot, "--games 2 --threads 1").fails(1, "a line that it was not asked for");
    }
    // Only the end shows these up, when every game has been played by legal moves.
    let in_order = "for n in $(seq 16); do read -r line; echo $n; done";
    for ending in ["seq 3", "cat; sleep 0.2; echo 16"] {
        simulate("solitaire", &format!("{in_order}; {ending}"), "--games 1")
            .fails(0, "a line that it was not asked for");
    }
    simulate("solitaire", &format!("{in_order}; echo Goodbye; seq 100000"), "--games 1").ok();
    assert!(!simulate("table", "exit 1", "--results").fails(1, "exited").err.contains("tell"));
    simulate("table", FIRST_LEGAL, "--results --games 1").fails(1, "takes no answer");
}

#[test]
fn a_whole_number_may_have_decimals_and_padding_up_to_the_limit() {
    let bot = r#"for n in $(seq 16); do read -r line; printf '%4096s\r\n' $n.0; done"#;
    simulate("solitaire", bot, "--games 1").ok();
}

#[test]
fn standard_error_is_shown_on_request_and_stays_text() {
    let bot = format!(r"printf 'loaded \033[2J\n' >&2; {FIRST_LEGAL}; printf saved >&2");
    assert_eq!(simulate("solitaire", &bot, "--games 1 --show-stderr").err, "loaded \\u{1b}[2J\nsaved\n");
}

#[test]
fn results_add_up_to_the_report() {
    let user = User::new();
    let log = user.folder().join("log");
    let only_questions = FIRST_LEGAL.replace("do move", "do case $line in *tell*) continue;; esac; move");
    let bot = format!("tee '{}' | {only_questions}", log.display());
    let told = |game, more| {
        let report = simulate(game, &bot, &format!("--results --threads 1 --games 3 --json{more}")).json();
        let lines = std::fs::read_to_string(&log).unwrap();
        let lines: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(lines.iter().all(|line| line["ask"].is_null() != line["tell"].is_null()));
        let rewards = |of: &str| {
            lines
                .iter()
                .filter(|line| line["tell"] == of)
                .map(|line| line["reward"].as_i64().unwrap())
                .collect::<Vec<_>>()
        };
        (report["players"][0]["mean"].as_f64().unwrap(), rewards("round"), rewards("game"), lines)
    };
    let (mean, rounds, games, _) = told("solitaire", "");
    assert!(rounds.is_empty() && games.len() == 3 && (games.iter().sum::<i64>() as f64 - 3.0 * mean).abs() < 1e-9);
    let (mean, rounds, games, lines) = told("table", " --rounds 5");
    assert_eq!(rounds.chunks(5).map(|game| game.iter().sum()).collect::<Vec<i64>>(), games);
    assert!(games.len() == 3 && (games.iter().sum::<i64>() as f64 - 15.0 * mean).abs() < 1e-9);
    insta::assert_snapshot!(lines.iter().find(|line| line["tell"] == "round").unwrap());
}

#[test]
fn a_command_in_a_csv_header_stays_text() {
    let user = User::new();
    let file = user.folder().join("games.csv");
    simulate("solitaire", &format!("=1 2>&-; {FIRST_LEGAL}"), &format!("--games 1 --csv {}", file.display())).ok();
    assert!(std::fs::read_to_string(file).unwrap().starts_with("deal,\"'=1"));
}
