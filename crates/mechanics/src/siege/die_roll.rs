use crate::prelude::*;

/// Every place has a garrison, and a die each turn says whether it gives in. Both sides waste away meanwhile.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DieRoll {
    /// The besieger rolls these each turn.
    #[schemars(title = "Dice for a siege")]
    die: Dice,
    /// This or more, with the modifiers, takes it.
    #[schemars(title = "A place falls on", transform = score_of("die"))]
    falls_on: i8,
    /// The same for one that has works.
    #[schemars(title = "A fortified place falls on", transform = score_of("die"))]
    fortified_falls_on: i8,
    /// A roll of this or less never takes a place, whatever is added.
    #[schemars(title = "It always fails on", transform = roll_of("die"))]
    always_fails_on: i8,
    /// Added if the holder did not start with the place.
    #[schemars(title = "Against a conqueror", transform = modifier())]
    if_conquered: i8,
    /// Added for every turn that the siege has already lasted.
    #[schemars(title = "For each turn so far", transform = modifier())]
    per_earlier_turn: i8,
    /// Added if the holder's army is in the place.
    #[schemars(title = "Against an army inside", transform = modifier())]
    if_army_inside: i8,
    /// Dice for what each unit in a siege loses, inside or out.
    #[schemars(title = "Loss each turn", transform = strength())]
    attrition: Toll,
    /// Dice for what each unit of an army inside then loses.
    #[schemars(title = "Loss when it falls", transform = strength())]
    loss_on_falling: Toll,
    /// How long that army cannot attack afterwards.
    #[schemars(title = "Shaken for", transform = counts("turns"))]
    shaken_turns: u8,
}

struct Siege {
    place: PlaceId,
    besieger: ForceId,
    since: Turn,
    from: PlaceId,
    inside: Vec<ForceId>,
}

fn sieges(world: &World) -> Vec<Siege> {
    let siege = |(besieger, army): (ForceId, &Force)| {
        let (Some(place), Posture::Besieging { since, from, .. }) = (army.at, army.posture) else { return None };
        let inside = world.forces_where(|force| force.at == Some(place) && force.posture == Posture::Besieged);
        Some(Siege { place, besieger, since, from, inside })
    };
    world.roster().filter(|&(force, _)| !world.is_held(force)).filter_map(siege).collect()
}

impl DieRoll {
    fn falls(&self, play: &mut Play, siege: &Siege) -> bool {
        let (place, state) = (siege.place, play.places[siege.place.index()]);
        let conquered = state.holder.is_some_and(|holder| !play.theatre.side(holder).home.contains(&place));
        let earlier = play.clock.turn.0 - siege.since.0;
        let test = play
            .roll(&["siege.roll", play.theatre.place_name(place)], self.die)
            .plus_if(conquered, self.if_conquered, term!(conquered_city = "conquered city"))
            .plus(
                i64::from(earlier) * i64::from(self.per_earlier_turn),
                term!(turn_siege = "{} turn of siege").of(prose::nth(earlier + 1)),
            )
            .plus_if(!siege.inside.is_empty(), self.if_army_inside, term!(army_inside = "army inside"))
            .needing(if state.works > 0 { self.fortified_falls_on } else { self.falls_on }.into());
        let doomed = test.natural() <= self.always_fails_on.into();
        let falls = test.passed() && !doomed;
        let line = match falls {
            true => say!(Great: falls_to = "{} falls to {}", place, play.name(siege.besieger)),
            false if test.passed() => {
                say!(Notable: holds_out = "{} holds out, as a natural {} always fails", place, test.natural())
            }
            false => say!(Notable: place_holds_out = "{} holds out", place),
        };
        play.report("siege.roll", line.on(test), &[&siege.inside[..], &[siege.besieger]].concat());
        falls
    }

    /// All the sieges go through one clause before any goes on to the next, which is how typed dice are dealt out.
    fn press_sieges(&self, play: &mut Play) {
        let sieges = sieges(play);
        let fallen: Vec<&Siege> = sieges.iter().filter(|siege| self.falls(play, siege)).collect();
        let present = play.forces_where(|force| force.at.is_some() && force.posture != Posture::InTheField);
        for force in present {
            play.condition(force).last_fought = Some(play.clock.turn);
            let Some(place) = play.force(force).at else { continue };
            play.wear_down("siege.attrition", force, self.attrition, say!(siege = "in the siege of {}", place));
        }
        for siege in fallen {
            play.capture(siege.place, play.force(siege.besieger).side);
            for &force in &siege.inside {
                if play.force(force).at.is_some() {
                    let line = say!(fall = "in the fall of {}", siege.place);
                    play.wear_down("siege.army-inside", force, self.loss_on_falling, line);
                }
                play.condition(force).marks.set(Force::SHAKEN, self.shaken_turns.into());
                play.then(Moment::Retreat { force, barred: Some(siege.from) });
            }
        }
    }
}

pub static LISTING: Listing = Listing::of::<DieRoll>("siege.die-roll")
    .needs(&[provision::RETREATS, provision::INVESTMENT])
    .provides(&[provision::SIEGES, provision::GARRISONS])
    .cues(&[Cue::StepEnd]);

impl Mechanic for DieRoll {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        let chance = |needed: i8| {
            let (sides, least) = (
                i64::from(self.die.sides) * i64::from(self.die.count),
                i64::from(needed.max(self.always_fails_on.saturating_add(1))),
            );
            (100 * (sides + 1 - least) / sides.max(1)).clamp(5, 100) as u32
        };
        doctrine.sieges_quicken =
            100 * self.per_earlier_turn.max(0) as u32 / (u32::from(self.die.sides) * self.die.count).max(1);
        doctrine.garrisons_fall =
            Some([self.falls_on, self.fortified_falls_on, self.falls_on.saturating_sub(self.if_conquered)].map(chance));
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if let Moment::StepEnd = moment {
            play.count_down(Force::SHAKEN);
            self.press_sieges(play);
        }
    }
}
