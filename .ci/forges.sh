#!/bin/sh
# Runs /pr and /merge with the real gh and glab, against a server on loopback. It needs Linux, where they read SSL_CERT_FILE.
set -eu
root=$(CDPATH='' cd "$(dirname "$0")/.." && pwd)
. "$root/.ci/tools.sh"

need_go
need_git
for program in gh glab; do
  has $program || provide $program from_conda $program $program ||
    die "$program is missing, and conda-forge could not provide it. Install it, and run this again."
done
cd "$root"
exec go test -tags forges -run TestTheRealPrograms "$@" ./runs/ship
