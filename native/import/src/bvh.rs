//! BVH motion capture. It states neither unit nor axes: units are kept, and Y is up as a rule.

use glam::{Quat, Vec3, Vec3A};
use rigforge_rig::{Bone, Diagnostic, Result, Skeleton, Track, Transform};

use crate::scene::{Scene, Take, Z_UP_TO_Y_UP};
use crate::{cut_off, damaged, limits};

#[derive(Clone, Copy)]
enum Channel {
    Position(usize),
    Rotation(usize),
    Scale(usize),
}

pub(crate) fn read(text: &str) -> Result<Scene> {
    let mut words = Words { text, rest: text };
    let mut scene = Scene::default();
    let channels = hierarchy(&mut words, &mut scene)?;
    if words.peek().is_some() {
        motion(&mut words, &channels, &mut scene)?;
    } else {
        scene.warnings.push(Diagnostic::new(
            "frame-count-wrong",
            "It ends after its skeleton, with no motion",
            "If it should hold a clip, the file is cut off: copy, download or export it again",
        ));
    }
    if stands_along_z(&scene) {
        stand_up(&mut scene);
    }
    Ok(scene)
}

/// Blender writes its own axes. A four-legged animal is long in Z too, but does not start at
/// zero there, as feet on a floor do.
fn stands_along_z(scene: &Scene) -> bool {
    let skeleton = Skeleton { bones: scene.nodes.clone() };
    let start = skeleton.model_pose(|bone| {
        let track = scene.takes.first().and_then(|take| take.tracks.get(&bone));
        let rest = skeleton.bones[bone].rest;
        let moved = track.and_then(|track| track.translation.as_ref());
        Transform { translation: moved.map_or(rest.translation, |curve| curve.values[0]), ..rest }
    });
    let places = || start.iter().map(|bone| bone.translation);
    let low = places().fold(Vec3A::INFINITY, Vec3A::min);
    let size = places().fold(Vec3A::NEG_INFINITY, Vec3A::max) - low;
    size.z > 2.0 * size.y && low.z.abs() < 0.15 * size.z
}

fn stand_up(scene: &mut Scene) {
    let top = scene.nodes.len();
    scene.nodes.iter_mut().for_each(|node| node.parent = node.parent.or(Some(top)));
    let rest = Transform { rotation: Z_UP_TO_Y_UP, ..Transform::IDENTITY };
    scene.nodes.push(Bone { name: "(Z up)".to_owned(), parent: None, rest, is_joint: false });
    scene.warnings.push(Diagnostic::new(
        "bvh-z-up",
        "Its skeleton stands along Z, as Blender writes it, and was turned upright",
        "If that is wrong, export it as FBX or glTF, which state their axes",
    ));
}

/// Reads the nodes into `scene`, and returns each one's channels.
fn hierarchy(words: &mut Words, scene: &mut Scene) -> Result<Vec<Vec<Channel>>> {
    let mut channels: Vec<Vec<Channel>> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    words.expect("HIERARCHY")?;
    loop {
        let at_top = open.is_empty() && !scene.nodes.is_empty();
        if at_top && words.peek().is_none_or(|word| word.eq_ignore_ascii_case("MOTION")) {
            return Ok(channels);
        }
        let word = words.next()?;
        match (word.to_ascii_uppercase().as_str(), open.last().copied()) {
            (kind @ ("ROOT" | "JOINT" | "END"), parent) => {
                let (name, is_joint) = (words.name()?, kind != "END");
                limits::NAME_BYTES.check(name.len())?;
                let name = match parent {
                    Some(parent) if !is_joint => format!("{}_end", scene.nodes[parent].name),
                    _ => name.to_owned(),
                };
                scene.landmarks.extend((!is_joint).then_some(scene.nodes.len()));
                open.push(scene.nodes.len());
                scene.nodes.push(Bone { name, parent, rest: Transform::IDENTITY, is_joint });
                channels.push(Vec::new());
                limits::DEPTH.check(open.len())?;
                limits::BONES.check(scene.nodes.len())?;
            }
            ("OFFSET", Some(node)) => {
                let offset = Vec3::new(words.number()?, words.number()?, words.number()?);
                scene.nodes[node].rest.translation = offset;
            }
            ("CHANNELS", Some(node)) => {
                let count = words.number()? as usize;
                channels[node] = (0..count).map(|_| words.channel()).collect::<Result<_>>()?;
            }
            ("}", Some(_)) => drop(open.pop()),
            _ => return Err(words.unexpected(word, "a joint, offset or channel list")),
        }
    }
}

