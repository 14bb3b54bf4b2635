mod captures;
mod journeys;

use galloper_view::{Name, Rear, TypeId, Unit};

use crate::mechanics::prelude::*;
use crate::world::Decision;

/// No figure is ever lost for good. Casualties, prisoners and guns cross the map as parties, to hospitals, camps and
/// depots, and come back as replacements.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hospitals {
    /// How long the slightly wounded take to get well there.
    #[schemars(title = "Stay in the field hospital", transform = counts("turns"))]
    moves_in_field_hospital: u8,
    /// How long the badly wounded take to get well there.
    #[schemars(title = "Stay in the base hospital", transform = counts("turns"))]
    moves_in_base_hospital: u8,
    /// How far it keeps behind the foremost formation, unless it has orders.
    #[schemars(title = "Field hospital's distance", transform = counts("squares"))]
    field_hospital_behind: u8,
    /// How near it must be to the base hospital.
    #[schemars(title = "Replacement depot's distance", transform = counts("squares"))]
    depot_within: u8,
}

/// When each ward is discharged: its hospital, its name there, and the move.
type Wards = Vec<(ForceId, Name, Turn)>;

/// So many of each type.
type Figures = Vec<(TypeId, Strength)>;

const RULE: &str = "aftermath.casualties";

fn figures<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Figures {
    let mut sums = std::collections::BTreeMap::<TypeId, Strength>::new();
    units
        .into_iter()
        .filter(|unit| !unit.strength.is_zero())
        .for_each(|unit| *sums.entry(unit.kind).or_default() += unit.strength);
    sums.into_iter().collect()
}

fn is_gun(theatre: &Theatre, kind: TypeId) -> bool {
    theatre.unit_type(kind).apart.is_some()
}

/// Puts figures into a hospital, depot or party, under `name` or else under their type's.
fn admit(play: &mut Play, force: ForceId, (kind, strength): (TypeId, Strength), name: Option<Name>) {
    let name = name.unwrap_or_else(|| prose::capitalised(&play.theatre.unit_type(kind).name).into());
    let host = play.world.force_mut(force);
    let index = host.unit_named(&name).unwrap_or_else(|| {
        host.units.push(Unit::new(name, kind, Strength::ZERO));
        host.units.len() - 1
    });
    host.units[index].strength += strength;
    host.units[index].full += strength;
}

/// A side's hospital, depot or camp, which is set up if it has none.
fn establishment(play: &mut Play, side: SideId, rear: Rear) -> ForceId {
    let own = play.theatre.side(side);
    let found = play
        .world
        .roster()
        .find(|(_, force)| force.side == side && force.kind == ForceKind::Rear(rear) && force.at.is_some())
        .map(|(id, _)| id);
    found.unwrap_or_else(|| {
        let at = match rear {
            Rear::FieldHospital => journeys::at_depth(play.theatre, side, 0, own.site(Rear::BaseHospital.words())),
            Rear::PrisonCamp(_) => own.site(Rear::BaseHospital.words()),
            _ => own.site(rear.words()),
        };
        let name = play.free_name(|number| {
            format!("{} {}{}", own.title(), rear.words(), if number > 1 { format!(" {number}") } else { String::new() })
        });
        play.raise(name, side, ForceKind::Rear(rear), Some(at))
    })
}

/// Sends figures off as a party, if there are any.
fn dispatch(play: &mut Play, side: SideId, rear: Rear, at: PlaceId, figures: Figures) -> Option<ForceId> {
    if figures.iter().all(|(_, strength)| strength.is_zero()) {
        return None;
    }
    let setting_out = play
        .world
        .forces_at(at)
        .find(|(_, it)| it.side == side && it.kind == ForceKind::Rear(rear) && it.plan.is_empty())
        .map(|(id, _)| id);
    let party = setting_out.unwrap_or_else(|| {
        let name = play.free_name(|number| format!("{} {} {number}", play.theatre.side(side).title(), rear.words()));
        play.raise(name, side, ForceKind::Rear(rear), Some(at))
    });
    figures.into_iter().filter(|(_, strength)| !strength.is_zero()).for_each(|lot| admit(play, party, lot, None));
    Some(party)
}

/// Takes all that is in a party, hospital or depot out of it. A party is then no more.
fn empty(play: &mut Play, force: ForceId) -> Figures {
    let host = play.world.force_mut(force);
    let figures = figures(&std::mem::take(&mut host.units));
    if host.kind.rear().is_some_and(Rear::is_party) {
        (host.at, host.gone) = (None, true);
        host.drop_plan();
    }
    figures
}

/// Dead, walking wounded and severely wounded. An odd figure is walking, and a second severe.
fn thirds(lost: Strength) -> [Strength; 3] {
    let (third, odd) = (lost.rounded_down() / 3, lost.rounded_down() % 3);
    let [dead, severe] = [third, third + i64::from(odd == 2)].map(Strength::whole);
    [dead, lost - dead - severe, severe]
}

