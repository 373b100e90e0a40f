//! The `types` aspect: the JSON's facts about types, against what small probes make clang say.
//!
//! A probe that does not compile in the line's language says nothing, and its facts are not compared.

use answers::{Answer, Aspect, Facts, Line, Mode, Reply, Tool};
use anyhow::Result;
use serde_json::Value;

use super::{offload, reference};
use crate::clang::{Clangs, Output};

/// The JSON's name of each type, and C's.
const SCALARS: &[(&str, &str)] = &[
    ("bool", "BOOL"),
    ("char", "char"),
    ("short", "short"),
    ("int", "int"),
    ("long", "long"),
    ("long_long", "long long"),
    ("pointer", "void *"),
    ("size_t", "__SIZE_TYPE__"),
    ("wchar_t", "__WCHAR_TYPE__"),
    ("half", "__fp16"),
    ("float", "float"),
    ("double", "double"),
    ("long_double", "long double"),
    ("int128", "__int128"),
];
const ADDRESS_SPACES: [&str; 5] =
    ["opencl_global", "opencl_local", "opencl_constant", "opencl_private", "opencl_generic"];

/// Both programs' replies, or `None` for a line that clang rejects or that has several passes.
pub fn ask(clangs: &Clangs, tool: &Tool, line: &Line) -> Result<Option<(Reply, Reply)>> {
    let is_accepted = |reply: Reply| matches!(reply.answer, Answer::Accepted(_));
    if offload::offloads(line) || !reference::ask(clangs, line, Aspect::Target)?.is_some_and(is_accepted) {
        return Ok(None);
    }
    let mut theirs = numbers(clangs, line)?;
    theirs.extend(address_spaces(clangs, line)?.into_iter().chain(cxx(clangs, line)?));
    let (status, json, errors) = tool.view(line, "json")?;
    let ours = Reply::of_run(status, &errors, || {
        let document: Value = serde_json::from_str(&json).unwrap_or_default();
        theirs.keys().map(|name| (name.clone(), our_fact(&document["passes"][0], name))).collect()
    });
    Ok((!theirs.is_empty()).then(|| (Answer::Accepted(theirs).into(), ours)))
}

fn our_fact(pass: &Value, name: &str) -> String {
    let value = name.split('.').fold(pass, |value, key| &value[key]);
    let abi = pass["cxx_abi"].as_str().unwrap_or_default();
    let is_among = |names: &str| names.split(' ').any(|name| name == abi).to_string();
    // Clang prints the name of its C++ ABI nowhere, so what the name stands for is compared.
    match name {
        "cxx_abi.mangles_as_microsoft" => is_among("microsoft"),
        "cxx_abi.constructors_return_this" => is_among("applearm64 arm fuchsia ios microsoft watchos webassembly"),
        "cxx_abi.marks_virtual_in_adjustment" => is_among("aarch64 applearm64 arm ios mips watchos webassembly"),
        _ if name.starts_with("address_spaces") && value.is_null() => "0".to_owned(),
        _ => value.as_str().map_or_else(|| value.to_string(), String::from),
    }
}

fn compile(clangs: &Clangs, line: &Line, more: &str, source: &str) -> Result<Output> {
    let mut line = line.clone();
    line.words.extend(more.split_whitespace().map(String::from));
    reference::compile(clangs, &line, Aspect::Target, source)
}

