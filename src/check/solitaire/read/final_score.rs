//! Finding the final score among the numbers that end a game, without knowing the right score.
//!
//! A number is known by its caption, which is the words beside it. The score is the number that the program calls its
//! score. If it uses no word that is known here, the score is the one number that changes from game to game.

use std::collections::HashMap;
use std::ops::Range;

use regex_lite::Regex;

use crate::check::text::{fixed_words, last_match};
use crate::notation::words::{Meaning, Word, lines, words};

/// How words for a score or for points begin, in the languages that students often write in.
const SCORE_WORDS: [&str; 17] = [
    "score",
    "point",
    "pts",
    "result",
    "punk",
    "punt",
    "pont",
    "ergebnis",
    "skor",
    "очк",
    "балл",
    "счет",
    "счёт",
    "результат",
    "分",
    "点",
    "점",
];
/// How words begin that make a score the whole game's.
const WHOLE_GAME_WORDS: [&str; 9] = ["final", "total", "overall", "gesamt", "итог", "всего", "总", "终", "合"];
/// How words begin that make a score something else: a record, a goal, or one hand's points.
const OTHER_SCORE_WORDS: [&str; 18] = [
    "best",
    "high",
    "record",
    "rekord",
    "récord",
    "рекорд",
    "beat",
    "max",
    "possible",
    "perfect",
    "average",
    "previous",
    "need",
    "target",
    "row",
    "col",
    "hand",
    "line",
];
/// Ways of saying, after a number, that it is out of the best possible score.
const OUT_OF_BEST_SCORE: [&str; 3] = ["/67", "/ 67", "out of 67"];
/// The characters that end a part of a sentence.
pub(in crate::check) const CLAUSE_ENDS: [char; 11] = ['.', '!', '?', ',', ';', '(', '…', '—', '。', '！', '，'];
/// With fewer games than this, a number may stay the same by chance.
const MIN_GAMES_TO_SEE_NO_CHANGE: usize = 4;

/// The words beside a number.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Caption {
    /// The words before the number, back to the start of its clause or to another number.
    words: Vec<String>,
    /// Whether a word such as `points` follows the number.
    has_unit: bool,
    /// Whether the words start at an earlier number, as `score` does in `Hand 3 score: 7`.
    follows_a_number: bool,
    /// Whether the number's line also comes after other moves, as a running score does.
    is_running: bool,
    /// Whether the number has a line to itself.
    is_alone: bool,
}

/// How plainly a caption says that its number is the final score, from the least plain up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    /// A record, a goal or a hand's points, as in `The score to beat is 50`.
    OtherScore,
    None,
    /// `Total busts: 4`
    TotalOfSomething,
    /// `23 points`
    Unit,
    /// `Your score is 23`
    Score,
    /// `Total: 23`
    WholeGame,
    /// `Final score: 23`
    WholeGameScore,
}

impl Caption {
    /// Whether the caption ends with a word that says what is counted, as `Total busts` does and `Your total is` does not.
    fn has_another_subject(&self) -> bool {
        let is_filler = |word: &&String| ["is", "was", "of", "for", "the", "this", "game"].contains(&word.as_str());
        let last_word = self.words.iter().rfind(|word| !is_filler(word));
        last_word.is_some_and(|word| !WHOLE_GAME_WORDS.iter().any(|start| word.starts_with(start)))
    }

    fn naming(&self) -> Naming {
        let has = |starts: &[&str]| self.words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)));
        let is_about_all = self.words.iter().any(|word| ["hands", "rows", "columns", "lines"].contains(&word.as_str()));
        let names_score = self.words.iter().any(|word| SCORE_WORDS.iter().any(|score| word.contains(score)));
        match (has(&WHOLE_GAME_WORDS), names_score) {
            _ if has(&OTHER_SCORE_WORDS) && !is_about_all => Naming::OtherScore,
            (true, true) if !is_about_all => Naming::WholeGameScore,
            (true, false) if !is_about_all && !self.has_unit && self.has_another_subject() => Naming::TotalOfSomething,
            (true, _) => Naming::WholeGame,
            (false, true) => Naming::Score,
            (false, false) if self.has_unit => Naming::Unit,
            (false, false) => Naming::None,
        }
    }
}

