//! A force as it is seen. Each degree adds to the one before, so whatever is new to a force is seen by nobody.

use galloper_view::{Sighting, Source};

use super::{ForceId, World};

impl World {
    /// Which force it is, and where.
    pub fn glimpse(&self, id: ForceId) -> Sighting {
        let force = self.force(id);
        let bare = Sighting::bare(force.name.clone(), force.kind, (force.side, force.seat), self.now());
        Sighting { at: force.at, part_way: force.part_way, posture: force.posture, gone: force.gone, ..bare }
    }

    /// That, and how strong it is.
    pub fn outline(&self, id: ForceId, source: Source) -> Sighting {
        Sighting { strength: self.force(id).strength(), source, ..self.glimpse(id) }
    }

    /// All that stands in plain sight.
    pub fn outwardly(&self, id: ForceId) -> Sighting {
        let force = self.force(id);
        let mut marks = force.marks.clone();
        if self.is_held(id) {
            marks.set(Sighting::HELD, 1);
        }
        Sighting {
            with: force.with.map(|other| self.force(other).name.clone()),
            units: force.units.clone(),
            officers: self.officers_with(id).cloned().collect(),
            marks,
            trail: force.trail.clone(),
            lines: force.lines.clone(),
            ..self.outline(id, Source::OwnEyes)
        }
    }

    /// All that its own side knows.
    pub fn sighting(&self, id: ForceId) -> Sighting {
        let force = self.force(id);
        let (plan, parts) = (force.plan.clone(), force.parts.clone());
        Sighting { plan, parts, pace: force.tasks.pace, headway: force.headway, ..self.outwardly(id) }
    }

    /// Whether its own side knows more of it than is seen outwardly.
    pub fn has_secrets(&self, id: ForceId) -> bool {
        let force = self.force(id);
        !force.plan.is_empty() || !force.parts.is_empty() || !force.tasks.pace.is_usual() || force.headway.is_some()
    }
}
