//! Table positions as exercises.

use super::{Exercise, Puzzle, Source, Topic};
use crate::cards::Dice;
use crate::coach::table::Analysis;
use crate::play::advice::table::{
    analysis_to_comment, analysis_to_grade, may_be_outbid, name, pattern, reason_for, verdict,
};
use crate::play::advice::{Grade, Pattern};
use crate::play::{Decision, GameName, deals, lessons};
use crate::roster;
use crate::table::by_heart::{self, Following, Rule};
use crate::table::{Action, Bet, Bot, Game, Move, ParseMoveError, Position, Seat};
use crate::wording::capitalized;

/// New positions come from the first rounds of a game, whose net wins are like a person's.
const MOST_ROUNDS: u16 = 12;
/// With fewer cards left, a lesson's rule is right or wrong by the luck of the deck.
const LESSON_DECK: u32 = 15;

impl Puzzle for Position {
    const GAME: GameName = GameName::Table;

    /// It takes some tens of milliseconds.
    fn generate(topic: Topic, dice: &mut Dice) -> Exercise<Self> {
        let topic = topic.narrowed(dice);
        // The search ends: at least one position in 500 suits each topic, which a test checks.
        loop {
            if let Some(exercise) = as_exercise(&any_position(dice), topic) {
                return exercise;
            }
        }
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

/// A bet, or a hand that has been bet on, in a game played by heart.
fn any_position(dice: &mut Dice) -> Position {
    // Beside the others, the coach is slow and its values of bets are rough.
    let with_habits: Vec<_> = Bot::ALL.iter().copied().filter(|bot| bot.has_habit()).collect();
    let bots = dice.pick(&with_habits).unwrap_or(Bot::LowRisk);
    let mut game = Game::new(&deals::fresh(dice).into(), [None, Some(bots), Some(bots)]);
    for _ in 0..dice.between(0..=MOST_ROUNDS) {
        game.play_turn(Seat::Player1, &mut Following(by_heart::choice), None);
        for seat in [Seat::Bot1, Seat::Bot2] {
            game.play_turn(seat, &mut *roster::table_strategy(bots), None);
        }
        game.next_round().expect("everyone has played");
    }
    let before_bet = game.position().expect("a round has begun");
    game.advance(by_heart::choice(&before_bet)).expect("the card makes legal moves");
    let with_hand = game.position().filter(|position| position.seat() == Seat::Player1);
    with_hand.filter(|_| dice.fraction() < 0.5).unwrap_or(before_bet)
}

fn as_exercise(position: &Position, topic: Topic) -> Option<Exercise<Position>> {
    let (rule, by_the_card) = (Rule::at(position), by_heart::choice(position));
    // Nobody needs to be asked what to do with a hand that no card can bust, unless it is to be lost.
    let hand = position.mover().hand();
    let is_obvious = rule == Rule::HoldEarly && (hand.total() < 12 || hand.total() > 18);
    let may_suit = match topic {
        Topic::Lesson(lesson, _) => lesson.table_rule() == Some(rule) && position.unseen().total() >= LESSON_DECK,
        Topic::Pattern(pattern) => can_arise(pattern, position),
        Topic::Game(_) => true,
    };
    if is_obvious || !may_suit {
        return None;
    }
    let analysis = analysis_to_grade(position, by_the_card);
    let mistakes = tempting_moves(position).into_iter().filter(|&choice| is_sure_mistake(position, &analysis, choice));
    let trap = mistakes.filter_map(|choice| pattern(position, &analysis, choice)).find(|&trap| match topic {
        Topic::Pattern(wanted) => trap == wanted,
        _ => true,
    })?;
    let card_is_right = || Question::new(*position, topic).is_right(by_the_card);
    (!matches!(topic, Topic::Lesson(..)) || card_is_right()).then_some(Exercise {
        position: *position,
        pattern: trap,
        source: Source::Generated,
    })
}

/// Rules most positions out before the coach is asked.
fn can_arise(pattern: Pattern, position: &Position) -> bool {
    let (rule, is_bet) = (Rule::at(position), position.mover().bet().is_none());
    match pattern {
        Pattern::HuntedBet => is_bet && rule == Rule::LoseOnPurpose,
        Pattern::TimidBet => rule == Rule::BetAll,
        Pattern::HighBid | Pattern::LowBid => rule == Rule::BidQuietly,
        Pattern::Miscount => is_bet && rule != Rule::BidQuietly && position.unseen().total() < LESSON_DECK,
        _ => !is_bet,
    }
}

fn tempting_moves(position: &Position) -> Vec<Move> {
    match position.mover().bet() {
        None => [100, 50, 10, 1].map(|chips| Move::Bet(Bet::clamped(chips))).into(),
        Some(_) => position.moves(),
    }
}

/// Whether a move is a mistake or worse by more than the noise of sampling. A bet that may be outbid is too rough to tell.
pub(in crate::play) fn is_sure_mistake(position: &Position, analysis: &Analysis, choice: Move) -> bool {
    !may_be_outbid(position) && Grade::of_chips(*analysis.cost_range(choice).start()) >= Grade::Mistake
}

/// Reads a bet, or hit or hold: whichever the position asks for.
pub fn read_answer(position: &Position, word: &str) -> Result<Move, ParseMoveError> {
    match position.mover().bet() {
        None => word.parse().map(Move::Bet),
        Some(_) => word.parse::<Action>().map(Move::from),
    }
}

/// A position with the coach's view of it. Every answer is judged by this one view, so no two verdicts disagree.
pub struct Question {
    position: Position,
    is_lesson: bool,
    analysis: Analysis,
}

impl Question {
    pub fn new(position: Position, topic: Topic) -> Self {
        let is_lesson = matches!(topic, Topic::Lesson(..));
        Self { position, is_lesson, analysis: analysis_to_comment(&position, by_heart::choice(&position)) }
    }

    pub fn cost(&self, answer: Move) -> f64 {
        self.analysis.cost(answer)
    }

    pub fn grade(&self, answer: Move) -> Grade {
        Grade::of_chips(self.cost(answer))
    }

    pub fn is_right(&self, answer: Move) -> bool {
        self.grade(answer).is_good()
    }

    /// The card's in a lesson, and otherwise the coach's.
    pub fn right_move(&self) -> Move {
        if self.is_lesson { by_heart::choice(&self.position) } else { self.analysis.best().choice() }
    }

    /// That move, and the reason for it.
    pub fn solution(&self) -> [String; 2] {
        if self.is_lesson {
            return lessons::table::opinion(&self.position);
        }
        [format!("Best: {}.", name(self.right_move())), reason_for(&self.position, &self.analysis, self.right_move())]
    }

    /// How a move compares, once the answer is out.
    pub fn opinion(&self, choice: Move) -> [String; 2] {
        match self.grade(choice) {
            _ if choice == self.right_move() => self.solution(),
            Grade::Best | Grade::Good => self.response(choice),
            _ => [verdict(&self.analysis, choice), reason_for(&self.position, &self.analysis, choice)],
        }
    }

    /// What to say to an answer. A wrong one is told its cost and its kind, but not what is right.
    pub fn response(&self, answer: Move) -> [String; 2] {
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

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::play::lessons::Lesson;

    #[test]
    fn every_topic_is_soon_found_and_has_a_right_answer_and_a_wrong_one() {
        let lessons = Lesson::of(GameName::Table).map(|lesson| Topic::Lesson(lesson, 1));
        let topics: Vec<_> = Pattern::of(GameName::Table).map(Topic::Pattern).chain(lessons).collect();
        topics.into_par_iter().for_each(|topic| {
            let mut dice = Dice::from_seed(1);
            let found: Vec<_> =
                (0..1500).filter_map(|_| as_exercise(&any_position(&mut dice), topic)).take(3).collect();
            assert_eq!(found.len(), 3, "{topic:?}");
            for Exercise { position, pattern: trap, .. } in found {
                let question = Question::new(position, topic);
                let patterns: Vec<_> =
                    position.moves().into_iter().map(|choice| pattern(&position, &question.analysis, choice)).collect();
                assert!(patterns.contains(&None) && patterns.contains(&Some(trap)), "{topic:?} in {position:?}");
            }
        });
    }
}
