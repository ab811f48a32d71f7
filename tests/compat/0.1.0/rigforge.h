// RigForge's C interface: see docs/c-api.md.
// Generated from native/ffi by its test "bindings". Do not edit.

#ifndef RIGFORGE_H
#define RIGFORGE_H

#include <stdint.h>

// No question is left.
#define RF_LOCO_TREE_NONE 0

// The blend of the strides.
#define RF_LOCO_TREE_STRIDES 1

// The same blend of the whole clips that strides are cut from, with the standing clip at zero.
#define RF_LOCO_TREE_TAKES 2

// In a frame's flags: this step forgets the character's past, as when it leaves a pool.
#define RF_LOCO_RESTART 1

// In a frame's flags: the mover walks a figure of eight, whatever is wanted.
#define RF_LOCO_DEMO 2

// In a move's or a foot's flags: a number of this character is NaN or out of range. It stands
// still and keeps its pose, and the other characters are stepped as usual.
#define RF_LOCO_REFUSED 1

// In a move's flags: play the blend, and not the standing clip.
#define RF_LOCO_MOVING 2

// In a foot's flags: it landed on this frame, which is a footstep.
#define RF_LOCO_LANDED 4

// In a foot's flags: the lock holds it.
#define RF_LOCO_PINNED 8

// The report as `rigforge phys --json` has it.
#define RF_PHYS_REPORT_JSON 0

// As tables.
#define RF_PHYS_REPORT_TEXT 1

// As a page that plays both simulations.
#define RF_PHYS_REPORT_HTML 2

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

// The Animator has the bones, and the bodies are out of the world.
#define RF_RAGDOLL_ANIMATED 0

// The hips follow the animation, and drives make the other bodies do so, without gravity.
#define RF_RAGDOLL_POWERED 1

// Physics has the bodies, and the bones follow them.
#define RF_RAGDOLL_LIMP 2

// The bodies are out of the world, and the bones blend from where they lay to the animation.
#define RF_RAGDOLL_RISING 3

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

// What a survey wants played.
typedef struct RfLocoQuestion {
  // One of `RF_LOCO_TREE_`.
  uint32_t tree;
  // The parameter of a 1D blend.
  float speed;
  // The first parameter of a 2D blend.
  float right;
  // The second.
  float forward;
  // The answer has a pose at the phases 0, 1 / `samples`, and so on below 1.
  uint32_t samples;
  // How far the survey has come, from 0 to 1.
  float progress;
} RfLocoQuestion;

// A character in a Loco world. Never 0, and never given out twice by that world.
typedef uint32_t RfLocoId;

// How mover and lock behave. It may change on any frame. A profile's description has its own.
typedef struct RfLocoTuning {
  // How fast the velocity may change. 0 is at once.
  float acceleration_mps2;
  // The character stands below this share of the slowest stride's speed.
  float idle_below;
  // Where the feet cannot go the wanted way, it is moved up to this far from theirs.
  float steer_deg;
  // The lock lets go of a foot this share of the leg's length from its animated place.
  float lock_reach;
  // The lock turns a foot no further than this.
  float lock_twist_deg;
  // About how long a foot takes to return to its animated place.
  float lock_release_s;
} RfLocoTuning;

// What mover and lock both need to know of a character.
typedef struct RfLocoFrame {
  // Which one.
  RfLocoId character;
  // `RF_LOCO_RESTART` and `RF_LOCO_DEMO`.
  uint32_t flags;
  // By the character's own clock. 0 holds everything as it is.
  float dt_s;
  // From 0 to 1: the weight of animation that moves the character itself, such as a lunge.
  float root_motion;
  // In the world, or on the platform that it rides. All vectors of a step are in that space.
  struct RfPose root;
  // Usually the profile's.
  struct RfLocoTuning tuning;
} RfLocoFrame;

// What a mover is asked.
typedef struct RfLocoWish {
  // With the root as it stands before this frame's move.
  struct RfLocoFrame frame;
  // The wanted velocity. What is not level for the character is ignored.
  struct RfVec3 velocity;
  // The blend's normalised time before this frame. It may keep counting past 1.
  float phase;
} RfLocoWish;

