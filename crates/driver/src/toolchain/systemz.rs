//! The driver's rules for IBM Z.

use target_info::targets::systemz::{f, rules};
use target_info::{Error, ErrorKind, Os, Triple, Version};

use super::{Job, Toolchain, plain};
use crate::args::{Args, opt};

pub(super) struct Systemz;

impl Toolchain for Systemz {
    /// `-mzos-target` puts its version into the triple, unless that has an older one.
    fn select_triple(&self, triple: &mut Triple, args: &Args) -> Result<(), Error> {
        let arg = args.peek(opt!("-mzos-target=")).filter(|arg| !arg.value().eq_ignore_ascii_case("current"));
        let Some(arg) = arg.filter(|_| triple.os() == Os::Zos) else { return Ok(()) };
        let [major, minor, patch] =
            zos_version(arg.value()).ok_or_else(|| arg.invalid_value(["current", "zosv3r1", "0x43010000"]))?;
        let oldest = if rules::NEEDS_ZOS_3.contains(triple.release()) { (3, 0) } else { (2, 4) };
        if (major, minor) < oldest {
            let message = format!("clang {} no longer targets z/OS {major}.{minor}", triple.release());
            return Err(arg.error(ErrorKind::Unsupported, message));
        }
        if triple.os_version().is_empty() || Version::new(&[major, minor, patch]) < triple.os_version() {
            triple.set_os_name(&format!("zos{major}.{minor}.{patch}"));
        }
        Ok(())
    }

    fn translate(&self, job: &mut Job) -> Result<(), Error> {
        let (args, is_zos) = (job.args, job.triple.os() == Os::Zos);
        let default = if is_zos && rules::ZOS_STARTS_AT_ZEC12.contains(job.release) { "zEC12" } else { "z10" };
        let march = plain::named_cpu(job, opt!("-march="))?;
        job.pass(opt!("-target-cpu"), march.map_or(default, |arg| arg.value()), march.and_then(|arg| arg.position));
        plain::tune(job)?;

        job.switch_feature(opt!["-mhtm", "-mno-htm"], f::TRANSACTIONAL_EXECUTION);
        job.switch_feature(opt!["-mvx", "-mno-vx"], f::VECTOR);
        job.switch_feature(opt!["-munaligned-symbols", "-mno-unaligned-symbols"], f::UNALIGNED_SYMBOLS);
        if let Some(arg) = args.last(opt!("-mfloat-abi=")) {
            return Err(arg.unsupported(&job.triple).with_help("use `-msoft-float` or `-mhard-float`"));
        }
        let packed_stack = args.enabling(opt!["-mpacked-stack", "-mno-packed-stack"]);
        let backchain = args.enabling(opt!["-mbackchain", "-mno-backchain"]);
        match (args.enabling(opt!["-msoft-float", "-mhard-float"]), packed_stack.zip(backchain)) {
            (Some(arg), _) => plain::use_soft_float(job, f::SOFT_FLOAT, arg.cause()),
            (None, Some((one, other))) => return Err(one.conflicts_with(other).with_help("they need `-msoft-float`")),
            (None, None) => {}
        }

        job.forward(opt!("-fzvector"));
        args.claim(&[opt!("-mzos-target=")]);
        if is_zos {
            args.claim(opt!["-mzos-ppa1-name", "-mno-zos-ppa1-name"]);
        }
        Ok(())
    }
}

/// Reads `zosvVrR` or the hexadecimal `0x4VRRMMMM`. Clang finds either anywhere in the text.
fn zos_version(text: &str) -> Option<[u32; 3]> {
    let number = |digits: &[u8], radix| {
        digits.iter().try_fold(0, |number, &digit| Some(number * radix + char::from(digit).to_digit(radix)?))
    };
    let spelled = text.as_bytes().windows(7).find_map(|part| {
        let is_spelled = part[..4].eq_ignore_ascii_case(b"zosv") && part[5].eq_ignore_ascii_case(&b'r');
        is_spelled.then_some([number(&part[4..5], 10)?, number(&part[6..], 10)?, 0])
    });
    let mut packed = text.as_bytes().windows(10).filter_map(|part| number(part.strip_prefix(b"0x4")?, 16));
    spelled.or_else(|| packed.next().map(|level| [level >> 24, level >> 16 & 0xff, level & 0xffff]))
}
