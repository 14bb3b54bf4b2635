mod captures;
mod hooks;
mod journeys;
mod sorts;

pub use hooks::LISTING;

use sorts::*;

use crate::prelude::*;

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wards(pub Vec<(ForceId, Name, Turn)>);

#[typetag::serde(name = "aftermath.hospitals")]
impl Part for Wards {}

/// So many of each type.
type Figures = Vec<(TypeId, Strength)>;

/// The account through which figures pass from one force to another, and which is always left at nothing.
const MOVING: &str = "between forces";
const BASE_HOSPITAL_SITE: &str = "base hospital";
const DEPOT_SITE: &str = "replacement depot";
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
    play.change_units(force, MOVING, |units| match units.iter_mut().find(|unit| unit.name == name) {
        Some(unit) => (unit.strength, unit.full) = (unit.strength + strength, unit.full + strength),
        None => units.push(Unit { strength, ..Unit::new(name, kind, strength) }),
    });
}

/// A side's hospital, depot or camp, which is set up if it has none.
fn establishment(play: &mut Play, side: SideId, rear: Rear) -> ForceId {
    let own = play.theatre.side(side);
    let found = play
        .roster()
        .find(|(_, force)| force.side == side && force.kind == ForceKind::Rear(rear) && force.at.is_some())
        .map(|(id, _)| id);
    found.unwrap_or_else(|| {
        let at = match rear {
            _ if rear == FIELD_HOSPITAL => at_depth(play.theatre, side, 0, own.site(BASE_HOSPITAL_SITE)),
            _ if rear.captives.is_some() => own.site(BASE_HOSPITAL_SITE),
            _ if rear == BASE_HOSPITAL => own.site(BASE_HOSPITAL_SITE),
            _ if rear == REPLACEMENT_DEPOT => own.site(DEPOT_SITE),
            _ => own.base,
        };
        let name = play.free_name(|number| {
            format!(
                "{} {}{}",
                own.title(),
                rear.sort.name.words(),
                if number > 1 { format!(" {number}") } else { String::new() }
            )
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
        .forces_at(at)
        .find(|&(id, it)| {
            it.side == side && it.kind == ForceKind::Rear(rear) && it.plan.is_empty() && !play.is_held(id)
        })
        .map(|(id, _)| id);
    let party = setting_out.unwrap_or_else(|| {
        let name =
            play.free_name(|number| format!("{} {} {number}", play.theatre.side(side).title(), rear.sort.name.words()));
        play.raise(name, side, ForceKind::Rear(rear), Some(at))
    });
    figures.into_iter().filter(|(_, strength)| !strength.is_zero()).for_each(|lot| admit(play, party, lot, None));
    Some(party)
}

/// Takes all that is in a party, hospital or depot out of it. A party is then no more.
fn empty(play: &mut Play, force: ForceId) -> Figures {
    let figures = figures(&play.change_units(force, MOVING, std::mem::take));
    if play.force(force).kind.is_party() {
        play.strike_off(force);
        play.condition(force).drop_plan();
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
    let at =
        |play: &Play, role| battle.party(role).forces.iter().find_map(|&force| play.force(force).at).unwrap_or(place);
    let contingents: std::collections::BTreeSet<_> =
        battle.forces().map(|(role, force)| (role.index(), play.force(force).side)).collect();
    for (role, side) in contingents.into_iter().map(|(role, side)| (Role::BOTH[role], side)) {
        let forces =
            battle.party(role).forces.iter().copied().filter(|&force| play.force(force).side == side).collect();
        let (own, enemy) = (play.party(forces, None), battle.party(role.other()));
        let losses = result.losses.iter().filter(|loss| own.forces.contains(&loss.force));
        let units = |amount: fn(&Loss) -> Strength| {
            let unit = |loss: &Loss| {
                play.force(loss.force)
                    .units
                    .iter()
                    .find(|unit| unit.name == loss.unit)
                    .map(|unit| Unit { strength: amount(loss), ..unit.clone() })
            };
            figures(&losses.clone().filter_map(unit).collect::<Vec<_>>())
        };
        let (lost, taken) = (units(|loss| loss.lost), units(|loss| loss.captured));
        let all: Strength = lost.iter().chain(&taken).map(|&(_, strength)| strength).sum();
        play.rebook(all, "battle", MOVING);
        let (guns, men): (Figures, Figures) = lost.into_iter().partition(|&(kind, _)| is_gun(play.theatre, kind));
        let (taken_guns, mut taken): (Figures, Figures) =
            taken.into_iter().partition(|&(kind, _)| is_gun(play.theatre, kind));
        let [dead, walking, mut severe] =
            [0, 1, 2].map(|third| men.iter().map(|&(kind, lost)| (kind, thirds(lost)[third])).collect::<Figures>());
        let count = |figures: &Figures| figures.iter().map(|&(_, strength)| strength).sum::<Strength>().to_string();
        let line = say!(
            casualties_dead = "The casualties of {} are {} dead, {} walking wounded and {} severely wounded",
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
        let depot = establishment(play, own.side, REPLACEMENT_DEPOT);
        dead.into_iter().filter(|(_, strength)| !strength.is_zero()).for_each(|lot| admit(play, depot, lot, None));
        for (rear, figures) in
            [(WALKING_WOUNDED, walking), (SEVERELY_WOUNDED, severe), (LOST_GUNS, [guns, taken_guns].concat())]
        {
            dispatch(play, own.side, rear, at(play, role), figures);
        }
        if dispatch(play, enemy.side, prisoners_from(own.side), at(play, role.other()), taken.clone()).is_some() {
            let both = play.witnesses(&[own.forces[0], enemy.forces[0]]);
            let line = say!(figures_led = "{} of the figures of {} are led off as prisoners", count(&taken), own.side);
            play.hold(Event::new("aftermath.prisoners", line, both));
        }
    }
}
