mod by_the_hour;
mod delivery;
mod expecting;
mod generals;
mod hooks;
mod riding;

pub use hooks::LISTING;

use crate::prelude::*;

/// Letters, reports and orders go by couriers, who ride across the map and can be caught. So can a general alone.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Couriers {
    /// How far a courier goes in a day turn.
    #[schemars(title = "A ride by day", transform = counts("steps"))]
    points_by_day: u8,
    /// How far he goes in a night turn.
    #[schemars(title = "A ride by night", transform = counts("steps"))]
    points_by_night: u8,
    /// In place of those, where the map has real distances and the calendar has hours.
    #[schemars(title = "Pace by day", transform = counts("km an hour").within(1, 255))]
    #[serde(default = "usual_pace")]
    km_an_hour: u8,
    /// With 0 he rests until dawn.
    #[schemars(title = "Pace by night", transform = counts("km an hour"))]
    #[serde(default)]
    km_an_hour_by_night: u8,
    /// For the great river, and for a minor one with no crossing. On real distances it is in hours.
    #[schemars(title = "Extra for a river", transform = counts("steps"))]
    extra_for_a_river: u8,
    /// His chance of capture at each place that his side controls.
    #[schemars(title = "Risk at home", transform = percent())]
    risk_at_home: u8,
    /// His chance of capture at each place that it does not.
    #[schemars(title = "Risk abroad", transform = percent())]
    risk_abroad: u8,
    /// His chance of capture at each place that has enemy troops.
    #[schemars(title = "Risk among enemies", transform = percent())]
    risk_among_enemies: u8,
}

fn usual_pace() -> u8 {
    10
}

/// Whether riders go by real lengths, and not by counting links.
fn is_by_the_hour(theatre: &Theatre) -> bool {
    theatre.map.scale.is_some() && theatre.keeps_hours()
}

/// Who is carrying a letter, once he has set out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rider {
    at: PlaceId,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part_way: Option<PartWay>,
    making_for: PlaceId,
    /// The rest of his way there, last first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ahead: Vec<PlaceId>,
    /// Where the writer believed the enemy to be.
    avoiding: Vec<PlaceId>,
    /// Points already spent on a step that he has not finished.
    spent: u32,
    /// The turn on which he set out.
    sent: Turn,
}

impl Rider {
    fn position(&self) -> Position {
        Position::of(self.at, self.part_way)
    }
}

#[typetag::serde(name = "post.couriers.rider")]
impl Part for Rider {}

/// What goes with a situation report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Enclosures {
    news: Vec<News>,
    /// What a commander without a player has to say.
    lines: Vec<Line>,
}

#[typetag::serde(name = "post.couriers.enclosures")]
impl Part for Enclosures {}

/// Where each courier is, and whose. Only the umpire knows of any.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct OnTheRoad(Vec<(PlaceId, SideId)>);

#[typetag::serde(name = "post.couriers")]
impl Part for OnTheRoad {}

const RULE: &str = "post.courier";
const REPORTS: &str = "post.report";

const LETTER: Verb = Verb {
    key: "dispatch",
    label: "Send a letter",
    phrases: &["write|letter|message to? #", "send a? letter|message|orders to #"],
    slots: &[Slot::new("To", SlotKind::Seat), Slot::new("Your letter", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "if it is to a commander of your own side or an ally's",
    help: "A courier makes for where you believe him to be. It carries your words and nothing else.",
};

const REPORT: Verb = Verb {
    key: "report",
    label: "Send a situation report",
    phrases: &["report", "send a? situation? report"],
    slots: &[Slot::new("Anything to add", SlotKind::Text)],
    effect: Effect::AtOnce,
    when: "by a commander who has a superior",
    help: "It takes your position, your strength and all that is on your map to your superior.",
};

/// The force that a letter must reach.
fn addressee(world: &World, letter: &Letter) -> Option<ForceId> {
    letter.orders.as_ref().map(|(force, _)| *force).or(world.desk(letter.to).headquarters)
}

fn readers<'a>(view: &'a View) -> impl Iterator<Item = SeatId> + 'a {
    let friends = view.other_seats().filter(|&seat| view.is_friend(view.theatre.seat(seat).side));
    friends.filter(|seat| !view.knowledge.command.can_order(*seat))
}

/// A commander without a player reports whatever his superior did not see for himself.
fn report_to_superiors(play: &mut Play) {
    for seat in play.theatre.seat_ids() {
        let unreported = std::mem::take(&mut play.desk_mut(seat).unreported);
        let superior = play
            .commander_of(seat)
            .or(play.desk(seat).superior)
            .filter(|&superior| play.position_of(superior) != play.position_of(seat));
        if let Some(superior) = superior.filter(|_| !unreported.is_empty()) {
            let letter = play.affairs().mail.post(seat, superior, String::new());
            letter.is_report = true;
            letter.parts.edit::<Enclosures>().lines = unreported;
        }
    }
}
