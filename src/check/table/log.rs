//! What a table program says happened, with no judgement yet.

use super::protocol::{Outcome, PERSON, Record, Said};
use crate::cards::{Card, Hand, Total};
use crate::notation::words::{lines, words};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Action, Actor, Bet, Bot, Seat};

/// One game.
pub(super) struct Log {
    pub(super) bots: Option<Bot>,
    pub(super) rounds: Vec<Round>,
    pub(super) summary: [Option<Record>; 3],
    /// What was printed since the last `Do you want to play again?`.
    pub(super) after_last_round: String,
    playing: Option<Actor>,
    /// Those on the latest line that had two or more, since the last total.
    cards: Vec<Card>,
    is_choosing_bots: bool,
}

#[derive(Default)]
pub(super) struct Round {
    pub(super) turns: [Turn; 4],
    pub(super) outcomes: [Option<Outcome>; 3],
    /// Whether the program has gone on to ask about another.
    pub(super) is_over: bool,
    /// What was printed from the dealer's last line on.
    pub(super) after_play: String,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Turn {
    pub(super) bet: Option<i64>,
    /// After the first two cards, and after each hit.
    pub(super) stages: Vec<Stage>,
    pub(super) hits: usize,
    pub(super) has_held: bool,
}

pub(super) struct Stage {
    /// As the program gives it. It is what its moves and results are judged by, so that one fault is reported once.
    pub(super) total: i64,
    pub(super) hand: Option<Hand>,
}

impl Log {
    pub(super) const fn new(bots: Option<Bot>) -> Self {
        Self {
            bots,
            rounds: Vec::new(),
            summary: [None; 3],
            after_last_round: String::new(),
            playing: None,
            cards: Vec::new(),
            is_choosing_bots: false,
        }
    }

    pub(super) fn read(&mut self, text: &str) {
        lines(text).for_each(|line| self.read_line(line));
    }

    pub(super) fn read_line(&mut self, line: &str) {
        let said = Said::on(line);
        self.after_last_round.extend([line, "\n"]);
        match said {
            Said::AskedBots => self.is_choosing_bots = true,
            Said::AskedAgain => self.after_last_round.clear(),
            Said::Summary(seat, record) => self.summary[seat.index()] = Some(record),
            Said::Playing(_, actor) => {
                self.rounds.extend((actor == PERSON).then(Round::default));
                (self.playing, self.is_choosing_bots) = (Some(actor), false);
                self.cards.clear();
            }
            // A transcript may show what was typed.
            Said::Other if self.is_choosing_bots => {
                self.bots = line.trim_start_matches(['>', ' ']).trim().parse().ok().or(self.bots)
            }
            Said::Other => {
                let cards: Vec<_> = words(line).iter().filter_map(|word| word.card()).collect();
                if cards.len() >= 2 {
                    self.cards = cards;
                }
            }
            _ => {}
        }
        if let (Some(round), Some(playing)) = (self.rounds.last_mut().filter(|round| !round.is_over), self.playing) {
            round.note(line, said, playing, &mut self.cards);
        }
    }
}

impl Round {
    fn note(&mut self, line: &str, said: Said, playing: Actor, cards: &mut Vec<Card>) {
        self.text.extend([line, "\n"]);
        self.after_play.extend([line, "\n"]);
        let turn = &mut self.turns[playing.index()];
        match said {
            Said::Bet(actor, chips) if actor == playing && turn.stages.is_empty() => turn.bet = Some(chips),
            Said::Total(actor, total) if actor == playing && turn.stages.len() <= turn.hits => {
                turn.add_stage(total, &std::mem::take(cards));
                self.after_play.clear();
            }
            Said::Decided(actor, Action::Hit) if actor == playing => turn.hits += 1,
            Said::Decided(actor, Action::Hold) if actor == playing => turn.has_held = true,
            Said::Result(seat, outcome) => self.outcomes[seat.index()] = Some(outcome),
            Said::AskedAgain => self.is_over = true,
            _ => {}
        }
    }

    pub(super) const fn turn(&self, actor: Actor) -> &Turn {
        &self.turns[actor.index()]
    }

    /// The first actor whose turn cannot be followed.
    pub(super) fn gap(&self) -> Option<Actor> {
        let is_whole = |actor| {
            let turn = self.turn(actor);
            turn.stages.len() == turn.hits + 1 && (actor == Actor::Dealer || turn.bet.is_some())
        };
        Actor::ALL.into_iter().find(|&actor| !is_whole(actor))
    }

    pub(super) fn chips(&self) -> [i64; 3] {
        Seat::ALL.map(|seat| self.turn(seat.into()).bet.unwrap_or(0))
    }

    /// `None` if one of them is no legal bet.
    pub(super) fn bets(&self) -> Option<[Bet; 3]> {
        let [first, second, third] = self.chips().map(|chips| Bet::new(chips.try_into().ok()?));
        Some([first?, second?, third?])
    }

    pub(super) fn finishes(&self) -> [Finish; 3] {
        Seat::ALL.map(|seat| self.turn(seat.into()).finish())
    }

    pub(super) fn cards(&self) -> usize {
        self.turns.iter().map(|turn| turn.stages.len() + 1).sum()
    }
}

impl Turn {
    /// The `cards` count as shown only if they are the last stage's and one more.
    fn add_stage(&mut self, total: i64, cards: &[Card]) {
        let follows = |last: &Stage| last.hand.is_none_or(|hand| hand.cards().iter().all(|card| cards.contains(card)));
        let is_this_hand = cards.len() == self.stages.len() + 2 && self.stages.last().is_none_or(follows);
        self.stages.push(Stage { total, hand: Hand::new(cards).filter(|_| is_this_hand) });
    }

    pub(super) fn total(&self) -> i64 {
        self.stages.last().map_or(0, |stage| stage.total)
    }

    pub(super) fn finish(&self) -> Finish {
        let hard = u8::try_from(self.total()).unwrap_or(u8::MAX);
        Finish::new(Total { hard: hard.min(TURN_ENDS_AT + 1), ace: false }, self.stages.len() + 1)
    }

    /// Each stage, and whether it was hit. A turn that just ends is a hold.
    pub(super) fn moves(&self) -> impl Iterator<Item = (&Stage, bool)> + Clone {
        self.stages.iter().enumerate().map(|(index, stage)| (stage, index + 1 < self.stages.len()))
    }

    /// The first of those that a player who hits below `limit` would not make.
    pub(super) fn first_departure(&self, limit: u8) -> Option<(&Stage, bool)> {
        self.moves().find(|(stage, hit)| *hit != (stage.total < limit.min(TURN_ENDS_AT).into()))
    }

    /// As in `12, 19 (KH 2D 7S)`.
    pub(super) fn story(&self) -> String {
        let totals: Vec<_> = self.stages.iter().map(|stage| stage.total.to_string()).collect();
        let cards =
            self.stages.last().and_then(|stage| stage.hand).map(|hand| format!(" ({hand})")).unwrap_or_default();
        let mark = if self.finish() == Finish::BLACKJACK { ", a blackjack" } else { "" };
        format!("{}{cards}{mark}", totals.join(", then "))
    }
}
