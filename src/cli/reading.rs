//! The campaign's papers: the log, the rules, the gazette and the audit.

use std::path::Path;

use galloper_club::gazette::Article;
use galloper_club::{Campaign, Result, Viewer, Viewpoint, wording};
use galloper_view::{Dispatch, Kind, SeatId, names, refuse};

use super::args::Gazette;
use super::files;

pub fn dispatch_text(dispatch: &Dispatch) -> String {
    let clause = dispatch.clause.as_ref().map(|clause| format!(" [{clause}]")).unwrap_or_default();
    let body = dispatch.body.iter().flat_map(|body| body.lines()).map(|line| format!("> {line}"));
    dispatch
        .details
        .iter()
        .cloned()
        .chain(body)
        .fold(format!("{}{clause}", dispatch.text), |text, line| format!("{text}\n    {line}"))
}

pub fn log(campaign: &Campaign, seat: Option<SeatId>) -> Result<String> {
    let mut lines = Vec::new();
    if let Some(seat) = seat {
        let mut turn = String::new();
        for received in campaign.rows.inbox(seat)? {
            if received.dispatch.turn != turn {
                turn.clone_from(&received.dispatch.turn);
                lines.push(format!("== {turn}"));
            }
            let when = if received.dispatch.kind == Kind::Result { String::new() } else { format!("{} ", received.at) };
            lines.push(format!(
                "{when}{}{}",
                if received.withdrawn { "(withdrawn) " } else { "" },
                dispatch_text(&received.dispatch)
            ));
        }
    } else {
        for step in campaign.rows.steps(1..=campaign.record.step)? {
            lines.push(format!("== Step {}, {}. {}", step.number, step.at, step.summary));
            lines.extend(step.dispatches().map(|dispatch| dispatch_text(&dispatch)));
        }
    }
    Ok(lines.join("\n"))
}

pub fn rules(campaign: &Campaign) -> String {
    let (rules, theatre) = (campaign.game.rules(), campaign.game.theatre());
    let mut lines =
        vec![galloper_view::prose::capitalised(&rules.heading()), rules.credit.clone(), "\n== The mix in force".into()];
    for it in rules.ingredients(theatre) {
        lines.push(format!(
            "{}{}: {}",
            it.listing.name,
            it.borrowed_from.map(|title| format!(" (from {title})")).unwrap_or_default(),
            it.listing.does()
        ));
        lines.extend(it.changes.iter().map(|setting| format!("    House rule: {}.", wording::rules::change(setting))));
    }
    lines.extend(wording::rules::departures(rules, theatre));
    for section in rules.clauses(theatre).chunk_by(|a, b| a.section == b.section) {
        lines.push(format!("\n== {}", section[0].section));
        for clause in section {
            lines.push(
                format!("{}{} {}", clause.id, if clause.is_house_rule { " (house rule)" } else { "" }, clause.text)
                    .trim_end()
                    .into(),
            );
            lines.extend((!clause.ruling.is_empty()).then(|| format!("    Ruling: {}", clause.ruling)));
        }
    }
    lines.join("\n")
}

pub fn settings(campaign: &Campaign) -> String {
    eprintln!("To change one: galloper umpire NAME \"set the rule SETTING to VALUE\" --reason WHY");
    let settings = campaign.game.rules().settings(campaign.game.theatre());
    settings.iter().filter(|it| it.can_change_in_play()).map(|it| format!("{} = {}\n", it.path, it.written())).collect()
}

