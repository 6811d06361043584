//! The bot that leaves everything to chance.

use super::{Habit, HitRule, PlayStyle, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "random",
    code: "R",
    description: "hits or holds on a coin toss; bets 1 to 100",
    play: PlayStyle::ByHabit(Habit { bets: 1..=100, hit_rule: HitRule::OnACoinToss }),
};
