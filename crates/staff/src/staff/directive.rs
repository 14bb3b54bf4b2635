//! What a commander above the staff can tell him to do.

use galloper_view::{Name, PlaceId, Turn};

/// Sends troops somewhere, whatever the staff thinks of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Directive {
    /// With none, it is for all that the seat commands.
    pub force: Option<Name>,
    /// With none, they stay where they are.
    pub to: Option<PlaceId>,
    /// The last turn for which it holds.
    pub until: Turn,
}
