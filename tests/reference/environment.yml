# R and the packages that made results/. Needed only for `make reference`, `make data` and `make bench`.
name: islr6-r
channels:
  - conda-forge
  - nodefaults
dependencies:
  - r-base=4.5.3
  - r-boot=1.3_32
  - r-car=3.1_5
  - r-glmnet=5.0
  - r-islr2=1.3_2
  - r-jsonlite=2.0.0
  - r-leaps=3.2
  - r-lmtest=0.9_40
  - r-mass=7.3_66
  - r-pls=2.9_0
