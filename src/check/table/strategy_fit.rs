//! Telling which strategy bots have from their play.

use super::COURSE_BOTS;
use super::log::{LoggedMove, TurnLog};
use crate::check::chance::MAX_FALSE_ALARM_CHANCE;
use crate::table::bots::{Habit, HitRule};
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Action, Bot};

/// The chance that a bet or a turn goes against the bots' true strategy, because of a fault.
const CHANCE_OF_A_FAULT: f64 = 0.02;

/// Whether a bot with this `habit` may bet so many `chips`.
pub(super) fn is_in_bet_range(habit: &Habit, chips: i64) -> bool {
    u16::try_from(chips).is_ok_and(|chips| habit.bets.contains(&chips))
}

/// The first move of `turn` that a bot with this `habit` would never make.
pub(super) fn first_move_against(habit: &Habit, turn: &TurnLog) -> Option<LoggedMove> {
    match habit.hit_rule {
        HitRule::Below(limit) => turn.first_wrong_move(limit),
        HitRule::OnACoinToss => {
            turn.moves().find(|made| made.action == Action::Hit && made.total >= TURN_ENDS_AT.into())
        }
    }
}

/// How well one strategy explains the bots' play.
#[derive(Clone, Copy)]
struct StrategyFit {
    bot: Bot,
    /// The natural logarithm of the chance that bots with this strategy play just so.
    log_chance: f64,
    /// Whether no bet and no move goes against the strategy.
    is_faultless: bool,
}

/// How well each of the course's strategies explains some turns.
pub(super) struct StrategyFits([StrategyFit; COURSE_BOTS.len()]);

impl Default for StrategyFits {
    fn default() -> Self {
        Self(COURSE_BOTS.map(|bot| StrategyFit { bot, log_chance: 0.0, is_faultless: true }))
    }
}

impl StrategyFits {
    pub(super) fn add_turn(&mut self, turn: &TurnLog) {
        for fit in &mut self.0 {
            let Some(habit) = fit.bot.habit() else { continue };
            let has_wrong_bet = !is_in_bet_range(habit, turn.chips_bet());
            let has_wrong_move = first_move_against(habit, turn).is_some();
            let faults = u8::from(has_wrong_bet) + u8::from(has_wrong_move);
            let tosses =
                if habit.hit_rule == HitRule::OnACoinToss { turn.hits + usize::from(turn.has_held) } else { 0 };

            let log_chance_of_faults = f64::from(faults) * CHANCE_OF_A_FAULT.ln();
            let log_chance_of_tosses = tosses as f64 * 0.5f64.ln();
            let log_chance_of_bet = -(habit.bets.len() as f64).ln();
            fit.log_chance += log_chance_of_faults + log_chance_of_tosses + log_chance_of_bet;
            fit.is_faultless &= faults == 0;
        }
    }

    /// The strategies from the one that fits best down.
    fn best_first(&self) -> [StrategyFit; COURSE_BOTS.len()] {
        let mut fits = self.0;
        fits.sort_by(|a, b| b.log_chance.total_cmp(&a.log_chance));
        fits
    }

    /// The strategy that fits best, if chance is ruled out as the reason.
    pub(super) fn sure_strategy(&self) -> Option<Bot> {
        let [best, second, _] = self.best_first();
        (second.log_chance - best.log_chance < MAX_FALSE_ALARM_CHANCE.ln()).then_some(best.bot)
    }

    /// The likeliest strategy that the play never goes against, so that a wrong guess does not blame the program.
    pub(super) fn faultless_strategy(&self) -> Option<Bot> {
        self.best_first().iter().find(|fit| fit.is_faultless).map(|fit| fit.bot)
    }
}
