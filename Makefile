# Each target installs the tools that it needs into ${XDG_CACHE_HOME:-~/.cache}/pitwall.
tools := set -eu; root=$$PWD; . ./.ci/tools.sh

OLDEST_PI := 0.84.4
# Go's test cache cannot see a change in pi or in a binary that a test builds.
# The fixed seed makes property tests repeatable.
go_test := RAPID_SEED=$${RAPID_SEED:-1} CGO_ENABLED=1 ./.ci/with go test -race -count=1 -timeout 30m

.PHONY: build run generate fmt lint test test-oldest-pi bench

build:
	@$(tools); need_go; CGO_ENABLED=0 go build -o bin/ ./cmd/pitwall

# The user's own pi comes first. Only its grep and find tools need rg and fd.
run: build
	@$(tools); need_git; need_node; has pi || need_pi; need_search || true; exec bin/pitwall serve

generate:
	@$(tools); need_templ; templ generate -log-level warn

fmt:
	@$(tools); need_golangci; need_script_linters; golangci-lint fmt; biome check --write --linter-enabled=false .

lint:
	@./.ci/lint

test: lint
	@$(tools); need_race_detector; $(go_test) ./...
	@echo "Again, with each child in a process of its own:"
	@PITWALL_PLACEMENT=process; export PITWALL_PLACEMENT; $(go_test) ./cmd/pitwall/e2e

test-oldest-pi:
	@$(tools); need_go; need_race_detector; PI_VERSION=$(OLDEST_PI) $(go_test) ./cmd/pitwall/...

# BENCH picks benchmarks by name, as in `make bench BENCH=One/pitwall`.
BENCH := .
bench:
	@$(tools); need_go; need_node; need_locked peers; PEERS=$$dir/node_modules CGO_ENABLED=0 \
		./.ci/with go test ./cmd/pitwall/bench -run '^$$' -bench '$(value BENCH)' -benchtime 1x -timeout 60m
