//! Where the host says how Galloper reaches the players, tries that out, and sends them their links.

use axum::response::Response;
use galloper_club::settings::{Arrangements, Contact, Hosting};
use galloper_club::{Campaign, Club, Key, Result};
use galloper_view::prose;
use maud::{Markup, html};

use super::reach;
use crate::parts::{Frame, forms, settings};
use crate::{Visit, go_to, with_query};

fn campaign_card(campaign: &Campaign, visit: &Visit) -> Result<Markup> {
    let name = &campaign.record.name;
    let channel = forms::form(visit, "channel", |draft| {
        html! {
            (forms::hidden("campaign", name)) (settings::controls(&campaign.arrangements, &["channel"], draft))
            div.buttons { button.primary { "Save" } button name="test" value="yes" { "Save and send a test" } }
        }
    });
    Ok(html! {
        section.card { h2 { "Discord, for " (name) } (channel) p.hint { "Each player gives his own webhook, under Your seat." } }
        section.card {
            h2 { "The links of " (name) }
            p { "Show each player his own code, and no other. If Galloper has his mail address or webhook, it sends him his link whenever the address changes." }
            @for seat in campaign.correspondents() {
                @let link = campaign.link(&campaign.seat_path(seat))?;
                (forms::folded(&format!("qr/{}", seat.0), campaign.seat_name(seat), &html! { (settings::qr_code(campaign.seat_name(seat), &link)) p.hint { (link) } }))
            }
            (forms::form(visit, "links", |_| html! { (forms::hidden("campaign", name)) button { "Send each player his link" } }))
        }
    })
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    let (hosting, names) = (club.hosting()?.0, club.names()?);
    let chosen = names.iter().find(|name| *name == visit.field("campaign")).or(names.last());
    let desk = chosen.map(|name| club.read(Key::Name(name), reach::desk_for_post)).transpose()?;
    let body = html! {
        div.sheet {
            (reach::card(club, visit, desk.flatten())?)
            section.card {
                h2 { "Mail" }
                (forms::form(visit, "mail", |draft| html! {
                    (settings::controls(&hosting, &["mail-server", "mail-user", "mail-password", "mail-from"], draft))
                    div.buttons { button.primary { "Save" } button name="test" value="yes" { "Save and send yourself a test" } }
                }))
            }
            @if names.len() > 1 {
                form.fields.card { label { "Campaign" select name="campaign" { @for name in &names { option selected[Some(name) == chosen] { (name) } } } } button { "Show" } }
            }
            @if let Some(name) = chosen { (club.read(Key::Name(name), |campaign| campaign_card(campaign, visit))?) }
        }
    };
    Ok(Frame::host(visit, "Invite").respond(visit, &body))
}

/// The server takes a moment to follow the setting, and the page should show the address that comes of it.
fn wait_for_the_network(club: &Club) -> Result<()> {
    for _ in 0..15 {
        if club.hosting()?.1.on_the_network.is_none() {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
    Ok(())
}

pub fn act(club: &Club, visit: &Visit) -> Result<Response> {
    let (campaign, is_a_test) = (Key::Name(visit.field("campaign")), visit.filled("test").is_some());
    let sent = |count: usize| format!("Links are on their way to {}.", prose::count(count as i64, "player", "players"));
    let note = match visit.field("form") {
        "links" => sent(club.change(campaign, |campaign| campaign.invite_all())?),
        "channel" => {
            let channel = club.change(campaign, |campaign| {
                campaign
                    .arrange(&settings::changes::<Arrangements>(visit))
                    .map(|()| campaign.arrangements.channel.clone())
            })?;
            if is_a_test { club.send_test(&channel)? } else { "Saved.".into() }
        }
        _ => {
            let changes = settings::changes::<Hosting>(visit);
            let answers = visit.filled("address").map(|_| club.test_address(&changes)).transpose()?;
            let resent = club.set_hosting(&changes)?;
            if visit.filled("network").is_some() {
                wait_for_the_network(club)?;
            }
            let tested = match answers {
                Some(answers) => format!("Saved. {answers}"),
                None if is_a_test => {
                    club.send_test(&Contact { email: club.hosting()?.0.mail_from, ..Contact::default() })?
                }
                None => "Saved.".into(),
            };
            if resent > 0 { format!("{tested} {}", sent(resent)) } else { tested }
        }
    };
    Ok(go_to(&with_query(&visit.path, &[("campaign", visit.field("campaign")), ("note", &note)]), ""))
}
