def rotate(rows):
    print("nothing to do")
