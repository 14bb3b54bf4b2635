//! The campaign as it stands, in plain text.

use galloper_club::wording::{self, order_of_battle};
use galloper_club::{Campaign, Fixture, Result};
use galloper_view::{Effect, Offer, SeatId, View, prose, refuse};

/// As on the seat's page, but a battle that is his to settle comes with the commands for that.
pub fn wanted(campaign: &Campaign, seat: SeatId) -> String {
    let view = campaign.game.view(seat);
    let battles = prose::and(campaign.battles_to_report(seat).into_iter().map(|place| view.theatre.place_name(place)));
    if battles.is_empty() || !campaign.is_solo(seat) {
        return campaign.wanted(seat);
    }
    let whose = format!("\"{}\" --as \"{}\"", campaign.record.name, campaign.seat_name(seat));
    format!(
        "You are in battle at {battles}: settle it with `result {whose} --quick`, or see the enemy with `brief {whose}`."
    )
}

pub fn show(campaign: &Campaign, seat: Option<SeatId>) -> Result<String> {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let view = seat.map_or_else(|| game.view_of(&truth), |seat| game.view(seat));
    let whose = seat.map_or("the umpire", |seat| campaign.seat_name(seat));
    let mut lines = vec![format!("{}: {}, as {whose} sees it", campaign.record.name, view.date().label)];
    if let Some(seat) = seat {
        lines.push(wanted(campaign, seat));
        let prompt = view.knowledge.prompt.iter();
        lines.extend(prompt.flat_map(|prompt| {
            prompt.due.iter().map(|due| due.sentence(view.theatre)).chain([campaign.if_silent(seat)])
        }));
        lines.extend(wording::books(view.theatre, &view.knowledge.books));
        lines.extend(wording::pool(&view));
        lines.extend(section("Your orders", orders(campaign, &view)));
        let kept =
            (1..).zip(campaign.kept_for(seat)).map(|(number, (turn, words))| format!("{number}. {turn}: {words}"));
        lines.extend(section("Waiting to be given again; `withdraw --kept NUMBER` takes one back", kept));
    } else {
        lines.push(campaign.status_with_disputes());
        lines.extend(desk(campaign));
    }
    lines.splice(1..1, campaign.due_in_words());
    lines.extend(section("Battles", campaign.fixtures(seat).iter().flat_map(|battle| fixture(campaign, battle, seat))));
    lines.extend(wording::battle_board::board(&view).map(|board| format!("\n{board}")));
    lines.extend(section("How things stand", wording::rules::affairs(&view)));
    lines.extend(section("Forces", forces(campaign, &view)));
    lines.extend(section("Your pins", view.shown().on(galloper_view::Topic::Pins).map(String::from)));
    lines.extend(section(
        "Places",
        wording::notable_places(&view).into_iter().map(|place| wording::place(&view, place)),
    ));
    Ok(lines.join("\n"))
}

/// How a waiting battle stands: what is wanted, what has been entered, its date and its time limit.
fn fixture(campaign: &Campaign, battle: &Fixture, reader: Option<SeatId>) -> Vec<String> {
    let claims = battle.claims.iter().filter(|_| battle.is_to_report()).flat_map(|claim| claim.words.clone());
    let rest = claims.chain(campaign.dates_in_words(battle, reader)).chain([battle.limit.clone()]);
    let heading = format!("{} Its id is {}.", campaign.how_it_stands(battle), battle.id);
    [heading].into_iter().chain(rest.map(|line| format!("  {line}"))).collect()
}

pub fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> Option<String> {
    let body: String = lines.into_iter().map(|line| format!("\n  {line}")).collect();
    (!body.is_empty()).then(|| format!("\n{heading}{body}"))
}

fn orders(campaign: &Campaign, view: &View) -> Vec<String> {
    (1..)
        .zip(view.orders)
        .map(|(number, order)| format!("{number}. {}", campaign.game.rules().read_back(view, order)))
        .collect()
}

fn forces(campaign: &Campaign, view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    for (handle, force) in view.forces() {
        lines.push(format!("{} ({}): {}", force.name, view.theatre.side(force.side).name, wording::force(view, force)));
        lines.extend(wording::plan(view, campaign.game.rules(), force).map(|plan| format!("  {plan}")));
        let outlook = view
            .commanded()
            .filter(|&(own, _)| own == handle)
            .flat_map(|_| campaign.game.rules().outlook(view, handle));
        lines.extend(outlook.map(|remark| format!("  {}", remark.text)));
        lines.extend(
            Some(order_of_battle::force(&force.name, &force.officers))
                .filter(|led| *led != *force.name)
                .map(|led| format!("  {led}")),
        );
        for rung in order_of_battle::ladder(view, &force.name, &force.units, &force.officers) {
            let unit = rung.unit;
            lines.extend(
                rung.lines(2, format!("{} ({}): {}", unit.name, view.theatre.unit_type(unit.kind).name, unit.strength)),
            );
        }
    }
    lines.extend(view.contacts().map(|contact| wording::contact(view, contact)));
    lines
}

