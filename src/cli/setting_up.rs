//! Scenarios, new campaigns and their seats.

use galloper_club::settings::links;
use galloper_club::tabletop::battlefield::{Battlefield, Request};
use galloper_club::{Campaign, Club, NewCampaign, Result, Viewer, bundled, wording};
use galloper_engine::Listing;
use galloper_view::{names, prose};

use super::args::{New, Seats};
use super::files;

pub fn scenarios(id: Option<&str>) -> Result<String> {
    if let Some(id) = id {
        return Ok(names::find("bundled scenario", id, bundled::SCENARIOS.iter().map(|&(id, text)| (text, id)))?.into());
    }
    let line = |(id, scenario): (&str, galloper_engine::Scenario)| {
        format!("{id:<24}{}: {}", scenario.setup.theatre.title, wording::outline(&scenario.setup.theatre))
    };
    Ok(bundled::scenarios().map(line).collect::<Vec<_>>().join("\n"))
}

pub fn mechanics(asked: Option<&str>) -> Result<String> {
    let described = |it: &Listing| {
        let needs = prose::and(it.needs.iter().map(|need| need.0));
        format!("{}: {}{}", it.name, it.does(), if needs.is_empty() { needs } else { format!(" It needs {needs}.") })
    };
    let Some(asked) = asked else {
        let by_concern = Listing::concerns()
            .into_iter()
            .flat_map(|concern| Listing::all().filter(move |it| it.concern() == concern));
        return Ok(by_concern.map(|it| described(it) + "\n").collect());
    };
    let listing =
        names::find("mechanic", asked, Listing::all().flat_map(|it| [(it.name, it.name), (it.name, it.kind())]))?;
    let listing = Listing::named(listing).expect("it was found among them");
    let mut usual: toml::Value = bundled::usual_settings(listing).into();
    for key in [listing.kind(), listing.concern(), "rules"] {
        usual = toml::Table::from_iter([(key.into(), usual)]).into();
    }
    let others = match listing.excludes() {
        none if none.is_empty() => "every mechanic of another concern".into(),
        some => format!("every mechanic of another concern but {}", prose::and(some)),
    };
    Ok(format!(
        "# {}\n# It combines with {others}.\n{}",
        described(listing),
        toml::to_string(&usual).unwrap_or_default()
    ))
}

pub fn check(scenario: &str, variants: &[String]) -> Result<String> {
    let scenario = files::scenario(scenario, variants)?;
    let (theatre, advice) = (&scenario.setup.theatre, galloper_scenario::Advice::on(&scenario));
    let variants = scenario.variants.iter().map(|(id, does)| format!("--variant {id}: {does}"));
    let remarks =
        advice.warnings.iter().map(|warning| format!("Warning: {warning}")).chain(advice.meeting).chain(variants);
    Ok(remarks.fold(format!("{} has no faults: {}.", theatre.title, wording::outline(theatre)), |text, remark| {
        format!("{text}\n  {remark}")
    }))
}

pub fn new(club: &Club, args: &New) -> Result<String> {
    let mut scenario = files::scenario(&args.scenario, &args.variant)?;
    if args.by_invitation {
        scenario = scenario.by_invitation()?;
    }
    if !args.sides.is_empty() {
        let sides: Result<Vec<_>, _> = args.sides.iter().map(|name| scenario.setup.theatre.find_side(name)).collect();
        scenario = scenario.with_sides(&sides?)?;
    }
    let theatre = &scenario.setup.theatre;
    let given = [("temperament", &args.temperament), ("level", &args.level)].into_iter();
    let computers_are = given.filter_map(|(key, value)| Some((key.into(), value.clone()?))).collect();
    if let Some(side) = &args.solo {
        return club.create_solo(
            &args.name,
            &scenario,
            theatre.find_side(side)?,
            computers_are,
            args.seed,
            |campaign, seat| {
                let link = campaign.link(&campaign.seat_path(seat)).unwrap_or_default();
                format!(
                    "{} begins. You are {}, and `advance` ends your turn.\n{link}",
                    campaign.record.name,
                    campaign.seat_name(seat)
                )
            },
        );
    }
    let seats = |names: &[String]| names.iter().map(|name| theatre.find_seat(name)).collect::<Result<Vec<_>, _>>();
    let (computers, mut unplayed) = (seats(&args.computer)?, seats(&args.no_player)?);
    unplayed.extend(theatre.seat_ids().filter(|seat| theatre.seat(*seat).obeys && !computers.contains(seat)));
    let scenario = scenario.with_unplayed(&unplayed)?;
    let new = NewCampaign {
        name: &args.name,
        scenario: &scenario,
        seed: args.seed,
        players: Vec::new(),
        computers,
        host_plays: args.host_plays,
        computers_are,
    };
    club.create(&new, |campaign| {
        let (name, turn) = (&campaign.record.name, &campaign.game.public_view().date().label);
        let (status, dice) = (campaign.status(), wording::dice(&campaign.record));
        format!("{name} begins in {turn}. {status}\n{dice}\n\n{}", seat_list(campaign, None))
    })
}

