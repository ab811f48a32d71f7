// RigForge's C interface: see docs/c-api.md.
// Generated from native/ffi by its test "bindings". Do not edit.

#ifndef RIGFORGE_H
#define RIGFORGE_H

#include <stdint.h>

// The release that this header belongs to: major * 1000000 + minor * 1000 + patch.
#define RF_VERSION 1000

// The index of a clip that the profile does not have, and the clip of a swing that was
// switched on by hand.
#define RF_NO_CLIP UINT32_MAX

// What every function returns. Unless it is `RF_OK`, `rf_last_error` says why.
typedef int32_t RfStatus;

// An object in the library, until `rf_destroy`. Never 0, and never given out twice.
typedef uint64_t RfHandle;

// A point or a direction.
typedef struct RfVec3 {
  float x;
  float y;
  float z;
} RfVec3;

// Every point within `radius` of the segment from `a` to `b`. A sphere has `a` and `b` alike.
typedef struct RfCapsule {
  // The centre of one cap.
  struct RfVec3 a;
  // The centre of the other.
  struct RfVec3 b;
  // In the units of `a` and `b`.
  float radius;
} RfCapsule;

// A character or a plain shape in one world. It goes stale when the actor is removed.
typedef struct RfActorId {
  // Used again after a removal.
  uint32_t index;
  // Tells one user of an index from the next. Never 0 in a real id.
  uint32_t generation;
} RfActorId;

// Which actors a query sees.
typedef struct RfQueryFilter {
  // Usually the one who asks. The default id ignores nobody.
  struct RfActorId ignore;
  // Actors of this team are spared. 0 is no team.
  uint32_t team;
  // A bit for each layer to look at.
  uint32_t layers;
  // `RF_QUERY_FILTER_SEES_INVULNERABLE`, or 0.
  uint32_t flags;
} RfQueryFilter;
// Finds invulnerable actors too, as a lock-on or a line of sight would.
#define RF_QUERY_FILTER_SEES_INVULNERABLE 1

// What a query found on one actor.
typedef struct RfQueryHit {
  // Who it is.
  struct RfActorId target;
  // The hurtbox touched first, or the most deeply where several overlap from the start.
  uint32_t hurtbox;
  // How far the ray or capsule had gone. 0 for an overlap.
  float distance_m;
  // On the target's surface.
  struct RfVec3 point;
  // Out of the target.
  struct RfVec3 normal;
} RfQueryHit;

// What holds for a whole world.
typedef struct RfHitWorldSettings {
  // A root that moves faster than this, and farther than `teleport_distance_m` in one frame,
  // has teleported. Raise it for targets as fast as arrows.
  float teleport_speed_mps;
  // Keeps short frames and hit-stops from turning a nudge into a teleport.
  float teleport_distance_m;
  // An attack that is neither fading in nor out is live from this weight on.
  float min_weight;
  // 1 sweeps on the caller's thread. More start a pool, which pays from about a thousand actors.
  uint32_t threads;
} RfHitWorldSettings;

// One actor on one frame.
typedef struct RfActorFrame {
  // Who it is.
  struct RfActorId actor;
  // Where its poses begin in `poses`: its root, then its model's posed bones.
  uint32_t first_pose;
  // Where its clips begin in `clips`.
  uint32_t first_clip;
  // How many clips it plays.
  uint32_t clip_count;
  // Any of `RF_ACTOR_FRAME_INVULNERABLE` and `RF_ACTOR_FRAME_TELEPORTED`.
  uint32_t flags;
  // Actors of one team spare each other. 0 is no team.
  uint32_t team;
  // A bit for each layer that it is on.
  uint32_t layers;
  // A bit for each layer that its strikers hit.
  uint32_t hits_layers;
  // A bit for each striker that is live whatever the clips say. Setting a bit starts a swing.
  uint32_t strikers_on;
  // A bit for each striker that is not live whatever the clips say. It beats `strikers_on`.
  uint32_t strikers_off;
  // After how long a swing may hit the same target again. 0 is never.
  float rehit_s;
} RfActorFrame;
// Takes no hit, and does not use up a swing's hit on it.
#define RF_ACTOR_FRAME_INVULNERABLE 1
// Jumped to where it is, so nothing is hit on the way.
#define RF_ACTOR_FRAME_TELEPORTED 2

