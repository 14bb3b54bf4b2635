//! The invitation, and a player's own roster.

use galloper_club::wording::order_of_battle::ladder;
use galloper_club::{Campaign, Newcomer, Pasted, Result, new_token};
use galloper_view::{Refusal, SeatId, prose};

use super::args::{Army, Invitation};
use super::files;

pub fn invitation(campaign: &mut Campaign, args: &Invitation) -> Result<String> {
    let (most, theatre) = (campaign.rules_of_joining()?.most_sides, campaign.game.theatre());
    let base = args.base.as_deref().map(|name| theatre.find_place(name)).transpose()?;
    let named = args.remove.as_ref().or(args.readmit.as_ref()).map(|name| theatre.find_side(name)).transpose()?;
    if let Some(side) = &args.join {
        let seat = campaign.join(&Newcomer { side, base, player: "", ticket: &new_token()? })?;
        campaign.disclose_link(seat)?;
        return Ok(format!("{} has joined.\n{}", campaign.seat_name(seat), campaign.link(&campaign.seat_path(seat))?));
    }
    match named {
        Some(side) if args.remove.is_some() => campaign.remove_side(side)?,
        Some(side) => campaign.readmit(side, base)?,
        None if args.open => campaign.open_invitation()?,
        None if args.close => campaign.close_invitation()?,
        None if args.replace => campaign.replace_invitation()?,
        None => {}
    }
    let (theatre, link) =
        (campaign.game.theatre(), campaign.invitation()?.map(|path| campaign.link(&path)).transpose()?);
    let present = theatre.rivals().filter(|side| !campaign.game.world().out.contains(side));
    let present: Vec<_> = present.map(|side| &*theatre.side(side).name).collect();
    let bases = campaign.bases().map(|bases| prose::and(bases.into_iter().map(|base| theatre.place_name(base))));
    let mut lines = vec![
        link.clone().unwrap_or("The invitation is closed; --open opens one.".into()),
        format!("Sides: {} of {most}. {}", present.len(), prose::and(&present)),
        bases.map_or_else(|bar| bar.0, |bases| format!("Bases to be had: {bases}")),
    ];
    if let Some(path) = &args.output {
        let link = link.ok_or(Refusal("The invitation is closed, and has no code; add --open.".into()))?;
        lines.push(files::picture(galloper_web::qr_picture(&link), path)?);
    }
    Ok(lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect())
}

fn roster(campaign: &Campaign, seat: SeatId) -> String {
    let (view, mut lines) = (campaign.game.view(seat), Vec::new());
    for (_, force) in view.forces().filter(|(_, force)| Some(force.side) == view.side()) {
        lines.push(force.name.to_string());
        for rung in ladder(&view, &force.name, &force.units, &force.officers) {
            let due = if rung.unit.career().is_owed_an_honour() { ", with an honour to choose" } else { "" };
            lines.extend(rung.lines(2, format!("{}: {}{due}", rung.unit.name, rung.unit.strength)));
        }
    }
    let sums = campaign.points_and_limit(seat);
    lines.extend(sums.map(|[points, limit]| format!("In all: {points} of {limit} {}", view.theatre.measure)));
    lines.join("\n")
}

pub fn army(campaign: &mut Campaign, args: &Army, text: Option<&str>) -> Result<String> {
    let seat = campaign.game.theatre().find_seat(&args.seat)?;
    let Some(text) = text else { return Ok(roster(campaign, seat)) };
    let pasted = Pasted {
        text,
        lines: args.lines.clone(),
        retires_the_rest: args.retire_the_rest,
        force: args.force.as_deref(),
    };
    let read =
        if args.take { campaign.take_army_list(seat, &pasted)? } else { campaign.read_army_list(seat, &pasted)? };
    let mut lines = Vec::new();
    for (entry, outcome) in read.list.entries.iter().zip(&read.outcomes) {
        let what =
            entry.as_unit().map_or(format!("\"{}\"", entry.written), |points| format!("{}, {points}", entry.name));
        lines.push(format!("{:>3}. {what}: {outcome}", entry.number));
    }
    if !read.unlisted.is_empty() {
        let fate = if args.retire_the_rest { "retired" } else { "kept" };
        lines.push(format!("Not in the list, and {fate}: {}.", prose::and(&read.unlisted)));
    }
    lines.extend(read.list.warning());
    lines.push(format!(
        "The list comes to {}, and the roster to {} of {}.",
        read.list.points(),
        read.points,
        read.limit
    ));
    match read.fault {
        Some(fault) => return Err(Refusal(format!("{}\n{fault}", lines.join("\n"))).into()),
        None if !args.take => eprintln!("Nothing has been taken. If that is right, add --take."),
        None => {}
    }
    Ok(lines.join("\n"))
}
