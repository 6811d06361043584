//! Checking a solitaire program: `play` learns its questions and plays it, `read` reads what it prints, and `judge`
//! compares that with the rules.

mod coverage;
mod judge;
mod play;
mod read;
mod transcript;

use self::judge::SolitaireJudge;
use self::play::game;
use self::play::probe::Prober;
use self::read::language::{OutputSample, Rewritten};
pub(super) use self::transcript::check_transcript;
use super::CheckOptions;
use super::program::Launcher;
use super::report::CheckReport;
use super::stopping::PlayLimits;

/// Plays many games of solitaire with the program that `launcher` starts, and reports on them.
///
/// If the program cannot be followed, and it has printed cards in another language, the check is made again in that
/// language.
pub(super) fn check_program(launcher: &mut dyn Launcher, options: &CheckOptions) -> CheckReport {
    let limits = PlayLimits::start(options);
    let sample = OutputSample::default();
    let mut report = play_and_judge(&mut Rewritten(&mut *launcher, &|text| sample.add(text)), options, &limits);
    let is_followed = |report: &CheckReport| report.unread.is_none() && (report.games > 0 || report.faults.is_empty());
    if is_followed(&report) {
        return report;
    }
    for translator in sample.likely_translators() {
        if is_followed(&report) || !limits.has_time_left() {
            break;
        }
        let translated =
            play_and_judge(&mut Rewritten(&mut *launcher, &|text| translator.translate(text)), options, &limits);
        if translated.decks > report.decks || is_followed(&translated) {
            report = translated;
            report
                .notes
                .push(format!("The cards were read as {}. This report has their usual names.", translator.language));
        }
    }
    report
}

fn play_and_judge(launcher: &mut dyn Launcher, options: &CheckOptions, limits: &PlayLimits<'_>) -> CheckReport {
    let mut wording = Prober { launcher, options, limits }.learn_wording();
    let mut judge = SolitaireJudge::new(options, wording.clone());
    for games_played in 0.. {
        if !limits.allow_another_game(games_played, judge.would_more_games_help(), &mut judge.tally) {
            break;
        }
        if judge.deals.repeats.should_wait_for_new_seed() {
            launcher.wait_for_next_second();
        }
        match game::play(launcher, options, &mut wording, judge.next_plan(), &judge.rightly_scored_hands()) {
            Ok(log) => judge.judge_game(&log),
            Err(reason) => judge.tally.mark_unread(reason),
        }
    }
    if judge.has_finished_a_game() && !judge.tally.is_unread() && limits.has_time_left() {
        let notes = Prober { launcher, options, limits }.try_invalid_spots(&mut wording);
        for note in wording.departures().into_iter().chain(notes) {
            judge.tally.add_note(note);
        }
    }
    judge.into_report()
}
