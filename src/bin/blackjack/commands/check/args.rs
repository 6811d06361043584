//! The flags of `check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use blackjack::check::report::{Rubric, Rule};
use blackjack::check::{CheckOptions, Regex};
use blackjack::table::Bot;
use blackjack::text::quote;
use blackjack::wording::GameName;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use crate::usage::{bad_usage, parse_seconds};

const MAX_GAMES: u64 = 10_000;
const MAX_JOBS: u64 = 256;

// The headings under which `--help` groups the flags.
const INPUT_HEADING: &str = "What to check";
const RUNNING_HEADING: &str = "How to run the programs";
const SANDBOX_HEADING: &str = "The sandbox, which keeps the programs away from your files and the network";
const MARKING_HEADING: &str = "Marking";
const REPORTS_HEADING: &str = "Reports";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("work").args(["path", "each", "class", "transcript"]))]
pub struct Args {
    /// The game that the program plays
    #[arg(value_parser = PossibleValuesParser::new(["solitaire", "table"]).try_map(|name| name.parse::<GameName>()))]
    pub game: GameName,
    /// The folder or zip that has the program to check [default: the current folder]
    pub path: Option<PathBuf>,
    /// Check several submissions. Each PATH is one submission, as a folder or a zip
    #[arg(long, value_name = "PATH", num_args = 1.., help_heading = INPUT_HEADING)]
    pub each: Vec<PathBuf>,
    /// Check a whole class. DOWNLOAD is the zip or the folder of submissions that you got from the course site
    #[arg(long, value_name = "DOWNLOAD", help_heading = INPUT_HEADING)]
    pub class: Option<PathBuf>,
    /// Check a program's saved output instead of running the program. Use - to read standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exec", "games", "starter"], help_heading = INPUT_HEADING)]
    pub transcript: Option<PathBuf>,
    /// The shell command that starts the program [default: the checker finds, builds and runs a Java or Python program]
    #[arg(long, value_name = "COMMAND", help_heading = RUNNING_HEADING)]
    pub exec: Option<String>,
    /// The number of games to play [default: 60 for solitaire and 48 for table, and more if some situations have not
    /// been tested yet]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_GAMES))]
    #[arg(help_heading = RUNNING_HEADING)]
    pub games: Option<usize>,
    /// How long the checker waits for the program to ask its next question. It waits three times as long for the first
    /// question
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    #[arg(help_heading = RUNNING_HEADING)]
    pub timeout: Duration,
    /// The time limit for checking one program. After this time, the checker starts no new games
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    #[arg(help_heading = RUNNING_HEADING)]
    pub budget: Duration,
    /// The number of programs to check at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_JOBS))]
    #[arg(help_heading = RUNNING_HEADING)]
    pub jobs: Option<usize>,
    /// Let the programs in the sandbox also read this file or folder. You can repeat this flag
    #[arg(long, value_name = "PATH", help_heading = SANDBOX_HEADING)]
    pub allow: Vec<PathBuf>,
    /// Run the programs without the sandbox. They can then read and change your files. The sandbox is also not used
    /// when you check the current folder with --exec, unless you give PATH or --starter
    #[arg(long, conflicts_with = "allow", help_heading = SANDBOX_HEADING)]
    pub unconfined: bool,
    /// A TOML file that gives the marks for each rule [default: rubric.toml in the --out folder, or else the built-in
    /// rubric]
    #[arg(long, value_name = "FILE", help_heading = MARKING_HEADING)]
    pub rubric: Option<PathBuf>,
    /// Table only: the starter code that the students were given. The checker reports changes to the files that must
    /// stay the same
    #[arg(long, value_name = "PATH", help_heading = MARKING_HEADING)]
    pub starter: Option<PathBuf>,
    /// Write marks.csv, index.html and a feedback page for each student to this folder. If a check is stopped, the same
    /// command continues it
    #[arg(long, value_name = "DIR", help_heading = REPORTS_HEADING)]
    pub out: Option<PathBuf>,
    /// Print the reports as JSON
    #[arg(long, help_heading = REPORTS_HEADING)]
    pub json: bool,
    /// Write a CSV file with one row for each program
    #[arg(long, value_name = "FILE", help_heading = REPORTS_HEADING)]
    pub csv: Option<PathBuf>,
    /// Write a JUnit XML file with one test case for each program
    #[arg(long, value_name = "FILE", help_heading = REPORTS_HEADING)]
    pub junit: Option<PathBuf>,
    /// Write the results of one submission as a results.json file for Gradescope
    #[arg(long, value_name = "FILE", conflicts_with_all = ["each", "class"], help_heading = REPORTS_HEADING)]
    pub gradescope: Option<PathBuf>,
    #[command(flatten)]
    reading_hints: ReadingHints,
}

