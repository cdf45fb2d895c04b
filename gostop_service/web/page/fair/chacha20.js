// The ChaCha20 keystream (RFC 8439), with a nonce of zero.

const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const DOUBLE_ROUND = [
  [0, 4, 8, 12],
  [1, 5, 9, 13],
  [2, 6, 10, 14],
  [3, 7, 11, 15],
  [0, 5, 10, 15],
  [1, 6, 11, 12],
  [2, 7, 8, 13],
  [3, 4, 9, 14],
];

/** @param {Uint8Array} key 32 bytes. @returns {Generator<number, never>} Its 32-bit words. */
export function* keystream(key) {
  const view = new DataView(key.buffer, key.byteOffset);
  const keyWords = Array.from({ length: 8 }, (_, i) => view.getUint32(4 * i, true));
  for (let counter = 0; ; counter++) {
    const start = [...CONSTANTS, ...keyWords, counter, 0, 0, 0];
    const x = Uint32Array.from(start);
    /** @type {(sum: number, added: number, turned: number, bits: number) => void} */
    const mix = (sum, added, turned, bits) => {
      x[sum] += x[added];
      x[turned] ^= x[sum];
      x[turned] = (x[turned] << bits) | (x[turned] >>> (32 - bits));
    };
    for (let round = 0; round < 10; round++) {
      for (const [a, b, c, d] of DOUBLE_ROUND) {
        mix(a, b, d, 16);
        mix(c, d, b, 12);
        mix(a, b, d, 8);
        mix(c, d, b, 7);
      }
    }
    yield* x.map((word, i) => word + start[i]);
  }
}
