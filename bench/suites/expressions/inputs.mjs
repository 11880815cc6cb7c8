import { seededRandom } from '../../harness/random.mjs';

/** Uniform from 0 to 100, which every kind of typed array can hold; an integer array drops the fraction. */
export function typedNumbers(TypedArray, size) {
  const random = seededRandom(0x2545f491);
  return TypedArray.from({ length: size }, () => random() * 100);
}

export function orders(size, cityCount) {
  const random = seededRandom(0x3c6ef372);
  const cities = Array.from({ length: cityCount }, (_, index) => `city-${index}`);
  return Array.from({ length: size }, (_, id) => ({
    id,
    city: cities[Math.floor(random() * cityCount)],
    quantity: 1 + Math.floor(random() * 9),
    price: random() * 500,
    weight: random() * 500,
  }));
}
