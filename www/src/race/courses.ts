export const CONTENDERS = ['millrace', 'Array methods', 'Iterator helpers', 'Hand loop'] as const;
export type Contender = (typeof CONTENDERS)[number];

/** The code is text, so that what the page shows is what it measures. */
export interface Course {
  title: string;
  description: string;
  /** An expression for `items`. */
  items: string;
  /** The body of a function of `items` that gives a number. */
  code: Record<Contender, string>;
}

const NUMBERS = 'Array.from({ length: 1e6 }, (_, i) => (i * 7919) % 1000)';
const ADD = '.reduce((a, b) => a + b, 0)';

function chains(steps: string, arraySteps = steps) {
  return {
    millrace: `return Stream.from(items)${steps}.sum();`,
    'Array methods': `return items${arraySteps}${ADD};`,
    'Iterator helpers': `return items.values()${steps}${ADD};`,
  };
}

const FIND = '.map(x => x * 3).filter(x => x % 7 === 0)';

export const COURSES: readonly [Course, ...Course[]] = [
  {
    title: 'Map, filter, sum',
    description: 'A million numbers, and every one is needed.',
    items: NUMBERS,
    code: {
      ...chains('.map(x => x * 3).filter(x => x % 2 === 0)'),
      'Hand loop':
        'let sum = 0; for (let i = 0; i < items.length; i++) { const x = items[i] * 3; if (x % 2 === 0) sum += x; } return sum;',
    },
  },
  {
    title: 'Objects',
    description: 'The total of the paid orders among half a million.',
    items: 'Array.from({ length: 5e5 }, (_, i) => ({ paid: i % 3 > 0, price: i % 90, units: 1 + (i % 4) }))',
    code: {
      ...chains('.filter(o => o.paid).map(o => o.price * o.units)'),
      'Hand loop':
        'let sum = 0; for (let i = 0; i < items.length; i++) { const o = items[i]; if (o.paid) sum += o.price * o.units; } return sum;',
    },
  },
  {
    title: 'First 1,000 matches',
    description: 'A million numbers, of which only the first few thousand are needed.',
    items: NUMBERS,
    code: {
      ...chains(`${FIND}.take(1000)`, `${FIND}.slice(0, 1000)`),
      'Hand loop':
        'let sum = 0; for (let i = 0, n = 0; n < 1000 && i < items.length; i++) { const x = items[i] * 3; if (x % 7 === 0) { sum += x; n++; } } return sum;',
    },
  },
];
