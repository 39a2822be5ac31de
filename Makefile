VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
DIST ?= dist
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
BENCH ?= .

# Without cgo the binary is static, and runs on old hosts.
export CGO_ENABLED := 0
export GOFLAGS += -trimpath

.PHONY: build run demo test test-node bench lab vet lint install generate dist clean

build:
	go build -ldflags '-s -w -X main.version=$(VERSION)' -o bin/heeler ./tui/cmd/heeler

run: build
	@bin/heeler || [ $$? -eq 1 ]

demo: build lab
	@go run ./tui/internal/lab/demo bin/heeler

lab:
	@.ci/lab

test:
	@.ci/lab || [ -z "$$CI" ]
	@.ci/test
	@.ci/lab --missing

test-node: build lab
	@.ci/node
	go test -tags node -count=1 -timeout 90m -v ./tui/internal/lab/node $(if $(FAULT),-run 'Test.*/$(FAULT)')

bench: lab
	@.ci/bench '$(BENCH)'

vet:
	go vet -tags node ./...

lint:
	"$$(.ci/lab --linter)" run --build-tags node ./...

install: build
	mkdir -p "$(DESTDIR)$(PREFIX)/bin"
	install -m 755 bin/heeler "$(DESTDIR)$(PREFIX)/bin/heeler"

generate:
	go generate ./content
	go test ./content -run CausesPages -rewrite

dist:
	@.ci/dist "$(DIST)" "$(VERSION)" $(TARGETS)

clean:
	rm -rf bin dist
