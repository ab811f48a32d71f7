// Written against release 0.1.0. Usage: program FILE.rfprofile FILE.passport.json

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rigforge.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == RF_OK)

enum { ROOM = 1 << 22, MOST_BONES = 64 };

static const RfPose STILL = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
static uint8_t bytes[ROOM];

static void expect(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, condition);
        exit(1);
    }
}

static uint32_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    size_t length = fread(bytes, 1, ROOM, file);
    fclose(file);
    return (uint32_t)length;
}

static int has_text(uint32_t length, const char *text) {
    bytes[length] = 0;
    return strstr((const char *)bytes, text) != NULL;
}

static void strike_a_ball(RfHandle profile) {
    RfHitWorldSettings settings;
    RfHandle world, state;
    OK(rf_hit_world_default_settings(&settings));
    OK(rf_hit_world_create(&settings, &world));
    RfActorFrame actors[2] = {{.layers = 1}, {.first_pose = 1, .hits_layers = 1, .strikers_on = 1}};
    RfCapsule ball = {.radius = 2};
    OK(rf_hit_world_add_capsule(world, &ball, &actors[0].actor));
    OK(rf_hit_world_add_character(world, profile, &actors[1].actor));
    OK(rf_hit_world_create_state(world, &state));

    RfPose poses[MOST_BONES];
    for (int i = 0; i < MOST_BONES; i++) {
        poses[i] = STILL;
    }
    RfHitFrame frame = {actors, poses, NULL, 2, MOST_BONES, 0, 0.1f};
    for (int pass = 0; pass < 2; pass++) {
        RfHit hit;
        uint32_t count;
        OK(rf_hit_world_restore(world, state));
        OK(rf_hit_world_step(world, &frame));
        OK(rf_hit_world_hits(world, &hit, 1, &count));
        EXPECT(count == 1 && hit.target.index == actors[0].actor.index && hit.clip == RF_NO_CLIP);
    }
    OK(rf_destroy(state));
    OK(rf_destroy(world));
}

static void walk(RfHandle profile) {
    RfHandle world;
    RfLocoWish wish = {{0, 0, 0.1f, 0, STILL, {0, 0.2f, 0, 0.6f, 40, 0.15f}}, {0, 0, 1}, 0};
    RfLocoMove move;
    OK(rf_loco_world_create(&world));
    OK(rf_loco_world_add(world, profile, &wish.frame.character));
    OK(rf_loco_world_move(world, &wish, &move, 1));
    EXPECT(move.flags == RF_LOCO_MOVING && move.steady.z > 0.9f && move.steady.z < 1.1f);
    OK(rf_destroy(world));
}

static void stand(RfHandle profile) {
    uint32_t length;
    OK(rf_ragdoll_plan(profile, 1, bytes, ROOM - 1, &length));
    EXPECT(has_text(length, "\"joints\""));
    RfRagdollEntry entry = {0};
    OK(rf_ragdoll_default_wish(&entry.wish));
    OK(rf_ragdoll_create(profile, 1, &entry.ragdoll));
    entry.wish.flags = RF_RAGDOLL_WISH_LIMP;

    static RfRigidPose locals[MOST_BONES], bodies[MOST_BONES];
    static RfRagdollOrder orders[MOST_BONES];
    RfPose bones[MOST_BONES];
    for (int i = 0; i < MOST_BONES; i++) {
        bones[i] = STILL;
    }
    RfRagdollStatus status;
    RfRagdollBatch batch = {&entry, &status, bones, locals, bodies, orders, 1, MOST_BONES, MOST_BONES, 0.1f};
    OK(rf_ragdolls_show(&batch));
    EXPECT(status.state == RF_RAGDOLL_LIMP && (status.flags & RF_RAGDOLL_STATUS_STARTED));
    OK(rf_destroy(entry.ragdoll));
}

static void rebuild(const char *passport) {
    RfHandle scene;
    uint32_t length;
    OK(rf_phys_create(bytes, read_file(passport), (const uint8_t *)"{}", 2, &scene));
    OK(rf_phys_plan(scene, bytes, ROOM - 1, &length));
    EXPECT(has_text(length, "\"bodies\"") && has_text(length, "\"stamp\""));
    OK(rf_destroy(scene));
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    OK(rf_require_version(RF_VERSION));
    RfHandle profile;
    OK(rf_profile_load(bytes, read_file(argv[1]), &profile));
    strike_a_ball(profile);
    walk(profile);
    stand(profile);
    rebuild(argv[2]);
    OK(rf_destroy(profile));

    uint32_t length;
    EXPECT(rf_destroy(profile) == RF_ERROR);
    OK(rf_last_error(bytes, ROOM - 1, &length));
    EXPECT(has_text(length, "\"stale-handle\""));
    return 0;
}
