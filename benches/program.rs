//! The program as a user meets it: with a large history, in a long game, and in the browser.
//!
//! `cargo bench --bench program`

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use blackjack::cards::DealNumber;
use blackjack::solitaire::{Game, Spot};
use jiff::Timestamp;
use serde_json::json;
use tempfile::TempDir;

const STORED_GAMES: u32 = 100_000;
const REVIEWED_GAMES: u32 = 10_000;
const ROUNDS: usize = 10_000;

fn program(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blackjack"));
    command.args(args.split(' ')).env("BLACKJACK_DATA_DIR", folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

fn run(folder: &Path, args: &str, input: &str) -> String {
    let output = assert_cmd::Command::from_std(program(folder, args)).write_stdin(input).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    println!("{what:<44} median {:>9.2?}   slowest {:>9.2?}", times[times.len() / 2], times[times.len() - 1]);
}

fn timed(job: impl FnOnce()) -> Duration {
    let started = Instant::now();
    job();
    started.elapsed()
}

/// An archive of games that were each played on the first free spot.
fn write_archive(path: &Path) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    write!(file, r#"{{"format":"blackjack-archive","version":1,"games":["#)?;
    for deal in 1..=STORED_GAMES {
        let (mut game, moves) = (Game::from(DealNumber::from(deal)), Spot::grid().collect::<Vec<_>>());
        moves.iter().for_each(|&spot| game.apply(spot).unwrap());
        let record = json!({
            "format": "blackjack-record", "version": 1, "game": "solitaire", "deal": deal, "helped": false,
            "finished": true, "score": game.board().score(), "moves": moves, "cards": game.dealt(),
            "started": Timestamp::from_second(1_700_000_000 + i64::from(deal)).unwrap(),
        });
        writeln!(file, "{}{record}", if deal > 1 { "," } else { "" })?;
    }
    write!(file, "]}}").and_then(|()| file.flush())
}

/// Times one run, and watches its peak memory where the system shows that in `/proc`.
fn report_once(what: &str, command: &mut Command) {
    let (started, mut child, mut peak) = (Instant::now(), command.stdout(Stdio::null()).spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned())).or(peak);
        std::thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success());
    println!("{what:<44} once   {:>9.2?}   memory  {}", started.elapsed(), peak.unwrap_or("unknown".into()));
}

fn large_history(folder: &Path) {
    let archive = folder.join("archive.json");
    write_archive(&archive).unwrap();
    report_once(&format!("import of {STORED_GAMES} games"), program(folder, "import").arg(archive));
    for args in ["export --all", "history --json"] {
        report_once(args, &mut program(folder, args));
    }
    report_once("scores, with no game reviewed", &mut program(folder, "scores"));
    // To review so many would take minutes, so they are given copies of what was found in one.
    let copies = "INSERT OR IGNORE INTO findings SELECT coach, id, lost, mistakes
                  FROM (SELECT * FROM findings LIMIT 1), (SELECT id FROM games ORDER BY id DESC LIMIT ?)";
    rusqlite::Connection::open(folder.join("games.db")).unwrap().execute(copies, [REVIEWED_GAMES]).unwrap();
    let times = (0..15).map(|_| timed(|| assert!(run(folder, "practice outer-spot --json", "").contains("legal"))));
    report("practice, up to its first position", times.collect());
    for (args, expected) in [("solitaire", "Where does"), ("scores", "over 100000 games"), ("history", "Older games")] {
        let times = (0..15).map(|_| timed(|| assert!(run(folder, args, "quit").contains(expected))));
        report(&format!("{args}, with {STORED_GAMES} games stored"), times.collect());
    }
    let times = (0..5).map(|_| timed(|| assert!(run(folder, "review 1", "").contains("The expert scores"))));
    report("review of a solitaire game", times.collect());
}

fn long_game(folder: &Path) {
    let mut game = program(folder, "table --deal 1 --bots low-risk").spawn().unwrap();
    let (mut answers, mut lines) = (game.stdin.take().unwrap(), BufReader::new(game.stdout.take().unwrap()).lines());
    let mut round = || {
        // A blackjack makes "hold" a wrong word, which is skipped.
        answers.write_all(b"1 hold yes\n").unwrap();
        assert!(lines.any(|line| line.unwrap().ends_with("Dealer is playing")));
    };
    let times: Vec<_> = (0..ROUNDS).map(|_| timed(&mut round)).collect();
    report("a round among a game's first 1,000", times[..1000].to_vec());
    report("a round among the last 1,000 of 10,000", times[ROUNDS - 1000..].to_vec());
    game.kill().and_then(|()| game.wait()).unwrap();
}

/// Times each move, and the page that follows it, while the long game's review is being computed.
fn moves_during_a_review(folder: &Path) {
    let long_game =
        serde_json::from_str::<serde_json::Value>(&run(folder, "history --json", "")).unwrap()[0]["id"].clone();
    run(folder, "resume --coach", "quit");
    let mut server = program(folder, "web --port 0 --no-open").spawn().unwrap();
    let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let reviewing = || {
        let mut page = agent.get(format!("{url}games/{long_game}/review")).call().unwrap();
        assert!(page.body_mut().read_to_string().unwrap().contains("<progress"));
    };
    let mut times = Vec::new();
    for _ in 0..20 {
        // A review goes on only while it is asked for.
        reviewing();
        let game = ureq::ResponseExt::get_uri(&agent.post(format!("{url}games")).send_form([("deal", "")]).unwrap())
            .to_string();
        times.extend((0..16).map(|at| {
            let fields = [("at", at.to_string()), ("move", (at + 1).to_string())];
            timed(|| {
                let page = agent.post(format!("{game}/move")).send_form(fields).unwrap().body_mut().read_to_string();
                assert!(!page.unwrap().contains(&format!("data-spot=\"{}\"", at + 1)));
            })
        }));
    }
    reviewing();
    report("a move in the browser, during a review", times);
    server.kill().and_then(|()| server.wait()).unwrap();
}

fn main() {
    let folder = TempDir::new().unwrap();
    large_history(folder.path());
    long_game(folder.path());
    moves_during_a_review(folder.path());
}
