//! The `check` command, which finds where other people's programs break the rules.

mod files;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use blackjack::check::report::{CheckedProgram, Verdict, json};
use blackjack::check::{CheckOptions, Regex, check_command, check_transcript};
use blackjack::process::OrphanKiller;
use blackjack::table::Bot;
use blackjack::wording::GameName;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use rayon::prelude::*;

use self::files::ReportFiles;
use crate::host::interrupt;
use crate::input::{self, MEBIBYTE};
use crate::terminal::{self, Console, ProgressMeter};
use crate::usage::{bad_usage, parse_seconds};

/// The text at the end of `check --help`.
pub const EXAMPLES: &str = "\
Examples:
  blackjack check solitaire --exec \"java BlackjackSolitaireRunner\"
  blackjack check table --exec \"java -cp target/classes nz.ac.auckland.se281.a3.Main\"
  blackjack check solitaire --exec \"java Main\" --each submissions/* --csv marks.csv
  blackjack check table --transcript session.txt

The programs run with your rights: this is no sandbox. Exit status 0 means that every one passed.";

const MAX_TRANSCRIPT_BYTES: u64 = 16 * MEBIBYTE;
const MAX_GAMES: u64 = 10_000;
const MAX_JOBS: u64 = 256;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").args(["exec", "transcript"]).required(true))]
pub struct Args {
    /// The game that the program plays
    #[arg(value_parser = PossibleValuesParser::new(["solitaire", "table"]).try_map(|name| name.parse::<GameName>()))]
    game: GameName,
    /// The shell command that starts the program; it is run once for each game
    #[arg(long, value_name = "COMMAND")]
    exec: Option<String>,
    /// Run the command in each of these folders, as a program of its own
    #[arg(long, value_name = "DIR", num_args = 1.., requires = "exec")]
    each: Vec<PathBuf>,
    /// Judge what a program printed earlier; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["each", "games"])]
    transcript: Option<PathBuf>,
    /// Games to play [default: 60 of solitaire and 48 at the table, then more while a case is missing]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_GAMES))]
    games: Option<usize>,
    /// How long a program may take to ask its next question; three times that for its first
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,
    /// After this long with one program, begin no more games
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    budget: Duration,
    /// Programs to check at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_JOBS))]
    jobs: Option<usize>,
    /// Print the reports as JSON
    #[arg(long)]
    json: bool,
    /// Write a row for each program
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a test case for each program, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    reading_hints: ReadingHints,
}

// The flags that help the checker to follow an unusual program. A doc comment here could show in `--help`.
#[derive(clap::Args)]
#[command(next_help_heading = "For a program that is not followed")]
struct ReadingHints {
    /// Type this at a question that comes before the game; repeat the flag for more
    #[arg(long = "answer", value_name = "TEXT", allow_hyphen_values = true)]
    first_answers: Vec<String>,
    /// Solitaire: a regular expression whose first group is the card to play
    #[arg(long, value_name = "PATTERN")]
    card_pattern: Option<Regex>,
    /// Solitaire: a regular expression whose first group is the final score
    #[arg(long, value_name = "PATTERN")]
    score_pattern: Option<Regex>,
    /// Solitaire: what to type for a discard, in place of 17 to 20
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    discard: Option<String>,
    /// Table: the bots' strategy, if the program does not ask or a transcript does not show it
    #[arg(long, value_name = "NAME", value_parser = crate::usage::bot_parser())]
    bots: Option<Bot>,
}

/// The error that gives exit status 1 when a program did not pass. It is not printed, since the reports say why.
#[derive(Debug, thiserror::Error)]
#[error("not every program passed")]
pub struct NotAllPassed;

