// Plays a fixed brawl, and prints a hash of every bit of its hits and queries.
// Usage: fight FILE.rfprofile POSES THREADS, with the files of tests/fixtures/fight.
//
// Compile it with -ffp-contract=off. Its own arithmetic is then exact by IEEE 754, so a hash that
// differs between two platforms is the library's doing.

#include <stdio.h>
#include <stdlib.h>

#include "rigforge.h"

#define OK(call) expect((call) == RF_OK, #call)

enum { FIGHTERS = 36, IN_A_ROW = 6, ACTORS = FIGHTERS + 2, BONES = 26, FRAMES = 150, MOST = 1024 };
enum { ATTACKS = 3, RUN = 3, RECORDED_FRAMES = 47 };
static const uint32_t FIRST_FRAME[ATTACKS + 1] = {0, 18, 35, RECORDED_FRAMES};
static const float DT_S = 1.0f / 15.0f;

static RfPose recorded[RECORDED_FRAMES][BONES];
static uint32_t bones[BONES], bone_count;
static RfActorFrame actors[ACTORS];
static RfPose poses[ACTORS * (1 + BONES)];
static RfPlayingClip clips[FIGHTERS * 2];
static uint64_t hash = 0xcbf29ce484222325;

static void expect(int holds, const char *what) {
    if (!holds) {
        static uint8_t json[1024];
        uint32_t length;
        rf_last_error(json, sizeof json - 1, &length);
        fprintf(stderr, "%s failed; last error: %s\n", what, (const char *)json);
        exit(1);
    }
}

static uint32_t read_file(const char *path, void *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    expect(file != NULL, path);
    size_t length = fread(bytes, 1, capacity, file);
    fclose(file);
    return (uint32_t)length;
}

// FNV-1a.
static void add_to_hash(const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
}

static RfVec3 turned(const RfPose *by, RfVec3 v) {
    RfVec3 x = by->x_axis, z = by->z_axis;
    return (RfVec3){x.x * v.x + z.x * v.z, v.y, x.z * v.x + z.z * v.z};
}

static RfPose under(const RfPose *root, const RfPose *bone) {
    RfVec3 at = turned(root, bone->position);
    return (RfPose){turned(root, bone->x_axis), turned(root, bone->y_axis),
                    turned(root, bone->z_axis),
                    {at.x + root->position.x, at.y, at.z + root->position.z}};
}

// Turned by the tangent of half the angle, which needs no sine.
static RfPose standing(float x, float z, float tangent) {
    float squared = tangent * tangent;
    float c = (1 - squared) / (1 + squared), s = 2 * tangent / (1 + squared);
    return (RfPose){{c, 0, -s}, {0, 1, 0}, {s, 0, c}, {x, 0, z}};
}

// Each fighter walks and turns at a pace of its own. Some blend with a run, hit again, or clash.
static void pose_fighter(uint32_t i, uint32_t frame) {
    uint32_t attack = (i + i / IN_A_ROW) % ATTACKS, first = FIRST_FRAME[attack];
    uint32_t at = (frame + 5 * i) % (FIRST_FRAME[attack + 1] - first);
    float time_s = (float)frame * DT_S, pace = (float)(i % 5) - 2;
    float x = 1.3f * (float)(i % IN_A_ROW) + 0.06f * pace * time_s;
    RfPose root = standing(x, 1.3f * (float)(i / IN_A_ROW), (float)(i % 7) - 3 + 0.2f * pace * time_s);

    RfActorFrame *actor = &actors[i];
    actor->first_pose = i * (1 + BONES);
    poses[actor->first_pose] = root;
    for (uint32_t bone = 0; bone < bone_count; bone++) {
        poses[actor->first_pose + 1 + bone] = under(&root, &recorded[first + at][bones[bone]]);
    }
    float run = i % 2 ? 0.3f : 0;
    clips[2 * i] = (RfPlayingClip){attack, (float)at * DT_S, 1, 1 - run, 0, 0, RF_PLAYING_CLIP_LOOPING};
    clips[2 * i + 1] = (RfPlayingClip){RUN, time_s, 1, run, 0, 0, RF_PLAYING_CLIP_LOOPING};
    actor->first_clip = 2 * i;
    actor->clip_count = 1 + i % 2;
    actor->flags = i % 4 == 0 ? RF_ACTOR_FRAME_CLASHES : 0;
    actor->rehit_s = i % 3 == 0 ? 0.07f : 0;
    actor->strikers_on = i % 9 == 0 && frame % 11 < 6 ? 2 : 0;
    actor->hits_layers = 1;
}

