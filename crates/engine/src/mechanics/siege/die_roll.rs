use crate::mechanics::prelude::*;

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
    #[schemars(title = "Loss each turn")]
    attrition: Dice,
    /// Dice for what each unit of an army inside then loses.
    #[schemars(title = "Loss when it falls")]
    loss_on_falling: Dice,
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
    world.roster().filter_map(siege).collect()
}

impl DieRoll {
    fn falls(&self, play: &mut Play, siege: &Siege) -> bool {
        let (place, state) = (siege.place, play.world.places[siege.place.index()]);
        let conquered = state.holder.is_some_and(|holder| !play.theatre.side(holder).home.contains(&place));
        let earlier = play.world.clock.turn.0 - siege.since.0;
        let test = play
            .roll(&["siege.roll", play.theatre.place_name(place)], self.die)
            .plus(i64::from(conquered) * i64::from(self.if_conquered), "conquered city")
            .plus(
                i64::from(earlier) * i64::from(self.per_earlier_turn),
                if earlier > 0 { prose::nth(earlier + 1) + " turn of siege" } else { String::new() },
            )
            .plus(i64::from(!siege.inside.is_empty()) * i64::from(self.if_army_inside), "army inside")
            .needing(if state.works > 0 { self.fortified_falls_on } else { self.falls_on }.into());
        let doomed = test.natural() <= self.always_fails_on.into();
        let falls = test.passed() && !doomed;
        let line = match falls {
            true => say!("{} falls to {}", place, play.name(siege.besieger)),
            false if test.passed() => say!("{} holds out, as a natural {} always fails", place, test.natural()),
            false => say!("{} holds out", place),
        };
        play.report("siege.roll", line.on(test), &[&siege.inside[..], &[siege.besieger]].concat());
        falls
    }

    /// All the sieges go through one clause before any goes on to the next, which is how typed dice are dealt out.
    fn press_sieges(&self, play: &mut Play) {
        let sieges = sieges(play.world);
        let fallen: Vec<&Siege> = sieges.iter().filter(|siege| self.falls(play, siege)).collect();
        let present = play.world.forces_where(|force| force.at.is_some() && force.posture != Posture::InTheField);
        for force in present {
            play.world.force_mut(force).last_fought = Some(play.world.clock.turn);
            let Some(place) = play.world.force(force).at else { continue };
            play.wear_down("siege.attrition", force, self.attrition, say!("in the siege of {}", place));
        }
        for siege in fallen {
            play.capture(siege.place, play.world.force(siege.besieger).side);
            for &force in &siege.inside {
                if play.world.force(force).at.is_some() {
                    play.wear_down(
                        "siege.army-inside",
                        force,
                        self.loss_on_falling,
                        say!("in the fall of {}", siege.place),
                    );
                }
                play.world.force_mut(force).marks.set(Force::SHAKEN, self.shaken_turns.into());
                play.then(Moment::Retreat { force, barred: Some(siege.from) });
            }
        }
    }
}

impl Mechanic for DieRoll {
    type State = ();
    const NEEDS: &[Provision] = &[Provision::Retreats, Provision::Investment];
    const PROVIDES: &[Provision] = &[Provision::Sieges, Provision::Garrisons];
    const CUES: &[Cue] = &[Cue::StepEnd];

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

    fn on(&self, (): &mut (), play: &mut Play, moment: &Moment) {
        if let Moment::StepEnd = moment {
            for force in play.world.forces.iter_mut().filter(|force| force.marks.has(Force::SHAKEN)) {
                force.marks.add(Force::SHAKEN, -1);
            }
            self.press_sieges(play);
        }
    }
}
