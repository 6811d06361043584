//! The handouts' demands on a Java submission's files, as opposed to its play.

mod starter;
mod static_fields;

pub use self::starter::Starter;
use super::build::{Builder, Jdk, Language};
use super::report::{CheckReport, Rule, RuleFault, RuleResult};
use super::submission::copy::PrivateCopy;
use crate::wording::{GameName, join_with_and};

const SOLITAIRE_FILES: [&str; 4] =
    ["Card.java", "Deck.java", "BlackjackSolitaire.java", "BlackjackSolitaireRunner.java"];

/// Adds the result of each rule about the source to the `report` on a Java submission.
pub(super) fn judge(builder: &Builder<'_>, jdk: &Jdk, starter: Option<&Starter>, report: &mut CheckReport) {
    if builder.game == GameName::Solitaire {
        return report.add_result(Rule::Files, missing_files(builder.copy));
    }
    if report.rules.get(&Rule::Build) != Some(&RuleResult::Pass) {
        return [Rule::StaticFields, Rule::Imports].into_iter().for_each(|rule| report.add_unbuilt_rule(rule));
    }
    // The compiler was given nothing but the JDK.
    report.add_result(Rule::Imports, None);
    match static_fields::judge(builder, jdk, starter) {
        Ok(fault) => report.add_result(Rule::StaticFields, fault),
        Err(_) => report.add_unchecked(Rule::StaticFields, "The JDK's `javap` could not list the fields.", None),
    }
}

fn missing_files(copy: &PrivateCopy) -> Option<RuleFault> {
    let sources = Language::Java.sources(copy);
    let missing = SOLITAIRE_FILES.into_iter().filter(|name| !sources.iter().any(|file| file.ends_with(name)));
    let missing: Vec<_> = missing.map(String::from).collect();
    let requirement = format!("The program has the files {}.", join_with_and(&SOLITAIRE_FILES.map(String::from)));
    let message = format!("It lacks {}.", join_with_and(&missing));
    (!missing.is_empty()).then(|| RuleFault::in_source(Rule::Files, &requirement, message, Vec::new()))
}
