//! What a release stored opens in every later one. `tests/saves` is added to and never rewritten.

mod documents;
mod format;
mod frozen;
mod shape;

use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;

use crate::support::in_repository;
use crate::support::program::Program;

fn unpacked(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A campaign as `scripts/freeze-saves` left it.
struct Frozen {
    folder: PathBuf,
    name: String,
}

impl Frozen {
    fn all() -> Vec<Self> {
        Self::under(&in_repository("tests/saves"))
    }

    fn under(folder: &Path) -> Vec<Self> {
        let campaigns = |path: PathBuf| match path.file_name().unwrap().to_str().unwrap() {
            _ if path.is_dir() => Self::under(&path),
            file => Vec::from_iter(
                file.strip_suffix(".shown.json.gz").map(|name| Self { folder: folder.into(), name: name.into() }),
            ),
        };
        entries(folder).into_iter().flat_map(campaigns).collect()
    }

    fn file(&self, ending: &str) -> Vec<u8> {
        unpacked(&self.folder.join(format!("{}.{ending}.gz", self.name)))
    }

    fn imported(&self) -> Program {
        let program = Program::new();
        program.put("export.json", self.file("json"));
        program.ok(&["import", "export.json"]);
        program
    }
}

fn with_the_data_file_in(folder: &Path) -> Program {
    let program = Program::new();
    std::fs::create_dir(program.file("data")).unwrap();
    program.put("data/galloper.sqlite", unpacked(&folder.join("galloper.sqlite.gz")));
    program
}
