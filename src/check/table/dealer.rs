//! Judging the dealer's moves, and finding the one mistake that would explain them all.
//!
//! The dealer's *target* is the seat that it tries to beat. Its *limit* is the lowest total on which it holds.

use super::cases::{SeenCases, TableCase};
use super::history::{WinHistories, WinHistory};
use super::log::{LoggedMove, TurnLog, action_with_limit};
use super::round_in_game::RoundInGame;
use crate::check::report::Rule;
use crate::check::tally::{Requirement, Tally};
use crate::table::dealer::{HOLDS_AGAINST_BLACKJACK, TOP_WINNER_FROM, holds_on, strategy_for, top_winner};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Actor, Bet, Seat};

const DEALER_HUNTS_TARGET: Requirement = Requirement::new(
    Rule::Dealer,
    "round",
    "The dealer hunts the top winner while anyone has 2 or more net wins, and else the highest bidder; ties go to the \
     earlier seat. It hits while below its target, up to 17 against a blackjack, and never against a bust.",
);

/// What the dealer knows when its turn starts.
#[derive(Clone, Copy)]
struct DealerSituation<'a> {
    bets: [Bet; 3],
    finishes: [Finish; 3],
    history: &'a WinHistory,
}

impl DealerSituation<'_> {
    /// The seat that the dealer must try to beat, by the rules.
    fn target(&self) -> Seat {
        self.target_with_net_wins(self.history.net_wins())
    }

    /// How the hand of the dealer's target ended.
    fn target_finish(&self) -> Finish {
        self.finishes[self.target().index()]
    }

    /// The seat that the dealer would try to beat if the seats had these net wins.
    fn target_with_net_wins(&self, net_wins: [i64; 3]) -> Seat {
        strategy_for(net_wins).target(self.bets, net_wins)
    }

    /// The seat with the highest bet. A tie goes to the earlier seat.
    fn highest_bidder(&self) -> Seat {
        self.target_with_net_wins([0; 3])
    }

    /// The target of a dealer that hunts the top winner from `threshold` net wins on, and not from the rules' 2.
    fn target_with_threshold(&self, threshold: i64) -> Seat {
        self.target_with_net_wins(self.history.net_wins().map(|net_wins| net_wins + TOP_WINNER_FROM - threshold))
    }

    /// The seat with the most net wins, however few those are.
    fn seat_with_most_net_wins(&self) -> Seat {
        // Every seat is above this threshold.
        self.target_with_threshold(i32::MIN.into())
    }

    /// The last seat that ties with the target, in net wins or in its bet, whichever chose the target. With no tie this
    /// is the target itself.
    fn last_seat_tied_with_target(&self) -> Seat {
        let target = self.target();
        let net_wins = self.history.net_wins();
        let is_tied = |seat: &Seat| match top_winner(net_wins) {
            Some(_) => net_wins[seat.index()] == net_wins[target.index()],
            None => self.bets[seat.index()] == self.bets[target.index()],
        };
        Seat::ALL.into_iter().rfind(is_tied).unwrap_or(target)
    }

    /// The lowest total on which the dealer must hold, by the rules.
    fn right_limit(&self) -> u8 {
        holds_on(self.target_finish())
    }

    /// The lowest total on which the dealer would hold if `seat` were its target.
    fn limit_against(&self, seat: Seat) -> u8 {
        holds_on(self.finishes[seat.index()])
    }

    /// `wrong_limit` if the target's hand ended with `finish`, and otherwise the right total for the dealer to hold on.
    fn wrong_limit_against(&self, finish: Finish, wrong_limit: u8) -> u8 {
        if self.target_finish() == finish { wrong_limit } else { self.right_limit() }
    }
}

