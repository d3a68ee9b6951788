version: "2"

run:
  allow-serial-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      # An error that is dropped on purpose is assigned to _, with the reason beside it.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    modernize:
      disable: [stringsbuilder] # it also flags short loops, where += reads better
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: strict
    rules:
      # A deferred Close only releases. Code that wrote something checks Close itself.
      - linters: [errcheck]
        source: ^\s*defer .*\.(Close|CloseNow|Rollback)\(\)
      # The project keeps this library under its first name. The import test holds it to one file.
      - linters: [staticcheck]
        path: ^handlers/hub/
        text: "SA1019: .*(nhooyr.io|coder)/websocket"

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [pitwall]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
