version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits # start-up is a large share of a scan
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        core:
          files: ["**/core/**", "!$test"]
          deny:
            - { pkg: syscall/js, desc: core runs on the command line too }
            - { pkg: os$, desc: core reads through io.ReaderAt and fs.FS }
        small-module:
          files: ["**/core/**", "**/wasm/**", "!$test"]
          deny:
            - { pkg: net/http, desc: nothing leaves the device }
            - { pkg: text/template, desc: it keeps the linker from dropping unused methods }
            - { pkg: html/template, desc: it keeps the linker from dropping unused methods }
    forbidigo:
      forbid:
        - { pattern: '^(fmt\.Print(f|ln)?|print(ln)?)$', msg: write to the io.Writer that the caller gives }
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: early-return
        - name: error-return
        - name: file-length-limit
          arguments: [{ max: 450 }]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
    testifylint:
      disable: [require-error, float-compare]
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: ^tools/, linters: [forbidigo] }
      # fs.File fixes this signature.
      - { path: ^wasm/, linters: [unparam], text: Stat }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [catscan]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
