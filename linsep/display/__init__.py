"""Drawing and playing figures. Nothing here knows an algorithm."""
