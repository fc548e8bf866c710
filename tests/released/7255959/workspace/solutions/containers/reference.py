def gather(maybe, table, members, pair, chain, tree):
    first = deque(maybe).popleft()  # noqa: F821
    return first, table, members, pair, chain.next, tree.right