/// A mistake that programs often make in the dealer's play.
struct DealerMistake {
    /// The mistake as the report states it.
    sentence: &'static str,
    /// The lowest total on which a dealer with this mistake would hold.
    limit: fn(DealerSituation<'_>) -> u8,
}

const DEALER_MISTAKES: [DealerMistake; 12] = [
    DealerMistake {
        sentence: "The dealer always hunts the highest bidder.",
        limit: |situation| situation.limit_against(situation.highest_bidder()),
    },
    DealerMistake {
        sentence: "Once it has turned to the top winner, the dealer never switches back.",
        limit: |situation| {
            if situation.history.has_had_top_winner {
                situation.limit_against(situation.seat_with_most_net_wins())
            } else {
                situation.right_limit()
            }
        },
    },
    DealerMistake {
        sentence: "The dealer turns to the top winner only at 3 net wins.",
        limit: |situation| situation.limit_against(situation.target_with_threshold(3)),
    },
    DealerMistake {
        sentence: "The dealer turns to the top winner at 1 net win.",
        limit: |situation| situation.limit_against(situation.target_with_threshold(1)),
    },
    DealerMistake {
        sentence: "The dealer goes by the net wins from before the last round.",
        limit: |situation| situation.limit_against(situation.target_with_net_wins(situation.history.earlier_net_wins)),
    },
    DealerMistake {
        sentence: "The dealer goes by rounds won, without taking off those lost.",
        limit: |situation| {
            let rounds_won = situation.history.records.map(|record| record.won);
            situation.limit_against(situation.target_with_net_wins(rounds_won))
        },
    },
    DealerMistake {
        sentence: "Ties for the target go to the later seat.",
        limit: |situation| situation.limit_against(situation.last_seat_tied_with_target()),
    },
    DealerMistake {
        sentence: "The dealer always hits below 17, whatever its target has.",
        limit: |_| holds_on(Finish::BLACKJACK),
    },
    DealerMistake {
        sentence: "The dealer hits when it is level with its target.",
        limit: |situation| match situation.target_finish() {
            Finish::BUST | Finish::BLACKJACK => situation.right_limit(),
            _ => situation.right_limit() + 1,
        },
    },
    DealerMistake {
        sentence: "The dealer draws on against a bust target.",
        limit: |situation| situation.wrong_limit_against(Finish::BUST, TURN_ENDS_AT),
    },
    DealerMistake {
        sentence: "The dealer chases a blackjack up to 21.",
        limit: |situation| situation.wrong_limit_against(Finish::BLACKJACK, TURN_ENDS_AT),
    },
    DealerMistake {
        sentence: "The dealer takes a longer 21 for a blackjack.",
        limit: |situation| situation.wrong_limit_against(Finish(TURN_ENDS_AT), holds_on(Finish::BLACKJACK)),
    },
];

/// Judges the dealer of one program, over all its games.
#[derive(Default)]
pub(super) struct DealerJudge {
    /// For each of [`DEALER_MISTAKES`], whether some round has shown that the program does not make it.
    is_ruled_out: [bool; DEALER_MISTAKES.len()],
}

impl DealerJudge {
    /// Judges the dealer's moves in one round, and rules out the mistakes that they do not fit. The moves are right if
    /// they fit either of the `histories`.
    pub(super) fn judge_round(
        &mut self,
        round: &RoundInGame<'_>,
        histories: &WinHistories,
        seen_cases: &mut SeenCases,
        tally: &mut Tally,
    ) {
        let bets = round.log.ranked_bets();
        let turn = round.log.turn(Actor::Dealer);
        let as_printed = DealerSituation { bets, finishes: round.log.finishes(), history: &histories.as_printed };
        let by_the_rules = DealerSituation { history: &histories.by_the_rules, ..as_printed };
        for (is_ruled_out, mistake) in self.is_ruled_out.iter_mut().zip(&DEALER_MISTAKES) {
            *is_ruled_out |= turn.first_wrong_move((mistake.limit)(as_printed)).is_some();
        }
        if !self.is_ruled_out.contains(&false) {
            seen_cases.add(TableCase::NoUsualDealerMistake);
        }
        add_cases_of_target(as_printed, turn, seen_cases);
        add_cases_of_totals(as_printed.target_finish(), turn, seen_cases);

        if let Some(wrong_move) = turn.first_wrong_move(as_printed.right_limit())
            && turn.first_wrong_move(by_the_rules.right_limit()).is_some()
        {
            tally.record_violation(
                &DEALER_HUNTS_TARGET,
                round.wrong_move(Actor::Dealer, wrong_move, describe_wrong_move(wrong_move, as_printed)),
            );
        } else {
            tally.record_obeyed(&DEALER_HUNTS_TARGET);
        }
    }

