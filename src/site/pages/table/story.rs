//! A round as a series of scenes, from the end of the person's turn.
//!
//! The page holds them all: each part is marked with the scenes in which it shows, and the script
//! steps through those. Without the script, or after a reload, the last scene shows.

use maud::{Markup, html};

use crate::cards::Hand;
use crate::table::{Action, Actor, Event, Game, Seat};

pub const PERSON: Actor = Actor::Player(Seat::Player1);

/// The table at one moment.
#[derive(Clone, Copy, Default)]
pub struct Scene {
    /// Whose turn it is; `None` once the round is settled.
    pub turn: Option<Actor>,
    pub target: Option<Seat>,
    /// What brought it about.
    pub event: Option<Event>,
    seats: [SeatScene; 4],
}

#[derive(Clone, Copy, Default)]
pub struct SeatScene {
    pub hand: Hand,
    /// The latest decision, while it still says something about the hand.
    pub action: Option<Action>,
}

impl Scene {
    pub fn seat(&self, actor: Actor) -> SeatScene {
        self.seats[actor.index()]
    }

    pub fn is_settled(&self) -> bool {
        self.turn.is_none()
    }

    fn apply(&mut self, event: Event) {
        self.event = Some(event);
        match event {
            Event::TurnStarted(actor) => self.turn = Some(actor),
            Event::Targeted(seat, _) => self.target = Some(seat),
            Event::Dealt(actor, hand) => self.seats[actor.index()].hand = hand,
            Event::Decided(actor, _, action) => self.seats[actor.index()].action = Some(action),
            Event::TurnEnded(actor, _) => drop(self.seats[actor.index()].action.take_if(|last| *last == Action::Hit)),
            Event::Settled => self.turn = None,
            Event::Bet(..) | Event::Shuffled => {}
        }
    }
}

pub struct Story(Vec<Scene>);

impl Story {
    pub fn of(game: &Game) -> Self {
        let mut now = Scene { target: game.target_before_bets(), ..Scene::default() };
        let mut scenes = Vec::new();
        for event in game.events() {
            now.apply(event);
            if now.turn == Some(PERSON) {
                scenes = vec![now];
            } else if matches!(
                event,
                Event::Dealt(..) | Event::Decided(_, _, Action::Hold) | Event::Targeted(..) | Event::Settled
            ) {
                scenes.push(now);
            }
        }
        Self(scenes)
    }

    /// One part of the page, as `draw` makes it in each scene.
    pub fn part(&self, draw: impl Fn(&Scene) -> Markup) -> Markup {
        let drawn: Vec<_> = self.0.iter().map(draw).collect();
        let mut from = 0;
        let runs = drawn.chunk_by(|a, b| a.0 == b.0).map(|run| {
            let scenes = from..from + run.len();
            from = scenes.end;
            (scenes, &run[0])
        });
        html! {
            @for (scenes, content) in runs.filter(|(_, content)| !content.0.is_empty()) {
                @let until = (scenes.end < drawn.len()).then_some(scenes.end);
                .scene data-from=(scenes.start) data-until=[until] hidden[until.is_some()] { (content) }
            }
        }
    }
}
