//! Who has won the rounds of a game so far. The dealer's target and the final summary depend on that.

use super::protocol::WinsAndLosses;
use crate::table::dealer::top_winner;

/// The three seats' wins and losses in the rounds so far.
#[derive(Default)]
pub(super) struct WinHistory {
    pub(super) records: [WinsAndLosses; 3],
    /// Each seat's net wins before the last round.
    pub(super) earlier_net_wins: [i64; 3],
    /// Whether any seat has had enough net wins, after some round, for the dealer to hunt it.
    pub(super) has_had_top_winner: bool,
}

impl WinHistory {
    /// Adds a round, given whether each seat won it.
    pub(super) fn add_round(&mut self, seat_won: [bool; 3]) {
        self.earlier_net_wins = self.net_wins();
        for (record, won) in self.records.iter_mut().zip(seat_won) {
            if won {
                record.won += 1;
            } else {
                record.lost += 1;
            }
        }
        self.has_had_top_winner |= top_winner(self.net_wins()).is_some();
    }

    /// Each seat's rounds won, minus its rounds lost.
    pub(super) fn net_wins(&self) -> [i64; 3] {
        self.records.map(|record| record.won - record.lost)
    }
}

/// A game's wins in two versions. After a wrong result, a program may go on by what it printed or by what is right, and
/// neither is a second fault.
#[derive(Default)]
pub(super) struct WinHistories {
    pub(super) as_printed: WinHistory,
    pub(super) by_the_rules: WinHistory,
}
