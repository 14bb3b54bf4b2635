//! What a case can expect.

use galloper_club::{computer, wording};
use galloper_engine::{Audience, Game};
use galloper_view::{About, Dispatch, Label, Sighting, Topic, View, parse, prose};

use super::table::{Branch, Verdict};

/// `None` if the claim holds, and otherwise what was found instead.
type Finding = Option<String>;

pub fn check(branches: &[Branch], claim: &str) -> Verdict {
    let count = branches.len() as i64;
    if let Some((odds, claim)) = claim.split_once(" of the time ") {
        let (chances, out_of) = fraction(odds)?;
        let findings: Verdict<Vec<Finding>> = branches.iter().map(|branch| judge(branch, claim)).collect();
        let held = findings?.iter().filter(|finding| finding.is_none()).count() as i64;
        return if held * out_of == chances * count {
            Ok(())
        } else {
            Err(format!("it holds {held}/{count} of the time").into())
        };
    }
    if let Some(claim) = claim.strip_prefix("on average ") {
        let (name, mean) = claim.split_once(" has strength ").ok_or("write `on average FORCE has strength 80/6`")?;
        let strength = |branch: &Branch| -> Verdict<i64> {
            Ok(force(&branch.game.view_of(&branch.game.truth()), name)?.strength.0)
        };
        let (total, (sum, over)) = (branches.iter().map(strength).sum::<Verdict<i64>>()?, fraction(mean)?);
        return if total * over == sum * 1000 * count {
            Ok(())
        } else {
            Err(format!("the mean is {}/{count}", total / 1000).into())
        };
    }
    branches
        .iter()
        .try_for_each(|branch| judge(branch, claim)?.map_or(Ok(()), |found| Err(format!("found: {found}").into())))
}

fn fraction(written: &str) -> Verdict<(i64, i64)> {
    let (above, below) = written.split_once('/').unwrap_or((written, "1"));
    Ok((above.parse()?, below.parse()?))
}

fn same(found: impl ToString, wanted: &str) -> Finding {
    Some(found.to_string()).filter(|found| found != wanted)
}

fn contains(text: String, quoted: &str) -> Finding {
    Some(text).filter(|text| !text.contains(quoted.trim_matches('"')))
}

fn all_words<'a>(dispatches: impl Iterator<Item = &'a Dispatch>) -> String {
    let words = |it: &Dispatch| {
        let clause = it.clause.iter().map(|clause| format!("[{clause}]"));
        [it.text.clone()]
            .into_iter()
            .chain(clause)
            .chain(it.details.clone())
            .chain(it.body.clone())
            .collect::<Vec<_>>()
            .join(" ")
    };
    dispatches.map(words).collect::<Vec<_>>().join("\n    ")
}

fn judge(branch: &Branch, claim: &str) -> Verdict<Finding> {
    let game = &branch.game;
    if let Some(claim) = claim.strip_prefix("not ") {
        return Ok(judge(branch, claim)?.is_none().then(|| "it is so".into()));
    }
    if let Some((who, quoted)) = claim.split_once(" told \"") {
        let seat = (who != "the public").then(|| game.theatre().find_seat(who)).transpose()?;
        let hears = |audience: &Audience| seat.map_or(*audience == Audience::Public, |seat| audience.includes(seat));
        return Ok(contains(
            all_words(branch.released.iter().filter(|(audience, _)| hears(audience)).map(|(_, it)| it)),
            quoted,
        ));
    }
    let truth = game.truth();
    let umpire = game.view_of(&truth);
    if let Some((source, quoted)) = claim.split_once(" says \"") {
        let text = match source {
            "log" => all_words(branch.log.iter()),
            "status" => wording::status(game),
            "mail" => game
                .world()
                .mail
                .letters
                .iter()
                .map(|letter| wording::letter(game, letter))
                .collect::<Vec<_>>()
                .join("\n    "),
            _ => {
                let (paper, reader) =
                    source.split_once(" of ").map_or((source, None), |(paper, reader)| (paper, Some(reader)));
                let view = reader
                    .map(|name| game.theatre().find_seat(name))
                    .transpose()?
                    .map_or(umpire, |seat| game.view(seat));
                match paper {
                    "map" => map_in_words(game, &view),
                    "muster" => {
                        wording::musters(game, &view).into_iter().map(|(_, muster)| muster.text(&view)).collect()
                    }
                    "affairs" => wording::rules::affairs(&view).join("\n"),
                    "board" => wording::battle_board::board(&view).unwrap_or_default(),
                    "options" => {
                        let offers = game.rules().offers(&view);
                        offers
                            .iter()
                            .flat_map(|offer| &offer.choices)
                            .flat_map(|choices| choices.candidates())
                            .map(|it| wording::candidate(&view, it) + "\n")
                            .collect()
                    }
                    "table" => {
                        let row = |row: &galloper_view::TableRow| {
                            let (name, played) = (&game.theatre().side(row.side).name, row.games.played());
                            format!("{}. {name} {} from {played}; ", row.rank, row.points)
                        };
                        view.knowledge.league.table.iter().map(row).collect()
                    }
                    "brief" => view
                        .knowledge
                        .battles
                        .iter()
                        .cloned()
                        .chain(game.world().open_games().flat_map(|open| game.brief(open.id)))
                        .map(|brief| wording::brief(&view, &brief))
                        .collect::<Vec<_>>()
                        .join("\n"),
                    _ => return Err("only the log, the status, the mail, a map and a brief say things".into()),
                }
            }
        };
        return Ok(contains(text, quoted));
    }
    if let Some(who) = claim.strip_suffix(" must decide") {
        return Ok((!computer::owing(game).contains(&game.theatre().find_seat(who)?))
            .then(|| "he has nothing to decide".into()));
    }
    if let Some((side, markers)) = claim.split_once(" has markers ") {
        return Ok(same(
            game.world().books[game.theatre().find_side(side)?.index()].marks.get(Label::of_mark("markers")),
            markers,
        ));
    }
    if let Some((side, money)) = claim.split_once(" has money ") {
        return Ok(same(game.world().books[game.theatre().find_side(side)?.index()].money, money));
    }
    let subject = claim.rsplit(" sees ").next().unwrap_or(claim);
    if subject.ends_with(" not on the map")
        && !game.world().forces.iter().any(|force| subject.starts_with(&*force.name))
    {
        return Err("there has never been such a force".into());
    }
    match claim.split_once(" sees ") {
        Some((who, claim)) => judge_view(&game.view(game.theatre().find_seat(who)?), claim),
        None => judge_view(&umpire, claim),
    }
}

