use crate::prelude::*;

/// A winner can pursue the beaten enemy, whom fresh cavalry makes pay dearly.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pursuit {
    /// The pursuer rolls these.
    #[schemars(title = "Dice for a pursuit")]
    die: Dice,

    /// For each pip, as a share of the fresh cavalry that he has more than the enemy.
    #[schemars(title = "Ridden down by cavalry", transform = percent())]
    cavalry_percent: u8,
    /// For each pip, as a share of all the pursuers.
    #[schemars(title = "Caught by the rest", transform = percent())]
    others_percent: u8,
    /// Of those who are pursued.
    #[schemars(title = "The most that is lost", transform = percent())]
    most_percent: u8,
    /// What the pursuers lose by straggling.
    #[schemars(title = "The pursuers' own loss", transform = percent())]
    stragglers_percent: u8,
}

impl Default for Pursuit {
    fn default() -> Self {
        Self { die: Dice::one(6), cavalry_percent: 10, others_percent: 1, most_percent: 30, stragglers_percent: 2 }
    }
}

const RULE: &str = "tactics.pursuit";
const PURSUE: Term = term!(pursue = "pursue");
const CHOICES: &[Term] = &[PURSUE, term!(keep_the_field = "keep the field")];

const IF_IT_WINS: Verb = Verb {
    key: "if-it-wins",
    label: "If it wins",
    phrases: &["if it wins, @ will|should #", "@ will? # if it wins"],
    slots: &[Slot::new("It will", SlotKind::Choice(CHOICES))],
    effect: Effect::Immediate,
    when: super::WHEN,
    help: "A pursuit costs some stragglers, and costs the enemy far more if you have cavalry that is still fresh.",
};

/// A standing order, which only the force's own side knows of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pursues {}

#[typetag::serde(name = "tactics.pursuit")]
impl Part for Pursues {}

pub static LISTING: Listing =
    Listing::of::<Pursuit>(RULE).needs(&[provision::BATTLES]).verbs(&[&IF_IT_WINS]).cues(&[Cue::Fought]);

impl Mechanic for Pursuit {
    fn clauses(&self, _: &Theatre) -> Vec<Clause> {
        let die = String::from(self.die);
        let Self { cavalry_percent, others_percent, most_percent, stragglers_percent, .. } = self;
        let text = format!(
            "A winner in the field who was ordered to pursue rolls {die}. For each pip the enemy loses \
            {others_percent}% of the pursuers' strength, and {cavalry_percent}% of the fresh cavalry that they have more \
            than he, up to {most_percent}% of his own. Cavalry is fresh if it lost nothing in the battle. The pursuers \
            lose {stragglers_percent}% by straggling."
        );
        super::clause(&LISTING, text)
    }

    fn has_clause(&self, id: &str) -> bool {
        id == RULE
    }

    fn offer(&self, view: &View, offers: &mut Offers) {
        super::offer_to_troops(view, offers, &IF_IT_WINS, CHOICES);
    }

    fn facts(&self, _: &View, about: About, facts: &mut Vec<String>) {
        let pursues = matches!(about, About::Force(force) if force.parts.get::<Pursues>().is_some());
        facts.extend(pursues.then(|| "pursues if it wins".into()));
    }

    fn received(&self, play: &mut Play, seat: SeatId, order: &Order) {
        if let Some(force) = play.subject(seat, order) {
            play.condition(force).parts.set(order.says(PURSUE).then_some(Pursues {}));
        }
    }

    fn on(&self, play: &mut Play, moment: &Moment) {
        let Moment::Fought(place) = *moment else { return };
        let Some((battle, result)) = play.decided(place).filter(|(it, _)| it.kind == BattleKind::Field) else { return };
        if let Decision::Won(winner) = result.decision {
            self.pursue(play, &battle, &result, winner);
        }
    }
}

