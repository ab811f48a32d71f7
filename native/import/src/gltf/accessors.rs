//! Reads accessors of any component type, dense or sparse, with every range checked.

use rigforge_rig::Result;

use super::buffers::Buffers;
use super::{item, schema};
use crate::damaged;
use crate::limits::{self, Budget};

pub(super) struct Accessors<'a> {
    document: &'a schema::Document,
    pub(super) buffers: Buffers<'a>,
    pub(super) numbers: Budget,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(document: &'a schema::Document, buffers: Buffers<'a>) -> Self {
        Self { document, buffers, numbers: Budget::new(limits::NUMBERS) }
    }

    /// Elements of `N` numbers. Every index below the limit on vertices is exact in an `f32`.
    pub(super) fn read<const N: usize>(&mut self, index: usize) -> Result<Vec<[f32; N]>> {
        let accessor = self.get(index)?;
        let shape = match N {
            1 => "SCALAR",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        if accessor.shape != shape {
            return Err(damaged(format!("Accessor {index} should be a {shape}")));
        }
        self.numbers.spend(accessor.count.saturating_mul(N))?;
        let component = Component::new(accessor.component_type, accessor.normalized)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => self.elements(view, accessor.byte_offset, accessor.count, component)?,
            None => vec![[0.0; N]; accessor.count],
        };
        if let Some(schema::Sparse { count, indices, values }) = &accessor.sparse {
            let count = accessor.count.min(*count);
            let index_type = Component::new(indices.component_type, false)?;
            let places =
                self.elements(indices.buffer_view, indices.byte_offset, count, index_type)?;
            let values = self.elements(values.buffer_view, values.byte_offset, count, component)?;
            for ([place], value) in places.into_iter().zip(values) {
                let beyond = || damaged(format!("Sparse accessor {index} reaches past its end"));
                *elements.get_mut(place as usize).ok_or_else(beyond)? = value;
            }
        }
        Ok(elements)
    }

    pub(super) fn get(&self, index: usize) -> Result<&'a schema::Accessor> {
        item(&self.document.accessors, index, "accessor")
    }

    fn elements<const N: usize>(
        &mut self,
        view_index: usize,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<Vec<[f32; N]>> {
        let view = item(&self.document.buffer_views, view_index, "buffer view")?;
        let size = N * component.size;
        let stride = view.byte_stride.unwrap_or(0).max(size);
        let bytes = self.buffers.view(view_index)?.get(offset..).unwrap_or_default();
        let available = bytes.len().checked_sub(size).map_or(0, |spare| spare / stride + 1);
        if count > available {
            return Err(damaged(format!("Buffer view {view_index} is shorter than its contents")));
        }
        let element =
            |bytes: &[u8]| std::array::from_fn(|i| component.at(&bytes[i * component.size..]));
        Ok(bytes.chunks(stride).take(count).map(element).collect())
    }
}

/// How one number is stored.
#[derive(Clone, Copy)]
pub(super) struct Component {
    size: usize,
    decode: fn(&[u8]) -> f32,
    /// What stands for 1, where integers are normalised.
    one: Option<f32>,
}

impl Component {
    pub(super) fn new(code: u32, normalized: bool) -> Result<Self> {
        let (size, decode, one): (_, fn(&[u8]) -> f32, _) = match code {
            5120 => (1, |b| b[0].cast_signed().into(), i8::MAX.into()),
            5121 => (1, |b| b[0].into(), u8::MAX.into()),
            5122 => (2, |b| i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
            5123 => (2, |b| u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
            5125 => (4, |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as f32, u32::MAX as f32),
            5126 => (4, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]), 1.0),
            _ => return Err(damaged(format!("An accessor has the unknown number type {code}"))),
        };
        Ok(Self { size, decode, one: (normalized && code != 5126).then_some(one) })
    }

    fn at(self, bytes: &[u8]) -> f32 {
        self.scaled((self.decode)(bytes))
    }

    /// What a stored number means.
    pub(super) fn scaled(self, number: f32) -> f32 {
        self.one.map_or(number, |one| (number / one).max(-1.0))
    }
}
