//! The commands that change a campaign.

use galloper_club::tabletop::typed_dice;
use galloper_club::{Campaign, Result, wording};
use galloper_engine::{Command, Game, Outcome, Wait};
use galloper_view::{Kind, Refusal, refuse};

use super::args::{AsSeat, Running};
use super::reading::dispatch_text;

pub fn order(campaign: &mut Campaign, who: &AsSeat, text: &str, preview: bool) -> Result<String> {
    let seat = campaign.game.theatre().find_seat(&who.seat)?;
    if preview {
        let foreseen = campaign.foresee(seat, text)?;
        eprintln!("This is a preview. No order has been given.");
        return Ok([foreseen.orders, foreseen.cautions].concat().join("\n"));
    }
    let heard = campaign.rows.inbox(seat)?.len();

    let is_a_move = campaign.game.view(seat).knowledge.prompt.as_ref().is_some_and(|prompt| prompt.phase.is_some());
    let understood = campaign.give_written_orders(seat, text, who.reason.as_deref())?;
    understood.cautions.iter().for_each(|caution| eprintln!("{caution}"));
    if !is_a_move {
        return Ok(understood.orders.join("\n"));
    }
    let news = campaign.rows.inbox(seat)?.into_iter().skip(heard).map(|received| dispatch_text(&received.dispatch));
    Ok(understood.orders.into_iter().chain(news).chain([campaign.status()]).collect::<Vec<_>>().join("\n"))
}

pub fn withdraw(campaign: &mut Campaign, who: &AsSeat, number: Option<u16>, is_kept: bool) -> Result<String> {
    let seat = campaign.game.theatre().find_seat(&who.seat)?;
    if let Some(number) = number.filter(|_| is_kept) {
        let Some((_, words)) = campaign.kept_for(seat).into_iter().nth(usize::from(number) - 1) else {
            refuse!("No order {number} is waiting to be given again; `show` lists those that are.")
        };
        return campaign.withdraw_kept(seat, &words).map(|()| format!("Withdrawn: {words}"));
    }
    let withdrawn = campaign.withdraw(seat, number.map(|number| usize::from(number) - 1), who.reason.as_deref())?;
    Ok(withdrawn.iter().map(|order| format!("Withdrawn: {order}\n")).collect())
}

pub fn advance(campaign: &mut Campaign, quick_battles: bool, running: &Running) -> Result<String> {
    run(campaign, running, |dice| Command::Advance { dice, quick_battles })
}

pub fn run(campaign: &mut Campaign, running: &Running, command: impl FnOnce(Vec<u8>) -> Command) -> Result<String> {
    let command = command(running.dice.clone().unwrap_or_default().0);
    if running.preview {
        let preview = campaign.preview(command, running.run_on)?;
        eprintln!("This is a preview. Nothing has changed, but the log shows that you looked.");
        return Ok(account(&preview.game, &preview.outcome));
    }
    if campaign.check_sees_all().is_err() {
        return run_blind(campaign, command);
    }
    let outcome = if running.run_on { campaign.run_on(command)? } else { campaign.run(command)? };
    let (game, name) = (&campaign.game, &campaign.record.name);
    let hint = format!("\nSee `galloper brief \"{name}\"`, and then enter the result with `galloper result`.");
    Ok(account(game, &outcome) + if game.wait() == Wait::Battles { &hint } else { "" })
}

/// For a host who plays, and is told nothing of what happened.
fn run_blind(campaign: &mut Campaign, command: Command) -> Result<String> {
    if !command.dice().is_empty() {
        refuse!("A host who plays cannot use his own dice.");
    }
    let Some(seat) = campaign.solo_seat() else {
        let is_impatient = matches!(command, Command::Advance { quick_battles: true, .. });
        if is_impatient {
            campaign.wait_no_longer()?;
            eprintln!("{}", wording::RESULTS_ARE_SPARED);
        } else {
            campaign.run(command)?;
        }
        return Ok(format!("{}. {}", campaign.game.public_view().date().label, campaign.status()));
    };
    let heard = campaign.rows.inbox(seat)?.len();
    let runs_on = matches!(command, Command::Advance { quick_battles: true, .. });
    if !runs_on && !campaign.battles_to_report(seat).is_empty() {
        refuse!("{}", super::showing::wanted(campaign, seat));
    }
    if runs_on {
        campaign.run(command).and_then(|_| campaign.settle_others(seat))?
    } else {
        campaign.play_on(seat)?
    }
    let view = campaign.game.view(seat);
    let news = campaign.rows.inbox(seat)?.into_iter().skip(heard).map(|it| dispatch_text(&it.dispatch) + "\n");
    Ok(format!("{}{}. {}", news.collect::<String>(), view.date().label, super::showing::wanted(campaign, seat)))
}

pub fn amend_own(campaign: &mut Campaign, seat: &str, text: &str, reason: Option<&str>) -> Result<String> {
    let seat = campaign.game.theatre().find_seat(seat)?;
    // Why it could not be read might name a force that he has not met.
    let order = campaign.game.read_umpire_order(text).map_err(|_| {
        Refusal(
            "That is no amendment to a force of yours; write it like \"set 1st Infantry of White Guard to 12\".".into(),
        )
    })?;
    campaign.amend_own(seat, order, reason)
}

fn events(game: &Game, outcome: &Outcome) -> String {
    // The order has been read back, so the log's note of an amendment would only repeat it.
    let news = outcome.events.iter().filter(|event| event.report.kind != Kind::Amendment);
    news.map(|event| dispatch_text(&wording::dispatch(game, event)) + "\n").collect()
}

/// What happened, and where that leaves the campaign.
fn account(game: &Game, outcome: &Outcome) -> String {
    typed_dice::left_over(&outcome.unused_dice).inspect(|note| eprintln!("{note}"));
    let published = wording::published(game, outcome).map(|note| note + "\n");
    let rulings = wording::rulings_wanted(game).map(|note| format!(" {note}"));
    let (turn, status) = (&game.public_view().date().label, wording::status(game));
    format!("{}{}{turn}. {status}{}", events(game, outcome), published.unwrap_or_default(), rulings.unwrap_or_default())
}

pub fn umpire(campaign: &mut Campaign, text: &str, reason: Option<&str>, dice: &[u8]) -> Result<String> {
    let done = campaign.run_written(text, reason, dice)?;
    done.last()
        .and_then(|(_, outcome)| typed_dice::left_over(&outcome.unused_dice))
        .inspect(|note| eprintln!("{note}"));
    Ok(done.iter().map(|(words, outcome)| format!("{words}\n{}", events(&campaign.game, outcome))).collect())
}

pub fn back(campaign: &mut Campaign, to: Option<u32>, reason: Option<&str>) -> Result<String> {
    campaign.check_sees_all()?;
    let Some(reason) = reason else {
        eprintln!("Nothing has changed. To go back to one of these steps, add --to STEP --reason \"why\".");
        return Ok(campaign.rows.checkpoints()?.iter().map(|it| format!("{:>5}  {}\n", it.step, it.label)).collect());
    };
    let label = campaign.go_back(to, reason)?;
    Ok(format!("Gone back to {label}.\n{}", wording::status(&campaign.game)))
}
