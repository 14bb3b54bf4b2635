use crate::prelude::*;

/// Each commander picks in secret where his army starts, and again after every rest.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Picks {
    /// If not, a commander picks only before the first turn.
    #[schemars(title = "Pick again after a rest")]
    after_rest: bool,
}

const DEPLOY: Verb = Verb {
    key: "deploy",
    label: "Deploy",
    phrases: &["@ deploys|starts at|in|to #"],
    slots: &[Slot::new("Where", SlotKind::Place)],
    effect: Effect::Action,
    when: "before the first turn and after a winter's rest",
    help: "Nobody sees your pick until all are shown together.",
};

impl Picks {
    /// The rule under which a force picks this turn, if it does.
    fn occasion(&self, theatre: &Theatre, turn: Turn, at: Option<PlaceId>, strength: Strength) -> Option<&'static str> {
        match theatre.dates[..turn.index()].last() {
            _ if strength.is_zero() => None,
            None if at.is_none() => Some("setup.opening"),
            Some(last) if self.after_rest && last.rest && !theatre.date(turn).rest => Some("setup.spring"),
            _ => None,
        }
    }

    fn pickers(&self, play: &Play) -> Vec<(ForceId, &'static str)> {
        let occasion = |force: &Force| {
            self.occasion(play.theatre, play.clock.turn, force.at, force.strength())
                .filter(|_| force.kind == ForceKind::Troops && force.with.is_none())
        };
        play.roster().filter_map(|(id, force)| Some((id, occasion(force)?))).collect()
    }
}

pub static LISTING: Listing = Listing::of::<Picks>("setup.picks")
    .needs(&[provision::ORDERS])
    .verbs(&[&DEPLOY])
    .cues(&[Cue::TurnStart, Cue::Answered]);

impl Mechanic for Picks {
    fn teach(&self, _: &Theatre, doctrine: &mut Doctrine) {
        doctrine.add(Purpose::Deploy, &DEPLOY);
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        if view.stage() != Some(Stage::Deployment) {
            return;
        }
        for (handle, force) in view.own_forces().filter(|(_, force)| force.kind == ForceKind::Troops) {
            if self.occasion(view.theatre, view.clock.turn, force.at, force.strength).is_some() {
                // One that is being vetted is known to be for a place of its own.
                let places = match offers.vetted {
                    Some(order) => Choices::one_of([Value::Place(order.place())]),
                    None => Choices::one_of(view.held_places().map(Value::Place)),
                };
                offers.add(&DEPLOY, Some(handle), [places]);
            }
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        if view.stage() == Some(Stage::Deployment) && !view.holds(order.place()) {
            let yours = prose::some(view.held_places().map(|place| view.theatre.place_name(place)));
            refuse!("{} is not yours; you can deploy at {yours}.", view.theatre.place_name(order.place()));
        }
        Ok(())
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::TurnStart => {
                let pickers = self.pickers(play);
                if !pickers.is_empty() {
                    let seats = pickers.iter().map(|&(force, _)| play.force(force).seat).collect();
                    let default = say!(no_pick = "With no pick, an army stays where it is, or starts at its base.");
                    play.ask(Stage::Deployment, say!(pick_where = "Pick where your army starts"), default, seats);
                }
            }
            Moment::Answered(Stage::Deployment) => {
                for (force, rule) in self.pickers(play) {
                    let army = play.force(force);
                    let base = play.theatre.side(army.side).base;
                    let picked = play.order(force, &DEPLOY).map(|order| order.place());
                    let fallback = [base].into_iter().chain(play.places_of(army.side));
                    let haven = picked
                        .into_iter()
                        .chain(army.at)
                        .chain(fallback)
                        .find(|&place| play.is_haven(force, place))
                        .or(Some(base).filter(|&base| {
                            army.at.is_none()
                                && play.owns(force, base)
                                && play.enemies_at(base, army.side).next().is_none()
                        }));
                    if let Some(place) = haven {
                        play.place(force, Some(place));
                        play.report(rule, say!(deploys_at = "{} deploys at {}", play.name(force), place), &[force]);
                    }
                }
            }
            _ => {}
        }
    }
}
