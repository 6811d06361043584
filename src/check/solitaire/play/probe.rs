//! Learning how to play a program, by trying answers in short runs and looking at what they do.
//!
//! An answer is right if the program then deals the next card, and its own board agrees. So no word has to be
//! understood, and nothing that happens in these runs counts against the program.

use std::collections::VecDeque;

use super::run::{Run, Turn};
use super::wording::{Answer, DiscardMethod, Question, Wording};
use crate::cards::Card;
use crate::check::CheckOptions;
use crate::check::dialogue::note_on_invalid_answer;
use crate::check::program::{Launcher, ProgramState};
use crate::check::solitaire::read::card_reader::CardReader;
use crate::check::solitaire::read::output::Output;
use crate::check::stopping::PlayLimits;
use crate::check::text::{is_not_blank, offered_answers, prompt_words, without_repeats};
use crate::solitaire::Spot;

/// The spots that a trial run plays. None of them is a likely choice in a menu.
const TRIAL_SPOTS: [&str; 4] = ["7", "13", "9", "15"];
/// How many discards a trial run makes. The second shows whether the program wants 18, or 17 again.
const TRIAL_DISCARDS: usize = 2;
/// The most trial runs for placing a card, and again for discarding one.
const MAX_TRIALS: usize = 60;
/// What programs take for a discard without saying so at their question.
const USUAL_DISCARDS: [&str; 4] = ["17", "d", "discard", "0"];

/// How far a trial run got. Further is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    /// How many different cards the program dealt.
    cards: usize,
    /// Whether its last board, if it prints one, has as many cards as were placed.
    board_agrees: bool,
    /// Whether the program was still running at the end.
    survives: bool,
}

/// What came of a trial run that placed cards.
struct PlacingTrial {
    cards: Vec<Card>,
    progress: Progress,
    /// Whether further trials would be of no use, or take too long.
    should_stop: bool,
}

/// Runs short trials of one program.
pub(in crate::check) struct Prober<'a> {
    pub(in crate::check) launcher: &'a mut dyn Launcher,
    pub(in crate::check) options: &'a CheckOptions,
    pub(in crate::check) limits: &'a PlayLimits<'a>,
}

