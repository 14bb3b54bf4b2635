//! Pictures and spreadsheets into a scenario file, and rosters out.

use std::path::Path;

use galloper_club::{Result, bundled};
use galloper_engine::Game;
use galloper_scenario::Picture;
use galloper_scenario::draft::{Draft, Edit as Change};
use galloper_scenario::sheets::{self, Corrections, Line, Reading, Sheet, Subject};
use galloper_view::{Refusal, names, refuse};

use super::args::{Edit, Roster};
use super::files;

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

/// Reads each "this=that" that was given for one flag.
fn pairs<T, All: FromIterator<T>>(
    given: &[String],
    usage: &str,
    read: impl Fn(&str, &str) -> Option<T>,
) -> Result<All, Refusal> {
    let pair = |written: &String| written.split_once('=').and_then(|(this, that)| read(this.trim(), that.trim()));
    given.iter().map(|written| pair(written).ok_or_else(|| Refusal(format!("Write {usage}.")))).collect()
}

fn corrections(args: &Edit, tables: usize) -> Result<Corrections, Refusal> {
    if tables > 1 && (args.sheet.is_some() || [&args.column, &args.row, &args.cell].iter().any(|it| !it.is_empty())) {
        refuse!("--column, --row, --cell and --sheet are for one table; bring each in by itself.");
    }
    let cell = |at: &str, text: &str| {
        at.split_once(':').and_then(|(row, column)| Some((row.parse().ok()?, column.into(), text.into())))
    };
    Ok(Corrections {
        sheet: args.sheet.clone(),
        encoding: args.encoding.clone(),
        columns: pairs(
            &args.column,
            "--column as a heading and what it holds, such as \"Bde=formation\"",
            |heading, holds| {
                // A heading may itself have an equals sign in it.
                format!("{heading}={holds}").rsplit_once('=').map(|(heading, holds)| (heading.into(), holds.into()))
            },
        )?,
        rows: pairs(&args.row, "--row as its number and what it is, such as \"7=left out\"", |row, role| {
            Some((row.parse().ok()?, role.into()))
        })?,
        cells: pairs(&args.cell, "--cell as a row, a column and its text, such as \"7:Type=cavalry\"", cell)?,
        side: args.side.clone(),
        divisor: args.divide_by,
        each: pairs(&args.each, "--each as a word and a number, such as \"battalion=600\"", |body, count| {
            Some((body.into(), count.parse().ok()?))
        })?,
        turn_over: args.turn_over,
    })
}

/// How a sheet was read, and how to correct that. Outside a preview, a row that was plain goes without saying.
fn shown_back(sheet: &Sheet, reading: &Reading, is_a_preview: bool) -> Vec<String> {
    let is_plain = |line: &Line| line.guesses.is_empty() && line.role == sheet.subject.roles()[0];
    let rows = reading.lines.values().filter(|line| line.fault.is_none() && (is_a_preview || !is_plain(line)));
    let columns = (0..sheet.width).filter(|&index| !sheet.is_blank(index));
    let columns: Vec<String> =
        columns.map(|index| format!("{}={}", sheet.headings[index], sheet.columns[index].word())).collect();
    let turning = if sheet.subject == Subject::Places { " If the map is upside down, add --turn-over." } else { "" };
    let encoding: String =
        sheet.encoding.iter().map(|own| format!(" If it is not {own}, name its --encoding.")).collect();
    let mending = format!(
        "The columns are read as {}. Correct a reading with --column, --row or --cell.{turning}{encoding}",
        columns.join(", ")
    );
    reading
        .notes
        .iter()
        .cloned()
        .chain(rows.map(Line::to_string))
        .chain((!columns.is_empty()).then_some(mending))
        .collect()
}

fn bring_in(sheet: &Sheet, draft: &mut Draft, is_a_preview: bool) -> Result<String, Refusal> {
    let (reading, outcome) = sheet.import(draft, bundled::RULEBOOKS);
    let mut lines = shown_back(sheet, &reading, is_a_preview);
    *draft = outcome.map_err(|refusal| {
        let answers: Vec<String> = reading.counted_in.iter().map(|body| format!("--each {body}=N")).collect();
        let mut said = vec![refusal.0];
        said.extend((!answers.is_empty()).then(|| format!("Say how many with {}.", answers.join(" "))));
        said.extend(reading.needs_a_side.then(|| "Name it with --side.".into()));
        said.extend(lines.drain(if is_a_preview { 0 } else { lines.len().saturating_sub(1) }..));
        Refusal(said.join("\n"))
    })?;
    Ok(format!("{}\n  {}", reading.summary, lines.join("\n  ")))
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
    if let Some(scale) = &args.scale {
        let scale = sheets::scale(scale).map_err(|refusal| Refusal(format!("--scale: {refusal}")))?;
        draft.apply(&Change::Set(vec!["map".into(), "scale".into()], scale))?;
    }
    for (subject, file) in tables {
        let sheet = Sheet::read(subject, &files::read(file)?, &corrections).map_err(within(file))?;
        let shown = bring_in(&sheet, &mut draft, args.preview).map_err(within(file))?;
        lines.push(format!("{}: {shown}", file.display()));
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
