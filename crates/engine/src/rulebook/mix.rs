//! The mechanics in force, each stored under its name.

use std::any::Any;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::library::library;
use crate::mechanic::Mix;
use crate::{InForce, Listing, Mechanic, Origin};

impl InForce {
    /// `settings` are of the type that the listing is of.
    pub fn new(listing: &'static Listing, settings: impl Mechanic) -> Self {
        Self { listing, settings: Arc::new(settings) }
    }

    pub(crate) fn downcast<M: Mechanic>(&self) -> Option<&M> {
        (&*self.settings as &dyn Any).downcast_ref()
    }
}

impl std::ops::Deref for InForce {
    type Target = dyn Mechanic;

    fn deref(&self) -> &dyn Mechanic {
        &*self.settings
    }
}

erased_serde::serialize_trait_object!(Mechanic);

impl Serialize for InForce {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.listing.name, &*self.settings)])
    }
}

impl<'de> DeserializeSeed<'de> for &'static Listing {
    type Value = InForce;

    fn deserialize<D: Deserializer<'de>>(self, settings: D) -> Result<InForce, D::Error> {
        let settings =
            (self.read)(&mut <dyn erased_serde::Deserializer>::erase(settings)).map_err(de::Error::custom)?;
        Ok(InForce { listing: self, settings })
    }
}

impl<'de> Deserialize<'de> for InForce {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Named;
        impl<'de> Visitor<'de> for Named {
            type Value = InForce;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a mechanic's settings, under its name")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<InForce, A::Error> {
                let name: String = map.next_key()?.unwrap_or_default();
                let listing = library().listings.iter().find(|it| it.name == name);
                map.next_value_seed(*listing.ok_or_else(|| de::Error::custom(format!("there is no mechanic {name}")))?)
            }
        }
        deserializer.deserialize_map(Named)
    }
}

impl From<Vec<InForce>> for Mix {
    fn from(chosen: Vec<InForce>) -> Self {
        let in_force = |&listing: &&'static Listing| match listing.origin {
            Origin::Always => listing.deserialize(serde_json::json!({})).ok(),
            _ => chosen.iter().find(|it| it.listing.name == listing.name).cloned(),
        };
        let all: Vec<InForce> = library().listings.iter().filter_map(in_force).collect();
        let listings = || all.iter().map(|it| it.listing).enumerate();
        let those = |test: &dyn Fn(&Listing) -> bool| listings().filter(|(_, it)| test(it)).map(|it| it.0).collect();
        let (verbs, owners) =
            listings().flat_map(|(owner, it)| it.verbs.iter().map(move |&verb| (verb, owner))).unzip();
        Self {
            provisions: listings().flat_map(|(_, it)| it.provides).copied().collect(),
            cued: std::array::from_fn(|cue| those(&|it| it.cues.iter().any(|&own| own as usize == cue))),
            overhearing: those(&|it| it.overhears),
            verbs,
            owners,
            all,
        }
    }
}

impl From<Mix> for Vec<InForce> {
    fn from(mix: Mix) -> Self {
        mix.all.into_iter().filter(|it| it.listing.origin != Origin::Always).collect()
    }
}