impl Prober<'_> {
    /// Finds the answers that get furthest with the program. If none get anywhere, they are the likeliest ones.
    pub(in crate::check) fn learn_wording(&mut self) -> Wording {
        let (mut wording, progress) = self.learn_placing();
        wording.is_learning = false;
        wording.leads_to_a_card = progress.cards > 0;
        if progress.cards > TRIAL_SPOTS.len() / 2 {
            wording.discard = self.learn_discarding(&wording);
        }
        wording
    }

    /// Searches for an answer to each question. Each trial changes one answer of an earlier trial to its next candidate.
    fn learn_placing(&mut self) -> (Wording, Progress) {
        const COMPLETE: Progress = Progress { cards: TRIAL_SPOTS.len() + 1, board_agrees: true, survives: true };
        let mut best = (Wording::learning(Vec::new()), Progress::default());
        let mut to_try = VecDeque::from([Vec::new()]);
        for trial in 0..MAX_TRIALS {
            let Some(known_questions) = to_try.pop_front() else { break };
            let last_changed = known_questions.len().saturating_sub(1);
            let mut wording = Wording::learning(known_questions);
            let PlacingTrial { cards, progress, should_stop } = self.try_placing(&mut wording);
            if let Some(index) = self.question_after_an_example(&wording, &cards) {
                queue_next_guesses(&wording.questions[..=index], index, &mut to_try);
                continue;
            }
            queue_next_guesses(&wording.questions, last_changed, &mut to_try);
            // A program that fails only on some cards deserves more than one try with the likeliest answers.
            if trial < 2 && progress.cards > 1 && last_changed == 0 {
                to_try.push_front(Vec::new());
            }
            if trial == 0 || progress > best.1 {
                best = (wording, progress);
            }
            if progress == COMPLETE || should_stop || !self.limits.has_time_left() {
                break;
            }
        }
        best
    }

    /// The index of a question that was given a spot in a trial, although the first of its `cards` was only an example,
    /// as in the rules above `What is your name?`. An example stays the same when the other cards change.
    fn question_after_an_example(&mut self, wording: &Wording, cards: &[Card]) -> Option<usize> {
        let index = wording.questions.iter().position(|question| *question.answer() == Answer::Spot)?;
        let mut has_same_first_card_again = || {
            self.launcher.wait_for_next_second();
            let other_cards = self.try_placing(&mut wording.clone()).cards;
            other_cards.first() == cards.first() && other_cards != cards
        };
        let may_be_an_example = cards.len() > 1 && !wording.questions[index].recurs;
        (may_be_an_example && has_same_first_card_again() && has_same_first_card_again()).then_some(index)
    }

    /// Places a few cards, and teaches `wording` the questions and the way of dealing.
    fn try_placing(&mut self, wording: &mut Wording) -> PlacingTrial {
        let pattern = self.options.card_pattern.as_ref();
        wording.card_reader = CardReader::learn(pattern, &[]);
        let Ok((mut run, mut turn)) = Run::start(self.launcher, self.options, wording) else {
            return PlacingTrial { cards: Vec::new(), progress: Progress::default(), should_stop: true };
        };
        let mut outputs = Vec::new();
        let mut spots = TRIAL_SPOTS.iter();
        while turn.asks_for_a_move() {
            outputs.push(std::mem::take(&mut turn.output));
            let Some(spot) = spots.next() else { break };
            turn = run.place(spot, true);
        }
        let is_mute = !is_not_blank(&run.asked);
        drop(run);
        wording.card_reader = CardReader::learn(pattern, &outputs);
        let cards = different_cards(&outputs, &wording.card_reader);
        let progress = Progress {
            cards: cards.len(),
            board_agrees: cards_on_last_board(&outputs).is_none_or(|count| count + 1 == outputs.len()),
            survives: turn.state == ProgramState::Waiting,
        };
        let has_guessed = wording.questions.iter().any(|question| question.chosen > 0);
        let should_stop = match turn.state {
            ProgramState::Waiting => is_mute,
            ProgramState::Exited(_) => false,
            ProgramState::TooMuchOutput => !has_guessed,
            _ => true,
        };
        PlacingTrial { cards, progress, should_stop }
    }

    /// Finds the way of discarding that gets furthest. If none gets anywhere, it is the rules' own.
    fn learn_discarding(&mut self, wording: &Wording) -> DiscardMethod {
        let mut to_try = discard_methods(&wording.questions, self.options.discard_word.as_deref());
        let mut best = (to_try[0].clone(), 0);
        if self.options.discard_word.is_none() {
            best.0 = DiscardMethod::BY_NUMBER;
        }
        for trial in 0..MAX_TRIALS {
            let Some(method) = to_try.pop_front() else { break };
            // A program that fails only on some cards deserves more than one try with the likeliest way.
            if trial == 0 {
                to_try.push_front(method.clone());
            }
            let mut wording = Wording { discard: method.clone(), ..wording.clone() };
            let Some((discards, last_question)) = self.try_discarding(&mut wording) else { break };
            // A discard may bring a question of its own: which discard spot, or whether the player is sure.
            let prompt = prompt_words(&last_question);
            let is_new_question = method.question.is_some() || wording.index_of(&prompt).is_none();
            if discards == 0 && is_new_question && method.follow_up.is_none() && trial > 0 {
                let offered = offered_answers(&last_question).into_iter().next().unwrap_or("y".into());
                for answer in [Answer::Text(offered), Answer::Spot] {
                    to_try.push_front(DiscardMethod { follow_up: Some((prompt.clone(), answer)), ..method.clone() });
                }
            }
            if discards > best.1 {
                best = (method, discards);
            }
            if discards == TRIAL_DISCARDS || !self.limits.has_time_left() {
                break;
            }
        }
        best.0
    }

    /// Places a card, and then discards. Returns how many discards worked and the program's last question, or `None` if
    /// further trials would take too long.
    fn try_discarding(&mut self, wording: &mut Wording) -> Option<(usize, String)> {
        let reader = wording.card_reader.clone();
        let (mut run, first_turn) = Run::start(self.launcher, self.options, wording).ok()?;
        let mut outputs = vec![first_turn.output];
        let mut turn = run.place(TRIAL_SPOTS[0], false);
        let mut discards = 0;
        let mut spots = Spot::discards().take(TRIAL_DISCARDS);
        while turn.asks_for_a_move() {
            outputs.push(std::mem::take(&mut turn.output));
            // A discard brings a new card, and puts none on the grid.
            if different_cards(&outputs, &reader).len() < outputs.len() || cards_on_last_board(&outputs) > Some(1) {
                break;
            }
            discards = outputs.len() - 2;
            let Some(spot) = spots.next().filter(|_| run.can_discard()) else { break };
            turn = run.discard(spot);
        }
        let is_slow =
            !matches!(turn.state, ProgramState::Waiting | ProgramState::Exited(_) | ProgramState::TooMuchOutput);
        (!is_slow).then_some((discards, run.asked))
    }

    /// Gives the program a letter, and in another run a number that is no spot. Returns a note for each bad reaction.
    pub(in crate::check) fn try_invalid_spots(&mut self, wording: &mut Wording) -> Vec<String> {
        let reader = wording.card_reader.clone();
        let mut notes = Vec::new();
        for answer in ["z", "21"] {
            let Ok((mut run, first_turn)) = Run::start(self.launcher, self.options, wording) else { break };
            let Some(card) = reader.card_to_play(&first_turn.output, &[]) else { break };
            let Turn { output, state, .. } = run.place(answer, true);
            notes.extend(note_on_invalid_answer(&state, answer, "a spot"));
            if state == ProgramState::Waiting && reader.surely_new_card(&output, &[card]).is_some() {
                notes.push(format!("The program deals another card when it is given `{answer}` for a spot."));
            }
        }
        notes
    }
}

