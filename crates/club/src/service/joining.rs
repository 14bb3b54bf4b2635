//! The invitation, those who join by it, and their removal.

use galloper_engine::Command;
use galloper_mechanics::players::joining::{self, JOIN, Joining, RETURN};
use galloper_mechanics::players::leaving::REMOVE;
use galloper_view::{Order, PlaceId, Refusal, SeatId, SideId, Value, Verb, names, prose, refuse};

use super::Campaign;
use crate::error::Result;
use crate::settings::{Player, links};
use crate::store::kept::KeptAction;
use crate::store::{digest, new_token};

/// So that it fits on the map and in the table.
pub const LONGEST_SIDE_NAME: usize = 40;

pub struct Newcomer<'a> {
    pub side: &'a str,
    /// With none, he has the first on offer.
    pub base: Option<PlaceId>,
    pub player: &'a str,
    /// A fresh token from the page that he filled in. His link is made from it, so sending that twice seats him once.
    pub ticket: &'a str,
}

impl Campaign<'_> {
    pub fn rules_of_joining(&self) -> Result<&Joining, Refusal> {
        let refusal = || Refusal("These rules have no invitation. The umpire can add a player by an amendment.".into());
        self.game.rules().mechanic().ok_or_else(refusal)
    }

    /// The invitation's path, unless it is closed.
    pub fn invitation(&self) -> Result<Option<String>> {
        Ok(self.rows.invitation()?.map(|token| links::invitation(&token)))
    }

    /// Opens it with a new link, in place of any other.
    pub fn replace_invitation(&mut self) -> Result<()> {
        self.rules_of_joining()?;
        self.rows.set_invitation(Some(&new_token()?))?;
        self.has_new_keys = true;
        self.note("The invitation gets a new link.")
    }

    /// One that is open already keeps its link.
    pub fn open_invitation(&mut self) -> Result<()> {
        if self.invitation()?.is_some() { Ok(()) } else { self.replace_invitation() }
    }

    pub fn close_invitation(&mut self) -> Result<()> {
        self.rows.set_invitation(None)?;
        self.has_new_keys = true;
        self.note("The invitation is closed.")
    }

    /// The places that a newcomer can have for his base, or why he cannot join just now.
    pub fn bases(&self) -> Result<Vec<PlaceId>, Refusal> {
        let (world, theatre) = (self.game.world(), self.game.theatre());
        self.rules_of_joining()?.check_room_for_a_newcomer(world, theatre).map(|()| joining::bases(world, theatre))
    }

    /// The free places that go with one of those.
    pub fn lands(&self, base: PlaceId) -> Vec<PlaceId> {
        joining::lands(self.game.world(), self.game.theatre(), base)
    }

    /// The one that is asked for, if it is on offer, or else the first.
    fn choose_base(&self, asked: Option<PlaceId>, bases: &[PlaceId]) -> Result<Value, Refusal> {
        let name = |&place: &PlaceId| self.game.theatre().place_name(place);
        if let Some(place) = asked.filter(|place| !bases.contains(place)) {
            refuse!("{} is not to be had now; you can choose {}.", name(&place), prose::some(bases.iter().map(name)));
        }
        Ok(Value::Place(asked.unwrap_or(bases[0])))
    }

    pub fn join(&mut self, newcomer: &Newcomer) -> Result<SeatId> {
        let name = names::tidy(newcomer.side)?;
        if name.chars().count() > LONGEST_SIDE_NAME {
            refuse!("A side's name has at most {LONGEST_SIDE_NAME} characters; shorten it.");
        }
        let token = digest(&format!("{} {}", newcomer.ticket, names::fold(&name)))[..32].to_owned();
        if let Some(seat) = self.record.seats.iter().position(|seat| seat.token == token) {
            return Ok(SeatId::at(seat));
        }
        if self.is_expected_back(&name) {
            refuse!(
                "{name} is kept for a player who joined before the umpire went back. If that is you, keep your link: it will open your seat again. If not, choose another name."
            );
        }
        self.forget_namesake(&name)?;
        if newcomer.ticket.len() != 32 || self.rows.has_been_a_link(&token)? {
            refuse!("That page was out of date, so you have not joined. Send it again.");
        }
        let base = self.choose_base(newcomer.base, &self.bases()?)?;
        if self.token.is_some() {
            self.actor = "The invitation".into();
        }
        self.obey(&JOIN, vec![Value::Text(name.into()), base])?;
        let seat = SeatId::at(self.record.seats.len() - 1);
        self.record.seats[seat.index()].token = token;
        self.assign_seat(seat, Some(newcomer.player), None).map(|()| seat)
    }

    fn is_expected_back(&self, name: &str) -> bool {
        self.record.kept.stops.iter().flat_map(|stop| &stop.deeds).any(|deed| is_joining_of(deed, name))
    }

    /// So that a newcomer gets nothing of an earlier player of that name, whose joining was undone for good.
    fn forget_namesake(&mut self, name: &str) -> Result<()> {
        let is_his = |deed: &KeptAction| matches!(deed, KeptAction::Orders { seat, .. } if seat == name);
        let kept = &mut self.record.kept;
        for deeds in kept.stops.iter_mut().map(|stop| &mut stop.deeds).chain([&mut kept.unfit]) {
            deeds.retain(|deed| !is_his(deed) && !is_joining_of(deed, name));
        }
        self.rows.forget_former_seat(name)
    }

    /// It leaves the campaign, unless it has already, and its players' links open nothing more.
    pub fn remove_side(&mut self, side: SideId) -> Result<()> {
        if !self.game.world().out.contains(&side) {
            self.obey(&REMOVE, vec![Value::Side(Some(side))])?;
        }
        self.game.theatre().seats_of(side).collect::<Vec<_>>().into_iter().try_for_each(|seat| {
            self.change_player(seat, |player| *player = Player::default())?;
            self.relink_seat(seat)
        })
    }

    /// Lets a side that has left come back.
    pub fn readmit(&mut self, side: SideId, base: Option<PlaceId>) -> Result<()> {
        let (world, theatre) = (self.game.world(), self.game.theatre());
        if !world.out.contains(&side) {
            refuse!("{} is in the campaign already.", theatre.side(side).name);
        }
        self.rules_of_joining()?.check_room(world, theatre)?;
        let bases = joining::bases(world, theatre);
        let old = Some(theatre.side(side).base).filter(|old| bases.contains(old));
        self.obey(&RETURN, vec![Value::Side(Some(side)), self.choose_base(base.or(old), &bases)?])
    }

    fn obey(&mut self, verb: &Verb, values: Vec<Value>) -> Result<()> {
        self.run(Command::Umpire { order: Order::new(verb, None, values), reason: None, dice: Vec::new() }).map(drop)
    }
}

fn is_joining_of(deed: &KeptAction, name: &str) -> bool {
    let KeptAction::Umpire { order, .. } = deed else { return false };
    order.order.as_ref().is_some_and(|order| order.is(&JOIN) && names::fold(order.text()) == names::fold(name))
}
