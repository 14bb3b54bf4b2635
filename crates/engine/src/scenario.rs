//! A checked scenario: all that is needed to begin a campaign.

use std::sync::Arc;

use galloper_view::{
    Card, ForceKind, Marks, Name, Officer, PlaceId, Refusal, SeatId, SideId, Strength, TypeId, refuse,
};

use crate::{Setup, provision};

#[derive(Clone, Debug)]
pub struct Scenario {
    pub setup: Arc<Setup>,
    pub forces: Vec<StartingForce>,
    pub officers: Vec<Officer>,
    /// The JPEG of the theatre's backdrop, in Base64.
    pub picture: Option<Arc<str>>,
    /// The sides that begin as allies. One that is not playing is passed over.
    pub alliances: Vec<[Name; 2]>,
    /// By side.
    pub money: Vec<i64>,
    /// The places that begin with defences, and their level.
    pub works: Vec<(PlaceId, u8)>,
    /// The rulebook's variants that could be asked for, each with what it does.
    pub variants: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct StartingForce {
    pub name: Name,
    pub kind: ForceKind,
    pub rating: i8,
    pub marks: Marks,
    pub seat: SeatId,
    pub at: Option<PlaceId>,
    /// The town that it draws its supplies from.
    pub depot: Option<PlaceId>,
    pub units: Vec<StartingUnit>,
}

#[derive(Clone, Debug)]
pub struct StartingUnit {
    pub kind: TypeId,
    /// Without one it is numbered.
    pub name: Option<Name>,
    /// Without one it has its type's.
    pub strength: Option<Strength>,
    pub card: Option<Arc<Card>>,
}

impl Scenario {
    /// The same scenario with just these seats left without a player, to do as their superiors' orders say.
    pub fn with_unplayed(&self, unplayed: &[SeatId]) -> Result<Self, Refusal> {
        let mut setup = Setup::clone(&self.setup);
        for (id, seat) in self.setup.theatre.seat_ids().zip(&mut setup.theatre.seats) {
            seat.obeys = unplayed.contains(&id);
            if seat.obeys && seat.superior.is_none() {
                refuse!(
                    "{} has no superior to take orders from; give that seat to a player or to the computer.",
                    seat.name
                );
            }
        }
        Ok(Self { setup: Arc::new(setup), ..self.clone() })
    }

    /// The same scenario with none of its sides but the neutral ones, for players to join.
    pub fn by_invitation(&self) -> Result<Self, Refusal> {
        if !self.setup.rules.provides(provision::NEWCOMERS) {
            refuse!("Nobody can join under these rules; add [rules.players.joining] to the scenario.");
        }
        let theatre = &self.setup.theatre;
        self.with_sides(&Vec::from_iter(theatre.side_ids().filter(|&side| theatre.side(side).is_neutral)))
    }

    /// The same scenario for fewer sides. The places of the others are left neutral.
    pub fn with_sides(&self, playing: &[SideId]) -> Result<Self, Refusal> {
        let whole = &self.setup.theatre;
        let sides: Vec<SideId> = whole.side_ids().filter(|side| playing.contains(side)).collect();
        let takes_newcomers = self.setup.rules.provides(provision::NEWCOMERS);
        if sides.len() < 2 && !takes_newcomers {
            refuse!("A campaign needs at least two sides; choose another to play.");
        }
        let new_side = |old: SideId| sides.iter().position(|&side| side == old).map(SideId::at);
        let seats: Vec<SeatId> = whole.seat_ids().filter(|&seat| sides.contains(&whole.seat(seat).side)).collect();
        let new_seat = |old: SeatId| seats.iter().position(|&seat| seat == old).map(SeatId::at);

        let mut theatre = whole.clone();
        let absent = whole.rivals().filter(|side| takes_newcomers && !sides.contains(side));
        theatre.homelands.extend(absent.map(|side| whole.side(side).home.clone()));
        theatre.sides = sides.iter().map(|&side| whole.side(side).clone()).collect();
        theatre.seats.retain_mut(|seat| new_side(seat.side).map(|side| seat.side = side).is_some());
        theatre.seats.iter_mut().for_each(|seat| seat.superior = seat.superior.and_then(new_seat));
        let mut forces = self.forces.clone();
        forces.retain_mut(|force| new_seat(force.seat).map(|seat| force.seat = seat).is_some());
        let mut officers = self.officers.clone();
        officers.retain_mut(|officer| new_side(officer.side).map(|side| officer.side = side).is_some());
        Ok(Self {
            setup: Arc::new(Setup { theatre, rules: self.setup.rules.clone() }),
            forces,
            officers,
            money: sides.iter().map(|side| self.money[side.index()]).collect(),
            ..self.clone()
        })
    }
}
