//! A solitaire program, in any style and with any one bug.

use std::time::Duration;

use super::solitaire_bugs::SolitaireBug::{self, *};
use super::solitaire_bugs::score;
use super::solitaire_styles::{Asking, SolitaireStyle};
use super::{Mock, MockConsole, ProgramState, WELCOME, exited_with, shuffled_deck};
use crate::cards::{Card, Dice};

/// A mock solitaire program.
#[derive(Clone, Copy)]
pub(super) struct MockSolitaire {
    style: SolitaireStyle,
    bug: Option<SolitaireBug>,
}

type Spots = [Option<Card>; 20];

impl Mock for MockSolitaire {
    fn run(&self, console: &mut MockConsole, dice: &mut Dice) -> Result<(), ProgramState> {
        console.print_line(WELCOME);
        for &(question, needed) in self.style.opening {
            if console.ask(question)? != needed && !needed.is_empty() {
                return Ok(());
            }
        }
        let mut spots = Spots::default();
        if !self.has_bug(NoFirstBoard) {
            self.print_board(console, &spots);
        }
        let mut deck = self.deck(dice).into_iter();
        let mut moves = 0;
        while !self.is_over(&spots, moves) {
            let card = deck.next().ok_or(exited_with(1))?;
            if self.has_bug(CrashesOnCard(card)) {
                return Err(exited_with(1));
            }
            console.print(self.style.deal_text.replace("{}", &self.style.spelling[0](card)));
            let before = spots;
            moves += self.ask_and_place(console, &mut spots, card)?;
            match self.bug {
                Some(NoLastBoard) if self.is_over(&spots, moves) => {}
                Some(NoBoardAfterDiscard) if before[..16] == spots[..16] => {}
                Some(ShowsBoardBeforeTheMove) => self.print_board(console, &before),
                _ => self.print_board(console, &spots),
            }
        }
        self.print_ending(console, score(&spots, self.bug));
        Ok(())
    }
}

impl MockSolitaire {
    pub(super) const fn new(style: SolitaireStyle, bug: Option<SolitaireBug>) -> Self {
        Self { style, bug }
    }

    fn has_bug(&self, bug: SolitaireBug) -> bool {
        self.bug == Some(bug)
    }

    /// The cards in the order in which the mock deals them.
    fn deck(&self, dice: &mut Dice) -> Vec<Card> {
        let mut deck = shuffled_deck(dice);
        match self.bug {
            Some(DrawsWithReplacement) => deck.fill_with(|| shuffled_deck(dice)[0]),
            Some(FixedSeed) => deck = shuffled_deck(&mut Dice::from_seed(42)),
            Some(BarelyShuffles) => {
                deck = Card::all().collect();
                for _ in 0..6 {
                    deck.swap(dice.between(0..=51).into(), dice.between(0..=51).into());
                }
            }
            Some(LacksCard(lacking)) => deck.retain(|&card| card != lacking),
            Some(LacksRank(rank)) => deck.retain(|card| card.rank() != rank),
            Some(HasCardTwice(card)) => deck.insert(dice.between(0..=52).into(), card),
            _ => {}
        }
        deck
    }

    /// Whether the mock ends its game now. `moves` counts the answers so far, for the bug that counts refused ones.
    fn is_over(&self, spots: &Spots, moves: usize) -> bool {
        match self.bug {
            Some(CountsDiscards) => spots.iter().flatten().count() == 16,
            Some(NeedsAllTwenty) => !spots.contains(&None),
            Some(CountsRefusals) => moves >= 16,
            Some(EndsACardEarly) => spots[..16].iter().flatten().count() == 15,
            _ => !spots[..16].contains(&None),
        }
    }

    fn print_board(&self, console: &mut MockConsole, spots: &Spots) {
        let mut shown = *spots;
        match self.bug {
            Some(NeverShowsBoard) => return,
            Some(ShowsSpotsSwapped(first, second)) => shown.swap(first - 1, second - 1),
            Some(HidesCardOn(spot)) => shown[spot - 1] = None,
            _ => {}
        }
        let (free_label, draw) = self.style.layout;
        let free = |number: usize| free_label.map_or(number.to_string(), str::to_owned);
        let labels = (1..).zip(shown).map(|(number, spot)| spot.map_or(free(number), self.style.spelling[1]));
        console.print(draw(&labels.collect::<Vec<_>>()));
    }

    fn print_ending(&self, console: &mut MockConsole, score: u8) {
        let [mut scoring, mut score_text, mut done] = self.style.ending;
        let mut score = score.to_string();
        match self.bug {
            Some(NoScoringMessage) => scoring = "",
            Some(NoScore) => score_text = "",
            Some(NoDoneMessage) => done = "",
            Some(PrintsScoreAs(before, after)) => score = format!("{before}{score}{after}"),
            _ => {}
        }
        console.print([scoring, &score_text.replace("{}", &score), done].concat());
    }

    /// Asks for a move. Returns the index of its spot, or `None` if the answer is no move.
    fn ask_for_spot(&self, console: &mut MockConsole, spots: &Spots) -> Result<Option<usize>, ProgramState> {
        let next_discard = (16..20).find(|&index| spots[index].is_none()).or(Some(19));
        let (answer, last_spot) = match self.style.asking {
            Asking::Number(question) => (console.ask(question)?, 20),
            Asking::NumberOrWord { question, discard } => match console.ask(question)? {
                answer if answer == discard => return Ok(next_discard),
                answer => (answer, 16),
            },
            Asking::TwoQuestions { first, play, discard, spot } => match console.ask(first)? {
                answer if answer == discard => return Ok(next_discard),
                answer if answer == play => (console.ask(spot)?, 16),
                _ => return Ok(None),
            },
        };
        match answer.parse::<usize>() {
            Err(_) if self.has_bug(CrashesOnALetter) => Err(exited_with(1)),
            number => Ok(number.ok().filter(|number| (1..=last_spot).contains(number)).map(|number| number - 1)),
        }
    }

    /// Asks for a spot until the mock accepts one, and puts `card` there. Returns the number of answers, not counting
    /// an accepted discard.
    fn ask_and_place(&self, console: &mut MockConsole, spots: &mut Spots, card: Card) -> Result<usize, ProgramState> {
        for tries in 1.. {
            let Some(index) = self.ask_for_spot(console, spots)? else {
                if self.has_bug(LosesTheCardAtALetter) {
                    break;
                }
                console.print_line("There is no such move.");
                continue;
            };
            let is_accepted = match self.bug {
                Some(Hangs) if spots.iter().flatten().count() == 7 => {
                    return Err(ProgramState::TimedOut(Duration::from_secs(10)));
                }
                Some(RefusesFourthDiscard) if index == 19 => false,
                Some(RefusesSpot(spot)) if spot == index + 1 => false,
                _ if spots[index].is_none() => true,
                Some(ExitsAtTakenSpot) => return Err(exited_with(1)),
                Some(ChecksOnlyOnce) => tries > 1,
                Some(OverwritesSpot(spot)) => spot == index + 1,
                Some(FifthDiscard) => index >= 16,
                _ => self.has_bug(Overwrites),
            };
            if is_accepted {
                if let Some((question, needed)) = self.style.after_move
                    && (index >= 16 || !question.contains("discard"))
                    && console.ask(question)? != needed
                    && !needed.is_empty()
                {
                    continue;
                }
                spots[index] = Some(card);
                return Ok(tries - usize::from(index >= 16));
            }
            if !self.has_bug(RefusesSilently) {
                console.print(self.style.refusal);
            }
            if self.has_bug(LosesTheCard) {
                break;
            }
        }
        Ok(0)
    }
}
