//! What the coach knows or assumes about the other two players, and so whom the dealer will target.
//!
//! A rival who has already played has a known bet and hand. For one who has not, the coach uses the bot's habit: a
//! range of bets and a rule for hitting. The dealer targets the top winner if there is one, and otherwise the highest
//! bidder.

use std::ops::RangeInclusive;

use super::outcome::{PerRole, Role};
use crate::table::bots::{Habit, HitRule};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, Bot, Position, Seat};

/// The coach assumes that a person or an outside bot plays like this bot.
pub(super) const ASSUMED_BOT: Bot = Bot::LowRisk;

/// What is known about a rival's hand in this round.
#[derive(Clone, Copy, Debug)]
pub(super) enum RivalHand {
    /// The rival's turn is over, and the hand ended like this.
    Played(Finish),
    /// The rival has still to play, and is expected to hit by this rule.
    ToPlay(HitRule),
}

/// One of the other two players, as the coach models it.
struct Rival {
    hand: RivalHand,
    /// The bets that the rival may make, all equally likely. Once the rival has bet, the range holds only that bet.
    bets: RangeInclusive<u16>,
    /// Whether `hand` and `bets` are facts or the bot's real habit. Otherwise they are an approximation.
    is_known: bool,
    /// Whether the dealer targets this rival, and not the mover, when their bets are equal. The earlier seat is chosen.
    wins_ties: bool,
}

impl Rival {
    /// Models the player in `seat`: by its bet and hand if it has played, and otherwise by its real or assumed habit.
    fn in_seat(position: &Position, seat: Seat) -> Self {
        let player = position.player(seat);
        let wins_ties = seat < position.seat();
        if let Some(bet) = player.bet() {
            let chips = u16::from(bet.chips());
            let hand = RivalHand::Played(Finish::of(player.hand()));
            return Self { hand, bets: chips..=chips, is_known: true, wins_ties };
        }
        let (habit, is_known) = match player.strategy().unwrap_or(ASSUMED_BOT).habit() {
            Some(habit) => (habit.clone(), player.strategy().is_some()),
            None => (habit_nearest_to_expert(position.top_winner() == Some(seat)), false),
        };
        Self { hand: RivalHand::ToPlay(habit.hit_rule), bets: habit.bets, is_known, wins_ties }
    }

    /// How many of this rival's possible bets are less than `chips`.
    fn count_bets_below(&self, chips: u16) -> u16 {
        chips.saturating_sub(*self.bets.start()).min(self.bets.len() as u16)
    }
}

/// The hands of the mover's two rivals, and each player's chance of being the dealer's target.
pub(super) struct Rivals {
    /// The first rival's hand, and then the second rival's.
    pub(super) hands: [RivalHand; 2],
    /// Each player's chance of being the target, indexed by the mover's bet ([`Bet::index`]).
    target_chances: [PerRole<f32>; Bet::COUNT],
    /// Whether `target_chances` depends on a guess at how a rival bets.
    target_is_guessed: bool,
}

impl Rivals {
    /// Models the two rivals at `position`, and works out whom the dealer would target after each bet of the mover's.
    pub(super) fn of(position: &Position) -> Self {
        let seats = Role::seats(position.seat());
        let top_winner = position.top_winner();
        let [first, second] = Role::RIVALS.map(|role| Rival::in_seat(position, seats[role]));
        let target_chances = match top_winner {
            Some(target) => [seats.map(|_, seat| f32::from(seat == target)); Bet::COUNT],
            None => highest_bidder_chances(&first, &second),
        };
        let target_is_guessed = top_winner.is_none() && !(first.is_known && second.is_known);
        Self { hands: [first.hand, second.hand], target_chances, target_is_guessed }
    }

    /// Each player's chance of being the dealer's target if the mover makes this bet.
    pub(super) fn target_chances(&self, bet: Bet) -> PerRole<f32> {
        self.target_chances[bet.index()]
    }

    /// Which players can be the dealer's target after the mover's `bet`, or after any bet if `bet` is `None`.
    pub(super) fn possible_targets(&self, bet: Option<Bet>) -> PerRole<bool> {
        // A higher bet only raises the mover's chance and only lowers the rivals', so checking both extremes is enough.
        let at_lowest_bet = self.target_chances(bet.unwrap_or(Bet::MIN));
        let at_highest_bet = self.target_chances(bet.unwrap_or(Bet::MAX));
        PerRole::from_fn(|role| at_lowest_bet[role] > 0.0 || at_highest_bet[role] > 0.0)
    }

