//! Binary STL: 80 bytes of free text, a count, and a record for each triangle.

use super::Solid;
use crate::error::ensure;
use crate::import::meshes::blocks::BLOCK_BYTES;
use crate::import::{assets::Assets, format::binary_stl_length, input::Input};
use crate::memory::{self, TryGrow};
use crate::mesh::weld::RecentVertices;
use crate::{Color, Limits, Result};
use glam::Vec3;

const HEADER_BYTES: u64 = 84;
/// A normal, three corners, and two spare bytes.
const RECORD_BYTES: usize = 50;
const FLAG: u16 = 1 << 15;

pub fn read(mut input: Input, assets: &mut Assets) -> Result<Solid> {
    let header = input.peek(0, HEADER_BYTES as usize)?;
    let length = input.length();
    let claimed_length = binary_stl_length(&header).unwrap_or(HEADER_BYTES);
    ensure!(
        claimed_length <= length,
        "it is cut short: it ends at byte {length} of {claimed_length}"
    );
    let records_in = |length: u64| (length - HEADER_BYTES) as usize / RECORD_BYTES;
    let claimed = records_in(claimed_length);
    // A program that streams its output may never go back to fill in the count.
    let most = records_in(length);
    Limits::current().admit_vertices(3 * most)?;

    let mut solid = Solid::default();
    let mut recent = RecentVertices::new()?;
    solid.corners.vertices.make_room(3 * most)?;
    let mut spare_bytes: Vec<u16> = vec![];
    spare_bytes.make_room(most)?;
    let mut block = vec![];
    input.seek(HEADER_BYTES);
    'blocks: while spare_bytes.len() < most && input.position() < input.length() {
        block.clear();
        let wanted = (most - spare_bytes.len()).min(BLOCK_BYTES / RECORD_BYTES);
        input.read(wanted * RECORD_BYTES, &mut block)?;
        for record in block.as_chunks::<RECORD_BYTES>().0 {
            let number = spare_bytes.len();
            let corners: [Vec3; 3] = bytemuck::pod_read_unaligned(&record[12..48]);
            let is_finite = corners.iter().all(|corner| corner.is_finite());
            if number >= claimed && (!is_finite || is_trailer(record, claimed > 0)) {
                break 'blocks;
            }
            ensure!(
                is_finite,
                "byte {}: triangle {number} has a corner that is not a finite number",
                HEADER_BYTES as usize + number * RECORD_BYTES
            );
            for corner in corners {
                solid.corners.vertices.push(recent.index_of(corner, &mut solid.positions)?);
            }
            spare_bytes.push(u16::from_le_bytes([record[48], record[49]]));
        }
        assets.progress.report_reading(input.position() as f32 / length as f32);
    }
    if spare_bytes.len() > claimed {
        let found = spare_bytes.len();
        assets.warn(format!(
            "its header counts {claimed} triangles, and {found} were found and read"
        ));
    }
    add_colors(&mut solid, &header, &spare_bytes)?;
    Ok(solid)
}

/// Whether bytes after the triangles that were counted are padding or text. If the writer kept a count, only a
/// proper normal shows that they are one more triangle.
fn is_trailer(record: &[u8; RECORD_BYTES], has_count: bool) -> bool {
    let normal: Vec3 = bytemuck::pod_read_unaligned(&record[..12]);
    let has_normal = normal == Vec3::ZERO || (normal.length() - 1.0).abs() < 0.1;
    record.iter().all(|&byte| byte == record[0]) || has_count && !has_normal
}

/// Two conventions put a colour of 15 bits in a record's spare bytes.
#[derive(Clone, Copy)]
enum Convention {
    /// Materialise Magics has red lowest. The flag stands for the colour in the header.
    Magics(Color),
    /// VisCAM and SolidView have blue lowest. The flag says that there is a colour.
    VisCam,
}

impl Convention {
    fn of(header: &[u8]) -> Self {
        let text = &header[..header.len().min(80)];
        let mut fields = text.windows(9).filter_map(|bytes| bytes.strip_prefix(b"COLOR="));
        fields.next().map_or(Self::VisCam, |rgb| Self::Magics(Color::rgb(rgb[0], rgb[1], rgb[2])))
    }

    fn color(self, bits: u16) -> Option<Color> {
        let [low, middle, high] =
            [0, 5, 10].map(|shift| ((u32::from(bits >> shift & 31) * 255 + 15) / 31) as u8);
        match self {
            Self::Magics(whole) if bits & FLAG != 0 => Some(whole),
            Self::Magics(_) => Some(Color::rgb(low, middle, high)),
            Self::VisCam => (bits & FLAG != 0).then_some(Color::rgb(high, middle, low)),
        }
    }
}

fn add_colors(solid: &mut Solid, header: &[u8], spare_bytes: &[u16]) -> Result<()> {
    /// What a program leaves there if it never sets them: zeros, spaces, or a debugger's filling.
    const UNSET: [u16; 4] = [0, 0x2020, 0xcccc, 0xcdcd];
    let convention = Convention::of(header);
    let Some(&first) = spare_bytes.first() else { return Ok(()) };
    if spare_bytes.iter().all(|&bits| bits == first) {
        solid.color = match convention {
            Convention::Magics(whole) if UNSET.contains(&first) => Some(whole),
            _ => convention.color(first).filter(|_| !UNSET.contains(&first)),
        };
    } else if spare_bytes.iter().any(|&bits| convention.color(bits).is_some()) {
        let color_of = |corner: usize| {
            let color = convention.color(spare_bytes[corner / 3]);
            u32::from_le_bytes(color.unwrap_or(crate::import::meshes::PLAIN_GREY).into())
        };
        solid.corners.attributes[0] = memory::collect((0..3 * spare_bytes.len()).map(color_of))?;
    }
    Ok(())
}
