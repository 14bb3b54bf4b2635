//! Leads the host to a way by which his players can reach him, and tries it before any link is sent.

use axum::response::Response;
use galloper_club::settings::{Hosting, links};
use galloper_club::{Campaign, Club, Result};
use maud::{Markup, html};

use crate::Visit;
use crate::parts::{Frame, forms, help, settings};

/// One answer to "Where are your players?".
fn way(key: &str, (answer, means): (&str, &str), is_taken: bool, inside: &Markup) -> Markup {
    html! {
        details data-fold=(key) open[is_taken || inside.0.contains(r#"role="alert""#)] {
            summary { strong { (answer) } " " span.quiet { (means) } }
            (inside)
        }
    }
}

fn on_the_network(visit: &Visit, hosting: &Hosting, address: Option<&str>) -> Markup {
    let switch = forms::form(visit, "network", |_| {
        html! {
            (forms::hidden("keys", "network"))
            @if hosting.on_the_network { button { "Shut them out again" } }
            @else { button.primary name="network" value="yes" { "Let in phones on this network" } }
        }
    });
    html! {
        @match address {
            _ if !hosting.on_the_network => p { "Anyone on the same Wi-Fi as this computer can play, while Galloper runs. They still need their links." },
            None => p.burden { "This computer is on no network that Galloper can listen on. Join the club's Wi-Fi, and load this page again." },
            Some(address) => {
                p { "Try it before you send any link: point your own phone's camera at this, or open " strong { (address) (links::REACHED) } "." }
                (settings::qr_code("a trial", &format!("{address}{}", links::REACHED)))
                p.hint { "If nothing opens, see that the phone is on the same Wi-Fi, and that this computer's firewall lets Galloper in. A network for guests often keeps its devices apart; use a tunnel there." }
            }
        }
        (switch)
    }
}

fn public_address(visit: &Visit, id: &str, hosting: &Hosting) -> Markup {
    forms::form(visit, id, |draft| {
        html! {
            (settings::controls(hosting, &["address"], draft))
            button.primary { "Test it, and use it if it works" }
        }
    })
}

pub fn card(club: &Club, visit: &Visit, desk: Option<String>) -> Result<Markup> {
    let ((hosting, state), origin) = (club.hosting()?, club.origin()?);
    let port = state.local.as_deref().and_then(|local| local.rsplit(':').next()).unwrap_or_default();
    let tunnel = html! {
        p { "A tunnel gives this computer a public address, with no change to your router. Install one of these two, run its line in a terminal, and leave it running." }
        ul {
            li { "Tailscale, whose address stays the same: " code { "tailscale funnel " (port) } }
            li { "Cloudflare's, which needs no account but has a new address each time: " code.long { "cloudflared tunnel --url http://127.0.0.1:" (port) } }
        }
        (public_address(visit, "address", &hosting))
    };
    let server = html! {
        p { "The smallest Linux server that you can rent will do, and deadlines then fall when your own computer is off. " a href=(help::link("hosting.md#a-small-server")) { "Set it up" } ", export each campaign from its Seats, and import it there. On the server's own Invite page, give its address." }
        (public_address(visit, "server", &hosting))
    };
    let post = html! {
        p { "Nobody needs to reach this computer. Galloper writes each player's report for you to send by mail or chat, and reads the replies that you paste in." }
        @match desk {
            Some(desk) => a.button href={ (desk) "/post" } { "Open the post" },
            None => p.quiet { "It is under By post, on the desk of a campaign that you umpire and do not play in." },
        }
    };
    let (is_public, network) = (!hosting.address.is_empty(), state.on_the_network.as_deref());
    Ok(html! {
        section.card.wanted {
            h2 { "Where are your players?" }
            @if is_public { p.good { "Links begin with " strong { (origin) } ", for players anywhere." } }
            @else if network.is_some() { p.good { "Links begin with " strong { (origin) } ", for players on this network." } }
            @else { p { "For now, links open only on this computer." } }
            div {
                (way("network", ("In the same room.", "Use its Wi-Fi."), hosting.on_the_network && !is_public, &on_the_network(visit, &hosting, network)))
                (way("tunnel", ("At home, and this computer is mostly on.", "Open a tunnel."), is_public, &tunnel))
                (way("server", ("At home, for months.", "Rent a small server."), false, &server))
                (way("post", ("Out of reach.", "Play by post."), false, &post))
            }
        }
    })
}

/// The desk, if the host may see all that is on it.
pub fn desk_for_post(campaign: &Campaign) -> Result<Option<String>> {
    Ok(campaign.check_sees_all().is_ok().then(|| campaign.desk()))
}

pub fn reached(club: &Club) -> Result<Response> {
    let body = html! { div.sheet data-mark=(club.mark()?) { section.card {
        h2 { "It works" }
        p { "This device can reach Galloper, and so can players who are where it is. Their links can be sent." }
    } } };
    Ok(Frame::titled("Galloper", "A trial").respond(&Visit::default(), &body))
}
