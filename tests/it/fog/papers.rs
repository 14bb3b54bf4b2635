//! The fog test for all that leaves a stored campaign: notices, the calendar, the gazette and the API.

use galloper_club::gazette::Article;
use galloper_club::{Campaign, Recipient, Viewer, computer};
use galloper_engine::{Command, Wait};
use galloper_view::SeatId;
use galloper_web::api_for;

use crate::support::clocked::{Clocked, pairs};
use crate::support::program::assert_lacks;
use crate::support::rehearsal::Rehearsal;
use crate::support::scenario;

/// All that the seat and the public could get, if the seat were now sent everything again.
fn papers(campaign: &Campaign, seat: SeatId) -> Vec<(String, String)> {
    let (mut own, inbox) = (campaign.clone(), campaign.rows.inbox(seat).unwrap());
    own.viewer = Viewer::Seat(seat);
    let (view, dispatches) = (own.game.view(seat), inbox.iter().map(|it| &it.dispatch).collect::<Vec<_>>());
    let call = computer::owing(&own.game).contains(&seat).then(|| own.call(seat, "Your turn"));
    let notices = galloper_club::notices::Notice::all(&view, &dispatches, call);
    let items: Vec<_> = notices
        .iter()
        .flat_map(|it| it.items("test", Recipient::Seat(seat), own.contact(Recipient::Seat(seat)), ""))
        .collect();
    let issues: Vec<_> = own.issues_out().unwrap().into_iter().map(|turn| own.issue(turn).unwrap()).collect();
    let gazette = issues.last().map(|issue| Article::of(&own, issue.turn).unwrap());
    let mut all = vec![
        ("notices".into(), format!("{items:?}")),
        ("calendar".into(), own.calendar()),
        ("gazette".into(), format!("{issues:?} {gazette:?}")),
        ("packet".into(), own.packet(seat).unwrap().text),
    ];
    all.extend(api_for(&own, seat));
    all
}

fn watch(id: &str, leaks: bool) -> Result<(), String> {
    let scenario = scenario(id);
    let club = Clocked::new(&scenario, "2026-01-05 09:00", &[("deadline", "daily 20:00"), ("results", "daily 22:00")]);
    let (mut rehearsal, seats) = (Rehearsal::begin(&scenario, 0).0, scenario.setup.theatre.seats.len());
    club.change(|campaign| {
        for seat in SeatId::all(seats) {
            campaign.assign_seat(seat, Some(&format!("Person{}x", seat.0)), None)?;
            campaign.set_player(seat, &pairs(&[("email", &format!("person{}x@club.example", seat.0))]))?;
        }
        Ok(())
    });
    for round in 0..5 {
        club.change(|campaign| {
            while let Some(Command::Order { seat, orders, .. }) = rehearsal.next(&campaign.game) {
                campaign.give_orders(seat, orders, None)?;
            }
            let advance = Command::Advance { dice: Vec::new(), quick_battles: true };
            // Every other check is made while a turn that has been played is still held back.
            if round % 2 == 0 && matches!(campaign.game.wait(), Wait::Orders(_)) {
                campaign.timing.results_at = Some(jiff::Timestamp::MAX);
                campaign.run(Command::Clock(galloper_engine::RealTime::Deadline))
            } else {
                campaign.timing.results_at = None;
                campaign.run(advance)
            }
        });
        club.read(|campaign| {
            let (seat, mut copies) = (SeatId::at(round * 3 % seats), [campaign.clone(), campaign.clone()]);
            copies[1].game = campaign.game.with_secrets_changed(seat, |_| true);
            copies
                .iter_mut()
                .for_each(|copy| if leaks { copy.game.look_again() } else { super::harmless(&mut copy.game) });
            let [expected, found] = copies.map(|copy| papers(&copy, seat));
            for ((what, text), (_, other)) in expected.iter().zip(found) {
                assert_lacks(text, "Person");
                assert_lacks(&text.replace(&format!("person{}x@", seat.0), ""), "x@club");
                if *text != other {
                    return Err(format!("a secret shows in the {what} of {}", campaign.seat_name(seat)));
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn no_secret_name_or_address_shows_in_a_notice_the_calendar_the_gazette_or_the_api() {
    for (id, _) in galloper_club::bundled::SCENARIOS.iter().filter(|(id, _)| !scenario(id).setup.rules.has_no_secrets())
    {
        assert_eq!(watch(id, false), Ok(()), "in {id}");
    }
}

#[test]
fn a_planted_leak_is_caught_there_too() {
    assert!(watch("back-of-beyond", true).is_err());
}
