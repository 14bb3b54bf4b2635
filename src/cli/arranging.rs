//! The commands for all that is around the game: the clock, hosting and backups.

use std::path::Path;

use galloper_club::settings::{Player, Settings, links};
use galloper_club::{Campaign, Club, Result, backup_list, restore_in};
use galloper_view::{names, prose};

use super::args;

fn listed<T: Settings>(settings: &T, changes: &[(String, String)]) -> String {
    let is_asked = |key: &str| {
        changes.is_empty() || changes.iter().any(|(own, _)| names::fold(key).starts_with(&names::fold(own)))
    };
    let line = |(field, (key, value)): (&galloper_club::settings::Field<T>, (&str, String))| {
        let value = if value.is_empty() { "none".into() } else { value.replace('\n', "; ") };
        format!("{:<44} # {}. {}\n", format!("{key}={value}"), field.label, field.hint)
    };
    T::FIELDS.iter().zip(settings.listed()).filter(|(field, _)| is_asked(field.key)).map(line).collect()
}

pub fn arrange(campaign: &mut Campaign, changes: &[(String, String)]) -> Result<String> {
    campaign.arrange(changes)?;
    Ok(listed(&campaign.arrangements, changes) + &campaign.due_in_words().unwrap_or_default())
}

pub fn player(campaign: &mut Campaign, seat: &str, changes: &[(String, String)]) -> Result<String> {
    let seat = campaign.game.theatre().find_seat(seat)?;
    campaign.set_player(seat, changes)?;
    Ok(listed(campaign.player(seat), changes))
}

pub fn clock(campaign: &mut Campaign, args: &args::Clock) -> Result<String> {
    if args.pause {
        campaign.pause()?;
    }
    args.extend.as_deref().map_or(Ok(()), |by| campaign.extend(by))?;
    args.bring_forward.as_deref().map_or(Ok(()), |by| campaign.bring_forward(by))?;
    if args.resume {
        campaign.resume()?;
    }
    if args.retry {
        campaign.retry_notices()?;
    }
    if args.calendar {
        let seat = args.seat.as_deref().map(|name| campaign.game.theatre().find_seat(name)).transpose()?;
        return Ok(campaign.calendar(seat));
    }
    let due = campaign.due_in_words().unwrap_or_else(|| {
        if campaign.arrangements.deadline.is_some() {
            campaign.status()
        } else {
            "There are no deadlines; set them with `galloper arrange`.".into()
        }
    });
    Ok(campaign
        .rows
        .failures()?
        .iter()
        .fold(due, |text, failure| format!("{text}\n{}", campaign.failure_in_words(failure))))
}

pub fn tick(club: &Club) -> Result<String> {
    club.keep_time()?.iter().for_each(|fault| eprintln!("{fault}"));
    let [sent, failed] = club.deliver()?;
    club.back_up_if_due()?;
    let trouble =
        if failed > 0 { format!(" {failed} did not go; `galloper clock NAME` says why.") } else { String::new() };
    Ok(format!("{} sent.{trouble}", prose::count(sent as i64, "notice", "notices")))
}

pub fn hosting(club: &Club, args: &args::Hosting) -> Result<String> {
    let mut lines = Vec::from_iter(args.test_address.then(|| club.test_address(&args.changes)).transpose()?);
    let resent = club.set_hosting(&args.changes)?;
    lines.extend((resent > 0).then(|| {
        format!("The address has changed, so links go again to {}.", prose::count(resent as i64, "player", "players"))
    }));
    if let Some(address) = &args.test {
        let key = if address.contains("://") { "webhook" } else { "email" };
        lines.push(club.send_test(&Player::default().with(&[(key.into(), address.clone())])?.contact)?);
    }
    if args.new_link {
        lines.push(format!("The host's page is now at {}{}", club.origin()?, links::host(&club.relink_host()?)));
    }
    if lines.is_empty() || !args.changes.is_empty() {
        lines.insert(0, listed(&club.hosting()?.0, &args.changes).trim_end().into());
    }
    Ok(lines.join("\n"))
}

/// Listing and restoring must work when the campaigns' file cannot be opened.
pub fn backup(data: &Path, lists: bool, restore: Option<&str>) -> Result<String> {
    Ok(match restore {
        Some(name) => format!("Everything is restored. {}", restore_in(data, name)?.in_words()),
        None if lists => {
            backup_list::all(data).iter().map(|it| format!("{}  {} KB\n", it.name, it.bytes.div_ceil(1024))).collect()
        }
        None => format!("Backed up as {}, in {}.", Club::open(data)?.back_up()?, backup_list::folder(data).display()),
    })
}
