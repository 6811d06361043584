//! The bot that bets much and holds late.

use super::{Habit, HitRule, PlayStyle, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "high-risk",
    code: "HR",
    description: "holds on 19 or more; bets 50 to 100",
    play: PlayStyle::ByHabit(Habit { bets: 50..=100, hit_rule: HitRule::Below(19) }),
};