// What to play and how to move.
typedef struct RfLocoMove {
  // The velocity to move at on this frame. It changes through a step.
  struct RfVec3 played;
  // Its mean over a stride, less what an obstacle holds back: the lock's velocity.
  struct RfVec3 steady;
  // The wish's velocity, or the demo's.
  struct RfVec3 wanted;
  // How far right of `steady` the wanted velocity points, in a gap of the blend.
  float off_course_deg;
  // The parameter of a 1D blend.
  float speed;
  // The first parameter of a 2D blend.
  float right;
  // The second.
  float forward;
  // The speed at which the blend is played.
  float rate;
  // Where the phase will be after this frame, from 0 to 1, for a player that has no clock.
  float phase;
  // `RF_LOCO_MOVING` and `RF_LOCO_REFUSED`.
  uint32_t flags;
} RfLocoMove;

// What a lock is told.
typedef struct RfLocoStance {
  // With the root as it stands after this frame's move.
  struct RfLocoFrame frame;
  // The move's `steady`, or the velocity of a character that is moved in another way.
  struct RfVec3 velocity;
} RfLocoStance;

// The ground under a foot, going in, and what the foot did, coming out.
typedef struct RfLocoFoot {
  // Any point on the ground.
  struct RfVec3 ground_point;
  // Zero where none was found: the foot then has the character's own floor.
  struct RfVec3 ground_normal;
  // The sole's lowest point: where a footstep is, and where to look for ground next.
  struct RfVec3 sole;
  // `RF_LOCO_LANDED`, `RF_LOCO_PINNED` and `RF_LOCO_REFUSED`.
  uint32_t flags;
} RfLocoFoot;

// A place and a turn.
typedef struct RfRigidPose {
  // Its origin.
  struct RfVec3 position;
  // A quaternion: x, y, z, w.
  float rotation[4];
} RfRigidPose;

// What the game wants of one ragdoll.
typedef struct RfRagdollWish {
  // Any of the constants of this struct.
  uint32_t flags;
  // How long the blend back to the animation takes.
  float rise_s;
  // A limp body sleeps once its bodies' median speed is below this. 0 never sleeps.
  float settle_speed_mps;
  // For this long. 0 never sleeps.
  float settle_time_s;
  // From 0 to 1, when powered: trunk, left arm, right arm, left leg, right leg.
  float strengths[5];
} RfRagdollWish;
// To be limp. Without it, a limp body rises.
#define RF_RAGDOLL_WISH_LIMP 1
// To be powered while it is neither limp nor rising.
#define RF_RAGDOLL_WISH_POWERED 2
// To forget all motion and start afresh from the animation, as after a teleport.
#define RF_RAGDOLL_WISH_RESET 4

// One ragdoll's part of a batch.
typedef struct RfRagdollEntry {
  // From `rf_ragdoll_create`.
  RfHandle ragdoll;
  // Where its `posed_bones` start, in `bones` and `locals`.
  uint32_t first_bone;
  // Where its bodies start, in `bodies` and `orders`.
  uint32_t first_body;
  // Start from `rf_ragdoll_default_wish`.
  struct RfRagdollWish wish;
  // Must be 0.
  uint32_t reserved;
} RfRagdollEntry;

// How one ragdoll stands after a step.
typedef struct RfRagdollStatus {
  // `RF_RAGDOLL_ANIMATED`, `_POWERED`, `_LIMP` or `_RISING`.
  uint32_t state;
  // Any of the constants of this struct.
  uint32_t flags;
  // The farthest that closing the joints moved a body when it last went limp.
  float closing_m;
  // While limp: where to put the model's root for getting up.
  struct RfRigidPose rise_root;
} RfRagdollStatus;
// Put the bodies into the world now, with the poses and velocities of their orders.
#define RF_RAGDOLL_STATUS_STARTED 1
// Put the bodies to sleep now.
#define RF_RAGDOLL_STATUS_SETTLED 2
// They have not moved since.
#define RF_RAGDOLL_STATUS_ASLEEP 4
// While limp: its belly is turned to the sky.
#define RF_RAGDOLL_STATUS_FACE_UP 8
// A pose was NaN or vast, or the hips were scaled to nothing. It is animated again.
#define RF_RAGDOLL_STATUS_BROKEN 16

