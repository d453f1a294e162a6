//! From a file's bytes to its list of blocks. Each layout is written once, for all versions.

pub mod fields;
pub mod geometry;
pub mod motion;
pub mod nodes;
pub mod properties;
mod undrawn;

use crate::error::ensure;
use crate::{Error, Limits, Result};
use binrw::{BinRead, BinResult, io::Cursor};
use fields::*;
use std::rc::Rc;
use {geometry::*, motion::*, nodes::*, properties::*};

/// Two games have a number of their own in place of the version.
const ALIASES: [(u32, u32); 2] = [(0x08f3_5232, V10_1), (0x7361_5f67, V20_2 + 1)];
/// A shape takes about this many blocks, with its data, properties and textures.
const BLOCKS_PER_NODE: usize = 8;

fn is_bethesdas(v: &Flavor, user: u32) -> bool {
    user >= 3 && v.version != V20_1 && (user <= 11 || v.since(V20_0 + 1))
}

layouts! { v;
    ShortText { length: u8, bytes(length.into(), 1): Skip }
    Header {
        is_little_endian: Option<u8> where v.since(V20_0), user: u32 where v.since(V10_1), count: u32,
        bethesda: u32 where is_bethesdas(v, user),
        credits(3 + usize::from(bethesda == FALLOUT_4), (v,)): Many<ShortText> where is_bethesdas(v, user),
        kind_count: u16 where v.since(V10_0), kinds(kind_count.into(), ()): Many<Text>,
        kind_of(count as usize): Array<u16> where v.since(V10_0), sizes(count as usize): Array<u32> where v.since(V20_2),
        string_count: u32 where v.since(V20_1), longest: u32 where v.since(V20_1),
    }
}

pub enum Block {
    Node(Node),
    Switch(SwitchNode),
    Lod(LodNode),
    Billboard(BillboardNode),
    SortAdjust(SortAdjustNode),
    Camera(Camera),
    Sun(Light),
    Point(PointLight),
    Spot(SpotLight),
    Shape(Shape),
    PackedShape(PackedShape),
    Ranges(Ranges),
    Triangles(TriangleData),
    Strips(StripData),
    Lines(LineData),
    Skin(SkinInstance),
    SkinData(SkinData),
    Partitions(Partitions),
    Material(Material),
    Alpha(Alpha),
    Depth(Depth),
    VertexColor(VertexColor),
    Stencil(Stencil),
    Specular(Flags),
    Wireframe(Flags),
    Texturing(Box<Texturing>),
    Source(SourceTexture),
    Pixels(Pixels),
    Palette(Palette),
    TextureSet(TextureSet),
    OldShader(OldShader),
    LightingShader(LightingShader),
    EffectShader(EffectShader),
    Keyframes(Driver),
    Interpolator(TransformInterpolator),
    Keys(TransformKeys),
    Sequence(Sequence),
    Strings(StringPalette),
    Undrawn,
}

