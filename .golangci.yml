version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, durationcheck, errorlint, forbidigo, misspell, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      locale: ""
    depguard:
      rules:
        probes:
          list-mode: lax
          deny:
            - {pkg: os, desc: a probe reads the host through machine.Machine}
            - {pkg: io/ioutil, desc: a probe reads the host through machine.Machine}
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(filepath\.(Glob|Walk|WalkDir|EvalSymlinks|Abs)|fs\.Glob|command\.(Run|Capture|Stream)|machine\.(Local|Rooted))$
          msg: use the Machine in the probe's Env
        - pattern: ^(net\.Interface(s|Addrs|ByName|ByIndex)|runtime\.GO(OS|ARCH)|(syscall|unix)\.(Open|Stat|Lstat|Statfs|Getenv|Gete?uid))$
          msg: use the Machine in the probe's Env
        - pattern: ^(tls\.LoadX509KeyPair|elf\.Open|cert\.CertsFromFile)$
          msg: read the file through Machine, and parse its bytes
  exclusions:
    rules:
      - linters: [depguard, forbidigo]
        path-except: ^probes/
      - linters: [depguard, forbidigo]
        path: _test\.go$|^probes/(machine|command)/
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
