// MT19937, seeded from a whole number of any size the way Python's random.Random(seed) does it.

const N = 624;
const M = 397;

/** A function that gives the same numbers as Python's random(). `seed` is a BigInt. */
export function twister(seed) {
  const state = seeded(seed);
  let index = 0;

  function word() {
    const joined = (state[index] & 0x80000000) | (state[(index + 1) % N] & 0x7fffffff);
    let y = state[(index + M) % N] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    state[index] = y;
    index = (index + 1) % N;
    y ^= y >>> 11;
    y ^= (y << 7) & 0x9d2c5680;
    y ^= (y << 15) & 0xefc60000;
    return (y ^ (y >>> 18)) >>> 0;
  }

  return () => ((word() >>> 5) * 2 ** 26 + (word() >>> 6)) / 2 ** 53;
}

function seeded(seed) {
  const key = [];
  for (let rest = seed; rest > 0n; rest >>= 32n) key.push(Number(rest & 0xffffffffn));

  const state = new Uint32Array(N);
  const spread = (i, factor) => Math.imul(state[i - 1] ^ (state[i - 1] >>> 30), factor);
  state[0] = 19650218;
  for (let i = 1; i < N; i++) state[i] = spread(i, 1812433253) + i;

  let i = 1;
  function mix(factor, addend) {
    state[i] = (state[i] ^ spread(i, factor)) + addend;
    if (++i === N) {
      state[0] = state[N - 1];
      i = 1;
    }
  }
  for (let k = 0; k < N; k++) mix(1664525, key[k % key.length] + (k % key.length));
  for (let k = 1; k < N; k++) mix(1566083941, -i);
  state[0] = 0x80000000;
  return state;
}
