//! The answer for a line, as plain data.

use target_info::{FeatureRequests, Position, Release, Remark, Step, TargetInfo};

/// What clang decides for a command line.
#[derive(Clone, Debug)]
pub struct Resolution {
    /// The release that answered.
    pub release: Release,
    /// One pass, or for an offload line one for the host and one for each device.
    pub passes: Vec<Pass>,
    /// The output that the line's own flags ask for, if it is about the target.
    pub wanted: Option<Wanted>,
    /// Whether the line is for another compiler, and was read by clang's rules.
    pub approximate: bool,
    pub(crate) remarks: Vec<Remark>,
}

impl Resolution {
    /// The warnings and notes on the line and its passes, each once.
    pub fn remarks(&self) -> Vec<&Remark> {
        let of_passes = self.passes.iter().flat_map(|pass| &pass.target.remarks);
        let mut seen = std::collections::BTreeSet::new();
        self.remarks.iter().chain(of_passes).filter(|remark| seen.insert(&remark.message)).collect()
    }
}

/// One run of the front end.
#[derive(Clone, Debug)]
pub struct Pass {
    /// Which side of an offload compilation it is. A plain compilation is its own host.
    pub role: Role,
    /// The target.
    pub target: TargetInfo,
    /// How the answer came about, if [`crate::Resolver::record`] is set or the line has `-###`.
    pub record: Option<Box<Record>>,
}

/// The side of an offload compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The program that starts the kernels.
    Host,
    /// The kernels.
    Device,
}

impl Role {
    /// `host` or `device`.
    pub fn name(self) -> &'static str {
        match self {
            Role::Host => "host",
            Role::Device => "device",
        }
    }
}

/// What led to a pass's target. The front end's own steps are in its feature map.
#[derive(Clone, Debug)]
pub struct Record {
    /// A front-end line with the same answer.
    pub cc1: Vec<String>,
    /// The features that the front end was asked for.
    pub requests: FeatureRequests,
    /// How the driver came by the requests whose cause is `Cause::Earlier`.
    pub driver_steps: Vec<Step>,
    /// The driver's requests that a later one cancelled, and that so never reached the front end.
    pub overridden: Vec<Step>,
    /// The argument that chose the CPU.
    pub cpu_argument: Option<Position>,
}

/// Output that clang's own flags ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// `-###`
    Cc1,
    /// `-dM -E`
    Macros,
    /// `-emit-llvm`
    Ir,
}
