version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        foundations:
          list-mode: strict
          files: ["**/engine/*.go", "**/protocol/*.go", "!$test"]
          allow: [$gostd]
        client:
          list-mode: lax
          files: ["**/client/**"]
          deny:
            - { pkg: snake.example/snake/engine, desc: clients hold no rules }
            - { pkg: snake.example/snake/server, desc: clients reach a server only through the protocol }
        room:
          list-mode: lax
          files: ["**/server/internal/room/**"]
          deny:
            - { pkg: github.com/gorilla/websocket, desc: a room knows no sockets }
            - { pkg: database/sql, desc: a room knows no SQL }
  exclusions:
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