impl Block {
    /// Where a file gives sizes, whatever follows the layout is left unread.
    fn read(kind: &str, reader: &mut Cursor<&[u8]>, v: &Flavor) -> BinResult<Self> {
        macro_rules! read {
            ($variant:ident $(, $argument:expr)?) => {
                Self::$variant(BinRead::read_le_args(reader, (v, $($argument)?))?)
            };
        }
        let block = match kind {
            "NiNode"
            | "NiRoom"
            | "NiRoomGroup"
            | "NiBone"
            | "NiBSPNode"
            | "AvoidNode"
            | "RootCollisionNode"
            | "NiCollisionSwitch"
            | "NiBSAnimationNode"
            | "NiBSAnimationManager"
            | "NiBSParticleNode"
            | "BSMirroredNode"
            | "BSFadeNode"
            | "BSLeafAnimNode" => read!(Node),
            "BSMultiBoundNode"
            | "BSOrderedNode"
            | "BSValueNode"
            | "BSRangeNode"
            | "BSBlastNode"
            | "BSDamageStage"
            | "BSDebrisNode"
            | "BSTreeNode"
            | "BSMasterParticleSystem"
                if v.since(V20_2) =>
            {
                read!(Node)
            }
            "NiSwitchNode" | "NiFltAnimationNode" => read!(Switch),
            "NiLODNode" => read!(Lod),
            "NiBillboardNode" => read!(Billboard),
            "NiSortAdjustNode" => read!(SortAdjust),
            "NiCamera" => read!(Camera),
            "NiDirectionalLight" => read!(Sun),
            "NiPointLight" => read!(Point),
            "NiSpotLight" => read!(Spot),
            "NiTriShape" | "NiTriStrips" | "NiLines" => read!(Shape),
            "BSLODTriShape" | "BSSegmentedTriShape" if v.since(V20_2) => read!(Shape),
            "BSTriShape" | "BSSubIndexTriShape" | "BSMeshLODTriShape" if v.since(V20_2) => {
                read!(PackedShape, false)
            }
            "BSDynamicTriShape" if v.since(V20_2) => read!(PackedShape, true),
            "NiRangeLODData" => read!(Ranges),
            "NiTriShapeData" | "NiTriShapeDynamicData" => read!(Triangles),
            "NiTriStripsData" => read!(Strips),
            "NiLinesData" => read!(Lines),
            "NiSkinInstance" => read!(Skin),
            "BSDismemberSkinInstance" if v.since(V20_2) => read!(Skin),
            "NiSkinData" => read!(SkinData),
            "NiSkinPartition" => read!(Partitions),
            "NiMaterialProperty" => read!(Material),
            "NiAlphaProperty" => read!(Alpha),
            "NiZBufferProperty" => read!(Depth),
            "NiVertexColorProperty" => read!(VertexColor),
            "NiStencilProperty" => read!(Stencil),
            "NiSpecularProperty" => read!(Specular),
            "NiWireframeProperty" => read!(Wireframe),
            "NiTexturingProperty" => read!(Texturing),
            "NiSourceTexture" | "NiSourceCubeMap" => read!(Source),
            "NiPixelData" => read!(Pixels),
            "NiPalette" => read!(Palette),
            "BSShaderTextureSet" => read!(TextureSet),
            "BSShaderPPLightingProperty" | "Lighting30ShaderProperty" if v.since(V20_2) => {
                read!(OldShader, true)
            }
            "BSShaderNoLightingProperty" if v.since(V20_2) => read!(OldShader, false),
            "BSLightingShaderProperty" if v.since(V20_2) => read!(LightingShader),
            "BSEffectShaderProperty" if v.since(V20_2) => read!(EffectShader),
            "NiKeyframeController" | "NiTransformController" | "BSKeyframeController" => {
                read!(Keyframes)
            }
            "NiTransformInterpolator" => read!(Interpolator),
            "NiKeyframeData" | "NiTransformData" => read!(Keys),
            "NiControllerSequence" => read!(Sequence),
            "NiStringPalette" => read!(Strings),
            _ if v.since(V20_2) => Self::Undrawn,
            _ => undrawn::pass_over(kind, reader, v).map(|()| Self::Undrawn)?,
        };
        let has_more = matches!(
            kind,
            "NiBSPNode"
                | "NiFltAnimationNode"
                | "NiTriShapeDynamicData"
                | "BSKeyframeController"
                | "NiRoom"
                | "NiRoomGroup"
        );
        if has_more {
            undrawn::pass_over(kind, reader, v)?;
        }
        Ok(block)
    }
}

pub struct File {
    pub flavor: Flavor,
    /// Each with the name of its type.
    pub blocks: Vec<(Rc<str>, Block)>,
    pub roots: Vec<Link>,
}

fn dotted(version: u32) -> String {
    version.to_be_bytes().map(|part| part.to_string()).join(".")
}

