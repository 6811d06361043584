//! Judging the bots' bets and moves by their strategy.

use std::collections::HashSet;

use super::COURSE_BOTS;
use super::cases::{SeenCases, TableCase};
use super::log::{LoggedMove, TurnLog};
use super::round_in_game::RoundInGame;
use crate::check::MAX_FALSE_ALARM_CHANCE;
use crate::check::report::{Rule, RuleFault};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::table::bots::{Habit, HitRule};
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Action, Bot, Seat};

const BOT_SEATS: [Seat; 2] = [Seat::Bot1, Seat::Bot2];
/// Two games are the same game if this many of their first bot turns agree.
const OPENING_TURNS: usize = 4;
/// In guessing the strategy, this is taken as the chance that a bet or a turn goes against the bots' true strategy.
const CHANCE_OF_A_FAULT: f64 = 0.02;

/// Judges the bots of one program, over all its games.
#[derive(Default)]
pub(super) struct BotJudge {
    /// The random choices that were seen for each of [`COURSE_BOTS`].
    choices: [RandomChoices; COURSE_BOTS.len()],
    /// The opening of every game so far. A program that is seeded with the time repeats a game, and a repeat is no new
    /// evidence about its random choices.
    openings: HashSet<Vec<i64>>,
}

impl BotJudge {
    /// Judges each bet and turn of the bots in one game's `rounds`. If their strategy is not `known`, it is guessed
    /// from their play.
    pub(super) fn judge_game(
        &mut self,
        known: Option<Bot>,
        rounds: &[RoundInGame<'_>],
        seen_cases: &mut SeenCases,
        tally: &mut Tally,
    ) {
        if rounds.is_empty() {
            return;
        }
        let StrategyGuess { bot, is_sure } = match known {
            Some(bot) => StrategyGuess { bot, is_sure: true },
            None => guess_strategy(rounds),
        };
        if !is_sure {
            tally.add_note(format!("The bots' strategy is not shown, and was taken to be {bot}. Name it with --bots."));
        }
        let course_index = COURSE_BOTS.iter().position(|&course_bot| course_bot == bot);
        let Some((habit, course_index)) = bot.habit().zip(course_index) else {
            tally.add_note(format!("The course has no {bot} bots, so their bets and moves were not checked."));
            return;
        };
        seen_cases.add_strategy(bot);
        judge_turns(bot, habit, rounds, seen_cases, tally);

        let choices = &mut self.choices[course_index];
        let is_new_game = self.openings.insert(opening_of(rounds));
        if is_new_game && is_sure {
            for turn in bot_turns(rounds) {
                choices.add_turn(turn);
            }
        }
        // The case is decided once both ends of the range were bet, or once a missing end is a fault.
        if choices.end_never_bet(habit).is_none() || choices.has_enough_bets(habit) {
            seen_cases.add(TableCase::LowestAndHighestBet(bot));
        }
    }

    /// Judges what no single round can show: that the bots bet both ends of their range, and that a random bot hits as
    /// often as it holds.
    pub(super) fn judge_randomness(&self, tally: &mut Tally) {
        for (bot, choices) in COURSE_BOTS.into_iter().zip(&self.choices) {
            let Some(habit) = bot.habit() else { continue };
            let mut record_violation = |rule, sentence: String, message| {
                let requirement = Requirement { rule, sentence: sentence.into(), unit: RuleFault::WHOLE_PROGRAM };
                tally.record_violation(&requirement, Violation::without_example(message));
            };
            if let Some(end) = choices.end_never_bet(habit)
                && choices.has_enough_bets(habit)
            {
                let (low, high) = habit.bets.clone().into_inner();
                let sentence =
                    format!("Each bet of a {bot} bot, from {low} to {high} with both ends included, is as likely.");
                let message = format!("In {} bets, the {bot} bots never bet {end}.", choices.bets.len());
                record_violation(Rule::Bet, sentence, message);
            }
            if habit.hit_rule == HitRule::OnACoinToss && choices.chance_with_fair_coin() < MAX_FALSE_ALARM_CHANCE {
                let message = format!("The {bot} bots hit in {} of {} decisions.", choices.hits, choices.decisions);
                record_violation(Rule::Bot, format!("A {bot} bot is as likely to hit as to hold."), message);
            }
        }
    }
}

/// The bets and moves of the bots with one strategy, over all games, for judging whether they are really random.
#[derive(Default)]
struct RandomChoices {
    bets: Vec<i64>,
    hits: u32,
    /// How many times a bot could hit or hold.
    decisions: u32,
}

impl RandomChoices {
    /// Counts the turn's bet, and each of its moves on a total below 21.
    fn add_turn(&mut self, turn: &TurnLog) {
        if let Some(bet) = turn.bet {
            self.bets.push(bet);
        }
        for made in turn.moves().filter(|made| made.total < TURN_ENDS_AT.into()) {
            self.decisions += 1;
            if made.action == Action::Hit {
                self.hits += 1;
            }
        }
    }

