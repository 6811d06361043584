//! Finds out which games each page of a database holds, by reading SQLite's file format without SQLite.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rusqlite::Connection;

pub const PAGE_SIZE: usize = 4096;

/// The first byte of a page tells its kind.
const INDEX_INTERIOR: u8 = 2;
const TABLE_INTERIOR: u8 = 5;
const INDEX_LEAF: u8 = 10;
const TABLE_LEAF: u8 = 13;

/// The number of the page at the top of this table or index. Pages are counted from 1.
pub fn root_page(database: &Path, name: &str) -> usize {
    let query = "SELECT rootpage FROM sqlite_schema WHERE name = ?";
    Connection::open(database).unwrap().query_row(query, [name], |row| row.get::<_, u32>(0)).unwrap() as usize
}

/// The bytes of one page.
pub fn page_mut(file: &mut [u8], number: usize) -> &mut [u8] {
    &mut file[(number - 1) * PAGE_SIZE..][..PAGE_SIZE]
}

/// For each page of the tables `games` and `steps`, the IDs of the games that have a row on it or behind it.
pub fn games_by_page(database: &Path) -> BTreeMap<usize, BTreeSet<u64>> {
    let file = std::fs::read(database).unwrap();
    let mut found = BTreeMap::new();
    for table in ["games", "steps"] {
        visit(&file, root_page(database, table), &mut found);
    }
    found
}

/// Adds this page and the pages behind it to `found`.
fn visit(file: &[u8], number: usize, found: &mut BTreeMap<usize, BTreeSet<u64>>) {
    let page = &file[(number - 1) * PAGE_SIZE..][..PAGE_SIZE];
    let is_interior = [INDEX_INTERIOR, TABLE_INTERIOR].contains(&page[0]);
    let mut children = if is_interior { vec![big_endian(&page[8..12])] } else { Vec::new() };
    let mut games = BTreeSet::new();
    let cell_offsets = page[if is_interior { 12 } else { 8 }..].chunks(2).take(big_endian(&page[3..5]) as usize);
    for offset in cell_offsets {
        let mut cell = &page[big_endian(offset) as usize..];
        if is_interior {
            children.push(big_endian(cell.split_off(..4).unwrap()));
        }
        let _size_or_key = read_varint(&mut cell);
        match page[0] {
            TABLE_LEAF => _ = games.insert(read_varint(&mut cell)),
            INDEX_LEAF | INDEX_INTERIOR => _ = games.insert(first_column(cell)),
            _ => {}
        }
    }
    for child in children {
        visit(file, child as usize, found);
        games.extend(&found[&(child as usize)]);
    }
    found.insert(number, games);
}

/// The first column of a record, which must be a small positive number.
fn first_column(record: &[u8]) -> u64 {
    const THE_NUMBER_ONE: u8 = 9;
    let header_size = usize::from(record[0]);
    match record[1] {
        THE_NUMBER_ONE => 1,
        size => big_endian(&record[header_size..][..usize::from(size)]),
    }
}

/// Reads a number with seven bits in each byte. The highest bit says whether another byte follows.
fn read_varint(bytes: &mut &[u8]) -> u64 {
    let mut number = 0;
    loop {
        let byte = *bytes.split_off_first().unwrap();
        number = number << 7 | u64::from(byte & 0x7f);
        if byte < 0x80 {
            return number;
        }
    }
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
