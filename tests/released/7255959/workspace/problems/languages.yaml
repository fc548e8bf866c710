limits: {memory: 100MB}
