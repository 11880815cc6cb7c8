export const isSubject = ({ role }) => role === 'subject';
export const isPeer = ({ role }) => role === 'peer';
export const isLimit = ({ role }) => role === 'limit';
export const isNamed =
  (...names) =>
  ({ name }) =>
    names.includes(name);

/** The row's cheapest result among the contenders that `matches` accepts. */
export const best = (row, matches) => row.results.filter(matches).sort((a, b) => a.cost - b.cost)[0];

/** millrace's cost over that of the best matching contender; NaN unless both were measured. */
export const costRatio = (row, matches) => best(row, isSubject)?.cost / best(row, matches)?.cost;
