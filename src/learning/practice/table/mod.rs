//! Table positions as exercises.

mod generate;

use super::{Exercise, PracticePosition, Question, Topic};
use crate::cards::Dice;
use crate::coach::table::{Analysis, analyze};
use crate::history::Decision;
use crate::learning::advice::table::{Judgement, cost_in_chips, move_name};
use crate::learning::advice::{Grade, Pattern};
use crate::table::{Action, Bot, Move, ParseMoveError, Position, Seat, by_heart};
use crate::wording::{GameName, capitalized};

impl PracticePosition for Position {
    const GAME: GameName = GameName::Table;
    type Move = Move;
    type Question = TableQuestion;

    /// Has the coach analyze the position, so that answers can be judged.
    fn question(self, _: Topic) -> TableQuestion {
        TableQuestion { position: self, analysis: analyze(&self) }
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
pub struct TableQuestion {
    position: Position,
    analysis: Analysis,
}

impl TableQuestion {
    fn judge(&self, answer: Move) -> Judgement {
        Judgement::of(&self.position, &self.analysis, answer)
    }
}

impl Question<Move> for TableQuestion {
    /// How many chips less `answer` is worth than the coach's best move.
    fn cost(&self, answer: Move) -> f64 {
        self.judge(answer).cost
    }

    fn grade(&self, answer: Move) -> Grade {
        self.judge(answer).grade()
    }

    /// The move of the rules if that is good, and otherwise the coach's best move.
    fn right_move(&self) -> Move {
        let taught = by_heart::choice(&self.position);
        if self.grade(taught).is_good() { taught } else { self.analysis.best().choice() }
    }

    fn invites(&self, pattern: Pattern) -> bool {
        let mut judgements = self.position.moves().into_iter().map(|choice| self.judge(choice));
        judgements.any(|judgement| judgement.is_plain_mistake() && judgement.pattern() == Some(pattern))
    }

    fn is_taught(&self, answer: Move) -> bool {
        answer == by_heart::choice(&self.position)
    }

    fn response(&self, answer: Move) -> [String; 2] {
        let answered = move_name(answer);
        let cost = cost_in_chips(self.cost(answer));
        let verdict = match self.grade(answer) {
            Grade::Best | Grade::Good => format!("Right: {answered}."),
            _ if self.is_taught(answer) => format!("Right by the rules that you know, though {answered} costs {cost}."),
            _ => format!("{} costs {cost}. Try again.", capitalized(answered)),
        };
        [verdict, self.judge(answer).reason()]
    }

    fn opinion(&self, choice: Move) -> [String; 2] {
        let solution = format!("The answer: {}.", move_name(self.right_move()));
        let verdict = if choice == self.right_move() {
            solution
        } else {
            format!("{} costs {}. {solution}", capitalized(move_name(choice)), cost_in_chips(self.cost(choice)))
        };
        [verdict, self.judge(choice).reason()]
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
