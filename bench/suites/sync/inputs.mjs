const COUNTRIES = ['DE', 'FR', 'JP', 'US'];

function randomIntegers(size, seed) {
  const values = [];
  let state = seed;
  while (values.length < size) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    values.push((state >>> 8) % 1_000_000);
  }
  return values;
}

export const numbers = (size) => randomIntegers(size, 0x2545f491).map((value) => value % 10_000);

export const otherNumbers = (size) => randomIntegers(size, 0x1b873593).map((value) => value % 100);

/** A shuffled range, because a Set of random numbers would come out smaller than asked. */
export function uniqueNumbers(size) {
  const values = rangeArray(size);
  randomIntegers(size, 0x2545f491).forEach((random, index) => {
    const other = random % (index + 1);
    [values[index], values[other]] = [values[other], values[index]];
  });
  return values;
}

export const orders = (size) =>
  randomIntegers(size, 0x3c6ef372).map((random, id) => ({
    id,
    country: COUNTRIES[random % 4],
    quantity: 1 + ((random >> 2) % 9),
    price: (random >> 6) % 500,
  }));

export const generatorOf = (values) =>
  function* () {
    for (let index = 0; index < values.length; index++) yield values[index];
  };

export const countTo = (end) =>
  function* () {
    for (let value = 0; value < end; value++) yield value;
  };

/** The range for contenders that have none; `Array.from({ length })` would slow them down several times. */
export function rangeArray(end) {
  const values = new Array(end);
  for (let value = 0; value < end; value++) values[value] = value;
  return values;
}
