// Swings a profile's first striker through a row of balls, then misuses the library.
// Usage: swing FILE.rfprofile

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rigforge.h"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == RF_OK)
#define REFUSED(call, code) EXPECT((call) == RF_ERROR && strstr(last_error(), "\"" code "\""))

enum { BALLS = 3, MOST_POSES = 64 };

static const char *last_error(void) {
    static uint8_t json[1024];
    uint32_t length = 0;
    json[rf_last_error(json, sizeof json - 1, &length) == RF_OK ? length : 0] = 0;
    return (const char *)json;
}

static void expect(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast error: %s\n", line, condition, last_error());
        exit(1);
    }
}

static RfPose at(float x) {
    return (RfPose){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {x, 0, 0}};
}

static RfHandle load_profile(const char *path) {
    static uint8_t bytes[1 << 22];
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    uint32_t length = (uint32_t)fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    RfHandle profile;
    REFUSED(rf_profile_load(bytes, length / 2, &profile), "profile-damaged");
    OK(rf_profile_load(bytes, length, &profile));
    return profile;
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    OK(rf_require_version(RF_VERSION));
    RfHandle profile = load_profile(argv[1]), world, state = 0;
    RfHitWorldSettings settings;
    OK(rf_hit_world_default_settings(&settings));
    OK(rf_hit_world_create(&settings, &world));

    uint32_t bones[MOST_POSES - BALLS - 1], bone_count, count;
    OK(rf_profile_hit_bones(profile, bones, sizeof bones / sizeof *bones, &bone_count));
    RfActorFrame actors[BALLS + 1];
    RfPose poses[MOST_POSES];
    RfCapsule ball = {.radius = 0.3f};
    for (uint32_t i = 0; i < BALLS; i++) {
        actors[i] = (RfActorFrame){.first_pose = i, .layers = 1};
        OK(rf_hit_world_add_capsule(world, &ball, &actors[i].actor));
        poses[i] = at(3.0f + (float)i);
    }
    actors[BALLS] = (RfActorFrame){.first_pose = BALLS, .hits_layers = 1, .strikers_on = 1};
    OK(rf_hit_world_add_character(world, profile, &actors[BALLS].actor));

    // In one frame the attacker passes all the balls.
    RfHitFrame frame = {actors, poses, NULL, BALLS + 1, BALLS + 1 + bone_count, 0, 0.25f};
    for (int step = 0; step < 2; step++) {
        for (uint32_t i = BALLS; i < frame.pose_count; i++) poses[i] = at(8.0f * (float)step);
        OK(rf_hit_world_step(world, &frame));
        if (step == 0) OK(rf_hit_world_create_state(world, &state));
    }
    RfHit hits[BALLS];
    EXPECT(rf_hit_world_hits(world, hits, 1, &count) == RF_BUFFER_TOO_SMALL && count == BALLS);
    OK(rf_hit_world_hits(world, hits, count, &count));
    for (uint32_t i = 0; i < BALLS; i++) {
        printf("ball %u is hit after %.3f s\n", hits[i].target.index, (double)hits[i].time_s);
        EXPECT(hits[i].target.index == actors[i].actor.index && hits[i].clip == RF_NO_CLIP);
    }

    // Eight frames on, the swing has no hit left to give. Rolled back, it gives the same again.
    for (int step = 0; step < 7; step++) OK(rf_hit_world_step(world, &frame));
    RfHit again[BALLS];
    OK(rf_hit_world_hits(world, again, BALLS, &count));
    EXPECT(count == 0);
    OK(rf_hit_world_restore(world, state));
    OK(rf_hit_world_step(world, &frame));
    OK(rf_hit_world_hits(world, again, BALLS, &count));
    EXPECT(count == BALLS && memcmp(hits, again, sizeof hits) == 0);
    OK(rf_hit_world_save(world, state));
    REFUSED(rf_hit_world_restore(world, world), "stale-handle");
    OK(rf_destroy(state));

    RfQueryFilter filter = {.layers = 1};
    RfQueryHit found[BALLS];
    RfVec3 origin = {0, 0, 0}, along = {1, 0, 0};
    OK(rf_hit_world_raycast(world, &origin, &along, INFINITY, &filter, found, BALLS, &count));
    EXPECT(count == BALLS && fabsf(found[0].distance_m - 2.7f) < 0.001f);
    RfCapsule rod = {origin, {4, 0, 0}, 0.1f};
    OK(rf_hit_world_overlap(world, &rod, &filter, found, BALLS, &count));
    EXPECT(count == 2);

    REFUSED(rf_hit_world_step(world, NULL), "invalid-argument");
    REFUSED(rf_hit_world_hits(world, NULL, BALLS, &count), "invalid-argument");
    REFUSED(rf_hit_world_create(&settings, NULL), "invalid-argument");
    REFUSED(rf_hit_world_step(profile, &frame), "stale-handle");
    REFUSED(rf_require_version(RF_VERSION + 1), "library-outdated");
    poses[0].position.y = NAN;
    REFUSED(rf_hit_world_step(world, &frame), "invalid-pose");
    OK(rf_destroy(profile));
    OK(rf_destroy(world));
    REFUSED(rf_destroy(world), "stale-handle");
    REFUSED(rf_hit_world_step(world, &frame), "stale-handle");
    OK(rf_object_count(&count));
    EXPECT(count == 0);
    return 0;
}
