//! Measuring the numbers of `assets/table.data`: the styles of play, and the replies of expert bots.
//!
//! The numbers depend on one another. Expert bots plan with the styles beside habits, their replies follow from those
//! plans, and the styles beside experts follow from the replies. Each step uses the file that is compiled in, so after
//! a change to a habit the tool must be run three times.

use rayon::prelude::*;

use crate::cards::{DealNumber, Hand, parse_cards};
use crate::coach::assets::DataFile;
use crate::coach::table::expert::QuickOdds;
use crate::coach::table::measurements::{
    CHANCE_SCALE, CHIP_SCALE, MEASURED_BETS, Opponents, REPLY_NUMBERS, STYLE_COUNT, Situation, Style,
};
use crate::coach::table::outcome::{Odds, PerOutcome, Role, RoundOutcome};
use crate::roster::{self, TablePlayer};
use crate::table::settlement::Finish;
use crate::table::{Bet, Bot, Game, Player, Position, Seat};

/// A style is the best play for a player who counts each own win as costing one of these numbers of chips later.
const PRICES_OF_A_WIN: [f32; 4] = [0.0, 10.0, 30.0, 70.0];
/// That player also counts each bot's win as earning one of these numbers of chips later.
const REWARDS_FOR_A_BOTS_WIN: [f32; 4] = [0.0, 6.0, 16.0, 40.0];
/// The sampled games have this many rounds.
const ROUNDS_PER_GAME: usize = 100;

/// Computes the contents of `assets/table.data`. Each number is an average over this many sampled `rounds`, or fewer in
/// a rare situation.
pub fn make_table_data(rounds: u32) -> Vec<u8> {
    let beside_experts = sample_round_starts(Bot::Expert, rounds);
    // The habits' odds depend only on the deck. Their decks come from games of simple bots, so that the expert bots'
    // plans do not depend on how the expert bots play.
    let beside_simple_bots = sample_round_starts(Bot::LowRisk, rounds);
    let mut numbers = Vec::new();
    for starts in &beside_experts[..Situation::WITHOUT_TOP_WINNER] {
        for chips in MEASURED_BETS {
            let measure = |&finish: &Finish| measure_replies(starts, Bet::clamped(chips.into()), finish);
            let by_finish: Vec<Odds> = Finish::ALL.par_iter().map(measure).collect();
            let chances = by_finish.iter().flat_map(Odds::values).flat_map(PerOutcome::values);
            numbers.extend(chances.map(|chance| chance * CHANCE_SCALE));
        }
    }
    assert_eq!(numbers.len(), REPLY_NUMBERS);
    for opponents in Opponents::all() {
        let all_starts = if opponents == Opponents::ReplyingExperts { &beside_experts } else { &beside_simple_bots };
        for style in all_starts.iter().flat_map(|starts| measure_styles(opponents, starts)) {
            numbers.push(style.chips * CHIP_SCALE);
            numbers.extend(style.chances.values().map(|chance| chance * CHANCE_SCALE));
        }
    }
    DataFile::TABLE_DATA.with_header(numbers.into_iter().flat_map(|number| (number.round() as i16).to_le_bytes()))
}

/// Plays `count` games of `by-heart` beside two of `bots`. Returns, for each situation in order, at most `count` of the
/// positions at which a round started in that situation.
fn sample_round_starts(bots: Bot, count: u32) -> Vec<Vec<Position>> {
    let starts_of_game = |deal: u32| {
        let mut player = TablePlayer::ByHeart.strategy();
        let mut game = Game::new(&DealNumber::from(deal).into(), [None, Some(bots), Some(bots)]);
        (0..ROUNDS_PER_GAME).map(move |_| {
            let start = game.position().expect("a round has begun");
            game.play_turn(Seat::Player1, &mut *player, None);
            roster::play_bots(&mut game, bots);
            game.next_round().expect("the round is over");
            start
        })
    };
    let all_starts: Vec<_> = (0..count).into_par_iter().flat_map_iter(starts_of_game).collect();
    let starts_in = |situation| {
        let starts: Vec<_> = all_starts.iter().filter(|start| Situation::of(start.net_wins()) == situation).collect();
        assert!(!starts.is_empty(), "no round started in {situation:?}: sample more rounds");
        starts.iter().step_by(starts.len().div_ceil(count as usize)).map(|&&start| start).collect()
    };
    Situation::all().map(starts_in).collect()
}

