"""The figures, one module a topic. Topics share `parts`, and never import each other."""
