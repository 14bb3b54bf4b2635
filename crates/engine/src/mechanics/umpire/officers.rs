use galloper_view::{Fate, Officer, Post};

use super::{amendment, announce, fresh_name};
use crate::mechanics::prelude::*;
use crate::world::Befalls;

/// The umpire's amendments to named commanders.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct AmendOfficers {}

const WHO: Slot = Slot::new("Commander", SlotKind::Words);
const POST: Slot = Slot::new("To command", SlotKind::Words);
const HELP: &str =
    "Name a force, a formation or a unit. Where two have one name, write \"2nd Division / 1st Brigade\".";

const APPOINT: Verb = Verb {
    help: HELP,
    ..amendment(
        "appoint",
        "Appoint a commander",
        &["appoint # to # in @ with rating #"],
        &[WHO, POST, Slot::new("Rating", SlotKind::Number)],
    )
};
const TRANSFER: Verb =
    Verb { help: HELP, ..amendment("transfer", "Transfer a commander", &["transfer # to #"], &[WHO, POST]) };
const FATE: Verb = amendment(
    "set-fate",
    "Say that a commander is fit, or has fallen",
    &["commander # is #"],
    &[WHO, Slot::new("Is", SlotKind::Choice(&Fate::WORDS))],
);

impl Mechanic for AmendOfficers {
    type State = ();
    const UMPIRE_VERBS: &[&Verb] = &[&APPOINT, &TRANSFER, &FATE];

    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Vec<Offer>) {
        let ratings = Choices::Between(*Officer::RATINGS.start(), *Officer::RATINGS.end());
        for (id, _) in
            world.roster().filter(|(_, force)| matches!(force.kind, ForceKind::Troops | ForceKind::Detachment))
        {
            offers.push(Offer::new(&APPOINT, Some(id.into()), vec![Choices::Free, Choices::Free, ratings.clone()]));
        }
        if !world.officers.is_empty() {
            offers.push(Offer::new(&TRANSFER, None, vec![Choices::Free, Choices::Free]));
            offers.push(Offer::new(&FATE, None, vec![Choices::Free, Choices::words(&Fate::WORDS)]));
        }
    }

    fn obey_umpire(&self, (): &mut (), play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let (world, values) = (&mut *play.world, &order.values);
        let force = order.subject.map(ForceId::from);
        if let Some(force) = force {
            let name =
                fresh_name("named commander", values[0].text(), world.officers.iter().map(|officer| &officer.name))?;
            world.officers.push(Officer {
                name,
                side: world.force(force).side,
                rating: values[2].number() as i8,
                post: None,
                fate: Fate::Fit,
            });
        }
        let officer = world.find_officer(values[0].text())?.clone();
        let what = if order.is(&FATE) {
            Befalls::Fate(Fate::named(values[1].choice())?)
        } else {
            let post = Post::find(
                values[1].text(),
                &force.map_or_else(|| world.posts_of(officer.side), |force| world.posts_in(force)),
            )?;
            world.vet_transfer(&officer, &post)?;
            Befalls::Transfer(post)
        };
        if let Some(line) = play.befall(&officer.name, &what) {
            announce(play, line, play.seats_of(officer.side));
        }
        Ok(())
    }
}
