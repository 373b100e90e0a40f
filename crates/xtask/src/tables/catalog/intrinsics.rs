//! The rows for LLVM's intrinsics, with their signatures in the notation of `catalog::Signature`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use fact_tables::{Release, Releases};

use super::patterns::Row;
use super::{FAMILIES, Table, lowering};
use crate::builtins::dump::Builtin;
use crate::clang::Clangs;
use crate::tables::names;

/// The intrinsic of each builtin, by family and name, with the types of the overload where they are known.
pub type Links = BTreeMap<(&'static str, String), String>;

const REORDERED_KINDS: Releases = Releases::since(23);
/// Before this, a part of a vector was always a half.
const PARTS_HAVE_DIVISORS: Releases = Releases::since(21);

/// The kinds of LLVM's type descriptors, in the order of their numbers.
const FIRST_KINDS: &str = "void ... x86mmx token metadata f16 bf16 f32 f64 f128 int vector pointer struct";
const OLD_KINDS: &str = "overload wide narrow part like pointers element halves quarters bits x86amx ppcf128 svcount";
const NEW_KINDS: &str = "x86amx ppcf128 svcount externref funcref overload match wide narrow part like element \
                         halves quarters bits pointers";

pub fn table() -> Table {
    Table::new(
        "catalog/data/intrinsics.tsv",
        "LLVM's intrinsics. A row with endings stands for `stem.ending` with each of them. `overloads` says what T0,
         T1 and so on may be. `memory` is empty if any memory may be read and written.",
        "stem:key endings:text family:Family? results:text parameters:text overloads:text memory:text builtins:text",
    )
}

pub fn rows(clangs: &Clangs, release: Release, lists: &BTreeMap<String, Vec<Builtin>>) -> Result<(Vec<Row>, Links)> {
    let mut questions = String::new();
    for family in &FAMILIES {
        for builtin in &lists[family.triple] {
            questions.extend(family.prefixes.iter().map(|prefix| format!("{prefix} {}\n", builtin.name)));
        }
    }
    let questions = clangs.scratch().join(clangs.source(&questions, "txt")?).display().to_string();
    let dump = clangs.probe(release, "intrinsics.cpp", &[&questions])?;

    let (mut described, mut links) = (BTreeMap::new(), Links::new());
    let mut is_past_generic = false;
    for line in dump.lines() {
        match line.split('\t').collect::<Vec<_>>()[..] {
            ["intrinsic", name, types, attributes] => {
                // Those of no target come first, and AArch64's next.
                is_past_generic |= family_of(name).is_some();
                if let Some(family) = family_of(name).or((!is_past_generic).then_some("")) {
                    described.insert(name, (family, types, attributes));
                }
            }
            ["builtin", name, intrinsic] => {
                links.extend(family_of(intrinsic).map(|family| ((family, name.into()), intrinsic.into())))
            }
            _ => bail!("unexpected intrinsic row {line:?}"),
        }
    }
    links.extend(
        lowering::observe(clangs, release, &lists["amdgcn"])?
            .into_iter()
            .map(|(builtin, called)| (("amdgpu", builtin), called)),
    );

    let mut builtins: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for ((_, builtin), called) in &links {
        let mut bases = std::iter::successors(Some(&**called), |name| Some(name.rsplit_once('.')?.0));
        let base = bases.find(|base| described.contains_key(base)).context("a call of an unknown intrinsic")?;
        builtins.entry(base).or_default().push(builtin);
    }
    let later_kinds = if REORDERED_KINDS.contains(release) { NEW_KINDS } else { OLD_KINDS };
    let kinds: Vec<&str> = FIRST_KINDS.split(' ').chain(later_kinds.split(' ')).collect();
    let mut rows = Vec::new();
    for (name, (family, types, attributes)) in described {
        let decoder = Decoder { release, kinds: &kinds, descriptors: types.split_whitespace(), overloads: Vec::new() };
        let [results, parameters, overloads] = decoder.signature().with_context(|| format!("{name}: {types}"))?;
        let memory = attributes.split_once("memory(").and_then(|(_, rest)| rest.split(')').next()).unwrap_or_default();
        let builtins = names(builtins.get(name).into_iter().flatten());
        rows.push((name.to_owned(), vec![family.into(), results, parameters, overloads, memory.into(), builtins]));
    }
    Ok((rows, links))
}

fn family_of(intrinsic: &str) -> Option<&'static str> {
    let prefix = intrinsic.split('.').nth(1)?;
    FAMILIES.iter().find(|family| family.prefixes.contains(&prefix)).map(|family| family.name)
}

struct Decoder<'a> {
    release: Release,
    kinds: &'a [&'a str],
    descriptors: std::str::SplitWhitespace<'a>,
    overloads: Vec<String>,
}

impl Decoder<'_> {
    /// The results, the parameters, and the classes of the overloaded types.
    fn signature(mut self) -> Result<[String; 3]> {
        let results = self.term()?.replace("void", "");
        let mut parameters = Vec::new();
        while self.descriptors.clone().next().is_some() {
            parameters.push(self.term()?);
        }
        Ok([results, parameters.join(" "), self.overloads.join(" ")])
    }

    fn term(&mut self) -> Result<String> {
        let fields = self.descriptors.next().context("a type ends early")?.split(':').map(str::parse);
        let [kind, value, scalable] = fields.collect::<Result<Vec<usize>, _>>()?[..] else { bail!("a bad descriptor") };
        let is_new = REORDERED_KINDS.contains(self.release);
        let slot = if is_new { value & 0xff } else { value >> 3 };
        Ok(match *self.kinds.get(kind).context("an unknown kind of descriptor")? {
            "int" => format!("i{value}"),
            "pointer" => format!("p{value}"),
            "vector" => format!("{}v{value}{}", if scalable == 1 { "nx" } else { "" }, self.term()?),
            "struct" => (0..value).map(|_| self.term()).collect::<Result<Vec<_>>>()?.join(" "),
            "match" => format!("T{slot}"),
            "overload" if !is_new && value & 7 == 7 => format!("T{slot}"),
            "overload" if !is_new => {
                self.declare(["any", "int", "float", "vector", "pointer-scalar"][value & 7].into())
            }
            "overload" => {
                let parts = [["", "int", "float", "pointer"][value >> 8 & 0xf], ["", "vector", "scalar"][value >> 12]];
                let class = parts.join("-");
                self.declare(Some(class.trim_matches('-')).filter(|class| !class.is_empty()).unwrap_or("any").into())
            }
            "pointers" => self.declare(format!("pointers(T{})", if is_new { value >> 16 } else { value & 0xffff })),
            "part" if PARTS_HAVE_DIVISORS.contains(self.release) => {
                format!("part(T{},{})", value & 0xffff, value >> 16)
            }
            "part" => format!("part(T{slot},2)"),
            "like" => format!("like(T{slot},{})", self.term()?),
            kind @ ("wide" | "narrow" | "element" | "halves" | "quarters" | "bits") => format!("{kind}(T{slot})"),
            plain => plain.to_owned(),
        })
    }

    fn declare(&mut self, class: String) -> String {
        self.overloads.push(class);
        format!("T{}", self.overloads.len() - 1)
    }
}
