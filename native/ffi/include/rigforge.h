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

// Nothing stopped the swing.
#define RF_BLOCK_NONE 0

// A part of the level did.
#define RF_BLOCK_WALL 1

// A shield did.
#define RF_BLOCK_SHIELD 2

// Another live weapon did.
#define RF_BLOCK_BLADE 3

// What every function returns. Unless it is `RF_OK`, `rf_last_error` says why.
typedef int32_t RfStatus;

// An object in the library, until `rf_destroy`. Never 0, and never given out twice.
typedef uint64_t RfHandle;

// A character or a plain shape in one world. It goes stale when the actor is removed.
typedef struct RfActorId {
  // Used again after a removal.
  uint32_t index;
  // Tells one user of an index from the next. Never 0 in a real id.
  uint32_t generation;
} RfActorId;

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
  // Any of `RF_ACTOR_FRAME_INVULNERABLE`, `RF_ACTOR_FRAME_TELEPORTED` and
  // `RF_ACTOR_FRAME_CLASHES`.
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
// Its live weapons stop, and are stopped by, those of other teams' actors that have this flag.
#define RF_ACTOR_FRAME_CLASHES 4

// A point or a direction.
typedef struct RfVec3 {
  float x;
  float y;
  float z;
} RfVec3;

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

// The way of one live striker through a frame.
typedef struct RfStroke {
  // The swing that it belongs to.
  uint64_t swing;
  // Whose striker it is.
  struct RfActorId attacker;
  // Index into the attacker's strikers.
  uint32_t striker;
  // The clip whose window is open, or `RF_NO_CLIP`.
  uint32_t clip;
  // Where its probes begin. They are in order of time.
  uint32_t first_probe;
  // How many it has.
  uint32_t probe_count;
  // Of a box along the world's axes that holds them all.
  struct RfVec3 center;
  // Half that box's size.
  struct RfVec3 half_extents;
} RfStroke;

// One capsule of a striker at one moment, for an engine's overlap query. The next is at most a
// radius or 5 mm on.
typedef struct RfProbe {
  // The centre of one cap, in the world.
  struct RfVec3 a;
  // The centre of the other.
  struct RfVec3 b;
  // In metres.
  float radius;
  // The moment, as a share of the frame.
  float fraction;
  // How its faster end moved since the probe before.
  struct RfVec3 travel;
} RfProbe;

// An engine's object that a probe overlaps.
typedef struct RfTouch {
  // Index into the frame's probes.
  uint32_t probe;
  // The caller's number for the object. A swing hits each number once.
  uint32_t key;
  // `RF_BLOCK_NONE`, or as what the object stops the swing.
  uint32_t block;
  // On the object's surface.
  struct RfVec3 point;
  // Out of the object.
  struct RfVec3 normal;
} RfTouch;

// Every point within `radius` of the segment from `a` to `b`. A sphere has `a` and `b` alike.
typedef struct RfCapsule {
  // The centre of one cap.
  struct RfVec3 a;
  // The centre of the other.
  struct RfVec3 b;
  // In the units of `a` and `b`.
  float radius;
} RfCapsule;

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
  // 1 sweeps on the caller's thread. More start a pool: measure whether that pays.
  uint32_t threads;
} RfHitWorldSettings;

// A striker's first touch of a target.
typedef struct RfHit {
  // Unique in the world, and shared by all hits of one swing.
  uint64_t swing;
  // Whose striker it is.
  struct RfActorId attacker;
  // What it touched. For an engine's object, the touch's key with a generation of 0.
  struct RfActorId target;
  // Index into the attacker's strikers.
  uint32_t striker;
  // Index into the target's hurtboxes; 0 for a plain shape. For an engine's object, the index
  // of the touch; in a clash, of the other's striker.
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
  // `RF_BLOCK_NONE`, or what stopped the swing here. A stopped swing hits nothing more.
  uint32_t block;
} RfHit;

// A node's place relative to its parent: scaled, then turned, then moved.
typedef struct RfLocalPose {
  // In the parent's units.
  struct RfVec3 translation;
  // A quaternion: x, y, z, w.
  float rotation[4];
  // Along the node's own axes.
  struct RfVec3 scale;
} RfLocalPose;

// One joint's pull on one vertex.
typedef struct RfInfluence {
  // Index into the mesh's joints.
  uint32_t joint;
  // A vertex's weights are brought to a sum of 1.
  float weight;
} RfInfluence;

