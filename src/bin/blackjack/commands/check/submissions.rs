//! Finding the submissions that the flags name, and checking several at a time.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, bail};
use blackjack::check::confine::Confiner;
use blackjack::check::report::{CheckReport, CheckedProgram, Rubric};
use blackjack::check::{CheckOptions, Checker, Class, Starter, Submission, Toolbox, check_command};
use blackjack::process::OrphanKiller;
use blackjack::text::quote;
use rayon::prelude::*;

use super::out_folder::OutFolder;
use super::{Args, Results};
use crate::host::interrupt;
use crate::terminal::ProgressMeter;
use crate::text::print_to_stderr;

/// The most stray files that are named at the terminal.
const MAX_STRAY_FILES_SHOWN: usize = 10;

/// Checks the programs that `args` names. After Ctrl-C, the programs that were not done are unread.
pub(super) fn check(args: &Args, options: &CheckOptions, rubric: &Rubric, out: Option<&OutFolder>) -> Result<Results> {
    let stop = &*interrupt::InterruptFlags::listen()?.once;
    let scratch = tempfile::Builder::new().prefix("blackjack-").tempdir().context("cannot make a temporary folder")?;
    // When this is dropped, it ends any processes that the programs left behind.
    let _orphan_killer = OrphanKiller::adopt_orphans();
    if let Some(command) = &args.exec
        && !args.is_class()
        && args.path.is_none()
        && args.starter.is_none()
    {
        let _spinner = ProgressMeter::spinner("Playing the program");
        return Ok(Results::of_one(command, check_command(command, options, stop), rubric));
    }

    let scratch_path = scratch.path().canonicalize()?;
    let out_path = out.map(OutFolder::whole_path);
    let class = find_class(args, &scratch_path.join("download"), out_path)?;
    let read_starter = |path: &PathBuf| Starter::read(path).with_context(|| format!("--starter {}", path.display()));
    let checker = Checker {
        options,
        command: args.exec.as_deref(),
        starter: args.starter.as_ref().map(read_starter).transpose()?,
        confiner: confiner_for(args)?,
        saved_reports: out.map(OutFolder::saved_reports).transpose()?,
        scratch: &scratch_path,
        out: out_path,
        stop,
        toolbox: Toolbox::default(),
    };
    let reports = check_all(&checker, &class.submissions, args.jobs)?;
    if stop.load(Ordering::Relaxed) && out.is_some() {
        print_to_stderr("The check was stopped. To continue it, run the same command again.");
    }

    let mut programs = Vec::new();
    for (submission, report) in class.submissions.into_iter().zip(reports) {
        let marked = |student| CheckedProgram::new(student, submission.is_late, report.clone(), rubric);
        programs.extend(submission.students.into_iter().map(marked));
    }
    programs.sort_by_cached_key(|program| args.class.as_ref().map(|_| program.student.name.to_lowercase()));
    Ok(Results { programs, stray_files: class.stray_files })
}

fn find_class(args: &Args, unpack_into: &Path, out: Option<&Path>) -> Result<Class> {
    let Some(download) = &args.class else {
        let mut submissions: Vec<_> = args.path.iter().chain(&args.each).map(|path| Submission::at(path)).collect();
        if submissions.is_empty() {
            submissions.push(Submission::here());
        }
        return Ok(Class { submissions, stray_files: Vec::new() });
    };
    let class = Class::find(download, unpack_into, out).with_context(|| download.display().to_string())?;
    if let [Submission { students, .. }] = &class.submissions[..] {
        let names: Vec<_> = students.iter().map(|student| quote(&student.name)).collect();
        print_to_stderr(&format!(
            "warning: only one submission was found, from {}. If that folder or zip contains the whole class, give its \
             path to --class.",
            names.join(", ")
        ));
    }
    for file in class.stray_files.iter().take(MAX_STRAY_FILES_SHOWN) {
        print_to_stderr(&format!(
            "warning: {} is not part of any student's submission, so it is not checked.",
            quote(file)
        ));
    }
    if let Some(more @ 1..) = class.stray_files.len().checked_sub(MAX_STRAY_FILES_SHOWN) {
        print_to_stderr(&format!(
            "warning: {more} more files are not part of any submission, so they are not checked."
        ));
    }
    Ok(class)
}

/// What confines the programs. If this system cannot, a class is refused, and a single program just runs.
fn confiner_for(args: &Args) -> Result<Option<Confiner>> {
    if args.unconfined {
        return Ok(None);
    }
    let others_work = if args.each.len() > 1 { &args.each[..] } else { args.class.as_slice() };
    match Confiner::new(&args.allow, &[others_work, args.out.as_slice()].concat()) {
        Ok(confiner) => Ok(Some(confiner)),
        Err(reason) if args.is_class() => bail!(
            "this system cannot run the students' programs in a sandbox: {reason}. Without a sandbox, the programs can \
             read and change your files. Use another system, or add --unconfined in a virtual machine or an account \
             that has no important files"
        ),
        Err(reason) => {
            if args.path.is_some() {
                print_to_stderr(&format!(
                    "warning: the program can read and change your files, because this system cannot run it in a \
                     sandbox: {reason}."
                ));
            }
            Ok(None)
        }
    }
}

/// Checks the `submissions`, so many `jobs` at a time, and returns their reports in the same order.
fn check_all(checker: &Checker<'_>, submissions: &[Submission], jobs: Option<usize>) -> Result<Vec<CheckReport>> {
    let total = submissions.len() as u64;
    let _spinner = (total == 1).then(|| ProgressMeter::spinner("Checking the program"));
    let progress = if total == 1 { ProgressMeter::hidden() } else { ProgressMeter::new("programs") };
    let done = AtomicU64::new(0);
    let check_one = |submission| {
        let report = checker.check(submission).context("cannot save a report");
        progress.update(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        report
    };
    // To rayon, 0 threads means one for each core.
    let workers = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).build()?;
    workers.install(|| submissions.par_iter().with_max_len(1).map(check_one).collect())
}