fn sort_casualties(play: &mut Play, place: PlaceId) {
    let Some((battle, result)) = play.decided(place) else { return };
    // Each side's parties set out from where its leading formation has ended up.
    let at = |play: &Play, role| {
        battle.party(role).forces.iter().find_map(|&force| play.world.force(force).at).unwrap_or(place)
    };
    let contingents: std::collections::BTreeSet<_> =
        battle.forces().map(|(role, force)| (role.index(), play.world.force(force).side)).collect();
    for (role, side) in contingents.into_iter().map(|(role, side)| (Role::BOTH[role], side)) {
        let forces =
            battle.party(role).forces.iter().copied().filter(|&force| play.world.force(force).side == side).collect();
        let (own, enemy) = (play.party(forces, None), battle.party(role.other()));
        let losses = result.losses.iter().filter(|loss| own.forces.contains(&loss.force));
        let units = |amount: fn(&crate::world::Loss) -> Strength| {
            let unit = |loss: &crate::world::Loss| {
                play.world
                    .force(loss.force)
                    .units
                    .iter()
                    .find(|unit| unit.name == loss.unit)
                    .map(|unit| Unit { strength: amount(loss), ..unit.clone() })
            };
            figures(&losses.clone().filter_map(unit).collect::<Vec<_>>())
        };
        let (lost, taken) = (units(|loss| loss.lost), units(|loss| loss.captured));
        let all: Strength = lost.iter().chain(&taken).map(|&(_, strength)| strength).sum();
        play.world.ledger.strength.add("battle", -all.0);
        let (guns, men): (Figures, Figures) = lost.into_iter().partition(|&(kind, _)| is_gun(play.theatre, kind));
        let (taken_guns, mut taken): (Figures, Figures) =
            taken.into_iter().partition(|&(kind, _)| is_gun(play.theatre, kind));
        let [dead, walking, mut severe] =
            [0, 1, 2].map(|third| men.iter().map(|&(kind, lost)| (kind, thirds(lost)[third])).collect::<Figures>());
        let count = |figures: &Figures| figures.iter().map(|&(_, strength)| strength).sum::<Strength>().to_string();
        let line = say!(
            "The casualties of {} are {} dead, {} walking wounded and {} severely wounded",
            own.side,
            count(&dead),
            count(&walking),
            count(&severe)
        );
        if !men.is_empty() {
            play.hold(Event::new(RULE, line, play.seats_of(own.side)));
        }
        if result.decision == Decision::Won(role.other()) {
            taken.append(&mut severe);
        }
        let depot = establishment(play, own.side, Rear::ReplacementDepot);
        dead.into_iter().filter(|(_, strength)| !strength.is_zero()).for_each(|lot| admit(play, depot, lot, None));
        for (rear, figures) in [
            (Rear::WalkingWounded, walking),
            (Rear::SeverelyWounded, severe),
            (Rear::LostGuns, [guns, taken_guns].concat()),
        ] {
            dispatch(play, own.side, rear, at(play, role), figures);
        }
        if dispatch(play, enemy.side, Rear::Prisoners(own.side), at(play, role.other()), taken.clone()).is_some() {
            let both = play.witnesses(&[own.forces[0], enemy.forces[0]]);
            play.hold(Event::new(
                "aftermath.prisoners",
                say!("{} of the figures of {} are led off as prisoners", count(&taken), own.side),
                both,
            ));
        }
    }
}

impl Mechanic for Hospitals {
    type State = Wards;
    const NEEDS: &[Provision] = &[Provision::Battles];
    const PROVIDES: &[Provision] = &[Provision::Prisoners];
    const CUES: &[Cue] =
        &[Cue::TurnStart, Cue::Prepare, Cue::Entered, Cue::Decided, Cue::Surrendered, Cue::StepEnd, Cue::Look];

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        let mut faults = Vec::new();
        for (id, side) in theatre.rivals().map(|id| (id, theatre.side(id))) {
            let [hospital, depot] = [Rear::BaseHospital, Rear::ReplacementDepot].map(|rear| side.site(rear.words()));
            let oblong_row = |place| theatre.map.oblong(place).map(|[_, row]| row);
            let end = oblong_row(journeys::at_depth(theatre, id, 0, side.base));
            if [hospital, side.base].into_iter().any(|place| oblong_row(place) != end) {
                faults.push(format!(
                    "the base and the base hospital of {} must be in the row of oblongs on its home edge; move them",
                    side.name
                ));
            }
            if theatre.map.distance(hospital, depot) > self.depot_within.into() {
                faults.push(format!(
                    "the replacement depot of {} must be within {} squares of its base hospital; move it",
                    side.name, self.depot_within
                ));
            }
        }
        faults
    }

    fn on(&self, wards: &mut Wards, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::TurnStart => {
                for side in play.theatre.rivals().filter(|side| !play.world.out.contains(side)).collect::<Vec<_>>() {
                    for rear in [Rear::StoresDepot, Rear::BaseHospital, Rear::ReplacementDepot, Rear::FieldHospital] {
                        establishment(play, side, rear);
                    }
                }
            }
            Moment::Prepare => self.set_courses(play),
            Moment::Entered(stride) => {
                captures::catch_at(play, stride.to);
                journeys::refill(play, stride.to);
            }
            Moment::Decided(place) => sort_casualties(play, *place),
            Moment::Surrendered { side, at, units } => captures::march_off(play, *side, *at, units),
            Moment::StepEnd => {
                let places: std::collections::BTreeSet<PlaceId> =
                    play.world.roster().filter_map(|(_, force)| force.at).collect();
                places.iter().for_each(|&place| captures::catch_at(play, place));
                places.iter().for_each(|&place| journeys::refill(play, place));
                self.arrive(wards, play);
                journeys::discharge(wards, play);
                play.theatre
                    .rivals()
                    .filter(|side| !play.world.out.contains(side))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|side| journeys::release(play, side));
            }
            Moment::Look => {
                for side in play.theatre.side_ids() {
                    let held = play.world.roster().filter(|(_, force)| force.kind.captives() == Some(side));
                    play.world.books[side.index()].captives = figures(held.flat_map(|(_, force)| &force.units)).into();
                }
            }
            _ => {}
        }
    }
}
