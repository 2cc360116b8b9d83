# shellcheck shell=sh disable=SC2154
# Arguments: the start of the refs' names, and the trees before and after. The input is entries to put back in the latter.
after=$3
cat >"$scratch/entries"
if [ -s "$scratch/entries" ]; then
  git -c core.splitIndex=false read-tree "$after" &&
    git -c core.splitIndex=false update-index -z --index-info <"$scratch/entries" &&
    after=$(git write-tree) || exit 1
fi
printf 'update %s %s\n' "$1$2" "$2" "$1$after" "$after" | git update-ref --stdin || exit 1
echo "$after"
git diff-tree -r -M --shortstat "$2" "$after"
