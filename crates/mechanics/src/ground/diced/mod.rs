mod placing;
mod rolling;

use std::collections::BTreeMap;

use galloper_view::tabletop::{Area, Edge, Inches, Piece, Plan};

use super::from_the_map;
use crate::battle::BATTLE;
use crate::prelude::*;

/// A place's table is diced for when it is first fought over, laid out by the two sides in turn, and kept.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DicedGround {
    /// The ground of one battle.
    #[schemars(title = "Size of the table", transform = counts("inches").within(24, 360), extend("parts" = ["Across", "Deep"]))]
    table: Inches,
    /// These are rolled for each feature of the table.
    #[schemars(title = "Dice for a feature")]
    die: Dice,
    /// How many features each kind of land has, and how rugged they are.
    #[schemars(title = "Rolls by terrain")]
    terrain: BTreeMap<Terrain, rolling::Rolls>,
    /// Added to each roll there.
    #[schemars(title = "Beside a river", transform = modifier())]
    if_river: i8,
    /// What each roll gives, from the lowest up.
    #[schemars(title = "Features")]
    features: Vec<rolling::Feature>,
    /// The sides take turns to place so many, the defender first.
    #[schemars(title = "Placed at a time", transform = counts("features"))]
    placed_at_a_time: std::num::NonZeroU8,
    /// He sets up within this of the edge that he marched in by.
    #[schemars(title = "The attacker's ground", transform = counts("inches"))]
    attacker_within: i16,
    /// He sets up at least this far from that edge.
    #[schemars(title = "The defender's ground", transform = counts("inches"))]
    defender_beyond: i16,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Fields {
    /// The diced features of each place that has been fought over.
    kept: Vec<(PlaceId, Vec<Piece>)>,
    /// Those who have left the rest of a waiting battle's features to Galloper.
    excused: Vec<(PlaceId, Role)>,
    /// How each field was last set up, which holds for a battle that comes on by the same edges.
    staged: Vec<(PlaceId, Vec<Edge>, Option<Area>)>,
    /// The size of the players' own table, once the umpire has given it.
    table: Option<Inches>,
}

#[typetag::serde(name = "ground.diced")]
impl Part for Fields {}

const RULE: &str = "ground.placing";

const PLACE: Verb = Verb {
    key: "place-terrain",
    label: "Place it",
    phrases: &["at # place"],
    slots: &[BATTLE, Slot::new("Feature and where", SlotKind::Layout)],
    effect: Effect::Immediate,
    when: "when it is your side's turn to place terrain",
    help: "Such as \"2 woods at 24 36, turned 45\", in inches east and south of the north-west corner.",
};

const LEAVE: Verb = Verb {
    key: "leave-terrain",
    label: "Leave mine to Galloper",
    phrases: &["leave the? terrain at|of #"],
    slots: &[BATTLE],
    help: "All that your side has still to place is laid out for you.",
    ..PLACE
};

const ENTER: Verb = Verb {
    key: "enter-by",
    label: "Pick your edge",
    phrases: &["at # enter by|from the? # edge?"],
    slots: &[BATTLE, Slot::new("Come on by the", SlotKind::Choice(Edge::TERMS))],
    when: "by an attacker who has marched in aslant",
    help: "",
    ..PLACE
};

const LAY_OUT: Verb = Verb {
    key: "lay-out",
    label: "Lay out the rest",
    phrases: &["lay out the? rest|terrain at|of #"],
    slots: &[BATTLE],
    effect: Effect::Immediate,
    when: "while a battle has features still to be placed",
    help: "Galloper places whatever the two sides have not.",
};

const SIZE: [Slot; 2] =
    [Slot::new("Feet, west to east", SlotKind::Number), Slot::new("Feet, north to south", SlotKind::Number)];
const CORNER: [Slot; 2] =
    [Slot::new("Feet from the west", SlotKind::Number), Slot::new("Feet from the north", SlotKind::Number)];

const CROP: Verb = Verb {
    key: "crop",
    label: "Crop to your table",
    phrases: &["crop # to # by # feet"],
    slots: &[BATTLE, SIZE[0], SIZE[1]],
    when: "while a battle waits for its result",
    help: "It takes the middle of the attacker's edge. Later battles are cropped to the same table.",
    ..LAY_OUT
};

const SHIFT: Verb = Verb {
    key: "shift-crop",
    label: "Move the part that is set up",
    phrases: &["at # set up from # feet east and # feet south"],
    slots: &[BATTLE, CORNER[0], CORNER[1]],
    when: "for a battle that has been cropped",
    help: "Say where your table's north-west corner falls on the whole field.",
    ..LAY_OUT
};

