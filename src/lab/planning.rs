//! Making the table coach's plan, by value iteration over the three players' net wins.
//!
//! Every combination of net wins starts with the value 0. A sweep then gives each combination a new value: that of
//! playing one round as the expert would, and going on from the resulting net wins with their old value. After many
//! sweeps the values settle. Each sweep uses a few decks from real games, so the values allow for counting cards.

use rayon::prelude::*;

use crate::cards::{DealNumber, Hand};
use crate::coach::table::expert::QuickOdds;
use crate::coach::table::outcome::{PerOutcome, PerRole};
use crate::coach::table::plan::{self, MAX_NET_WINS, MIN_NET_WINS, NetWins, TABLE_SIZE};
use crate::roster;
use crate::table::{Bot, Game, Player, Position, Seat, Strategy, dealer};

const DECKS_PER_SWEEP: usize = 4;

/// Computes the contents of `assets/table.plan` with this many `sweeps` of value iteration. Each round counts
/// `discount` times as much as the one before, which makes up for not knowing when the game will end.
pub fn make_plan(discount: f32, sweeps: usize) -> Vec<u8> {
    let tables: Vec<_> = Bot::ALL.iter().map(|&bot| (bot, make_table(bot, discount, sweeps))).collect();
    plan::encode_file(&tables)
}

/// Computes, by value iteration, what each combination of net wins is worth beside two of this `bot`. The result is
/// indexed by [`NetWins::table_index`].
fn make_table(bot: Bot, discount: f32, sweeps: usize) -> Vec<f32> {
    let all_net_wins = all_net_wins();
    let mut decks = DeckSampler::new();
    let mut values = vec![0.0; TABLE_SIZE];
    let mut averages = vec![0.0; TABLE_SIZE];
    let warm_up_sweeps = sweeps / 3;
    for sweep in 0..sweeps {
        let mut deck_odds = Vec::new();
        for _ in 0..DECKS_PER_SWEEP {
            deck_odds.push(DeckOdds::new(bot, decks.next_deck()));
        }
        let new_value = |&net_wins: &NetWins| {
            let future_values = PerOutcome::from_fn(|outcome| values[net_wins.after(outcome).table_index()]);
            let sum: f32 = deck_odds.iter().map(|odds| odds.for_net_wins(net_wins).best_bet(future_values).value).sum();
            discount * sum / DECKS_PER_SWEEP as f32
        };
        values = all_net_wins.par_iter().map(new_value).collect();
        // Averaging the later sweeps takes out the luck of their decks.
        if sweep >= warm_up_sweeps {
            for (average, value) in averages.iter_mut().zip(&values) {
                *average += value / (sweeps - warm_up_sweeps) as f32;
            }
        }
    }
    averages
}

/// Every combination of net wins that a table of the plan covers, in the order of [`NetWins::table_index`].
fn all_net_wins() -> Vec<NetWins> {
    let mut all = vec![NetWins::default(); TABLE_SIZE];
    for mover in MIN_NET_WINS..=MAX_NET_WINS {
        let same_parity = (MIN_NET_WINS + (mover & 1)..=MAX_NET_WINS).step_by(2);
        for first_rival in same_parity.clone() {
            for second_rival in same_parity.clone() {
                let net_wins = NetWins(PerRole::from_array([mover, first_rival, second_rival]));
                all[net_wins.table_index()] = net_wins;
            }
        }
    }
    all
}

/// The first seat's odds for a round dealt from one deck. Net wins affect the odds only by deciding who is top winner,
/// so four cases cover all net wins.
struct DeckOdds {
    /// The odds when there is a top winner, indexed by that player's seat.
    by_top_winner: [QuickOdds; 3],
    without_top_winner: QuickOdds,
}

impl DeckOdds {
    /// Calculates the odds beside two of this `bot`. `unseen` is the deck, as a count of each card value.
    fn new(bot: Bot, unseen: [u16; 10]) -> Self {
        let odds = |top_winner: Option<Seat>| {
            let players = Seat::ALL.map(|seat| {
                let net_wins = if Some(seat) == top_winner { dealer::TOP_WINNER_FROM } else { 0 };
                Player::new(Some(bot), net_wins, None, Hand::default())
            });
            QuickOdds::of(&Position::new(Seat::Player1, players, Some(unseen)).expect("nobody has played"))
        };
        Self { by_top_winner: Seat::ALL.map(Some).map(odds), without_top_winner: odds(None) }
    }

    /// The odds for a round that starts with these net wins.
    fn for_net_wins(&self, net_wins: NetWins) -> &QuickOdds {
        match dealer::top_winner(net_wins.0.into_array()) {
            Some(seat) => &self.by_top_winner[seat.index()],
            None => &self.without_top_winner,
        }
    }
}

/// A source of realistic decks: one endless game in which every seat plays `low-risk`.
struct DeckSampler {
    game: Game,
    strategy: Box<dyn Strategy>,
}

impl DeckSampler {
    /// Starts the game on a fixed deal, so that the decks are always the same.
    fn new() -> Self {
        let game = Game::new(&DealNumber::default().into(), [None; 3]);
        Self { game, strategy: roster::table_strategy(Bot::LowRisk) }
    }

    /// Plays one round, and returns the count of each card value that is unseen at the start of the next.
    fn next_deck(&mut self) -> [u16; 10] {
        for seat in Seat::ALL {
            self.game.play_turn(seat, &mut *self.strategy, None);
        }
        self.game.next_round().expect("the round is over");
        self.game.position().expect("a round has begun").unseen().counts()
    }
}
