//! Features that are asked for, features that result, and the record of why.

mod cause;
mod map;
mod requests;

pub use cause::{Cause, Position, Step};
pub use map::FeatureMap;
pub use requests::{FeatureRequests, Request, Requested};
