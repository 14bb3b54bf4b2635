//! Where the named commanders are. Each goes wherever his command does.

use galloper_view::{Fate, Officer, Post, Refusal, SideId, Unit, names, refuse};

use super::{ForceId, World};

impl World {
    /// If his command has been split up, he is with the first part of it.
    pub fn force_of(&self, officer: &Officer) -> Option<ForceId> {
        let (post, mut own) = (officer.post.as_ref()?, self.roster().filter(|(_, force)| force.side == officer.side));
        let is_under_him = |unit: &Unit| unit.formations().iter().chain([&unit.name]).take(post.0.len()).eq(&post.0);
        let by_name = own.clone().find(|(_, force)| post.is_force(&force.name));
        by_name.or_else(|| own.find(|(_, force)| force.units.iter().any(is_under_him))).map(|(id, _)| id)
    }

    pub fn officers_with(&self, force: ForceId) -> impl Iterator<Item = &Officer> {
        self.officers
            .iter()
            .filter(move |officer| officer.side == self.force(force).side && self.force_of(officer) == Some(force))
    }

    /// That of the force's own commander, if it has a named one who is fit.
    pub fn rating(&self, force: ForceId) -> i8 {
        let army = self.force(force);
        let leads = |officer: &&Officer| {
            officer.fate == Fate::Fit && officer.post.as_ref().is_some_and(|post| post.is_force(&army.name))
        };
        self.officers_with(force).find(leads).map_or(army.rating, |officer| officer.rating)
    }

    pub fn posts_in(&self, force: ForceId) -> Vec<Post> {
        Post::all_in(&self.force(force).name, self.force(force).units.iter().map(Unit::chain))
    }

    pub fn posts_of(&self, side: SideId) -> Vec<Post> {
        self.everyone_where(|force| force.side == side).into_iter().flat_map(|force| self.posts_in(force)).collect()
    }

    pub fn vet_transfer(&self, officer: &Officer, post: &Post) -> Result<(), Refusal> {
        if !officer.is_active() {
            refuse!("{} has been {}; choose another for {post}.", officer.name, officer.fate.word());
        }
        if !self.posts_of(officer.side).contains(post) {
            refuse!("{post} is not on the side of {}; choose another command.", officer.name);
        }
        Ok(())
    }

    pub fn find_officer(&self, asked: &str) -> Result<&Officer, Refusal> {
        names::find("named commander", asked, self.officers.iter().map(|officer| (officer, &*officer.name)))
    }
}
