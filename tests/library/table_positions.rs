use blackjack::table::{Bet, Bot, Game, Move, Player, Position, PositionError, Seat};

use crate::support::hand;

/// The position with `seat` to move, in which each seat has the bet and the cards in `turns`. A bet of 0 means no bet.
fn position(seat: Seat, turns: [(u8, &str); 3], unseen: Option<[u16; 10]>) -> Result<Position, PositionError> {
    Position::new(
        seat,
        turns.map(|(bet, cards)| Player::new(Some(Bot::LowRisk), 0, Bet::new(bet), hand(cards))),
        unseen,
    )
}

/// The turn of a seat that has no bet and no cards.
const NOT_STARTED: (u8, &str) = (0, "");

#[test]
fn a_position_that_no_game_reaches_is_refused_with_its_cause() {
    use PositionError::{Early, Incomplete, Overdrawn, TurnOver};
    for (first, second, third, cause) in [
        ((5, "KH 6H"), NOT_STARTED, (5, ""), Early(Seat::Bot2)),
        ((5, "KH 6H"), NOT_STARTED, (0, "2C 3C"), Early(Seat::Bot2)),
        (NOT_STARTED, NOT_STARTED, NOT_STARTED, Incomplete(Seat::Player1)),
        ((5, "KH"), NOT_STARTED, NOT_STARTED, Incomplete(Seat::Player1)),
        ((5, "KH 6H"), (0, "2C 3C"), NOT_STARTED, Incomplete(Seat::Bot1)),
        ((5, "KH 6H"), (5, "AC KC"), NOT_STARTED, TurnOver(Seat::Bot1)),
        ((5, "KH 6H 5H 2H"), NOT_STARTED, NOT_STARTED, Overdrawn(Seat::Player1)),
    ] {
        assert_eq!(position(Seat::Bot1, [first, second, third], None), Err(cause));
    }
}

#[test]
fn the_unseen_cards_are_a_deck_less_the_hands_and_at_most_the_largest_stacked_deck() {
    let unseen = position(Seat::Bot1, [(5, "KH 6H"), (5, "KH 2C"), NOT_STARTED], None).unwrap().unseen();
    assert_eq!(unseen.counts(), [4, 3, 4, 4, 4, 3, 4, 4, 4, 15]);
    assert_eq!(unseen.total(), 49);
    let with_aces = |aces| position(Seat::Player1, [NOT_STARTED; 3], Some([aces, 0, 0, 0, 0, 0, 0, 0, 0, 0])).map(drop);
    assert_eq!([with_aces(10_052), with_aces(10_053)], [Ok(()), Err(PositionError::TooManyUnseen)]);
}

#[test]
fn the_moves_are_every_bet_and_then_hit_or_hold() {
    let moves = |turn| position(Seat::Player1, [turn, NOT_STARTED, NOT_STARTED], None).unwrap().moves();
    assert_eq!(
        moves(NOT_STARTED).iter().map(Move::to_string).collect::<Vec<_>>(),
        (1..=100).map(|bet| bet.to_string()).collect::<Vec<_>>()
    );
    assert_eq!(moves((5, "KH 6H")), [Move::Hit, Move::Hold]);
}

#[test]
fn the_top_winner_is_known_before_any_bet() {
    for (net_wins, top_winner) in [([1, 1, 1], None), ([1, 2, 2], Some(Seat::Bot1)), ([2, -5, 3], Some(Seat::Bot2))] {
        let players = net_wins.map(|net_wins| Player::new(None, net_wins, None, hand("")));
        let position = Position::new(Seat::Player1, players, None).unwrap();
        let game = Game::from_position(&position, 1.into());
        assert_eq!([position.top_winner(), game.target(), game.target_before_bets()], [top_winner; 3]);
    }
}

#[test]
fn a_game_from_a_position_has_the_fewest_rounds_that_give_its_net_wins() {
    let players = [3, -2, 0].map(|net_wins| Player::new(None, net_wins, None, hand("")));
    let game = Game::from_position(&Position::new(Seat::Player1, players, None).unwrap(), 1.into());
    let records = Seat::ALL.map(|seat| (game.standing(seat).won(), game.standing(seat).lost()));
    assert_eq!(records, [(3, 0), (0, 2), (0, 0)]);
}

#[test]
fn a_position_is_unchanged_by_a_round_trip_through_json() {
    let written = position(Seat::Bot1, [(5, "KH 6H"), (7, "2C 3C"), NOT_STARTED], None).unwrap();
    let json = serde_json::to_string(&written).unwrap();
    assert!(json.contains(r#""seat":1"#), "{json}");
    assert!(json.contains(r#""strategy":"low-risk""#), "{json}");
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), written);
}
