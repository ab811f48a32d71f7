//! The step in two halves, as an engine with objects of its own drives it.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use rigforge_hit::world::{
    ActorFrame, BLOCK_NONE, BLOCK_WALL, Frame, Model, Pose, Shape, Touch, World,
};
use rigforge_rig::Capsule;

const RADIUS_M: f32 = 0.05;

/// A live ball that can be moved along X, and a target at 0.8 m.
struct Lane {
    world: World,
    actors: [ActorFrame; 2],
}

impl Lane {
    fn new() -> Self {
        let mut world = World::new(Default::default()).unwrap();
        let ball = Capsule { radius: RADIUS_M, ..Default::default() };
        let hitbox = world.add(Arc::new(Model::of_hitbox(vec![ball]).unwrap()));
        let target = world.add(Arc::new(Model::of_shape(Shape::sphere(0.05)).unwrap()));
        let live = ActorFrame { strikers_on: 1, ..ActorFrame::new(hitbox, 0) };
        let mut lane = Self { world, actors: [live, ActorFrame::new(target, 1)] };
        lane.sweep_to(0.0);
        lane
    }

    fn sweep_to(&mut self, x: f32) {
        let poses = [x, 0.8].map(|x| Pose::from(Affine3A::from_translation(Vec3::X * x)));
        self.world
            .sweep(&Frame { dt_s: 0.1, actors: &self.actors, poses: &poses, clips: &[] })
            .unwrap();
    }

    fn touch_at(&self, x: f32, block: u32) -> Touch {
        let probe = self.world.probes().iter().position(|probe| probe.a.x >= x).unwrap() as u32;
        Touch { probe, key: 7, block, point: Vec3::X * x, normal: Vec3::NEG_X }
    }
}

#[test]
fn probes_cover_the_way_with_no_gap() {
    let mut lane = Lane::new();
    lane.sweep_to(1.0);
    let places = Vec::from_iter(lane.world.probes().iter().map(|probe| probe.a.x));
    assert!(places[0].abs() < 1e-5 && (places[places.len() - 1] - 1.0).abs() < 1e-5);
    assert!(places.windows(2).all(|pair| (0.0..=RADIUS_M).contains(&(pair[1] - pair[0]))));
}

#[test]
fn a_wall_spares_what_lies_behind_it_and_a_prop_is_hit_once() {
    for (block, expected) in [(BLOCK_WALL, 1), (BLOCK_NONE, 2)] {
        let mut lane = Lane::new();
        lane.sweep_to(1.0);
        let touches = [lane.touch_at(0.5, block), lane.touch_at(0.3, block)];
        let hits = lane.world.resolve(&touches).unwrap();
        assert_eq!((hits.len(), hits[0].hurtbox, hits[0].block), (expected, 1, block));
        assert!((hits[0].velocity.x - 10.0).abs() < 6.0);

        lane.sweep_to(0.0);
        let again = lane.world.probes().first().map(|_| lane.touch_at(0.0, block));
        assert_eq!(lane.world.resolve(again.as_slice()).unwrap(), []);
    }
}

#[test]
fn a_bad_touch_is_refused_and_loses_no_hit() {
    let mut lane = Lane::new();
    lane.sweep_to(1.0);
    let good = lane.touch_at(0.5, BLOCK_NONE);
    for bad in [
        Touch { probe: 9999, ..good },
        Touch { block: 9, ..good },
        Touch { point: Vec3::NAN, ..good },
    ] {
        assert_eq!(lane.world.resolve(&[bad]).unwrap_err().code, "invalid-frame");
    }
    assert_eq!(lane.world.resolve(&[]).unwrap().len(), 1);
    assert_eq!(lane.world.resolve(&[]).unwrap_err().code, "invalid-frame");
}

#[test]
fn both_halves_allocate_nothing_after_warm_up() {
    let mut lane = Lane::new();
    let mut frame = |index: u32| {
        lane.sweep_to((index % 2) as f32);
        let touch = lane.touch_at(0.5, BLOCK_NONE);
        lane.world.resolve(&[Touch { key: index % 8, ..touch }]).unwrap();
    };
    let counts =
        Vec::from_iter((1..20).map(|it| allocation_counter::measure(|| frame(it)).count_total));
    assert!(counts[0] > 0, "the counter sees the buffers grow");
    assert_eq!(counts[4..], [0; 15]);
}
