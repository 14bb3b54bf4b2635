//! Pictures and spreadsheets into a scenario file, and rosters out.

use std::path::Path;

use galloper_engine::Game;
use galloper_scenario::Picture;
use galloper_scenario::draft::Draft;
use galloper_scenario::sheets::{self, Corrections, Sheet, Subject};
use galloper_view::{Refusal, names, refuse};

use super::args::{Edit, Roster};
use super::files;
use crate::bundled;
use crate::error::Result;

fn open(args: &Edit) -> Result<Draft> {
    let (path, stem) = (args.file.display(), args.file.file_stem().unwrap_or_default().to_string_lossy());
    match (&args.new, args.file.exists()) {
        (Some(_), true) => refuse!("{path} is there already; leave out --new to add to it."),
        (None, false) => refuse!("There is no {path}; add --new and a rulebook's id to make it."),
        (Some(id), false) => {
            Ok(Draft::blank(&stem, names::find("rulebook", id, bundled::RULEBOOKS.iter().map(|&(id, _)| (id, id)))?))
        }
        (None, true) => {
            Ok(Draft::parse(&files::decoded(&path.to_string(), &files::read(&args.file)?))
                .map_err(within(&args.file))?)
        }
    }
}

fn within(file: &Path) -> impl Fn(Refusal) -> Refusal {
    move |refusal| Refusal(format!("{}: {refusal}", file.display()))
}

fn corrections(args: &Edit, tables: usize) -> Result<Corrections, Refusal> {
    if tables > 1 && (!args.column.is_empty() || args.sheet.is_some()) {
        refuse!("--column and --sheet are for one table; bring each in by itself.");
    }
    let column = |written: &String| match written.rsplit_once('=') {
        Some((heading, holds)) => Ok((heading.into(), holds.into())),
        None => refuse!("Write --column as a heading and what it holds, such as \"Bde=formation\"."),
    };
    Ok(Corrections {
        sheet: args.sheet.clone(),
        columns: args.column.iter().map(column).collect::<Result<_, _>>()?,
        side: args.side.clone(),
        divisor: args.divide_by,
    })
}

pub fn edit(args: &Edit) -> Result<String> {
    let (mut draft, mut lines) = (open(args)?, Vec::new());
    let tables = [(Subject::Places, &args.places), (Subject::Links, &args.links), (Subject::Roster, &args.roster)];
    let tables: Vec<_> = tables.into_iter().filter_map(|(subject, file)| Some((subject, file.as_ref()?))).collect();
    let corrections = corrections(args, tables.len())?;
    let picture = args
        .picture
        .as_ref()
        .map(|file| Result::<_>::Ok(Picture::read(&files::read(file)?).map_err(within(file))?))
        .transpose()?;
    let picture_file = args.file.with_extension("map.jpg");
    if let Some((_, size)) = picture {
        draft.use_picture(&picture_file.file_name().unwrap_or_default().to_string_lossy(), size)?;
    }
    for (subject, file) in tables {
        let sheet = Sheet::read(subject, &files::read(file)?, &corrections).map_err(within(file))?;
        let columns: Vec<String> = sheet
            .headings
            .iter()
            .zip(&sheet.columns)
            .map(|(heading, holds)| format!("{heading}={}", holds.word()))
            .collect();
        let columns = format!("The columns are read as {}. Correct one with --column.", columns.join(", "));
        let (changed, notes) = sheet
            .import(&draft, bundled::RULEBOOKS, &corrections)
            .map_err(|refusal| within(file)(Refusal(format!("{refusal}\n{columns}"))))?;
        lines.push(format!("{}: {}\n  {columns}", file.display(), notes.join("\n  ")));
        draft = changed;
    }
    if args.preview {
        eprintln!("This is a preview. Nothing has changed.");
        return Ok(lines.join("\n"));
    }
    lines.extend(picture.map(|(picture, _)| files::write(&picture_file, &picture.jpeg())).transpose()?);
    let next = if draft.value()["sides"].is_null() {
        " Bring in the armies next, with --roster."
    } else {
        " See what it still needs with `galloper check`."
    };
    lines.push(files::replace(&args.file, draft.to_string().as_bytes())? + next);
    Ok(lines.join("\n"))
}

pub fn roster(game: &Game, args: &Roster) -> Result<String> {
    let (seat, truth) = (args.seat.as_deref().map(|name| game.theatre().find_seat(name)).transpose()?, game.truth());
    files::write(&args.output, &sheets::to_csv(&seat.map_or(game.view_of(&truth), |seat| game.view(seat))))
}
