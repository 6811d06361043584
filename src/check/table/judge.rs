//! Judging a game's log. This file judges the totals, the results and the summary, and calls the judges of the bots and
//! of the dealer.

use super::bots::BotJudge;
use super::cases::{SeenCases, TableCase};
use super::dealer::DealerJudge;
use super::history::WinHistories;
use super::log::{GameLog, RoundLog};
use super::protocol::{PERSON, PROTOCOL_ADVICE, WinsAndLosses};
use super::round_in_game::RoundInGame;
use super::{ENDS_WITH_SUMMARY, bots_in_turn};
use crate::check::report::{CheckReport, Rule, UnreadReason};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::text::excerpt;
use crate::table::settlement::{Finish, SettlementRule, TURN_ENDS_AT};
use crate::table::{Actor, Bot, Seat};
use crate::wording::capitalized;

const TOTAL_IS_RIGHT: Requirement = Requirement::new(
    Rule::Total,
    "total",
    "Pictures count 10. One ace counts 11 if that keeps the total at 21 or less, and every other ace 1.",
);
const TURN_ENDS_ON_21: Requirement = Requirement::new(Rule::Total, "turn", "A turn ends by itself on 21 or more.");
const CHIPS_EQUAL_BET: Requirement =
    Requirement::new(Rule::Result, "result", "Each player wins or loses exactly the bet.");
const EVERY_RESULT_IS_PRINTED: Requirement =
    Requirement::new(Rule::Result, "round", "After each round, a line for each player says what was won or lost.");

/// Judges the games of one table program, and collects the findings.
#[derive(Default)]
pub(super) struct TableJudge {
    pub(super) tally: Tally,
    /// How many games were followed to their end.
    pub(super) games: usize,
    /// How many rounds were judged.
    pub(super) rounds: usize,
    seen_cases: SeenCases,
    bot_judge: BotJudge,
    dealer_judge: DealerJudge,
}

impl TableJudge {
    /// Judges the rounds of a game that was played to its end. If every round could be followed, the game is counted
    /// and its summary is judged too.
    pub(super) fn judge_finished_game(&mut self, log: &GameLog) {
        if let Some(histories) = self.judge_rounds(log) {
            self.games += 1;
            self.judge_summary(log, &histories);
        }
    }

    /// Judges the rounds that a game completed before it stopped.
    pub(super) fn judge_unfinished_game(&mut self, log: &GameLog) {
        self.judge_rounds(log);
    }

    /// Judges a game's rounds, up to the first that is unfinished or cannot be followed. Returns who won those rounds,
    /// or `None` if a round could not be followed.
    fn judge_rounds(&mut self, log: &GameLog) -> Option<WinHistories> {
        let mut histories = WinHistories::default();
        let mut judged_rounds = Vec::new();
        let mut is_followed = true;
        for (round_log, number) in log.rounds.iter().take_while(|round| round.is_settled()).zip(1..) {
            if let Some(reason) = why_unreadable(round_log) {
                self.tally.mark_unread(reason);
                is_followed = false;
                break;
            }
            let round = RoundInGame { log: round_log, number, net_wins: histories.as_printed.net_wins() };
            self.judge_totals(&round);
            self.dealer_judge.judge_round(&round, &histories, &mut self.seen_cases, &mut self.tally);
            self.judge_results(&round);
            add_winners(round_log, &mut histories);
            judged_rounds.push(round);
        }
        self.rounds += judged_rounds.len();
        self.bot_judge.judge_game(log.bots, &judged_rounds, &mut self.seen_cases, &mut self.tally);
        is_followed.then_some(histories)
    }

    /// Judges each total of the round whose cards were shown, and that the person was not asked to move on 21 or more.
    fn judge_totals(&mut self, round: &RoundInGame<'_>) {
        for actor in Actor::ALL {
            let turn = round.log.turn(actor);
            for stage in &turn.stages {
                let Some(hand) = stage.hand else { continue };
                self.seen_cases.add_hand(&hand);
                let violation = (stage.total != i64::from(hand.total())).then(|| Violation {
                    message: format!("The program counted {hand} as {}, but that is {}.", stage.total, hand.total()),
                    example: Vec::new(),
                    size: hand.cards().len(),
                });
                self.tally.record(&TOTAL_IS_RIGHT, violation);
            }
            // A bot or the dealer that moves on 21 breaks a rule of its own.
            if actor == PERSON {
                let total = turn.last_total();
                let violation = (total >= TURN_ENDS_AT.into() && turn.has_held)
                    .then(|| round.violation(format!("{actor} had {total}, and was still asked to hit or hold.")));
                self.tally.record(&TURN_ENDS_ON_21, violation);
            }
        }
    }

    /// Judges that the round has a result for every seat, with the right winner and the right number of chips.
    fn judge_results(&mut self, round: &RoundInGame<'_>) {
        let seat_without_result = Seat::ALL.into_iter().find(|seat| round.log.results[seat.index()].is_none());
        let violation = seat_without_result.map(|seat| round.violation(format!("No result was printed for {seat}.")));
        self.tally.record(&EVERY_RESULT_IS_PRINTED, violation);

        let dealer_finish = round.log.turn(Actor::Dealer).finish();
        let verb = |won| if won { "won" } else { "lost" };
        for seat in Seat::ALL {
            let Some(printed) = round.log.results[seat.index()] else { continue };
            let turn = round.log.turn(seat.into());
            self.seen_cases.add_settlement(turn.finish(), dealer_finish);

            let has_won = turn.finish().beats(dealer_finish);
            let printed_verb = verb(printed.won);
            let wrong_winner = (printed.won != has_won).then(|| {
                round.violation(format!("The program says that {seat} {printed_verb}, but {seat} {}.", verb(has_won)))
            });
            self.tally.record(&winner_requirement(turn.finish(), dealer_finish), wrong_winner);

            let bet = turn.chips_bet();
            let wrong_chips = (printed.chips != bet).then(|| {
                round.violation(format!("{seat} bet {bet}, but the program says {printed_verb} {}.", printed.chips))
            });
            self.tally.record(&CHIPS_EQUAL_BET, wrong_chips);
        }
    }

