//! The container of TrueType and OpenType tables.

pub const TRUETYPE: u32 = 0x0001_0000;

/// A font file with these tables. Checksums and search hints are left at 0, as our readers use neither.
pub fn assemble(version: u32, mut tables: Vec<([u8; 4], &[u8])>) -> Vec<u8> {
    tables.sort_by_key(|(tag, _)| *tag);
    let mut file =
        [&version.to_be_bytes()[..], &(tables.len() as u16).to_be_bytes(), &[0; 6]].concat();
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(
            [*tag, [0; 4], (offset as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()]
                .as_flattened(),
        );
        offset += table.len().next_multiple_of(4);
    }
    for (_, table) in tables {
        file.extend(table);
        file.resize(file.len().next_multiple_of(4), 0);
    }
    file
}
