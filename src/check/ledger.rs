//! Keeping count, while a program is checked, of the rules that it kept and broke.

use std::borrow::Cow;

use super::{Fault, Report, Rule, Unread};

/// One thing that the rules demand. Each makes a kind of fault.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Demand {
    pub(super) rule: Rule,
    pub(super) sentence: Cow<'static, str>,
    /// What counts as one chance to break it.
    pub(super) unit: &'static str,
}

impl Demand {
    pub(super) const fn new(rule: Rule, unit: &'static str, sentence: &'static str) -> Self {
        Self { rule, sentence: Cow::Borrowed(sentence), unit }
    }
}

/// One time that a demand was broken.
pub(super) struct Breach {
    pub(super) message: String,
    pub(super) example: Vec<String>,
    /// The smallest is the one to show.
    pub(super) size: usize,
}

/// The names of those cases that are unseen.
pub(super) fn unseen<'a>(cases: impl IntoIterator<Item = (&'a str, bool)>) -> Vec<String> {
    cases.into_iter().filter(|&(_, is_unseen)| is_unseen).map(|(name, _)| name.into()).collect()
}

struct Tally {
    demand: Demand,
    chances: usize,
    breaches: usize,
    smallest: Option<Breach>,
    cause: Option<String>,
}

#[derive(Default)]
pub(super) struct Ledger {
    tallies: Vec<Tally>,
    notes: Vec<String>,
    unread: Option<Unread>,
}

impl Ledger {
    /// Counts one chance to break `demand`, and the breach if there was one.
    pub(super) fn judge(&mut self, demand: &Demand, breach: Option<Breach>) {
        let tally = self.tally(demand);
        tally.chances += 1;
        tally.breaches += usize::from(breach.is_some());
        tally.smallest = tally.smallest.take().into_iter().chain(breach).min_by_key(|breach| breach.size);
    }

    pub(super) fn explain(&mut self, demand: &Demand, cause: Option<String>) {
        self.tally(demand).cause = cause;
    }

    pub(super) fn breaches_of(&self, rule: Rule) -> usize {
        self.tallies.iter().filter(|tally| tally.demand.rule == rule).map(|tally| tally.breaches).sum()
    }

    pub(super) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Only the first is kept.
    pub(super) fn give_up(&mut self, unread: Unread) {
        self.unread.get_or_insert(unread);
    }

    /// Whether more games would only lose the way again, or wait in vain again.
    pub(super) fn is_closed(&self) -> bool {
        self.unread.is_some() || self.breaches_of(Rule::Timeout) > 0
    }

    /// With no game judged there is nothing to add of the `unseen` cases, and no pass.
    pub(super) fn report(mut self, games: usize, rounds: Option<usize>, unseen: Vec<String>) -> Report {
        self.tallies.sort_by_key(|tally| tally.demand.rule);
        let faults = self.tallies.into_iter().filter_map(Tally::into_fault).collect();
        let unseen = if games == 0 { Vec::new() } else { unseen };
        let report = Report { games, rounds, faults, unread: self.unread, notes: self.notes, unseen };
        if games == 0 && report.faults.is_empty() && report.unread.is_none() {
            return Report::unread("No game was played to its end.".into(), "Allow more games with --games.");
        }
        report
    }

    fn tally(&mut self, demand: &Demand) -> &mut Tally {
        let index = self.tallies.iter().position(|tally| tally.demand == *demand).unwrap_or_else(|| {
            self.tallies.push(Tally { demand: demand.clone(), chances: 0, breaches: 0, smallest: None, cause: None });
            self.tallies.len() - 1
        });
        &mut self.tallies[index]
    }
}

impl Tally {
    fn into_fault(self) -> Option<Fault> {
        let (Breach { message, example, .. }, Demand { rule, sentence, unit }) = (self.smallest?, self.demand);
        let (times, out_of) = (self.breaches, self.chances);
        Some(Fault { rule, message, demand: sentence.into(), example, cause: self.cause, times, out_of, unit })
    }
}
