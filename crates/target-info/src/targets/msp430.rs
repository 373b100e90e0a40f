//! Texas Instruments' MSP430. Only the driver knows its devices.

use fact_tables::table;

use super::plain::{BARE, Plain};

table!(pub f = "msp430/feature-names");
table!(pub devices = "msp430/devices");

pub(crate) const MSP430: Plain = Plain { names: &f::NAMES, ..BARE };