// The flags that help the checker to follow an unusual program. A doc comment here could show in `--help`.
#[derive(clap::Args)]
#[command(next_help_heading = "If the checker cannot understand the program's output")]
struct ReadingHints {
    /// The answer to a question that the program asks before the game starts. Repeat this flag for each question
    #[arg(long = "answer", value_name = "TEXT", allow_hyphen_values = true)]
    first_answers: Vec<String>,
    /// Solitaire only: a regular expression that finds the card to play in the output. Its first group must match the
    /// card
    #[arg(long, value_name = "PATTERN")]
    card_pattern: Option<Regex>,
    /// Solitaire only: a regular expression that finds the final score in the output. Its first group must match the
    /// score
    #[arg(long, value_name = "PATTERN")]
    score_pattern: Option<Regex>,
    /// Solitaire only: what the checker must type to discard a card, if the program does not accept 17 to 20
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    discard: Option<String>,
    /// Table only: the bots' strategy, if the program does not ask for it or the transcript does not show it
    #[arg(long, value_name = "NAME", value_parser = crate::usage::bot_parser())]
    bots: Option<Bot>,
}

impl Args {
    /// The checker's settings from these flags, or a usage error if a flag belongs to the other game.
    pub fn check_options(&self) -> Result<CheckOptions, clap::Error> {
        let ReadingHints { first_answers, card_pattern, score_pattern, discard, bots } = &self.reading_hints;
        let has_solitaire_flag = card_pattern.is_some() || score_pattern.is_some() || discard.is_some();
        match self.game {
            GameName::Table if has_solitaire_flag => {
                Err(bad_usage("--card-pattern, --score-pattern and --discard work only with `check solitaire`"))
            }
            GameName::Solitaire if bots.is_some() || self.starter.is_some() => {
                Err(bad_usage("--bots and --starter work only with `check table`"))
            }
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

    /// Gives a usage error for a mistyped path. This comes first, so that a typo costs neither time nor earlier marks.
    pub fn check_paths(&self) -> Result<(), clap::Error> {
        let name = |path: &Path| quote(&path.display().to_string());
        let is_submission = |path: &&PathBuf| path.is_dir() || (path.is_file() && is_zip(path));
        if let Some(path) = self.path.as_ref().filter(|path| !is_submission(path)) {
            let advice = if self.exec.is_some() {
                ". If it is part of the --exec command, put quotes around the whole command"
            } else {
                ""
            };
            return Err(bad_usage(format!("{} is neither a folder nor a zip{advice}", name(path))));
        }
        if let Some(first) = self.each.first().filter(|_| !self.each.iter().any(|path| is_submission(&path))) {
            return Err(bad_usage(format!(
                "--each needs folders or zips, but {} is neither a folder nor a zip",
                name(first)
            )));
        }
        let own_folder =
            (!self.is_class() && self.path.is_none() && self.transcript.is_none()).then(|| PathBuf::from("."));
        let mut inputs = self.path.iter().chain(&self.each).chain(&self.class).chain(&own_folder);
        let whole_out = self.out.as_ref().and_then(|out| out.canonicalize().ok());
        if whole_out.is_some() && inputs.any(|input| input.canonicalize().ok() == whole_out) {
            return Err(bad_usage(
                "--out names a folder that is being checked. Choose a different folder for the results",
            ));
        }
        match self.class.iter().chain(&self.starter).chain(&self.allow).find(|path| !path.exists()) {
            Some(missing) => Err(bad_usage(format!("{} does not exist", name(missing)))),
            None => Ok(()),
        }
    }

    /// Gives a usage error if `rubric` has marks for a rule that these flags leave unchecked.
    pub fn check_rubric(&self, rubric: &Rubric) -> Result<(), clap::Error> {
        let is_built = self.exec.is_none() && self.transcript.is_none();
        for (rule, _) in rubric.parts() {
            let needed = match rule {
                Rule::Starter if self.starter.is_none() => "--starter",
                Rule::Build | Rule::Files | Rule::StaticFields | Rule::Imports if !is_built => {
                    "the checker to build the program. Leave out --exec and --transcript, or remove that rule from \
                     the rubric"
                }
                _ => continue,
            };
            return Err(bad_usage(format!("the rubric has marks for {rule}, which needs {needed}")));
        }
        Ok(())
    }

    /// Whether the programs are many, and so are other people's.
    pub const fn is_class(&self) -> bool {
        self.class.is_some() || !self.each.is_empty()
    }
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}