// From a bone's space to the world's. A matrix, since bones may be stretched or mirrored.
typedef struct RfPose {
  // The bone's X axis, as long as its scale.
  struct RfVec3 x_axis;
  // Its Y axis.
  struct RfVec3 y_axis;
  // Its Z axis.
  struct RfVec3 z_axis;
  // Its origin, in metres.
  struct RfVec3 position;
} RfPose;

// A clip that an actor is playing on this frame.
typedef struct RfPlayingClip {
  // Index into the profile's clips, or `RF_NO_CLIP`.
  uint32_t clip;
  // At the end of the frame. A looping clip's time may be wrapped or keep counting.
  float time_s;
  // Clip seconds per second; negative backwards. It tells playing on from a restart or a seek.
  float speed;
  // From 0 to 1: its weight in its layer times the layer's own.
  float weight;
  // A higher layer covers the lower ones by the sum of its weights.
  uint32_t layer;
  // The bones that it moves: 0 for all, or what `rf_hit_world_add_mask` gave.
  uint32_t mask;
  // `RF_PLAYING_CLIP_LOOPING`, or 0.
  uint32_t flags;
} RfPlayingClip;
// The clip starts again at its end, and each pass through a window is a swing of its own.
#define RF_PLAYING_CLIP_LOOPING 1

// Everything that one step takes. The arrays are read in place, and not kept. An actor that is
// left out is switched off: it deals and takes nothing, and comes back with no history.
typedef struct RfHitFrame {
  // In any order, each at most once.
  const struct RfActorFrame *actors;
  // In world space, at the end of the frame.
  const struct RfPose *poses;
  // Without additive clips.
  const struct RfPlayingClip *clips;
  // The length of `actors`.
  uint32_t actor_count;
  // The length of `poses`.
  uint32_t pose_count;
  // The length of `clips`.
  uint32_t clip_count;
  // Since the last step. 0 in a hit-stop.
  float dt_s;
} RfHitFrame;

// A striker's first touch of a target.
typedef struct RfHit {
  // Unique in the world, and shared by all hits of one swing.
  uint64_t swing;
  // Whose striker it is.
  struct RfActorId attacker;
  // What it touched.
  struct RfActorId target;
  // Index into the attacker's strikers.
  uint32_t striker;
  // Index into the target's hurtboxes; 0 for a plain shape.
  uint32_t hurtbox;
  // The clip whose window is open, or `RF_NO_CLIP`.
  uint32_t clip;
  // That clip's time at the touch.
  float clip_time_s;
  // From the start of the frame.
  float time_s;
  // The same as a share of the frame, which orders hits even when no time passes.
  float fraction;
  // On the target's surface.
  struct RfVec3 point;
  // Out of the target, towards the striker.
  struct RfVec3 normal;
  // Of the striker where it touches, in metres per second. Zero when no time passes.
  struct RfVec3 velocity;
  // The striker's bone at the touch.
  struct RfPose striker_pose;
} RfHit;

// The call did its work.
#define RF_OK 0

// The call was refused, and changed nothing.
#define RF_ERROR 1

// Nothing was written but the count that is needed. Call again with that much room.
#define RF_BUFFER_TOO_SMALL 2

// A fault in RigForge. Destroy the object that the call was about.
#define RF_INTERNAL_ERROR 3

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Destroys an object of any kind, and waits for its threads to end. Destroying 0 does nothing.
RfStatus rf_destroy(RfHandle handle);

// How many objects have not been destroyed, for finding leaks.
RfStatus rf_object_count(uint32_t *count);

