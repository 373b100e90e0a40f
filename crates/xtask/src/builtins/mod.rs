pub mod calls;
pub mod dump;