/// A number in a game's ending.
#[derive(Clone, Debug)]
pub(in crate::check) struct PrintedNumber {
    /// The whole number, with its sign and its decimals.
    pub(in crate::check) value: f64,
    /// The index of its line in [`Ending::lines`].
    pub(in crate::check) line: usize,
    /// The bytes of that line from the start of its caption to its last digit.
    pub(in crate::check) span: Range<usize>,
    caption: Caption,
}

/// What a program printed after the last move of a game.
pub(in crate::check) struct Ending {
    /// The lines that are not blank. A number that stands alone is joined to the caption above it.
    pub(in crate::check) lines: Vec<String>,
    numbers: Vec<PrintedNumber>,
    /// How many cards were discarded, which explains numbers such as `Discards left: 3`.
    discards: usize,
}

impl Ending {
    /// Every game's ending stays in memory until all the games are played, so its size is limited.
    const MAX_LINES: usize = 200;
    const MAX_LINE_CHARS: usize = 400;

    pub(in crate::check) fn read(text: &str, discards: usize) -> Self {
        let all_lines: Vec<_> = lines(text).filter(|line| !line.trim().is_empty()).collect();
        let mut joined: Vec<String> = Vec::new();
        for line in &all_lines[all_lines.len().saturating_sub(Self::MAX_LINES)..] {
            let line: String = line.chars().take(Self::MAX_LINE_CHARS).collect();
            let ends_in_word = |above: &String| words(above).last().is_some_and(|word| word.meaning == Meaning::Other);
            match joined.last_mut() {
                Some(above) if line.trim().parse::<f64>().is_ok() && ends_in_word(above) => {
                    *above += &format!(" {line}")
                }
                _ => joined.push(line),
            }
        }
        let numbers = joined.iter().enumerate().flat_map(|(index, line)| numbers_in(line, index)).collect();
        Self { lines: joined, numbers, discards }
    }

    /// Marks the numbers on each line that the program `also_prints_earlier` in a game.
    pub(in crate::check) fn mark_running_numbers(&mut self, also_prints_earlier: impl Fn(&str) -> bool) {
        for number in &mut self.numbers {
            number.caption.is_running = also_prints_earlier(&self.lines[number.line]);
        }
    }

    /// Whether a number has a word such as `score` or `points` beside it.
    pub(in crate::check) fn mentions_a_score(&self) -> bool {
        self.numbers.iter().any(|number| number.caption.naming() > Naming::None)
    }

    /// The first number in the last match of the user's `pattern`.
    fn number_matching(&self, pattern: &Regex) -> Option<PrintedNumber> {
        let text = self.lines.join("\n");
        let value = numbers_in(last_match(pattern, &text)?, 0).first()?.value;
        let line_count = text[..pattern.find_iter(&text).last()?.end()].trim_end().lines().count();
        let line = line_count.saturating_sub(1);
        let on_line = self.numbers.iter().rfind(|number| number.line == line && number.value == value);
        Some(on_line.cloned().unwrap_or(PrintedNumber { value, line, span: 0..0, caption: Caption::default() }))
    }
}

/// What a game's ending says of its score.
#[derive(Clone, Debug)]
pub(in crate::check) enum ScoreReading {
    Found(PrintedNumber),
    /// No number can be the score.
    Missing,
    /// Several numbers can be the score, and nothing tells which.
    Unclear,
}