// What to do with one body and the joint that it hangs by. All is in world space.
typedef struct RfRagdollOrder {
  // Bit `b` is set while it must pass through the earlier body `b`, beside the plan's pairs.
  uint64_t ignored;
  // At a start, where it is put. Powered, where the hips must be after the step.
  struct RfRigidPose pose;
  // Of its centre of mass, in m/s: to set at a start, and to add before a powered step.
  struct RfVec3 linear_velocity;
  // Likewise, in rad/s.
  struct RfVec3 angular_velocity;
  // Powered: the joint's `targetRotation`.
  float target_rotation[4];
  // Powered: of its `slerpDrive`, whose force has no limit.
  float spring;
  // Likewise.
  float damper;
  // Powered: the share of gravity to give it. The animation shows the rest already.
  float gravity;
} RfRagdollOrder;

// Everything that one step takes and gives. No two arrays may overlap.
typedef struct RfRagdollBatch {
  // In any order, and each ragdoll once.
  const struct RfRagdollEntry *entries;
  // Written: one for each entry.
  struct RfRagdollStatus *statuses;
  // In world space, as the animation has them.
  const struct RfPose *bones;
  // Written, unless the ragdoll is animated: each bone's position and rotation on its parent,
  // or in the world if it has none. All zeros leave a bone as it is.
  struct RfRigidPose *locals;
  // In world space, as physics has them. Those of an animated or rising ragdoll are not read.
  const struct RfRigidPose *bodies;
  // Written: one for each body.
  struct RfRagdollOrder *orders;
  // The length of `entries` and `statuses`.
  uint32_t entry_count;
  // The length of `bones` and `locals`. `rf_ragdolls_guide` needs none.
  uint32_t bone_count;
  // The length of `bodies` and `orders`.
  uint32_t body_count;
  // The length of the frame, or of the physics step.
  float dt_s;
} RfRagdollBatch;

// One joint in one pose, with the signs of the joint's own limits.
typedef struct RfJointReading {
  // About the joint's axis.
  float twist_deg;
  // About its secondary axis.
  float swing_y_deg;
  // About the third.
  float swing_z_deg;
  // The turn that would bring it inside its limits. Zero if it is.
  float outside_deg;
} RfJointReading;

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

// Saves a world into a new state, which has room for the actors that it has now.
RfStatus rf_hit_world_create_state(RfHandle world, RfHandle *state);

// Writes all that steps change over a state. It allocates only if the world has outgrown it.
RfStatus rf_hit_world_save(RfHandle world, RfHandle state);

// Returns to a state of this world: the same frames then give the same hits, bit for bit. Which
// actors exist, and their capsules and owners, stay as they are.
RfStatus rf_hit_world_restore(RfHandle world, RfHandle state);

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

// How far a job has come, as JSON: `{"stage", "done", "total", "finished"}`.
RfStatus rf_job_progress(RfHandle job, uint8_t *json, uint32_t capacity, uint32_t *length);

// What a finished job found, as JSON. If the job failed, this fails with its error.
RfStatus rf_job_report(RfHandle job, uint8_t *json, uint32_t capacity, uint32_t *length);

// One of the strides that a finished job baked, to make a looping clip of: every bone's pose,
// frame after frame, evenly spaced from its start to its end.
RfStatus rf_job_stride(RfHandle job,
                       uint32_t stride,
                       struct RfLocalPose *poses,
                       uint32_t capacity,
                       uint32_t *count);

// Starts measuring a profile's speed map, and then its slide, on the caller's own blend.
RfStatus rf_loco_survey_create(RfHandle profile, RfHandle *survey);

// What to play next. It stays the same until it is answered.
RfStatus rf_loco_survey_ask(RfHandle survey, struct RfLocoQuestion *question);

