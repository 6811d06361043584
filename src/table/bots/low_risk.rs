//! The bot that bets little and holds early.

use super::{Habit, Hitting, Play, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "low-risk",
    code: "LR",
    description: "holds on 17 or more; bets 10 to 50",
    play: Play::ByHabit(Habit { bets: 10..=50, hitting: Hitting::Below(17) }),
};
