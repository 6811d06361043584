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

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("work").args(["path", "each", "class", "transcript"]))]
pub struct Args {
    /// The game that the program plays
    #[arg(value_parser = PossibleValuesParser::new(["solitaire", "table"]).try_map(|name| name.parse::<GameName>()))]
    pub game: GameName,
    /// One submission, as a folder or a zip [default: the current folder]
    pub path: Option<PathBuf>,
    /// Check each of these folders or zips as a submission of its own
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub each: Vec<PathBuf>,
    /// Check a whole class, as the zip or the folder that the course site gives
    #[arg(long, value_name = "DOWNLOAD")]
    pub class: Option<PathBuf>,
    /// Judge what a program printed earlier; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exec", "games", "starter"])]
    pub transcript: Option<PathBuf>,
    /// The shell command that starts the program [default: find and build it, if it is Java or Python]
    #[arg(long, value_name = "COMMAND")]
    pub exec: Option<String>,
    /// The marks for each rule, as TOML [default: rubric.toml in --out, or else our own]
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Table: the starter code, to check the files that may not be changed
    #[arg(long, value_name = "PATH")]
    pub starter: Option<PathBuf>,
    /// Let a confined program read this file or folder too; repeat the flag for more
    #[arg(long, value_name = "PATH")]
    pub allow: Vec<PathBuf>,
    /// Run the programs with all your rights, so that they can read and change your files
    #[arg(long, conflicts_with = "allow")]
    pub unconfined: bool,
    /// Games to play [default: 60 of solitaire and 48 at the table, then more while a case is missing]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_GAMES))]
    pub games: Option<usize>,
    /// How long a program may take to ask its next question; three times that for its first
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub timeout: Duration,
    /// After this long with one program, begin no more games
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_seconds)]
    pub budget: Duration,
    /// Programs to check at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_JOBS))]
    pub jobs: Option<usize>,
    /// Print the reports as JSON
    #[arg(long)]
    pub json: bool,
    /// Write marks.csv, index.html and a page for each student here; a later run carries on from it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write one submission's results.json for Gradescope
    #[arg(long, value_name = "FILE", conflicts_with_all = ["each", "class"])]
    pub gradescope: Option<PathBuf>,
    /// Write a row for each program
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write a test case for each program, as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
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

impl Args {
    /// The checker's settings from these flags, or a usage error if a flag belongs to the other game.
    pub fn check_options(&self) -> Result<CheckOptions, clap::Error> {
        let ReadingHints { first_answers, card_pattern, score_pattern, discard, bots } = &self.reading_hints;
        let has_solitaire_flag = card_pattern.is_some() || score_pattern.is_some() || discard.is_some();
        match self.game {
            GameName::Table if has_solitaire_flag => {
                Err(bad_usage("--card-pattern, --score-pattern and --discard are for solitaire"))
            }
            GameName::Solitaire if bots.is_some() || self.starter.is_some() => {
                Err(bad_usage("--bots and --starter are for the table"))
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
            let advice =
                if self.exec.is_some() { ". If it is part of the command, put quotes around that" } else { "" };
            return Err(bad_usage(format!("{} is neither a folder nor a zip{advice}", name(path))));
        }
        if let Some(first) = self.each.first().filter(|_| !self.each.iter().any(|path| is_submission(&path))) {
            return Err(bad_usage(format!("--each was given no folder or zip: {} is not one", name(first))));
        }
        let own_folder =
            (!self.is_class() && self.path.is_none() && self.transcript.is_none()).then(|| PathBuf::from("."));
        let mut inputs = self.path.iter().chain(&self.each).chain(&self.class).chain(&own_folder);
        let whole_out = self.out.as_ref().and_then(|out| out.canonicalize().ok());
        if whole_out.is_some() && inputs.any(|input| input.canonicalize().ok() == whole_out) {
            return Err(bad_usage("--out is the folder that is checked: give it a folder of its own"));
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
                    "a program that is built here"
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
