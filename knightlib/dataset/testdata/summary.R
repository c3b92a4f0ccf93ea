# Writes what R makes of goals.csv, whose matches are made up: Rscript summary.R > summary.txt
goals <- read.csv("goals.csv")
for (column in c("Goals", "Expected.goals", "Crowd")) {
  groups <- split(goals[[column]], goals$Team)
  for (team in names(groups)) {
    x <- groups[[team]]
    cat(column, team, length(x), sprintf("%.15g", c(sum(x), mean(x), sd(x), min(x), median(x), max(x))), fill = 200)
  }
}
