//! What people arrange around the game. Each kind is a table of fields, from which its form, its command and its part
//! of the API are all made.

mod arrangements;
mod contact;
mod hosting;
mod hour;
pub mod links;
mod zone;

pub use arrangements::Arrangements;
pub use contact::{Contact, Player, is_discords};
use galloper_view::{Refusal, names, prose, refuse};
pub use hosting::Hosting;
pub use hour::{Hour, read_moment};
pub use zone::{in_words, zone};

const LONGEST: usize = 4_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Line,
    Lines,
    Tick,
    Zone,
    Temperament,
    Level,
    /// How long a battle may wait.
    Wait,
    /// It is never shown again.
    Secret,
}

pub struct Field<T> {
    /// Scripts rely on it.
    pub key: &'static str,
    pub label: &'static str,
    pub hint: &'static str,
    pub control: Control,
    pub get: fn(&T) -> String,
    /// An empty value, or "none", takes the setting away.
    set: fn(&mut T, &str) -> Result<(), Refusal>,
}

pub trait Settings: Clone + 'static {
    const FIELDS: &[Field<Self>];

    /// The same, with these keys given these values.
    fn with(&self, changes: &[(String, String)]) -> Result<Self, Refusal> {
        let mut new = self.clone();
        for (key, value) in changes {
            let index = names::find("setting", key, Self::FIELDS.iter().map(|field| field.key).enumerate())?;
            let (field, value) = (&Self::FIELDS[index], value.trim().replace("\r\n", "\n"));
            if value.len() > LONGEST || (field.control != Control::Lines && value.contains(char::is_control)) {
                refuse!("{}: keep it to one line, or for orders to {LONGEST} characters.", field.label);
            }
            let value = if value.eq_ignore_ascii_case("none") { "" } else { &value };
            if value != (field.get)(&new) {
                (field.set)(&mut new, value).map_err(|fault| Refusal(format!("{}: {fault}", field.label)))?;
            }
        }
        Ok(new)
    }

    /// Each key and its value, with secrets starred.
    fn listed(&self) -> Vec<(&'static str, String)> {
        let shown = |field: &Field<Self>| match (field.get)(self) {
            secret if field.control == Control::Secret && !secret.is_empty() => "********".into(),
            value => value,
        };
        Self::FIELDS.iter().map(|field| (field.key, shown(field))).collect()
    }
}

/// A value that can be written in a field and read back.
trait Written: Sized {
    fn read(written: &str) -> Result<Self, Refusal>;
    fn written(&self) -> String;
}

impl Written for String {
    fn read(written: &str) -> Result<Self, Refusal> {
        Ok(written.into())
    }

    fn written(&self) -> String {
        self.clone()
    }
}

impl Written for bool {
    fn read(written: &str) -> Result<Self, Refusal> {
        match written.to_lowercase().as_str() {
            "yes" | "on" | "true" => Ok(true),
            "no" | "off" | "false" | "" => Ok(false),
            _ => refuse!("write yes or no."),
        }
    }

    fn written(&self) -> String {
        if *self { "yes" } else { "no" }.into()
    }
}

impl Written for u8 {
    fn read(written: &str) -> Result<Self, Refusal> {
        written.parse().ok().filter(|&count| count > 0).ok_or_else(|| {
            Refusal(format!("\"{written}\" is not a whole number from 1 to 255; write one, or leave it empty."))
        })
    }

    fn written(&self) -> String {
        self.to_string()
    }
}

/// A count that may be 0.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Turns(pub u8);

impl Written for Turns {
    fn read(written: &str) -> Result<Self, Refusal> {
        let fault = |_| Refusal(format!("\"{written}\" is not a number of turns; write one from 0 to 255, such as 2."));
        written.parse().map(Self).map_err(fault)
    }

    fn written(&self) -> String {
        self.0.to_string()
    }
}

impl<T: Written> Written for Option<T> {
    fn read(written: &str) -> Result<Self, Refusal> {
        (!written.is_empty()).then(|| T::read(written)).transpose()
    }

    fn written(&self) -> String {
        self.iter().map(T::written).collect()
    }
}

impl Written for Vec<u8> {
    fn read(written: &str) -> Result<Self, Refusal> {
        written.split([' ', ',']).filter(|word| !["", "and"].contains(word)).map(u8::read).collect()
    }

    fn written(&self) -> String {
        prose::and(self.iter().map(u8::written))
    }
}

/// Lists a type's [`Field`]s. Each has its key, the path to its value, its control with any function that first checks
/// and tidies what is written, its label and its hint.
macro_rules! settings {
    ($kind:ty: $($key:literal => $($path:ident).+, $control:ident $(($vet:expr))?, $label:literal, $hint:literal;)+) => {
        impl super::Settings for $kind {
            const FIELDS: &[super::Field<Self>] = &[$(super::Field {
                key: $key, label: $label, hint: $hint, control: super::Control::$control,
                get: |own| super::Written::written(&own.$($path).+),
                set: |own, value| {
                    $(let value: &str = &if value.is_empty() { String::new() } else { $vet(value)? };)?
                    super::Written::read(value).map(|value| own.$($path).+ = value)
                },
            }),+];
        }
    };
}
use settings;
