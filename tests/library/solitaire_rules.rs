use std::collections::HashMap;

use blackjack::cards::{Card, DealError, Dice};
use blackjack::solitaire::{BEST_SCORE, Board, Game, Line, MoveError, Position, Spot, Strategy};
use proptest::prelude::*;
use proptest::strategy::Strategy as _;

use crate::support::{brute_force_total, cards, repeatable_config, stacked};

fn spot(number: u8) -> Spot {
    Spot::new(number).unwrap()
}

/// Puts the next cards on the spots with these numbers.
fn play(game: &mut Game, spot_numbers: impl IntoIterator<Item = u8>) {
    for number in spot_numbers {
        game.apply(spot(number)).unwrap();
    }
}

/// The points of `line` on a board that has only the cards of `hand`, placed in that line.
fn points_of(line: Line, hand: &str) -> u8 {
    let placed: Vec<_> = line.spots().zip(cards(hand)).collect();
    let grid = Spot::grid().map(|spot| placed.iter().find(|(at, _)| *at == spot).map(|&(_, card)| card));
    Board::new(grid, []).unwrap().line(line).points()
}

#[test]
fn every_row_of_the_scoring_table() {
    let [long_row, _, short_row, _, outer_column, ..] = Line::ALL;
    assert_eq!(points_of(outer_column, "AS KH"), 10);
    assert_eq!(points_of(outer_column, "AS AH"), 1);
    assert_eq!(points_of(long_row, "AS 2H 3H 4H AC"), 7);
    assert_eq!(points_of(long_row, "AS KH"), 0, "an unfinished hand has no points yet");
    for (last, points) in [("7C", 0), ("6C", 7), ("5C", 5), ("4C", 4), ("3C", 3), ("2C", 2), ("AC", 1)] {
        assert_eq!(points_of(short_row, &format!("KH 5H {last}")), points, "{last}");
    }
}

#[test]
fn a_perfect_board_scores_the_most() {
    let board = Board::new(cards("KS 2C 3C 5C AS  AH 2D 4D 4H KH  7C 7D 7H  10C 7S 4S").into_iter().map(Some), []);
    assert_eq!(Line::ALL.map(|line| board.unwrap().line(line).points()), [7, 7, 7, 7, 10, 7, 7, 5, 10]);
    assert_eq!(board.unwrap().score(), BEST_SCORE);
}

proptest! {
    #![proptest_config(repeatable_config(1000))]

    #[test]
    fn boards_score_as_a_brute_force_scorer_says(deck in Just(Card::all().collect::<Vec<_>>()).prop_shuffle()) {
        let hands: [&[usize]; 9] = [
            &[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10], &[11, 12, 13], &[14, 15, 16],
            &[1, 6], &[2, 7, 11, 14], &[3, 8, 12, 15], &[4, 9, 13, 16], &[5, 10],
        ];
        let points = hands.map(|spots| match brute_force_total(&spots.iter().map(|n| deck[n - 1]).collect::<Vec<_>>()) {
            21 if spots.len() == 2 => 10,
            21 => 7,
            total @ 17..=20 => total - 15,
            total => u8::from(total < 21),
        });
        prop_assert_eq!(Board::new(deck[..16].iter().copied().map(Some), []).unwrap().score(), points.iter().sum::<u8>());
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = Game::new(&stacked("KH 3D")).unwrap();
    game.apply(spot(5)).unwrap();
    let before = game.position();
    assert_eq!(game.apply(spot(5)), Err(MoveError::Taken(spot(5), cards("KH")[0])));
    assert_eq!(game.position(), before);
    assert_eq!(game.dealt(), cards("KH 3D"));
}

#[test]
fn the_sixteenth_grid_card_ends_the_game_with_discards_left() {
    let mut game = Game::new(&stacked("")).unwrap();
    game.apply(spot(19)).unwrap();
    play(&mut game, 1..=16);
    assert_eq!(game.position(), None);
    assert_eq!(game.dealt().len(), 17);
    assert_eq!(game.apply(spot(17)), Err(MoveError::GameOver));
}

#[test]
fn a_card_cannot_be_stacked_twice() {
    assert_eq!(Game::new(&stacked("KH 3D kh")).unwrap_err(), DealError::Repeated(cards("KH")[0]));
}

#[test]
fn a_board_is_displayed_with_its_free_spots_numbered() {
    let mut game = Game::new(&stacked("KH 10S 3D")).unwrap();
    play(&mut game, [1, 12, 17]);
    let rows = ["  KH   2   3   4   5", "   6   7   8   9  10", "      11 10S  13", "      14  15  16"];
    assert_eq!(game.board().to_string(), format!("{}\nDiscards:  3D  18  19  20", rows.join("\n")));
}

#[test]
fn a_game_from_a_position_deals_each_unseen_card_as_often_as_any_other() {
    let mut game = Game::new(&stacked("KH 10S 3D 7C")).unwrap();
    play(&mut game, [1, 12, 17]);
    let position = game.position().unwrap();
    let mut next_positions = HashMap::new();
    for number in 0..48_000 {
        let mut resumed = Game::from_position(&position, number.into());
        assert_eq!(resumed.position(), Some(position));
        resumed.apply(spot(2)).unwrap();
        *next_positions.entry(resumed.position().unwrap()).or_insert(0) += 1;
    }
    assert_eq!(next_positions.len(), 48);
    assert!(next_positions.keys().all(|next| !game.dealt().contains(&next.card())));
    assert!(next_positions.values().all(|times| (870..1130).contains(times)), "{next_positions:?}");
}

#[test]
fn each_grid_spot_lies_on_its_row_and_its_column() {
    let names = |number| spot(number).lines().map(|[row, column]| format!("{row}, {column}"));
    for (number, lines) in
        [(1, "row 1, column 1"), (10, "row 2, column 5"), (11, "row 3, column 2"), (16, "row 4, column 4")]
    {
        assert_eq!(names(number).unwrap(), lines);
    }
    assert_eq!(names(17), None);
}

#[test]
fn the_moves_are_the_free_grid_spots_and_one_discard_while_any_is_left() {
    let mut game = Game::new(&stacked("")).unwrap();
    let moves = |game: &Game| game.position().unwrap().moves().map(Spot::number).collect::<Vec<_>>();
    play(&mut game, (1..=14).chain([17, 19]));
    assert_eq!(moves(&game), [15, 16, 18]);
    play(&mut game, [18, 20]);
    assert_eq!(moves(&game), [15, 16]);
}

/// The seed of each move is worked out here from the formula in `cards/random.rs`.
#[test]
fn each_move_gets_the_documented_random_numbers() {
    /// Takes the first free spot, and records the first random number of each move.
    struct RandomNumberRecorder(Vec<u16>);
    impl Strategy for RandomNumberRecorder {
        fn choose(&mut self, position: &Position, dice: &mut Dice) -> Spot {
            self.0.push(dice.between(0..=u16::MAX));
            position.moves().next().unwrap()
        }
    }
    let mut game = Game::new(&stacked("")).unwrap();
    let mut strategy = RandomNumberRecorder(Vec::new());
    assert_eq!(game.play_out(&mut strategy), Ok(game.board().score()));
    // SplitMix64's first output from the seed !0.
    let first_seed = 0xe4d9_7177_1b65_2c20_u64;
    let seed_step = 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(65_537);
    let mut expected = Vec::new();
    for index in 0..16 {
        let mut dice = Dice::from_seed(first_seed.wrapping_add(seed_step.wrapping_mul(index)));
        expected.push(dice.between(0..=u16::MAX));
    }
    assert_eq!(strategy.0, expected);
}
