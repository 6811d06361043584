//! The bot that leaves everything to chance.

use super::{Habit, Hitting, Play, Profile};

pub(super) const PROFILE: Profile = Profile {
    name: "random",
    code: "R",
    description: "hits or holds on a coin toss; bets 1 to 100",
    play: Play::ByHabit(Habit { bets: 1..=100, hitting: Hitting::OnACoinToss }),
};
