use crate::common::stands::*;
use crate::prelude::*;

/// Bows shoot at the next junction. A hit earns a marker, and so does a failed test of morale after it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bows {
    /// Stands with this tag can shoot.
    #[schemars(title = "Tag of bowmen")]
    tag: String,
    /// For each stand that shoots.
    #[schemars(title = "Chance of a hit", transform = percent())]
    hits: u8,
    /// The same, where the target is in one.
    #[schemars(title = "Chance against a fortress", transform = percent())]
    hits_fortress: u8,
    /// The chance that a stand which is hit passes its test, with a general beside it.
    #[schemars(title = "Morale", transform = percent())]
    morale: u8,
    /// Taken off for every road between it and its nearest general.
    #[schemars(title = "Morale lost with distance", transform = percent())]
    morale_lost_a_road: u8,
    /// The chance is never less, and is this with no general on the field.
    #[schemars(title = "Lowest morale", transform = percent())]
    lowest_morale: u8,
}

/// A prompt is out, and no shot has come of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Unanswered(bool);

#[typetag::serde(name = "shooting.bows")]
impl Part for Unanswered {}

const PHASE: Term = term!(shooting = "shooting");
const SHOT: Label = mark!(has_shot = "has shot");

const SHOOT: Verb = Verb {
    key: "shoot",
    label: "Shoot",
    phrases: &["@ shoots at # with # bows?"],
    slots: &[Slot::new("At", SlotKind::Place), Slot::new("Stands shooting", SlotKind::Number)],
    effect: Effect::Move,
    when: "after your moves, for stands with bows that are next to the enemy and in no melee",
    help: "A hit earns a marker, and another if the target then fails its morale.",
};

const VOLLEY: Verb = Verb {
    key: "volley",
    label: "Shoot with every bow",
    phrases: &["shoot with every bow", "shoot with all? bows|everything"],
    slots: &[],
    help: "Each at the target that it is likeliest to hit.",
    ..SHOOT
};

impl Bows {
    fn can_shoot(&self, theatre: &Theatre, unit: &Unit) -> bool {
        theatre.is_stand(unit) && theatre.unit_type(unit.kind).has(&self.tag) && !unit.marks.has(SHOT)
    }

    fn chance(&self, theatre: &Theatre, target: PlaceId) -> u8 {
        if theatre.map.is_town(target) { self.hits_fortress } else { self.hits }
    }

    /// Each stack of the moving side that can shoot, with its best target.
    fn shots(&self, play: &Play) -> Vec<(ForceId, PlaceId)> {
        let side = play.mover();
        let shot = |(id, force): (ForceId, &Force)| {
            let at = force.at.filter(|&at| {
                force.side == side && play.theatre.is_on_the_field(at) && play.foe_at(side, at).is_none()
            })?;
            let targets = play.theatre.one_road_from(at).into_iter().filter(|&to| play.foe_at(side, to).is_some());
            targets
                .max_by_key(|&to| self.chance(play.theatre, to))
                .filter(|_| force.units.iter().any(|unit| self.can_shoot(play.theatre, unit)))
                .map(|to| (id, to))
        };
        play.roster().filter_map(shot).collect()
    }

    fn morale(&self, play: &Play, side: SideId, at: PlaceId) -> u8 {
        let roads = play.map.distances(at, |place| play.theatre.is_on_the_field(place));
        let has_general = |force: &&Force| {
            force.side == side && force.units.iter().any(|unit| play.theatre.unit_type(unit.kind).apart.is_some())
        };
        let nearest = play.forces.iter().filter(has_general).filter_map(|force| roads[force.at?.index()]).min();
        nearest
            .map_or(0, |roads| u32::from(self.morale).saturating_sub(roads * u32::from(self.morale_lost_a_road)) as u8)
            .max(self.lowest_morale)
    }

