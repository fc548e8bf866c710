def pairs(table):
    return []