/// Runs `blackjack check`: checks the programs or the transcript, writes the report files and prints the reports.
pub fn run(args: &Args) -> Result<()> {
    let options = args.check_options()?;
    // This comes before the files are touched, so that a mistyped `--each` does not cost the marks of an earlier run.
    args.require_a_folder()?;
    let files = ReportFiles::prepare(args.csv.as_deref(), args.junit.as_deref())?;
    let programs = match &args.transcript {
        Some(path) => vec![check_transcript_file(path, &options)?],
        None => check_programs(args.exec.as_deref().unwrap_or_default(), args, &options)?,
    };

    let write_result = files.write(args.game, &programs);
    let print_result = if args.json {
        super::print_json(&json::render(&programs))
    } else {
        terminal::check::print_reports(&mut Console::new(), &programs).map_err(Into::into)
    };
    write_result?;
    // The verdicts come before an error in printing, because a closed pipe must not turn a failure into status 0.
    if programs.iter().any(|program| program.verdict != Verdict::Pass) {
        return Err(NotAllPassed.into());
    }
    print_result
}

impl Args {
    /// The checker's settings from these flags, or a usage error if a flag belongs to the other game.
    fn check_options(&self) -> Result<CheckOptions, clap::Error> {
        let ReadingHints { first_answers, card_pattern, score_pattern, discard, bots } = &self.reading_hints;
        let has_solitaire_flag = card_pattern.is_some() || score_pattern.is_some() || discard.is_some();
        match self.game {
            GameName::Table if has_solitaire_flag => {
                Err(bad_usage("--card-pattern, --score-pattern and --discard are for solitaire"))
            }
            GameName::Solitaire if bots.is_some() => Err(bad_usage("--bots is for the table")),
            game => Ok(CheckOptions {
                game,
                games: self.games,
                timeout: self.timeout,
                budget: self.budget,
                first_answers: first_answers.clone(),
                card_pattern: card_pattern.clone(),
                score_pattern: score_pattern.clone(),
                discard_word: discard.clone(),
                bots: *bots,
            }),
        }
    }

    /// Gives a usage error if `--each` is used and none of its paths is a folder.
    fn require_a_folder(&self) -> Result<(), clap::Error> {
        if self.each.is_empty() || self.each.iter().any(|path| path.is_dir()) {
            return Ok(());
        }
        let first = blackjack::text::quote(&self.each[0].display().to_string());
        Err(bad_usage(format!("--each was given no folder: {first} is not one")))
    }
}

/// Reads the transcript at `path`, where `-` is standard input, and checks it.
fn check_transcript_file(path: &Path, options: &CheckOptions) -> Result<CheckedProgram> {
    let text = input::read_all(input::open(path)?, MAX_TRANSCRIPT_BYTES).with_context(|| input::display_name(path))?;
    Ok(CheckedProgram::new(input::display_name(path), check_transcript(&text, options)))
}

/// Checks the program that `command` starts in each `--each` folder, several at a time, or with no `--each` in the
/// current folder. After Ctrl-C, the programs that were not done are unread.
fn check_programs(command: &str, args: &Args, options: &CheckOptions) -> Result<Vec<CheckedProgram>> {
    let stop = &*interrupt::InterruptFlags::listen()?.once;
    // When this is dropped, it ends any processes that the programs left behind.
    let _orphan_killer = OrphanKiller::adopt_orphans();
    if args.each.is_empty() {
        let _spinner = ProgressMeter::spinner("Playing the program");
        let report = check_command(command, Path::new("."), options, stop);
        return Ok(vec![CheckedProgram::new(command.into(), report)]);
    }

    let progress = ProgressMeter::without_estimate("programs");
    let done = AtomicU64::new(0);
    let total = args.each.len() as u64;
    progress.update(0, total);
    let check_folder = |folder: &PathBuf| {
        let report = check_command(command, folder, options, stop);
        progress.update(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        CheckedProgram::new(folder.display().to_string(), report)
    };
    // To rayon, 0 threads means one for each core.
    let workers = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or(0)).build()?;
    Ok(workers.install(|| args.each.par_iter().with_max_len(1).map(check_folder).collect()))
}
