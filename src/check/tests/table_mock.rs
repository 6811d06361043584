//! A table program, in any style and with any one bug.

use std::time::Duration;

use super::table_bugs::TableBug::{self, *};
use super::table_styles::TableStyle;
use super::{Mock, MockConsole, ProgramState, WELCOME, exited_with, shuffled_deck, total};
use crate::cards::{Card, Dice};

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

impl Mock for MockTable {
    fn run(&self, console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState> {
        let Self { style, bug } = *self;
        MockGame { style, bug, console, dice, bots: "LR".into(), state: GameState::default() }.play()
    }
}

const NAMES: [&str; 4] = ["Player1", "Bot1", "Bot2", "Dealer"];
const PERSON: usize = 0;
const DEALER: usize = 3;

/// One actor's bet and hand in the current round.
#[derive(Clone, Default)]
struct PlayedHand {
    bet: u16,
    cards: Vec<Card>,
    total: u8,
}

impl PlayedHand {
    fn is_blackjack(&self) -> bool {
        self.total == 21 && self.cards.len() == 2
    }
}

#[derive(Default)]
struct GameState {
    deck: Vec<Card>,
    round: usize,
    /// How many rounds each seat has won, and how many it has lost.
    records: [(i32, i32); 3],
    earlier_records: [(i32, i32); 3],
    /// Whether any seat has reached 2 net wins.
    has_switched: bool,
    played: [PlayedHand; 4],
}

/// A game that a mock table program is running.
struct MockGame<'a> {
    style: TableStyle,
    bug: Option<TableBug>,
    console: &'a mut MockConsole,
    dice: &'a mut Dice,
    bots: String,
    state: GameState,
}

