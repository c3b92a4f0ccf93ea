version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable: [errorlint, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
