# The workbook from conda-forge. In this folder: conda env create -f environment.yml
name: islr6
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.12
  - charset-normalizer>=3.3
  - ipykernel>=6.29
  - jupyter>=1.1
  - jupyter_client>=8
  - jupytext>=1.17
  - matplotlib-base>=3.9
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - psutil>=5.9
  - pytest>=8
  - python-dateutil>=2.8.2
  - scikit-learn>=1.6
  - scipy>=1.13
  - seaborn>=0.13
  - statsmodels>=0.14.4
  - tqdm>=4.66
  # For the tests and the linters
  - hypothesis
  - mypy
  - ruff
  - setuptools>=77
  - pip
  - pip:
      - python-calamine>=0.12  # conda-forge's is too old
      - sphinx-mathjax-offline
      - --editable .
