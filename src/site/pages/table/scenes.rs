//! A round as a series of scenes, so that the page can show the bots and the dealer playing one step at a time.
//!
//! The page holds all the scenes. Each part of the page is marked with the scenes in which it is visible, and the
//! script steps through them. Without the script, or after a reload, the last scene shows.

use maud::{Markup, html};

use super::PERSON;
use crate::cards::Hand;
use crate::table::{Action, Actor, Event, Game, Seat};

/// The table at one moment of a round.
#[derive(Clone, Copy, Default)]
pub struct Scene {
    /// Whose turn it is, or `None` once the round is settled.
    pub turn: Option<Actor>,
    /// The player whom the dealer hunts, once that is known.
    pub target: Option<Seat>,
    /// The event that led to this scene.
    pub last_event: Option<Event>,
    /// The three players and the dealer, in the order of [`Actor::index`].
    seats: [SeatState; 4],
}

/// A player's or the dealer's part of a scene.
#[derive(Clone, Copy, Default)]
pub struct SeatState {
    pub hand: Hand,
    /// The latest decision. A hit is forgotten when the turn ends, because it then says nothing about the hand.
    pub last_action: Option<Action>,
}

impl Scene {
    /// The hand and the latest decision of `actor` in this scene.
    pub fn seat(&self, actor: Actor) -> SeatState {
        self.seats[actor.index()]
    }

    /// Whether the round is over in this scene, and the bets have been paid.
    pub fn is_settled(&self) -> bool {
        self.turn.is_none()
    }

    /// Changes the scene to show the table just after `event`.
    fn apply(&mut self, event: Event) {
        self.last_event = Some(event);
        match event {
            Event::TurnStarted(actor) => self.turn = Some(actor),
            Event::Targeted(seat, _) => self.target = Some(seat),
            Event::Dealt(actor, hand) => self.seats[actor.index()].hand = hand,
            Event::Decided(actor, _, action) => self.seats[actor.index()].last_action = Some(action),
            Event::TurnEnded(actor, _) => {
                let seat = &mut self.seats[actor.index()];
                if seat.last_action == Some(Action::Hit) {
                    seat.last_action = None;
                }
            }
            Event::Settled => self.turn = None,
            Event::Bet(..) | Event::Shuffled => {}
        }
    }
}

/// The scenes of the current round, from the person's latest move until now.
pub struct RoundScenes(Vec<Scene>);

impl RoundScenes {
    /// Replays the events of the game's current round, and makes a scene for each step worth showing.
    pub fn new(game: &Game) -> Self {
        let mut scene = Scene { target: game.target_before_bets(), ..Scene::default() };
        let mut scenes = Vec::new();
        for event in game.events() {
            scene.apply(event);
            let is_worth_showing = matches!(
                event,
                Event::Dealt(..) | Event::Decided(_, _, Action::Hold) | Event::Targeted(..) | Event::Settled
            );
            if scene.turn == Some(PERSON) {
                // The person has already seen their own turn, so only its latest moment is needed.
                scenes = vec![scene];
            } else if is_worth_showing {
                scenes.push(scene);
            }
        }
        Self(scenes)
    }

    /// Draws one part of the page for every scene, and marks each version with the scenes in which it is visible.
    ///
    /// Neighbouring scenes in which the part looks the same share one version. Only the last scene's version is
    /// visible at first.
    pub fn draw_each(&self, draw: impl Fn(&Scene) -> Markup) -> Markup {
        let drawings: Vec<_> = self.0.iter().map(draw).collect();
        merge_equal_drawings(&drawings)
    }
}

/// Takes one drawing for each scene, and writes each run of equal drawings once, marked with its range of scenes.
fn merge_equal_drawings(drawings: &[Markup]) -> Markup {
    let mut merged = Markup::default();
    let mut first_scene = 0;
    for run in drawings.chunk_by(|a, b| a.0 == b.0) {
        let drawing = &run[0];
        let end_scene = first_scene + run.len();
        if !drawing.0.is_empty() {
            let until = (end_scene < drawings.len()).then_some(end_scene);
            let version = html! {
                .scene data-from=(first_scene) data-until=[until] hidden[until.is_some()] { (drawing) }
            };
            merged.0.push_str(&version.0);
        }
        first_scene = end_scene;
    }
    merged
}
