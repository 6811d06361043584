//! Mutation testing: right mock programs each get one bug, or another wording, and the checker has to tell which.
//!
//! The tests run a sample. With `ALL_MUTANTS=1` and `--nocapture` they run all, and print the figures of the manual.

use rayon::prelude::*;

use super::solitaire_bugs::SolitaireBug;
use super::solitaire_mock::MockSolitaire;
use super::table_bugs::TableBug;
use super::table_mock::MockTable;
use super::*;

/// The sample has one program in this many. No number of styles or of bugs is a multiple of it, so it has some of each.
const SAMPLE_STEP: usize = 19;
const HARMLESS_SOLITAIRES: u64 = 250;
const HARMLESS_TABLES: u64 = 50;

/// A program that was made for the checker.
struct Mutant {
    name: String,
    /// The rule that its bug breaks, or `None` if it has no bug.
    broken_rule: Option<Rule>,
    /// Checks the program, whose random numbers come from the given seed.
    check: Box<dyn Fn(u64) -> CheckReport + Sync>,
}

impl Mutant {
    fn new(game: GameName, name: String, broken_rule: Option<Rule>, mock: impl Mock + Sync) -> Self {
        let check = Box::new(move |seed| check_mock(mock.clone(), &options(game), seed));
        Self { name: format!("{game} {name}"), broken_rule, check }
    }
}

/// Each kind of bug in each style.
fn mutants_with_a_bug() -> Vec<Mutant> {
    let mut dice = Dice::from_seed(1);
    let mut mutants = Vec::new();
    for (index, style) in solitaire_styles::styles().enumerate() {
        for (rule, bug) in SolitaireBug::one_of_each_kind(&mut dice) {
            let mock = MockSolitaire::new(style, Some(bug));
            mutants.push(Mutant::new(GameName::Solitaire, format!("style {index}, {bug:?}"), Some(rule), mock));
        }
    }
    for (index, style) in table_styles::styles().enumerate() {
        for (rule, bug) in TableBug::one_of_each_kind(&mut dice) {
            let mock = MockTable::new(style, Some(bug));
            mutants.push(Mutant::new(GameName::Table, format!("style {index}, {bug:?}"), Some(rule), mock));
        }
    }
    mutants
}

/// Right programs in random styles.
fn harmless_variants() -> Vec<Mutant> {
    let solitaires = (0..HARMLESS_SOLITAIRES).map(|seed| {
        let mock = MockSolitaire::new(solitaire_styles::random_style(&mut Dice::from_seed(seed)), None);
        Mutant::new(GameName::Solitaire, format!("variant {seed}"), None, mock)
    });
    let tables = (0..HARMLESS_TABLES).map(|seed| {
        let mock = MockTable::new(table_styles::random_style(&mut Dice::from_seed(seed)), None);
        Mutant::new(GameName::Table, format!("variant {seed}"), None, mock)
    });
    solitaires.chain(tables).collect()
}

/// Checks the sample of `mutants`, or all of them, and returns each with its report.
fn check_all(mutants: &[Mutant]) -> Vec<(&Mutant, CheckReport)> {
    let step = if std::env::var_os("ALL_MUTANTS").is_some() { 1 } else { SAMPLE_STEP };
    let chosen = mutants.par_iter().enumerate().step_by(step).with_max_len(1);
    chosen.map(|(seed, mutant)| (mutant, (mutant.check)(seed as u64))).collect()
}

/// Prints the mutants for which `is_so` holds under this `heading`, and returns how many they are.
fn list(heading: &str, results: &[(&Mutant, CheckReport)], is_so: impl Fn(&Mutant, &CheckReport) -> bool) -> usize {
    let listed: Vec<_> = results.iter().filter(|(mutant, report)| is_so(mutant, report)).collect();
    println!("{heading}: {} of {}", listed.len(), results.len());
    for (mutant, report) in &listed {
        let broken = report.rules_with(RuleResult::Fail);
        println!("  {}: {} {broken}: {}", mutant.name, report.verdict(), report.headline());
    }
    listed.len()
}

#[test]
fn nearly_every_bug_fails_its_own_rule_and_no_other() {
    let mutants = mutants_with_a_bug();
    let results = check_all(&mutants);
    let missed = list("Bugs that did not fail their rule", &results, |mutant, report| {
        report.faults.iter().all(|fault| Some(fault.rule) != mutant.broken_rule)
    });
    let overcharged = list("Bugs that failed another rule", &results, |mutant, report| {
        report.faults.iter().any(|fault| Some(fault.rule) != mutant.broken_rule)
    });
    list("Wrong scores with no cause", &results, |_, report| {
        report.faults.iter().any(|fault| fault.message.contains("scored this board") && fault.cause.is_none())
    });
    assert!(50 * missed <= results.len() && 50 * overcharged <= results.len());
}

#[test]
fn no_harmless_variant_fails_and_nearly_all_pass() {
    let variants = harmless_variants();
    let results = check_all(&variants);
    let failed = list("Harmless variants that failed", &results, |_, report| report.verdict() == Verdict::Fail);
    let not_passed =
        list("Harmless variants that did not pass", &results, |_, report| report.verdict() != Verdict::Pass);
    assert!(failed == 0 && 50 * not_passed <= results.len());
}
