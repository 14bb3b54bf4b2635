use galloper_view::Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Faults(#[from] galloper_scenario::Faults),
    #[error("This link opens nothing. It may have been cut short or replaced; ask your umpire for it again.")]
    UnknownLink,
    #[error("The campaigns could not be read or saved, so nothing was changed: {0}.")]
    Storage(rusqlite::Error),
    #[error("The disk is full, so nothing was changed. Free some space on it, and try again.")]
    DiskFull,
    #[error("The campaign is damaged, and cannot be read: {0}.")]
    Damaged(#[from] serde_json::Error),
    #[error("The campaigns' file, {}, is damaged: {how}. {}", path.display(), remedy(backups))]
    DamagedFile { path: std::path::PathBuf, how: String, backups: Vec<String> },
    #[error("{doing}: {source}.")]
    Io { doing: String, source: std::io::Error },
    #[error(transparent)]
    Picture(#[from] galloper_atlas::PngError),
}

fn remedy(backups: &[String]) -> String {
    let Some(latest) = backups.first() else {
        return "There is no backup beside it. Move the file away to start afresh, and import any exports that you have.".into();
    };
    format!(
        "Start Galloper again to choose a backup in the browser, or restore the latest with `galloper backup --restore {latest}`; `galloper backup --list` shows them all."
    )
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(rusqlite::ErrorCode::DiskFull) => Self::DiskFull,
            _ => Self::Storage(error),
        }
    }
}

impl Error {
    /// For `map_err`: says what was being done when the system refused.
    pub fn io(doing: impl Into<String>) -> impl FnOnce(std::io::Error) -> Self {
        |source| Self::Io { doing: doing.into(), source }
    }
}
