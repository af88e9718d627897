// Reads the integers and byte strings that steps and replay files are made of.

const MAX_VARINT_BYTES = 10;

/** Every read throws a RangeError when the bytes run out. */
export class ByteReader {
  #bytes;
  #at = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get left() {
    return this.#bytes.length - this.#at;
  }

  byte() {
    if (this.left < 1) throw new RangeError("the data ends too soon");
    return this.#bytes[this.#at++];
  }

  /** @param {number} count */
  take(count) {
    if (this.left < count) throw new RangeError("the data ends too soon");
    this.#at += count;
    return this.#bytes.subarray(this.#at - count, this.#at);
  }

  /** An unsigned varint. It multiplies, because shifts would cut it to 32 bits. */
  uint() {
    let value = 0;
    for (let i = 0; i < MAX_VARINT_BYTES; i++) {
      const byte = this.byte();
      value += (byte & 0x7f) * 128 ** i;
      if (byte < 0x80 && Number.isSafeInteger(value)) return value;
      if (byte < 0x80) break;
    }
    throw new RangeError("a number is too long");
  }

  /** A zigzag varint. */
  int() {
    const value = this.uint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }
}
