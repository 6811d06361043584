//! What the other two seats have done or will do, and so whom the dealer will hunt.
//!
//! Throughout the table coach, the three players come in the order of [`order`]: the seat to move
//! first, whichever it is.

use std::ops::RangeInclusive;

use crate::table::bots::{Random, Threshold};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, Bot, Position, Seat};

/// `mover`, then the others in order of play.
pub(super) fn order(mover: Seat) -> [Seat; 3] {
    let mut seats = Seat::ALL;
    seats[..=mover.index()].rotate_right(1);
    seats
}

/// How a rival's hand comes about.
#[derive(Clone, Copy)]
pub(super) enum Habit {
    /// It has been played.
    Finished(Finish),
    HoldsOn(u8),
    CoinToss,
}

pub(crate) struct Rivals {
    pub(super) habits: [Habit; 2],
    /// The chances of each player being the target, for each bet of the mover from 1.
    targets: Vec<[f32; 3]>,
    /// Whether the mover's bet can change those chances.
    pub(super) bets_matter: bool,
    /// Whether a rival's bet is a guess, and could be anything.
    guessed: bool,
}

impl Rivals {
    pub(crate) fn of(position: &Position) -> Self {
        let seats = order(position.seat());
        let top_winner = position.top_winner();
        let rivals = [seats[1], seats[2]];
        let [first, second] = rivals.map(|seat| model(position, seat, top_winner == Some(seat)));
        let targets = match top_winner {
            Some(target) => vec![seats.map(|seat| f32::from(seat == target)); 100],
            None => outbidding([first.1, second.1], rivals.map(|seat| seat < position.seat())),
        };
        let unknowable =
            |seat| seat > position.seat() && matches!(position.player(seat).strategy(), None | Some(Bot::Expert));
        let bets_matter = top_winner.is_none();
        Self {
            habits: [first.0, second.0],
            targets,
            bets_matter,
            guessed: bets_matter && rivals.into_iter().any(unknowable),
        }
    }

    pub(super) fn target_chances(&self, bet: Bet) -> [f32; 3] {
        self.targets[usize::from(bet.chips()) - 1]
    }

    /// Who can be the target, given the mover's bet if it is made.
    pub(super) fn possible_targets(&self, bet: Option<Bet>) -> [bool; 3] {
        // The mover's chance only rises with the bet, and the others' only falls.
        let ends = [bet.unwrap_or(Bet::MIN), bet.unwrap_or(Bet::MAX)].map(|bet| self.target_chances(bet));
        std::array::from_fn(|player| ends[0][player] + ends[1][player] > 0.0)
    }

    pub(super) fn mover_is_sure_target(&self, bet: Bet) -> bool {
        self.possible_targets(Some(bet)) == [true, false, false] && (!self.guessed || bet == Bet::MAX)
    }

    /// How many rivals have yet to draw.
    pub(super) fn still_to_play(&self) -> usize {
        self.habits.iter().filter(|habit| !matches!(habit, Habit::Finished(_))).count()
    }
}

/// A rival's habit and its range of bets.
fn model(position: &Position, seat: Seat, top_winner: bool) -> (Habit, RangeInclusive<u16>) {
    let player = position.player(seat);
    let threshold = |bot: Threshold| (Habit::HoldsOn(bot.holds_on), bot.bets);
    match (player.bet().map(|bet| u16::from(bet.chips())), player.strategy()) {
        (Some(chips), _) => (Habit::Finished(Finish::of(player.hand())), chips..=chips),
        (None, Some(Bot::Random)) => (Habit::CoinToss, Random::BETS),
        (None, Some(Bot::HighRisk)) => threshold(Threshold::HIGH_RISK),
        (None, Some(Bot::LowRisk) | None) => threshold(Threshold::LOW_RISK),
        // A sketch of the expert: it outbids nobody, and as top winner it plays to lose.
        (None, Some(Bot::Expert)) => (Habit::HoldsOn(if top_winner { TURN_ENDS_AT } else { 16 }), 1..=1),
    }
}

/// The chance of each player being the highest bidder, for each bet of the mover.
fn outbidding(bets: [RangeInclusive<u16>; 2], wins_ties: [bool; 2]) -> Vec<[f32; 3]> {
    let sizes = bets.each_ref().map(|range| range.end() - range.start() + 1);
    let below = |rival: usize, chips: u16| chips.saturating_sub(*bets[rival].start()).min(sizes[rival]);
    // The pairs of bets in which each rival leads the other with exactly this many chips.
    let leading = |chips: u16| {
        [
            u16::from(bets[0].contains(&chips)) * below(1, chips + 1),
            u16::from(bets[1].contains(&chips)) * below(0, chips),
        ]
    };
    let (pairs, mut higher, mut chances) = (sizes[0] * sizes[1], [0, 0], vec![[0.0; 3]; 100]);
    for (chips, chances) in (1..101).zip(&mut chances).rev() {
        let level = leading(chips);
        let [first, second] = [0, 1].map(|rival| higher[rival] + u16::from(wins_ties[rival]) * level[rival]);
        *chances = [pairs - first - second, first, second].map(|cases| f32::from(cases) / f32::from(pairs));
        higher = [higher[0] + level[0], higher[1] + level[1]];
    }
    chances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::dealer;

    #[test]
    fn outbidding_agrees_with_the_dealer() {
        for mover in Seat::ALL {
            let seats = order(mover);
            let chances = outbidding([3..=6, 5..=9], [seats[1] < mover, seats[2] < mover]);
            for mine in 1..=12 {
                let mut cases = [0.0; 3];
                for (first, second) in (3..=6).flat_map(|first| (5..=9).map(move |second| (first, second))) {
                    let mut bets = [Bet::MIN; 3];
                    for (seat, chips) in seats.into_iter().zip([mine, first, second]) {
                        bets[seat.index()] = Bet::clamped(chips);
                    }
                    cases[dealer::strategy_for([0; 3]).target(bets, [0; 3]).index()] += 1.0;
                }
                assert_eq!(chances[mine as usize - 1], seats.map(|seat| cases[seat.index()] / 20.0));
            }
        }
    }
}
