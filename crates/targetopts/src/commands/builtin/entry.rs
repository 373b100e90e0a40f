//! From any of a thing's names to all that the catalog has about it.

use catalog::{Builtin, Form, Intrinsic, ValueType};
use driver::{Error, ErrorKind, Pass, Release};
use target_info::Releases;

use super::verdict::family_of;
use crate::commands::lookup::{lacking_in, suggest};

pub struct Entry<'a> {
    /// The name's meanings in the release, or the builtins that become the intrinsic. To call one is enough.
    pub builtins: Vec<(&'a str, Builtin)>,
    pub intrinsic: Option<Intrinsic>,
    /// The types that were given, or else those of the overload that the name stands for.
    pub types: Option<Vec<ValueType>>,
}

impl<'a> Entry<'a> {
    /// Where a name has a meaning in several families, those of the passes are preferred.
    pub fn find(
        name: &'a str,
        given: Option<&[ValueType]>,
        release: Release,
        passes: &[Pass],
    ) -> Result<Entry<'a>, Error> {
        let meanings = |name: &'a str| {
            Builtin::named(name)
                .filter(move |builtin| builtin.releases().contains(release))
                .map(move |found| (name, found))
        };
        let intrinsic = |name: &str| {
            Intrinsic::named(name).find(|intrinsic| intrinsic.releases.contains(release) || intrinsic.is_retired())
        };

        let mut builtins: Vec<_> = meanings(name).collect();
        let is_wanted = |(_, builtin): &(&str, Builtin)| {
            passes.iter().any(|pass| builtin.family().is_some() && family_of(&pass.target) == builtin.family())
        };
        if builtins.iter().any(is_wanted) {
            builtins.retain(is_wanted);
        }
        let through_builtin = |(_, function): &(&str, Builtin)| match function.form() {
            Form::Function => meanings(function.becomes()?).next()?.1.becomes(),
            _ => function.becomes(),
        };
        let in_ir = if builtins.is_empty() { Some(name) } else { builtins.iter().find_map(through_builtin) };
        let Some(in_ir) = in_ir else {
            return Ok(Entry { builtins, intrinsic: None, types: given.map(<[_]>::to_vec) });
        };

        let (base, own_types) = Intrinsic::demangle(in_ir).filter(|_| intrinsic(in_ir).is_none()).unzip();
        let found = intrinsic(base.unwrap_or(in_ir)).ok_or_else(|| unknown(base.unwrap_or(in_ir), release, passes))?;
        let types = given.map(<[_]>::to_vec).or(own_types);
        if builtins.is_empty() {
            builtins.extend(found.builtins().flat_map(|name| meanings(name)));
            builtins.retain(|(_, builtin)| builtin.family() == found.family);
            // Overloads can need different features, and then only a builtin for these very types tells.
            let differ = builtins.iter().any(|(_, builtin)| builtin.expression() != builtins[0].1.expression());
            if let Some(Ok(overload)) =
                types.as_ref().filter(|_| differ).map(|types| found.signature.instantiate(types))
            {
                builtins.retain(|(_, builtin)| builtin.becomes() == Some(&(found.name.clone() + &overload.suffix)));
            }
        }
        Ok(Entry { builtins, intrinsic: Some(found), types })
    }
}

/// The releases that have the name in this family and form, whatever it needs there.
pub fn releases_of(name: &str, builtin: Builtin) -> Releases {
    let alike =
        Builtin::named(name).filter(|other| (other.family(), other.form()) == (builtin.family(), builtin.form()));
    alike.map(Builtin::releases).fold(Releases::NONE, Releases::or)
}

/// The releases that have the intrinsic, whatever its signature is there.
pub fn releases_of_intrinsic(intrinsic: &Intrinsic) -> Releases {
    Intrinsic::named(&intrinsic.name).map(|other| other.releases).fold(Releases::NONE, Releases::or)
}

fn unknown(name: &str, release: Release, passes: &[Pass]) -> Error {
    let others = Builtin::named(name).map(Builtin::releases).chain(Intrinsic::named(name).map(|other| other.releases));
    if let Some(error) = lacking_in(name, release, others) {
        return error;
    }
    if let Some(pass) = passes.iter().find(|pass| family_of(&pass.target).is_none()) {
        let message = format!("`{name}` is unknown, and the builtins of `{}` are not catalogued", pass.target.triple);
        return Error::new(ErrorKind::NotModelled, message);
    }
    let builtins = Builtin::all().filter(|builtin| builtin.releases().contains(release)).flat_map(Builtin::names);
    let message = format!("`{name}` is no builtin, intrinsic or x86 header function in the catalog");
    suggest(Error::new(ErrorKind::InvalidValue, message), name, builtins.chain(Intrinsic::names(release)))
}
