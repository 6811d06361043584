use blackjack::arena::Simulation;
use blackjack::cards::{Card, DealNumber, Dice};
use blackjack::coach::solitaire::{analyze, par};
use blackjack::solitaire::{Board, Game, Position, Spot};

use crate::arena::{CARD_BLIND_MEAN, assert_near};

/// The position after `moves` random moves, if the game lasts that long.
fn random_position(deal: u32, moves: usize) -> Option<Position> {
    let mut game = Game::from(DealNumber::from(deal));
    let mut dice = Dice::from_seed(deal.into());
    for _ in 0..moves {
        let legal: Vec<_> = game.position()?.moves().collect();
        // Games with an odd deal number choose the last move more often, so that their discards get used up.
        let pick = dice.between(0..=legal.len() as u16 - 1 + deal as u16 % 2 * 6);
        game.apply(legal[usize::from(pick).min(legal.len() - 1)]).unwrap();
    }
    game.position()
}

/// The expected final score of `board` with perfect play, by trying every card and move. The only shortcut is that
/// cards of the same value are tried once.
fn brute_force(board: Board) -> f64 {
    if board.is_full() {
        return board.score().into();
    }
    let draws: Vec<_> = Card::all().filter_map(|card| Position::new(board, card).ok()).collect();
    let best = |position: Position| {
        position.moves().map(|spot| brute_force(position.after(spot).unwrap())).fold(0.0, f64::max)
    };
    let by_value = draws.chunk_by(|a, b| a.card().value() == b.card().value());
    by_value.map(|same| same.len() as f64 * best(same[0])).sum::<f64>() / draws.len() as f64
}

#[test]
fn endgame_values_match_brute_force() {
    let positions: Vec<_> = (0..48).filter_map(|deal| random_position(deal, 16 + deal as usize / 2 % 4)).collect();
    assert!(positions.len() > 30);
    for position in positions {
        let analysis = analyze(&position);
        assert!(analysis.is_exact());
        assert_eq!(analysis.moves().len(), position.moves().count());
        for rated in analysis.moves() {
            let truth = brute_force(position.after(rated.spot()).unwrap());
            assert!((rated.value() - truth).abs() < 1e-8, "{rated:?} should be {truth} in {position:?}");
        }
    }
}

#[test]
fn only_solved_positions_are_called_exact() {
    let exact = |moves| analyze(&random_position(1, moves).unwrap()).is_exact();
    assert_eq!([0, 12, 13, 14].map(exact), [false, false, true, true]);
}

#[test]
fn mirror_images_get_equal_values() {
    let opening = analyze(&random_position(3, 0).unwrap());
    for alike in [&[1, 5, 6, 10][..], &[2, 3, 4, 7, 8, 9], &[11, 12, 13, 14, 15, 16]] {
        let value = |&number: &u8| opening.value_of(Spot::new(number).unwrap());
        assert!(alike.iter().all(|number| value(number) == value(&alike[0])));
    }

    // Both pairs of rows swapped, the outer columns swapped, and the inner ones rotated.
    let image = [10, 8, 9, 7, 6, 5, 3, 4, 2, 1, 15, 16, 14, 12, 13, 11].map(|number| Spot::new(number).unwrap());
    for deal in 0..6 {
        let position = random_position(deal, 2 + 2 * deal as usize).unwrap();
        let discards = Spot::discards().filter_map(|spot| position.board().card(spot));
        let board = Board::new(image.map(|spot| position.board().card(spot)), discards).unwrap();
        let original = analyze(&position);
        let mirrored = analyze(&Position::new(board, position.card()).unwrap());
        assert!(Spot::grid().zip(image).all(|(spot, source)| mirrored.value_of(spot) == original.value_of(source)));
    }
}

#[test]
fn the_fast_players_mean_score_is_close_to_par() {
    let report = Simulation::solitaire().built_in("fast").unwrap().games(10_000).run().unwrap();
    assert!(report.players()[0].result().mean() > 43.6, "{report:?}");
    assert_near(report.players()[0].result(), par(), 0.1);
}

#[test]
fn taking_out_luck_shrinks_a_strong_players_standard_error() {
    let report = Simulation::solitaire().built_in("fast").unwrap().adjust_luck(true).games(400).run().unwrap();
    let plain = report.players()[0].result();
    let adjusted = report.players()[0].adjusted().unwrap();
    assert!(10.0 * adjusted.std_error().unwrap() < plain.std_error().unwrap(), "{adjusted:?}");
    assert_near(plain, adjusted.mean(), 0.0);
}

#[test]
#[ignore = "slow: rates every move of many games"]
fn taking_out_luck_does_not_change_a_poor_players_mean() {
    let report = Simulation::solitaire().built_in("random").unwrap().adjust_luck(true).games(2000).run().unwrap();
    assert_near(report.players()[0].adjusted().unwrap(), CARD_BLIND_MEAN, 0.0);
}

#[test]
fn the_expert_plays_the_top_move() {
    let mut game = Game::from(DealNumber::from(11));
    while let Some(position) = game.position() {
        game.apply(analyze(&position).best().spot()).unwrap();
    }
    let report = Simulation::solitaire().built_in("expert").unwrap().seed(11.into()).games(1).run().unwrap();
    assert_eq!(report.players()[0].result().mean(), f64::from(game.board().score()));
}
