//! A table program, with any one bug.

use super::{Mock, MockConsole, ProgramState, WELCOME, exited_with, shuffled_deck, total};
use crate::cards::{Card, Dice};
use crate::wording::rank_name;

/// The wording of a mock table program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TableStyle {
    /// Cards in words, and a pause after each turn.
    Course,
    /// The protocol's lines and no cards.
    Bare,
    /// Results in words of its own.
    Reworded,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TableBug {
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

/// A mock table program.
#[derive(Clone, Copy)]
pub(super) struct MockTable {
    style: TableStyle,
    bug: Option<TableBug>,
}

impl MockTable {
    pub(super) const fn new(style: TableStyle, bug: Option<TableBug>) -> Self {
        Self { style, bug }
    }
}

const NAMES: [&str; 4] = ["Player1", "Bot1", "Bot2", "Dealer"];
const PERSON: usize = 0;
const DEALER: usize = 3;

/// One actor's bet and hand in the current round.
#[derive(Clone, Copy, Default)]
struct PlayedHand {
    bet: u16,
    total: u8,
    is_blackjack: bool,
}

/// A game that a mock table program is running.
struct MockGame<'a> {
    table: MockTable,
    console: &'a mut MockConsole,
    dice: &'a mut Dice,
    bots: String,
    deck: Vec<Card>,
    round: usize,
    net_wins: [i32; 3],
    earlier_net_wins: [i32; 3],
    /// Whether any seat has reached 2 net wins.
    has_switched: bool,
    played: [PlayedHand; 4],
}

