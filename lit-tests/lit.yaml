name: objlit
excludes: [Inputs]
features: {python-lit: false}
timeout: 120
environment:
  # A developer's own options must not change what the tests see.
  FILECHECK_OPTS: null
