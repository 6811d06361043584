//! Checking one submission from start to end: copying, building, confining and playing it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use regex_lite::{Captures, Regex};

use super::build::{Builder, Language, Tool, Toolbox};
use super::class::Class;
use super::confine::Confiner;
use super::program::{CommandLine, Startup, Workplace};
use super::report::{CheckReport, Rule, RuleFault, UnreadReason};
use super::saved_reports::SavedReports;
use super::source_rules::{self, Starter};
use super::submission::copy::PrivateCopy;
use super::submission::{Submission, name_of};
use super::text::first_lines;
use super::{CheckOptions, check_startup};

/// A word of a command that leads out of the current folder, such as `../lib/a.jar`.
const OUTER_PATH: &str = r#"(?<before>^|[\s:;="'])(?<steps_up>(?:\.\.[/\\])+)(?<rest>[^\s:;"'*]*)"#;

/// Checks the submissions of one run. Several threads can share it.
pub struct Checker<'a> {
    pub options: &'a CheckOptions,
    /// The user's command. Without one, each program is found and built.
    pub command: Option<&'a str>,
    pub starter: Option<Starter>,
    /// With `None`, the programs run with the marker's own rights.
    pub confiner: Option<Confiner>,
    pub saved_reports: Option<SavedReports>,
    /// The folder for the private copies.
    pub scratch: &'a Path,
    /// The folder for the results, which is never copied with a submission.
    pub out: Option<&'a Path>,
    /// Setting this ends every check early.
    pub stop: &'a AtomicBool,
    pub toolbox: Toolbox,
}