/// Plays each round of `starts` to its end, after a turn of the first seat with this `bet` and `finish`. Returns the
/// share of the rounds that had each target and outcome.
fn measure_replies(starts: &[Position], bet: Bet, finish: Finish) -> Odds {
    let mut odds = Odds::default();
    let Some(hand) = hand_with_finish(finish) else { return odds };
    for (shuffle, start) in (0..).zip(starts) {
        let mut players = Seat::ALL.map(|seat| *start.player(seat));
        players[0] = Player::new(None, players[0].net_wins(), Some(bet), hand);
        let position = Position::unchecked(Seat::Bot1, players, start.unseen());
        let mut game = Game::from_position(&position, DealNumber::from(shuffle));
        roster::play_bots(&mut game, Bot::Expert);

        let [mover_wins, first_rival_wins, second_rival_wins] =
            Seat::ALL.map(|seat| game.standing(seat).last_round() > 0);
        let outcome = RoundOutcome { mover_wins, first_rival_wins, second_rival_wins };
        for (role, seat) in Role::seats(Seat::Player1) {
            if game.target() == Some(seat) {
                odds[role][outcome] += 1.0;
            }
        }
    }
    odds.map(|_, counts| counts.map(|_, count| count / starts.len() as f32))
}

/// A hand that ends on `finish`, or `None` if no hand of two or more cards does.
fn hand_with_finish(finish: Finish) -> Option<Hand> {
    let cards = match finish {
        Finish::BUST => "9S 6H 8D".into(),
        Finish::BLACKJACK => "AS KH".into(),
        Finish(21) => "7S 7H 7D".into(),
        Finish(total @ 4..) => format!("{}S {}H", total / 2, total.div_ceil(2)),
        Finish(_) => return None,
    };
    Hand::new(&parse_cards(&cards).ok()?)
}

/// The average results of each style, over the rounds that have these `starts`.
fn measure_styles(opponents: Opponents, starts: &[Position]) -> Vec<Style> {
    let (bots, odds_of): (_, fn(&Position) -> QuickOdds) = match opponents {
        Opponents::Habit(bots) => (bots, QuickOdds::by_forecast),
        Opponents::ReplyingExperts => (Bot::Expert, QuickOdds::of),
    };
    let odds_beside_bots = |start: &Position| {
        let players =
            Seat::ALL.map(|seat| Player::new(Some(bots), start.player(seat).net_wins(), None, Hand::default()));
        odds_of(&Position::unchecked(Seat::Player1, players, start.unseen()))
    };
    let all_odds: Vec<_> = starts.iter().map(odds_beside_bots).collect();

    let average_style = |index: usize| {
        let price = PRICES_OF_A_WIN[index / REWARDS_FOR_A_BOTS_WIN.len()];
        let reward = REWARDS_FOR_A_BOTS_WIN[index % REWARDS_FOR_A_BOTS_WIN.len()];
        let future_values = PerOutcome::from_fn(|outcome| {
            let bots_wins = f32::from(outcome.first_rival_wins) + f32::from(outcome.second_rival_wins);
            reward * bots_wins - price * f32::from(outcome.mover_wins)
        });
        let mut average = Style::default();
        for style in all_odds.iter().map(|odds| odds.best_style(future_values)) {
            average.chips += style.chips / starts.len() as f32;
            for (outcome, chance) in &mut average.chances {
                *chance += style.chances[outcome] / starts.len() as f32;
            }
        }
        average
    };
    (0..STYLE_COUNT).into_par_iter().map(average_style).collect()
}
