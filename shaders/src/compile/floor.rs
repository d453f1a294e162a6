//! Finds what GLSL ES 1.00 lacks, or its Appendix A lets a device refuse, in a user's part of a shader.
//! It reads glslang's unoptimised SPIR-V, in which each construct has one shape.

use super::Result;
use spirv::{BuiltIn, Decoration, GlslStd450Op as Glsl, Op};
use std::collections::HashSet;

const HEADER_WORDS: usize = 5;

struct Instruction<'a> {
    op: Op,
    operands: &'a [u32],
    /// In the user's file, if it is from there.
    line: Option<u32>,
}

fn instructions<'a>(words: &'a [u32], file: &str) -> Vec<Instruction<'a>> {
    let (mut all, mut rest, mut file_id, mut line) = (vec![], &words[HEADER_WORDS..], None, None);
    while let Some([head, operands @ ..]) =
        rest.first().and_then(|head| rest.split_off(..(head >> 16) as usize))
    {
        match Op::from_u32(head & 0xffff).unwrap_or(Op::Nop) {
            Op::String => {
                let text = operands[1..]
                    .iter()
                    .flat_map(|word| word.to_le_bytes())
                    .take_while(|&byte| byte != 0);
                file_id = file_id.or(text.eq(file.bytes()).then_some(operands[0]));
            }
            Op::Line => line = (Some(operands[0]) == file_id).then_some(operands[1]),
            op => all.push(Instruction { op, operands, line }),
        }
    }
    all
}

/// What one instruction needs that the floor lacks, whatever is around it.
fn lacking(op: Op, operands: &[u32]) -> Option<&'static str> {
    use Op::*;
    Some(match op {
        DPdx | DPdy | Fwidth | DPdxFine | DPdyFine | FwidthFine | DPdxCoarse | DPdyCoarse
        | FwidthCoarse => "derivatives",
        BitwiseAnd | BitwiseOr | BitwiseXor | Not | ShiftLeftLogical | ShiftRightLogical
        | ShiftRightArithmetic | Bitcast | BitCount | BitReverse | BitFieldInsert
        | BitFieldSExtract | BitFieldUExtract => "operations on bits",
        ConvertFToU | ConvertUToF | UDiv | UMod => "unsigned integers",
        FConvert => "doubles",
        SMod | SRem => "the % operator; use mod()",
        Switch => "switch",
        IsNan | IsInf => "isnan or isinf",
        Transpose | OuterProduct => "transpose or outerProduct",
        ImageSampleImplicitLod if operands.len() <= 4 || operands[4] == 1 => return None,
        ImageSampleImplicitLod
        | ImageSampleExplicitLod
        | ImageSampleProjExplicitLod
        | ImageFetch
        | ImageGather
        | ImageQuerySize
        | ImageQuerySizeLod
        | ImageQueryLod
        | ImageQueryLevels => "any use of a texture but texture()",
        ExtInst => {
            use Glsl::*;
            match Glsl::from_u32(operands[3])? {
                FAbs | FSign | Floor | Ceil | Fract | Radians | Degrees | Sin | Cos | Tan
                | Asin | Acos | Atan | Atan2 | Pow | Exp | Log | Exp2 | Log2 | Sqrt
                | InverseSqrt | FMin | FMax | FClamp | FMix | Step | SmoothStep | Length
                | Distance | Cross | Normalize | FaceForward | Reflect | Refract => return None,
                _ => "this built-in function, or not for these types",
            }
        }
        _ => return None,
    })
}

/// The counter of the loop whose instructions start `rest`, if it is compared with a constant.
fn counter(rest: &[Instruction], constants: &HashSet<u32>) -> Option<u32> {
    let is_comparison =
        |op: Op| (Op::IEqual as u32..=Op::FUnordGreaterThanEqual as u32).contains(&(op as u32));
    match rest {
        [_, _, label, load, test, branch, ..] => ([label.op, load.op, branch.op]
            == [Op::Label, Op::Load, Op::BranchConditional]
            && is_comparison(test.op)
            && constants.contains(&test.operands[3]))
        .then(|| load.operands[2]),
        _ => None,
    }
}

pub fn check(words: &[u32], file: &str) -> Result<()> {
    const LOOPS: &str =
        "any loop but `for (int i = CONSTANT; i < CONSTANT; i++)`, whose body leaves i alone";
    let all = instructions(words, file);
    // An index may be made of constants and the counters of loops.
    let (mut constants, mut indices, mut counters) =
        (HashSet::new(), HashSet::new(), HashSet::new());
    let (mut array_types, mut arrays, mut other_built_ins) =
        (HashSet::new(), HashSet::new(), HashSet::new());
    for (place, &Instruction { op, operands, line }) in all.iter().enumerate() {
        let are_indices =
            |ids: &[u32]| ids.iter().all(|id| constants.contains(id) || indices.contains(id));
        let fault = match (op, operands) {
            (Op::AccessChain, [_, _, _, steps @ ..])
            | (Op::VectorExtractDynamic, [_, _, _, steps @ ..])
                if !are_indices(steps) =>
            {
                Some("indices that are neither constants nor the counters of loops")
            }
            (Op::Store, [_, value, ..]) if arrays.contains(value) => {
                Some("array constructors; set each element")
            }
            (Op::Store, [id, ..]) | (Op::Load | Op::AccessChain, [_, _, id, ..])
                if other_built_ins.contains(id) =>
            {
                Some("this built-in variable")
            }
            (Op::LoopMerge, &[end, next, ..]) => {
                let body = || {
                    all[place..]
                        .iter()
                        .take_while(|it| (it.op, it.operands) != (Op::Label, &[end][..]))
                };
                let step =
                    || body().skip_while(|it| (it.op, it.operands) != (Op::Label, &[next][..]));
                let start = all[..place]
                    .iter()
                    .rev()
                    .nth(2)
                    .filter(|it| it.op == Op::Store && constants.contains(&it.operands[1]));
                let found = counter(&all[place..], &constants).filter(|&id| {
                    let is_set = |it: &&Instruction| it.op == Op::Store && it.operands[0] == id;
                    start.is_some_and(|it| it.operands[0] == id)
                        && [body().filter(is_set).count(), step().filter(is_set).count()] == [1, 1]
                });
                counters.extend(found);
                found.is_none().then_some(LOOPS)
            }
            _ => lacking(op, operands),
        };
        if let (Some(fault), Some(line)) = (fault, line) {
            return Err(format!("{file}:{line}: error: OpenGL ES 2.0 does not have {fault}").into());
        }
        match (op, operands) {
            (Op::Constant, [_, id, ..]) => constants.insert(*id),
            (Op::Load, [_, id, from, ..]) if counters.contains(from) => indices.insert(*id),
            (Op::IAdd | Op::ISub | Op::IMul | Op::SDiv, [_, id, terms @ ..])
                if are_indices(terms) =>
            {
                indices.insert(*id)
            }
            (Op::TypeArray, [id, ..]) => array_types.insert(*id),
            (Op::ConstantComposite | Op::CompositeConstruct, [kind, id, ..])
                if array_types.contains(kind) =>
            {
                arrays.insert(*id)
            }
            (Op::Decorate, &[id, decoration, which])
                if decoration == Decoration::BuiltIn as u32 =>
            {
                !matches!(BuiltIn::from_u32(which), Some(BuiltIn::FragCoord | BuiltIn::FrontFacing))
                    && other_built_ins.insert(id)
            }
            _ => false,
        };
    }
    Ok(())
}
