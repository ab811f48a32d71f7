"""What a running game does with one profile, as moves that can be made in any order."""

import copy

from . import fighter
from .caller import Count, assert_finite, counted, plain
from .library import ffi

CAPSULE = ((0, 0.2, 0.4), (0, 1.6, 0.6), 0.3)
IDENTITY = ((1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0))
EVERYBODY = {"layers": 2**32 - 1}
STEPS_S = [1 / 30] * 6 + [0, 1 / 240, 0.25]


def pick(poses, bones):
    """The fighter's poses stand in for those of any skeleton."""
    return b"".join(poses[bone % len(poses)] for bone in bones)


class System:
    """Its moves are the methods that MOVES names. One that is named twice comes twice as often."""

    def __init__(self, caller, profile, description):
        self.caller, self.random = caller, caller.random
        self.profile, self.description = profile, description
        self.frame, self.members = 0, []

    def for_another(self, caller):
        """The same native objects, as another caller knows them."""
        other = copy.copy(self)
        other.caller, other.random, other.members = caller, caller.random, list(self.members)
        return other

    def move(self):
        getattr(self, self.random.choice(self.MOVES.split()))()

    def next_frame(self, clip):
        self.frame += 1
        return self.frame % len(clip), self.random.choice(STEPS_S)

    def join(self, member):
        if member is not None:
            self.members.append(member)

    def anyone(self, nobody):
        return self.random.choice(self.members or [nobody])

    def leaver(self, nobody):
        return (
            self.members.pop(self.random.randrange(len(self.members))) if self.members else nobody
        )


