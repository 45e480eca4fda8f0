#!/usr/bin/env bash
# Moves a running fleet to a new program one shard at a time, stopping at the first that does not
# become healthy. Afterwards, run the job with -var program=NEW_PROGRAM.
#
# Usage: deploy/nomad/upgrade.sh SHARDS NEW_PROGRAM [the other flags of `nomad job run`]
set -euo pipefail

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    sed -n 's/^# Usage/Usage/p' "$0" >&2
    exit 2
fi
shards=$1 program=$2
shift 2

job=$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/springberry.nomad.hcl
for ((upgraded = 1; upgraded <= shards; upgraded++)); do
    echo "Upgrading shard $((upgraded - 1))"
    nomad job run "$@" -var "shards=$shards" -var "next_program=$program" \
        -var "upgraded=$upgraded" "$job"
done
