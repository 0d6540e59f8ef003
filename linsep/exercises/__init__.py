"""The exercises, one module a topic. The questions themselves are in the lessons."""