impl Mock for MockTable {
    fn run(&self, console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState> {
        console.print_line(WELCOME);
        console.print_line("Choose Bot strategy: random (R) - low risk (LR) - high risk (HR)");
        let bots = console.read_answer()?;
        let played = Default::default();
        MockGame {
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

impl MockGame<'_> {
    fn has_bug(&self, bug: TableBug) -> bool {
        self.table.bug == Some(bug)
    }

    /// Plays rounds while the checker answers yes, and then prints the summary.
    fn play(&mut self) -> Result<(), ProgramState> {
        while self.round == 0 || self.console.read_answer()? == "yes" || self.has_bug(TableBug::NeverStops) {
            self.round += 1;
            if self.round == 9 && self.has_bug(TableBug::CrashesInRoundNine) {
                return Err(exited_with(1));
            }
            for actor in 0..4 {
                self.play_turn(actor)?;
            }
            self.earlier_net_wins = self.net_wins;
            for seat in 0..3 {
                self.settle(seat);
            }
            self.console.print_line("Do you want to play again?");
        }
        if self.has_bug(TableBug::NoSummary) {
            return Ok(());
        }
        for (name, net) in NAMES.iter().zip(self.net_wins) {
            let net = if self.has_bug(TableBug::SummarySwapped) { -net } else { net };
            let won = if self.has_bug(TableBug::SummaryInOtherWords) { "gained" } else { "won" };
            self.console.print_line(format!(
                "{name} {won} {} times and lost {} times",
                (self.round as i32 + net) / 2,
                (self.round as i32 - net) / 2
            ));
        }
        Ok(())
    }

    /// Plays and prints the turn of the actor with this index.
    fn play_turn(&mut self, actor: usize) -> Result<(), ProgramState> {
        let prefix = format!("Round {}: {}", self.round, NAMES[actor]);
        self.console.print_line(format!("{prefix} is playing"));
        let bet = if actor != DEALER { self.take_bet(actor)? } else { 0 };
        let mut cards = vec![self.draw()];
        loop {
            cards.push(self.draw());
            let as_eleven = || cards.iter().map(|card| if card.value() == 1 { 11 } else { card.value() }).sum();
            let total = if self.has_bug(TableBug::AcesAreEleven) { as_eleven() } else { total(&cards) };
            self.played[actor] = PlayedHand { bet, total, is_blackjack: total == 21 && cards.len() == 2 };
            if self.table.style != TableStyle::Bare {
                let names =
                    cards.iter().map(|&card| format!("{} {:?}  -  ", rank_name(card), card.suit()).to_uppercase());
                self.console.print_line(names.collect::<String>());
            }
            self.console.print_line(format!("{prefix}'s score is: {total}"));
            if total >= 21 {
                break;
            }
            let hits = self.decides_to_hit(actor, total, total > cards.iter().map(|card| card.value()).sum())?;
            self.console.print_line(format!("{prefix} #{} {}", cards.len() - 1, if hits { "HIT" } else { "HOLD" }));
            if !hits {
                break;
            }
        }
        if self.table.style == TableStyle::Course {
            self.console.print_line("Press Enter key to continue...");
            self.console.read_answer()?;
        }
        Ok(())
    }

    /// Takes the next card, from a new deck if the old one is used up.
    fn draw(&mut self) -> Card {
        if self.deck.is_empty() {
            self.deck = shuffled_deck(self.dice);
        }
        self.deck.pop().unwrap()
    }

    /// Asks for the person's bet or picks a bot's bet, and prints it.
    fn take_bet(&mut self, seat: usize) -> Result<u16, ProgramState> {
        let bet = match (self.bots.as_str(), self.table.bug) {
            _ if seat == PERSON => loop {
                self.console.print_line("How much do you want to bet?");
                let typed = self.console.read_answer()?.parse().ok();
                let allowed = 1..=100 - u16::from(self.has_bug(TableBug::RefusesAHundred));
                if let Some(bet) = typed.filter(|bet| allowed.contains(bet) || self.has_bug(TableBug::TakesAnyBet)) {
                    break bet + u16::from(self.has_bug(TableBug::BetsOneMore));
                }
            },
            ("LR", Some(TableBug::LowRiskBetsFiftyOne)) => self.dice.between(10..=51),
            ("LR", Some(TableBug::LowRiskNeverBetsFifty)) => self.dice.between(10..=49),
            ("LR", _) => self.dice.between(10..=50),
            ("HR", _) => self.dice.between(50..=100),
            _ => self.dice.between(1..=100),
        };
        self.console.print_line(format!("{} bet {bet}", NAMES[seat]));
        Ok(bet)
    }

    /// Whether the actor with this index hits on `total`. The person is asked.
    fn decides_to_hit(&mut self, actor: usize, total: u8, is_soft: bool) -> Result<bool, ProgramState> {
        Ok(match (actor, self.bots.as_str()) {
            (PERSON, _) => {
                self.console.print_line("Decide your action (hit or hold)");
                self.console.read_answer()? == "hit"
            }
            (DEALER, _) => total < self.dealer_holds_on(),
            (_, "LR") => total < 17 + u8::from(self.has_bug(TableBug::LowRiskHitsSeventeen)),
            (_, "HR") => total < 19 + u8::from(is_soft && self.has_bug(TableBug::HighRiskHitsSoftNineteen)),
            _ => self.dice.fraction() < if self.has_bug(TableBug::RandomMostlyHits) { 0.7 } else { 0.5 },
        })
    }

    /// The lowest total on which the mock's dealer holds in this round, which a bug may spoil.
    fn dealer_holds_on(&self) -> u8 {
        let net_wins = match self.table.bug {
            Some(TableBug::SwitchesLate) => self.earlier_net_wins,
            Some(TableBug::CountsOnlyWins) => self.net_wins.map(|net| (self.round as i32 - 1 + net) / 2),
            _ => self.net_wins,
        };
        let most = net_wins.into_iter().max().unwrap();
        let hunts_winner = match self.table.bug {
            Some(TableBug::AlwaysHighestBidder) => false,
            Some(TableBug::NeverSwitchesBack) => self.has_switched,
            Some(TableBug::SwitchesAtThree) => most >= 3,
            Some(TableBug::SwitchesAtOne) => most >= 1,
            _ => most >= 2,
        };
        let is_later_first =
            self.has_bug(TableBug::TiesGoLater) || (self.has_bug(TableBug::BetTiesGoLater) && !hunts_winner);
        let key = |seat: usize| if hunts_winner { net_wins[seat] } else { self.played[seat].bet.into() };
        let seat = (0..3).max_by_key(|&seat| (key(seat), if is_later_first { seat } else { 2 - seat })).unwrap();
        match (self.played[seat], self.table.bug) {
            (_, Some(TableBug::PlaysAsInACasino)) => 17,
            (PlayedHand { total: 22.., .. }, Some(TableBug::ChasesBust))
            | (PlayedHand { is_blackjack: true, .. }, Some(TableBug::ChasesBlackjack)) => 21,
            (PlayedHand { total: 22.., .. }, _) => 0,
            (PlayedHand { is_blackjack: true, .. }, _)
            | (PlayedHand { total: 21, .. }, Some(TableBug::LongerTwentyOneIsBlackjack)) => 17,
            (PlayedHand { total, .. }, bug) => total + u8::from(bug == Some(TableBug::HitsWhenLevel)),
        }
    }

    /// Decides whether this seat won the round, updates its net wins and prints its result.
    fn settle(&mut self, seat: usize) {
        let player = self.played[seat];
        let dealer = self.played[DEALER];
        let wins = if player.total > 21 {
            dealer.total > 21 && self.has_bug(TableBug::BothBustWins)
        } else if dealer.is_blackjack {
            player.is_blackjack && self.has_bug(TableBug::BothBlackjackWins)
        } else if player.is_blackjack {
            !(dealer.total == 21 && self.has_bug(TableBug::BlackjackTiesTwentyOne))
        } else {
            dealer.total > 21 || player.total + u8::from(self.has_bug(TableBug::TieWins)) > dealer.total
        };
        self.net_wins[seat] += if wins { 1 } else { -1 };
        self.has_switched |= self.net_wins[seat] >= 2;
        let chips = player.bet * if player.is_blackjack && self.has_bug(TableBug::PaysDouble) { 2 } else { 1 };
        self.console.print_line(match (self.table.style, wins) {
            (TableStyle::Reworded, _) => format!("{}: {}{chips}", NAMES[seat], if wins { '+' } else { '-' }),
            (_, true) => format!("Round {}: {} won {chips} chips", self.round, NAMES[seat]),
            (_, false) => format!("Round {}: {} lost {chips} chips", self.round, NAMES[seat]),
        });
    }
}
