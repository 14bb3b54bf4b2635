//! Where strength, money and food have gone to, by account. A source, such as recruiting, is negative.

use std::collections::BTreeMap;

use galloper_view::{SideId, Strength, Text};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// In thousandths.
    pub strength: Accounts,
    pub money: Accounts,
    /// In millionths.
    pub food: Accounts,
    /// By side, all the strength that has been lost to each account, whether or not it has come back.
    pub casualties: Vec<Accounts>,
}

impl Ledger {
    pub(crate) fn lose(&mut self, side: SideId, lost: Strength, account: &'static str) {
        self.strength.add(account, lost.0);
        self.casualties.resize_with(self.casualties.len().max(side.index() + 1), Accounts::default);
        self.casualties[side.index()].add(account, lost.0);
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Accounts(BTreeMap<Text, i64>);

impl Accounts {
    pub fn get(&self, account: &str) -> i64 {
        self.0.get(account).copied().unwrap_or(0)
    }

    pub(crate) fn add(&mut self, account: &'static str, amount: i64) {
        if amount != 0 {
            *self.0.entry(account.into()).or_default() += amount;
        }
    }

    /// Those that are not nothing.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        self.0.iter().map(|(account, &amount)| (&**account, amount)).filter(|&(_, amount)| amount != 0)
    }
}
