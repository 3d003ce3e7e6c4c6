#!/bin/sh
# VNN-COMP runs this once. It needs Node 20.19 or later, and micromamba, mamba or conda.
set -eu
[ "${1-}" = v1 ] || { echo "usage: $0 v1" >&2; exit 1; }
cd -P "$(dirname "$0")/../.."
npm run build
