# shellcheck shell=sh disable=SC2154
# Arguments: two trees. Makes the change from the first to the second in the folder, and keeps what was changed since.
from=$1
to=$2
git cat-file -e "$from" && git cat-file -e "$to" || exit 5
snapshot
git diff-tree -r -z --name-only "$from" "$to" | lines >"$scratch/touched"
without "$scratch/touched" <"$scratch/large" >"$scratch/apart"
without "$scratch/apart" <"$scratch/large" >"$scratch/conflicts"
# A file that has been ignored since seems to be gone, but is not.
git diff-tree -r -z --name-only --diff-filter=D "$from" "$tree" | lines >"$scratch/gone"
without "$scratch/touched" <"$scratch/gone" >"$scratch/apart"
without "$scratch/apart" <"$scratch/gone" | matching ! -type d >>"$scratch/conflicts"

merge() {
  # shellcheck disable=SC2046
  set -- $(git ls-files -u -- "$path" | cut -f1)
  case "$# $1 $3 $4 $6 $7 $9" in "9 100"???" 1 100"???" 2 100"???" 3") ;; *) return 1 ;; esac
  [ "$1" = "$4" ] && mode=$7 || mode=$4
  git cat-file blob "$2" >"$scratch/base" && git cat-file blob "$5" >"$scratch/ours" && git cat-file blob "$8" >"$scratch/theirs" &&
    git merge-file -q "$scratch/ours" "$scratch/base" "$scratch/theirs" &&
    blob=$(git hash-object -w --no-filters "$scratch/ours") &&
    git -c core.splitIndex=false update-index --cacheinfo "$mode" "$blob" "$path"
}

export GIT_INDEX_FILE="$scratch/merge"
git -c core.splitIndex=false read-tree -i -m --aggressive "$from" "$tree" "$to" || exit 1
git ls-files -u -z | lines | cut -f2- | uniq | while IFS= read -r path; do
  merge </dev/null || printf '%s\n' "$path" >>"$scratch/conflicts"
done
relative() { cut -c$((${#prefix} + 1))- | sort -u | records; }
if [ -s "$scratch/conflicts" ]; then
  relative <"$scratch/conflicts"
  exit 6
fi
goal=$(git write-tree) && git diff-tree -p --binary --no-renames "$tree" "$goal" >"$scratch/patch" || exit 1

if [ -s "$scratch/patch" ]; then
  # git makes each file anew, which would open a private one to others.
  matching -type f ! -perm -040 ! -perm -004 <"$scratch/touched" >"$scratch/private"
  # From within the folder, so that git leaves it there even if it ends up empty.
  apply() { (cd "./$prefix" && git apply --whitespace=nowarn --no-ignore-whitespace "$@" "$scratch/patch"); }
  apply --check || exit 7
  apply
  applied=$?
  matching -type f <"$scratch/private" | records | xargs -0 sh -c '[ $# = 0 ] || chmod -- go= "$@"' sh
  [ $applied = 0 ] || {
    echo "$tree"
    exit 8
  }
fi
