use std::collections::BTreeMap;

use crate::prelude::*;

/// An army that the scenario gives no units is made up by its commander, within limits.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    /// How many a commander chooses.
    #[schemars(title = "Size of an army", transform = counts("units"))]
    units: u8,
    /// How many units with a tag an army may have.
    #[schemars(title = "Limits")]
    limits: Vec<Limit>,
}

/// How many units with a tag an army may have. One that names a faction stands in for the general one.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Limit {
    /// The limit is on the units that have it.
    #[schemars(title = "Tag")]
    tag: String,
    /// The fewest that an army may have.
    #[schemars(title = "At least", transform = counts("units"))]
    #[serde(default)]
    least: u32,
    /// If it is empty, there is no limit.
    #[schemars(title = "At most", transform = counts("units"))]
    most: Option<u32>,
    /// A limit that names a faction stands in for the general one.
    #[schemars(title = "Only for")]
    faction: Option<String>,
}

type Roster = Vec<(TypeId, u32)>;

const MUSTERING: Label = mark!(Routine: mustering = "mustering");

/// Every army that could be chosen is listed, so there is a limit to how many there may be.
const MOST_ARMIES: u64 = 200_000;

const MUSTER: Verb = Verb {
    key: "muster",
    label: "Choose units",
    phrases: &["@ musters #"],
    slots: &[Slot::new("Units", SlotKind::Roster)],
    effect: Effect::Replaces("muster"),
    when: "before the first turn, for an army whose units the scenario leaves open",
    help: "Settle what your army is made of.",
};

impl Limit {
    fn count(&self, theatre: &Theatre, roster: &[(TypeId, u32)]) -> u32 {
        roster.iter().filter(|(kind, _)| theatre.unit_type(*kind).has(&self.tag)).map(|&(_, count)| count).sum()
    }
}

/// Shows `found` every way to put `room` more units ahead of those `chosen`, last type first, given the most of each
/// type that is left.
fn fill(most: &[u32], room: u32, chosen: &mut Roster, found: &mut impl FnMut(&Roster)) {
    match most.split_last() {
        _ if room == 0 => found(chosen),
        Some((&own, earlier)) => {
            let least = room.saturating_sub(earlier.iter().sum());
            if least == 0 {
                fill(earlier, room, chosen, found);
            }
            for count in least.max(1)..=own.min(room) {
                chosen.push((TypeId::at(earlier.len()), count));
                fill(earlier, room - count, chosen, found);
                chosen.pop();
            }
        }
        None => {}
    }
}

impl Muster {
    /// A side's faction, if that has limits of its own.
    fn faction_of(&self, theatre: &Theatre, side: SideId) -> Option<&String> {
        let faction = theatre.side(side).faction.as_ref();
        self.limits.iter().filter_map(|limit| limit.faction.as_ref()).find(|&named| Some(named) == faction)
    }

    fn limits(&self, theatre: &Theatre, side: SideId) -> impl Iterator<Item = &Limit> {
        let faction = self.faction_of(theatre, side);
        let is_own = move |limit: &Limit| limit.faction.as_ref() == faction;
        let overridden = move |limit: &Limit| self.limits.iter().any(|own| is_own(own) && own.tag == limit.tag);
        self.limits.iter().filter(move |limit| is_own(limit) || (limit.faction.is_none() && !overridden(limit)))
    }

    fn check(&self, theatre: &Theatre, side: SideId, roster: &[(TypeId, u32)]) -> Result<(), Refusal> {
        let total: u32 = roster.iter().map(|&(_, count)| count).sum();
        if total != u32::from(self.units) {
            refuse!("An army starts with {} units, and that is {total}.", self.units);
        }
        for limit in self.limits(theatre, side) {
            let tagged = |kind: &TypeId| theatre.unit_type(*kind).has(&limit.tag);
            let count = limit.count(theatre, roster);
            let bound = match limit.most {
                Some(0) if count > 0 => "no".into(),
                Some(most) if count > most => format!("at most {most}"),
                _ if count < limit.least => format!("at least {}", limit.least),
                _ => continue,
            };
            let types = prose::some(theatre.type_ids().filter(tagged).map(|kind| &theatre.unit_type(kind).name));
            refuse!("This army starts with {bound} {types}, and that is {count}.");
        }
        roster.iter().try_for_each(|&(kind, count)| theatre.unit_type(kind).check_collection(count))
    }

    /// By type, the most units of it that an army may have.
    fn most_of_each(&self, theatre: &Theatre, side: SideId) -> Vec<u32> {
        let most_of = |kind: &UnitType| {
            let caps = self.limits(theatre, side).filter(|limit| kind.has(&limit.tag)).filter_map(|limit| limit.most);
            caps.chain(kind.most).fold(self.units.into(), u32::min)
        };
        theatre.unit_types.iter().map(most_of).collect()
    }

    /// How many armies [`rosters`](Self::rosters) would have to look at.
    fn ways(&self, theatre: &Theatre, side: SideId) -> u64 {
        // By size, the ways of making up an army from the types so far.
        let mut ways = vec![0_u64; usize::from(self.units) + 1];
        ways[0] = 1;
        for most in self.most_of_each(theatre, side) {
            let with_it = |size: usize| {
                ways[size.saturating_sub(most as usize)..=size].iter().fold(0, |sum, &more| more.saturating_add(sum))
            };
            ways = (0..ways.len()).map(with_it).collect();
        }
        ways[usize::from(self.units)]
    }

