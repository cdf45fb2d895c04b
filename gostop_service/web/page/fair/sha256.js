// SHA-256 (FIPS 180-4). The browser's own, crypto.subtle, is missing on plain http.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) >>> 0;
const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const view = new DataView(padded.buffer);
  padded.set([...message, 0x80]);
  view.setBigUint64(padded.length - 8, BigInt(message.length * 8));

  let hash = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = Array.from({ length: 16 }, (_, i) => view.getUint32(block + 4 * i));
    for (let i = 16; i < 64; i++) {
      const [x, y] = [words[i - 15], words[i - 2]];
      const mixed =
        (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words[i] = (words[i - 16] + words[i - 7] + mixed) | 0;
    }
    const state = words.reduce(([a, b, c, d, e, f, g, h], word, i) => {
      const chosen = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + chosen + ROUND_CONSTANTS[i] + word;
      return [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }, hash);
    hash = hash.map((word, i) => (word + state[i]) | 0);
  }
  return Uint8Array.from({ length: 32 }, (_, i) => hash[i >> 2] >>> (24 - 8 * (i % 4)));
}
