//! Judging the dealer's moves, and finding the one mistake that would explain them all.

use super::cases::{Case, Cases};
use super::judge::Scene;
use super::protocol::Record;
use crate::check::Rule;
use crate::check::ledger::{Demand, Ledger};
use crate::table::dealer::HOLDS_AGAINST_BLACKJACK;
use crate::table::dealer::{TOP_WINNER_FROM, holds_on, strategy_for, top_winner};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Actor, Bet, Seat};

const DEALER: Demand = Demand::new(
    Rule::Dealer,
    "round",
    "The dealer hunts the top winner while anyone has 2 or more net wins, and else the highest bidder; ties go to the \
     earlier seat. It hits while below its target, up to 17 against a blackjack, and never against a bust.",
);

/// Who won each round of a game so far.
#[derive(Default)]
pub(super) struct History {
    records: [Record; 3],
    /// Before the last round.
    earlier_net_wins: [i64; 3],
    has_had_top_winner: bool,
}

impl History {
    pub(super) fn add(&mut self, winners: [bool; 3]) {
        self.earlier_net_wins = self.net_wins();
        for (record, won) in self.records.iter_mut().zip(winners) {
            *if won { &mut record.won } else { &mut record.lost } += 1;
        }
        self.has_had_top_winner |= top_winner(self.net_wins()).is_some();
    }

    pub(super) const fn records(&self) -> [Record; 3] {
        self.records
    }

    pub(super) fn net_wins(&self) -> [i64; 3] {
        self.records.map(|record| record.won - record.lost)
    }
}

/// What the dealer goes by in one round.
#[derive(Clone, Copy)]
struct Table<'a> {
    bets: [Bet; 3],
    finishes: [Finish; 3],
    history: &'a History,
}

impl Table<'_> {
    fn target(&self) -> Seat {
        self.target_by(self.history.net_wins())
    }

    fn target_by(&self, net_wins: [i64; 3]) -> Seat {
        strategy_for(net_wins).target(self.bets, net_wins)
    }

    fn highest_bidder(&self) -> Seat {
        self.target_by([0; 3])
    }

    /// The target if the dealer turned to the top winner at these net wins.
    fn target_from(&self, net_wins: i64) -> Seat {
        self.target_by(self.history.net_wins().map(|net| net + TOP_WINNER_FROM - net_wins))
    }

    /// The last of the seats that tie with the target.
    fn last_tied(&self) -> Seat {
        let (target, net_wins) = (self.target().index(), self.history.net_wins());
        let ties = |seat: &Seat| match top_winner(net_wins) {
            Some(_) => net_wins[seat.index()] == net_wins[target],
            None => self.bets[seat.index()] == self.bets[target],
        };
        Seat::ALL.into_iter().rfind(ties).unwrap_or(self.target())
    }

    fn against(&self, target: Seat) -> u8 {
        holds_on(self.finishes[target.index()])
    }

    /// The right limit, but `wrong` against a target that has this `finish`.
    fn except(&self, finish: Finish, wrong: u8) -> u8 {
        if self.finishes[self.target().index()] == finish { wrong } else { self.against(self.target()) }
    }
}

