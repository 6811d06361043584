use blackjack::arena::Simulation;
use blackjack::cards::{Card, Deal, DealNumber, Hand};
use blackjack::coach::table::{Analysis, analyze};
use blackjack::roster;
use blackjack::table::{Bet, Bot, Game, Move, Player, Position, Seat};
use proptest::prelude::*;

use crate::support::{hand, repeatable_config, stacked};

/// Analyses a position with the first seat to move, beside two of `bots`. Without a `bet_and_hand`, the move is a bet.
fn analyze_first_seat(
    bots: Bot,
    net_wins: [i64; 3],
    bet_and_hand: Option<(u8, &str)>,
    unseen: Option<[u16; 10]>,
) -> Analysis {
    let me = match bet_and_hand {
        Some((chips, cards)) => Player::new(None, net_wins[0], Bet::new(chips), hand(cards)),
        None => Player::new(None, net_wins[0], None, hand("")),
    };
    let bot = |net_wins| Player::new(Some(bots), net_wins, None, Hand::default());
    analyze(&Position::new(Seat::Player1, [me, bot(net_wins[1]), bot(net_wins[2])], unseen).unwrap())
}

/// The chance of winning the round that `analysis` gives to `choice`, which must be hit or hold.
fn win_chance(analysis: &Analysis, choice: Move) -> f64 {
    analysis.rating_of(choice).unwrap().win().unwrap()
}

#[test]
fn exact_chances_match_a_sum_done_by_hand() {
    // Holding 20 against 10 sixes and 20 tens, the dealer stops safely only on 10 10.
    let analysis =
        analyze_first_seat(Bot::LowRisk, [2, 0, 0], Some((10, "KH QH")), Some([0, 0, 0, 0, 0, 10, 0, 0, 0, 20]));
    assert!(analysis.is_exact());
    assert!((win_chance(&analysis, Move::Hold) - (1.0 - 20.0 * 19.0 / (30.0 * 29.0))).abs() < 1e-12);
    assert_eq!(win_chance(&analysis, Move::Hit), 0.0);
}

#[test]
fn the_dealers_target_wins_at_best_38_percent_from_a_full_deck() {
    let analysis = analyze_first_seat(Bot::LowRisk, [2, 0, 0], None, None);
    assert!((analysis.best_chance() - 0.3794).abs() < 0.004, "{}", analysis.best_chance());
}

#[test]
fn chances_are_exact_only_for_a_sure_target_and_a_deck_that_lasts() {
    let exact = |bots, bet, unseen| analyze_first_seat(bots, [0; 3], Some((bet, "KH 6C")), unseen).is_exact();
    assert!(exact(Bot::LowRisk, 50, None));
    assert!(!exact(Bot::LowRisk, 49, None));
    assert!(exact(Bot::Expert, 100, None));
    assert!(!exact(Bot::Expert, 99, None));
    assert!(exact(Bot::Random, 100, Some([4, 4, 4, 4, 4, 3, 4, 3, 0, 0])));
    assert!(!exact(Bot::Random, 100, Some([1; 10])));
    assert!(!exact(Bot::Random, 100, Some([30, 0, 0, 0, 0, 0, 0, 0, 0, 0])));
}

#[test]
fn the_coach_steers_the_dealer() {
    let bet = |net_wins| analyze_first_seat(Bot::HighRisk, net_wins, None, None).best().choice().to_string();
    assert_eq!([bet([2, 0, 0]), bet([0, 4, 0])], ["1", "100"]);
    assert!((45..=60).contains(&bet([-4, -4, -4]).parse().unwrap()));

    let losing_on_purpose = analyze_first_seat(Bot::HighRisk, [2, 0, 0], Some((1, "KH QH")), None);
    assert_eq!(losing_on_purpose.best().choice(), Move::Hit);
    assert!(win_chance(&losing_on_purpose, Move::Hit) < win_chance(&losing_on_purpose, Move::Hold));
}

#[test]
fn a_bet_beside_experts_allows_for_the_cards_left() {
    let only_tens = analyze_first_seat(Bot::Expert, [0; 3], None, Some([0, 0, 0, 0, 0, 0, 0, 0, 0, 16]));
    assert!(only_tens.best_chance() < 0.05, "every hand ties on 20: {}", only_tens.best_chance());
    let cost_of_maximum = only_tens.best().value() - only_tens.rating_of(Move::Bet(Bet::MAX)).unwrap().value();
    assert!(cost_of_maximum > 80.0, "{cost_of_maximum}");
}

#[test]
fn any_net_wins_get_sensible_advice() {
    for (net_wins, best) in [
        ([i64::MAX, 0, i64::MIN], Bet::MIN),
        ([i64::MIN, i64::MAX, i64::MAX], Bet::MAX),
        ([1_000_000, 1_000_001, 7], Bet::MAX),
        ([500, 500, 499], Bet::MIN),
    ] {
        assert_eq!(
            analyze_first_seat(Bot::HighRisk, net_wins, None, None).best().choice(),
            Move::Bet(best),
            "{net_wins:?}"
        );
    }
}