/// A line for each force, unknown enemy, pin and place.
fn map_in_words(game: &Game, view: &View) -> String {
    let outlook = |handle| game.rules().outlook(view, handle).into_iter().map(|remark| remark.text);
    let plan = |handle, force| {
        wording::plan(view, game.rules(), force).into_iter().chain(outlook(handle)).collect::<Vec<_>>().join(" ")
    };
    let forces = view
        .forces()
        .map(|(handle, force)| format!("{} {}. {}", force.name, wording::force(view, force), plan(handle, force)));
    let contacts = view.contacts().map(|contact| wording::contact(view, contact));
    let pins = view.shown().on(Topic::Pins).map(String::from).collect::<Vec<_>>();
    let place =
        |id| format!("{}: {}; to {}", view.theatre.place_name(id), wording::ground(view, id), wording::exits(view, id));
    forces
        .chain(contacts)
        .chain(pins)
        .chain(wording::pool(view))
        .chain(view.theatre.map.ids().map(place))
        .collect::<Vec<_>>()
        .join("\n    ")
}

fn force<'a>(view: &View<'a>, name: &str) -> Verdict<&'a Sighting> {
    Ok(view.force(parse::force(view, name)?))
}

fn judge_view(view: &View, claim: &str) -> Verdict<Finding> {
    let theatre = view.theatre;
    if let Some(turn) = claim.strip_prefix("turn ") {
        return Ok(same(&view.date().label, turn));
    }
    if let Some((place, side)) = claim.split_once(" held by ") {
        return Ok(same(
            view.place(theatre.find_place(place)?).holder.map_or("nobody", |side| &theatre.side(side).name),
            side,
        ));
    }
    let factors = |food: galloper_view::Food| food.to_string().split(' ').next().unwrap_or_default().to_owned();
    if let Some((place, food)) = claim.split_once(" has store ") {
        return Ok(same(factors(view.place(theatre.find_place(place)?).store), food));
    }
    if let Some((name, food)) = claim.split_once(" has food ") {
        return Ok(same(factors(galloper_mechanics::stock(force(view, name)?)), food));
    }
    if let Some((name, strength)) = claim.split_once(" has strength ") {
        return Ok(same(force(view, name)?.strength, strength));
    }
    if let Some((name, places)) = claim.split_once(" has counters ") {
        let counters = force(view, name)?
            .lines
            .iter()
            .take(1)
            .flat_map(|line| line.counters())
            .map(|(_, place)| theatre.place_name(place));
        return Ok(same(
            Some(counters.collect::<Vec<_>>().join(" ")).filter(|all| !all.is_empty()).unwrap_or("none".into()),
            places,
        ));
    }
    if let Some(place) = claim.strip_suffix(" is barren") {
        return Ok((!view.facts(About::Place(theatre.find_place(place)?)).contains(&"barren".into()))
            .then(|| "it is fertile".into()));
    }
    if let Some((place, level)) = claim.split_once(" has works ") {
        return Ok(same(view.place(theatre.find_place(place)?).works, level));
    }
    let listed = |name, joint, word: &dyn Fn(&galloper_view::Unit) -> String| -> Verdict<String> {
        Ok(force(view, name)?.units.iter().map(word).collect::<Vec<_>>().join(joint))
    };
    if let Some((name, strengths)) = claim.split_once(" strengths ") {
        return Ok(same(listed(name, " ", &|unit| unit.strength.to_string())?, strengths));
    }
    if let Some((name, nights)) = claim.split_once(" hunger ") {
        return Ok(same(listed(name, " ", &|unit| unit.hunger.to_string())?, nights));
    }
    if let Some((name, types)) = claim.split_once(" units ") {
        return Ok(same(listed(name, ", ", &|unit| theatre.unit_type(unit.kind).name.clone())?, types));
    }
    if let Some((name, mark)) = claim.split_once(" marked ") {
        let marks = wording::marks(&force(view, name)?.marks);
        return Ok((!marks.iter().any(|own| own == mark || own.starts_with(&format!("{mark}: "))))
            .then(|| format!("{marks:?}")));
    }
    let stances = [" not on the map", " besieged in ", " besieging ", " at "];
    let (name, whereabouts) =
        claim.split_at(stances.iter().find_map(|stance| claim.find(stance)).ok_or("this cannot be expected")?);
    // A force that has surrendered is gone, and one that the seat has not heard of is not on its map.
    let found = force(view, name).map_or("not on the map".into(), |force| prose::whereabouts(view, force));
    Ok(same(found, whereabouts.trim()))
}
