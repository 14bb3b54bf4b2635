use crate::battle::{BATTLE, FOR, role};
use crate::prelude::*;

/// Both sides roll as a battle opens, and a large enough lead surprises the other.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OpposedRolls {
    /// Each side rolls these, and adds its commander's rating.
    #[schemars(title = "Dice for surprise")]
    die: Dice,
    /// Added if it scouted the enemy's place in the turn before.
    #[schemars(title = "Having scouted", transform = modifier())]
    if_scouted: i8,
    /// Added if it is tired or has not recovered.
    #[schemars(title = "When weary", transform = modifier())]
    if_weary: i8,
    /// Added if it is foraging, building or embarking.
    #[schemars(title = "When busy", transform = modifier())]
    if_preoccupied: i8,
    /// From the least lead up.
    #[schemars(title = "Degrees of surprise")]
    degrees: Vec<Degree>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Degree {
    /// What the brief calls it.
    #[schemars(title = "Name")]
    name: String,
    /// How far ahead a side must be.
    #[schemars(title = "Lead needed", transform = counts("on the roll"))]
    lead: u8,
    /// Added for that side in the battle.
    #[schemars(title = "Gain", transform = modifier())]
    modifier: i8,
}

/// The rolls for each waiting battle, kept so that the umpire can add to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Rolls(Vec<(PlaceId, [Test; 2])>);

#[typetag::serde(name = "surprise.opposed-rolls")]
impl Part for Rolls {}

const RULE: &str = "surprise.roll";

const FACTOR: Verb = Verb {
    key: "surprise-factor",
    label: "Add a surprise factor",
    phrases: &["at # give the? # a surprise factor of? #"],
    slots: &[BATTLE, FOR, Slot::new("Factor", SlotKind::Number), Slot::new("Because of", SlotKind::Text)],
    effect: Effect::Immediate,
    when: "while a battle waits for its result",
    help: "It is added to that side's roll for surprise, and the surprise is worked out again.",
};

impl OpposedRolls {
    fn roll(&self, play: &mut Play, battle: &Battle, role: Role) -> Test {
        let (own, enemy) = (battle.party(role), battle.party(role.other()));
        let test = play.roll(&[RULE, play.theatre.place_name(battle.place), &play.name(own.forces[0])], self.die);
        let any = |test: &dyn Fn(&Force) -> bool| own.forces.iter().any(|&force| test(play.force(force)));
        let enemy_was_at = |place| {
            enemy
                .forces
                .iter()
                .map(|&force| play.force(force))
                .any(|it| it.tasks.origin.map(|(origin, _)| origin).or(it.at) == Some(place))
        };
        let scouted = |force: &Force| {
            force.scouted.is_some_and(|(turn, place)| turn.0 + 1 == play.clock.turn.0 && enemy_was_at(place))
        };
        // A general who is with them commands.
        let general = play.roster().find(|(_, force)| {
            force.kind == ForceKind::General && force.with.is_some_and(|with| own.forces.contains(&with))
        });
        let commander = general.map_or(own.forces[0], |(general, _)| general);
        let is_weary = |force: &Force| force.marks.has(Sighting::TIRED) || force.marks.has(Force::UNRECOVERED);
        test.plus(play.rating(commander), term!(commander = "commander"))
            .plus_if(any(&scouted), self.if_scouted, term!(scouted_the_enemy = "scouted the enemy"))
            .plus_if(any(&is_weary), self.if_weary, term!(weary = "weary"))
            .plus_if(
                any(&|force| force.tasks.preoccupied),
                self.if_preoccupied,
                term!(caught_at_work = "caught at work"),
            )
    }

    /// Puts the surprise on the brief. The rolls would tell each side the other's state, so only the umpire sees them.
    fn apply(&self, play: &mut Play, place: PlaceId, tests: &[Test; 2]) {
        let Some(battle) = play.battle_mut(place) else { return };
        let mut line = say!(Routine: neither_side = "Neither side is surprised at {}", place);
        for role in Role::BOTH {
            let lead = tests[role.index()].total() - tests[role.other().index()].total();
            let modifiers = &mut battle.parties[role.index()].modifiers;
            modifiers.retain(|modifier| !self.degrees.iter().any(|degree| modifier.why.is_called(&degree.name)));
            if let Some(degree) = self.degrees.iter().rfind(|degree| lead >= degree.lead.into()) {
                modifiers.push(Modifier { value: degree.modifier.into(), why: Label::own(&degree.name) });
                line = say!(the_gains = "The {} gains {} at {}", Role::TERMS[role.index()], degree.name.clone(), place);
            }
        }
        let details =
            Role::BOTH.map(|role| say!(the = "The {}", Role::TERMS[role.index()]).on(tests[role.index()].clone()));
        play.hold(Event::new(RULE, line, Audience::Umpire).with_details(details.into()));
    }
}

pub static LISTING: Listing = Listing::of::<OpposedRolls>("surprise.opposed-rolls")
    .needs(&[provision::BATTLES])
    .umpire_verbs(&[&FACTOR])
    .cues(&[Cue::BeforeBattle, Cue::Decided])
    .topic(Topic::Battles);

impl Mechanic for OpposedRolls {
    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        let battles = Choices::one_of(world.battles.iter().map(|battle| Value::Place(battle.place)));
        offers.add(&FACTOR, None, [battles, Choices::words(Role::TERMS), Choices::Between(-9, 9), Choices::Free]);
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        play.with_part(|rolls: &mut Rolls, play| {
            if let Some((place, tests)) = rolls.0.iter_mut().find(|(place, _)| *place == order.place()) {
                let test = &mut tests[role(order).index()];
                *test = test.clone().plus(order.number(), Label::own(order.text()));
                self.apply(play, *place, tests);
            }
            Ok(())
        })
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        play.with_part(|rolls: &mut Rolls, play| match *moment {
            Moment::BeforeBattle(place) => {
                let Some(battle) = play.battle(place).cloned() else { return };
                let tests = Role::BOTH.map(|role| self.roll(play, &battle, role));
                self.apply(play, place, &tests);
                rolls.0.push((place, tests));
            }
            Moment::Decided(place) => rolls.0.retain(|(own, _)| *own != place),
            _ => {}
        });
    }
}
