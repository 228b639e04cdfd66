"""A table's life. Tables are immutable values; the hall is the one task that replaces them."""
