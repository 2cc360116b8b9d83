#!/bin/sh
# Writes one runner's key into its secrets folder. session-service derives the same key from the root.
set -eu
folder=${3:?Usage: runner-key.sh ROOT_KEY_FILE RUNNER_ID FOLDER}
umask 077

# Wardroom ignores the space around a secret.
root=$(sed 's/^[[:space:]]*//; s/[[:space:]]*$//' "$1")
sum=$(printf %s:%s "$2" "$root" | sha256sum)
printf %s "${sum%% *}" >"$folder/runner-key.new"
mv "$folder/runner-key.new" "$folder/runner-key-$2"