impl MockGame<'_> {
    fn has_bug(&self, bug: TableBug) -> bool {
        self.bug == Some(bug)
    }

    fn ask(&mut self, question: &str) -> Result<String, ProgramState> {
        self.console.ask(&format!("{question}{}", self.style.question_end))
    }

    /// Plays rounds while the checker answers yes, and then prints the summary.
    fn play(&mut self) -> Result<(), ProgramState> {
        self.console.print_line(WELCOME);
        if let Some(question) = self.style.opening {
            self.console.ask(question)?;
        }
        if !self.has_bug(NeverAsksForBots) {
            self.bots = self.ask("Choose Bot strategy: random (R) - low risk (LR) - high risk (HR)")?;
        }
        if let Some(IgnoresStrategy(always)) = self.bug {
            self.bots = always.into();
        }
        loop {
            self.play_round()?;
            let says_yes = self.ask("Do you want to play again?")? == "yes";
            if (!says_yes && !self.has_bug(NeverStops)) || self.has_bug(NeverPlaysAgain) {
                break;
            }
        }
        self.pause()?;
        for (seat, name) in NAMES[..DEALER].iter().enumerate() {
            let (won, lost) = self.state.records[seat];
            let (verb, (won, lost)) = match self.bug {
                Some(NoSummary) => break,
                Some(SummaryInOtherWords) => ("gained", (won, lost)),
                Some(SummarySwapped) => ("won", (lost, won)),
                Some(SummaryMissesLastRound) => ("won", self.state.earlier_records[seat]),
                _ => ("won", (won, lost)),
            };
            self.console.print_line(format!("{name} {verb} {won} times and lost {lost} times"));
        }
        Ok(())
    }

    fn play_round(&mut self) -> Result<(), ProgramState> {
        self.state.round += 1;
        if self.has_bug(CrashesInRound(self.state.round)) {
            return Err(exited_with(1));
        }
        if self.has_bug(HangsInRound(self.state.round)) {
            return Err(ProgramState::TimedOut(Duration::from_secs(10)));
        }
        for actor in 0..4 {
            self.play_turn(actor)?;
        }
        for seat in 0..3 {
            self.print_about(seat, self.style.about_seat);
        }
        self.state.earlier_records = self.state.records;
        for seat in 0..3 {
            self.settle(seat);
        }
        Ok(())
    }

    /// Prints one of the style's texts, filled in with the facts of this seat.
    fn print_about(&mut self, seat: usize, text: &str) {
        let (won, lost) = self.state.records[seat];
        let hand = &self.state.played[seat];
        let facts = [
            ("ROUND", self.state.round.to_string()),
            ("TOTAL", hand.total.to_string()),
            ("BET", hand.bet.to_string()),
            ("WON", won.to_string()),
            ("LOST", lost.to_string()),
            ("NAME", NAMES[seat].into()),
            ("CARDS", hand.cards.iter().map(|card| format!("{card} ")).collect()),
        ];
        self.console.print(facts.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value)));
    }

    /// Plays and prints the turn of the actor with this index.
    fn play_turn(&mut self, actor: usize) -> Result<(), ProgramState> {
        let prefix = format!("Round {}: {}", self.state.round, NAMES[actor]);
        self.console.print_line(format!("{prefix} is playing"));
        let bet = if actor == DEALER { 0 } else { self.take_bet(actor)? };
        if actor == DEALER {
            self.print_about(self.target(), self.style.about_target);
        }
        let mut cards = vec![self.draw()];
        loop {
            cards.push(self.draw());
            let total = self.count(&cards);
            self.state.played[actor] = PlayedHand { bet, cards: cards.clone(), total };
            if let Some(spell_card) = self.style.spell_card {
                self.console.print_line(cards.iter().copied().map(spell_card).collect::<String>());
            }
            self.console.print_line(format!("{prefix}'s score is: {total}"));
            if total > 21 || (total == 21 && !(actor == PERSON && self.has_bug(AsksOn21))) {
                break;
            }
            let hits = self.decides_to_hit(actor, total, total > cards.iter().map(|card| card.value()).sum())?;
            self.console.print_line(format!("{prefix} #{} {}", cards.len() - 1, if hits { "HIT" } else { "HOLD" }));
            if !hits {
                break;
            }
        }
        self.pause()
    }

    fn pause(&mut self) -> Result<(), ProgramState> {
        self.style.pause.map_or(Ok(()), |pause| self.console.ask(pause).map(drop))
    }

    /// The total that the mock gives `cards`.
    fn count(&self, cards: &[Card]) -> u8 {
        let of_rank = |rank| cards.iter().filter(|card| card.rank() == rank).count() as u8;
        let hard: u8 = cards.iter().map(|card| card.value()).sum();
        let with_elevens = hard + 10 * of_rank("A");
        match self.bug {
            Some(AcesAreEleven) => with_elevens,
            Some(AcesAreOne) => hard,
            Some(OnlyOneAceLowered) if with_elevens > 21 && of_rank("A") > 0 => with_elevens - 10,
            Some(KingsAreThirteen) => total(cards) + 3 * of_rank("K"),
            _ => total(cards),
        }
    }

    /// Takes the next card, from a new deck if the old one is used up.
    fn draw(&mut self) -> Card {
        if self.state.deck.is_empty() {
            self.state.deck = shuffled_deck(self.dice);
        }
        self.state.deck.pop().unwrap()
    }

    /// Asks for the person's bet or picks a bot's bet, and prints it.
    fn take_bet(&mut self, seat: usize) -> Result<u16, ProgramState> {
        let (low, high): (u16, u16) = match self.bots.as_str() {
            "LR" => (10, 50),
            "HR" => (50, 100),
            _ => (1, 100),
        };
        let bet = match self.bug {
            _ if seat == PERSON => loop {
                let typed = self.ask("How much do you want to bet?")?.parse().ok();
                let allowed = 1..=100 - u16::from(self.has_bug(RefusesAHundred));
                if let Some(bet) = typed.filter(|bet| allowed.contains(bet) || self.has_bug(TakesAnyBet)) {
                    break if self.has_bug(IgnoresTypedBet) { 10 } else { bet + u16::from(self.has_bug(BetsOneMore)) };
                }
            },
            Some(BetRange(bots, low_shift, high_shift)) if bots == self.bots => {
                self.dice.between(low.saturating_add_signed(low_shift)..=high.saturating_add_signed(high_shift))
            }
            Some(BetsOnlyTens) => 10 * self.dice.between(low.div_ceil(10)..=high / 10),
            _ => self.dice.between(low..=high),
        };
        if seat == PERSON && self.style.question_end != "\n" {
            self.pause()?;
        }
        self.console.print_line(format!("{} bet {bet}", NAMES[seat]));
        Ok(bet)
    }

    /// Whether the actor with this index hits on `total`. The person is asked.
    fn decides_to_hit(&mut self, actor: usize, total: u8, is_soft: bool) -> Result<bool, ProgramState> {
        if actor == PERSON {
            let typed_hit = self.ask("Decide your action (hit or hold)")? == "hit";
            return Ok(match self.bug {
                Some(IgnoresTypedAction) => total < 17,
                Some(AlwaysHitsBelow(limit)) => typed_hit || total < limit,
                _ => typed_hit,
            });
        }
        let limit: u8 = if self.bots == "LR" { 17 } else { 19 };
        Ok(match self.bug {
            _ if actor == DEALER => total < self.dealer_holds_on(),
            Some(Coin(chance)) if self.bots == "R" => self.dice.fraction() < chance,
            _ if self.bots == "R" => self.dice.fraction() < 0.5,
            Some(HoldsOn(bots, shift)) if bots == self.bots => total < limit.saturating_add_signed(shift),
            Some(HitsSoftLimit(bots)) if bots == self.bots => total < limit + u8::from(is_soft),
            _ => total < limit,
        })
    }

    /// The seat that the mock's dealer hunts in this round.
    fn target(&self) -> usize {
        let net_wins = match self.bug {
            Some(SwitchesLate) => self.state.earlier_records.map(|(won, lost)| won - lost),
            Some(CountsOnlyWins) => self.state.records.map(|(won, _)| won),
            _ => self.state.records.map(|(won, lost)| won - lost),
        };
        let most = net_wins.into_iter().max().unwrap();
        let hunts_winner = match self.bug {
            Some(AlwaysHighestBidder) => false,
            Some(NeverSwitchesBack) => self.state.has_switched,
            Some(SwitchesAt(threshold)) => most >= threshold,
            _ => most >= 2,
        };
        let is_later_first = self.has_bug(TiesGoLater) || (self.has_bug(BetTiesGoLater) && !hunts_winner);
        let key = |seat: usize| if hunts_winner { net_wins[seat] } else { self.state.played[seat].bet.into() };
        let seats = (0..3).filter(|&seat| !self.has_bug(NeverHunts(seat)));
        seats.max_by_key(|&seat| (key(seat), if is_later_first { seat } else { 2 - seat })).unwrap()
    }

    /// The lowest total on which the mock's dealer holds in this round.
    fn dealer_holds_on(&self) -> u8 {
        let target = &self.state.played[self.target()];
        match (target.total, self.bug) {
            (_, Some(PlaysAsInACasino)) | (21, Some(LongerTwentyOneIsBlackjack)) => 17,
            (22.., Some(ChasesBust)) => 21,
            (22.., _) => 0,
            (_, Some(HoldsAgainstBlackjackOn(limit))) if target.is_blackjack() => limit,
            _ if target.is_blackjack() => 17,
            (total, _) => total + u8::from(self.has_bug(HitsWhenLevel)),
        }
    }

    /// Decides whether this seat won the round, adds that to its record and prints its result.
    fn settle(&mut self, seat: usize) {
        let (player, dealer) = (&self.state.played[seat], &self.state.played[DEALER]);
        let wins = if player.total > 21 {
            dealer.total > 21 && self.has_bug(BothBustWins)
        } else if dealer.is_blackjack() {
            player.is_blackjack() && self.has_bug(BothBlackjackWins)
        } else if player.is_blackjack() {
            !(dealer.total == 21 && self.has_bug(BlackjackTiesTwentyOne))
        } else {
            (dealer.total > 21 && !self.has_bug(DealerBustIsIgnored))
                || player.total + u8::from(self.has_bug(TieWins)) > dealer.total
        };
        let chips = player.bet * if player.is_blackjack() && self.has_bug(PaysDouble) { 2 } else { 1 };
        let (won, lost) = &mut self.state.records[seat];
        *if wins { &mut *won } else { &mut *lost } += 1;
        self.state.has_switched |= *won - *lost >= 2;
        let (name, verb) = (NAMES[seat], if wins { "won" } else { "lost" });
        if self.has_bug(ResultsInOtherWords) {
            self.console.print_line(format!("{name}: {}{chips}", if wins { '+' } else { '-' }));
        } else if !self.has_bug(NoResultFor(seat)) {
            self.console.print_line(format!("Round {}: {name} {verb} {chips} chips", self.state.round));
        }
    }
}
