lint: {allow: [unused-check]}
