//! Judging a game's log: here the totals, results and summary, and through the other files the bots and the dealer.

use super::BOTS;
use super::bots::Bots;
use super::cases::{Case, Cases};
use super::dealer::{Dealer, History};
use super::log::{Log, Round};
use super::protocol::{ADVICE, Record};
use crate::check::ledger::{Breach, Demand, Ledger};
use crate::check::text::excerpt;
use crate::check::{Report, Rule, Unread};
use crate::table::settlement::{Finish, Ruling, TURN_ENDS_AT};
use crate::table::{Actor, Bot, Seat};
use crate::wording::{capitalized, signed};

const TOTAL: Demand = Demand::new(
    Rule::Total,
    "total",
    "Pictures count 10. One ace counts 11 if that keeps the total at 21 or less, and every other ace 1.",
);
const TURN_ENDS: Demand = Demand::new(Rule::Total, "turn", "A turn ends by itself on 21 or more.");
const CHIPS: Demand = Demand::new(Rule::Result, "result", "Each player wins or loses exactly the bet.");
const EVERY_RESULT: Demand =
    Demand::new(Rule::Result, "round", "After each round, a line for each player says what was won or lost.");
pub(super) const SUMMARY: Demand = Demand::new(
    Rule::Summary,
    "game",
    "When the player answers no, the game ends with how often each player won and lost.",
);

/// A round, with what is needed to show it.
pub(super) struct Scene<'a> {
    pub(super) round: &'a Round,
    pub(super) number: usize,
    /// Before the round, by the results that the program printed.
    pub(super) net_wins: [i64; 3],
}

impl Scene<'_> {
    /// Of two, the one with fewer cards is shown.
    pub(super) fn breach(&self, message: String) -> Breach {
        let line = |actor: Actor| {
            let (turn, name) = (self.round.turn(actor), actor.to_string());
            let Actor::Player(seat) = actor else { return format!("{name:<8} {:<21} {}", "", turn.story()) };
            let (net_wins, bet) = (signed(self.net_wins[seat.index()]), turn.bet.unwrap_or(0));
            format!("{name:<8} net wins {net_wins:>3}, bet {bet:>3}: {}", turn.story())
        };
        let example = [format!("Round {}", self.number)].into_iter().chain(Actor::ALL.map(line)).collect();
        Breach { message, example, size: 1000 * self.round.cards() + self.number }
    }
}

#[derive(Default)]
pub(super) struct Judge {
    pub(super) ledger: Ledger,
    /// Those that were played to their end.
    pub(super) games: usize,
    pub(super) rounds: usize,
    cases: Cases,
    bots: Bots,
    dealer: Dealer,
}

impl Judge {
    pub(super) fn game(&mut self, log: &Log, is_finished: bool) {
        // After a wrong result, a program may go by what it printed or by what is right. Neither is a second fault.
        let (mut as_printed, mut as_right) = (History::default(), History::default());
        let (mut scenes, mut is_followed) = (Vec::new(), true);
        for (round, number) in log.rounds.iter().zip(1..) {
            let is_settled = round.is_over || round.outcomes.iter().all(Option::is_some);
            is_followed = !is_settled || self.can_follow(round);
            if !is_settled || !is_followed {
                break;
            }
            let scene = Scene { round, number, net_wins: as_printed.net_wins() };
            self.totals(&scene);
            self.dealer.judge(&scene, [&as_printed, &as_right], &mut self.cases, &mut self.ledger);
            let right = self.results(&scene);
            as_printed.add(
                Seat::ALL.map(|seat| round.outcomes[seat.index()].map_or(right[seat.index()], |outcome| outcome.won)),
            );
            as_right.add(right);
            scenes.push(scene);
        }
        self.rounds += scenes.len();
        self.bots.judge(log.bots, &scenes, &mut self.cases, &mut self.ledger);
        if is_finished && is_followed {
            self.games += 1;
            self.summary(log, [as_printed.records(), as_right.records()]);
        }
    }

    fn can_follow(&mut self, round: &Round) -> bool {
        let is_mentioned = |seat: Seat| round.after_play.to_lowercase().contains(&seat.to_string().to_lowercase());
        let unreadable =
            Seat::ALL.into_iter().find(|&seat| round.outcomes[seat.index()].is_none() && is_mentioned(seat));
        let message = match (round.gap(), unreadable) {
            (Some(actor), _) => {
                format!("{actor}'s turn could not be followed: its bet, or a total after a card, is missing.")
            }
            (None, Some(seat)) => format!("No line for {seat} reads like `Round 1: {seat} won 30 chips`."),
            (None, None) => return true,
        };
        self.ledger.give_up(Unread { message, text: excerpt(&round.text), advice: ADVICE.into() });
        false
    }

