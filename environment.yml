# The same packages as pyproject.toml and its test extra; a test fails if the two differ.
name: gdcore
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - beautifulsoup4>=4.13
  - chardet>=7.4.3
  - contourpy>=1.2.1
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - jupyterlab>=4.4
  - latex2mathml>=3.77
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbconvert-core>=7.16.6
  - nbformat>=5.10.4
  - numpy>=2.1
  - pandas>=2.2.3
  - python-calamine>=0.3.1
  - sympy>=1.13.3
  # For the tests
  - hatchling>=1.25
  - hypothesis>=6.120
  - mypy>=1.15
  - nbval>=0.11
  - notebook>=7.4
  - openpyxl>=3.1.5
  - pandas-stubs>=2.2.3
  - playwright-python>=1.50
  - pytest>=8.3
  - pytest-xdist>=3.8
  - pyyaml>=6.0.2
  - ruff>=0.12
  - websocket-client>=1.8
  # The course itself, from this folder, and a test tool that conda-forge lacks
  - pip
  - pip:
      - --editable .
      - axe-playwright-python>=0.1.8