    /// Judges the wins and losses that the program printed at the end of a game. Each seat's line may agree with either
    /// of the `histories`. A seat that is named in other words than the protocol's makes the program unread.
    fn judge_summary(&mut self, log: &GameLog, histories: &WinHistories) {
        self.seen_cases.add(TableCase::Summary);
        let is_right = |seat: Seat| {
            let printed = log.summary[seat.index()];
            printed == Some(histories.as_printed.records[seat.index()])
                || printed == Some(histories.by_the_rules.records[seat.index()])
        };
        let Some(seat) = Seat::ALL.into_iter().find(|&seat| !is_right(seat)) else {
            self.tally.record_obeyed(&ENDS_WITH_SUMMARY);
            return;
        };
        let example = excerpt(&log.text_after_last_round);
        let what_program_says = match log.summary[seat.index()] {
            Some(printed) => format!("the program says {} and {}", printed.won, printed.lost),
            None if names_seat(&log.text_after_last_round, seat) => {
                let message = format!("No line for {seat} reads like `{seat} won 1 times and lost 2 times`.");
                self.tally.mark_unread(UnreadReason::new(message, example, PROTOCOL_ADVICE));
                self.tally.record(&ENDS_WITH_SUMMARY, None);
                return;
            }
            None => "the program does not say so".into(),
        };
        let WinsAndLosses { won, lost } = histories.as_printed.records[seat.index()];
        let message = format!("{seat} won {won} of the rounds and lost {lost}, but {what_program_says}.");
        self.tally.record_violation(&ENDS_WITH_SUMMARY, Violation { message, example, size: log.rounds.len() });
    }

    /// The bots' strategy for an extra game that may show a case which has not been seen. Returns `None` if no game can
    /// show anything new.
    pub(super) fn bots_for_extra_game(&self, game_index: usize) -> Option<Bot> {
        let wanted: Vec<_> = self.seen_cases.unseen().filter(|&case| self.seen_cases.can_still_come(case)).collect();
        if wanted.is_empty() {
            return None;
        }
        let case = wanted[game_index % wanted.len()];
        Some(case.best_bots().unwrap_or(bots_in_turn(game_index)))
    }

    /// Judges what only all the games together can show, and makes the report.
    pub(super) fn into_report(mut self) -> CheckReport {
        self.bot_judge.judge_randomness(&mut self.tally);
        self.dealer_judge.name_cause(&mut self.tally);
        let unseen = self.seen_cases.unseen().map(|case| case.to_string()).collect();
        self.tally.into_report(self.games, Some(self.rounds), unseen)
    }
}

/// Why a round cannot be judged, if a turn is incomplete or a result is in other words than the protocol's.
fn why_unreadable(round: &RoundLog) -> Option<UnreadReason> {
    let has_reworded_result =
        |&seat: &Seat| round.results[seat.index()].is_none() && names_seat(&round.text_after_play, seat);
    let message = if let Some(actor) = round.first_incomplete_turn() {
        format!("{actor}'s turn could not be followed: its bet, or a total after a card, is missing.")
    } else {
        let seat = Seat::ALL.into_iter().find(has_reworded_result)?;
        format!("No line for {seat} reads like `Round 1: {seat} won 30 chips`.")
    };
    Some(UnreadReason::new(message, excerpt(&round.text), PROTOCOL_ADVICE))
}

/// Whether the name of `seat` is anywhere in `text`, in any letter case.
fn names_seat(text: &str, seat: Seat) -> bool {
    text.to_lowercase().contains(&seat.to_string().to_lowercase())
}

/// Adds the winners of `round` to both histories. Where no result was printed, the right result is used.
fn add_winners(round: &RoundLog, histories: &mut WinHistories) {
    let dealer_finish = round.turn(Actor::Dealer).finish();
    let by_the_rules = round.finishes().map(|finish| finish.beats(dealer_finish));
    let as_printed = Seat::ALL.map(|seat| match round.results[seat.index()] {
        Some(printed) => printed.won,
        None => by_the_rules[seat.index()],
    });
    histories.as_printed.add_round(as_printed);
    histories.by_the_rules.add_round(by_the_rules);
}

/// The requirement that decides who wins when a player's hand and the dealer's hand end in these ways.
fn winner_requirement(player: Finish, dealer: Finish) -> Requirement {
    let sentence = match SettlementRule::of(player, dealer) {
        SettlementRule::PlayerBust => "a bust player loses, even when the dealer is bust too",
        SettlementRule::DealerBlackjack => "the dealer's blackjack beats every hand, even a blackjack",
        SettlementRule::PlayerBlackjack => "a blackjack beats every other hand, even a longer 21",
        SettlementRule::DealerBust => "when the dealer is bust, every player who is not wins",
        SettlementRule::Higher => {
            "a player whose total is higher than the dealer's wins, whatever the other players have"
        }
        SettlementRule::Tie => "a player whose total equals the dealer's loses",
        SettlementRule::Lower => "a player whose total is lower than the dealer's loses",
    };
    Requirement { rule: Rule::Result, sentence: format!("{}.", capitalized(sentence)).into(), unit: "such hand" }
}
