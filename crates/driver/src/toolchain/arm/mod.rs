//! The driver's rules for 32-bit ARM.

mod advice;
mod extensions;
mod float_abi;
mod processor;
mod switches;
mod triple;
mod units;

use target_info::targets::arm::default_abi;
use target_info::{BranchProtection, Error, Feature, FloatAbi, TargetInfo, WarningGroup};

use super::{Job, Toolchain, both_arms};
use crate::args::{Args, opt};
pub(super) use float_abi::requested as requested_float_abi;
use processor::Choice;

pub(super) struct Arm;

impl Toolchain for Arm {
    fn ways_to_enable(&self, feature: Feature, target: &TargetInfo, args: &Args) -> Vec<String> {
        advice::ways_to_enable(feature, target, args)
    }

    fn effective_triple(&self, job: &mut Job) -> Result<(), Error> {
        both_arms::warn_of_foreign_environment(job, &["elf"], "eabi");
        triple::name_architecture(job)?;
        float_abi::name_in_triple(job)
    }

    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        let (choice, float_abi) = (Choice::read(job)?, float_abi::choose(job)?);
        units::request(job, &choice, float_abi)?;
        switches::request(job, choice.in_triple)?;

        match job.args.last(opt!("-mabi=")) {
            Some(arg) => job.pass(opt!("-target-abi"), arg.value(), arg.position),
            None => job.pass(opt!("-target-abi"), default_abi(&job.triple, Some(&choice.cpu)), None),
        }
        let because = choice.argument();
        job.pass(opt!("-target-cpu"), choice.cpu, because);
        if float_abi.value == FloatAbi::Soft {
            job.pass_flag(opt!("-msoft-float"), float_abi.argument);
        }
        let passing = if float_abi.value == FloatAbi::Hard { "hard" } else { "soft" };
        job.pass(opt!("-mfloat-abi"), passing, float_abi.argument);

        if let Some(arg) = job.args.last(opt!("-mbranch-protection=")) {
            let protection = BranchProtection::parse(arg.value(), false).map_err(|error| error.at(arg.position))?;
            if !choice.in_triple.is_some_and(|architecture| architecture.is_m_profile() && architecture.has_thumb2()) {
                job.warn(
                    WarningGroup::BranchProtection,
                    "branch protection needs an M-profile architecture with Thumb-2",
                    arg.position,
                );
            }
            if protection.b_key {
                job.warn(WarningGroup::BranchProtection, "32-bit ARM has no B key", arg.position);
            }
            both_arms::pass_branch_protection(job, protection, arg.position);
        }
        job.forward(opt!("-mcmse"));
        job.forward(opt!("-meabi"));
        job.args.claim(opt!["-mtune=", "-mimplicit-float", "-mno-implicit-float"]);
        Ok(())
    }
}
