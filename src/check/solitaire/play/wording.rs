//! What the checker has learned of one program: what to type at each of its questions, and how it deals a card.

use crate::check::solitaire::read::card_reader::CardReader;
use crate::check::text::{fixed_words, is_pause, offered_answers, prompt_line, prompt_words, without_repeats};
use crate::notation::words::{Meaning, words};
use crate::text::quote;

/// Answers that get past most questions that offer none: yes, the Enter key, a menu's first choice, and a name.
const USUAL_ANSWERS: [&str; 5] = ["y", "yes", "", "1", "Sam"];
/// The most words of a prompt that are tried as its answer.
const MAX_PROMPT_WORDS_TRIED: usize = 10;
const MAX_NEARBY_WORDS: usize = 200;

/// What to type at a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// The number of the spot that the move is for.
    Spot,
    Text(String),
}

/// One of the program's questions.
#[derive(Clone, Debug)]
pub(super) struct Question {
    /// The fixed words of the prompt.
    pub(super) words: Vec<String>,
    /// The answers that may be right, the likeliest first.
    pub(super) candidates: Vec<Answer>,
    /// The index of the candidate in use.
    pub(super) chosen: usize,
    /// The answers that the question itself offers.
    pub(super) offered: Vec<String>,
    /// The words of the question and of the text above it, from the last back. One may be the word for a discard.
    pub(super) nearby_words: Vec<String>,
    /// Whether the question, or the board above it, has the number of the last discard spot.
    pub(super) mentions_spot_20: bool,
    /// Whether the question comes back from move to move, unlike one that comes before the game.
    pub(super) recurs: bool,
}

impl Question {
    /// The question at the end of `text`, with its likeliest answer chosen. That is a spot if the program
    /// `has_shown_a_card`.
    pub(super) fn new(text: &str, has_shown_a_card: bool) -> Self {
        let prompt = prompt_words(text);
        let offered = offered_answers(text);
        let mut candidates = Vec::new();
        if is_pause(text) {
            candidates.push(Answer::Text(String::new()));
        }
        if has_shown_a_card {
            candidates.push(Answer::Spot);
        }
        candidates.extend(offered.iter().cloned().map(Answer::Text));
        candidates.extend(USUAL_ANSWERS.map(|answer| Answer::Text(answer.into())));
        // A card may have been shown in a way that was not read.
        candidates.push(Answer::Spot);
        let own_words = words(prompt_line(text));
        candidates.extend(own_words.iter().take(MAX_PROMPT_WORDS_TRIED).map(|word| Answer::Text(word.text.into())));
        let all_words: Vec<_> = text.lines().flat_map(words).collect();
        let mentions_spot_20 = all_words.iter().any(|word| word.meaning == Meaning::Number(20));
        let nearby_words = fixed_words(all_words.iter().rev().take(MAX_NEARBY_WORDS));
        Self {
            words: prompt,
            candidates: without_repeats(candidates),
            chosen: 0,
            offered,
            nearby_words,
            mentions_spot_20,
            recurs: false,
        }
    }

    pub(super) fn answer(&self) -> &Answer {
        &self.candidates[self.chosen]
    }

    /// The share of all their words that this question and a prompt with these `words` have in common.
    fn likeness(&self, words: &[String]) -> f64 {
        let shared = words.iter().filter(|word| self.words.contains(word)).count();
        shared as f64 / words.len().max(self.words.len()).max(1) as f64
    }
}

/// How to discard a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct DiscardMethod {
    /// The words of a question such as `Play or discard?`, or `None` if a discard is typed in place of a spot.
    pub(super) question: Option<Vec<String>>,
    pub(super) answer: Answer,
    /// A question that only a discard brings, by its words, and its answer.
    pub(super) follow_up: Option<(Vec<String>, Answer)>,
}

impl DiscardMethod {
    /// The rules' own way: the number of a free spot from 17 to 20.
    pub(super) const BY_NUMBER: Self = Self { question: None, answer: Answer::Spot, follow_up: None };
}

/// Everything that is needed to play one program.
#[derive(Clone)]
pub(in crate::check) struct Wording {
    pub(super) questions: Vec<Question>,
    pub(super) discard: DiscardMethod,
    pub(in crate::check) card_reader: CardReader,
    /// Whether an unknown question is added to `questions`. Otherwise it is taken for a known one in other words.
    pub(super) is_learning: bool,
    /// Whether these answers have been seen to get as far as the first card.
    pub(in crate::check) leads_to_a_card: bool,
}

impl Wording {
    /// A wording that knows only these `questions`, and learns any others.
    pub(super) fn learning(questions: Vec<Question>) -> Self {
        Self {
            questions,
            discard: DiscardMethod::BY_NUMBER,
            card_reader: CardReader::default(),
            is_learning: true,
            leads_to_a_card: false,
        }
    }

    /// The index of the question whose prompt has exactly these `words`.
    pub(super) fn index_of(&self, words: &[String]) -> Option<usize> {
        self.questions.iter().position(|question| question.words == words)
    }

    /// The index of the question of the game that is most like a prompt with these `words`, if any is much like it.
    pub(super) fn index_of_similar(&self, words: &[String]) -> Option<usize> {
        let recurring = self.questions.iter().enumerate().filter(|(_, question)| question.recurs);
        let similar = recurring.map(|(index, question)| (index, question.likeness(words))).filter(|&(_, l)| l >= 0.5);
        similar.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Whether the program discards as the rules say, with the spots 17 to 20.
    pub(in crate::check) fn discards_by_number(&self) -> bool {
        self.discard.answer == Answer::Spot
    }

    /// A note for each way in which the program's questions depart from the handout.
    pub(in crate::check) fn departures(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Answer::Text(answer) = &self.discard.answer {
            notes.push(format!("The program discards with {}. The handout has the spots 17 to 20.", quote(answer)));
        }
        if self.questions.iter().any(|question| question.recurs && *question.answer() != Answer::Spot) {
            notes.push("The program asks more than one question for a move. The handout asks only for a spot.".into());
        }
        notes
    }
}