fn desk(campaign: &Campaign) -> Vec<String> {
    let (game, theatre) = (&campaign.game, campaign.game.theatre());
    let mut seats = Vec::new();
    for seat in theatre.seat_ids() {
        let books = wording::books(theatre, &game.world().books[theatre.seat(seat).side.index()]).unwrap_or_default();
        seats.push(
            format!("{}: {}. {books}", campaign.seat_name(seat), campaign.seat_state(seat)).trim_end().to_owned(),
        );
        seats.extend(orders(campaign, &game.view(seat)).into_iter().map(|order| format!("  {order}")));
    }
    let mail = &game.world().mail;
    let letters = mail.letters.iter().map(|letter| format!("{} \"{}\"", wording::letter(game, letter), letter.text));
    let petitions = mail
        .petitions
        .iter()
        .map(|it| format!("Order {}, from {}: \"{}\"", it.number, campaign.petitioner(it), it.text));
    [section("Seats", seats), section("Mail in transit", letters), section("Special orders for your ruling", petitions)]
        .into_iter()
        .flatten()
        .collect()
}

pub fn options(campaign: &Campaign, seat: Option<SeatId>) -> String {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let Some(seat) = seat else {
        let (view, offers) = (game.view_of(&truth), game.umpire_offers());
        let on_offer = game
            .rules()
            .umpire_verbs()
            .into_iter()
            .filter_map(|verb| offers.iter().find(|offer| offer.verb.key == verb.key));
        let (amendments, others): (Vec<_>, Vec<_>) = on_offer.partition(|offer| offer.verb.effect == Effect::Amends);
        let listed =
            |offers: Vec<&Offer>| offers.into_iter().map(|offer| wording::usage(&view, offer)).collect::<Vec<_>>();
        let sections = [
            section("Write these after `galloper umpire NAME`", listed(others)),
            section("These amendments need a --reason", listed(amendments)),
        ];
        return sections.into_iter().flatten().collect::<Vec<_>>().join("\n").trim_start().into();
    };
    let view = game.view(seat);
    let offers = game.rules().offers(&view);
    wording::worth_showing(&view, &offers).map(|offer| wording::option(&view, offer)).collect::<Vec<_>>().join("\n")
}

pub fn brief(
    campaign: &Campaign,
    seat: Option<SeatId>,
    at: Option<&str>,
    output: Option<&std::path::Path>,
) -> Result<String> {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let view = seat.map_or_else(|| game.view_of(&truth), |seat| game.view(seat));
    let id = at.and_then(|name| game.world().open_games().map(|game| game.id).find(|id| id.to_string() == name));
    let place = at.filter(|_| id.is_none()).map(|name| game.theatre().find_place(name)).transpose()?;
    let is_named = |own, stake| id.is_none_or(|id| id == own) && place.is_none_or(|place| stake == Some(place));
    let is_meant = |own: &Fixture| own.is_to_report() && output.is_none() && is_named(own.id, own.place);
    if let Some((seat, own)) =
        seat.and_then(|seat| Some((seat, campaign.fixtures(Some(seat)).into_iter().find(is_meant)?)))
    {
        let entered = section("Entered, and not yet confirmed", own.claims.iter().flat_map(|it| it.words.clone()));
        let rest = [campaign.how_it_stands(&own), own.limit.clone()]
            .into_iter()
            .chain(campaign.dates_in_words(&own, Some(seat)));
        let standing = entered.into_iter().chain(section("How it stands", rest)).collect::<Vec<_>>().join("\n");
        return Ok(format!("{}\n{standing}", campaign.brief_for(seat, own.id)?));
    }
    let games = game.world().open_games().map(|open| game.brief(open.id)).collect::<Result<Vec<_>, _>>()?;
    let briefs = view.knowledge.battles.iter().chain(&games).filter(|brief| is_named(brief.id, brief.stake()));
    if let Some((path, brief)) = output.zip(briefs.clone().next()) {
        let Some(plan) = galloper_club::wording::maps::battle_plan(&view, brief) else {
            refuse!("These rules lay out no table, so there is no plan to draw.")
        };
        eprintln!("{}", super::files::picture(plan, path)?);
    }
    match briefs.map(|brief| wording::brief(&view, brief)).collect::<Vec<_>>() {
        briefs if briefs.is_empty() && seat.is_some() => refuse!("That commander has been briefed for no such battle."),
        briefs if briefs.is_empty() => refuse!("No such battle is waiting for a result."),
        briefs => Ok(briefs.join("\n\n")),
    }
}

pub fn muster(campaign: &Campaign, seat: Option<SeatId>) -> String {
    let (game, truth) = (&campaign.game, campaign.game.truth());
    let view = seat.map_or_else(|| game.view_of(&truth), |seat| game.view(seat));
    let of_side =
        |(side, muster): (_, wording::Muster)| format!("== {}\n{}", view.theatre.side(side).name, muster.text(&view));
    wording::musters(game, &view).into_iter().map(of_side).collect::<Vec<_>>().join("\n")
}

pub fn as_json(campaign: &Campaign, viewer: Option<SeatId>) -> Result<String> {
    Ok(serde_json::to_string_pretty(&galloper_web::Situation::of(campaign, viewer)?)?)
}
