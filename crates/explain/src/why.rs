//! Follows one feature back through the stages that decided it.

use std::collections::{HashMap, VecDeque};

use driver::{Pass, Record};
use target_info::{Cause, Feature, FeatureMap, FeatureSet, Implications, Release, Step};

/// How one feature's state passes to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The earlier one implies it; or, when off, it needs the earlier one.
    Implication(Feature),
    /// Clang turns it on or off along with the earlier one, by a rule outside its table.
    Companion(Feature),
}

/// A chain from a cause to a feature's state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The argument, preset or rule at the start.
    pub cause: Cause,
    /// The feature that the cause names.
    pub first: Feature,
    /// The way from there to the feature in question, which is the last.
    pub links: Vec<Link>,
}

/// Why a feature is on or off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Why {
    /// Whether code may use the feature.
    pub on: bool,
    /// What decided that. A feature that nothing mentions is off without a reason.
    pub reason: Option<Reason>,
    /// What had decided the opposite before.
    pub overrode: Option<Reason>,
    /// The feature's sign in clang's feature string, if it is there.
    pub listed: Option<bool>,
    /// Whether the backend decided, and not clang.
    pub by_backend: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Driver,
    Frontend,
    Backend,
}

struct Records<'a> {
    release: Release,
    record: &'a Record,
    frontend: &'a FeatureMap,
    backend: &'a [Step],
    /// Clang's implications and the backend's.
    graphs: [Option<&'static Implications>; 2],
}

/// Why a feature is on or off in a pass. `None` if the pass was resolved without a record.
pub fn why(pass: &Pass, feature: Feature) -> Option<Why> {
    let (target, record) = (&pass.target, pass.record.as_deref()?);
    let enabled = target.enabled(record.cpu_argument).ok();
    let records = Records {
        release: target.release(),
        record,
        frontend: &target.features,
        backend: enabled.as_ref().map_or(&[], FeatureMap::steps),
        graphs: [target.target().ok()?.implications(), target.backend().ok().map(|backend| backend.implications())],
    };

    let on = target.is_on(feature);
    let stages: &[Stage] = match target.features.get(feature) == Some(on) {
        true => &[Stage::Frontend, Stage::Backend],
        false => &[Stage::Backend, Stage::Frontend, Stage::Driver],
    };
    let found = stages.iter().find_map(|&stage| Some((stage, records.trace(stage, usize::MAX, feature, on)?)));
    let opposite = [Stage::Frontend, Stage::Driver, Stage::Backend].into_iter();
    let cancelled = || records.follow(Stage::Driver, &record.overridden, feature, !on);
    let overrode =
        cancelled().or_else(|| opposite.filter_map(|stage| records.trace(stage, usize::MAX, feature, !on)).next());
    // A CPU or a default often clears a feature only to set it again. That is no news.
    let decisive = found.as_ref().map(|(_, reason)| reason.cause.argument());
    let overrode = overrode
        .filter(|earlier| Some(earlier.cause.argument()) != decisive && (!on || earlier.cause.argument().is_some()));
    Some(Why {
        on,
        by_backend: found.as_ref().is_some_and(|(stage, _)| *stage == Stage::Backend),
        reason: found.map(|(_, reason)| reason),
        overrode,
        listed: [true, false].into_iter().find(|&sign| target.features.listed(sign).contains(feature)),
    })
}

impl Records<'_> {
    /// Why a stage, within its first `limit` steps, last gave the feature this state.
    fn trace(&self, stage: Stage, limit: usize, feature: Feature, on: bool) -> Option<Reason> {
        let steps = match stage {
            Stage::Driver => &self.record.driver_steps,
            Stage::Frontend => self.frontend.steps(),
            Stage::Backend => self.backend,
        };
        self.follow(stage, &steps[..steps.len().min(limit)], feature, on)
    }

    fn follow(&self, stage: Stage, steps: &[Step], feature: Feature, on: bool) -> Option<Reason> {
        // Of the last steps that agree, the first made the change and the others only repeated it.
        let touching = steps.iter().enumerate().rev().filter(|(_, step)| (step.named | step.carried).contains(feature));
        let agreeing = touching.skip_while(|(_, step)| step.on != on).take_while(|(_, step)| step.on == on);
        let mut candidates: Vec<(usize, &Step)> = agreeing.collect();
        candidates.reverse();
        let mut reasons = candidates.into_iter().filter_map(|(index, step)| {
            let (first, links) = self.path(stage, step, feature);
            let mut reason = match step.cause {
                Cause::Earlier => self.before(stage, first, on)?,
                Cause::Follows(leader) => {
                    let mut reason = self.trace(stage, index, leader, on).or_else(|| self.before(stage, leader, on))?;
                    reason.links.push(Link::Companion(first));
                    reason
                }
                cause => Reason { cause, first, links: Vec::new() },
            };
            reason.links.extend(links);
            Some(reason)
        });
        // A flag that turns off what was off anyway is still what its author wants to hear of.
        let earliest = reasons.next()?;
        let by_argument = |reason: &Reason| matches!(reason.cause, Cause::Argument(_));
        Some(if on || by_argument(&earliest) { earliest } else { reasons.find(by_argument).unwrap_or(earliest) })
    }

    /// Why the stage before this one handed the feature over.
    fn before(&self, stage: Stage, feature: Feature, on: bool) -> Option<Reason> {
        match stage {
            Stage::Backend => self.trace(Stage::Frontend, usize::MAX, feature, on),
            Stage::Frontend => match self.record.requests.find(feature, on)? {
                Cause::Earlier => self.trace(Stage::Driver, usize::MAX, feature, on),
                Cause::Follows(leader) if leader != feature => {
                    let cause = self.record.requests.find(leader, on).filter(|cause| cause.argument().is_some());
                    let direct = cause.map(|cause| Reason { cause, first: leader, links: Vec::new() });
                    let mut reason = direct.or_else(|| self.trace(Stage::Driver, usize::MAX, leader, on))?;
                    reason.links.push(Link::Companion(feature));
                    Some(reason)
                }
                cause => Some(Reason { cause, first: feature, links: Vec::new() }),
            },
            Stage::Driver => None,
        }
    }

    /// The shortest way from a feature that the step names to one that it carries.
    fn path(&self, stage: Stage, step: &Step, goal: Feature) -> (Feature, Vec<Link>) {
        let graph = self.graphs[usize::from(stage == Stage::Backend)].or(self.graphs[1]);
        let touched = step.named | step.carried;
        let neighbours = |from: Feature| -> FeatureSet {
            let Some(graph) = graph else { return FeatureSet::EMPTY };
            match step.on {
                true => *graph.direct(from, self.release),
                false => touched.iter().filter(|&other| graph.direct(other, self.release).contains(from)).collect(),
            }
        };
        let mut came_from: HashMap<Feature, Option<Feature>> = step.named.iter().map(|named| (named, None)).collect();
        let mut queue: VecDeque<Feature> = step.named.iter().collect();
        while let Some(from) = queue.pop_front().filter(|_| !came_from.contains_key(&goal)) {
            for next in neighbours(from).iter() {
                came_from.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(from)
                });
            }
        }
        if !came_from.contains_key(&goal) {
            return step.named.iter().next().map_or((goal, Vec::new()), |first| (first, vec![Link::Companion(goal)]));
        }
        let mut way: Vec<Feature> = std::iter::successors(Some(goal), |feature| came_from[feature]).collect();
        let first = way.pop().unwrap_or(goal);
        (first, way.into_iter().rev().map(Link::Implication).collect())
    }
}
