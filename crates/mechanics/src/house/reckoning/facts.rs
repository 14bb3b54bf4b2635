//! What each fact is.

use super::fight::Fight;
use super::reckoner::Reckoner;
use super::subject::{Datum, Thing};
use crate::house::language::{Fact, Scope};
use crate::prelude::*;

impl Reckoner<'_> {
    pub(super) fn fact(self, fact: Fact) -> Option<Datum> {
        let (board, it, theatre) = (self.board, self.it, self.board.theatre());
        let (map, date) = (&theatre.map, theatre.date(board.turn()));
        let is_friend = |side: Option<SideId>| side.zip(self.onlooker.0).is_some_and(|(a, b)| board.are_friends(a, b));
        let number = |number: i64| Datum::Number(number);
        Some(match fact {
            Fact::Turn => number(i64::from(board.turn().0) + 1),
            Fact::Date => Datum::Words(date.label.clone()),
            Fact::Year => number(date.year.into()),
            Fact::Night => date.night.into(),
            Fact::Resting => date.rest.into(),
            Fact::Roll => number(self.subject.roll?),
            Fact::Side => self.within(it, Scope::Side).into(),
            Fact::Place | Fact::Force | Fact::Commander | Fact::Unit => Datum::Thing(self.within(it, fact.scope())?),
            Fact::PlacesHeld => number(board.places_of(it.side?).len() as i64),
            Fact::TablePoints => number(board.table_row(it.side?)?.points.into()),
            Fact::TableRank => number(board.table_row(it.side?)?.rank as i64),
            Fact::GamesPlayed => number(board.table_row(it.side?)?.games.played().into()),
            Fact::GamesWon => number(board.table_row(it.side?)?.games.won.into()),
            Fact::AtStake => self.subject.own.place.is_some().into(),
            Fact::Base => Datum::Thing(self.place(theatre.side(it.side?).base)),
            Fact::Own => (it.side.is_some() && it.side == self.onlooker.0).into(),
            Fact::Allied => is_friend(it.side).into(),
            Fact::Enemy => (it.side.is_some() && !is_friend(it.side)).into(),
            Fact::Neutral => it.side.is_none_or(|side| theatre.side(side).is_neutral).into(),
            Fact::Holder => board.ground(it.place?).holder.map(Thing::of_side).into(),
            Fact::Terrain => Datum::Words(map.grid.as_ref()?.terrain_name(it.place?).into()),
            Fact::Province => Datum::Words(map.province(it.place?).map(|it| it.name.to_string()).unwrap_or_default()),
            Fact::Town => map.is_town(it.place?).into(),
            Fact::Worth => number(map.place(it.place?).worth.into()),
            Fact::Works => number(board.ground(it.place?).works.into()),
            Fact::Friendly => is_friend(board.ground(it.place?).holder).into(),
            Fact::Distance => number(self.steps(self.onlooker.1, it.place)?),
            Fact::Origin if self.subject.from.is_some() && it.force == self.subject.own.force => {
                Datum::Thing(self.place(self.subject.from?))
            }
            Fact::Money
            | Fact::Occupied
            | Fact::Rating
            | Fact::Moved
            | Fact::Fought
            | Fact::Origin
            | Fact::Destination => board.secret(fact, it)?,
            _ if fact.is_of_a_battle() => self.of_the_battle(fact, self.subject.battle.as_ref()?)?,
            _ => self.of_troops(fact)?,
        })
    }

    fn of_troops(self, fact: Fact) -> Option<Datum> {
        let (it, theatre, force) = (self.it, self.board.theatre(), self.it.force?);
        let troops = Some(self.board.troops(force)).filter(|troops| troops.is_certain)?;
        let mut units = troops.units.iter().filter(|unit| it.name_as(Scope::Unit).is_none_or(|own| *own == unit.name));
        let total = |of: fn(&Unit) -> Strength| Datum::Number(units.clone().map(of).sum::<Strength>().rounded_down());
        Some(match fact {
            Fact::Strength => total(|unit| unit.strength),
            Fact::FullStrength => total(Unit::own_full),
            Fact::Destroyed => units.all(|unit| unit.strength.is_zero()).into(),
            Fact::Hungry => units.any(|unit| unit.hunger > 0).into(),
            Fact::Besieged => (troops.posture == Posture::Besieged).into(),
            Fact::Besieging => troops.posture.is_besieging().into(),
            Fact::Marks => Datum::Words(prose::and(troops.marks.iter().map(|(mark, _)| mark.to_string()))),
            Fact::Experience => Datum::Number(units.next()?.career().experience.into()),
            Fact::Rank => Datum::Number(units.next()?.career().ranks.len() as i64),
            Fact::Honours => Datum::Words(prose::and(units.next()?.career().honours.iter().map(|it| &it.name))),
            Fact::Scars => Datum::Words(prose::and(units.next()?.career().scars.iter().map(|it| &it.name))),
            Fact::Type => Datum::Words(theatre.unit_type(units.next()?.kind).name.clone()),
            Fact::Tags => Datum::Words(theatre.unit_type(units.next()?.kind).tags.join(", ")),
            _ => {
                let officers = self.board.officers(force).into_iter().filter(|officer| officer.is_active());
                let is_over_it = |post: &Post| post.is_force(troops.name);
                let senior = officers.min_by_key(|it| it.post.as_ref().map(|post| (!is_over_it(post), post.0.len())));
                senior.map(|officer| it.part(Scope::Commander, &officer.name)).into()
            }
        })
    }

    /// The party that a thing is in, or that its side is on. A place that is looked at is in none, so for it the rule's
    /// own is meant.
    fn role(self, fight: &Fight) -> Option<Role> {
        let it = if self.it.scope == Scope::Place { &self.subject.own } else { self.it };
        let side = it.side?;
        let is_on_it = |role: &Role| self.board.are_friends(fight.parties[role.index()].0, side);
        it.force.and_then(|force| fight.role_of(force)).or_else(|| Role::BOTH.into_iter().find(is_on_it))
    }

    fn of_the_battle(self, fact: Fact, fight: &Fight) -> Option<Datum> {
        let (it, result) = (self.it, fight.result.as_deref());
        let decision = result.map(|result| result.decision);
        if fact == Fact::Margin {
            // A win with nothing said of its margin is a clear one.
            let margin = result?.winner().map(|_| result.and_then(|it| it.margin).unwrap_or(Margin::Clear));
            return Some(Datum::Number(margin.map_or(0, |margin| margin as i64 + 1)));
        }
        let role = self.role(fight)?;
        Some(match fact {
            Fact::Attacking => (role == Role::Attacker).into(),
            Fact::Won => (decision? == Decision::Won(role)).into(),
            Fact::Lost => (decision? == Decision::Won(role.other())).into(),
            Fact::Drawn => (decision? == Decision::Drawn).into(),
            Fact::Opponent => {
                let (side, forces) = &fight.parties[role.other().index()];
                let known = |&force| Thing::of_force(force, *side, self.board.troops(force).at);
                Datum::Thing(forces.first().map_or(Thing { scope: Scope::Force, ..Thing::of_side(*side) }, known))
            }
            Fact::TookPart
                if it.force.is_some_and(|force| fight.role_of(force).is_none()) && self.board.has_all_of(it.side) =>
            {
                false.into()
            }
            _ if !self.board.is_whole() => return None,
            Fact::TookPart => {
                let is_it =
                    |(force, name): &(ForceId, Name)| (Some(*force), Some(name)) == (it.force, it.name_as(Scope::Unit));
                (!fight.absent.iter().any(is_it)).into()
            }
            Fact::Score => Datum::Number(result?.score_of(role)?.into()),
            Fact::Losses => Datum::Number(self.losses(fight, role, it)?),
            Fact::Kills => Datum::Number(self.kills(fight, role)?),
            _ => {
                let is_his_end = |(name, change): &(Name, OfficerChange)| {
                    Some(name) == it.name.as_ref()
                        && matches!(change, OfficerChange::Fate(Fate::Killed | Fate::Captured))
                };
                result?.officers.iter().any(is_his_end).into()
            }
        })
    }

    /// With the prisoners.
    fn losses(self, fight: &Fight, role: Role, of: &Thing) -> Option<i64> {
        let losses = fight.result.as_ref()?.losses.iter();
        let own = losses.filter(|loss| fight.role_of(loss.force) == Some(role) && is_among(of, loss.force, &loss.unit));
        Some(own.map(|loss| loss.lost + loss.captured).sum::<Strength>().rounded_down())
    }

    /// Where the result credits no unit with any, a side has all that its enemy lost, and so has its first force.
    fn kills(self, fight: &Fight, role: Role) -> Option<i64> {
        let (it, deeds) = (self.it, fight.result.as_ref()?.deeds.iter());
        let deeds = deeds.filter(|deeds| fight.role_of(deeds.force) == Some(role) && deeds.kills > 0);
        let leads = it.force.is_none_or(|force| fight.forces(role).first() == Some(&force));
        if deeds.clone().next().is_none() && leads && it.scope != Scope::Unit {
            return self.losses(fight, role.other(), &Thing::CAMPAIGN);
        }
        Some(deeds.filter(|deeds| is_among(it, deeds.force, &deeds.unit)).map(|deeds| i64::from(deeds.kills)).sum())
    }
}

fn is_among(thing: &Thing, force: ForceId, unit: &Name) -> bool {
    thing.force.is_none_or(|own| own == force) && thing.name_as(Scope::Unit).is_none_or(|own| own == unit)
}
