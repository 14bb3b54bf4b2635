mod hooks;
mod placing;
mod rolling;

pub use hooks::LISTING;

use std::collections::BTreeMap;

use galloper_view::tabletop::{Area, Edge, Form, Inches, Piece, Plan};

use super::{from_the_map, landscape};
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
    terrain: BTreeMap<Terrain, Rolls>,
    /// Added to each roll there.
    #[schemars(title = "Beside a river", transform = modifier())]
    if_river: i8,
    /// What each roll gives, from the lowest up.
    #[schemars(title = "Features")]
    features: Vec<Feature>,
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

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rolls {
    /// How many are made for a table on this land.
    #[schemars(title = "Rolls", transform = counts("features"))]
    rolls: u8,
    /// Higher rolls give woods and hills.
    #[schemars(title = "Added", transform = modifier())]
    #[serde(default)]
    plus: i8,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// The highest roll that gives it.
    #[schemars(title = "Up to a roll of", transform = counts("on the roll"))]
    roll: i8,
    /// Where there are several, whoever places it chooses.
    #[schemars(title = "What it is")]
    forms: Vec<Form>,
    /// With none, it is dropped there.
    #[schemars(title = "What it is on arid ground")]
    #[serde(default)]
    arid: Vec<Form>,
    /// Unless it is diced for.
    #[schemars(title = "Size", transform = counts("inches"), extend("parts" = ["Long", "Wide"]))]
    size: Option<Inches>,
    /// Rolled for each way, and doubled, in inches.
    #[schemars(title = "Dice for its size")]
    dice: Option<Dice>,
    /// For a hill.
    #[schemars(title = "Height", transform = counts("contours"))]
    #[serde(default)]
    contours: u8,
}

impl Feature {
    pub fn fault(&self) -> Option<String> {
        let is_sound = !self.forms.is_empty()
            && self.size.is_some() != self.dice.is_some()
            && self.size.iter().flatten().all(|side| (1..=360).contains(side));
        (!is_sound).then(|| {
            format!("the feature for a roll of {} needs `forms`, and either a `size` in inches or `dice`", self.roll)
        })
    }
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

/// Prompts whoever is to place next. While the war goes on he can place at any time, and is asked only for his orders.
fn prompt_placers(play: &mut Play) {
    if play.takes_orders() {
        return;
    }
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
        if plan.pieces.iter().any(landscape::is_feature) {
            let line =
                say!(Routine: battlefield_mapped = "The battlefield of {} is as it was mapped before play", place);
            play.report("ground.kept", line, &forces);
        } else if let Some((_, pieces)) = fields.kept.iter().find(|(own, _)| *own == place) {
            plan.pieces.extend(pieces);
            let line =
                say!(Routine: battlefield_was = "The battlefield of {} is as it was when last fought over", place);
            play.report("ground.kept", line, &forces);
        } else {
            let (name, has_river) = (
                play.theatre.place_name(place),
                map.grid.as_ref().is_some_and(|grid| grid.far_banks(place).next().is_some()),
            );
            let details = self.roll(&mut plan, has_river, &mut |dice| play.roll(&["ground.dice", name], dice));
            let line = say!(
                Routine: battlefield_diced = "The battlefield of {} is diced for, on {} ground",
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
                Routine: battlefield = "On the battlefield of {}: {}",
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