// Answers the question: how long a cycle takes at a rate of 1, and sample after sample the poses
// that `rf_loco_world_lock` would take.
RfStatus rf_loco_survey_tell(RfHandle survey,
                             float duration_s,
                             const struct RfLocalPose *poses,
                             uint32_t pose_count);

// Once no question is left: the whole profile with the map that was measured, to store and load.
RfStatus rf_loco_survey_profile(RfHandle survey,
                                uint8_t *bytes,
                                uint32_t capacity,
                                uint32_t *length);

// The whole of `profile` with the speed map of `earlier`. It saves a survey where the reports of
// both bakes have the same `loco.digest`.
RfStatus rf_loco_keep_map(RfHandle profile,
                          RfHandle earlier,
                          uint8_t *bytes,
                          uint32_t capacity,
                          uint32_t *length);

// Once no question is left: slide, drift and warnings, as JSON.
RfStatus rf_loco_survey_report(RfHandle survey, uint8_t *json, uint32_t capacity, uint32_t *length);

// Makes an empty world of movers and foot locks.
RfStatus rf_loco_world_create(RfHandle *world);

// Adds a character. It takes part in the steps that name it.
RfStatus rf_loco_world_add(RfHandle world, RfHandle profile, RfLocoId *character);

// Removes a character.
RfStatus rf_loco_world_remove(RfHandle world, RfLocoId character);

// Before the animation: writes a move for each of `count` wishes.
RfStatus rf_loco_world_move(RfHandle world,
                            const struct RfLocoWish *wishes,
                            struct RfLocoMove *moves,
                            uint32_t count);

// After the animation: pins the planted feet. Stance after stance, `poses` holds the
// description's `posed_bones` and `feet` its `legs`. The poses go in as animated, and come out as
// they are to be shown. That of a bone with no parent is in the root's space, so it is the
// identity for the first node of `rf_rig_create`, which is the root.
RfStatus rf_loco_world_lock(RfHandle world,
                            const struct RfLocoStance *stances,
                            uint32_t count,
                            struct RfLocalPose *poses,
                            uint32_t pose_count,
                            struct RfLocoFoot *feet,
                            uint32_t foot_count);

// Reads a passport, reviews and translates it. `docs/c-api.md` has the request's JSON. A passport
// that is readable but refused gives a scene with only a report.
RfStatus rf_phys_create(const uint8_t *passport,
                        uint32_t passport_length,
                        const uint8_t *json,
                        uint32_t json_length,
                        RfHandle *scene);

// What to build, as JSON: `{"model", "plan", "stamp", "stale"}`. After tuning, the plan and the
// stamp are the tuned ones. It fails with all the refusals of a refused passport.
RfStatus rf_phys_plan(RfHandle scene, uint8_t *json, uint32_t capacity, uint32_t *length);

// Places an imported model on the bodies. `nodes` is a JSON object with the world matrix of each
// node at its top, by name, as 12 numbers: the three axes and the position. The result is
// `{"bodies": [{"position", "rotation", "scale"}]}`: each body's node, in that body's space.
RfStatus rf_phys_fit(RfHandle scene,
                     const uint8_t *nodes,
                     uint32_t nodes_length,
                     uint8_t *json,
                     uint32_t capacity,
                     uint32_t *length);

// As JSON, `{"progress", "run", "as_set_up"}`: what to simulate, the same until it is answered.
// With `as_set_up`, play what was built and saved in place of the run's bodies and joints. At the
// end, `run` is null.
RfStatus rf_phys_ask(RfHandle scene, uint8_t *json, uint32_t capacity, uint32_t *length);

// Answers the run with every body's pose at the start and after each frame, frame after frame,
// and for each joint the step in which it broke, counted from 0, or -1.
RfStatus rf_phys_tell(RfHandle scene,
                      const struct RfRigidPose *poses,
                      uint32_t pose_count,
                      const int32_t *broke_in_step,
                      uint32_t joint_count);