/// The final score in each of the `endings` of one program. With the user's `pattern`, that alone decides.
pub(in crate::check) fn read_scores(endings: &[&Ending], pattern: Option<&Regex>) -> Vec<ScoreReading> {
    if let Some(pattern) = pattern {
        let read =
            |ending: &&Ending| ending.number_matching(pattern).map_or(ScoreReading::Unclear, ScoreReading::Found);
        return endings.iter().map(read).collect();
    }
    let mut history: HashMap<&Caption, CaptionHistory> = HashMap::new();
    for ending in endings {
        let mut values_by_caption: HashMap<_, Vec<_>> = HashMap::new();
        for number in &ending.numbers {
            values_by_caption.entry(&number.caption).or_default().push(number.value);
        }
        for (caption, values) in values_by_caption {
            let naming = caption.naming();
            history.entry(caption).or_insert_with(|| CaptionHistory::new(naming)).add_game(&values, ending.discards);
        }
    }
    endings.iter().map(|ending| choose_score(&ending.numbers, &history)).collect()
}

/// What all the games show of the numbers with one caption.
struct CaptionHistory {
    naming: Naming,
    /// For each number of discards, the caption's last value in the first game with so many.
    first_values: HashMap<usize, f64>,
    /// How many games had the same value as an earlier game with as many discards.
    unchanged_games: usize,
    changes: bool,
    /// Whether a game has the caption several times with values that go up and down, as the points of the hands do.
    is_a_list: bool,
    repeats: bool,
}

impl CaptionHistory {
    fn new(naming: Naming) -> Self {
        Self {
            naming,
            first_values: HashMap::new(),
            unchanged_games: 0,
            changes: false,
            is_a_list: false,
            repeats: false,
        }
    }

    fn add_game(&mut self, values: &[f64], discards: usize) {
        self.repeats |= values.len() > 2;
        self.is_a_list |= values.len() > 2 && !values.is_sorted() && !ends_with_its_sum(values);
        let Some(&last) = values.last() else { return };
        match self.first_values.get(&discards) {
            Some(&first) if first == last => self.unchanged_games += 1,
            Some(_) => self.changes = true,
            None => drop(self.first_values.insert(discards, last)),
        }
    }

    fn is_constant(&self) -> bool {
        !self.changes && self.unchanged_games + 1 >= MIN_GAMES_TO_SEE_NO_CHANGE
    }
}

/// A number of one ending, with what all the games show of its caption.
type Candidate<'a> = (&'a PrintedNumber, &'a CaptionHistory);

/// Picks the score among the `numbers` of one ending.
fn choose_score(numbers: &[PrintedNumber], histories: &HashMap<&Caption, CaptionHistory>) -> ScoreReading {
    let mut candidates: Vec<Candidate<'_>> = numbers.iter().map(|n| (n, &histories[&n.caption])).collect();
    candidates.retain(|(_, history)| !history.is_a_list);
    let by_change = score_by_change(&candidates);
    let Some((named, history)) = score_by_name(&candidates) else { return by_change };
    // In `You made 23. 30 points win`, the only known word is beside a number that never changes.
    let is_a_goal = history.is_constant() && history.naming == Naming::Unit;
    if is_a_goal && !matches!(by_change, ScoreReading::Missing) {
        by_change
    } else {
        ScoreReading::Found(named.clone())
    }
}

/// The number that the program's words call its score. Of several, the best is one that comes only at the end, then one
/// that changes from game to game, then one that comes once, then the one with the plainest words, and then the last.
fn score_by_name<'a>(candidates: &[Candidate<'a>]) -> Option<Candidate<'a>> {
    let named = candidates.iter().copied().filter(|(_, history)| history.naming > Naming::None);
    named.max_by_key(|(number, history)| {
        // A number that never changes may be a goal, unless its words are very plain.
        let naming_needed = if history.is_constant() { Naming::WholeGame } else { Naming::Unit };
        let is_only_at_the_end = !number.caption.is_running && history.naming >= naming_needed;
        (is_only_at_the_end, !history.is_constant(), !history.repeats, history.naming)
    })
}