/// Prompts whoever is to place next.
fn prompt_placers(play: &mut Play) {
    for seat in play.theatre.seat_ids() {
        let (side, known) = (play.side_of(seat), play.knowledge_mut(seat));
        let go = known.battles.iter().find_map(|brief| {
            Some((
                brief.place,
                brief.plan.as_ref()?.placer.filter(|(role, _)| brief.parties[role.index()].side == side)?.1,
            ))
        });
        known.prompt = go.map(|(at, left)| {
            let ask = say!(
                place_battlefield = "Place {} on the battlefield of {}",
                count!(left, features = "feature|features"),
                at
            );
            Prompt::new(
                Stage::Table,
                ask,
                say!(whatever_you = "Whatever you have not placed when the battle is fought is laid out for you."),
            )
        });
    }
}

impl DicedGround {
    fn set_up(&self, fields: &mut Fields, play: &mut Play, place: PlaceId) {
        let (map, Some(battle)) = (play.map, play.battle(place)) else { return };
        let forces: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
        let mut plan = self.blank(map.terrain(place));
        plan.pieces = from_the_map::whole_table(map, place, self.table);
        plan.pieces.extend(battle.plan.iter().flat_map(|walled| &walled.pieces));
        plan.entries =
            battle.party(Role::Attacker).from.map(|from| from_the_map::entries(map, place, from)).unwrap_or_default();
        fields.table.into_iter().for_each(|table| plan.crop_to(table, None));
        let is_alike =
            |edges: &[Edge]| edges.len() == plan.entries.len() && edges.iter().all(|edge| plan.entries.contains(edge));
        if let Some((_, entries, crop)) = fields.staged.iter().find(|(own, edges, _)| *own == place && is_alike(edges))
        {
            (plan.entries, plan.crop) = (entries.clone(), crop.or(plan.crop));
        }
        if let Some((_, pieces)) = fields.kept.iter().find(|(own, _)| *own == place) {
            plan.pieces.extend(pieces);
            let line = say!(battlefield_was = "The battlefield of {} is as it was when last fought over", place);
            play.report("ground.kept", line, &forces);
        } else {
            let (name, has_river) = (
                play.theatre.place_name(place),
                map.grid.as_ref().is_some_and(|grid| grid.far_banks(place).next().is_some()),
            );
            let details = self.roll(&mut plan, has_river, &mut |dice| play.roll(&["ground.dice", name], dice));
            let line = say!(
                battlefield_diced = "The battlefield of {} is diced for, on {} ground",
                place,
                plan.terrain.word().to_owned()
            );
            play.hold(Event::new("ground.dice", line, play.witnesses(&forces)).with_details(details));
            fields.kept.push((place, Vec::new()));
        }
        play.battle_mut(place).into_iter().for_each(|battle| battle.plan = Some(plan.clone()));
    }

    /// Changes a battle's plan, lays out whatever has been left to Galloper, and keeps all that is new.
    fn change(&self, fields: &mut Fields, play: &mut Play, place: PlaceId, change: impl FnOnce(&mut Plan)) {
        let Some(plan) = play.battle_mut(place).and_then(|battle| battle.plan.as_mut()) else { return };
        let before = plan.pieces.len();
        change(plan);
        self.lay_out(plan, |role| fields.excused.contains(&(place, role)));
        let (new, plan) = (plan.pieces[before..].to_vec(), plan.clone());
        fields.staged.retain(|(own, ..)| *own != place);
        fields.staged.push((place, plan.entries.clone(), plan.crop));
        // The briefs are not made afresh, which would tell of all that has happened since they were given out.
        let briefs = play.affairs().desks.iter_mut().flat_map(|desk| &mut desk.picture.knowledge.battles);
        briefs.filter(|brief| brief.place == place).for_each(|brief| brief.plan = Some(plan.clone()));
        fields.kept.iter_mut().filter(|(own, _)| *own == place).for_each(|(_, kept)| kept.extend(&new));
        if !new.is_empty() {
            let line = say!(
                battlefield = "On the battlefield of {}: {}",
                place,
                new.iter().map(Piece::described).collect::<Vec<_>>().join("; ")
            );
            play.hold(Event::new(RULE, line, Audience::Umpire));
        }
        prompt_placers(play);
    }

    fn finish(&self, fields: &mut Fields, play: &mut Play, place: PlaceId) {
        self.change(fields, play, place, |plan| self.lay_out(plan, |_| true));
    }
}