impl Pursuit {
    fn pursue(&self, play: &mut Play, battle: &Battle, result: &BattleResult, winner: Role) {
        let (mut pursuers, beaten) = (battle.party(winner).forces.clone(), &battle.party(winner.other()).forces);
        pursuers.retain(|&force| play.force(force).parts.get::<Pursues>().is_some());
        let [hunters, hunted] = [&pursuers, beaten].map(|forces| strength(play, forces));
        if hunters.is_zero() || hunted.is_zero() {
            return;
        }
        let [ours, theirs] = [&pursuers, beaten].map(|forces| Self::fresh_cavalry(play, result, forces));
        let cavalry = (ours - theirs).max(Strength::ZERO);
        let test = play.roll(&[RULE, &play.name(pursuers[0])], self.die);
        let a_pip = cavalry.scaled(self.cavalry_percent.into(), 100) + hunters.scaled(self.others_percent.into(), 100);
        let caught = (a_pip * test.total()).min(hunted.scaled(self.most_percent.into(), 100));
        let caught = share_loss(play, battle.place, beaten, caught, true);
        let stragglers =
            share_loss(play, battle.place, &pursuers, hunters.scaled(self.stragglers_percent.into(), 100), false);
        let names = [pursuers[0], beaten[0]].map(|force| play.name(force));
        let line = say!(
            Great: pursues_from = "{} pursues {} from {}, which costs the enemy {} more and itself {}",
            &names[0],
            &names[1],
            battle.place,
            caught,
            stragglers
        );
        let forces: Vec<_> = battle.forces().map(|(_, force)| force).collect();
        play.alert(RULE, line.on(test), &forces);
    }

    fn fresh_cavalry(play: &Play, result: &BattleResult, forces: &[ForceId]) -> Strength {
        let is_hurt = |force, unit: &Unit| {
            let mut losses = result.losses.iter().filter(|loss| loss.force == force && loss.unit == unit.name);
            losses.any(|loss| !(loss.lost + loss.captured).is_zero())
        };
        let fresh = |&force: &ForceId| play.force(force).units.iter().filter(move |unit| !is_hurt(force, unit));
        super::cavalry(play.theatre, forces.iter().flat_map(fresh))
    }
}

/// The units of these forces that are counted in the usual measure, as guns may not be.
fn troops(play: &Play, forces: &[ForceId]) -> Vec<(ForceId, usize, Strength)> {
    let units = forces.iter().flat_map(|&id| play.force(id).units.iter().enumerate().map(move |it| (id, it)));
    let counted = units.filter(|(_, (_, unit))| play.theatre.unit_type(unit.kind).apart.is_none());
    counted.map(|(force, (index, unit))| (force, index, unit.strength)).collect()
}

fn strength(play: &Play, forces: &[ForceId]) -> Strength {
    troops(play, forces).into_iter().map(|(.., strength)| strength).sum()
}

/// Takes as many whole measures of `loss` as there are, from each unit by its size, and returns them. Where the rules
/// count prisoners they join the battle's casualties, as those if they `are_caught`.
fn share_loss(play: &mut Play, place: PlaceId, forces: &[ForceId], loss: Strength, are_caught: bool) -> Strength {
    let (loss, mut left, mut taken) = (Strength::whole(loss.rounded_down()), strength(play, forces), Strength::ZERO);
    for (force, unit, strength) in troops(play, forces) {
        let share = Strength::whole((loss - taken).scaled(strength.0, left.0).rounded_up()).min(loss - taken);
        let (share, unit) = (play.lose(force, unit, share, "battle"), play.force(force).units[unit].name.clone());
        let (lost, captured) = if are_caught { (Strength::ZERO, share) } else { (share, Strength::ZERO) };
        let is_counted = play.rules.keeps_prisoners() && !share.is_zero();
        if let Some(result) = play.battle_mut(place).and_then(|battle| battle.result.as_mut()).filter(|_| is_counted) {
            std::sync::Arc::make_mut(result).losses.push(Loss { force, unit, lost, captured });
        }
        taken += share;
        left -= strength;
    }
    taken
}