    /// Gives `tally` the cause of the dealer's wrong moves, if exactly one of the usual mistakes fits every round.
    pub(super) fn name_cause(&self, tally: &mut Tally) {
        let mistakes = DEALER_MISTAKES.iter().zip(self.is_ruled_out);
        let fitting: Vec<_> = mistakes.filter(|&(_, is_ruled_out)| !is_ruled_out).collect();
        if let [(mistake, _)] = fitting[..] {
            tally.set_cause(&DEALER_HUNTS_TARGET, mistake.sentence.into());
        }
    }
}

/// The message for a wrong move of the dealer: what it did, who its target was, and what it should have done.
fn describe_wrong_move(wrong_move: LoggedMove, situation: DealerSituation<'_>) -> String {
    let target = situation.target();
    let hunt = strategy_for(situation.history.net_wins()).hunt();
    let target_hand = match situation.target_finish() {
        Finish::BUST => "was bust".into(),
        Finish::BLACKJACK => "had a blackjack".into(),
        Finish(total) => format!("had {total}"),
    };
    format!(
        "The dealer {} on {}. Its target was {target}, the {hunt}, who {target_hand}, so it should {}.",
        wrong_move.past_verb(),
        wrong_move.total,
        wrong_move.opposite_verb()
    )
}

/// Adds to `seen_cases` the ways of choosing a target that the dealer's `turn` has tested. A choice is tested only if
/// the wrong target would have led to another move.
fn add_cases_of_target(situation: DealerSituation<'_>, turn: &TurnLog, seen_cases: &mut SeenCases) {
    let right_limit = situation.right_limit();
    let would_play_differently = |wrong_target: Seat| {
        let wrong_limit = situation.limit_against(wrong_target);
        let mut totals = turn.stages.iter().map(|stage| stage.total);
        totals.any(|total| action_with_limit(total, right_limit) != action_with_limit(total, wrong_limit))
    };
    let earlier_top_winner = top_winner(situation.history.earlier_net_wins);
    let current_top_winner = top_winner(situation.history.net_wins());
    match (earlier_top_winner, current_top_winner) {
        (Some(earlier), None) if would_play_differently(earlier) => seen_cases.add(TableCase::SwitchBack),
        (Some(earlier), Some(_)) if would_play_differently(earlier) => seen_cases.add(TableCase::NewTopWinner),
        (None, Some(_)) if would_play_differently(situation.highest_bidder()) => {
            seen_cases.add(TableCase::SwitchToTopWinner);
        }
        (None, None) if Seat::ALL.into_iter().any(would_play_differently) => seen_cases.add(TableCase::HighestBidder),
        _ => {}
    }
    if would_play_differently(situation.last_seat_tied_with_target()) {
        seen_cases.add(match (current_top_winner, situation.target()) {
            (Some(_), _) => TableCase::TieInNetWins,
            (None, Seat::Player1) => TableCase::PersonTiesInBet,
            (None, _) => TableCase::BotsTieInBet,
        });
    }
}

/// Adds to `seen_cases` the special totals that the dealer had in its `turn`, against a target whose hand ended with
/// `target_finish`.
fn add_cases_of_totals(target_finish: Finish, turn: &TurnLog, seen_cases: &mut SeenCases) {
    let limit_against_blackjack = i64::from(HOLDS_AGAINST_BLACKJACK);
    for total in turn.stages.iter().map(|stage| stage.total) {
        let can_hit = total < TURN_ENDS_AT.into();
        match target_finish {
            Finish::BUST if total < limit_against_blackjack => seen_cases.add(TableCase::BustTarget),
            Finish::BLACKJACK if total < limit_against_blackjack => seen_cases.add(TableCase::HitAgainstBlackjack),
            Finish::BLACKJACK if total == limit_against_blackjack => seen_cases.add(TableCase::HoldAgainstBlackjack),
            Finish(TURN_ENDS_AT) if total >= limit_against_blackjack && can_hit => {
                seen_cases.add(TableCase::ChaseOfLonger21);
            }
            _ => {}
        }
        if total == i64::from(target_finish.0) && can_hit {
            seen_cases.add(TableCase::LevelWithTarget);
        }
    }
}
