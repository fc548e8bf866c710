function: {name: parity, returns: str}
