//! Mock bots are shell one-liners, so that the tests need nothing installed.

use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

use crate::support::{Run, SPOTS_IN_ORDER, User, run, wait_until, words};

/// A bot that answers every question with the first legal move.
const FIRST_LEGAL: &str = r#"while read -r line; do move=${line##*\[}; move=${move%%,*}; echo "${move%%]*}"; done"#;

/// A timeout that is quick to wait for, and is enough for a mock bot unless the machine is busy.
const SHORT_TIMEOUT: Duration = Duration::from_millis(500);

/// Runs `blackjack simulate` for `game`, with `bot` as the first player.
fn simulate(game: &str, bot: &str, more_flags: &str) -> Run {
    run(&[&["simulate", game, "--exec", bot][..], &words(more_flags)].concat(), "")
}

/// Calls `attempt` with `first_timeout`, and then with longer and longer timeouts, until it returns `Ok`.
///
/// This is for a test that waits for one timeout to pass while other steps must finish within it. The test is then
/// quick on an idle machine, and still right on a busy one. `attempt` returns `Err` if the timeout was too short.
#[track_caller]
pub fn retry_with_longer_timeouts<T>(first_timeout: Duration, attempt: impl Fn(Duration) -> Result<T, Run>) -> T {
    const MAX_TIMEOUT: Duration = Duration::from_secs(30);
    let mut timeout = first_timeout;
    loop {
        match attempt(timeout) {
            Ok(result) => return result,
            Err(run) => assert!(timeout < MAX_TIMEOUT, "even {timeout:?} was not enough: {run:?}"),
        }
        timeout = (timeout * 4).min(MAX_TIMEOUT);
    }
}

/// A bot that starts a child process, writes the child's ID to the file `child`, and then runs the command `then`.
fn bot_with_child(user: &User, then: &str) -> String {
    format!("sleep 600 & echo $! > '{}/child'; {then}", user.folder().display())
}

/// The process ID that a bot from [`bot_with_child`] has written, or `None` if it has not written all of it yet.
fn child_id(user: &User) -> Option<String> {
    fs::read_to_string(user.folder().join("child")).ok().filter(|pid| pid.ends_with('\n'))
}

/// Waits until the child of a bot from [`bot_with_child`] has ended, and panics if it never does.
fn assert_child_ends(user: &User) {
    let pid = Pid::from_raw(child_id(user).unwrap().trim().parse().unwrap()).unwrap();
    // In a container, nobody may be there to reap an orphan.
    let is_zombie = || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    wait_until(|| test_kill_process(pid).is_err() || is_zombie());
}

#[test]
fn a_bot_plays_both_games_in_the_order_given() {
    let report = simulate("solitaire", FIRST_LEGAL, "--player random --games 1 --seed 5 --json").json();
    let in_order = run(&words("solitaire --deal 5"), SPOTS_IN_ORDER).ok();
    assert!(in_order.contains(&format!("Final score: {}\n", report["players"][0]["mean"].as_f64().unwrap())));
    assert_eq!(report["players"][1]["name"], "random");

    let report = simulate("table", FIRST_LEGAL, "--games 4 --rounds 20 --json").json();
    let mean = report["players"][0]["mean"].as_f64().unwrap();
    let win_rate = report["players"][0]["win_rate"].as_f64().unwrap();
    assert!((mean - (2.0 * win_rate - 1.0)).abs() < 1e-9, "every bet is 1");
}

#[test]
fn a_bot_is_sent_only_what_it_can_see() {
    let user = User::new();
    let log = user.folder().join("log");
    let bot = format!("tee '{}' | {FIRST_LEGAL}", log.display());
    simulate("table", &bot, "--games 1 --rounds 1 --seed 0").ok();
    insta::assert_snapshot!(fs::read_to_string(log).unwrap());
}

#[test]
fn a_bot_may_write_a_lot_to_standard_error() {
    simulate("solitaire", &format!("head -c 5000000 /dev/zero >&2; {FIRST_LEGAL}"), "--games 2").ok();
}

