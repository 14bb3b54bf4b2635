//! The files in the data folder. They hold links, seeds and a password, so only their owner may read them.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result};

pub(super) const FILE: &str = "galloper.sqlite";
/// The lock that everyone who has the file open shares.
pub(super) const OPEN: &str = "open";

/// Makes a folder that only its owner can look into. One that is there already is left as it is.
pub fn make_folder(path: &Path) -> Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(Error::io(format!("The folder {} could not be made", path.display())))
}

/// Takes a file away from all but its owner, if it is there and its file system has owners.
pub fn keep_private(path: &Path) {
    #[cfg(unix)]
    if let Ok(found) = std::fs::metadata(path) {
        use std::os::unix::fs::PermissionsExt;
        if found.permissions().mode() & 0o077 != 0 {
            let _ = std::fs::set_permissions(path, PermissionsExt::from_mode(found.permissions().mode() & 0o700));
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// Writes a file that only its owner can read. It has its name only once it is whole.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
    )?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|fault| fault.error)
}

/// A lock on the thing with this name, for threads and processes alike. It is let go when the file is closed.
pub(super) fn lock(data: &Path, name: impl std::fmt::Display) -> Result<File> {
    let path = data.join("locks").join(name.to_string());
    let open = || File::options().append(true).create(true).read(true).open(&path);
    match open() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => make_folder(&data.join("locks")).map(|()| open())?,
        outcome => outcome,
    }
    .map_err(Error::io(format!("{} could not be written", path.display())))
}

/// Waits for that lock, and takes it.
pub(super) fn hold(data: &Path, name: impl std::fmt::Display) -> Result<File> {
    let file = lock(data, name)?;
    file.lock().map_err(Error::io("The campaigns could not be locked"))?;
    Ok(file)
}