fn motion(words: &mut Words, channels: &[Vec<Channel>], scene: &mut Scene) -> Result<()> {
    words.expect("MOTION")?;
    words.expect("Frames")?;
    let declared = words.number()? as usize;
    words.expect("Frame")?;
    words.expect("Time")?;
    let frame_rate = words.number()?.recip();
    if words.rest.is_empty() && declared > 0 {
        return Err(words.ends_early());
    }
    // Frame times are written rounded: 0.0083333 means 120 a second.
    let whole = frame_rate.round();
    let frame_rate = if (frame_rate / whole - 1.0).abs() < 5e-4 { whole } else { frame_rate };
    if !(1.0..=1000.0).contains(&frame_rate) {
        return Err(damaged("Its Frame Time is not between 0.001 s and 1 s"));
    }

    let width: usize = channels.iter().map(Vec::len).sum();
    let numbers = rows(words, width)?;
    let frames = numbers.len().checked_div(width).unwrap_or(0);
    if frames != declared {
        scene.warnings.push(Diagnostic::new(
            "frame-count-wrong",
            format!("It declares {declared} frames and holds {frames}, which are all read"),
            "If the clip ends early, the file is cut off: copy, download or export it again",
        ));
    }
    if frames == 0 {
        return Ok(());
    }

    let times_s: Vec<f32> = (0..frames).map(|frame| frame as f32 / frame_rate).collect();
    let mut column = 0;
    let tracks =
        channels.iter().enumerate().filter(|(_, own)| !own.is_empty()).map(|(node, own)| {
            let poses =
                numbers.chunks(width).map(|row| pose(scene.nodes[node].rest, own, &row[column..]));
            let poses: Vec<Transform> = poses.collect();
            column += own.len();
            (node, Track::through(&times_s, &poses, scene.nodes[node].rest))
        });
    let (tracks, duration_s) = (tracks.collect(), times_s[frames - 1]);
    let (name, markers) = Default::default();
    scene.takes.push(Take { name, duration_s, frame_rate, tracks, markers });
    Ok(())
}

/// All numbers of all frames. A frame may wrap over lines, but must end where a line does.
fn rows(words: &mut Words, width: usize) -> Result<Vec<f32>> {
    let mut numbers = Vec::new();
    while words.peek().is_some() {
        limits::FRAMES.check(numbers.len() / width.max(1) + 1)?;
        limits::NUMBERS.check(numbers.len() + width)?;
        for _ in 0..width {
            numbers.push(words.number()?);
        }
        if width == 0 || !words.at_line_end() {
            let line = words.line();
            return Err(damaged(format!(
                "The frame that ends on line {line} does not have {width} numbers, one a channel"
            )));
        }
    }
    Ok(numbers)
}

fn pose(mut pose: Transform, channels: &[Channel], values: &[f32]) -> Transform {
    for (&channel, &value) in channels.iter().zip(values) {
        match channel {
            // A position replaces the offset, as it does in Blender.
            Channel::Position(axis) => pose.translation[axis] = value,
            Channel::Rotation(axis) => {
                pose.rotation *= Quat::from_axis_angle(Vec3::AXES[axis], value.to_radians());
            }
            Channel::Scale(axis) => pose.scale[axis] = value,
        }
    }
    pose
}

/// The text, word by word. Spaces, tabs, colons and line ends of any kind part words.
struct Words<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Words<'a> {
    /// The next word and what follows it. A brace is a word even with no space around it.
    fn split(&self) -> Option<(&'a str, &'a str)> {
        let rest = self.rest.trim_start_matches(is_gap);
        let end = rest.find(|c| is_gap(c) || c == '{' || c == '}').unwrap_or(rest.len());
        rest.split_at_checked(end.max(1))
    }

    fn peek(&self) -> Option<&'a str> {
        self.split().map(|(word, _)| word)
    }

    fn next(&mut self) -> Result<&'a str> {
        let (word, rest) = self.split().ok_or_else(|| self.ends_early())?;
        self.rest = rest;
        Ok(word)
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        let word = self.next()?;
        if word.eq_ignore_ascii_case(wanted) { Ok(()) } else { Err(self.unexpected(word, wanted)) }
    }

    /// Everything up to the opening brace, for names may hold spaces and colons.
    fn name(&mut self) -> Result<&'a str> {
        let (name, rest) = self.rest.split_once('{').ok_or_else(|| self.ends_early())?;
        self.rest = rest;
        Ok(name.trim())
    }

    fn number(&mut self) -> Result<f32> {
        let word = self.next()?;
        // Commas never part numbers in BVH, so one can only be a decimal comma.
        let number = word.parse().or_else(|_| word.replace(',', ".").parse::<f32>());
        number.ok().filter(|n| n.is_finite()).ok_or_else(|| self.unexpected(word, "a number"))
    }

    fn channel(&mut self) -> Result<Channel> {
        let word = self.next()?;
        match word.to_ascii_lowercase().as_bytes() {
            [axis @ b'x'..=b'z', kind @ ..] => match (kind, usize::from(axis - b'x')) {
                (b"position", axis) => Some(Channel::Position(axis)),
                (b"rotation", axis) => Some(Channel::Rotation(axis)),
                (b"scale", axis) => Some(Channel::Scale(axis)),
                _ => None,
            },
            _ => None,
        }
        .ok_or_else(|| self.unexpected(word, "a channel such as Xrotation"))
    }

    fn at_line_end(&self) -> bool {
        let mut gap = self.rest.chars().take_while(|&c| is_gap(c));
        gap.any(|c| c == '\n' || c == '\r') || self.peek().is_none()
    }

    fn line(&self) -> usize {
        let read = &self.text[..self.text.len() - self.rest.len()];
        1 + read.matches('\n').count().max(read.matches('\r').count())
    }

    fn ends_early(&self) -> Diagnostic {
        cut_off(format!("line {}", self.line()))
    }

    fn unexpected(&self, word: &str, wanted: &str) -> Diagnostic {
        if self.rest.is_empty() {
            return self.ends_early();
        }
        damaged(format!("Line {} has \"{word:.40}\" where {wanted} should be", self.line()))
    }
}

/// Old tools end a file with a zero or Ctrl-Z, which are control characters.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == ':'
}
