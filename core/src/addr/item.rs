//! The identity of one expression, in one instance of its block. Links hold the printed form, so that never changes.

use std::fmt;
use std::rc::Rc;

use super::{Address, Name};

/// `module.a[0].local.key`, `aws_ebs_volume.data · count`, `var.size · validation 2`
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    pub address: Address,
    /// The argument or the condition, where the block has more than one expression.
    pub part: Option<Rc<str>>,
    /// Tells apart those that are alike in all else.
    pub number: Option<u32>,
    /// For a broken block outside the root, which is in no instance of its module.
    pub folder: Option<Rc<str>>,
}

impl Address {
    pub fn part(&self, part: impl Into<Rc<str>>) -> ItemId {
        ItemId { part: Some(part.into()), ..self.clone().into() }
    }
}

impl ItemId {
    pub fn expression() -> ItemId {
        Address::from(Name::Expression).into()
    }
}

impl From<Address> for ItemId {
    fn from(address: Address) -> ItemId {
        ItemId { address, part: None, number: None, folder: None }
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.folder.iter().try_for_each(|folder| write!(f, "{folder}: "))?;
        self.address.fmt(f)?;
        self.part.iter().try_for_each(|part| write!(f, " · {part}"))?;
        self.number.iter().try_for_each(|number| write!(f, " {number}"))
    }
}
