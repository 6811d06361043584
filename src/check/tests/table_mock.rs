//! A table program, with any one bug.

use super::{Console, Mock, State, WELCOME, exit, shuffled, total};
use crate::cards::{Card, Dice};
use crate::wording::rank_name;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    /// Cards in words, and a pause after each turn.
    Course,
    /// The protocol's lines and no cards.
    Bare,
    /// Results in words of its own.
    Reworded,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bug {
    AcesAreEleven,
    TakesAnyBet,
    RefusesAHundred,
    BetsOneMore,
    LowRiskBetsFiftyOne,
    LowRiskNeverBetsFifty,
    LowRiskHitsSeventeen,
    HighRiskHitsSoftNineteen,
    RandomMostlyHits,
    AlwaysHighestBidder,
    NeverSwitchesBack,
    SwitchesAtThree,
    SwitchesAtOne,
    SwitchesLate,
    CountsOnlyWins,
    PlaysAsInACasino,
    TiesGoLater,
    BetTiesGoLater,
    HitsWhenLevel,
    ChasesBust,
    ChasesBlackjack,
    LongerTwentyOneIsBlackjack,
    TieWins,
    BothBustWins,
    BothBlackjackWins,
    BlackjackTiesTwentyOne,
    PaysDouble,
    SummarySwapped,
    NeverStops,
    NoSummary,
    SummaryInOtherWords,
    CrashesInRoundNine,
}

#[derive(Clone, Copy)]
pub(super) struct Table(pub(super) Style, pub(super) Option<Bug>);

const NAMES: [&str; 4] = ["Player1", "Bot1", "Bot2", "Dealer"];

#[derive(Clone, Copy, Default)]
struct Played {
    bet: u16,
    total: u8,
    is_blackjack: bool,
}

struct Game<'a> {
    table: Table,
    console: &'a mut Console,
    dice: &'a mut Dice,
    bots: String,
    deck: Vec<Card>,
    round: usize,
    net_wins: [i32; 3],
    earlier_net_wins: [i32; 3],
    has_switched: bool,
    played: [Played; 4],
}

impl Mock for Table {
    fn run(&self, console: &mut Console, dice: &mut Dice) -> Result<(), State> {
        console.line(WELCOME);
        console.line("Choose Bot strategy: random (R) - low risk (LR) - high risk (HR)");
        let bots = console.read()?;
        let played = Default::default();
        Game {
            table: *self,
            console,
            dice,
            bots,
            deck: Vec::new(),
            round: 0,
            net_wins: [0; 3],
            earlier_net_wins: [0; 3],
            has_switched: false,
            played,
        }
        .play()
    }
}