    /// What an army is made of until its commander chooses.
    fn usual_roster(&self, theatre: &Theatre, side: SideId) -> Roster {
        self.rosters(theatre, side).into_iter().next().unwrap_or_default()
    }

    /// Every army that the side may field.
    fn rosters(&self, theatre: &Theatre, side: SideId) -> Vec<Roster> {
        let tagged = |limit: &Limit| theatre.unit_types.iter().map(|kind| kind.has(&limit.tag)).collect();
        let limits: Vec<(&Limit, Vec<bool>)> = self.limits(theatre, side).map(|limit| (limit, tagged(limit))).collect();
        let (most, mut rosters) = (self.most_of_each(theatre, side), Vec::<Roster>::new());
        fill(&most, self.units.into(), &mut Roster::new(), &mut |roster| {
            let is_kept = |(limit, tagged): &(&Limit, Vec<bool>)| {
                let count = roster.iter().filter(|(kind, _)| tagged[kind.index()]).map(|&(_, count)| count).sum();
                (limit.least..=limit.most.unwrap_or(u32::MAX)).contains(&count)
            };
            rosters.extend(limits.iter().all(is_kept).then(|| roster.iter().rev().copied().collect()));
        });
        // The most varied comes first, and is the default.
        rosters.sort_by_key(|roster| std::cmp::Reverse(roster.len()));
        rosters
    }
}

pub static LISTING: Listing = Listing::of::<Muster>("setup.muster")
    .needs(&[provision::ORDERS])
    .verbs(&[&MUSTER])
    .cues(&[Cue::TurnStart, Cue::Answered]);

impl Mechanic for Muster {
    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        let is_playing = |faction: &String| theatre.sides.iter().any(|side| side.faction.as_ref() == Some(faction));
        let limit = |limit: &Limit| {
            let how_many = match (limit.least, limit.most) {
                (_, Some(0)) => "no".into(),
                (least, None) => format!("at least {least}"),
                (0, Some(most)) => format!("at most {most}"),
                (least, Some(most)) if least == most => format!("exactly {most}"),
                (least, Some(most)) => format!("from {least} to {most}"),
            };
            let types = theatre.unit_types.iter().filter(|kind| kind.has(&limit.tag)).map(|kind| &kind.name);
            let whose = limit.faction.as_ref().map(|faction| format!(" for the {faction}")).unwrap_or_default();
            format!("{how_many} {}{whose}", prose::some(types))
        };
        let in_force = self.limits.iter().filter(|limit| limit.faction.as_ref().is_none_or(is_playing));
        vec![("bounds", in_force.map(limit).collect::<Vec<_>>().join("; "))]
    }

    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        if theatre.side_ids().any(|side| self.ways(theatre, side) > MOST_ARMIES) {
            return vec![format!(
                "there are over {MOST_ARMIES} ways to choose an army; lower `units`, or give more `limits` a `most`"
            )];
        }
        let unknown = self.limits.iter().filter_map(|limit| theatre.tagged(&limit.tag).err());
        let stuck = theatre.side_ids().filter(|&side| self.rosters(theatre, side).is_empty());
        let stuck =
            stuck.map(|side| format!("no army for {} fits `units` and `limits`; loosen them", theatre.side(side).name));
        unknown.chain(stuck.take(1)).collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for (handle, force) in view.own_forces().filter(|(_, force)| force.marks.has(MUSTERING)) {
            // One that is being vetted has been checked against the limits already.
            let vetted = offers.vetted.map(|order| vec![order.roster().to_vec()]);
            let rosters =
                vetted.unwrap_or_else(|| self.rosters(view.theatre, force.side)).into_iter().map(Value::Roster);
            offers.add(&MUSTER, Some(handle), [Choices::one_of(rosters)]);
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        match order.subject.map(|handle| view.force(handle)) {
            Some(force) if force.marks.has(MUSTERING) => self.check(view.theatre, force.side, order.roster()),
            _ => Ok(()),
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::TurnStart if play.last_date().is_none() => {
                let mut defaults = BTreeMap::new();
                for force in play.forces_where(|force| force.units.is_empty() && force.kind == ForceKind::Troops) {
                    let side = play.force(force).side;
                    let roster = defaults
                        .entry(self.faction_of(play.theatre, side))
                        .or_insert_with(|| self.usual_roster(play.theatre, side));
                    play.add_roster(force, roster, "start");
                    // The choice is made together with the pick of a starting place.
                    let is_open = play.force(force).at.is_none();
                    play.condition(force).marks.set(MUSTERING, is_open.into());
                }
            }
            Moment::Answered(Stage::Deployment) => {
                let mut defaults = BTreeMap::new();
                for (force, order) in play.force_orders(&MUSTER) {
                    // It takes the place of the units that the army began with. Any that the umpire has added come after those.
                    let side = play.force(force).side;
                    let usual = defaults
                        .entry(self.faction_of(play.theatre, side))
                        .or_insert_with(|| self.usual_roster(play.theatre, side));
                    for kind in usual.iter().flat_map(|&(kind, count)| std::iter::repeat_n(kind, count as usize)) {
                        if let Some(unit) = play.force(force).units.iter().position(|unit| unit.kind == kind) {
                            play.remove_unit(force, unit, "start");
                        }
                    }
                    play.add_roster(force, order.roster(), "start");
                }
                play.unmark(MUSTERING, |_| true);
            }
            _ => {}
        }
    }
}
