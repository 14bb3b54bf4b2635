//! The `[[sides]]` tables, with their seats and forces.

use galloper_engine::{Rulebook, Seats, StartingForce, StartingUnit};
use galloper_view::{
    ForceKind, Label, Marks, Name, Officer, PlaceId, Seat, SeatId, Side, SideId, Strength, Theatre, parse,
};

use crate::map::Ground;
use crate::node::{Node, Table};
use crate::order_of_battle::{self, card};
use crate::register::Register;

pub const KINDS: &[(&str, ForceKind)] = &[
    ("troops", ForceKind::Troops),
    ("garrison", ForceKind::Detachment),
    ("general", ForceKind::General),
    ("boats", ForceKind::Boats),
    ("fleet", ForceKind::Boats),
];
pub const SIDE_KEYS: &[&str] = &[
    "name",
    "base",
    "holds",
    "forces",
    "seats",
    "faction",
    "colour",
    "money",
    "sites",
    "commanders",
    "allied_with",
    "neutral",
];
pub const FORCE_KEYS: &[&str] = &["name", "at", "units", "seat", "kind", "rating", "marks", "supplied_from"];
const LARGEST: i64 = 1_000_000;

#[derive(Default)]
pub struct Armies {
    pub forces: Vec<StartingForce>,
    pub money: Vec<i64>,
    pub officers: Vec<Officer>,
    pub alliances: Vec<[Name; 2]>,
}

struct Reader<'a> {
    theatre: &'a mut Theatre,
    places: &'a Ground,
    /// Whether the rules make up an army that has no units.
    musters: bool,
    /// Whether they have a commander pick a place for an army that has none, or leave it off the map.
    picks: bool,
    side_names: Register<SideId>,
    seat_names: Register<SeatId>,
    force_names: Register<usize>,
    armies: Armies,
    officer_names: Register<usize>,
    /// For every unit that has none of its own.
    scale: Option<std::num::NonZeroU32>,
}

/// Adds the sides and seats to the theatre.
pub fn read(file: &Table, theatre: &mut Theatre, places: &Ground, rules: Option<&Rulebook>) -> Armies {
    let has = |mechanic| rules.is_none_or(|rules| rules.mechanic_names().any(|name| name == mechanic));
    let mut reader = Reader {
        theatre,
        places,
        musters: has("setup.muster"),
        picks: has("setup.picks") || has("sequence.rounds"),
        side_names: Register::of("side"),
        seat_names: Register::of("seat"),
        force_names: Register::of("force"),
        armies: Armies::default(),
        officer_names: Register::of("commander"),
        scale: file.get("figure_scale").and_then(order_of_battle::scale),
    };
    let fewest = if rules.is_some_and(|rules| rules.provides(galloper_engine::provision::NEWCOMERS)) { 0 } else { 2 };
    if let Some(listed) = if fewest == 0 { file.get("sides") } else { file.need("sides", "[[sides]]") } {
        let nodes = listed.list();
        if !(fewest..=Seats::MOST).contains(&nodes.len()) {
            listed.fault(&format!(
                "A scenario has from {fewest} to {} sides, and this has {}.",
                Seats::MOST,
                nodes.len()
            ));
        }
        for &node in nodes.iter().take(Seats::MOST) {
            reader.side(node);
        }
        if file.is_sound() && reader.theatre.rivals().count() < fewest {
            listed.fault("A scenario needs two sides that are not neutral; turn `neutral` off for one.");
        }
        for (node, side) in nodes.iter().zip(reader.theatre.side_ids()).filter(|_| file.is_sound()) {
            let Some(named) = node.child("allied_with") else { continue };
            if rules.is_some_and(|rules| rules.provides(galloper_mechanics::provision::STACKS)) {
                named.fault("There are no allies in a game at the board; give one side two seats instead.");
            }
            let pair =
                reader.side_names.find(named).map(|ally| [side, ally].map(|id| reader.theatre.side(id).name.clone()));
            reader.armies.alliances.extend(pair);
        }
    }
    reader.armies
}

