"""Drawing and captions that know the algorithms, and that several topics use."""