pub static LISTING: Listing = Listing::of::<DicedGround>("ground.diced")
    .needs(&[provision::BATTLES])
    .verbs(&[&PLACE, &LEAVE, &ENTER])
    .umpire_verbs(&[&LAY_OUT, &CROP, &SHIFT])
    .cues(&[Cue::BeforeBattle, Cue::Briefing, Cue::Decided])
    .topic(Topic::Battles);

impl Mechanic for DicedGround {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        let table = self
            .table
            .iter()
            .any(|side| !(24..=360).contains(side))
            .then(|| "each side of `table` is from 24 to 360 inches".into());
        table.into_iter().chain(self.features.iter().filter_map(rolling::Feature::fault)).collect()
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        for (brief, plan) in view.knowledge.battles.iter().filter_map(|brief| Some((brief, brief.plan.as_ref()?))) {
            let is_own = |role: Role| Some(brief.parties[role.index()].side) == view.side();
            let battle = || Choices::given(Value::Place(brief.place));
            if plan.placer.is_some_and(|(role, _)| is_own(role)) {
                let suggestion = plan
                    .unplaced
                    .first()
                    .map(|rolled| Value::Text(format!("{} {}", rolled.number, placing::best(plan, rolled).written())));
                offers.add(&PLACE, None, [battle(), Choices::open(suggestion)]);
                offers.add(&LEAVE, None, [battle()]);
            }
            if plan.entries.len() > 1 && is_own(Role::Attacker) {
                let edges =
                    Choices::words(&plan.entries.iter().map(|&edge| Edge::TERMS[edge as usize]).collect::<Vec<_>>());
                // It can be given again and again, and places nothing, so it is no answer to the prompt.
                offers.push(Offer::new(&ENTER, None, [battle(), edges]).aside());
            }
        }
    }

    fn vet(&self, view: &View, order: &Order) -> Result<(), Refusal> {
        let briefs = view.knowledge.battles.iter().filter(|brief| order.is(&PLACE) && brief.place == order.place());
        let mut plans = briefs.filter_map(|brief| {
            brief.plan.clone().filter(|plan| {
                plan.placer.is_some_and(|(role, _)| Some(brief.parties[role.index()].side) == view.side())
            })
        });
        plans.try_for_each(|mut plan| self.place(&mut plan, order.text()))
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        play.with_part(|fields: &mut Fields, play| {
            let place = order.place();
            let roles = Role::BOTH
                .into_iter()
                .filter(|&role| play.battle(place).is_some_and(|battle| battle.party(role).side == play.side_of(seat)));
            fields.excused.extend(roles.filter(|_| order.is(&LEAVE)).map(|role| (place, role)));
            self.change(fields, play, place, |plan| {
                if order.is(&PLACE) {
                    drop(self.place(plan, order.text()));
                } else if order.is(&ENTER) {
                    plan.entries.sort_by_key(|&own| !order.says(Edge::TERMS[own as usize]));
                    plan.crop.into_iter().for_each(|crop| plan.crop_to(crop.size, None));
                }
            });
        });
    }

    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        let battles = |test: fn(&Plan) -> bool| {
            Choices::one_of(
                world
                    .battles
                    .iter()
                    .filter(|battle| battle.plan.as_ref().is_some_and(test))
                    .map(|battle| Value::Place(battle.place)),
            )
        };
        let feet = |least, battles| {
            let [across, down] = self.table.map(|side| Choices::Between(least, i64::from(side / 12)));
            [battles, across, down]
        };
        offers.add(&LAY_OUT, None, [battles(|plan| plan.placer.is_some())]);
        offers.add(&CROP, None, feet(4.min(i64::from(self.table[0].min(self.table[1]) / 12)), battles(|_| true)));
        offers.add(&SHIFT, None, feet(0, battles(|plan| plan.crop.is_some())));
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        play.with_part(|fields: &mut Fields, play| {
            let place = order.place();
            let inches = |verb: &Verb, slots: [Slot; 2]| slots.map(|slot| verb.read(order, slot).number() as i16 * 12);
            if order.is(&LAY_OUT) {
                self.finish(fields, play, place);
            } else if order.is(&CROP) {
                fields.table = Some(inches(&CROP, SIZE));
                self.change(fields, play, place, |plan| plan.crop_to(inches(&CROP, SIZE), None));
            } else {
                self.change(fields, play, place, |plan| plan.crop_to(plan.in_use().size, Some(inches(&SHIFT, CORNER))));
            }
            Ok(())
        })
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|fields: &mut Fields, play| match *moment {
            Moment::BeforeBattle(place) => self.set_up(fields, play, place),
            Moment::Briefing => prompt_placers(play),
            Moment::Decided(place) => {
                self.finish(fields, play, place);
                fields.excused.retain(|&(own, _)| own != place);
            }
            _ => {}
        });
    }
}