// All that has been found so far, in one of the forms `RF_PHYS_REPORT_*`. To write it to a file,
// pass what that holds now as `present`: the call fails unless it is nothing, or such a report.
RfStatus rf_phys_report(RfHandle scene,
                        uint32_t form,
                        const uint8_t *present,
                        uint32_t present_length,
                        uint8_t *text,
                        uint32_t capacity,
                        uint32_t *length);

// Loads the bytes of a `.rfprofile` file. Characters that were added from it outlive its handle.
RfStatus rf_profile_load(const uint8_t *bytes, uint32_t length, RfHandle *profile);

// A profile's bones, strikers, hurtboxes and clips, as JSON.
RfStatus rf_profile_describe(RfHandle profile, uint8_t *json, uint32_t capacity, uint32_t *length);

// The bones whose poses follow the root's in a hit frame, as indices into the profile's bones.
RfStatus rf_profile_hit_bones(RfHandle profile,
                              uint32_t *bones,
                              uint32_t capacity,
                              uint32_t *count);

// The Rigidbodies, colliders and joints to make, as JSON, `size` times as large as they were
// baked. Create the joints while the bodies stand as the plan has them.
RfStatus rf_ragdoll_plan(RfHandle profile,
                         float size,
                         uint8_t *json,
                         uint32_t capacity,
                         uint32_t *length);

// The wish that suits most games. Start from this.
RfStatus rf_ragdoll_default_wish(struct RfRagdollWish *wish);

// Makes one character's ragdoll, `size` times as large as it was baked. It starts animated.
RfStatus rf_ragdoll_create(RfHandle profile, float size, RfHandle *ragdoll);

// Each frame, after the animation: changes the ragdolls' states, and says where their bones go.
// Before the next frame's animation is read, put back what it did not write itself.
RfStatus rf_ragdolls_show(const struct RfRagdollBatch *batch);

// Before each physics step: gives the drives and the ignored pairs, and says who falls asleep.
RfStatus rf_ragdolls_guide(const struct RfRagdollBatch *batch);

// Tells a powered or limp ragdoll of a blow at a point in the world, which slackens or wakes it.
// Gives the body to push, and the point in that body's space.
RfStatus rf_ragdoll_strike(RfHandle ragdoll,
                           const struct RfVec3 *point,
                           uint32_t *body,
                           struct RfVec3 *body_point);

// Starts checking a profile's ragdoll against the clips of the rig that it was baked from, on a
// simulator that takes steps of `step_s`.
RfStatus rf_ragdoll_check_create(RfHandle profile, RfHandle rig, float step_s, RfHandle *check);

// As JSON, `{"remaining", "trial"}`: what to play on the plan, the same until it is answered.
// At the end it is `{"remaining": 0, "verdict", "shortfalls"}`.
RfStatus rf_ragdoll_check_ask(RfHandle check, uint8_t *json, uint32_t capacity, uint32_t *length);

// Answers the trial with every body's pose after each step, step after step.
RfStatus rf_ragdoll_check_tell(RfHandle check,
                               const struct RfRigidPose *poses,
                               uint32_t pose_count);

// Takes the bone of each body, in any one space of Unity's handedness. Writes a reading for each
// joint, of which there is one fewer: joint `i` hangs body `i + 1`.
RfStatus rf_ragdoll_read_joints(RfHandle profile,
                                const struct RfPose *bones,
                                uint32_t bone_count,
                                struct RfJointReading *readings,
                                uint32_t reading_count);

// Makes the bone of each body that of the nearest pose inside the limits. The hips stay, and what
// hangs from a corrected joint goes along.
RfStatus rf_ragdoll_clamp_to_limits(RfHandle profile, struct RfPose *bones, uint32_t bone_count);

// Starts making the HTML report for a copy of a rig. The request is that of `rf_bake_start`.
// Destroying the job cancels it.
RfStatus rf_page_start(RfHandle rig, const uint8_t *json, uint32_t json_length, RfHandle *job);

// The HTML file that a finished job made. If the job failed, so does this.
RfStatus rf_job_page(RfHandle job, uint8_t *html, uint32_t capacity, uint32_t *length);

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
