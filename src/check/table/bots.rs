//! Judging the bots' bets and moves by their strategy.

use std::collections::HashSet;

use super::COURSE_BOTS;
use super::cases::{SeenCases, TableCase};
use super::log::{GameLog, TurnLog};
use super::round_in_game::RoundInGame;
use super::strategy_fit::{StrategyFits, first_move_against, is_in_bet_range};
use crate::check::chance::{MAX_FALSE_ALARM_CHANCE, Repeats, ways_to_pick};
use crate::check::report::{Rule, RuleFault};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::table::bots::{Habit, HitRule};
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Action, Bot, Seat};
use crate::wording::count;

const BOTS_ARE_AS_TYPED: Requirement = Requirement::new(
    Rule::Bot,
    RuleFault::WHOLE_PROGRAM,
    "The program asks `Choose Bot strategy`, and both bots then have the strategy that is typed.",
);

const BOT_SEATS: [Seat; 2] = [Seat::Bot1, Seat::Bot2];
/// Two games have the same random numbers if this many of their first bets agree.
const OPENING_BETS: usize = 6;
/// With this many decisions, a random bot that hits 6 times in 10 is usually found out.
const DECISIONS_WANTED: u32 = 1000;

/// Judges the bots of one program, over all its games.
#[derive(Default)]
pub(super) struct BotJudge {
    /// The evidence from the games with each of [`COURSE_BOTS`].
    strategies: [StrategyEvidence; COURSE_BOTS.len()],
    pub(super) repeats: Repeats,
}

/// What the games with one strategy have shown.
#[derive(Default)]
struct StrategyEvidence {
    /// The check of each bet and turn. These wait, because the bots may turn out to have another strategy altogether.
    checks: Vec<(Requirement, Option<Violation>)>,
    fits: StrategyFits,
    choices: RandomChoices,
    /// The first bets of every game so far. A repeated game is no new evidence about random choices.
    openings: HashSet<Vec<i64>>,
}

