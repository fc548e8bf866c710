function: {name: kindOf, params: {value: long}, returns: string}
javascript: {long: number}
