title: Count to n
