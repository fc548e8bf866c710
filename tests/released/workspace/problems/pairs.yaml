function: {name: pairs, params: {table: any}, returns: any}
