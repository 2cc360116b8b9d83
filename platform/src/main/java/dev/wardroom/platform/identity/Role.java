package dev.wardroom.platform.identity;

public enum Role {
    /** Sees and does everything. */
    OWNER,
    /** Sees the projects that they belong to. */
    MEMBER
}
