def ignore(*arguments):
    pass
