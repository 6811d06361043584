//! The bot that the coach plays. Its moves come from `coach::table`, which the rules do not import.

use super::{Habit, HitRule, PlayStyle, Profile};
use crate::table::settlement::TURN_ENDS_AT;

pub(super) const PROFILE: Profile = Profile {
    name: "expert",
    code: "E",
    description: "counts cards and steers the dealer",
    play: PlayStyle::ByCoach { nearest_habit },
};

/// The habit that is closest to the expert's play. It always bets 1. It holds on 16, but as top winner it keeps
/// hitting, so as to lose.
fn nearest_habit(is_top_winner: bool) -> Habit {
    let holds_on = if is_top_winner { TURN_ENDS_AT } else { 16 };
    Habit { bets: 1..=1, hit_rule: HitRule::Below(holds_on) }
}
