# The workbook from conda-forge. In this folder: conda env create -f environment.yml
name: islr6
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.12
  - charset-normalizer>=3.3
  - ipykernel>=6.17.1
  - ipython>=7.34
  - jupyter>=1.1
  - jupyter_client>=7.4.9
  - jupyter_core>=5.7
  - jupytext>=1.17
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbconvert>=7.16.5
  - nbformat>=5.10
  - nbval>=0.11,<0.12
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=10
  - psutil>=5.9.5
  - pygments>=2.15
  - pytest>=8
  - python-dateutil>=2.8.2
  - scikit-learn>=1.6
  - scipy>=1.13
  - seaborn>=0.13
  - statsmodels>=0.14.4
  - tqdm>=4.66
  - traitlets>=5.7.1
  - wrapt>=1.14
  # For the tests and the linters
  - hypothesis
  - joblib
  - markdown-it-py
  - mypy
  - openpyxl
  - packaging
  - pytest-xdist
  - pyyaml
  - ruff
  - setuptools>=77
  - pip
  - pip:
      - python-calamine>=0.12  # conda-forge's is too old
      - ziamath>=0.13
      - --editable .
