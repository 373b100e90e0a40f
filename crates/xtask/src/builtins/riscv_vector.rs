//! Finds the functions that are aliases of RISC-V's vector builtins. No header lists them: clang
//! declares each when it is looked up, so likely names are looked up and the result is dumped.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use fact_tables::{Release, Releases};

use super::calls::{Call, Compiler};
use super::dump::Builtin;
use super::subjects::{Subject, Subjects};
use crate::clang::Clangs;
use crate::tables::catalog::aliases::riscv_header;

/// Whose dumps say which builtin a function stands for. Earlier releases get the first one's functions.
const DUMPS_ALIASES: Releases = Releases::since(22);
const PREFIX: &str = "__builtin_rvv_";
const ELEMENTS: [&str; 9] = ["i8", "i16", "i32", "i64", "u8", "f16", "f32", "f64", "bf16"];

const OTHER_TYPES: [&str; 7] = ["b8", "i8m1x2", "u32m1", "i8m8_i8m8", "i8m8_u8m8", "u8m8_i8m8", "u8m8_u8m8"];

/// The element types that need least, in that order.
const PLAINEST: [&str; 2] = ["int", "float32"];

/// What a dump for RV64 says, and what a program for any target writes.
const PORTABLE_TYPES: [(&str, &str); 4] =
    [("__size_t", "size_t"), ("__ptrdiff_t", "ptrdiff_t"), ("unsigned long *", "uint64_t *"), ("long *", "int64_t *")];

/// `RESULT NAME(PARAMETERS)`, an alias of the builtin with this mnemonic.
struct Function {
    mnemonic: String,
    name: String,
    result: String,
    parameters: String,
}

pub fn subjects(clangs: &Clangs, release: Release, builtins: &[Builtin]) -> Result<Subjects> {
    let dumping = DUMPS_ALIASES.iter().find(|&dumping| dumping >= release).unwrap_or(release);
    let compiler = Compiler::new(clangs, dumping, "--target=riscv64 -march=rv64gcv");
    let mnemonics = || builtins.iter().filter(|b| b.types.is_empty()).filter_map(|b| b.name.strip_prefix(PREFIX));

    let mut functions = look_up(&compiler, mnemonics().flat_map(overloaded_names).collect())?;
    let found: BTreeSet<&str> = functions.iter().map(|function| &*function.mnemonic).collect();
    let others = look_up(&compiler, mnemonics().filter(|name| !found.contains(name)).flat_map(typed_names).collect())?;
    functions.extend(others);

    // Of the functions with the same element types, the one that needs least stands for all.
    functions.sort_by_cached_key(Function::demand);
    let subject =
        |mnemonic| Subject { header: Some(riscv_header(mnemonic).into()), is_builtin: true, calls: Vec::new() };
    let mut subjects: Subjects =
        mnemonics().map(|mnemonic| (format!("{PREFIX}{mnemonic}"), subject(mnemonic))).collect();
    let mut seen = BTreeSet::new();
    for function in &functions {
        let types: Vec<&str> = function.elements().chain(function.scalars()).collect();
        let subject = subjects.get_mut(&format!("{PREFIX}{}", function.mnemonic));
        if let Some(subject) = subject.filter(|_| seen.insert((&function.mnemonic, types))) {
            subject.calls.push(function.call());
        }
    }
    Ok(subjects)
}

/// Splits `vadd_vv_tu` into `vadd_vv` and `_tu`.
fn split_policy(mnemonic: &str) -> (&str, &str) {
    let policy = ["_tumu", "_tum", "_tu", "_mu", "_m"].into_iter().find(|policy| mnemonic.ends_with(policy));
    mnemonic.split_at(mnemonic.len() - policy.map_or(0, str::len))
}

/// An overloaded name keeps some of the builtin's words, and may add its result's type.
fn overloaded_names(mnemonic: &str) -> Vec<String> {
    let (base, policy) = split_policy(mnemonic);
    let policy = if policy == "_m" { "" } else { policy };
    let stems = base.match_indices('_').map(|(end, _)| &base[..end]).chain([base]);
    let results = [
        "",
        "_i8m1",
        "_i8m2",
        "_se",
        "_f8e4m3",
        "_f8e5m2",
        "_f8e4m3_bf16",
        "_f8e5m2_bf16",
        "_bf16_f8e4m3",
        "_bf16_f8e5m2",
        "_bf16",
    ];
    stems.flat_map(|stem| results.map(|result| format!("{stem}{result}{policy}"))).collect()
}

