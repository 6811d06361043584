//! Judging the bots' bets and moves by their habits.

use std::collections::HashSet;

use super::BOTS;
use super::cases::{Case, Cases};
use super::judge::Scene;
use super::log::Turn;
use crate::check::ledger::{Breach, Demand, Ledger};
use crate::check::{BY_CHANCE, Fault, Rule};
use crate::coach::order::sort_highest_first;
use crate::table::bots::{Habit, Hitting};
use crate::table::settlement::TURN_ENDS_AT;
use crate::table::{Bot, Seat};

const SEATS: [Seat; 2] = [Seat::Bot1, Seat::Bot2];

/// What is left to chance, for one strategy over all games.
#[derive(Default)]
struct Tally {
    bets: Vec<i64>,
    hits: u32,
    decisions: u32,
}

#[derive(Default)]
pub(super) struct Bots {
    tallies: [Tally; BOTS.len()],
    /// The bets of each game's first rounds. A program that is seeded with the time repeats them, which is no new evidence.
    openings: HashSet<Vec<i64>>,
}

impl Bots {
    pub(super) fn judge(&mut self, bots: Option<Bot>, scenes: &[Scene<'_>], cases: &mut Cases, ledger: &mut Ledger) {
        if scenes.is_empty() {
            return;
        }
        let (bots, is_sure) = bots.map_or_else(|| likeliest(scenes), |bots| (bots, true));
        if !is_sure {
            ledger.note(format!("The bots' strategy is not shown, and was taken to be {bots}. Name it with --bots."));
        }
        let Some((habit, index)) = bots.habit().zip(BOTS.iter().position(|&each| each == bots)) else {
            return ledger.note(format!("The course has no {bots} bots, so their bets and moves were not checked."));
        };
        cases.note_bots(bots);
        let evidence =
            |(_, _, turn): (_, _, &Turn)| [turn.bet.unwrap_or(0), turn.stages.first().map_or(0, |stage| stage.total)];
        let is_fresh = self.openings.insert(turns(scenes).take(4).flat_map(evidence).collect());
        let (bet_demand, move_demand) = (bet_demand(bots, habit), move_demand(bots, habit));
        for (scene, seat, turn) in turns(scenes) {
            let bet = turn.bet.unwrap_or(0);
            ledger.judge(&bet_demand, (!may_bet(habit, bet)).then(|| scene.breach(format!("{seat} bet {bet}."))));
            let departure = departure(habit, turn).map(|(total, hit)| {
                let [did, right] = if hit { ["hit", "hold"] } else { ["held", "hit"] };
                scene.breach(format!("{seat} {did} on {total}, where it should {right}."))
            });
            ledger.judge(&move_demand, departure);
            if let Hitting::Below(limit) = habit.hitting {
                cases.note_if(turn.stages.iter().any(|stage| stage.total + 1 == i64::from(limit)), Case::LastHit(bots));
                cases.note_if(turn.stages.iter().any(|stage| stage.total == i64::from(limit)), Case::FirstHold(bots));
            }
            if is_fresh && is_sure {
                self.tallies[index].add(turn);
            }
        }
        cases.note_if(
            self.tallies[index].missing_end(habit).is_none_or(|(_, is_sure)| is_sure),
            Case::LowestAndHighestBet(bots),
        );
    }

    /// Judges what no single round can show.
    pub(super) fn judge_chances(&self, ledger: &mut Ledger) {
        for (bot, tally) in BOTS.into_iter().zip(&self.tallies) {
            let Some(habit) = bot.habit() else { continue };
            let mut report = |rule, sentence: String, message| {
                let demand = Demand { rule, sentence: sentence.into(), unit: Fault::OF_THE_PROGRAM };
                ledger.judge(&demand, Some(Breach { message, example: Vec::new(), size: 0 }));
            };
            if let Some((end, true)) = tally.missing_end(habit) {
                let (low, high) = habit.bets.clone().into_inner();
                let sentence =
                    format!("Each bet of a {bot} bot, from {low} to {high} with both ends included, is as likely.");
                report(Rule::Bet, sentence, format!("In {} bets, the {bot} bots never bet {end}.", tally.bets.len()));
            }
            if habit.hitting == Hitting::OnACoinToss && tally.chance_of_such_tosses() < BY_CHANCE {
                let message = format!("The {bot} bots hit in {} of {} decisions.", tally.hits, tally.decisions);
                report(Rule::Bot, format!("A {bot} bot is as likely to hit as to hold."), message);
            }
        }
    }
}

impl Tally {
    fn add(&mut self, turn: &Turn) {
        self.bets.extend(turn.bet);
        for (_, hit) in turn.moves().filter(|(stage, _)| stage.total < TURN_ENDS_AT.into()) {
            (self.hits, self.decisions) = (self.hits + u32::from(hit), self.decisions + 1);
        }
    }

