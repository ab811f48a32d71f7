//! A pose against the joints' limits. Neither function allocates.

use rigforge_ragdoll::JointReading;
use rigforge_rig::Pose;

use crate::handles::Handle;
use crate::memory::{self, extent};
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
        memory::apart(&[
            extent(bones, bone_count, "bones"),
            extent(readings, reading_count, "readings"),
        ])?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::assert_refused;

    #[test]
    fn readings_on_top_of_the_bones_are_refused() {
        let mut room = [0_u64; 64];
        let at = room.as_mut_ptr();
        // SAFETY: there is room for one item of either kind.
        assert_refused(unsafe { rf_ragdoll_read_joints(0, at.cast(), 1, at.cast(), 1) }, "overlap");
    }
}
