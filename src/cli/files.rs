//! What the command line reads from files and writes to them.

use std::io::{Read, Write};
use std::path::Path;

use galloper_club::{Campaign, Error, Result, bundled};
use galloper_engine::Scenario;
use galloper_scenario::Picture;
use galloper_view::{Refusal, SeatId, names, refuse};

/// In megabytes, as for an upload and for a form.
const LARGEST_FILE: u64 = 64;
const LARGEST_INPUT: u64 = 2;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let file = std::fs::File::open(path).map_err(Error::io(format!("{name} could not be read")))?;
    read_at_most(file, LARGEST_FILE, &name)
}

fn read_at_most(source: impl Read, megabytes: u64, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take((megabytes << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::io(format!("{name} could not be read")))?;
    if bytes.len() as u64 > megabytes << 20 {
        refuse!("{name} is larger than {megabytes} MB, which is the most that Galloper takes there.");
    }
    Ok(bytes)
}

/// As [`write`], for a file that holds links or secrets.
pub fn write_private(path: &Path, bytes: &[u8]) -> Result<String> {
    // A pipe or a device cannot be replaced by a file.
    if path.exists() && !path.is_file() {
        return write(path, bytes);
    }
    wrote(path, galloper_club::write_private(path, bytes))
}

/// As [`write`], for a file that must not be left half written.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<String> {
    let beside = path.with_added_extension("new");
    write(&beside, bytes)?;
    wrote(path, std::fs::rename(beside, path))
}

fn wrote(path: &Path, outcome: std::io::Result<()>) -> Result<String> {
    outcome.map_err(Error::io(format!("{} could not be written", path.display())))?;
    Ok(format!("Wrote {}.", path.display()))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<String> {
    wrote(path, std::fs::write(path, bytes))
}

/// The bytes of a file, or for "-" of standard input, as they are: a mail names its own encoding.
pub fn bytes_or_input(path: &Path) -> Result<Vec<u8>> {
    if path.as_os_str() == "-" { read_at_most(std::io::stdin(), LARGEST_INPUT, "Standard input") } else { read(path) }
}

pub fn text_or_input(text: String) -> Result<String> {
    if text != "-" {
        return Ok(text);
    }
    Ok(decoded("Standard input", &bytes_or_input(Path::new("-"))?))
}

/// The text of the file called `name`. If it was not Unicode, its encoding is said on standard error.
pub fn decoded(name: &str, bytes: &[u8]) -> String {
    let file = galloper_scenario::text::decode(bytes);
    file.note().into_iter().for_each(|note| eprintln!("{name}: {note}"));
    file.text
}

/// A bundled scenario by its id, or else a file.
pub fn scenario(id_or_path: &str, variants: &[String]) -> Result<Scenario> {
    read_scenario(id_or_path, &scenario_text(id_or_path)?, variants)
}

pub fn scenario_text(id_or_path: &str) -> Result<String> {
    let path = Path::new(id_or_path);
    let is_a_path = path.is_file() || path.extension().is_some() || path.components().count() > 1;
    Ok(match bundled::text(id_or_path) {
        Some(text) => text.into(),
        None if is_a_path => decoded(id_or_path, &read(path)?),
        None => names::find(
            "file or bundled scenario",
            id_or_path,
            bundled::SCENARIOS.iter().map(|&(id, text)| (text, id)),
        )?
        .into(),
    })
}

/// Any picture that it names is looked for beside `path`.
pub fn read_scenario(path: &str, text: &str, variants: &[String]) -> Result<Scenario> {
    let variants: Vec<&str> = variants.iter().map(String::as_str).collect();
    let album = |file: &str| {
        Ok(Picture::read(&read(&Path::new(path).with_file_name(file)).map_err(|error| Refusal(error.to_string()))?)?.0)
    };
    Ok(galloper_scenario::load(path, text.as_bytes(), bundled::RULEBOOKS, &variants, &album)?)
}

pub fn map(campaign: &Campaign, seat: Option<SeatId>, path: &Path) -> Result<String> {
    picture(campaign.map_file(seat.map(|seat| campaign.game.view(seat)).as_ref())?, path)
}

/// The text in a file, or for - on standard input.
pub fn text_in(path: &Path) -> Result<String> {
    Ok(decoded(&path.display().to_string(), &bytes_or_input(path)?))
}

pub fn picture_format(path: &Path) -> Result<&'static str> {
    match ["svg", "png"].into_iter().find(|format| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format)))
    {
        Some(format) => Ok(format),
        None => refuse!("A picture is a .svg or a .png file; give {} one of those endings.", path.display()),
    }
}

pub fn picture(svg: maud::Markup, path: &Path) -> Result<String> {
    write(path, &if picture_format(path)? == "png" { galloper_atlas::png(&svg.0)? } else { svg.0.into() })
}

pub fn article(article: &galloper_club::gazette::Article, path: &Path) -> Result<String> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => write(path, article.html()?.as_bytes()),
        Some("md") => article.pictures.iter().try_fold(write(path, article.markdown().as_bytes())?, |done, it| {
            Ok(format!("{done}\n{}", write(&path.with_file_name(&it.file), &it.bytes()?)?))
        }),
        _ => refuse!("An issue is a .html or a .md file; give {} one of those endings.", path.display()),
    }
}

/// A reader that has gone away, as `head` does, is no fault.
pub fn print(output: &str) {
    if !output.is_empty() {
        let _ = writeln!(std::io::stdout(), "{}", output.trim_end());
    }
}