impl Reader<'_> {
    fn side(&mut self, node: Node) -> Option<()> {
        let table = node.table(SIDE_KEYS)?;
        let id = SideId::at(self.theatre.sides.len());
        let named = table.need("name", "name = \"Whites\"")?;
        let name = self.side_names.enter(named, id)?;
        let base = table.need("base", "base = \"Gura\"");
        let home = self.home(base.into_iter().chain(table.list("holds")));
        let usual = Side::COLOURS[id.index() % Side::COLOURS.len()];
        let colour = table.get("colour").and_then(Node::colour).unwrap_or(usual).into();
        let faction = table.get("faction").and_then(Node::text).map(Into::into);
        let site = |node: Node| {
            let known: Vec<&str> = galloper_engine::Listing::all().flat_map(|it| it.sites).copied().collect();
            let place = self.places.find(node).filter(|&place| self.theatre.map.exits(place).next().is_some());
            if known.contains(&node.key()) {
                Some((node.key().to_owned(), place?))
            } else {
                node.refuse(&crate::node::unknown("site", node.key(), &known))
            }
        };
        let sites = table.get("sites").map(Node::entries).unwrap_or_default().into_iter().filter_map(site).collect();
        let is_neutral = table.get("neutral").and_then(Node::flag).unwrap_or(false);
        let base = home.first().copied().unwrap_or_default();
        self.theatre.sides.push(Side { is_neutral, name, sites, faction, colour, base, home });
        self.armies.money.push(table.get("money").and_then(|money| money.whole(0..=LARGEST)).unwrap_or(0));

        let (first, listed) = (SeatId::at(self.theatre.seats.len()), table.list("seats"));
        for node in if listed.is_empty() { vec![named] } else { listed } {
            self.seat(node, id);
        }
        let listed = table.need("forces", "forces = [{ name = \"White Guard\", units = [\"3 infantry\"] }]")?;
        let (mut unit_names, first_force) = (Register::of("unit"), self.armies.forces.len());
        for node in listed.list() {
            let force = self.force(node, id, first, &mut unit_names);
            self.armies.forces.extend(force);
        }
        let posts = order_of_battle::posts(&self.armies.forces[first_force..]);
        for node in table.list("commanders") {
            let officer = order_of_battle::officer(node, id, &posts, &self.armies.officers, &mut self.officer_names);
            self.armies.officers.extend(officer);
        }
        let is_alone = |&seat: &SeatId| table.is_sound() && self.armies.forces.iter().all(|force| force.seat != seat);
        for name in self.theatre.seats_of(id).filter(is_alone).map(|seat| &self.theatre.seat(seat).name) {
            listed.fault(&format!("{name} has no force to be with; give one `seat = \"{name}\"`."));
        }
        Some(())
    }

    /// The base, which is held whether it is listed again or not, and then the other holdings.
    fn home<'n>(&self, nodes: impl Iterator<Item = Node<'n>>) -> Vec<PlaceId> {
        let mut home = Vec::new();
        for (node, place) in nodes.filter_map(|node| Some((node, self.places.find(node)?))) {
            if let Some(other) = self.theatre.sides.iter().find(|side| side.home.contains(&place)) {
                let name = self.theatre.place_name(place);
                node.fault(&format!("{name} is already held by {}; take it from one of the two sides.", other.name));
            } else if !home.contains(&place) {
                home.push(place);
            }
        }
        home
    }

    fn own_seat(&self, node: Node, side: SideId) -> Option<SeatId> {
        let seat = Some(self.seat_names.find(node)?).filter(|&seat| self.theatre.seat(seat).side == side);
        seat.or_else(|| node.refuse("That seat belongs to another side; name one of this side's."))
    }

    fn seat(&mut self, node: Node, side: SideId) -> Option<()> {
        if self.theatre.seats.len() == Seats::MOST {
            return node.refuse(&format!("A scenario has at most {} seats; remove some.", Seats::MOST));
        }
        let table = node.is_table().then(|| node.table(&["name", "reports_to", "player"])).flatten();
        let get = |key| table.as_ref()?.get(key);
        let superior = get("reports_to").and_then(|named| self.own_seat(named, side));
        let player = get("player");
        let obeys = player.is_some_and(|player| player.flag() == Some(false));
        if let Some(player) = player.filter(|_| obeys && superior.is_none()) {
            player.fault("A seat without a player takes its orders from a superior; add `reports_to`.");
        }
        let named = table.map_or(Some(node), |table| table.need("name", "name = \"The Baron\""))?;
        let name = self.seat_names.enter(named, SeatId::at(self.theatre.seats.len()))?;
        self.theatre.seats.push(Seat { name, side, superior, obeys });
        Some(())
    }

    fn force(
        &mut self,
        node: Node,
        side: SideId,
        first_seat: SeatId,
        unit_names: &mut Register<(usize, usize)>,
    ) -> Option<StartingForce> {
        let table = node.table(FORCE_KEYS)?;
        let index = self.armies.forces.len();
        let name = table.need("name", "name = \"White Guard\"").and_then(|name| self.force_names.enter(name, index));
        let kind = table.get("kind").and_then(|kind| kind.choice("kind of force", KINDS)).unwrap_or_default();
        let at = if self.picks { table.get("at") } else { table.need("at", "at = \"Gura\"") }
            .and_then(|at| self.position(at, side, kind));
        let seat = table.get("seat").and_then(|seat| self.own_seat(seat, side));

        if at.is_some_and(|at| kind == ForceKind::Boats && self.theatre.map.by_water(at).next().is_none()) {
            node.fault("Boats start at a landing or at sea; put them on or beside water, or at a place with a `reach`, `across` or `sea` link.");
        }
        let rating = table.get("rating").and_then(|rating| rating.whole(Officer::RATINGS)).unwrap_or(0) as i8;
        let mut marks = Marks::default();
        table.list("marks").into_iter().filter_map(Node::text).for_each(|mark| marks.set(Label::of_mark(mark), 1));
        let may_be_empty = self.musters || kind == ForceKind::General;
        let listed = if may_be_empty { table.get("units") } else { table.need("units", "units = [\"3 infantry\"]") };
        let mut units = Vec::new();
        // Without the rules there are no unit types, and every unit would be a fault.
        for node in listed.filter(|_| !self.theatre.unit_types.is_empty()).map(Node::list).unwrap_or_default() {
            let id = (index, units.len());
            units.extend(self.units(node, |name| unit_names.enter(name, id)).unwrap_or_default());
        }
        for kind in self.theatre.type_ids() {
            let count = units.iter().filter(|unit| unit.kind == kind).count() as u32;
            node.check(self.theatre.unit_type(kind).check_collection(count));
        }
        let depot = table.get("supplied_from").and_then(|node| match self.places.find(node)? {
            town if self.theatre.side(side).home.contains(&town) => Some(town),
            _ => node.refuse("Its side does not hold that place; name one that it does."),
        });
        Some(StartingForce { name: name?, depot, kind, rating, marks, seat: seat.unwrap_or(first_seat), at, units })
    }

    fn position(&self, node: Node, side: SideId, kind: ForceKind) -> Option<PlaceId> {
        let place = self.places.find(node)?;
        let is_foreign =
            |force: &&StartingForce| self.theatre.seats.get(force.seat.index()).is_some_and(|seat| seat.side != side);
        match self.armies.forces.iter().filter(is_foreign).find(|force| force.at == Some(place)) {
            _ if kind != ForceKind::Boats && self.theatre.map.place(place).site == galloper_view::Site::Sea => {
                node.refuse("That is open sea, where only a fleet can be; choose another place.")
            }
            _ if !self.theatre.map.can_hold(kind, place) && self.theatre.map.grid.is_some() => {
                node.refuse("No troops can stand in that square; choose another.")
            }
            Some(enemy) => node.refuse(&format!("{} of another side starts there too; move one of them.", enemy.name)),
            None => Some(place),
        }
    }

    /// Reads "3 infantry", or one unit with a name or strength of its own.
    fn units(&self, node: Node, enter: impl FnOnce(Node) -> Option<Name>) -> Option<Vec<StartingUnit>> {
        if !node.is_table() {
            let roster = node.check(parse::roster(self.theatre, node.text()?))?;
            let unit = |kind| StartingUnit { kind, name: None, strength: None, card: card(None, self.scale) };
            return Some(roster.into_iter().flat_map(|(kind, count)| vec![unit(kind); count as usize]).collect());
        }
        let table = node.table(&["type", "name", "strength", "in", "scale", "notes"])?;
        let strength = table.get("strength").and_then(|strength| strength.whole(0..=LARGEST)).map(Strength::whole);
        let name = table.get("name").and_then(enter);
        let kind = table.need("type", "type = \"infantry\"")?;
        let kind = kind.check(self.theatre.find_type(kind.text()?))?;
        Some(vec![StartingUnit { kind, name, strength, card: card(Some(&table), self.scale) }])
    }
}