pub fn list(club: &Club) -> Result<String> {
    let line = |campaign: &Campaign| {
        format!("{}: {}. {}", campaign.record.name, campaign.game.public_view().date().label, campaign.status())
    };
    Ok(club.each(line)?.into_iter().map(|(Ok(line) | Err(line))| line + "\n").collect())
}

pub fn seats(campaign: &mut Campaign, args: &Seats) -> Result<String> {
    if let Some(name) = &args.seat {
        let seat = campaign.game.theatre().find_seat(name)?;
        args.hand_over.as_deref().map_or(Ok(()), |person| campaign.hand_over(seat, person))?;
        campaign.assign_seat(seat, args.player.as_deref(), (args.computer || args.human).then_some(args.computer))?;
        if args.new_link {
            campaign.relink_seat(seat)?;
        }
    }
    args.co_umpire.as_deref().map_or(Ok(()), |person| campaign.add_co_umpire(person))?;
    args.dismiss.as_deref().map_or(Ok(()), |person| campaign.remove_co_umpire(person))?;
    [(args.new_umpire_link, Viewer::Umpire), (args.new_gazette_link, Viewer::Public)]
        .into_iter()
        .filter(|it| it.0)
        .try_for_each(|(_, viewer)| campaign.relink(viewer))?;
    if args.send {
        eprintln!(
            "Links go to {} when Galloper is next serving, or at the next `tick`.",
            prose::count(campaign.invite_all()? as i64, "player", "players")
        );
    }
    let mut seats: Vec<_> = campaign.game.theatre().seat_ids().collect();
    seats.retain(|&seat| !campaign.is_link_withheld(seat));
    seats.into_iter().try_for_each(|seat| campaign.disclose_link(seat))?;
    Ok(seat_list(campaign, args.address.as_deref()))
}

fn seat_list(campaign: &Campaign, address: Option<&str>) -> String {
    let record = &campaign.record;
    let address =
        address.map_or_else(|| campaign.link("").unwrap_or_default(), |given| given.trim_end_matches('/').into());
    let co_umpires = campaign
        .rows
        .co_umpires()
        .unwrap_or_default()
        .into_iter()
        .map(|(person, token)| (format!("Co-umpire {person}"), address.clone() + &links::desk(&token)));
    let seats = campaign.game.theatre().seat_ids().zip(&record.seats).map(|(id, sitter)| {
        let seat = campaign.game.theatre().seat(id);
        let who = campaign.sitter(id);
        (
            if who.is_empty() { seat.name.to_string() } else { format!("{} ({who})", seat.name) },
            if campaign.is_link_withheld(id) { String::new() } else { address.clone() + &links::seat(&sitter.token) },
        )
    });
    let others = [
        ("The umpire".into(), address.clone() + &links::desk(&record.umpire_token)),
        ("The gazette".into(), address.clone() + &links::gazette(&record.gazette_token)),
    ];
    let invitation =
        campaign.invitation().unwrap_or_default().map(|path| ("The invitation".into(), address.clone() + &path));
    let rows: Vec<(String, String)> = seats.chain(others).chain(invitation).chain(co_umpires).collect();
    let width = rows.iter().map(|(who, _)| who.chars().count()).max().unwrap_or(0);
    rows.iter().map(|(who, link)| format!("{who:<width$}  {link}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

pub fn battlefield(args: &super::args::Battlefield) -> Result<String> {
    let field = Battlefield::roll(&Request {
        terrain: &args.terrain,
        river: args.river.as_deref(),
        table: args.table.as_deref(),
        number: args.seed,
    })?;
    let written = args.output.as_deref().map(|path| files::picture(field.svg(), path)).transpose()?;
    let listed = |lines: &[String]| lines.iter().map(|line| format!("\n  {line}")).collect::<String>();
    Ok(format!(
        "Battlefield number {}{}\n\nThe dice{}\n\n{}",
        field.number,
        listed(&field.features()),
        listed(&field.working),
        written.unwrap_or_default()
    ))
}
