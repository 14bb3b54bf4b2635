use galloper_view::tabletop::{Form, Inches, Piece, Plan};

use super::from_the_map;
use crate::prelude::*;

/// The table is the oblong of the map in which the battle is fought, with each formation where it stands.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Oblong {
    /// How much of the table one square of the map takes up.
    #[schemars(title = "Size of a square", transform = counts("inches"))]
    inches_a_square: std::num::NonZeroU8,
}

impl Oblong {
    fn plan(&self, play: &Play, place: PlaceId) -> Option<Plan> {
        let (map, battle) = (play.map, play.battle(place)?);
        let (oblong, size) = (map.oblong(place)?, map.grid.as_ref()?.oblong?);
        let inches = |length: i32| (length * i32::from(self.inches_a_square.get()) / Lattice::PITCH) as i16;
        let on_the_table = |at: Point| -> Inches { [0, 1].map(|axis| inches(at[axis] - oblong[axis] * size[axis])) };
        let (square, mut plan) = (inches(Lattice::PITCH), Plan { size: size.map(inches), ..Plan::default() });
        for other in map.within(place, (size[0].max(size[1]) / Lattice::PITCH + 1) as u32) {
            let centre = on_the_table(map.place(other).at);
            if (0..2).all(|axis| (1 - square / 2..plan.size[axis] + square / 2).contains(&centre[axis])) {
                let ground = |form, contours| Piece { contours, ..Piece::new(form, centre, [square; 2], 0) };
                plan.pieces.extend(match map.terrain(other) {
                    Terrain::Hilly => Some(ground(Form::Hill, 2)),
                    Terrain::Mountain => Some(ground(Form::Hill, 5)),
                    Terrain::Woods => Some(ground(Form::Woods, 0)),
                    Terrain::Marsh => Some(ground(Form::Swamp, 0)),
                    Terrain::Water => Some(ground(Form::River, 0)),
                    Terrain::Plain | Terrain::Arid | Terrain::Rough => None,
                });
                plan.pieces.extend(from_the_map::pieces(map, other, centre, [square; 2], 0));
            }
        }
        // Both banks of a river put it and its bridges on the table.
        let mut pieces: Vec<Piece> = Vec::new();
        for piece in std::mem::take(&mut plan.pieces) {
            let is_on_the_table = (0..2).all(|axis| (0..=plan.size[axis]).contains(&piece.at[axis]));
            if is_on_the_table && !pieces.iter().any(|other| (other.form, other.at) == (piece.form, piece.at)) {
                pieces.push(piece);
            }
        }
        let post = |(role, force): (Role, ForceId)| {
            let at = on_the_table(map.place(play.force(force).at?).at);
            Some((play.name(force), role, [0, 1].map(|axis| at[axis].clamp(0, plan.size[axis]))))
        };
        Some(Plan { posts: battle.forces().filter_map(post).collect(), pieces, ..plan })
    }
}

pub static LISTING: Listing =
    Listing::of::<Oblong>("ground.oblong").needs(&[provision::BATTLES]).cues(&[Cue::BeforeBattle]);

impl Mechanic for Oblong {
    fn faults(&self, theatre: &Theatre) -> Vec<String> {
        let has_none = theatre.map.oblong(PlaceId(0)).is_none();
        has_none
            .then(|| "the map has no oblongs; it needs to be a grid, with a size such as `oblongs = [5, 2.5]`".into())
            .into_iter()
            .collect()
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        if let Moment::BeforeBattle(place) = *moment
            && play.is_fought_ashore(place)
        {
            let plan = self.plan(play, place);
            play.battle_mut(place).into_iter().for_each(|battle| battle.plan.clone_from(&plan));
        }
    }
}
