//! An IPv4 or IPv6 network.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

#[derive(Clone, Copy)]
pub struct Prefix {
    pub start: u128,
    pub length: u32,
    /// In an address: 32 or 128.
    pub bits: u32,
}

impl Prefix {
    /// Reads `10.0.0.0/16`. Any bits past the prefix are dropped.
    pub fn parse(text: &str) -> Option<Prefix> {
        let (address, length) = text.split_once('/').filter(|(_, length)| !length.starts_with('+'))?;
        let address = Prefix::of_address(address)?;
        let network = Prefix { length: length.parse().ok().filter(|length| *length <= address.bits)?, ..address };
        Some(Prefix { start: network.start & !network.host_mask(), ..network })
    }

    /// The network of one address. Its parts may have leading zeros, which do not make them octal.
    pub fn of_address(text: &str) -> Option<Prefix> {
        let unpadded = text.split_inclusive(['.', ':']).map(|part| {
            let digits = part.trim_end_matches(['.', ':']).len();
            &part[part.bytes().take(digits.saturating_sub(1)).take_while(|digit| *digit == b'0').count()..]
        });
        Some(match unpadded.collect::<String>().parse().ok()? {
            IpAddr::V4(address) => Prefix { start: address.to_bits().into(), length: 32, bits: 32 },
            IpAddr::V6(address) => Prefix { start: address.to_bits(), length: 128, bits: 128 },
        })
    }

    /// `::ffff:10.0.0.0/104` as `10.0.0.0/8`.
    pub fn canonical(self) -> Prefix {
        match Ipv6Addr::from_bits(self.start).to_ipv4_mapped() {
            Some(address) => {
                Prefix { start: address.to_bits().into(), length: self.length.saturating_sub(96), bits: 32 }
            }
            None => self,
        }
    }

    pub fn host_mask(self) -> u128 {
        u128::MAX.checked_shr(128 - self.bits + self.length).unwrap_or_default()
    }

    pub fn last(self) -> u128 {
        self.start | self.host_mask()
    }

    pub fn mask(self) -> Prefix {
        Prefix { start: Prefix { length: 0, ..self }.host_mask() ^ self.host_mask(), ..self }
    }

    /// Sets more bits in the address, if they fit. A negative number is merged in two's complement, and the result
    /// then loses its sign.
    pub fn with_bits(self, more: BigInt) -> Option<Prefix> {
        let merged = BigInt::from(self.start) | more;
        let start = merged.magnitude().to_u128().filter(|_| merged.bits() <= self.bits.into())?;
        Some(Prefix { start, ..self })
    }

    pub fn address(self) -> String {
        match self.canonical() {
            Prefix { start, bits: 32, .. } => Ipv4Addr::from_bits(start as u32).to_string(),
            Prefix { start, .. } => Ipv6Addr::from_bits(start).to_string(),
        }
    }
}

impl fmt::Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.address(), self.canonical().length)
    }
}
