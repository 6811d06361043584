use blackjack::cards::{Deal, DealNumber};
use blackjack::coach::solitaire::analyze;
use blackjack::history::lookup;
use blackjack::history::scores::Scores;
use blackjack::history::storage::Totals;
use blackjack::history::{Engine, Error, GameKey, GameKind, HelpKind, ranking};
use blackjack::learning::advice;
use blackjack::table::Bot;

use super::host::*;

const TABLE: GameKind = GameKind::Table(Bot::HighRisk);

#[test]
fn only_rounds_before_the_first_help_count() {
    let mut store = Host::new().store();
    let game = begin(&mut store, TABLE, 9);
    let unaided = play_on(&mut store, game, 3);
    let game = play(&mut store, &unaided, "next");
    let game = store.mark_helped(game.key, game.summary.moves, HelpKind::Once).unwrap();
    let game = play_on(&mut store, game, 5);
    let game = store.mark_helped(game.key, game.summary.moves, HelpKind::EveryMove).unwrap();
    let before = unaided.summary.outcome;
    let scores = Scores::read(&mut store).unwrap();
    assert_eq!(scores.table[0].totals, Totals { games: 1, score: before.score, rounds: 3, won: before.won });
    assert_eq!((ranking::ranked_rounds(&game.summary), ranking::is_ranked(&game.summary)), (3, false));
    assert!(ranking::is_ranked(&unaided.summary));
}

#[test]
fn nothing_is_help_once_the_game_is_over() {
    let mut store = Host::new().store();
    let game = finish_solitaire(&mut store, 1);
    assert!(ranking::is_ranked(&store.mark_helped(game.key, 16, HelpKind::EveryMove).unwrap().summary));
}

#[test]
fn a_move_in_one_program_does_not_clear_a_mark_made_in_another() {
    let host = Host::new();
    let mut browser = host.store();
    let mut terminal = host.store();
    let game = play_one_move(&mut browser, GameKind::Solitaire, 1);
    terminal.mark_helped(game.key, 1, HelpKind::EveryMove).unwrap();
    play(&mut browser, &game, "5");
    assert!(advice::comment_if_coached(&browser.game(game.key).unwrap()).unwrap().starts_with("Coach: spot 5 "));

    // Not even when the other program has not been able to see the mark.
    let game = play_one_move(&mut browser, GameKind::Solitaire, 2);
    terminal.mark_helped(game.key, 1, HelpKind::EveryMove).unwrap();
    host.fail(Failing::Everything);
    play(&mut browser, &game, "5");
    host.fail(Failing::Nothing);
    browser.retry();
    let stored: Vec<_> = host.stored().iter().map(|(game, _)| (game.is_coached(), game.moves)).collect();
    assert_eq!(stored, [(true, 2); 2]);
}

#[test]
fn a_deal_has_one_first_try_in_each_game_whatever_the_clock_says() {
    let host = Host::new();
    let mut store = host.store();
    let mut is_repeat = |kind| play_one_move(&mut store, kind, 7).summary.marks.repeat;
    assert_eq!([GameKind::Solitaire, TABLE].map(&mut is_repeat), [false; 2]);
    host.clock.set("2020-01-01T00:00Z");
    assert_eq!([GameKind::Solitaire, GameKind::Table(Bot::Random)].map(&mut is_repeat), [true; 2]);
    assert_eq!(host.stored().iter().map(|game| game.0.marks.repeat).collect::<Vec<_>>(), [true, true, false, false]);
}

#[test]
fn the_game_under_way_is_the_first_try_or_else_the_latest() {
    let mut store = Host::new().store();
    let deal = Deal::from(DealNumber::from(7));
    let [first, _, third] = [(); 3].map(|()| play_one_move(&mut store, GameKind::Solitaire, 7));
    assert_eq!(lookup::unfinished_on_deal(&mut store, GameKind::Solitaire, &deal).unwrap().key, first.key);
    assert_eq!(lookup::game_to_resume(&mut store, None).unwrap().key, third.key);
    play_on(&mut store, first, 0);
    assert_eq!(lookup::unfinished_on_deal(&mut store, GameKind::Solitaire, &deal).unwrap().key, third.key);
    assert!(lookup::unfinished_on_deal(&mut store, TABLE, &deal).is_none());
    assert!(matches!(lookup::game_to_resume(&mut store, Some(1)), Err(Error::Over(GameKey::Id(1)))));
    assert_eq!(lookup::game_to_resume(&mut store, None).unwrap().key, third.key);

    let table = play_one_move(&mut store, TABLE, 7);
    assert_eq!(lookup::unfinished_on_deal(&mut store, TABLE, &deal).unwrap().key, table.key);
    assert!(lookup::unfinished_on_deal(&mut store, GameKind::Table(Bot::Random), &deal).is_none());
}

#[test]
fn scores_add_up_the_ranked_games() {
    let mut store = Host::new().store();
    let scores = [1, 2, 3].map(|deal| finish_solitaire(&mut store, deal).summary.outcome.score);
    finish_solitaire(&mut store, 1);
    let mut won = begin(&mut store, GameKind::Solitaire, 6);
    while let Engine::Solitaire(game) = &won.engine
        && let Some(position) = game.position()
    {
        won = play(&mut store, &won, &analyze(&position).best().spot().to_string());
    }
    let scores = [&scores[..], &[won.summary.outcome.score]].concat();
    let figures = Scores::read(&mut store).unwrap();
    assert_eq!((figures.games, figures.wins, &figures.recent), (4, 1, &scores));
    assert_eq!((figures.average, figures.best[0].key), (scores.iter().sum::<i64>() as f64 / 4.0, won.key));
}
