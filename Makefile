# Each target installs the tools that it needs into ${XDG_CACHE_HOME:-~/.cache}/pitwall.
tools := set -eu; root=$$PWD; . ./.ci/tools.sh

OLDEST_PI := 0.84.4

.PHONY: build run generate fmt lint test test-oldest-pi bench dist

build:
	@$(tools); need_go; CGO_ENABLED=0 go build -o bin/ ./cmd/pitwall

# The user's own pi comes first. Only its grep and find tools need rg and fd.
run: build
	@$(tools); need_git; need_node; has pi || need_pi; need_search || true; exec bin/pitwall serve

generate:
	@$(tools); need_templ; templ generate -log-level warn; go test ./handlers -count=1 -run OpenAPI -rewrite-openapi

fmt:
	@$(tools); need_golangci; need_script_linters; golangci-lint fmt; biome check --write --linter-enabled=false .

lint:
	@./.ci/lint

test:
	@./.ci/test

test-oldest-pi:
	@PI_VERSION=$(OLDEST_PI) ./.ci/test ./cmd/pitwall/...

# PLATFORMS picks some of the six, as in `make dist PLATFORMS=linux/amd64`.
dist:
	@./.ci/dist $(PLATFORMS)

# BENCH picks benchmarks by name, as in `make bench BENCH=One/pitwall`.
BENCH := .
bench:
	@$(tools); need_go; need_node; need_locked peers; PEERS=$$dir/node_modules CGO_ENABLED=0 \
		./.ci/with go test ./cmd/pitwall/bench -run '^$$' -bench '$(value BENCH)' -benchtime 1x -timeout 60m
