"""The line-by-line front, for screen readers: sentences out, typed commands in."""
