// Makers of seeded records. Each takes a source of random numbers and the record's position.

const list = (text) => text.split(' ');

const COUNTRIES = list('DE FR JP US GB IT ES PL NL SE BR MX CA AU IN CN KR ZA EG TR');
const NAMES = list(
  'Ada Bruno Chloe Dmitri Elena Farid Grace Hiro Ines Jonas Kavya Liam Maria Noor Oscar Priya',
);
const PLACES = list('Ash Bridge Clay Deep East Fair Glen High Iron Kings Lake Mill North Oak Red Stone');
const PLACE_ENDINGS = list('ton ford field bury wood mouth haven dale');
const WORDS = list(
  'order parcel late delivered customer asked for the a refund invoice warehouse door left at signed by called twice',
);
const FOREIGN_PLACES = list(
  'München Łódź São-Paulo Москва Αθήνα 東京 北京 서울 القاهرة Göteborg İzmir Reykjavík',
);
const FOREIGN_WORDS = list(
  'größe déjà доставка заказ παραγγελία 注文 配達済み 客户 배송 طلب żółty mañana 📦 🙂 ok',
);
const YEAR_START = Date.UTC(2024, 0, 1);

const WIDE_MEASURES = Array.from({ length: 96 }, (_, index) => `m${index + 1}`);

const below = (random, end) => Math.floor(random() * end);
const pick = (random, choices) => choices[below(random, choices.length)];
const money = (random) => below(random, 100_000) / 100;
const moment = (random) => new Date(YEAR_START + below(random, 31_536_000) * 1_000);
const city = (random) => pick(random, PLACES) + pick(random, PLACE_ENDINGS);
const sentence = (random, words) =>
  Array.from({ length: 2 + below(random, 8) }, () => pick(random, words)).join(' ');

export const numericRow = (random, id) => ({
  id,
  sensor: below(random, 200),
  latitude: (below(random, 180_000_000) - 90_000_000) / 1e6,
  longitude: (below(random, 360_000_000) - 180_000_000) / 1e6,
  temperature: (below(random, 600) - 200) / 10,
  humidity: below(random, 100),
  ratio: below(random, 1e9) / 997,
  amount: money(random),
});

export const textRow = (random, id) => ({
  id,
  name: `${pick(random, NAMES)} ${city(random)}`,
  email: `${pick(random, NAMES).toLowerCase()}${below(random, 100_000)}@example.com`,
  country: pick(random, COUNTRIES),
  city: city(random),
  created: moment(random),
  amount: money(random),
  note: sentence(random, WORDS),
});

export const quotedRow = (random, id) => ({
  id,
  name: `${city(random)}, ${pick(random, NAMES)}`,
  address: `${1 + below(random, 400)} ${city(random)} Road${pick(random, [', ', ', ', '\n'])}${city(random)}`,
  country: pick(random, COUNTRIES),
  city: city(random),
  paid: random() < 0.5,
  amount: money(random),
  note: `${sentence(random, WORDS)}, "${pick(random, WORDS)}" ${pick(random, WORDS)}`,
});

export const nonAsciiRow = (random, id) => ({
  id,
  name: `${pick(random, FOREIGN_WORDS)} ${pick(random, NAMES)}`,
  country: pick(random, COUNTRIES),
  city: `${pick(random, FOREIGN_PLACES)} ${1 + below(random, 10)}`,
  amount: money(random),
  note: sentence(random, FOREIGN_WORDS),
});

export const wideRow = (random, id) => ({
  id,
  country: pick(random, COUNTRIES),
  city: city(random),
  ...Object.fromEntries(
    WIDE_MEASURES.map((name, index) => [name, index % 4 === 0 ? pick(random, WORDS) : money(random)]),
  ),
  amount: money(random),
});

export const event = (random, id) => ({
  id,
  created: moment(random),
  country: pick(random, COUNTRIES),
  user: { id: below(random, 1e6), name: pick(random, NAMES), verified: random() < 0.5 },
  tags: Array.from({ length: below(random, 4) }, () => pick(random, WORDS)),
  amount: money(random),
  note: random() < 0.1 ? `"${sentence(random, FOREIGN_WORDS)}"\n` : sentence(random, WORDS),
});

export const logLine = (random) =>
  [
    moment(random).toISOString(),
    random() < 0.05 ? 'ERROR' : pick(random, ['INFO', 'INFO', 'DEBUG', 'WARN']),
    `[worker-${below(random, 16)}]`,
    `${pick(random, ['GET', 'POST'])} /api/${pick(random, WORDS)}/${below(random, 1e6)}`,
    `${below(random, 900)}ms`,
    sentence(random, WORDS),
  ].join(' ');