/// Blames a part of the file, which starts at `offset`.
fn damaged(part: &str, offset: u64, version: u32, error: &binrw::Error) -> Error {
    let cause = match error.root_cause() {
        binrw::Error::AssertFail { message, .. } => message,
        _ => "it is cut short, or a count in it is too large",
    };
    Error::Invalid(format!(
        "{part} at byte {offset} of this NIF {} cannot be read: {cause}",
        dotted(version)
    ))
}

impl File {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Cursor::new(bytes);
        reader.set_position(
            bytes
                .iter()
                .take(128)
                .position(|&byte| byte == b'\n')
                .map_or(bytes.len(), |end| end + 1) as u64,
        );
        let number = u32::read_le(reader)
            .map_err(|_| Error::Invalid("it is not a NIF file, or is cut short".into()))?;
        let version = ALIASES.iter().find(|it| it.0 == number).map_or(number, |it| it.1);
        if !VERSIONS.contains(&version) {
            return Err(Error::Unsupported(format!(
                "NIF {} is not read; these are: {}",
                dotted(version),
                VERSIONS.map(dotted).join(", ")
            )));
        }
        ensure!(
            version < V20_0 || bytes.get(reader.position() as usize) != Some(&0),
            "it is big-endian, as a console's files are, and those are not read"
        );

        let (mut flavor, in_header) = (Flavor { version, ..Flavor::default() }, |error| {
            damaged("the header", 0, version, &error)
        });
        let header = Header::read_le_args(reader, (&flavor,)).map_err(in_header)?;
        ensure!(
            header.bethesda <= FALLOUT_4,
            "Bethesda's variant {} is later than Fallout 4's, and is not read",
            header.bethesda
        );
        Limits::current().admit_nodes(header.count as usize / BLOCKS_PER_NODE)?;
        flavor.bethesda = header.bethesda;
        flavor.strings = (0..header.string_count)
            .map(|_| Text::read_le(reader))
            .collect::<BinResult<_>>()
            .map_err(in_header)?;
        if flavor.since(V10_0) {
            SkipList::<4>::read_le(reader).map_err(in_header)?;
        }

        let mut blocks = vec![];
        for index in 0..header.count as usize {
            let offset = reader.position();
            let kind = header
                .kind(index, reader, &flavor)
                .map_err(|error| damaged(&format!("block {index}"), offset, version, &error))?;
            let block = match header.sizes.0.get(index) {
                Some(&size) => Skip::read_le_args(reader, (size as usize, 1)).and_then(|_| {
                    Block::read(
                        &kind,
                        &mut Cursor::new(&bytes[offset as usize..][..size as usize]),
                        &flavor,
                    )
                }),
                None => Block::read(&kind, reader, &flavor),
            };
            blocks.push((
                kind.clone(),
                block.map_err(|error| {
                    damaged(&format!("block {index} ({kind:?})"), offset, version, &error)
                })?,
            ));
        }
        let offset = reader.position();
        let List(roots) = List::read_le(reader)
            .map_err(|error| damaged("the list of roots", offset, version, &error))?;
        Ok(Self { flavor, blocks, roots })
    }
}

impl Header {
    /// Reads what comes before a block's own bytes.
    fn kind(&self, index: usize, reader: &mut Cursor<&[u8]>, v: &Flavor) -> BinResult<Rc<str>> {
        let kind = match self.kind_of.0.get(index) {
            Some(number) => {
                self.kinds.0.get(usize::from(number & 0x7fff)).cloned().unwrap_or_default().0
            }
            None => Text::read_le(reader)?.0,
        };
        let is_in_step = v.before(V10_0)
            || v.since(V10_2)
            || kind.starts_with("bhk")
            || u32::read_le(reader)? == 0;
        match is_in_step && (1..=80).contains(&kind.len()) {
            true => Ok(kind),
            false => refuse(
                "it has no type, so the block before it may have a layout that is not known".into(),
            ),
        }
    }
}
