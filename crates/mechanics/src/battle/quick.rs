//! The quick battle: rounds of fire, until one side breaks or night falls.

use crate::prelude::*;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuickBattle {
    /// The most that a quick battle lasts.
    #[schemars(title = "Length", transform = counts("rounds"))]
    rounds: u8,
    /// Each side rolls these every round.
    #[schemars(title = "Dice for a round")]
    die: Dice,
    /// What ordinary troops inflict for each pip of their roll, as a share of their own strength.
    #[schemars(title = "Losses for each pip", transform = counts("thousandths"))]
    hits_per_pip: u16,
    /// A side breaks when it has lost this much.
    #[schemars(title = "Breaking point", transform = percent())]
    breaks_at_percent: u8,
}

struct Fighter {
    force: ForceId,
    unit: Name,
    power: i64,
    /// Its own modifiers, on top of its side's.
    burden: i64,
    began: Strength,
    lost: Strength,
}

/// One side's units. Casualties come in whole measures, so the odd part of a round's hits is carried to the next.
struct Host {
    fighters: Vec<Fighter>,
    hits: Strength,
}

impl Host {
    fn of(play: &Play, battle: &Battle, role: Role) -> Self {
        let fighters = battle.lineup(play, role).into_iter().map(|(force, unit)| Fighter {
            force,
            unit: unit.name.clone(),
            power: play.theatre.unit_type(unit.kind).power.into(),
            burden: battle.burdens_of(force, unit).map(|modifier| modifier.value).sum(),
            began: unit.strength,
            lost: Strength::ZERO,
        });
        Self { fighters: fighters.collect(), hits: Strength::ZERO }
    }

    fn began(&self) -> Strength {
        self.fighters.iter().map(|fighter| fighter.began).sum()
    }

    fn lost(&self) -> Strength {
        self.fighters.iter().map(|fighter| fighter.lost).sum()
    }

    /// Its remaining strength, weighted by each unit's power and by the pips that the roll gives that unit.
    fn fire(&self, roll: i64) -> i64 {
        let fire =
            |fighter: &Fighter| (fighter.began - fighter.lost).0 * fighter.power / 100 * (roll + fighter.burden).max(1);
        self.fighters.iter().map(fire).sum()
    }

    /// The share of its strength that it has had hit, in thousandths.
    fn toll(&self) -> i64 {
        (self.hits.0 * 1000).checked_div(self.began().0).unwrap_or(1000)
    }

    /// Shares all the hits so far among the units, in proportion to their size.
    fn suffer(&mut self, hits: Strength) {
        self.hits += hits;
        let mut strength_left = self.began();
        let mut to_share = Strength::whole(self.hits.rounded_down()).min(strength_left);
        for fighter in &mut self.fighters {
            let share = to_share.scaled(fighter.began.0, strength_left.0);
            fighter.lost = Strength::whole(share.rounded_up()).min(fighter.began).min(to_share);
            to_share -= fighter.lost;
            strength_left -= fighter.began;
        }
    }
}

/// By the winner's toll beside the loser's: narrow from three quarters of it, and crushing up to a third.
fn margin(winner: &Host, loser: &Host) -> Margin {
    match (winner.toll(), loser.toll()) {
        (own, enemy) if own * 4 >= enemy * 3 => Margin::Narrow,
        (own, enemy) if own * 3 <= enemy => Margin::Crushing,
        _ => Margin::Clear,
    }
}

impl QuickBattle {
    pub fn fight(&self, play: &mut Play, place: PlaceId) {
        let Some(battle) = play.battle(place).cloned() else { return };
        let mut hosts = Role::BOTH.map(|role| Host::of(play, &battle, role));
        let mut details = Vec::new();
        let names = Role::BOTH.map(|role| play.name(battle.party(role).forces[0]));
        let mut stream = play.stream(&["battle.quick", play.theatre.place_name(place), &names[0], &names[1]]);
        for round in 1..=self.rounds {
            if self.decision(&hosts) != Decision::Drawn {
                break;
            }
            let [by_attacker, by_defender] = Role::BOTH.map(|role| {
                let mut test = play.roll_from(&mut stream, self.die);
                test.modifiers.clone_from(&battle.party(role).modifiers);
                let hits = Strength(hosts[role.index()].fire(test.total()) * i64::from(self.hits_per_pip) / 1000);
                let (name, to_a_tenth) = (&names[role.index()], Strength(hits.0 / 100 * 100));
                let line = say!(round_inflicts = "Round {}: {} inflicts {}", i64::from(round), name, to_a_tenth);
                details.push(line.on(test));
                hits
            });
            hosts[Role::Defender.index()].suffer(by_attacker);
            hosts[Role::Attacker.index()].suffer(by_defender);
        }
        let decision = self.decision(&hosts);
        let mut result = BattleResult::new(decision, Vec::new());
        result.margin = result.winner().map(|winner| margin(&hosts[winner.index()], &hosts[winner.other().index()]));
        let ending = match decision {
            Decision::Won(winner) => {
                let beaten = &hosts[winner.other().index()];
                let name = &names[winner.other().index()];
                say!(
                    breaks_having = "{} breaks, having lost {}% of its strength",
                    name,
                    prose::percent(beaten.lost().0, beaten.began().0)
                )
            }
            _ => say!(night_falls = "Night falls with neither side broken"),
        };
        details.push(ending);
        let forces: Vec<ForceId> = battle.forces().map(|(_, force)| force).collect();
        let line = say!(Routine: battle_settled = "The battle of {} is settled by the quick battle", place);
        play.hold(Event::new("battle.quick", line, play.witnesses(&forces)).with_details(details));
        let [attackers, defenders] = hosts.map(|host| host.fighters.into_iter());
        let loss = |Fighter { force, unit, lost, .. }| Loss { force, unit, lost, captured: Strength::ZERO };
        result.losses = attackers.chain(defenders).map(loss).filter(|loss| !loss.lost.is_zero()).collect();
        play.decide(place, result, Vec::new());
    }

    /// When both sides break in one round, the one that has suffered more goes first.
    fn decision(&self, hosts: &[Host; 2]) -> Decision {
        let [attacker, defender] = hosts.each_ref().map(Host::toll);
        match attacker.max(defender) >= i64::from(self.breaks_at_percent) * 10 {
            true if defender > attacker => Decision::Won(Role::Attacker),
            true => Decision::Won(Role::Defender),
            false => Decision::Drawn,
        }
    }
}