/// Asserts that a run of solitaire from deal 77 failed with no report, and that its error message has the `expected`
/// parts, the deal and the position.
#[track_caller]
fn assert_fails_on_deal_77(mut run: Run, expected: [&str; 2]) {
    for part in expected.into_iter().chain(["deal:     77", r#"position: {"game":"solitaire""#]) {
        run = run.fails(1, part);
    }
    assert_eq!(run.out, "");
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
        ("while :; do printf ' '; sleep 0.05; done", "0.3", ["timed out", "flush"]),
    ];
    // The bots run side by side, because most of them have to be waited for.
    thread::scope(|scope| {
        for (bot, timeout, expected) in faults {
            scope.spawn(move || {
                let run = simulate("solitaire", bot, &format!("--seed 77 --timeout {timeout}"));
                assert_fails_on_deal_77(run, expected);
            });
        }
        simulate("table", "while read -r line; do echo 5; done", "--seed 0").fails(1, "Player1 has to hit or hold");
    });
}

#[test]
fn a_timeout_after_some_output_has_its_own_advice() {
    for (bot, expected) in [
        ("read -r line; echo 1; sleep 600", ["flush", "longer to think, raise --timeout"]),
        ("printf 12; sleep 600", ["newline", "reply:    12\n"]),
    ] {
        let run = retry_with_longer_timeouts(SHORT_TIMEOUT, |timeout| {
            let run = simulate("solitaire", bot, &format!("--seed 77 --timeout {}", timeout.as_secs_f64()));
            if run.err.contains("slow to start up") { Err(run) } else { Ok(run) }
        });
        assert_fails_on_deal_77(run, expected);
    }
}

