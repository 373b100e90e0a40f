//! `targetopts node`: the profile of an AMDGPU SelectionDAG node, and whether types fit it.

use catalog::{Glue, Node, Place, Profile, ValueType};
use driver::{Error, ErrorKind, Release};
use serde::Serialize;

use super::lookup::{Sheet, Types, lacking_in, no_answer, suggest};
use crate::options::{Common, Format};
use crate::outcome::{Outcome, Status, print};
use crate::views::json;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    common: Common,
    /// The node, with or without AMDGPUISD::
    name: String,
    /// The types of all its results, such as f32,ch
    #[arg(long, value_name = "T,...")]
    results: Option<Types>,
    /// The types of all its operands, such as ch,v2i16,glue
    #[arg(long, value_name = "T,...")]
    operands: Option<Types>,
}

#[derive(Serialize)]
struct Report {
    name: String,
    /// The release that the profile describes.
    llvm: u32,
    profile: Option<ProfileFields>,
    exemption: Option<&'static str>,
    /// Null unless types were given.
    violations: Option<Vec<String>>,
}

#[derive(Serialize)]
struct ProfileFields {
    /// The rules for each result and each fixed operand.
    results: Vec<Vec<String>>,
    operands: Vec<Vec<String>>,
    variadic: bool,
    chain: bool,
    glue_in: Option<&'static str>,
    glue_out: bool,
    memory_operand: bool,
}

impl From<Profile> for ProfileFields {
    fn from(profile: Profile) -> ProfileFields {
        let constraints = profile.constraints();
        let rules =
            |place| constraints.iter().filter(|each| each.place == place).map(|each| each.rule.to_string()).collect();
        ProfileFields {
            results: (0..profile.result_count()).map(Place::Result).map(rules).collect(),
            operands: (0..profile.fixed_operand_count()).map(Place::Operand).map(rules).collect(),
            variadic: profile.is_variadic(),
            chain: profile.has_chain(),
            glue_in: profile.takes_glue().map(|glue| if glue == Glue::Required { "required" } else { "optional" }),
            glue_out: profile.gives_glue(),
            memory_operand: profile.has_memory_operand(),
        }
    }
}

pub fn run(options: &Options) -> Outcome {
    let asked = options.common.clang.release_without_line()?;
    let release = Node::described_releases().iter().find(|&described| described >= asked).unwrap_or(asked);
    if release != asked {
        crate::report::note(&format!("LLVM {asked} does not describe its nodes, so this answer is for LLVM {release}"));
    }
    let Some(node) = Node::find(&options.name, release) else {
        return no_answer(&unknown(&options.name, release), &options.name, options.common.format);
    };

    let (results, operands) = (types(&options.results), types(&options.operands));
    let violations = || node.verify(results, operands).iter().map(ToString::to_string).collect();
    let report = Report {
        name: format!("{}{}", Node::NAMESPACE, node.name()),
        llvm: release.major(),
        profile: node.profile().map(ProfileFields::from),
        exemption: node.exemption(),
        violations: results.or(operands).map(|_| violations()),
    };
    print(&if options.common.format == Format::Json { json::line(&report) } else { text(&report) })?;
    Ok(Status::found_if(report.violations.is_some_and(|violations| !violations.is_empty())))
}

fn types(given: &Option<Types>) -> Option<&[ValueType]> {
    given.as_ref().map(|types| &types.0[..])
}

fn unknown(name: &str, release: Release) -> Error {
    lacking_in(name, release, Node::named(name).map(Node::releases)).unwrap_or_else(|| {
        let error = Error::new(ErrorKind::InvalidValue, format!("AMDGPU has no node `{name}`"));
        let names = Node::all().filter(|node| node.releases().contains(release)).map(|node| node.name().into());
        suggest(error, name.strip_prefix(Node::NAMESPACE).unwrap_or(name), names)
    })
}

fn text(report: &Report) -> String {
    let mut sheet = Sheet::new(&format!("{} in LLVM {}", report.name, report.llvm));
    if let Some(profile) = &report.profile {
        for (noun, places) in [("result", &profile.results), ("operand", &profile.operands)] {
            for (number, rules) in places.iter().enumerate() {
                let rules = if rules.is_empty() { "any type".to_owned() } else { rules.join(", and ") };
                sheet.row(&format!("{noun} {number}"), rules);
            }
        }
        sheet.rows("then", profile.variadic.then_some("any number of operands"));
        sheet.rows("last", profile.glue_in.map(|need| format!("glue ({need})")));
        sheet.row("chain", if profile.chain { "yes" } else { "no" });
        sheet.rows("memory", profile.memory_operand.then_some("it carries a memory operand"));
    } else {
        sheet.row("profile", "none: the node has only a name");
    }
    sheet.rows("exempt", report.exemption.map(|reason| format!("not verified: {reason}")));

    match &report.violations {
        None => {}
        Some(_) if report.profile.is_none() || report.exemption.is_some() => sheet.verdict("accepted without a check"),
        Some(violations) if violations.is_empty() => sheet.verdict("valid: the types fit the profile"),
        Some(violations) => violations.iter().for_each(|violation| sheet.verdict(&format!("invalid: {violation}"))),
    }
    sheet.into()
}