    fn totals(&mut self, scene: &Scene<'_>) {
        for actor in Actor::ALL {
            let turn = scene.round.turn(actor);
            for (said, hand) in turn.stages.iter().filter_map(|stage| Some((stage.total, stage.hand?))) {
                self.cases.note_hand(&hand);
                let message = format!("The program counted {hand} as {said}, but that is {}.", hand.total());
                let breach = || Breach { message, example: Vec::new(), size: hand.cards().len() };
                self.ledger.judge(&TOTAL, (said != i64::from(hand.total())).then(breach));
            }
            // A bot's or the dealer's hit there is a fault of its own kind.
            if actor == Seat::Player1.into() {
                let is_asked_on = turn.total() >= TURN_ENDS_AT.into() && turn.has_held;
                let message = || format!("{actor} had {}, and was still asked to hit or hold.", turn.total());
                self.ledger.judge(&TURN_ENDS, is_asked_on.then(|| scene.breach(message())));
            }
        }
    }

    /// Returns who won by the rules.
    fn results(&mut self, scene: &Scene<'_>) -> [bool; 3] {
        let (round, dealer) = (scene.round, scene.round.turn(Actor::Dealer).finish());
        let left_out = Seat::ALL.into_iter().find(|seat| round.outcomes[seat.index()].is_none());
        self.ledger
            .judge(&EVERY_RESULT, left_out.map(|seat| scene.breach(format!("No result was printed for {seat}."))));
        let verb = |won| if won { "won" } else { "lost" };
        Seat::ALL.map(|seat| {
            let (finish, bet) = (round.finishes()[seat.index()], round.chips()[seat.index()]);
            let has_won = finish.beats(dealer);
            if let Some(said) = round.outcomes[seat.index()] {
                self.cases.note_showdown(finish, dealer);
                let message =
                    || format!("The program says that {seat} {}, but {seat} {}.", verb(said.won), verb(has_won));
                self.ledger.judge(&demand_for(finish, dealer), (said.won != has_won).then(|| scene.breach(message())));
                let message = || format!("{seat} bet {bet}, but the program says {} {}.", verb(said.won), said.chips);
                self.ledger.judge(&CHIPS, (said.chips != bet).then(|| scene.breach(message())));
            }
            has_won
        })
    }

    fn summary(&mut self, log: &Log, records: [[Record; 3]; 2]) {
        let is_wrong =
            |seat: &Seat| records.iter().all(|records| log.summary[seat.index()] != Some(records[seat.index()]));
        let breach = Seat::ALL.into_iter().find(is_wrong).and_then(|seat| {
            let (Record { won, lost }, text) = (records[0][seat.index()], excerpt(&log.after_last_round));
            let said = match log.summary[seat.index()] {
                Some(said) => format!("the program says {} and {}", said.won, said.lost),
                None if log.after_last_round.to_lowercase().contains(&seat.to_string().to_lowercase()) => {
                    let message = format!("No line for {seat} reads like `{seat} won 1 times and lost 2 times`.");
                    self.ledger.give_up(Unread { message, text, advice: ADVICE.into() });
                    return None;
                }
                None => "the program does not say so".into(),
            };
            let message = format!("{seat} won {won} of the rounds and lost {lost}, but {said}.");
            Some(Breach { message, example: text, size: log.rounds.len() })
        });
        self.cases.note(Case::Summary);
        self.ledger.judge(&SUMMARY, breach);
    }

    /// The bots to play another game beside, if that may show a case that has not been seen.
    pub(super) fn bots_to_see_more(&self, number: usize) -> Option<Bot> {
        let unseen: Vec<_> = self.cases.unseen().filter(|&case| self.cases.can_come(case)).collect();
        let case = unseen.get(number % unseen.len().max(1))?;
        Some(case.bots().unwrap_or(BOTS[number % BOTS.len()]))
    }

    pub(super) fn report(mut self) -> Report {
        self.bots.judge_chances(&mut self.ledger);
        self.dealer.explain(&mut self.ledger);
        let unseen = self.cases.unseen().map(|case| case.to_string()).collect();
        self.ledger.report(self.games, Some(self.rounds), unseen)
    }
}

fn demand_for(player: Finish, dealer: Finish) -> Demand {
    let sentence = match Ruling::of(player, dealer) {
        Ruling::PlayerBust => "a bust player loses, even when the dealer is bust too",
        Ruling::DealerBlackjack => "the dealer's blackjack beats every hand, even a blackjack",
        Ruling::PlayerBlackjack => "a blackjack beats every other hand, even a longer 21",
        Ruling::DealerBust => "when the dealer is bust, every player who is not wins",
        Ruling::Higher => "a player whose total is higher than the dealer's wins, whatever the other players have",
        Ruling::Tie => "a player whose total equals the dealer's loses",
        Ruling::Lower => "a player whose total is lower than the dealer's loses",
    };
    Demand { rule: Rule::Result, sentence: format!("{}.", capitalized(sentence)).into(), unit: "such hand" }
}
