//! Measures the program as a user meets it: with a large history, in a long game, and in the browser.
//!
//! `cargo bench --bench program`

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::ResponseExt;

use blackjack::cards::DealNumber;
use blackjack::solitaire::{Game, Spot};

const STORED_GAMES: u32 = 100_000;
const REVIEWED_GAMES: u32 = 10_000;
const LONG_GAME_ROUNDS: usize = 10_000;
const BROWSER_GAMES: usize = 20;
/// How often a quick command is run to find its median time.
const QUICK_RUNS: usize = 15;
/// How often a review is run to find its median time.
const REVIEW_RUNS: usize = 5;
const MEMORY_POLL_INTERVAL: Duration = Duration::from_millis(5);

fn main() {
    let folder = TempDir::new().unwrap();
    measure_large_history(folder.path());
    measure_long_game(folder.path());
    measure_moves_during_a_review(folder.path());
}

/// Imports a large archive into the data `folder`, and then times the commands that must stay quick with it.
fn measure_large_history(folder: &Path) {
    let archive = folder.join("archive.json");
    write_archive(&archive).unwrap();
    measure_one_run(&format!("import of {STORED_GAMES} games"), command(folder, "import").arg(archive));
    for args in ["export --all", "history --json"] {
        measure_one_run(args, &mut command(folder, args));
    }
    measure_one_run("scores, with no game reviewed", &mut command(folder, "scores"));
    // To review so many games would take minutes, so they get copies of the findings of one game.
    let copy_findings = "INSERT OR IGNORE INTO findings SELECT coach, id, lost, mistakes
                         FROM (SELECT * FROM findings LIMIT 1), (SELECT id FROM games ORDER BY id DESC LIMIT ?)";
    rusqlite::Connection::open(folder.join("games.db")).unwrap().execute(copy_findings, [REVIEWED_GAMES]).unwrap();

    let times = time_each(QUICK_RUNS, || assert!(run(folder, "practice outer-spot --json", "").contains("legal")));
    print_times("practice, up to its first position", &times);
    for (args, expected) in [("solitaire", "Where does"), ("scores", "over 100000 games"), ("history", "Older games")] {
        let times = time_each(QUICK_RUNS, || assert!(run(folder, args, "quit").contains(expected)));
        print_times(&format!("{args}, with {STORED_GAMES} games stored"), &times);
    }
    let times = time_each(REVIEW_RUNS, || assert!(run(folder, "review 1", "").contains("The expert scores")));
    print_times("review of a solitaire game", &times);
}

/// Plays a very long table game, and compares the time of its first rounds with the time of its last.
fn measure_long_game(folder: &Path) {
    let mut game = command(folder, "table --deal 1 --bots low-risk").spawn().unwrap();
    let mut answers = game.stdin.take().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    let times = time_each(LONG_GAME_ROUNDS, || {
        // After a blackjack "hold" is a wrong answer, which the game skips.
        answers.write_all(b"1 hold yes\n").unwrap();
        assert!(lines.any(|line| line.unwrap().ends_with("Dealer is playing")));
    });
    print_times("a round among a game's first 1,000", &times[..1000]);
    print_times("a round among the last 1,000 of 10,000", &times[LONG_GAME_ROUNDS - 1000..]);
    kill_and_wait(game);
}

