#!/bin/sh
# VNN-COMP runs this before each instance. There is nothing to convert, so it only checks the installation.
set -eu
[ $# -eq 4 ] && [ "$1" = v1 ] || { echo "usage: $0 v1 CATEGORY ONNX VNNLIB" >&2; exit 1; }
exec node "$(cd -P "$(dirname "$0")/../.." && pwd)/dist/cli.js" --version
