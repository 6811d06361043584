//! Checks the sentences that players read against the cards that they describe.

use blackjack::cards::{Card, Deal, DealNumber, Hand};
use blackjack::history::{GameKind, RecordedMove, Session};
use blackjack::learning::advice::tips;
use blackjack::learning::review::{Review, ReviewStep, Reviewer, TaskRunner};
use blackjack::roster;
use blackjack::solitaire::{self, Board, Line, Spot};
use blackjack::table::{self, Actor, Bot, Seat};
use blackjack::wording::{LineState, signed_decimal, why_settled};

use crate::support::{cards, hand, stacked};

#[test]
fn each_rule_of_settlement_has_its_sentence() {
    for (mine, dealers, why) in [
        ("KH QH 5C", "9C 8C", "25 is bust"),
        ("KH QH 5C", "9C 7C 6C", "25 is bust, and loses even to a bust dealer"),
        ("AS KS", "AH KH", "the dealer's blackjack beats even a blackjack"),
        ("7S 7H 7C", "AH KH", "the dealer's blackjack beats 21"),
        ("AS KS", "7S 7H 7C", "a blackjack beats the dealer's longer 21"),
        ("AS KS", "9C 7C 6C", "a blackjack wins unless the dealer has one"),
        ("2S 3S", "9C 7C 6C", "the dealer is bust, so 5 wins"),
        ("KS 9S", "AH 7H", "19 beats the dealer's 18"),
        ("KS 8S", "AH 7H", "a tie on 18 goes to the dealer"),
        ("KS 7S", "AH 7H", "the dealer's 18 beats 17"),
    ] {
        assert_eq!(why_settled(&hand(mine), &hand(dealers)), why);
    }
}

#[test]
fn the_settlement_sentence_never_disagrees_with_the_chips() {
    let mut game = table::Game::new(&Deal::default(), [None; 3]);
    let mut bot = roster::table_strategy(Bot::Random);
    for _ in 0..3000 {
        while let Some(choice) = game.consult(&mut *bot) {
            game.apply(choice).unwrap();
        }
        for seat in Seat::ALL {
            let why = why_settled(&game.hand(seat.into()), &game.hand(Actor::Dealer));
            let says_won = why.contains(" wins") || why.contains("beats the dealer");
            assert_eq!(says_won, game.standing(seat).last_round() > 0, "{why}");
        }
        game.next_round().unwrap();
    }
}

/// Whether `free` more cards from `left` can be added to the `held` cards without going over 21.
fn can_survive(held: &mut Vec<Card>, free: usize, left: &[Card]) -> bool {
    if free == 0 || Hand::new(held).unwrap().is_bust() {
        return !Hand::new(held).unwrap().is_bust();
    }
    for next in 0..left.len() {
        held.push(left[next]);
        let survives = can_survive(held, free - 1, &left[next + 1..]);
        held.pop();
        if survives {
            return true;
        }
    }
    false
}

#[test]
fn a_line_is_doomed_exactly_when_no_cards_left_can_save_it() {
    let mut doomed = 0;
    for deal in 0..200 {
        let mut game = solitaire::Game::from(DealNumber::from(deal));
        while let Some(position) = game.position() {
            let board = position.board();
            let (_card_in_hand, placed) = game.dealt().split_last().unwrap();
            let left: Vec<_> = Card::all().filter(|card| !placed.contains(card)).collect();
            for line in Line::ALL.map(|line| board.line(line)).into_iter().filter(|line| !line.hand().is_bust()) {
                let is_doomed = LineState::of(board, line.line()) == LineState::Doomed;
                assert_eq!(is_doomed, !can_survive(&mut line.hand().cards().to_vec(), line.free(), &left));
                doomed += u32::from(is_doomed);
            }
            let moves: Vec<_> = position.moves().collect();
            game.apply(moves[deal as usize % moves.len()]).unwrap();
        }
    }
    assert!(doomed > 100);
}

#[test]
fn twenty_is_doomed_once_the_aces_are_gone() {
    let state = |discards| {
        let grid = Spot::grid().map(|spot| match spot.number() {
            11 => Some("KH".parse().unwrap()),
            12 => Some("QH".parse().unwrap()),
            _ => None,
        });
        LineState::of(&Board::new(grid, cards(discards)).unwrap(), Line::ALL[2])
    };
    assert_eq!(state("AS AH AD"), LineState::Open);
    assert_eq!(state("AS AH AD AC"), LineState::Doomed);
}

#[test]
fn tips_come_when_the_board_calls_for_them_and_only_once() {
    let mut game = solitaire::Game::new(&stacked("9D 9C KH 3C AS 2D 2C 2H 2S")).unwrap();
    for (start, spots, next) in [
        ("Choose a spot", vec![], 11),
        ("Each row is a hand, with its total on its right. Row 3 takes 3 cards.", vec![11, 12, 13], 7),
        ("The two outer columns", vec![1, 6, 5, 10], 17),
        ("Each column", vec![2, 7, 11, 14], 2),
        ("Column 2 is doomed", vec![2, 7, 11, 14], 16),
        ("A card that fits nowhere can be discarded, and then counts in no hand. You have 3", vec![18, 19, 20], 1),
        ("Row 4 is soft", vec![14, 15, 16], 3),
    ] {
        let tip = tips::for_game(&game).unwrap();
        assert!(tip.text.starts_with(start), "{tip:?}");
        assert_eq!(tip.spots.iter().map(|spot| spot.number()).collect::<Vec<_>>(), spots);
        game.apply(Spot::new(next).unwrap()).unwrap();
    }
    assert_eq!(tips::for_game(&game), None);
}

#[test]
fn a_number_that_rounds_to_zero_has_no_sign() {
    assert_eq!([-0.04, -0.0, 0.04, 0.06, -10.0].map(|n| signed_decimal(n, 1)), ["0.0", "0.0", "0.0", "+0.1", "-10.0"]);
}

#[test]
fn a_reviews_figures_add_up_as_they_are_shown() {
    let mut session = Session::new(GameKind::Solitaire, Deal::default()).unwrap();
    let mut plain_rounding_is_off = false;
    let tenths = |term: f64| format!("{term:.1}").replace('.', "").parse::<i32>().unwrap();
    for spot in Spot::grid().take(8) {
        session.play(RecordedMove::Place(spot)).unwrap();
        let mut step = ReviewStep::Unfinished(Reviewer::new(&session));
        while let ReviewStep::Unfinished(reviewer) = step {
            step = reviewer.step(TaskRunner::ONE_AT_A_TIME);
        }
        let ReviewStep::Done(Review::Solitaire(review)) = step else { panic!() };
        let shown = review.score_breakdown(1);
        assert_eq!(tenths(shown.par) + tenths(shown.luck) - tenths(shown.mistakes), tenths(shown.score));
        assert!((shown.luck - review.luck).abs() < 0.15);
        plain_rounding_is_off |= tenths(shown.luck) != tenths(review.luck);
    }
    assert!(plain_rounding_is_off, "these games do not need the adjustment");
}
