#!/bin/sh
# Compose's first container, and the only one of ours that is root: it hands each volume to the user who will mount it.
set -eu
"$(dirname "$0")/secrets.sh" /secrets
chown -R wardroom: /secrets
# The user of the apache/kafka image.
chown -R 1000:1000 /secrets/kafka

# Docker creates a missing bind mount as root. A folder with anything in it is the person's, and stays as it is.
if [ "$(stat -c %u /projects)" = 0 ] && [ -z "$(ls -A /projects)" ]; then
  chown wardroom: /projects
fi