impl BotJudge {
    /// Judges each bet and turn of the bots in the `rounds` of one game. If a transcript does not show their strategy,
    /// it is guessed from their play.
    pub(super) fn judge_game(
        &mut self,
        log: &GameLog,
        rounds: &[RoundInGame<'_>],
        seen_cases: &mut SeenCases,
        tally: &mut Tally,
    ) {
        if rounds.is_empty() {
            return;
        }
        if log.is_live && log.bots.is_none() {
            let message = "The program began the first round without asking for the bots' strategy.".into();
            return tally.record_violation(&BOTS_ARE_AS_TYPED, Violation::without_example(message));
        }
        let mut fits = StrategyFits::default();
        for turn in bot_turns(rounds) {
            fits.add_turn(turn);
        }
        let known = log.bots.or(fits.sure_strategy());
        let bot = known.or(fits.faultless_strategy()).unwrap_or(Bot::Random);
        if known.is_none() {
            tally.add_note(format!("The bots' strategy is not shown, and was taken to be {bot}. Name it with --bots."));
        }
        let course_index = COURSE_BOTS.iter().position(|&course_bot| course_bot == bot);
        let Some((habit, course_index)) = bot.habit().zip(course_index) else {
            return tally.add_limit(Rule::Bot, format!("The course has no {bot} bots."));
        };
        let evidence = &mut self.strategies[course_index];
        evidence.check_turns(bot, habit, rounds, seen_cases);
        let opening: Vec<_> = bot_turns(rounds).take(OPENING_BETS).map(TurnLog::chips_bet).collect();
        let is_repeat = opening.len() == OPENING_BETS && !evidence.openings.insert(opening);
        self.repeats.add_game(is_repeat);
        for turn in bot_turns(rounds).filter(|_| known.is_some() && !is_repeat) {
            evidence.fits.add_turn(turn);
            evidence.choices.add_turn(turn);
        }
        // The case is decided once both ends of the range were bet, or once a missing end is a fault.
        if evidence.choices.end_never_bet(habit).is_none() || evidence.choices.describe_uneven_bets(habit).is_some() {
            seen_cases.add(TableCase::LowestAndHighestBet(bot));
        }
        if bot == Bot::Random && evidence.choices.decisions >= DECISIONS_WANTED {
            seen_cases.add(TableCase::ManyCoinTosses);
        }
    }

    pub(super) fn has_violations(&self) -> bool {
        self.strategies.iter().flat_map(|evidence| &evidence.checks).any(|(_, violation)| violation.is_some())
    }

    /// Records every bet and turn in `tally`, and judges what no single round can show: that the bots have the strategy
    /// that was typed, bet all over their range, and if they are random hit as often as they hold.
    pub(super) fn finish(self, tally: &mut Tally) {
        for (bot, evidence) in COURSE_BOTS.into_iter().zip(self.strategies) {
            let Some(habit) = bot.habit() else { continue };
            if let Some(other) = evidence.other_strategy(bot) {
                let message = format!("`{}` was typed, but the bots bet and played as {other} bots do.", bot.code());
                tally.record_violation(&BOTS_ARE_AS_TYPED, Violation::without_example(message));
                tally.add_unseen(Rule::Bet, format!("the bets of a {bot} bot"));
                continue;
            }
            for (requirement, violation) in evidence.checks {
                tally.record(&requirement, violation);
            }
            let mut record_violation = |rule, sentence: String, message| {
                let requirement = Requirement { rule, sentence: sentence.into(), unit: RuleFault::WHOLE_PROGRAM };
                tally.record_violation(&requirement, Violation::without_example(message));
            };
            let choices = &evidence.choices;
            if let Some(finding) = choices.describe_uneven_bets(habit) {
                let (low, high) = habit.bets.clone().into_inner();
                let sentence = format!("A {bot} bot picks its bet evenly from {low} to {high}, both ends included.");
                record_violation(
                    Rule::Bet,
                    sentence,
                    format!("In {} bets, the {bot} bots {finding}.", choices.bets.len()),
                );
            }
            if habit.hit_rule == HitRule::OnACoinToss && !choices.fits_a_fair_coin() {
                let message = format!("The {bot} bots hit in {} of {} decisions.", choices.hits, choices.decisions);
                record_violation(Rule::Bot, format!("A {bot} bot is as likely to hit as to hold."), message);
            }
        }
    }
}

impl StrategyEvidence {
    /// Checks that each bet and each turn of the bots in `rounds` fits the `habit` of the strategy `bot`. Totals next
    /// to the strategy's limit are added to `seen_cases`.
    fn check_turns(&mut self, bot: Bot, habit: &Habit, rounds: &[RoundInGame<'_>], seen_cases: &mut SeenCases) {
        for round in rounds {
            for seat in BOT_SEATS {
                let turn = round.log.turn(seat.into());
                let bet = turn.chips_bet();
                let wrong_bet = (!is_in_bet_range(habit, bet)).then(|| {
                    let right = format!("bet {} to {}", habit.bets.start(), habit.bets.end());
                    round.mistake(seat.into(), format!("bet {bet}"), right, format!("{seat} bet {bet}."))
                });
                self.checks.push((bet_requirement(bot, habit), wrong_bet));

                let wrong_move = first_move_against(habit, turn).map(|made| {
                    let did = format!("{seat} {} on {}", made.past_verb(), made.total);
                    round.wrong_move(seat.into(), made, format!("{did}, where it should {}.", made.opposite_verb()))
                });
                self.checks.push((move_requirement(bot, habit), wrong_move));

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

    /// The strategy that the bots surely have in place of the `typed` one, if they keep every rule of that strategy.
    fn other_strategy(&self, typed: Bot) -> Option<Bot> {
        let other =
            self.fits.sure_strategy().filter(|&bot| bot != typed && self.fits.faultless_strategy() == Some(bot))?;
        let habit = other.habit()?;
        let has_even_moves = habit.hit_rule != HitRule::OnACoinToss || self.choices.fits_a_fair_coin();
        (has_even_moves && self.choices.describe_uneven_bets(habit).is_none()).then_some(other)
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

    /// Says how the bets are more uneven than chance allows, in words that follow `the bots`.
    fn describe_uneven_bets(&self, habit: &Habit) -> Option<String> {
        let choices = habit.bets.len();
        // The chance that every bet is one of so many given ones.
        let chance_within = |allowed: usize| (allowed as f64 / choices as f64).powf(self.bets.len() as f64);
        let different = self.bets.iter().collect::<HashSet<_>>().len().min(choices);
        let has_too_few = ways_to_pick(different, choices) * chance_within(different) < MAX_FALSE_ALARM_CHANCE;
        let lacks_only_a_few = different + 2 >= choices;
        match self.end_never_bet(habit).filter(|_| chance_within(choices - 1) < MAX_FALSE_ALARM_CHANCE) {
            Some(end) if lacks_only_a_few || !has_too_few => Some(format!("never bet {end}")),
            _ => has_too_few.then(|| format!("had only {}", count(different as u64, "different bet"))),
        }
    }

    /// Whether a fair coin may give hits and holds as uneven as these, by Hoeffding's bound.
    fn fits_a_fair_coin(&self) -> bool {
        let excess_hits = f64::from(self.hits) - f64::from(self.decisions) / 2.0;
        2.0 * (-2.0 * excess_hits.powi(2) / f64::from(self.decisions.max(1))).exp() >= MAX_FALSE_ALARM_CHANCE
    }
}

/// The turns of both bots in all the `rounds`, in the order of play.
fn bot_turns<'a>(rounds: &'a [RoundInGame<'a>]) -> impl Iterator<Item = &'a TurnLog> {
    rounds.iter().flat_map(|round| BOT_SEATS.map(|seat| round.log.turn(seat.into())))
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
