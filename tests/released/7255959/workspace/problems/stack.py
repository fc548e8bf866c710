def validate(args):
    pushed = {call["args"]["value"] for call in args["calls"] if call["call"] == "push"}
    return len(pushed) <= args["args"]["capacity"] or "too many values"
