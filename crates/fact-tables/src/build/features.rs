//! Numbers a folder's features, and works out the closures of their implications.

use std::collections::{BTreeSet, HashMap};

use super::Tsv;
use super::source;
use crate::{Feature, FeatureSet, Release};

/// The sorted names of all features that a folder's tables mention.
pub struct Universe(Vec<String>);

impl Universe {
    pub fn of<'a>(tables: impl Iterator<Item = &'a Tsv>) -> Result<Universe, String> {
        let mut names = BTreeSet::new();
        for table in tables {
            for (column, (_, kind)) in table.columns.iter().enumerate() {
                if matches!(kind.as_str(), "feature" | "feature?" | "features" | "implies") {
                    names.extend(table.rows.iter().flat_map(|row| row[column].split_whitespace()));
                }
            }
        }
        if names.len() > FeatureSet::CAPACITY {
            return Err(format!("{} features do not fit in a FeatureSet", names.len()));
        }
        Ok(Universe(names.into_iter().map(str::to_owned).collect()))
    }

    pub fn feature(&self, name: &str) -> Result<Feature, String> {
        let position = self.0.binary_search_by(|known| known.as_str().cmp(name));
        position.map(|position| Feature(position as u16)).map_err(|_| format!("`{name}` is not one feature"))
    }

    pub fn set(&self, names: &str) -> Result<FeatureSet, String> {
        names.split_whitespace().map(|name| self.feature(name)).collect()
    }

    /// The module of constants and `NAMES`.
    pub fn module(&self) -> Result<String, String> {
        let (mut code, mut pool, mut texts) = (String::new(), String::new(), String::new());
        let mut taken = BTreeSet::new();
        for (number, name) in self.0.iter().enumerate() {
            // Names that differ only in punctuation or case get one more underscore each.
            let mut constant = source::constant_name(name);
            while !taken.insert(constant.clone()) {
                constant.push('_');
            }
            code += &format!("pub const {constant}: ::fact_tables::Feature = ::fact_tables::Feature({number});\n");
            texts += &format!("::fact_tables::Text({},{}),", pool.len() + 1, name.len());
            pool += &format!("-{name},");
        }
        pool.extend(self.0.iter().map(|name| format!("+{name},")));
        let index = source::index(self.0.iter().map(String::as_str))?;
        Ok(code
            + &format!(
                "pub static NAMES: ::fact_tables::FeatureNames = \
                 ::fact_tables::FeatureNames {{ pool: {pool:?}, names: &[{texts}], index: {index} }};\n"
            ))
    }

    /// The item `IMPLICATIONS`, for a table whose first column implies the given one.
    pub fn implications(&self, table: &Tsv, column: usize) -> Result<String, String> {
        let mut positions = vec![[[0; 3]; Release::COUNT]; self.0.len()];
        let (mut sets, mut known) = (String::new(), HashMap::new());
        for release in Release::all() {
            let mut direct = vec![FeatureSet::EMPTY; self.0.len()];
            for row in table.rows_in(release) {
                direct[usize::from(self.feature(&row[0])?.0)] |= self.set(&row[column])?;
            }
            let implied: Vec<FeatureSet> = (0..direct.len()).map(|feature| closure(&direct, feature)).collect();
            let mut dependents = vec![FeatureSet::EMPTY; self.0.len()];
            for (feature, set) in implied.iter().enumerate() {
                set.iter().for_each(|needed| dependents[usize::from(needed.0)].insert(Feature(feature as u16)));
            }
            for (feature, slots) in positions.iter_mut().enumerate() {
                slots[release.index()] = [direct[feature], implied[feature], dependents[feature]].map(|set| {
                    let next = known.len();
                    *known.entry(set).or_insert_with(|| {
                        sets += &(source::feature_set(&set) + ",");
                        next
                    })
                });
            }
        }
        Ok(format!(
            "pub static IMPLICATIONS: ::fact_tables::Implications = \
             ::fact_tables::Implications {{ sets: &[{sets}], positions: &{positions:?} }};\n"
        ))
    }
}

fn closure(direct: &[FeatureSet], feature: usize) -> FeatureSet {
    let mut reached = FeatureSet::EMPTY;
    let mut frontier = direct[feature];
    while !frontier.is_empty() {
        reached |= frontier;
        frontier = frontier.iter().fold(FeatureSet::EMPTY, |next, step| next | direct[usize::from(step.0)]) - reached;
    }
    reached - Feature(feature as u16).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closure_follows_chains_and_survives_cycles() {
        let [a, b, c] = [0, 1, 2].map(Feature);
        let direct = [b.into(), c.into(), a.into(), FeatureSet::EMPTY];
        assert_eq!(closure(&direct, 0), FeatureSet::of(&[b, c]));
        assert_eq!(closure(&direct, 3), FeatureSet::EMPTY);
    }
}
