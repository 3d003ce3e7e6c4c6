#!/bin/sh
# VNN-COMP runs this once. It needs Node 20.19 or later, and in a checkout also micromamba, mamba or conda.
set -eu
[ "${1-}" = v1 ] || { echo "usage: $0 v1" >&2; exit 1; }
cd -P "$(dirname "$0")/../.."
# The npm package comes built, and has no sources.
if [ -d core ]; then npm run build; fi
exec node dist/cli.js --version
