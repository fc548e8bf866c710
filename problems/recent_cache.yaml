title: Recent Cache
statement: |
  Write a cache that holds at most `capacity` keys, each with a value.

  - `get(key)` returns the key's value, or -1 if the cache does not hold the key.
  - `put(key, value)` gives the key that value. If the cache then holds one key too many, it drops
    the one that has gone unused for longest.

  A `put` uses its key, and so does a `get` that finds it.
interface:
  class: RecentCache
  constructor: {capacity: int}
  functions:
    get: {params: {key: int}, returns: int}
    put: {params: {key: int, value: int}, returns: void}
constraints:
  capacity: {range: [1, 100]}
  key: {range: [0, 10^4]}
  value: {range: [0, 10^5]}
  calls: {length: [1, 500]}
