//! The blocks that are passed over. A file before 20.2 gives no sizes, so their ends must be found.

use super::fields::*;
use super::geometry::{Shape, Vertices};
use super::motion::{Controller, Driver, Keys, key_length};
use super::nodes::{Effect, Named, Spatial};
use super::properties::Flags;
use binrw::{BinRead, BinResult, io::Cursor};

layouts! { v;
    OptionalVolume { is_used: u8, volume(v): Volume where is_used != 0 }
    Blt { external: u8, file(v): Name where external != 0, pixels: Link where external == 0 }
    Extra { name(v): Name where v.since(V10_0), next: Link where v.before(V10_0), size: u32 where v.before(V10_0) }
    RawExtra { extra(v): Extra, bytes(extra.size as usize, 1): Skip }
    StringExtra { extra(v): Extra, text(v): Name }
    StringsExtra { extra(v): Extra, count: u32, texts(count as usize, ()): Many<Text> }
    Note { time: f32, text(v): Name }
    Notes { extra(v): Extra, count: u32, notes(count as usize, (v,)): Many<Note> }
    WeightsExtra { extra(v): Extra, count: u16, weights(count.into(), 4): Skip }
    ScreenPolygon {
        count: u16, positions(count.into(), 12): Skip, has_uvs(v): Flag, uvs(count.into(), 8): Skip where has_uvs.0,
        has_colors(v): Flag, colors(count.into(), 16): Skip where has_colors.0, properties: SkipList<4>,
    }
    Portal { spatial(v): Spatial, flags: u32, count: u16, corners(count.into(), 12): Skip, adjoiner: Link }
    Entry { name: Text, object: Link }
    ObjectPalette { scene: Link, count: u32, entries(count as usize, (v,)): Many<Entry> }

    Morph(vertices: usize) {
        name(v): Name where v.since(V10_2), count: u32 where v.before(V10_2), kind: u32 where v.before(V10_2),
        keys(count as usize, 4 * key_length(kind, 1, true)): Skip,
        weight: f32 where v.since(V10_2) && v.before(V20_1) && v.bethesda < 10, offsets(vertices, 12): Skip,
    }
    Morphs { count: u32, vertices: u32, is_relative: u8, morphs(count as usize, (v, vertices as usize)): Many<Morph> }
    Morpher {
        controller(v): Controller, flags: u16 where v.since(V10_1), data: Link, always: u8,
        count: u32 where v.since(V10_2), interpolators(count as usize, if v.since(V20_1) { 8 } else { 4 }): Skip,
        others: SkipList<4> where v.since(V10_2) && v.before(V20_1) && v.bethesda > 9,
    }
    ManyTargets { controller(v): Controller, count: u16, targets(count.into(), 4): Skip }
    ExtraDriver { driver(v): Driver, name(v): Name where v.since(V10_2) }
    BoneLevels { controller(v): Controller, level: u32, count: u32, group_count: u32, groups(count as usize, ()): Many<SkipList<4>> }
    OldSequence { name(v): Name, external: u8, file(v): Name where external != 0,
        number_and_link(2, 4): Skip where external == 0,
        count: u32, tracks(count as usize, (v,)): Many<Entry> }
    OldManager { controller(v): Controller, count: u32, sequences(count as usize, (v,)): Many<OldSequence> }
    ByteKeys { count: u32, kind: u32 where count > 0, keys(count as usize, match kind { 2 => 7, 3 => 17, _ => 5 }): Skip }
    Blender { flags: u8, count: u8, threshold: f32, state(20 + 17 * usize::from(count), 1): Skip where flags & 1 == 0 && count > 0 }
    LookAt { flags: u16, target: Link, name(v): Name }

    Particles {
        vertices(v): Vertices, old_count: u16 where v.before(V10_0), radius: f32 where v.before(V10_1),
        has_radii(v): Flag where v.since(V10_1), radii(vertices.count.into(), 4): Skip where has_radii.0, active: u16,
        has_sizes(v): Flag, sizes(vertices.count.into(), 4): Skip where has_sizes.0,
        has_turns(v): Flag where v.since(V10_0), turns(vertices.count.into(), 16): Skip where has_turns.0,
        has_angles(v): Flag where v.since(V20_0), angles(vertices.count.into(), 4): Skip where has_angles.0,
        has_axes(v): Flag where v.since(V20_0), axes(vertices.count.into(), 12): Skip where has_axes.0,
    }
    TurningParticles { base(v): Particles, has_turns(v): Flag where v.before(V10_0), turns(base.vertices.count.into(), 16): Skip where has_turns.0 }
    SystemParticles {
        base(v): Particles, states(base.vertices.count.into(), if v.before(V20_0) { 40 } else { 28 }): Skip,
        has_speeds(v): Flag where v.since(V20_0), speeds(base.vertices.count.into(), 4): Skip where has_speeds.0, added: u32,
    }
    OldEmitter { controller(v): Controller, settings(111, 1): Skip, count: u16, active: u16, particles(count.into(), 40): Skip }
    Modifier { name(v): Name, order: u32, target: Link, active(v): Flag }
    ModifierDriver { controller(v): Controller, interpolator: Link where v.since(V10_2), name(v): Name, keys: Link where v.before(V10_2) }

    Mopp { settings(5, 4): Skip, size: u32, origin(4, 4): Skip where v.since(V10_1), code(size as usize, 1): Skip }
    SubShapes { count: u16, shapes(count.into(), 12): Skip }
    Malleable { entities: SkipList<4>, priority: u32, kind: u32, inner: SkipList<4>, inner_priority: u32, joint(joint_bytes(kind), 1): Skip }
}

