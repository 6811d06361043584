//! The `check` command, which finds where other people's programs break the rules, and marks them.

mod args;
pub mod confine;
mod files;
mod out_folder;
mod submissions;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use blackjack::check::report::{CheckedProgram, Rubric, Verdict, json};
use blackjack::check::{CheckOptions, Student, check_transcript};

pub use self::args::Args;
use self::files::ReportFiles;
use self::out_folder::OutFolder;
use crate::input::{self, MEBIBYTE};
use crate::terminal::{self, Console};
use crate::text::print_to_stderr;

/// The text at the end of `check --help`.
pub const EXAMPLES: &str = "\
Examples for a student, in the folder that has the program:
  blackjack check solitaire
  blackjack check solitaire --exec \"node solitaire.js\"
  blackjack check table --transcript game.txt

Examples for a teacher:
  blackjack check solitaire --class submissions.zip --out marks
  blackjack check table --class submissions.zip --starter starter.zip --out marks

Exit status 0 means that every program passed.";

// The files in the folder of `--out`.
const RUBRIC: &str = "rubric.toml";
const MARKS: &str = "marks.csv";
const INDEX: &str = "index.html";

const MAX_TRANSCRIPT_BYTES: u64 = 16 * MEBIBYTE;
const MAX_RUBRIC_BYTES: u64 = MEBIBYTE;

/// The error that gives exit status 1 when a program did not pass. It is not printed, since the reports say why.
#[derive(Debug, thiserror::Error)]
#[error("not every program passed")]
pub struct NotAllPassed;

/// What a run has found.
struct Results {
    programs: Vec<CheckedProgram>,
    /// The files of a class that belong to nobody.
    stray_files: Vec<String>,
}

impl Results {
    /// The results of a run that checked one program, under this name.
    fn of_one(name: &str, report: blackjack::check::report::CheckReport, rubric: &Rubric) -> Self {
        Self {
            programs: vec![CheckedProgram::new(Student::new(name, None), false, report, rubric)],
            stray_files: Vec::new(),
        }
    }

    /// Whether the run has found out anything. If not, it must not replace the marks of an earlier run.
    fn has_judged_anyone(&self) -> bool {
        self.programs.iter().any(|program| program.report.was_tried())
    }
}

/// Runs `blackjack check`: checks the programs or the transcript, writes the files and prints the reports.
pub fn run(args: &Args) -> Result<()> {
    let options = args.check_options()?;
    args.check_paths()?;
    let rubric = read_rubric(args)?;
    args.check_rubric(&rubric)?;
    let files = ReportFiles::prepare(args)?;
    let out = args.out.as_deref().map(|folder| OutFolder::open(folder, args.game)).transpose()?;
    let results = match &args.transcript {
        Some(path) => check_transcript_file(path, &options, &rubric)?,
        None => submissions::check(args, &options, &rubric, out.as_ref())?,
    };

    let file_result = files.write(args.game, &results, &rubric);
    let out_result = out.as_ref().map(|out| out.write(args.game, &results, &rubric)).transpose();
    let print_result = if args.json {
        super::print_json(&json::render(&results.programs, &results.stray_files))
    } else {
        terminal::check::print_reports(&mut Console::new(), &results.programs, &rubric).map_err(Into::into)
    };
    file_result?;
    match out_result?.flatten() {
        Some(index) => print_to_stderr(&format!("To see the marks and the feedback, open {}", index.display())),
        None if results.programs.len() > 1 && args.out.is_none() && !args.json => {
            print_to_stderr("To get a full report for each program, add --out and the name of a new folder.");
        }
        None => {}
    }
    // The verdicts come before an error in printing, because a closed pipe must not turn a failure into status 0.
    if results.programs.iter().any(|program| program.verdict != Verdict::Pass) {
        return Err(NotAllPassed.into());
    }
    print_result
}

/// The rubric that `--rubric` names, or else the one beside earlier marks, or else the game's own.
fn read_rubric(args: &Args) -> Result<Rubric> {
    let beside_marks = args.out.as_ref().map(|folder| folder.join(RUBRIC)).filter(|path| path.exists());
    let Some(path) = args.rubric.clone().or(beside_marks) else {
        return Rubric::parse(&Rubric::default_text(args.game), args.game).map_err(|error| anyhow!(error));
    };
    let text = read_file(&path, MAX_RUBRIC_BYTES)?;
    Rubric::parse(&text, args.game).map_err(|error| anyhow!("{}: {error}", input::display_name(&path)))
}

fn check_transcript_file(path: &Path, options: &CheckOptions, rubric: &Rubric) -> Result<Results> {
    let report = check_transcript(&read_file(path, MAX_TRANSCRIPT_BYTES)?, options);
    Ok(Results::of_one(&input::display_name(path), report, rubric))
}

/// Reads the text at `path`, where `-` is standard input.
fn read_file(path: &Path, max_bytes: u64) -> Result<String> {
    input::read_all(input::open(path)?, max_bytes).with_context(|| input::display_name(path))
}
