// Finds the extensions of a replay's steps in the gzip header's Extra field. docs/replay-format.md gives the layout.

import { ByteReader } from "./bytes.js";

const FLAGS_AT = 3;
const EXTRA_FLAG = 1 << 2;
const FIXED_HEADER_BYTES = 10;
const SUBFIELD_ID = "Sx";
const CHECKSUM_BYTES = 4;
const CRC32_POLYNOMIAL = 0xedb88320;

/**
 * Returns none if any is damaged, since each builds on those before.
 * @param {Uint8Array} gzip
 * @returns {Map<number, Uint8Array>} by position
 */
export function readExtensions(gzip) {
  try {
    const entries = new ByteReader(checkedEntries(gzip));
    const extensions = new Map();
    for (let position = 0; entries.left > 0; ) {
      const gap = entries.uint();
      if (gap === 0) throw new RangeError("a step has two extensions");
      position += gap;
      extensions.set(position, entries.take(entries.uint()));
    }
    return extensions;
  } catch {
    return new Map();
  }
}

/**
 * Finds our subfield among any others, and returns its entries if their checksum is right.
 * @param {Uint8Array} gzip
 */
function checkedEntries(gzip) {
  if (!(gzip[FLAGS_AT] & EXTRA_FLAG)) return new Uint8Array();
  const extra = new ByteReader(takeSized(new ByteReader(gzip.subarray(FIXED_HEADER_BYTES))));
  while (extra.left > 0) {
    const [id, content] = [String.fromCharCode(...extra.take(SUBFIELD_ID.length)), takeSized(extra)];
    const entries = content.subarray(0, -CHECKSUM_BYTES);
    if (id === SUBFIELD_ID && crc32(entries) === littleEndian(content.subarray(-CHECKSUM_BYTES))) return entries;
  }
  return new Uint8Array();
}

/** @type {(reader: ByteReader) => Uint8Array} Reads a length of two bytes, and then that many. */
const takeSized = (reader) => reader.take(littleEndian(reader.take(2)));

/** @type {(bytes: Uint8Array) => number} */
const littleEndian = (bytes) => bytes.reduceRight((value, byte) => value * 256 + byte, 0);

/**
 * The checksum that gzip uses, which browsers don't expose.
 * @param {Uint8Array} bytes
 */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC32_POLYNOMIAL : 0);
  }
  return ~crc >>> 0;
}
