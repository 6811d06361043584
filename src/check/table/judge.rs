//! Judging a game's log. This file judges what was typed, the results and the summary, and calls the other judges.

use super::bots::BotJudge;
use super::bots_in_turn;
use super::cases::{SeenCases, TableCase};
use super::dealer::DealerJudge;
use super::history::WinHistories;
use super::log::{GameLog, RoundLog};
use super::protocol::{PERSON, WinsAndLosses};
use super::round_in_game::RoundInGame;
use super::totals::TotalJudge;
use crate::check::report::{CheckReport, Rule, RuleFault};
use crate::check::tally::{Requirement, Tally, Violation};
use crate::check::text::excerpt;
use crate::table::settlement::{Finish, SettlementRule, TURN_ENDS_AT};
use crate::table::{Action, Actor, Bot, Seat};
use crate::wording::{GameName, capitalized};

const BET_IS_AS_TYPED: Requirement = Requirement::new(Rule::Input, "bet", "Player1 bets what is typed.");
const MOVES_ARE_AS_TYPED: Requirement = Requirement::new(Rule::Input, "turn", "Player1 hits and holds as typed.");
const ENDS_WITH_SUMMARY: Requirement = Requirement::new(
    Rule::Summary,
    "game",
    "When the player answers no, the game ends with how often each player won and lost.",
);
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
    total_judge: TotalJudge,
    pub(super) bot_judge: BotJudge,
    dealer_judge: DealerJudge,
}

impl TableJudge {
    /// A judge for a program that has all three kinds of bot, or else `only_bots`.
    pub(super) fn new(only_bots: Option<Bot>) -> Self {
        let mut judge = Self::default();
        judge.seen_cases.only_bots = only_bots;
        judge
    }

    /// Judges a game that was played to its end. Its summary is judged only if every round had all its turns.
    pub(super) fn judge_finished_game(&mut self, log: &GameLog) {
        self.games += 1;
        if let Some(histories) = self.judge_rounds(log) {
            self.judge_summary(log, &histories);
        }
    }

    /// Judges the rounds that a game completed before it stopped.
    pub(super) fn judge_unfinished_game(&mut self, log: &GameLog) {
        self.judge_rounds(log);
    }

    /// Judges a game's rounds, up to the first that is unfinished or lacks a part of a turn. Returns who won those
    /// rounds, or `None` if one lacked a part.
    fn judge_rounds(&mut self, log: &GameLog) -> Option<WinHistories> {
        let mut histories = WinHistories::default();
        let mut judged_rounds = Vec::new();
        let mut has_every_turn = true;
        for (round_log, number) in log.rounds.iter().take_while(|round| round.is_settled()).zip(1..) {
            let round = RoundInGame { log: round_log, number, net_wins: histories.as_printed.net_wins() };
            if log.is_live && !round_log.turn(PERSON).stages.is_empty() {
                self.judge_typed_answers(&round);
            }
            if let Some((requirement, message)) = first_missing_line(round_log) {
                let violation = Violation::new(message, excerpt(&round_log.text), number);
                self.tally.record_violation(&requirement, violation);
                has_every_turn = false;
                break;
            }
            self.total_judge.judge_round(&round, &mut self.seen_cases, &mut self.tally);
            self.dealer_judge.judge_round(&round, &histories, &mut self.seen_cases, &mut self.tally);
            self.judge_results(&round);
            add_winners(round_log, &mut histories);
            judged_rounds.push(round);
        }
        self.rounds += judged_rounds.len();
        self.bot_judge.judge_game(log, &judged_rounds, &mut self.seen_cases, &mut self.tally);
        has_every_turn.then_some(histories)
    }

    /// Judges that Player1 bet and moved as the checker typed.
    fn judge_typed_answers(&mut self, round: &RoundInGame<'_>) {
        let turn = round.log.turn(PERSON);
        if let Some(bet) = turn.bet {
            let message = match round.log.typed_bet {
                Some(typed) if typed == bet => None,
                Some(typed) => Some(format!("{typed} was typed, but {PERSON} bet {bet}.")),
                None => Some(format!("{PERSON} bet {bet}, and was never asked.")),
            };
            self.tally.record(&BET_IS_AS_TYPED, message.map(|message| round.violation(message)));
        }
        let mut message = None;
        let mut typed_actions = round.log.typed_actions.iter();
        for made in turn.moves().take_while(|made| made.total < TURN_ENDS_AT.into()) {
            let did = format!("{PERSON} {} on {}", made.past_verb(), made.total);
            match typed_actions.next() {
                Some(Action::Hit) if made.action == Action::Hit => self.seen_cases.add(TableCase::TypedHit),
                Some(Action::Hold) if made.action == Action::Hold => self.seen_cases.add(TableCase::TypedHold),
                Some(_) => message = Some(format!("`{}` was typed, but {did}.", made.opposite_verb())),
                None => message = Some(format!("{did}, and was never asked.")),
            }
            if message.is_some() {
                break;
            }
        }
        self.tally.record(&MOVES_ARE_AS_TYPED, message.map(|message| round.violation(message)));
    }