#[test]
fn an_expert_bot_uses_the_bets_and_hands_on_the_table() {
    let bet_after = |deck: &str, moves: &str| {
        let mut game = Game::new(&stacked(deck), [None, Some(Bot::Expert), Some(Bot::Expert)]);
        for word in moves.split(' ') {
            game.apply(word.parse().unwrap()).unwrap();
        }
        game.consult(&mut *roster::table_strategy(Bot::Expert)).unwrap().to_string()
    };
    assert_eq!(
        bet_after("KH 6C QD", "70 hit"),
        "70",
        "the dealer will hold at once, so the expert bets all it can without becoming the target"
    );
    assert_eq!(bet_after("KH 7C", "100 hold"), "1", "the dealer will draw to 17, which favours the dealer");
}

#[test]
fn the_likely_target_allows_for_an_experts_answer() {
    let mut game = Game::new(&stacked("7D 9H"), [None, Some(Bot::Expert), Some(Bot::Expert)]);
    game.apply("40".parse().unwrap()).unwrap();
    let analysis = analyze(&game.position().unwrap());
    assert_eq!(analysis.best().choice(), Move::Hold);
    game.apply(Move::Hold).unwrap();
    while let Some(choice) = game.consult(&mut *roster::table_strategy(Bot::Expert)) {
        game.apply(choice).unwrap();
    }
    assert!(analysis.target_chances()[game.target().unwrap().index()] > 0.2, "{:?}", analysis.target_chances());
}

#[test]
#[ignore = "slow: plays 120,000 rounds"]
fn the_expert_beats_the_house() {
    for (bots, floor) in [(Bot::Random, 1.5), (Bot::LowRisk, 3.0), (Bot::HighRisk, 9.5)] {
        let report = Simulation::table(bots, 100).built_in("expert").unwrap().games(400).run().unwrap();
        assert!(report.players()[0].result().mean() > floor, "{bots}: {:?}", report.players()[0].result());
    }
}

#[test]
#[ignore = "slow: plays 400,000 rounds beside experts"]
fn beside_experts_the_expert_is_at_least_level_with_the_lessons() {
    let simulation = Simulation::table(Bot::Expert, 100).built_in("expert").unwrap().built_in("by-heart").unwrap();
    let report = simulation.games(2000).run().unwrap();
    let [expert, by_heart] = [0, 1].map(|player| report.players()[player].result().mean());
    assert!(expert >= by_heart, "{expert} against {by_heart}");
}

#[test]
fn only_the_first_seat_is_told_the_rounds_left_and_only_until_they_run_out() {
    let mut game =
        Game::new(&DealNumber::from(1).into(), [None, Some(Bot::LowRisk), Some(Bot::LowRisk)]).with_length(2);
    let mut told = Vec::new();
    for _ in 0..3 {
        while let Some(position) = game.position() {
            let written = serde_json::to_string(&position).unwrap();
            assert_eq!(serde_json::from_str::<Position>(&written).unwrap(), position);
            told.push((position.seat().to_string(), position.rounds_left().map(u64::from)));
            game.apply(game.consult(&mut *roster::table_strategy(Bot::LowRisk)).unwrap()).unwrap();
        }
        game.next_round().unwrap();
    }
    told.retain(|(_, rounds)| rounds.is_some());
    told.dedup();
    assert_eq!(told, [("Player1".into(), Some(2)), ("Player1".into(), Some(1))]);
}

proptest! {
    #![proptest_config(repeatable_config(24))]

    #[test]
    #[ignore = "slow: analyses 24 positions beside experts"]
    fn experts_and_the_coach_cope_with_stacked_decks(
        pattern in prop::collection::vec(prop::sample::select(Card::all().collect::<Vec<_>>()), 1..6),
        repeats in 1..40usize,
        moves in 0..60usize,
    ) {
        let deal = Deal::stacked(DealNumber::default(), pattern.repeat(repeats)).unwrap();
        let mut game = Game::new(&deal, [Some(Bot::Expert); 3]);
        let mut expert = roster::table_strategy(Bot::Expert);
        for _ in 0..moves {
            game.apply(game.consult(&mut *expert).unwrap()).unwrap();
            game.next_round().ok();
        }
        let position = game.position().unwrap();
        prop_assert_eq!(serde_json::from_str::<Position>(&serde_json::to_string(&position).unwrap()).unwrap(), position);
        for rated in analyze(&position).moves() {
            prop_assert!(rated.value().abs() < 300.0);
            prop_assert!(rated.win().is_none_or(|win| (0.0..=1.0).contains(&win)));
        }
    }
}
