function: {name: ones, params: {length: int}, returns: any}
limits: {output: 1KB}
python: {hash_long_answers: true}
answers: reference
