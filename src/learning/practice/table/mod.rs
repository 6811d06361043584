//! Table positions as exercises.

mod generate;

use super::{Exercise, PracticePosition, Question, Topic};
use crate::cards::Dice;
use crate::coach::table::Analysis;
use crate::history::Decision;
use crate::learning::advice::Grade;
use crate::learning::advice::table::{analysis_to_comment, mistake_pattern, move_name, reason_for, verdict};
use crate::learning::lessons;
use crate::table::{Action, Bot, Move, ParseMoveError, Position, Seat, by_heart};
use crate::wording::{GameName, capitalized};

impl PracticePosition for Position {
    const GAME: GameName = GameName::Table;
    type Move = Move;
    type Question = TableQuestion;

    /// Has the coach analyze the position, so that answers can be judged.
    fn question(self, topic: Topic) -> TableQuestion {
        let analysis = analysis_to_comment(&self, by_heart::choice(&self));
        TableQuestion { position: self, is_lesson: topic.is_lesson(), analysis }
    }

    /// Makes a new random table exercise on `topic`.
    fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Self> {
        generate::new_exercise(topic, dice)
    }

    /// The position in which `decision` was made, or `None` for a decision in solitaire.
    fn from_decision(decision: Decision) -> Option<Self> {
        match decision {
            Decision::Solitaire(..) => None,
            Decision::Table(position, _) => Some(position),
        }
    }

    /// The code under which the position's drill is saved.
    fn drill_key(&self) -> String {
        self.to_code()
    }

    /// Reads a drill's position from its code. A table position always comes back looking the same.
    fn from_drill_key(key: &str, _: &mut Dice) -> Option<Self> {
        Self::from_code(key)
    }
}

/// Judges the answers to a table exercise.
/// A lesson explains the solution by the summary, and other practice by the coach.
pub struct TableQuestion {
    position: Position,
    is_lesson: bool,
    analysis: Analysis,
}

impl TableQuestion {
    /// Two texts: the first names the right move, and the second gives the reason for it.
    fn solution(&self) -> [String; 2] {
        if self.is_lesson {
            return lessons::table::opinion(&self.position);
        }
        let best = self.right_move();
        [format!("Best: {}.", move_name(best)), reason_for(&self.position, &self.analysis, best)]
    }
}

impl Question<Move> for TableQuestion {
    /// How many chips less `answer` is worth than the coach's best move.
    fn cost(&self, answer: Move) -> f64 {
        self.analysis.cost(answer)
    }

    fn grade(&self, answer: Move) -> Grade {
        Grade::of_chips(self.cost(answer))
    }

    /// The solution: the summary's move in a lesson, and otherwise the coach's best move.
    fn right_move(&self) -> Move {
        if self.is_lesson { by_heart::choice(&self.position) } else { self.analysis.best().choice() }
    }

    /// The verdict on `answer` and its reason. A wrong answer is told its cost and its kind of mistake, but not the
    /// solution.
    fn response(&self, answer: Move) -> [String; 2] {
        let answered = move_name(answer);
        if let Some(pattern) = mistake_pattern(&self.position, &self.analysis, answer) {
            return [
                format!("{} costs {:.1} chips.", capitalized(answered), self.cost(answer)),
                format!("That is {}. Try again.", pattern.description()),
            ];
        }
        let [_, reason] = self.solution();
        if answer == self.right_move() {
            [format!("Right: {answered}."), reason]
        } else {
            [format!("Right: {answered} is about as good as {}.", move_name(self.right_move())), reason]
        }
    }

    /// A verdict on `choice` and its reason, for a person who has asked for the solution.
    /// The verdict names the solution.
    fn opinion(&self, choice: Move) -> [String; 2] {
        if choice == self.right_move() {
            self.solution()
        } else if self.is_right(choice) {
            self.response(choice)
        } else {
            [verdict(&self.analysis, choice), reason_for(&self.position, &self.analysis, choice)]
        }
    }
}

/// The question to ask in `position`: either what to bet, or whether to hit or hold.
pub fn prompt(position: &Position) -> &'static str {
    if position.player_to_move().bet().is_none() { "What do you bet?" } else { "Hit or hold?" }
}

/// Reads `word` as a bet if the player has not bet yet, and otherwise as hit or hold.
pub fn read_answer(position: &Position, word: &str) -> Result<Move, ParseMoveError> {
    match position.player_to_move().bet() {
        None => word.parse().map(Move::Bet),
        Some(_) => word.parse::<Action>().map(Move::from),
    }
}

/// Two sentences that say which bots the person plays beside, and whom the dealer hunts.
pub fn describe_opponents(position: &Position) -> String {
    let bots = position.player(Seat::Bot1).strategy().unwrap_or(Bot::LowRisk);
    let hunted = match position.top_winner() {
        Some(Seat::Player1) => "you, as top winner".into(),
        Some(seat) => format!("{seat}, as top winner"),
        None => "the highest bidder".into(),
    };
    format!("Each bot is {bots} ({}). The dealer hunts {hunted}.", bots.description())
}
