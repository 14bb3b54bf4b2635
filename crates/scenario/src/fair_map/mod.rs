//! Makes up a scenario whose map is fair. One seed gives one map on any machine, since it is worked out in whole numbers.
//!
//! Each side has a base ringed by three marches, one of them with a mission. Within its reach are three of its rivals'
//! marches and two free places, each of which has a boon and is within the reach of a rival too.

mod chance;
mod names;
mod plan;
mod realms;

use std::ops::RangeInclusive;

use chance::Chance;
use galloper_view::{MapLook, Point, Refusal, refuse};
use names::Names;
use plan::Plan;
use realms::Realms;

const MOST_ATTEMPTS: usize = 300;
const BOON: u32 = 50;
const MISSIONS: [&str; 10] = [
    "Hold the centre of the table when the game ends.",
    "The attacker must get a third of his points off the far edge.",
    "Put out three markers. Whoever holds two at the end wins.",
    "The defender sets up in the middle, and the attacker on any two edges.",
    "It is fought by night: nothing is seen beyond a third of the table.",
    "Each side names one enemy unit in secret, and wins by putting it out of action.",
    "A prize lies in the centre. Carry it off your own edge.",
    "Half of each side comes on in the second turn.",
    "A river or a chasm splits the table. Hold its two crossings.",
    "Hold more quarters of the table than the enemy at the end.",
];

pub struct FairMap<'a> {
    pub players: usize,
    pub seed: u64,
    pub look: MapLook,
    /// With none, one is invented.
    pub title: Option<&'a str>,
    pub rulebook: &'a str,
}

/// Ground about a place that suits its name, as a scenario writes it. It lies more to one side, or it would be a ring.
fn scenery(kind: &str, [x, y]: [i64; 2], chance: &mut Chance) -> String {
    let (ways, first) = ([[-10, 0], [-7, -7], [0, -10], [7, -7], [10, 0], [7, 7], [0, 10], [-7, 7]], chance.below(8));
    let radii: &[i64] = if kind == "hills" { &[62, 58, 62, 58, 62] } else { &[70, 92, 80, 94, 72, 40, 24, 44] };
    let point = |(step, radius): (usize, &i64)| {
        let ([east, south], radius) = (ways[(first + step) % ways.len()], radius + chance.within(12));
        [x + east * radius / 10, y + south * radius / 10]
    };
    format!("  {{ kind = \"{kind}\", points = {:?} }},\n", Vec::from_iter(radii.iter().enumerate().map(point)))
}

/// Where a picture lies that covers a sheet of this size without being pulled out of shape.
fn under(sheet: [i64; 2], picture: Point) -> String {
    let [width, height] = picture.map(|side| i64::from(side.max(1)));
    let size = [sheet[0].max(sheet[1] * width / height), sheet[1].max(sheet[0] * height / width)];
    let corners = [-1, 1].map(|way| [0, 1].map(|axis| (sheet[axis] + way * size[axis]) / 2));
    format!("picture = {{ corners = {corners:?} }}\n")
}

impl FairMap<'_> {
    pub const PLAYERS: RangeInclusive<usize> = 2..=40;

    pub fn find_look(word: &str) -> Result<MapLook, Refusal> {
        galloper_view::names::find("look", word, MapLook::ALL.map(|look| (look, look.word())))
    }

    /// The scenario's file.
    pub fn write(&self) -> Result<String, Refusal> {
        self.over(None)
    }

    /// The same with room for a picture of this width and height under the map, in place of its scenery.
    pub fn over(&self, picture: Option<Point>) -> Result<String, Refusal> {
        let Self { players, seed, look, title, rulebook } = *self;
        if !Self::PLAYERS.contains(&players) {
            refuse!("A map can be made for {} to {} players.", Self::PLAYERS.start(), Self::PLAYERS.end());
        }
        let chance = &mut Chance(seed.wrapping_mul(101).wrapping_add(players as u64));
        let plans = (0..MOST_ATTEMPTS).filter_map(|_| Some(Plan::of(&Realms::fair(players, chance)?, chance)));
        // A large map fills its sheet well enough however it falls out.
        let Some(plan) = plans.take((48 / players).clamp(1, 5)).min_by_key(Plan::sprawl) else {
            refuse!("No fair map comes of that seed; try another.");
        };
        let (size, Plan { spots, links }, mut names) = (plan.size(), plan, Names::new(look));
        let (tongue, missions, shift) = (names.tongue, chance.shuffled(MISSIONS), chance.below(100));
        let invented = Names::new(look).invent(tongue.titles, chance);
        let (mut called, mut places, mut features) = (Vec::new(), String::new(), String::new());
        for (index, &at) in spots.iter().enumerate() {
            let (realm, (march, ground)) = (index / Plan::REALM, chance.pick(tongue.marches));
            let (forms, ground, more) = match index % Plan::REALM {
                _ if realm >= players => {
                    (tongue.boons, Some(chance.pick(&["hills", "steppe", "steppe"])), format!(", boon_points = {BOON}"))
                }
                0 => (tongue.bases, None, String::new()),
                1 => (march, ground, format!(", mission = \"{}\"", missions[realm % missions.len()])),
                _ => (march, ground, String::new()),
            };
            called.push(names.invent(forms, chance));
            places += &format!("  {{ name = \"{}\", at = {at:?}{more} }},\n", called[index]);
            features.extend(
                ground.filter(|_| picture.is_none() && look != MapLook::Stars).map(|kind| scenery(kind, at, chance)),
            );
        }
        let pairs = Vec::from_iter(links.iter().map(|ends| format!("{:?},", ends.map(|end| &called[end]))));
        let links: String = pairs.chunks(3).map(|line| format!("  {}\n", line.join(" "))).collect();
        let side = |(index, own): (usize, &[String])| {
            let (name, base, holds) = (names.side(index, shift), &own[0], &own[1..]);
            let forces = format!("[{{ name = \"{base} Guard\", units = [\"3 troops\"] }}]");
            format!("\n[[sides]]\nname = \"{name}\"\nbase = \"{base}\"\nholds = {holds:?}\nforces = {forces}\n")
        };
        let sides: String = called.chunks(Plan::REALM).take(players).enumerate().map(side).collect();
        let picture = picture.map(|own| under(size, own)).unwrap_or_default();
        let (title, look) = (toml::Value::from(title.unwrap_or(&invented)), look.word());
        Ok(format!(
            "# The map was made by: galloper generate --players {players} --seed {seed} --look {look}\n\
            title = {title}\n\
            about = \"A league for up to {players} players, who challenge each other for the places next to their own, play \
            when they can, and report their own results.\"\n\
            rulebook = \"{rulebook}\"\n\n\
            [map]\nkind = \"points\"\nlook = \"{look}\"\nplaces = [\n{places}]\nlinks = [\n{links}]\nscenery = [\n{features}]\n{picture}{sides}"
        ))
    }
}
