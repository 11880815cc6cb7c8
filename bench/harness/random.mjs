/** Numbers from 0 up to 1 that depend only on the seed, and do not repeat within 2^32 - 1 calls. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
