const ENTRIES = ['millrace', 'millrace/io', 'millrace/sql', 'millrace/parallel'];

async function isShared(entry) {
  const [required, imported] = [require(entry), await import(entry)];
  const names = Object.keys(imported);
  return names.length > 0 && names.every((name) => required[name] === imported[name]);
}

Promise.all(ENTRIES.map(isShared)).then((outcome) => console.log(JSON.stringify(outcome)));
