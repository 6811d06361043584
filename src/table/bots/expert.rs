//! The bot that the coach plays. Its moves come from `coach::table`, of which the rules know nothing.

use super::{Habit, Hitting, Play, Profile};
use crate::table::settlement::TURN_ENDS_AT;

pub(super) const PROFILE: Profile = Profile {
    name: "expert",
    code: "E",
    description: "counts cards and steers the dealer",
    play: Play::ByThought { make: None, sketch },
};

/// It outbids nobody, and as top winner it plays to lose.
fn sketch(is_top_winner: bool) -> Habit {
    Habit { bets: 1..=1, hitting: Hitting::Below(if is_top_winner { TURN_ENDS_AT } else { 16 }) }
}