/// How a submission is started.
#[derive(Clone, Copy)]
enum Method<'a> {
    Command(&'a str),
    Build(Tool<'a>),
}

impl Checker<'_> {
    /// Checks `submission`, or returns the saved report if nothing has changed since. Only saving can fail.
    pub fn check(&self, submission: &Submission) -> io::Result<CheckReport> {
        let game = self.options.game;
        let not_run =
            |message: &str, advice| CheckReport::not_run(game, UnreadReason::new(message, Vec::new(), advice));
        let stopped = || not_run("The check was stopped before this program was done.", "Run it again.");
        let is_stopped = || self.stop.load(Ordering::Relaxed);
        if is_stopped() && self.saved_reports.is_none() {
            return Ok(stopped());
        }
        let copied = PrivateCopy::make(submission, self.scratch, self.command.is_none(), self.out);
        let (fingerprint, copy) = match copied.and_then(|copy| Ok((copy.fingerprint()?, copy))) {
            Ok(copied) => copied,
            Err(error) => {
                let message =
                    format!("The submission could not be copied: {}.", first_lines(&error.to_string()).concat());
                return Ok(not_run(&message, "Look at what was handed in."));
            }
        };
        let method = match self.method_for(submission, &copy) {
            Ok(method) => method,
            Err(report) => return Ok(CheckReport { notes: copy.notes, ..*report }),
        };

        let key = self.key_for(submission, fingerprint, method);
        if let Some(report) = self.saved_reports.as_ref().and_then(|saved| saved.load(key, self.options.budget)) {
            return Ok(report);
        }
        if is_stopped() {
            return Ok(stopped());
        }
        let mut report = self.check_copy(submission, &copy, method);
        if is_stopped() {
            return Ok(stopped());
        }
        report.notes.extend(copy.notes);
        if let Some(saved) = &self.saved_reports
            && !report.unread.as_ref().is_some_and(|unread| unread.is_temporary)
        {
            saved.save(key, self.options.budget, &report)?;
        }
        Ok(report)
    }

    /// How to start the submission. If there is no way, the error is the report that says why.
    fn method_for(&self, submission: &Submission, copy: &PrivateCopy) -> Result<Method<'_>, Box<CheckReport>> {
        let game = self.options.game;
        let is_empty = copy.files.is_empty() && copy.notes.is_empty();
        let reason = match (self.command, Language::of(copy)) {
            _ if Class::is_download(&copy.root) => UnreadReason::new(
                "This is a course site's download of a whole class.",
                Vec::new(),
                "Give it to --class.",
            ),
            (Some(command), _) if !is_empty || submission.is_named_folder => return Ok(Method::Command(command)),
            _ if is_empty && submission.has_text_or_link => UnreadReason::new(
                "A text or a link was handed in, and no file.",
                Vec::new(),
                "Look at it on the course site.",
            ),
            _ if is_empty => {
                return Err(CheckReport::not_built(
                    game,
                    vec![RuleFault::in_source(
                        Rule::Build,
                        "A program is handed in.",
                        "No file was handed in.".into(),
                        Vec::new(),
                    )],
                )
                .into());
            }
            (_, Some(language)) => match self.toolbox.tool_for(language) {
                Ok(tool) => return Ok(Method::Build(tool)),
                Err(reason) => reason,
            },
            (_, None) => {
                let names = first_lines(&copy.files.iter().map(|file| name_of(file) + "\n").collect::<String>());
                let advice = "A source file's name must end in .java or .py, and an archive must be a zip. \
                              For another language, give the command with --exec.";
                UnreadReason::new("No Java or Python source was found.", names, advice)
            }
        };
        Err(CheckReport::not_run(game, reason).into())
    }

    /// A hash of all that a report depends on, apart from the budget.
    fn key_for(&self, submission: &Submission, fingerprint: u64, method: Method<'_>) -> u64 {
        let mut hasher = DefaultHasher::new();
        let options = format!("{:?}", CheckOptions { budget: Default::default(), ..self.options.clone() });
        let method = match method {
            Method::Command(command) => command.to_owned(),
            Method::Build(tool) => tool.version(),
        };
        (env!("CARGO_PKG_VERSION"), &submission.students, fingerprint, options, method, &self.starter)
            .hash(&mut hasher);
        self.confiner.as_ref().map(Confiner::allowed).hash(&mut hasher);
        hasher.finish()
    }

    fn check_copy(&self, submission: &Submission, copy: &PrivateCopy, method: Method<'_>) -> CheckReport {
        let starter_report = self.starter.as_ref().map(|starter| starter.compare(copy));
        let report = match method {
            Method::Command(command) => {
                let command = with_outer_paths(command, submission);
                let sandbox =
                    self.confiner.as_ref().map(|confiner| confiner.sandbox_for_command(copy.home.path(), &command));
                let place = Workplace { folder: &copy.root, sandbox: sandbox.as_ref() };
                check_startup(&Startup::of(CommandLine::Shell(command)), place, self.options, self.stop)
            }
            Method::Build(tool) => {
                let sandbox = self.confiner.as_ref().map(|confiner| confiner.sandbox(copy.home.path(), tool.files()));
                let place = Workplace { folder: &copy.root, sandbox: sandbox.as_ref() };
                self.build_and_play(&Builder { game: self.options.game, copy, place, stop: self.stop }, tool)
            }
        };
        report.with_results_of(starter_report.unwrap_or_default())
    }

    fn build_and_play(&self, builder: &Builder<'_>, tool: Tool<'_>) -> CheckReport {
        let mut notes = Vec::new();
        let (startups, mut report) = match builder.build(tool, &mut notes) {
            Ok(startups) => (startups, CheckReport::default()),
            Err(error) => (Vec::new(), error.into_report(builder.game)),
        };
        report.notes = notes;
        if !startups.is_empty() {
            report.add_result(Rule::Build, None);
        }
        // This comes before the program runs, because it could change its own files.
        if let Tool::Java(jdk) = tool {
            source_rules::judge(builder, jdk, self.starter.as_ref(), &mut report);
        }
        let mut best: Option<CheckReport> = None;
        for startup in &startups {
            let played = check_startup(startup, builder.place, self.options, self.stop);
            if played.has_begun_a_game() {
                best = Some(played);
                break;
            }
            best.get_or_insert(played);
        }
        match best {
            Some(played) => played.with_results_of(report),
            None => report,
        }
    }
}

/// The `command` with each path such as `../lib/a.jar` changed to lead to the same file from the private copy as it does
/// from the submission's own folder.
fn with_outer_paths(command: &str, submission: &Submission) -> String {
    let [(folder, _)] = &submission.parts[..] else { return command.into() };
    let outer_path = Regex::new(OUTER_PATH).expect("the pattern is valid");
    let replace = |found: &Captures<'_>| {
        let (before, rest) = (&found["before"], &found["rest"]);
        let above = folder.ancestors().nth(found["steps_up"].matches("..").count());
        let Some(above) = above.filter(|above| submission.is_named_folder && above.join(rest).exists()) else {
            return found[0].to_owned();
        };
        let path = format!("{}/{rest}", above.display());
        let needs_quotes = path.contains(' ') && !before.contains(['"', '\'']);
        if needs_quotes { format!("{before}\"{path}\"") } else { format!("{before}{path}") }
    };
    outer_path.replace_all(command, replace).into_owned()
}