/// A usual mistake, and the total on which a dealer who made it would hold.
struct Mistake {
    sentence: &'static str,
    holds_on: fn(Table<'_>) -> u8,
}

const MISTAKES: [Mistake; 12] = [
    Mistake {
        sentence: "The dealer always hunts the highest bidder.",
        holds_on: |table| table.against(table.highest_bidder()),
    },
    Mistake {
        sentence: "Once it has turned to the top winner, the dealer never switches back.",
        holds_on: |table| {
            table.against(if table.history.has_had_top_winner {
                table.target_from(i64::from(i32::MIN))
            } else {
                table.target()
            })
        },
    },
    Mistake {
        sentence: "The dealer turns to the top winner only at 3 net wins.",
        holds_on: |table| table.against(table.target_from(3)),
    },
    Mistake {
        sentence: "The dealer turns to the top winner at 1 net win.",
        holds_on: |table| table.against(table.target_from(1)),
    },
    Mistake {
        sentence: "The dealer goes by the net wins from before the last round.",
        holds_on: |table| table.against(table.target_by(table.history.earlier_net_wins)),
    },
    Mistake {
        sentence: "The dealer goes by rounds won, without taking off those lost.",
        holds_on: |table| table.against(table.target_by(table.history.records.map(|record| record.won))),
    },
    Mistake {
        sentence: "Ties for the target go to the later seat.",
        holds_on: |table| table.against(table.last_tied()),
    },
    Mistake {
        sentence: "The dealer always hits below 17, whatever its target has.",
        holds_on: |_| holds_on(Finish::BLACKJACK),
    },
    Mistake {
        sentence: "The dealer hits when it is level with its target.",
        holds_on: |table| match table.finishes[table.target().index()] {
            finish @ (Finish::BUST | Finish::BLACKJACK) => holds_on(finish),
            finish => holds_on(finish) + 1,
        },
    },
    Mistake {
        sentence: "The dealer draws on against a bust target.",
        holds_on: |table| table.except(Finish::BUST, TURN_ENDS_AT),
    },
    Mistake {
        sentence: "The dealer chases a blackjack up to 21.",
        holds_on: |table| table.except(Finish::BLACKJACK, TURN_ENDS_AT),
    },
    Mistake {
        sentence: "The dealer takes a longer 21 for a blackjack.",
        holds_on: |table| table.except(Finish(TURN_ENDS_AT), holds_on(Finish::BLACKJACK)),
    },
];

#[derive(Default)]
pub(super) struct Dealer {
    /// Those of [`MISTAKES`] that some round did not fit.
    ruled_out: [bool; MISTAKES.len()],
}

impl Dealer {
    /// The moves may follow either of the `histories`. The first is the one that is reported.
    pub(super) fn judge(
        &mut self,
        scene: &Scene<'_>,
        histories: [&History; 2],
        cases: &mut Cases,
        ledger: &mut Ledger,
    ) {
        let Some(bets) = scene.round.bets() else { return };
        let (turn, finishes) = (scene.round.turn(Actor::Dealer), scene.round.finishes());
        let [table, other] = histories.map(|history| Table { bets, finishes, history });
        for (ruled_out, mistake) in self.ruled_out.iter_mut().zip(&MISTAKES) {
            *ruled_out |= turn.first_departure((mistake.holds_on)(table)).is_some();
        }
        note_cases(table, &turn.stages.iter().map(|stage| stage.total).collect::<Vec<_>>(), cases);

        let departure = turn.first_departure(table.against(table.target()));
        let breach =
            departure.filter(|_| turn.first_departure(other.against(other.target())).is_some()).map(|(stage, hit)| {
                let (target, [did, right]) = (table.target(), if hit { ["hit", "hold"] } else { ["held", "hit"] });
                let has = match finishes[target.index()] {
                    Finish::BUST => "was bust".into(),
                    Finish::BLACKJACK => "had a blackjack".into(),
                    Finish(total) => format!("had {total}"),
                };
                let hunt = strategy_for(table.history.net_wins()).hunt();
                scene.breach(format!(
                    "The dealer {did} on {}. Its target was {target}, the {hunt}, who {has}, so it should {right}.",
                    stage.total
                ))
            });
        ledger.judge(&DEALER, breach);
    }

    pub(super) fn explain(&self, ledger: &mut Ledger) {
        let fitting: Vec<_> = MISTAKES.iter().zip(self.ruled_out).filter(|&(_, ruled_out)| !ruled_out).collect();
        if let [(mistake, _)] = fitting[..] {
            ledger.explain(&DEALER, Some(mistake.sentence.into()));
        }
    }
}

fn note_cases(table: Table<'_>, totals: &[i64], cases: &mut Cases) {
    let (target, limit) = (table.target(), table.against(table.target()));
    let hits = |total: i64, limit: u8| total < limit.min(TURN_ENDS_AT).into();
    let shows_against =
        |other: Seat| totals.iter().any(|&total| hits(total, limit) != hits(total, table.against(other)));
    let (last_tied, finish) = (table.last_tied(), table.finishes[target.index()]);
    match (top_winner(table.history.earlier_net_wins), top_winner(table.history.net_wins())) {
        (Some(before), None) => cases.note_if(shows_against(before), Case::SwitchBack),
        (None, Some(_)) => cases.note_if(shows_against(table.highest_bidder()), Case::SwitchToTopWinner),
        (Some(before), Some(_)) => cases.note_if(shows_against(before), Case::NewTopWinner),
        (None, None) => cases.note_if(Seat::ALL.into_iter().any(shows_against), Case::HighestBidder),
    }
    let tie = match (top_winner(table.history.net_wins()), target) {
        (Some(_), _) => Case::TieInNetWins,
        (None, Seat::Player1) => Case::PersonTiesInBet,
        (None, _) => Case::BotsTieInBet,
    };
    cases.note_if(shows_against(last_tied), tie);
    for &total in totals {
        let limit = i64::from(HOLDS_AGAINST_BLACKJACK);
        cases.note_if(finish == Finish::BUST && total < limit, Case::BustTarget);
        cases.note_if(finish == Finish::BLACKJACK && total < limit, Case::HitAgainstBlackjack);
        cases.note_if(finish == Finish::BLACKJACK && total == limit, Case::HoldAgainstBlackjack);
        cases.note_if(
            finish == Finish(TURN_ENDS_AT) && (limit..TURN_ENDS_AT.into()).contains(&total),
            Case::ChaseOfLonger21,
        );
        cases.note_if(total == i64::from(finish.0) && total < TURN_ENDS_AT.into(), Case::LevelWithTarget);
    }
}
