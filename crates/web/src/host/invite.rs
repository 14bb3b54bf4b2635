//! Where the host says how players reach Galloper and how it reaches them, and tries each out.

use axum::response::Response;
use galloper_club::settings::{Arrangements, Contact, Hosting};
use galloper_club::{Campaign, Club, Key, Result};
use galloper_view::prose;
use maud::{Markup, html};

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
            (forms::form(visit, "links", |_| html! { (forms::hidden("campaign", name)) button { "Send each player his link again" } }))
        }
    })
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    let ((hosting, state), names) = (club.hosting()?, club.names()?);
    let chosen = names.iter().find(|name| *name == visit.field("campaign")).or(names.last());
    let body = html! {
        div.sheet {
            section.card.wanted {
                h2 { "How players reach you" }
                @if let Some(address) = state.on_the_network.as_ref().filter(|_| hosting.on_the_network) { p { "On this network, Galloper is at " strong { (address) } "." } }
                (forms::form(visit, "address", |draft| html! {
                    (settings::controls(&hosting, &["network", "address"], draft))
                    div.buttons { button.primary { "Save" } button name="test" value="yes" { "Test the address, and save it if it works" } }
                }))
                p.hint { "For players at home you need a tunnel or a small server, as the manual's page on hosting explains. Without either, play by post from your desk." }
            }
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
        form => {
            let changes = settings::changes::<Hosting>(visit);
            let answers = (is_a_test && form != "mail").then(|| club.test_address(&changes)).transpose()?;
            let resent = club.set_hosting(&changes)?;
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
