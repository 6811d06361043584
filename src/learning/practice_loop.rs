//! The loop of practice: choose an exercise, ask until the answer is right, save the first try, and go on.
//!
//! The loop does no input or output itself. A [`PracticeFrontEnd`] does that, for a person at a terminal or for a
//! program that reads JSON.

use super::practice::{Exercise, PracticePosition, Question, Topic};
use super::{next_exercise, progress};
use crate::history::{GameStore, StorageError};

/// What the learner does when asked for an answer. `M` is the game's type of move.
pub enum LearnerInput<M> {
    /// The learner answers with this legal move.
    Answer(M),
    /// The learner asks for an opinion on this move, or with `None` for the solution. As a first try, that is wrong.
    Hint(Option<M>),
    Quit,
}

/// When a front end can best show the warning that answers are not being saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WarningTime {
    AfterFirstTry,
    /// For a front end that redraws its screen during an exercise, which would wipe the warning out.
    AfterExercise,
}

/// The input and output that the practice loop needs, for exercises with positions of type `P`.
pub trait PracticeFrontEnd<P: PracticePosition> {
    type Error;
    const WARNING_TIME: WarningTime;

    /// Shows a new exercise to the learner.
    fn show_exercise(&mut self, topic: Topic, exercise: &Exercise<P>) -> Result<(), Self::Error>;

    /// Asks until the learner gives a legal move, wants a hint, or quits. The end of the input counts as quitting.
    fn read_input(&mut self, topic: Topic, position: &P) -> Result<LearnerInput<P::Move>, Self::Error>;

    /// Shows an opinion on the move `about`, or the solution if no move is given.
    fn show_hint(&mut self, topic: Topic, question: &P::Question, about: Option<P::Move>) -> Result<(), Self::Error>;

    /// Tells the learner whether `answer` is right, and why.
    fn show_verdict(
        &mut self,
        topic: Topic,
        position: &P,
        question: &P::Question,
        answer: P::Move,
    ) -> Result<(), Self::Error>;

    /// Whether the learner wants another exercise after solving one.
    fn wants_another(&mut self) -> Result<bool, Self::Error>;

    /// Warns that the learner's answers cannot be saved because of `error`. The loop calls this at most once.
    fn warn_not_saved(&mut self, error: &StorageError);
}

/// How an exercise, or a whole run of exercises, ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PracticeEnd {
    /// The learner solved the exercise, or all the exercises on a rule.
    Solved,
    Quit,
}

/// How a run of exercises went.
pub struct PracticeResult {
    pub end: PracticeEnd,
    /// How many exercises got an answer or a request for a hint.
    pub tried: usize,
    pub right_at_first_try: usize,
}

/// Gives exercises on `topic` through `front_end`, until the learner quits or a rule has no exercise left. The first
/// try at each exercise is saved in `store`.
pub fn run<P: PracticePosition, F: PracticeFrontEnd<P>>(
    store: &mut GameStore,
    mut topic: Topic,
    front_end: &mut F,
) -> Result<PracticeResult, F::Error> {
    let mut state = PracticeLoop { store, front_end, tried: 0, right_at_first_try: 0, has_warned: false };
    let end = loop {
        let exercise = choose_exercise(state.store, topic);
        let exercise_end = state.ask_until_right(topic, &exercise);
        // The warning is shown even if the exercise ended with an error.
        state.warn_if_not_saving(WarningTime::AfterExercise);
        if exercise_end? == PracticeEnd::Quit {
            break PracticeEnd::Quit;
        }
        let Some(next_topic) = topic.for_next_exercise() else { break PracticeEnd::Solved };
        if !state.front_end.wants_another()? {
            break PracticeEnd::Quit;
        }
        topic = next_topic;
    };
    Ok(PracticeResult { end, tried: state.tried, right_at_first_try: state.right_at_first_try })
}

/// An exercise on `topic` from the learner's own games and drills, or a new random exercise if there is none.
fn choose_exercise<P: PracticePosition>(store: &mut GameStore, topic: Topic) -> Exercise<P> {
    match next_exercise::from_own_games(store, topic) {
        Some(exercise) => exercise,
        None => P::generate(topic, &mut store.fresh_dice()),
    }
}

/// What the practice loop remembers from one exercise to the next.
struct PracticeLoop<'a, F> {
    store: &'a mut GameStore,
    front_end: &'a mut F,
    tried: usize,
    right_at_first_try: usize,
    /// Whether the learner has been told that answers are not being saved.
    has_warned: bool,
}

impl<F> PracticeLoop<'_, F> {
    /// Shows `exercise`, and asks for answers until one is right or the learner quits. Only the first try is recorded.
    fn ask_until_right<P: PracticePosition>(
        &mut self,
        topic: Topic,
        exercise: &Exercise<P>,
    ) -> Result<PracticeEnd, F::Error>
    where
        F: PracticeFrontEnd<P>,
    {
        // The exercise is shown first, so that the learner can read it while the coach works.
        self.front_end.show_exercise(topic, exercise)?;
        let question = exercise.position.question(topic);
        let mut is_first_try = true;
        loop {
            let input = self.front_end.read_input(topic, &exercise.position)?;
            let is_right = matches!(input, LearnerInput::Answer(answer) if question.is_right(answer));
            if is_first_try && !matches!(input, LearnerInput::Quit) {
                self.record_first_try(exercise, is_right);
                self.warn_if_not_saving(WarningTime::AfterFirstTry);
                is_first_try = false;
            }
            match input {
                LearnerInput::Answer(answer) => {
                    self.front_end.show_verdict(topic, &exercise.position, &question, answer)?
                }
                LearnerInput::Hint(about) => self.front_end.show_hint(topic, &question, about)?,
                LearnerInput::Quit => return Ok(PracticeEnd::Quit),
            }
            if is_right {
                progress::save_solved(self.store, topic);
                return Ok(PracticeEnd::Solved);
            }
        }
    }

    /// Counts the first try at `exercise`, and saves it at once, in case the program is stopped.
    fn record_first_try(&mut self, exercise: &Exercise<impl PracticePosition>, is_right: bool) {
        self.tried += 1;
        if is_right {
            self.right_at_first_try += 1;
        }
        progress::save_answer(self.store, exercise, is_right);
    }

    /// Warns the learner if the store has an error, `stage` is the front end's time for warnings, and no warning has been
    /// given yet.
    fn warn_if_not_saving<P: PracticePosition>(&mut self, stage: WarningTime)
    where
        F: PracticeFrontEnd<P>,
    {
        if stage == F::WARNING_TIME
            && !self.has_warned
            && let Some(error) = self.store.storage_error()
        {
            self.front_end.warn_not_saved(error);
            self.has_warned = true;
        }
    }
}
