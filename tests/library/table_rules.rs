use std::collections::{BTreeSet, HashSet};

use blackjack::cards::{Deal, DealNumber};
use blackjack::roster;
use blackjack::table::{Action, Actor, Bot, Event, Game, Hunt, Move, MoveError, Player, Position, Seat, Waiting};

use crate::support::{cards, hand, stacked};

/// Plays one round with `bot` in every seat.
pub fn play_round(game: &mut Game, bot: Bot) {
    if game.waiting() == Waiting::NextRound {
        game.next_round().unwrap();
    }
    let mut strategy = roster::table_strategy(bot);
    while let Some(choice) = game.consult(&mut *strategy) {
        game.apply(choice).unwrap();
    }
}

/// Makes the moves in `moves`, such as `30 hit hold`, for whichever seats are to move.
fn play(game: &mut Game, moves: &str) {
    for word in moves.split_whitespace() {
        game.apply(word.parse().unwrap()).unwrap();
    }
}

/// Plays a round in which the first seat gets the `player` cards by making `moves`, and returns whether it wins against
/// the `dealer` cards. Bot2 is the target and holds 20, so the dealer draws to 20.
fn first_seat_wins(player: &str, moves: &str, dealer: &str) -> bool {
    let mut game = Game::new(&stacked(&format!("{player} KC 9C KD QD {dealer}")), [None; 3]);
    play(&mut game, &format!("7 {moves} 1 hold 100 hold"));
    assert_eq!((game.hand(Seat::Player1.into()), game.hand(Actor::Dealer)), (hand(player), hand(dealer)));
    let chips = game.standing(Seat::Player1).chips();
    assert_eq!(chips.abs(), 7);
    chips > 0
}

#[test]
fn every_settlement_rule() {
    assert!(!first_seat_wins("KH 6H QH", "hit", "KS 6S QS"), "bust loses to bust");
    assert!(!first_seat_wins("AH KH", "", "AS KS"), "blackjack loses to blackjack");
    assert!(!first_seat_wins("7H 4H KH", "hit", "AS KS"), "21 loses to blackjack");
    assert!(first_seat_wins("AH KH", "", "KS 6S 5S"), "blackjack beats a longer 21");
    assert!(first_seat_wins("2H 3H", "hold", "KS 6S QS"), "any total beats bust");
    assert!(first_seat_wins("7H 4H KH", "hit", "KS QS"), "higher wins");
    assert!(!first_seat_wins("KH QH", "hold", "KS QS"), "equal loses");
    assert!(!first_seat_wins("KH 9H", "hold", "KS QS"), "lower loses");
}

#[test]
fn every_dealer_rule() {
    for (target, moves, dealer) in [
        ("KH 6H QH", "hit", "2S 2C"),
        ("AH KH", "", "KS 6S AS"),
        ("AH KH", "", "AS 6S"),
        ("KH 3H", "hold", "KS 3S"),
        ("KH 3H", "hold", "KS 2S 3S"),
        ("KH 9H", "hold", "AS 7S 5S 6S"),
        ("7H 4H KH", "hit", "KS QS AS"),
        ("7H 4H KH", "hit", "AS KS"),
        ("KH 9H", "hold", "2S 2C 2D 2H 3S 3C 3D 4H"),
    ] {
        let mut game = Game::new(&stacked(&format!("{target} KC QC KD QD {dealer}")), [None; 3]);
        play(&mut game, &format!("100 {moves} 1 hold 1 hold"));
        assert_eq!(game.hand(Actor::Dealer), hand(dealer), "against {target}");
    }
}

#[test]
fn the_dealer_switches_strategy_and_back() {
    let winning_hand = "KH QH";
    let losing_hand = "KH 7H";
    let dealer_hand = "KS 9S";
    let rounds = [
        // Bets, who holds 20 against a dealer's 19, and the dealer's choice.
        ([50, 50, 50], [false, true, true], Hunt::HighestBidder, Seat::Player1),
        ([60, 50, 50], [false, true, true], Hunt::HighestBidder, Seat::Player1),
        ([99, 10, 50], [false, false, true], Hunt::TopWinner, Seat::Bot1),
        ([99, 50, 10], [true, false, false], Hunt::TopWinner, Seat::Bot2),
        ([99, 50, 10], [true, false, false], Hunt::TopWinner, Seat::Bot2),
        ([10, 50, 50], [true, false, true], Hunt::HighestBidder, Seat::Bot1),
    ];
    let hands = |wins: [bool; 3]| wins.map(|won| if won { winning_hand } else { losing_hand }).join(" ");
    let deck = rounds.map(|(_, wins, ..)| format!("{} {dealer_hand}", hands(wins)));
    let mut game = Game::new(&stacked(&deck.join(" ")), [None; 3]);
    for (bets, wins, hunt, target) in rounds {
        play(&mut game, &bets.map(|bet| format!("{bet} hold")).join(" "));
        assert_eq!((game.hunt(), game.target()), (hunt, Some(target)), "round {}", game.round());
        assert_eq!(Seat::ALL.map(|seat| game.standing(seat).last_round() > 0), wins);
        game.next_round().unwrap();
    }
    assert_eq!(Seat::ALL.map(|seat| game.standing(seat).net_wins()), [0, -2, 2]);
    assert_eq!((game.standing(Seat::Bot2).won(), game.standing(Seat::Bot2).lost()), (4, 2));
}