    /// Judges that the round has a result for every seat, with the right winner and the right number of chips.
    fn judge_results(&mut self, round: &RoundInGame<'_>) {
        let seat_without_result = Seat::ALL.into_iter().find(|seat| round.log.results[seat.index()].is_none());
        let seat_with_two = Seat::ALL.into_iter().find(|seat| round.log.has_both_results[seat.index()]);
        let message = match (seat_without_result, seat_with_two) {
            (Some(seat), _) => {
                Some(format!("No line reads like `Round {}: {seat} won 30 chips`.", round.log.right_number))
            }
            (None, seat) => seat.map(|seat| format!("The program says both that {seat} won and that {seat} lost.")),
        };
        self.tally.record(&EVERY_RESULT_IS_PRINTED, message.map(|message| round.violation(message)));

        let dealer_finish = round.log.turn(Actor::Dealer).finish();
        let verb = |won| if won { "won" } else { "lost" };
        for seat in Seat::ALL {
            let Some(printed) = round.log.results[seat.index()] else { continue };
            let turn = round.log.turn(seat.into());
            self.seen_cases.add_settlement(turn.finish(), dealer_finish);

            let has_won = turn.finish().beats(dealer_finish);
            let printed_verb = verb(printed.won);
            let wrong_winner = (printed.won != has_won).then(|| {
                let message = format!("The program says that {seat} {printed_verb}, but {seat} {}.", verb(has_won));
                round.mistake(seat.into(), printed_verb.into(), verb(has_won).into(), message)
            });
            self.tally.record(&winner_requirement(turn.finish(), dealer_finish), wrong_winner);

            let bet = turn.chips_bet();
            let wrong_chips = (printed.chips != bet).then(|| {
                let did = format!("{printed_verb} {}", printed.chips);
                let message = format!("{seat} bet {bet}, but the program says {did}.");
                round.mistake(seat.into(), did, format!("{printed_verb} {bet}"), message)
            });
            self.tally.record(&CHIPS_EQUAL_BET, wrong_chips);
        }
    }

    /// Judges the wins and losses that the program printed at the end of a game. Each seat's line may agree with either
    /// of the `histories`.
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
            None => format!("no line reads like `{seat} won 1 times and lost 2 times`"),
        };
        let WinsAndLosses { won, lost } = histories.as_printed.records[seat.index()];
        let message = format!("{seat} won {won} of the rounds and lost {lost}, but {what_program_says}.");
        self.tally.record_violation(&ENDS_WITH_SUMMARY, Violation::new(message, example, log.rounds.len()));
    }

    /// The bots' strategy for an extra game that may show a case which a rule still needs. Returns `None` if no rule
    /// needs any.
    pub(super) fn bots_for_extra_game(&self, game_index: usize) -> Option<Bot> {
        let is_open = |case: &TableCase| self.tally.violation_count(case.rule()) == 0;
        let wanted: Vec<_> = self.seen_cases.unseen().filter(is_open).collect();
        let case = wanted.get(game_index % wanted.len().max(1))?;
        Some(case.best_bots().unwrap_or(bots_in_turn(game_index)))
    }

    pub(super) fn has_found_a_fault(&self) -> bool {
        self.tally.has_violations() || self.bot_judge.has_violations()
    }

    /// Judges what only all the games together can show, and makes the report.
    pub(super) fn into_report(mut self) -> CheckReport {
        self.total_judge.finish(&mut self.tally);
        self.bot_judge.finish(&mut self.tally);
        self.dealer_judge.name_cause(&mut self.tally);
        for case in self.seen_cases.unseen() {
            self.tally.add_unseen(case.rule(), case.to_string());
        }
        CheckReport { rounds: Some(self.rounds), ..self.tally.into_report(GameName::Table, self.games) }
    }
}

/// The first line that a `round` lacks, as the requirement that this breaks and a message.
fn first_missing_line(round: &RoundLog) -> Option<(Requirement, String)> {
    let number = round.right_number;
    Actor::ALL.into_iter().find_map(|actor| {
        let turn = round.turn(actor);
        let (rule, line) = if actor != PERSON && turn.stages.is_empty() && turn.bet.is_none() {
            (
                if actor == Actor::Dealer { Rule::Dealer } else { Rule::Bot },
                format!("Round {number}: {actor} is playing"),
            )
        } else if actor != Actor::Dealer && turn.bet.is_none() {
            (Rule::Bet, format!("{actor} bet 30"))
        } else if turn.stages.len() <= turn.hits {
            (Rule::Total, format!("Round {number}: {actor}'s score is: 17"))
        } else {
            return None;
        };
        let requirement = Requirement::new(rule, RuleFault::WHOLE_PROGRAM, "Every turn has the course's lines.");
        Some((requirement, format!("{actor}'s turn is missing, or lacks a line like `{line}`.")))
    })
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
