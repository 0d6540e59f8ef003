# For conda, mamba and Binder. The dependencies are declared in pyproject.toml.
name: linsep
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - pip
  - pip:
      - -r requirements.txt
