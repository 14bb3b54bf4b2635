use crate::common::sky::Sky;
use crate::prelude::*;

/// The weather is rolled each morning, for the whole map. It shortens sight and slows marches.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Daily {
    /// Rolled each morning.
    #[schemars(title = "Dice for the weather")]
    die: Dice,
    /// The roll brings the one with the highest number that it reaches.
    #[schemars(title = "Kinds of weather")]
    kinds: Vec<Weather>,
    /// Kinds of weather, one for each day from the first. It is rolled only after these.
    #[schemars(title = "The first days")]
    first_days: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Weather {
    /// Such as "rain".
    #[schemars(title = "Name")]
    name: String,
    /// The least roll that brings it.
    #[schemars(title = "From", transform = counts("on the roll"))]
    from: u8,
    /// How far anyone can see in it.
    #[schemars(title = "Sight", transform = percent())]
    sight: u8,
    /// How fast troops march in it.
    #[schemars(title = "Pace", transform = percent())]
    pace: u8,
}

impl Default for Daily {
    fn default() -> Self {
        let kind = |(name, from, sight, pace): (&str, _, _, _)| Weather { name: name.into(), from, sight, pace };
        let kinds = [("fair", 1, 100, 100), ("rain", 5, 50, 75), ("fog", 6, 25, 100)].map(kind).into();
        Self { die: Dice::one(6), kinds, first_days: Vec::new() }
    }
}

const RULE: &str = "weather.daily";

fn in_words(sky: &Sky) -> Line {
    match (sky.sight, sky.pace) {
        (100, 100) => say!(weather_is = "The weather: {}", &sky.name),
        (sight, pace) => {
            say!(weather_hinders = "The weather: {}, with sight at {}% and marches at {}%", &sky.name, sight, pace)
        }
    }
}

impl Daily {
    fn named(&self, name: &str) -> Option<&Weather> {
        self.kinds.iter().find(|kind| names::fold(&kind.name) == names::fold(name))
    }

    fn break_day(&self, play: &mut Play) {
        let day = play.theatre.dates[..play.clock.turn.index()].iter().filter(|date| date.ends_day).count();
        let foretold = self.first_days.get(day).and_then(|name| self.named(name));
        let test = foretold.is_none().then(|| play.roll(&[RULE], self.die));
        let is_reached = |kind: &&Weather| test.as_ref().is_some_and(|test| test.total() >= kind.from.into());
        let rolled = self.kinds.iter().filter(is_reached).max_by_key(|kind| kind.from);
        let sky = foretold.or(rolled).map(|it| Sky { name: it.name.as_str().into(), sight: it.sight, pace: it.pace });
        let sky = sky.unwrap_or_default();
        play.hold(Event::new(RULE, test.into_iter().fold(in_words(&sky), Line::on), Audience::Public));
        *play.part() = sky;
    }
}

pub static LISTING: Listing =
    Listing::of::<Daily>(RULE).needs(&[provision::DAYS, provision::ORDERS]).cues(&[Cue::TurnStart, Cue::Look]);

impl Mechanic for Daily {
    fn faults(&self, _: &Theatre) -> Vec<String> {
        let unknown = self.first_days.iter().filter(|name| self.named(name).is_none());
        unknown.map(|name| format!("\"{name}\" is not among `kinds`; add it there, or name one that is")).collect()
    }

    fn clauses(&self, _: &Theatre) -> Vec<Clause> {
        let kind = |Weather { name, from, sight, pace }: &Weather| {
            format!("from {from} it is {name}, with sight at {sight}% and marches at {pace}%")
        };
        let kinds = self.kinds.iter().map(kind).collect::<Vec<_>>().join("; ");
        let mut text = format!("Each morning a {} is rolled for the whole map: {kinds}.", String::from(self.die));
        if !self.first_days.is_empty() {
            text += &format!(" The first days are not rolled, but are {}.", prose::and(&self.first_days));
        }
        LISTING.clause("Weather", text)
    }

    fn show(&self, view: &View, shown: &mut Shown) {
        let sky = view.knowledge.parts.get::<Sky>();
        shown.notes.extend(sky.map(|sky| (Topic::Counters, in_words(sky).words(view.theatre) + ".")));
    }

    fn disclose(&self, world: &World, _: &Theatre, truth: &mut Knowledge) {
        truth.parts.set(world.parts.get::<Sky>().cloned());
    }

    fn suppose(&self, play: &mut Play, view: &View) {
        *play.part() = Sky::of(&view.knowledge.parts);
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        match moment {
            Moment::TurnStart => {
                if play.last_date().is_none_or(|last| last.ends_day || last.rest) && !play.date().rest {
                    self.break_day(play);
                }
                let pace = Sky::of(&play.parts).pace;
                for force in play.forces_where(|force| force.kind != ForceKind::Boats) {
                    play.condition(force).tasks.pace.scale(pace.into());
                }
            }
            Moment::Look => {
                let sky = play.parts.get::<Sky>().cloned();
                play.all_knowledge().for_each(|known| known.parts.set(sky.clone()));
            }
            _ => {}
        }
    }
}