/// For each of the `questions` from `first_index` on, queues a trial that gives it its next answer.
fn queue_next_guesses(questions: &[Question], first_index: usize, to_try: &mut VecDeque<Vec<Question>>) {
    for (index, question) in questions.iter().enumerate().skip(first_index) {
        if question.chosen + 1 == question.candidates.len() {
            continue;
        }
        let mut guess = questions[..=index].to_vec();
        guess[index].chosen += 1;
        // The wrong answer is most often the one to the question that the program asked last.
        if index + 1 == questions.len() {
            to_try.push_front(guess);
        } else {
            to_try.push_back(guess);
        }
    }
}

/// The different cards that the `outputs` deal, at most one each.
fn different_cards(outputs: &[Output], reader: &CardReader) -> Vec<Card> {
    let mut cards = Vec::new();
    for output in outputs {
        cards.extend(reader.card_to_play(output, &cards).filter(|card| !cards.contains(card)));
    }
    cards
}

/// How many cards are on the grid of the last board that was printed after a move.
fn cards_on_last_board(outputs: &[Output]) -> Option<usize> {
    outputs.iter().skip(1).rev().find_map(|output| output.grids().pop()).map(|grid| grid.iter().flatten().count())
}

/// The ways in which a program with these `questions` may discard, the likeliest first. The user's `word` is the only one.
fn discard_methods(questions: &[Question], word: Option<&str>) -> VecDeque<DiscardMethod> {
    let recurring: Vec<_> = questions.iter().filter(|question| question.recurs).collect();
    let method = |question: &Question, answer: &str| DiscardMethod {
        question: (*question.answer() != Answer::Spot).then(|| question.words.clone()),
        answer: Answer::Text(answer.into()),
        follow_up: None,
    };
    let mut methods = Vec::new();
    if let Some(word) = word {
        methods.push(DiscardMethod { answer: Answer::Text(word.into()), ..DiscardMethod::BY_NUMBER });
        methods.extend(recurring.iter().map(|question| method(question, word)));
        return without_repeats(methods).into();
    }
    // What the program says comes first, because an invalid answer that loses the card looks just like a discard.
    if recurring.iter().any(|question| question.mentions_spot_20 && *question.answer() == Answer::Spot) {
        methods.push(DiscardMethod::BY_NUMBER);
    }
    for question in &recurring {
        let is_spot = |answer: &&String| *question.answer() == Answer::Spot && answer.parse::<Spot>().is_ok();
        let others = question.offered.iter().filter(|answer| *question.answer() != Answer::Text((*answer).clone()));
        methods.extend(others.filter(|answer| !is_spot(answer)).map(|answer| method(question, answer)));
    }
    methods.push(DiscardMethod::BY_NUMBER);
    for question in &recurring {
        methods.extend(USUAL_DISCARDS.map(|answer| method(question, answer)));
    }
    for question in &recurring {
        methods.extend(question.nearby_words.iter().map(|word| method(question, word)));
    }
    without_repeats(methods).into()
}
