//! What the other two players have done or are in the habit of doing, and so whom the dealer will hunt.

use std::ops::RangeInclusive;

use super::outcome::{PerRole, Role};
use crate::table::bots::{Hitting, Play};
use crate::table::settlement::Finish;
use crate::table::{Bet, Bot, Position, Seat};

/// A person or an outside bot is taken to play as this one does.
pub(super) const STAND_IN: Bot = Bot::LowRisk;

/// How a rival's hand comes about.
#[derive(Clone, Copy, Debug)]
pub(super) enum RivalHand {
    Played(Finish),
    ToPlay(Hitting),
}

struct Rival {
    hand: RivalHand,
    /// Each of these is as likely.
    bets: RangeInclusive<u16>,
    /// Whether the above is known, and not a sketch or a stand-in.
    is_known: bool,
    /// Equal bets go to the earlier seat.
    wins_ties: bool,
}

impl Rival {
    fn at(position: &Position, seat: Seat) -> Self {
        let (player, wins_ties) = (position.player(seat), seat < position.seat());
        if let Some(chips) = player.bet().map(|bet| bet.chips().into()) {
            let hand = RivalHand::Played(Finish::of(player.hand()));
            return Self { hand, bets: chips..=chips, is_known: true, wins_ties };
        }
        let (habit, is_known) = match &player.strategy().unwrap_or(STAND_IN).profile().play {
            Play::ByHabit(habit) => (habit.clone(), player.strategy().is_some()),
            Play::ByThought { sketch, .. } => (sketch(position.top_winner() == Some(seat)), false),
        };
        Self { hand: RivalHand::ToPlay(habit.hitting), bets: habit.bets, is_known, wins_ties }
    }

    /// How many of its possible bets are less than `chips`.
    fn bets_below(&self, chips: u16) -> u16 {
        chips.saturating_sub(*self.bets.start()).min(self.bets.len() as u16)
    }
}

pub(super) struct Rivals {
    /// The first rival's, then the second's.
    pub(super) hands: [RivalHand; 2],
    /// Each player's chance of being the target, for each of the mover's bets from the lowest.
    target_chances: [PerRole<f32>; Bet::COUNT],
    /// Whether those chances rest on a guess at a rival's bets.
    is_guess: bool,
}

impl Rivals {
    pub(super) fn of(position: &Position) -> Self {
        let (seats, top_winner) = (Role::seats(position.seat()), position.top_winner());
        let [first, second] = Role::RIVALS.map(|role| Rival::at(position, seats[role]));
        let target_chances = match top_winner {
            Some(target) => [seats.map(|_, seat| f32::from(seat == target)); Bet::COUNT],
            None => highest_bidder_chances(&first, &second),
        };
        let is_guess = top_winner.is_none() && !(first.is_known && second.is_known);
        Self { hands: [first.hand, second.hand], target_chances, is_guess }
    }

    /// Each player's chance of being the target, if the mover makes this bet.
    pub(super) fn target_chances(&self, bet: Bet) -> PerRole<f32> {
        self.target_chances[bet.index()]
    }

    /// Who can be the target, given the mover's bet if it is made.
    pub(super) fn possible_targets(&self, bet: Option<Bet>) -> PerRole<bool> {
        // The mover's chance only rises with the bet, and the rivals' only falls.
        let [low, high] = [Bet::MIN, Bet::MAX].map(|end| self.target_chances(bet.unwrap_or(end)));
        PerRole::from_fn(|role| low[role] > 0.0 || high[role] > 0.0)
    }

    pub(super) fn is_mover_sure_target(&self, bet: Bet) -> bool {
        self.target_chances(bet)[Role::Mover] == 1.0 && (!self.is_guess || bet == Bet::MAX)
    }

    /// How many rivals have yet to draw.
    pub(super) fn still_to_play(&self) -> usize {
        self.hands.iter().filter(|hand| matches!(hand, RivalHand::ToPlay(_))).count()
    }
}

/// Each player's chance of being the highest bidder, for each of the mover's bets.
/// It counts pairs of the rivals' bets, from the highest down.
fn highest_bidder_chances(first: &Rival, second: &Rival) -> [PerRole<f32>; Bet::COUNT] {
    let pairs = (first.bets.len() * second.bets.len()) as u16;
    let mut chances = [PerRole::default(); Bet::COUNT];
    // The pairs in which each rival leads with more than the mover's bet.
    let (mut first_above, mut second_above) = (0, 0);
    for chips in (1..=Bet::COUNT as u16).rev() {
        // Those in which it leads the other rival with just as much.
        let first_level = u16::from(first.bets.contains(&chips)) * second.bets_below(chips + 1);
        let second_level = u16::from(second.bets.contains(&chips)) * first.bets_below(chips);
        let first_leads = first_above + u16::from(first.wins_ties) * first_level;
        let second_leads = second_above + u16::from(second.wins_ties) * second_level;
        let leads = PerRole::from_array([pairs - first_leads - second_leads, first_leads, second_leads]);
        chances[usize::from(chips) - 1] = leads.map(|_, cases| f32::from(cases) / f32::from(pairs));
        (first_above, second_above) = (first_above + first_level, second_above + second_level);
    }
    chances
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::dealer;

    #[test]
    fn the_highest_bidders_chances_agree_with_the_dealer() {
        for mover in Seat::ALL {
            let seats = Role::seats(mover);
            let hand = RivalHand::Played(Finish::BUST);
            let rival = |role, bets| Rival { hand, bets, is_known: true, wins_ties: seats[role] < mover };
            let chances = highest_bidder_chances(&rival(Role::FirstRival, 3..=6), &rival(Role::SecondRival, 5..=9));
            for mine in 1..=12 {
                let mut cases = [0.0; 3];
                for (first, second) in (3..=6).flat_map(|first| (5..=9).map(move |second| (first, second))) {
                    let mut bets = [Bet::MIN; 3];
                    for (seat, chips) in seats.into_values().zip([mine, first, second]) {
                        bets[seat.index()] = Bet::clamped(chips);
                    }
                    cases[dealer::strategy_for([0; 3]).target(bets, [0; 3]).index()] += 1.0;
                }
                assert_eq!(chances[Bet::clamped(mine).index()], seats.map(|_, seat| cases[seat.index()] / 20.0));
            }
        }
    }
}
