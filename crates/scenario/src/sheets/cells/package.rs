//! The zip of XML files that an xlsx or an ods is.

use std::io::{BufReader, Cursor, Read};

use galloper_view::{Refusal, refuse};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

const LARGEST_UNPACKED: u64 = 200 << 20;

pub fn unreadable(error: impl std::fmt::Display) -> Refusal {
    Refusal(format!("This workbook cannot be read ({error}); save it again as xlsx, ods or CSV, with no password."))
}

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Refusal> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        if archive.decompressed_size().is_some_and(|size| size > LARGEST_UNPACKED.into()) {
            refuse!("This workbook unpacks to over {} MB; copy the table into a new one.", LARGEST_UNPACKED >> 20);
        }
        Ok(Self(archive))
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.index_for_name(part).is_some()
    }

    /// Goes through a part without holding it in memory. An empty element is a start and an end like any other.
    pub fn walk(&mut self, part: &str, mut meet: impl FnMut(Event) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let file = self.0.by_name(part).map_err(unreadable)?.take(LARGEST_UNPACKED);
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(file)), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event_into(&mut buffer).map_err(unreadable)? {
                Event::Eof => return Ok(()),
                event => meet(event)?,
            }
            buffer.clear();
        }
    }

    /// Meets only the starts of elements, each with its name.
    pub fn tags(&mut self, part: &str, mut meet: impl FnMut(&str, &BytesStart)) -> Result<(), Refusal> {
        self.walk(part, |event| {
            if let Event::Start(tag) = event {
                meet(tag.local_name().as_ref(), &tag);
            }
            Ok(())
        })
    }
}

/// An attribute, by its name without any prefix.
pub fn attribute<T: std::str::FromStr>(tag: &BytesStart, name: &str) -> Option<T> {
    let found = tag.attributes().flatten().find(|own| own.key.local_name().as_ref() == name)?;
    found.normalized_value(XmlVersion::Explicit1_0).ok()?.parse().ok()
}
