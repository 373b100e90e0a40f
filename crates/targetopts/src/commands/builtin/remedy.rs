//! What to add to a line so that it can call a builtin. Each remedy is tried before it is offered.

use catalog::{Builtin, Obstacle, Requirement, SpecialType};
use driver::{Line, Pass, Resolver, Role, TargetInfo};
use serde::Serialize;
use target_info::Releases;

use super::verdict::{needs_sme, obstacle};

/// What a flag chooses on a GPU. Every other feature there is the processor's: a flag could talk
/// clang into it, but not the hardware.
const GPU_MODES: [&str; 2] = ["wavefrontsize", "ptx"];

/// The back end refuses a version of PTX that is older than the processor.
const PTX_MUST_KNOW_PROCESSOR: Releases = Releases::since(22);
/// The version that introduced each of the processors that the default one lacks.
const FIRST_PTX: &[(&str, &str)] = &[
    ("ptx50", "sm_60 sm_61 sm_62"),
    ("ptx60", "sm_70"),
    ("ptx61", "sm_72"),
    ("ptx63", "sm_75"),
    ("ptx70", "sm_80"),
    ("ptx71", "sm_86"),
    ("ptx74", "sm_87"),
    ("ptx78", "sm_89 sm_90"),
    ("ptx80", "sm_90a"),
    ("ptx86", "sm_100 sm_100a sm_101 sm_101a"),
    ("ptx87", "sm_120 sm_120a"),
    ("ptx88", "sm_100f sm_101f sm_103 sm_103a sm_103f sm_120f sm_121 sm_121a sm_121f"),
    ("ptx90", "sm_88 sm_110 sm_110a sm_110f"),
];

#[derive(Default, Serialize)]
pub struct Remedy {
    /// The flags to add.
    pub flags: Vec<String>,
    /// If it takes another processor: all that would do. The flags choose the least of them.
    pub processors: Vec<String>,
}

/// Flags in groups, each of which has one purpose.
type Steps = Vec<Vec<String>>;

