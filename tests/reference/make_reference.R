# Writes R's results, which the tests hold the library and the notebooks to.
#
#   Rscript tests/reference/make_reference.R [NAME ...]
#
# Each script under library/ and notebooks/ makes results/NAME.json. With no NAME, all run.
# If notebooks/R/ at the top of the project has a NAME.R, what it prints is stored beside it. The
# run fails if that script changes R's sampler, or has a function that reads a global variable.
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

# A fresh session in an empty folder shows that the script stands alone, and takes its Rplots.pdf.
store_output <- function(name) {
  script <- normalizePath(student_file(name, ".R"))
  output <- sub("R$", "txt", script)
  folder <- tempfile()
  dir.create(folder)
  home <- setwd(folder)
  rscript <- file.path(R.home("bin"), "Rscript")
  status <- system2(rscript, c("--vanilla", shQuote(script)), stdout = "out", stderr = "err")
  if (status != 0) stop(name, ".R failed:\n", paste(readLines("err"), collapse = "\n"))
  writeLines(trimws(readLines("out"), "right"), output)
  setwd(home)
  sums <- tools::sha256sum(c(script, output))
  write_result(file.path("checksums", name), as.list(setNames(sums, basename(names(sums)))))
}

wanted <- commandArgs(trailingOnly = TRUE)
files <- Sys.glob(c("library/*.R", "notebooks/*.R"))
names(files) <- tools::file_path_sans_ext(basename(files))
for_students <- tools::file_path_sans_ext(basename(Sys.glob(student_file("*", ".R"))))
known <- union(names(files), for_students)
if (length(unknown <- setdiff(wanted, known))) stop("No script is named ", unknown[1])

for (name in if (length(wanted)) wanted else known) {
  message(name)
  if (name %in% for_students) {
    student_script(name)
    store_output(name)
  }
  if (!name %in% names(files)) next
  result <- list()
  seed(1)
  source(files[[name]], local = new.env(), encoding = "UTF-8")
  write_result(name, result)
}

versions <- sapply(packages, packageDescription, fields = "Version", simplify = FALSE)
write_result("versions", c(R = as.character(getRversion()), versions))
