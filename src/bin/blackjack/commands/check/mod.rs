//! `check`: where other people's programs break the rules.

mod files;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use blackjack::check::{self, Checked, Options, Regex, Strays, Verdict};
use blackjack::table::Bot;
use blackjack::wording::GameName;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use rayon::prelude::*;

use self::files::Files;
use crate::host::interrupt;
use crate::input::{self, MEBIBYTE};
use crate::terminal::{self, Console, Progress};
use crate::usage::{bad_usage, seconds};

pub const EXAMPLES: &str = "\
Examples:
  blackjack check solitaire --exec \"java BlackjackSolitaireRunner\"
  blackjack check table --exec \"java -cp target/classes nz.ac.auckland.se281.a3.Main\"
  blackjack check solitaire --exec \"java Main\" --each submissions/* --csv marks.csv
  blackjack check table --transcript session.txt

The programs run with your rights: this is no sandbox. Exit status 0 means that every one passed.";

const MAX_TRANSCRIPT: u64 = 16 * MEBIBYTE;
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
    /// Games to play [default: 60 of solitaire; at the table 48, and up to 120 until every case is seen]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_GAMES))]
    games: Option<usize>,
    /// How long a program may take to ask its next question
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// After this long with one program, begin no more games
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = seconds)]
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
    oddities: Oddities,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For a program that is not followed")]
struct Oddities {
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
    #[arg(long, value_name = "NAME", value_parser = crate::usage::bot_names())]
    bots: Option<Bot>,
}

/// The reports have said all that there is to say.
#[derive(Debug, thiserror::Error)]
#[error("not every program passed")]
pub struct NotAllPassed;

pub fn run(args: &Args) -> Result<()> {
    let options = args.options()?;
    // A mistyped pattern must not cost the marks of an earlier run.
    if let Some(first) = args.each.first().filter(|_| !args.each.iter().any(|path| path.is_dir())) {
        let first = blackjack::text::quote(&first.display().to_string());
        return Err(bad_usage(format!("--each was given no folder: {first} is not one")).into());
    }
    let files = Files::reserve(args.csv.as_deref(), args.junit.as_deref())?;
    let programs = match (&args.transcript, &args.exec) {
        (Some(path), _) => {
            let text = input::read_all(input::open(path)?, MAX_TRANSCRIPT).with_context(|| input::name(path))?;
            vec![Checked::new(input::name(path), check::transcript(&text, &options))]
        }
        (None, command) => play(command.as_deref().unwrap_or_default(), args, &options)?,
    };
    let written = files.write(args.game, &programs);
    let printed = match &programs[..] {
        _ if args.json => super::print_json(&serde_json::json!({ "programs": programs })),
        [only] => terminal::check::show_report(&mut Console::new(), only).map_err(Into::into),
        class => terminal::check::show_class(&mut Console::new(), class).map_err(Into::into),
    };
    written?;
    // A closed pipe must not turn a failure into status 0.
    if programs.iter().any(|program| program.verdict != Verdict::Pass) {
        return Err(NotAllPassed.into());
    }
    printed
}

impl Args {
    fn options(&self) -> Result<Options, clap::Error> {
        let Oddities { first_answers, card_pattern, score_pattern, discard, bots } = &self.oddities;
        let is_for_solitaire = card_pattern.is_some() || score_pattern.is_some() || discard.is_some();
        match self.game {
            GameName::Table if is_for_solitaire => {
                Err(bad_usage("--card-pattern, --score-pattern and --discard are for solitaire"))
            }
            GameName::Solitaire if bots.is_some() => Err(bad_usage("--bots is for the table")),
            game => Ok(Options {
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
}

/// After Ctrl-C, the programs that were not done are unread.
fn play(command: &str, args: &Args, options: &Options) -> Result<Vec<Checked>> {
    let stop = &*interrupt::Interrupts::listen()?.once;
    let _strays = Strays::adopt();
    if args.each.is_empty() {
        let _spinner = Progress::spinner("Playing the program");
        return Ok(vec![Checked::new(command.into(), check::command(command, Path::new("."), options, stop))]);
    }
    let (progress, done, all) = (Progress::at_once("programs"), AtomicU64::new(0), args.each.len() as u64);
    progress.show(0, all);
    let check_in = |folder: &PathBuf| {
        let report = check::command(command, folder, options, stop);
        progress.show(done.fetch_add(1, Ordering::Relaxed) + 1, all);
        Checked::new(folder.display().to_string(), report)
    };
    let workers = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or(0)).build()?;
    Ok(workers.install(|| args.each.par_iter().with_max_len(1).map(check_in).collect()))
}
