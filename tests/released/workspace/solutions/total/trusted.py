from products import dot


class Scale:
    def weightedTotal(self, values, weights, board, unit, offset, huge, rounded):
        return dot(values, weights) + offset
