//! Who wrote a reply: by its sender, by a name above it, or by the order form that it answers.

use galloper_view::{SeatId, names};

use super::{FORM_MARK, Reader, Reply};

/// The first line of an order form.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Form {
    pub seat: SeatId,
    pub turn: String,
}

/// All that says whose one reply is.
#[derive(Default)]
pub(super) struct Clues {
    /// One person may sit at several.
    pub senders: Vec<SeatId>,
    pub labels: Vec<SeatId>,
    pub forms: Vec<Form>,
}

fn bare(name: &str) -> String {
    let name = name.trim().to_lowercase();
    names::fold(name.strip_prefix("the ").unwrap_or(&name))
}

impl Reader<'_> {
    pub(super) fn seat_name(&self, seat: SeatId) -> &str {
        &self.seats[seat.index()].view.theatre.seat(seat).name
    }

    fn seats_where(&self, test: impl Fn(SeatId) -> bool) -> Vec<SeatId> {
        SeatId::all(self.seats.len()).filter(|&seat| test(seat)).collect()
    }

    /// The seats that have this name, or whose player has. A part of a name will not do, as it may be a stranger's.
    pub(super) fn named(&self, name: &str) -> Vec<SeatId> {
        let name = bare(name);
        let own_names = |seat: SeatId| [self.seat_name(seat), self.seats[seat.index()].player];
        self.seats_where(|seat| !name.is_empty() && own_names(seat).iter().any(|own| bare(own) == name))
    }

    pub(super) fn has_a_seat(&self, name: &str) -> bool {
        !self.named(name).is_empty()
    }

    /// Whether a message in a chat is from a player, or has orders and is from somebody like "Jim (Marshal)".
    pub fn may_be_a_players(&self, reply: &Reply) -> bool {
        let words: Vec<&str> = reply.from.split(|letter: char| !letter.is_alphanumeric()).collect();
        let has_a_name = (1..=3).any(|count| words.windows(count).any(|part| self.has_a_seat(&part.join(" "))));
        self.has_a_seat(&reply.from) || (has_a_name && self.may_have_orders(&reply.text))
    }

    /// The seats that the umpire means by a heading such as "Baron", "From the Baron" or "Baron (Ann)".
    pub(super) fn headed(&self, heading: &str) -> Vec<SeatId> {
        let (name, aside) = heading.split_once(" (").unwrap_or((heading, ""));
        let mut seats = self.named(name.strip_prefix("From ").unwrap_or(name));
        let others = self.named(aside);
        seats.retain(|seat| others.is_empty() || others.contains(seat));
        Some(self.named(heading)).filter(|whole| !whole.is_empty()).unwrap_or(seats)
    }

    /// Whether a few words have in them the name of some other seat or its player, as "From the Baron" has.
    pub(super) fn may_name_another(&self, seat: SeatId, line: &str) -> bool {
        let folded = names::fold(line);
        let is_named = |name: &str| !name.is_empty() && folded.contains(&bare(name));
        let is_another = |other: SeatId| {
            other != seat && (is_named(self.seat_name(other)) || is_named(self.seats[other.index()].player))
        };
        line.split(' ').count() <= 5 && !self.seats_where(is_another).is_empty()
    }

    /// The seats that "Ann Lee <ann@club.example>" may be.
    pub(super) fn senders(&self, from: &str) -> Vec<SeatId> {
        let words =
            || from.split([' ', '<', '>', '[', ']', '(', ')', ':', '"', '\'']).filter(|word| word.contains('@'));
        let by_address =
            self.seats_where(|seat| words().any(|word| word.eq_ignore_ascii_case(self.seats[seat.index()].email)));
        if by_address.is_empty() { self.named(from.split(['<', '[']).next().unwrap_or_default()) } else { by_address }
    }

    /// The form whose first line ends this one, as it does a subject.
    pub(super) fn form_in(&self, line: &str) -> Option<Form> {
        let rest = line.split_once(FORM_MARK)?.1;
        rest.match_indices(" for ").take(4).find_map(|(at, joint)| {
            let seat = self.seats_where(|seat| bare(self.seat_name(seat)) == bare(&rest[..at])).pop()?;
            Some(Form { seat, turn: self.turn(&rest[at + joint.len()..]).into() })
        })
    }

    /// The name of a turn, without anything that has been added after it, such as "(corrected)".
    fn turn<'a>(&'a self, written: &'a str) -> &'a str {
        let begins =
            |label: &&str| written.strip_prefix(label).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
        let labels = self.seats[0].view.theatre.dates.iter().map(|date| &*date.label);
        labels.filter(begins).max_by_key(|label| label.len()).unwrap_or(written.trim_matches([' ', '.', ':', '*']))
    }

    /// The form whose first line this is.
    pub(super) fn form(&self, line: &str) -> Option<Form> {
        Some(line.trim_start_matches(['>', '*', ' ']))
            .filter(|it| it.starts_with(FORM_MARK))
            .and_then(|it| self.form_in(it))
    }

    /// Gives a reply its seat and its turn, and a doubt if the clues disagree.
    pub(super) fn attribute(&self, reply: &mut Reply, clues: &Clues) {
        let mut seats = clues.senders.clone();
        let labels = clues.labels.iter().map(|&seat| (seat, "has a line that names"));
        for (seat, how) in labels.chain(clues.forms.iter().map(|form| (form.seat, "answers the order form of"))) {
            if seats.is_empty() || seats.contains(&seat) {
                seats = vec![seat];
            } else {
                let [one, other] = [seats[0], seat].map(|seat| self.seat_name(seat));
                reply.doubt = Some(format!("It seems to be from {one}, but it {how} {other}."));
            }
        }
        reply.seat = if let [only] = seats[..] { Some(only) } else { None };
        reply.turn = clues.forms.first().map(|form| form.turn.clone());
    }
}
