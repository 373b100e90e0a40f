//! What to add to a line so that it can call a builtin. Each remedy is tried before it is offered.

use catalog::{Builtin, Obstacle, Requirement};
use driver::{Line, Resolver, Role, TargetInfo};
use serde::Serialize;

use super::verdict::{needs_sme, obstacle};

/// What a flag chooses on a GPU. Every other feature there is the processor's: a flag could talk
/// clang into it, but not the hardware.
const GPU_MODES: [&str; 2] = ["wavefrontsize", "ptx"];

#[derive(Default, Serialize)]
pub struct Remedy {
    /// The flags to add.
    pub flags: Vec<String>,
    /// If it takes another processor: all that would do. The flags choose the least of them.
    pub processors: Vec<String>,
}

/// Flags in groups, each of which has one purpose.
type Steps = Vec<Vec<String>>;

pub struct Search<'a> {
    pub builtin: Builtin,
    pub resolver: &'a Resolver<'a>,
    pub line: &'a Line,
    /// The position of the pass among the line's.
    pub pass: usize,
}

impl Search<'_> {
    pub fn remedy(&self, role: Role, target: &TargetInfo) -> Remedy {
        if let Some(flags) = self.flags() {
            return Remedy { flags, processors: Vec::new() };
        }
        if !matches!(obstacle(self.builtin, target), Some(Obstacle::Features(_))) {
            return Remedy::default();
        }
        let mut cpus = target.target().map_or(Vec::new(), |rules| rules.cpus(&target.triple));
        cpus.sort_by_key(|name| natural_order(name));
        let ways: Vec<_> =
            cpus.into_iter().filter_map(|cpu| Some((cpu, self.on_processor(cpu, role, target)?))).collect();
        // Among GPUs the oldest is the least, though newer ones drop features.
        let size = |count: usize| if target.gpu.is_some() { 0 } else { count };
        let least =
            ways.iter().map(|(_, way)| way).min_by_key(|(count, flags)| (flags.len(), size(*count), flags[0].len()));
        Remedy {
            flags: least.map_or(Vec::new(), |(_, flags)| flags.clone()),
            processors: ways.iter().map(|(cpu, _)| (*cpu).to_owned()).collect(),
        }
    }

    /// How many features the processor has on, and the flags that make the call work on it.
    fn on_processor(&self, cpu: &str, role: Role, now: &TargetInfo) -> Option<(usize, Vec<String>)> {
        let replace = || vec![format!("--no-offload-arch={}", now.cpu_name()), format!("--offload-arch={cpu}")];
        let choices =
            [vec![format!("-mcpu={cpu}")], vec![format!("-march={cpu}")], vec!["-target-cpu".into(), cpu.into()]];
        let is_front_end = self.line.flags().any(|(_, word)| matches!(word, "-cc1" | "-triple" | "-target-cpu"));
        let choices = match role {
            _ if is_front_end => &choices[2..],
            Role::Device => &[replace()],
            Role::Host => &choices[..2],
        };
        choices.iter().find_map(|choice| {
            let line = self.line.with(choice);
            let passes = self.resolver.resolve(&line).ok()?.passes;
            let pass = passes.iter().position(|pass| pass.role == role && pass.target.cpu_name() == cpu)?;
            let target = &passes[pass].target;
            let further = match obstacle(self.builtin, target) {
                None => Vec::new(),
                Some(_) => target.gpu.and_then(|_| Search { line: &line, pass, ..*self }.flags())?,
            };
            let feature_count = target.enabled(None).map_or(0, |enabled| enabled.on().len());
            Some((feature_count, [&choice[..], &further].concat()))
        })
    }

    fn target_with(&self, steps: &[Vec<String>]) -> Option<TargetInfo> {
        Some(self.resolver.resolve(&self.line.with(&steps.concat())).ok()?.passes.into_iter().nth(self.pass)?.target)
    }

    fn is_enough(&self, steps: &[Vec<String>]) -> bool {
        self.target_with(steps).is_some_and(|target| obstacle(self.builtin, &target).is_none())
    }

    /// The flags that suffice on the line's own processor.
    fn flags(&self) -> Option<Vec<String>> {
        let mut steps = Steps::new();
        match obstacle(self.builtin, &self.target_with(&steps)?) {
            Some(Obstacle::MicrosoftExtensions) => steps.push(vec!["-fms-extensions".into()]),
            Some(Obstacle::DoubleDouble) => steps.push(vec!["-mabi=ibmlongdouble".into()]),
            _ => {}
        }
        if let Some(Obstacle::Features(missing)) = obstacle(self.builtin, &self.target_with(&steps)?) {
            steps = self.supply(&missing, steps)?;
        }
        // A later flag often implies an earlier one, or repeats and extends it.
        for position in (0..steps.len()).rev() {
            let fewer = [&steps[..position], &steps[position + 1..]].concat();
            if self.is_enough(&fewer) {
                steps = fewer;
            }
        }
        self.is_enough(&steps).then(|| steps.concat())
    }

    fn supply(&self, missing: &Requirement, mut steps: Steps) -> Option<Steps> {
        match missing {
            Requirement::All(parts) => parts.iter().try_fold(steps, |steps, part| self.supply(part, steps)),
            Requirement::Any(parts) => {
                let (streaming, plain): (Vec<_>, Vec<_>) = parts.iter().partition(|part| needs_sme(part, &|_| true));
                plain.into_iter().chain(streaming).find_map(|part| self.supply(part, steps.clone()))
            }
            Requirement::Feature(name) => {
                let target = self.target_with(&steps)?;
                if !target.features.has_named(name) {
                    let is_choice = target.gpu.is_none() || GPU_MODES.iter().any(|mode| name.starts_with(mode));
                    let feature = target.features.names().find(name).filter(|_| is_choice)?;
                    steps.push(self.resolver.flags_to_enable(&self.line.with(&steps.concat()), self.pass, feature)?);
                }
                Some(steps)
            }
        }
    }
}

/// Puts `gfx90a` before `gfx1030`, and `pwr9` before `pwr10`.
fn natural_order(name: &str) -> (bool, &str, usize, &str) {
    let (stem, number) = name.split_at(name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(name.len()));
    // AMD's last digit is hexadecimal, and NVIDIA's `a` and `f` mark variants.
    let digits = if stem == "gfx" { number } else { number.trim_end_matches(char::is_alphabetic) };
    (name.ends_with("generic"), stem, digits.len(), number)
}
