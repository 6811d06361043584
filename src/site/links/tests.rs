use super::*;
use crate::cards::DealNumber;
use crate::history::Challenge;
use crate::history::GameKind;
use crate::learning::advice::Pattern;
use crate::learning::practice::{Attempt, Exercise, ExerciseSource, Rerun, Topic};
use crate::learning::rules::Rule;
use crate::site::assets;
use crate::site::hosting::Hosting;
use crate::site::http::Method;
use crate::solitaire::{Game, Spot};
use crate::table::{self, Bot};
use crate::wording::GameName;

const GAME_KEYS: [GameKey; 4] = [
    GameKey::Id(7),
    GameKey::Ticket(123_456_789),
    GameKey::New(GameKind::Solitaire, DealNumber::MAX),
    GameKey::New(GameKind::Table(Bot::LowRisk), DealNumber::MAX),
];

/// One solitaire topic of each kind.
fn sample_topics() -> [Topic; 3] {
    let rule = Rule::of_game(GameName::Solitaire)[4];
    [Topic::Game(GameName::Solitaire), Topic::Pattern(Pattern::NoRoom), Topic::Lesson(rule, 2)]
}

/// Reruns and exercises, with every kind of topic, source and attempt.
fn sample_practice_states() -> Vec<PracticeState> {
    let spot = Spot::new(20).unwrap();
    let position = Game::from(DealNumber::MAX).position().unwrap();
    let start = Rerun::new(position, DealNumber::MAX);
    let later = start.play(spot).unwrap().play(Spot::new(3).unwrap()).unwrap();
    let origin = RerunOrigin { game: GameKey::Ticket(123_456_789), move_number: 4 };
    let mut states = vec![
        PracticeState::Rerun { origin, rerun: start, show_hint: true },
        PracticeState::Rerun { origin, rerun: later, show_hint: false },
    ];

    let topics = sample_topics();
    let attempts = [Attempt::Unanswered, Attempt::Answered(spot), Attempt::Revealed(spot)];
    for (index, source) in
        [ExerciseSource::Game(12, 4), ExerciseSource::Again, ExerciseSource::Generated].into_iter().enumerate()
    {
        let exercise = Exercise { position, pattern: Pattern::NoRoom, source };
        states.push(PracticeState::SolitaireExercise(topics[index], exercise, attempts[index]));
    }

    let position = table::Position::from_code("HR_-3.1.1_4.4.4.4.4.4.4.4.4.16").unwrap();
    let exercise = Exercise { position, pattern: Pattern::HighBid, source: ExerciseSource::Again };
    let attempt = Attempt::Answered("40".parse().unwrap());
    states.push(PracticeState::TableExercise(Topic::Game(GameName::Table), exercise, attempt));
    states
}

/// Every kind of route that takes GET, except the front page and the assets.
fn sample_get_routes() -> Vec<Route> {
    let deal = Some(DealNumber::MAX);
    let bots = Some(Bot::HighRisk);
    let mut routes = vec![
        Route::SavingNotice,
        Route::SolitaireStartPage(None),
        Route::SolitaireStartPage(deal),
        Route::TableStartPage(None, None),
        Route::TableStartPage(None, bots),
        Route::TableStartPage(deal, bots),
        Route::History(HistoryQuery::default()),
        Route::History(HistoryQuery { game: Some(GameName::Table), unfinished_only: true, skip: 25 }),
        Route::Export(ExportScope::AllGames),
        Route::Export(ExportScope::UnsavedGames),
        Route::Learn(LearnRoute::Lessons),
        Route::Learn(LearnRoute::Rule(Rule::of_game(GameName::Table)[0])),
        Route::Learn(LearnRoute::Rule(Rule::of_game(GameName::Table)[1])),
        Route::Learn(LearnRoute::SkillPanel(GameName::Table)),
    ];
    for key in GAME_KEYS {
        use GameRoute::*;
        let pages = [
            Board,
            Hint(3),
            Stale,
            Review(None),
            Review(Some(2)),
            TryAgain(4),
            ExpertScore,
            FirstDifference,
            Share,
            Record,
        ];
        routes.extend(pages.map(|page| Route::Game(key, page)));
    }
    routes.extend(sample_topics().map(|topic| Route::Learn(LearnRoute::NextExercise(topic))));
    routes.extend(sample_practice_states().into_iter().map(Route::Practice));
    routes
}

/// Every kind of route that takes POST.
fn sample_post_routes() -> Vec<Route> {
    let mut routes = vec![Route::StartGame, Route::Import, Route::Delete(DeleteScope::Everything)];
    for key in GAME_KEYS {
        routes.push(Route::Delete(DeleteScope::Game(key)));
        let actions = [GameAction::Move, GameAction::Hint, GameAction::Review, GameAction::SaveChallenge];
        routes.extend(actions.map(|action| Route::GameAction(key, action)));
    }
    routes.extend(sample_practice_states().into_iter().map(Route::PracticeMove));
    routes
}

#[test]
fn every_address_parses_back_to_its_route_under_either_hosting() {
    let challenges = ["", "beat=47", "beat=-30&rounds=5&moves=00ff"].map(|query| Challenge::from_query(query).unwrap());
    for hosting in [Hosting::Program, Hosting::Static { home: String::new() }] {
        let links = Links { hosting };
        assert_eq!(Address::parse(Method::Get, &links.to(Route::Home)).unwrap().route, Route::Home);
        for (method, routes) in [(Method::Get, sample_get_routes()), (Method::Post, sample_post_routes())] {
            for route in routes {
                for challenge in &challenges {
                    let parsed = Address::parse(method, &links.with_challenge(route, challenge.as_ref())).unwrap();
                    assert_eq!(parsed, Address { route, challenge: Ok(challenge.clone()) });
                }
            }
        }
    }
}

/// The static site is not tested, because a file host serves its assets.
#[test]
fn the_address_of_an_asset_parses_back_to_its_route() {
    let icon = Route::Asset(assets::ICON);
    let address = Links { hosting: Hosting::Program }.to(icon);
    assert_eq!(Address::parse(Method::Get, &address).unwrap().route, icon);
}
