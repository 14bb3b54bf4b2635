//! `post`: writing the players' packets, and taking in their replies.

use std::path::Path;

use galloper_club::{Campaign, Certainty, Club, Error, Key, ReadReply, Result};
use galloper_view::{SeatId, names, prose, refuse};

use super::{args, files};

/// A map that cannot be drawn or written does not keep the report back.
fn packet(campaign: &Campaign, seat: SeatId, folder: &Path) -> Result<()> {
    let file = |ending| folder.join(names::fold(campaign.seat_name(seat))).with_extension(ending);
    let map = campaign.packet_map(seat);
    files::write_private(&file("txt"), campaign.packet(seat)?.text.as_bytes())?;
    files::write_private(&file("eml"), &campaign.packet_as_mail(seat, map.as_ref().ok().cloned())?)?;
    files::write_private(&file("png"), &map?).map(drop)
}

fn packets(campaign: &Campaign, folder: &Path) -> Result<String> {
    campaign.check_sees_all()?;
    std::fs::create_dir_all(folder).map_err(Error::io(format!("{} could not be made", folder.display())))?;
    let fault =
        |seat| packet(campaign, seat, folder).err().map(|error| format!("{}: {error}", campaign.seat_name(seat)));
    let faults: Vec<String> = campaign.correspondents().filter_map(fault).collect();
    let players = prose::count((campaign.correspondents().count() - faults.len()) as i64, "player", "players");
    let done = format!("Wrote the report, map and mail of {players} in {}.", folder.display());
    if !faults.is_empty() {
        files::print(&done);
        refuse!("{}", faults.join("\n"));
    }
    Ok(done)
}

/// One line for a reply: its orders if it was taken, or else why it was not.
fn outcome(campaign: &Campaign, row: &ReadReply) -> String {
    let (name, talk) = (campaign.writer(&row.reply), prose::and(row.unread()));
    let words = match row.is_taken {
        true => row.cautions.iter().fold(row.orders_in_words(), |words, caution| format!("{words} {caution}")),
        false => row.reasons.join(" "),
    };
    let is_listed = !talk.is_empty() && (row.reply.seat.is_some() || row.certainty == Certainty::PassedOver);
    format!("{name}: {words}{}", if is_listed { format!(" Passed over: {talk}.") } else { String::new() })
}

fn table(campaign: &Campaign, rows: &[ReadReply]) -> String {
    let block = |(number, row): (usize, &ReadReply)| {
        let heading = format!("{number}. {}: {}", campaign.writer(&row.reply), row.certainty.words());
        let lines = (campaign.postmark(&row.reply).map(|mark| ("sent", mark)).into_iter())
            .chain(row.orders.iter().map(|order| ("order", order.clone())))
            .chain(row.cautions.iter().map(|caution| ("note", caution.clone())))
            .chain(row.unread().map(|line| ("passed over", line)))
            .chain(row.reasons.iter().flat_map(|why| why.lines()).map(|why| ("because", why.into())));
        lines.fold(heading, |block, (label, line)| format!("{block}\n   {label:<12} {line}"))
    };
    (1..)
        .zip(rows)
        .map(block)
        .chain(["This is a preview, and nothing was taken.".into()])
        .collect::<Vec<_>>()
        .join("\n\n")
}

pub fn post(club: &Club, args: &args::Post) -> Result<String> {
    if let Some(folder) = &args.output {
        return club.read(Key::Name(&args.name), |campaign| packets(campaign, folder));
    }
    let files = args.replies.iter().map(|path| files::bytes_or_input(path)).collect::<Result<Vec<_>>>()?;
    let (done, given_back) = club.change(Key::Name(&args.name), |campaign| {
        let replies = campaign.read_replies(&files)?;
        replies.iter().filter_map(|reply| reply.note.as_ref()).for_each(|note| eprintln!("{note}"));
        if args.preview {
            let rows = campaign.preview_replies(replies)?;
            return Ok((table(campaign, &rows), String::new()));
        }
        let rows = campaign.take_replies(replies, |_, row| row.certainty == Certainty::Certain)?;
        let is_any_taken = rows.iter().any(|row| row.is_taken);
        let is_done = |row: &&ReadReply| row.is_taken || (is_any_taken && row.certainty == Certainty::PassedOver);
        let (done, others): (Vec<&ReadReply>, Vec<&ReadReply>) = rows.iter().partition(is_done);
        let lines =
            |rows: Vec<&ReadReply>| rows.iter().map(|row| outcome(campaign, row)).collect::<Vec<_>>().join("\n");
        Ok((lines(done), lines(others)))
    })?;
    if given_back.is_empty() {
        return Ok(done);
    }
    files::print(&done);
    refuse!(
        "{given_back}\n{}",
        if done.is_empty() { "Nothing was taken." } else { "Those were not taken, and the others were." }
    )
}
