//! Finding the hand that a program scores wrongly, when no usual mistake explains its scores.
//!
//! Hands are put into groups in several ways. The group to blame has a hand on every board with a wrong score, and
//! on no board with a right one. If no group does, a hand is cleared once its kind has been scored rightly.

use std::collections::{BTreeMap, HashSet};

use super::ScoredBoard;
use crate::check::solitaire::coverage::HandFacts;
use crate::solitaire::{Line, LineScore};
use crate::wording::{count, rank_with_article};

/// A group that is on fewer wrong boards than this may be there by chance.
const MIN_WRONG_BOARDS: usize = 4;
/// Hands are cleared by this many right scores or more.
const MIN_RIGHT_BOARDS: usize = 10;

/// Names the hand that is most likely scored wrongly, and the points that it seems to get.
pub(super) fn describe_differing_hand(games: &[ScoredBoard]) -> Option<String> {
    let (wrong, right): (Vec<_>, Vec<_>) = games.iter().partition(|game| game.error() != 0.0);
    if right.len() < MIN_RIGHT_BOARDS {
        return None;
    }
    describe_guilty_group(&wrong, &right).or_else(|| describe_uncleared_hand(&wrong, &right))
}

fn hands(game: &ScoredBoard) -> [LineScore; 9] {
    Line::ALL.map(|line| game.board.line(line))
}

/// Phrases that describe `hand`, each after the words `a hand`: its single facts, and then pairs of them.
fn groups_of(hand: &LineScore) -> Vec<String> {
    let cards = hand.hand().cards();
    let aces = cards.iter().filter(|card| card.value() == 1).count();
    let mut facts = vec![
        format!("in {}", hand.line()),
        format!("of {} cards", cards.len()),
        if hand.hand().is_bust() { "that is bust".into() } else { format!("that totals {}", hand.hand().total()) },
    ];
    if hand.hand().is_soft() {
        facts.push("with an ace as 11".into());
    } else if aces > 0 {
        facts.push("with every ace as 1".into());
    }
    if aces > 1 {
        facts.push(format!("with {aces} aces"));
    }
    let mut groups = facts.clone();
    for (index, first) in facts.iter().enumerate() {
        groups.extend(facts[index + 1..].iter().map(|second| format!("{first} {second}")));
    }
    groups.extend(cards.iter().map(|&card| format!("{} with {}", facts[2], rank_with_article(card))));
    groups
}

/// Describes the group of hands that is on every `wrong` board and on no `right` one.
fn describe_guilty_group(wrong: &[&ScoredBoard], right: &[&ScoredBoard]) -> Option<String> {
    let groups_on = |game: &ScoredBoard| hands(game).iter().flat_map(groups_of).collect::<HashSet<_>>();
    let cleared: HashSet<_> = right.iter().flat_map(|game| groups_on(game)).collect();
    let mut wrong_boards_by_group: BTreeMap<String, usize> = BTreeMap::new();
    for group in wrong.iter().flat_map(|game| groups_on(game)).filter(|group| !cleared.contains(group)) {
        *wrong_boards_by_group.entry(group).or_default() += 1;
    }
    let on_every_board = wrong_boards_by_group.into_iter().filter(|&(_, boards)| boards == wrong.len());
    let (group, _) = on_every_board.min_by_key(|(group, _)| group.len()).filter(|_| wrong.len() >= MIN_WRONG_BOARDS)?;
    let example = wrong.iter().find_map(|game| describe_only_hand(game, |hand| groups_of(hand).contains(&group)));
    let finding = format!("A score is wrong just when the board has a hand {group}.");
    Some(example.map_or(finding.clone(), |example| format!("{finding} {example}")))
}

/// Describes a hand on a `wrong` board whose other hands are all of kinds that the `right` boards have.
fn describe_uncleared_hand(wrong: &[&ScoredBoard], right: &[&ScoredBoard]) -> Option<String> {
    let kind = |hand: &LineScore| HandFacts::of(hand.hand());
    let cleared: HashSet<_> = right.iter().flat_map(|game| hands(game)).map(|hand| kind(&hand)).collect();
    let is_suspect = |hand: &LineScore| !cleared.contains(&kind(hand));
    // If a wrong board has only cleared hands, the kind of a hand is not what matters.
    if !wrong.iter().all(|game| hands(game).iter().any(is_suspect)) {
        return None;
    }
    let example = wrong.iter().find_map(|game| describe_only_hand(game, is_suspect))?;
    Some(format!("{example} Hands like the other eight on that board were scored rightly in other games."))
}

/// Says what points the program gave the one hand of `game` that `is_suspect`, if its other hands are scored rightly.
fn describe_only_hand(game: &ScoredBoard, is_suspect: impl Fn(&LineScore) -> bool) -> Option<String> {
    let suspects: Vec<_> = hands(game).into_iter().filter(is_suspect).collect();
    let [hand] = suspects[..] else { return None };
    let given = f64::from(hand.points()) + game.error();
    let right = count(hand.points(), "point");
    (given >= 0.0).then(|| format!("{} in {} should get {right}, but seems to get {given}.", hand.hand(), hand.line()))
}
