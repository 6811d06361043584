use super::*;
use crate::learning::advice::Pattern;
use crate::learning::lessons::Lesson;
use crate::learning::practice::{Attempt, Exercise, Rerun, Source, Topic};
use crate::solitaire::{Game, Spot};

#[test]
fn every_address_reads_back_under_either_hosting() {
    let (deal, bots) = (Some(DealNumber::MAX), Some(Bot::HighRisk));
    let mut shown = vec![Route::Saving];
    shown.extend([None, deal].map(Route::OfferSolitaire));
    shown.extend([Route::OfferTable(None, None), Route::OfferTable(None, bots), Route::OfferTable(deal, bots)]);
    shown.extend(
        [Listing::default(), Listing { game: Some(GameName::Table), unfinished: true, skip: 25 }].map(Route::History),
    );
    shown.extend([false, true].map(|unsaved| Route::Export { unsaved }));
    let mut posted = vec![Route::Start, Route::Import];
    for key in [GameKey::Id(7), GameKey::Ticket(123_456_789)] {
        use GameRoute::*;
        let parts = [Board, Hint(3), Stale, Review(None), Review(Some(2)), TryAgain(4), ExpertScore, Share, Record];
        shown.extend(parts.map(|part| Route::Game(key, part)));
        posted.extend([Action::Move, Action::Hint, Action::Review].map(|action| Route::Act(key, action)));
    }
    let (pattern, spot) = (Pattern::NoRoom, Spot::new(20).unwrap());
    let topics = [
        Topic::Game(GameName::Solitaire),
        Topic::Pattern(pattern),
        Topic::Lesson(Lesson::first(GameName::Solitaire), 2),
    ];
    let learning =
        [LearnRoute::Lessons, LearnRoute::Lesson(Lesson::first(GameName::Table)), LearnRoute::Skill(GameName::Table)];
    shown.extend(learning.into_iter().chain(topics.map(LearnRoute::Practice)).map(Route::Learn));
    let start = Rerun::new(Game::from(DealNumber::MAX).position().unwrap(), DealNumber::MAX);
    let later = start.play(spot).unwrap().play(Spot::new(3).unwrap()).unwrap();
    let origin = Origin { game: GameKey::Ticket(123_456_789), number: 4 };
    let mut sandboxes =
        vec![Sandbox::Rerun { origin, rerun: start, hint: true }, Sandbox::Rerun { origin, rerun: later, hint: false }];
    let attempts = [Attempt::Fresh, Attempt::Answered(spot), Attempt::Shown(spot)];
    for (index, source) in [Source::Game(12, 4), Source::Again, Source::Generated].into_iter().enumerate() {
        let exercise = Exercise { position: start.latest().0, pattern, source };
        sandboxes.push(Sandbox::Exercise(topics[index], exercise, attempts[index]));
    }
    let position = crate::table::Position::from_code("HR_-3.1.1_4.4.4.4.4.4.4.4.4.16").unwrap();
    let exercise = Exercise { position, pattern: Pattern::HighBid, source: Source::Again };
    sandboxes.push(Sandbox::TableExercise(
        Topic::Game(GameName::Table),
        exercise,
        Attempt::Answered("40".parse().unwrap()),
    ));
    shown.extend(sandboxes.iter().copied().map(Route::Sandbox));
    posted.extend(sandboxes.into_iter().map(Route::SandboxMove));
    // A file host serves the static site's own.
    let icon = Route::Asset(assets::ICON);
    assert_eq!(Address::read(Method::Get, &Links { hosting: Hosting::Program }.to(icon)).unwrap().route, icon);
    let routes = shown.iter().map(|&route| (Method::Get, route));
    let routes: Vec<_> = routes.chain(posted.iter().map(|&route| (Method::Post, route))).collect();
    let challenges = [Challenge::Solitaire { points: 47 }, Challenge::Table { balance: -30, rounds: 5 }];
    for hosting in [Hosting::Program, Hosting::Static { home: String::new() }] {
        let links = Links { hosting };
        assert_eq!(Address::read(Method::Get, &links.to(Route::Home)).unwrap().route, Route::Home);
        for challenge in challenges.map(Some).into_iter().chain([None]) {
            for &(method, route) in &routes {
                let read = Address::read(method, &links.carrying(challenge, route)).unwrap();
                assert_eq!(read, Address { route, challenge, is_mangled: false });
            }
        }
    }
}
