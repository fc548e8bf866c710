def rotate(rows: List):  # noqa: F821
    rows.append(rows.pop(0))
