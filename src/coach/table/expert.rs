//! The expert as a player: the coach's method on the quick odds, fast enough to simulate.

use super::forecast::Forecaster;
use super::rivals::Rivals;
use super::shoe::Shoe;
use super::tree::{Holding, Node, Prospects, Results, Stakes, Tree};
use super::{plan, playouts};
use crate::cards::Dice;
use crate::table::{Action, Bet, Bot, Move, Position, Seat, Strategy, View};

pub(crate) struct Expert;

/// With no more cards than this in the deck, it matters which of them the mover takes...
const VERY_FEW_CARDS: usize = 6;
/// ...and with no more than this, it can still decide a close call between hit and hold.
const FEW_CARDS: usize = 10;
const QUICK_PLAYOUTS: f32 = 400.0;

impl Strategy for Expert {
    fn bet(&mut self, view: View<'_>, _: &mut Dice) -> Bet {
        bet(&view.position())
    }

    fn action(&mut self, view: View<'_>, _: &mut Dice) -> Action {
        action(&view.position())
    }
}

pub(super) fn choose(position: &Position) -> Move {
    if position.player(position.seat()).bet().is_none() { Move::Bet(bet(position)) } else { action(position).into() }
}

fn bet(position: &Position) -> Bet {
    // It takes a very odd deck to favour the dealer's target.
    if position.top_winner() == Some(position.seat()) && position.unseen().total() as usize > FEW_CARDS {
        return Bet::MIN;
    }
    QuickOdds::for_bet(position).best_bet(plan::later(position)).0
}

fn action(position: &Position) -> Action {
    let (mover, later, cards) =
        (position.player(position.seat()), plan::later(position), position.unseen().total() as usize);
    let (bet, total) = (mover.bet().unwrap_or(Bet::MIN), mover.hand().sum());
    let (chips, chips_later) = (f32::from(bet.chips()), later.into_iter().fold(0.0, f32::max));
    // When winning is worth more than anything that this hand could do to the rivals as the dealer's
    // target, and the deck is ordinary, some hands need no odds.
    let worth_of_winning =
        (0..4).map(|rivals| 2.0 * chips + later[4 + rivals] - later[rivals]).fold(f32::MAX, f32::min);
    if cards > FEW_CARDS && worth_of_winning > 4.0 * Rivals::of(position).target_chances(bet)[0] * chips_later {
        match total.value() {
            ..=16 if total.hard <= 11 => return Action::Hit,
            20 => return Action::Hold,
            18.. if !total.is_soft() => return Action::Hold,
            _ => {}
        }
    }
    // The rough odds err by about one part in the number of cards.
    let decisive = |gain: &f32| cards > FEW_CARDS || gain.abs() * cards as f32 > chips + chips_later;
    let rough = (cards > VERY_FEW_CARDS).then(|| QuickOdds::rough(position, 0).gain_by_hitting(bet, later));
    let gain = rough.filter(decisive).unwrap_or_else(|| {
        let odds = QuickOdds::card_by_card(position);
        let gain = odds.gain_by_hitting(bet, later);
        // A forecast goes astray when several hands share the last few cards, so close calls get playouts.
        if (4..=VERY_FEW_CARDS).contains(&cards) && gain.abs() < 0.1 * (chips + chips_later) {
            0.25 * gain + 0.75 * odds.sampled(bet).gain_by_hitting(bet, later)
        } else {
            gain
        }
    });
    if gain > 0.0 { Action::Hit } else { Action::Hold }
}

pub(crate) struct QuickOdds {
    rivals: Rivals,
    tree: Tree,
    prospects: Vec<Prospects>,
}

impl QuickOdds {
    pub(crate) fn for_bet(position: &Position) -> Self {
        // Beside high-risk bots the stakes are large enough to be worth one card more.
        let high_stakes = position.player(Seat::Bot2).strategy() == Some(Bot::HighRisk);
        if position.unseen().total() as usize <= VERY_FEW_CARDS + usize::from(high_stakes) {
            Self::card_by_card(position)
        } else {
            Self::rough(position, 3)
        }
    }

    /// One forecast for every way the turn can go, made as if the mover will take `drawn` cards.
    fn rough(position: &Position, drawn: usize) -> Self {
        let (rivals, shoe, mover) = (Rivals::of(position), Shoe::of(position), position.player(position.seat()));
        let cards_left = shoe.cards_in_deck().saturating_sub(drawn);
        let tree = Tree::rough(Holding::new(mover.hand(), shoe));
        let prospects = Forecaster::new(&rivals, mover.bet()).forecast(&shoe, cards_left, |forecast| {
            tree.nodes.iter().map(|node| forecast.prospects(node.holding.finish())).collect()
        });
        Self { rivals, tree, prospects }
    }

    /// A forecast for each set of cards that the mover can leave in the deck.
    fn card_by_card(position: &Position) -> Self {
        let (rivals, shoe, mover) = (Rivals::of(position), Shoe::of(position), position.player(position.seat()));
        let tree = Tree::exact_to_shuffle(Holding::new(mover.hand(), shoe));
        let forecaster = Forecaster::new(&rivals, mover.bet());
        // Most of the tree lies past the shuffle, and shares one forecast.
        let prospects = forecaster.forecast(&Shoe { deck: [0; 10], ..shoe }, 0, |shuffled| {
            let prospects_of = |Node { holding, .. }: &Node| {
                // What a bust hand leaves matters only to the rivals' results, and too little to sway a bet.
                let matters = holding.can_hold() && (mover.bet().is_some() || !holding.total.is_bust());
                match holding.shoe.cards_in_deck() {
                    left @ 1.. if matters => {
                        forecaster.forecast(&holding.shoe, left, |forecast| forecast.prospects(holding.finish()))
                    }
                    _ => shuffled.prospects(holding.finish()),
                }
            };
            tree.nodes.iter().map(prospects_of).collect()
        });
        Self { rivals, tree, prospects }
    }

    /// The same tree with its prospects from a few playouts.
    fn sampled(self, bet: Bet) -> Self {
        let (rivals, targets) = (&self.rivals, self.rivals.possible_targets(Some(bet)));
        let prospects = playouts::prospects(&self.tree, QUICK_PLAYOUTS, |dealing, holding| {
            playouts::by_habit(dealing, holding.finish(), rivals, targets)
        });
        Self { prospects, ..self }
    }

    fn gain_by_hitting(&self, bet: Bet, later: Results) -> f32 {
        let choices = self.tree.solve(&self.prospects, &Stakes::chips([bet], &self.rivals, later));
        choices.hit[0] - choices.hold[0]
    }

    /// The best bet and its value, when the round's results are worth `later` in later rounds.
    pub(crate) fn best_bet(&self, later: Results) -> (Bet, f32) {
        if !self.rivals.bets_matter {
            // The value is then convex in the bet, so one end is best.
            return self.best_of([Bet::MIN, Bet::MAX], later);
        }
        let (rough, value) = self.best_of::<16>(std::array::from_fn(|lane| Bet::clamped(7 * lane as i64)), later);
        let nearby =
            [-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6].map(|step| Bet::clamped(i64::from(rough.chips()) + step));
        Some(self.best_of(nearby, later)).filter(|best| best.1 > value).unwrap_or((rough, value))
    }

    fn best_of<const N: usize>(&self, bets: [Bet; N], later: Results) -> (Bet, f32) {
        let values = self.tree.solve(&self.prospects, &Stakes::chips(bets, &self.rivals, later)).hit;
        bets.into_iter().zip(values).fold((Bet::MIN, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
    }
}
