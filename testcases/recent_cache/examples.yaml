- name: drops_the_oldest
  args: [1]
  calls:
    - {call: get, args: [0], expected: -1}
    - {call: put, args: [0, 0]}
    - {call: get, args: [0], expected: 0}
    - {call: put, args: [10000, 100000]}
    - {call: get, args: [0], expected: -1}
    - {call: get, args: [10000], expected: 100000}

- name: get_is_a_use
  args: [2]
  calls:
    - {call: put, args: [4, 40]}
    - {call: put, args: [5, 50]}
    - {call: get, args: [4], expected: 40}
    - {call: put, args: [6, 60]}
    - {call: get, args: [5], expected: -1}
    - {call: get, args: [4], expected: 40}

- name: put_is_a_use
  args: [2]
  calls:
    - {call: put, args: [4, 40]}
    - {call: put, args: [5, 50]}
    - {call: put, args: [4, 41]}
    - {call: put, args: [6, 60]}
    - {call: get, args: [5], expected: -1}
    - {call: get, args: [4], expected: 41}

- name: empty
  args: [100]
  calls:
    - {call: get, args: [7], expected: -1}