// A mesh that a node shows. With a `joint_count` of 0 it is rigid, and the skin's arrays are not read.
typedef struct RfMesh {
  // What the settings call it.
  const uint8_t *name;
  // In the node's space.
  const struct RfVec3 *positions;
  // Three to a triangle.
  const uint32_t *indices;
  // The node of each joint.
  const uint32_t *joints;
  // For each joint, from the mesh's space to its own.
  const struct RfPose *bind_poses;
  // For each vertex, how many influences it has.
  const uint8_t *influence_counts;
  // Vertex after vertex.
  const struct RfInfluence *influences;
  // The node that shows it.
  uint32_t node;
  // The length of `name`.
  uint32_t name_length;
  // The length of `positions` and of `influence_counts`.
  uint32_t vertex_count;
  // The length of `indices`.
  uint32_t index_count;
  // The length of `joints` and of `bind_poses`.
  uint32_t joint_count;
  // The length of `influences`.
  uint32_t influence_count;
} RfMesh;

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

// Checks a settings file, and gives it back with every default spelled out. No bytes give the
// defaults.
RfStatus rf_settings_complete(const uint8_t *file,
                              uint32_t file_length,
                              uint8_t *json,
                              uint32_t capacity,
                              uint32_t *length);

// Starts baking a profile for a copy of a rig. `docs/c-api.md` has the request's JSON.
// Destroying the job cancels it.
RfStatus rf_bake_start(RfHandle rig, const uint8_t *json, uint32_t json_length, RfHandle *job);

// How far a job has come, as JSON: `{"stage", "done", "total", "finished"}`.
RfStatus rf_job_progress(RfHandle job, uint8_t *json, uint32_t capacity, uint32_t *length);

// What a finished job found, as JSON. If the job failed, this fails with its error.
RfStatus rf_job_report(RfHandle job, uint8_t *json, uint32_t capacity, uint32_t *length);

// The profile that a finished job baked, to store and to load. If the job failed, so does this.
RfStatus rf_job_profile(RfHandle job, uint8_t *bytes, uint32_t capacity, uint32_t *length);

// Destroys an object of any kind, and waits for its threads to end. Destroying 0 does nothing.
RfStatus rf_destroy(RfHandle handle);

// How many objects have not been destroyed, for finding leaks.
RfStatus rf_object_count(uint32_t *count);

// The first half of a step. Ask the engine what the probes overlap, then resolve.
RfStatus rf_hit_world_sweep(RfHandle world, const struct RfHitFrame *frame);

// The live strikers of the last sweep.
RfStatus rf_hit_world_strokes(RfHandle world,
                              struct RfStroke *strokes,
                              uint32_t capacity,
                              uint32_t *count);

// The capsules along the strokes of the last sweep.
RfStatus rf_hit_world_probes(RfHandle world,
                             struct RfProbe *probes,
                             uint32_t capacity,
                             uint32_t *count);

// The second half of a step. `rf_hit_world_hits` then has the hits on actors and on the touched
// objects in one order, without those that come after a swing was blocked.
RfStatus rf_hit_world_resolve(RfHandle world, const struct RfTouch *touches, uint32_t touch_count);

// Gives one actor's striker other capsules, in its bone's space. With none it hits nothing.
RfStatus rf_hit_world_set_capsules(RfHandle world,
                                   struct RfActorId actor,
                                   uint32_t striker,
                                   const struct RfCapsule *capsules,
                                   uint32_t capsule_count);

// Adds an actor that takes no hits and has one striker, in the space of its one pose. Bit 0 of
// `strikers_on` makes it live.
RfStatus rf_hit_world_add_hitbox(RfHandle world,
                                 const struct RfCapsule *capsules,
                                 uint32_t capsule_count,
                                 struct RfActorId *actor);

// Makes an actor's strikers spare `owner` as they spare the actor itself. A zeroed id is nobody.
RfStatus rf_hit_world_set_owner(RfHandle world, struct RfActorId actor, struct RfActorId owner);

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

// Starts a rig in Unity's space. The JSON is `{"name", "nodes": [{"name", "parent"}]}`, parents
// first, and `rest` has each node's default pose.
RfStatus rf_rig_create(const uint8_t *json,
                       uint32_t json_length,
                       const struct RfLocalPose *rest,
                       uint32_t node_count,
                       RfHandle *rig);

// Adds a mesh to a rig.
RfStatus rf_rig_add_mesh(RfHandle rig, const struct RfMesh *mesh);

// Adds a clip to a rig. The JSON is `{"name", "duration_s", "frame_rate"}`. `poses` has every
// node's, sample after sample, evenly spaced from the clip's start to its end.
RfStatus rf_rig_add_clip(RfHandle rig,
                         const uint8_t *json,
                         uint32_t json_length,
                         const struct RfLocalPose *poses,
                         uint32_t pose_count);

// Fits capsules that hold every face of a mesh: at least one, and at most `capacity` or 4.
RfStatus rf_fit_capsules(const struct RfVec3 *positions,
                         uint32_t vertex_count,
                         const uint32_t *indices,
                         uint32_t index_count,
                         struct RfCapsule *capsules,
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
