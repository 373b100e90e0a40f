//! What clang makes of a machine's CPUID.

use std::collections::BTreeMap;

use fact_tables::table;

use super::f;
use crate::{Feature, Release};

table!(host_cpus = "x86/host-cpus");
table!(host_features = "x86/host-features");
table!(host_order = "x86/host-order");

/// What a CPU says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cpuid {
    /// EAX, EBX, ECX and EDX by leaf and subleaf, for those of [`Cpuid::LEAVES`] that the CPU has.
    pub leaves: BTreeMap<(u32, u32), [u32; 4]>,
    /// XCR0: which registers the operating system saves.
    pub xcr0: u32,
}

impl Cpuid {
    /// The leaves and subleaves that any release reads.
    #[rustfmt::skip]
    pub const LEAVES: [(u32, u32); 12] = [
        (0, 0), (1, 0), (7, 0), (7, 1), (0xd, 1), (0x14, 0), (0x19, 0), (0x1e, 1), (0x24, 0),
        (0x8000_0001, 0), (0x8000_0008, 0), (0x8000_0021, 0),
    ];

    fn leaf(&self, leaf: u32, subleaf: u32) -> [u32; 4] {
        self.leaves.get(&(leaf, subleaf)).copied().unwrap_or_default()
    }

    /// Reads a bit as the tables name it: `7.0.b5` is bit 5 of EBX in leaf 7, and `xcr0.2` is XCR0's.
    fn bit(&self, name: &str) -> Option<bool> {
        let (place, bit) = name.rsplit_once('.')?;
        let (word, bit) = match place.split_once('.') {
            Some((leaf, subleaf)) => {
                let registers = self.leaf(u32::from_str_radix(leaf, 16).ok()?, subleaf.parse().ok()?);
                (registers["abcd".find(bit.get(..1)?)?], &bit[1..])
            }
            None => (self.xcr0, bit),
        };
        Some(word >> bit.parse::<u8>().ok()? & 1 != 0)
    }

    fn has_all(&self, bits: &str) -> bool {
        bits.split_whitespace().all(|name| self.bit(name) == Some(true))
    }

    fn has_any(&self, bits: &str) -> bool {
        bits.is_empty() || bits.split_whitespace().any(|name| self.has_all(name))
    }

    fn family_and_model(&self) -> (u32, u32) {
        let signature = self.leaf(1, 0)[0];
        let (family, model) = (signature >> 8 & 0xf, signature >> 4 & 0xf);
        let extended_model = model + (signature >> 12 & 0xf0);
        match family {
            6 => (family, extended_model),
            0xf => (family + (signature >> 20 & 0xff), extended_model),
            _ => (family, model),
        }
    }

    /// The CPU that `-march=native` names, unless the release does not know it.
    pub fn cpu(&self, release: Release) -> Option<&'static str> {
        let [_, first, last, middle] = self.leaf(0, 0);
        let vendor = [first, middle, last].map(u32::to_le_bytes).concat();
        let (family, model) = self.family_and_model();
        let of_model = host_cpus::rows(release).filter(|row| {
            row.vendor().as_bytes() == vendor && row.family() == family && (row.first()..=row.last()).contains(&model)
        });
        of_model.filter(|row| self.has_all(row.needs())).min_by_key(|row| row.rank()).map(host_cpus::Row::cpu)
    }

    /// The features that `-march=native` turns on or off. Their order matters where a hypervisor hides
    /// a feature that a visible one implies.
    pub fn features(&self, release: Release) -> impl Iterator<Item = (Feature, bool)> {
        let ordered =
            host_order::rows(release).flat_map(|row| row.names().split(' ')).filter_map(|name| f::NAMES.find(name));
        let rows = ordered.filter_map(move |feature| host_features::rows(release).find(|row| row.name() == feature));
        let asked = rows.filter(|row| self.has_all(row.asked_if()));
        asked.map(|row| (row.name(), self.has_all(row.needs()) && self.has_any(row.needs_one())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_in_the_tables_is_in_a_leaf_that_is_read() {
        let leaves = Cpuid::LEAVES.into_iter().map(|leaf| (leaf, [u32::MAX; 4])).collect();
        let everything = Cpuid { leaves, xcr0: u32::MAX };
        for row in host_features::ROWS.iter().filter(|row| row.needs() != "never") {
            assert!(
                [row.needs(), row.needs_one(), row.asked_if()].iter().all(|bits| everything.has_all(bits)),
                "{row:?}"
            );
        }
    }
}