    /// Whether the dealer is certain to target the mover after this bet. If a rival's bets are only guessed, just the
    /// maximum bet can be certain, because nobody can outbid it.
    pub(super) fn is_mover_sure_target(&self, bet: Bet) -> bool {
        self.target_chances(bet)[Role::Mover] == 1.0 && (!self.target_is_guessed || bet == Bet::MAX)
    }

    /// How many rivals have not yet played their hands.
    pub(super) fn count_still_to_play(&self) -> usize {
        self.hands.iter().filter(|hand| matches!(hand, RivalHand::ToPlay(_))).count()
    }
}

/// Each player's chance of being the highest bidder, indexed by the mover's bet ([`Bet::index`]).
///
/// Every pair of the rivals' bets is equally likely, so the chances are found by counting pairs, from the highest bet
/// down.
fn highest_bidder_chances(first: &Rival, second: &Rival) -> [PerRole<f32>; Bet::COUNT] {
    let all_pairs = (first.bets.len() * second.bets.len()) as u16;
    let mut chances = [PerRole::default(); Bet::COUNT];
    // These count the pairs in which a rival leads the other rival, and bets more than `chips`.
    let mut first_above = 0;
    let mut second_above = 0;
    for chips in (1..=Bet::COUNT as u16).rev() {
        // These count the pairs in which a rival leads the other rival, and bets exactly `chips`.
        let first_equal = u16::from(first.bets.contains(&chips)) * second.count_bets_below(chips + 1);
        let second_equal = u16::from(second.bets.contains(&chips)) * first.count_bets_below(chips);

        let first_leads = first_above + u16::from(first.wins_ties) * first_equal;
        let second_leads = second_above + u16::from(second.wins_ties) * second_equal;
        let leads = PerRole::from_array([all_pairs - first_leads - second_leads, first_leads, second_leads]);
        chances[usize::from(chips) - 1] = leads.map(|_, pairs| f32::from(pairs) / f32::from(all_pairs));
        first_above += first_equal;
        second_above += second_equal;
    }
    chances
}

/// The habit that is closest to the expert's play, for when asking the expert would take too long. It always bets 1.
/// It holds on 16, but as top winner it keeps hitting, so as to lose.
fn habit_nearest_to_expert(is_top_winner: bool) -> Habit {
    let holds_on = if is_top_winner { TURN_ENDS_AT } else { 16 };
    Habit { bets: 1..=1, hit_rule: HitRule::Below(holds_on) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::dealer;

    #[test]
    fn every_habit_has_legal_bets() {
        let of_simple_bots = Bot::ALL.iter().filter_map(|bot| bot.habit().cloned());
        for habit in of_simple_bots.chain([false, true].map(habit_nearest_to_expert)) {
            let (low, high) = habit.bets.into_inner();
            assert!(1 <= low && low <= high && usize::from(high) <= Bet::COUNT, "nobody can bet {low} to {high}");
        }
    }

    #[test]
    fn the_highest_bidders_chances_agree_with_the_dealer() {
        for mover in Seat::ALL {
            let seats = Role::seats(mover);
            let hand = RivalHand::Played(Finish::BUST);
            let rival = |role, bets| Rival { hand, bets, is_known: true, wins_ties: seats[role] < mover };
            let chances = highest_bidder_chances(&rival(Role::FirstRival, 3..=6), &rival(Role::SecondRival, 5..=9));
            for mover_bet in 1..=12 {
                let mut cases = [0.0; 3];
                for (first, second) in (3..=6).flat_map(|first| (5..=9).map(move |second| (first, second))) {
                    let mut bets = [Bet::MIN; 3];
                    for (seat, chips) in seats.into_values().zip([mover_bet, first, second]) {
                        bets[seat.index()] = Bet::clamped(chips);
                    }
                    cases[dealer::strategy_for([0; 3]).target(bets, [0; 3]).index()] += 1.0;
                }
                assert_eq!(chances[Bet::clamped(mover_bet).index()], seats.map(|_, seat| cases[seat.index()] / 20.0));
            }
        }
    }
}
