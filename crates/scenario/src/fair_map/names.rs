//! Invented names for places, sides and campaigns, in an old world's manner or a far future's.

use std::collections::BTreeSet;

use galloper_view::MapLook;

use super::chance::Chance;

/// In a form, `*` stands for a stem. A list is parted by commas.
pub struct Tongue {
    stems: &'static str,
    pub bases: &'static str,
    /// With the kind of scenery that goes with them, if any.
    pub marches: &'static [(&'static str, Option<&'static str>)],
    pub boons: &'static str,
    pub titles: &'static str,
    /// Words for the sides' first colours, words for the sides after those, and what any side may be.
    sides: [&'static str; 3],
}

const OLD_WORLD: Tongue = Tongue {
    stems: "Alder,Amber,Ash,Barrow,Birch,Black,Bram,Briar,Cald,Cinder,Cold,Crow,Dun,Dusk,Elder,Elm,Ember,Fallow,Fern,Flint,\
        Fox,Frost,Gale,Glim,Gold,Gorse,Grey,Grim,Harrow,Hart,Hawk,Hazel,Heron,Holm,Iron,Kings,Lark,Linden,Mist,Moon,Nettle,\
        Oak,Otter,Pike,Raven,Red,Rook,Rowan,Rush,Salt,Sedge,Silver,Sloe,Stag,Stone,Storm,Swan,Tarn,Thorn,Weir,White,Willow,Wolf,Wren",
    bases: "*hold,* Keep,*gard,*spire,*gate,* Tower,*helm,*watch",
    marches: &[
        ("*wood,* Forest,*holt,* Chase,*shaw", Some("forest")),
        ("*wood,* Weald,*hurst,*grove", Some("forest")),
        ("* Hills,* Downs,*fell,* Tor,*ridge", Some("hills")),
        ("* Fen,*marsh,*mire,* Moss", Some("marsh")),
        ("*moor,* Heath,*field,*mead,* Vale,*dale", Some("steppe")),
        ("* Waste,* Sands,* Barrens", Some("desert")),
        ("*ford,*wick,*stead,*bury,*combe,*bridge", None),
    ],
    boons: "* Mines,* Abbey,* Forge,* Market,* Shrine,* Mill,* Quarry,* Well",
    titles: "The * Marches,The *mark,The * Crown,The War for *land",
    sides: [
        "Azure,Crimson,Gilded,Verdant,Twilight,Tidal,Rose,Ashen,Russet,River,Olive,Copper,Midnight,Slate,Garnet,Pine",
        "Free,Exiled,Sworn,Wandering,Silent,Last",
        "Wardens,Host,Company,Banner,Riders,Oath,Legion,Court,Pact,Lances,Horde",
    ],
};

const FAR_FUTURE: Tongue = Tongue {
    stems: "Achra,Aldrin,Anvar,Arkon,Askel,Belisar,Boreth,Caldus,Castra,Cyrene,Dracos,Dunmar,Eidon,Elara,Erebos,Fenrax,Ferros,\
        Galen,Gethin,Halcyon,Helix,Hesper,Icarus,Ilion,Ixara,Jorun,Juno,Kallis,Keth,Korvus,Lethe,Lumen,Lyrae,Maros,Meridian,\
        Myrrin,Nadir,Nereus,Noctis,Obol,Ophir,Orison,Pallas,Perdita,Pyrrha,Quillon,Rhadan,Riven,Sable,Selene,Sorrel,Talos,\
        Tethys,Thule,Ulmar,Umbra,Vantor,Vesper,Volkan,Wystan,Xanthe,Ymir,Zenith,Zorya",
    bases: "* Prime,* Bastion,* Citadel,* Throne,* Ascendant,Fort *",
    marches: &[("*,*,* II,* IV,* IX,* Minor,* Major,* Deep,* Drift,* Verge,* Gulf,* Shoals,New *,Far *", None)],
    boons: "* Yards,* Relay,* Foundry,* Vault,* Station,* Beacon,* Refinery,* Archive",
    titles: "The * Expanse,The * Sector,The * Rift,The * Cluster",
    sides: [
        "Cobalt,Scarlet,Solar,Viridian,Void,Polar,Nova,Iron,Bronze,Ion,Acid,Ember,Indigo,Steel,Ruby,Jade",
        "Free,Outer,Silent,Last,Errant,Unbound",
        "Compact,Fleet,Dominion,Syndicate,Vanguard,Swarm,Concord,Corsairs,Directorate,Covenant,Remnant",
    ],
};

pub struct Names {
    pub tongue: &'static Tongue,
    /// Every stem is used before any is used again.
    stems: Vec<&'static str>,
    used: BTreeSet<String>,
}

impl Names {
    pub fn new(look: MapLook) -> Self {
        let tongue = if look == MapLook::Stars { &FAR_FUTURE } else { &OLD_WORLD };
        Self { tongue, stems: Vec::new(), used: BTreeSet::new() }
    }

    /// No name is the beginning of another, so that each can be cut short in an order.
    pub fn invent(&mut self, forms: &str, chance: &mut Chance) -> String {
        loop {
            if self.stems.is_empty() {
                self.stems = chance.shuffled(self.tongue.stems.split(','));
            }
            let stem = self.stems.pop().unwrap_or_default();
            let name = chance.pick(&Vec::from_iter(forms.split(','))).replace('*', stem);
            let is_taken = self.used.iter().any(|own| own.starts_with(&name) || name.starts_with(own.as_str()));
            let stutters = name.as_bytes().get(stem.len()) == stem.as_bytes().last();
            if !is_taken && !stutters {
                self.used.insert(name.clone());
                return name;
            }
        }
    }

    pub fn side(&self, index: usize, shift: usize) -> String {
        let [colours, others, bodies] = self.tongue.sides.map(|list| Vec::from_iter(list.split(',')));
        format!(
            "{} {}",
            colours.get(index).unwrap_or(&others[index % others.len()]),
            bodies[(index + shift) % bodies.len()]
        )
    }
}
