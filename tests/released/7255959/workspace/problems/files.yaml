limits: {disk: 1MB}
python: {ignore_prompts: true}
javascript: {long: bigint}
compare: {lines: true}
