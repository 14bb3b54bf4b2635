use crate::common::stands::*;
use crate::prelude::*;

/// Fortresses earn command points, which bring stands back from the rally zone, and may buy new ones.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CommandPoints {
    /// A side earns a command point for every so many that it holds, rounded up.
    #[schemars(title = "Fortresses for a point", transform = counts("fortresses"))]
    fortresses_a_point: std::num::NonZeroU8,
    /// What it costs to bring one stand back from the rally zone.
    #[schemars(title = "Price of rallying", transform = money())]
    to_rally: u8,
    /// A new stand can be bought at its value.
    #[schemars(title = "Reinforcements")]
    reinforcements: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Calling {
    is_paid: bool,
    /// A prompt is out, and no order has come of it.
    unanswered: bool,
}

#[typetag::serde(name = "economy.command-points")]
impl Part for Calling {}

const RULE: &str = "economy.command-points";
const PHASE: Term = term!(rallying = "rallying");

const RALLY: Verb = Verb {
    key: "rally",
    label: "Rally",
    phrases: &["rally # at|to #"],
    slots: &[Slot::new("Stand", SlotKind::UnitType), Slot::new("At", SlotKind::Place)],
    effect: Effect::Move,
    when: "at the start of your half-bound, for a stand in your rally zone, if you have the point and a place with room",
    help: "To a fortress of yours with room. The attacker can also send it to the edge, to come on by any road.",
};

const BUY: Verb = Verb {
    key: "reinforce",
    label: "Buy a stand",
    phrases: &["buy # at #"],
    when: "in the variant with reinforcements, at the start of your half-bound, if you have the points",
    help: "It costs its combat value, and comes on where a rallied stand would.",
    ..RALLY
};

impl CommandPoints {
    fn offers(&self, view: &View, side: SideId) -> Vec<Offer> {
        let (theatre, base, points) = (view.theatre, view.theatre.side(side).base, view.knowledge.books.money);
        let has_room =
            |&place: &PlaceId| matches!(view.stands_at(place, side), [own, 0] if own < view.stacking_limit());
        let fortresses = theatre.map.towns().filter(|&place| view.place(place).holder == Some(side)).filter(has_room);
        let capital = theatre.sides.last().map_or(base, |side| side.base);
        let place =
            |place| Candidate::rated(Value::Place(place), 10 - theatre.map.distance(place, capital).min(9) as i32);
        let places =
            Choices::one_of(fortresses.chain(Some(base).filter(|&base| !theatre.is_on_the_field(base))).map(place));
        let is_waiting = |kind: &TypeId| {
            view.forces().any(|(_, force)| {
                force.side == side
                    && force.at.is_none()
                    && force.units.iter().any(|unit| unit.kind == *kind && !unit.strength.is_zero())
            })
        };
        let priced = |kind, cost: i64| {
            (cost <= points).then(|| Candidate {
                cost,
                worth: theatre.unit_type(kind).value.into(),
                ..Value::UnitType(kind).into()
            })
        };
        let rallying = theatre.type_ids().filter(is_waiting).filter_map(|kind| priced(kind, self.to_rally.into()));
        let for_sale = theatre
            .type_ids()
            .filter(|&kind| self.reinforcements && theatre.unit_type(kind).value > 0)
            .filter_map(|kind| priced(kind, theatre.unit_type(kind).value.into()));
        let mut offers = vec![
            Offer::new(&RALLY, None, [Choices::one_of(rallying), places.clone()]),
            Offer::new(&BUY, None, [Choices::one_of(for_sale), places]),
        ];
        offers.retain(Offer::can_be_taken);
        offers
    }

    fn call(&self, calling: &mut Calling, play: &mut Play) {
        let side = play.mover();
        if !std::mem::replace(&mut calling.is_paid, true) {
            let held = play.places_of(side).filter(|&place| play.map.is_town(place)).count();
            let points = held.div_ceil(self.fortresses_a_point.get().into()) as i64;
            play.earn(side, points, RULE);
            if held > 0 {
                let line = say!(
                    Routine: collects_for = "{} collects {} for {}",
                    side,
                    count!(points, command_points = "command point|command points"),
                    count!(held as i64, fortresses = "fortress|fortresses")
                );
                play.announce(RULE, line);
            }
            // What it can do is judged on its own view, which must first be brought up to date.
            play.then(Step::Publish);
            return play.repeat();
        }
        let seat = play.theatre.seats_of(side).next().unwrap_or_default();
        let can_call = !self.offers(&play.view(seat), side).is_empty();
        calling.unanswered = !calling.unanswered && can_call;
        calling.is_paid = calling.unanswered;
        if calling.unanswered {
            play.ask_at_table(
                side,
                PHASE,
                say!(spend_or = "Spend or save your command points"),
                say!(you_keep = "You keep whatever you have not spent when you are done."),
            );
        }
    }
}

pub static LISTING: Listing = Listing::of::<CommandPoints>("economy.command-points")
    .needs(&[provision::STACKS])
    .verbs(&[&RALLY, &BUY])
    .cues(&[Cue::Prepare]);

impl Mechanic for CommandPoints {
    fn offer(&self, view: &View, offers: &mut Offers) {
        if let Some(side) = view.side().filter(|_| view.is_in_phase(PHASE)) {
            offers.extend(self.offers(view, side));
        }
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|calling: &mut Calling, play| {
            let (side, kind, at) = (play.side_of(seat), order.unit_type(), order.place());
            let waiting = play.pieces(side, None).find(|unit| unit.kind == kind).map(|unit| unit.name.clone());
            match waiting.filter(|_| order.is(&RALLY)) {
                Some(name) => {
                    play.earn(side, -i64::from(self.to_rally), RULE);
                    play.shift(side, &name, Some(at), &[]);
                    play.announce("economy.rally", say!(rallies_at = "{} rallies {} at {}", side, name, at));
                }
                None if order.is(&BUY) => {
                    play.earn(side, -i64::from(play.theatre.unit_type(kind).value), RULE);
                    let stack = play.stack(side, Some(at));
                    let unit = play.add_unit(stack, kind, None, "reinforcements");
                    let line = say!(buys_at = "{} buys {} at {}", side, &play.force(stack).units[unit].name, at);
                    play.announce("economy.reinforcements", line);
                }
                None => {}
            }
            play.occupy(side, at);
            calling.unanswered = false;
            play.then(Step::Publish);
        });
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|calling: &mut Calling, play| {
            if let Moment::Prepare = moment {
                self.call(calling, play);
            }
        });
    }
}