pub fn gazette(campaign: &mut Campaign, args: &Gazette) -> Result<String> {
    let turn = match &args.turn {
        Some(label) => campaign.find_turn(label)?,
        None => campaign.issues_out()?.pop().unwrap_or(campaign.issues()[0]),
    };
    campaign.edit_gazette(turn, args.narrative.as_deref(), args.print.as_deref())?;
    if let Some(path) = &args.photograph {
        campaign.add_photograph(turn, &files::read(path)?, &args.caption)?;
    }
    if let Some(number) = args.remove_photograph {
        let Some(it) = campaign.rows.issue(turn, false)?.photographs.into_iter().nth(number.wrapping_sub(1)) else {
            refuse!("That issue has no photograph {number}.")
        };
        campaign.remove_photograph(turn, &it.digest)?;
    }
    let is_out = campaign.issues_out()?.contains(&turn);
    if let Some(path) = &args.output {
        if !is_out {
            refuse!("That issue is not out yet, so it cannot be written for a blog.");
        }
        return files::article(&Article::of(campaign, turn)?, path);
    }
    let issue = if is_out { campaign.issue(turn)? } else { campaign.rows.issue(turn, false)? };
    let label = &campaign.game.theatre().date(turn).label;
    for (place, (_, proclamation, _)) in
        (1..).zip(campaign.rows.proclamations(turn)?).filter(|(_, (.., printed))| !printed)
    {
        eprintln!("Left out, unless you add --print {place}: {}", dispatch_text(&proclamation));
    }
    if issue.is_outdated {
        let narrative = campaign.rows.issue(turn, false)?.narrative;
        eprintln!("Held back until you give --narrative again, since the turn has come out differently: {narrative}");
    }
    let heading = format!("{}: {label}{}", campaign.record.name, if is_out { "" } else { " (not yet published)" });
    let narrative = Some(issue.narrative).filter(|narrative| !narrative.is_empty());
    Ok([heading]
        .into_iter()
        .chain(narrative)
        .chain((1..).zip(&issue.photographs).map(|(number, it)| format!("Photograph {number}. {}", it.caption)))
        .chain(issue.news.iter().map(dispatch_text))
        .collect::<Vec<_>>()
        .join("\n"))
}

pub fn plans(campaign: &Campaign) -> Result<String> {
    let mut plans = campaign.plans()?;
    plans.dedup_by(|later, earlier| (later.seat, &later.words) == (earlier.seat, &earlier.words));
    if plans.is_empty() {
        return Ok("The computer has made no plans in this campaign.".into());
    }
    let each = plans
        .iter()
        .map(|it| format!("{}, {}\n  {}", campaign.seat_name(it.seat), it.turn, it.words.replace('\n', "\n  ")));
    Ok(each.collect::<Vec<_>>().join("\n"))
}

pub fn verify(campaign: &Campaign) -> Result<String> {
    let audit = campaign.verify()?;
    let mut lines = vec![wording::dice(&campaign.record)];
    lines.extend(audit.seed.iter().map(|seed| format!("The seed was {seed}.")));
    lines.extend(audit.interventions.iter().cloned());
    if !audit.problems.is_empty() {
        files::print(&lines.join("\n"));
        refuse!("{}", audit.problems.join("\n"));
    }
    lines.push(audit.all_in_order());
    Ok(lines.join("\n"))
}

pub fn replay(campaign: &Campaign, seat: Option<&str>, turn: Option<&str>, output: Option<&Path>) -> Result<String> {
    let (theatre, stops) = (campaign.game.theatre(), campaign.stops()?);
    let labels = stops.iter().map(|&(turn, step)| {
        if step.is_none() && campaign.game.public_view().is_over() {
            "The end"
        } else {
            theatre.date(turn).label.as_str()
        }
    });
    let Some(turn) = turn else { return Ok(labels.collect::<Vec<_>>().join("\n")) };
    let seat = seat.map(|name| theatre.find_seat(name)).transpose()?;
    let mut looking = campaign.clone();
    looking.viewer = seat.filter(|_| campaign.check_sees_all().is_err()).map_or(campaign.viewer, Viewer::Seat);
    let viewpoint = seat.map_or(looking.viewpoints()[0], Viewpoint::Seat);
    let replayed = looking.replay_turn(names::find("turn", turn, labels.enumerate())?, viewpoint)?;
    let drawn = output
        .map(|path| {
            files::picture(campaign.self_contained(replayed.map(viewpoint, galloper_atlas::Medium::File))?, path)
        })
        .transpose()?;
    Ok(replayed.dispatches.iter().map(dispatch_text).chain(drawn).collect::<Vec<_>>().join("\n"))
}