    /// The highest bet of the habit's range if no bot has bet it, or else the lowest bet if no bot has bet that.
    fn end_never_bet(&self, habit: &Habit) -> Option<u16> {
        [*habit.bets.end(), *habit.bets.start()].into_iter().find(|&end| !self.bets.contains(&end.into()))
    }

    /// Whether there are so many bets that a correct bot would almost surely have made any given bet of its range.
    fn has_enough_bets(&self, habit: &Habit) -> bool {
        let chance_to_miss_once = 1.0 - 1.0 / habit.bets.len() as f64;
        chance_to_miss_once.powf(self.bets.len() as f64) < MAX_FALSE_ALARM_CHANCE
    }

    /// An upper bound (Hoeffding's) on the chance that a fair coin gives hits and holds as uneven as these.
    fn chance_with_fair_coin(&self) -> f64 {
        let excess_hits = f64::from(self.hits) - f64::from(self.decisions) / 2.0;
        2.0 * (-2.0 * excess_hits.powi(2) / f64::from(self.decisions.max(1))).exp()
    }
}

/// Records in `tally` whether each bet and each turn of the bots in `rounds` fits the `habit` of the strategy `bot`.
/// Totals next to the strategy's limit are added to `seen_cases`.
fn judge_turns(bot: Bot, habit: &Habit, rounds: &[RoundInGame<'_>], seen_cases: &mut SeenCases, tally: &mut Tally) {
    let bet_requirement = bet_requirement(bot, habit);
    let move_requirement = move_requirement(bot, habit);
    for round in rounds {
        for seat in BOT_SEATS {
            let turn = round.log.turn(seat.into());
            let bet = turn.chips_bet();
            let wrong_bet = (!is_in_bet_range(habit, bet)).then(|| round.violation(format!("{seat} bet {bet}.")));
            tally.record(&bet_requirement, wrong_bet);

            let wrong_move = first_move_against(habit, turn).map(|made| {
                let did = made.past_verb();
                round.violation(format!("{seat} {did} on {}, where it should {}.", made.total, made.opposite_verb()))
            });
            tally.record(&move_requirement, wrong_move);

            if let HitRule::Below(limit) = habit.hit_rule {
                let had_total = |total| turn.stages.iter().any(|stage| stage.total == total);
                if had_total(i64::from(limit) - 1) {
                    seen_cases.add(TableCase::HighestHit(bot));
                }
                if had_total(i64::from(limit)) {
                    seen_cases.add(TableCase::LowestHold(bot));
                }
            }
        }
    }
}

/// The turns of both bots in all the `rounds`, in the order of play.
fn bot_turns<'a>(rounds: &'a [RoundInGame<'a>]) -> impl Iterator<Item = &'a TurnLog> {
    rounds.iter().flat_map(|round| BOT_SEATS.map(|seat| round.log.turn(seat.into())))
}

/// The bet and the first total of each of a game's first bot turns. These numbers tell one game from another.
fn opening_of(rounds: &[RoundInGame<'_>]) -> Vec<i64> {
    let bet_and_first_total = |turn: &TurnLog| [turn.chips_bet(), turn.stages.first().map_or(0, |stage| stage.total)];
    bot_turns(rounds).take(OPENING_TURNS).flat_map(bet_and_first_total).collect()
}

/// Whether a bot with this `habit` may bet so many `chips`.
fn is_in_bet_range(habit: &Habit, chips: i64) -> bool {
    u16::try_from(chips).is_ok_and(|chips| habit.bets.contains(&chips))
}

/// The first move of `turn` that a bot with this `habit` would never make.
fn first_move_against(habit: &Habit, turn: &TurnLog) -> Option<LoggedMove> {
    match habit.hit_rule {
        HitRule::Below(limit) => turn.first_wrong_move(limit),
        HitRule::OnACoinToss => {
            turn.moves().find(|made| made.action == Action::Hit && made.total >= TURN_ENDS_AT.into())
        }
    }
}

/// The strategy that a game's bots are taken to have.
struct StrategyGuess {
    bot: Bot,
    /// Whether chance is ruled out as the reason why this strategy fits best.
    is_sure: bool,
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

/// The strategy that best fits the play of bots that may have faults. If no strategy is clearly the best, the guess is
/// one that the play never goes against, so that a wrong guess does not blame the program.
fn guess_strategy(rounds: &[RoundInGame<'_>]) -> StrategyGuess {
    let mut fits: Vec<_> = COURSE_BOTS.into_iter().filter_map(|bot| fit_strategy(bot, rounds)).collect();
    fits.sort_by(|a, b| b.log_chance.total_cmp(&a.log_chance));
    if let [best, second, ..] = &fits[..]
        && second.log_chance - best.log_chance < MAX_FALSE_ALARM_CHANCE.ln()
    {
        return StrategyGuess { bot: best.bot, is_sure: true };
    }
    let bot = fits.iter().find(|fit| fit.is_faultless).map_or(Bot::Random, |fit| fit.bot);
    StrategyGuess { bot, is_sure: false }
}

/// How well the strategy `bot` explains the bots' play in `rounds`, or `None` for a strategy with no fixed habit.
fn fit_strategy(bot: Bot, rounds: &[RoundInGame<'_>]) -> Option<StrategyFit> {
    let habit = bot.habit()?;
    let mut fit = StrategyFit { bot, log_chance: 0.0, is_faultless: true };
    for turn in bot_turns(rounds) {
        let has_wrong_bet = !is_in_bet_range(habit, turn.chips_bet());
        let has_wrong_move = first_move_against(habit, turn).is_some();
        let faults = u8::from(has_wrong_bet) + u8::from(has_wrong_move);
        let tosses = if habit.hit_rule == HitRule::OnACoinToss { turn.hits + usize::from(turn.has_held) } else { 0 };

        let log_chance_of_faults = f64::from(faults) * CHANCE_OF_A_FAULT.ln();
        let log_chance_of_tosses = tosses as f64 * 0.5f64.ln();
        let log_chance_of_bet = -(habit.bets.len() as f64).ln();
        fit.log_chance += log_chance_of_faults + log_chance_of_tosses + log_chance_of_bet;
        fit.is_faultless &= faults == 0;
    }
    Some(fit)
}

/// The requirement that a bot with this strategy bets within its range.
fn bet_requirement(bot: Bot, habit: &Habit) -> Requirement {
    let sentence = format!("A {bot} bot bets {} to {} chips.", habit.bets.start(), habit.bets.end());
    Requirement { rule: Rule::Bet, sentence: sentence.into(), unit: "bet" }
}

/// The requirement that says when a bot with this strategy hits and holds.
fn move_requirement(bot: Bot, habit: &Habit) -> Requirement {
    let sentence = match habit.hit_rule {
        HitRule::Below(limit) => format!("A {bot} bot hits below {limit}, and holds on {limit} or more, soft or hard."),
        HitRule::OnACoinToss => format!("A {bot} bot stops on 21 or more."),
    };
    Requirement { rule: Rule::Bot, sentence: sentence.into(), unit: "turn" }
}
