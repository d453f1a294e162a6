//! What layouts are made of. A count is checked against the bytes that are left before it is believed.

use binrw::io::{Read, Seek, SeekFrom};
use binrw::{BinRead, BinResult, Endian};
use bytemuck::{Pod, Zeroable};
use std::rc::Rc;

/// Declares structs for binrw, each of which reads by the [`Flavor`] `v`. A field is
/// `name(arguments): Type where condition`, and has its default where the condition fails.
macro_rules! layouts {
    ($v:ident; $($(#[$doc:meta])* $name:ident $(($($import:tt)*))? {
        $($field:ident $(($($argument:expr),*))?: $kind:ty $(where $condition:expr)?),* $(,)?
    })*) => {$(
        $(#[$doc])*
        #[derive(binrw::BinRead, Default)]
        #[br(import($v: &Flavor $(, $($import)*)?))]
        #[allow(dead_code, unused_variables, reason = "a layout names all that it steps over")]
        pub struct $name {$(
            $(#[br(args($($argument),*))])? $(#[br(if($condition))])? pub $field: $kind,
        )*}
    )*};
}
pub(super) use layouts;

pub const V4: u32 = 0x0400_0002;
pub const V10_0: u32 = 0x0a00_0100;
pub const V10_1: u32 = 0x0a01_0000;
pub const V10_2: u32 = 0x0a02_0000;
pub const V20_0: u32 = 0x1400_0004;
pub const V20_1: u32 = 0x1401_0003;
pub const V20_2: u32 = 0x1402_0007;
pub const VERSIONS: [u32; 9] = [V4, V10_0, V10_1, V10_2, V20_0, V20_0 + 1, V20_1, V20_2, V20_2 + 1];

/// Bethesda's own version, for each of its games.
pub const FALLOUT_3: u32 = 34;
pub const SKYRIM_SE: u32 = 100;
pub const FALLOUT_4: u32 = 130;

/// All of a file's header that its layouts depend on.
#[derive(Default)]
pub struct Flavor {
    pub version: u32,
    /// 0 unless the file is Bethesda's.
    pub bethesda: u32,
    pub strings: Vec<Text>,
}

impl Flavor {
    pub fn since(&self, version: u32) -> bool {
        self.version >= version
    }

    pub fn before(&self, version: u32) -> bool {
        self.version < version
    }
}

fn require(reader: &mut impl Seek, count: usize, each: usize) -> BinResult<usize> {
    let (at, end) = (reader.stream_position()?, reader.seek(SeekFrom::End(0))?);
    reader.seek(SeekFrom::Start(at))?;
    let bytes = count.checked_mul(each).filter(|&bytes| bytes as u64 <= end.saturating_sub(at));
    bytes.ok_or_else(|| std::io::Error::from(std::io::ErrorKind::UnexpectedEof).into())
}

pub fn refuse<T>(message: String) -> BinResult<T> {
    Err(binrw::Error::AssertFail { pos: 0, message })
}

/// Implements `BinRead` by an expression.
macro_rules! read_as {
    ([$($generics:tt)*] $kind:ty, ($($argument:ident: $of:ty),*) => |$reader:ident| $body:expr) => {
        impl<$($generics)*> BinRead for $kind {
            type Args<'a> = ($($of,)*);

            fn read_options<R: Read + Seek>($reader: &mut R, _: Endian, ($($argument,)*): Self::Args<'_>) -> BinResult<Self> {
                $body
            }
        }
    };
}

/// The number of another block, or -1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Pod, Zeroable, BinRead)]
#[repr(transparent)]
pub struct Link(pub i32);

impl Default for Link {
    fn default() -> Self {
        Self(-1)
    }
}

/// Steps over this many items of this many bytes.
#[derive(Default)]
pub struct Skip;
read_as!([] Skip, (count: usize, each: usize) => |reader| {
    let bytes = require(reader, count, each)?;
    Ok(reader.seek(SeekFrom::Current(bytes as i64)).map(|_| Self)?)
});

/// Steps over a count, and that many items of `N` bytes.
#[derive(Default)]
pub struct SkipList<const N: usize>;
read_as!([const N: usize] SkipList<N>, () => |reader| {
    let count = u32::read_le(reader)?;
    Skip::read_le_args(reader, (count as usize, N)).map(|_| Self)
});

/// This many plain values, in one copy.
#[derive(Default)]
pub struct Array<T>(pub Vec<T>);
read_as!([T: Pod] Array<T>, (count: usize) => |reader| {
    require(reader, count, size_of::<T>())?;
    let mut items = vec![T::zeroed(); count];
    reader.read_exact(bytemuck::cast_slice_mut(&mut items))?;
    Ok(Self(items))
});

/// A count, and that many plain values.
#[derive(Default)]
pub struct List<T>(pub Vec<T>);
read_as!([T: Pod] List<T>, () => |reader| {
    let count = u32::read_le(reader)?;
    Ok(Self(Array::read_le_args(reader, (count as usize,))?.0))
});

/// Up to 65,535 structs, each read with the same arguments.
#[derive(Default)]
pub struct Many<T>(pub Vec<T>);

impl<T: BinRead> BinRead for Many<T>
where
    for<'a> T::Args<'a>: Clone,
{
    type Args<'a> = (usize, T::Args<'a>);

    fn read_options<R: Read + Seek>(
        reader: &mut R,
        endian: Endian,
        (count, arguments): Self::Args<'_>,
    ) -> BinResult<Self> {
        // Each takes at least a byte of the file, and far more memory.
        require(reader, count, 1)?;
        if count > u16::MAX.into() {
            return refuse(format!("a list has {count} entries"));
        }
        (0..count)
            .map(|_| T::read_options(reader, endian, arguments.clone()))
            .collect::<BinResult<_>>()
            .map(Self)
    }
}

/// A boolean, which the oldest files give four bytes.
#[derive(Clone, Copy, Default)]
pub struct Flag(pub bool);
read_as!([] Flag, (v: &'a Flavor) => |reader| {
    Ok(Self(if v.before(V10_0) { u32::read_le(reader)? != 0 } else { u8::read_le(reader)? != 0 }))
});

/// A length, and that many characters.
#[derive(Clone, Default)]
pub struct Text(pub Rc<str>);
read_as!([] Text, () => |reader| Ok(Self::decode(&List::read_le(reader)?.0)));

impl Text {
    /// It ends at the first NUL.
    pub fn decode(bytes: &[u8]) -> Self {
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        Self(encoding_rs::WINDOWS_1252.decode_without_bom_handling(text).0.into())
    }
}

/// A string that is in place, or in later files in the header's table.
#[derive(Clone, Default)]
pub struct Name(pub Rc<str>);
read_as!([] Name, (v: &'a Flavor) => |reader| {
    if v.before(V20_1) {
        return Ok(Self(Text::read_le(reader)?.0));
    }
    let index = i32::read_le(reader)?;
    match v.strings.get(index as usize) {
        None if index != -1 => refuse(format!("it names string {index}, and the file has {}", v.strings.len())),
        found => Ok(Self(found.cloned().unwrap_or_default().0)),
    }
});

/// A collision volume, which may be a union of others.
#[derive(Default)]
pub struct Volume;
read_as!([] Volume, (v: &'a Flavor) => |reader| {
    let mut left = 1_u64;
    while left > 0 {
        let floats = match i32::read_le(reader)? {
            -1 => 0,
            0 => 4,
            1 => 15,
            2 => 8,
            3 => 10 + 2 * usize::from(v.since(V10_0)),
            4 => {
                left += u64::from(u32::read_le(reader)?);
                0
            }
            5 => 4 + 3 * usize::from(v.since(V10_0)),
            other => return refuse(format!("{other} is no kind of bounding volume")),
        };
        Skip::read_le_args(reader, (floats, 4))?;
        left -= 1;
    }
    Ok(Self)
});