/// The score, if no word says which it is: the one number that changes from game to game, or the sum of the others.
fn score_by_change(candidates: &[Candidate<'_>]) -> ScoreReading {
    let values_of = |candidates: &[Candidate<'_>]| Vec::from_iter(candidates.iter().map(|(number, _)| number.value));
    let mut changing = candidates.to_vec();
    changing.retain(|(_, history)| !history.is_constant() && !history.repeats);
    let has_no_known_word = |(_, history): &Candidate<'_>| history.naming == Naming::None;
    if changing.iter().any(has_no_known_word) && !ends_with_its_sum(&values_of(&changing)) {
        changing.retain(has_no_known_word);
    }
    let Some(&(last, history)) = changing.last() else { return ScoreReading::Missing };
    let values = values_of(&changing);
    let is_the_only_value = values.iter().all(|&value| value == last.value);
    let is_sure = history.changes && (is_the_only_value || ends_with_its_sum(&values));
    if is_sure { ScoreReading::Found(last.clone()) } else { ScoreReading::Unclear }
}

/// Whether the last of the `values` is the sum of the others.
fn ends_with_its_sum(values: &[f64]) -> bool {
    values.split_last().is_some_and(|(&last, earlier)| earlier.iter().sum::<f64>() == last)
}

/// The numbers on `line`, which has this index. Of a sum such as `Score: 7 + 5 = 12`, only the result is returned, with
/// the words that stand before the sum.
fn numbers_in(line: &str, line_index: usize) -> Vec<PrintedNumber> {
    let words = words(line);
    let mut numbers: Vec<PrintedNumber> = Vec::new();
    let mut start_of_sum = None;
    let mut read_up_to = 0;
    for (index, word) in words.iter().enumerate() {
        let Some((value, end)) = whole_number_at(line, word).filter(|_| word.span.start >= read_up_to) else {
            continue;
        };
        read_up_to = end;
        let before = start_of_sum.take().unwrap_or_else(|| words_before(line, &words[..index], word));
        let rest = line[end..].trim_start().to_lowercase();
        if rest.strip_prefix(['+', '=']).is_some_and(|next| next.trim_start().starts_with(|c: char| c.is_ascii_digit()))
        {
            start_of_sum = Some(before);
            continue;
        }
        let has_unit = SCORE_WORDS.iter().chain(&OUT_OF_BEST_SCORE).any(|unit| rest.starts_with(unit));
        let follows_a_number = !before.is_empty() && !numbers.is_empty();
        let caption = Caption {
            words: fixed_words(before),
            has_unit,
            follows_a_number,
            is_running: false,
            is_alone: words.len() == 1,
        };
        let span = before.first().unwrap_or(word).span.start..end;
        numbers.push(PrintedNumber { value, line: line_index, span, caption });
    }
    numbers
}

/// The last of the `earlier` words on `line` that belong to `number`. They end at a card, a number or a clause's start.
fn words_before<'w, 'a>(line: &str, earlier: &'w [Word<'a>], number: &Word<'_>) -> &'w [Word<'a>] {
    let mut start = earlier.len();
    while let Some(word) = earlier[..start].last() {
        let next_start = earlier.get(start).unwrap_or(number).span.start;
        // Right before the number, punctuation only leads up to it, as in `Your score is... 23`.
        let ends_clause = start < earlier.len() && line[word.span.end..next_start].contains(CLAUSE_ENDS);
        // In `23 points out of 67`, the points are those of the 23.
        let follows_number = start > 1 && matches!(earlier[start - 2].meaning, Meaning::Number(_));
        let is_unit = follows_number && start < earlier.len() && word.text.eq_ignore_ascii_case("points");
        if ends_clause || is_unit || matches!(word.meaning, Meaning::Card(_) | Meaning::Number(_)) {
            break;
        }
        start -= 1;
    }
    &earlier[start..]
}

/// Reads the number that starts with `word`, with its minus sign and its decimals. Returns it with the end of its digits.
fn whole_number_at(line: &str, word: &Word<'_>) -> Option<(f64, usize)> {
    let digits_end =
        |from: usize| line[from..].find(|c: char| !c.is_ascii_digit()).map_or(line.len(), |len| from + len);
    let mut end = digits_end(word.span.start);
    let suffix = line[end..word.span.end.max(end)].to_lowercase();
    let is_number =
        matches!(word.meaning, Meaning::Number(_)) || SCORE_WORDS.iter().any(|unit| suffix.starts_with(unit));
    if !is_number || end == word.span.start {
        return None;
    }
    // A list such as `7,5,10` has no decimals.
    let is_list = line.matches(',').count() > 1 && line[end..].starts_with(',');
    if line[end..].starts_with(['.', ',']) && digits_end(end + 1) > end + 1 && !is_list {
        end = digits_end(end + 1);
    }
    let value: f64 = line[word.span.start..end].replace(',', ".").parse().ok()?;
    // The dashes in `1-20`, `Score-14` and `--14--` are no signs.
    let before_sign = line[..word.span.start].strip_suffix(['-', '−']);
    let is_negative = before_sign.is_some_and(|before| !before.ends_with(|c: char| c.is_alphanumeric() || c == '-'));
    Some((if is_negative { -value } else { value }, end))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is read as the score of the first of six games with this ending. In the ending, `X` is 23 in the first game
    /// and `Z` is 51, and both change from game to game.
    fn score_read(ending: &str) -> String {
        let game = |index: u8| {
            ending
                .replace("SUM", &(46 + 2 * index).to_string())
                .replace('X', &(23 + index).to_string())
                .replace('Z', &(51 - index).to_string())
        };
        let endings: Vec<_> = (0..6).map(|index| Ending::read(&game(index), 0)).collect();
        match &read_scores(&Vec::from_iter(&endings), None)[0] {
            ScoreReading::Found(number) => number.value.to_string(),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn the_score_is_the_number_that_the_program_calls_its_score() {
        for ending in [
            "The score of the game: X",
            "Your score is\nX",
            "Your score is... X.",
            "Xpts",
            "=== Final score: X ===",
            "Hand 1 score: 7\nHand 2 score: 0\nHand 3 score: Z\nScore: X",
            "Your score is X\nTotal busts: Z",
            "X/67",
            "Score: 20 + 3 = X",
            "Score - X",
            "--X-- points, Score-X",
            "Score: X.0",
            "The hands add up to Z points.\nYour score is X",
            "Your score is X\nThe score to beat is Z",
            "Final score: X\nScore: Z\nBest score: Z",
            "Final scores: [0, 5, 7, 1]\nTotal score: X",
            "Total for all hands: X\nNorth score: Z",
            "Hand score is 7\nHand score is 1\nHand score is Z\nYou got X points",
            "Row 1: 5 points\nRow 2: 0 points\nRow 3: Z points\nYou made X",
            "Score: 5\nScore: 12\nScore: X",
            "You beat the game with a score of X",
            "You made X. 30 points win.",
            "Zeit: Z ms\nEndpunktzahl: X",
            "你的得分是X，用时Z秒",
        ] {
            assert_eq!(score_read(ending), "23", "{ending}");
        }
    }

    #[test]
    fn a_number_is_read_whole() {
        assert_eq!(score_read("Your score is -X"), "-23");
        assert_eq!(score_read("Score: X.5."), "23.5");
        assert_eq!(score_read("Punkte: X,5"), "23.5");
        assert_eq!(score_read("Score: 0\nMoves: Z"), "0");
    }

    #[test]
    fn without_a_known_word_the_score_is_the_one_number_that_changes() {
        assert_eq!(score_read("Kaikki 16 paikkaa\nTulos: X\nTavoite: 30"), "23");
        assert_eq!(score_read("17 18 19 20\nX"), "23");
        assert_eq!(score_read("Lignes : X ; colonnes : X ; somme : SUM"), "46");
        assert_eq!(score_read("Tulos: X\nAika: Z"), "Unclear");
        assert_eq!(score_read("All 16 spots are filled.\n17 18 19 20"), "Missing");
        assert_eq!(score_read("Row: 7\nRow: 1\nRow: X"), "Missing");
    }
}
