import { Stream } from 'millrace';

const PLACES = [
  ['Berlin', 'DE'],
  ['Paris', 'FR'],
  ['Hamburg', 'DE'],
  ['Madrid', 'ES'],
  ['München', 'DE'],
  ['Lyon', 'FR'],
  ['Kraków', 'PL'],
  ['Porto', 'PT'],
  ['Utrecht', 'NL'],
  ['Torino', 'IT'],
] as const;
const PRODUCTS = ['Wheat flour', 'Rye flour', 'Oats, rolled', 'Spelt', 'Semolina', 'Barley'];
const DAYS = Array.from({ length: 365 }, (_, day) =>
  new Date(Date.UTC(2025, 0, day + 1)).toISOString().slice(0, 10),
);

/** Made-up orders, the same ones each time. */
export function sampleOrders(count: number) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  /** Favours the start of the list, so that groups differ in size. */
  const pick = <T>(list: readonly T[]) => list[Math.floor(random() ** 1.6 * list.length)] as T;

  return Stream.range(count).map((index) => {
    const [city, country] = pick(PLACES);
    return {
      order: String(index + 1).padStart(8, '0'),
      day: DAYS[Math.floor((index / count) * DAYS.length)],
      city,
      country,
      product: pick(PRODUCTS),
      amount: Math.ceil(random() * 20_000) / 100,
      paid: random() < 0.9,
    };
  });
}
