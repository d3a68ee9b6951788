# Source this with $root set to the checkout. Each need_* function puts a tool on PATH. It first
# installs the tool into the cache if it must, or else stops and says how to get it.

TEMPL_VERSION=v0.3.1118
GOLANGCI_VERSION=v2.16.0
GITLEAKS_VERSION=v8.30.1
NODE_MAJOR=26
CURRENT_PI=1.12.0

cache=${XDG_CACHE_HOME:-$HOME/.cache}/pitwall

say() { printf 'pitwall: %s\n' "$*" >&2; }
die() { say "$@" && exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
is_root() { [ "$(id -u)" = 0 ]; }

# provide NAME INSTALLER [ARG...] runs the installer in the folder $cache/NAME, unless it has
# succeeded there before, and puts that folder's bin on PATH. NAME holds the pin, so a new pin
# is a new folder. It leaves the folder's path in $dir.
provide() {
  dir=$cache/$1
  shift
  if [ ! -e "$dir/.done" ]; then
    mkdir -p "$cache" && [ -w "$cache" ] || die "Cannot write to $cache. Set XDG_CACHE_HOME to a folder of yours."
    # The lock is a link to its owner's process id.
    until ln -s $$ "$dir.lock" 2>/dev/null; do
      if kill -0 "$(readlink "$dir.lock")" 2>/dev/null; then sleep 1; else rm -f "$dir.lock"; fi
    done
    if [ ! -e "$dir/.done" ]; then
      say "installing ${dir##*/} into $cache"
      rm -rf "$dir" && mkdir -p "$dir/bin"
      (cd "$dir" && "$@" && touch .done) >"$dir.log" 2>&1 </dev/null || tail -n 20 "$dir.log" >&2
    fi
    rm -f "$dir.lock" "$dir.log"
    [ -e "$dir/.done" ] || return 1
  fi
  export PATH="$dir/bin:$PATH"
}

# expose PROGRAM... links only these into bin, so that nothing else shadows the user's programs.
expose() {
  for program; do
    [ -x "$program" ] && ln -s "$PWD/$program" bin/ || return 1
  done
}

# from_conda PACKAGE PROGRAM...
from_conda() {
  for conda in micromamba mamba conda; do
    has "$conda" && "$conda" create --yes --quiet --prefix "$PWD/env" --override-channels --channel conda-forge "$1" || continue
    shift
    for name; do expose "env/bin/$name" || return 1; done
    return 0
  done
  return 1
}

# from_debian PACKAGE PROGRAM unpacks a package without installing it, which takes no root.
from_debian() {
  has apt-get || return 1
  apt-get download "$1" || { is_root && apt-get update && apt-get download "$1"; } || return 1
  dpkg-deb --extract ./*.deb deb && "deb/usr/bin/$2" --version
}

# from_lockfile FOLDER PROGRAM...
from_lockfile() {
  cp "$1/package.json" "$1/package-lock.json" . && npm ci --ignore-scripts --no-audit --no-fund || return 1
  shift
  for name; do expose "node_modules/.bin/$name" || return 1; done
}

# from_npm PACKAGE PROGRAM [FLAG]
from_npm() {
  has npm && npm install --prefix . --no-audit --no-fund ${3:+"$3"} "$1" && expose "node_modules/.bin/$2"
}

# need_locked NAME PROGRAM... installs what .ci/npm/NAME pins.
need_locked() {
  manifest=$root/.ci/npm/$1
  name=$1-$(cat "$manifest/package.json" "$manifest/package-lock.json" | cksum | cut -d' ' -f1)
  shift
  provide "$name" from_lockfile "$manifest" "$@" || npm_failed "$*"
}

npm_failed() { die "npm could not install $1. Check that npm is on PATH and reaches its registry, and run this again."; }

need_go() {
  has go || die "Go is missing. Install Go 1.27 or later: https://go.dev/doc/install"
}

need_git() {
  git --version 2>/dev/null | awk '{ split($3, v, "."); ok = v[1] > 2 || v[2] >= 39 } END { exit !ok }' ||
    die "git 2.39 or later is missing. Install it with 'sudo apt-get install git' or 'brew install git'."
}

need_race_detector() {
  [ "$(go env GOOS)" = darwin ] || has "$(go env CC | cut -d' ' -f1)" ||
    die "Go's race detector needs a C compiler. Install one with 'sudo apt-get install gcc libc6-dev'."
}

# need_go_tool PACKAGE VERSION. A linter cannot read code for a newer Go than built it.
need_go_tool() {
  need_go
  toolchain=$(cd "$root" && go env GOVERSION | cut -d' ' -f1)
  package=${1%/v[0-9]}
  provide "${package##*/}-$2-$toolchain" go_install "$1@$2" ||
    die "Could not build $1@$2. Check that Go reaches its module proxy, and run this again."
}

