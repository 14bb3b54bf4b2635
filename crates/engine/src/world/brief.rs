//! A battle as the umpire or one side is briefed for it.

use galloper_view::{Brief, BriefParty, BriefUnit, ForceKind, Line, Position, Role, SeatId, SideId, Unit, say, term};

use super::{Battle, BattleKind, Conduct, ForceId, World};
use crate::{Audience, Rulebook};

impl Battle {
    /// The units that take the field for `role`.
    pub fn lineup<'w>(&self, world: &'w World, role: Role) -> Vec<(ForceId, &'w Unit)> {
        let mut lineup = Vec::new();
        for (own_role, force) in self.forces().filter(|&(own_role, _)| own_role == role || !self.conduct.is_empty()) {
            for unit in world.force(force).units.iter().filter(|unit| !unit.strength.is_zero()) {
                let fights_for = match self.conduct.iter().find(|(of, name, _)| *of == force && *name == unit.name) {
                    None => Some(own_role),
                    Some((.., Conduct::ChangesSides)) => Some(own_role.other()),
                    Some((.., Conduct::StaysOut | Conduct::Elsewhere)) => None,
                };
                lineup.extend((fights_for == Some(role)).then_some((force, unit)));
            }
        }
        lineup
    }

    /// For `reader`'s side, the enemy's units and modifiers are left out. The umpire, who has no side, gets all.
    pub fn brief(&self, world: &World, rules: &Rulebook, reader: Option<SideId>) -> Brief {
        let is_small =
            self.kind == BattleKind::Skirmish || Role::BOTH.iter().any(|&role| self.lineup(world, role).len() == 1);
        let small_rules = rules.small_tabletop.as_ref().filter(|_| is_small && self.kind != BattleKind::Naval);
        Brief {
            id: self.id,
            turn: self.turn,
            place: self.place,
            occasion: reader.map_or_else(|| self.occasion.clone(), |side| self.occasion_for(world, side)),
            tabletop: small_rules.unwrap_or(&rules.tabletop).clone(),
            scenario: self.scenario.clone(),
            plan: self.plan.clone(),
            ground: self.ground(world),
            challenge: self.challenge,
            parties: Role::BOTH.map(|role| {
                let (side, from) = (self.party(role).side, self.party(role).from);
                let bare = BriefParty {
                    role,
                    side,
                    from,
                    units: Vec::new(),
                    officers: Vec::new(),
                    modifiers: Vec::new(),
                    notes: Vec::new(),
                    hidden: true,
                };
                if reader.is_none_or(|reader| world.are_friends(reader, side)) {
                    self.in_full(world, bare)
                } else {
                    bare
                }
            }),
        }
    }

    /// Adds to a brief the notes that are for this seat alone, or with none for the umpire.
    pub fn confide(&self, mut brief: Brief, reader: Option<SeatId>) -> Brief {
        for (role, readers, line) in &self.notes {
            if *readers != Audience::Public && reader.is_none_or(|seat| readers.includes(seat)) {
                brief.parties[role.index()].notes.push(line.clone());
            }
        }
        brief
    }

    /// How the battle came about, without the enemy's name.
    fn occasion_for(&self, world: &World, side: SideId) -> Line {
        let text = match (self.kind, world.are_friends(self.party(Role::Attacker).side, side)) {
            (BattleKind::Skirmish, _) => return self.occasion.clone(),
            (BattleKind::Assault, true) => term!(you_assault = "You assault the works of {}"),
            (BattleKind::Assault, false) => term!(enemy_assaults = "The enemy assaults the works of {}"),
            (BattleKind::Naval, _) => term!(you_meet = "You meet the enemy on the water at {}"),
            (BattleKind::Field, true) => term!(you_come = "You come upon the enemy at {}"),
            (BattleKind::Field, false) => term!(enemy_comes = "The enemy comes upon you at {}"),
        };
        say!(text, self.field(world))
    }

    /// Where it is fought, which may be on a road near its place.
    pub fn field(&self, world: &World) -> Position {
        let leads = Role::BOTH.map(|role| world.force(self.party(role).forces[0]));
        let on_the_road = leads.iter().filter(|lead| lead.part_way.is_some()).find_map(|lead| lead.position());
        on_the_road.unwrap_or(self.place.into())
    }

    fn ground(&self, world: &World) -> Option<Line> {
        let is_afloat = |party: &super::Party| world.force(party.forces[0]).kind == ForceKind::Boats;
        match self.field(world) {
            _ if self.parties.iter().all(is_afloat) => Some(say!(fought_afloat = "The water at {}", self.place)),
            Position::At(_) => None,
            field => Some(say!(fought_on_the_road = "Open country, at {}", field)),
        }
    }

    fn in_full(&self, world: &World, bare: BriefParty) -> BriefParty {
        let party = self.party(bare.role);
        let units = self.lineup(world, bare.role).into_iter().map(|(force, unit)| BriefUnit {
            force_name: world.force(force).name.clone(),
            unit: unit.clone(),
            modifiers: self.burdens_of(force, unit).cloned().collect(),
        });
        let own = self.conduct.iter().filter(|(force, ..)| party.forces.contains(force));
        let notes = own.filter_map(|(_, unit, conduct)| match conduct {
            Conduct::StaysOut => Some(say!(stays_out = "{} stays out of the battle", unit)),
            Conduct::ChangesSides => Some(say!(fights_enemy = "{} fights for the enemy", unit)),
            Conduct::Elsewhere => None,
        });
        let generals =
            self.generals(world, bare.role).map(|(_, it)| say!(on_the_field = "{} is on the field", &it.name));
        let public = self.notes.iter().filter(|&&(role, readers, _)| role == bare.role && readers == Audience::Public);
        BriefParty {
            units: units.collect(),
            officers: self.commanders(world, bare.role),
            modifiers: party.modifiers.clone(),
            notes: generals.chain(notes).chain(public.map(|(.., line)| line.clone())).collect(),
            hidden: false,
            ..bare
        }
    }
}
