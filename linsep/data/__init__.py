"""Small samples, real data sets, and the reader for your own tables."""