// A ball and a box drift through the crowd.
static void pose_shape(uint32_t i, uint32_t frame) {
    float along = 0.05f * (float)frame;
    actors[i].first_pose = i * (1 + BONES);
    poses[actors[i].first_pose] = standing(along, 2.0f + 2.5f * (float)(i - FIGHTERS), along);
}

static uint32_t hash_hits(RfHandle world) {
    static RfHit hits[MOST];
    uint32_t count;
    OK(rf_hit_world_hits(world, hits, MOST, &count));
    // Generations tell one world from another, and so are no result.
    for (uint32_t i = 0; i < count; i++) hits[i].attacker.generation = hits[i].target.generation = 0;
    add_to_hash(hits, count * sizeof *hits);
    return count;
}

static uint32_t hash_a_cast(RfHandle world) {
    static RfQueryHit found[ACTORS];
    RfCapsule rod = {{-2, 0.8f, -2}, {-2, 1.4f, -2}, 0.1f};
    RfVec3 along = {0.6f, 0, 0.8f};
    RfQueryFilter filter = {.layers = 1};
    uint32_t count;
    OK(rf_hit_world_capsule_cast(world, &rod, &along, 20, &filter, found, ACTORS, &count));
    for (uint32_t i = 0; i < count; i++) found[i].target.generation = 0;
    add_to_hash(found, count * sizeof *found);
    return count;
}

static RfHandle create_world(const char *profile_path, uint32_t threads) {
    static uint8_t bytes[1 << 20];
    RfHandle profile, world;
    OK(rf_profile_load(bytes, read_file(profile_path, bytes, sizeof bytes), &profile));
    OK(rf_profile_hit_bones(profile, bones, BONES, &bone_count));
    RfHitWorldSettings settings = {50, 1, 0.5f, threads};
    OK(rf_hit_world_create(&settings, &world));
    for (uint32_t i = 0; i < FIGHTERS; i++) {
        OK(rf_hit_world_add_character(world, profile, &actors[i].actor));
    }
    RfCapsule ball = {{0, 1.2f, 0}, {0, 1.2f, 0}, 0.2f};
    RfVec3 center = {0, 1, 0}, half_extents = {0.3f, 0.5f, 0.1f};
    OK(rf_hit_world_add_capsule(world, &ball, &actors[FIGHTERS].actor));
    OK(rf_hit_world_add_box(world, &center, &half_extents, &actors[FIGHTERS + 1].actor));
    OK(rf_destroy(profile));
    return world;
}

int main(int argc, char **argv) {
    expect(argc == 4, "reading the arguments");
    expect(read_file(argv[2], recorded, sizeof recorded) == sizeof recorded, argv[2]);
    RfHandle world = create_world(argv[1], (uint32_t)atoi(argv[3]));
    RfHitFrame input = {actors, poses, clips, ACTORS, ACTORS * (1 + BONES), FIGHTERS * 2, DT_S};
    uint32_t hits = 0, found = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t i = 0; i < ACTORS; i++) {
            (i < FIGHTERS ? pose_fighter : pose_shape)(i, frame);
            actors[i].layers = 1;
        }
        OK(rf_hit_world_step(world, &input));
        hits += hash_hits(world);
        found += hash_a_cast(world);
    }
    OK(rf_destroy(world));
    printf("%u hits, %u found by a cast, hash %016llx\n", hits, found, (unsigned long long)hash);
    return 0;
}
