# Collects the words after `//` in a test's checks, as one line of little-endian bytes.
/^# CHECK.* \/\/ /{
  s|.* // ||
  s| *[;<].*||
  s| ||g
  s|\(..\)\(..\)\(..\)\(..\)|\4\3\2\1|g
  H
}
${
  x
  s|\n||g
  s|.*|      '&'|
  p
}
