//! A pose against the joints' limits. Neither function allocates.

use rigforge_ragdoll::JointReading;
use rigforge_rig::Pose;

use crate::handles::Handle;
use crate::memory;
use crate::profile::Loaded;
use crate::status::{Status, guard};

/// Takes the bone of each body, in any one space of Unity's handedness. Writes a reading for each
/// joint, of which there is one fewer: joint `i` hangs body `i + 1`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_read_joints(
    profile: Handle,
    bones: *const Pose,
    bone_count: u32,
    readings: *mut JointReading,
    reading_count: u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let bones = memory::slice(bones, bone_count, "bones")?;
        let readings = memory::slice_mut(readings, reading_count, "readings")?;
        Loaded::get(profile)?.ragdoll_model()?.0.read_joints(bones, readings).map(drop)
    })
}

/// Makes the bone of each body that of the nearest pose inside the limits. The hips stay, and what
/// hangs from a corrected joint goes along.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rf_ragdoll_clamp_to_limits(
    profile: Handle,
    bones: *mut Pose,
    bone_count: u32,
) -> Status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let bones = memory::slice_mut(bones, bone_count, "bones")?;
        Loaded::get(profile)?.ragdoll_model()?.0.clamp_to_limits(bones)
    })
}