#[test]
fn no_child_outlives_the_run() {
    for (then, status) in [(FIRST_LEGAL, 0), ("read -r line; echo 0; wait", 1), ("exit 1", 1)] {
        let user = User::new();
        assert_eq!(simulate("solitaire", &bot_with_child(&user, then), "--games 1").status, Some(status));
        assert_child_ends(&user);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_has_left_its_group_does_not_outlive_the_run() {
    let user = User::new();
    let child = format!("setsid sh -c 'echo $$ > \"$0\"; exec sleep 600' '{}/child'", user.folder().display());
    let wait = format!("until [ -s '{}/child' ]; do sleep 0.02; done", user.folder().display());
    simulate("solitaire", &format!("{child} & {wait}; {FIRST_LEGAL}"), "--games 1").ok();
    assert_child_ends(&user);
}

/// Starts a simulation whose bot plays two games of solitaire and then stalls in the command `stall`. Returns once the
/// bot has stalled, or the simulation has ended. `wrapper` is a command, such as `nohup`, to run the simulation under.
///
/// The bot stalls only in the first simulation of each user.
fn start_stalled_run(user: &User, wrapper: &[&str], stall: &str, more_flags: &str) -> Child {
    let two_games = "for n in $(seq 32); do read -r line; echo $(((n - 1) % 16 + 1)); done; read -r line";
    let bot = format!("[ -e child ] || {{ {two_games}; {}; }}; {FIRST_LEGAL}", bot_with_child(user, stall));
    let mut command = Command::new("env");
    command.args(wrapper).arg(env!("CARGO_BIN_EXE_blackjack")).current_dir(user.folder());
    command.args(["simulate", "solitaire", "--threads", "1", "--exec", &bot]).args(words(more_flags));
    let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| child_id(user).is_some() || has_exited(&mut child));
    child
}

/// A shell command that waits until [`release_bot`] is called, and then answers 1.
const STALL_UNTIL_RELEASED: &str = "until [ -e go ]; do sleep 0.02; done; echo 1";

/// Creates the file `go`, which lets a bot that waits for that file continue.
fn release_bot(user: &User) {
    fs::write(user.folder().join("go"), "").unwrap();
}

fn has_exited(child: &mut Child) -> bool {
    child.try_wait().unwrap().is_some()
}

/// Sends `signal` to `child`, unless the child has exited already.
fn send_signal(child: &mut Child, signal: Signal) {
    if !has_exited(child) {
        kill_process(Pid::from_child(child), signal).unwrap();
    }
}

/// Waits for `child` to exit, and returns its exit status and output.
fn wait_for_run(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

/// The first cell of each line of the user's `games.csv`, including the header. A missing file gives an empty list.
fn deals_in_csv(user: &User) -> Vec<String> {
    let text = fs::read_to_string(user.folder().join("games.csv")).unwrap_or_default();
    text.lines().map(|row| row.split(',').next().unwrap().to_owned()).collect()
}

#[test]
fn an_interrupted_run_reports_what_finished_and_its_advice_completes_the_file() {
    let user = User::new();
    let stall_until_input_ends = "read -r line";
    let mut child = start_stalled_run(&user, &[], stall_until_input_ends, "--games 5 --csv games.csv");
    send_signal(&mut child, Signal::INT);
    let out = wait_for_run(child).ok();
    assert!(out.starts_with("Solitaire: 2 games, deals 1 to 2"), "{out}");
    assert_child_ends(&user);

    let advice = out.trim_end().rsplit_once("use ").unwrap().1;
    assert_eq!(advice, "--seed 3 --games 3 --append");
    wait_for_run(start_stalled_run(&user, &[], stall_until_input_ends, &format!("--games 5 --csv games.csv {advice}")))
        .ok();
    assert_eq!(deals_in_csv(&user), ["deal", "1", "2", "3", "4", "5"]);
}

#[test]
fn rows_reach_the_file_while_a_bot_stalls() {
    let user = User::new();
    let child = start_stalled_run(&user, &[], STALL_UNTIL_RELEASED, "--games 3 --timeout 600 --csv games.csv");
    wait_until(|| deals_in_csv(&user) == ["deal", "1", "2"]);
    release_bot(&user);
    wait_for_run(child).ok();
}

#[test]
fn a_run_that_finishes_no_game_leaves_the_file_alone() {
    let user = User::new();
    let file = user.folder().join("games.csv");
    fs::write(&file, "deal,greedy\n1,40").unwrap();
    simulate("solitaire", "no-such-program-here", &format!("--csv {}", file.display())).fails(1, "not found");
    let append = |player| {
        let command =
            format!("simulate solitaire --player {player} --seed 2 --games 1 --append --csv {}", file.display());
        run(&words(&command), "")
    };
    append("random").fails(1, "its header is not `deal,random`");
    assert_eq!(fs::read_to_string(&file).unwrap(), "deal,greedy\n1,40");
    append("greedy").ok();
    append("greedy").fails(1, "the file already has deal 2. To continue after the file's last deal, use --seed 3");
    assert_eq!(deals_in_csv(&user), ["deal", "1", "2"]);
    fs::write(&file, "\u{feff}deal,greedy\r\n2.0,40.0\r\nTotal,40\r\n").unwrap();
    append("greedy").fails(1, "already has deal 2");
}

#[test]
fn a_run_that_is_suspended_for_longer_than_the_timeout_carries_on() {
    let run = retry_with_longer_timeouts(SHORT_TIMEOUT, |timeout| {
        let user = User::new();
        let flags = format!("--games 3 --timeout {}", timeout.as_secs_f64());
        let mut child = start_stalled_run(&user, &[], STALL_UNTIL_RELEASED, &flags);
        send_signal(&mut child, Signal::STOP);
        thread::sleep(timeout + Duration::from_millis(200));
        send_signal(&mut child, Signal::CONT);
        release_bot(&user);
        let run = wait_for_run(child);
        if run.err.contains("timed out") { Err(run) } else { Ok(run) }
    });
    assert!(run.ok().starts_with("Solitaire: 3 games"));
}

#[test]
fn a_run_under_nohup_outlives_the_terminal() {
    let user = User::new();
    let mut child = start_stalled_run(&user, &["nohup"], STALL_UNTIL_RELEASED, "--games 3");
    send_signal(&mut child, Signal::HUP);
    release_bot(&user);
    assert!(wait_for_run(child).ok().starts_with("Solitaire: 3 games"));
}

#[test]
fn a_bot_that_is_slow_to_exit_is_waited_for_with_a_message() {
    let user = User::new();
    let bot = format!("{FIRST_LEGAL}; echo Goodbye; until [ -e go ]; do sleep 0.02; done; touch saved");
    let stderr_path = user.folder().join("stderr");
    let mut command = user.command(&["simulate", "solitaire", "--exec", &bot, "--games", "1", "--timeout", "60"]);
    command.current_dir(user.folder()).stdout(Stdio::piped()).stderr(fs::File::create(&stderr_path).unwrap());
    let child = command.spawn().unwrap();
    wait_until(|| fs::read_to_string(&stderr_path).unwrap().contains("Waiting up to 60s for the bot"));
    release_bot(&user);
    assert_eq!(wait_for_run(child).status, Some(0));
    assert!(user.folder().join("saved").exists());
}

#[test]
fn a_bot_that_never_exits_is_killed_after_the_timeout_with_one_warning() {
    let bot = format!("{FIRST_LEGAL}; sleep 600");
    // Every bot gets one second to exit, so the timeout has to be longer to show that it is used.
    let first_timeout = Duration::from_millis(1250);
    retry_with_longer_timeouts(first_timeout, |timeout| {
        let run = simulate("solitaire", &bot, &format!("--games 2 --threads 2 --timeout {}", timeout.as_secs_f64()));
        if run.err.contains("timed out") {
            return Err(run);
        }
        assert_eq!(run.err.matches(&format!("still running {timeout:?} after its input ended")).count(), 1, "{run:?}");
        assert_eq!(run.status, Some(0));
        assert!(run.out.starts_with("Solitaire: 2 games"));
        Ok(())
    });
}

#[test]
fn a_bot_that_fails_to_save_is_reported() {
    let run = simulate("solitaire", &format!("{FIRST_LEGAL}; echo disk full >&2; exit 3"), "--games 1");
    assert!(run.err.ends_with("failed after its last answer (exit status: 3).\n  stderr:   disk full\n"), "{run:?}");
    assert_eq!(run.status, Some(0));
    assert!(run.out.starts_with("Solitaire: 1 game"));
}

#[test]
fn a_bot_that_never_answered_gets_no_warning_about_its_last_answer() {
    // Deal 1 starts with 3H. The copy of the bot that gets that deal fails once the other copy has been asked.
    let bot =
        "if head -n 1 | grep -q 3H; then until [ -e second ]; do sleep 0.01; done; else touch second; cat; fi; exit 2";
    let user = User::new();
    let mut command = user.command(&["simulate", "solitaire", "--threads", "2", "--exec", bot]);
    let run = Run::from(command.current_dir(user.folder()).output().unwrap());
    assert!(!run.fails(1, "exited before answering").err.contains("its last answer"));
}

#[test]
fn all_bots_are_asked_to_exit_together_and_a_second_interrupt_ends_the_wait() {
    let user = User::new();
    let bot = format!("{FIRST_LEGAL}; echo >> input_ended; sleep 600");
    let mut command = user.command(&["simulate", "solitaire", "--exec", &bot, "--exec", &bot]);
    command.args(words("--games 30 --threads 3 --timeout 600")).current_dir(user.folder());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Each of the three threads has two bots, and each bot adds one byte to the file.
    wait_until(|| fs::read(user.folder().join("input_ended")).is_ok_and(|marks| marks.len() == 6));
    wait_until(|| {
        send_signal(&mut child, Signal::INT);
        has_exited(&mut child)
    });
    let run = wait_for_run(child);
    assert!(run.out.starts_with("Solitaire: 30 games"), "{run:?}");
    assert!(!run.err.contains("raise --timeout"), "{run:?}");
}

#[test]
fn a_line_that_was_not_asked_for_is_named() {
    let answers_twice = FIRST_LEGAL.replace("; done", "; echo 16; done");
    for bot in [&answers_twice, &format!("echo Ready; {FIRST_LEGAL}"), "seq 16; cat", "yes 1"] {
        simulate("solitaire", bot, "--games 2 --threads 1").fails(1, "a line that it was not asked for");
    }
    // These bots play every game with legal moves, so their extra lines are found only at the end of the run.
    let in_order = "for n in $(seq 16); do read -r line; echo $n; done";
    for ending in ["seq 3", "cat; sleep 0.2; echo 16"] {
        simulate("solitaire", &format!("{in_order}; {ending}"), "--games 1")
            .fails(0, "a line that it was not asked for");
    }
    simulate("solitaire", &format!("{in_order}; echo Goodbye; seq 100000"), "--games 1").ok();
    assert!(!simulate("table", "exit 1", "--results").fails(1, "exited").err.contains("tell"));
    simulate("table", FIRST_LEGAL, "--results --games 1").fails(1, "must not answer it");
}

#[test]
fn a_whole_number_may_have_decimals_and_padding_up_to_the_limit() {
    let bot = r#"for n in $(seq 16); do read -r line; printf '%4096s\r\n' $n.0; done"#;
    simulate("solitaire", bot, "--games 1").ok();
}

#[test]
fn standard_error_is_shown_on_request_with_control_characters_escaped() {
    let bot = format!(r"printf 'loaded \033[2J\n' >&2; {FIRST_LEGAL}; printf saved >&2");
    assert_eq!(simulate("solitaire", &bot, "--games 1 --show-stderr").err, "loaded \\u{1b}[2J\nsaved\n");
}

/// Simulates three games with `--results`. Returns the bot's mean in the report, and every message that it was sent.
fn simulate_with_results(game: &str, more_flags: &str) -> (f64, Vec<Value>) {
    let user = User::new();
    let log = user.folder().join("log");
    let answers_only_questions = FIRST_LEGAL.replace("do move", "do case $line in *tell*) continue;; esac; move");
    let bot = format!("tee '{}' | {answers_only_questions}", log.display());
    let report = simulate(game, &bot, &format!("--results --threads 1 --games 3 --json{more_flags}")).json();
    let lines = fs::read_to_string(&log).unwrap();
    let messages: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(messages.iter().all(|message| message["ask"].is_null() != message["tell"].is_null()));
    (report["players"][0]["mean"].as_f64().unwrap(), messages)
}

/// The `reward` of each message whose field `tell` is `kind`, which is `round` or `game`.
fn rewards(messages: &[Value], kind: &str) -> Vec<i64> {
    let results = messages.iter().filter(|message| message["tell"] == kind);
    results.map(|message| message["reward"].as_i64().unwrap()).collect()
}

#[test]
fn results_add_up_to_the_report() {
    let (mean, messages) = simulate_with_results("solitaire", "");
    let games = rewards(&messages, "game");
    assert!(rewards(&messages, "round").is_empty());
    assert_eq!(games.len(), 3);
    assert!((games.iter().sum::<i64>() as f64 - 3.0 * mean).abs() < 1e-9);

    let (mean, messages) = simulate_with_results("table", " --rounds 5");
    let games = rewards(&messages, "game");
    let rounds = rewards(&messages, "round");
    assert_eq!(rounds.chunks(5).map(|game| game.iter().sum()).collect::<Vec<i64>>(), games);
    assert_eq!(games.len(), 3);
    assert!((games.iter().sum::<i64>() as f64 - 15.0 * mean).abs() < 1e-9);
    insta::assert_snapshot!(messages.iter().find(|message| message["tell"] == "round").unwrap());
}

#[test]
fn a_command_in_a_csv_header_cannot_run_as_a_formula() {
    let user = User::new();
    let file = user.folder().join("games.csv");
    simulate("solitaire", &format!("=1 2>&-; {FIRST_LEGAL}"), &format!("--games 1 --csv {}", file.display())).ok();
    assert!(fs::read_to_string(file).unwrap().starts_with("deal,\"'=1"));
}
