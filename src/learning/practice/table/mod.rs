//! Table positions as exercises.

mod generate;

use super::{Exercise, Puzzle, Question, Topic};
use crate::cards::Dice;
use crate::coach::table::Analysis;
use crate::history::Decision;
use crate::learning::advice::Grade;
use crate::learning::advice::table::{analysis_to_comment, name, pattern, reason_for, verdict};
use crate::learning::lessons;
use crate::table::{Action, Bot, Move, ParseMoveError, Position, Seat, by_heart};
use crate::wording::GameName;
use crate::wording::capitalized;

impl Puzzle for Position {
    const GAME: GameName = GameName::Table;
    type Move = Move;
    type Question = TableQuestion;

    fn question(self, topic: Topic) -> TableQuestion {
        let analysis = analysis_to_comment(&self, by_heart::choice(&self));
        TableQuestion { position: self, is_lesson: matches!(topic, Topic::Lesson(..)), analysis }
    }

    fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Self> {
        generate::generate(topic, dice)
    }

    fn faced_in(decision: Decision) -> Option<Self> {
        if let Decision::Table(position, _) = decision { Some(position) } else { None }
    }

    fn key(&self) -> String {
        self.to_code()
    }

    fn from_key(key: &str, _: &mut Dice) -> Option<Self> {
        Self::from_code(key)
    }
}

/// Reads a bet, or hit or hold: whichever the position asks for.
pub fn read_answer(position: &Position, word: &str) -> Result<Move, ParseMoveError> {
    match position.mover().bet() {
        None => word.parse().map(Move::Bet),
        Some(_) => word.parse::<Action>().map(Move::from),
    }
}

pub struct TableQuestion {
    position: Position,
    is_lesson: bool,
    analysis: Analysis,
}

impl TableQuestion {
    /// The right move, and the reason for it.
    fn solution(&self) -> [String; 2] {
        if self.is_lesson {
            return lessons::table::opinion(&self.position);
        }
        [format!("Best: {}.", name(self.right_move())), reason_for(&self.position, &self.analysis, self.right_move())]
    }
}

impl Question<Move> for TableQuestion {
    fn cost(&self, answer: Move) -> f64 {
        self.analysis.cost(answer)
    }

    fn grade(&self, answer: Move) -> Grade {
        Grade::of_chips(self.cost(answer))
    }

    fn right_move(&self) -> Move {
        if self.is_lesson { by_heart::choice(&self.position) } else { self.analysis.best().choice() }
    }

    fn opinion(&self, choice: Move) -> [String; 2] {
        match self.grade(choice) {
            _ if choice == self.right_move() => self.solution(),
            Grade::Best | Grade::Good => self.response(choice),
            _ => [verdict(&self.analysis, choice), reason_for(&self.position, &self.analysis, choice)],
        }
    }

    fn response(&self, answer: Move) -> [String; 2] {
        let ([_, reason], answered) = (self.solution(), name(answer));
        match pattern(&self.position, &self.analysis, answer) {
            Some(pattern) => [
                format!("{} costs {:.1} chips.", capitalized(answered), self.cost(answer)),
                format!("That is {}. Try again.", pattern.description()),
            ],
            None if answer == self.right_move() => [format!("Right: {answered}."), reason],
            None => [format!("Right: {answered} is about as good as {}.", name(self.right_move())), reason],
        }
    }
}

pub fn prompt(position: &Position) -> &'static str {
    if position.mover().bet().is_none() { "What do you bet?" } else { "Hit or hold?" }
}

/// Whom the person plays beside, and whom the dealer hunts.
pub fn setting(position: &Position) -> String {
    let bots = position.player(Seat::Bot1).strategy().unwrap_or(Bot::LowRisk);
    let hunted = match position.top_winner() {
        Some(Seat::Player1) => "you, as top winner".into(),
        Some(seat) => format!("{seat}, as top winner"),
        None => "the highest bidder".into(),
    };
    format!("Each bot is {bots} ({}). The dealer hunts {hunted}.", bots.description())
}
