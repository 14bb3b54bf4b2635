//! A plan, and a commander who follows one.

use galloper_engine::Rulebook;
use galloper_staff::{Commander, Directive, Maxim, Staff};
use galloper_view::{Order, View};

/// The staff carries it out, and fills in whatever it leaves open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    /// Those that he is to take up or give up.
    pub maxims: Vec<Maxim>,
    pub directives: Vec<Directive>,
    /// Orders that the staff would not have thought of.
    pub ventures: Vec<Order>,
}

impl Plan {
    /// This with another on top of it.
    pub fn and(&self, other: &Self) -> Self {
        Self {
            maxims: self.maxims.iter().filter(|it| !other.maxims.contains(it)).chain(&other.maxims).cloned().collect(),
            directives: [&self.directives[..], &other.directives].concat(),
            ventures: [&self.ventures[..], &other.ventures].concat(),
        }
    }
}

pub struct Following {
    staff: Staff,
    /// Those that change the game at once come before the staff's orders, and the rest after, so as to override them.
    ventures: Vec<Order>,
    staff_is_done: bool,
}

impl Following {
    pub fn new(staff: &Staff, plan: &Plan) -> Self {
        let staff = staff.directed(&plan.maxims, plan.directives.clone());
        Self { staff, ventures: plan.ventures.clone(), staff_is_done: false }
    }

    pub fn next_order(&mut self, view: &View, rules: &Rulebook) -> Option<Order> {
        if !self.staff_is_done {
            let is_first = |order: &Order| rules.verb(&order.verb).is_some_and(|verb| verb.effect.is_immediate());
            match self.venture(view, rules, is_first).or_else(|| self.staff.next_order(view, rules)) {
                None => self.staff_is_done = true,
                order => return order,
            }
        }
        let order = self.venture(view, rules, |_| true);
        self.staff_is_done = order.is_some();
        order
    }

    /// One that no longer fits is dropped.
    fn venture(&mut self, view: &View, rules: &Rulebook, is_due: impl Fn(&Order) -> bool) -> Option<Order> {
        let fits = |order: &Order| rules.sheet_with(view, std::slice::from_ref(order)).is_ok();
        self.ventures.extract_if(.., |order| is_due(order)).find(fits)
    }

    pub fn intentions(&mut self, view: &View, rules: &Rulebook) -> Vec<String> {
        let ventures = self.ventures.iter().map(|order| format!("Besides: {}.", rules.read_back(view, order)));
        self.staff.intentions(view, rules).into_iter().chain(ventures).collect()
    }
}
