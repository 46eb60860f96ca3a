# Writes R's results, which the tests hold the library and the notebooks to.
#
#   Rscript tests/reference/make_reference.R [NAME ...]
#
# Each script under library/ and notebooks/ makes results/NAME.json. With no NAME, all run.
# environment.yml in this folder installs the packages; results/versions.json lists those used.

packages <- c("ISLR2", "MASS", "boot", "car", "glmnet", "jsonlite", "leaps", "lmtest", "pls")
suppressPackageStartupMessages({
  library(glmnet)
  library(leaps)
  library(pls)
})

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
setwd(dirname(gsub("~+~", " ", script, fixed = TRUE)))
source("helpers.R")

write_result <- function(name, value) {
  json <- jsonlite::toJSON(value, digits = I(12), auto_unbox = TRUE, pretty = TRUE, na = "null")
  writeLines(json, file.path("results", paste0(name, ".json")), useBytes = TRUE)
}

wanted <- commandArgs(trailingOnly = TRUE)
files <- Sys.glob(c("library/*.R", "notebooks/*.R"))
names(files) <- tools::file_path_sans_ext(basename(files))
if (length(unknown <- setdiff(wanted, names(files)))) stop("No script is named ", unknown[1])

for (name in if (length(wanted)) wanted else names(files)) {
  message(name)
  result <- list()
  seed(1)
  source(files[[name]], local = new.env(), encoding = "UTF-8")
  write_result(name, result)
}

versions <- sapply(packages, packageDescription, fields = "Version", simplify = FALSE)
write_result("versions", c(R = as.character(getRversion()), versions))
