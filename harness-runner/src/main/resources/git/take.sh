# shellcheck shell=sh disable=SC2154
# Arguments: a ref that is to hold the snapshot, or else nothing and the tree to compare it with.
snapshot
[ -z "$1" ] || git update-ref "$1" "$tree" || exit 1
printf '%s\0' "$repository" "$prefix" "$tree"
sed 's/^/U/' "$scratch/unseen" | records
sed 's/^/L/' "$scratch/large" | records
if [ -n "$2" ] && [ "$2" != "$tree" ]; then
  git diff-tree -r -z --no-renames "$2" "$tree" >"$scratch/changes" || exit 1
  lines <"$scratch/changes" | sed -n 'n;p' | filtered | sed 's/^/L/' | records
  cat "$scratch/changes"
fi
