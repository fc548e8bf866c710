def pairs(table):
    return list(table.items())
