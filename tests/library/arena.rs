use std::sync::atomic::{AtomicBool, Ordering};

use blackjack::arena::{Error, Estimate, Simulation};
use blackjack::cards::{DealNumber, Dice};
use blackjack::solitaire::{self, Position, Spot};
use blackjack::table::{self, Action, Bet, Bot, Game, Seat, View};

use crate::table_rules::play_round;

/// The expected points of nine random hands of these sizes, summed over every possible hand.
pub const CARD_BLIND_MEAN: f64 = 11.2433;

/// Asserts that the mean of `estimate` is within four standard errors, plus `slack`, of `expected`.
#[track_caller]
pub fn assert_near(estimate: Estimate, expected: f64, slack: f64) {
    assert!((estimate.mean() - expected).abs() < 4.0 * estimate.std_error().unwrap() + slack, "{estimate:?}");
}

#[test]
fn random_solitaire_averages_the_known_score() {
    let report = Simulation::solitaire().built_in("random").unwrap().games(20_000).run().unwrap();
    assert_near(report.players()[0].result(), CARD_BLIND_MEAN, 0.0);
}

#[test]
fn table_bots_earn_the_known_chips_a_round() {
    for (bots, low, high) in [(Bot::LowRisk, -3.68, -22.01), (Bot::HighRisk, -0.76, -18.94)] {
        let simulation = Simulation::table(bots, 100).built_in("low-risk").unwrap().built_in("high-risk").unwrap();
        let report = simulation.games(5000).run().unwrap();
        assert_near(report.players()[0].result(), low, 0.02);
        assert_near(report.players()[1].result(), high, 0.02);
        assert_near(report.difference(1, 0).unwrap(), high - low, 0.04);
        assert_near(report.difference(0, 1).unwrap(), low - high, 0.04);
    }
}

#[test]
fn a_simulated_game_is_the_game_played_move_by_move() {
    for bot in [Bot::Random, Bot::LowRisk, Bot::HighRisk] {
        let simulation = Simulation::table(bot, 60).built_in(bot.name()).unwrap().seed(40.into()).games(30);
        let report = simulation.run_with(&AtomicBool::new(false), |deal, scores| {
            let mut game = Game::new(&deal.into(), [Some(bot); 3]);
            for _ in 0..60 {
                play_round(&mut game, bot);
            }
            let standing = game.standing(Seat::Player1);
            assert_eq!(scores[0].total(), standing.chips());
            assert_eq!(scores[0].wins(), standing.won());
            Ok(())
        });
        assert_eq!(report.unwrap().games(), 30);
    }
}

#[test]
fn a_strategy_gets_the_same_results_without_the_holds_on_shortcut() {
    /// A wrapper that hides the `holds_on` of a strategy, so that the strategy is asked for every move.
    struct AskedEachMove(Box<dyn table::Strategy>);
    impl table::Strategy for AskedEachMove {
        fn bet(&mut self, view: View<'_>, dice: &mut Dice) -> Bet {
            self.0.bet(view, dice)
        }
        fn action(&mut self, view: View<'_>, dice: &mut Dice) -> Action {
            self.0.action(view, dice)
        }
    }
    let asked = || Box::new(AskedEachMove(blackjack::roster::table_strategy(Bot::HighRisk))) as _;
    let simulation = Simulation::table(Bot::LowRisk, 60).player("asked", asked).built_in("high-risk").unwrap();
    let report = simulation.games(30).run().unwrap();
    assert_eq!(report.players()[0].result(), report.players()[1].result());
}

#[test]
fn the_number_of_threads_does_not_change_the_report() {
    let run = |threads| {
        let simulation = Simulation::solitaire().built_in("random").unwrap().built_in("greedy").unwrap();
        simulation.games(301).threads(threads).run().unwrap()
    };
    assert_eq!(run(1), run(7));
}

#[test]
fn a_stopped_run_has_the_same_report_as_a_run_of_fewer_games() {
    let simulation = || Simulation::table(Bot::Random, 10).built_in("random").unwrap().threads(3);
    let stop = AtomicBool::new(false);
    let stopped = simulation().games(1 << 40).run_with(&stop, |_, _| {
        stop.store(true, Ordering::Relaxed);
        Ok(())
    });
    let stopped = stopped.unwrap();
    assert_eq!(stopped, simulation().games(stopped.games()).run().unwrap());
}

#[test]
fn an_illegal_move_names_the_first_deal_with_one() {
    struct AlwaysSpotOne;
    impl solitaire::Strategy for AlwaysSpotOne {
        fn choose(&mut self, _: &Position, _: &mut Dice) -> Spot {
            Spot::new(1).unwrap()
        }
    }
    let error =
        Simulation::solitaire().player("stubborn", || Box::new(AlwaysSpotOne)).seed(9.into()).run().unwrap_err();
    assert!(matches!(error, Error::IllegalMove(deal, _) if deal == DealNumber::from(9)), "{error}");
}