// The actors that a capsule or sphere overlaps, one entry for each.
RfStatus rf_hit_world_overlap(RfHandle world,
                              const struct RfCapsule *capsule,
                              const struct RfQueryFilter *filter,
                              struct RfQueryHit *hits,
                              uint32_t capacity,
                              uint32_t *count);

// The actors on a ray, one entry for each, the nearest first. `distance_m` may be infinite.
RfStatus rf_hit_world_raycast(RfHandle world,
                              const struct RfVec3 *origin,
                              const struct RfVec3 *direction,
                              float distance_m,
                              const struct RfQueryFilter *filter,
                              struct RfQueryHit *hits,
                              uint32_t capacity,
                              uint32_t *count);

// The actors that a capsule or sphere touches on a straight way, one entry for each, the nearest
// first. `distance_m` may be infinite.
RfStatus rf_hit_world_capsule_cast(RfHandle world,
                                   const struct RfCapsule *capsule,
                                   const struct RfVec3 *direction,
                                   float distance_m,
                                   const struct RfQueryFilter *filter,
                                   struct RfQueryHit *hits,
                                   uint32_t capacity,
                                   uint32_t *count);

// The settings that suit most games. Start from these.
RfStatus rf_hit_world_default_settings(struct RfHitWorldSettings *settings);

// Makes an empty world.
RfStatus rf_hit_world_create(const struct RfHitWorldSettings *settings, RfHandle *world);

// Adds a character. Its poses in a frame are its root's, then those of `rf_profile_hit_bones`.
RfStatus rf_hit_world_add_character(RfHandle world, RfHandle profile, struct RfActorId *actor);

// Adds a capsule or a sphere as a target. It has one pose in a frame, and is in that pose's space.
RfStatus rf_hit_world_add_capsule(RfHandle world,
                                  const struct RfCapsule *capsule,
                                  struct RfActorId *actor);

// Adds a box as a target. It has one pose in a frame, and lies along that pose's axes.
RfStatus rf_hit_world_add_box(RfHandle world,
                              const struct RfVec3 *center,
                              const struct RfVec3 *half_extents,
                              struct RfActorId *actor);

// Removes an actor. The hits of the last step stay as they are.
RfStatus rf_hit_world_remove(RfHandle world, struct RfActorId actor);

// Makes a mask for playing clips from indices into a profile's bones. Equal sets share one.
RfStatus rf_hit_world_add_mask(RfHandle world,
                               const uint32_t *bones,
                               uint32_t bone_count,
                               uint32_t *mask);

// Moves the actors to their new poses and finds the hits on the way. A frame that is refused
// leaves the world as it was.
RfStatus rf_hit_world_step(RfHandle world, const struct RfHitFrame *frame);

// The hits of the last step, the earliest first. They can be read until the next step, so a
// short buffer loses none.
RfStatus rf_hit_world_hits(RfHandle world, struct RfHit *hits, uint32_t capacity, uint32_t *count);

// Loads the bytes of a `.rfprofile` file. Characters that were added from it outlive its handle.
RfStatus rf_profile_load(const uint8_t *bytes, uint32_t length, RfHandle *profile);

// A profile's bones, strikers, hurtboxes and clips, as JSON.
RfStatus rf_profile_describe(RfHandle profile, uint8_t *json, uint32_t capacity, uint32_t *length);

// The bones whose poses follow the root's in a hit frame, as indices into the profile's bones.
RfStatus rf_profile_hit_bones(RfHandle profile,
                              uint32_t *bones,
                              uint32_t capacity,
                              uint32_t *count);

// Why this thread's last failed call failed, as JSON: `{"code": ..., "message": ...}`, or `null`
// if none has. A failure of this function does not replace it.
RfStatus rf_last_error(uint8_t *json, uint32_t capacity, uint32_t *length);

// Call this first, with `RF_VERSION`. It fails if the loaded library is older than that.
RfStatus rf_require_version(uint32_t version);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RIGFORGE_H */