fn joint_bytes(kind: u32) -> usize {
    match kind {
        0 => 32,
        1 => 80,
        2 => 124,
        6 => 140,
        7 => 120,
        8 => 36,
        _ => 0,
    }
}

/// One stretch of a block.
#[derive(Clone, Copy)]
enum Step {
    Bytes(usize),
    /// A count, and that many items of this size.
    Counted(usize),
    /// Keys of this many numbers.
    Curve(usize),
    Layout(fn(&mut Cursor<&[u8]>, &Flavor) -> BinResult<()>),
}

fn of<T: for<'a> BinRead<Args<'a> = (&'a Flavor,)>>() -> Step {
    Step::Layout(|reader, v| T::read_le_args(reader, (v,)).map(drop))
}

fn steps(kind: &str, v: &Flavor) -> Option<Vec<Step>> {
    use Step::{Bytes, Counted, Curve};
    let since = |version, bytes| if v.since(version) { bytes } else { 0 };
    let (extra, controller, driver, modifier) =
        (of::<Extra>(), of::<Controller>(), of::<Driver>(), of::<Modifier>());
    let (emitter, links) = (52 + since(V20_0, 4), Counted(4));
    let volume_emitter = emitter + since(V10_1, 4);
    let joint = |kind| vec![links, Bytes(4 + joint_bytes(kind))];
    Some(match kind {
        "NiDX8Renderer" | "NiAlphaAccumulator" | "NiClusterAccumulator" => vec![],
        // What is left of a block whose start is drawn.
        "NiBSPNode" => vec![Bytes(16)],
        "NiFltAnimationNode" | "NiTriShapeDynamicData" | "BSKeyframeController" => vec![Bytes(4)],
        "NiRoom" => vec![Counted(16), links, links, links],
        "NiRoomGroup" => vec![Bytes(4), links],

        "NiPortal" => vec![of::<Portal>()],
        "NiScreenPolygon" => vec![of::<ScreenPolygon>()],
        "NiSequenceStreamHelper" => vec![of::<Named>()],
        "NiBltSource" => vec![of::<Blt>()],
        "NiDitherProperty" | "NiShadeProperty" => vec![of::<Flags>()],
        "NiFogProperty" => vec![of::<Flags>(), Bytes(16)],
        "NiAmbientLight" => vec![of::<Effect>(), Bytes(40)],
        "NiTextureEffect" => vec![of::<Effect>(), Bytes(91 - since(V10_0, 2) - since(V20_0, 4))],
        "NiScreenLODData" => vec![Bytes(32), Counted(4)],
        "NiDefaultAVObjectPalette" => vec![of::<ObjectPalette>()],

        "NiExtraData" | "BrickNiExtraData" | "TES3ObjectExtraData" => vec![of::<RawExtra>()],
        "NiStringExtraData" => vec![of::<StringExtra>()],
        "NiStringsExtraData" => vec![of::<StringsExtra>()],
        "NiTextKeyExtraData" => vec![of::<Notes>()],
        "NiVertWeightsExtraData" => vec![of::<WeightsExtra>()],
        "NiBinaryExtraData" => vec![extra, Counted(1)],
        "NiBooleanExtraData" => vec![extra, Bytes(1)],
        "NiIntegerExtraData" | "NiFloatExtraData" | "BSXFlags" => vec![extra, Bytes(4)],
        "NiColorExtraData" | "NiVectorExtraData" => vec![extra, Bytes(16)],
        "NiIntegersExtraData" | "NiFloatsExtraData" => vec![extra, Counted(4)],
        "BSBound" => vec![extra, Bytes(24)],
        "BSFurnitureMarker" => vec![extra, Counted(16)],

        "NiPSysUpdateCtlr" | "NiPSysResetOnLoopCtlr" => vec![controller],
        "NiAlphaController"
        | "NiVisController"
        | "NiRollController"
        | "NiLightDimmerController"
        | "bhkBlendController" => vec![driver],
        "NiMaterialColorController" | "NiLightColorController" | "NiLookAtController" => {
            vec![driver, Bytes(since(V10_1, 2))]
        }
        "NiUVController" => vec![driver, Bytes(2)],
        "NiTextureTransformController" => vec![driver, Bytes(9)],
        "NiPathController" => vec![controller, Bytes(22 + since(V10_1, 2))],
        "NiFlipController" => vec![controller, Bytes(12 - since(V10_2, 4)), links],
        "NiFloatExtraDataController" => vec![of::<ExtraDriver>()],
        "NiGeomMorpherController" => vec![of::<Morpher>()],
        "NiMultiTargetTransformController" => vec![of::<ManyTargets>()],
        "NiBSBoneLODController" => vec![of::<BoneLevels>()],
        "NiControllerManager" => vec![controller, of::<Flag>(), links, Bytes(4)],
        "NiKeyframeManager" => vec![of::<OldManager>()],
        "NiMorphData" => vec![of::<Morphs>()],
        "NiFloatData" => vec![Curve(1)],
        "NiPosData" => vec![Curve(3)],
        "NiColorData" => vec![Curve(4)],
        "NiUVData" => vec![Curve(1); 4],
        "NiVisData" => vec![Counted(5)],
        "NiBoolData" => vec![of::<ByteKeys>()],

        "NiBoolInterpolator" | "NiBoolTimelineInterpolator" => vec![Bytes(5)],
        "NiFloatInterpolator" => vec![Bytes(8)],
        "NiPoint3Interpolator" => vec![Bytes(16)],
        "NiPathInterpolator" => vec![Bytes(24)],
        "NiLookAtInterpolator" => vec![of::<LookAt>(), Bytes(44)],
        "NiBlendTransformInterpolator" => vec![of::<Blender>()],
        "NiBlendBoolInterpolator" => vec![of::<Blender>(), Bytes(1)],
        "NiBlendFloatInterpolator" => vec![of::<Blender>(), Bytes(4)],
        "NiBlendPoint3Interpolator" => vec![of::<Blender>(), Bytes(12)],
        "NiBSplineCompFloatInterpolator" => vec![Bytes(32)],
        "NiBSplineCompPoint3Interpolator" => vec![Bytes(40)],
        "NiBSplineTransformInterpolator" => vec![Bytes(60)],
        "NiBSplineCompTransformInterpolator" => vec![Bytes(84)],
        "NiBSplineBasisData" => vec![Bytes(4)],
        "NiBSplineData" => vec![Counted(4), Counted(2)],

        "NiParticles" | "NiAutoNormalParticles" | "NiRotatingParticles" | "NiParticleMeshes" => {
            vec![of::<Shape>()]
        }
        "NiParticlesData" | "NiAutoNormalParticlesData" => vec![of::<Particles>()],
        "NiRotatingParticlesData" => vec![of::<TurningParticles>()],
        "NiParticleSystemController" | "NiBSPArrayController" => {
            vec![of::<OldEmitter>(), Bytes(13)]
        }
        "NiParticleMeshesData" => vec![of::<TurningParticles>(), Bytes(4)],
        "NiParticleMeshModifier" => vec![Bytes(8), links],
        "NiParticleColorModifier" => vec![Bytes(12)],
        "NiParticleGrowFade" => vec![Bytes(16)],
        "NiParticleRotation" => vec![Bytes(25)],
        "NiGravity" => vec![Bytes(44)],
        "NiParticleBomb" => vec![Bytes(56 + since(V10_0, 4))],
        "NiSphericalCollider" => vec![Bytes(28 + since(V10_0, 2))],
        "NiPlanarCollider" => vec![Bytes(72 + since(V10_0, 2))],

        "NiParticleSystem" | "NiMeshParticleSystem" => vec![of::<Shape>(), Bytes(1), links],
        "NiPSysData" => vec![of::<SystemParticles>()],
        "NiMeshPSysData" if v.since(V10_2) => {
            vec![of::<SystemParticles>(), Bytes(5), links, Bytes(4)]
        }
        "NiPSysPositionModifier" => vec![modifier],
        "NiPSysBoundUpdateModifier" => vec![modifier, Bytes(2)],
        "NiPSysColorModifier"
        | "NiPSysColliderManager"
        | "BSWindModifier"
        | "BSParentVelocityModifier" => vec![modifier, Bytes(4)],
        "NiPSysAgeDeathModifier" => vec![modifier, Bytes(5)],
        "NiPSysGrowFadeModifier" => vec![modifier, Bytes(12)],
        "NiPSysRotationModifier" => vec![modifier, Bytes(17 + since(V20_0, 13))],
        "NiPSysSpawnModifier" => vec![modifier, Bytes(26)],
        "NiPSysDragModifier" => vec![modifier, Bytes(28)],
        "NiPSysBombModifier" => vec![modifier, Bytes(32)],
        "NiPSysGravityModifier" => vec![modifier, Bytes(36)],
        "NiPSysMeshUpdateModifier" => vec![modifier, links],
        "NiPSysTurbulenceFieldModifier" | "NiPSysRadialFieldModifier" => vec![modifier, Bytes(21)],
        "NiPSysVortexFieldModifier" | "NiPSysGravityFieldModifier" => vec![modifier, Bytes(29)],
        "NiPSysDragFieldModifier" => vec![modifier, Bytes(30)],
        "NiPSysAirFieldModifier" => vec![modifier, Bytes(44)],
        "BSPSysArrayEmitter" => vec![modifier, Bytes(volume_emitter)],
        "NiPSysSphereEmitter" => vec![modifier, Bytes(volume_emitter + 4)],
        "NiPSysCylinderEmitter" => vec![modifier, Bytes(volume_emitter + 8)],
        "NiPSysBoxEmitter" => vec![modifier, Bytes(volume_emitter + 12)],
        "NiPSysMeshEmitter" => vec![modifier, Bytes(emitter), links, Bytes(20)],
        "NiPSysSphericalCollider" => vec![Bytes(26)],
        "NiPSysPlanarCollider" => vec![Bytes(54)],
        "NiPSysEmitterCtlrData" => vec![Curve(1), Counted(5)],
        "NiPSysEmitterCtlr" => vec![of::<ModifierDriver>(), Bytes(since(V10_2, 4))],
        _ if kind.starts_with("NiPSys") && kind.ends_with("Ctlr") => vec![of::<ModifierDriver>()],

        "NiCollisionData" => vec![Bytes(8 + since(V10_1, 4)), of::<OptionalVolume>()],
        "bhkCollisionObject" | "bhkSPCollisionObject" | "bhkPCollisionObject" => vec![Bytes(10)],
        "bhkBlendCollisionObject" => vec![Bytes(if v.bethesda < 9 { 26 } else { 18 })],
        "bhkRigidBody" | "bhkRigidBodyT" if v.since(V10_1) => vec![Bytes(228), links, Bytes(4)],
        "bhkSimpleShapePhantom" => vec![Bytes(100)],
        "bhkSphereShape" => vec![Bytes(8)],
        "bhkBoxShape" => vec![Bytes(32)],
        "bhkCapsuleShape" => vec![Bytes(48)],
        "bhkTransformShape" | "bhkConvexTransformShape" => vec![Bytes(84)],
        "bhkMultiSphereShape" => vec![Bytes(16), Counted(16)],
        "bhkConvexVerticesShape" => vec![Bytes(32), Counted(16), Counted(16)],
        "bhkListShape" => vec![links, Bytes(28), links],
        "bhkMoppBvTreeShape" => vec![of::<Mopp>()],
        "bhkNiTriStripsShape" => vec![Bytes(32 + since(V10_1, 16)), links, links],
        "bhkPackedNiTriStripsShape" => vec![of::<SubShapes>(), Bytes(56)],
        "hkPackedNiTriStripsData" => vec![Counted(20), Counted(12)],
        "bhkBallAndSocketConstraint" => joint(0),
        "bhkHingeConstraint" => joint(1),
        "bhkLimitedHingeConstraint" => joint(2),
        "bhkPrismaticConstraint" => joint(6),
        "bhkRagdollConstraint" => joint(7),
        "bhkStiffSpringConstraint" => joint(8),
        "bhkMalleableConstraint" => vec![of::<Malleable>(), Bytes(8)],
        _ => return None,
    })
}

pub fn pass_over(kind: &str, reader: &mut Cursor<&[u8]>, v: &Flavor) -> BinResult<()> {
    let Some(steps) = steps(kind, v) else {
        return refuse(
            "its layout is not known, and this version gives no size to skip it by".into(),
        );
    };
    steps.into_iter().try_for_each(|step| match step {
        Step::Bytes(count) => Skip::read_le_args(reader, (count, 1)).map(drop),
        Step::Counted(each) => u32::read_le(reader)
            .and_then(|count| Skip::read_le_args(reader, (count as usize, each)))
            .map(drop),
        Step::Curve(width) => Keys::read_le_args(reader, (v, width)).map(drop),
        Step::Layout(read) => read(reader, v),
    })
}
