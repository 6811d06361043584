//! Playouts in which the seats still to play are experts.
//!
//! An expert has no habit: it answers the bets and hands before it. So it is asked, about the real
//! cards of a playout. Asking every time would take seconds, so an answer is reused, up to a limit,
//! in playouts with the same bets and totals.

use rustc_hash::FxHashMap;

use super::dealing::Dealing;
use super::expert;
use super::playouts::{ResultByTarget, settle};
use super::rivals::order;
use super::tree::Holding;
use crate::cards::{Card, Hand, Total, Unseen};
use crate::table::settlement::{Finish, TURN_ENDS_AT};
use crate::table::{Bet, Bot, Move, Player, Position, Seat, dealer};

/// Each answer serves this many playouts at first, then a share of all that have asked the question.
/// Common questions are so asked about many different decks.
const FIRST_USES: u32 = 40;
const ASKED_AGAIN_AFTER: f32 = 0.5;

/// What an expert is asked: each earlier seat's bet and finish, and its own hand if it has bet.
type Question = ([Option<(Bet, Finish)>; 3], Option<(Bet, Total)>);

struct Answer {
    choice: Move,
    uses: u32,
    expires: u32,
}

pub(super) struct BesideExperts<'a> {
    position: &'a Position,
    /// The deck and its refill at the position, to tell which cards the mover has drawn since.
    root: Holding,
    answers: FxHashMap<Question, Answer>,
    /// How often each seat was the target, after the mover held at once and after it hit.
    targeted: [[u32; 3]; 2],
}

impl<'a> BesideExperts<'a> {
    /// `None` unless the mover has bet and everyone after it, of whom there is someone, is an expert.
    pub(super) fn of(position: &'a Position, root: Holding) -> Option<Self> {
        let (mover, expert) = (position.seat(), |&seat| position.player(seat).strategy() == Some(Bot::Expert));
        let to_come = &Seat::ALL[mover.index() + 1..];
        let applies = position.player(mover).bet().is_some() && !to_come.is_empty() && to_come.iter().all(expert);
        applies.then(|| Self { position, root, answers: FxHashMap::default(), targeted: [[0; 3]; 2] })
    }

    pub(super) fn play(&mut self, dealing: &mut Dealing, holding: &Holding) -> ResultByTarget {
        let (position, mover) = (self.position, self.position.seat());
        let mut turns = Seat::ALL.map(|seat| {
            let player = position.player(seat);
            player.bet().map(|bet| (bet, if seat == mover { holding.finish() } else { Finish::of(player.hand()) }))
        });
        // Where the second of two experts' cards start.
        let mut boundary = None;
        for seat in &Seat::ALL[mover.index() + 1..] {
            let mut ask = |dealing: &Dealing, own| self.ask((turns, own), dealing, holding, boundary);
            let bet = if let Move::Bet(bet) = ask(dealing, None) { bet } else { Bet::MIN };
            let finish = dealing.hand(|dealing, total, _| {
                total.value() < TURN_ENDS_AT && ask(dealing, Some((bet, total))) == Move::Hit
            });
            (turns[seat.index()], boundary) = (Some((bet, finish)), Some(dealing.next));
        }
        let turns = turns.map(|turn| turn.unwrap_or((Bet::MIN, Finish::BUST)));
        let net_wins = Seat::ALL.map(|seat| position.player(seat).net_wins());
        let target = dealer::strategy_for(net_wins).target(turns.map(|turn| turn.0), net_wins);
        self.targeted[usize::from(holding.cards > self.root.cards)][target.index()] += 1;
        // The bets are made, so there is one result whichever target the caller weighs.
        [Some(settle(dealing, order(mover).map(|seat| turns[seat.index()].1), turns[target.index()].1)); 3]
    }

    /// Each seat's share of the playouts as target, after `choice`. An expert may outbid the mover.
    pub(super) fn target_chances(&self, choice: Move) -> [f64; 3] {
        let counts = self.targeted[usize::from(choice == Move::Hit)].map(f64::from);
        counts.map(|count| count / counts.iter().sum::<f64>())
    }

    fn ask(&mut self, question: Question, dealing: &Dealing, holding: &Holding, boundary: Option<usize>) -> Move {
        let uses = match self.answers.get_mut(&question) {
            Some(answer) if answer.uses < answer.expires => {
                answer.uses += 1;
                return answer.choice;
            }
            answer => answer.map_or(0, |answer| answer.uses),
        };
        let choice = self
            .position_for(question, dealing, holding, boundary)
            .map_or(Move::Hold, |position| expert::choose(&position));
        let expires = uses + FIRST_USES.max((uses as f32 * ASKED_AGAIN_AFTER) as u32);
        self.answers.insert(question, Answer { choice, uses, expires });
        choice
    }

    /// The playout so far as the expert would see it, with suits made up.
    fn position_for(
        &self,
        (turns, own): Question,
        dealing: &Dealing,
        holding: &Holding,
        boundary: Option<usize>,
    ) -> Option<Position> {
        let (position, (dealt, unseen)) = (self.position, dealing.dealt_and_unseen());
        let asked = Seat::ALL.into_iter().find(|seat| turns[seat.index()].is_none())?;
        let left = |holding: &Holding, value: usize| holding.shoe.deck[value] + holding.shoe.refill[value];
        let drawn: Vec<_> =
            (0..10).flat_map(|v| vec![v as u8 + 1; (left(&self.root, v) - left(holding, v)).into()]).collect();
        let (first, second) = dealt.split_at(boundary.unwrap_or(dealt.len()));
        let mut new_cards = [&drawn[..], first, second].into_iter();

        let mut shown: Vec<_> =
            Seat::ALL.iter().flat_map(|&seat| position.player(seat).hand().cards()).copied().collect();
        let players = Seat::ALL.map(|seat| {
            let (player, known) = (position.player(seat), shown.len());
            for &value in (seat >= position.seat()).then(|| new_cards.next()).flatten().unwrap_or_default() {
                shown.extend(Card::all().filter(|card| card.value() == value).min_by_key(|card| shown.contains(card)));
            }
            let bet = if seat == asked { own.map(|own| own.0) } else { turns[seat.index()].map(|turn| turn.0) };
            let hand = Hand::of(player.hand().cards().iter().chain(&shown[known..]).copied());
            Player::new(player.strategy(), player.net_wins(), bet, hand)
        });
        let mut counts = [0; 10];
        unseen.iter().for_each(|&value| counts[usize::from(value) - 1] += 1);
        // The mover's cards may be in an order that no turn allows, but only their total is read.
        Some(Position::unchecked(asked, players, Unseen(counts)))
    }
}
