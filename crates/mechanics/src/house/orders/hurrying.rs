//! What an order will do to a force's pace, for a forecast. Whatever goes by dice or by a secret is left out.

use super::openings::titled;
use super::verbs::{BY_COURIER, ORDERS, words_of};
use crate::house::language::{Action, Effect, House, Key, Scope, When};
use crate::house::reckoning::{Foresight, Fuel, Reckoner, Subject, Thing};
use crate::prelude::*;

fn is_a_sure_change_of_pace(effect: &&Effect) -> bool {
    let Effect { on, falls_on, pick, dice, after, .. } = effect;
    effect.action == Action::Pace
        && on.is_none()
        && falls_on.is_none()
        && pick.is_none()
        && dice.is_none()
        && after.is_none()
}

/// Each percentage by which an order changes the pace of a force that is at this place.
fn percents(house: &House, view: &View, order: &Order, (handle, at): (Handle, Option<PlaceId>)) -> Option<Vec<u32>> {
    let ((title, words), side) = (words_of(view, order), view.force(handle).side);
    let rule = titled(house, view, &title).filter(|rule| rule.when == When::Ordered)?;
    let own = match rule.scope {
        Scope::Force => Thing::of_force(handle.into(), side, at),
        scope => Thing { scope, ..Thing::of_side(side) },
    };
    let (board, fuel, mut subject) = (Foresight { house, rule, view }, Fuel::full(), Subject::from(own));
    for (which, words) in rule.particulars().iter().enumerate().zip(&words) {
        let reckoner = Reckoner::new(&board, &subject, &fuel);
        subject = reckoner.naming(rule, which, &reckoner.find(which.1, words)?)?;
    }
    let reckoner = Reckoner::new(&board, &subject, &fuel);
    let holds = |effect: &&Effect| effect.condition.iter().all(|it| reckoner.holds(&it.expression) == Some(true));
    let percent =
        |effect: &Effect| Some(reckoner.number(effect.get(Key::Value)?)?.clamp(0, Pace::FASTEST.into()) as u32);
    let falls_on_it = rule.scope != Scope::Place || subject.own.place == at;
    falls_on_it
        .then(|| rule.effects.iter().filter(is_a_sure_change_of_pace).filter(holds).filter_map(percent).collect())
}

/// For the orders that are carried out when this turn's close.
pub fn foresee(house: &House, view: &View, handle: Handle, pace: &mut Pace) {
    let is_for_it =
        |order: &&Order| ORDERS.iter().any(|verb| order.is(verb)) && order.subject.is_none_or(|own| own == handle);
    let given = view.orders.iter().filter(is_for_it);
    let percents = given.filter_map(|order| percents(house, view, order, (handle, view.force(handle).at)));
    percents.flatten().for_each(|percent| pace.scale(percent));
}

/// For one that waits on a force's plan.
pub fn foretell(house: &House, view: &View, force: &Sighting, order: &Order, progress: &mut Progress) {
    let own = view.commanded().find(|(_, own)| std::ptr::eq(*own, force)).filter(|_| order.is(&BY_COURIER));
    let percents = own.and_then(|(handle, _)| percents(house, view, order, (handle, Some(progress.at))));
    percents.into_iter().flatten().for_each(|percent| progress.hurry(percent));
}
