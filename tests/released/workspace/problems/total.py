from _rules import is_small


def validate(args):
    return is_small(args["offset"]) or "the offset is too large"


def generate(rng, size):
    return {
        "values": [rng.randint(0, size)],
        "weights": [1.0],
        "board": [],
        "unit": "g",
        "offset": 0,
        "huge": 0,
        "rounded": False,
    }
