//! What a prefab remembers of its set-up, so that it is known when stale and keeps its tuning.

use std::collections::BTreeMap;

use rigforge_character::digest;
use rigforge_phys::passport::Passport;
use rigforge_phys::translate::{Options, Translation};
use rigforge_phys::tune::Tuned;
use rigforge_plan::{Plan, Solver};
use rigforge_rig::Diagnostic;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const SET_UP_AGAIN: &str = "Run Set Up Physics. Until then a check measures a fresh copy";

/// Users store it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stamp {
    /// A digest of the passport.
    export: String,
    solver: Solver,
    pub(super) decompose: bool,
    /// A digest of the untuned plan, so a later RigForge that makes the same finds nothing stale.
    plan: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tuning: Option<Tuning>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Tuning {
    runs: usize,
    /// As the report lists them. They are read only for the plan that they were made to.
    changes: Value,
    /// By their JSON pointers into the plan.
    values: BTreeMap<String, Value>,
}

impl Stamp {
    pub(super) fn new(passport: &Passport, options: Options, untuned: &Plan) -> Self {
        let Options { solver, decompose, .. } = options;
        Self { export: digest(passport), solver, decompose, plan: digest(untuned), tuning: None }
    }

    /// Why what was set up is not what would be set up now, if it is not.
    pub(super) fn staleness(&self, saved: Option<&Self>) -> Option<Diagnostic> {
        let Some(saved) = saved else {
            return Some(Diagnostic::new("not-set-up", "It has not been set up", SET_UP_AGAIN));
        };
        let cause = if saved.export != self.export {
            "from another export"
        } else if saved.solver != self.solver {
            "for the other Solver Type"
        } else if saved.plan == self.plan {
            return None;
        } else if saved.decompose != self.decompose {
            "with other colliders for moving meshes"
        } else {
            "by another version of RigForge"
        };
        let cause = format!("Its prefab was set up {cause}");
        Some(Diagnostic::new("prefab-stale", cause, SET_UP_AGAIN))
    }

    /// Whether tuning changed anything.
    pub(super) fn is_tuned(&self) -> bool {
        self.tuning.as_ref().is_some_and(|tuning| !tuning.values.is_empty())
    }

    pub(super) fn keep(&mut self, untuned: &Plan, tuned: &Tuned) {
        let mut values = BTreeMap::new();
        differences("", &json!(untuned), &json!(tuned.translation.plan), &mut values);
        self.tuning = Some(Tuning { runs: tuned.runs, changes: json!(tuned.changes), values });
    }

    /// Makes the remembered changes again. The stamp must not be stale.
    pub(super) fn tuned(&self, untuned: &Translation) -> Option<Tuned> {
        let Tuning { runs, changes, values } = self.tuning.as_ref()?;
        let mut plan = json!(untuned.plan);
        for (pointer, value) in values {
            // Tuning changes only numbers of bodies and joints. An edited stamp could otherwise nest
            // values until the stack overflows, or set a time step with which no run ends.
            let is_tunable = ["/bodies/", "/joints/"].iter().any(|it| pointer.starts_with(it));
            let place =
                plan.pointer_mut(pointer).filter(|place| is_tunable && place.is_number())?;
            *place = value.as_number()?.clone().into();
        }
        let plan = Plan::deserialize(plan).ok().filter(|plan| plan.fault().is_none())?;
        Some(Tuned {
            translation: Translation { plan, ..untuned.clone() },
            changes: Vec::deserialize(changes).ok()?,
            // Only a check tells.
            passed: false,
            runs: *runs,
        })
    }
}

fn differences(pointer: &str, from: &Value, to: &Value, found: &mut BTreeMap<String, Value>) {
    match (from, to) {
        _ if from == to => {}
        (Value::Array(from), Value::Array(to)) if from.len() == to.len() => {
            for (index, (from, to)) in from.iter().zip(to).enumerate() {
                differences(&format!("{pointer}/{index}"), from, to, found);
            }
        }
        (Value::Object(from), Value::Object(to)) if from.keys().eq(to.keys()) => {
            for (key, to) in to {
                differences(&format!("{pointer}/{key}"), &from[key], to, found);
            }
        }
        _ => drop(found.insert(pointer.to_owned(), to.clone())),
    }
}