#[test]
fn bots_bet_their_whole_range_and_hold_on_their_total() {
    for (bot, range, holds_on) in
        [(Bot::Random, 1..=100, None), (Bot::LowRisk, 10..=50, Some(17)), (Bot::HighRisk, 50..=100, Some(19))]
    {
        let mut game = Game::new(&DealNumber::from(3).into(), [None; 3]);
        let mut bets = BTreeSet::new();
        let mut hits = 0.0;
        let mut decisions = 0.0;
        for _ in 0..2000 {
            play_round(&mut game, bot);
            bets.insert(game.bet(Seat::Bot1).unwrap().chips());
            for pair in game.events().windows(2) {
                if let [Event::Dealt(_, hand), Event::Decided(Actor::Player(_), _, action)] = *pair {
                    if let Some(limit) = holds_on {
                        assert_eq!(action == Action::Hit, hand.total() < limit);
                    }
                    hits += f64::from(action == Action::Hit);
                    decisions += 1.0;
                }
            }
        }
        assert_eq!(bets, range.collect());
        if holds_on.is_none() {
            assert!((hits / decisions - 0.5f64).abs() < 0.02);
        }
    }
}

#[test]
fn no_card_shows_twice_in_a_round_or_between_shuffles() {
    let mut game = Game::new(&DealNumber::from(5).into(), [None; 3]);
    let mut since_shuffle = HashSet::new();
    let mut shuffles = 0;
    for _ in 0..3000 {
        play_round(&mut game, Bot::HighRisk);
        let round: HashSet<_> = game.on_table().iter().copied().collect();
        assert_eq!(round.len(), game.on_table().len());
        if game.events().contains(&Event::Shuffled) {
            assert_eq!(since_shuffle.union(&round).count(), 52, "the deck is used up before it is shuffled");
            since_shuffle = round;
            shuffles += 1;
        } else {
            assert!(since_shuffle.is_disjoint(&round));
            since_shuffle.extend(round);
        }
    }
    assert!(shuffles > 700);
}

#[test]
fn the_longest_possible_hands_fit() {
    let longest = format!("{} 2C {}", "AS ".repeat(10), "AS ".repeat(9));
    let mut game = Game::new(&Deal::stacked(0.into(), cards(&longest).repeat(4)).unwrap(), [None; 3]);
    play(&mut game, &format!("1 {}", "hit ".repeat(18)).repeat(3));
    assert_eq!(Actor::ALL.map(|actor| game.hand(actor).cards().len()), [20; 4]);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = Game::new(&stacked("KH 6H KC QC KD QD"), [None; 3]);
    assert_eq!(game.apply(Move::Hit), Err(MoveError::BetExpected(Seat::Player1)));
    play(&mut game, "30");
    let before = game.position();
    assert_eq!(game.apply("40".parse().unwrap()), Err(MoveError::ActionExpected(Seat::Player1)));
    assert_eq!(game.next_round(), Err(MoveError::ActionExpected(Seat::Player1)));
    assert_eq!(game.position(), before);
    play(&mut game, "hold 1 hold 1 hold");
    assert_eq!(game.apply(Move::Hold), Err(MoveError::RoundOver));
}

#[test]
fn the_target_is_given_only_once_it_is_certain() {
    let mut game = Game::new(&stacked("KH 6H KC QC KD QD"), [None; 3]);
    play(&mut game, "99 hold");
    assert_eq!(game.target(), None);
    play(&mut game, "100");
    assert_eq!(game.target(), Some(Seat::Bot1));
}