class Hit(System):
    MOVES = "add add_shape remove equip query roll_back engine_step engine_step step step step"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        caller, kind = self.caller, "RfHitWorldSettings"
        settings = caller.make("rf_hit_world_default_settings", kind=kind) or (50, 1, 0.5, 1)
        settings = caller.one(kind, settings)
        settings[0].threads = self.random.choice([1] * 9 + [2])
        self.world = caller.make("rf_hit_world_create", settings) or 0
        self.bones = list(caller.read("rf_profile_hit_bones", self.profile, kind="uint32_t") or [])
        self.states, self.mask = [], 0
        self.add()
        self.add()

    def on_world(self, name, *arguments):
        return self.caller.call(f"rf_hit_world_{name}", self.world, *arguments)

    def read(self, name, kind, *arguments):
        found = self.caller.read(f"rf_hit_world_{name}", self.world, *arguments, kind=kind)
        assert_finite(kind, found)
        return found or []

    def add(self, name="character", *arguments):
        arguments = arguments or [self.profile]
        actor = self.caller.make(
            f"rf_hit_world_add_{name}", self.world, *arguments, kind="RfActorId"
        )
        self.join(None if actor is None else (actor, self.bones if name == "character" else []))

    def add_shape(self):
        one = self.caller.one
        match self.random.randrange(3):
            case 0:
                self.add("capsule", one("RfCapsule", CAPSULE))
            case 1:
                self.add("box", one("RfVec3", (0, 1, 0.8)), one("RfVec3", (0.5, 0.5, 0.1)))
            case 2:
                self.add("hitbox", *counted(one("RfCapsule", CAPSULE)))

    def remove(self):
        actor, _ = self.leaver(((0, 0), []))
        for _ in range(self.random.choice([1, 1, 2])):
            self.on_world("remove", actor)

    def equip(self):
        caller, (actor, _), (owner, _) = self.caller, *map(self.anyone, [((0, 0), [])] * 2)
        capsules = caller.array("RfCapsule", [CAPSULE] * self.random.choice([0, 1, 2, 9]))
        self.on_world("set_capsules", actor, 0, *counted(capsules))
        self.on_world("set_owner", actor, owner)
        bones = counted(caller.array("uint32_t", self.bones[::2]))
        self.mask = caller.make("rf_hit_world_add_mask", self.world, *bones, kind="uint32_t") or 0

    def query(self):
        one, far_m = self.caller.one, self.random.choice([5.0, float("inf")])
        self.read("overlap", "RfQueryHit", one("RfCapsule", CAPSULE), self._filter())
        origin, ahead = one("RfVec3", (0, 1, -2)), one("RfVec3", (0, 0, 1))
        self.read("raycast", "RfQueryHit", origin, ahead, far_m, self._filter())
        capsule, back = one("RfCapsule", CAPSULE), one("RfVec3", (0, 0, -1))
        self.read("capsule_cast", "RfQueryHit", capsule, back, far_m, self._filter())

    def _filter(self):
        return self.caller.one("RfQueryFilter", EVERYBODY)

    def roll_back(self):
        if len(self.states) < 2:
            self.states.append(self.caller.make("rf_hit_world_create_state", self.world) or 0)
        self.on_world(self.random.choice(["save", "restore"]), self.random.choice(self.states))

    def step(self):
        self.on_world("step", self._frame())
        self.read("hits", "RfHit")

    def engine_step(self):
        self.on_world("sweep", self._frame())
        strokes = self.read("strokes", "RfStroke")
        if self.random.random() < 0.1:
            self.read("probes", "RfProbe")
        touches = [
            (it.first_probe, key, self.random.randrange(3), (0, 1, 1), (0, 0, -1))
            for key, it in enumerate(strokes)
        ]
        self.on_world("resolve", *counted(self.caller.array("RfTouch", touches)))
        self.read("hits", "RfHit")

    def _frame(self):
        random, array, clip = self.random, self.caller.array, fighter.world_poses("Slash")
        _, dt_s = self.next_frame(clip)
        actors, poses, clips = [], b"", []
        clip_count = len(self.description["hit"]["clips"])
        for index, (actor, bones) in enumerate(self.members):
            frame = (self.frame + 10 + 3 * index) % len(clip)
            playing = [
                (random.choice([clip_count - 1] * 3 + [0]), frame / 30, 1, 1, layer, mask, 1)
                for layer, mask in enumerate([0, self.mask][: random.choice([1, 1, 2])])
                if bones and clip_count
            ]
            flags, strikers_on = random.choice([0, 4, 4, 4, 1, 2]), index % 2
            places = (len(poses) // 48, len(clips), len(playing))
            actors.append((actor, *places, flags, 0, 1, 1, strikers_on, 0, random.choice([0, 0.1])))
            poses += pick(clip[frame], [0, *bones])
            clips += playing
        arrays = (
            array("RfActorFrame", actors),
            array("RfPose", poses),
            array("RfPlayingClip", clips),
        )
        made = self.caller.one("RfHitFrame", (*arrays, *map(len, arrays), dt_s))
        self.place(made[0])
        return made

    def place(self, frame):
        """All stand on one spot, so that they hit each other."""


class Loco(System):
    MOVES = "add remove step step step step step step"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.world = self.caller.make("rf_loco_world_create") or 0
        self.add()

    def add(self):
        self.join(self.caller.make("rf_loco_world_add", self.world, self.profile, kind="RfLocoId"))

    def remove(self):
        self.caller.call("rf_loco_world_remove", self.world, self.leaver(0))

    def step(self):
        caller, loco, clip = (
            self.caller,
            self.description["loco"],
            fighter.local_poses("Walk_Forward"),
        )
        frame, dt_s = self.next_frame(clip)
        count, flags = Count(len(self.members)), self.random.choice([0] * 8 + [1, 2])
        frames = [(it, flags, dt_s, 0, IDENTITY, loco["tuning"]) for it in self.members]
        velocity = self.random.choice([(0, 0, 1.4)] * 3 + [(0, 0, 0), (3, 0, -1)])
        wishes = caller.array("RfLocoWish", [(it, velocity, self.frame / 30) for it in frames])
        moves = caller.output("RfLocoMove", count)
        if caller.call("rf_loco_world_move", self.world, wishes, moves, count):
            assert_finite("RfLocoMove", moves)

        stances = caller.array("RfLocoStance", [(it, velocity) for it in frames])
        poses = caller.array("RfLocalPose", pick(clip[frame], loco["posed_bones"]) * count)
        ground = {"ground_normal": self.random.choice([(0, 0, 0), (0, 1, 0), (0.5, 0.8, 0)])}
        feet = caller.array("RfLocoFoot", [ground] * len(loco["legs"]) * count)
        arrays = (*counted(stances), *counted(poses), *counted(feet))
        is_done = caller.call("rf_loco_world_lock", self.world, *arrays)
        if is_done and not any(foot.flags & 1 for foot in feet):
            assert_finite("a sole", ffi.new("RfVec3[]", [foot.sole for foot in feet]))
            assert_finite("the locked RfLocalPose", poses)


class Ragdoll(System):
    MOVES = "add remove change_wish change_wish strike limits step step step step step step"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.wish = self.caller.make("rf_ragdoll_default_wish", kind="RfRagdollWish") or {}
        self.flags, self.ragdoll = self.random.randrange(3), self.description["ragdoll"]
        self.lying = {}
        self.add()

    def add(self):
        size = self.random.choice([1, 1, 0.5])
        self.caller.read_json("rf_ragdoll_plan", self.profile, size)
        self.join(self.caller.make("rf_ragdoll_create", self.profile, size))

    def remove(self):
        ragdoll = self.leaver(0)
        self.lying.pop(ragdoll, None)
        for _ in range(self.random.choice([1, 1, 2])):
            self.caller.call("rf_destroy", ragdoll)

    def change_wish(self):
        self.flags = self.random.randrange(8)

    def strike(self):
        caller = self.caller
        point, body = caller.one("RfVec3", (0, 1.2, 0.1)), caller.one("uint32_t", 0)
        on_body = caller.make("rf_ragdoll_strike", self.anyone(0), point, body, kind="RfVec3")
        assert_finite("the struck point", on_body and ffi.new("RfVec3[]", [on_body]))

    def limits(self):
        caller, frame = self.caller, self.random.choice(fighter.world_poses("Slash"))
        poses = pick(frame, [body["bone"] for body in self.ragdoll["bodies"]])
        readings = counted(caller.output("RfJointReading", len(self.ragdoll["bodies"]) - 1))
        bones = counted(caller.array("RfPose", poses))
        if caller.call("rf_ragdoll_read_joints", self.profile, *bones, *readings):
            assert_finite("RfJointReading", readings[0])
        bones = counted(caller.array("RfPose", poses))
        if caller.call("rf_ragdoll_clamp_to_limits", self.profile, *bones):
            assert_finite("a clamped RfPose", bones[0])

    def step(self):
        array, clip = self.caller.array, fighter.world_poses("Slash")
        frame, dt_s = self.next_frame(clip)
        bone_count, body_count = len(self.ragdoll["posed_bones"]), len(self.ragdoll["bodies"])
        standing = [((0, 1, 0), (0, 0, 0, 1))] * body_count
        for name in "rf_ragdolls_show", "rf_ragdolls_guide":
            members = self.members
            places = [(it, at * bone_count, at * body_count) for at, it in enumerate(members)]
            entries = array("RfRagdollEntry", [(*it, self.wish) for it in places])
            for entry in entries:
                entry.wish.flags = self.flags
            bones = array("RfPose", pick(clip[frame], self.ragdoll["posed_bones"]) * len(members))
            lying = [pose for it in members for pose in self.lying.get(it, standing)]
            bodies = array("RfRigidPose", lying)
            statuses, local_poses, orders = (
                self.caller.output("RfRagdollStatus", len(entries)),
                self.caller.output("RfRigidPose", len(bones)),
                self.caller.output("RfRagdollOrder", len(bodies)),
            )
            arrays = (entries, statuses, bones, local_poses, bodies, orders)
            batch = (*arrays, len(entries), len(bones), len(bodies), dt_s)
            if not self.caller.call(name, self.caller.one("RfRagdollBatch", batch)):
                continue
            for written in statuses, local_poses, orders:
                assert_finite(f"{name}: {ffi.typeof(written).item.cname}", written)
            for (ragdoll, _, first), status in zip(places, statuses, strict=True):
                if status.flags & 1:
                    own = orders[first : first + body_count]
                    self.lying[ragdoll] = [plain(order.pose) for order in own]


def systems(caller, profile_bytes):
    """One for each section of a profile. There is none if it is refused."""
    profile = caller.make("rf_profile_load", *caller.text(profile_bytes))
    description = profile and caller.read_json("rf_profile_describe", profile)
    kinds = [it for it in (Hit, Loco, Ragdoll) if description and description[it.__name__.lower()]]
    return [kind(caller, profile, description) for kind in kinds]