/// A change of processor.
struct Switch {
    cpu: &'static str,
    flags: Vec<String>,
    /// The position of its pass in the changed line.
    pass: usize,
    /// How many features the call lacks there.
    missing: usize,
    /// How many are on.
    feature_count: usize,
}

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
        if !matches!(self.obstacle(target), Some(Obstacle::Features(_))) {
            return Remedy::default();
        }
        let mut cpus = target.target().map_or(Vec::new(), |rules| rules.cpus(&target.triple));
        cpus.sort_by_key(|name| natural_order(name));
        let switches: Vec<Switch> = cpus.into_iter().filter_map(|cpu| self.switch_to(cpu, role, target)).collect();
        let suffices = |switch: &&Switch| switch.missing == 0 || target.gpu.is_some();
        let ways: Vec<_> =
            switches.iter().filter(suffices).filter_map(|switch| Some((switch, self.after(switch)?))).collect();
        // Among GPUs the oldest is the least, though newer ones drop features.
        let size = |switch: &Switch| if target.gpu.is_some() { 0 } else { switch.feature_count };
        let least = ways.iter().min_by_key(|(switch, flags)| (flags.len(), size(switch), flags[0].len()));
        // An optional extension, such as Arm's CDE, may take both another processor and a flag.
        let nearest = || self.after(switches.iter().min_by_key(|switch| (switch.missing, size(switch)))?);
        Remedy {
            flags: least.map(|(_, flags)| flags.clone()).or_else(nearest).unwrap_or_default(),
            processors: ways.iter().map(|(switch, _)| switch.cpu.to_owned()).collect(),
        }
    }

    /// The switch's flags, and those that the call still needs then.
    fn after(&self, switch: &Switch) -> Option<Vec<String>> {
        if switch.missing == 0 {
            return Some(switch.flags.clone());
        }
        let further = Search { line: &self.line.with(&switch.flags), pass: switch.pass, ..*self }.flags()?;
        let is_extended = |flag: &&String| further.iter().any(|later| later.starts_with(&format!("{flag}+")));
        Some(switch.flags.iter().filter(|flag| !is_extended(flag)).chain(&further).cloned().collect())
    }

    fn switch_to(&self, cpu: &'static str, role: Role, now: &TargetInfo) -> Option<Switch> {
        let is_front_end = self.line.flags().any(|(_, word)| matches!(word, "-cc1" | "-triple" | "-target-cpu"));
        let mut choices = match role {
            _ if is_front_end => vec![vec!["-target-cpu".into(), cpu.into()]],
            Role::Device => vec![
                vec![format!("--no-offload-arch={}", now.cpu_label()), format!("--offload-arch={cpu}")],
                vec![format!("-Xopenmp-target={}", now.triple), format!("-march={cpu}")],
            ],
            Role::Host => vec![vec![format!("-mcpu={cpu}")], vec![format!("-march={cpu}")]],
        };
        // Some GPUs refuse a line that asks for wide wavefronts.
        if now.features.has_named("wavefrontsize64") && !is_front_end {
            choices.push([&choices[0][..], &["-mno-wavefrontsize64".into()]].concat());
        }
        choices.into_iter().find_map(|flags| {
            let passes = self.resolver.resolve(&self.line.with(&flags)).ok()?.passes;
            let chosen = passes.iter().position(|pass| pass.role == role && pass.target.cpu_name() == cpu);
            // A pass for the old processor would still fail.
            let remains = |pass: &Pass| pass.role == role && pass.target.cpu_label() == now.cpu_label();
            let pass = chosen.filter(|_| !passes.iter().any(remains))?;
            let target = &passes[pass].target;
            let missing = match self.obstacle(target) {
                None => 0,
                Some(Obstacle::Features(missing)) => missing.fewest_features(),
                Some(_) => return None,
            };
            let feature_count = target.enabled(None).map_or(0, |enabled| enabled.on().len());
            Some(Switch { cpu, flags, pass, missing, feature_count })
        })
    }

    /// What keeps the call from compiling, even if that is the fault of a flag that was just added.
    fn obstacle(&self, target: &TargetInfo) -> Option<Obstacle> {
        obstacle(self.builtin, target).or_else(|| Some(Obstacle::Features(Requirement::Feature(later_ptx(target)?))))
    }

    fn target_with(&self, steps: &[Vec<String>]) -> Option<TargetInfo> {
        Some(self.resolver.resolve(&self.line.with(&steps.concat())).ok()?.passes.into_iter().nth(self.pass)?.target)
    }

    fn is_enough(&self, steps: &[Vec<String>]) -> bool {
        self.target_with(steps).is_some_and(|target| self.obstacle(&target).is_none())
    }

    /// The flags that suffice on the line's own processor.
    fn flags(&self) -> Option<Vec<String>> {
        let mut steps = Steps::new();
        match self.obstacle(&self.target_with(&steps)?) {
            Some(Obstacle::MicrosoftExtensions) => steps.push(vec!["-fms-extensions".into()]),
            Some(Obstacle::Type(SpecialType::DoubleDouble)) => steps.push(vec!["-mabi=ibmlongdouble".into()]),
            _ => {}
        }
        // First what the builtin needs, and then what those flags need.
        for _ in 0..2 {
            if let Some(Obstacle::Features(missing)) = self.obstacle(&self.target_with(&steps)?) {
                steps = self.supply(&missing, steps)?;
            }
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
            // Clang refuses some features until another is on, and that can be either of them.
            Requirement::All(parts) => {
                let add = |steps, part| self.supply(part, steps);
                parts.iter().try_fold(steps.clone(), add).or_else(|| parts.iter().try_rfold(steps, add))
            }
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

/// The version of PTX that the processor needs, if the target has an older one.
fn later_ptx(target: &TargetInfo) -> Option<&'static str> {
    let (first, _) = FIRST_PTX.iter().find(|(_, cpus)| cpus.split(' ').any(|cpu| cpu == target.cpu_name()))?;
    let names = target.features.on().iter().map(|feature| target.features.names().name(feature));
    let chosen = names.filter(|name| name.starts_with("ptx")).max()?;
    (chosen < *first && PTX_MUST_KNOW_PROCESSOR.contains(target.release())).then_some(first)
}

/// Puts `gfx90a` before `gfx1030`, and `pwr9` before `pwr10`.
fn natural_order(name: &str) -> (bool, &str, usize, &str) {
    let (stem, number) = name.split_at(name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(name.len()));
    // AMD's last digit is hexadecimal, and NVIDIA's `a` and `f` mark variants.
    let digits = if stem == "gfx" { number } else { number.trim_end_matches(char::is_alphabetic) };
    (name.ends_with("generic"), stem, digits.len(), number)
}
