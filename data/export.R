# Writes the data sets of this folder from R's packages. From the project's root:
#   Rscript data/export.R

sets <- list(
  Auto = ISLR2::Auto,
  Boston = ISLR2::Boston,
  BostonFirstEdition = MASS::Boston,
  College = ISLR2::College,
  Hitters = ISLR2::Hitters,
  mtcars = datasets::mtcars,
  Portfolio = ISLR2::Portfolio
)

# write.csv keeps 15 digits, which can lose the last bits. Take the fewest that lose none.
# jsonlite reads them back because it rounds correctly, as Python does; as.numeric may not.
shortest <- function(x) {
  if (is.na(x)) return(NA_character_)
  for (digits in 15:17) {
    text <- sprintf("%.*g", digits, x)
    if (jsonlite::fromJSON(text) == x && as.numeric(text) == x) return(text)
  }
  stop("no decimal form gives back ", sprintf("%a", x))
}

factor_levels <- NULL
for (name in names(sets)) {
  frame <- sets[[name]]
  factors <- which(vapply(frame, is.factor, TRUE))
  for (column in names(factors)) {
    level <- levels(frame[[column]])
    factor_levels <- rbind(factor_levels, data.frame(set = name, column, level))
  }
  doubles <- vapply(frame, is.double, TRUE)
  frame[doubles] <- lapply(frame[doubles], function(x) vapply(x, shortest, ""))
  named_rows <- !all(grepl("^[0-9]+$", rownames(frame)))
  write.csv(frame, file.path("data", paste0(name, ".csv")), quote = factors, row.names = named_rows)
}

# A CSV file cannot hold the order of a factor's levels, or the levels that no row uses.
write.csv(factor_levels, file.path("data", "levels.csv"), row.names = FALSE)
