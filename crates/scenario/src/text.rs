//! The one way from the bytes of a file to its text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use galloper_view::{Refusal, refuse};

#[derive(Clone, Debug)]
pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
}

impl Decoded {
    /// What to tell whoever brought a file that was not Unicode, since its encoding is then a guess.
    pub fn note(&self) -> Option<String> {
        // UTF-16 is the only other encoding of Unicode here, and its output encoding is UTF-8.
        (self.encoding.output_encoding() != UTF_8).then(|| {
            format!("The file is read as {}; if the names look wrong, save it as UTF-8.", self.encoding.name())
        })
    }
}

/// The text of a file, made [`plain`].
pub fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    Decoded { text: plain(&text), encoding }
}

/// The same, in the encoding that whoever brought it has named. No guess can tell Mac Roman, for one.
pub fn decode_as(bytes: &[u8], label: &str) -> Result<Decoded, Refusal> {
    let Some(named) = Encoding::for_label_no_replacement(label.as_bytes()) else {
        refuse!("There is no encoding called \"{label}\"; name one such as windows-1250, macintosh or UTF-8.")
    };
    let (text, encoding, _) = named.decode(bytes);
    Ok(Decoded { text: plain(&text), encoding })
}

/// With one kind of line end, ordinary spaces, and no byte-order marks left by pasting files together.
pub fn plain(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ").replace('\u{feff}', "")
}
