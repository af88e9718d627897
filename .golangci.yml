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
        engine:
          list-mode: strict
          files:
            - "${config-path}/engine/**"
          allow: [$gostd, snake.example/snake/engine]
        protocol:
          list-mode: strict
          files:
            - "${config-path}/protocol/**"
          allow: [$gostd, snake.example/snake/protocol]
        client:
          list-mode: lax
          files:
            - "${config-path}/client/**"
          deny:
            - { pkg: snake.example/snake/engine, desc: clients hold no rules }
            - { pkg: snake.example/snake/server, desc: clients reach a server only through the protocol }
        server:
          list-mode: lax
          files:
            - "${config-path}/server/**"
            - "!$test"
          deny:
            - { pkg: snake.example/snake/client, desc: the server works without any of our clients }
        room-network-and-sql:
          list-mode: lax
          files:
            - "${config-path}/server/internal/match/**"
            - "${config-path}/server/internal/roster/**"
            - "${config-path}/server/internal/series/**"
            - "${config-path}/server/internal/room/**"
          deny:
            - { pkg: snake.example/snake/server/internal/api, desc: a room knows nothing of what leads to it }
            - { pkg: snake.example/snake/server/internal/cluster, desc: a room knows nothing of what leads to it }
            - { pkg: snake.example/snake/server/internal/hub, desc: a room knows nothing of what leads to it }
            - { pkg: snake.example/snake/server/internal/socket, desc: a room knows no sockets }
            - { pkg: github.com/gorilla/websocket, desc: a room knows no sockets }
            - { pkg: database/sql, desc: a room knows no SQL }
            - { pkg: github.com/jackc, desc: a room knows no SQL }
            - { pkg: github.com/pressly/goose, desc: a room knows no SQL }
            - { pkg: modernc.org/sqlite, desc: a room knows no SQL }
        # The simulator, among the tests of room, runs it against the real storage.
        room-storage:
          list-mode: lax
          files:
            - "${config-path}/server/internal/match/**"
            - "${config-path}/server/internal/roster/**"
            - "${config-path}/server/internal/series/**"
            - "${config-path}/server/internal/room/**"
            - "!${config-path}/server/internal/room/**_test.go"
          deny:
            - { pkg: snake.example/snake/server/internal/archive, desc: a room hands values over and stores nothing }
            - { pkg: snake.example/snake/server/internal/outbox, desc: a room hands values over and stores nothing }
            - { pkg: snake.example/snake/server/internal/store, desc: a room hands values over and stores nothing }
        match:
          list-mode: lax
          files:
            - "${config-path}/server/internal/match/**"
          deny:
            - { pkg: snake.example/snake/server/internal/roster, desc: a match knows no people }
            - { pkg: snake.example/snake/server/internal/room, desc: the room stands above its match }
        roster:
          list-mode: lax
          files:
            - "${config-path}/server/internal/roster/**"
          deny:
            - { pkg: snake.example/snake/engine, desc: the roster knows no game }
            - { pkg: snake.example/snake/server/internal/match, desc: the roster knows no game }
            - { pkg: snake.example/snake/server/internal/room, desc: the room stands above its roster }
  exclusions:
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
