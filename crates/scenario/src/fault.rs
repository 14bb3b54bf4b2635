use std::fmt;

use crate::draft::Segment;

/// One thing wrong with a file. The message gives the cause and the mend.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The line itself.
    pub excerpt: String,
    /// The keys and indices that lead to what is at fault, or to where it is missing.
    pub path: Vec<Segment>,
}

/// Every fault in a file, from the top down.
#[derive(Clone, Debug)]
pub struct Faults(pub Vec<Fault>);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, column, message, excerpt, .. } = self;
        write!(f, "{file}:{line}:{column}: {message}")?;
        if excerpt.is_empty() { Ok(()) } else { write!(f, "\n    line {line}: {excerpt}") }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Faults {}
