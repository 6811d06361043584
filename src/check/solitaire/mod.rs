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
use self::read::language::{LANGUAGES, Translated, Translator};
use self::read::output::Output;
pub(super) use self::transcript::check_transcript;
use super::CheckOptions;
use super::program::Launcher;
use super::report::CheckReport;
use super::stopping::PlayLimits;

/// Plays many games of solitaire with the program that `launcher` starts, and reports on them.
///
/// If the program cannot be followed, and the text where that happened has cards in another language, the check is made
/// again in that language.
pub(super) fn check_program(launcher: &mut dyn Launcher, options: &CheckOptions) -> CheckReport {
    let limits = PlayLimits::start(options);
    let mut report = play_and_judge(launcher, options, &limits);
    let Some(text) = report.unread.as_ref().map(|unread| unread.text.join("\n")) else { return report };
    for language in &LANGUAGES {
        let translator = Translator::new(language);
        let card_count = |text: &str| Output::read(text).mentions.len();
        let finds_more_cards = card_count(&translator.translate(&text)) > card_count(&text);
        if report.unread.is_none() || !finds_more_cards || !limits.has_time_left() {
            continue;
        }
        let translated = play_and_judge(&mut Translated(&mut *launcher, &translator), options, &limits);
        if translated.unread.is_none() || translated.decks > report.decks {
            report = translated;
            report.notes.push(format!("The cards were read as {}. This report has their usual names.", language.name));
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
