import assert from 'node:assert/strict';

function naming(type, words) {
  return (error) => {
    assert.ok(error instanceof type, `expected a ${type.name}, got ${error}`);
    for (const word of words)
      assert.ok(error.message.includes(word), `"${error.message}" does not name ${word}`);
    return true;
  };
}

/** Asserts that `action` throws a `type` whose message contains each of `words`. */
export function assertThrowsNaming(action, type, ...words) {
  assert.throws(action, naming(type, words));
}

export function assertRejectsNaming(promise, type, ...words) {
  return assert.rejects(promise, naming(type, words));
}

export function assertRejectsExactly(promise, thrown) {
  return assert.rejects(promise, (error) => Object.is(error, thrown));
}

export function assertThrowsExactly(action, thrown) {
  assert.throws(action, (error) => Object.is(error, thrown));
}

/** Asserts the items of a repeatable stream both ways, because terminals and loops run different programs. */
export function assertItems(stream, expected) {
  assert.deepEqual(stream.toArray(), expected);
  assert.deepEqual([...stream], expected);
}

export function throwing(thrown) {
  return () => {
    throw thrown;
  };
}