/// A clash of typedefs makes clang print an array's length, in every language and without any code.
fn numbers(clangs: &Clangs, line: &Line) -> Result<Facts> {
    let mut questions = vec![("tls".to_owned(), "1 + __has_feature(tls)".to_owned())];
    // In OpenCL the size of `void *` is that of whichever address space the version makes the default.
    let is_opencl = line.language().starts_with("cl");
    for (name, spelling) in SCALARS.iter().filter(|(name, _)| !is_opencl || *name != "pointer") {
        questions.push((format!("types.{name}.size"), format!("sizeof({spelling}) * 8")));
        questions.push((format!("types.{name}.align"), format!("_Alignof({spelling}) * 8")));
    }
    questions.extend((line.language() == "hlsl").then(|| ("half.ir_type".to_owned(), "sizeof(half)".to_owned())));
    let clashes =
        questions.iter().zip(0..).map(|((_, number), n)| format!("typedef char t{n}[{number}]; typedef int t{n};\n"));
    let source = format!(
        "#ifdef __cplusplus\n#define BOOL bool\n#else\n#define BOOL _Bool\n#endif\n#line 1\n{}\
         void f(int n) {{ int vla[n]; }}\n",
        clashes.collect::<String>()
    );
    let options = "-ferror-limit 0 -fdiagnostics-format clang";
    let passed = options.split(' ').map(|word| format!("-Xclang {word} ")).collect::<String>();
    let output = compile(clangs, line, if line.mode() == Mode::Frontend { options } else { &passed }, &source)?;
    let errors_on = |row: usize| {
        let row = row.to_string();
        let is_there = |text: &&str| text.contains(" error: ") && text.split(':').nth(1) == Some(&row);
        output.stderr.lines().filter(is_there).collect::<Vec<_>>()
    };

    let mut facts = Facts::new();
    for (index, (name, _)) in questions.iter().enumerate() {
        let errors = errors_on(index + 1);
        let length = errors.first().and_then(|error| error.split_once("char[")?.1.split(']').next());
        let value = match (name.as_str(), length) {
            ("tls", Some(length)) => (length == "2").to_string(),
            ("half.ir_type", Some(length)) => if length == "2" { "half" } else { "float" }.to_owned(),
            (_, Some(length)) => length.to_owned(),
            _ if errors.iter().any(|error| error.contains("__int128 is not supported")) => "null".to_owned(),
            _ => continue,
        };
        facts.insert(name.clone(), value);
    }
    // OpenCL forbids them itself, and CUDA only where a kernel reaches them.
    if !facts.is_empty() && matches!(line.language(), "c" | "c++" | "hlsl") {
        facts.insert("vla".into(), errors_on(questions.len() + 1).is_empty().to_string());
    }
    Ok(facts)
}

fn address_spaces(clangs: &Clangs, line: &Line) -> Result<Facts> {
    let function = |name| format!("__attribute__((used)) SIDE void in_{name}(int __attribute__(({name})) *p) {{}}\n");
    let side = if matches!(line.language(), "hip" | "cuda") { "__attribute__((host, device))" } else { "" };
    let output = compile(clangs, line, "", &ADDRESS_SPACES.map(function).concat().replace("SIDE", side))?;
    let space = |name: &str| {
        let definition = output.stdout.lines().find(|row| row.starts_with("define") && row.contains(name))?;
        let (_, parameter) = definition.split_once('@')?.1.split_once('(')?;
        let number = parameter.strip_prefix("ptr addrspace(").and_then(|rest| rest.split(')').next());
        Some((format!("address_spaces.{name}"), number.unwrap_or("0").to_owned()))
    };
    Ok(ADDRESS_SPACES.into_iter().filter_map(space).collect())
}

fn cxx(clangs: &Clangs, line: &Line) -> Result<Facts> {
    const CLASS: &str = "struct S { S(); virtual void v(); }; S::S() {} void (S::*member)() = &S::v;\n";
    let output = match (line.language(), line.mode()) {
        ("hlsl", _) => {
            let export = if reference::HLSL_HAS_EXPORT.contains(line.release) { "export" } else { "" };
            compile(clangs, line, "", &format!("{export} void takes(half h) {{}}\n"))?
        }
        ("c" | "c++", mode) => {
            let language = if mode == Mode::Cl { "/TP" } else { "-x c++" };
            compile(clangs, line, language, &format!("{CLASS}void takes(__fp16 *h) {{}}\n"))?
        }
        _ => return Ok(Facts::new()),
    };
    let row = |start: &str, part: &str| output.stdout.lines().find(|row| row.starts_with(start) && row.contains(part));
    let name = row("define", "takes").and_then(|row| row.split_once("takes")?.1.split('(').next());
    let half = |name: &str| {
        let known = ["$halff@", "$f16@", "U_Half@__clang@@", "Dh"];
        known.into_iter().find(|mangling| name.contains(mangling)).unwrap_or(name).to_owned()
    };
    let facts = [
        ("half.mangling", name.map(half)),
        ("cxx_abi.mangles_as_microsoft", name.map(|name| name.starts_with("@@").to_string())),
        (
            "cxx_abi.constructors_return_this",
            row("define", "_ZN1SC2Ev").map(|row| (!row.contains(" void ")).to_string()),
        ),
        // An authenticated pointer to a virtual function points at a thunk, and is not marked at all.
        (
            "cxx_abi.marks_virtual_in_adjustment",
            row("@member", "").filter(|row| !row.contains("ptrauth")).map(|row| row.contains(" 1 }").to_string()),
        ),
    ];
    Ok(facts.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect())
}
