//! The host's backups.

use axum::response::Response;
use galloper_club::settings::links;
use galloper_club::{Backup, Club, Result, backup_list};
use maud::{Markup, html};

use crate::parts::{Frame, dispatches, forms};
use crate::{Visit, go_to};

/// Each backup with the button that restores it, and what then becomes of the `present`.
pub fn shelf(backups: &[Backup], visit: &Visit, present: &str) -> Markup {
    html! {
        section.card { h2 { "Restore" } ul.seats {
            @if backups.is_empty() { li.quiet { "There is no backup yet." } }
            @for (age, backup) in backups.iter().enumerate() { li {
                div.row { (dispatches::time(&format!("{:.0}", backup.made))) span.quiet { @if age == 0 { "The latest, " } (backup.bytes.div_ceil(1024)) " KB" } }
                (forms::folded(&backup.name, "Restore this one", &forms::form(visit, &backup.name, |_| html! {
                    p { "Every campaign and scenario is put back as it was then, and the players are told what is lost. " (present) }
                    button name="restore" value=(backup.name) { "Restore everything" }
                })))
            } }
        } }
    }
}

pub fn page(club: &Club, visit: &Visit) -> Result<Response> {
    let body = html! {
        div.sheet {
            section.card.wanted {
                h2 { "Backups" }
                p { "While anything is being played, Galloper copies every campaign and scenario each six hours. It keeps the last eight, and one for each of seven days and eight weeks." }
                p.hint { "They are in " (backup_list::folder(club.folder()).display()) ". Copy that folder elsewhere now and then, as they share this computer's disk." }
                (forms::form(visit, "back-up", |_| html! { button.primary { "Back up now" } }))
            }
            (shelf(&club.backups(), visit, "The present is backed up first, so this can be undone."))
            section.card {
                h2 { "Your own link" }
                (forms::form(visit, "relink", |_| html! { p { "If someone else may have seen this page's address, replace it." } button { "Replace the host's link" } }))
            }
        }
    };
    Ok(Frame::host(visit, "Backups").respond(visit, &body))
}

pub fn act(club: &Club, visit: &Visit) -> Result<Response> {
    Ok(match (visit.field("form"), visit.filled("restore")) {
        (_, Some(name)) => club
            .restore(name)
            .map(|restored| visit.done(&format!("Everything is restored. {}", restored.in_words())))?,
        ("relink", _) => go_to(&links::host(&club.relink_host()?), "This is your new link. The old one opens nothing."),
        _ => club.back_up().map(|_| visit.done("Backed up."))?,
    })
}