#[test]
fn a_game_from_a_position_plays_like_the_reshuffled_original() {
    let mut game = Game::new(&stacked(""), [Some(Bot::Random); 3]);
    let mut bot = roster::table_strategy(Bot::Random);
    let mut low_risk = roster::table_strategy(Bot::LowRisk);
    for number in 0..3000 {
        let position = game.position().unwrap();
        let mut twins = [Game::from_position(&position, number.into()), game.reshuffled(number.into())];
        while let Some(choice) = twins[0].consult(&mut *low_risk) {
            assert_eq!(twins[0].position(), twins[1].position());
            for twin in &mut twins {
                twin.apply_without_events(choice).unwrap();
            }
        }
        let results = twins.map(|twin| (twin.target(), Seat::ALL.map(|seat| twin.standing(seat).last_round())));
        assert_eq!(results[0], results[1], "{position:?}");

        game.apply_without_events(game.consult(&mut *bot).unwrap()).unwrap();
        if game.waiting() == Waiting::NextRound {
            game.next_round().unwrap();
        }
    }
}

#[test]
fn a_reshuffled_game_does_not_depend_on_the_hidden_order() {
    let after_reshuffling = |stack, number: u32| {
        let mut game = Game::new(&stacked(stack), [None; 3]);
        play(&mut game, "10");
        let mut game = game.reshuffled(number.into());
        play_round(&mut game, Bot::LowRisk);
        game.on_table().to_vec()
    };
    assert_eq!(after_reshuffling("2H 3H KS QS JS", 1), after_reshuffling("2H 3H AS 4D 5D", 1));
    assert_ne!(after_reshuffling("2H 3H KS QS JS", 1), after_reshuffling("2H 3H KS QS JS", 2));
}

#[test]
fn a_game_can_be_played_from_the_most_extreme_position() {
    for unseen in [[0; 10], [1000; 10]] {
        let players = [i64::MAX, i64::MIN, 0].map(|net_wins| Player::new(None, net_wins, None, hand("")));
        let mut game = Game::from_position(&Position::new(Seat::Player1, players, Some(unseen)).unwrap(), 1.into());
        assert_eq!(game.position().unwrap().unseen().counts(), unseen);
        for _ in 0..20 {
            play_round(&mut game, Bot::Random);
        }
        assert_eq!((game.round(), game.target()), (20, Some(Seat::Player1)));
    }
}

#[test]
fn reshuffling_by_the_deals_own_number_does_not_reveal_the_bots_random_numbers() {
    let bet = |game: &Game| game.consult(&mut *roster::table_strategy(Bot::Random));
    let numbers = (0..500).map(DealNumber::from);
    let games = numbers.map(|number| (Game::new(&number.into(), [None; 3]), number));
    let equal_bets = games.filter(|(game, number)| bet(game) == bet(&game.reshuffled(*number))).count();
    assert!(equal_bets < 15);
}

#[test]
fn the_events_of_a_round_come_in_order_with_each_decision_numbered() {
    let mut game = Game::new(&stacked("2H 3H 4H 5H 2S  AS KS  KC 6C QC  KD 2D 5D"), [None; 3]);
    play(&mut game, "30 hit hit hit hold  20  10 hit");
    let describe = |event| match event {
        Event::Bet(seat, bet) => Some(format!("{seat} bets {bet}")),
        Event::Decided(actor, number, action) => Some(format!("{actor} {number} {}", Move::from(action))),
        Event::Targeted(seat, hunt) => Some(format!("{seat} is the {hunt}")),
        Event::TurnEnded(_, hand) => Some(hand.total().to_string()),
        _ => None,
    };
    assert_eq!(
        game.events().into_iter().filter_map(describe).collect::<Vec<_>>().join(", "),
        "Player1 bets 30, Player1 1 hit, Player1 2 hit, Player1 3 hit, Player1 4 hold, 16, Bot1 bets 20, 21, \
         Bot2 bets 10, Bot2 1 hit, 26, Player1 is the highest bidder, Dealer 1 hit, Dealer 2 hold, 17"
    );
    assert_eq!(game.dealer_held_on(), Some(16));
    game.next_round().unwrap();
    assert_eq!(game.dealer_held_on(), None);
}

#[test]
fn a_reshuffled_game_still_has_the_event_of_this_rounds_shuffle() {
    let players = [0; 3].map(|net_wins| Player::new(None, net_wins, None, hand("")));
    let last_card = Position::new(Seat::Player1, players, Some([0, 1, 0, 0, 0, 0, 0, 0, 0, 0])).unwrap();
    let mut game = Game::from_position(&last_card, 1.into());
    play(&mut game, "10");
    assert!(game.events().contains(&Event::Shuffled));
    assert_eq!(game.reshuffled(2.into()).events(), game.events());
}