/// The names of functions that cannot be overloaded, such as `vle8_v_i8m1`.
fn typed_names(mnemonic: &str) -> Vec<String> {
    let fields = mnemonic.split_once("seg").map_or(String::new(), |(_, rest)| format!("x{}", &rest[..1]));
    let types = ELEMENTS.iter().flat_map(|element| [1, 2, 8].map(|size| format!("{element}m{size}{fields}")));
    let types: Vec<String> = types.chain(OTHER_TYPES.map(String::from)).collect();
    let (base, policy) = split_policy(mnemonic);
    types.iter().flat_map(|name| [format!("{base}_{name}{policy}"), format!("{mnemonic}_{name}")]).collect()
}

/// Leaves out the overloads that differ only in their result, since no call can choose among them.
fn look_up(compiler: &Compiler, names: BTreeSet<String>) -> Result<Vec<Function>> {
    let headers = "#include <sifive_vector.h>\n#include <andes_vector.h>\n";
    let uses: String = names.iter().map(|name| format!("using ::__riscv_{name};\n")).collect();
    let action = ["-fsyntax-only", "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=found"];
    let dump = compiler.run(&action, &format!("{headers}namespace found {{\n{uses}}}\n"))?.stdout;
    let mut overloads: HashMap<(String, String), Vec<Function>> = HashMap::new();
    for function in dump.split("-FunctionDecl ").skip(1).filter_map(Function::read) {
        overloads.entry((function.name.clone(), function.parameters.clone())).or_default().push(function);
    }
    Ok(overloads.into_values().filter(|alike| alike.len() == 1).flatten().collect())
}

impl Function {
    /// From `... NAME 'RESULT (PARAMETERS)' ... __builtin_rvv_MNEMONIC`.
    fn read(dump: &str) -> Option<Function> {
        let (head, rest) = dump.split_once(" '")?;
        let (signature, rest) = rest.split_once(")'")?;
        let signature = PORTABLE_TYPES.iter().fold(signature.to_owned(), |text, (from, to)| text.replace(from, to));
        let (result, parameters) = signature.split_once('(')?;
        let mnemonic = rest.split_once(PREFIX)?.1.split_whitespace().next()?;
        let [mnemonic, name, result, parameters] =
            [mnemonic, head.rsplit(' ').next()?, result.trim(), parameters].map(str::to_owned);
        Some(Function { mnemonic, name, result, parameters })
    }

    /// Such as `int8m1_t`.
    fn vectors(&self) -> impl Iterator<Item = &str> {
        let types = std::iter::once(&*self.result).chain(self.parameters.split(", "));
        types.filter_map(|name| Some(name.split_once("__rvv_")?.1))
    }

    fn elements(&self) -> impl Iterator<Item = &str> {
        self.vectors().filter_map(|name| Some(name.split_once('m')?.0.trim_start_matches('u')))
    }

    fn scalars(&self) -> impl Iterator<Item = &str> {
        let types = self.parameters.split(", ").filter(|name| !name.contains("__rvv_"));
        types
            .map(|name| name.trim_start_matches("const ").trim_start_matches("unsigned ").trim_start_matches("signed "))
    }

    /// Plain elements need no extension. Large groups of registers need no long register, and no 64-bit elements.
    fn demand(&self) -> impl Ord + use<> {
        let rank = |element: &str| PLAINEST.iter().take_while(|start| !element.starts_with(*start)).count();
        let count = |part| self.vectors().filter(|name| name.contains(part)).count();
        let groups = Reverse([count("m8"), count("m4"), count("m2")]);
        let signature = format!("{} {} {}", self.name, self.result, self.parameters);
        (self.elements().map(rank).max(), count("64"), count("mf"), groups, signature)
    }

    fn call(&self) -> Call {
        // Tiles have a width, which cannot be 0.
        let number = u8::from(self.mnemonic.starts_with("sf_vsett") || self.mnemonic.starts_with("sf_vtzero"));
        let argument = |name: &str| match name.contains("__rvv") || name.contains('*') {
            true => format!("*({name} *)0"),
            false => format!("({name}){number}"),
        };
        let parameters = self.parameters.split(", ").filter(|name| !["", "void"].contains(name));
        let call = Call::new(&self.name, parameters.map(argument));
        // A result that is not used is neither checked nor computed.
        if self.result == "void" { call } else { call.behind(&format!("*({} *)0 =", self.result)) }
    }
}