    fn shoot(&self, play: &mut Play, force: ForceId, target: PlaceId, count: usize) {
        let (theatre, stack) = (play.theatre, play.force(force));
        let (Some(from), side) = (stack.at, stack.side) else { return };
        let archers: Vec<Name> = play.change_units(force, "", |units| {
            let mut archers: Vec<_> =
                units.iter_mut().filter(|unit| self.can_shoot(theatre, unit)).take(count).collect();
            archers.iter_mut().for_each(|unit| unit.marks.set(SHOT, 1));
            archers.iter().map(|unit| unit.name.clone()).collect()
        });
        let Some(foe) = play.foe_at(side, target) else { return };
        let (chance, morale, mut details, mut markers) =
            (self.chance(theatre, target), self.morale(play, foe, target), Vec::new(), 0);
        for archer in &archers {
            let shot = play.roll(&["shooting.hit", archer], Dice::one(100));
            let hits = shot.natural() <= chance.into();
            let text = if hits {
                term!(hits_chance = "{} hits, with a chance of {}%")
            } else {
                term!(misses_chance = "{} misses, with a chance of {}%")
            };
            details.push(say!(text, archer, chance).on(shot));
            if hits {
                let test = play.roll(&["shooting.morale", archer], Dice::one(100));
                let holds = test.natural() <= morale.into();
                let text = if holds {
                    term!(target_stands = "The target stands firm, with a morale of {}%")
                } else {
                    term!(target_wavers = "The target wavers, with a morale of {}%")
                };
                details.push(say!(text, morale).on(test));
                markers += 1 + i64::from(!holds);
            }
        }
        play.side_marks(side).add(MARKERS, markers);
        let line = say!(
            Routine: shoots_earns = "{} shoots from {} at {} with {}, and earns {}",
            side,
            from,
            target,
            count!(archers.len() as i64, stands = "stand|stands"),
            count!(markers, count_of_markers = "marker|markers")
        );
        play.hold(Event::new("shooting.bows", line, Audience::Public).with_details(details));
    }
}

pub static LISTING: Listing =
    Listing::of::<Bows>("shooting.bows").needs(&[provision::STACKS]).verbs(&[&VOLLEY, &SHOOT]).cues(&[Cue::Shooting]);

impl Mechanic for Bows {
    fn words(&self, theatre: &Theatre) -> Vec<(&'static str, String)> {
        let archers = theatre.unit_types.iter().filter(|kind| kind.has(&self.tag));
        vec![("archers", prose::and(archers.map(|kind| &kind.name)))]
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if !view.is_in_phase(PHASE) {
            return;
        }
        offers.push(Offer { worth: 20, ..Offer::new(&VOLLEY, None, []) });
        let is_free = |force: &Sighting| {
            force.at.filter(|&at| view.theatre.is_on_the_field(at) && view.stands_at(at, force.side)[1] == 0)
        };
        for (handle, force, at) in view.commanded().filter_map(|(handle, force)| Some((handle, force, is_free(force)?)))
        {
            let targets =
                view.theatre.one_road_from(at).into_iter().filter(|&to| view.stands_at(to, force.side)[1] > 0);
            let target = |to| Candidate {
                note: Some(format!("each bow hits {} times in 100", self.chance(view.theatre, to)).into()),
                ..Value::Place(to).into()
            };
            let bows = force.units.iter().filter(|unit| self.can_shoot(view.theatre, unit)).count() as i64;
            offers.add(
                &SHOOT,
                Some(handle),
                [Choices::one_of(targets.map(target)), Choices::one_of((1..=bows).rev().map(Value::Number))],
            );
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|unanswered: &mut Unanswered, play| {
            match play.subject(seat, order) {
                Some(force) => self.shoot(play, force, order.place(), order.number() as usize),
                None => {
                    self.shots(play).into_iter().for_each(|(force, target)| self.shoot(play, force, target, usize::MAX))
                }
            }
            unanswered.0 = false;
        });
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|unanswered: &mut Unanswered, play| {
            if matches!(moment, Moment::Shooting) && !std::mem::take(&mut unanswered.0) && !self.shots(play).is_empty()
            {
                unanswered.0 = true;
                play.ask_at_table(
                    play.mover(),
                    PHASE,
                    say!(shoot = "Shoot"),
                    say!(any_stand = "Any stand that has not shot when you are done holds its fire."),
                );
            }
        });
    }
}
