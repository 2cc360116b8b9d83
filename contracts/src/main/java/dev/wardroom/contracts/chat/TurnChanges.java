package dev.wardroom.contracts.chat;

import java.util.List;

/**
 * What a turn changed in its chat's folder.
 *
 * @param before a git tree that holds only the folder, at its path in the repository
 * @param paths the first few of the files, relative to the folder
 * @param unnamed how many of the files no edit of the agent's named: its commands changed them, or someone else did
 * @param leftOut how many more changed that are not part of it: too large, newly ignored, or known to be someone else's
 * @param shared whether another chat used tools in the folder meanwhile
 * @param revision rises each time that it is undone or redone
 */
public record TurnChanges(
        String folder,
        String before,
        String after,
        int files,
        int added,
        int removed,
        List<String> paths,
        int unnamed,
        int leftOut,
        boolean shared,
        boolean undone,
        int revision) {
    public TurnChanges toggled() {
        return new TurnChanges(
                folder, before, after, files, added, removed, paths, unnamed, leftOut, shared, !undone, revision + 1);
    }
}
