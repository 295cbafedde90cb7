# Runs irace with its default settings, on what bench/racing/rivals.ts puts in the environment.
library(irace)

parameters <- readParameters(text = Sys.getenv("PARAMETERS"), digits = 4)
wordsOf <- function(configuration) buildCommandLine(configuration[parameters$names], parameters$switches)

scenario <- list(
  instances = strsplit(Sys.getenv("PUZZLES"), " ")[[1]],
  initConfigurations = read.table(text = Sys.getenv("DEFAULTS"), header = TRUE),
  maxExperiments = as.integer(Sys.getenv("TRIALS")),
  seed = as.integer(Sys.getenv("SEED")),
  logFile = "",
  quiet = TRUE
)
if (nzchar(Sys.getenv("FORBIDDEN"))) {
  scenario$forbiddenFile <- tempfile()
  writeLines(Sys.getenv("FORBIDDEN"), scenario$forbiddenFile)
}

if (nzchar(Sys.getenv("TARGET_RUNNER"))) {
  scenario$targetRunner <- Sys.getenv("TARGET_RUNNER")
  scenario$parallel <- as.integer(Sys.getenv("THREADS"))
} else {
  # Each step goes out as one line, and its costs come back as one.
  replies <- file("stdin", "r")
  scenario$targetRunnerParallel <- function(experiments, ...) {
    trials <- vapply(experiments, function(it) paste(it$seed, it$instance, wordsOf(it$configuration)), "")
    cat("RUN", paste(trials, collapse = ";"), "\n")
    flush(stdout())
    lapply(scan(replies, nlines = 1, quiet = TRUE), function(cost) list(cost = cost, time = NA_real_))
  }
}

cat("BEST", wordsOf(irace(scenario, parameters)[1, ]), "\n")
