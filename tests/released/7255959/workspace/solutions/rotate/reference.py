def rotate(rows):
    rows.append(rows.pop(0))
