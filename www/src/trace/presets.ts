export const PRESETS = [
  {
    title: 'Stop early',
    code: `Stream.from([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
  .map(x => x * 2)
  .filter(x => x > 5)
  .first();`,
  },
  {
    title: 'Infinite source',
    code: `Stream.range(1, Infinity)
  .map(n => n * n)
  .filter(n => n % 2 === 1)
  .take(4)
  .toArray();`,
  },
  {
    title: 'No arrays between',
    code: `Stream.from([12, 5, 30, 8, 21, 3, 17, 40])
  .filter(price => price > 10)
  .map(price => price * 2)
  .map(price => price + 5)
  .sum();`,
  },
  {
    title: 'Words',
    code: `Stream.from(['go on', 'go up', 'go by'])
  .flatMap(line => line.split(' '))
  .distinct()
  .take(3)
  .join(' ');`,
  },
  {
    title: 'Never ends',
    code: `// No square is negative. Press Stop when you have seen enough.
Stream.range(1, Infinity)
  .map(n => n * n)
  .filter(n => n < 0)
  .first();`,
  },
] as const;
