#!/bin/sh
# VNN-COMP times this, and reads the answer from RESULT.
set -eu
[ $# -eq 6 ] && [ "$1" = v1 ] || { echo "usage: $0 v1 CATEGORY ONNX VNNLIB RESULT TIMEOUT" >&2; exit 1; }
exec node "$(cd -P "$(dirname "$0")/../.." && pwd)/dist/cli.js" verify --network "$3" --result "$5" --timeout "$6" -- "$4"