    /// An end of the range that was never bet, and whether that is beyond chance.
    fn missing_end(&self, habit: &Habit) -> Option<(u16, bool)> {
        let end = [*habit.bets.end(), *habit.bets.start()].into_iter().find(|&end| !self.bets.contains(&end.into()))?;
        Some((end, (1.0 - 1.0 / habit.bets.len() as f64).powf(self.bets.len() as f64) < BY_CHANCE))
    }

    /// At most the chance that a fair coin is this far from even, by Hoeffding's bound.
    fn chance_of_such_tosses(&self) -> f64 {
        let excess = f64::from(self.hits) - f64::from(self.decisions) / 2.0;
        2.0 * (-2.0 * excess.powi(2) / f64::from(self.decisions.max(1))).exp()
    }
}

fn turns<'a>(scenes: &'a [Scene<'a>]) -> impl Iterator<Item = (&'a Scene<'a>, Seat, &'a Turn)> {
    scenes.iter().flat_map(|scene| SEATS.map(|seat| (scene, seat, scene.round.turn(seat.into()))))
}

fn may_bet(habit: &Habit, chips: i64) -> bool {
    u16::try_from(chips).is_ok_and(|chips| habit.bets.contains(&chips))
}

/// The total on which the turn first went against the habit, and whether by a hit.
fn departure(habit: &Habit, turn: &Turn) -> Option<(i64, bool)> {
    let found = match habit.hitting {
        Hitting::Below(limit) => turn.first_departure(limit),
        Hitting::OnACoinToss => turn.moves().find(|&(stage, hit)| hit && stage.total >= TURN_ENDS_AT.into()),
    };
    found.map(|(stage, hit)| (stage.total, hit))
}

/// The strategy that best fits the play of bots that may have faults, and whether it is beyond chance.
/// If it is not, the strategy is one that the play does not go against, where there is one.
fn likeliest(scenes: &[Scene<'_>]) -> (Bot, bool) {
    const CHANCE_OF_A_FAULT: f64 = 0.02;
    let fit = |bot: Bot| {
        let habit = bot.habit()?;
        let (mut log_chance, mut is_faultless) = (0.0, true);
        for (_, _, turn) in turns(scenes) {
            let faults = [!may_bet(habit, turn.bet.unwrap_or(0)), departure(habit, turn).is_some()];
            let tosses = if habit.hitting == Hitting::OnACoinToss { turn.hits + usize::from(turn.has_held) } else { 0 };
            let fault_count = faults.into_iter().filter(|&is_a_fault| is_a_fault).count();
            log_chance += fault_count as f64 * CHANCE_OF_A_FAULT.ln() + tosses as f64 * 0.5f64.ln()
                - (habit.bets.len() as f64).ln();
            is_faultless &= fault_count == 0;
        }
        Some((bot, log_chance, is_faultless))
    };
    let mut fits: Vec<_> = BOTS.into_iter().filter_map(fit).collect();
    sort_highest_first(&mut fits, |&(_, log_chance, _)| log_chance);
    match fits[..] {
        [(best, first, _), (_, second, _), ..] if second - first < BY_CHANCE.ln() => (best, true),
        _ => (fits.iter().find(|&&(.., is_faultless)| is_faultless).map_or(Bot::Random, |&(bot, ..)| bot), false),
    }
}

fn bet_demand(bot: Bot, habit: &Habit) -> Demand {
    let sentence = format!("A {bot} bot bets {} to {} chips.", habit.bets.start(), habit.bets.end());
    Demand { rule: Rule::Bet, sentence: sentence.into(), unit: "bet" }
}

fn move_demand(bot: Bot, habit: &Habit) -> Demand {
    let sentence = match habit.hitting {
        Hitting::Below(limit) => format!("A {bot} bot hits below {limit}, and holds on {limit} or more, soft or hard."),
        Hitting::OnACoinToss => format!("A {bot} bot stops on 21 or more."),
    };
    Demand { rule: Rule::Bot, sentence: sentence.into(), unit: "turn" }
}
