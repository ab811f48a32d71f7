//! One primitive's attributes and faces, from accessors or from a Draco stream.

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use rigforge_rig::Result;

use super::accessors::{Accessors, Component};
use super::schema;
use crate::{damaged, limits};

const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

pub(super) struct Primitive<'p, 'a> {
    source: &'p schema::Primitive,
    accessors: &'p mut Accessors<'a>,
    draco: Option<(&'p schema::Draco, draco_core::Mesh)>,
}

impl<'p, 'a> Primitive<'p, 'a> {
    pub(super) fn open(
        source: &'p schema::Primitive,
        accessors: &'p mut Accessors<'a>,
    ) -> Result<Self> {
        let draco = match &source.extensions.draco {
            Some(draco) => Some((draco, decode(accessors.buffers.view(draco.buffer_view)?)?)),
            None => None,
        };
        Ok(Self { source, accessors, draco })
    }

    pub(super) fn attribute<const N: usize>(
        &mut self,
        name: &str,
    ) -> Result<Option<Vec<[f32; N]>>> {
        let Some(&index) = self.source.attributes.get(name) else { return Ok(None) };
        let compressed = self
            .draco
            .as_ref()
            .and_then(|(draco, mesh)| Some((*draco.attributes.get(name)?, mesh)));
        let Some((id, mesh)) = compressed else { return self.accessors.read(index).map(Some) };
        let attribute = mesh
            .attribute_by_unique_id(id)
            .ok_or_else(|| damaged(format!("A Draco mesh lacks its {name}")))?;
        let accessor = self.accessors.get(index)?;
        let component = Component::new(accessor.component_type, accessor.normalized)?;
        self.accessors.numbers.spend(mesh.num_points() * N)?;
        let numbers = attribute.read_f32s(mesh.num_points(), N);
        let elements = numbers.as_chunks::<N>().0.iter();
        Ok(Some(elements.map(|element| element.map(|number| component.scaled(number))).collect()))
    }

    /// Points and lines have none.
    pub(super) fn triangles(&mut self, vertex_count: usize) -> Result<Vec<[u32; 3]>> {
        let mut mode = self.source.mode.unwrap_or(TRIANGLES);
        let corners: Vec<u32> = if let Some((_, mesh)) = &self.draco {
            mode = TRIANGLES;
            self.accessors.numbers.spend(mesh.num_faces() * 3)?;
            mesh.faces().iter().flatten().map(|corner| corner.0).collect()
        } else if let Some(indices) = self.source.indices {
            self.accessors.read(indices)?.iter().map(|&[corner]| corner as u32).collect()
        } else {
            (0..vertex_count as u32).collect()
        };
        if corners.iter().any(|&corner| corner as usize >= vertex_count) {
            return Err(damaged("A face has a vertex that does not exist"));
        }
        let runs = corners.windows(3);
        Ok(match mode {
            TRIANGLES => corners.as_chunks().0.to_vec(),
            TRIANGLE_STRIP => {
                runs.enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect()
            }
            TRIANGLE_FAN => runs.map(|run| [run[1], run[2], corners[0]]).collect(),
            _ => Vec::new(),
        })
    }
}

fn decode(stream: &[u8]) -> Result<draco_core::Mesh> {
    let most = limits::VERTICES.most as u64;
    let limits = DecodeLimits::default()
        .with_max_points(most)
        .with_max_faces(2 * most)
        .with_max_decoded_bytes(limits::FILE_BYTES.most as u64);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(stream).with_limits(limits), &mut mesh)
        .map_err(|error| damaged(format!("A Draco mesh cannot be decoded: {error}")))?;
    Ok(mesh)
}