impl Game<'_> {
    fn has(&self, bug: Bug) -> bool {
        self.table.1 == Some(bug)
    }

    fn play(&mut self) -> Result<(), State> {
        while self.round == 0 || self.console.read()? == "yes" || self.has(Bug::NeverStops) {
            self.round += 1;
            if self.round == 9 && self.has(Bug::CrashesInRoundNine) {
                return Err(exit(false));
            }
            (0..4).try_for_each(|actor| self.turn(actor))?;
            self.earlier_net_wins = self.net_wins;
            (0..3).for_each(|seat| self.settle(seat));
            self.console.line("Do you want to play again?");
        }
        for (name, net) in NAMES.iter().zip(self.net_wins).filter(|_| self.table.1 != Some(Bug::NoSummary)) {
            let net = if self.table.1 == Some(Bug::SummarySwapped) { -net } else { net };
            let won = if self.table.1 == Some(Bug::SummaryInOtherWords) { "gained" } else { "won" };
            self.console.line(format!(
                "{name} {won} {} times and lost {} times",
                (self.round as i32 + net) / 2,
                (self.round as i32 - net) / 2
            ));
        }
        Ok(())
    }

    fn turn(&mut self, actor: usize) -> Result<(), State> {
        let prefix = format!("Round {}: {}", self.round, NAMES[actor]);
        self.console.line(format!("{prefix} is playing"));
        let bet = if actor < 3 { self.bet(actor)? } else { 0 };
        let mut cards = vec![self.draw()];
        loop {
            cards.push(self.draw());
            let as_eleven = || cards.iter().map(|card| if card.value() == 1 { 11 } else { card.value() }).sum();
            let total = if self.has(Bug::AcesAreEleven) { as_eleven() } else { total(&cards) };
            self.played[actor] = Played { bet, total, is_blackjack: total == 21 && cards.len() == 2 };
            if self.table.0 != Style::Bare {
                let names =
                    cards.iter().map(|&card| format!("{} {:?}  -  ", rank_name(card), card.suit()).to_uppercase());
                self.console.line(names.collect::<String>());
            }
            self.console.line(format!("{prefix}'s score is: {total}"));
            if total >= 21 {
                break;
            }
            let hits = self.hits(actor, total, total > cards.iter().map(|card| card.value()).sum())?;
            self.console.line(format!("{prefix} #{} {}", cards.len() - 1, if hits { "HIT" } else { "HOLD" }));
            if !hits {
                break;
            }
        }
        if self.table.0 == Style::Course {
            self.console.line("Press Enter key to continue...");
            self.console.read()?;
        }
        Ok(())
    }

    fn draw(&mut self) -> Card {
        if self.deck.is_empty() {
            self.deck = shuffled(self.dice);
        }
        self.deck.pop().unwrap()
    }

    fn bet(&mut self, seat: usize) -> Result<u16, State> {
        let bet = match (self.bots.as_str(), self.table.1) {
            _ if seat == 0 => loop {
                self.console.line("How much do you want to bet?");
                let typed = self.console.read()?.parse().ok();
                let allowed = 1..=100 - u16::from(self.has(Bug::RefusesAHundred));
                if let Some(bet) = typed.filter(|bet| allowed.contains(bet) || self.has(Bug::TakesAnyBet)) {
                    break bet + u16::from(self.has(Bug::BetsOneMore));
                }
            },
            ("LR", Some(Bug::LowRiskBetsFiftyOne)) => self.dice.between(10..=51),
            ("LR", Some(Bug::LowRiskNeverBetsFifty)) => self.dice.between(10..=49),
            ("LR", _) => self.dice.between(10..=50),
            ("HR", _) => self.dice.between(50..=100),
            _ => self.dice.between(1..=100),
        };
        self.console.line(format!("{} bet {bet}", NAMES[seat]));
        Ok(bet)
    }

    fn hits(&mut self, actor: usize, total: u8, is_soft: bool) -> Result<bool, State> {
        Ok(match (actor, self.bots.as_str()) {
            (0, _) => {
                self.console.line("Decide your action (hit or hold)");
                self.console.read()? == "hit"
            }
            (3, _) => total < self.dealer_holds_on(),
            (_, "LR") => total < 17 + u8::from(self.has(Bug::LowRiskHitsSeventeen)),
            (_, "HR") => total < 19 + u8::from(is_soft && self.has(Bug::HighRiskHitsSoftNineteen)),
            _ => self.dice.fraction() < if self.has(Bug::RandomMostlyHits) { 0.7 } else { 0.5 },
        })
    }

    fn dealer_holds_on(&self) -> u8 {
        let net_wins = match self.table.1 {
            Some(Bug::SwitchesLate) => self.earlier_net_wins,
            Some(Bug::CountsOnlyWins) => self.net_wins.map(|net| (self.round as i32 - 1 + net) / 2),
            _ => self.net_wins,
        };
        let most = net_wins.into_iter().max().unwrap();
        let hunts_winner = match self.table.1 {
            Some(Bug::AlwaysHighestBidder) => false,
            Some(Bug::NeverSwitchesBack) => self.has_switched,
            Some(Bug::SwitchesAtThree) => most >= 3,
            Some(Bug::SwitchesAtOne) => most >= 1,
            _ => most >= 2,
        };
        let is_later_first = self.has(Bug::TiesGoLater) || (self.has(Bug::BetTiesGoLater) && !hunts_winner);
        let key = |seat: usize| if hunts_winner { net_wins[seat] } else { self.played[seat].bet.into() };
        let seat = (0..3).max_by_key(|&seat| (key(seat), if is_later_first { seat } else { 2 - seat })).unwrap();
        match (self.played[seat], self.table.1) {
            (_, Some(Bug::PlaysAsInACasino)) => 17,
            (Played { total: 22.., .. }, Some(Bug::ChasesBust))
            | (Played { is_blackjack: true, .. }, Some(Bug::ChasesBlackjack)) => 21,
            (Played { total: 22.., .. }, _) => 0,
            (Played { is_blackjack: true, .. }, _)
            | (Played { total: 21, .. }, Some(Bug::LongerTwentyOneIsBlackjack)) => 17,
            (Played { total, .. }, bug) => total + u8::from(bug == Some(Bug::HitsWhenLevel)),
        }
    }

    fn settle(&mut self, seat: usize) {
        let (player, dealer) = (self.played[seat], self.played[3]);
        let wins = match () {
            () if player.total > 21 => dealer.total > 21 && self.has(Bug::BothBustWins),
            () if dealer.is_blackjack => player.is_blackjack && self.has(Bug::BothBlackjackWins),
            () if player.is_blackjack => !(dealer.total == 21 && self.has(Bug::BlackjackTiesTwentyOne)),
            () => dealer.total > 21 || player.total + u8::from(self.has(Bug::TieWins)) > dealer.total,
        };
        self.net_wins[seat] += if wins { 1 } else { -1 };
        self.has_switched |= self.net_wins[seat] >= 2;
        let chips = player.bet * if player.is_blackjack && self.has(Bug::PaysDouble) { 2 } else { 1 };
        self.console.line(match (self.table.0, wins) {
            (Style::Reworded, _) => format!("{}: {}{chips}", NAMES[seat], if wins { '+' } else { '-' }),
            (_, true) => format!("Round {}: {} won {chips} chips", self.round, NAMES[seat]),
            (_, false) => format!("Round {}: {} lost {chips} chips", self.round, NAMES[seat]),
        });
    }
}