/// Times moves in the browser, each with the page that follows it, while the server reviews the long table game.
fn measure_moves_during_a_review(folder: &Path) {
    let history: Value = serde_json::from_str(&run(folder, "history --json", "")).unwrap();
    let long_game_id = &history[0]["id"];
    // An unfinished game can be reviewed only after it is marked as helped.
    run(folder, "resume --coach", "quit");
    let mut server = command(folder, "web --port 0 --no-open").spawn().unwrap();
    let link = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    // The link leads to the front page. On Linux, later requests need no cookie.
    let url = agent.get(link).call().unwrap().get_uri().to_string();
    let ask_for_unfinished_review = || {
        let mut page = agent.get(format!("{url}games/{long_game_id}/review")).call().unwrap();
        assert!(page.body_mut().read_to_string().unwrap().contains("<progress"));
    };

    let mut times = Vec::new();
    for _ in 0..BROWSER_GAMES {
        // The server works on a review only while a page keeps asking for it.
        ask_for_unfinished_review();
        let mut game_url = agent.post(format!("{url}games")).send_form([("deal", "")]).unwrap().get_uri().to_string();
        for spot in 1..=16 {
            let fields = [("at", (spot - 1).to_string()), ("move", spot.to_string())];
            let started = Instant::now();
            let mut page = agent.post(format!("{game_url}/move")).send_form(fields).unwrap();
            assert!(!page.body_mut().read_to_string().unwrap().contains(&format!("data-spot=\"{spot}\"")));
            times.push(started.elapsed());
            // A game gets its lasting address with its first move.
            game_url = page.get_uri().to_string();
        }
    }
    ask_for_unfinished_review();
    print_times("a move in the browser, during a review", &times);
    kill_and_wait(server);
}

/// Writes an archive of [`STORED_GAMES`] solitaire games, in which every card went to the first free spot.
fn write_archive(path: &Path) -> io::Result<()> {
    let moves: Vec<_> = Spot::grid().collect();
    let mut file = BufWriter::new(File::create(path)?);
    write!(file, r#"{{"format":"blackjack-archive","version":1,"games":["#)?;
    for deal in 1..=STORED_GAMES {
        let mut game = Game::from(DealNumber::from(deal));
        for &spot in &moves {
            game.apply(spot).unwrap();
        }
        let record = json!({
            "format": "blackjack-record", "version": 1, "game": "solitaire", "deal": deal, "helped": false,
            "finished": true, "score": game.board().score(), "moves": moves, "cards": game.dealt(),
            "started": Timestamp::from_second(1_700_000_000 + i64::from(deal)).unwrap(),
        });
        writeln!(file, "{}{record}", if deal > 1 { "," } else { "" })?;
    }
    write!(file, "]}}")?;
    file.flush()
}

/// The command that starts the program with this data `folder` and these arguments, with pipes for input and output.
fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack"));
    command.args(args.split(' ')).env("BLACKJACK_DATA_DIR", folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// Runs the program to its end with this `input`, and returns what it printed. It panics if the program fails.
fn run(folder: &Path, args: &str, input: &str) -> String {
    let output = assert_cmd::Command::from_std(command(folder, args)).write_stdin(input).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn kill_and_wait(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

/// Calls `job` `runs` times, and returns how long each call took.
fn time_each(runs: usize, mut job: impl FnMut()) -> Vec<Duration> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let started = Instant::now();
        job();
        times.push(started.elapsed());
    }
    times
}

/// Prints a line with the `label`, the median of the `times`, and the longest of them.
fn print_times(label: &str, times: &[Duration]) {
    let mut sorted = times.to_vec();
    sorted.sort();
    println!("{label:<44} median {:>9.2?}   slowest {:>9.2?}", sorted[sorted.len() / 2], sorted[sorted.len() - 1]);
}

/// Runs `command` once, and prints a line with the `label`, the time that it took, and its peak memory.
fn measure_one_run(label: &str, command: &mut Command) {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut peak = "unknown".to_owned();
    while child.try_wait().unwrap().is_none() {
        if let Some(latest) = peak_memory(&child) {
            peak = latest;
        }
        std::thread::sleep(MEMORY_POLL_INTERVAL);
    }
    assert!(child.wait().unwrap().success());
    println!("{label:<44} once   {:>9.2?}   memory  {peak}", started.elapsed());
}

/// The most memory that a running process has used so far, such as "9000 kB". It is `None` where there is no `/proc`.
fn peak_memory(child: &Child) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(peak.trim().to_owned())
}
