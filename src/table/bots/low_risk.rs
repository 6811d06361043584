//! The bot that bets little and holds early.

use super::{Habit, HitRule, PlayStyle, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "low-risk",
    code: "LR",
    description: "holds on 17 or more; bets 10 to 50",
    play: PlayStyle::ByHabit(Habit { bets: 10..=50, hit_rule: HitRule::Below(17) }),
};
