//! The card of a place, and what would come of sending a force there.

use galloper_club::wording;
use galloper_view::{Candidate, Choices, Handle, Offer, PlaceId, Refusal, Remark, SlotKind, Stage, Value, View, prose};
use maud::{Markup, html};

use super::SeatPapers;
use super::papers::{Height, Sheet};
use crate::parts::{OfferForms, forms};

/// What the seat can tell of an order before giving it.
struct Forecast {
    way: Vec<(PlaceId, u16)>,
    remarks: Vec<Remark>,
}

fn takes_a_place(offer: &Offer) -> bool {
    offer.verb.slots.first().is_some_and(|slot| matches!(slot.kind, SlotKind::Place | SlotKind::Route))
}

/// An offer once for each way in which it can be about this place.
fn about(offer: &Offer, place: PlaceId) -> Vec<Offer> {
    let ways = match offer.choices.first().filter(|_| takes_a_place(offer)) {
        Some(Choices::Open(_)) => vec![Candidate::from(Value::Place(place))],
        Some(choices) => choices.candidates().iter().filter(|it| it.value.end() == place).cloned().collect(),
        None => Vec::new(),
    };
    let with = |way| Offer { choices: [&[Choices::given(way)], &offer.choices[1..]].concat(), ..offer.clone() };
    ways.into_iter().map(with).collect()
}

/// A house rule's offer cut down to this place, if that can be the first thing that it names.
fn house_order_at(offer: &Offer, place: PlaceId) -> Option<Offer> {
    let (choices, value) = (offer.choices.get(1).filter(|_| offer.title.is_some())?, Value::Place(place));
    let listed = choices.candidates().iter().find(|it| it.value == value).cloned();
    let mut offer = offer.clone();
    offer.choices[1] = Choices::one_of([listed.or(matches!(choices, Choices::Open(_)).then(|| value.into()))?]);
    Some(offer)
}

impl SeatPapers<'_> {
    /// Whether a tap on the map is the way to take it up.
    pub(super) fn is_for_the_map(&self, offer: &Offer) -> bool {
        let is_a_move = offer.verb.effect.is_immediate() && self.view.stage() != Some(Stage::Orders);
        takes_a_place(offer) && !matches!(offer.choices[0], Choices::Given(_)) && (offer.verb.is_action() || is_a_move)
    }

    fn what_is_at(&self, place: PlaceId) -> Markup {
        let view = &self.view;
        let ground = wording::ground(view, place);
        html! {
            @if !ground.is_empty() { p.hint { (prose::capitalised(&ground)) "." } }
            (self.force_rows(view.forces().filter(|(_, force)| force.at == Some(place) && !view.has_left(force))))
            @for contact in view.contacts().filter(|contact| contact.at == place) { p { (wording::contact(view, contact)) "." } }
        }
    }

    pub(super) fn place_card(&self, with: &OfferForms, place: PlaceId) -> Sheet {
        let (view, offers) = (&self.view, self.offers_for(None));
        let is_open = |offer: &&Offer| !matches!(offer.choices.first(), Some(Choices::Given(_)));
        let own = offers.iter().filter_map(|offer| house_order_at(offer, place));
        if self.rules.has_rounds() {
            return self.stake_card(with, place, &Vec::from_iter(own));
        }
        let offers: Vec<Offer> =
            offers.iter().filter(is_open).flat_map(|offer| about(offer, place)).chain(own).collect();
        let inside = html! {
            (self.what_is_at(place))
            (with.list(&offers))
            @if view.theatre.map.grid.is_none() { p.hint { "Routes to " (wording::exits(view, place)) "." } }
        };
        Sheet { height: Height::Low, ..Sheet::tall(&view.theatre.place_in_full(place), inside) }
    }

    /// With the first choice in every slot, as its form has them. There is none if one is left to the player.
    fn forecast(&self, offer: &Offer, force: Handle) -> Option<Result<Forecast, Refusal>> {
        let first = |choices: &Choices| choices.candidates().first().map(|it| it.value.clone());
        let order = offer.order(offer.choices.iter().map(first).collect::<Option<_>>()?);
        Some(self.rules.sheet_with(&self.view, &[order]).map(|orders| {
            let view = View { orders: &orders, ..self.view };
            Forecast { way: view.way_ahead(force), remarks: self.rules.outlook(&view, force) }
        }))
    }

    pub(super) fn proposal(&self, with: &OfferForms, force: Handle, offers: &[Offer], to: PlaceId) -> Sheet {
        let view = &self.view;
        let mut offers = Vec::from_iter(offers.iter().filter(|offer| self.is_for_the_map(offer)));
        // To go there after all else comes next to going there instead.
        let verbs = Vec::from_iter(offers.iter().filter(|offer| !offer.then).map(|offer| offer.verb.key));
        offers.sort_by_key(|offer| {
            (verbs.iter().position(|&key| key == offer.verb.key).unwrap_or(verbs.len()), offer.then)
        });
        let ways = offers.iter().flat_map(|offer| about(offer, to));
        let mut ways: Vec<_> = ways.map(|offer| (self.forecast(&offer, force), offer)).collect();
        // But one that would be refused, or would follow nothing, is not to hide another that can be given.
        let is_idle = view.plan(force).next().is_none();
        ways.sort_by_key(|(forecast, offer)| (matches!(forecast, Some(Err(_))), offer.then && is_idle));
        let Some((forecast, _)) = ways.first() else { return self.place_card(with, to) };
        let one = |(forecast, offer): &(Option<Result<Forecast, Refusal>>, Offer)| match forecast {
            Some(Err(why)) => html! { p.withheld { s { (offer.label()) } " " (why) } },
            _ => html! {
                div.action {
                    @for remark in forecast.iter().flatten().flat_map(|it| &it.remarks) { p.remark.warning[remark.is_warning] { (remark.text) } }
                    (with.confirmation(offer))
                }
            },
        };
        let inside = html! {
            @for way in &ways[..ways.len().min(2)] { (one(way)) }
            @if ways.len() > 2 { (forms::folded("ways", "Other ways", &html! { @for way in &ways[2..] { (one(way)) } })) }
            (self.what_is_at(to))
        };
        let way = forecast.iter().flatten().flat_map(|it| it.way.clone()).collect();
        let heading = html! { (&*view.force(force).name) " to " (view.theatre.place_in_full(to)) };
        Sheet { heading, inside, height: Height::Low, way }
    }
}