go_install() { GOBIN=$PWD/bin GOTOOLCHAIN=${toolchain%%-*}+auto GOOS='' GOARCH='' GOFLAGS='' go install "$1"; }

need_templ() { need_go_tool github.com/a-h/templ/cmd/templ $TEMPL_VERSION; }

need_golangci() { need_go_tool github.com/golangci/golangci-lint/v2/cmd/golangci-lint $GOLANGCI_VERSION; }

need_gitleaks() { need_go_tool github.com/zricethezav/gitleaks/v8 $GITLEAKS_VERSION; }

need_node() {
  node --version 2>/dev/null | awk -F '[v.]' -v least=$NODE_MAJOR '{ ok = $2 >= least } END { exit !ok }' ||
    provide node-$NODE_MAJOR install_node ||
    die "Node $NODE_MAJOR or later is missing, and neither conda-forge nor npm could provide it. Install it: https://nodejs.org/en/download"
}

install_node() { from_conda nodejs=$NODE_MAJOR node npm npx || from_npm node@$NODE_MAJOR node; }

# need_pi [VERSION] takes a version with no lockfile as npm resolves it today.
need_pi() {
  need_node
  version=${1:-$CURRENT_PI}
  case $version in
  [!0-9]* | *[!0-9A-Za-z.-]*) die "PI_VERSION is '$version'. Set it to an exact version, such as $CURRENT_PI." ;;
  esac
  if [ -d "$root/.ci/npm/pi-$version" ]; then
    need_locked "pi-$version" pi
  else
    provide "pi-$version" from_npm "@earendil-works/pi-coding-agent@$version" pi --ignore-scripts || npm_failed "pi $version"
  fi
}

# need_search fails, and does not stop, since only pi's grep and find tools need these.
need_search() {
  { has rg || provide ripgrep install_rg; } && { has fd || provide fd install_fd; } && return 0
  say "pi's search tools need rg and fd. Install them with 'sudo apt-get install ripgrep fd-find' or 'brew install ripgrep fd'."
  return 1
}

install_rg() { from_conda ripgrep rg || { from_debian ripgrep rg && expose deb/usr/bin/rg; }; }

install_fd() {
  from_conda fd-find fd && return 0
  if has fdfind; then ln -s "$(command -v fdfind)" fdfind; else from_debian fd-find fdfind && ln -s deb/usr/bin/fdfind .; fi || return 1
  ./fdfind --no-require-git --version && ln -s ../fdfind bin/fd && return 0
  # pi passes a flag that fd has only since 8.7, and Debian 12 has 8.6.
  cat >bin/fd <<'SCRIPT' && chmod +x bin/fd
#!/bin/sh
for arg; do shift; [ "$arg" = --no-require-git ] || set -- "$@" "$arg"; done
exec "${0%/*}/../fdfind" "$@"
SCRIPT
}

# need_chromium gives any Chrome the name chromium. Debian's headless one comes first, since it draws no windows and so takes less CPU.
need_chromium() {
  headless=/usr/lib/chromium/chromium-headless-shell # the script on PATH would not pass on a kill
  has $headless && provide chromium-headless alias_chromium $headless && return 0
  has chromium && return 0
  for browser in chromium-browser google-chrome google-chrome-stable \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    has "$browser" && provide "chromium-as-${browser##*/}" alias_chromium "$browser" && return 0
  done
  if is_root && has apt-get; then
    say "installing Debian's chromium-headless-shell"
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends chromium-headless-shell; } >/dev/null &&
      provide chromium-headless alias_chromium $headless && return 0
  fi
  die "The page tests need Chromium or Chrome. Install it with 'sudo apt-get install chromium' or 'brew install --cask google-chrome'."
}

alias_chromium() { printf '#!/bin/sh\nexec "%s" "$@"\n' "$1" >bin/chromium && chmod +x bin/chromium; }

need_script_linters() {
  need_node
  need_locked lint biome tsc
}
