use super::{amendment, announce, fresh_name};
use crate::prelude::*;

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
    &[WHO, Slot::new("Is", SlotKind::Choice(Fate::TERMS))],
);

pub static LISTING: Listing = Listing::of::<AmendOfficers>("umpire.officers")
    .umpire_verbs(&[&APPOINT, &TRANSFER, &FATE])
    .topic(Topic::Forces)
    .origin(Origin::Always);

impl Mechanic for AmendOfficers {
    fn offer_umpire(&self, world: &World, _: &Theatre, offers: &mut Offers) {
        let ratings = Choices::Between(*Officer::RATINGS.start(), *Officer::RATINGS.end());
        for (id, _) in
            world.roster().filter(|(_, force)| matches!(force.kind, ForceKind::Troops | ForceKind::Detachment))
        {
            offers.add(&APPOINT, Some(id.into()), [Choices::Free, Choices::Free, ratings.clone()]);
        }
        if !world.officers.is_empty() {
            offers.add(&TRANSFER, None, [Choices::Free, Choices::Free]);
            offers.add(&FATE, None, [Choices::Free, Choices::words(Fate::TERMS)]);
        }
    }

    fn obey_umpire(&self, play: &mut Play, order: &Order) -> Result<(), Refusal> {
        let who = TRANSFER.read(order, WHO).text();
        let force = order.subject.map(ForceId::from);
        if let Some(force) = force {
            let name = fresh_name("named commander", who, play.officers.iter().map(|officer| &officer.name))?;
            let (side, rating) = (play.force(force).side, order.number() as i8);
            play.affairs().officers.push(Officer { name, side, rating, post: None, fate: Fate::Fit });
        }
        let officer = play.find_officer(who)?.clone();
        let what = if order.is(&FATE) {
            OfficerChange::Fate(Fate::named(order.choice().words())?)
        } else {
            let posts = force.map_or_else(|| play.posts_of(officer.side), |force| play.posts_in(force));
            let post = Post::find(TRANSFER.read(order, POST).text(), &posts)?;
            play.vet_transfer(&officer, &post)?;
            OfficerChange::Transfer(post)
        };
        if let Some(line) = play.change_officer(&officer.name, &what) {
            announce(play, line, play.seats_of(officer.side));
        }
        Ok(())
    }
}
