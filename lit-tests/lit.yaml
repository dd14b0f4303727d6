name: objlit
excludes: [Inputs]
timeout: 120
environment:
  # A developer's own options must not change what the tests see.
  FILECHECK_OPTS: null
