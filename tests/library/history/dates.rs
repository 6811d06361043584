use blackjack::history::deals;
use blackjack::history::lookup;
use blackjack::history::scores::Scores;
use blackjack::history::storage::Filter;
use blackjack::history::{GameKind, captions};

use super::host::*;

#[test]
fn the_daily_deal_changes_at_local_midnight_in_winter_and_summer() {
    let host = Host::new();
    for (moment, deal) in [
        ("2026-12-31T22:59:59Z", 20261231),
        ("2026-12-31T23:00:00Z", 20270101),
        ("2027-03-27T22:59:59Z", 20270327),
        ("2027-03-28T21:59:59Z", 20270328),
        ("2027-03-28T22:00:00Z", 20270329),
        ("2027-10-31T22:59:59Z", 20271031),
    ] {
        host.clock.set(moment);
        assert_eq!(deals::of_day(host.store().clock().today()).get(), deal, "{moment}");
    }
}

#[test]
fn a_streak_crosses_years_and_clock_changes_and_lasts_until_a_day_is_missed() {
    for (late_evenings, next_evening, too_late) in [
        (["2026-12-30T22:30Z", "2026-12-31T22:30Z", "2027-01-01T22:30Z"], "2027-01-02T22:59Z", "2027-01-02T23:00Z"),
        (["2027-03-26T22:30Z", "2027-03-27T22:30Z", "2027-03-28T21:30Z"], "2027-03-29T21:59Z", "2027-03-29T22:00Z"),
        (["2027-10-29T21:30Z", "2027-10-30T21:30Z", "2027-10-31T22:30Z"], "2027-11-01T22:59Z", "2027-11-01T23:00Z"),
    ] {
        let host = Host::new();
        let mut store = host.store();
        for (evening, days) in late_evenings.into_iter().zip(1..) {
            host.clock.set(evening);
            let deal = deals::of_day(store.clock().today());
            let game = begin(&mut store, GameKind::Solitaire, deal);
            assert_eq!(Scores::read(&mut store).unwrap().streak, days - 1, "an unfinished game adds nothing");
            play_on(&mut store, game, 0);
            assert_eq!(Scores::read(&mut store).unwrap().streak, days);
        }
        let dates: Vec<_> = lookup::latest(&mut store, &Filter::default(), 9).iter().map(captions::date).collect();
        assert_eq!(dates.len(), 3);
        assert!(dates.iter().all(|date| date.ends_with(" 23:30")), "{dates:?}");
        for (moment, days) in [(next_evening, 3), (too_late, 0)] {
            host.clock.set(moment);
            assert_eq!(Scores::read(&mut store).unwrap().streak, days, "{moment}");
        }
    }
}

#[test]
fn a_game_belongs_to_the_day_it_began_however_late_it_is_saved() {
    let host = Host::new();
    let mut store = host.store();
    host.clock.set("2026-12-25T22:59Z");
    host.fail(Failing::Writes);
    let game = begin(&mut store, GameKind::Solitaire, 20261225);
    host.clock.set("2026-12-25T23:01Z");
    play_on(&mut store, game, 0);
    host.fail(Failing::Nothing);
    store.retry();
    finish_solitaire(&mut store, 20261224);
    assert_eq!(host.stored().iter().map(|game| game.0.marks.daily).collect::<Vec<_>>(), [true, false]);
    assert_eq!(Scores::read(&mut store).unwrap().streak, 1);
}

#[test]
fn a_daily_game_counts_on_its_own_day_if_it_is_that_day_anywhere_in_the_world() {
    // The daily deal of 26 December opens in the first time zone, and closes in the last.
    for (moment, counts) in [
        ("2026-12-25T09:59Z", false),
        ("2026-12-25T10:00Z", true),
        ("2026-12-27T11:59Z", true),
        ("2026-12-27T12:00Z", false),
    ] {
        let host = Host::new();
        host.clock.set(moment);
        finish_solitaire(&mut host.store(), 20261226);
        let streaks_at = |later| {
            host.clock.set(later);
            let scores = Scores::read(&mut host.store()).unwrap();
            (scores.streak, scores.longest_streak)
        };
        let days = u32::from(counts);
        assert_eq!(streaks_at("2026-12-25T12:00Z"), (0, 0), "{moment}");
        assert_eq!(streaks_at("2026-12-27T12:00Z"), (days, days), "{moment}");
        assert_eq!(streaks_at("2026-12-28T12:00Z"), (0, days), "{moment}");
    }
}

#[test]
fn the_longest_streak_outlasts_a_missed_day() {
    let host = Host::new();
    for day in [10, 11, 12, 14, 15] {
        host.clock.set(&format!("2026-12-{day}T12:00Z"));
        finish_solitaire(&mut host.store(), 20261200 + day);
    }
    let scores = Scores::read(&mut host.store()).unwrap();
    assert_eq!((scores.streak, scores.longest_streak), (2, 3));
}
