//! What to write instead, or in addition. Advice is tried on the line before it is given, so it is
//! worked out only on request.

mod enable;
mod flags;
mod rejection;
